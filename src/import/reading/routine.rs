//! What a multiattack says, as the ways to fill a turn: "two Claw or Ray attacks and one Bite".

use super::Fault;
use super::account::names_an_action;
use crate::domain::model::battlefield::Range;
use crate::domain::model::moves::limits;
use crate::import::wording::Call;

/// More ways than this are not tried.
const WAYS: usize = 32;

/// What may stand in one place of a turn.
#[derive(Debug, Clone, PartialEq)]
pub enum Pick {
    Part(usize),
    Attack(Option<Range>),
    /// By name, and perhaps at a level.
    Spell(String, Option<u32>),
    SpellUpTo(u32),
}

/// So many places, each for any of these.
#[derive(Debug, Clone)]
struct Item {
    count: Option<u32>,
    picks: Vec<Pick>,
    /// What joins it to the item before.
    joint: Option<Call>,
}

/// Some picks may take the place of so many attacks.
#[derive(Debug, Clone)]
pub struct Swap {
    pub picks: Vec<Pick>,
    pub count: u32,
    /// The part that is replaced, if not any.
    pub of: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Routine {
    /// Each way has a list of picks for each of its places.
    pub ways: Vec<Vec<Vec<Pick>>>,
    pub swaps: Vec<Swap>,
    /// What may fill one place only.
    pub only_once: Vec<Pick>,
    pub is_distinct: bool,
}

impl Routine {
    pub fn read(calls: &[Call]) -> Result<Self, Fault> {
        let mut routine = Self { is_distinct: calls.contains(&Call::Distinct), ..Self::default() };
        for whole in calls.split(|call| *call == Call::Otherwise) {
            let mut ways = vec![Vec::new()];
            for stretch in whole.split(|call| *call == Call::Then) {
                let stretch = routine.take_swaps(stretch);
                let own = alternatives(items(stretch), stretch.contains(&Call::AnyMix))?;
                if !own.is_empty() {
                    ways = ways
                        .iter()
                        .flat_map(|start| {
                            own.iter().map(|end| [start.clone(), end.clone()].concat())
                        })
                        .take(WAYS)
                        .collect();
                }
            }
            routine.ways.extend(ways.into_iter().filter(|way| !way.is_empty()));
        }
        if routine.ways.iter().any(|way| way.len() > limits::STEPS) {
            return Err(format!("it has more than {} steps", limits::STEPS));
        }
        routine.ways.truncate(WAYS);
        if routine.ways.is_empty() { Err("it names no action".into()) } else { Ok(routine) }
    }

    /// Gives what is left of the stretch.
    fn take_swaps<'a>(&mut self, calls: &'a [Call]) -> &'a [Call] {
        let Some(place) = calls
            .iter()
            .position(|it| matches!(it, Call::Swap(..) | Call::SwapBack(..) | Call::AtMostOne))
        else {
            return calls;
        };
        let picks =
            |calls: &[Call]| Vec::from_iter(items(calls).into_iter().flat_map(|item| item.picks));
        let (before, after) = (&calls[..place], self.take_swaps(&calls[place + 1..]));
        match calls[place] {
            Call::Swap(count, of) => self.swaps.push(Swap { picks: picks(after), count, of }),
            Call::SwapBack(count, of) => {
                self.swaps.push(Swap {
                    picks: picks(
                        if after.iter().any(names_an_action) && !before.iter().any(names_an_action)
                        {
                            after
                        } else {
                            before
                        },
                    ),
                    count,
                    of,
                });
                return &[];
            }
            _ => self.only_once.extend(picks(after)),
        }
        before
    }
}

fn items(calls: &[Call]) -> Vec<Item> {
    let (mut items, mut joint): (Vec<Item>, _) = (Vec::new(), None);
    for (place, call) in calls.iter().enumerate() {
        let (count, pick, has_verb) = match call {
            Call::Own { count, part, has_verb } => (*count, Pick::Part(*part), *has_verb),
            Call::Attacks(count, range) => (Some(*count), Pick::Attack(*range), true),
            Call::Cast(name) => (None, Pick::Spell(name.clone(), None), false),
            Call::AnySpell(level) => (None, Pick::SpellUpTo(*level), true),
            Call::Level(level) => {
                if let Some(Pick::Spell(_, own)) =
                    items.last_mut().and_then(|it| it.picks.last_mut())
                {
                    *own = Some(*level);
                }
                continue;
            }
            Call::And | Call::Or => {
                joint = Some(call.clone());
                continue;
            }
            _ => continue,
        };
        // In "Bite, Claw, or Tail" the last joint speaks for the commas.
        let next = calls[place..].iter().find(|it| matches!(it, Call::And | Call::Or));
        let is_total = items.last().is_some_and(|last| matches!(last.picks[..], [Pick::Attack(_)]))
            && joint.is_none()
            && !matches!(pick, Pick::Attack(_));
        let is_first_count =
            has_verb && count.is_some() && items.last().is_some_and(|it| it.count.is_none());
        let joint = joint
            .take()
            .or(next.cloned().filter(|_| !is_total && !is_first_count))
            .or((!is_total).then_some(Call::And));
        // "Claw and Horn in any combination" is a choice.
        let is_mixed = calls[place..].contains(&Call::AnyMix) && count.is_none() && !has_verb;
        let joint = joint.map(|joint| if is_mixed { Call::Or } else { joint });
        match items.last_mut() {
            Some(last)
                if joint == Some(Call::Or)
                    && count.is_none()
                    && (!has_verb || last.count.is_none()) =>
            {
                last.picks.push(pick)
            }
            _ => items.push(Item { count, picks: vec![pick], joint }),
        }
    }
    items
}

/// An item with no joint spells out the count of attacks before it, which has to agree.
fn alternatives(items: Vec<Item>, is_any_mix: bool) -> Result<Vec<Vec<Vec<Pick>>>, Fault> {
    let places = |item: &Item| vec![item.picks.clone(); item.count.unwrap_or(1) as usize];
    let (mut ways, mut place): (Vec<Vec<Vec<Pick>>>, _) = (Vec::new(), 0);
    while let Some(item) = items.get(place) {
        if item.joint == Some(Call::Or) || ways.is_empty() {
            ways.push(Vec::new());
        }
        let after = &items[place + 1..];
        let is_spelt = after.first().is_some_and(|next| next.joint.is_none());
        let length = if is_spelt {
            1 + after[1..]
                .iter()
                .take_while(|it| {
                    it.joint == Some(Call::And) && it.count.is_some() == after[0].count.is_some()
                })
                .count()
        } else {
            0
        };
        let (spelt, total) = (&after[..length], item.count.unwrap_or(1) as usize);
        let mut own = Vec::from_iter(spelt.iter().flat_map(places));
        if !is_spelt {
            own = places(item);
        } else if spelt[0].count.is_none() && (is_any_mix || own.len() != total) {
            own = vec![own.concat(); total];
        } else if own.len() < total
            || own.len() > total
                && !(1..length).any(|end| spelt[..end].iter().flat_map(places).count() == total)
        {
            return Err(format!("it says {total} attacks, and names {}", own.len()));
        }
        ways.last_mut().into_iter().for_each(|way| way.append(&mut own));
        place += 1 + length;
    }
    Ok(ways)
}
