//! `assets/hunt.toml`.

use std::sync::LazyLock;

use super::VERSION;
use super::parts::{self, TERMS_KEYS, amount, at_least_one, each};
use crate::domain::content::Content;
use crate::domain::creature::Family;
use crate::domain::field::Field;
use crate::domain::hunt::{FamilyRules, Kit, NightRules, RankRules, Rules};
use crate::domain::traits::Traits;
use crate::storage::bundled::content;
use crate::storage::error::FileError;
use crate::storage::files::Source;
use crate::storage::read::Reader;
use crate::storage::toml::{Document, Fault, Table, Value, unknown};

const TEXT: &str = include_str!("../../../assets/hunt.toml");
const KEYS: &[&str] = &["reference_soak", "bane_nights", "kit", "night", "rank", "family_rules"];
/// The traits that a quarry's threat counts.
const TRAIT_KEYS: &[&str] = &["dodge", "critical", "soak", "actions"];
const LARGEST_PACK: i64 = 5;

/// The rules that are built into the binary.
pub fn bundled_rules() -> &'static Rules {
    // The file is part of the source, and a test holds it free of errors.
    static RULES: LazyLock<Rules> = LazyLock::new(|| read_rules(TEXT).unwrap_or_default());
    &RULES
}

/// Rules in the form of `assets/hunt.toml`.
pub fn read_rules(text: &str) -> Result<Rules, FileError> {
    let source = Source::new("hunt.toml", text);
    Document::parse(&source, VERSION)?.read(&[TERMS_KEYS, KEYS], |root| {
        let mut reader = Reader::new(root, content())?;
        let ranks = at_least_one(root, "rank", rank)?;
        Ok(Rules {
            terms: parts::terms(root)?,
            kits: at_least_one(root, "kit", |value| kit(&mut reader, value))?,
            nights: at_least_one(root, "night", |value| night(value, &ranks))?,
            family_rules: at_least_one(root, "family_rules", |value| {
                family_rules(value, content())
            })?,
            reference_soak: amount(root, "reference_soak")?,
            bane_nights: amount(root, "bane_nights")?,
            ranks,
        })
    })
}

fn kit(reader: &mut Reader, value: Value<'_>) -> Result<Kit, Fault> {
    let table = value.table("a kit", &[&["blurb", "hero"]])?;
    let blurb = table.require("blurb")?.name()?.to_owned();
    Ok(Kit { hero: parts::hero(reader, table.require("hero")?)?, blurb })
}

fn night(value: Value<'_>, known: &[RankRules]) -> Result<NightRules, Fault> {
    let keys =
        ["ranks", "threat", "bounty", "reward_percent", "least_health", "most_health", "packs"];
    let table = value.table("a night", &[&keys])?;
    let least = amount(&table, "least_health")?;
    let most = table.require("most_health")?.amount(least.into()..=*parts::AMOUNTS.end())?;
    let known: Vec<_> = known.iter().map(|rules| rules.rank).collect();
    Ok(NightRules {
        ranks: at_least_one(&table, "ranks", |rank| rank.choice(&known, |rank| rank.key()))?,
        threat: amount(&table, "threat")?,
        bounty: amount(&table, "bounty")?,
        reward_percent: amount(&table, "reward_percent")?,
        health: least..=most,
        packs: at_least_one(&table, "packs", |size| size.amount(1..=LARGEST_PACK))?,
    })
}

fn rank(value: Value<'_>) -> Result<RankRules, Fault> {
    let table = value.table(
        "a rank",
        &[&["name", "threat_percent", "bounty_percent", "sure_reward", "rewards"]],
    )?;
    Ok(RankRules {
        rank: parts::rank(table.require("name")?)?,
        threat_percent: amount(&table, "threat_percent")?,
        bounty_percent: amount(&table, "bounty_percent")?,
        sure_reward: table.optional("sure_reward", parts::reward)?,
        rewards: each(&table, "rewards", parts::reward)?,
    })
}

fn family_rules(value: Value<'_>, content: &Content) -> Result<FamilyRules, Fault> {
    let table = value.table(
        "family_rules",
        &[&["family", "least_blow", "loners", "packs", "bosses"], TRAIT_KEYS],
    )?;
    let titles = |key| at_least_one(&table, key, |title| Ok(title.name()?.to_owned()));
    let family = family(&table, content)?;
    Ok(FamilyRules {
        family,
        traits: traits(&table)?,
        least_blow: amount(&table, "least_blow")?,
        loners: titles("loners")?,
        packs: titles("packs")?,
        bosses: titles("bosses")?,
    })
}

fn traits(table: &Table<'_>) -> Result<Traits, Fault> {
    let mut traits = Traits::default();
    for (field, number) in [
        (Field::Dodge, &mut traits.dodge),
        (Field::Critical, &mut traits.critical),
        (Field::Soak, &mut traits.soak),
        (Field::Actions, &mut traits.actions),
    ] {
        if let Some(value) = table.get(field.path()) {
            *number = value.amount(field.range())?;
        }
    }
    Ok(traits)
}

fn family(table: &Table<'_>, content: &Content) -> Result<Family, Fault> {
    let value = table.require("family")?;
    let (name, known) = (value.name()?, content.families.iter().map(Family::name));
    content.family(name).cloned().ok_or_else(|| value.fault(unknown("a known family", name, known)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_rules_have_no_error() {
        assert_eq!(&read_rules(TEXT).unwrap(), bundled_rules());
    }

    #[test]
    fn a_slip_in_the_rules_is_named_with_its_line() {
        let error =
            read_rules(&TEXT.replace("family = \"Witch\"", "family = \"Wich\"")).unwrap_err();
        assert!(error.line.is_some() && error.to_string().ends_with("did you mean \"Witch\"?"));
    }
}
