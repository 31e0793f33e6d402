//! Roughly what a move is worth, in hit points, against an ordinary hero. It only sets their order.

use super::reading::severity;
use super::sheet::{Action, Sheet};
use crate::domain::model::moves::{
    Act, Aim, Check, DamagePart, Infliction, MoveKind, MoveSpec, OnSave, Save, Targets,
};

const HERO_AC: f64 = 16.0;
const HERO_SAVE: f64 = 2.0;
const PARTY_SIZE: u32 = 4;
/// The rounds that a condition is taken to last, unless it lasts one.
const ROUNDS: f64 = 2.0;

/// Conditions are weighed against damage by the `stake`: what a combatant does in a round.
#[derive(Debug, Clone, Copy)]
pub struct Scale {
    pub stake: f64,
    /// The most enemies that are counted.
    pub enemies: u32,
}

impl Scale {
    pub fn of_damage_alone() -> Self {
        Self { stake: 0.0, enemies: PARTY_SIZE }
    }

    pub fn of_named(self, sheet: &Sheet, names: &[String]) -> f64 {
        names.iter().filter_map(|name| sheet.action(name)).map(|it| self.of_action(sheet, it)).sum()
    }

    pub fn of_action(self, sheet: &Sheet, action: &Action) -> f64 {
        self.of_move(sheet, &action.spec)
    }

    pub fn of_move(self, sheet: &Sheet, spec: &MoveSpec) -> f64 {
        match &spec.kind {
            MoveKind::Act(act) => self.of_act(act),
            MoveKind::Steps(steps) => {
                let acts = steps.iter().filter_map(|step| sheet.action(step.name())?.spec.act());
                acts.map(|act| self.of_act(act)).sum()
            }
            MoveKind::Basic(_) => 0.0,
        }
    }

    fn of_act(self, act: &Act) -> f64 {
        let targets = match act.targets {
            Targets::UpTo(count) => count.min(self.enemies),
            Targets::All => self.enemies,
        };
        if act.aim != Aim::Enemy {
            let allies = if act.aim == Aim::Ally { targets.min(2) } else { 1 };
            let ward = act.ward.as_ref().map_or(0.0, |dice| dice.middle());
            return f64::from(allies) * (ward - self.of_infliction(act.inflicts.as_ref()));
        }
        let (lands, own) = match &act.check {
            Check::ToHit { bonus, .. } => {
                let hits = chance(21.0 + f64::from(*bonus) - HERO_AC);
                (hits, hits * self.of_blow(None, &act.damage, act.inflicts.as_ref()))
            }
            Check::Save(save) => {
                (fails(save), self.of_blow(Some(save), &act.damage, act.inflicts.as_ref()))
            }
            Check::Sure | Check::Avoid => {
                (1.0, self.of_blow(None, &act.damage, act.inflicts.as_ref()))
            }
        };
        let rider = act
            .rider
            .iter()
            .map(|it| self.of_blow(it.save.as_ref(), &it.damage, it.inflicts.as_ref()));
        f64::from(targets) * (own + lands * rider.sum::<f64>())
    }

    fn of_blow(
        self,
        save: Option<&Save>,
        damage: &[DamagePart],
        inflicts: Option<&Infliction>,
    ) -> f64 {
        let lands = save.map_or(1.0, fails);
        let is_halved = save.is_some_and(|save| save.on_save == OnSave::Half);
        let share = if is_halved { lands.midpoint(1.0) } else { lands };
        let damage: f64 = damage.iter().map(|part| part.dice.middle()).sum();
        share * damage + lands * self.of_infliction(inflicts)
    }

    fn of_infliction(self, inflicts: Option<&Infliction>) -> f64 {
        let Some(Infliction { condition, turns, worsens, .. }) = inflicts else { return 0.0 };
        let harm = condition.harm.as_ref().map_or(0.0, |part| part.dice.middle());
        let worse = worsens.as_ref().map_or(0.0, |(_, worse)| severity(worse) / 2.0);
        let rounds = if *turns == Some(1) { 1.0 } else { ROUNDS };
        rounds * (harm + (severity(condition) + worse) * self.stake)
    }
}

fn fails(save: &Save) -> f64 {
    chance(f64::from(save.difficulty) - HERO_SAVE - 1.0)
}

fn chance(faces: f64) -> f64 {
    faces.clamp(1.0, 19.0) / 20.0
}

/// Near enough to the mean of dice, and far quicker.
pub trait Middle {
    fn middle(&self) -> f64;
}

impl Middle for crate::domain::dice::Dice {
    fn middle(&self) -> f64 {
        f64::from(self.lowest()).midpoint(self.highest().into())
    }
}
