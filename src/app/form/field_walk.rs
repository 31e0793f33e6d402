//! Fields that are each stated once: a field's row, its default and its reading come from one call.
//!
//! A field that nobody has changed leaves its value as it was, so nothing is lost in being shown.

use std::ops::RangeInclusive;

use super::inputs::{Inputs, Slot};
use super::sheet::{Reading, Row, Section};
use crate::domain::schema::field::{parse_whole, range_rule};
use crate::domain::text::grouped;

/// One walk through the fields of a value.
pub struct FieldWalk<'a> {
    inputs: &'a Inputs,
    pub reading: Reading,
    pub rows: Vec<Row>,
    pub sections: Vec<Section>,
    /// What each field would hold if nothing had been typed.
    pub defaults: Inputs,
}

/// A row that is known by its label.
pub fn row(label: &'static str, guide: impl ToString) -> Row {
    Row::new(Slot::Labelled(label), label, guide).or_empty("none")
}

pub fn whole<T: TryFrom<i64>>(text: &str, range: &RangeInclusive<i64>) -> Result<T, String> {
    let value = parse_whole(text).filter(|value| range.contains(value));
    value.and_then(|value| value.try_into().ok()).ok_or_else(|| range_rule(range))
}

pub fn parsed<T: std::str::FromStr<Err: ToString>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

/// The items between commas.
pub fn items<T>(
    text: &str,
    limit: usize,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    let is_thousands =
        |w: &[u8]| w[1] == b',' && [0, 2, 3, 4].iter().all(|at| w[*at].is_ascii_digit());
    if text.as_bytes().windows(5).any(is_thousands) {
        return Err("commas separate the items here: write a number without them".into());
    }
    let items: Vec<&str> = text.split(',').map(str::trim).filter(|item| !item.is_empty()).collect();
    if items.len() > limit {
        return Err(format!("may list at most {limit}"));
    }
    items.into_iter().map(parse).collect()
}

pub fn joined<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    Vec::from_iter(items.iter().map(show)).join(", ")
}

fn with_range(row: Row, range: &RangeInclusive<i64>) -> Row {
    let guide = format!("{} {} to {}.", row.guide, grouped(*range.start()), grouped(*range.end()));
    Row { guide, ..row }
}

impl<'a> FieldWalk<'a> {
    pub fn new(inputs: &'a Inputs) -> Self {
        let (reading, rows, sections, defaults) = Default::default();
        Self { inputs, reading, rows, sections, defaults }
    }

    /// Makes a section of the rows so far.
    pub fn end_section(&mut self, title: &'static str, button: &'static str) {
        self.sections.push(Section { title, rows: std::mem::take(&mut self.rows), button });
    }

    pub fn has_changed(&self, slot: Slot) -> bool {
        self.inputs.has_changed(slot)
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

    /// A field that may be left empty.
    pub fn optional<T: ToString>(
        &mut self,
        row: Row,
        value: &mut Option<T>,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) {
        let shown = value.as_ref().map(T::to_string).unwrap_or_default();
        self.text(row, shown, value, |text| (!text.is_empty()).then(|| parse(text)).transpose());
    }

    pub fn number<T: TryFrom<i64> + ToString>(
        &mut self,
        row: Row,
        value: &mut T,
        range: RangeInclusive<i64>,
    ) {
        let row = with_range(row, &range).or_empty("");
        self.text(row, value.to_string(), value, |text| whole(text, &range));
    }

    pub fn optional_number(
        &mut self,
        row: Row,
        value: &mut Option<u32>,
        range: RangeInclusive<i64>,
    ) {
        self.optional(with_range(row, &range), value, |text| whole(text, &range));
    }

    /// Up to `limit` items, between commas.
    pub fn list<T: ToString>(
        &mut self,
        row: Row,
        value: &mut Vec<T>,
        limit: usize,
        parse: impl Fn(&str) -> Result<T, String>,
    ) {
        self.text(row.of_items(), joined(value, T::to_string), value, |t| items(t, limit, parse));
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

    pub fn flag(&mut self, row: Row, value: &mut bool) {
        self.choice(row, value, &[("no", false), ("yes", true)]);
    }
}
