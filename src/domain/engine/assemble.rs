//! Puts a lineup together from a scenario.

use super::action::Id;
use super::compiled::Tables;
use super::lineup::{Form, Lineup, Notes, Start, Unrolled, WaveLineup};
use super::profile::{Kit, Profile, Reserved};
use super::status::{Life, Status};
use super::turn_order::{alternate, turns_of};
use super::under_way::catch_up;
use crate::domain::model::battlefield::{Circumstances, Rank, SurpriseRule};
use crate::domain::model::member::{Member, Who};
use crate::domain::model::rules::{Moment, Once, Whose};
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::model::traits::Targeting;
use crate::domain::model::wave::Rest;
use crate::domain::text::same_name;
use std::sync::Arc;

impl Lineup {
    pub fn new(scenario: &Scenario) -> Self {
        let mut tables = Tables::of(scenario);
        let kits = Vec::from_iter(scenario.fielded().map(|(_, one)| Kit::of(one, &mut tables)));
        add_struck_weaknesses(scenario, &mut tables);
        tables.finish();
        let (profiles, fresh, unrolled, layout, start) = Default::default();
        let picks_weakest = |side| {
            scenario
                .fielded()
                .any(|(own, one)| own == side && one.targeting() == Targeting::Weakest)
        };
        let mut lineup = Self {
            profiles,
            fresh,
            unrolled,
            entries: Vec::new(),
            party_size: 0,
            waves: Vec::new(),
            round_limit: scenario.round_limit(),
            order: scenario.order(),
            picks_weakest: Side::BOTH.map(picks_weakest),
            form: Form::Full,
            start,
            has_field: false,
            limits_picks: false,
            moments: 0,
            watchers: Vec::new(),
            once_a_turn: Vec::new(),
            layout,
            tables: Arc::new(tables),
            nominal: Vec::new(),
            notes: Notes::default(),
        };
        let (mut kits, first) = (kits.into_iter(), scenario.circumstances());
        let later =
            scenario.waves().iter().map(|wave| (wave.rest, wave.circumstances.after(first)));
        let mut waves = [(Rest::None, first)].into_iter().chain(later);
        for (side, listed, reserves) in scenario.groups() {
            let offset = lineup.size() as u16;
            let reserves = reserves.iter().map(|it| {
                (
                    &it.member,
                    Some(Reserved {
                        caller: Id(offset + it.caller),
                        call: it.call,
                        is_held: it.is_held,
                    }),
                )
            });
            for ((member, reserve), kit) in
                listed.iter().map(|it| (it, None)).chain(reserves).zip(&mut kits)
            {
                lineup.add(side, member, kit, reserve);
            }
            match side {
                Side::Party => lineup.party_size = lineup.size() as u16,
                Side::Foes => {
                    waves.by_ref().take(1).for_each(|it| lineup.add_wave(offset, it.0, it.1))
                }
            }
        }
        lineup.start_from(scenario);
        lineup.index_rules();
        lineup.form = Form::of(&lineup, scenario);
        lineup
    }

    /// Settles how each stands as its battle starts, and where the first one does.
    fn start_from(&mut self, scenario: &Scenario) {
        let start = scenario.start();
        let needs_names =
            *start != Default::default() || self.profiles.iter().any(|it| it.footing.is_under_way);
        let names = if needs_names { scenario.combatant_names() } else { Vec::new() };
        let id_of = |name: &str| {
            let exact = names.iter().position(|it| it == name);
            exact.or(names.iter().position(|it| same_name(it, name))).map(Id::at)
        };
        let mut order = Vec::new();
        let present =
            Vec::from_iter((0..self.wave(0).foes.end).map(Id).filter(|_| !start.order.is_empty()));
        for id in start.order.iter().filter_map(|it| id_of(it)).chain(present.iter().copied()) {
            if present.contains(&id) && !order.contains(&id) {
                order.extend(turns_of(id, &self[id]));
            }
        }
        let (turn, round) =
            (start.turn.as_deref().and_then(id_of), start.round.unwrap_or(1).min(self.round_limit));
        self.start = Start { order, turn, round, has_begun: start.has_begun() };
        for (id, (_, member)) in self.ids().zip(scenario.combatants()) {
            let wave = self.waves.iter().position(|wave| id.0 < wave.foes.end).unwrap_or(0);
            let (profile, status) = (&self.profiles[id.index()], &mut self.fresh[id.index()]);
            let footing = &profile.footing;
            (status.rank, status.aloft) =
                (footing.rank, footing.flies && !self.waves[wave].indoors);
            if footing.reserve.is_some()
                || u32::from(footing.arrives) > if wave == 0 { round } else { 1 }
            {
                status.life = Life::Coming;
            }
            if footing.is_under_way || footing.starts_with.is_some() {
                let counters = &mut self.layout.fresh[profile.counters()];
                catch_up(
                    &member.traits().so_far,
                    (profile, &self.tables),
                    (status, counters),
                    id_of,
                );
            }
            self.entries.push(status.life);
            if wave > 0 {
                status.life = Life::Waiting;
            }
        }
    }

    fn index_rules(&mut self) {
        let (mut watchers, mut moments) = (vec![Vec::new(); Moment::ALL.len()], 0);
        for (id, profile) in self.ids().zip(&self.profiles) {
            for (rule, place) in profile.kit.rules.iter().zip(0..) {
                moments |= 1 << rule.on.moment as u64;
                if rule.on.whose != Whose::Own {
                    watchers[rule.on.moment as usize].push((id, place, rule.on.whose));
                }
            }
            let each_turn = profile.kit.once[Once::Turn as usize].iter();
            self.once_a_turn.extend(each_turn.map(|it| profile.first_counter + usize::from(it.0)));
        }
        (self.watchers, self.moments) = (watchers, moments);
        let is_placed = |it: &Profile| {
            it.footing.rank == Rank::Back
                || it.footing.flies
                || it.tactic == crate::domain::model::traits::Tactic::Ruthless
        };
        self.has_field = self.profiles.iter().any(is_placed)
            || self.acts().any(|act| {
                act.nature.range.is_some() || act.nature.area || act.reposition.is_some()
            });
        self.limits_picks = self.has_field || self.has_rules_at(Moment::Chooses);
    }

    fn add(&mut self, side: Side, member: &Member, mut kit: Kit, reserve: Option<Reserved>) {
        kit.finish(member, &self.tables);
        let is_picked_if_weakest = self.picks_weakest(side.enemy());
        let mut profile =
            Profile { is_picked_if_weakest, ..Profile::of(side, member, kit, &self.tables) };
        profile.footing.reserve = reserve;
        let unrolled = member.creature().map(|spec| {
            let weaknesses = spec.family().into_iter().flat_map(|family| family.weaknesses());
            Unrolled {
                id: Id(0),
                spec: Arc::new(spec.clone()),
                rolls_stats: spec.family().is_some(),
                rolls_health: spec.fixed_health().is_none(),
                weaknesses: weaknesses
                    .map(|it| self.tables.elements.find(it).unwrap_or(0))
                    .collect(),
            }
        });
        let mut fresh = fresh_status(member);
        let nominal = if profile.is_hero {
            fresh.max_hit_points + fresh.durability
        } else {
            fresh.hit_points
        };
        self.nominal.extend(std::iter::repeat_n(nominal, member.count() as usize));
        if let Some(left) = profile.footing.starts_with {
            (fresh.hit_points, fresh.max_hit_points) = (left, fresh.max_hit_points.max(left));
        }
        for _ in 0..member.count() {
            let id = Id::at(self.size());
            self.profiles
                .push(Profile { first_counter: self.layout.most.len(), ..profile.clone() });
            self.layout.append(&profile.kit.block);
            self.fresh.push(fresh);
            if let Some(unrolled) = &unrolled {
                self.unrolled.push(Unrolled { id, ..unrolled.clone() });
                self.settle(id, unrolled.spec.stated_stats(), None);
            }
        }
    }

    fn add_wave(&mut self, first: u16, rest: Rest, circumstances: Circumstances) {
        let (party, foes) = (0..self.party_size, first..self.size() as u16);
        let alternating = [(&party, &foes), (&foes, &party)]
            .map(|(leader, other)| alternate(leader.clone(), other.clone(), &self.profiles));
        let Circumstances { indoors, surprised, surprise_rule, distance, morale } = circumstances;
        let [unready, slow] = SurpriseRule::ALL
            .map(|it| surprised.filter(|_| surprise_rule.unwrap_or_default() == it));
        let distance = distance as u8;
        // Without a morale, a leader's fall is enough.
        let morale = morale.or(foes.clone().any(|id| self[Id(id)].footing.leads).then_some(1));
        let arrivals = party.chain(foes.clone()).map(|id| self[Id(id)].footing.arrives);
        let rounds = [
            self.tables.last_round_asked,
            2 * u8::from(unready.is_some()),
            distance + distance.min(1),
        ];
        self.waves.push(WaveLineup {
            last_early_round: arrivals.chain(rounds).max().unwrap_or(0),
            indoors: indoors.unwrap_or(false),
            morale: morale.unwrap_or(0) as u8,
            foes,
            rest,
            alternating,
            unready,
            slow,
            distance,
        });
    }
}

/// A weakness is an element if a move has it, and also if a property is named after it.
fn add_struck_weaknesses(scenario: &Scenario, tables: &mut Tables) {
    let families = scenario.fielded().filter_map(|(_, member)| member.creature()?.family());
    for weakness in families.flat_map(|family| family.weaknesses()) {
        let heroes = scenario.fielded().filter_map(|(_, member)| member.hero());
        let mut properties = heroes.flat_map(|hero| hero.armor().properties());
        if tables.elements.find(weakness).is_none()
            && properties.any(|it| same_name(it.name(), weakness))
        {
            tables.elements.add(weakness);
        }
    }
}

fn fresh_status(member: &Member) -> Status {
    let standing = Status { life: Life::Standing, ..Status::default() };
    match &member.who {
        Who::Hero(hero) => Status {
            hit_points: hero.hit_points(),
            max_hit_points: hero.max_hit_points(),
            durability: hero.armor().durability(),
            potions: hero.potions() as u8,
            spell_prepared: hero.fighter().has_spell_prepared(),
            ..standing
        },
        Who::Creature(spec) => {
            let (least, most) = spec.health_range().into_inner();
            Status { hit_points: least.midpoint(most), max_hit_points: most, ..standing }
        }
    }
}
