//! What makes a move, a condition or a combatant's list of moves unplayable.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::act::{Act, Check, DamagePart, Infliction, OnSave, Save, Targets, Worsening};
use super::clause::Clause;
use super::condition::Condition;
use super::limits;
use super::phrases::PhraseError;
use super::spec::{BasicMove, Limits, MoveKind, MoveSpec, PoolPoints, Step, Trigger};
use crate::domain::text::{NameError, check_name, grouped, printable, same_name};

/// What is wrong, and with which key of a file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{key} {cause}")]
pub struct Flaw {
    pub key: &'static str,
    pub cause: FlawCause,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FlawCause {
    #[error("must be a whole number from {} to {}", grouped(*.0.start()), grouped(*.0.end()))]
    OutOfRange(RangeInclusive<i64>),
    #[error("may have at most {0} entries")]
    TooMany(usize),
    #[error("cannot be empty")]
    Empty,
    #[error("has \"{0}\" twice")]
    Twice(String),
    #[error("{0}")]
    Name(NameError),
    #[error("{0}")]
    Phrase(PhraseError),
    #[error("must be one line of at most {} characters", limits::NOTE_LENGTH)]
    Note,
    #[error("cannot be stated together with {0}")]
    Excludes(&'static str),
    #[error("has no meaning without {0}")]
    Needs(&'static str),
    #[error("cannot be stated for a basic move, of which only when can be changed")]
    OfBasic,
    #[error("can only have a save, damage and a condition")]
    RiderKeys,
    #[error("is kept for creatures of no family")]
    Kept,
    #[error("names \"{0}\" itself")]
    OwnStep(String),
    #[error("names \"{0}\", which has steps of its own")]
    NestedStep(String),
    #[error("names {}, but of the basic moves only Attack can be a step", .0.name())]
    BasicStep(BasicMove),
    #[error("names \"{name}\", which is not {what}; {help}")]
    Unknown { name: String, what: &'static str, help: String },
    #[error("names {}, but {reason}", .basic.name())]
    Lacked { basic: BasicMove, reason: &'static str },
}

/// Why a move, a condition, a class, a family or a property cannot be made.
///
/// ```
/// let error = skirmish::MoveSpec::builder("Bite").to_hit(99).build().unwrap_err();
/// assert!(error.to_string().ends_with("to_hit must be a whole number from -20 to 50"));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("in the {what} \"{name}\", {flaw}")]
pub struct DefinitionError {
    what: &'static str,
    name: String,
    flaw: Box<Flaw>,
}

impl DefinitionError {
    pub(crate) fn new(what: &'static str, name: &str, flaw: Flaw) -> Self {
        Self { what, name: printable(name), flaw: flaw.into() }
    }
}

pub type Checked = Result<(), Flaw>;

impl FlawCause {
    pub fn at(self, key: &'static str) -> Flaw {
        Flaw { key, cause: self }
    }
}

pub fn within(key: &'static str, number: impl Into<i64>, range: RangeInclusive<i64>) -> Checked {
    if range.contains(&number.into()) { Ok(()) } else { Err(FlawCause::OutOfRange(range).at(key)) }
}

pub fn at_most<T>(key: &'static str, list: &[T], limit: usize) -> Checked {
    if list.len() <= limit { Ok(()) } else { Err(FlawCause::TooMany(limit).at(key)) }
}

pub fn named(key: &'static str, name: &str) -> Checked {
    check_name(name).map_err(|error| FlawCause::Name(error).at(key))
}

pub fn words(key: &'static str, list: &[String]) -> Checked {
    at_most(key, list, limits::WORDS)?;
    list.iter().try_for_each(|word| named(key, word))
}

pub fn points(key: &'static str, points: &PoolPoints) -> Checked {
    named(key, &points.pool)?;
    within(key, points.points, limits::COUNTER)
}

pub fn distinct<'a>(key: &'static str, names: impl Iterator<Item = &'a str>) -> Checked {
    let mut seen: Vec<&str> = Vec::new();
    for name in names {
        if seen.iter().any(|old| same_name(old, name)) {
            return Err(FlawCause::Twice(printable(name)).at(key));
        }
        seen.push(name);
    }
    Ok(())
}

pub fn parsed<T: FromStr<Err = PhraseError>>(key: &'static str, text: &str) -> Result<T, Flaw> {
    text.parse().map_err(|error| FlawCause::Phrase(error).at(key))
}

fn refuse(is_wrong: bool, key: &'static str, cause: FlawCause) -> Checked {
    if is_wrong { Err(cause.at(key)) } else { Ok(()) }
}

/// A phrase is sound if its text reads back as itself.
fn phrase<T>(key: &'static str, phrase: &T, otherwise: PhraseError) -> Checked
where
    T: Display + PartialEq + FromStr<Err = PhraseError>,
{
    refuse(parsed::<T>(key, &phrase.to_string())? != *phrase, key, FlawCause::Phrase(otherwise))
}

fn clauses(key: &'static str, clauses: &[Clause]) -> Checked {
    at_most(key, clauses, limits::CLAUSES)?;
    clauses.iter().try_for_each(|clause| phrase(key, clause, PhraseError::Clause))
}

fn parts(parts: &[DamagePart]) -> Checked {
    at_most("damage", parts, limits::PARTS)?;
    parts.iter().try_for_each(|part| phrase("damage", part, PhraseError::Part))
}

fn save(save: &Save) -> Checked {
    phrase("save", &Save { on_save: OnSave::None, ..save.clone() }, PhraseError::Save)
}

fn infliction(infliction: &Infliction, has_save: bool) -> Checked {
    infliction.condition.check()?;
    infliction.escape.iter().try_for_each(save)?;
    let repeats_two = infliction.until_save && infliction.escape.is_some();
    refuse(repeats_two, "escape", FlawCause::Excludes("until_save"))?;
    if let Some((worsening, worse)) = &infliction.worsens {
        worse.check()?;
        refuse(!has_save, worsening.key(), FlawCause::Needs("save"))?;
        let is_unrepeated = *worsening == Worsening::SecondFailure && !infliction.until_save;
        refuse(is_unrepeated, worsening.key(), FlawCause::Needs("until_save"))?;
    }
    within("turns", infliction.turns.unwrap_or(1), limits::TURNS)?;
    refuse(infliction.until_save && !has_save, "until_save", FlawCause::Needs("a save to repeat"))
}

impl Condition {
    pub(crate) fn check(&self) -> Checked {
        named("the condition's name", &self.name)?;
        words("fails_saves", &self.fails_saves)?;
        self.harm.iter().try_for_each(|part| phrase("harm", part, PhraseError::Part))?;
        within("deals", self.deals, limits::PERCENT)?;
        within("takes", self.takes, limits::PERCENT)?;
        within("power", self.power, limits::ADDED_POINTS)?;
        within("dodge", self.dodge, limits::ADDED_PERCENT)?;
        within("accuracy", self.accuracy, limits::ADDED_PERCENT)?;
        within("soak", self.soak, limits::ADDED_POINTS)?;
        within("stacks", self.stacks, limits::STACKS)
    }
}

impl Act {
    fn check_all(&self) -> Checked {
        if let Targets::UpTo(count) = self.targets {
            within("targets", count, limits::TARGETS)?;
        }
        match &self.check {
            Check::ToHit { bonus, crit_on } => {
                within("to_hit", *bonus, limits::BONUS)?;
                within("crit_on", *crit_on, limits::CRIT_ON)?;
            }
            Check::Save(own) => save(own)?,
            Check::Avoid | Check::Sure => {}
        }
        parts(&self.damage)?;
        if let Some(exploit) = &self.exploits {
            named("exploits", &exploit.condition)?;
            within("exploits", exploit.percent, limits::PERCENT)?;
        }
        within("drain", self.drain, limits::PERCENT)?;
        self.withers.iter().flat_map(|withers| &withers.save).try_for_each(save)?;
        words("cures", &self.cures)?;
        let has_save = matches!(self.check, Check::Save(_));
        self.inflicts.iter().try_for_each(|own| infliction(own, has_save))?;
        if let Some(rider) = &self.rider {
            rider.save.iter().try_for_each(save)?;
            parts(&rider.damage)?;
            rider.inflicts.iter().try_for_each(|own| infliction(own, rider.save.is_some()))?;
        }
        self.gains.iter().try_for_each(|gains| points("gains", gains))
    }
}

impl Limits {
    fn check(&self) -> Checked {
        within("uses", self.uses.unwrap_or(0), limits::COUNTER)?;
        if let Some(spends) = &self.spends {
            named("spends", &spends.pool)?;
            within("cost", spends.points, limits::COUNTER)?;
        }
        within("cooldown", self.cooldown, limits::COUNTER)?;
        within("ready_in", self.ready_in, limits::COUNTER)?;
        within("recharge", self.recharge.unwrap_or(1), limits::RECHARGE)
    }
}

impl MoveSpec {
    /// All that does not depend on whose move it is.
    pub(crate) fn check(&self) -> Checked {
        named("name", &self.name)?;
        self.limits.check()?;
        clauses("when", self.when.as_deref().unwrap_or_default())?;
        clauses("needs", &self.needs)?;
        if let Some(trigger) = self.trigger {
            let key = if let Trigger::Parry(bonus) = trigger {
                within("parry", bonus, limits::PARRY).map(|()| "parry")?
            } else {
                "trigger"
            };
            refuse(self.quick, "quick", FlawCause::Excludes(key))?;
        }
        match &self.kind {
            MoveKind::Basic(_) => {
                refuse(self.quick, "quick", FlawCause::OfBasic)?;
                refuse(self.trigger.is_some(), "trigger", FlawCause::OfBasic)?;
                refuse(!self.needs.is_empty(), "needs", FlawCause::OfBasic)?;
                refuse(self.limits != Limits::default(), "a limit", FlawCause::OfBasic)
            }
            MoveKind::Act(act) => act.check_all(),
            MoveKind::Steps(steps) => {
                refuse(steps.is_empty(), "steps", FlawCause::Empty)?;
                at_most("steps", steps, limits::STEPS)?;
                steps.iter().try_for_each(|step| self.check_step(step))
            }
        }
    }

    fn check_step(&self, step: &Step) -> Checked {
        named("steps", step.name())?;
        let is_itself = same_name(step.name(), &self.name);
        refuse(is_itself, "steps", FlawCause::OwnStep(printable(&self.name)))?;
        match step {
            Step::Own(_) => Ok(()),
            Step::Row(row) => row.check_as_step().and_then(|()| row.check()),
        }
    }

    pub(crate) fn check_as_step(&self) -> Checked {
        match self.kind {
            MoveKind::Act(_) | MoveKind::Basic(BasicMove::Attack) => Ok(()),
            MoveKind::Basic(basic) => Err(FlawCause::BasicStep(basic).at("steps")),
            MoveKind::Steps(_) => Err(FlawCause::NestedStep(printable(&self.name)).at("steps")),
        }
    }
}
