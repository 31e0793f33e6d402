//! Damage, from the roll of its parts to what follows a wound.

use std::hint::cold_path;

use super::Referee;
use super::attack::doubled_if;
use super::rolls::Landing;
use crate::domain::chance::Chance;
use crate::domain::engine::action::Id;
use crate::domain::engine::clock::PARTS;
use crate::domain::engine::compiled::{CONSTITUTION, CompiledPart, CompiledSave, ElementId};
use crate::domain::engine::effect::{Damage, Effect, Ending, Healing, Part, SavePurpose, Sink};
use crate::domain::engine::profile::Affinity;
use crate::domain::engine::rules::Occasion;
use crate::domain::model::moves::EndsOn;
use crate::domain::model::rules::{Defence, Moment};

/// A save to keep concentrating needs this much, or half of the damage.
const CONCENTRATION: u32 = 10;

/// The damage of a move or of its rider, on its way to one target.
pub(super) struct Blow<'b> {
    pub parts: &'b [CompiledPart],
    pub landing: Landing,
    /// The rolls, if they were made once for all targets.
    pub shared: Option<&'b [u32; PARTS]>,
    /// That of an Attack, which has no parts.
    pub plain: Option<Damage>,
    /// It is the hit of an attack.
    pub is_hit: bool,
}

/// How one part is rolled and taken.
#[derive(Clone, Copy)]
pub(super) struct Taken {
    pub element: ElementId,
    pub rolled: u32,
    pub dice_twice: bool,
    pub saved: bool,
}

impl<'a, C: Chance, S: Sink, const MOVES: bool, const RARE: bool>
    Referee<'a, '_, C, S, MOVES, RARE>
{
    /// Gives the hit points that the target lost.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn blow(
        &mut self,
        actor: Id,
        target: Id,
        blow: &Blow<'_>,
        occasion: &mut Occasion<'a>,
    ) -> u32 {
        let is_enemy = || self.lineup[actor].side != self.lineup[target].side;
        if RARE && !blow.parts.is_empty() && self.state[target].guarding && is_enemy() {
            self.emit(Effect::Opening { who: target });
        }
        if blow.landing == Landing::Missed {
            return 0;
        }
        let plain = blow.plain.filter(|_| RARE);
        let mut damage = plain.unwrap_or(Damage { actor, target, ..Damage::default() });
        damage.critical |= blow.landing == Landing::Doubled;
        let (mut dice_twice, mut saved) =
            (blow.landing == Landing::CriticalHit, blow.landing == Landing::Halved);
        occasion.critical = dice_twice || damage.critical;
        if self.has_rules() {
            self.out_of_line().ready_blow(actor, target, blow, occasion);
            if occasion.evades && std::mem::replace(&mut saved, true) {
                return 0;
            }
            // A rule's critical hit doubles dice, or the whole of a blow that has none to double.
            let is_made_critical = occasion.critical && !dice_twice && !damage.critical;
            (dice_twice, damage.critical) = match plain {
                Some(_) => (dice_twice, damage.critical || is_made_critical),
                None => (dice_twice || is_made_critical, damage.critical),
            };
        }
        if blow.parts.is_empty()
            && plain.is_none()
            && (!RARE || occasion.added.is_empty() && !occasion.fells)
        {
            return 0;
        }
        if self.has_rules() && plain.is_some() {
            let affinity = self.affinity(target, 0, false, damage.base, occasion);
            damage.base = if affinity.immune {
                0
            } else {
                damage.base >> u32::from(affinity.resists) << u32::from(affinity.vulnerable)
            };
        }
        for (place, part) in blow.parts.iter().enumerate() {
            let mut rolled = match blow.shared {
                Some(rolls) if !(RARE && occasion.is_maximal) => rolls[place],
                _ => self.roll_part(part, dice_twice, occasion),
            };
            if RARE && occasion.rolls_twice && place == 0 {
                rolled = rolled.max(self.roll_part(part, dice_twice, occasion));
            }
            let taken = Taken { element: part.element, rolled, dice_twice, saved };
            damage.base += self.take_part(Some(actor), target, part, taken, occasion);
        }
        if RARE {
            let first = blow.parts.first().map_or(0, |part| part.element);
            for place in 0..occasion.added.len() {
                let part = occasion.added[place];
                let (element, rolled) = (
                    if part.element == 0 { first } else { part.element },
                    self.roll_part(part, dice_twice, occasion),
                );
                damage.base += self.take_part(
                    Some(actor),
                    target,
                    part,
                    Taken { element, rolled, dice_twice, saved },
                    occasion,
                );
            }
            damage.fails_twice = occasion.critical && self.state[target].is_down();
        }
        self.deliver(damage, occasion)
    }

    /// Lets the rules of both sides add to a blow and guard against it.
    fn ready_blow(&mut self, actor: Id, target: Id, blow: &Blow<'_>, occasion: &mut Occasion<'a>) {
        if blow.is_hit {
            self.consult(Moment::Hits, actor, Some(target), occasion);
        }
        if blow.parts.is_empty() && blow.plain.is_none() && occasion.added.is_empty() {
            return;
        }
        self.consult(Moment::Strikes, actor, Some(target), occasion);
        if occasion.is_rider {
            occasion.added.clear();
        }
        if self.state.may_have_rules(self.lineup, Moment::FacesDamage, target) {
            let added = occasion.added.clone().into_iter().filter(|part| part.element != 0);
            let own = blow.parts.iter().chain(added).map(|part| part.element);
            own.chain(blow.parts.is_empty().then_some(0)).for_each(|it| occasion.note_element(it));
            self.consult(Moment::FacesDamage, target, Some(actor), occasion);
        }
        occasion.elements = Some(Default::default());
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn roll_part(&mut self, part: &CompiledPart, twice: bool, occasion: &Occasion<'_>) -> u32 {
        let dice = if twice { &part.critical } else { &part.dice };
        if RARE && occasion.is_maximal { dice.highest() } else { self.chance.total(dice) }
    }

    /// What an element means to `target`, with the guards that rules have raised. What it absorbs is noted.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn affinity(
        &self,
        target: Id,
        element: ElementId,
        magical: bool,
        amount: u32,
        occasion: &mut Occasion<'_>,
    ) -> Affinity {
        let (mut affinity, mut absorbs) = (self.lineup[target].kit.affinity(element), false);
        if RARE {
            let mut is_unresisted = false;
            for guard in
                occasion.guards.iter().filter(|it| it.covers(element, magical || occasion.magical))
            {
                match guard.defence {
                    Defence::Resist => affinity.resists = true,
                    Defence::Immune => affinity.immune = true,
                    Defence::Vulnerable => affinity.vulnerable = true,
                    Defence::Absorb => (affinity.immune, absorbs) = (true, true),
                    Defence::Unresisted => is_unresisted = true,
                }
            }
            affinity.resists &= !is_unresisted;
            occasion.absorbed += if absorbs { amount } else { 0 };
        }
        affinity
    }

    /// What a save and the nature of `target` leave of one part.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn take_part(
        &mut self,
        actor: Option<Id>,
        target: Id,
        part: &CompiledPart,
        Taken { element, rolled, dice_twice, saved }: Taken,
        occasion: &mut Occasion<'_>,
    ) -> u32 {
        let (left, weakness) = (rolled >> u32::from(saved), self.state[target].rolled.weakness);
        let Affinity { immune, resists: resisted, vulnerable } =
            self.affinity(target, element, part.magical, left, occasion);
        let is_struck = |actor: Id| self.lineup[actor].strikes.contains(weakness.into());
        let doubled = vulnerable
            || RARE && weakness != 0 && (weakness == element || actor.is_some_and(is_struck));
        let amount = if immune { 0 } else { left >> u32::from(resisted) << u32::from(doubled) };
        let part = part.id;
        self.emit(Effect::Part(Part {
            target,
            part,
            rolled,
            dice_twice,
            saved,
            immune,
            resisted,
            doubled,
            amount,
        }));
        if self.has_rules() && amount > 0 {
            occasion.note_element(element);
        }
        amount
    }

    /// Takes a blow from its base to the target, and gives the hit points that the target lost,
    /// which only rare moves ask for.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn deliver(&mut self, mut damage: Damage, occasion: &mut Occasion<'a>) -> u32 {
        let (lineup, Damage { actor, target, .. }) = (self.lineup, damage);
        if RARE && damage.base > 0 {
            damage.power = self.state.shift::<RARE>(lineup, actor, |row| row.power);
        }
        let base = damage.base.saturating_add_signed(damage.power);
        let mut amount = doubled_if(damage.critical, doubled_if(damage.weakness, base));
        damage.percent = 100;
        if RARE && let Some(scale) = self.state.scale(lineup, actor, target, &occasion.percents) {
            (amount, damage.percent) =
                (scale.of(amount), scale.of(100).min(u16::MAX.into()) as u16);
        }
        if self.has_rules() && damage.base > 0 {
            occasion.damage = amount;
            self.consult(Moment::TakesDamage, target, Some(actor), occasion);
            (damage.lessened, amount) = (amount.saturating_sub(occasion.damage), occasion.damage);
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
        if occasion.fells && stood {
            let all = status.toughness() + status.ward;
            damage =
                Damage { actor, target, base: all, amount: all, percent: 100, ..Damage::default() };
        }
        (occasion.damage, occasion.borne) = (damage.amount, status.conditions);
        if stood && damage.amount >= status.toughness() + status.ward {
            self.consult(Moment::WouldFall, target, Some(actor), occasion);
            damage.stays_at = occasion.stays_at;
        }
        self.emit(Effect::Damage(damage));
        occasion.lost = before.saturating_sub(self.state[target].hit_points);
        if damage.amount > 0 {
            self.end_conditions(
                target,
                lineup.sets().ends_on[EndsOn::Damaged as usize],
                Ending::Spent,
            );
        }
        if stood {
            self.after_wound(Some(actor), target, occasion);
        }
        occasion.lost
    }

    /// What follows from `who`, who stood, taking the damage of `occasion`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn after_wound(&mut self, actor: Option<Id>, who: Id, occasion: &mut Occasion<'a>) {
        let (lineup, amount) = (self.lineup, occasion.damage);
        if !self.state[who].stands() {
            return self.out_of_line().after_fall(actor, who, occasion);
        }
        if amount > 0 && lineup[who].kit.concentrates && self.state.is_concentrating(lineup, who) {
            let needed = CONCENTRATION.max(amount / 2) as i32;
            let save = CompiledSave { save: CONSTITUTION, needed, ..CompiledSave::default() };
            if !self.out_of_line().save(who, save, SavePurpose::Concentration, 0) {
                self.out_of_line().break_concentration(who);
            }
        }
        if occasion.absorbed > 0 {
            let amount =
                std::mem::take(&mut occasion.absorbed).min(self.state.healable(lineup, who));
            self.emit(Effect::Healed { who, amount, by: Healing::Rule });
        }
        if amount > 0 {
            actor
                .into_iter()
                .for_each(|actor| self.consult(Moment::Hurts, actor, Some(who), occasion));
            self.consult(Moment::IsHurt, who, actor, occasion);
        }
    }

    fn after_fall(&mut self, actor: Option<Id>, who: Id, occasion: &mut Occasion<'a>) {
        let lineup = self.lineup;
        self.let_go(who);
        if !self.has_rules() || !self.state.is_fighting() {
            return;
        }
        actor.into_iter().for_each(|actor| self.consult(Moment::Hurts, actor, Some(who), occasion));
        let (enemy, mark) =
            (actor.filter(|actor| lineup[*actor].side != lineup[who].side), self.mark());
        if lineup.has_rules_at(Moment::Falls) {
            self.consult_each(Moment::Falls, who, enemy, occasion);
        }
        enemy.into_iter().for_each(|enemy| self.consult(Moment::Kills, enemy, Some(who), occasion));
        self.make_due(mark);
    }
}
