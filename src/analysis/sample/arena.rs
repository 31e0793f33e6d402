//! Plays numbered battles of one subject, without a log and without allocating.

use super::dice::{Draws, following};
use crate::analysis::cancel::{Cancel, Cancelled};
use crate::analysis::subject::Subject;
use crate::domain::chance::derive_seed;
use crate::domain::class::Blow;
use crate::domain::creature::CreatureSpec;
use crate::domain::engine::{Action, Id, Lineup, Outcome, State, take_turn};
use crate::domain::scenario::Side;

const TURN_WORK: u64 = 10;
const DIE_WORK: u64 = 2;
const TURNS_BETWEEN_LOOKS: u64 = 1 << 10;

/// One entry for every possible id, so that indexing needs no check.
type ById<T> = [T; 1 << u8::BITS];

/// What one turn of `lineup` costs on average.
pub fn turn_work(lineup: &Lineup) -> u64 {
    let dice_of = |id: &Id| Blow::ALL.map(|blow| lineup[*id].dice(blow).dice_count());
    let order = lineup.order(Side::Party);
    let dice: u32 = order.iter().filter_map(|id| dice_of(id).into_iter().max()).sum();
    TURN_WORK + DIE_WORK * u64::from(dice) / order.len() as u64
}

/// What the sampler keeps for each combatant.
struct Seats {
    /// Each has a stream of chance of its own. It then meets the same luck in two battles of one
    /// number even after they have parted ways, which keeps their difference sharp.
    words: ById<u64>,
    dealt: ById<u64>,
}

impl Seats {
    #[inline(always)]
    fn turn(&mut self, lineup: &Lineup, state: &mut State, choice: Option<Action>) {
        let actor = state.actor().index();
        let word = self.words[actor];
        self.words[actor] = following(word);
        let event = take_turn(lineup, state, choice, &mut Draws(word));
        self.dealt[actor] += u64::from(event.damage());
    }

    /// Plays until the battle is over or it is time for a look up, and counts the turns.
    // As a function of its own, its arguments are known not to overlap.
    #[inline(never)]
    fn play_on(&mut self, lineup: &Lineup, state: &mut State) -> u64 {
        for turns in 0..TURNS_BETWEEN_LOOKS {
            if state.outcome(lineup).is_some() {
                return turns;
            }
            self.turn(lineup, state, None);
        }
        TURNS_BETWEEN_LOOKS
    }
}

pub struct Arena<'a> {
    subject: &'a Subject,
    cancel: &'a Cancel,
    seed: u64,
    lineup: Lineup,
    rolled: Vec<(Id, &'a CreatureSpec)>,
    state: State,
    seats: Seats,
    turn_work: u64,
    work: u64,
}

impl<'a> Arena<'a> {
    pub fn new(subject: &'a Subject, seed: u64, cancel: &'a Cancel) -> Self {
        let mut lineup = subject.lineup();
        let mut rolled = subject.uncast();
        for (id, spec) in &rolled {
            cast(&mut lineup, *id, spec, 0);
        }
        rolled.retain(|(_, spec)| spec.is_rolled());
        let state = State::begin(&lineup, None, &mut Draws(0));
        let (seats, turn_work) = (Seats { words: [0; _], dealt: [0; _] }, turn_work(&lineup));
        Self { subject, cancel, seed, lineup, rolled, state, seats, turn_work, work: 0 }
    }

    /// Plays the battle of this number to its end: automatically, but for the `opening` action.
    pub fn play(&mut self, number: u64, opening: Option<Action>) -> Result<Outcome, Cancelled> {
        self.set_up(derive_seed(self.seed, number));
        let Self { lineup, state, seats, .. } = self;
        if opening.is_some() {
            seats.turn(lineup, state, opening);
        }
        // Setting up and burying take about as long as three turns for each combatant.
        self.work += 3 * TURN_WORK * lineup.size() as u64;
        loop {
            self.cancel.check()?;
            self.work += seats.play_on(lineup, state) * self.turn_work;
            if let Some(outcome) = state.outcome(lineup) {
                return Ok(outcome);
            }
        }
    }

    fn set_up(&mut self, key: u64) {
        for (place, word) in self.seats.words[..self.lineup.size()].iter_mut().enumerate() {
            *word = following(key ^ (place as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        }
        match self.subject {
            Subject::Position(_, state) => self.state.copy_from(state),
            Subject::Scenario(scenario) => {
                for (id, spec) in &self.rolled {
                    cast(&mut self.lineup, *id, spec, self.seats.words[id.index()].rotate_left(32));
                }
                self.state.restart(&self.lineup, scenario.first(), &mut Draws(key));
            }
        }
    }

    /// How the last battle ended.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The work of all its battles.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// What each combatant has dealt since this was last asked.
    pub fn take_dealt(&mut self) -> Vec<u64> {
        self.seats.dealt[..self.lineup.size()].iter_mut().map(std::mem::take).collect()
    }
}

fn cast(lineup: &mut Lineup, id: Id, spec: &CreatureSpec, word: u64) {
    let for_stats = following(word);
    let health = spec.roll_health(&mut Draws(following(for_stats)));
    lineup.cast(id, spec.roll_stats(&mut Draws(for_stats)), health);
}
