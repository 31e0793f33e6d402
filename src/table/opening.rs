//! Seating people: at the start, as a later wave comes, and in the middle of a fight.

use std::sync::Arc;

use super::clerk::{Clerk, Done, Refusal};
use super::seat::{Refill, Seat};
use super::situation::{Awaited, Lingering, NoteKind, Presence, Saving, Standing, TableClock};
use crate::domain::chance::{Chance, Roller};
use crate::domain::model::creature::CreatureSpec;
use crate::domain::model::member::{Member, Who};
use crate::domain::model::scenario::{SIDE_LIMIT, Scenario, Side};
use crate::domain::model::under_way::Borne;
use crate::domain::model::wave::{Rest, TurnOrder};
use crate::domain::text::same_name;

fn single(member: &Member, name: &str, roller: &mut Roller) -> Member {
    let rolled: Option<Member> =
        member.creature().map(|spec| CreatureSpec::from(spec.roll(roller)).into());
    rolled.as_ref().unwrap_or(member).renamed(name)
}

/// The same, with an entry for each combatant and nothing left to roll.
pub fn one_by_one(scenario: &Scenario, roller: &mut Roller) -> Result<Scenario, Refusal> {
    let (mut builder, names) = (scenario.to_builder(), scenario.combatant_names());
    let mut names = names.into_iter().zip(scenario.are_listed()).filter(|it| it.1).map(|it| it.0);
    for list in builder.sides.iter_mut().chain(builder.waves.iter_mut().map(|wave| &mut wave.foes))
    {
        let each = list.iter().flat_map(|it| std::iter::repeat_n(it, it.count() as usize));
        *list = each.zip(&mut names).map(|(it, name)| single(it, &name, roller)).collect();
    }
    builder.build().map_err(|error| error.to_string())
}

pub fn seats_of(scenario: &Scenario) -> Vec<Arc<Seat>> {
    scenario.sided_entries().map(|(side, it)| Arc::new(Seat::new(it.clone(), side))).collect()
}

impl Clerk {
    /// As its entry states it.
    fn first_standing(&self, who: usize) -> Standing {
        let (seat, traits) = (&self.seats[who], self.seats[who].member.traits());
        let so_far = &traits.so_far;
        let (hit_points, maximum, durability) = match &seat.member.who {
            Who::Hero(it) => (it.hit_points(), it.max_hit_points(), it.armor().durability()),
            Who::Creature(spec) => {
                let health = *spec.health_range().end();
                (so_far.hit_points_left.unwrap_or(health), health, 0)
            }
        };
        let maximum = maximum.saturating_sub(so_far.maximum_lost).max(1);
        let lingering = |it: &Borne| Lingering {
            turns: it.turns,
            source: it.source.as_ref().and_then(|name| self.seat_called(name)),
            save: it.save.as_ref().map(Saving::from),
            is_held: it.concentration,
            is_grip: it.grip,
            worsens: it.worsens.as_ref().map(|it| it.name.clone()),
            until: it.until,
            extra_stacks: it.stacks.saturating_sub(1),
            ..Lingering::named(it.condition.name())
        };
        let spent = so_far.spent.iter().filter_map(|it| {
            let supply = seat.supply(&it.pool).filter(|_| it.points > 0)?;
            Some((supply.name.clone(), it.points + u32::from(supply.refill == Refill::Cooldown)))
        });
        let presence = match hit_points {
            _ if so_far.fled => Presence::Fled,
            0 if !traits.death_saves || so_far.failed_saves >= 3 => Presence::Dead,
            0 if so_far.passed_saves >= 3 => Presence::Stable,
            0 => Presence::Down,
            _ if traits.arrives > self.now.clock.round.max(1) => Presence::Coming,
            _ => Presence::Stands,
        };
        let is_down = u32::from(presence == Presence::Down);
        Standing {
            hit_points: hit_points.min(maximum),
            maximum,
            durability,
            ward: so_far.ward,
            presence,
            failed_saves: so_far.failed_saves * is_down,
            passed_saves: so_far.passed_saves * is_down,
            rank: traits.rank,
            spent: spent.collect(),
            stopped: (so_far.spent.iter())
                .filter(|it| it.points > 0 && seat.supply(&it.pool).is_none())
                .filter(|it| seat.own_move(&it.pool).is_none())
                .map(|it| it.pool.clone())
                .collect(),
            conditions: so_far.conditions.iter().map(lingering).collect(),
            ..Standing::default()
        }
    }

    fn seat_called(&self, name: &str) -> Option<usize> {
        self.seats.iter().position(|seat| same_name(seat.name(), name))
    }

    /// The seats of the foes of a wave, unless there is no such wave.
    pub fn wave_seats(&self, wave: usize) -> Option<std::ops::Range<usize>> {
        let scenario = &self.fixtures.scenario;
        let later = scenario.waves().iter().map(|wave| wave.foes.len());
        let sizes = Vec::from_iter([scenario.members(Side::Foes).len()].into_iter().chain(later));
        let first = scenario.members(Side::Party).len() + sizes.iter().take(wave).sum::<usize>();
        Some(first..first + sizes.get(wave)?)
    }

    /// Seats the first wave, where the scenario says that it stands.
    pub fn open(&mut self) -> Done {
        let fixtures = self.fixtures.clone();
        let start = fixtures.scenario.start();
        self.now.clock.round = start.round.unwrap_or(1);
        self.now.standings = (0..self.seats.len()).map(|who| self.first_standing(who)).collect();
        let borne = self.now.standings.iter().flat_map(|standing| &standing.conditions);
        for holder in Vec::from_iter(borne.filter(|it| it.is_held).filter_map(|it| it.source)) {
            self.of_mut(holder).concentration = Some("a spell".into());
        }
        let seats = Vec::from_iter(0..self.wave_seats(0).map_or(0, |foes| foes.end));
        let stated = Vec::from_iter(start.order.iter().filter_map(|name| self.seat_called(name)));
        let is_stated = stated.len() == seats.len();
        match is_stated {
            true => self.now.order = stated,
            false => self.settle_order(seats, start.has_begun()),
        }
        if !is_stated && !start.has_begun() && !self.now.dues.is_empty() {
            self.now.clock.round = 0;
            return Ok(());
        }
        let turn = start.turn.as_ref().and_then(|name| self.seat_called(name));
        match turn.filter(|who| self.takes_turns(*who)) {
            Some(who) => {
                self.start_round(self.now.clock.round);
                self.start_turn(who);
                Ok(())
            }
            None => {
                self.now.clock.round -= 1;
                self.next_turn()
            }
        }
    }

    /// The players are asked for their initiative, unless the fight `has_begun` without it.
    fn settle_order(&mut self, seats: Vec<usize>, has_begun: bool) {
        self.now.order.clone_from(&seats);
        let order = self.fixtures.scenario.order();
        if order == TurnOrder::Initiative {
            seats.iter().for_each(|who| self.of_mut(*who).initiative = None);
            for who in seats {
                match self.seats[who].side == Side::Party && !has_begun {
                    true => self.ask(who, Awaited::Initiative),
                    false => self.roll_initiative(who),
                }
            }
            return;
        }
        let toss = if self.roller().coin() { Side::Party } else { Side::Foes };
        let leader = order.leader().unwrap_or(toss);
        let [first, second] = [leader, leader.enemy()].map(|side| Vec::from_iter(self.side(side)));
        let pairs =
            (0..first.len().max(second.len())).flat_map(|at| [first.get(at), second.get(at)]);
        self.now.order = pairs.flatten().copied().collect();
    }

    fn roll_initiative(&mut self, who: usize) {
        let die = self.roller().below(20) as i32 + 1;
        self.set_initiative(who, die + self.seats[who].member.traits().initiative);
    }

    /// Seats one more, under a name that nobody has.
    pub fn add(&mut self, guest: &Member, side: Side) -> Done {
        if self.side(side).count() >= SIDE_LIMIT as usize {
            return Err(format!("A side has at most {SIDE_LIMIT} combatants."));
        }
        let stem = guest.name().trim_end_matches(|c: char| c.is_ascii_digit());
        let stem = stem.strip_suffix(' ').unwrap_or(guest.name());
        let is_taken = |name: &str| self.seat_called(name).is_some();
        let numbered = (2..).map(|number| format!("{stem} {number}")).find(|name| !is_taken(name));
        let is_first = !is_taken(guest.name()) && !is_taken(&format!("{stem} 1"));
        let name = numbered.filter(|_| !is_first).unwrap_or(guest.name().to_owned());
        let member = single(guest, &name, self.roller()).rested();
        member.check().map_err(|fault| format!("{name} cannot fight: {fault}."))?;
        let who = self.seats.len();
        self.seats.push(Arc::new(Seat::new(member, side)));
        self.now.standings.push(self.first_standing(who));
        match self.now.order.iter().any(|it| self.of(*it).initiative.is_some()) {
            true => self.roll_initiative(who),
            false => self.now.order.push(who),
        }
        let hit_points = self.of(who).hit_points;
        self.note(
            NoteKind::Plain,
            who,
            format!("joins the {}, with {hit_points} hit points.", side.key()),
        );
        Ok(())
    }

    pub fn next_wave(&mut self) -> Done {
        let wave = self.now.clock.wave + 1;
        let foes =
            self.wave_seats(wave).ok_or("There is no further wave. \"end\" ends the fight.")?;
        if !self.is_beaten(Side::Foes) {
            return Err("Foes still stand. \"foes flee\" sends them off.".into());
        }
        let rest = self.fixtures.scenario.waves()[wave - 1].rest;
        let after = if rest == Rest::None { "no".into() } else { format!("a {}", rest.key()) };
        self.announce(NoteKind::Round, format!("Wave {}, after {after} rest", wave + 1));
        let party = Vec::from_iter(
            self.side(Side::Party).filter(|it| self.of(*it).presence != Presence::Removed),
        );
        party.iter().for_each(|who| self.rest(*who, rest));
        self.now.dues.clear();
        self.now.clock = TableClock { wave, ..Default::default() };
        self.settle_order(party.into_iter().chain(foes).collect(), false);
        if self.now.dues.is_empty() { self.next_turn() } else { Ok(()) }
    }

    fn rest(&mut self, who: usize, rest: Rest) {
        if self.of(who).presence == Presence::Dead {
            return;
        }
        self.refill(who, |refill| match refill {
            Refill::ShortRest => rest != Rest::None,
            Refill::LongRest => rest == Rest::Long,
            refill => refill != Refill::Never,
        });
        let mut standing = self.of(who).clone();
        standing.conditions.retain(|it| self.condition(&it.name).takes_out);
        let regained = match rest {
            Rest::None => 0,
            Rest::Short => standing.maximum / 2,
            Rest::Long => standing.maximum,
        };
        let hit_points = (standing.hit_points.max(1) + regained).min(standing.maximum);
        let (presence, ward, failed_saves, passed_saves, concentration, stopped) =
            Default::default();
        *self.of_mut(who) = Standing {
            hit_points,
            presence,
            ward,
            failed_saves,
            passed_saves,
            concentration,
            stopped,
            ..standing
        };
    }
}
