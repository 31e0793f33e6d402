//! Slots, pools and uses, and the moves and rules that take them.

use super::clerk::{Clerk, Done, Refusal};
use super::seat::{POTIONS, Refill, Supply};
use super::situation::NoteKind;
use crate::domain::model::moves::{BasicMove, MoveKind, MoveSpec, limits};
use crate::domain::model::rules::{Cost, REACTION, Rule, slot_pool};
use crate::domain::text::counted;

impl Supply {
    /// `2 of 3`, `ready` or `spent`.
    pub fn reading(&self, spent: u32) -> String {
        match (self.refill, spent) {
            (Refill::Cooldown | Refill::Recharge(_), 0) => "ready".into(),
            (Refill::Cooldown, turns) => format!("ready in {}", counted(turns, "turn")),
            (Refill::Recharge(_), _) => "spent".into(),
            _ => format!("{} of {}", self.size.saturating_sub(spent), self.size),
        }
    }
}

impl Clerk {
    /// How much of a supply can be spent now, if it has one of that name.
    pub fn left(&self, who: usize, name: &str) -> Option<u32> {
        let supply = self.seats[who].supply(name)?;
        let spent = self.of(who).spent_of(&supply.name);
        let is_waiting = supply.refill == Refill::Cooldown && spent > 0;
        Some(if is_waiting { 0 } else { supply.size.saturating_sub(spent) })
    }

    /// Says what is then left.
    pub fn spend(&mut self, who: usize, name: &str, points: u32) -> Result<String, Refusal> {
        let owner = self.name(who);
        let supply = self.seats[who].supply(name).cloned();
        let supply = supply.ok_or_else(|| format!("{owner} has no {name}."))?;
        let (name, spent) = (&supply.name, self.of(who).spent_of(&supply.name));
        if self.left(who, name) < Some(points) {
            let reading = supply.reading(spent);
            return Err(format!(
                "{owner} lacks {name} ({reading}). \"{owner} {name} +1\" gives it back."
            ));
        }
        let spent = if supply.refill == Refill::Cooldown { supply.size } else { spent + points };
        self.of_mut(who).set_spent(name, spent);
        Ok(format!("{name}: {}", supply.reading(spent)))
    }

    pub fn set_left(&mut self, who: usize, supply: &Supply, left: u32) -> Done {
        let Supply { name, size, refill } = supply;
        let is_ready = *refill == Refill::Cooldown && left > 0;
        let spent = if is_ready { Some(0) } else { size.checked_sub(left) };
        let spent =
            spent.ok_or_else(|| format!("{} has at most {size} {name}.", self.name(who)))?;
        self.of_mut(who).set_spent(name, spent);
        self.note(NoteKind::Plain, who, format!("has {name}: {}.", supply.reading(spent)));
        Ok(())
    }

    /// Spends the slot of `level`, or else the lowest that is left from `least` up.
    fn spend_slot(
        &mut self,
        who: usize,
        least: u32,
        level: Option<u32>,
    ) -> Result<String, Refusal> {
        if level.is_some_and(|level| level < least) {
            return Err(format!("That takes a slot of level {least} or more."));
        }
        let mut levels = least..=*limits::SPELL_LEVEL.end() as u32;
        let lowest = levels.find(|level| self.left(who, &slot_pool(*level)) > Some(0));
        self.spend(who, &slot_pool(level.or(lowest).unwrap_or(least)), 1)
    }

    fn note_use(&mut self, who: usize, what: String, paid: &[String]) {
        let paid = if paid.is_empty() { String::new() } else { format!(" ({})", paid.join(", ")) };
        self.note(NoteKind::Move, who, format!("{what}{paid}."));
    }

    pub fn pay_for_move(&mut self, who: usize, spec: &MoveSpec, level: Option<u32>) -> Done {
        self.must_be_present(who)?;
        let mut paid = Vec::new();
        let limits = &spec.limits;
        if limits.uses.or(limits.recharge).is_some() || limits.cooldown > 0 {
            paid.push(self.spend(who, spec.name(), 1)?);
        }
        if let Some(cost) = &limits.spends {
            paid.push(self.spend(who, &cost.pool, cost.points)?);
        }
        match spec.slot_level() {
            Some(least) => paid.push(self.spend_slot(who, least, level)?),
            None if level.is_some() => return Err(format!("{} takes no slot.", spec.name())),
            None => {}
        }
        if spec.kind == MoveKind::Basic(BasicMove::Drink) {
            paid.push(self.spend(who, POTIONS, 1)?);
        }
        let verb = if spec.spell_level.is_some() { "casts" } else { "uses" };
        self.note_use(who, format!("{verb} {}", spec.name()), &paid);
        if self.now.clock.turn == Some(who) {
            self.now.clock.has_acted |= !spec.quick;
            self.now.clock.last_move = Some(spec.name().to_owned());
        }
        let seat = self.seats[who].clone();
        let own = seat.member.moves();
        let acts = Vec::from_iter(spec.steps_among(&own).into_iter().filter_map(MoveSpec::act));
        for summons in acts.iter().filter_map(|act| act.summons.as_ref()) {
            let mut called = (*summons.creature).clone();
            called.traits_mut().summoned = true;
            (0..summons.count).try_for_each(|_| self.add(&called, seat.side))?;
        }
        match acts.iter().any(|act| act.concentration) {
            true => self.concentrate(who, spec.name()),
            false => Ok(()),
        }
    }

    pub fn pay_for_rule(&mut self, who: usize, rule: &Rule, level: Option<u32>) -> Done {
        let mut paid = Vec::new();
        if self.seats[who].supply(&rule.name).is_some()
            && (rule.uses.is_some() || rule.once.is_some())
        {
            paid.push(self.spend(who, &rule.name, 1)?);
        }
        for cost in &rule.spends {
            match cost {
                Cost::Reaction => paid.push(self.spend(who, REACTION, 1)?),
                Cost::Slot(least) => paid.push(self.spend_slot(who, *least, level)?),
                Cost::Points(it) => paid.push(self.spend(who, &it.pool, it.points)?),
                Cost::Quick => {}
            }
        }
        self.note_use(who, format!("uses {}", rule.name), &paid);
        Ok(())
    }

    /// Gives back all of each supply of which `is_refilled` holds.
    pub fn refill(&mut self, who: usize, is_refilled: impl Fn(Refill) -> bool) {
        let seat = self.seats[who].clone();
        for supply in seat.supplies.iter().filter(|supply| is_refilled(supply.refill)) {
            self.of_mut(who).set_spent(&supply.name, 0);
        }
    }
}
