//! Finding heroes and creatures by name, kind, habitat and challenge.

use std::ops::RangeInclusive;

use crate::domain::model::creature::Challenge;
use crate::domain::model::member::{Member, Who};
use crate::domain::text::fold;

/// What a search looks at, worked out once.
#[derive(Debug, Clone, PartialEq)]
pub struct Searchable {
    words: String,
    challenge: Option<Challenge>,
}

/// Words that must all be found, and perhaps a challenge: `undead cr 2-5`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Search {
    words: Vec<String>,
    challenge: Option<RangeInclusive<f64>>,
}

impl Member {
    /// A hero's class, or a creature's type or family.
    pub(crate) fn kind(&self) -> &str {
        match &self.who {
            Who::Hero(hero) => hero.class_name(),
            Who::Creature(spec) => self.traits().kind.as_deref().unwrap_or(spec.family_name()),
        }
    }
}

impl From<&Member> for Searchable {
    fn from(member: &Member) -> Self {
        let more = match &member.who {
            Who::Hero(hero) => format!("{} hero", hero.armor().kind()),
            Who::Creature(spec) => {
                let title = spec.family().map(|family| family.title(spec.stated.kind));
                format!("{} {} creature", title.unwrap_or_default(), spec.family_name())
            }
        };
        let moves = Vec::from_iter(member.traits().moves.iter().flatten().map(|own| own.name()));
        let (name, kind, habitats) =
            (member.name(), member.kind(), member.traits().habitats.join(" "));
        let words = format!("{name} {kind} {habitats} {more} {}", moves.join(" "));
        Self { words: fold(&words), challenge: member.traits().challenge }
    }
}

/// `3`, `1/4`, `2-5` or `10+`. One that is still being typed, as `2-`, has no upper end.
fn challenges(text: &str) -> Option<RangeInclusive<f64>> {
    let number = |text: &str| text.parse().ok().map(Challenge::number);
    Some(match text.replace("..", "-").split_once(['-', '+']) {
        Some((low, "")) => number(low)?..=f64::INFINITY,
        Some((low, high)) => number(low)?..=number(high)?,
        None => number(text)?..=number(text)?,
    })
}

impl Search {
    pub fn new(typed: &str) -> Self {
        let (typed, mut search) = (fold(typed), Self::default());
        let mut words = typed.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let rest = ["challenge", "cr"].into_iter().find_map(|key| word.strip_prefix(key));
            let range = match rest.map(|rest| rest.trim_start_matches([':', '='])) {
                Some("") => words.next_if(|next| challenges(next).is_some()).and_then(challenges),
                rest => rest.and_then(challenges),
            };
            match range {
                Some(range) => search.challenge = Some(range),
                None => search.words.push(word.to_owned()),
            }
        }
        search
    }

    pub fn finds(&self, one: &Searchable) -> bool {
        let is_within = |range: &RangeInclusive<f64>| {
            one.challenge.is_some_and(|own| range.contains(&own.number()))
        };
        self.challenge.as_ref().is_none_or(is_within)
            && self.words.iter().all(|word| one.words.contains(word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_takes_words_and_a_challenge_in_any_order() {
        let crab = Searchable { words: "giant crab beast".into(), challenge: "1/4".parse().ok() };
        for typed in ["", "CRAB", "cr", "beast cr 1/4", "cr:0-1 giant", "cr1/8+", "challenge 0.25"]
        {
            assert!(Search::new(typed).finds(&crab), "{typed}");
        }
        for typed in ["undead", "cr 1", "crab cr 1/2-3", "cr 2+", "cr 0"] {
            assert!(!Search::new(typed).finds(&crab), "{typed}");
        }
    }
}
