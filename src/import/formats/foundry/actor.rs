//! The figures that an actor's formulas name, such as `@prof`.

use serde_json::Value;

use crate::import::block::{Block, ability};
use crate::import::formats::values::{has, words};

/// Before version 10 `system` was called `data`.
pub fn system(json: &Value) -> &Value {
    if has(json, "system") { &json["system"] } else { &json["data"] }
}

pub struct Actor<'a> {
    pub json: &'a Value,
    pub block: &'a Block,
}

impl Actor<'_> {
    pub fn modifier_of(&self, name: &str) -> Option<i64> {
        let casting = words(&system(self.json)["attributes"]["spellcasting"]);
        let place = ability(if name.starts_with("spell") { &casting } else { name });
        place.map(|place| self.block.modifier(place))
    }

    pub fn difficulty_by(&self, name: &str) -> Option<i64> {
        let extra =
            self.term(&words(&system(self.json)["bonuses"]["spell"]["dc"]).replace('@', "?"), 0);
        Some(8 + self.block.proficiency() + self.modifier_of(name)? + extra?)
    }

    /// A formula such as `2 + @prof`, if it has no dice. `modifier` is what `@mod` stands for.
    pub fn sum(&self, formula: &str, modifier: i64) -> Option<i64> {
        formula.replace('-', "+-").split('+').map(|term| self.term(term, modifier)).sum()
    }

    pub fn term(&self, term: &str, modifier: i64) -> Option<i64> {
        let term = term.trim();
        let (sign, term) = term.strip_prefix('-').map_or((1, term), |rest| (-1, rest));
        let factor = |factor: &str| match Vec::from_iter(factor.trim().split('.'))[..] {
            [""] => Some(0),
            ["@mod"] => Some(modifier),
            ["@prof"] | ["@attributes", "prof"] => Some(self.block.proficiency()),
            ["@abilities", name, "mod"] => self.modifier_of(name),
            ["@abilities", name, "dc"] => self.difficulty_by(name),
            ["@attributes", "spelldc"] | ["@attributes", "spell", "dc"] => {
                self.difficulty_by("spell")
            }
            ["@attributes", "spellmod"] | ["@attributes", "spell", "mod"] => {
                self.modifier_of("spell")
            }
            ["@attributes", "spell", "attack"] => {
                Some(self.block.proficiency() + self.modifier_of("spell")?)
            }
            [number] => number.parse::<i16>().ok().map(Into::into),
            _ => None,
        };
        term.split('*')
            .try_fold(sign, |all: i64, it| Some(all * factor(it)?).filter(|it| it.abs() < 1 << 16))
    }
}
