//! A hero's choices as its sheet, and as the keys of an ordinary combatant.

use std::sync::Arc;

use super::attacks::{number, table};
use super::magic::Cast;
use super::plan::{Checked, Held, Plan};
use super::rulebook::Rulebook;
use crate::domain::model::d20::{
    Ability, CharacterSheet, ChoiceFault, FeatureLine, HeroChoices, Row, RowKind, SpellLine, Stat,
    Status, same_words,
};
use crate::domain::model::spell::Standing;
use crate::domain::model::template::Template;
use crate::domain::text::fold;

/// A hero that is ready to be read.
pub struct Draft<'a> {
    pub sheet: CharacterSheet,
    /// The keys that it has without its features.
    base: Template,
    /// The keys that each feature adds, and the fault that names that feature.
    pub parts: Vec<(Template, ChoiceFault)>,
    weapon_moves: Vec<Template>,
    pub casts: Vec<Cast<'a>>,
    pub cantrips_before_weapons: bool,
    /// What it wears, for its picture.
    pub armor: String,
    /// If it wears no armor, its armor class before a shield and the like.
    pub unarmored: Option<i32>,
    /// Those that a content file gave.
    pub own_rows: Vec<Arc<Row>>,
}

pub fn draft<'a>(book: &'a Rulebook<'a>, choices: &'a HeroChoices) -> Checked<Draft<'a>> {
    let mut plan = Plan::new(book, choices);
    plan.take_classes()?;
    plan.take_subclasses()?;
    plan.take_species()?;
    plan.take_weapons()?;
    plan.take_choices()?;
    plan.take_items()?;
    plan.check_figures()?;
    plan.take_scores()?;
    plan.take_spells()?;
    plan.take_armor()?;
    let masteries = plan.take_masteries()?;
    plan.check_without()?;
    plan.tag_weapons();
    let (weapon_moves, attacks) = plan.weapon_moves()?;
    let sheet = CharacterSheet { masteries, attacks, ..plan.sheet() };
    let part = |held| Ok((plan.part(held)?, held.fault("")));
    let parts = plan.held.iter().filter(|held| !held.feature.keys.is_empty()).map(part);
    let mut own_rows: Vec<Arc<Row>> = Vec::new();
    for row in plan.rows.iter().filter(|row| row.source.is_some()) {
        own_rows.extend((!own_rows.contains(row)).then(|| Arc::clone(row)));
    }
    Ok(Draft {
        base: plan.base(&sheet),
        parts: parts.collect::<Checked<_>>()?,
        sheet,
        weapon_moves,
        casts: plan.casts(),
        cantrips_before_weapons: plan.lives_by_spells(),
        armor: plan.armor.map_or(String::new(), |worn| fold(worn.row.name())),
        unarmored: plan.armor.is_none().then(|| plan.base_ac()),
        own_rows,
    })
}

impl Draft<'_> {
    pub fn weapon_move_count(&self) -> usize {
        self.weapon_moves.len()
    }

    /// The `condition` rows, and the entry with the first `count` parts. Weapons' moves are last.
    pub fn entry(&self, count: usize) -> (Vec<Template>, Template) {
        let mut entry = self.base.clone();
        for (place, (part, _)) in self.parts.iter().enumerate() {
            let Template::Table(keys) = part else { continue };
            // A feature may name what a later one defines.
            let is_defined = |key: &str| ["condition", "pools"].contains(&key);
            for (key, value) in keys.iter().filter(|(key, _)| place < count || is_defined(key)) {
                merge(&mut entry, key, value);
            }
        }
        self.weapon_moves.iter().for_each(|attack| entry.push("moves", attack.clone()));
        (entry.remove("condition").map_or(Vec::new(), |rows| rows.items().to_vec()), entry)
    }
}

/// Lists grow, tables gain keys, and anything else is replaced.
fn merge(entry: &mut Template, key: &str, value: &Template) {
    match (value, entry.get_mut(key)) {
        (Template::Table(more), Some(old @ Template::Table(_))) => {
            more.iter().for_each(|(key, value)| old.set(key, value.clone()));
        }
        (Template::List(items), Some(Template::List(old))) => {
            for item in items {
                // A later move or condition takes the place of one of its name.
                let is_replaced = |it: &Template| {
                    it == item
                        || key != "rules"
                            && it.get("name").is_some_and(|name| Some(name) == item.get("name"))
                };
                match old.iter_mut().find(|it| is_replaced(it)) {
                    Some(same) => same.clone_from(item),
                    None => old.push(item.clone()),
                }
            }
        }
        _ => entry.set(key, value.clone()),
    }
}

fn replace_words(template: &mut Template, words: &[(&str, String)]) {
    match template {
        Template::Text(text) if text.contains("{weapon") => {
            words.iter().for_each(|(hole, word)| *text = text.replace(hole, word))
        }
        Template::List(items) => items.iter_mut().for_each(|it| replace_words(it, words)),
        Template::Table(entries) => entries.iter_mut().for_each(|(_, it)| replace_words(it, words)),
        _ => {}
    }
}

impl<'a> Plan<'a> {
    fn base(&self, sheet: &CharacterSheet) -> Template {
        let saves = Ability::ALL.map(|it| (it.key(), number(self.save(it))));
        let has_reach = self.weapons.first().is_some_and(|it| it.has("missile"));
        let keeps_back =
            has_reach || self.main().class.typical.keeps_back && !sheet.spells.is_empty();
        let mut entry = table([
            ("class", self.main().row.name().into()),
            ("fights_as", Template::Flag(false)),
            ("kind", "humanoid".into()),
            ("hit_points", self.hit_points().into()),
            ("ac", number(self.ac().clamp(1, 41))),
            ("initiative", number(self.stat(Stat::Initiative, self.modifier(Ability::Dex)))),
            ("saves", table(saves)),
            ("rank", if keeps_back { "back" } else { "front" }.into()),
        ]);
        entry.push("tags", "humanoid");
        if self.shield {
            entry.push("tags", "shield");
        }
        if !sheet.slots.is_empty() {
            entry.set("slots", Template::List(sheet.slots.iter().map(|it| (*it).into()).collect()));
        }
        match self.pact_slots() {
            Some((level, count)) if sheet.slots[level as usize - 1] == count => {
                entry.push("regains", Template::Text(format!("slot {level}")));
            }
            Some((level, count)) => {
                let regain = Template::Text(format!("regain {count} slot {level}"));
                let rule = [("name", "Pact Magic".into()), ("on", "rests".into()), ("do", regain)];
                entry.push("rules", table(rule));
            }
            None => {}
        }
        let features =
            sheet.features.iter().filter(|it| it.is_used).map(|it| (&it.name, it.status));
        for (name, status) in features.chain(sheet.spells.iter().map(|it| (&it.name, it.status))) {
            if status == Status::LeftOut {
                entry.push("left_out", name.as_str());
            }
        }
        entry
    }

    /// The keys that one feature adds. Of one that does not work, others may still name these.
    fn part(&self, held: &Held<'a>) -> Checked<Template> {
        let works = self.works(held);
        let mut part = Vec::new();
        for (key, template) in &held.feature.keys {
            if !works && !["condition", "pools"].contains(&key.as_str()) {
                continue;
            }
            let mut template = template.clone();
            if let Some(weapon) = self.weapons.get(held.weapon.unwrap_or(0)) {
                let words = [
                    ("{weapon}", fold(weapon.row.name())),
                    ("{weapon_dice}", self.weapon_dice(weapon)?.text),
                    ("{weapon_element}", weapon.weapon.element.clone()),
                ];
                replace_words(&mut template, &words);
            }
            let mut value = self.fill(&template, held)?;
            match (key.as_str(), &mut value) {
                ("pools", Template::Table(pools)) if !works => {
                    pools.iter_mut().for_each(|(_, size)| *size = number(0));
                }
                ("moves" | "rules", Template::List(items)) => {
                    let mut kept = Vec::new();
                    for mut item in items.drain(..) {
                        if item.get("name").is_none() {
                            let name = held.feature.name.rsplit(": ").next().unwrap_or_default();
                            item.set("name", name);
                        }
                        kept.extend(self.arm(&mut item)?.then_some(item));
                    }
                    *items = kept;
                }
                _ => {}
            }
            part.push((key.clone(), value));
        }
        Ok(Template::Table(part))
    }

    fn sheet(&self) -> CharacterSheet {
        let spell = |spell: &crate::domain::model::spell::Spell| SpellLine {
            name: spell.name.clone(),
            level: spell.level,
            status: match spell.standing {
                Standing::Modelled => Status::Modelled,
                Standing::NoEffect => Status::NoEffect,
                Standing::LeftOut => Status::LeftOut,
            },
        };
        let mut columns: Vec<(String, i64)> = Vec::new();
        for held in self.held.iter().filter(|held| held.class.is_some()) {
            for (name, _) in &held.feature.columns {
                let is_new = !columns.iter().any(|(own, _)| own == name);
                let value = self.column(name, held.class).filter(|_| is_new);
                columns.extend(value.map(|value| (name.clone(), value)));
            }
        }
        let caster = self.held.iter().find(|held| held.feature.casting.is_some());
        CharacterSheet {
            chosen: self.chosen.clone(),
            proficiency: self.proficiency(),
            abilities: self.scores,
            slots: self.slots(),
            casting: caster.map(|held| self.spell_numbers(held.class)),
            columns,
            features: self.feature_lines(),
            spells: self.spells.iter().map(|known| spell(known.spell)).collect(),
            spell_lists: self.spell_lists(),
            picks: self.picks.clone(),
            ..CharacterSheet::default()
        }
    }

    /// Rows of one name are one feature, and a row without a sentence is not listed.
    fn feature_lines(&self) -> Vec<FeatureLine> {
        let mut lines: Vec<FeatureLine> = Vec::new();
        for held in self.held.iter().filter(|held| !held.feature.about.is_empty()) {
            let Held { feature, row, .. } = held;
            let is_heading =
                matches!(row.kind, RowKind::Class | RowKind::Subclass | RowKind::Species);
            if is_heading && std::ptr::eq(*feature, &row.head) {
                continue;
            }
            let about = match self.fill(&feature.about.as_str().into(), held) {
                Ok(Template::Text(filled)) => filled,
                _ => feature.about.clone(),
            };
            match lines.iter_mut().find(|line| same_words(&line.name, &feature.name)) {
                Some(line) => (line.about, line.status) = (about, line.status.max(feature.status)),
                None => lines.push(FeatureLine {
                    name: feature.name.clone(),
                    about,
                    status: feature.status,
                    is_used: self.is_used(held),
                }),
            }
        }
        lines
    }
}
