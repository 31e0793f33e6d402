//! Tries each move and condition of a wave, to find what it is worth.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::trial::{Bout, Mark, Means};
use crate::domain::engine::{
    Action, CompiledMove, ConditionId, Conditions, Id, Lineup, Slot, Test,
};
use crate::domain::model::battlefield::Rank;
use crate::domain::model::moves::{Aim, BasicMove, EndsOn};
use crate::domain::model::rules::Moment;
use crate::domain::model::side::Side;
use crate::domain::model::traits::Tactic;

use super::worth::{Group, Known, Sway, Worths, Yield, action_of};

pub struct Study<'a> {
    lineup: &'a Lineup,
    wave: u8,
    all: Worths,
    /// By actor and target: the turn with its staple.
    staples: FxHashMap<(usize, usize), Means>,
    sways: FxHashMap<(ConditionId, usize, Option<usize>), Sway>,
}

impl<'a> Study<'a> {
    pub fn new(lineup: &'a Lineup, wave: u8) -> Self {
        let mut all = Worths { group_of: vec![0; lineup.size()], ..Worths::default() };
        for id in Side::BOTH.into_iter().flat_map(|side| lineup.present(side, wave)).map(Id) {
            if all
                .groups
                .last()
                .is_none_or(|last| !Arc::ptr_eq(&lineup[last.first].kit, &lineup[id].kit))
            {
                all.groups.push(Group { first: id, ..Group::default() });
            }
            let place = all.groups.len() - 1;
            all.groups[place].count += f32::from(lineup[id].footing.reserve.is_none());
            all.group_of[id.index()] = place as u16;
        }
        Self { lineup, wave, all, staples: FxHashMap::default(), sways: FxHashMap::default() }
    }

    fn first(&self, group: usize) -> Id {
        self.all.groups[group].first
    }

    /// The listed groups of the other side, each with its count.
    fn enemies(&self, group: usize) -> Vec<(usize, f32)> {
        let side = self.lineup[self.first(group)].side;
        let groups = self.all.groups.iter().enumerate();
        groups
            .filter(|(_, it)| self.lineup[it.first].side != side && it.count > 0.0)
            .map(|(at, it)| (at, it.count))
            .collect()
    }

    /// The enemy that stands for all: the one with the most hit points.
    fn chief_enemy(&self, group: usize) -> usize {
        let size = |at: usize| {
            (self.lineup.nominal_hit_points(self.first(at)), self.lineup[self.first(at)].dodge)
        };
        self.enemies(group).into_iter().map(|it| it.0).max_by_key(|at| size(*at)).unwrap_or(group)
    }

    fn bout(&self, actor: usize, target: usize) -> Bout {
        let (actor_id, target_id) = (self.first(actor), self.first(target));
        let is_enemy = self.lineup[actor_id].side != self.lineup[target_id].side;
        let enemy = if is_enemy { target_id } else { self.first(self.chief_enemy(actor)) };
        let rank = self.lineup[actor_id].footing.rank;
        Bout { wave: self.wave, actor: actor_id, target: target_id, enemy, borne: None, rank }
    }

    /// The conditions whose rules keep `condition` off one of this group.
    fn bars(&self, condition: ConditionId, group: usize) -> Conditions {
        let is_named =
            |test: &Test| matches!(test, Test::Against(set) if set >> condition & 1 == 1);
        let rules = self.lineup[self.first(group)].kit.rules.iter();
        let barring = rules.filter(|rule| {
            rule.on.moment == Moment::WouldGet && rule.tests.iter().any(|it| it.has_any(&is_named))
        });
        barring.filter_map(|rule| rule.condition).fold(0, |all, it| all | 1 << it)
    }

    pub fn finish(mut self) -> Worths {
        let groups = 0..self.all.groups.len();
        let rows = self.lineup.tables().conditions.iter().map(|it| &it.row).zip(0..);
        self.all.end_if_hurt = rows
            .filter(|(it, _)| it.loses_turn && ends_if_hurt(it))
            .fold(0, |all, (_, bit)| all | 1 << bit);
        for group in groups.clone() {
            self.all.groups[group].options = self.options(group);
            self.find_staple(group);
        }
        groups.clone().for_each(|group| self.size_up(group));
        for group in groups {
            let profile = &self.lineup[self.first(group)];
            let mut options = std::mem::take(&mut self.all.groups[group].options);
            for by_target in
                options.iter_mut().flat_map(|it| &mut it.yields).filter(|_| profile.tactic.weighs())
            {
                for (target, one) in by_target.iter_mut().enumerate() {
                    let bearer = |mark: &Mark| if mark.is_on_target { target } else { group };
                    one.sways = one
                        .means
                        .marks
                        .iter()
                        .map(|it| (*it, self.sway(it.condition, bearer(it), group)))
                        .collect();
                }
            }
            let own = &mut self.all.groups[group];
            own.options = options;
            self.all.full_threat[profile.side as usize] += own.count * own.threat(true);
        }
        self.all.is_foreseen = Side::BOTH.map(|side| {
            let all = self.all.groups.iter().map(|it| &self.lineup[it.first]);
            let mut own = all.filter(|it| it.side == side);
            own.all(|it| it.tactic == Tactic::Standard && !it.is_played && !it.tosses_for_weapon)
        });
        self.all
    }

    fn options(&self, group: usize) -> Vec<Known> {
        let (lineup, actor) = (self.lineup, self.first(group));
        let profile = &lineup[actor];
        let known = |&slot: &Slot| {
            let own = profile.own_move(slot);
            let is_shelved = own.when.as_ref().is_some_and(|when| when.contains(&Test::Never));
            if is_shelved {
                return None;
            }
            let mut after = None;
            let mut at = |slot: Slot, target: usize| {
                let is_enemy = lineup[self.first(target)].side != profile.side;
                let is_for_it = match own.aim {
                    Aim::Itself => target == group,
                    Aim::Ally => !is_enemy,
                    _ => is_enemy,
                };
                let action = action_of(own, slot, self.first(target));
                let is_tried = is_for_it && own.basic.is_none_or(|it| it == BasicMove::Attack);
                let mut means = if is_tried {
                    self.bout(group, target).play(lineup, action)
                } else {
                    Means::default()
                };
                for mark in &mut means.marks {
                    mark.barred_by = self.bars(mark.condition, target);
                }
                after = after.take().or(means.after.take());
                Yield { means, sways: Vec::new() }
            };
            let prices = std::iter::once(&slot).chain(own.larger.iter().filter(|_| own.grows));
            let yields = prices
                .map(|slot| (0..self.all.groups.len()).map(|target| at(*slot, target)).collect())
                .collect();
            let is_barred = |main: &&Slot| {
                let (nature, enemy) =
                    (&profile.own_move(**main).nature, self.first(self.chief_enemy(group)));
                after
                    .as_ref()
                    .is_some_and(|state| state.forbids(lineup, actor, nature, enemy).is_some())
            };
            let bars = profile.kit.tried[1].iter().filter(is_barred).copied().collect();
            Some(Known { slot, is_quick: own.quick, yields, bars })
        };
        profile.kit.tried.iter().flatten().filter_map(known).collect()
    }

    /// The damage of one use, over all whom it would reach. Healing counts, and so does a lost turn.
    fn punch(&self, group: usize, known: &Known, price: usize) -> f32 {
        let own = self.lineup[self.first(group)].own_move(known.slot);
        let (enemies, yields) = (self.enemies(group), &known.yields[price]);
        let count: f32 = enemies.iter().map(|it| it.1).sum();
        let of = |one: &Yield| {
            let stops = |mark: &&Mark| {
                mark.is_on_target && self.lineup.condition(mark.condition).row.loses_turn
            };
            let turns: f32 =
                one.means.marks.iter().filter(stops).map(|it| it.chance * it.rounds.min(3.0)).sum();
            let harm = |mark: &Mark| {
                let harm = self.lineup.condition(mark.condition).harm.as_ref();
                let each = harm.filter(|_| mark.is_on_target).map_or(0.0, |it| it.dice.mean());
                mark.chance * mark.rounds.min(2.0) * each as f32
            };
            (one.means.damage + one.means.marks.iter().map(harm).sum::<f32>(), turns)
        };
        let each = enemies.iter().map(|&(at, count)| {
            let (damage, turns) = of(&yields[at]);
            // A turn is taken to be worth a third of its owner's hit points.
            count * (damage + turns * self.lineup.nominal_hit_points(self.first(at)) as f32 / 3.0)
        });
        let heals = yields
            .iter()
            .filter(|_| own.aim == Aim::Ally)
            .map(|it| it.means.heals)
            .fold(0.0, f32::max);
        each.sum::<f32>() / count.max(1.0) * f32::from(own.reach).min(count) + heals
    }

    fn find_staple(&mut self, group: usize) {
        let (lineup, options) = (self.lineup, &self.all.groups[group].options);
        let profile = &lineup[self.first(group)];
        let is_free = |it: &Known| {
            let own = profile.own_move(it.slot);
            !own.has_limits && own.needs.is_empty() && own.aim == Aim::Enemy
        };
        let best = |is_wanted: &dyn Fn(&Known) -> bool| {
            let wanted = options.iter().enumerate().filter(|(_, it)| is_wanted(it));
            wanted.map(|(at, it)| (at, self.punch(group, it, 0))).min_by(|a, b| b.1.total_cmp(&a.1))
        };
        let (staple, quick) =
            (best(&|it| is_free(it) && !it.is_quick), best(&|it| is_free(it) && it.is_quick));
        let plain = staple.map_or(0.0, |it| it.1);
        let burst = best(&|it| !is_free(it) && profile.own_move(it.slot).aim != Aim::Itself);
        let turns = profile.actions as f32;
        let burst = burst
            .filter(|it| it.1 > plain)
            .map(|(at, punch)| (options[at].slot, 0.6 * turns * (punch - plain)));
        let point_worth = (0..profile.kit.pools.len() as u8).map(|pool| {
            let fills = profile
                .kit
                .moves
                .iter()
                .flat_map(|it| it.acts())
                .any(|it| it.gains.is_some_and(|it| it.pool == pool));
            let bought = options.iter().filter(|_| fills).filter_map(|it| {
                let cost = profile
                    .own_move(it.slot)
                    .spends
                    .filter(|it| it.pool == pool && it.points > 0)?;
                Some((self.punch(group, it, 0) - plain) / f32::from(cost.points))
            });
            bought.fold(0.0, f32::max)
        });
        let point_worth: Vec<f32> = point_worth.collect();
        let supports = profile
            .kit
            .listed()
            .iter()
            .any(|it| it.aim == Aim::Ally && it.aid.heals || it.nature.spell_level.is_some());
        let staple_slot = staple.map(|it| options[it.0].slot);
        let enemies =
            (0..self.all.groups.len()).filter(|at| lineup[self.first(*at)].side != profile.side);
        let staples = Vec::from_iter(enemies.map(|target| match staple {
            Some((at, _)) => ((group, target), options[at].yields[0][target].means.clone()),
            None => ((group, target), self.bout(group, target).play(lineup, Action::Wait)),
        }));
        self.staples.extend(staples);
        let displaced = staple_slot.map_or(1.0, |slot| self.displaced(group, slot));
        let own = &mut self.all.groups[group];
        own.displaced = displaced;
        (own.steady, own.staple) = (turns * (plain + quick.map_or(0.0, |it| it.1)), staple_slot);
        (own.burst, own.point_worth, own.supports) = (burst, point_worth, supports);
    }

    /// The share of a move's damage that is left when it is made from the other rank.
    fn displaced(&self, group: usize, slot: Slot) -> f32 {
        let (profile, chief) = (&self.lineup[self.first(group)], self.chief_enemy(group));
        let usual = self.staples.get(&(group, chief)).map_or(0.0, |it| it.damage);
        if usual <= 0.0 || profile.kit.rules.is_empty() {
            return 1.0;
        }
        let rank = if profile.footing.rank == Rank::Back { Rank::Front } else { Rank::Back };
        let action = action_of(profile.own_move(slot), slot, self.first(chief));
        Bout { rank, ..self.bout(group, chief) }.play(self.lineup, action).damage / usual
    }

    /// What depends on the staples of all.
    fn size_up(&mut self, group: usize) {
        let (mut intake, mut besides, mut count) = (0.0, 0.0, 0.0);
        for (enemy, copies) in self.enemies(group) {
            let (own, means) = (&self.all.groups[enemy], &self.staples[&(enemy, group)]);
            let singly = own
                .options
                .iter()
                .filter(|it| !it.is_quick)
                .map(|it| it.yields[0][group].means.damage);
            // Its limited moves make up for part of what its staple lacks.
            intake += copies
                * self.lineup[own.first].actions as f32
                * (0.65 * means.damage + 0.35 * singly.fold(0.0, f32::max));
            (besides, count) = (besides + copies * means.suffers.max(0.0), count + copies);
        }
        let own = &mut self.all.groups[group];
        (own.intake, own.besides) = (intake.max(0.1), besides / count.max(1.0) * count.min(3.0));
    }

    fn sway(&mut self, condition: ConditionId, bearer: usize, source: usize) -> Sway {
        let lineup = self.lineup;
        let key = (condition, bearer, lineup.condition(condition).source.map(|_| source));
        if let Some(known) = self.sways.get(&key) {
            return *known;
        }
        let (borne, chief) =
            (Some((condition, self.first(bearer), self.first(source))), self.chief_enemy(bearer));
        let with_it = |actor: usize, target: usize, slot: Option<Slot>| {
            let profile = &lineup[self.first(actor)];
            let action = slot
                .map_or(Action::Wait, |it| action_of(profile.own_move(it), it, self.first(target)));
            Bout { borne, ..self.bout(actor, target) }.play(lineup, action)
        };
        // The condition may be what one of its moves waits for.
        let listed = lineup[self.first(bearer)].kit.listed().iter().enumerate();
        let is_freed = |it: &CompiledMove| {
            let asks = |test: &Test| {
                test.has_any(&|it| matches!(it, Test::Has(_, set) if set >> condition & 1 == 1))
            };
            it.is_chosen
                && !it.quick
                && !it.has_limits
                && it.aim == Aim::Enemy
                && it.needs.iter().any(asks)
        };
        let slots = listed
            .filter(|it| is_freed(it.1))
            .map(|it| Some(it.0 as Slot))
            .chain([self.all.groups[bearer].staple]);
        let own = slots
            .map(|slot| with_it(bearer, chief, slot))
            .max_by(|a, b| a.damage.total_cmp(&b.damage));
        let (own, plain) = (
            own.unwrap_or_default(),
            self.staples.get(&(bearer, chief)).cloned().unwrap_or_default(),
        );
        let (mut taken, mut taken_plainly, mut aura, mut count) = (0.0, 0.0, 0.0, 0.0);
        for (enemy, copies) in self.enemies(bearer) {
            let (means, plain) = (
                with_it(enemy, bearer, self.all.groups[enemy].staple),
                &self.staples[&(enemy, bearer)],
            );
            (taken, taken_plainly) =
                (taken + copies * means.damage, taken_plainly + copies * plain.damage);
            (aura, count) = (aura + copies * (means.suffers - plain.suffers), count + copies);
        }
        let row = &lineup.condition(condition).row;
        let share = |now: f32, plainly: f32| if plainly > 0.0 { now / plainly - 1.0 } else { 0.0 };
        let sway = Sway {
            output: own.damage - plain.damage,
            output_share: if row.loses_turn { -1.0 } else { share(own.damage, plain.damage) },
            intake_share: share(taken, taken_plainly),
            // One who loses its turn also sets nothing off, which is no gain to it.
            harm: if row.loses_turn && row.harm.is_none() {
                0.0
            } else {
                own.suffers - plain.suffers
            },
            aura: aura / count.max(1.0),
            ends_if_hurt: ends_if_hurt(row),
        };
        *self.sways.entry(key).or_insert(sway)
    }
}

impl Worths {
    /// They are worked out when first asked for, and depend on nothing that is rolled.
    #[inline]
    pub fn of(lineup: &Lineup, wave: u8) -> &Self {
        let blank = || Vec::from_iter((0..lineup.wave_count()).map(|_| OnceLock::<Self>::new()));
        lineup.notes(blank)[usize::from(wave)].get_or_init(|| Study::new(lineup, wave).finish())
    }
}

fn ends_if_hurt(row: &crate::domain::model::moves::Condition) -> bool {
    let is_ended = |it: &crate::domain::model::rules::Rule| {
        matches!(it.on.moment, Moment::IsHurt | Moment::TakesDamage) && it.ends_its_holder()
    };
    row.ends_on == Some(EndsOn::Damaged) || row.loses_turn && row.rules.iter().any(is_ended)
}
