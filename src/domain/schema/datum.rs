//! The value of any key, and how each type of the model becomes one.

use std::fmt;

use crate::domain::dice::Dice;
use crate::domain::model::battlefield::{Cover, Range, Rank, Reposition, SurpriseRule};
use crate::domain::model::creature::Challenge;
use crate::domain::model::drawing::Picture;
use crate::domain::model::member::Member;
use crate::domain::model::moves::{
    Aim, Clause, Condition, DamagePart, Edge, EndsOn, MoveSpec, OnSave, PhraseError, PoolPoints,
    Save, Step, Targets, Trigger, Until, Withers,
};
use crate::domain::model::rules::{Cost, Deed, On, Once, Rule, RuleSave};
use crate::domain::model::side::Side;
use crate::domain::model::traits::{Tactic, Targeting};
use crate::domain::model::under_way::Borne;
use crate::domain::model::wave::{Rest, TurnOrder};

#[derive(Debug, Clone, PartialEq)]
pub enum Datum {
    Flag(bool),
    Whole(i64),
    /// One of the words of a choice.
    Word(&'static str),
    Name(String),
    Phrase(Phrase),
    List(Vec<Datum>),
    /// Numbers by names of the user's.
    Numbers(Vec<(String, i64)>),
    Condition(Box<Condition>),
    Move(Box<MoveSpec>),
    Step(Box<Step>),
    Rule(Box<Rule>),
    Borne(Box<Borne>),
    Member(Box<Member>),
    Picture(Box<Picture>),
}

/// A type that a key can hold. `None` is a key that is left out.
pub trait Held: Sized {
    fn datum(self) -> Option<Datum>;

    fn of(datum: Option<Datum>) -> Option<Self>;
}

/// Each row says how a type becomes a datum, and which datum becomes it again.
macro_rules! held {
    ($($type:ty: |$own:ident| $there:expr, $datum:pat => $back:expr;)*) => {$(
        impl Held for $type {
            fn datum(self) -> Option<Datum> {
                let $own = self;
                Some($there)
            }

            fn of(datum: Option<Datum>) -> Option<Self> {
                if let Some($datum) = datum { $back } else { None }
            }
        }
    )*};
}

held! {
    bool: |it| Datum::Flag(it), Datum::Flag(it) => Some(it);
    u32: |it| Datum::Whole(it.into()), Datum::Whole(it) => it.try_into().ok();
    i32: |it| Datum::Whole(it.into()), Datum::Whole(it) => it.try_into().ok();
    String: |it| Datum::Name(it), Datum::Name(it) => Some(it);
    Condition: |it| Datum::Condition(it.into()), Datum::Condition(it) => Some(*it);
    MoveSpec: |it| Datum::Move(it.into()), Datum::Move(it) => Some(*it);
    Step: |it| Datum::Step(it.into()), Datum::Step(it) => Some(*it);
    Rule: |it| Datum::Rule(it.into()), Datum::Rule(it) => Some(*it);
    Borne: |it| Datum::Borne(it.into()), Datum::Borne(it) => Some(*it);
    Box<Member>: |it| Datum::Member(it), Datum::Member(it) => Some(it);
    Picture: |it| Datum::Picture(it.into()), Datum::Picture(it) => Some(*it);
    Vec<(String, i32)>:
        |it| Datum::Numbers(it.into_iter().map(|(name, own)| (name, own.into())).collect()),
        Datum::Numbers(it) => Some(it.into_iter().map(|(name, own)| (name, own as i32)).collect());
    Vec<PoolPoints>:
        |it| Datum::Numbers(it.into_iter().map(|own| (own.pool, own.points.into())).collect()),
        Datum::Numbers(it) => Some(
            it.into_iter().map(|(pool, own)| PoolPoints { pool, points: own as u32 }).collect()
        );
    Targets:
        |it| if let Targets::UpTo(count) = it { Datum::Whole(count.into()) } else { Datum::Word("all") },
        it => Some(u32::of(Some(it)).map_or(Targets::All, Targets::UpTo));
    Withers:
        |it| it.save.and_then(Held::datum).unwrap_or(Datum::Flag(true)),
        it => (it != Datum::Flag(false)).then(|| Withers { save: Save::of(Some(it)) });
}

impl<T: Held> Held for Option<T> {
    fn datum(self) -> Option<Datum> {
        self?.datum()
    }

    fn of(datum: Option<Datum>) -> Option<Self> {
        Some(T::of(datum))
    }
}

impl<T: Held> Held for Vec<T> {
    fn datum(self) -> Option<Datum> {
        Some(Datum::List(self.into_iter().filter_map(T::datum).collect()))
    }

    fn of(datum: Option<Datum>) -> Option<Self> {
        let Datum::List(items) = datum? else { return None };
        items.into_iter().map(|item| T::of(Some(item))).collect()
    }
}

/// A type with a word for each of its values.
pub trait Worded {
    fn words() -> Vec<&'static str>;
}

macro_rules! choices {
    ($($type:ident::$all:ident),*) => {$(
        held! {
            $type: |it| Datum::Word(it.key()),
                Datum::Word(word) => $type::$all.into_iter().find(|own| own.key() == word);
        }

        impl Worded for $type {
            fn words() -> Vec<&'static str> {
                $type::$all.map($type::key).into()
            }
        }
    )*};
}

choices! {
    Aim::ALL, Cover::ALL, Edge::ALL, EndsOn::ALL, Once::ALL, OnSave::ALL, Range::ALL, Rank::ALL,
    Reposition::ALL, Rest::ALL, Side::BOTH, SurpriseRule::ALL, Tactic::ALL, Targeting::ALL,
    Trigger::PLAIN, TurnOrder::ALL, Until::ALL
}

macro_rules! phrases {
    ($($type:ident: $what:literal, $error:expr;)*) => {
        /// A value that is typed in a small language of its own.
        #[derive(Debug, Clone, PartialEq)]
        pub enum Phrase {
            $($type($type)),*
        }

        /// Which language.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Grammar {
            $($type),*
        }

        held! {$(
            $type: |it| Datum::Phrase(Phrase::$type(it)), Datum::Phrase(Phrase::$type(it)) => Some(it);
        )*}

        impl Grammar {
            pub fn parse(self, text: &str) -> Result<Phrase, PhraseError> {
                match self {
                    $(Self::$type => text.parse().map(Phrase::$type).map_err($error)),*
                }
            }

            /// One of its phrases, in a sentence.
            pub fn what(self) -> &'static str {
                match self {
                    $(Self::$type => $what),*
                }
            }
        }

        impl fmt::Display for Phrase {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$type(it) => it.fmt(f)),*
                }
            }
        }
    };
}

phrases! {
    Dice: "dice", PhraseError::Dice;
    DamagePart: "dice and perhaps an element", PhraseError::from;
    Save: "a save and its difficulty", PhraseError::from;
    Challenge: "a challenge", PhraseError::Challenge;
    Clause: "a test", PhraseError::from;
    On: "a moment", PhraseError::from;
    Cost: "a cost", PhraseError::from;
    Deed: "a deed", PhraseError::from;
    RuleSave: "a save, perhaps with +damage", PhraseError::from;
}

impl Datum {
    pub fn whole(&self) -> Option<i64> {
        if let Self::Whole(number) = self { Some(*number) } else { None }
    }

    /// The items of a list, or else itself.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }
}

/// What has keys of its own goes by its name.
impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |each: Vec<String>| each.join(", ");
        match self {
            Self::Flag(is_set) => f.write_str(if *is_set { "yes" } else { "no" }),
            Self::Whole(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
            Self::Name(name) => name.fmt(f),
            Self::Phrase(phrase) => phrase.fmt(f),
            Self::List(items) => joined(items.iter().map(Self::to_string).collect()).fmt(f),
            Self::Numbers(all) => {
                joined(all.iter().map(|(name, own)| format!("{name} {own}")).collect()).fmt(f)
            }
            Self::Condition(it) => it.name().fmt(f),
            Self::Move(it) => it.name().fmt(f),
            Self::Step(it) => it.name().fmt(f),
            Self::Rule(it) => it.name.fmt(f),
            Self::Borne(it) => it.condition.name().fmt(f),
            Self::Member(it) => it.name().fmt(f),
            Self::Picture(it) => it.name().fmt(f),
        }
    }
}
