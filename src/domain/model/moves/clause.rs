//! The tests that moves wait for, and that rules apply under.

use std::fmt;
use std::str::FromStr;

use super::limits;
use super::phrases::{PhraseError, first_word, name, number};
use super::pool::PoolPoints;
use super::save::save_name;
use crate::domain::model::words::words;
use crate::domain::text::{fold, nearest, same_name};

/// One test of how a battle stands, or of the move in hand.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Clause {
    /// Hit points are under this percent of the maximum.
    Below(Whom, u32),
    /// Hit points are under this number.
    Under(Whom, u32),
    /// With the name of a condition.
    Has(Whom, String),
    Lacks(Whom, String),
    Is(Whom, Posture),
    /// Its kind, or one of its tags, is this word.
    IsA(Whom, String),
    /// Its challenge is at least this.
    Challenge(Whom, u32),
    AllyDown,
    /// At least this many enemies stand.
    Enemies(u32),
    /// The battle has reached this round.
    Round(u32),
    /// The pool has at least these points.
    Left(PoolPoints),
    Fact(Fact),
    /// The move is a spell of at least this level.
    Spell(u32),
    /// The move has this tag or name.
    With(String),
    /// Some of the damage is of this element.
    Deals(String),
    /// The roll beat or missed its mark by at least this.
    By(u32),
    Damage(u32),
    /// The save has this name.
    Save(String),
    /// This condition is being saved against, or inflicted.
    Against(String),
    /// Of one clause that is neither this nor a choice.
    Not(Box<Clause>),
    /// Of two or more, none of which is a choice.
    Any(Vec<Clause>),
    Never,
}

/// Whom a clause looks at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Whom {
    Itself,
    /// The ally that the move would pick, or whom the moment is about.
    Ally,
    /// The picked enemy, or the other party of the moment.
    Target,
}

/// How a combatant stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Posture {
    Front,
    Back,
    Aloft,
    Warded,
    /// It stands, and does not lose its turns.
    Able,
    Concentrating,
    /// Surprise costs it this round.
    Surprised,
    /// One of its moves waits for its recharge.
    Recharging,
    /// It is the one who asks.
    Itself,
}

/// A test that needs neither a name nor a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fact {
    AllyStands,
    AllyInFront,
    OwnTurn,
    AfterQuickSpell,
    AfterSlot,
    AfterAttack,
    Melee,
    Ranged,
    Area,
    Quick,
    Attack,
    Magical,
    Advantage,
    Disadvantage,
    Critical,
    /// The save keeps up concentration.
    Concentration,
    BySource,
    /// Whoever inflicted the condition stands, and does not lose its turns.
    SourceAble,
    SourceStands,
    /// The d20 shows 1.
    RolledOne,
}

words!(Whom: Itself "self", Ally "ally", Target "target");
words!(Posture: Front "front", Back "back", Aloft "aloft", Warded "warded", Able "able",
    Concentrating "concentrating", Surprised "surprised", Recharging "recharging", Itself "itself");
words!(Fact: AllyStands "ally stands", AllyInFront "ally in front", OwnTurn "own turn",
    AfterQuickSpell "after quick spell", AfterSlot "after slot", AfterAttack "after attack",
    Melee "melee", Ranged "ranged", Area "area", Quick "quick", Attack "attack", Magical "magical",
    Advantage "advantage", Disadvantage "disadvantage", Critical "critical",
    Concentration "save concentration", BySource "by source", SourceAble "source able",
    SourceStands "source stands", RolledOne "rolled 1");

impl Clause {
    /// The name of the condition that it asks about.
    pub fn condition(&self) -> Option<&str> {
        match self {
            Self::Has(_, name) | Self::Lacks(_, name) | Self::Against(name) => Some(name),
            _ => None,
        }
    }

    /// The plain clauses that it is made of.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Not(inner) => inner.leaves(),
            Self::Any(choices) => choices.iter().flat_map(Self::leaves).collect(),
            _ => vec![self],
        }
    }

    /// Whether it asks about the move or the roll in hand, which only a rule has.
    pub fn needs_a_moment(&self) -> bool {
        self.leaves().into_iter().any(|leaf| match leaf {
            Self::Fact(fact) => *fact as u8 >= Fact::Melee as u8,
            Self::Spell(_) | Self::With(_) | Self::Deals(_) | Self::By(_) => true,
            Self::Damage(_) | Self::Save(_) | Self::Against(_) => true,
            _ => false,
        })
    }

    #[must_use]
    pub fn negated(self) -> Self {
        match self {
            Self::Not(inner) => *inner,
            plain => Self::Not(plain.into()),
        }
    }

    /// The clause that holds if any of these does.
    pub fn any_of(choices: impl IntoIterator<Item = Self>) -> Self {
        let mut choices = Vec::from_iter(choices);
        match choices.len() {
            0 => Self::Never,
            1 => choices.remove(0),
            _ => Self::Any(choices),
        }
    }
}

impl FromStr for Clause {
    type Err = PhraseError;

    fn from_str(text: &str) -> Result<Self, PhraseError> {
        let words = Vec::from_iter(text.split_whitespace());
        let is_or = |word: &&str| same_name(word, "or") || *word == "||";
        let choices = Vec::from_iter(words.split(is_or).map(|words| words.join(" ")));
        if choices.len() > limits::CLAUSES {
            return Err(PhraseError::Clause);
        }
        // The name of a condition may have "or", "and" or a comma in it too.
        let each: Result<Vec<_>, _> = choices.iter().map(|it| one_clause(it)).collect();
        match each {
            Ok(each) => Ok(Self::any_of(each)),
            Err(error) if choices.len() == 1 => Err(error),
            Err(error) => match one_clause(text) {
                Ok(whole @ (Self::Has(..) | Self::Lacks(..))) => Ok(whole),
                _ => Err(error),
            },
        }
    }
}

fn one_clause(text: &str) -> Result<Clause, PhraseError> {
    const WORDS: [&str; 19] = [
        "self", "ally", "target", "below", "has", "lacks", "down", "enemies", "never", "under",
        "spell", "with", "deals", "damage", "save", "against", "round", "stands", "is",
    ];
    let folded = fold(text);
    let second = |joint| folded.rsplit_once(joint).is_some_and(|(_, it)| negatable(it).is_ok());
    if [" and ", "&", ",", ";"].into_iter().any(second) {
        return Err(PhraseError::SeveralClauses);
    }
    negatable(text).map_err(|error| {
        let (first, rest) = first_word(text);
        let (second, rest) = first_word(rest);
        let mended = |word| nearest(word, WORDS).unwrap_or(word);
        let near = negatable(&[mended(first), mended(second), rest].join(" ")).ok();
        let begun = Fact::ALL
            .map(Fact::key)
            .into_iter()
            .find(|it| text.len() > 2 && it.starts_with(&folded));
        let fact = || plain(begun.or(nearest(text, Fact::ALL.map(Fact::key)))?).ok();
        near.or_else(fact).map_or(error, |meant| PhraseError::NearClause(meant.to_string()))
    })
}

fn negatable(text: &str) -> Result<Clause, PhraseError> {
    match first_word(text) {
        (not, rest) if same_name(not, "not") => plain(rest).map(Clause::negated),
        _ => plain(text),
    }
}

/// `5+`.
fn at_least(text: &str, range: std::ops::RangeInclusive<i64>) -> Result<u32, PhraseError> {
    let number = text.trim().strip_suffix('+').and_then(|it| number(it, range.clone()));
    number.ok_or(PhraseError::AtLeast(range))
}

fn plain(text: &str) -> Result<Clause, PhraseError> {
    let tidy = fold(&Vec::from_iter(text.split_whitespace()).join(" "));
    if let Some(fact) = Fact::ALL.into_iter().find(|fact| fact.key() == tidy) {
        return Ok(Clause::Fact(fact));
    }
    let (first, rest) = first_word(text);
    if let Some(whom) = Whom::ALL.into_iter().find(|whom| same_name(whom.key(), first)) {
        return about(whom, rest);
    }
    match (fold(first).as_str(), rest) {
        ("never", "") => Ok(Clause::Never),
        ("spell", "") => Ok(Clause::Spell(0)),
        ("spell", level) => at_least(level, limits::SPELL_LEVEL).map(Clause::Spell),
        ("round", round) => at_least(round, limits::TURNS).map(Clause::Round),
        ("by", margin) => at_least(margin, limits::COUNTER).map(Clause::By),
        ("damage", amount) => at_least(amount, limits::DAMAGE).map(Clause::Damage),
        ("with", tag) => name(tag).map(Clause::With),
        ("deals", element) => name(element).map(Clause::Deals),
        ("save", save) => name(save).map(|it| Clause::Save(save_name(&it))),
        ("against", condition) => name(condition).map(Clause::Against),
        (points, rest) if tidy.ends_with(" left") && points.ends_with('+') => {
            let pool = rest.rsplit_once(char::is_whitespace).map_or("", |(pool, _)| pool.trim());
            let points = at_least(points, limits::POINTS)?;
            Ok(Clause::Left(PoolPoints { pool: name(pool)?, points }))
        }
        _ => {
            let joined = tidy.replace(' ', "");
            let count = joined.strip_suffix("enemies").or(joined.strip_suffix("enemy"));
            let count = at_least(count.ok_or(PhraseError::Clause)?, limits::TARGETS);
            count.map(Clause::Enemies).map_err(|_| PhraseError::Enemies)
        }
    }
}

fn about(whom: Whom, text: &str) -> Result<Clause, PhraseError> {
    let (verb, rest) = first_word(text);
    match (fold(verb).as_str(), rest) {
        ("below", share) => {
            let percent = share.strip_suffix('%').and_then(|it| number(it, limits::PERCENT));
            Ok(Clause::Below(whom, percent.ok_or(PhraseError::Share)?))
        }
        ("under", amount) => {
            Ok(Clause::Under(whom, number(amount, limits::DAMAGE).ok_or(PhraseError::Clause)?))
        }
        ("challenge", least) => Ok(Clause::Challenge(whom, at_least(least, limits::COUNTER)?)),
        ("has", condition) => Ok(Clause::Has(whom, name(condition)?)),
        ("lacks", condition) => Ok(Clause::Lacks(whom, name(condition)?)),
        ("is", word) if same_name(first_word(word).0, "not") => {
            about(whom, &format!("is {}", first_word(word).1.replace(char::is_whitespace, " ")))
                .map(Clause::negated)
        }
        ("is", word) => match Posture::ALL.into_iter().find(|it| same_name(it.key(), word)) {
            Some(posture) => Ok(Clause::Is(whom, posture)),
            None => Ok(Clause::IsA(whom, name(word)?)),
        },
        ("down", "") if whom == Whom::Ally => Ok(Clause::AllyDown),
        _ => Err(PhraseError::Clause),
    }
}

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Below(whom, percent) => write!(f, "{} below {percent}%", whom.key()),
            Self::Under(whom, amount) => write!(f, "{} under {amount}", whom.key()),
            Self::Has(whom, condition) => write!(f, "{} has {condition}", whom.key()),
            Self::Lacks(whom, condition) => write!(f, "{} lacks {condition}", whom.key()),
            Self::Is(whom, posture) => write!(f, "{} is {}", whom.key(), posture.key()),
            Self::IsA(whom, word) => write!(f, "{} is {word}", whom.key()),
            Self::Challenge(whom, least) => write!(f, "{} challenge {least}+", whom.key()),
            Self::AllyDown => f.write_str("ally down"),
            Self::Enemies(count) => write!(f, "{count}+ enemies"),
            Self::Round(round) => write!(f, "round {round}+"),
            Self::Left(PoolPoints { pool, points }) => write!(f, "{points}+ {pool} left"),
            Self::Fact(fact) => f.write_str(fact.key()),
            Self::Spell(0) => f.write_str("spell"),
            Self::Spell(level) => write!(f, "spell {level}+"),
            Self::With(tag) => write!(f, "with {tag}"),
            Self::Deals(element) => write!(f, "deals {element}"),
            Self::By(margin) => write!(f, "by {margin}+"),
            Self::Damage(amount) => write!(f, "damage {amount}+"),
            Self::Save(save) => write!(f, "save {save}"),
            Self::Against(condition) => write!(f, "against {condition}"),
            Self::Not(inner) => write!(f, "not {inner}"),
            Self::Any(choices) => {
                f.write_str(&Vec::from_iter(choices.iter().map(Self::to_string)).join(" or "))
            }
            Self::Never => f.write_str("never"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tidied(text: &str) -> Result<String, PhraseError> {
        text.parse::<Clause>().map(|clause| clause.to_string())
    }

    #[test]
    fn two_clauses_in_one_text_are_told_from_a_long_name() {
        for typed in ["self below 30% and target has prone", "target has prone, 2+ enemies"] {
            assert_eq!(tidied(typed), Err(PhraseError::SeveralClauses), "{typed}");
        }
        let either = Clause::Any(vec![Clause::AllyDown, Clause::Enemies(3)]);
        assert_eq!("ally down OR 3+ enemies".parse(), Ok(either));
        for name in ["tar and feathers", "fight or flight"] {
            let has = Clause::Has(Whom::Target, name.into());
            assert_eq!(format!("target has {name}").parse(), Ok(has));
        }
        assert_eq!(tidied("deals fire or acid"), Err(PhraseError::Clause));
    }

    #[test]
    fn clauses_read_back_and_a_slip_finds_its_clause() {
        let clean = "self below 50%; ally has Hex mark; ally down; 3+ enemies; never; spell 3+; \
            not critical or spell; target is undead; self is aloft; 2+ slot 1 left; by 5+; by source; \
            save concentration; save dex; target under 100; round 2+; with Great Axe";
        for clean in clean.split("; ") {
            assert_eq!(tidied(clean).unwrap(), clean);
        }
        assert_eq!(tidied(" Target  BELOW 5 %").unwrap(), "target below 5%");
        assert_eq!(tidied("2 + enemies").unwrap(), "2+ enemies");
        assert_eq!(tidied("target is not undead").unwrap(), "not target is undead");
        assert_eq!(tidied("aly dwon"), Err(PhraseError::NearClause("ally down".into())));
        assert_eq!(tidied("critcal"), Err(PhraseError::NearClause("critical".into())));
        assert_eq!(tidied("self below 50"), Err(PhraseError::Share));
        assert_eq!(tidied("3 enemies"), Err(PhraseError::Enemies));
        assert_eq!(tidied("self down"), Err(PhraseError::Clause));
    }
}
