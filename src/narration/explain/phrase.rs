//! Putting phrases together.

use crate::domain::model::moves::PoolPoints;

/// `a`, `a and b`, `a, b and c`, with any word for the last joint.
pub fn listed(items: impl IntoIterator<Item: ToString>, joint: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, earlier @ [_, ..])) => format!("{} {joint} {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}

/// With a capital letter and a full stop.
pub fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// `7` or `7.5`.
pub fn mean_figure(mean: f64) -> String {
    format!("{mean:.1}").trim_end_matches(".0").to_owned()
}

/// `a weapon`, `an axe`.
pub fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// Whether one is this condition (`prone`, `in a rage`), and does not have it (`hunter's mark`).
pub fn is_a_state(name: &str) -> bool {
    const ADJECTIVES: &str = "prone asleep aflame alight blind deaf dizzy frozen sick slow weak \
        numb wary shaken hidden stuck held bound caught in on under off behind at out";
    const ENDINGS: [&str; 8] = ["struck", "ed", "ing", "ible", "able", "ous", "less", "ful"];
    const NOUNS: [&str; 5] = ["speed", "blessing", "lightning", "ring", "wing"];
    let name = name.to_lowercase();
    let (first, rest) = name.split_once(' ').unwrap_or((&name, ""));
    let last = name.rsplit(' ').next().unwrap_or_default();
    let is_adjective = |word: &str| {
        ADJECTIVES.split(' ').any(|it| it == word)
            || ENDINGS.iter().any(|end| word.ends_with(end)) && !NOUNS.contains(&word)
    };
    let has_object = ["by ", "in ", "to ", "with "].iter().any(|word| rest.starts_with(word));
    let is_place = ["in", "on", "under", "behind", "at", "out", "off"].contains(&first);
    is_place || is_adjective(if has_object { first } else { last })
}

/// `2 ki`, `1 sorcery point`, `a level 3 slot`.
pub fn pool_points(count: u32, pool: &str) -> String {
    let level = pool.strip_prefix("slot ").filter(|level| level.parse::<u32>().is_ok());
    let pool = level.map_or(pool.to_owned(), |level| format!("level {level} slots"));
    let one = pool.strip_suffix('s').filter(|rest| !rest.ends_with(['s', 'u', 'o']));
    match (count, one) {
        (1, Some(one)) if one.starts_with("level ") => with_article(one),
        (1, Some(one)) => format!("1 {one}"),
        _ => format!("{count} {pool}"),
    }
}

pub fn points(own: &PoolPoints) -> String {
    pool_points(own.points, &own.pool)
}
