//! A move that stands in for what was not read of a stat block, so that no creature is harmless
//! for want of reading.

use super::creature::Challenge;
use super::member::Member;
use super::moves::{Act, Check, DamagePart, MoveKind, MoveSpec, Step, Trigger, limits};
use super::threat::hit_chance;
use crate::domain::dice::Dice;
use crate::domain::text::same_name;

pub const STAND_IN: &str = "Stand-in";
/// These are left out of what a creature takes, not of what it deals.
const DEFENCES: [&str; 3] = ["Resistances", "Immunities", "Vulnerabilities"];
/// One that deals this share of the usual damage needs none.
const NEAR_ENOUGH: f64 = 0.9;

/// The figures of the median creature of a challenge. docs/danger.md says how they were fitted.
impl Challenge {
    /// As [`Member::damage_a_round`] counts it.
    pub(crate) fn usual_damage(self) -> f64 {
        match self.number() {
            0.0 => 0.8,
            number => 2.0 + 2.75 * number.powf(1.2),
        }
    }

    fn usual_to_hit(self) -> i32 {
        (4.0 + 0.53 * self.number()).min(19.0).round() as i32
    }

    fn usual_attacks(self) -> f64 {
        match self.number() {
            ..2.0 => 1.0,
            ..8.0 => 2.0,
            _ => 3.0,
        }
    }
}

/// Dice with about this mean, of which some is constant, as a stat block's are.
fn dice_of(mean: f64) -> Dice {
    let count = (mean * 0.65 / 3.5).round().min(50.0);
    let constant = (mean - count * 3.5).round();
    let rolled = format!("{count}d6{constant:+}").parse().ok();
    rolled.unwrap_or(Dice::of_amount(mean.round().max(1.0) as u32))
}

impl Member {
    /// The stand-in that it lacks.
    fn stand_in(&self) -> Option<MoveSpec> {
        let (traits, own) = (self.traits(), self.moves());
        let challenge = traits.challenge.filter(|_| self.creature().is_some())?;
        let is_unread = traits.left_out.iter().any(|name| !DEFENCES.contains(&name.as_str()));
        let is_idle = challenge.number() > 0.0 && !self.has_an_attack();
        if !is_unread && !is_idle || self.has_stand_in() || own.len() >= limits::MOVES {
            return None;
        }
        let (usual, dealt) = (challenge.usual_damage(), self.damage_a_round());
        if dealt >= NEAR_ENOUGH * usual {
            return None;
        }
        let (lacking, bonus) =
            ((usual - dealt) / f64::from(traits.actions), challenge.usual_to_hit());
        let blows = (challenge.usual_attacks() * lacking / usual).round().max(1.0);
        let dice = dice_of(lacking / blows / hit_chance(bonus));
        let blow = MoveKind::from(Act {
            check: Check::ToHit { bonus, crit_on: 20 },
            damage: vec![DamagePart { dice, element: None, magical: false }],
            ..Act::default()
        });
        let mut spec = MoveSpec::of(STAND_IN, blow.clone());
        if blows > 1.0 {
            let step = Step::Row(MoveSpec::of("Stand-in Blow", blow).into());
            spec.kind = MoveKind::Steps(vec![step; blows as usize]);
        }
        // It comes on top of what was read, and so takes a part of the turn that is free.
        let is_taken = |quick| own.iter().any(|it| it.trigger.is_none() && it.quick == quick);
        match [false, true].into_iter().find(|quick| !is_taken(*quick)) {
            Some(quick) => spec.quick = quick,
            None => spec.trigger = Some(Trigger::Turn),
        }
        Some(spec)
    }

    pub(crate) fn has_stand_in(&self) -> bool {
        self.traits().moves.iter().flatten().any(|spec| same_name(spec.name(), STAND_IN))
    }

    /// Whether reading it from a file would give it one.
    pub(crate) fn wants_stand_in(&self) -> bool {
        self.stand_in().is_some()
    }

    /// Gives it one if something of it is left out, or it has no attack, and it deals less than is
    /// usual for its challenge.
    pub(crate) fn add_stand_in(&mut self) {
        if let Some(spec) = self.stand_in() {
            let moves = self.moves().iter().cloned().chain([spec]).collect();
            self.traits_mut().moves = Some(moves);
        }
    }
}
