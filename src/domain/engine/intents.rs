//! What each enemy is about to do, found by playing on to its turn.

use super::action::{Action, Id};
use super::effect::Effect;
use super::forecast::{Forecast, Luck};
use super::lineup::Lineup;
use super::play::play;
use super::state::State;
use crate::domain::chance::{Chance, Roller};
use crate::domain::sorting::Order as _;

/// Besides those of the best and the worst luck. A crowd gets fewer, down to the second number.
const FUTURES: usize = 48;
const LEAST_FUTURES: usize = 8;
const TURNS_TO_PLAY: usize = 2_000;

/// The next turn of one enemy.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Intent {
    pub enemy: Id,
    /// Its likeliest quick move and main move, each with what it would do. There are none if it
    /// will most likely lose its turn, or fall before it.
    pub moves: Vec<(Action, Vec<Forecast>)>,
    pub certainty: Certainty,
    /// What its main move would do to each of the others that chance may have it pick.
    pub other_aims: Vec<Forecast>,
}

impl Intent {
    /// The most that it deals to `id`, whether it aims there or chance may have it do so.
    pub fn most_damage_to(&self, id: Id) -> u32 {
        let on_it = |it: &Forecast| (it.target == id).then_some(*it.damage.end());
        let aimed = self.moves.iter().flat_map(|(_, forecasts)| forecasts).filter_map(on_it);
        self.other_aims.iter().filter_map(on_it).fold(aimed.fold(0, u32::saturating_add), u32::max)
    }
}

/// What the dice can still change of an intent, short of felling the enemy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    Certain,
    TargetByChance,
    MoveByChance,
}

/// What one enemy did in one future. The states are kept only where they are asked for.
type Seen = Option<Vec<(Action, Option<State>)>>;

impl State {
    /// The intent of each standing enemy of the actor, if it takes `preview` and its side then does
    /// nothing more.
    pub fn intents(&self, lineup: &Lineup, preview: Option<Action>) -> Vec<Intent> {
        let enemies = self.standing(lineup[self.actor()].side.enemy());
        let seeded = (TURNS_TO_PLAY / self.queue().len().max(1)).clamp(LEAST_FUTURES, FUTURES);
        let future = |number: usize, keep: &[Id]| match [Luck::Least, Luck::Most, Luck::Misses]
            .get(number)
        {
            Some(&(mut luck)) => self.future(lineup, preview, &mut luck, keep),
            None => self.future(lineup, preview, &mut Roller::new(number as u64), keep),
        };
        let futures: Vec<Vec<Seen>> = (0..3 + seeded).map(|number| future(number, &[])).collect();
        let seen_of = |place: usize| {
            let numbered = futures.iter().enumerate();
            numbered.map(move |(number, it)| (&it[place], number)).filter(|it| it.0.is_some())
        };
        let likeliest = Vec::from_iter((0..enemies.len()).map(|place| {
            let times = |one| seen_of(place).filter(|it| it.0 == one).count();
            seen_of(place).rev().max_by_key(|(one, _)| times(*one))
        }));
        // A future is played again only once, for all whose likeliest it is.
        let mut replayed = Vec::from_iter((0..futures.len()).map(|number| {
            let own = enemies.iter().zip(&likeliest);
            let own = own.filter(|(_, it)| it.is_some_and(|it| it.1 == number));
            let keep = Vec::from_iter(own.map(|(enemy, _)| *enemy));
            if keep.is_empty() { Vec::new() } else { future(number, &keep) }
        }));
        let intent = |(place, &enemy): (usize, &Id)| {
            let seen = || seen_of(place);
            let Some((usual, number)) = likeliest[place] else {
                return Intent {
                    enemy,
                    moves: Vec::new(),
                    certainty: Certainty::Certain,
                    other_aims: Vec::new(),
                };
            };
            let certainty = seen().map(|(other, _)| difference(usual, other)).max();
            let made = replayed[number][place].take().into_iter().flatten();
            let made: Vec<(Action, State)> =
                made.filter_map(|(action, state)| Some((action, state?))).collect();
            let mut picks: Vec<Action> =
                seen().filter_map(|(one, _)| Some(one.as_ref()?.last()?.0)).collect();
            picks.order_by_key(|action| action.target());
            picks.dedup();
            let other_aims = made.last().into_iter().flat_map(|(main, state)| {
                let is_other = move |it: &&Action| {
                    *it != main && it.is_same_move(*main) && state.allows(lineup, **it)
                };
                picks
                    .iter()
                    .filter(is_other)
                    .filter_map(|it| state.forecast(lineup, *it).into_iter().next())
            });
            Intent {
                enemy,
                moves: made
                    .iter()
                    .map(|(action, state)| (*action, state.forecast(lineup, *action)))
                    .collect(),
                certainty: certainty.unwrap_or(Certainty::Certain),
                other_aims: other_aims.collect(),
            }
        };
        enemies.iter().enumerate().map(intent).collect()
    }

    /// What each standing enemy does in its next turn, with the states of those to `keep`.
    fn future(
        &self,
        lineup: &Lineup,
        preview: Option<Action>,
        chance: &mut impl Chance,
        keep: &[Id],
    ) -> Vec<Seen> {
        let own = lineup[self.actor()].side;
        let enemies = self.standing(own.enemy());
        let mut seen: Vec<Seen> = vec![None; enemies.len()];
        let mut has_ended = vec![false; enemies.len()];
        let (mut state, mut choice, mut effects) = (self.clone(), preview, Vec::new());
        let is_due = |state: &State, has_ended: &[bool]| {
            let waits = |(id, ended): (&Id, &bool)| {
                !ended && state[*id].stands() && (keep.is_empty() || keep.contains(id))
            };
            state.is_fighting()
                && state.outcome(lineup).is_none()
                && enemies.iter().zip(has_ended).any(waits)
        };
        while is_due(&state, &has_ended) {
            let actor = state.actor();
            let action = match state.awaits_choice(lineup) {
                false => None,
                true if lineup[actor].side == own && lineup[actor].is_played => {
                    choice.take().or(Some(Action::Wait))
                }
                true => Some(state.automatic_action(lineup, chance)),
            };
            let place = enemies
                .binary_search(&actor)
                .ok()
                .filter(|place| !has_ended[*place] && !state.opens_round(lineup));
            if let Some(place) = place {
                let made =
                    action.map(|action| (action, keep.contains(&actor).then(|| state.clone())));
                seen[place].get_or_insert_default().extend(made);
            }
            effects.clear();
            play(lineup, &mut state, action, chance, &mut effects);
            if let Some(place) = place {
                has_ended[place] = effects.last() == Some(&Effect::TurnEnded);
            }
        }
        seen
    }
}

fn difference(one: &Seen, other: &Seen) -> Certainty {
    let moves = |seen: &Seen| -> Vec<_> {
        let kind = |action: &Action| match *action {
            Action::Own { index: slot, .. } => (None, Some(slot)),
            action => (action.basic(), None),
        };
        seen.iter().flatten().map(|(action, _)| kind(action)).collect()
    };
    match () {
        () if one == other => Certainty::Certain,
        () if moves(one) == moves(other) => Certainty::TargetByChance,
        () => Certainty::MoveByChance,
    }
}
