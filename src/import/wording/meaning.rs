//! What one phrase can mean. The head of `assets/import/wording.txt` lists how each is written.

use crate::domain::dice::Dice;
use crate::domain::model::battlefield::{Range, Reposition};
use crate::domain::model::moves::{Clause, DamagePart, EndsOn, Save, Until};
use crate::domain::model::rules::{Deed, On};
use crate::domain::model::spell::{Area, Shape};
use crate::import::assumptions::Setting;
use crate::import::lexer::Amount;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Subject {
    Itself,
    #[default]
    Target,
    Ally,
}

/// What an effect waits for that no test can ask.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gate {
    /// A run or a leap.
    Charge,
    /// Two attacks of one turn hit the same target.
    TwoHits,
}

/// What it takes to do, where the prose says so and not the section.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Action,
    Quick,
    Reaction,
}

/// When a weapon deals its other damage.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    TwoHands,
    InMelee,
    AtRange,
}

/// What a condition does to its bearer, beside rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bearing {
    NoHealing,
    NoReactions,
    LosesTurn,
    Grounded,
    TakesOut,
}

/// A key of the combatant.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Feature {
    PackTactics,
    MagicWeapons,
    SaveAdvantage,
    LegendaryResistance,
    Fortitude,
    /// An element that stops the regeneration or fortitude of the same entry.
    StoppedBy(String),
    Relentless(u32),
    Regeneration(u32),
    /// It gets past a line, or out of reach, at no cost.
    Slips,
    Resists(String),
    Immune(String),
    Vulnerable(String),
    /// The same, but only against what is nonmagical.
    Mundane,
}

/// A piece of a sentence that names its other actions.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Call {
    /// The part at this place, so many times if that is said.
    Own {
        count: Option<u32>,
        part: usize,
        has_verb: bool,
    },
    /// So many attacks of its choice.
    Attacks(u32, Option<Range>),
    Cast(String),
    /// A spell of its choice, up to this level.
    AnySpell(u32),
    /// The level of the spell before it.
    Level(u32),
    /// What follows may replace so many attacks, of this part if one is named.
    Swap(u32, Option<usize>),
    /// The same, of what went before.
    SwapBack(u32, Option<usize>),
    /// What follows may be only one of the attacks.
    AtMostOne,
    Distinct,
    AnyMix,
    And,
    Or,
    Then,
    /// Another way to do it all.
    Otherwise,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Meaning {
    Stop,
    /// A term of the rules that no phrase took.
    Unread,
    /// A word such as `if` that no phrase took.
    Proviso,
    /// Any other such word.
    Loose,
    WrongMean(Amount),
    Subject(Subject),
    Call(Call),

    /// With no range, it is melee or ranged.
    Attack(Option<Range>),
    SpellAttack,
    Bonus(i32),
    Reach(Range),
    Save {
        save: Save,
        is_late: bool,
    },
    Hit,
    Fail,
    Succeed,
    Either,
    ByFive,
    SecondFailure,
    Half,

    Count(u32),
    Each,
    Area(Area),
    Near(u32),

    Test(Clause),
    /// The attack in hand is this part.
    With(usize),
    /// A test that an ordinary hero always meets.
    Given,
    While(String),
    Gate(Gate),
    Assume(Setting),
    On(On),
    /// At the start, or else the end, of someone's turns.
    EachTurn {
        whose: Subject,
        is_start: bool,
    },
    OnceATurn,
    /// One who saves is safe for the rest of the battle.
    SafeAfter,
    Cooldown,
    Pace(Pace),

    Damage(DamagePart),
    /// The damage that follows is dealt to the subject.
    Suffers,
    /// Other damage, or with none, half of it.
    Instead(Option<DamagePart>),
    Variant(Variant),
    Slay,
    Heal(Dice),
    Ward(Dice),
    Cure(String),
    /// A percent of all its damage, or of that of an element.
    Drain(u32, Option<String>),
    Wither,
    Reposition(Reposition),
    Split,
    /// So many of the creature that the phrase names.
    Summon(Dice),
    /// It may hold its target, and deal no damage.
    GrabInstead,
    Condition(String),
    Bears(Bearing),
    Do(On, Deed),
    Feature(Feature),

    Turns(u32),
    /// Counted in the turns of this one.
    Until(Until, Subject),
    Lasting,
    Repeat,
    Escape(Save),
    EndsOn(EndsOn),
    Concentration,

    /// The sentence's effects are in other entries' numbers already.
    Included,
    /// Why this phrase, the whole sentence, or all the rest of the entry cannot matter.
    Idle(String),
    Void(String),
    Moot(String),
    /// The sentence only adds a detail to what went before.
    Aside,
    /// How the rules only come close.
    Note(String),
}

impl Meaning {
    pub fn has_amount(&self) -> bool {
        matches!(
            self,
            Self::Damage(_) | Self::Instead(_) | Self::Heal(_) | Self::Ward(_) | Self::Do(..)
        )
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (verb, rest) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
        let (first, second) = rest.split_once(' ').unwrap_or((rest, ""));
        let number = || rest.parse().ok();
        Some(match (verb, rest) {
            ("unread", _) => Self::Unread,
            ("subject", _) => Self::Subject(subject(rest)?),
            ("attack", _) => Self::Attack(range(rest)),
            ("spell", "attack") => Self::SpellAttack,
            ("bonus", _) => Self::Bonus(rest.parse().ok().filter(|it| (-20..=50).contains(it))?),
            ("reach", _) => Self::Reach(range(rest)?),
            ("save", _) => Self::Save { save: rest.parse().ok()?, is_late: false },
            ("late", _) => Self::Save { save: rest.parse().ok()?, is_late: true },
            ("hit", _) => Self::Hit,
            ("fail", _) => Self::Fail,
            ("succeed", _) => Self::Succeed,
            ("either", _) => Self::Either,
            ("by", "five") => Self::ByFive,
            ("second", "failure") => Self::SecondFailure,
            ("half", _) => Self::Half,
            ("count", _) => Self::Count(number()?),
            ("each", "") => Self::Each,
            ("area", _) => {
                let shape = Shape::ALL.into_iter().find(|it| it.key() == first)?;
                Self::Area(Area { shape, feet: second.parse().ok()? })
            }
            ("near", _) => Self::Near(number()?),
            ("if", _) => Self::Test(rest.parse().ok()?),
            ("with", _) => Self::With(rest.parse().ok()?),
            ("given", _) => Self::Given,
            ("while", _) => Self::While(rest.into()),
            ("charge", _) => Self::Gate(Gate::Charge),
            ("two", "hits") => Self::Gate(Gate::TwoHits),
            ("assume", _) => Self::Assume(Setting::named(rest)?),
            ("on", _) => Self::On(rest.replace("target ", "enemy ").parse().ok()?),
            ("each", _) => Self::EachTurn { whose: subject(second)?, is_start: first == "start" },
            ("once", "a turn") => Self::OnceATurn,
            ("safe", "after") => Self::SafeAfter,
            ("cooldown", _) => Self::Cooldown,
            ("as", "action") => Self::Pace(Pace::Action),
            ("as", "quick") => Self::Pace(Pace::Quick),
            ("as", "reaction") => Self::Pace(Pace::Reaction),
            ("damage", _) => Self::Damage(rest.parse().ok()?),
            ("suffers", _) => Self::Suffers,
            ("instead", "half") => Self::Instead(None),
            ("instead", _) => Self::Instead(Some(rest.parse().ok()?)),
            ("two", "hands") => Self::Variant(Variant::TwoHands),
            ("in", "melee") => Self::Variant(Variant::InMelee),
            ("at", "range") => Self::Variant(Variant::AtRange),
            ("slay", _) => Self::Slay,
            ("heal", _) => Self::Heal(rest.parse().ok()?),
            ("ward", _) => Self::Ward(rest.parse().ok()?),
            ("cure", _) => Self::Cure(rest.into()),
            ("drain", _) => {
                Self::Drain(first.parse().ok()?, (!second.is_empty()).then(|| second.into()))
            }
            ("wither", _) => Self::Wither,
            ("push", _) => Self::Reposition(Reposition::Push),
            ("pull", _) => Self::Reposition(Reposition::Pull),
            ("summon", _) => Self::Summon(if rest.is_empty() { "1" } else { rest }.parse().ok()?),
            ("split", _) => Self::Split,
            ("grab", "instead") => Self::GrabInstead,
            ("condition", _) => Self::Condition(rest.into()),
            ("bears", "no healing") => Self::Bears(Bearing::NoHealing),
            ("bears", "no reactions") => Self::Bears(Bearing::NoReactions),
            ("bears", "no turns") => Self::Bears(Bearing::LosesTurn),
            ("bears", "no flight") => Self::Bears(Bearing::Grounded),
            ("bears", "no part") => Self::Bears(Bearing::TakesOut),
            ("do", _) => rest
                .split_once(": ")
                .and_then(|(on, deed)| Some(Self::Do(on.parse().ok()?, deed.parse().ok()?)))?,
            ("key", _) => Self::Feature(feature(first, second)?),
            ("turns", _) => Self::Turns(number().filter(|it| (1..=99).contains(it))?),
            ("until", _) => {
                let ends = [
                    ("start", Until::NextTurn),
                    ("end", Until::EndOfNextTurn),
                    ("now", Until::EndOfTurn),
                ];
                Self::Until(ends.into_iter().find(|it| it.0 == first)?.1, subject(second)?)
            }
            ("lasting", _) => Self::Lasting,
            ("repeat", _) => Self::Repeat,
            ("escape", _) => Self::Escape(rest.parse().ok()?),
            ("ends", "damaged") => Self::EndsOn(EndsOn::Damaged),
            ("ends", "attacking") => Self::EndsOn(EndsOn::Attacking),
            ("ends", "attacked") => Self::EndsOn(EndsOn::Attacked),
            ("concentration", _) => Self::Concentration,
            ("included", _) => Self::Included,
            ("idle", _) => Self::Idle(rest.into()),
            ("void", _) => Self::Void(rest.into()),
            ("aside", _) => Self::Aside,
            ("moot", _) => Self::Moot(rest.into()),
            ("note", _) => Self::Note(rest.into()),
            _ => Self::Call(call(verb, rest)?),
        })
    }
}

fn subject(word: &str) -> Option<Subject> {
    let all = [("self", Subject::Itself), ("target", Subject::Target), ("ally", Subject::Ally)];
    all.into_iter().find(|it| it.0 == word).map(|it| it.1)
}

fn range(word: &str) -> Option<Range> {
    [("melee", Range::Melee), ("ranged", Range::Ranged)]
        .into_iter()
        .find(|it| it.0 == word)
        .map(|it| it.1)
}

fn feature(key: &str, value: &str) -> Option<Feature> {
    Some(match key {
        "pack_tactics" => Feature::PackTactics,
        "magic_weapons" => Feature::MagicWeapons,
        "save_advantage" => Feature::SaveAdvantage,
        "legendary_resistance" => Feature::LegendaryResistance,
        "fortitude" => Feature::Fortitude,
        "stopped_by" => Feature::StoppedBy(value.into()),
        "relentless" => Feature::Relentless(value.parse().ok()?),
        "regeneration" => Feature::Regeneration(value.parse().ok()?),
        "slips" => Feature::Slips,
        "resists" => Feature::Resists(value.into()),
        "immune" => Feature::Immune(value.into()),
        "vulnerable_to" => Feature::Vulnerable(value.into()),
        "yields_to_magic" => Feature::Mundane,
        _ => return None,
    })
}

/// Its two values are parted by a comma, since either may be missing.
fn call(verb: &str, rest: &str) -> Option<Call> {
    let (first, second) = rest.split_once(',').map_or((rest, ""), |(a, b)| (a.trim(), b.trim()));
    let (count, part) = (first.parse::<u32>().ok().map(|count| count.min(99)), second.parse().ok());
    Some(match verb {
        "use" | "name" => Call::Own { count, part: part?, has_verb: verb == "use" },
        "attacks" => Call::Attacks(count.unwrap_or(1), range(second)),
        "cast" => Call::Cast(rest.into()),
        "spells" => Call::AnySpell(count?),
        "level" => Call::Level(count?),
        "swap" => Call::Swap(count.unwrap_or(1), part),
        "swapped" => Call::SwapBack(count.unwrap_or(1), part),
        "only" => Call::AtMostOne,
        "distinct" => Call::Distinct,
        "mix" => Call::AnyMix,
        "and" => Call::And,
        "or" => Call::Or,
        "then" => Call::Then,
        "otherwise" => Call::Otherwise,
        _ => return None,
    })
}
