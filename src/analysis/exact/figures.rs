//! The sums that an exact solution adds up to.

use crate::analysis::estimate::Estimate;
use crate::analysis::odds::Odds;
use crate::domain::engine::{Id, Outcome, Status};
use crate::domain::scenario::{Scenario, Side};

/// The chance of something, and whether any course of the battle was found to lead to it or not.
#[derive(Debug, Clone, Copy, Default)]
struct Sum {
    chance: f64,
    may_happen: bool,
    may_fail: bool,
}

impl Sum {
    fn add(&mut self, happens: bool, mass: f64) {
        self.chance += mass * f64::from(happens);
        self.may_happen |= happens;
        self.may_fail |= !happens;
    }

    fn estimate(self) -> Estimate {
        Estimate::solved(self.chance, self.may_happen, self.may_fail)
    }
}

#[derive(Debug)]
pub struct Figures {
    /// The party's win, the foes' win, and a draw.
    endings: [Sum; 3],
    lengths: Vec<f64>,
    survivals: Vec<Sum>,
    hit_points: Vec<f64>,
    dealt: Vec<f64>,
}

const WINNERS: [Option<Side>; 3] = [Some(Side::Party), Some(Side::Foes), None];

impl Figures {
    pub fn new(combatants: usize) -> Self {
        Self {
            endings: Default::default(),
            lengths: Vec::new(),
            survivals: vec![Sum::default(); combatants],
            hit_points: vec![0.0; combatants],
            dealt: vec![0.0; combatants],
        }
    }

    #[inline]
    pub fn add_damage(&mut self, actor: Id, damage: f64) {
        self.dealt[actor.index()] += damage;
    }

    /// Counts an ending that can happen, with the chance `mass`.
    pub fn add_ending(
        &mut self,
        outcome: Outcome,
        statuses: impl Iterator<Item = Status>,
        mass: f64,
    ) {
        for (ending, winner) in self.endings.iter_mut().zip(WINNERS) {
            ending.add(winner == outcome.winner, mass);
        }
        if mass > 0.0 {
            let rounds = outcome.rounds as usize;
            self.lengths.resize(self.lengths.len().max(rounds), 0.0);
            self.lengths[rounds - 1] += mass;
        }
        for (place, status) in statuses.enumerate() {
            self.survivals[place].add(status.is_alive(), mass);
            self.hit_points[place] += mass * f64::from(status.hit_points);
        }
    }

    /// Whether both sides were seen to win, and everyone both to live and to die.
    pub fn has_seen_all_but_a_draw(&self) -> bool {
        self.endings[..2].iter().chain(&self.survivals).all(|sum| sum.may_happen && sum.may_fail)
    }

    /// Gives up proving any ending, or anything of those who are alive in `statuses`.
    pub fn leave_open(&mut self, statuses: impl Iterator<Item = Status>) {
        for ending in &mut self.endings {
            (ending.may_happen, ending.may_fail) = (true, true);
        }
        for (survival, status) in self.survivals.iter_mut().zip(statuses) {
            survival.may_happen |= status.is_alive();
            survival.may_fail = true;
        }
    }

    /// Notes that the party can win, though so rarely that best play saw no difference.
    pub fn allow_party_win(&mut self) {
        for (ending, winner) in self.endings.iter_mut().zip(WINNERS) {
            ending.add(winner == Some(Side::Party), 0.0);
        }
    }

    pub fn into_odds(self, scenario: &Scenario) -> Odds {
        Odds::new(scenario, self.endings.map(Sum::estimate), self.lengths, |place| {
            (self.survivals[place].estimate(), self.hit_points[place], self.dealt[place])
        })
    }
}
