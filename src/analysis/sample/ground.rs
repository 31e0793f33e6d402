//! Where numbered battles are played.

use super::arena::Arena;
use crate::analysis::cancel::Cancelled;
use crate::domain::engine::{Lineup, Outcome, State};

/// A battle, and the work that it takes, must depend on its number alone.
pub trait Ground {
    fn play_through(&mut self, number: u64) -> Result<Outcome, Cancelled>;
    fn lineup(&self) -> &Lineup;
    /// How the last battle ended.
    fn state(&self) -> &State;
    /// The work of all its battles.
    fn work(&self) -> u64;
    /// What each combatant has dealt since this was last asked.
    fn take_dealt(&mut self) -> Vec<u64>;
}

impl Ground for Arena<'_> {
    #[inline]
    fn play_through(&mut self, number: u64) -> Result<Outcome, Cancelled> {
        self.play(number, None)
    }

    fn lineup(&self) -> &Lineup {
        self.lineup()
    }

    fn state(&self) -> &State {
        self.state()
    }

    fn work(&self) -> u64 {
        self.work()
    }

    fn take_dealt(&mut self) -> Vec<u64> {
        self.take_dealt()
    }
}
