//! The armor trial: a player takes blows until dead.

use crate::domain::chance::{Chance, Roller};
use crate::domain::model::player::{Player, Report};

/// How many players enter the armor trial.
pub const TRIAL_PLAYERS: usize = 2;
pub const HARDEST_BLOW: u32 = 100;

/// Deals blows of 1 to 100, which nothing avoids.
///
/// ```
/// use skirmish::{Player, Report, Trial};
///
/// let mut trial = Trial::new(7).starting_with([60, 60]);
/// let mut fred = Player::default();
/// assert_eq!(trial.strike(&mut fred), Some((60, Report::HitPointsLeft(40))));
/// assert_eq!(trial.strike(&mut fred), Some((60, Report::Dead)));
/// assert_eq!(trial.strike(&mut fred), None);
/// ```
#[derive(Debug, Clone)]
pub struct Trial {
    given: std::vec::IntoIter<u32>,
    roller: Roller,
}

impl Trial {
    /// A trial whose blows are rolled from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { given: Vec::new().into_iter(), roller: Roller::new(seed) }
    }

    /// The same trial with these as its first blows.
    #[must_use]
    pub fn starting_with(self, blows: impl IntoIterator<Item = u32>) -> Self {
        Self { given: Vec::from_iter(blows).into_iter(), ..self }
    }

    /// Deals the next blow to a living player, and gives its damage and the player's report.
    pub fn strike(&mut self, player: &mut Player) -> Option<(u32, Report)> {
        player.is_alive().then(|| {
            let blow = self.given.next().unwrap_or_else(|| 1 + self.roller.below(HARDEST_BLOW));
            (blow, player.take_damage(blow))
        })
    }
}
