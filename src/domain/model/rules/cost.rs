//! What holds a rule back: its limit, its costs and its saves.

use std::fmt;
use std::str::FromStr;

use crate::domain::model::moves::{PhraseError, PoolPoints, Save, limits, phrases};
use crate::domain::model::words::words;
use crate::domain::text::{fold, same_name};

/// The word for the one reaction that everyone has.
pub const REACTION: &str = "reaction";

/// The name of the pool of a combatant's slots of this level.
pub fn slot_pool(level: u32) -> String {
    format!("slot {level}")
}

/// How soon a rule is ready again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Once {
    /// At anyone's next turn.
    Turn,
    /// At its owner's next turn.
    Round,
    Battle,
    Rest,
}

words!(Once: Turn "turn", Round "round", Battle "battle", Rest "rest");

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cost {
    Reaction,
    /// This turn's quick move.
    Quick,
    /// The lowest slot that is left of this level or above.
    Slot(u32),
    Points(PoolPoints),
}

/// `con 10`, or `con 5+damage`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RuleSave {
    pub save: Save,
    pub plus_damage: bool,
}

/// `ki`, or `2 ki`.
pub(super) fn points(text: &str) -> Result<PoolPoints, PhraseError> {
    let (first, rest) = phrases::first_word(text);
    if first.parse::<f64>().is_err() || rest.is_empty() {
        return Ok(PoolPoints { pool: phrases::name(text.trim())?, points: 1 });
    }
    let points = phrases::number(first, limits::POINTS);
    let points = points.ok_or(PhraseError::Like("up to 999 points of a pool", "2 ki".into()))?;
    Ok(PoolPoints { pool: phrases::name(rest)?, points })
}

impl FromStr for Cost {
    type Err = PhraseError;

    fn from_str(text: &str) -> Result<Self, PhraseError> {
        let folded = fold(text);
        let level = folded.strip_prefix("slot").and_then(|rest| rest.strip_suffix('+'));
        match (folded.as_str(), level) {
            (REACTION, _) => Ok(Self::Reaction),
            ("quick" | "bonus action", _) => Ok(Self::Quick),
            (_, Some(level)) => phrases::number(level, 1..=*limits::SPELL_LEVEL.end())
                .map(Self::Slot)
                .ok_or(PhraseError::Like("a slot of level 1 to 9", "slot 3+".into())),
            _ => points(text).map(Self::Points),
        }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reaction => f.write_str(REACTION),
            Self::Quick => f.write_str("quick"),
            Self::Slot(level) => write!(f, "slot {level}+"),
            // The bare name, unless that would read as another cost.
            Self::Points(it) if it.pool.parse().as_ref() == Ok(self) => f.write_str(&it.pool),
            Self::Points(PoolPoints { pool, points }) => write!(f, "{points} {pool}"),
        }
    }
}

impl FromStr for RuleSave {
    type Err = PhraseError;

    fn from_str(text: &str) -> Result<Self, PhraseError> {
        let base = text.rsplit_once('+').filter(|(_, rest)| same_name(rest, "damage"));
        Ok(Self { save: base.map_or(text, |it| it.0).parse()?, plus_damage: base.is_some() })
    }
}

impl fmt::Display for RuleSave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.save, if self.plus_damage { "+damage" } else { "" })
    }
}
