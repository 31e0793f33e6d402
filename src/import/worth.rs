//! Roughly what a move is worth, in hit points, against an ordinary hero. It picks among a
//! multiattack's options, and orders the list for one who plays by that.

use super::sheet::Sheet;
use crate::domain::model::moves::{
    Act, Aim, Check, Condition, DamagePart, Edge, EndsOn, Infliction, MoveKind, MoveSpec, OnSave,
    Save, Targets,
};

const HERO_AC: f64 = 15.0;
const HERO_SAVE: f64 = 2.0;
/// Damage beyond this kills no deader.
const HERO_HIT_POINTS: f64 = 200.0;
pub const PARTY_SIZE: u32 = 4;
/// The rounds that a condition is taken to last, unless it lasts one.
const ROUNDS: f64 = 2.0;

#[derive(Debug, Clone, Copy)]
pub struct Weights {
    /// What a combatant does in a round, which a condition takes a share of.
    pub stake: f64,
    /// The most enemies that are counted.
    pub enemies: u32,
}

impl Weights {
    pub const DAMAGE_TO_ONE: Self = Self { stake: 0.0, enemies: 1 };

    pub fn of_move(self, sheet: &Sheet, spec: &MoveSpec) -> f64 {
        match &spec.kind {
            MoveKind::Act(act) => self.of_act(act),
            MoveKind::Steps(steps) => steps
                .iter()
                .filter_map(|step| sheet.spec_of(step)?.act())
                .map(|act| self.of_act(act))
                .sum(),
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
            return f64::from(allies)
                * (ward * self.stake.min(1.0)
                    - self.of_infliction(act.inflicts.as_ref()).min(0.0));
        }
        let blow = |save| self.of_blow(save, &act.damage, act.inflicts.as_ref());
        let (lands, own) = match &act.check {
            Check::ToHit { bonus, .. } => {
                let hits = chance(21.0 + f64::from(*bonus) - HERO_AC);
                (hits, hits * blow(None))
            }
            Check::Save(save) => (fails(save), blow(Some(save))),
            Check::Sure | Check::Avoid => (1.0, blow(None)),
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
        share * damage.min(HERO_HIT_POINTS) + lands * self.of_infliction(inflicts)
    }

    fn of_infliction(self, inflicts: Option<&Infliction>) -> f64 {
        let Some(Infliction { condition, turns, until, worsens, .. }) = inflicts else {
            return 0.0;
        };
        let harm = condition.harm.as_ref().map_or(0.0, |part| part.dice.middle());
        let worse = worsens.as_ref().map_or(0.0, |(_, worse)| severity(worse) / 2.0);
        let rounds = if *turns == Some(1) || until.is_some() { 1.0 } else { ROUNDS };
        rounds * (harm + (severity(condition) + worse) * self.stake)
    }
}

/// About what share of a combatant's worth a condition takes away, or if below 0, adds.
fn severity(condition: &Condition) -> f64 {
    let edge = |edge: Option<Edge>, bad: Edge| {
        edge.map_or(0.0, |edge| if edge == bad { 0.3 } else { -0.3 })
    };
    let share = |holds: bool, share: f64| if holds { share } else { 0.0 };
    let bonus =
        condition.bonus.as_ref().map_or(0.0, |dice| if dice.highest() > 0 { -0.25 } else { 0.25 });
    let helpless =
        share(condition.loses_turn || condition.takes_out, 1.0) + share(condition.crits, 0.3);
    let is_fleeting = matches!(condition.ends_on, Some(EndsOn::Damaged | EndsOn::Attacking));
    let percents = (f64::from(condition.takes) - f64::from(condition.deals)) / 100.0;
    let edges =
        edge(condition.attacks, Edge::Disadvantage) + edge(condition.attacked, Edge::Advantage);
    let all = helpless + edges + bonus + percents + share(!condition.rules.is_empty(), 0.2);
    (all - f64::from(condition.dodge) / 50.0) * if is_fleeting { 0.5 } else { 1.0 }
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
