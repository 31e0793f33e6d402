//! Damage, from the roll of its parts to what follows a wound.

use std::hint::cold_path;

use super::Referee;
use super::attack::doubled_if;
use super::rolls::Landing;
use crate::domain::chance::Chance;
use crate::domain::engine::action::Id;
use crate::domain::engine::clock::PARTS;
use crate::domain::engine::compiled::{CONSTITUTION, CompiledPart};
use crate::domain::engine::effect::{Damage, Effect, Ending, Part, SavePurpose, Sink, Spared};
use crate::domain::model::moves::{EndsOn, Trigger};

/// A save for fortitude needs this much more than the damage.
const FORTITUDE: i32 = 5;
/// A save to keep concentrating needs this much, or half of the damage.
const CONCENTRATION: u32 = 10;

/// The damage of a move or of its rider, on its way to one target.
pub(super) struct Blow<'a> {
    pub parts: &'a [CompiledPart],
    pub landing: Landing,
    /// The rolls, if they were made once for all targets.
    pub shared: Option<&'a [u32; PARTS]>,
    pub percent: u32,
}

impl<C: Chance, S: Sink, const MOVES: bool, const RARE: bool> Referee<'_, C, S, MOVES, RARE> {
    /// Gives the hit points that the target lost.
    #[inline(always)]
    pub(super) fn blow(&mut self, actor: Id, target: Id, blow: &Blow<'_>) -> u32 {
        if blow.parts.is_empty() {
            return 0;
        }
        if RARE
            && self.state[target].guarding
            && self.lineup[actor].side != self.lineup[target].side
        {
            self.emit(Effect::Opening { who: target });
        }
        if blow.landing == Landing::Missed {
            return 0;
        }
        let (twice, saved) =
            (blow.landing == Landing::CriticalHit, blow.landing == Landing::Halved);
        let critical = blow.landing == Landing::Doubled;
        let (mut base, mut is_final) = (0, twice);
        for (place, part) in blow.parts.iter().enumerate() {
            let rolled = match blow.shared {
                Some(rolls) => rolls[place],
                None => self.chance.total(if twice { &part.critical } else { &part.dice }),
            };
            let amount = self.take_part(Some(actor), target, part, rolled, twice, saved);
            is_final |= RARE
                && amount > 0
                && self.lineup[target].kit.affinity(part.element).stops_fortitude;
            base += amount;
        }
        self.deliver(
            Damage { actor, target, base, critical, ..Damage::default() },
            blow.percent,
            is_final,
        )
    }

    /// What a save and the nature of `target` leave of one part.
    #[inline(always)]
    pub(super) fn take_part(
        &mut self,
        actor: Option<Id>,
        target: Id,
        part: &CompiledPart,
        rolled: u32,
        dice_twice: bool,
        saved: bool,
    ) -> u32 {
        let (affinity, weakness) =
            (self.lineup[target].kit.affinity(part.element), self.state[target].rolled.weakness);
        let is_struck = |actor: Id| self.lineup[actor].strikes.contains(weakness.into());
        let doubled = affinity.vulnerable
            || RARE && weakness != 0 && (weakness == part.element || actor.is_some_and(is_struck));
        let yields = RARE
            && affinity.yields_to_magic
            && actor.is_some_and(|it| self.lineup[it].kit.magic_weapons);
        let (immune, resisted) = (affinity.immune && !yields, affinity.resists && !yields);
        let halved = if immune { 0 } else { rolled >> u32::from(saved) >> u32::from(resisted) };
        let amount = halved << u32::from(doubled);
        self.emit(Effect::Part(Part {
            target,
            part: part.id,
            rolled,
            dice_twice,
            saved,
            immune,
            resisted,
            doubled,
            amount,
        }));
        amount
    }

    /// Takes a blow from its base to the target, and gives the hit points that the target lost,
    /// which only rare moves ask for. Against one that `is_final`, fortitude is of no use.
    #[inline(always)]
    pub(super) fn deliver(&mut self, mut damage: Damage, percent: u32, is_final: bool) -> u32 {
        let (lineup, Damage { actor, target, .. }) = (self.lineup, damage);
        if RARE && damage.base > 0 {
            damage.power = self.state.shift::<RARE>(lineup, actor, |row| row.power);
        }
        let base = damage.base.saturating_add_signed(damage.power);
        let mut amount = doubled_if(damage.critical, doubled_if(damage.weakness, base));
        damage.percent = 100;
        if RARE && let Some(scale) = self.state.scale(lineup, actor, target, percent) {
            (amount, damage.percent) =
                (scale.of(amount), scale.of(100).min(u16::MAX.into()) as u16);
        }
        if (RARE || !MOVES) && self.state[target].guarding {
            cold_path();
            (amount, damage.guarded) = (amount.div_ceil(2), true);
        }
        let soak = lineup[target].soak.saturating_add_signed(self.state.shift::<RARE>(
            lineup,
            target,
            |row| row.soak,
        ));
        damage.soaked = amount.min(soak);
        damage.amount = amount - damage.soaked;
        if !RARE {
            self.emit(Effect::Damage(damage));
            return 0;
        }
        let status = &self.state[target];
        let (before, stood) = (status.hit_points, status.stands());
        if stood && damage.amount >= status.toughness() + status.ward {
            damage.spared = self.out_of_line().cling_to_life(
                target,
                damage.amount,
                is_final || damage.critical,
            );
        }
        self.emit(Effect::Damage(damage));
        let lost = before - self.state[target].hit_points;
        if damage.amount > 0 {
            self.end_conditions(
                target,
                lineup.sets().ends_on[EndsOn::Damaged as usize],
                Ending::Spent,
            );
        }
        if stood {
            self.after_wound(Some(actor), target, damage.amount);
        }
        lost
    }

    fn cling_to_life(&mut self, who: Id, amount: u32, is_final: bool) -> Option<Spared> {
        let (lineup, kit) = (self.lineup, &self.lineup[who].kit);
        let needed = FORTITUDE.saturating_add_unsigned(amount);
        if kit.fortitude
            && !is_final
            && self.save(who, CONSTITUTION, needed, SavePurpose::Fortitude)
        {
            return Some(Spared::Fortitude);
        }
        let (left, hardest) = kit.relentless?;
        (amount <= hardest && self.state.counter(lineup, who, left) > 0)
            .then_some(Spared::Relentless)
    }

    /// What follows from `who`, who stood, taking `amount`.
    #[inline(always)]
    pub(super) fn after_wound(&mut self, actor: Option<Id>, who: Id, amount: u32) {
        let lineup = self.lineup;
        if lineup[who].kit.concentrates && amount > 0 && self.out_of_line().is_concentrating(who) {
            let needed = CONCENTRATION.max(amount / 2) as i32;
            if !self.state[who].stands()
                || !self.out_of_line().save(who, CONSTITUTION, needed, SavePurpose::Concentration)
            {
                self.out_of_line().break_concentration(who);
            }
        }
        if lineup.sets().gripped != 0 && !self.state[who].stands() {
            self.out_of_line().release_grips(who);
        }
        if self.has_reactions() && !self.state[who].stands() {
            let enemy = actor.filter(|actor| lineup[*actor].side != lineup[who].side);
            self.set_off(who, Trigger::Falls, enemy);
            if let Some(enemy) = enemy {
                self.set_off(enemy, Trigger::Kills, None);
            }
        }
    }
}
