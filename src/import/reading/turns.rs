//! Fills a routine's places with the creature's moves: the best turn up close, the best from afar,
//! and one for each action that is not always to be had.

use super::routine::{Pick, Routine};
use super::{Fault, Reader};
use crate::domain::model::battlefield::Range;
use crate::domain::model::moves::{Clause, Limits, MoveKind, MoveSpec, Step, limits};
use crate::domain::sorting::Order as _;
use crate::import::sheet::{Own, suffixed};
use crate::import::wording::Call;
use crate::import::worth::Weights;

/// The most turns that are made for actions with a limit.
const SPECIAL_TURNS: usize = 4;
/// The most that are made for a player to choose.
const SPARE_TURNS: usize = 12;
/// The most that are made for attacks which its best turns go without.
const VARIED_TURNS: usize = 3;
const WEIGHTS: Weights = Weights { stake: 12.0, enemies: 2 };

/// One way to fill a routine.
#[derive(Debug, Clone, Default)]
pub struct Way {
    pub steps: Vec<Step>,
    pub limits: Limits,
    pub needs: Vec<Clause>,
    pub spell_level: Option<u32>,
    pub at_will: bool,
    /// The move whose limit or needs it has.
    special: Option<usize>,
    /// The attack that it is there for, which no better way has.
    varied: Option<usize>,
    chosen: Vec<usize>,
    is_ranged: bool,
    /// Its spell is worth less than the attack that it replaces, so automatic play passes it over.
    is_spare: bool,
    worth: f64,
}

impl Reader<'_> {
    /// The places among its moves of those that a pick may be.
    fn choices(&mut self, pick: &Pick) -> Vec<usize> {
        if let Pick::Spell(name, level) = pick {
            return Vec::from_iter(self.spell_move(name, *level));
        }
        let fits = |own: &Own| match pick {
            Pick::Part(part) => own.part == *part || self.parts[own.part].option_of == Some(*part),
            Pick::Attack(range) => {
                own.is_attack
                    && !own.spec.quick
                    && own.spec.spell_level.is_none()
                    && range.is_none_or(|_| own.range() == *range)
            }
            Pick::SpellUpTo(most) => own.spec.spell_level.is_some_and(|level| level <= *most),
            Pick::Spell(..) => false,
        };
        let moves = self.sheet.moves.iter().enumerate();
        moves
            .filter(|(_, own)| {
                own.spell.is_none()
                    || !own.spec.when.iter().flatten().any(|it| *it == Clause::Never)
            })
            .filter(|(_, own)| own.is_pickable && own.spec.trigger.is_none() && fits(own))
            .map(|it| it.0)
            .collect()
    }

    /// `usual` is what it makes when nothing else is to be had.
    fn way(&self, chosen: &[usize], usual: &[Option<usize>]) -> Way {
        let moves = || chosen.iter().map(|place| &self.sheet.moves[*place]);
        let special = chosen.iter().copied().find(|place| {
            !self.sheet.moves[*place].is_free()
                && (chosen.len() == 1 || !usual.contains(&Some(*place)))
        });
        let own = special
            .map(|place| &self.sheet.moves[place].spec)
            .or(moves().next().map(|it| &it.spec).filter(|_| chosen.len() == 1));
        // A step pays for itself, but the steps of another move do not pay for that.
        let payer = own.filter(|it| it.act().is_none());
        let uses = Limits { uses: own.and_then(|it| it.limits.uses), ..Limits::default() };
        let has_others = chosen.len() > 1
            && own.is_some_and(|it| !it.needs.is_empty() && it.limits == Limits::default());
        Way {
            steps: moves().flat_map(Own::steps).take(limits::STEPS).collect(),
            limits: payer.map_or(uses, |it| it.limits.clone()),
            // An attack before it may give it what it needs.
            needs: own.filter(|_| !has_others).map(|it| it.needs.clone()).unwrap_or_default(),
            spell_level: payer.and_then(|it| it.spell_level),
            at_will: payer.is_some_and(|it| it.at_will),
            special,
            varied: None,
            chosen: chosen.to_vec(),
            is_spare: false,
            is_ranged: moves().all(|it| it.range() != Some(Range::Melee)),
            worth: moves().map(|it| WEIGHTS.of_move(&self.sheet, &it.spec)).sum(),
        }
    }

    /// All that are worth having, with the best free one first.
    fn ways(&mut self, calls: &[Call]) -> Result<Vec<Way>, Fault> {
        let routine = Routine::read(calls)?;
        let mut missing = None;
        let mut all_of = |picks: &[Pick]| {
            let all = Vec::from_iter(picks.iter().flat_map(|pick| self.choices(pick)));
            missing = missing.take().or(picks.iter().find(|pick| self.is_lost(pick)).cloned());
            all
        };
        let only_once = all_of(&routine.only_once);
        let swaps = Vec::from_iter(routine.swaps.iter().map(|swap| (all_of(&swap.picks), swap)));
        let places = Vec::from_iter(
            routine.ways.iter().map(|way| Vec::from_iter(way.iter().map(|picks| all_of(picks)))),
        );
        self.lost = self.lost.take().or(missing);
        let moves = &self.sheet.moves;
        let worths =
            Vec::from_iter(moves.iter().map(|own| WEIGHTS.of_move(&self.sheet, &own.spec)));
        let by_worth = |a: &usize, b: &usize| worths[*a].total_cmp(&worths[*b]).then(b.cmp(a));
        // A harmless spell is one choice among others, and no part of every turn.
        let is_aside = |choices: &[usize], it: usize| {
            let spec = &moves[it].spec;
            choices.len() > 1
                && moves[it].is_free()
                && spec.spell_level.is_some()
                && spec.act().is_some_and(|act| act.damage.is_empty())
        };
        let is_free = |choices: &Vec<usize>| {
            choices.is_empty()
                || choices.iter().any(|it| moves[*it].is_free() && !is_aside(choices, *it))
                || choices.iter().all(|it| moves[*it].spec.spell_level.is_some())
                    && choices.iter().any(|it| moves[*it].is_free())
        };
        let has_free_way = places.iter().any(|way| way.iter().all(is_free));
        let mut ways = Vec::new();
        for (places, range) in places
            .iter()
            .flat_map(|places| [Range::Melee, Range::Ranged].map(|range| (places, range)))
        {
            let mut chosen: Vec<Option<usize>> = Vec::new();
            for choices in places {
                let is_left = |it: &usize| {
                    !chosen.contains(&Some(*it)) || !routine.is_distinct && !only_once.contains(it)
                };
                let is_aside = |it: &usize| places.len() > 1 && is_aside(choices, *it);
                let free = || {
                    choices
                        .iter()
                        .copied()
                        .filter(|it| moves[*it].is_free() && is_left(it) && !is_aside(it))
                };
                let suited = free().filter(|it| {
                    moves[*it].range() == Some(range)
                        || range == Range::Ranged && moves[*it].range().is_none()
                });
                // A step that is not ready is passed over.
                let limited = || {
                    choices
                        .iter()
                        .copied()
                        .filter(|it| moves[*it].spec.act().is_some() && places.len() > 1)
                        .filter(|it| {
                            moves[*it].spec.spell_level.is_none() || !choices.iter().any(is_aside)
                        })
                        .max_by(by_worth)
                };
                chosen.push(suited.max_by(by_worth).or(free().max_by(by_worth)).or_else(limited));
            }
            // A turn that needs an action with a limit does not stand in for one that needs none.
            let usual = if has_free_way { Vec::new() } else { chosen.clone() };
            let base = chosen.clone();
            let mut add = |chosen: &[Option<usize>]| {
                let mut own = Vec::from_iter(chosen.iter().flatten().copied());
                // What needs a condition cannot come first.
                let is_needy = |it: &usize| {
                    moves[*it].spec.needs.iter().any(|need| !matches!(need, Clause::Lacks(..)))
                };
                if own.first().is_some_and(is_needy) && *chosen != base {
                    own.order_by_key(is_needy);
                }
                ways.extend((!own.is_empty()).then(|| self.way(&own, &usual)));
            };
            let with = |place: usize, new: usize, mut chosen: Vec<Option<usize>>| {
                chosen[place] = Some(new);
                chosen
            };
            let mut others = Vec::new();
            let is_suited =
                |it: &&usize| range == Range::Melee || moves[**it].range() != Some(Range::Melee);
            for (picks, swap) in &swaps {
                for &pick in picks.iter().filter(is_suited) {
                    let is_fit = |it: &usize| {
                        swap.of.map_or(moves[*it].is_attack, |of| moves[*it].part == of)
                    };
                    let mut fit = Vec::from_iter(
                        (0..chosen.len())
                            .filter(|place| chosen[*place].as_ref().is_some_and(is_fit)),
                    );
                    fit.order_by(|a, b| {
                        chosen[*a]
                            .zip(chosen[*b])
                            .map_or(std::cmp::Ordering::Equal, |(a, b)| by_worth(&a, &b))
                    });
                    // A count past all its attacks stands for "each".
                    let is_each = swap.count as usize > limits::STEPS;
                    let mut own = chosen.clone();
                    for (number, place) in fit.iter().take(swap.count as usize).enumerate() {
                        own[*place] = Some(pick)
                            .filter(|_| number == 0 || is_each)
                            .filter(|_| number == 0 || moves[pick].is_free())
                            .or(own[*place].filter(|_| is_each));
                    }
                    others.extend((!fit.is_empty()).then_some(own));
                }
            }
            for (place, choices) in places.iter().enumerate().rev() {
                let special = choices.iter().filter(|it| {
                    chosen[place] != Some(**it) && !(moves[**it].is_free() && moves[**it].is_attack)
                });
                others.extend(special.map(|it| with(place, *it, chosen.clone())));
            }
            let mut attacks = Vec::from_iter(places.iter().flatten().copied().filter(|it| {
                moves[*it].is_free() && moves[*it].is_attack && moves[*it].range() == Some(range)
            }));
            attacks.sort_unstable();
            attacks.dedup();
            for new in attacks.into_iter().filter(|it| !chosen.contains(&Some(*it))) {
                let most =
                    if routine.is_distinct || only_once.contains(&new) { 1 } else { usize::MAX };
                let fit = (0..places.len()).filter(|it| places[*it].contains(&new)).take(most);
                others.push(fit.fold(chosen.clone(), |all, place| with(place, new, all)));
            }
            if places
                .iter()
                .zip(&chosen)
                .any(|(choices, chosen)| chosen.is_some() && !choices.is_empty())
            {
                add(&chosen);
            }
            others.iter().for_each(|other| add(other));
            // A turn with something else in place of an attack is one more, and not the only one.
            for way in ways.iter_mut().rev().take(others.len()).filter(|it| it.special.is_none()) {
                let is_new = |it: &usize| !chosen.contains(&Some(*it)) && !moves[*it].is_attack;
                way.special = way.chosen.iter().copied().find(is_new);
            }
        }
        // A limit is worth spending only on a turn that gains by it.
        ways.order_by(|a, b| {
            a.special.is_some().cmp(&b.special.is_some()).then(b.worth.total_cmp(&a.worth))
        });
        let [mut kept, mut varied, mut spare]: [Vec<Way>; 3] = Default::default();
        for way in ways {
            let is_rival = |old: &Way| {
                old.special == way.special
                    && (old.is_ranged == way.is_ranged || way.special.is_some())
            };
            let is_idle = way.special.is_some_and(|it| moves[it].spec.spell_level.is_some())
                && kept.first().is_some_and(|best| best.worth >= way.worth);
            if let Some(rival) = kept.iter().chain(&spare).find(|it| is_rival(it)) {
                let is_new =
                    |it: &usize| kept.iter().chain(&varied).all(|old| !old.chosen.contains(it));
                let new =
                    way.chosen.iter().copied().find(|it| is_new(it) && self.adds_to(*it, rival));
                let damage =
                    |way: &Way| way.chosen.iter().map(|it| self.damage_of(*it)).sum::<f64>();
                let mut same_range =
                    kept.iter().chain(&varied).filter(|it| it.is_ranged == way.is_ranged);
                let is_hardest = same_range.all(|it| damage(it) < damage(&way));
                let new = new.or(way.chosen.first().copied().filter(|_| is_hardest));
                if new.is_some() && way.special.is_none() && varied.len() < VARIED_TURNS {
                    varied.push(Way { varied: new, ..way });
                }
                continue;
            }
            if !is_idle && kept.len() < 2 + SPECIAL_TURNS {
                kept.push(way);
            } else if spare.len() < SPARE_TURNS {
                spare.push(Way { is_spare: true, ..way });
            }
        }
        Ok([kept, varied, spare].concat())
    }

    fn damage_of(&self, place: usize) -> f64 {
        Weights::DAMAGE_TO_ONE.of_move(&self.sheet, &self.sheet.moves[place].spec)
    }

    /// Whether an attack can do what those of a way cannot.
    fn adds_to(&self, attack: usize, way: &Way) -> bool {
        let own = &self.sheet.moves[attack];
        let mut drafts = self.prose.iter().flat_map(|it| &it.drafts);
        !own.spec.rules.is_empty()
            || own.spec.act().is_some_and(|act| {
                act.inflictions().next().is_some()
                    || act.reposition.is_some()
                    || act.withers.is_some()
            })
            || way.chosen.iter().all(|it| self.damage_of(*it) < self.damage_of(attack))
            || drafts.any(|it| it.guard.with.contains(&own.part))
    }

    /// Whether it names an action that matters, and of which no move was made.
    fn is_lost(&self, pick: &Pick) -> bool {
        match pick {
            Pick::Part(part) => !self.is_made[*part] && self.is_left_out(*part),
            Pick::Spell(name, _) => self.is_spell_left_out(name),
            _ => false,
        }
    }

    pub fn names_only_idle(&self, calls: &[Call]) -> bool {
        calls.iter().filter(|it| super::account::names_an_action(it)).all(|call| match call {
            Call::Own { part, .. } => !self.is_made[*part] && !self.is_left_out(*part),
            Call::Cast(name) => crate::import::spells::is_idle_spell(name),
            _ => false,
        })
    }

    pub fn best_way(&mut self, calls: &[Call]) -> Result<Way, Fault> {
        self.ways(calls)?.into_iter().next().ok_or("no move was made of what it names".into())
    }

    /// The moves of an entry that is made of others. There are none if it names only idle ones.
    pub fn routines(&mut self, part: usize, calls: &[Call]) -> Result<Vec<Own>, Fault> {
        let own = self.parts[part].clone();
        let mut ways = self.ways(calls)?;
        ways.retain(|way| own.is_multiattack || !way.is_spare && way.varied.is_none());
        let gives_up_damage = |way: &Way| {
            !way.is_spare
                && way.special.is_some_and(|it| !self.sheet.moves[it].spec.needs.is_empty())
        };
        if let Some(needy) = ways.iter().position(gives_up_damage) {
            self.grab_first(&mut ways, needy);
        }
        let mut made: Vec<Own> = Vec::new();
        for way in ways {
            let label =
                way.special.or(way.varied).map(|place| self.sheet.moves[place].spec.name.clone());
            let label = label.unwrap_or(if way.is_ranged { "ranged" } else { "melee" }.into());
            let name = if made.is_empty() { own.title.into() } else { suffixed(own.title, &label) };
            let spec = MoveSpec {
                limits: way.limits,
                needs: way.needs,
                spell_level: way.spell_level,
                at_will: way.at_will,
                when: way.is_spare.then(|| vec![Clause::Never]),
                ..MoveSpec::of(name, MoveKind::Steps(way.steps))
            };
            // Two moves cannot share a limit, so the lone one makes way.
            if let Some(place) = way.special.filter(|_| {
                own.is_multiattack
                    && !way.is_spare
                    && self.sheet.moves[way.special.unwrap_or(0)].spec.act().is_none()
                    && spec.limits.spends.is_none()
                    && spec.limits != Limits::default()
            }) {
                self.sheet.moves[place].spec.when = Some(vec![Clause::Never]);
            }
            made.push(Own {
                range: Some(if way.is_ranged { Range::Ranged } else { Range::Melee }),
                has_limited_step: way.special.is_some(),
                ..Own::new(part, spec)
            });
        }
        Ok(made)
    }

    /// An attack that may grab in place of its damage does so, when the next needs one who is held.
    fn grab_first(&mut self, ways: &mut Vec<Way>, needy: usize) {
        let Some(special) = ways[needy].special else { return };
        let (mut opening, needs) =
            (ways[needy].clone(), self.sheet.moves[special].spec.needs.clone());
        let grab_of = |step: &Step| {
            self.sheet.moves.iter().find(|own| own.spec.name == step.name())?.grab.clone()
        };
        if let Some((place, grab)) =
            opening.steps.iter().enumerate().find_map(|(place, step)| Some((place, grab_of(step)?)))
        {
            opening.steps[place] = Step::Own(grab);
            (opening.needs, opening.special) =
                (needs.iter().flat_map(super::moves::negation).collect(), None);
            ways[needy].needs = needs;
            let plain = ways.iter().find(|it| it.special.is_none()).cloned();
            *ways = [opening, ways[needy].clone()].into_iter().chain(plain).collect();
        }
    }
}
