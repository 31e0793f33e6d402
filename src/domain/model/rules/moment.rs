//! When a rule is looked at.

use std::fmt;
use std::str::FromStr;

use crate::domain::model::moves::PhraseError;
use crate::domain::model::words::words;
use crate::domain::text::{fold, nearest};

/// A point in a battle. Each is about one combatant, its subject.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Moment {
    RollsInitiative,
    StartsBattle,
    StartsRound,
    #[default]
    StartsTurn,
    EndsTurn,
    HasActed,
    Chooses,
    StartsMove,
    Casts,
    Attacks,
    IsAttacked,
    WouldMiss,
    WouldBeHit,
    Hits,
    Strikes,
    FacesDamage,
    TakesDamage,
    WouldFall,
    Hurts,
    IsHurt,
    Misses,
    IsMissed,
    IsHit,
    Kills,
    Falls,
    Saves,
    WouldFailSave,
    FailsSave,
    PassesSave,
    WouldGet,
    Heals,
    /// By a move or a potion.
    IsHealed,
    /// A short rest has been taken.
    Rests,
}

words!(Moment: RollsInitiative "rolls initiative", StartsBattle "starts battle",
    StartsRound "starts round", StartsTurn "starts turn", EndsTurn "ends turn",
    HasActed "has acted", Chooses "chooses", StartsMove "starts move", Casts "casts",
    Attacks "attacks", IsAttacked "is attacked", WouldMiss "would miss", WouldBeHit "would be hit",
    Hits "hits", Strikes "strikes", FacesDamage "faces damage", TakesDamage "takes damage",
    WouldFall "would fall", Hurts "hurts", IsHurt "is hurt", Misses "misses", IsMissed "is missed",
    IsHit "is hit", Kills "kills", Falls "falls", Saves "saves", WouldFailSave "would fail save",
    FailsSave "fails save", PassesSave "passes save", WouldGet "would get", Heals "heals",
    IsHealed "is healed", Rests "rests");

/// Whose moments a rule looks at.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Whose {
    #[default]
    Own,
    Ally,
    OwnOrAlly,
    Enemy,
}

words!(Whose: OwnOrAlly "self or ally", Ally "ally", Enemy "enemy", Own "self");

/// `enemy starts turn`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct On {
    pub whose: Whose,
    pub moment: Moment,
}

impl Moment {
    /// Whether it is only looked into, so that its rules can cost and change nothing.
    pub fn is_a_question(self) -> bool {
        matches!(self, Self::RollsInitiative | Self::Chooses)
    }
}

impl FromStr for On {
    type Err = PhraseError;

    fn from_str(text: &str) -> Result<Self, PhraseError> {
        let text = fold(&Vec::from_iter(text.split_whitespace()).join(" "));
        let after =
            |whose: Whose| Some((whose, text.strip_prefix(whose.key())?.strip_prefix(' ')?));
        let (whose, rest) = Whose::ALL.into_iter().find_map(after).unwrap_or((Whose::Own, &text));
        let named = |word| Moment::ALL.into_iter().find(|moment| moment.key() == word);
        named(rest).map(|moment| Self { whose, moment }).ok_or_else(|| {
            // "on hit" is nearer to "is hit" by its letters, and means the opposite.
            let verb = format!("{}s", rest.trim_start_matches("on "));
            let as_verb = Moment::ALL
                .into_iter()
                .find(|it| it.key() == verb || it.key() == verb.replace("sss", "sses"));
            let near = as_verb.or(nearest(rest, Moment::ALL.map(Moment::key)).and_then(named));
            let moment = near.unwrap_or(Moment::Hits);
            PhraseError::Like("a moment", Self { whose, moment }.to_string())
        })
    }
}

impl fmt::Display for On {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.whose {
            Whose::Own => f.write_str(self.moment.key()),
            whose => write!(f, "{} {}", whose.key(), self.moment.key()),
        }
    }
}
