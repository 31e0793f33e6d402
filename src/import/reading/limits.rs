//! How often an entry can be used, from its name's brackets or from its usage.

use crate::domain::model::moves::Limits;
use crate::import::block::Entry;
use crate::import::pattern::{count, pattern, plain};

fn words(entry: &Entry) -> String {
    plain(&format!(
        "{} {}",
        &entry.name[entry.name.find('(').unwrap_or(entry.name.len())..],
        entry.usage
    ))
    .to_ascii_lowercase()
}

pub fn of(entry: &Entry) -> Limits {
    let words = words(entry);
    let daily =
        pattern!(r"\b(?:(once)|(twice)|(\w+?)(?: times)?) ?(?:/|per |a ) ?day").find(&words);
    let daily = daily.and_then(|found| match (found.has(1), found.has(2)) {
        (true, _) => Some(1),
        (_, true) => Some(2),
        _ => count(&found[3]).filter(|uses| (1..100).contains(uses)),
    });
    let recharge = pattern!(r"recharge ([2-6])").find(&words).and_then(|found| found.get(1));
    Limits { uses: daily.or(words.contains(" rest").then_some(1)), recharge, ..Limits::default() }
}

/// Whether the brackets of its name limit it in a way that has no rule.
pub fn is_unknown(entry: &Entry) -> bool {
    let Some(start) = entry.name.find('(') else { return false };
    let brackets = plain(&entry.name[start..]).to_ascii_lowercase();
    let limits = pattern!(r"\b(?:only|per|once|twice|while|when|if|recharges?)\b|/");
    let needs_none = pattern!(r"\bforms?\b|(?:1 ?/ ?|once per )(?:turn|round)");
    limits.is_in(&brackets) && !needs_none.is_in(&brackets) && of(entry) == Limits::default()
}

pub fn comes_back_after_a_short_rest(entry: &Entry) -> bool {
    words(entry).contains("short")
}

/// How many legendary actions it takes.
pub fn cost(entry: &Entry) -> u32 {
    pattern!(r"([1-9]) actions").find(&words(entry)).and_then(|found| found.get(1)).unwrap_or(1)
}
