//! A hero as far as it has been worked out, and the numbers that its features' holes name.

use std::sync::Arc;

use super::belongings::{Carried, Known, Worn};
use super::rulebook::Rulebook;
use crate::domain::model::d20::{
    Ability, ChoiceFault, ChoiceKey, ClassRow, Feature, HeroChoices, Need, Pick, Row, RowKind,
    Stat, modifier, same_words,
};
use crate::domain::model::template::Template;

pub type Checked<T = ()> = Result<T, ChoiceFault>;

/// The levels that it has in one class.
#[derive(Clone, Copy)]
pub struct Taken<'a> {
    pub row: &'a Arc<Row>,
    pub class: &'a ClassRow,
    pub level: u32,
}

/// A feature that it has.
#[derive(Clone, Copy)]
pub struct Held<'a> {
    pub feature: &'a Feature,
    pub row: &'a Arc<Row>,
    /// The class that gave it, if one did.
    pub class: Option<usize>,
    /// The weapon whose mastery it is. The holes of any other feature mean the first weapon.
    pub weapon: Option<usize>,
    /// How many of an item it has.
    pub count: u32,
}

pub struct Plan<'a> {
    pub book: &'a Rulebook<'a>,
    pub stated: &'a HeroChoices,
    /// The choices so far, with the typical ones.
    pub chosen: HeroChoices,
    pub classes: Vec<Taken<'a>>,
    pub held: Vec<Held<'a>>,
    /// Every row that it names, whether that gives anything yet or not.
    pub rows: Vec<&'a Arc<Row>>,
    pub picks: Vec<Pick>,
    pub scores: [u32; 6],
    pub weapons: Vec<Carried<'a>>,
    pub armor: Option<Worn<'a>>,
    pub shield: bool,
    pub spells: Vec<Known<'a>>,
}

impl Held<'_> {
    pub fn fault(&self, why: impl std::fmt::Display) -> ChoiceFault {
        let key = match self.row.kind {
            RowKind::Class => ChoiceKey::Class,
            RowKind::Subclass => ChoiceKey::Subclass,
            RowKind::Species => ChoiceKey::Species,
            RowKind::Feat => ChoiceKey::Choices,
            RowKind::Weapon => ChoiceKey::Weapons,
            RowKind::Mastery => ChoiceKey::Masteries,
            RowKind::Armor => ChoiceKey::Armor,
            RowKind::Item => ChoiceKey::Items,
        };
        let (table, row) = (self.row.kind.key(), self.row.name());
        let place = match self.feature.name == row {
            true => format!("the [[{table}]] {row}"),
            false => format!("{} of the [[{table}]] {row}", self.feature.name),
        };
        key.fault(row, format!("in {place}: {why}"))
    }
}

impl<'a> Plan<'a> {
    pub fn new(book: &'a Rulebook<'a>, stated: &'a HeroChoices) -> Self {
        Self {
            book,
            stated,
            chosen: stated.clone(),
            classes: Vec::new(),
            held: Vec::new(),
            rows: Vec::new(),
            picks: Vec::new(),
            scores: [10; 6],
            weapons: Vec::new(),
            armor: None,
            shield: false,
            spells: Vec::new(),
        }
    }

    /// The level in that class, or else the hero's.
    pub fn level(&self, class: Option<usize>) -> u32 {
        class.map_or(self.stated.level(), |class| self.classes[class].level)
    }

    pub fn proficiency(&self) -> i32 {
        (self.stated.level() as i32 + 7) / 4
    }

    pub fn modifier(&self, ability: Ability) -> i32 {
        modifier(self.scores[ability as usize])
    }

    /// The class with the most levels, whose habits a typical hero follows.
    pub fn main(&self) -> Taken<'a> {
        self.classes.iter().copied().rev().max_by_key(|it| it.level).unwrap_or(self.classes[0])
    }

    /// Takes what `row` gives up to the level of `class`.
    pub fn hold(&mut self, row: &'a Arc<Row>, class: Option<usize>, count: u32) {
        let level = self.level(class);
        let is_due = |feature: &&Feature| {
            (feature.level..=feature.last_level).contains(&level)
                && feature.edition.is_none_or(|own| own == self.book.edition)
        };
        let features = std::iter::once(&row.head).chain(&row.features).filter(is_due);
        let held = features.map(|feature| Held { feature, row, class, weapon: None, count });
        self.held.extend(Vec::from_iter(held));
        self.rows.push(row);
    }

    pub fn is_used(&self, held: &Held<'_>) -> bool {
        let name = &held.feature.name;
        let short = name.rsplit_once(':').map_or(name.as_str(), |(_, short)| short);
        !self.stated.without.iter().any(|it| same_words(it, name) || same_words(it, short))
    }

    pub fn has(&self, name: &str) -> bool {
        self.held.iter().any(|held| same_words(&held.feature.name, name) && self.is_used(held))
            || self.spells.iter().any(|known| same_words(&known.spell.name, name))
    }

    pub fn meets(&self, need: &Need, class: Option<usize>) -> bool {
        match need {
            Need::Armor => self.armor.is_some(),
            Need::NoArmor => self.armor.is_none(),
            Need::NoHeavyArmor => !self.armor.is_some_and(|worn| worn.is_heavy()),
            Need::Shield => self.shield,
            Need::NoShield => !self.shield,
            Need::FirstClass => class == Some(0),
            Need::CastsSpells => self.spells.iter().any(|known| known.spell.level > 0),
            Need::Has(name) => self.has(name),
            Need::Lacks(name) => !self.has(name),
        }
    }

    pub fn works(&self, held: &Held<'_>) -> bool {
        self.is_used(held) && held.feature.only_if.iter().all(|need| self.meets(need, held.class))
    }

    /// The features that it uses, and whose needs it meets.
    pub fn working(&self) -> impl Iterator<Item = &Held<'a>> {
        self.held.iter().filter(|held| self.works(held))
    }

    pub fn is_trained(&self, tag: &str) -> bool {
        let first = &self.classes[0].class.trained_first;
        let of_classes = self.classes.iter().flat_map(|taken| &taken.class.trained).chain(first);
        let of_features = self.working().flat_map(|held| &held.feature.trained);
        of_classes.chain(of_features).any(|own| same_words(own, tag))
    }

    /// A number that depends on no feature.
    fn plain_number(&self, name: &str, class: Option<usize>) -> Option<i64> {
        let level = i64::from(self.stated.level());
        Some(match name {
            "level" => self.level(class).into(),
            "hero_level" => level,
            "prof" => self.proficiency().into(),
            "cantrip_dice" => 1 + (level + 1) / 6,
            _ => self.modifier(Ability::ALL.into_iter().find(|it| it.key() == name)?).into(),
        })
    }

    /// A column of that class's table. One that has not begun is 0.
    pub fn column(&self, name: &str, class: Option<usize>) -> Option<i64> {
        let of = |held: &Held<'a>| {
            let (_, column) = held.feature.columns.iter().find(|(own, _)| own == name)?;
            let Some(value) = column.at(self.level(held.class)) else { return Some(0) };
            match value.fill(&|name| self.plain_number(name, held.class)) {
                Ok(Template::Number(number)) => Some(number),
                _ => None,
            }
        };
        self.held.iter().rev().filter(|held| held.class == class).find_map(of)
    }

    fn number(&self, name: &str, held: &Held<'a>) -> Option<i64> {
        let spell_mod = || self.modifier(self.casting_ability(held.class));
        let weapon = self.weapons.get(held.weapon.unwrap_or(0));
        Some(match name {
            "count" => held.count.into(),
            "spell_mod" => spell_mod().into(),
            "spell_dc" => self.spell_numbers(held.class).0.into(),
            "spell_attack" => self.spell_numbers(held.class).1.into(),
            "attacks" => self.attacks().into(),
            "ac" => self.ac().into(),
            "weapon_die" => self.weapon_dice(weapon?).ok()?.sides.into(),
            "weapon_mod" => self.modifier(self.weapon_ability(weapon?)).into(),
            _ => self.plain_number(name, held.class).or_else(|| self.column(name, held.class))?,
        })
    }

    pub fn fill(&self, template: &Template, held: &Held<'a>) -> Checked<Template> {
        template.fill(&|name| self.number(name, held)).map_err(|why| held.fault(why))
    }

    /// A figure of the sheet. It names only plain numbers and columns, so none depends on itself.
    pub fn whole(&self, template: &Template, held: &Held<'a>) -> Checked<i32> {
        let number = |name: &str| {
            let count = (name == "count").then_some(held.count.into());
            count.or(self.plain_number(name, held.class)).or_else(|| self.column(name, held.class))
        };
        match template.fill(&number).map_err(|why| held.fault(why))? {
            Template::Number(number @ -1000..=1000) => Ok(number as i32),
            other => Err(held.fault(format!("{other} must be a number from -1000 to 1000"))),
        }
    }

    /// Refuses any figure that cannot be worked out, so that the sums need not.
    pub fn check_figures(&self) -> Checked {
        for held in &self.held {
            let stats = held.feature.adds.iter().chain(&held.feature.at_least).map(|(_, it)| it);
            for template in stats.chain(&held.feature.unarmored) {
                self.whole(template, held)?;
            }
        }
        Ok(())
    }

    fn figures(&self, stat: Stat, of: fn(&Feature) -> &[(Stat, Template)]) -> Vec<i32> {
        let mut figures = Vec::new();
        for held in &self.held {
            let stated = of(held.feature).iter().filter(|(own, _)| *own == stat);
            let stated = stated.filter(|_| self.works(held));
            figures.extend(stated.filter_map(|(_, figure)| self.whole(figure, held).ok()));
        }
        figures
    }

    /// `base` with all that features add to it, and no less than any of them sets.
    pub fn stat(&self, stat: Stat, base: i32) -> i32 {
        let added: i32 = self.figures(stat, |it| &it.adds).into_iter().sum();
        self.at_least(stat, base + added)
    }

    pub fn at_least(&self, stat: Stat, base: i32) -> i32 {
        self.figures(stat, |it| &it.at_least).into_iter().fold(base, i32::max)
    }

    pub fn attacks(&self) -> u32 {
        self.stat(Stat::Attacks, 1).clamp(1, 8) as u32
    }
}
