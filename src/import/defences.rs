//! What a block resists, is immune to and is vulnerable to.

use super::account::{Account, Line, Verdict};
use super::assumptions::{Assumptions, Setting};
use super::block::Block;
use super::lexer::{Kind, has_word, plain, scan};
use crate::domain::model::moves::{Clause, Fact};
use crate::domain::model::rules::{Deed, Defence, Elements, Moment, Rule, Verb};
use crate::domain::model::traits::Traits;

pub const PHYSICAL: [&str; 3] = ["bludgeoning", "piercing", "slashing"];
/// How many of the others are elements. The rest are conditions.
const ELEMENTS: usize = 10;
pub const OTHERS: [&str; 25] = [
    "acid",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "poison",
    "psychic",
    "radiant",
    "thunder",
    "blinded",
    "charmed",
    "deafened",
    "exhaustion",
    "frightened",
    "grappled",
    "incapacitated",
    "invisible",
    "paralyzed",
    "petrified",
    "poisoned",
    "prone",
    "restrained",
    "stunned",
    "unconscious",
];
/// Words that stand for one of those.
const ALSO: [(&str, &str); 6] = [
    ("exhausted", "exhaustion"),
    ("fatigue", "exhaustion"),
    ("paralysis", "paralyzed"),
    ("paralysed", "paralyzed"),
    ("petrification", "petrified"),
    ("charm", "charmed"),
];
/// What sources write for nothing, and what cannot happen in a battle.
const NOTHING: [&str; 15] = [
    "none", "n", "a", "false", "null", "no", "and", "damage", "disease", "diseased", "diseases",
    "confused", "rattled", "ability", "drain",
];
/// These may tell which weapons it is proof against.
const PROVISOS: [&str; 7] = ["from", "that", "by", "against", "except", "in", "only"];
/// These never do.
const CONDITIONS: [&str; 8] =
    ["while", "when", "if", "unless", "until", "during", "form", "threshold"];

pub fn read(block: &Block, assumed: &Assumptions, traits: &mut Traits, account: &mut Account) {
    let Traits { resists, immune, vulnerable_to, yields_to_magic, rules, .. } = traits;
    for (label, text, list) in [
        ("Resistances", &block.resistances, resists),
        ("Immunities", &block.immunities, immune),
        ("Vulnerabilities", &block.vulnerabilities, vulnerable_to),
    ] {
        // Cold iron is a metal, and no element.
        let text =
            plain(text).to_lowercase().replace("cold-", "cold ").replace("cold iron", "iron");
        for group in text.replace("cold forged", "").split([';', '|']).map(str::trim) {
            // No hero's weapon is of such a metal.
            let is_of_metal = has_word(group, &["iron"])
                && has_word(group, &["not", "aren't"])
                && !group.contains("magic");
            let group = group.split(" from ").next().filter(|_| is_of_metal).unwrap_or(group);
            let is_mundane =
                ["nonmagic", "non-magic", "non magic"].iter().any(|it| group.contains(it));
            let words = || scan(group).filter(|it| it.kind == Kind::Word);
            let known = |word: &str| {
                let also = ALSO.iter().find(|it| it.0 == word).map(|it| it.1);
                also.or(PHYSICAL.into_iter().chain(OTHERS).find(|it| *it == word))
            };
            let mut named = Vec::from_iter(words().filter_map(|word| known(word.text)));
            if (is_mundane || group.contains("b/p/s"))
                && !named.iter().any(|it| PHYSICAL.contains(it))
            {
                named.extend(PHYSICAL);
            }
            // A trait of the block says what such a name stands for.
            let is_trait = group.split(',').all(|name| {
                block.entries.iter().any(|it| it.title().eq_ignore_ascii_case(name.trim()))
            });
            // No hero's weapon is silvered unless it is magical.
            let is_trait = is_trait
                || named.is_empty() && has_word(group, &["silver", "silvered", "adamantine"]);
            let says_more = words().any(|word| !word.is_any(&NOTHING)) && !is_trait;
            // Every hero is taken to be good.
            if !is_mundane
                && !named.is_empty()
                && has_word(group, &["magic", "magical"])
                && !has_word(group, &CONDITIONS)
                && !has_word(group, &["except", "evil"])
            {
                let defence = match label {
                    "Resistances" => Defence::Resist,
                    "Immunities" => Defence::Immune,
                    _ => Defence::Vulnerable,
                };
                let of =
                    |it: &&str| Elements { element: Some((*it).into()), only_nonmagical: false };
                let spell = Clause::Spell(0).negated();
                let rule = Rule::on(format!("{label} to magic weapons"), Moment::FacesDamage)
                    .testing([Clause::Fact(Fact::Magical), spell]);
                rules.push(Rule {
                    deeds: named.iter().map(|it| Deed::Defend(defence, of(it))).collect(),
                    ..rule
                });
                continue;
            }
            if has_word(group, &PROVISOS) && !is_mundane
                || has_word(group, &CONDITIONS)
                || named.is_empty() && says_more
            {
                account.lines.push(Line::new(
                    label,
                    Verdict::LeftOut,
                    vec![format!("no rule for \"{group:.160}\"")],
                ));
                continue;
            }
            for word in named {
                // To be vulnerable to a condition is to save against it with disadvantage.
                if label == "Vulnerabilities" && OTHERS[ELEMENTS..].contains(&word) {
                    let rule = Rule::on(format!("Easily {word}"), Moment::Saves);
                    rules.push(
                        rule.testing([Clause::Against(word.into())]).doing(Verb::Disadvantage),
                    );
                    continue;
                }
                let yields = is_mundane && PHYSICAL.contains(&word);
                let is_overcome = yields && assumed.holds(Setting::MagicWeapons);
                if !is_overcome && list.iter().all(|old| old != word) {
                    list.push(word.into());
                    yields_to_magic.extend(
                        (yields && yields_to_magic.iter().all(|old| old != word))
                            .then(|| word.to_owned()),
                    );
                }
            }
        }
    }
}
