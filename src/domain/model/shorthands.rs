//! The keys that are short for rows. The engine plays the rows, and knows none of these names.

use super::rules::{
    Deed, Defence, Elements, Moment, On, Once, Rule, RuleSave, Verb, Whose, slot_pool,
};
use crate::domain::dice::Dice;
use crate::domain::model::moves::{
    Clause, Fact, MoveSpec, OnSave, PoolPoints, Save, Step, Trigger, Worsening,
};
use crate::domain::model::traits::Traits;
use crate::domain::text::same_name;

const REGENERATION: &str = "Regeneration";

/// Each gives the rows that its keys are short for, if they are stated.
const OF_A_COMBATANT: [fn(&Traits) -> Vec<Rule>; 8] = [
    |it| {
        let rule = Rule::on("Pack Tactics", Moment::Attacks).doing(Verb::Advantage);
        only_if(it.pack_tactics, rule.testing([Clause::Fact(Fact::AllyStands)]))
    },
    |it| only_if(it.save_advantage, Rule::on("Sure Saves", Moment::Saves).doing(Verb::Advantage)),
    |it| only_if(it.magic_weapons, Rule::on("Magic Weapons", Moment::Strikes).doing(Verb::Magical)),
    |it| {
        let rule = Rule::on("Legendary Resistance", Moment::WouldFailSave).doing(Verb::Succeed);
        let rule = rule.testing([Clause::Fact(Fact::Concentration).negated()]);
        only_if(it.legendary_resistance > 0, Rule { uses: Some(it.legendary_resistance), ..rule })
    },
    |it| {
        let stoppers = it.fortitude_stopped_by.iter().cloned().map(Clause::Deals);
        let rule = Rule::on("Fortitude", Moment::WouldFall).doing(Deed::StayAt(1));
        let rule =
            rule.testing(stoppers.chain([Clause::Fact(Fact::Critical)]).map(Clause::negated));
        let save = Save { name: "con".into(), difficulty: 5, on_save: OnSave::None };
        only_if(it.fortitude, Rule { save: Some(RuleSave { save, plus_damage: true }), ..rule })
    },
    |it| {
        let rule = Rule::on("Relentless", Moment::WouldFall).doing(Deed::StayAt(1));
        let rule = rule.testing([Clause::Damage(it.relentless + 1).negated()]);
        only_if(it.relentless > 0, Rule { once: Some(Once::Rest), ..rule })
    },
    |it| {
        let heal = Deed::Heal(Dice::of_amount(it.regeneration));
        let mut rules =
            only_if(it.regeneration > 0, Rule::on(REGENERATION, Moment::StartsTurn).doing(heal));
        if it.regeneration > 0 && !it.regeneration_stopped_by.is_empty() {
            let any = Clause::any_of(it.regeneration_stopped_by.iter().cloned().map(Clause::Deals));
            let rule = Rule::on("Regeneration Stopped", Moment::TakesDamage).testing([any]);
            rules.push(rule.doing(Deed::Skip(REGENERATION.into())));
        }
        rules
    },
    |it| {
        let mut rule = Rule::on("Proof Against Plain Weapons", Moment::FacesDamage);
        for (defence, names) in [(Defence::Resist, &it.resists), (Defence::Immune, &it.immune)] {
            for name in names.iter().filter(|name| it.yields(name)) {
                let elements = Elements { element: Some(name.clone()), only_nonmagical: true };
                rule = rule.doing(Deed::Defend(defence, elements));
            }
        }
        only_if(!rule.deeds.is_empty(), rule)
    },
];

fn only_if(is_stated: bool, rule: Rule) -> Vec<Rule> {
    Vec::from_iter(is_stated.then_some(rule))
}

impl Trigger {
    /// The rule of its owner that makes the move of this name.
    fn rule(self, name: &str) -> Rule {
        let moment = match self {
            Self::Start => Moment::StartsBattle,
            Self::Turn => Moment::StartsTurn,
            Self::EnemyTurn => Moment::EndsTurn,
            Self::Attacked => Moment::IsAttacked,
            Self::Parry(_) => Moment::WouldBeHit,
            Self::Hit => Moment::IsHit,
            Self::Missed => Moment::IsMissed,
            Self::Kills => Moment::Kills,
            Self::Falls => Moment::Falls,
        };
        let whose = if self == Self::EnemyTurn { Whose::Enemy } else { Whose::Own };
        let makes = Some(Step::Own(name.to_owned()));
        let rule = Rule { on: On { whose, moment }, makes, ..Rule::on(name, moment) };
        match self {
            Self::Parry(bonus) => rule.doing(Deed::Ac(bonus as i32)),
            _ => rule,
        }
    }
}

impl Traits {
    /// The rows that its keys are short for.
    pub(crate) fn shorthand_rules(&self) -> Vec<Rule> {
        OF_A_COMBATANT.iter().flat_map(|rows| rows(self)).collect()
    }

    /// Those, and the rows that it states. The rules of its moves are apart.
    pub(crate) fn all_rules(&self) -> Vec<Rule> {
        [self.shorthand_rules(), self.rules.clone()].concat()
    }

    /// Its pools, and one for each level of its slots.
    pub(crate) fn all_pools(&self) -> Vec<PoolPoints> {
        let slots = self.slots.iter().zip(1..).filter(|(count, _)| **count > 0);
        let slots =
            slots.map(|(count, level)| PoolPoints { pool: slot_pool(level), points: *count });
        self.pools.iter().cloned().chain(slots).collect()
    }

    /// Whether a rule stands in place of its resistance or immunity to this element.
    pub(crate) fn yields(&self, element: &str) -> bool {
        self.yields_to_magic.iter().any(|it| same_name(it, element))
    }
}

impl MoveSpec {
    /// The rule of its owner that sets it off, if it has a trigger.
    pub(crate) fn trigger_rule(&self) -> Option<Rule> {
        self.trigger.map(|trigger| trigger.rule(&self.name))
    }

    /// The rules that hold while it is made: those that its keys are short for, and its own.
    pub(crate) fn all_rules(&self) -> Vec<Rule> {
        let mut rules = Vec::new();
        if let Some(withers) = self.act().and_then(|act| act.withers.as_ref()) {
            let unless = withers.save.clone().map(|save| RuleSave { save, plus_damage: false });
            rules.push(Rule { unless, ..Rule::on("", Moment::Hurts).doing(Verb::LowerMaximum) });
        }
        for given in self.act().into_iter().flat_map(|act| act.inflictions()) {
            if let Some((Worsening::ByFive, worse)) = &given.worsens {
                let tests = vec![Clause::Against(given.condition.name.clone()), Clause::By(5)];
                let on = On { whose: Whose::Enemy, moment: Moment::FailsSave };
                rules.push(Rule { on, tests, instead: Some(worse.clone()), ..Rule::default() });
            }
        }
        rules.extend_from_slice(&self.rules);
        rules
    }
}
