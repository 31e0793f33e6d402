use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use toml_edit::{Item, TableLike};

use super::fault::Fault;
use crate::domain::dice::Dice;
use crate::domain::schema::field::{parse_whole, range_rule};
use crate::domain::text::{
    NameError, check_label, check_name, fold, is_control, nearest, same_name,
};
use crate::storage::error::excerpt;

/// The keys of armor and of the Hunt whose number may be written with a percent sign.
const PERCENTAGES: [&str; 4] = ["critical", "cover", "drain", "rest"];

/// Says that `typed` is not `what`, and names the nearest right word or else the choices.
pub fn unknown<'a>(what: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 24;
    let known: Vec<&str> = known.into_iter().collect();
    let help = match nearest(typed, known.iter().copied()) {
        Some(word) => format!("did you mean \"{word}\"?"),
        None if known.len() > SHOWN => format!("choose from {}, ...", known[..SHOWN].join(", ")),
        None => format!("choose from {}", known.join(", ")),
    };
    format!("\"{}\" is not {what}; {help}", excerpt(typed))
}

#[derive(Clone, Copy)]
enum Node<'a> {
    Plain(&'a toml_edit::Value),
    Table(&'a toml_edit::Table),
    Tables(&'a toml_edit::ArrayOfTables),
    Nothing,
}

/// How a table is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// `[party.armor]`
    Header,
    /// `armor = { ... }`
    Braces,
    /// `armor.type = ...`
    Dotted,
}

/// One line of a text that has several.
pub struct Line<'a> {
    pub text: &'a str,
    at: Option<usize>,
}

impl Line<'_> {
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(self.at, message)
    }
}

/// The value of a key, or one item of the list at that key.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    key: &'static str,
    node: Node<'a>,
    key_at: Option<usize>,
    pub(super) text: &'a str,
}

impl<'a> Value<'a> {
    pub(super) fn of_item(
        key: &'static str,
        item: &'a Item,
        key_at: Option<usize>,
        text: &'a str,
    ) -> Self {
        let node = match item {
            Item::Value(value) => Node::Plain(value),
            Item::Table(table) => Node::Table(table),
            Item::ArrayOfTables(tables) => Node::Tables(tables),
            Item::None => Node::Nothing,
        };
        Self { key, node, key_at, text }
    }

    pub fn key(self) -> &'static str {
        self.key
    }

    /// Where it is written. For a table under a header, that is the header.
    pub fn span(self) -> Option<Range<usize>> {
        match self.node {
            Node::Plain(value) => value.span(),
            Node::Table(table) => table.span(),
            Node::Tables(tables) => tables.span(),
            Node::Nothing => None,
        }
    }

    pub fn at(self) -> Option<usize> {
        self.span().map(|span| span.start).or(self.key_at)
    }

    pub fn fault(self, message: impl Into<String>) -> Fault {
        Fault::new(self.at(), message)
    }

    /// `hit_points must be ..., not "ten"`.
    pub fn wrong(self, rule: impl Display) -> Fault {
        let found = match self.node {
            Node::Plain(toml_edit::Value::Array(_)) | Node::Tables(_) => "a list".into(),
            _ if self.is_table() => "a table".into(),
            _ => excerpt(self.typed()),
        };
        self.fault(format!("{} {rule}, not {found}", self.key))
    }

    fn typed(self) -> &'a str {
        self.span().and_then(|span| self.text.get(span)).unwrap_or_default()
    }

    fn plain(self) -> Option<&'a toml_edit::Value> {
        if let Node::Plain(value) = self.node { Some(value) } else { None }
    }

    fn as_str(self) -> Option<&'a str> {
        // Only spaces are trimmed: a line break or a tab in a name is refused, not dropped.
        let is_space = |c: char| c.is_whitespace() && !c.is_control();
        Some(self.plain()?.as_str()?.trim_matches(is_space))
    }

    pub(super) fn as_table(self) -> Option<&'a dyn TableLike> {
        match self.node {
            Node::Table(table) => Some(table),
            _ => Some(self.plain()?.as_inline_table()?),
        }
    }

    pub fn as_whole(self) -> Option<i64> {
        match self.plain()? {
            toml_edit::Value::Integer(number) => Some(*number.value()),
            toml_edit::Value::Float(_) => parse_whole(self.typed()),
            other => {
                let text = other.as_str()?.trim();
                let bare = text
                    .strip_suffix(['%', '\u{ff05}'])
                    .filter(|_| PERCENTAGES.contains(&self.key));
                parse_whole(bare.unwrap_or(text))
            }
        }
    }

    pub fn whole(self, range: RangeInclusive<i64>) -> Result<i64, Fault> {
        let number = self.as_whole().filter(|number| range.contains(number));
        number.ok_or_else(|| self.wrong(range_rule(&range)))
    }

    /// A whole number in a range that starts at 0 or above.
    pub fn amount(self, range: RangeInclusive<i64>) -> Result<u32, Fault> {
        self.whole(range).map(|number| number as u32)
    }

    pub fn flag(self) -> Result<bool, Fault> {
        match fold(self.as_str().unwrap_or(self.typed())).as_str() {
            "true" | "yes" => Ok(true),
            "false" | "no" => Ok(false),
            _ => Err(self.wrong("must be true or false")),
        }
    }

    pub fn dice(self) -> Result<Dice, Fault> {
        let text = self.as_whole().map(|number| number.to_string());
        let text = text.as_deref().or(self.as_str()).unwrap_or_default();
        text.parse().map_err(|error| self.wrong(error))
    }

    /// Text of any length, which may hold anything.
    pub fn text(self) -> Result<&'a str, Fault> {
        self.as_str().ok_or_else(|| self.wrong("must be text in quotes"))
    }

    /// The lines of a text, untrimmed. Each knows its place, if it was typed on a line of its own.
    pub fn lines(self) -> Result<impl Iterator<Item = Line<'a>>, Fault> {
        self.text()?;
        let text = self.plain().and_then(toml_edit::Value::as_str).unwrap_or_default();
        let typed = self.typed();
        // A line break straight after the opening quotes is no part of the text.
        let opening = typed.trim_start_matches(['"', '\'']).starts_with(['\r', '\n']);
        let starts = std::iter::once(0).chain(typed.match_indices('\n').map(|(at, _)| at + 1));
        let mut starts = starts.skip(opening.into());
        Ok(text.lines().map(move |text| {
            let start = starts.next().unwrap_or(0);
            Line { text, at: self.at().map(|at| at + start) }
        }))
    }

    pub fn name(self) -> Result<&'a str, Fault> {
        self.checked(check_name)
    }

    /// A name that may be empty.
    pub fn label(self) -> Result<&'a str, Fault> {
        self.checked(check_label)
    }

    /// A line of prose, which may be longer than a name.
    pub fn sentence(self) -> Result<&'a str, Fault> {
        const LIMIT: usize = 300;
        let text = self.text()?;
        let is_line = text.chars().count() <= LIMIT && !text.contains(is_control);
        let rule = || self.wrong(format!("must be one line of at most {LIMIT} characters"));
        is_line.then_some(text).ok_or_else(rule)
    }

    fn checked(self, check: fn(&str) -> Result<(), NameError>) -> Result<&'a str, Fault> {
        let text = self.text()?;
        check(text).map(|()| text).map_err(|error| self.fault(format!("{} {error}", self.key)))
    }

    /// The choice whose word this is.
    pub fn choice<T: Copy>(self, choices: &[T], word: fn(T) -> &'static str) -> Result<T, Fault> {
        let typed = self.text()?;
        choices.iter().copied().find(|choice| same_name(word(*choice), typed)).ok_or_else(|| {
            let what = format!("a value of {}", self.key);
            self.fault(unknown(&what, typed, choices.iter().copied().map(word)))
        })
    }

    /// The items of a list. One table alone, as under `[party]`, is a list of one.
    pub fn list(self, limit: usize) -> Result<Vec<Self>, Fault> {
        let nodes: Vec<Node<'a>> = match self.node {
            Node::Plain(toml_edit::Value::Array(items)) => items.iter().map(Node::Plain).collect(),
            Node::Tables(tables) => tables.iter().map(Node::Table).collect(),
            node if self.is_table() => vec![node],
            _ => return Err(self.wrong("must be a list in square brackets")),
        };
        let items: Vec<Self> = nodes.into_iter().map(|node| Self { node, ..self }).collect();
        match items.get(limit) {
            Some(extra) => {
                Err(extra.fault(format!("{} may have at most {limit} entries", self.key)))
            }
            None => Ok(items),
        }
    }

    /// The items of a list, or else this one value.
    pub fn one_or_more(self, limit: usize) -> Result<Vec<Self>, Fault> {
        match self.node {
            Node::Plain(value) if !value.is_array() => Ok(vec![self]),
            _ => self.list(limit),
        }
    }

    /// The entries of a table whose keys are the user's own words.
    pub fn entries(self) -> Option<Vec<(&'a str, Self)>> {
        let entry = |(word, item)| (word, Self::of_item(self.key, item, self.at(), self.text));
        Some(self.as_table()?.iter().map(entry).collect())
    }

    /// How it is written, if it is a table or a list of tables under headers.
    pub fn layout(self) -> Option<Layout> {
        match self.node {
            _ if self.as_table().is_some_and(TableLike::is_dotted) => Some(Layout::Dotted),
            Node::Table(_) | Node::Tables(_) => Some(Layout::Header),
            _ => self.is_table().then_some(Layout::Braces),
        }
    }

    pub fn is_table(self) -> bool {
        self.as_table().is_some()
    }

    /// Whether it is a table or a list.
    pub fn is_nested(self) -> bool {
        self.plain().is_none_or(|value| value.is_array() || value.is_inline_table())
    }

    pub fn has_key(self, key: &str) -> bool {
        self.as_table().is_some_and(|table| table.iter().any(|(typed, _)| same_name(typed, key)))
    }
}
