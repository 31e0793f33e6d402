//! A hero's classes, subclasses, species and items.

use super::plan::{Checked, Plan, Taken};
use super::rulebook::unknown;
use crate::domain::model::d20::{ChoiceKey, LEVELS, NONE, RowKind, same_words};

const TYPICAL_SPECIES: &str = "Human";
/// The kind of feat that holds the rules common to all heroes.
const EVERYONE: &str = "everyone";

impl Plan<'_> {
    pub fn take_classes(&mut self) -> Checked {
        let levels = self.stated.classes.iter().map(|it| it.level).chain([self.stated.level()]);
        if let Some(level) = levels.into_iter().find(|it| !LEVELS.contains(&i64::from(*it))) {
            let message = format!("a hero's level must be from 1 to 20, not {level}");
            return Err(ChoiceKey::Level.fault("", message));
        }
        for (place, stated) in self.stated.classes.iter().enumerate() {
            let (name, key) = (stated.class.as_str(), ChoiceKey::Class);
            let row = self.book.require(RowKind::Class, name, (key, name))?;
            if self.classes.iter().any(|earlier| earlier.row.name() == row.name()) {
                return Err(key.fault(name, format!("classes has {} twice", row.name())));
            }
            let class = row.class().ok_or_else(|| key.fault(name, "this class has no hit die"))?;
            self.classes.push(Taken { row, class, level: stated.level });
            self.chosen.classes[place].class = row.name().to_owned();
            self.hold(row, Some(place), 1);
        }
        Ok(())
    }

    pub fn take_subclasses(&mut self) -> Checked {
        let (key, mut taken) = (ChoiceKey::Subclass, Vec::new());
        let all = self.book.all(RowKind::Subclass);
        for name in self.stated.subclasses.iter().flatten().filter(|it| !same_words(it, NONE)) {
            let of = |class: &Taken<'_>| {
                all.iter().find(|row| row.is_subclass_of(class.row) && row.answers_to(name))
            };
            let found = self.classes.iter().enumerate().find_map(|(at, it)| Some((at, *of(it)?)));
            let (place, row) = found.ok_or_else(|| {
                let own = all
                    .iter()
                    .filter(|row| self.classes.iter().any(|class| row.is_subclass_of(class.row)));
                let what = format!("a known subclass of a {}", self.chosen.career());
                key.fault(name, unknown(&what, name, own.map(|row| row.name()).chain([NONE])))
            })?;
            if taken.iter().any(|(earlier, _)| *earlier == place) {
                let class = self.classes[place].row.name();
                return Err(key.fault(name, format!("a {class} has only one subclass")));
            }
            taken.push((place, row));
        }
        if self.stated.subclasses.is_none() {
            for (place, class) in self.classes.iter().enumerate() {
                let name = class.class.typical.subclass.as_deref().unwrap_or(NONE);
                let row = self.book.find(RowKind::Subclass, name);
                taken.extend(row.filter(|row| row.head.level <= class.level).map(|it| (place, it)));
            }
        }
        self.chosen.subclasses = Some(taken.iter().map(|(_, row)| row.name().into()).collect());
        taken.into_iter().for_each(|(place, row)| self.hold(row, Some(place), 1));
        Ok(())
    }

    pub fn take_species(&mut self) -> Checked {
        let name = self.stated.species.as_deref().unwrap_or(TYPICAL_SPECIES);
        self.chosen.species = Some(NONE.into());
        if !same_words(name, NONE) {
            let row = self.book.require(RowKind::Species, name, (ChoiceKey::Species, name))?;
            self.chosen.species = Some(row.name().to_owned());
            self.hold(row, None, 1);
        }
        for row in self.book.all(RowKind::Feat) {
            if row.kinds().iter().any(|kind| kind == EVERYONE) {
                self.hold(row, None, 1);
            }
        }
        Ok(())
    }

    pub fn take_items(&mut self) -> Checked {
        let mut rows = Vec::new();
        for name in self.stated.items.iter().flatten() {
            rows.push(self.book.require(RowKind::Item, name, (ChoiceKey::Items, name))?);
        }
        self.chosen.items = Some(rows.iter().map(|row| row.name().to_owned()).collect());
        for (place, row) in rows.iter().enumerate() {
            if !rows[..place].iter().any(|earlier| earlier.name() == row.name()) {
                let count = rows.iter().filter(|other| other.name() == row.name()).count();
                self.hold(row, None, count as u32);
            }
        }
        Ok(())
    }

    pub fn check_without(&self) -> Checked {
        let names = || self.held.iter().map(|held| held.feature.name.as_str());
        let short = |name: &'_ str| name.rsplit(':').next().unwrap_or_default().to_owned();
        for word in &self.stated.without {
            if !names().any(|name| same_words(name, word) || same_words(&short(name), word)) {
                let what = format!("a feature of this {}", self.chosen.career());
                return Err(ChoiceKey::Without.fault(word, unknown(&what, word, names())));
            }
        }
        Ok(())
    }
}
