//! A value of any shape, drawn at random.

use super::arsenal::Arsenal;
use crate::domain::chance::Chance;
use crate::domain::model::creature::CreatureSpec;
use crate::domain::model::member::Member;
use crate::domain::model::moves::{Act, Condition, Step};
use crate::domain::model::rules::{REACTION, Rule};
use crate::domain::model::under_way::Borne;
use crate::domain::schema::datum::{Datum, Grammar, Held};
use crate::domain::schema::key::Declared;
use crate::domain::schema::keys::{BORNE, RULE};
use crate::domain::schema::shape::{Naming, Shape, Unit};

impl Arsenal {
    fn any_of(&mut self, all: &[impl AsRef<str>]) -> Option<String> {
        let place = (!all.is_empty()).then(|| self.draw.roller.below(all.len() as u32))?;
        Some(all[place as usize].as_ref().to_owned())
    }

    fn name(&mut self, naming: Naming) -> Option<String> {
        match naming {
            Naming::Own | Naming::Label | Naming::Rule => self.any_of(&["Knack", "Old Trick"]),
            Naming::Note | Naming::Free => self.any_of(&["Keen Smell", "\"Flies\" [60 ft.]"]),
            Naming::Harm if self.chance(40) => self.name(Naming::Condition),
            // The last is a weakness of zombies and vampires.
            Naming::Element | Naming::Harm => self.any_of(&["cold", "cold iron", "Fire"]),
            Naming::Save => self.any_of(&["dex", "Con", "wis"]),
            Naming::Condition => Some(self.draw.pick(&self.conditions).name),
            Naming::NewPool => self.any_of(&["slots", "Ki"]),
            Naming::Pool => self.any_of(&self.pools.clone()),
            Naming::Spendable => {
                self.any_of(&[&self.pools[..], &self.moves, &[REACTION.into()]].concat())
            }
            Naming::Tag => self.any_of(&["undead", "large"]),
            Naming::MoveTag => self.any_of(&["weapon", "finesse"]),
            Naming::Combatant => self.any_of(&self.combatants.clone()),
            Naming::Palette => Some("teal".into()),
        }
    }

    fn phrase(&mut self, grammar: Grammar) -> Option<String> {
        let (condition, pool) = (self.name(Naming::Condition)?, self.name(Naming::Pool));
        let whom = self.draw.pick(&["self", "ally", "target"]);
        Some(match (grammar, self.draw.between(0, 11), pool) {
            (Grammar::Clause, 0, _) => format!("{whom} has {condition}"),
            (Grammar::Clause, 1 | 2, _) => format!("{whom} lacks {condition}"),
            (Grammar::Clause, 3, _) => format!("not {}", self.any_of(&grammar.examples())?),
            (Grammar::Clause, 4, _) => format!("against {condition} or {whom} below 50%"),
            (Grammar::Clause, 5, Some(pool)) => format!("1+ {pool} left"),
            (Grammar::Cost, 0..=5, Some(pool)) => pool,
            (Grammar::Deed, 0, Some(pool)) if self.chance(20) => format!("regain 1 {pool}"),
            (Grammar::Deed, 1, _) if self.chance(10) => "skip Knack".into(),
            (Grammar::Deed, 2, _) if self.chance(30) && self.combatants.is_empty() => "end".into(),
            // Most rules look at their owner's own moments, which come first.
            (Grammar::On, 0..=6, _) => {
                let all = grammar.examples();
                self.any_of(&all[..all.len() / 4])?
            }
            _ => self.any_of(&grammar.examples())?,
        })
    }

    fn whole(&mut self, range: &std::ops::RangeInclusive<i64>, unit: Unit) -> i64 {
        let least = *range.start();
        let choices = match unit {
            Unit::Count => [least, least + 1, least + 1, least + 2],
            Unit::D20 => [-2, 2, 4, 15],
            Unit::Percent => [-30, 25, 50, 150],
            Unit::Points => [-1, 1, 2, 3],
            Unit::Face => [4, 5, 6, 6],
        };
        self.draw.pick(&choices).clamp(least, *range.end())
    }

    fn rule(&mut self) -> Option<Rule> {
        self.nesting += 1;
        let mut rule = Rule::default();
        // Until its last key is drawn, a rule may well do nothing.
        self.fill(
            &RULE,
            &mut rule,
            |_| true,
            |it| it.check().err().is_none_or(|flaw| flaw.key == "on"),
        );
        self.nesting -= 1;
        Some(rule).filter(|rule| rule.check().is_ok())
    }

    /// Unless nothing of that shape is at hand.
    pub(super) fn datum(&mut self, key: &Declared, shape: &Shape) -> Option<Datum> {
        Some(match shape {
            Shape::Flag => Datum::Flag(key.default.is_some() || self.chance(70)),
            Shape::Table(_) => Datum::Flag(true),
            Shape::Whole(range, unit) => Datum::Whole(self.whole(range, *unit)),
            Shape::Choice(words) => Datum::Word(self.draw.pick(words)),
            Shape::Name(naming) => Datum::Name(self.name(*naming)?),
            Shape::Phrase(grammar) => {
                Datum::Phrase(grammar.parse(&self.phrase(*grammar)?).unwrap())
            }
            Shape::List(..) if key.path == "order" => {
                let mut names = self.combatants.clone();
                names.sort_by_cached_key(|_| self.draw.roller.below(100));
                names.datum()?
            }
            Shape::List(item, _) => {
                let most = if matches!(**item, Shape::Rule) {
                    self.draw.up_to(3, 4)
                } else {
                    self.draw.pick(&[1, 1, 2])
                };
                let items = Vec::from_iter((0..most).filter_map(|_| self.datum(key, item)));
                Datum::List(Some(items).filter(|items| !items.is_empty())?)
            }
            Shape::Numbers { range, names, limit, .. } => {
                let unit = if *range.start() < 0 { Unit::D20 } else { Unit::Count };
                let each = (0..2.min(*limit))
                    .filter_map(|_| Some((self.name(*names)?, self.whole(range, unit))));
                let mut all = Vec::from_iter(each);
                all.dedup_by(|a, b| a.0 == b.0);
                Datum::Numbers(all)
            }
            Shape::Either(both) => {
                let place = self.draw.between(0, 1) as usize;
                return self.datum(key, &both[place]);
            }
            Shape::Condition => self.draw.pick(&self.conditions).datum()?,
            Shape::Step => match self.any_of(&self.moves.clone()).filter(|_| self.chance(40)) {
                Some(own) => Step::Own(own).datum()?,
                None => {
                    Step::Row(self.any_move("Lash", Act::default().into(), false).into()).datum()?
                }
            },
            Shape::Rule => self.rule()?.datum()?,
            Shape::Borne => {
                let mut borne: Borne = self.draw.pick::<Condition>(&self.conditions).into();
                self.fill(&BORNE, &mut borne, |_| true, |_| true);
                borne.datum()?
            }
            Shape::Member => {
                let imp = CreatureSpec::other("Imp", self.draw.up_to(3, 9), self.draw.dice());
                Box::new(Member::from(imp)).datum()?
            }
            Shape::Picture => Datum::Picture(Box::new("elf".into())),
            Shape::Move | Shape::Leading(_) => return None,
        })
    }
}
