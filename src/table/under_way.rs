//! The situation as a scenario under way, which the engine and the analyses can take up.

use super::clerk::{Clerk, Refusal};
use super::seat::{POTIONS, Refill};
use super::situation::{Awaited, Lingering, Presence, Saving};
use crate::domain::dice::Dice;
use crate::domain::model::battlefield::Circumstances;
use crate::domain::model::member::{Member, Who};
use crate::domain::model::moves::{OnSave, PoolPoints, Save};
use crate::domain::model::scenario::{Scenario, ScenarioBuilder, Side};
use crate::domain::model::under_way::{Borne, SoFar, StartingPoint};
use crate::domain::model::wave::TurnOrder;

impl Saving {
    pub(super) fn save(&self) -> Save {
        Save { name: self.0.clone(), difficulty: self.1.clamp(1, 99), on_save: OnSave::None }
    }
}

impl Clerk {
    pub fn circumstances(&self) -> Circumstances {
        let scenario = &self.fixtures.scenario;
        let later = self.now.clock.wave.checked_sub(1).and_then(|it| scenario.waves().get(it));
        let first = scenario.circumstances();
        later.map_or(first, |wave| wave.circumstances.after(first))
    }

    /// One as it now stands. A condition keeps its source only if that is `among` the others.
    pub fn member_now(&self, who: usize, among: &[usize]) -> Member {
        let (seat, standing) = (&self.seats[who], self.of(who));
        let borne = |it: &Lingering| {
            let source = it.source.filter(|source| among.contains(source));
            Borne {
                condition: self.condition(&it.name),
                turns: it.turns.or((it.until.is_some() && source.is_none()).then_some(1)),
                source: source.map(|source| self.name(source).to_owned()),
                save: it.save.as_ref().map(Saving::save),
                concentration: it.is_held && source.is_some(),
                until: it.until.filter(|_| source.is_some()),
                stacks: it.extra_stacks + 1,
                grip: it.is_grip && source.is_some(),
                worsens: it.worsens.as_ref().map(|name| self.condition(name)),
            }
        };
        let spent = seat.supplies.iter().filter(|it| it.refill != Refill::Never).map(|supply| {
            // The table counts a cooldown down as a turn starts, and the engine as one ends.
            let is_early = supply.refill == Refill::Cooldown && self.next_to_act() != Some(who);
            let points = standing.spent_of(&supply.name).min(supply.size);
            PoolPoints { pool: supply.name.clone(), points: points.saturating_sub(is_early.into()) }
        });
        let mut spent = Vec::from_iter(spent.filter(|it| it.points > 0));
        for it in seat.member.moves().iter().filter(|it| it.limits.ready_in > 0) {
            let points = it.limits.ready_in.saturating_sub(self.turns_taken(who));
            let is_stated = it.limits.uses.is_some() || spent.iter().any(|own| own.pool == it.name);
            spent.extend((!is_stated).then(|| PoolPoints { pool: it.name.clone(), points }));
        }
        let is_its_own = |name: &&String| seat.rules().iter().any(|rule| rule.name == **name);
        let stopped = standing.stopped.iter().filter(|name| seat.supply(name).is_none());
        spent.extend(
            stopped.filter(is_its_own).map(|it| PoolPoints { pool: it.clone(), points: 1 }),
        );
        let mut member = seat.member.clone();
        let traits = member.traits_mut();
        traits.so_far = SoFar {
            spent,
            conditions: standing.conditions.iter().map(borne).collect(),
            ward: standing.ward,
            failed_saves: standing.failed_saves,
            passed_saves: if standing.presence == Presence::Stable {
                3
            } else {
                standing.passed_saves
            },
            fled: standing.presence == Presence::Fled,
            ..SoFar::default()
        };
        traits.rank = standing.rank;
        traits.death_saves = match standing.presence {
            Presence::Down | Presence::Stable => true,
            Presence::Dead => false,
            _ => traits.death_saves,
        };
        traits.arrives = if standing.presence == Presence::Coming { traits.arrives } else { 1 };
        standing.ac.into_iter().for_each(|ac| traits.set_ac(ac));
        match &mut member.who {
            Who::Hero(hero) => {
                hero.set_hit_points(standing.maximum);
                hero.set_hit_points_left(standing.hit_points);
                hero.armor_mut().wear_to(standing.durability);
                hero.set_potions(self.left(who, POTIONS).unwrap_or(0));
            }
            Who::Creature(spec) => {
                spec.health = Some(Dice::of_amount(standing.maximum));
                let is_hurt = standing.hit_points < standing.maximum;
                spec.traits.so_far.hit_points_left = is_hurt.then_some(standing.hit_points);
            }
        }
        member
    }

    fn turns_taken(&self, who: usize) -> u32 {
        let (order, clock) = (&self.now.order, &self.now.clock);
        let place = |who| order.iter().position(|it| Some(*it) == who);
        let has_gone =
            place(Some(who)) < place(clock.turn) || clock.turn == Some(who) && clock.has_acted;
        clock.round.saturating_sub(1) + u32::from(has_gone)
    }

    /// The one whose turn it is, unless it has acted.
    fn next_to_act(&self) -> Option<usize> {
        self.now.clock.turn.filter(|_| !self.now.clock.has_acted)
    }

    /// These seats and no others, with `turn` to play.
    pub fn scenario_of(&self, seats: &[usize], turn: usize, round: u32) -> ScenarioBuilder {
        let mut builder = Scenario::builder().name(self.fixtures.scenario.name());
        let mut listed = seats.to_vec();
        listed.sort_unstable();
        for who in listed {
            builder = builder.add(self.seats[who].side, self.member_now(who, seats));
        }
        let order = self.now.order.iter().filter(|who| seats.contains(who));
        builder.order = Some(TurnOrder::Initiative);
        builder.round_limit = self.fixtures.scenario.round_limit().max(round);
        builder.start = StartingPoint {
            order: order.map(|who| self.name(*who).to_owned()).collect(),
            turn: Some(self.name(turn).to_owned()),
            round: Some(round.max(1)),
        };
        builder
    }

    /// This fight from the next turn that is still to be played. The party's dead are left out, so
    /// that the chance of a death is that of another.
    pub fn fight(&self) -> Result<ScenarioBuilder, Refusal> {
        match Side::BOTH.map(|side| self.is_beaten(side)) {
            [true, _] => return Err("The party is beaten.".into()),
            [_, true] => return Err("The foes are beaten.".into()),
            _ => {}
        }
        let counts = |who: &usize| match self.of(*who).presence {
            // Morale counts the fallen.
            Presence::Dead => {
                self.seats[*who].side == Side::Foes && self.circumstances().morale.is_some()
            }
            presence => presence.is_present() || presence == Presence::Coming,
        };
        let (order, clock) = (&self.now.order, &self.now.clock);
        let seats = Vec::from_iter(order.iter().copied().filter(counts));
        let place = order.iter().position(|who| Some(*who) == clock.turn);
        let from = place.map_or(0, |place| place + usize::from(clock.has_acted));
        let next = (from..from + order.len()).find(|at| self.takes_turns(order[at % order.len()]));
        let next = next.ok_or("Nobody is there to take a turn.")?;
        let round = clock.round.max(1) + (next / order.len()) as u32;
        let mut builder = self.scenario_of(&seats, order[next % order.len()], round);
        builder.circumstances = self.circumstances();
        if self.now.dues.iter().any(|due| due.roll == Awaited::Initiative) {
            builder.start = StartingPoint::default();
        }
        Ok(builder)
    }
}
