//! What each enemy is about to do, found by playing on to its turn.

use super::action::{Action, Id};
use super::effect::{Effect, Leaving};
use super::forecast::{Forecast, Luck};
use super::lineup::Lineup;
use super::play::play;
use super::state::State;
use crate::domain::chance::{Chance, Roller};
use crate::domain::model::battlefield::{Range, Rank};
use crate::domain::model::traits::{Tactic, Targeting};
use crate::domain::sorting::Order as _;

/// Besides those of the best and the worst luck. A crowd gets fewer, down to the second number.
const FUTURES: usize = 48;
const LEAST_FUTURES: usize = 4;
const TURNS_TO_PLAY: usize = 600;
/// Among more than these, a move is tried on only one of those who stand alike.
const FEW: usize = 16;

/// The next turn of one enemy.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Intent {
    pub enemy: Id,
    /// Its likeliest quick move and main move, each with what it would do. There are none if it
    /// will most likely lose its turn, or fall before it.
    pub moves: Vec<(Action, Vec<Forecast>)>,
    /// It will most likely flee in place of a turn.
    pub flees: bool,
    pub certainty: Certainty,
    /// What its main move would do to each of the others that chance may have it pick.
    pub other_aims: Vec<Forecast>,
    /// Why its main move picks whom it does, where there is more than one to pick.
    pub motive: Option<Motive>,
}

/// Why one enemy is picked among several.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Motive {
    Taunted,
    OnlyOneInReach,
    /// It strikes at the back in melee, since the line is outnumbered.
    PastTheLine,
    /// Its `target` rule, and whether some are beyond its reach.
    Rule(Targeting, bool),
    /// Its tactic weighs them.
    Weighed,
}

impl Intent {
    /// Whether its target is up to chance, and not only to how the round goes.
    pub fn is_at_random(&self) -> bool {
        let has_a_rule = |it| !matches!(it, Motive::Rule(Targeting::Random, _));
        !self.other_aims.is_empty() && !self.motive.is_some_and(has_a_rule)
    }

    /// The most that it deals to `id`, whether it aims there or may do so at random.
    pub fn most_damage_to(&self, id: Id) -> u32 {
        let on_it = |it: &Forecast| (it.target == id).then_some(*it.damage.end());
        let aimed = self.moves.iter().flat_map(|(_, forecasts)| forecasts).filter_map(on_it);
        let others = self.other_aims.iter().filter(|_| self.is_at_random());
        others.filter_map(on_it).fold(aimed.fold(0, u32::saturating_add), u32::max)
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
type Seen = Option<Vec<(Action, Option<Box<State>>)>>;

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
        let (futures, flights): (Vec<_>, Vec<_>) =
            (0..3 + seeded).map(|number| future(number, &[])).unzip();
        let seen_of = |place: usize| {
            let numbered = futures.iter().enumerate();
            numbered.map(move |(number, it)| (&it[place], number)).filter(|it| it.0.is_some())
        };
        let likeliest = Vec::from_iter((0..enemies.len()).map(|place| {
            let times =
                |one, within| seen_of(place).filter(|it| difference(it.0, one) <= within).count();
            // Rare targets count alike, so that a crowd's intents come from few futures.
            seen_of(place).rev().max_by_key(|(one, _)| {
                let on_its_target = times(one, Certainty::Certain).max(futures.len() / 3);
                (times(one, Certainty::TargetByChance), on_its_target)
            })
        }));
        // A future is played again only once, for all whose likeliest it is.
        let mut replayed = Vec::from_iter((0..futures.len()).map(|number| {
            let own = enemies.iter().zip(&likeliest);
            let own = own.filter(|(_, it)| it.is_some_and(|it| it.1 == number));
            let keep = Vec::from_iter(own.map(|(enemy, _)| *enemy));
            if keep.is_empty() { Vec::new() } else { future(number, &keep).0 }
        }));
        let intent = |(place, &enemy): (usize, &Id)| {
            let seen = || seen_of(place);
            let Some((usual, number)) = likeliest[place] else {
                return Intent {
                    enemy,
                    moves: Vec::new(),
                    flees: false,
                    certainty: Certainty::Certain,
                    other_aims: Vec::new(),
                    motive: None,
                };
            };
            let certainty = seen().map(|(other, _)| difference(usual, other)).max();
            let made = replayed[number][place].take().into_iter().flatten();
            let made: Vec<(Action, Box<State>)> =
                made.filter_map(|(action, state)| Some((action, state?))).collect();
            let mut picks: Vec<Action> =
                seen().filter_map(|(one, _)| Some(one.as_ref()?.last()?.0)).collect();
            picks.order_by_key(|action| action.target());
            picks.dedup();
            let other_aims = made.last().map(|(main, state)| {
                let others = state.other_picks(lineup, *main, picks, self.actor());
                others.filter_map(|it| state.forecast(lineup, it).into_iter().next()).collect()
            });
            Intent {
                enemy,
                moves: made
                    .iter()
                    .map(|(action, state)| (*action, state.forecast(lineup, *action)))
                    .collect(),
                flees: flights[number].contains(&enemy),
                certainty: certainty.unwrap_or(Certainty::Certain),
                other_aims: other_aims.unwrap_or_default(),
                motive: made.last().and_then(|(main, state)| state.motive(lineup, *main)),
            }
        };
        enemies.iter().enumerate().map(intent).collect()
    }

    /// Those of `picks` that are `main` on another target. One on `chooser` is never left out.
    fn other_picks(
        &self,
        lineup: &Lineup,
        main: Action,
        picks: Vec<Action>,
        chooser: Id,
    ) -> impl Iterator<Item = Action> {
        let bearing = |id: Id| (self[id].conditions, self[id].guarding, lineup[id].soak);
        let mut tried = Vec::from_iter(main.target().map(bearing));
        picks.into_iter().filter(move |it| {
            let Some(id) = it.target().filter(|_| *it != main && it.is_same_move(main)) else {
                return false;
            };
            let is_new =
                self.queue().len() <= FEW || id == chooser || !tried.contains(&bearing(id));
            tried.push(bearing(id));
            is_new && self.allows(lineup, *it)
        })
    }

    fn motive(&self, lineup: &Lineup, action: Action) -> Option<Motive> {
        let (actor, target) = (self.actor(), action.target()?);
        let (profile, enemies) = (&lineup[actor], self.standing(lineup[target].side).len());
        let nature = match action {
            Action::Own { index: slot, .. } => {
                let own = Some(profile.own_move(slot));
                &own.filter(|own| !self.reaches_all(lineup, actor, own))?.nature
            }
            _ => &lineup.tables().attack.nature,
        };
        let in_reach = if lineup.limits_picks() {
            self.pickable(lineup, actor, nature).count()
        } else {
            enemies
        };
        let weighs = profile.tactic.weighs() && profile.tactic != Tactic::Careless;
        let is_behind = self[target].rank == Rank::Back;
        let is_past = is_behind
            && nature.range == Some(Range::Melee)
            && !self.slips(lineup, actor)
            && self.line(lineup[target].side).next().is_some();
        let rule = match profile.targeting {
            Targeting::Back if !is_behind => Targeting::Last,
            rule => rule,
        };
        (lineup[target].side != profile.side && enemies > 1).then(|| match in_reach {
            _ if self[target].has(lineup.sets().taunts) => Motive::Taunted,
            1 => Motive::OnlyOneInReach,
            _ if is_past && rule != Targeting::Random => Motive::PastTheLine,
            _ if weighs && !profile.states_target => Motive::Weighed,
            _ => Motive::Rule(rule, in_reach < enemies),
        })
    }

    /// What each standing enemy does in its next turn, with the states of those to `keep`, and who flees.
    fn future(
        &self,
        lineup: &Lineup,
        preview: Option<Action>,
        chance: &mut impl Chance,
        keep: &[Id],
    ) -> (Vec<Seen>, Vec<Id>) {
        let own = lineup[self.actor()].side;
        let enemies = self.standing(own.enemy());
        let mut seen: Vec<Seen> = vec![None; enemies.len()];
        let mut flights = Vec::new();
        let mut has_ended = vec![false; enemies.len()];
        let (mut state, mut choice, mut effects) = (self.clone(), preview, Vec::new());
        let awaited = if keep.is_empty() { enemies } else { keep };
        let mut awaited = Vec::from_iter(awaited.iter().flat_map(|id| enemies.binary_search(id)));
        loop {
            let is_due = |place: &usize| !has_ended[*place] && state[enemies[*place]].stands();
            while awaited.pop_if(|place| has_ended[*place]).is_some() {}
            let is_on = state.is_fighting() && state.outcome(lineup).is_none();
            if !(is_on && awaited.iter().rev().any(is_due)) {
                break;
            }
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
                let kept = || keep.binary_search(&actor).ok().map(|_| Box::new(state.clone()));
                let made = action.map(|action| (action, kept()));
                seen[place].get_or_insert_default().extend(made);
            }
            effects.clear();
            play(lineup, &mut state, action, chance, &mut effects);
            if let Some(place) = place {
                has_ended[place] = effects.last() == Some(&Effect::TurnEnded);
                let flight = Effect::Left { who: actor, why: Leaving::Flight };
                flights.extend(effects.contains(&flight).then_some(actor));
            }
        }
        (seen, flights)
    }
}

fn difference(one: &Seen, other: &Seen) -> Certainty {
    let (one, other) = (one.as_deref().unwrap_or_default(), other.as_deref().unwrap_or_default());
    let each = one.iter().zip(other).map(|((one, _), (other, _))| match () {
        () if one == other => Certainty::Certain,
        () if one.is_same_move(*other) => Certainty::TargetByChance,
        () => Certainty::MoveByChance,
    });
    match one.len() == other.len() {
        true => each.max().unwrap_or(Certainty::Certain),
        false => Certainty::MoveByChance,
    }
}
