//! What a page adds to the blocks on it: its number, its running head and its credits.

use super::{Line, lore, names};
use crate::import::block::ability;
use crate::import::lexer::{Kind, Lexeme, scan};

const MARKS: [&str; 2] = ["Not for resale", "System Reference Document"];
const FOOTERS: [&str; 7] =
    ["Source:", "Monster Tags:", "Tags:", "Treasure:", "Proficiency Bonus", "\u{a9}", "Copyright"];

/// Whether it is a whole line of that.
pub fn is_furniture(line: &Line, next: Option<&Line>) -> bool {
    let text = &line.text;
    let is_digit = |c: char| c.is_ascii_digit();
    let is_unmarked = !text.contains(['.', '(', ')', '+', ',']);
    // A line may be broken on both sides of a number.
    let is_used =
        !line.follows_blank && next.is_some_and(|it| !it.text.starts_with(char::is_uppercase));
    let is_head = || match text.contains(char::is_lowercase) {
        false => text.len() > 8 && !text.contains(':') && !text.contains("DC "),
        true => {
            (text.starts_with(is_digit) || text.ends_with(is_digit) || text.starts_with("Chapter"))
                && names::is_title(text)
                && text.matches(' ').count() > 1
                && !lore::has_terms(text)
        }
    };
    match text.chars().all(is_digit) {
        true => !is_used,
        false => {
            is_unmarked && is_head()
                || FOOTERS.iter().any(|label| text.starts_with(label))
                || text.trim_end_matches(is_digit).ends_with(", pg. ")
        }
    }
}

/// Without what of that is fused to its start.
pub fn without_marks(text: &str) -> &str {
    let text = match text.strip_prefix(MARKS[0]) {
        Some(rest) => rest.split_once("only.").map_or("", |it| it.1).trim_start(),
        None => text,
    };
    let is_numeral = |c: char| c.is_ascii_digit() || c == '.' || c == ' ';
    if let Some(rest) = text.trim_start_matches(is_numeral).strip_prefix(MARKS[1]) {
        return rest.trim_start_matches(is_numeral);
    }
    // Any other book's header shows by its page number or its capitals, before an entry's name.
    let Some(end) = names::end(text).filter(|end| text[*end..].len() > 2) else { return text };
    let name = text[..end].split('(').next().unwrap_or_default();
    let is_mark = |word: &Lexeme| match word.kind {
        Kind::Word => word.text.len() > 1 && !word.text.contains(char::is_lowercase),
        kind => matches!(kind, Kind::Number(_) | Kind::Mark('|')),
    };
    let Some(mark) = scan(name).filter(is_mark).last().map(|it| it.span.end) else { return text };
    let (head, rest) = name.split_at(mark);
    let is_term = |word: Lexeme| ability(word.text).is_some() || word.is_any(&["dc", "hp", "ac"]);
    let is_plainly_head = names::is_title(name)
        && !name.starts_with(char::is_lowercase)
        && !name.contains(['-', ','])
        && scan(head).filter(|it| it.kind == Kind::Word).count() > 1
        && text[end..].starts_with('.')
        && !lore::has_terms(head)
        && !scan(head).any(is_term);
    // "2 Claws" counts its attacks.
    let is_count = mark == 1 && rest.trim_end().ends_with('s') && !rest.trim().contains(' ');
    if is_count
        || !rest.contains(char::is_lowercase)
        || !is_plainly_head && !names::starts_roll(&text[end + 1..])
    {
        text
    } else if mark <= 4 && rest.split_whitespace().count() > 2 {
        // After a page's number, a book's title may still stand before the name's last word.
        &text[name.trim_end().rfind(' ').map_or(0, |space| space + 1)..]
    } else {
        text[mark..].trim_start()
    }
}
