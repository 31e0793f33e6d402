//! Compiles rules, and the tests that they share with moves.

use super::Compiler;
use crate::domain::engine::compiled::{
    CompiledDeed, CompiledRule, ConditionId, Guard, Price, RuleRoll, Slot, Test,
};
use crate::domain::model::moves::{Clause, Fact, Step, limits};
use crate::domain::model::rules::{Cost, Deed, Once, Rule, RuleSave, Verb, Whose, slot_pool};
use crate::domain::text::same_name;

/// What a rule is written in.
#[derive(Clone, Copy)]
pub(super) enum Holder<'a> {
    Combatant,
    /// The key of this move, which the rule makes.
    Trigger(Slot),
    Condition(ConditionId, &'a str),
    /// With the word that marks it.
    Move(u16, &'a str),
}

impl Compiler<'_> {
    /// Adds `rule`, unless its owner lacks a pool or a move that it needs.
    pub(super) fn add_rule(
        &mut self,
        rule: &Rule,
        holder: Holder<'_>,
        all: &mut Vec<CompiledRule>,
    ) {
        let Some(mut new) = self.rule(rule, holder) else { return };
        let namesakes =
            || all.iter().filter(|it| it.word == new.word && !rule_is_nameless(rule, holder));
        let acts_again = rule.deeds.contains(&Deed::Verb(Verb::ActAgain));
        new.once = rule.once.or(acts_again.then_some(Once::Turn)).map(|once| {
            let shared = namesakes().filter_map(|it| it.once).find(|(_, its)| *its == once);
            shared.unwrap_or_else(|| (self.block.add(0, 1), once))
        });
        new.uses = rule.uses.map(|uses| {
            namesakes().find_map(|it| it.uses).unwrap_or_else(|| self.block.add_full(uses))
        });
        all.push(new);
    }

    fn rule(&mut self, rule: &Rule, holder: Holder<'_>) -> Option<CompiledRule> {
        let mut price = Price::default();
        for cost in &rule.spends {
            match cost {
                Cost::Reaction => price.reaction = true,
                Cost::Quick => price.quick = true,
                Cost::Points(it) => price.points.push(self.spending(&it.pool, it.points)?),
                Cost::Slot(least) => {
                    let levels = *least..=*limits::SPELL_LEVEL.end() as u32;
                    let pool =
                        |level| Some((level as u8, self.spending(&slot_pool(level), 1)?.pool));
                    price.slots = levels.filter_map(pool).collect();
                    price.slots.first()?;
                    price.least_level = *least as u8;
                }
            }
        }
        let (makes, makes_its_own) = match (&rule.makes, holder) {
            (_, Holder::Trigger(slot)) => (Some(slot), true),
            (Some(Step::Own(name)), _) => {
                (Some(self.own.iter().position(|it| same_name(&it.name, name))? as Slot), true)
            }
            (Some(Step::Row(made)), _) => (Some(self.compile_unlisted(made)), false),
            (None, _) => (None, false),
        };
        let name = match holder {
            _ if !rule.name.is_empty() => rule.name.clone(),
            Holder::Condition(_, name) | Holder::Move(_, name) => name.to_owned(),
            _ => (rule.makes.as_ref().map(|it| it.name().to_owned()))
                .or(rule.deeds.first().map(Deed::to_string))
                .unwrap_or_default(),
        };
        let mut tests = self.tests(&rule.tests);
        if let Holder::Move(mark, _) = holder {
            tests.splice(0..0, [Test::IsMaker, Test::With(mark)]);
        }
        let levels = price.slots.last().filter(|_| rule.grows.is_some());
        let grown = (0..=levels.map_or(0, |(level, _)| level - price.least_level)).map(|extra| {
            rule.deeds.iter().filter_map(|deed| self.deed(deed, rule, extra.into())).collect()
        });
        let deeds = grown.collect();
        let asked = || rule.tests.iter().chain(&rule.when).flat_map(Clause::leaves);
        let is_limited = rule.has_a_price() || rule.once.is_some();
        let condition = if let Holder::Condition(it, _) = holder { Some(it) } else { None };
        Some(CompiledRule {
            word: self.tables.words.add(&name),
            name,
            row: rule.clone(),
            on: rule.on,
            condition,
            tests,
            when: self.tests(&rule.when),
            margins: asked()
                .filter_map(|it| if let Clause::By(by) = it { Some(*by as i32) } else { None })
                .collect(),
            asks_for_a_one: asked().any(|it| *it == Clause::Fact(Fact::RolledOne)),
            needs_ability: price.reaction || price.quick || makes.is_some() && condition.is_none(),
            price,
            once: None,
            uses: None,
            skip: None,
            save: rule.save.as_ref().map(|it| self.roll(it)),
            unless: rule.unless.as_ref().map(|it| self.roll(it)),
            deeds,
            instead: rule.instead.as_ref().and_then(|it| self.tables.place_of(it)),
            makes,
            makes_its_own,
            is_trigger: matches!(holder, Holder::Trigger(_)),
            strength: 0,
            is_aura: rule.on.whose != Whose::Own && !is_limited && !makes_its_own,
        })
    }

    fn roll(&mut self, roll: &RuleSave) -> RuleRoll {
        RuleRoll { save: self.tables.save(&roll.save), plus_damage: roll.plus_damage }
    }

    fn deed(&mut self, deed: &Deed, rule: &Rule, extra: u32) -> Option<CompiledDeed> {
        if !deed.counts_at(rule.on.moment) {
            return None;
        }
        let grown = |dice: &crate::domain::dice::Dice| match &rule.grows {
            Some(more) => dice.plus(more, extra),
            None => dice.clone(),
        };
        Some(match deed {
            Deed::Verb(verb) => CompiledDeed::Verb(*verb),
            Deed::Bonus(dice) => CompiledDeed::Bonus(dice.lifted()),
            Deed::Ac(shift) => CompiledDeed::Ac(*shift),
            Deed::AcAtLeast(ac) => CompiledDeed::AcAtLeast(*ac as i32),
            Deed::CritOn(die) => CompiledDeed::CritOn(*die as i32),
            Deed::Add(part) => {
                let mut part = part.clone();
                part.dice = grown(&part.dice);
                CompiledDeed::Add(self.tables.part(&part))
            }
            Deed::Deal(percent) => CompiledDeed::Deal(*percent),
            Deed::Defend(defence, it) => CompiledDeed::Defend(Guard {
                defence: *defence,
                element: it.element.as_ref().map(|name| self.tables.elements.add(name)),
                only_nonmagical: it.only_nonmagical,
            }),
            Deed::Reduce(dice) => CompiledDeed::Reduce(grown(dice)),
            Deed::AtMost(damage) => CompiledDeed::AtMost(*damage),
            Deed::StayAt(hit_points) => CompiledDeed::StayAt(*hit_points),
            Deed::Heal(dice) => CompiledDeed::Heal(grown(dice)),
            Deed::Regain(it) => CompiledDeed::Regain(self.spending(&it.pool, it.points)?),
            Deed::End(name) => CompiledDeed::End(name.as_ref().map(|it| self.tables.named_one(it))),
            Deed::Skip(name) => CompiledDeed::Skip(self.tables.words.add(name)),
        })
    }

    /// Notes how strong each aura is, so that a weaker one of its name can give way.
    pub(super) fn weigh_auras(&self, rules: &mut [CompiledRule]) {
        let most = |rule: &CompiledRule| {
            let of_deeds = rule.deeds[0].iter().map(|deed| match deed {
                CompiledDeed::Bonus((dice, lowest)) => {
                    (i64::from(dice.highest()) + i64::from(*lowest)).abs()
                }
                CompiledDeed::Ac(shift) => shift.abs().into(),
                CompiledDeed::Add(part) => part.dice.highest().into(),
                CompiledDeed::Reduce(dice) | CompiledDeed::Heal(dice) => dice.highest().into(),
                _ => 0,
            });
            let made = rule
                .makes
                .and_then(|slot| self.unlisted.get(usize::from(slot).checked_sub(self.own.len())?));
            let parts = made.into_iter().flat_map(|it| it.acts()).flat_map(|act| &act.damage);
            of_deeds.chain(parts.map(|part| part.dice.highest().into())).sum::<i64>()
        };
        let auras =
            Vec::from_iter(rules.iter().filter(|it| it.is_aura).map(|it| (it.word, most(it))));
        for rule in rules.iter_mut().filter(|it| it.is_aura) {
            rule.strength = auras.iter().filter(|it| it.0 == rule.word).map(|it| it.1).sum();
        }
    }

    /// Gives a counter to the rules that another can make miss a moment.
    pub(super) fn allow_skips(&mut self, rules: &mut [CompiledRule]) {
        let deeds = rules.iter().flat_map(|rule| &rule.deeds[0]);
        let skipped = deeds
            .filter_map(|it| if let CompiledDeed::Skip(word) = it { Some(*word) } else { None });
        for word in Vec::from_iter(skipped) {
            if let Some(rule) = rules.iter_mut().find(|rule| rule.word == word) {
                rule.skip.get_or_insert_with(|| self.block.add(0, 1));
            }
        }
    }

    pub(super) fn tests(&mut self, clauses: &[Clause]) -> Vec<Test> {
        clauses.iter().map(|clause| self.test(clause)).collect()
    }

    fn test(&mut self, clause: &Clause) -> Test {
        let tables = &mut *self.tables;
        match clause {
            Clause::Below(whom, percent) => Test::Below(*whom, *percent),
            Clause::Under(whom, amount) => Test::Under(*whom, *amount),
            Clause::Has(whom, name) => Test::Has(*whom, tables.named_one(name)),
            Clause::Lacks(whom, name) => Test::Lacks(*whom, tables.named_one(name)),
            Clause::Is(whom, posture) => Test::Is(*whom, *posture),
            Clause::IsA(whom, word) => Test::IsA(*whom, tables.words.add(word)),
            Clause::Challenge(whom, least) => Test::Challenge(*whom, *least),
            Clause::AllyDown => Test::AllyDown,
            Clause::Enemies(least) => Test::Enemies(*least),
            Clause::Round(round) => {
                tables.last_round_asked = tables.last_round_asked.max(*round as u8);
                Test::Round(*round as u8)
            }
            Clause::Left(it) => self.spending(&it.pool, it.points).map_or(Test::Never, Test::Left),
            Clause::Fact(fact) => {
                tables.asked_of_turn.ask_about(*fact);
                Test::Fact(*fact)
            }
            Clause::Spell(level) => Test::Spell(*level as u8),
            Clause::With(tag) => Test::With(tables.words.add(tag)),
            Clause::Deals(element) => Test::Deals(tables.elements.add(element)),
            Clause::By(margin) => Test::By(*margin as i32),
            Clause::Damage(least) => Test::Damage(*least),
            Clause::Save(name) => Test::Save(tables.saves.add(name)),
            Clause::Against(name) => Test::Against(tables.named_one(name)),
            Clause::Not(inner) => Test::Not(self.test(inner).into()),
            Clause::Any(choices) => Test::Any(self.tests(choices)),
            Clause::Never => Test::Never,
        }
    }
}

fn rule_is_nameless(rule: &Rule, holder: Holder<'_>) -> bool {
    rule.name.is_empty() && matches!(holder, Holder::Combatant)
}
