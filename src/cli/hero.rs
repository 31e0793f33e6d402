//! `skirmish hero`: a d20 hero's sheet.

use std::io::Write;

use clap::Args;
use color_eyre::Result;
use color_eyre::eyre::{bail, eyre};
use serde::Serialize;
use serde::ser::SerializeMap;

use super::analysis::{Align, Page};
use super::context::Context;
use super::output::{Output, tell};
use crate::domain::d20::words;
use crate::domain::d20::{Ability, CharacterSheet, Edition, HeroChoices, Status};
use crate::domain::model::member::Member;
use crate::domain::model::player::Player;
use crate::domain::text::{check_new_name, printable};
use crate::storage::Store;

const EXAMPLES: &str = "\
Examples:
  skirmish hero \"Paladin 5\"
  skirmish hero \"Wizard 11\" --edition 2014 --json
  skirmish hero \"Barbarian 3\" --name Korga --save
  skirmish hero Korga --level 4 --save --replace";

/// Show the sheet of a d20 hero, or save one
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Hero {
    /// A class and a level, such as "Paladin 5", or the name of a saved hero
    #[arg(value_name = "NAME", required = true)]
    hero: Vec<String>,
    /// The rules that it follows: 2024 or 2014
    #[arg(long, value_name = "YEAR", value_parser = parse_edition)]
    edition: Option<Edition>,
    /// The same hero at this level
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=20))]
    level: Option<u32>,
    /// Give it this name
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Save it in the roster
    #[arg(long)]
    save: bool,
    /// Let --save take the place of a saved hero of that name
    #[arg(long, requires = "save")]
    replace: bool,
}

fn parse_edition(text: &str) -> Result<Edition, &'static str> {
    text.trim().parse().ok().and_then(Edition::of_year).ok_or("the editions are 2024 and 2014")
}

/// Keeps its keys in their order.
struct ByName<K, V>(Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for ByName<K, V> {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut map = out.serialize_map(Some(self.0.len()))?;
        self.0.iter().try_for_each(|(key, value)| map.serialize_entry(key, value))?;
        map.end()
    }
}

#[derive(Serialize)]
struct Attack<'a> {
    name: &'a str,
    times: u32,
    to_hit: i32,
    damage: &'a str,
}

#[derive(Serialize)]
struct Json<'a> {
    name: &'a str,
    class: &'a str,
    level: u32,
    classes: ByName<&'a str, u32>,
    edition: i64,
    subclass: &'a Option<Vec<String>>,
    species: &'a Option<String>,
    hit_points: u32,
    ac: u32,
    initiative: i32,
    proficiency: i32,
    abilities: ByName<&'static str, u32>,
    saves: ByName<&'static str, i32>,
    slots: &'a [u32],
    spell_dc: Option<u32>,
    spell_attack: Option<i32>,
    columns: ByName<&'a str, i64>,
    attacks: Vec<Attack<'a>>,
    armor: &'a Option<String>,
    shield: Option<bool>,
    masteries: &'a Option<Vec<String>>,
    choices: &'a Option<Vec<String>>,
    spells: Vec<&'a str>,
    items: &'a Option<Vec<String>>,
    without: Vec<&'a str>,
    modelled: Vec<&'a str>,
    no_effect: Vec<&'a str>,
    left_out: Vec<&'a str>,
}

fn features(sheet: &CharacterSheet, status: Status) -> impl Iterator<Item = &str> {
    sheet.features.iter().filter(move |line| line.status == status).map(|line| line.name.as_str())
}

/// Its features that are left out, and whatever else it states as that.
fn left_out<'a>(hero: &'a Player, sheet: &'a CharacterSheet) -> Vec<&'a str> {
    let mut all = Vec::from_iter(features(sheet, Status::LeftOut));
    let stated = hero.traits().left_out.iter().map(String::as_str);
    all.extend(Vec::from_iter(stated.filter(|name| !all.contains(name))));
    all
}

fn json<'a>(hero: &'a Player, sheet: &'a CharacterSheet) -> Json<'a> {
    let chosen = &sheet.chosen;
    let attack = |it: &'a crate::domain::d20::AttackLine| Attack {
        name: &it.name,
        times: it.times,
        to_hit: it.to_hit,
        damage: &it.damage,
    };
    Json {
        name: hero.name(),
        class: hero.class_name(),
        level: chosen.level(),
        classes: ByName(chosen.classes.iter().map(|it| (it.class.as_str(), it.level)).collect()),
        edition: chosen.edition.year(),
        subclass: &chosen.subclasses,
        species: &chosen.species,
        hit_points: hero.max_hit_points(),
        ac: words::armor_class(hero),
        initiative: hero.traits().initiative,
        proficiency: sheet.proficiency,
        abilities: ByName(Ability::ALL.map(|it| (it.key(), sheet.abilities[it as usize])).into()),
        saves: ByName(Ability::ALL.map(|it| (it.key(), words::save(hero, it))).into()),
        slots: &hero.traits().slots,
        spell_dc: sheet.casting.map(|(difficulty, _)| difficulty),
        spell_attack: sheet.casting.map(|(_, attack)| attack),
        columns: ByName(sheet.columns.iter().map(|(name, it)| (name.as_str(), *it)).collect()),
        attacks: sheet.attacks.iter().map(attack).collect(),
        armor: &chosen.armor,
        shield: chosen.shield,
        masteries: &chosen.masteries,
        choices: &chosen.choices,
        spells: sheet.spells.iter().map(|spell| spell.name.as_str()).collect(),
        items: &chosen.items,
        without: sheet
            .features
            .iter()
            .filter(|it| !it.is_used)
            .map(|it| it.name.as_str())
            .collect(),
        modelled: features(sheet, Status::Modelled).collect(),
        no_effect: features(sheet, Status::NoEffect).collect(),
        left_out: left_out(hero, sheet),
    }
}

fn print(hero: &Player, sheet: &CharacterSheet, context: &Context, out: &mut Output) -> Result<()> {
    writeln!(out, "{}: {}\n", printable(hero.name()), words::title(sheet))?;
    let each = |of: &dyn Fn(Ability) -> String| {
        Ability::ALL.map(|it| format!("{} {}", it.key(), of(it))).join("  ")
    };
    let shield = sheet.chosen.shield.filter(|has| *has).map_or("", |_| ", shield");
    let armor = Some(hero.armor().kind()).filter(|kind| !kind.is_empty()).unwrap_or("no armor");
    let mut rows = vec![
        ("Hit points", hero.max_hit_points().to_string()),
        ("Armor class", format!("{} ({armor}{shield})", words::armor_class(hero))),
        ("Initiative", format!("{:+}", hero.traits().initiative)),
        ("Abilities", each(&|it| format!("{:>3}", sheet.abilities[it as usize]))),
        ("Saves", each(&|it| format!("{:>+3}", words::save(hero, it)))),
    ];
    rows.extend(sheet.attacks.iter().map(|line| (line.name.as_str(), words::attack(line))));
    if let Some((difficulty, attack)) = sheet.casting {
        let slots = words::slots(&hero.traits().slots);
        rows.push(("Slots", format!("{slots}; difficulty {difficulty}, attack {attack:+}")));
    }
    let rows = rows.into_iter().map(|(label, value)| [label.to_owned(), value]);
    Page::new(context, out).rows([Align::Left, Align::Left], rows)?;
    writeln!(out)?;
    for line in sheet.features.iter().filter(|it| it.is_used && it.status == Status::Modelled) {
        writeln!(out, "{}. {}", line.name, line.about)?;
    }
    let Json { spells, without, no_effect, left_out, .. } = json(hero, sheet);
    let lists = [
        ("Spells", spells),
        ("Not used", without),
        ("No effect in a fight", no_effect),
        ("Left out", left_out),
    ];
    for (heading, names) in lists.into_iter().filter(|(_, names)| !names.is_empty()) {
        writeln!(out, "\n{heading}: {}.", printable(&names.join(", ")))?;
    }
    Ok(())
}

impl Hero {
    fn find(&self, context: &Context) -> Result<Member> {
        let typed = self.hero.join(" ");
        let [found] = &context.names(|names| names.members("", &typed))?[..] else {
            bail!("\"{}\" is more than one hero: skirmish party lists a party", printable(&typed));
        };
        let Some(old) = found.hero().and_then(Player::choices) else {
            bail!("{} has no level, so it has no sheet: skirmish roster lists it", found.name());
        };
        let mut new = old.at_level(self.level.unwrap_or(old.level()));
        new.edition = self.edition.unwrap_or(old.edition);
        if let Some(name) = &self.name {
            check_new_name(name).map_err(|error| eyre!("a hero's name {error}"))?;
            new.name = name.trim().to_owned();
        } else if old.name == old.career() {
            new = HeroChoices { name: new.career(), ..new };
        }
        Ok(new.rebuild(found, &context.content)?.times(1))
    }

    pub fn run(self, context: &Context, out: &mut Output) -> Result<()> {
        let member = self.find(context)?;
        if self.save {
            let store = Store::locate()?;
            let namesake = store.namesake(member.name());
            if namesake.as_ref().is_some_and(|old| old.member != member) && !self.replace {
                bail!(
                    "{} is in the roster already: --replace takes its place, and --name gives another",
                    member.name()
                );
            }
            store.save_member(namesake.map(|old| old.id).as_ref(), &member)?;
            tell("note", format!("saved {} in the roster", member.name()));
        }
        let Some((hero, d20)) = member.hero().and_then(|hero| Some((hero, hero.d20()?))) else {
            return Ok(());
        };
        if self.json {
            Ok(out.json(&json(hero, &d20.sheet))?)
        } else {
            print(hero, &d20.sheet, context, out)
        }
    }
}
