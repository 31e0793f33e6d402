//! Plays numbered battles of one subject, without a log and without allocating.

use super::dice::{Draws, GOLDEN, following};
use crate::analysis::cancel::{Cancel, Cancelled};
use crate::analysis::subject::Subject;
use crate::domain::chance::derive_seed;
use crate::domain::class::Blow;
use crate::domain::engine::{
    Action, Effect, Id, Lineup, Outcome, Sink, State, play_basic, play_full,
};

const TURN_WORK: u64 = 10;
const DIE_WORK: u64 = 2;
/// For each blow of a move, which is one step on one target.
const BLOW_WORK: u64 = 25;
const TURNS_BETWEEN_LOOKS: u64 = 1 << 10;

/// What one turn of `lineup` costs on average.
pub fn turn_work(lineup: &Lineup) -> u64 {
    let of = |id: Id| {
        let attack = Blow::ALL.map(|blow| lineup[id].dice(blow).dice_count()).into_iter().max();
        let moves = lineup[id].kit.moves.iter().map(|own| {
            let blows = own.acts().map(|act| {
                let dice: u32 = act.damage.iter().map(|part| part.dice.dice_count()).sum();
                u64::from(act.reach).min(lineup.size() as u64 / 2)
                    * (BLOW_WORK + DIE_WORK * u64::from(dice))
            });
            blows.sum::<u64>()
        });
        let count = moves.len().max(1) as u64;
        DIE_WORK * u64::from(attack.unwrap_or(0)) + moves.sum::<u64>() / count
    };
    let turns = || lineup.ids().flat_map(|id| std::iter::repeat_n(id, lineup[id].actions as usize));
    TURN_WORK * if lineup.is_basic() { 1 } else { 3 }
        + turns().map(of).sum::<u64>() / turns().count() as u64
}

/// The damage that each combatant has dealt.
struct Dealt<'a>(&'a mut [u64]);

impl Sink for Dealt<'_> {
    #[inline(always)]
    fn record(&mut self, effect: &Effect) {
        if let Effect::Damage(damage) = effect {
            self.0[damage.actor.index()] += u64::from(damage.amount);
        }
    }
}

#[inline(always)]
fn play_event<const FULL: bool>(
    lineup: &Lineup,
    state: &mut State,
    choice: Option<Action>,
    word: u64,
    dealt: &mut [u64],
) {
    if FULL {
        play_full(lineup, state, choice, &mut Draws::<false>::new(word), &mut Dealt(dealt));
    } else {
        play_basic(lineup, state, choice, &mut Draws::<true>::new(word), &mut Dealt(dealt));
    }
}

#[inline(never)]
fn play_one(
    lineup: &Lineup,
    state: &mut State,
    choice: Option<Action>,
    word: u64,
    dealt: &mut [u64],
) {
    if lineup.is_basic() {
        play_event::<false>(lineup, state, choice, word, dealt);
    } else {
        play_event::<true>(lineup, state, choice, word, dealt);
    }
}

/// Plays until the day is over or it is time for a look up, and counts the events.
// As a function of its own, its arguments are known not to overlap.
#[inline(never)]
fn play_on<const FULL: bool>(
    lineup: &Lineup,
    state: &mut State,
    words: &mut [u64],
    dealt: &mut [u64],
) -> u64 {
    for events in 0..TURNS_BETWEEN_LOOKS {
        if state.outcome(lineup).is_some() {
            return events;
        }
        let word = next_word(words, state);
        play_event::<FULL>(lineup, state, None, word, dealt);
    }
    TURNS_BETWEEN_LOOKS
}

#[inline(always)]
fn next_word(words: &mut [u64], state: &State) -> u64 {
    let word = &mut words[state.actor().index()];
    std::mem::replace(word, following(*word))
}

pub struct Arena<'a> {
    subject: &'a Subject,
    cancel: &'a Cancel,
    seed: u64,
    lineup: Lineup,
    state: State,
    /// Each combatant has a stream of chance of its own. It then meets the same luck in two battles
    /// of one number even after they have parted ways, which keeps their difference sharp.
    words: Vec<u64>,
    dealt: Vec<u64>,
    turn_work: u64,
    work: u64,
}

impl<'a> Arena<'a> {
    pub fn new(subject: &'a Subject, seed: u64, cancel: &'a Cancel) -> Self {
        let lineup = subject.lineup();
        let (state, turn_work) = (State::new(&lineup), turn_work(&lineup));
        let (words, dealt) = (vec![0; lineup.size()], vec![0; lineup.size()]);
        Self { subject, cancel, seed, lineup, state, words, dealt, turn_work, work: 0 }
    }

    /// Plays the battle of this number to its end: automatically, but for the `opening` action.
    pub fn play(&mut self, number: u64, opening: Option<Action>) -> Result<Outcome, Cancelled> {
        let key = derive_seed(self.seed, number);
        let Self { lineup, state, words, dealt, .. } = self;
        for (place, word) in words.iter_mut().enumerate() {
            *word = following(key ^ (place as u64).wrapping_mul(GOLDEN));
        }
        match self.subject {
            Subject::Position(_, position) => state.copy_from(position),
            Subject::Scenario(_) => {
                state.restart(lineup);
                play_one(lineup, state, None, key, dealt);
            }
        }
        if opening.is_some() {
            let word = next_word(words, state);
            play_one(lineup, state, opening, word, dealt);
        }
        // Setting up and falling take about as long as three turns for each combatant.
        self.work += 3 * TURN_WORK * lineup.size() as u64;
        let play_on = if lineup.is_basic() { play_on::<false> } else { play_on::<true> };
        loop {
            self.cancel.check()?;
            self.work += play_on(lineup, state, words, dealt) * self.turn_work;
            if let Some(outcome) = state.outcome(lineup) {
                return Ok(outcome);
            }
        }
    }

    pub fn lineup(&self) -> &Lineup {
        &self.lineup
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
        self.dealt.iter_mut().map(std::mem::take).collect()
    }
}
