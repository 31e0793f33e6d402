//! Compiles moves: their steps, their limits, and a variant for each larger price.

use super::Compiler;
use crate::domain::engine::compiled::{
    Aid, CompiledAct, CompiledCheck, CompiledMove, CompiledRider, CompiledStep, Does, Nature, Slot,
    Spending, Variant, WordId,
};
use crate::domain::model::battlefield::Range;
use crate::domain::model::moves::{
    Act, Aim, BasicMove, Check, Growth, Limits, MoveKind, MoveSpec, Targets, limits,
};
use crate::domain::model::reserves::Call;
use crate::domain::model::rules::slot_pool;
use crate::domain::text::same_name;

/// A move that grows with its cost has each multiple up to this one, and then fewer.
const EVERY_MULTIPLE: u32 = 25;
const LEAST_STRIDE: u32 = 5;
const MOST_LARGE_MULTIPLES: u32 = 20;

impl Compiler<'_> {
    pub(super) fn add_unlisted(&mut self, made: CompiledMove) -> Slot {
        self.unlisted.push(made);
        (self.own.len() + self.unlisted.len() - 1) as Slot
    }

    /// The prices that it can be made at, from the least, each with how much it has grown by then.
    fn prices(&self, spec: &MoveSpec) -> Vec<(Option<Spending>, u32)> {
        if let Some(least) = spec.slot_level() {
            let levels = least..=*limits::SPELL_LEVEL.end() as u32;
            let price = |level| Some((Some(self.spending(&slot_pool(level), 1)?), level - least));
            return levels.filter_map(price).collect();
        }
        let Some(cost) = &spec.limits.spends else { return vec![(None, 0)] };
        let pool = self.pools.iter().find(|own| same_name(&own.pool, &cost.pool));
        let most =
            pool.filter(|_| spec.grows.is_some()).and_then(|it| it.points.checked_div(cost.points));
        let most = most.unwrap_or(1).max(1);
        let stride = LEAST_STRIDE * most.div_ceil(LEAST_STRIDE * MOST_LARGE_MULTIPLES);
        let multiples =
            (1..=most).filter(|it| *it <= EVERY_MULTIPLE || it % stride == 0 || *it == most);
        let price =
            |times| Some((Some(self.spending(&cost.pool, cost.points * times)?), times - 1));
        multiples.filter_map(price).collect()
    }

    /// The move at its least price. `slot` says where it will be, once its variants are added.
    pub(super) fn compile(
        &mut self,
        spec: &MoveSpec,
        slot: impl Fn(&Self) -> Slot,
    ) -> CompiledMove {
        let (Limits { uses, cooldown, ready_in, recharge, .. }, prices) =
            (&spec.limits, self.prices(spec));
        let basic = if let MoveKind::Basic(basic) = spec.kind { Some(basic) } else { None };
        let shell = CompiledMove {
            name: spec.name.clone(),
            basic,
            quick: spec.quick,
            is_chosen: spec.trigger.is_none(),
            // One who has nothing to pay it with can never make it.
            uses: uses.or(prices.is_empty().then_some(0)).map(|uses| self.block.add_full(uses)),
            cooldown: (cooldown + ready_in > 0)
                .then(|| (self.block.add_timer(*ready_in, *cooldown), *cooldown)),
            recharge: recharge.map(|least| (self.block.add(0, 1), least as u8)),
            when: spec.when.as_deref().map(|it| self.tests(it)).or(basic.is_none().then(Vec::new)),
            needs: self.tests(&spec.needs),
            has_tests: spec.when.iter().flatten().chain(&spec.needs).next().is_some(),
            has_limits: has_limits(spec),
            takes_slot: spec.slot_level().is_some(),
            grows: spec.grows.is_some(),
            ..CompiledMove::default()
        };
        let at_price = |&(spends, extra): &_| {
            self.with_steps(spec, extra, CompiledMove { spends, ..shell.clone() })
        };
        let mut each = Vec::from_iter(
            prices.iter().chain(prices.is_empty().then_some(&(None, 0))).map(at_price),
        );
        let mut least = each.remove(0);
        least.larger = each.into_iter().map(|made| self.add_unlisted(made)).collect();
        for (larger, (_, extra)) in least.larger.iter().zip(prices.iter().skip(1)) {
            let variant = Some(Variant { of: slot(self), extra: *extra });
            self.unlisted[usize::from(*larger) - self.own.len()].variant = variant;
        }
        least
    }

    /// A move that only a rule makes, or that stands for the price of a step.
    pub(super) fn compile_unlisted(&mut self, spec: &MoveSpec) -> Slot {
        let mut made = self.compile(spec, |it| (it.own.len() + it.unlisted.len()) as Slot);
        made.is_chosen = false;
        for larger in &made.larger {
            self.unlisted[usize::from(*larger) - self.own.len()].is_chosen = false;
        }
        self.add_unlisted(made)
    }

    fn with_steps(&mut self, spec: &MoveSpec, extra: u32, shell: CompiledMove) -> CompiledMove {
        let has_steps = matches!(spec.kind, MoveKind::Steps(_));
        let growth = spec.grows.clone().unwrap_or_default();
        let mut made = spec.steps_among(self.own);
        let repeats = if has_steps { (growth.steps * extra) as usize } else { 0 };
        made.extend(made.last().map(|last| vec![*last; repeats]).unwrap_or_default());
        made.truncate(4 * limits::STEPS);

        let tags = self.tags(spec);
        let level = spec.spell_level.map(|it| (it + extra * u32::from(shell.takes_slot)) as u8);
        let whole = Nature { tags, spell_level: level, quick: spec.quick, ..Nature::default() };
        let mut steps = Vec::new();
        for step in &made {
            let mut nature = whole.clone();
            if has_steps {
                nature.tags.extend(self.tags(step));
                nature.spell_level = level.or(step.spell_level.map(|it| it as u8));
            }
            let does = match &step.kind {
                MoveKind::Basic(basic) => Does::Basic(*basic),
                MoveKind::Act(act) => Does::Act(self.act(&grown(act, &growth, extra), nature)),
                MoveKind::Steps(_) => continue,
            };
            let pays = if has_steps { self.price_of_step(step, spec) } else { None };
            let needs = self.tests(&step.needs);
            steps.push(CompiledStep { name: step.name.clone(), does, needs, pays });
        }
        let only = steps.first().filter(|_| !has_steps);
        let needs_enemy = steps.iter().any(|step| step.does.aim() == Aim::Enemy);
        let act = only.and_then(|step| step.does.act());
        CompiledMove {
            has_steps: only.is_none(),
            aim: match only {
                Some(step) => step.does.aim(),
                None if needs_enemy => Aim::Enemy,
                None => Aim::Itself,
            },
            aid: act.map_or(Aid::default(), CompiledAct::aid),
            reach: act.map_or(1, |act| act.reach),
            picks_another: made
                .iter()
                .filter_map(|it| it.act())
                .any(|it| it.aim == Aim::OtherEnemy),
            concentration: made.iter().filter_map(|it| it.act()).any(|act| act.concentration),
            is_volley: (steps.iter())
                .all(|step| step.does.act().is_some_and(|it| it.plain.is_some() && it.reach == 1)),
            pays_for_steps: steps.iter().any(|step| step.pays.is_some()),
            nature: of_steps(whole, &steps),
            steps,
            ..shell
        }
    }

    /// The move whose limits a step is held to. A move that spends from the step's pool pays for it.
    fn price_of_step(&mut self, step: &MoveSpec, whole: &MoveSpec) -> Option<Slot> {
        let pools = step.limits.spends.as_ref().zip(whole.limits.spends.as_ref());
        let is_covered = pools.is_some_and(|(a, b)| same_name(&a.pool, &b.pool))
            || step.slot_level().is_some() && whole.spell_level.is_some();
        if is_covered || !has_limits(step) {
            return None;
        }
        let listed = self.own.iter().position(|own| std::ptr::eq(own, step));
        let is_its = |it: &CompiledMove| it.name == step.name && it.variant.is_none();
        let known = listed.or(self.unlisted.iter().position(is_its).map(|it| it + self.own.len()));
        Some(known.map_or_else(|| self.compile_unlisted(step), |slot| slot as Slot))
    }

    /// Its name, its tags, and the mark by which its own rules know it.
    fn tags(&mut self, spec: &MoveSpec) -> Vec<WordId> {
        let words = spec.tags.iter().chain([&spec.name]);
        let mut tags = Vec::from_iter(words.map(|word| self.tables.words.add(word)));
        if !spec.all_rules().is_empty() {
            let place = self.marked.iter().position(|(known, _)| known == spec);
            let mark = self.tables.words.add(&format!("\n{}", place.unwrap_or(self.marked.len())));
            self.marked.extend(place.is_none().then(|| (spec.clone(), mark)));
            tags.push(mark);
        }
        tags
    }

    fn act(&mut self, act: &Act, nature: Nature) -> CompiledAct {
        // What a spell goes on doing in later turns has the tag, and no level.
        let has_the_tag =
            self.tables.words.find("spell").is_some_and(|it| nature.tags.contains(&it));
        let is_of_a_spell = nature.spell_level.is_some() || has_the_tag;
        let magical = is_of_a_spell || act.damage.iter().any(|part| part.magical);
        let tables = &mut *self.tables;
        let check = match &act.check {
            Check::Avoid => CompiledCheck::Avoid,
            Check::Sure => CompiledCheck::Sure,
            &Check::ToHit { bonus, crit_on } => {
                CompiledCheck::ToHit { bonus, crit_on: crit_on as i32 }
            }
            Check::Save(save) => CompiledCheck::Save(tables.save(save)),
        };
        let own_save = if let CompiledCheck::Save(save) = check { Some(save) } else { None };
        let summons =
            act.summons.as_ref().and_then(|own| self.summons.iter().position(|it| *it == own));
        let calls =
            summons.map(|it| Call::Summons(it as u16)).or(act.splits.then_some(Call::Split));
        let aim = match act.aim {
            _ if calls.is_some() && act.damage.is_empty() && act.inflicts.is_none() => Aim::Itself,
            Aim::OtherEnemy => Aim::Enemy,
            aim => aim,
        };
        let reach = match act.targets {
            _ if aim == Aim::Itself => 1,
            Targets::UpTo(most) => most.min(u8::MAX.into()) as u8,
            Targets::All => u8::MAX,
        };
        let damage = tables.parts(&act.damage);
        let inflicts = tables.infliction(act.inflicts.as_ref(), own_save, act, magical);
        let rider = act.rider.as_ref().map(|rider| {
            let save = rider.save.as_ref().map(|save| tables.save(save));
            let inflicts = tables.infliction(rider.inflicts.as_ref(), save, act, magical);
            CompiledRider { save, damage: tables.parts(&rider.damage), inflicts }
        });
        let is_aimed = aim == Aim::Enemy;
        let mut compiled = CompiledAct {
            plain: None,
            aim,
            reach,
            nature: Nature {
                range: act.range.filter(|_| is_aimed),
                area: act.area,
                is_attack: is_aimed && matches!(act.check, Check::Avoid | Check::ToHit { .. }),
                magical: is_of_a_spell,
                has_magical_part: magical,
                elements: damage.iter().map(|part| part.element).collect(),
                ..nature
            },
            shares_its_roll: reach > 1 && own_save.is_some(),
            does_more: act.drain > 0
                || act.heal.is_some()
                || act.ward.is_some()
                || act.reposition.is_some()
                || !act.cures.is_empty()
                || inflicts.is_some(),
            check,
            damage,
            exploits: act.exploits.as_ref().map(|it| (tables.named_one(&it.condition), it.percent)),
            drain: act.drain,
            heal: act.heal.clone(),
            ward: act.ward.clone(),
            cures: tables.named(&act.cures),
            inflicts,
            reposition: act.reposition,
            rider,
            calls,
            gains: act.gains.as_ref().and_then(|it| self.spending(&it.pool, it.points)),
            is_basic_attack: false,
        };
        // The totals of many parts together would take long to work out.
        if is_aimed
            && compiled.damage.len() <= 2
            && compiled.damage.iter().all(|part| part.dice.spread() < 100)
            && !(compiled.does_more || compiled.shares_its_roll || compiled.rider.is_some())
        {
            compiled.plain = Some(self.tables.act_count as u32);
            self.tables.act_count += 1;
        }
        compiled
    }
}

fn has_limits(spec: &MoveSpec) -> bool {
    spec.limits != Limits::default() || spec.slot_level().is_some()
}

fn grown(act: &Act, growth: &Growth, times: u32) -> Act {
    let mut act = act.clone();
    let first = act.damage.first_mut().map(|part| &mut part.dice);
    let pairs = [
        (first, &growth.damage),
        (act.heal.as_mut(), &growth.heal),
        (act.ward.as_mut(), &growth.ward),
    ];
    for (dice, more) in pairs.into_iter().filter_map(|(dice, more)| dice.zip(more.as_ref())) {
        *dice = dice.plus(more, times);
    }
    if let Targets::UpTo(count) = &mut act.targets {
        *count += growth.targets * times;
    }
    act
}

/// What a whole move is, from what its steps are. It is melee only if all that it aims is.
fn of_steps(mut whole: Nature, steps: &[CompiledStep]) -> Nature {
    let aimed = || steps.iter().filter(|step| step.does.aim() == Aim::Enemy);
    let ranges = || aimed().map(|step| step.does.act().and_then(|act| act.nature.range));
    whole.range = match ranges().next().flatten() {
        Some(Range::Melee) if ranges().all(|it| it == Some(Range::Melee)) => Some(Range::Melee),
        _ => ranges().flatten().find(|it| *it == Range::Ranged),
    };
    whole.is_attack = steps.iter().any(|step| step.does == Does::Basic(BasicMove::Attack));
    for part in steps.iter().filter_map(|step| step.does.act()).map(|act| &act.nature) {
        whole.area |= part.area;
        whole.is_attack |= part.is_attack;
        whole.magical |= part.magical;
        whole.has_magical_part |= part.has_magical_part;
        whole.tags.extend(&part.tags);
        whole.elements.extend(&part.elements);
    }
    whole.tags.sort_unstable();
    whole.tags.dedup();
    whole
}
