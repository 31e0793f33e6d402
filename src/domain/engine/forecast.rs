//! What a move would do, found by playing it with the best and the worst of luck.

use std::ops::RangeInclusive;

use super::action::{Action, Id};
use super::branches::{Branches, Weapons};
use super::compiled::{CompiledAct, Conditions, Does};
use super::effect::{Effect, Ending, Healing};
use super::lineup::Lineup;
use super::play::{play, try_to_land};
use super::state::State;
use crate::domain::chance::{Chance, Die, Roll};
use crate::domain::dice::Dice;
use crate::domain::model::moves::{Aim, BasicMove, Edge};
use crate::domain::model::rules::Moment;
use crate::domain::sorting::Order as _;

/// Whether a move that lands fells its target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lethality {
    Never,
    Possible,
    Certain,
}

/// What a move does to one combatant. The amounts are for when all of it lands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Forecast {
    pub target: Id,
    /// The chance that its first blow on this target lands.
    pub hit_percent: u32,
    /// Chance may have the move catch another in its place.
    pub is_by_chance: bool,
    /// How many blows it aims at this target.
    pub blows: u32,
    pub damage: RangeInclusive<u32>,
    pub healing: RangeInclusive<u32>,
    pub ward: RangeInclusive<u32>,
    /// The conditions that it may inflict, and those that it ends.
    pub inflicts: Conditions,
    pub cures: Conditions,
    pub lethality: Lethality,
}

/// Chance that always falls one way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Luck {
    Misses,
    /// Everything lands, for the least that it can.
    Least,
    Most,
}

impl Chance for Luck {
    fn shows_weapons(&self) -> bool {
        true
    }

    fn below(&mut self, bound: u32) -> u32 {
        if *self == Self::Most { 0 } else { bound - 1 }
    }

    fn avoids(&mut self, chance: u32) -> bool {
        *self == Self::Misses && chance > 0
    }

    fn total(&mut self, dice: &Dice) -> u32 {
        if *self == Self::Most { dice.highest() } else { dice.lowest() }
    }

    fn die(&mut self, roll: Roll, sides: u8, _: Option<Edge>, cuts: &[i32]) -> Die {
        let kept = match (roll, *self) {
            (Roll::Attack, Self::Misses) => 1,
            // The highest that is not critical, which is the hardest to turn.
            (Roll::Attack, Self::Least) => {
                cuts.last().map_or(1, |crits| (crits - 1).max(cuts[0]).min(20)) as u8
            }
            (Roll::Attack, Self::Most)
            | (_, Self::Misses)
            | (Roll::LesserSave | Roll::Other, Self::Least) => sides,
            (Roll::Save | Roll::LesserSave | Roll::Other, _) => 1,
        };
        Die { kept, ..Die::default() }
    }
}

/// What one playing of a move came to for one combatant.
#[derive(Debug, Clone, Copy, Default)]
struct Received {
    blows: u32,
    damage: u32,
    healing: u32,
    ward: u32,
    inflicts: Conditions,
    cures: Conditions,
    falls: bool,
}

impl State {
    /// What `action`, which is allowed, would do to each that it reaches, the one picked first.
    pub fn forecast(&self, lineup: &Lineup, action: Action) -> Vec<Forecast> {
        let [least, most] =
            [Luck::Least, Luck::Most].map(|luck| self.received(lineup, action, luck));
        // With the most luck a target may fall early, and leave its further blows to another.
        let reached = least.iter().map(|(target, low)| {
            let of_it =
                |all: &[(Id, Received)]| all.iter().find(|it| it.0 == *target).map(|it| it.1);
            // One whom that luck spares is tried as the one picked.
            let if_picked = || {
                let aimed = action.renumbered(|_| Some(*target), Some)?;
                let is_alike = lineup[action.target()?].side == lineup[*target].side;
                let may_be = is_alike && self[*target].stands();
                of_it(&may_be.then(|| self.received(lineup, aimed, Luck::Most))?)
            };
            let high = &of_it(&most).or_else(if_picked).unwrap_or(*low);
            let has_another = most.iter().any(|(id, _)| least.iter().all(|it| it.0 != *id));
            let range = |of: fn(&Received) -> u32| of(low).min(of(high))..=of(low).max(of(high));
            Forecast {
                target: *target,
                hit_percent: self.hit_percent(lineup, action, *target),
                is_by_chance: of_it(&most).is_none() && has_another,
                blows: low.blows,
                damage: range(|it| it.damage),
                healing: range(|it| it.healing),
                ward: range(|it| it.ward),
                inflicts: low.inflicts | high.inflicts,
                cures: low.cures,
                lethality: match (low.falls, high.falls) {
                    (true, true) => Lethality::Certain,
                    (false, false) => Lethality::Never,
                    _ => Lethality::Possible,
                },
            }
        });
        let mut forecasts: Vec<Forecast> = reached.collect();
        forecasts.order_by_key(|forecast| Some(forecast.target) != action.target());
        forecasts
    }

    /// The actor's rules that the forecast of `action` pays for. A player may yet decline them.
    pub fn counted_on<'a>(&self, lineup: &'a Lineup, action: Action) -> Vec<&'a str> {
        let (mut effects, mut names) = (Vec::new(), Vec::new());
        play(lineup, &mut self.clone(), Some(action), &mut Luck::Most, &mut effects);
        for effect in effects {
            let Effect::Rule { who, rule, .. } = effect else { continue };
            let rule = lineup[who].rule(rule);
            let shapes = matches!(rule.on.moment, Moment::Hits | Moment::Strikes | Moment::Heals);
            if who == self.actor()
                && shapes
                && rule.row.has_a_price()
                && !names.contains(&&*rule.name)
            {
                names.push(&*rule.name);
            }
        }
        names
    }

    /// Each blow that `action` sets off against the actor's side, such as a death burst, at its hardest.
    pub fn backlash(&self, lineup: &Lineup, action: Action) -> Vec<(Id, u32)> {
        let blows = self.set_off(lineup, action, Luck::Most);
        // One whom the best blow fells may live to answer a weaker one.
        if blows.is_empty() { self.set_off(lineup, action, Luck::Least) } else { blows }
    }

    fn set_off(&self, lineup: &Lineup, action: Action, mut luck: Luck) -> Vec<(Id, u32)> {
        let (mut after, mut effects) = (self.clone(), Vec::new());
        play(lineup, &mut after, Some(action), &mut luck, &mut effects);
        let is_own = |id: Id| lineup[id].side == lineup[self.actor()].side;
        let (mut is_set_off, mut blows) = (false, Vec::new());
        for effect in &effects {
            match *effect {
                Effect::Reacted { who, slot } => {
                    let mut rules =
                        lineup[who].kit.rules.iter().filter(|it| it.makes == Some(slot));
                    is_set_off = rules
                        .any(|it| !matches!(it.on.moment, Moment::StartsTurn | Moment::EndsTurn));
                }
                Effect::Damage(it) if is_set_off && !is_own(it.actor) && is_own(it.target) => {
                    blows.push((it.target, it.amount));
                }
                _ => {}
            }
        }
        blows
    }

    fn received(&self, lineup: &Lineup, action: Action, mut luck: Luck) -> Vec<(Id, Received)> {
        let (mut after, mut effects, actor) = (self.clone(), Vec::new(), self.actor());
        play(lineup, &mut after, Some(action), &mut luck, &mut effects);
        let mut all: Vec<(Id, Received)> = Vec::new();
        // No effect marks the end of a reaction. After one that comes before the move and gives
        // nothing, whatever is given or inflicted is the move's, but for its own conditions.
        let (mut is_own, mut resumes, mut its_own): (_, _, Conditions) = (true, false, 0);
        for effect in &effects {
            match effect {
                Effect::Reacted { who, slot } => {
                    let made = lineup[*who].own_move(*slot);
                    let gives = |act: &CompiledAct| {
                        act.heal.is_some()
                            || act.ward.is_some()
                            || act.drain > 0
                            || act.rider.is_some()
                    };
                    (is_own, resumes) = (false, !made.acts().any(gives) && all.is_empty());
                    its_own = made
                        .acts()
                        .filter_map(|act| act.inflicts.as_ref())
                        .fold(0, |all, it| all | 1 << it.condition);
                }
                Effect::Inflicted { condition, .. } if resumes && its_own >> condition & 1 == 1 => {
                }
                Effect::CountedDown { .. } => (is_own, resumes) = (false, false),
                Effect::Healed { .. } | Effect::Warded { .. } | Effect::Inflicted { .. }
                    if resumes =>
                {
                    is_own = true
                }
                Effect::Step { who, .. } => is_own = *who == actor,
                _ => is_own = effect.striker().map_or(is_own, |striker| striker == actor),
            }
            let mut one =
                Received { blows: effect.lands().is_some().into(), ..Received::default() };
            match *effect {
                Effect::Damage(damage) => one.damage = damage.amount,
                Effect::Healed {
                    amount,
                    by: Healing::Move | Healing::Potion | Healing::Drain,
                    ..
                } => one.healing = amount,
                Effect::Warded { amount, .. } => one.ward = amount,
                Effect::Inflicted { condition, .. } => one.inflicts = 1 << condition,
                Effect::ConditionEnded { condition, by: Ending::Cure, .. } => {
                    one.cures = 1 << condition
                }
                Effect::Immune { .. } => {}
                _ if one.blows > 0 => {}
                _ => continue,
            }
            let Some(who) = effect.subject().filter(|_| is_own) else { continue };
            if all.iter().all(|(id, _)| *id != who) {
                all.push((who, Received { falls: !after[who].stands(), ..Received::default() }));
            }
            for (_, sum) in all.iter_mut().filter(|(id, _)| *id == who) {
                (sum.blows, sum.damage) =
                    (sum.blows + one.blows, sum.damage.saturating_add(one.damage));
                (sum.healing, sum.ward) = (sum.healing + one.healing, sum.ward.max(one.ward));
                (sum.inflicts, sum.cures) = (sum.inflicts | one.inflicts, sum.cures | one.cures);
            }
        }
        all
    }

    fn hit_percent(&self, lineup: &Lineup, action: Action, target: Id) -> u32 {
        let (actor, attack) = (self.actor(), Does::Basic(BasicMove::Attack));
        let is_aimed = |does: &&Does| does.aim() == Aim::Enemy;
        let first = match action {
            _ if lineup[target].side == lineup[actor].side => None,
            Action::Attack(_) => Some(&attack),
            Action::Own { index: slot, .. } => {
                lineup[actor].own_move(slot).steps.iter().map(|it| &it.does).find(is_aimed)
            }
            _ => None,
        };
        let mut after = self.clone();
        let ways = Branches::new(Weapons::Unseen).collect(|chance| {
            after.copy_from(self);
            match first {
                Some(Does::Act(act)) => {
                    try_to_land(lineup, &mut after, (actor, act, target), chance)
                }
                Some(does) if *does == attack => try_to_land(
                    lineup,
                    &mut after,
                    (actor, &lineup.tables().attack, target),
                    chance,
                ),
                _ => true,
            }
        });
        let chance: f64 = ways.iter().filter(|(lands, _)| *lands).map(|(_, weight)| weight).sum();
        // Only what cannot miss is 100, and only what cannot land is 0.
        let (may_land, may_miss) = (ways.iter().any(|way| way.0), ways.iter().any(|way| !way.0));
        ((chance * 100.0).round() as u32).clamp(may_land.into(), 100 - u32::from(may_miss))
    }
}
