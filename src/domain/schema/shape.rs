//! What values a key may have: in a sentence, as a check, and as the text of a form's field.

use std::ops::RangeInclusive;

use super::datum::{Datum, Grammar, Worded};
use crate::domain::model::member::Member;
use crate::domain::model::moves::{Condition, FlawCause, PhraseError, Step, limits, save_name};
use crate::domain::text::{
    check_label, check_name, fold, grouped, is_control, parse_whole, printable, same_name,
};

#[derive(Debug, Clone)]
pub enum Shape {
    Flag,
    Whole(RangeInclusive<i64>, Unit),
    Choice(Vec<&'static str>),
    Name(Naming),
    Phrase(Grammar),
    /// Up to so many. A file may state one without brackets.
    List(Box<Shape>, usize),
    Numbers {
        range: RangeInclusive<i64>,
        names: Naming,
        limit: usize,
        example: &'static str,
    },
    Either(Box<[Shape; 2]>),
    /// It has keys of its own, whose paths start with its name. This is it in a sentence.
    Table(&'static str),
    // Each of these is a name, or a table of its keys.
    Condition,
    Move,
    Step,
    Rule,
    Borne,
    Member,
    Picture,
    /// It decides what the other keys are applied to, so its reader and its writer are by hand.
    Leading(&'static str),
}

/// What a number counts, which says what step of it is small.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// Uses, turns or points of a pool.
    Count,
    /// It is added to a d20, or compared with one.
    D20,
    /// It may be typed with a percent sign.
    Percent,
    /// Hit points or damage.
    Points,
    /// The least face of a d6, which may be typed as `5-6`.
    Face,
}

/// What a name is the name of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// What holds the key.
    Own,
    /// The same, but it may be empty.
    Label,
    /// A line of prose.
    Note,
    /// A word that the rules do not read.
    Free,
    Element,
    /// An element or a condition.
    Harm,
    Save,
    Condition,
    /// A pool that this key makes.
    NewPool,
    Pool,
    /// A pool, a move or a rule.
    Spendable,
    Rule,
    /// A kind or a tag of a combatant.
    Tag,
    /// A name or a tag of a move.
    MoveTag,
    Combatant,
    Palette,
}

/// What the names in a form's text stand for. An error is a sentence.
pub trait Names {
    fn condition(&self, name: &str) -> Result<Condition, String>;

    fn step(&self, name: &str) -> Result<Step, String>;

    fn member(&self, name: &str) -> Result<Member, String>;

    /// Refuses a name that stands for nothing.
    fn mention(&self, naming: Naming, name: &str) -> Result<(), String>;
}

pub const FLAG: Shape = Shape::Flag;
pub const DICE: Shape = Shape::Phrase(Grammar::Dice);
pub const SAVE: Shape = Shape::Phrase(Grammar::Save);

pub fn count(range: RangeInclusive<i64>) -> Shape {
    Shape::Whole(range, Unit::Count)
}

pub fn d20(range: RangeInclusive<i64>) -> Shape {
    Shape::Whole(range, Unit::D20)
}

pub fn percent(range: RangeInclusive<i64>) -> Shape {
    Shape::Whole(range, Unit::Percent)
}

pub fn points(range: RangeInclusive<i64>) -> Shape {
    Shape::Whole(range, Unit::Points)
}

pub fn choice<T: Worded>() -> Shape {
    Shape::Choice(T::words())
}

pub fn list(item: Shape, limit: usize) -> Shape {
    Shape::List(item.into(), limit)
}

pub fn names(naming: Naming) -> Shape {
    list(Shape::Name(naming), limits::WORDS)
}

pub fn tests() -> Shape {
    list(Shape::Phrase(Grammar::Clause), limits::CLAUSES)
}

pub fn rules() -> Shape {
    list(Shape::Rule, limits::RULES)
}

impl Naming {
    pub fn check(self, name: &str) -> Result<(), FlawCause> {
        let is_note = || name.chars().count() <= limits::NOTE_LENGTH && !name.contains(is_control);
        match self {
            Self::Note => is_note().then_some(()).ok_or(FlawCause::Note),
            Self::Label => check_label(name).map_err(FlawCause::Name),
            _ => check_name(name).map_err(FlawCause::Name),
        }
    }

    /// The name as it is kept.
    pub fn read(self, typed: &str) -> Result<String, FlawCause> {
        self.check(typed)?;
        Ok(if self == Self::Save { save_name(typed.trim()) } else { typed.trim().to_owned() })
    }
}

impl Unit {
    /// What is left of `text` without the signs that this unit allows.
    pub fn bare(self, text: &str) -> &str {
        let text = text.trim();
        let bare = match self {
            Self::Percent => text.strip_suffix(['%', '\u{ff05}']),
            Self::Face => text.strip_suffix('6').and_then(|it| {
                it.trim_end().strip_suffix(['-', '–', '—']).filter(|least| !least.is_empty())
            }),
            _ => None,
        };
        bare.unwrap_or(text)
    }
}

fn within(number: Option<i64>, range: &RangeInclusive<i64>) -> Result<i64, FlawCause> {
    number.filter(|it| range.contains(it)).ok_or_else(|| FlawCause::OutOfRange(range.clone()))
}

/// The items between commas.
fn items(text: &str) -> Result<impl Iterator<Item = &str>, FlawCause> {
    let is_thousands =
        |w: &[u8]| w[1] == b',' && [0, 2, 3, 4].iter().all(|at| w[*at].is_ascii_digit());
    if text.as_bytes().windows(5).any(is_thousands) {
        let advice = "commas separate the items here: write a number without them";
        return Err(FlawCause::Said(advice.into()));
    }
    Ok(text.split(',').map(str::trim).filter(|item| !item.is_empty()))
}

impl Shape {
    /// The shape of one of its items, or else itself.
    pub fn item(&self) -> &Self {
        if let Self::List(item, _) = self { item } else { self }
    }

    /// The whole numbers that it may be.
    pub fn numbers(&self) -> Option<(RangeInclusive<i64>, Unit)> {
        match self {
            Self::Whole(range, unit) => Some((range.clone(), *unit)),
            Self::Either(both) => both.iter().find_map(Self::numbers),
            _ => None,
        }
    }

    /// One of its values, in a sentence.
    pub fn what(&self) -> String {
        let between = |range: &RangeInclusive<i64>| {
            format!("from {} to {}", grouped(*range.start()), grouped(*range.end()))
        };
        match self {
            Self::Flag => "true or false".into(),
            Self::Whole(range, _) => format!("a whole number {}", between(range)),
            Self::Choice(words) => {
                Vec::from_iter(words.iter().map(|word| format!("\"{word}\""))).join(", ")
            }
            Self::Name(Naming::Note | Naming::Label) => "text".into(),
            Self::Name(Naming::Condition) => "a condition's name".into(),
            Self::Name(_) => "a name".into(),
            Self::Phrase(grammar) => grammar.what().into(),
            Self::List(item, limit) => format!("{}, or a list of up to {limit}", item.what()),
            Self::Numbers { range, example, .. } => {
                format!("a table such as {{ {example} }}, with numbers {}", between(range))
            }
            Self::Either(both) => format!("{} or {}", both[0].what(), both[1].what()),
            Self::Table(_) => "a table".into(),
            Self::Condition | Self::Borne => "a condition's name or table".into(),
            Self::Move | Self::Step => "a move's name or table".into(),
            Self::Rule => "a rule's table".into(),
            Self::Member => "a combatant's name or table".into(),
            Self::Picture => "a portrait's name or table".into(),
            Self::Leading(what) => (*what).into(),
        }
    }

    pub fn check(&self, datum: &Datum) -> Result<(), FlawCause> {
        let at_most = |length: usize, limit: &usize| {
            if length <= *limit { Ok(()) } else { Err(FlawCause::TooMany(*limit)) }
        };
        match (self, datum) {
            (Self::Whole(range, _), Datum::Whole(number)) => within(Some(*number), range).map(drop),
            (Self::Name(naming), Datum::Name(name)) => naming.check(name),
            (Self::Picture, Datum::Picture(picture)) => Naming::Own.check(picture.name()),
            // A phrase is sound if its text reads back as itself.
            (Self::Phrase(grammar), Datum::Phrase(phrase)) => {
                let read = grammar.parse(&phrase.to_string()).map_err(FlawCause::Phrase)?;
                let unlike = || PhraseError::Like(grammar.what(), read.to_string());
                if read == *phrase { Ok(()) } else { Err(FlawCause::Phrase(unlike())) }
            }
            (Self::List(item, limit), Datum::List(items)) => {
                at_most(items.len(), limit)?;
                items.iter().try_for_each(|datum| item.check(datum))
            }
            (Self::Numbers { range, names, limit, .. }, Datum::Numbers(all)) => {
                at_most(all.len(), limit)?;
                all.iter().enumerate().try_for_each(|(place, (name, number))| {
                    names.check(name)?;
                    if all[..place].iter().any(|(earlier, _)| same_name(earlier, name)) {
                        return Err(FlawCause::Twice(printable(name)));
                    }
                    within(Some(*number), range).map(drop)
                })
            }
            (Self::Either(both), _) => both.iter().try_for_each(|shape| shape.check(datum)),
            _ => datum.check_within(),
        }
    }

    /// Reads the text of a form's field. An empty one leaves the key out.
    pub fn parse(&self, text: &str, known: &dyn Names) -> Result<Option<Datum>, FlawCause> {
        let text = text.trim();
        if text.is_empty() {
            return Ok(None);
        }
        let datum = self.parse_filled(text, known)?;
        self.check(&datum)?;
        for (naming, name) in self.names_in(&datum) {
            known.mention(naming, name).map_err(FlawCause::Said)?;
        }
        Ok(Some(datum))
    }

    fn parse_filled(&self, text: &str, known: &dyn Names) -> Result<Datum, FlawCause> {
        let other = || FlawCause::Said(format!("must be {}", self.what()));
        Ok(match self {
            Self::Flag | Self::Table(_) => match fold(text).as_str() {
                "true" | "yes" => Datum::Flag(true),
                "false" | "no" => Datum::Flag(false),
                _ => return Err(other()),
            },
            Self::Whole(range, unit) => Datum::Whole(within(parse_whole(unit.bare(text)), range)?),
            Self::Choice(words) => {
                Datum::Word(words.iter().find(|word| same_name(word, text)).ok_or_else(other)?)
            }
            Self::Name(naming) => Datum::Name(naming.read(text)?),
            Self::Phrase(grammar) => Datum::Phrase(grammar.parse(text).map_err(FlawCause::Phrase)?),
            Self::List(item, _) => {
                let items = items(text)?.filter(|text| !item.is_always(text));
                Datum::List(items.map(|it| item.parse_filled(it, known)).collect::<Result<_, _>>()?)
            }
            Self::Numbers { range, names, example, .. } => {
                let is_gap = |c: char| c.is_whitespace() || c == '=' || c == ':';
                let pair = |item: &str| {
                    let pair = item.rsplit_once(is_gap).map(|it| (it.0.trim_matches(is_gap), it.1));
                    let (name, number) = pair.filter(|it| !it.0.is_empty()).ok_or_else(|| {
                        let example = example.replace(" =", "");
                        FlawCause::Said(format!("must be names and numbers, such as {example}"))
                    })?;
                    let number = within(parse_whole(number), range)
                        .map_err(|rule| FlawCause::Said(format!("{name} {rule}")))?;
                    Ok((names.read(name)?, number))
                };
                Datum::Numbers(items(text)?.map(pair).collect::<Result<_, FlawCause>>()?)
            }
            Self::Either(both) => (both.iter())
                .find_map(|shape| shape.parse_filled(text, known).ok())
                .ok_or_else(other)?,
            Self::Condition => {
                Datum::Condition(known.condition(text).map_err(FlawCause::Said)?.into())
            }
            Self::Borne => {
                Datum::Borne(Box::new(known.condition(text).map_err(FlawCause::Said)?.into()))
            }
            Self::Step => Datum::Step(known.step(text).map_err(FlawCause::Said)?.into()),
            Self::Member => Datum::Member(known.member(text).map_err(FlawCause::Said)?.into()),
            Self::Move | Self::Rule | Self::Picture | Self::Leading(_) => {
                return Err(FlawCause::Said("cannot be stated as a line of text".into()));
            }
        })
    }

    /// Whether `text` is the word for a list of no tests.
    pub fn is_always(&self, text: &str) -> bool {
        matches!(self, Self::Phrase(Grammar::Clause)) && same_name(text, "always")
    }

    /// The text of a form's field.
    pub fn show(&self, datum: &Datum) -> String {
        match (self, datum) {
            (Self::Numbers { range, .. }, Datum::Numbers(all)) if *range.start() < 0 => {
                Vec::from_iter(all.iter().map(|(name, own)| format!("{name} {own:+}"))).join(", ")
            }
            _ => datum.to_string(),
        }
    }
}
