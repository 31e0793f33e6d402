//! A moment of a battle as a scenario that starts there.

use super::cast::{Cast, Figure};
use super::timeline::Battle;
use crate::domain::classic::armor::Armor;
use crate::domain::dice::Dice;
use crate::domain::engine::{Id, Life, State, WeaponPosition, conditions_in};
use crate::domain::model::battlefield::Circumstances;
use crate::domain::model::member::{Member, Who};
use crate::domain::model::moves::{OnSave, PoolPoints, Save};
use crate::domain::model::rules::REACTION;
use crate::domain::model::scenario::{Scenario, ScenarioBuilder, Side};
use crate::domain::model::under_way::{Borne, SoFar, StartingPoint};
use crate::domain::text::{NAME_LIMIT, same_name};

impl Armor {
    /// What is worn out keeps no armor class, or that would be taken for one of a d20 game.
    pub(crate) fn wear_to(&mut self, durability: u32) {
        if durability == 0 && self.durability() > 0 {
            self.set_armor_class(0);
        }
        self.set_durability(durability);
    }
}

impl Member {
    /// A single one of it, under this name.
    pub(crate) fn renamed(&self, name: &str) -> Self {
        let mut member = self.clone().times(1);
        match &mut member.who {
            Who::Hero(hero) => hero.set_name(name),
            Who::Creature(spec) => spec.name = Some(name.to_owned()),
        }
        member
    }

    /// As if nothing had happened to it yet.
    pub(crate) fn rested(&self) -> Self {
        let mut member = self.clone();
        (member.traits_mut().so_far, member.traits_mut().arrives) = (Default::default(), 1);
        if let Who::Hero(hero) = &mut member.who {
            hero.set_hit_points(hero.max_hit_points());
        }
        member
    }
}

impl Scenario {
    /// The day from a wave on, with nobody yet on the sides of that wave.
    pub(crate) fn rest_of_day(&self, wave: usize, round: u32) -> ScenarioBuilder {
        let (mut day, first) = (self.to_builder(), self.circumstances());
        let over = day.waves.drain(..wave).next_back();
        let now = over.map_or(first, |wave| wave.circumstances.after(first));
        for wave in day.waves.iter_mut().filter(|_| wave > 0) {
            // What it left to the first wave must not now come from this one.
            let own = wave.circumstances.after(first);
            let indoors = own.indoors.or(now.indoors.map(|_| false));
            let surprise_rule = own.surprise_rule.or(now.surprise_rule.map(|_| Default::default()));
            let morale = own.morale.or(now.morale.map(|_| 100));
            wave.circumstances = Circumstances { indoors, surprise_rule, morale, ..own };
        }
        let when = format!(", round {round}");
        let title = self.name().split(", round ").next().filter(|name| !name.is_empty());
        let title = title.unwrap_or("A battle").chars().take(NAME_LIMIT - when.len());
        (day.circumstances, day.sides, day.order) = (now, Default::default(), Some(self.order()));
        day.name(String::from_iter(title) + &when)
    }

    /// For each combatant, whether it is listed, and not one whom a move can bring.
    pub(crate) fn are_listed(&self) -> impl Iterator<Item = bool> {
        self.groups().flat_map(|(_, listed, reserves)| {
            let reserves = reserves.iter().map(|it| (&it.member, false));
            let all = listed.iter().map(|it| (it, true)).chain(reserves);
            all.flat_map(|(it, is_listed)| std::iter::repeat_n(is_listed, it.count() as usize))
        })
    }
}

impl Battle {
    /// The battle after so many turns, as a scenario under way. From within a turn it goes back to
    /// that turn's start.
    pub(crate) fn moment(&self, turns: usize) -> Result<Scenario, String> {
        let starts_turn = |state: &State| {
            let is_first_action = !state.queue()[..state.place()].contains(&state.actor());
            state.clock().phase.starts_turn() && is_first_action
        };
        let now = self.state_at(turns);
        if now.outcome(self.cast().lineup()).is_some() {
            return Err("the battle is over: go back a turn".into());
        }
        if !now.is_fighting() {
            return Err("this is between two waves: go on a turn".into());
        }
        let state = (0..=turns).rev().map(|turns| self.state_at(turns)).find(starts_turn);
        Standstill { cast: self.cast(), state: &state.unwrap_or(now) }.scenario()
    }
}

struct Standstill<'a> {
    cast: &'a Cast,
    state: &'a State,
}

impl Standstill<'_> {
    /// Those who are listed in this wave, and those who have been called to it and still stand.
    fn everyone(&self) -> Vec<Id> {
        let (lineup, state) = (self.cast.lineup(), self.state);
        let present = Side::BOTH.into_iter().flat_map(|side| state.present(lineup, side));
        present.filter(|id| lineup[*id].footing.reserve.is_none() || state[*id].stands()).collect()
    }

    fn scenario(&self) -> Result<Scenario, String> {
        let (cast, state, everyone) = (self.cast, self.state, self.everyone());
        let round = state.clock().round;
        let mut day = cast.scenario().rest_of_day(state.wave().into(), round);
        for &id in &everyone {
            day = day.add(cast[id].side, self.member(id, &everyone));
        }
        let mut order = Vec::<Id>::new();
        for id in state.queue().iter().chain(&everyone).filter(|id| everyone.contains(id)) {
            order.extend((!order.contains(id)).then_some(id));
        }
        let next = state.queue()[state.place()..].iter().find(|id| everyone.contains(id));
        day.start = StartingPoint {
            order: order.into_iter().map(|id| cast[id].name.clone()).collect(),
            turn: next.map(|id| cast[*id].name.clone()),
            round: Some(round),
        };
        day.build().map_err(|error| error.to_string())
    }

    fn member(&self, id: Id, everyone: &[Id]) -> Member {
        let (lineup, status) = (self.cast.lineup(), &self.state[id]);
        let member: Member = match &self.cast[id].figure {
            Figure::Hero(hero) => hero.clone().into(),
            Figure::Creature(creature) => creature.clone().into(),
        };
        let mut member = member.renamed(&self.cast[id].name);
        let borne = conditions_in(status.conditions).map(|it| self.borne(id, it, everyone));
        let traits = member.traits_mut();
        let (failed_saves, passed_saves) = match status.life {
            Life::Dead if traits.death_saves => (3, 0),
            Life::Stable => (0, 3),
            Life::Down => (status.death_saves_failed.into(), status.death_saves_passed.into()),
            _ => (0, 0),
        };
        let is_raised = status.weapon == WeaponPosition::Raised;
        traits.so_far = SoFar {
            hit_points_left: None,
            spent: if status.is_alive() { self.spent(id) } else { Vec::new() },
            conditions: borne.collect(),
            ward: status.ward,
            maximum_lost: self.state.maximum_lost(lineup, id),
            failed_saves,
            passed_saves,
            grounded: traits.flies && !status.aloft && status.stands(),
            fled: status.life == Life::Gone,
            exposed: status.exposed,
            guarding: status.guarding,
            opening: status.opening,
            weapon_raised: (lineup[id].tosses_for_weapon && status.stands()).then_some(is_raised),
        };
        traits.rank = status.rank;
        traits.arrives = if status.life == Life::Coming { traits.arrives } else { 1 };
        let left = if status.is_alive() { status.hit_points } else { 0 };
        match &mut member.who {
            Who::Hero(hero) => {
                hero.set_hit_points_left(left);
                hero.set_potions(status.potions.into());
                hero.set_class_fighting_as(
                    hero.class_name().to_owned(),
                    hero.fighter().class().clone(),
                );
                if status.spell_prepared {
                    hero.prepare_spell();
                }
                hero.armor_mut().wear_to(status.durability);
            }
            Who::Creature(spec) => {
                spec.health = Some(Dice::of_amount(status.max_hit_points));
                spec.traits.so_far.hit_points_left = (left < status.max_hit_points).then_some(left);
            }
        }
        member
    }

    fn spent(&self, id: Id) -> Vec<PoolPoints> {
        let (lineup, state) = (self.cast.lineup(), self.state);
        let (kit, now) = (&lineup[id].kit, |counter| state.counter(lineup, id, counter));
        let pools = kit.pools.iter().map(|it| (&*it.name, it.size - now(it.counter)));
        let own = self.cast[id].traits();
        let moves = kit.moves.iter().zip(own.moves.iter().flatten()).map(|(it, spec)| {
            let used = it.uses.zip(spec.limits.uses).map(|(left, all)| all as u16 - now(left));
            let waits = state.cooldown_left(lineup, id, it) as u16;
            (&*it.name, used.unwrap_or(waits.max(state.is_recharging(lineup, id, it).into())))
        });
        let rules = kit.rules.iter().filter(|it| it.condition.is_none()).map(|it| {
            let used =
                it.uses.zip(it.row.uses).map(|(left, all)| (all as u16).saturating_sub(now(left)));
            (&*it.name, used.or(it.once.map(|once| once.0).or(it.skip).map(now)).unwrap_or(0))
        });
        // Unless it is stated, such a move would wait as at the start.
        let starts_waiting = |name: &str| {
            own.moves.iter().flatten().any(|it| it.limits.ready_in > 0 && it.name == name)
        };
        let mut spent = Vec::<PoolPoints>::new();
        for (name, points) in
            pools.chain(moves).chain(rules).chain([(REACTION, state[id].reacted.into())])
        {
            if (points > 0 || starts_waiting(name))
                && !spent.iter().any(|it| same_name(&it.pool, name))
            {
                spent.push(PoolPoints { pool: name.to_owned(), points: points.into() });
            }
        }
        spent
    }

    fn borne(&self, id: Id, condition: u8, everyone: &[Id]) -> Borne {
        let (lineup, state) = (self.cast.lineup(), self.state);
        let holder = state.holder_of(lineup, id, condition);
        let gripper = state.gripper_of(lineup, id, condition);
        let source = holder.or(gripper).or(state.source_of(lineup, id, condition));
        let source = source.filter(|source| everyone.contains(source));
        let save = state.repeated_save_of(lineup, id, condition);
        let worsens = save.and_then(|it| it.worsens).map(|it| lineup.condition(it).row.clone());
        Borne {
            condition: lineup.condition(condition).row.clone(),
            turns: state.turns_left(lineup, id, condition),
            source: source.map(|source| self.cast[source].name.clone()),
            save: save.map(|it| Save {
                name: lineup.tables().saves.all()[usize::from(it.save)].clone(),
                difficulty: it.needed.unsigned_abs(),
                on_save: OnSave::None,
            }),
            concentration: holder.is_some() && source.is_some(),
            until: state.until_of(lineup, id, condition).filter(|_| source.is_some()),
            stacks: state.stacks(lineup, id, condition),
            grip: gripper.is_some() && source.is_some(),
            worsens,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::chance::Roller;
    use crate::domain::engine::play;

    /// Everyone's hit points by name, after each further event of this wave on the same dice.
    fn course(battle: &Battle, mut state: State) -> Vec<Vec<(String, u32)>> {
        let (cast, mut dice, mut course) = (battle.cast(), Roller::new(9), Vec::new());
        while state.is_fighting() && course.len() < 40 {
            play(cast.lineup(), &mut state, None, &mut dice, &mut ());
            let all = Side::BOTH.into_iter().flat_map(|side| state.present(cast.lineup(), side));
            course.push(all.map(|id| (cast[id].name.clone(), state[id].hit_points)).collect());
        }
        course
    }

    #[test]
    fn a_saved_moment_plays_on_as_the_battle_would() {
        let bundled =
            ["night-raid", "full-moon", "moonfire"].map(|it| Scenario::bundled(it).unwrap());
        let own = [
            include_str!("../../../tests/cases/table.toml"),
            include_str!("../../../tests/cases/moves/long-day.toml"),
        ];
        let mut compared = 0;
        for scenario in bundled.into_iter().chain(own.map(|it| Scenario::from_toml(it).unwrap())) {
            let mut battle = Battle::new(&scenario, 3);
            battle.play_to_end();
            for turns in 0..battle.turn_count() {
                let state = battle.state_at(turns);
                let is_again = state.queue()[..state.place()].contains(&state.actor());
                if !state.clock().phase.starts_turn() || is_again {
                    continue;
                }
                let saved = Scenario::from_toml(&battle.moment(turns).unwrap().to_toml()).unwrap();
                let again = Battle::new(&saved, 1);
                let (then, now) = (course(&battle, state), course(&again, again.state().clone()));
                assert!(then == now, "{} after {turns} turns", scenario.name());
                compared += 1;
            }
        }
        assert!(compared > 100, "{compared}");
    }
}
