//! Elements and saves are any words, so a slip in one is legal and does nothing. This finds them.

use rustc_hash::FxHashSet;

use super::datum::Held;
use super::key::Key;
use super::keys::TRAITS;
use super::shape::{Naming, Shape};
use crate::domain::model::moves::{Act, DamagePart, MoveSpec};
use crate::domain::model::scenario::Scenario;
use crate::domain::model::traits::Traits;
use crate::domain::text::fold;

const USUAL_ELEMENTS: &[&str] = &[
    "acid",
    "bludgeoning",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "piercing",
    "poison",
    "poisoned",
    "psychic",
    "radiant",
    "slashing",
    "thunder",
];
const USUAL_SAVES: &[&str] = &["str", "dex", "con", "int", "wis", "cha"];
/// A file may have thousands of words, and each is compared with this many at most.
const WORDS_COMPARED: usize = 64;

/// The words of one kind that a scenario's moves use, folded.
struct Words {
    used: FxHashSet<String>,
    first_used: Vec<String>,
    usual: &'static [&'static str],
}

impl Words {
    fn new<'a>(words: impl Iterator<Item = &'a str>, usual: &'static [&'static str]) -> Self {
        let mut used = FxHashSet::default();
        let mut first_used = Vec::from_iter(words.map(fold).filter(|it| used.insert(it.clone())));
        first_used.truncate(WORDS_COMPARED);
        Self { used, first_used, usual }
    }

    /// The word that a move uses and `typed` fails to match by a slip.
    fn missed_by(&self, typed: &str) -> Option<&str> {
        let typed = fold(typed);
        let is_usual = |word: &str| self.usual.contains(&word);
        let is_meant = |word: &&String| {
            let is_longer_name = |long: &str, short: &str| {
                is_usual(short) && long.starts_with(short) && self.usual == USUAL_SAVES
                    || long.strip_suffix(" damage") == Some(short)
            };
            !(is_usual(&typed) && is_usual(word))
                && (is_one_off(&typed, word)
                    || is_longer_name(&typed, word)
                    || is_longer_name(word, &typed))
        };
        self.first_used
            .iter()
            .find(is_meant)
            .filter(|_| !self.used.contains(&typed))
            .map(|it| &**it)
    }

    /// The usual word that `typed` is a slip for. Short words are too like each other to tell.
    fn usual_for(&self, typed: &str) -> Option<&str> {
        let typed = fold(typed);
        let is_odd = typed.len() > 3 && !self.usual.contains(&typed.as_str());
        // With a word before it, as in `magcal fire`, it is another element than fire.
        let is_last = |word: &str| typed.rsplit_once(' ').is_some_and(|(_, last)| last == word);
        self.usual
            .iter()
            .copied()
            .find(|word| is_odd && (is_one_off(&typed, word) || is_last(word)))
    }
}

/// The usual element that `typed` is a slip for.
pub(super) fn element_meant(typed: &str) -> Option<String> {
    Words::new(std::iter::empty(), USUAL_ELEMENTS).usual_for(typed).map(str::to_owned)
}

fn is_one_off(a: &str, b: &str) -> bool {
    a.len().abs_diff(b.len()) <= 3 && a.len() > 2 && strsim::osa_distance(a, b) == 1
}

fn parts(act: &Act) -> impl Iterator<Item = &DamagePart> {
    act.damage.iter().chain(act.rider.iter().flat_map(|rider| &rider.damage))
}

/// The elements, conditions and saves of a scenario's moves.
pub struct Vocabulary {
    harms: Words,
    saves: Words,
}

impl Vocabulary {
    pub fn of(scenario: &Scenario) -> Self {
        let listed = scenario.entries().flat_map(|member| member.traits().moves.iter().flatten());
        let acts = Vec::from_iter(listed.flat_map(MoveSpec::with_rows).filter_map(MoveSpec::act));
        let conditions = scenario.conditions();
        let parts = acts.iter().flat_map(|act| parts(act));
        let parts = parts.chain(conditions.iter().flat_map(|condition| &condition.harm));
        let elements = parts.filter_map(|part| part.element.as_deref());
        let saves = acts.iter().flat_map(|act| act.saves());
        Self {
            harms: Words::new(
                elements.chain(conditions.iter().map(|it| it.name())),
                USUAL_ELEMENTS,
            ),
            saves: Words::new(saves.map(|save| save.name.as_str()), USUAL_SAVES),
        }
    }

    /// Each key that has a word which a slip keeps from working, and what to say of it.
    pub fn misspelt(&self, traits: &Traits) -> impl Iterator<Item = (&'static str, String)> {
        let of_harms = |key: &&Key<Traits>| {
            matches!(key.shape.item(), Shape::Name(Naming::Element | Naming::Harm))
        };
        let lists = TRAITS
            .iter()
            .filter(of_harms)
            .map(|key| (key.path, Vec::<String>::of(key.get(traits))));
        let harms = lists.flat_map(move |(key, list)| {
            list.into_iter().flatten().map(move |word| (key, word, &self.harms))
        });
        let saves = traits.saves.iter().map(|(name, _)| ("saves", name.clone(), &self.saves));
        harms.chain(saves).filter_map(|(key, word, words)| {
            let word = &word;
            let message = match words.missed_by(word) {
                Some(used) => format!("{key} has \"{word}\", but the moves here have \"{used}\""),
                None if words.used.contains(&fold(word)) => return None,
                None => {
                    format!("{key} has \"{word}\"; did you mean \"{}\"?", words.usual_for(word)?)
                }
            };
            Some((key, message))
        })
    }

    pub fn misspelt_in(&self, spec: &MoveSpec) -> Option<(&'static str, String)> {
        parts(spec.act()?).filter_map(|part| part.element.as_deref()).find_map(|element| {
            let meant = self.harms.usual_for(element)?;
            Some(("damage", format!("deals \"{element}\"; did you mean \"{meant}\"?")))
        })
    }
}
