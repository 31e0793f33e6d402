//! Rows with holes, such as `"{tier}d8+{mod} fire"`, for their owner's numbers.

use std::fmt;

use crate::domain::text::printable;

const FORMULA_LIMIT: usize = 200;

/// A value of a file that has not been given its meaning yet. It prints as inline TOML.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Template {
    Text(String),
    Number(i64),
    Flag(bool),
    List(Vec<Self>),
    /// Its keys are in the order of the file.
    Table(Vec<(String, Self)>),
}

/// What each name in a hole stands for.
pub type Numbers<'a> = &'a dyn Fn(&str) -> Option<i64>;

impl Template {
    /// Works out every hole. A text that is one hole and no more becomes a number.
    pub fn fill(&self, numbers: Numbers<'_>) -> Result<Self, String> {
        Ok(match self {
            Self::Text(text) if text.contains('{') => {
                let filled = fill_text(text, numbers)?;
                filled.parse().map_or(Self::Text(filled), Self::Number)
            }
            Self::List(items) => {
                Self::List(items.iter().map(|item| item.fill(numbers)).collect::<Result<_, _>>()?)
            }
            Self::Table(entries) => {
                let entry = |(key, value): &(String, Self)| Ok((key.clone(), value.fill(numbers)?));
                Self::Table(entries.iter().map(entry).collect::<Result<_, String>>()?)
            }
            plain => plain.clone(),
        })
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        let Self::Table(entries) = self else { return None };
        entries.iter().find(|(own, _)| own == key).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Self::Table(entries) = self else { return None };
        entries.iter_mut().find(|(own, _)| own == key).map(|(_, value)| value)
    }

    /// Gives a table this key, in place of what it had there.
    pub fn set(&mut self, key: &str, value: impl Into<Self>) {
        self.remove(key);
        if let Self::Table(entries) = self {
            entries.push((key.to_owned(), value.into()));
        }
    }

    pub fn remove(&mut self, key: &str) -> Option<Self> {
        let Self::Table(entries) = self else { return None };
        let place = entries.iter().position(|(own, _)| own == key)?;
        Some(entries.remove(place).1)
    }

    /// The items of a list, or else this one value.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    pub fn items_mut(&mut self) -> &mut [Self] {
        if let Self::List(items) = self { items } else { std::slice::from_mut(self) }
    }

    /// Adds an item to a table's list at `key`.
    pub fn push(&mut self, key: &str, item: impl Into<Self>) {
        let mut items = self.remove(key).map_or(Vec::new(), |old| old.items().to_vec());
        items.push(item.into());
        self.set(key, Self::List(items));
    }

    /// Shows `visit` each value at any depth with its key, the inner ones first.
    pub fn walk(&mut self, visit: &mut impl FnMut(&str, &mut Self)) {
        match self {
            Self::List(items) => items.iter_mut().for_each(|item| item.walk(visit)),
            Self::Table(entries) => {
                for (key, value) in entries {
                    value.walk(visit);
                    visit(key, value);
                }
            }
            _ => {}
        }
    }
}

fn fill_text(text: &str, numbers: Numbers<'_>) -> Result<String, String> {
    let (mut filled, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('{') {
        let unclosed = || format!("\"{}\" lacks a closing brace", printable(text));
        let (hole, after) = after.split_once('}').ok_or_else(unclosed)?;
        filled += &format!("{before}{}", Formula::value(hole, numbers)?);
        rest = after;
    }
    // A modifier of 0 is not written, and one below 0 brings its own sign.
    let filled = (filled + rest).replace("+-", "-").replace("+0 ", " ");
    Ok(filled.strip_suffix("+0").unwrap_or(&filled).to_owned())
}

/// What is left to read of a hole: `+ - * /`, brackets, `min(a, b)` and `max(a, b)`.
struct Formula<'a> {
    rest: &'a str,
    numbers: Numbers<'a>,
}

impl Formula<'_> {
    fn value(hole: &str, numbers: Numbers<'_>) -> Result<i64, String> {
        if hole.len() > FORMULA_LIMIT {
            return Err(format!("a formula may have at most {FORMULA_LIMIT} characters"));
        }
        let mut formula = Formula { rest: hole, numbers };
        let value = formula.sum()?;
        let stray = || format!("\"{}\" is not a formula", printable(hole));
        formula.rest.trim().is_empty().then_some(value).ok_or_else(stray)
    }

    fn take(&mut self, word: &str) -> bool {
        self.rest.trim_start().strip_prefix(word).map(|rest| self.rest = rest).is_some()
    }

    fn sum(&mut self) -> Result<i64, String> {
        let mut total = self.product()?;
        loop {
            total = match () {
                () if self.take("+") => total.saturating_add(self.product()?),
                () if self.take("-") => total.saturating_sub(self.product()?),
                () => return Ok(total),
            };
        }
    }

    /// Division rounds down.
    fn product(&mut self) -> Result<i64, String> {
        let mut total = self.factor()?;
        loop {
            total = match () {
                () if self.take("*") => total.saturating_mul(self.factor()?),
                () if self.take("/") => {
                    total.checked_div_euclid(self.factor()?).ok_or("a formula divides by 0")?
                }
                () => return Ok(total),
            };
        }
    }

    fn sum_before(&mut self, end: &str) -> Result<i64, String> {
        let value = self.sum()?;
        self.take(end).then_some(value).ok_or_else(|| format!("a formula lacks a \"{end}\""))
    }

    fn factor(&mut self) -> Result<i64, String> {
        match () {
            () if self.take("-") => Ok(self.factor()?.saturating_neg()),
            () if self.take("(") => self.sum_before(")"),
            () if self.take("min(") => Ok(self.sum_before(",")?.min(self.sum_before(")")?)),
            () if self.take("max(") => Ok(self.sum_before(",")?.max(self.sum_before(")")?)),
            () => {
                let rest = self.rest.trim_start();
                let end = rest.find(|c: char| !c.is_alphanumeric() && c != '_');
                let word;
                (word, self.rest) = rest.split_at(end.unwrap_or(rest.len()));
                let unknown = || format!("\"{word}\" is no number that a formula may name");
                word.parse().ok().or_else(|| (self.numbers)(word)).ok_or_else(unknown)
            }
        }
    }
}

impl From<&str> for Template {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl FromIterator<Self> for Template {
    fn from_iter<I: IntoIterator<Item = Self>>(items: I) -> Self {
        Self::List(items.into_iter().collect())
    }
}

impl From<u32> for Template {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl fmt::Display for Template {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // JSON's escapes are TOML's too.
        let quoted = |text: &str| serde_json::Value::from(text);
        match self {
            Self::Text(text) => quoted(text).fmt(out),
            Self::Number(number) => number.fmt(out),
            Self::Flag(flag) => flag.fmt(out),
            Self::List(items) => {
                write!(out, "[{}]", Vec::from_iter(items.iter().map(Self::to_string)).join(", "))
            }
            Self::Table(entries) => {
                let entry = |(key, value): &(String, Self)| format!("{} = {value}", quoted(key));
                write!(out, "{{ {} }}", Vec::from_iter(entries.iter().map(entry)).join(", "))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(text: &str) -> Result<String, String> {
        let numbers = |name: &str| match name {
            "mod" => Some(-1),
            "level" => Some(7),
            _ => None,
        };
        Template::from(text).fill(&numbers).map(|it| it.to_string())
    }

    #[test]
    fn holes_are_sums_of_products() {
        assert_eq!(filled("{level/2+1}").unwrap(), "4");
        assert_eq!(filled("{max(1, mod) + min(2, (level+1)/2)}").unwrap(), "3");
        assert_eq!(filled("{14 - mod - 2*level}").unwrap(), "1");
        assert_eq!(filled("{1+level/2}d8+{mod} fire").unwrap(), "\"4d8-1 fire\"");
        assert_eq!(filled("1d8+{mod+1} fire").unwrap(), "\"1d8 fire\"");
    }

    #[test]
    fn a_wrong_hole_is_refused_with_its_cause() {
        assert!(filled("{lvl}").unwrap_err().contains("\"lvl\""));
        assert!(filled("{level").unwrap_err().contains("closing brace"));
        assert!(filled("{1/0}").unwrap_err().contains("by 0"));
    }
}
