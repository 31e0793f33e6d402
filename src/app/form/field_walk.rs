//! Fields that are each stated once: a field's row, its default and its reading come from one call.
//!
//! A field that nobody has changed leaves its value as it was, so nothing is lost in being shown.

use std::ops::RangeInclusive;

use super::inputs::{Inputs, Slot};
use super::sheet::{Reading, Row, Section};
use crate::domain::schema::shape::Naming;
use crate::domain::text::{parse_whole, range_rule};

/// One walk through the fields of a value.
pub struct FieldWalk<'a> {
    inputs: &'a Inputs,
    pub reading: Reading,
    pub rows: Vec<Row>,
    pub sections: Vec<Section>,
    /// What each field would hold if nothing had been typed.
    pub defaults: Inputs,
    /// Which of several like things the keys are of.
    pub part: usize,
}

/// A row that is known by its label.
pub fn row(label: &'static str, guide: impl ToString) -> Row {
    Row::new(Slot::Labelled(label), label, guide).or_empty("none")
}

pub fn whole<T: TryFrom<i64>>(text: &str, range: &RangeInclusive<i64>) -> Result<T, String> {
    let value = parse_whole(text).filter(|value| range.contains(value));
    value.and_then(|value| value.try_into().ok()).ok_or_else(|| range_rule(range))
}

impl<'a> FieldWalk<'a> {
    pub fn new(inputs: &'a Inputs) -> Self {
        let (reading, rows, sections, defaults) = Default::default();
        Self { inputs, reading, rows, sections, defaults, part: 0 }
    }

    /// Makes a section of the rows so far.
    pub fn end_section(&mut self, title: &'static str, button: &'static str) {
        self.sections.push(Section { title, rows: std::mem::take(&mut self.rows), button });
    }

    /// What the user has put in a field, if anything.
    pub fn typed_in(&self, slot: Slot) -> Option<&'a str> {
        self.inputs.has_changed(slot).then(|| self.inputs.text(slot))
    }

    /// Refuses the field that was asked last.
    pub fn refuse(&mut self, cause: impl ToString) {
        self.rows
            .last()
            .into_iter()
            .for_each(|row| self.reading.refuse(row.slot, cause.to_string()));
    }

    /// `shown` is how `value` is written.
    pub fn text<T>(
        &mut self,
        row: Row,
        shown: String,
        value: &mut T,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) {
        let typed = self.inputs.text(row.slot);
        if self.inputs.has_changed(row.slot)
            && typed != shown
            && let Some(read) = self.reading.accept(row.slot, parse(typed))
        {
            *value = read;
        }
        self.defaults.suggest(row.slot, shown);
        self.rows.push(row);
    }

    /// The name of what the form holds.
    pub fn name(&mut self, guide: &str, name: &mut String) {
        let read = |text: &str| Naming::Own.read(text).map_err(|cause| format!("a name {cause}"));
        self.text(Row::new(Slot::Name, "Name", guide), name.clone(), name, read);
        if name.is_empty() {
            self.refuse("a name cannot be empty");
        }
    }

    /// The place of the chosen option, which is `usual` until another is chosen.
    pub fn place(&mut self, row: Row, options: &[&str], usual: usize) -> usize {
        let slot = row.slot;
        self.defaults.offer(slot, options, usual);
        self.rows.push(row);
        if self.inputs.has_changed(slot) { self.inputs.chosen(slot) } else { usual }
    }

    pub fn choice<T: Copy + PartialEq>(&mut self, row: Row, value: &mut T, options: &[(&str, T)]) {
        let usual = options.iter().position(|(_, option)| option == value).unwrap_or(0);
        let words: Vec<&str> = options.iter().map(|(word, _)| *word).collect();
        *value = options[self.place(row, &words, usual)].1;
    }
}
