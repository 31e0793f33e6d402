//! The field of a key that the schema declares: its label, guide, default and reading.

use super::field_walk::FieldWalk;
use super::inputs::Slot;
use super::sheet::{Row, capitalised};
use crate::domain::model::moves::{Flaw, FlawCause};
use crate::domain::schema::datum::Datum;
use crate::domain::schema::key::{Declared, Key, Keys, Topic};
use crate::domain::schema::shape::{Names, Shape};
use crate::domain::text::{counted, grouped};

/// The slot of the key at this path.
pub const fn slot(path: &'static str) -> Slot {
    Slot::Key(0, path)
}

/// What a field may hold, and the words for that, if it is a choice.
fn options(key: &Declared) -> Option<Vec<(&'static str, Option<Datum>)>> {
    let mut options = match &key.shape {
        Shape::Flag | Shape::Table(_) => {
            vec![("no", Some(Datum::Flag(false))), ("yes", Some(Datum::Flag(true)))]
        }
        Shape::Choice(words) => Vec::from_iter(words.iter().enumerate().map(|(place, word)| {
            (*key.wording.get(place).unwrap_or(word), Some(Datum::Word(word)))
        })),
        _ => return None,
    };
    if key.default.is_none() {
        options.retain(|(words, _)| *words != key.unstated);
        options.insert(0, (if key.unstated.is_empty() { "none" } else { key.unstated }, None));
    }
    Some(options)
}

impl FieldWalk<'_> {
    fn row_of(&self, key: &Declared) -> Row {
        let (label, is_inner) = (key.label(), key.path.starts_with("rider."));
        let label = if is_inner { format!("  {label}") } else { capitalised(&label) };
        let guide = match &key.shape {
            Shape::Whole(range, _) => {
                format!("{} {} to {}.", key.help, grouped(*range.start()), grouped(*range.end()))
            }
            Shape::Condition => format!("{} Ctrl-O makes one, or changes this one.", key.help),
            Shape::Step => format!("{} Ctrl-O makes one for the rule alone.", key.help),
            _ => key.help.to_owned(),
        };
        let placeholder = match (key.unstated, &key.default) {
            ("", Some(Datum::Whole(_))) => "",
            ("", _) => "none",
            (words, _) => words,
        };
        let row = Row::new(Slot::Key(self.part, key.path), label, guide).or_empty(placeholder);
        if matches!(key.shape, Shape::List(..)) { row.of_items() } else { row }
    }

    /// Asks for each key of a topic that can do something, or is stated.
    pub fn topic<T: 'static>(
        &mut self,
        keys: &Keys<T>,
        topic: Topic,
        it: &mut T,
        known: &dyn Names,
    ) {
        keys.iter()
            .filter(|key| key.topic == topic)
            .for_each(|key| self.fitting(keys, key, it, known));
    }

    /// A key that cannot be stated as things are is taken away, and not asked for.
    pub fn fitting<T: 'static>(
        &mut self,
        keys: &Keys<T>,
        key: &Key<T>,
        it: &mut T,
        known: &dyn Names,
    ) {
        let mut earlier = keys.within(key.split().0).take_while(|other| other.path != key.path);
        let has_rival = key.group.is_some()
            && !key.is_alias
            && earlier.any(|other| other.group == key.group && other.stated(it).is_some());
        let is_stated = key.stated(it).is_some();
        if has_rival || key.lacks(it).is_some() {
            if is_stated {
                key.set(it, None);
            }
        } else if is_stated || key.idle_for_want_of(it).is_none() {
            self.key(key, it, known);
        }
    }

    /// Asks for one key.
    pub fn key<T: 'static>(&mut self, key: &Key<T>, it: &mut T, known: &dyn Names) {
        let (row, old) = (self.row_of(key), key.get(it));
        if let (Shape::Rule, Some(rules)) = (key.shape.item(), &old) {
            let words = match rules.items().len() as u32 {
                0 => "Give it rules".into(),
                count => format!("Edit its {}", counted(count, "rule")),
            };
            return self.rows.push(row.leading_to(words));
        }
        let new = match options(key) {
            Some(options) => {
                let usual = options.iter().position(|(_, option)| *option == old).unwrap_or(0);
                let words = Vec::from_iter(options.iter().map(|(words, _)| *words));
                let chosen = self.place(row, &words, usual);
                (chosen != usual).then(|| options[chosen].1.clone())
            }
            None => self.typed(key, row, old.as_ref(), known),
        };
        if let Some(new) = new.filter(|_| !key.is_alias) {
            key.set(it, new);
        }
    }

    /// What has been typed in place of `old`, if that is right.
    fn typed(
        &mut self,
        key: &Declared,
        row: Row,
        old: Option<&Datum>,
        known: &dyn Names,
    ) -> Option<Option<Datum>> {
        let shown = match old {
            Some(Datum::List(none)) if none.is_empty() && key.default.is_none() => "always".into(),
            _ => old.map(|old| key.shape.show(old)).unwrap_or_default(),
        };
        let (slot, typed) = (row.slot, self.typed_in(row.slot));
        // What a name stands for may have been edited, under the same name.
        let is_named = matches!(key.shape, Shape::Condition | Shape::Step);
        let typed = typed.filter(|typed| is_named || *typed != shown);
        self.defaults.suggest(slot, shown);
        self.rows.push(row);
        let is_needed = matches!(key.default, Some(Datum::Whole(_)))
            || key.is_required && !key.path.contains('.')
            || key.group == Some("check") && !key.path.contains('.');
        let read = match (key.shape.parse(typed?, known), key.shape.numbers()) {
            (Ok(None), Some((range, _))) if is_needed => Err(FlawCause::OutOfRange(range)),
            (Ok(None), None) if is_needed => Err(FlawCause::Empty),
            (read, _) => read,
        };
        let mut new = self.reading.accept(slot, read)?;
        // An item that is still there keeps what its name does not show.
        if let (Some(Datum::List(items)), Some(old)) = (&mut new, old) {
            for item in items {
                let same = |old: &&Datum| key.shape.show(old) == key.shape.show(item);
                *item = old.items().iter().find(same).unwrap_or(item).clone();
            }
        }
        Some(new)
    }

    /// Marks the field at fault, or else the last, unless one is marked already.
    pub fn refuse_key(&mut self, flaw: Flaw) {
        let own = Slot::Key(self.part, flaw.key);
        let mut rows = self.sections.iter().flat_map(|it| &it.rows).chain(&self.rows);
        let is_asked = rows.clone().any(|row| row.slot == own);
        match rows.next_back().filter(|_| !self.reading.has_errors()) {
            Some(_) if is_asked => self.reading.refuse(own, flaw.cause),
            Some(last) => self.reading.refuse(last.slot, flaw),
            None => {}
        }
    }
}
