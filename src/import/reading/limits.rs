//! How often an entry can be used, from its name's brackets or from its usage.

use crate::domain::moves::Limits;
use crate::import::block::Entry;
use crate::import::pattern::{pattern, plain};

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
    let daily = pattern!(r"\b([1-9]\d?) ?/ ?day").find(&words).and_then(|found| found.get(1));
    let recharge = pattern!(r"recharge ([2-6])").find(&words).and_then(|found| found.get(1));
    Limits { uses: daily.or(words.contains(" rest").then_some(1)), recharge, ..Limits::default() }
}

pub fn comes_back_after_a_short_rest(entry: &Entry) -> bool {
    words(entry).contains("short")
}

/// How many legendary actions it takes.
pub fn cost(entry: &Entry) -> u32 {
    pattern!(r"([1-9]) actions").find(&words(entry)).and_then(|found| found.get(1)).unwrap_or(1)
}
