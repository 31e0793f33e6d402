//! A sample of battles in which the party's heroes follow the coach.

use super::dice::Luck;
use super::learner::Learner;
use super::player::{Player, Thought};
use super::score::Aim;
use super::simulator::{Game, Simulator};
use crate::analysis::cancel::{Cancel, Cancelled};
use crate::analysis::odds::Odds;
use crate::analysis::options::OddsOptions;
use crate::analysis::sample::{Ground, sample_on};
use crate::analysis::subject::Subject;
use crate::domain::chance::derive_seed;
use crate::domain::engine::{Lineup, Outcome, State};
use crate::domain::model::scenario::Side;

/// No battle has this number, so the coach never practises with the dice of one.
const PRACTICE: u64 = u64::MAX;

struct CoachedArena<'a> {
    lineup: &'a Lineup,
    learner: &'a Learner,
    from: &'a State,
    seed: u64,
    /// The battle's dice are here alone. The player is only ever shown its state.
    battle: Simulator<'a>,
    player: Player<'a>,
}

impl<'a> CoachedArena<'a> {
    fn new(game: Game<'a>, learner: &'a Learner, from: &'a State, seed: u64) -> Self {
        let (battle, player) = (Simulator::new(game), Player::new(game));
        Self { lineup: game.lineup, learner, from, seed, battle, player }
    }
}

impl Ground for CoachedArena<'_> {
    fn play_through(&mut self, number: u64) -> Result<Outcome, Cancelled> {
        self.battle.start(self.from, Luck::new(derive_seed(self.seed, number)));
        self.player.play_out(self.learner.knowledge(), &mut self.battle, Thought::Search)?;
        let outcome = self.battle.state().outcome(self.lineup);
        Ok(outcome.unwrap_or_else(|| unreachable!("a battle is played out to its end")))
    }

    fn lineup(&self) -> &Lineup {
        self.lineup
    }

    fn state(&self) -> &State {
        self.battle.state()
    }

    fn work(&self) -> u64 {
        self.battle.work() + self.player.work()
    }

    fn take_dealt(&mut self) -> Vec<u64> {
        self.battle.take_dealt()
    }
}

/// The coach first studies the battle, and learns no more once the sample begins. So each battle
/// depends on its number alone. `report` is told the share of the study, or of the sample with its
/// odds so far.
pub fn sample_coached(
    subject: &Subject,
    options: &OddsOptions,
    cancel: &Cancel,
    mut report: impl FnMut(f64, Option<Odds>),
) -> Result<Odds, Cancelled> {
    let lineup = subject.lineup();
    let from = match subject {
        Subject::Scenario(_) => State::new(&lineup),
        Subject::Position(_, state) => State::clone(state),
    };
    let game = Game { lineup: &lineup, side: Side::Party, aim: Aim::Win, cancel };
    let mut learner = Learner::new(&lineup, derive_seed(options.seed, PRACTICE));
    learner.study(game, (&from, &[]), options.effort.best.study, |share| report(share, None))?;
    let seed = options.seed;
    let ground = || CoachedArena::new(game, &learner, &from, seed);
    let mut options = *options;
    options.effort.sampling = options.effort.best.sampling;
    sample_on(ground, subject, &options, |share, odds| report(share, Some(odds)))
}
