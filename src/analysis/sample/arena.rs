//! Plays numbered battles of one subject, without a log and without allocating.

use super::blows::Blows;
use super::dice::{Draws, GOLDEN, TabledDraws, following};
use crate::analysis::cancel::{Cancel, Cancelled};
use crate::analysis::subject::Subject;
use crate::domain::chance::derive_seed;
use crate::domain::classic::class::Blow;
use crate::domain::engine::{
    Action, Branches, Effect, Id, Lineup, Outcome, Sink, State, Weapons, play_basic,
    play_basic_turn, play_common, play_full,
};

const TURN_WORK: u64 = 10;
const DIE_WORK: u64 = 2;
/// For each blow of a move, which is one step on one target.
const BLOW_WORK: u64 = 25;
/// What looking at rules, and weighing moves, add to an event.
const RULES_WORK: u64 = 200;
const WEIGHING_WORK: u64 = 800;
const TURNS_BETWEEN_LOOKS: u64 = 1 << 10;

/// What one turn of `lineup` costs on average.
pub fn turn_work(lineup: &Lineup) -> u64 {
    let of = |id: Id| {
        let attack = Blow::ALL.map(|blow| lineup[id].dice(blow).dice_count()).into_iter().max();
        let moves = lineup[id].kit.listed().iter().map(|own| {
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
    let weighs = lineup.ids().any(|id| lineup[id].tactic.weighs());
    let thinking = u64::from(weighs) * WEIGHING_WORK + u64::from(lineup.has_rules()) * RULES_WORK;
    thinking
        + TURN_WORK * if lineup.is_basic() { 1 } else { 3 }
        + turns().map(of).sum::<u64>() / turns().count() as u64
}

/// The damage that each combatant has dealt.
struct Dealt<'a>(&'a mut [u64]);

impl Sink for Dealt<'_> {
    #[inline(always)]
    fn record(&mut self, effect: &Effect) {
        if let Some((actor, amount)) = effect.dealt() {
            self.0[actor.index()] += u64::from(amount);
        }
    }
}

// As a function of its own, its arguments are known not to overlap.
#[inline(never)]
fn play_any(
    lineup: &Lineup,
    state: &mut State,
    choice: Option<Action>,
    word: u64,
    dealt: &mut [u64],
) {
    play_full(lineup, state, choice, &mut Draws::<false>::new(word), &mut Dealt(dealt));
}

/// Plays until the day is over or it is time for a look up, and counts the events.
type PlayOn = fn(&Lineup, &mut State, &mut [u64], &mut [u64], &mut Blows) -> u64;

macro_rules! play_on {
    (|$lineup:ident, $state:ident, $word:ident, $dealt:ident, $blows:pat_param| $play:expr) => {
        |$lineup, $state, words, $dealt, $blows| {
            for events in 0..TURNS_BETWEEN_LOOKS {
                if $state.outcome($lineup).is_some() {
                    return events;
                }
                let $word = next_word(words, $state);
                $play;
            }
            TURNS_BETWEEN_LOOKS
        }
    };
}

const PLAY_ON_ANY: PlayOn =
    play_on!(|lineup, state, word, dealt, _| play_any(lineup, state, None, word, dealt));
const PLAY_ON_COMMON: PlayOn = play_on!(|lineup, state, word, dealt, blows| {
    play_common(lineup, state, None, &mut TabledDraws(Draws::new(word), blows), &mut Dealt(dealt))
});
const PLAY_ON_BASIC: PlayOn = play_on!(|lineup, state, word, dealt, _| {
    play_basic_turn(lineup, state, None, &mut Draws::<true>::new(word), &mut Dealt(dealt))
});

#[inline(always)]
fn next_word(words: &mut [u64], state: &State) -> u64 {
    let word = &mut words[state.actor().index()];
    std::mem::replace(word, following(*word))
}

/// The equally likely states in which a battle can begin, if they are one or two.
fn few_starts(subject: &Subject, lineup: &Lineup) -> Vec<State> {
    let begin = |chance: &mut Branches| {
        let mut state = State::new(lineup);
        play_basic(lineup, &mut state, None, chance, &mut ());
        state
    };
    match subject {
        Subject::Position(_, state) => vec![State::clone(state)],
        Subject::Scenario(_) if lineup.is_basic() && lineup.unrolled().is_empty() => {
            Branches::new(Weapons::Unseen)
                .collect(begin)
                .into_iter()
                .map(|(state, _)| state)
                .collect()
        }
        Subject::Scenario(_) => Vec::new(),
    }
}

pub struct Arena<'a> {
    /// Unless the start is rolled for each battle.
    starts: Vec<State>,
    play_on: PlayOn,
    blows: Blows,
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
    pub fn new(subject: &Subject, seed: u64, cancel: &'a Cancel) -> Self {
        let lineup = subject.lineup();
        let (state, turn_work) = (State::new(&lineup), turn_work(&lineup));
        let (words, dealt) = (vec![0; lineup.size()], vec![0; lineup.size()]);
        let play_on = match () {
            () if lineup.is_basic() => PLAY_ON_BASIC,
            () if lineup.is_common() => PLAY_ON_COMMON,
            () => PLAY_ON_ANY,
        };
        Self {
            starts: few_starts(subject, &lineup),
            play_on,
            blows: Blows::of(&lineup),
            cancel,
            seed,
            lineup,
            state,
            words,
            dealt,
            turn_work,
            work: 0,
        }
    }

    /// Plays the battle of this number to its end: automatically, but for the `opening` action.
    pub fn play(&mut self, number: u64, opening: Option<Action>) -> Result<Outcome, Cancelled> {
        let key = derive_seed(self.seed, number);
        let Self { lineup, state, words, dealt, blows, .. } = self;
        for (place, word) in words.iter_mut().enumerate() {
            *word = following(key ^ (place as u64).wrapping_mul(GOLDEN));
        }
        match self.starts.get((key >> 63) as usize * self.starts.len().saturating_sub(1)) {
            Some(start) => state.copy_from(start),
            None => {
                state.restart(lineup);
                play_any(lineup, state, None, key, dealt);
            }
        }
        if opening.is_some() {
            let word = next_word(words, state);
            play_any(lineup, state, opening, word, dealt);
        }
        // Setting up and falling take about as long as three turns for each combatant.
        self.work += 3 * TURN_WORK * lineup.size() as u64;
        loop {
            self.cancel.check()?;
            self.work += (self.play_on)(lineup, state, words, dealt, blows) * self.turn_work;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::model::scenario::Scenario;
    use crate::domain::schema::generate::{self, Size};

    #[test]
    fn common_moves_play_alike_with_and_without_the_rare_rules() {
        let cases = ["owlbears", "ghoul", "healer", "breath", "three-blows"].map(|name| {
            let path = format!("{}/tests/cases/moves/{name}.toml", env!("CARGO_MANIFEST_DIR"));
            Scenario::from_toml(&std::fs::read_to_string(path).unwrap()).unwrap()
        });
        let scales = [Size::SmallWithMoves, Size::SmallWithTriggers].into_iter().cycle();
        let generated = (0..3_000).zip(scales).map(|(seed, scale)| generate::scenario(seed, scale));
        let subjects = generated.chain(cases).map(Subject::from);
        let common: Vec<Subject> =
            subjects.filter(|subject| subject.lineup().is_common()).collect();
        assert!(common.len() > 5, "{}", common.len());
        let cancel = Cancel::default();
        for subject in &common {
            let mut short = Arena { blows: Blows::default(), ..Arena::new(subject, 1, &cancel) };
            let mut whole = Arena { play_on: PLAY_ON_ANY, ..Arena::new(subject, 1, &cancel) };
            for number in 0..50 {
                assert_eq!(short.play(number, None), whole.play(number, None));
                assert_eq!((short.state(), &short.dealt), (whole.state(), &whole.dealt));
            }
        }
    }
}
