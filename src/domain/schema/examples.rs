//! Phrases of each kind, for forms to suggest and for the property tests to draw on.

use super::datum::Grammar;
use crate::domain::model::moves::Fact;
use crate::domain::model::rules::{Moment, On, Verb, Whose};

const TESTS: [&str; 21] = [
    "self below 50%",
    "ally below 50%",
    "target below 50%",
    "ally down",
    "2+ enemies",
    "never",
    "target under 10",
    "target is front",
    "target is back",
    "target is aloft",
    "self is warded",
    "self is concentrating",
    "target is undead",
    "target challenge 2+",
    "round 2+",
    "spell",
    "with weapon",
    "deals fire",
    "by 5+",
    "damage 5+",
    "save dex",
];

const DEEDS: [&str; 19] = [
    "add 1d4",
    "add 2 fire",
    "bonus 1d4",
    "bonus -2",
    "ac +2",
    "ac 16",
    "crit on 19",
    "deal 150%",
    "resist fire",
    "resist all",
    "immune nonmagical fire",
    "vulnerable cold",
    "absorb fire",
    "unresisted fire",
    "reduce 2",
    "at most 2",
    "stay at 1",
    "heal 2",
    "end prone",
];

impl Grammar {
    pub fn examples(self) -> Vec<String> {
        let all = |texts: &[&str]| Vec::from_iter(texts.iter().map(|text| (*text).to_owned()));
        match self {
            Self::Dice => all(&["1", "3", "1d2+1", "1d3-1"]),
            Self::DamagePart => all(&["2", "4 fire", "1d2+2 cold"]),
            Self::Save => all(&["dex 13", "con 10", "wis 15"]),
            Self::RuleSave => all(&["con 10", "con 5+damage", "wis 13"]),
            Self::Challenge => all(&["0", "1/8", "1/4", "1/2", "1", "5"]),
            Self::Cost => all(&["reaction", "quick", "slot 1+", "slot 2+"]),
            Self::Clause => all(&[&TESTS[..], &Fact::ALL.map(Fact::key)].concat()),
            Self::Deed => all(&[&DEEDS[..], &Verb::ALL.map(Verb::key)].concat()),
            Self::On => [Whose::Own, Whose::Enemy, Whose::Ally, Whose::OwnOrAlly]
                .into_iter()
                .flat_map(|whose| Moment::ALL.map(|moment| On { whose, moment }.to_string()))
                .collect(),
        }
    }
}
