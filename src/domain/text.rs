//! What counts as a name, and when two names are the same.

use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthChar;

/// The most characters in a name or a property.
pub const NAME_LIMIT: usize = 64;

/// Why a piece of text cannot be a name.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("cannot be empty")]
    Empty,
    #[error("has {0} characters, and the most is {NAME_LIMIT}")]
    TooLong(usize),
    #[error("contains the control character U+{:04X}", u32::from(*.0))]
    Control(char),
    #[error("has only characters that cannot be seen")]
    Invisible,
}

/// Whether a character could move the cursor, break the line or reorder the text around it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Checks text that may be empty, such as an armor's type.
pub fn check_label(text: &str) -> Result<(), NameError> {
    if let Some(control) = text.chars().find(|c| is_control(*c)) {
        return Err(NameError::Control(control));
    }
    match text.chars().count() {
        length if length > NAME_LIMIT => Err(NameError::TooLong(length)),
        _ => Ok(()),
    }
}

pub fn check_name(text: &str) -> Result<(), NameError> {
    check_label(text)?;
    if text.trim().is_empty() {
        return Err(NameError::Empty);
    }
    Ok(())
}

/// Whether text is more than spaces, and yet shows nothing, as a zero-width space does.
pub fn is_invisible(text: &str) -> bool {
    // The empty Braille pattern and the Hangul fillers take room, and are blank.
    let is_blank = |c: char| matches!(c, '\u{2800}' | '\u{115f}' | '\u{3164}' | '\u{ffa0}');
    !text.trim().is_empty()
        && text.chars().all(|c| c.is_whitespace() || c.width() == Some(0) || is_blank(c))
}

/// Checks a name that is being given. One that was saved needs only [`check_name`].
pub fn check_new_name(text: &str) -> Result<(), NameError> {
    check_name(text)?;
    if is_invisible(text) { Err(NameError::Invisible) } else { Ok(()) }
}

/// Outside text made safe to show: control characters become visible escapes.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_control(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.trim().chars().map(plain_form).flat_map(char::to_lowercase)
}

/// Web pages give no-break spaces, and East Asian keyboards full-width letters.
fn plain_form(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        '\u{a0}' | '\u{202f}' | '\u{3000}' => ' ',
        _ => c,
    }
}

/// The form in which names are compared: trimmed and in lower case.
pub fn fold(name: &str) -> String {
    folded(name).collect()
}

pub fn same_name(a: &str, b: &str) -> bool {
    folded(a).eq(folded(b))
}

/// The known word that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = folded(typed).take(NAME_LIMIT).collect();
    let tolerance = (typed.chars().count() / 3).max(1);
    known
        .into_iter()
        .map(|word| (strsim::osa_distance(&typed, &fold(word)), word))
        .filter(|(distance, _)| *distance <= tolerance)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, word)| word)
}

/// `1 point`, `2 points`.
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{} {noun}s", grouped(count)),
    }
}

/// A number with commas between its thousands, from 10,000 up.
pub fn grouped(number: impl Into<i128>) -> String {
    let number = number.into();
    if number.abs() < 10_000 {
        return number.to_string();
    }
    let mut text = number.to_string();
    let first_digit = usize::from(number < 0);
    let mut place = text.len();
    while place > first_digit + 3 {
        place -= 3;
        text.insert(place, ',');
    }
    text
}

/// `must be a whole number from 1 to 99`.
pub fn range_rule(range: &RangeInclusive<i64>) -> String {
    format!("must be a whole number from {} to {}", grouped(*range.start()), grouped(*range.end()))
}

/// A whole number as people type it: `100`, ` +100 `, `100.0`, `1,000` or `1_000`.
pub fn parse_whole(text: &str) -> Option<i64> {
    let text = text.trim();
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    // Three zeros could as well be a European thousand.
    let is_zero = matches!(fraction, "0" | "00");
    let mut groups = whole.split([',', '_']);
    let leading = groups.next()?;
    let is_grouped = groups.all(|group| group.len() == 3) && !leading.is_empty();
    (is_zero && is_grouped).then(|| whole.replace([',', '_'], "").parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_counted_in_characters_of_any_script() {
        assert_eq!(check_name(&"勇".repeat(64)), Ok(()));
        assert_eq!(check_name(&"勇".repeat(65)), Err(NameError::TooLong(65)));
        assert_eq!(check_name("  "), Err(NameError::Empty));
    }

    #[test]
    fn a_name_must_show() {
        for blank in ["\u{200b}", " \u{feff}\u{2060} ", "\u{ad}", "\u{3164}", "\u{2800}"] {
            assert_eq!(check_new_name(blank), Err(NameError::Invisible), "{blank:?}");
        }
        assert_eq!(check_new_name("👨\u{200d}👩"), Ok(()));
    }

    #[test]
    fn control_characters_are_refused_and_shown_as_escapes() {
        for control in ['\u{1b}', '\u{9b}', '\n', '\u{202e}'] {
            let name = format!("a{control}b");
            assert_eq!(check_name(&name), Err(NameError::Control(control)));
            assert!(printable(&name).chars().all(|c| c.is_ascii_graphic()));
        }
    }

    #[test]
    fn a_slip_finds_its_word_and_a_stranger_finds_none() {
        let known = ["Warrior", "Wizard"];
        assert_eq!(nearest("WIZZARD", known), Some("Wizard"));
        assert_eq!(nearest("Bard", known), None);
    }

    #[test]
    fn large_numbers_are_grouped() {
        assert_eq!(grouped(9_999), "9999");
        assert_eq!(grouped(-100_000), "-100,000");
        assert_eq!(counted(1_000_000_u32, "battle"), "1,000,000 battles");
    }

    #[test]
    fn whole_numbers_are_read_as_typed_and_never_guessed() {
        for text in ["1000", " +1000 ", "1000.0", "1,000", "1_000"] {
            assert_eq!(parse_whole(text), Some(1000), "{text}");
        }
        for text in ["", "1.5", "1.000", "1,5", ",100", "1 0", "ten"] {
            assert_eq!(parse_whole(text), None, "{text}");
        }
    }
}
