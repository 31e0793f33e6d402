//! Putting phrases together.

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
