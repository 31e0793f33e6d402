//! The order of turns, and what happens as one ends and the next starts.

use std::cmp::Reverse;

use super::clerk::{Clerk, Done};
use super::seat::Refill;
use super::situation::{Awaited, NoteKind, Presence};
use crate::domain::model::moves::Until;
use crate::domain::model::rules::{Deed, Moment, Whose};
use crate::domain::model::side::Side;
use crate::domain::text::same_name;

impl Clerk {
    /// Puts one in its place by this total. Ties go to the party, and then to the first listed.
    pub fn set_initiative(&mut self, who: usize, total: i32) {
        self.of_mut(who).initiative = Some(total);
        self.now.dues.retain(|due| (due.who, &due.roll) != (who, &Awaited::Initiative));
        self.now.order.retain(|other| *other != who);
        let key = |who: usize| {
            let total = self.of(who).initiative?;
            Some((Reverse(total), self.seats[who].side != Side::Party, who))
        };
        let place = self
            .now
            .order
            .iter()
            .position(|other| key(*other).is_none_or(|it| Some(it) > key(who)));
        self.now.order.insert(place.unwrap_or(self.now.order.len()), who);
    }

    /// Moves one to just after another, and gives it that one's initiative.
    pub fn put_after(&mut self, who: usize, other: usize) {
        if who != other {
            self.now.order.retain(|it| *it != who);
            let place = self.now.order.iter().position(|it| *it == other).map_or(0, |it| it + 1);
            self.now.order.insert(place, who);
            self.of_mut(who).initiative = self.of(other).initiative;
        }
        self.note(NoteKind::Plain, who, format!("goes after {}.", self.name(other)));
    }

    pub fn takes_turns(&self, who: usize) -> bool {
        self.fights(who) || self.of(who).presence == Presence::Down
    }

    pub fn next_turn(&mut self) -> Done {
        let will_act =
            |who: &usize| self.takes_turns(*who) || self.of(*who).presence == Presence::Coming;
        if !self.now.order.iter().any(will_act) {
            return Err("Nobody is left to take a turn. \"end\" ends the fight.".into());
        }
        while let Some(place) = self.now.dues.iter().position(|it| it.roll == Awaited::Initiative) {
            self.roll_due(place)?;
        }
        let mut next = match self.now.clock.turn {
            Some(actor) => {
                self.end_turn(actor);
                self.now.order.iter().position(|who| *who == actor).map_or(0, |place| place + 1)
            }
            None => self.now.order.len(),
        };
        loop {
            match self.now.order.get(next).copied() {
                None => {
                    self.start_round(self.now.clock.round + 1);
                    next = 0;
                }
                Some(who) if self.takes_turns(who) => break self.start_turn(who),
                Some(who) => {
                    // What it began still runs out.
                    self.pass_source(who);
                    self.end_all(|it| it.until == Some(Until::EndOfTurn), "");
                    next += 1;
                }
            }
        }
        Ok(())
    }

    pub fn start_round(&mut self, round: u32) {
        self.now.clock.round = round;
        self.announce(NoteKind::Round, format!("Round {round}"));
        for who in self.now.order.clone() {
            if self.of(who).presence == Presence::Coming
                && self.seats[who].member.traits().arrives <= round
            {
                self.of_mut(who).presence = Presence::Stands;
                self.note(NoteKind::Plain, who, "arrives.");
            }
        }
    }

    /// Counts a turn of `who` for the conditions that it inflicted.
    fn pass_source(&mut self, who: usize) {
        self.end_all(|it| it.source == Some(who) && it.until == Some(Until::NextTurn), "");
        for it in self.now.standings.iter_mut().flat_map(|standing| &mut standing.conditions) {
            if it.source == Some(who) && it.until == Some(Until::EndOfNextTurn) {
                it.until = Some(Until::EndOfTurn);
            }
        }
    }

    /// Makes it the turn of `who`, and nothing else.
    pub fn hand_to(&mut self, who: usize) {
        let clock = &mut self.now.clock;
        (clock.turn, clock.has_acted, clock.last_move) = (Some(who), false, None);
        clock.round = clock.round.max(1);
        self.note(NoteKind::Turn, who, "");
    }

    pub fn start_turn(&mut self, who: usize) {
        self.hand_to(who);
        self.pass_source(who);
        self.refill(who, |refill| refill == Refill::EachTurn);
        if self.of(who).presence == Presence::Down {
            return self.ask(who, Awaited::DeathSave);
        }
        let stopped = std::mem::take(&mut self.of_mut(who).stopped);
        let is_hurt = self.of(who).hit_points < self.of(who).maximum;
        for rule in self.rules_at(who, Moment::StartsTurn) {
            let heals =
                |deed: &Deed| if let Deed::Heal(it) = deed { Some(it.to_string()) } else { None };
            match rule
                .deeds
                .iter()
                .find_map(heals)
                .filter(|_| is_hurt && rule.on.whose == Whose::Own)
            {
                Some(_) if stopped.iter().any(|it| same_name(it, &rule.name)) => {
                    self.note(NoteKind::Miss, who, format!("has no {} this turn.", rule.name));
                }
                Some(dice) => self.ask(who, Awaited::Healing { rule: rule.name, dice }),
                None => {}
            }
        }
        for row in Vec::from_iter(self.borne(who)) {
            if let Some(harm) = row.harm {
                self.ask(who, Awaited::Harm { condition: row.name, damage: harm.to_string() });
            }
        }
        for supply in self.seats[who].clone().supplies.iter() {
            match (supply.refill, self.of(who).spent_of(&supply.name)) {
                (_, 0) => {}
                (Refill::Recharge(least), _) => {
                    self.ask(who, Awaited::Recharge { supply: supply.name.clone(), least });
                }
                (Refill::Cooldown, turns) => self.of_mut(who).set_spent(&supply.name, turns - 1),
                _ => {}
            }
        }
    }

    fn end_turn(&mut self, who: usize) {
        for it in &mut self.of_mut(who).conditions {
            let counts = !std::mem::take(&mut it.is_new);
            it.turns = it.turns.map(|turns| turns.saturating_sub(counts.into()));
        }
        self.end_all(
            |it| it.turns == Some(0) || it.until == Some(Until::EndOfTurn),
            "its time is up",
        );
        for it in self.of(who).conditions.clone() {
            if let Some(save) = it.save {
                self.ask(who, Awaited::ShakeOff { condition: it.name, save });
            }
        }
    }
}
