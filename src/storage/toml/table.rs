use toml_edit::TableLike;

use super::fault::Fault;
use super::value::{Value, unknown};
use crate::domain::text::same_name;
use crate::storage::error::excerpt;

/// A table all of whose keys are known.
pub struct Table<'a> {
    at: Option<usize>,
    what: &'static str,
    values: Vec<Value<'a>>,
}

impl<'a> Table<'a> {
    /// `what` is the table in a sentence: "a hero".
    pub(super) fn open(
        table: &'a dyn TableLike,
        at: Option<usize>,
        text: &'a str,
        what: &'static str,
        keys: &[&[&'static str]],
        hint: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Self, Fault> {
        let known = || keys.iter().copied().flatten().copied();
        let mut values: Vec<Value<'a>> = Vec::new();
        for (typed, item) in table.iter() {
            let key_at = table.key(typed).and_then(|key| key.span()).map(|span| span.start).or(at);
            // Nearly every key is typed exactly, and folding each known one is slow.
            let exact = known().find(|key| *key == typed);
            let Some(key) = exact.or_else(|| known().find(|key| same_name(key, typed))) else {
                let what = format!("a key of {what}");
                let message = match hint(typed) {
                    Some(hint) => format!("\"{}\" is not {what}; {hint}", excerpt(typed)),
                    None => unknown(&what, typed, known()),
                };
                return Err(Fault::new(key_at, message));
            };
            if values.iter().any(|value| value.key() == key) {
                return Err(Fault::new(key_at, format!("{key} is given twice")));
            }
            values.push(Value::of_item(key, item, key_at, text));
        }
        Ok(Self { at, what, values })
    }

    pub fn values(&self) -> &[Value<'a>] {
        &self.values
    }

    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.values.iter().find(|value| value.key() == key).copied()
    }

    pub fn require(&self, key: &str) -> Result<Value<'a>, Fault> {
        self.get(key).ok_or_else(|| self.fault(format!("{} needs the key {key}", self.what)))
    }

    /// Reads the value of `key`, if there is one.
    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(Value<'a>) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        self.get(key).map(read).transpose()
    }

    /// The items of the list at `key`, which has at most `limit` and may be absent.
    pub fn list(&self, key: &str, limit: usize) -> Result<Vec<Value<'a>>, Fault> {
        Ok(self.optional(key, |value| value.list(limit))?.unwrap_or_default())
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(self.at, message)
    }
}

impl<'a> Value<'a> {
    /// The table that this is, which may have `keys`. `what` is it in a sentence: "a hero".
    pub fn table(self, what: &'static str, keys: &[&[&'static str]]) -> Result<Table<'a>, Fault> {
        self.table_with_hints(what, keys, &|_| None)
    }

    /// The same, where `hint` may know what to write instead of an unknown key.
    pub fn table_with_hints(
        self,
        what: &'static str,
        keys: &[&[&'static str]],
        hint: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Table<'a>, Fault> {
        let table =
            self.as_table().ok_or_else(|| self.wrong("must be a table of keys and values"))?;
        Table::open(table, self.at(), self.text, what, keys, hint)
    }
}
