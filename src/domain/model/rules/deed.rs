//! What a rule changes in its moment.

use std::fmt;
use std::str::FromStr;

use super::cost::points;
use super::moment::Moment;
use crate::domain::dice::Dice;
use crate::domain::model::moves::phrases::{first_word, name, number};
use crate::domain::model::moves::{DamagePart, PhraseError, PoolPoints, limits};
use crate::domain::model::words::words;
use crate::domain::text::{fold, nearest, same_name};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Deed {
    Verb(Verb),
    /// Added to a d20. The total may be below 0.
    Bonus(Dice),
    /// Added to the defender's armor class.
    Ac(i32),
    AcAtLeast(u32),
    CritOn(u32),
    Add(DamagePart),
    /// A percent of the damage.
    Deal(u32),
    Defend(Defence, Elements),
    Reduce(Dice),
    AtMost(u32),
    StayAt(u32),
    Heal(Dice),
    Regain(PoolPoints),
    /// A condition, or else the one that holds the rule.
    End(Option<String>),
    /// The rule of this name misses its next moment.
    Skip(String),
}

/// A deed that needs neither a name nor a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Advantage,
    Disadvantage,
    NoAdvantage,
    Critical,
    NoCritical,
    Reroll,
    Succeed,
    Fail,
    Magical,
    Maximum,
    RollTwice,
    Evade,
    Halve,
    LowerMaximum,
    Cancel,
    Forbid,
    ActAgain,
    /// Its owner's moves that wait for a recharge are ready.
    Recharge,
    /// The blow leaves its target at 0 hit points, whatever its defences.
    Fell,
    /// The attack is made on another: the owner, or if it was the owner, an ally beside it.
    Divert,
    EndConcentration,
    /// The one condition that hinders most.
    EndWorst,
}

/// What an element does to someone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Defence {
    Resist,
    Immune,
    Vulnerable,
    Absorb,
    /// A resistance does not count.
    Unresisted,
}

/// `fire`, `nonmagical slashing` or `all`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Elements {
    /// None for all.
    pub element: Option<String>,
    pub only_nonmagical: bool,
}

words!(Verb: Advantage "advantage", Disadvantage "disadvantage", NoAdvantage "no advantage",
    Critical "critical", NoCritical "no critical", Reroll "reroll", Succeed "succeed", Fail "fail",
    Magical "magical", Maximum "maximum", RollTwice "roll twice", Evade "evade", Halve "halve",
    LowerMaximum "lower maximum", Cancel "cancel", Forbid "forbid", ActAgain "act again",
    Recharge "recharge", Fell "fell", Divert "divert",
    EndConcentration "end concentration", EndWorst "end worst");
words!(Defence: Resist "resist", Immune "immune", Vulnerable "vulnerable", Absorb "absorb",
    Unresisted "unresisted");

/// One of each deed that is more than a verb.
const EXAMPLES: [&str; 17] = [
    "bonus 1d4",
    "ac +2",
    "crit on 19",
    "add 2d6",
    "deal 150%",
    "resist fire",
    "immune fire",
    "vulnerable fire",
    "absorb fire",
    "unresisted fire",
    "reduce 1d10",
    "at most 40",
    "stay at 1",
    "heal 10",
    "regain 2 ki",
    "end poisoned",
    "skip Regeneration",
];

impl From<Verb> for Deed {
    fn from(verb: Verb) -> Self {
        Self::Verb(verb)
    }
}

impl Deed {
    /// Whether it can change anything at `moment`.
    pub fn counts_at(&self, moment: Moment) -> bool {
        use Moment::*;
        let moments: &[Moment] = match self {
            Self::Verb(Verb::Advantage | Verb::Disadvantage) => {
                &[RollsInitiative, Attacks, IsAttacked, Saves]
            }
            Self::Verb(Verb::NoAdvantage) | Self::CritOn(_) => &[Attacks, IsAttacked],
            Self::Verb(Verb::Critical) => &[Hits],
            Self::Verb(Verb::NoCritical | Verb::Fail) => &[WouldBeHit],
            Self::Verb(Verb::Reroll) => &[WouldMiss, WouldBeHit, WouldFailSave],
            Self::Verb(Verb::Succeed) => &[WouldMiss, WouldFailSave],
            Self::Verb(Verb::Magical | Verb::RollTwice) => &[Hits, Strikes],
            Self::Verb(Verb::Maximum) | Self::Add(_) => &[Hits, Strikes, Heals],
            Self::Verb(Verb::Divert) => &[IsAttacked],
            Self::Verb(Verb::Fell) => &[Hits, FailsSave],
            Self::Defend(Defence::Unresisted, _) => &[Strikes, FacesDamage],
            Self::Verb(Verb::Evade) | Self::Defend(..) => &[FacesDamage],
            Self::Verb(Verb::Halve) | Self::Reduce(_) | Self::AtMost(_) => &[TakesDamage],
            Self::Verb(Verb::LowerMaximum) => &[Hurts, IsHurt],
            Self::Verb(Verb::Cancel) => &[StartsMove, Casts, WouldGet],
            Self::Verb(Verb::Forbid) => &[Chooses],
            Self::Verb(Verb::ActAgain) => &[HasActed],
            Self::Bonus(_) => &[Attacks, IsAttacked, WouldMiss, WouldBeHit, Saves, WouldFailSave],
            Self::Ac(_) | Self::AcAtLeast(_) => &[Attacks, IsAttacked, WouldBeHit],
            Self::Deal(_) => &[Hits, Strikes, TakesDamage],
            Self::StayAt(_) => &[WouldFall],
            Self::Heal(_)
            | Self::Regain(_)
            | Self::End(_)
            | Self::Skip(_)
            | Self::Verb(Verb::Recharge | Verb::EndConcentration | Verb::EndWorst) => {
                return !moment.is_a_question();
            }
        };
        moments.contains(&moment)
    }
}

fn elements(text: &str) -> Result<Elements, PhraseError> {
    let (first, rest) = first_word(text);
    let only_nonmagical = same_name(first, "nonmagical");
    let word = if only_nonmagical { rest } else { text };
    if word.contains([',', '/']) || word.split_whitespace().any(|it| ["and", "or"].contains(&it)) {
        return Err(PhraseError::Like("a deed for each element", "resist fire".into()));
    }
    let is_all = same_name(word, "all") || only_nonmagical && word.is_empty();
    Ok(Elements { element: if is_all { None } else { Some(name(word)?) }, only_nonmagical })
}

impl FromStr for Deed {
    type Err = PhraseError;

    fn from_str(text: &str) -> Result<Self, PhraseError> {
        let tidy = fold(&Vec::from_iter(text.split_whitespace()).join(" "));
        if let Some(verb) = Verb::ALL.into_iter().find(|verb| verb.key() == tidy) {
            return Ok(verb.into());
        }
        let (first, rest) = first_word(text);
        let unknown = || {
            let verb = nearest(&tidy, Verb::ALL.map(Verb::key));
            let word = nearest(first, EXAMPLES.map(|it| first_word(it).0)).unwrap_or(first);
            let example = EXAMPLES.into_iter().find(|it| same_name(first_word(it).0, word));
            let begun =
                Verb::ALL.map(Verb::key).into_iter().find(|it| it.get(..3) == tidy.get(..3));
            PhraseError::Like("a deed", verb.or(example).or(begun).unwrap_or("add 2d6").into())
        };
        let dice = || rest.trim_start_matches('+').parse::<Dice>().map_err(PhraseError::Dice);
        let after = |words: &str, range| {
            tidy.strip_prefix(words).and_then(|it| number(it, range)).ok_or_else(unknown)
        };
        if let Some(defence) = Defence::ALL.into_iter().find(|it| same_name(it.key(), first)) {
            return Ok(Self::Defend(defence, elements(rest)?));
        }
        match fold(first).as_str() {
            "bonus" => dice().map(Self::Bonus),
            "reduce" => dice().map(Self::Reduce),
            "heal" => dice().map(Self::Heal),
            "add" => rest.parse().map(Self::Add),
            "ac" if rest.starts_with(['+', '-']) => {
                let shift = rest.replace(' ', "").parse::<i32>().ok();
                shift
                    .filter(|it| limits::BONUS.contains(&(*it).into()))
                    .map(Self::Ac)
                    .ok_or_else(unknown)
            }
            "ac" => after("ac", limits::AC).map(Self::AcAtLeast),
            "crit" => after("crit on", 1..=20).map(Self::CritOn),
            "at" => after("at most", limits::HIT_POINTS).map(Self::AtMost),
            "stay" => after("stay at", 1..=*limits::HIT_POINTS.end()).map(Self::StayAt),
            "deal" => (rest.strip_suffix('%').and_then(|it| number(it, limits::PERCENT)))
                .map(Self::Deal)
                .ok_or_else(unknown),
            "regain" => points(rest).map(Self::Regain),
            "end" if rest.is_empty() => Ok(Self::End(None)),
            "end" => name(rest).map(Some).map(Self::End),
            "skip" => name(rest).map(Self::Skip),
            _ => Err(unknown()),
        }
    }
}

impl fmt::Display for Deed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Verb(verb) => f.write_str(verb.key()),
            Self::Bonus(dice) => write!(f, "bonus {dice}"),
            Self::Ac(shift) => write!(f, "ac {shift:+}"),
            Self::AcAtLeast(ac) => write!(f, "ac {ac}"),
            Self::CritOn(die) => write!(f, "crit on {die}"),
            Self::Add(part) => write!(f, "add {part}"),
            Self::Deal(percent) => write!(f, "deal {percent}%"),
            Self::Defend(defence, Elements { element, only_nonmagical }) => {
                let mundane = if *only_nonmagical { "nonmagical " } else { "" };
                write!(f, "{} {mundane}{}", defence.key(), element.as_deref().unwrap_or("all"))
            }
            Self::Reduce(dice) => write!(f, "reduce {dice}"),
            Self::AtMost(damage) => write!(f, "at most {damage}"),
            Self::StayAt(hit_points) => write!(f, "stay at {hit_points}"),
            Self::Heal(dice) => write!(f, "heal {dice}"),
            Self::Regain(PoolPoints { pool, points }) => write!(f, "regain {points} {pool}"),
            Self::End(None) => f.write_str("end"),
            Self::End(Some(condition)) => write!(f, "end {condition}"),
            Self::Skip(rule) => write!(f, "skip {rule}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::model::rules::{Cost, On, RuleSave};

    fn tidied<T: FromStr<Err = PhraseError> + ToString>(text: &str) -> String {
        text.parse::<T>().map_or_else(|error| error.to_string(), |it| it.to_string())
    }

    #[test]
    fn every_phrase_of_a_rule_reads_back() {
        let more =
            ["ac 16", "ac -2", "bonus -1d4", "immune nonmagical slashing", "resist all", "end"];
        for deed in EXAMPLES.into_iter().chain(Verb::ALL.map(Verb::key)).chain(more) {
            assert_eq!(tidied::<Deed>(deed), deed);
            assert!(Moment::ALL.iter().any(|at| deed.parse::<Deed>().unwrap().counts_at(*at)));
        }
        for cost in ["reaction", "quick", "slot 3+", "slot 3", "ki", "2 ki", "1 reaction"] {
            assert_eq!(tidied::<Cost>(cost), cost);
        }
        assert_eq!(tidied::<On>(" Self or ALLY  saves"), "self or ally saves");
        assert_eq!(tidied::<RuleSave>("Constitution 5 + damage"), "con 5+damage");
    }

    #[test]
    fn a_slip_is_shown_what_it_may_have_meant() {
        assert_eq!(tidied::<On>("enemy cast"), "must be a moment, such as \"enemy casts\"");
        assert_eq!(tidied::<On>("on hit"), "must be a moment, such as \"hits\"");
        assert_eq!(tidied::<On>("on miss"), "must be a moment, such as \"misses\"");
        assert_eq!(tidied::<Deed>("halv"), "must be a deed, such as \"halve\"");
        assert_eq!(tidied::<Deed>("stay 1"), "must be a deed, such as \"stay at 1\"");
    }
}
