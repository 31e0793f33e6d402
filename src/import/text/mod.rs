//! Stat blocks as Markdown, or as plain text copied from a page or a PDF, in either layout.

mod entries;
mod header;

use super::block::Block;
use super::pattern::{pattern, plain};

/// The most lines from a block's size and type to its armor class.
const TYPE_TO_ARMOR: usize = 3;

/// A line that is not blank, without its markup.
#[derive(Debug)]
struct Line {
    number: usize,
    text: String,
    /// It starts in bold, or is a heading.
    stands_out: bool,
    follows_blank: bool,
}

/// Gives each block with the number of its first line. One block's lines are held at a time.
pub fn read(text: &str, each: &mut dyn FnMut(usize, Block)) {
    let mut held: Vec<Line> = Vec::new();
    let mut is_open = false;
    let mut give = |lines: &[Line]| {
        let mut block = Block::default();
        let body = header::read(lines, &mut block);
        entries::read(body, &mut block);
        each(lines.first().map_or(1, |line| line.number), block);
    };
    for line in lines(text) {
        if let Some(start) = start_of_block(&held, &line, is_open) {
            let next = held.split_off(start);
            if is_open {
                give(&held);
            }
            (held, is_open) = (next, true);
        }
        held.push(line);
        if !is_open && held.len() > TYPE_TO_ARMOR {
            held.remove(0);
        }
    }
    if is_open {
        give(&held);
    }
}

/// The place in `held` of a block's name, if `line` shows that another block has begun.
fn start_of_block(held: &[Line], line: &Line, is_open: bool) -> Option<usize> {
    let before = held.len().saturating_sub(1);
    if is_type_line(&line.text) {
        return Some(before);
    }
    let armor =
        pattern!(r"^(?i:armou?r class|AC):?(?: \d+(?:$| \(| in | with |,? (?i:init|hp|hit p))|$)");
    if !armor.is_in(&line.text) || is_open && held.len() <= TYPE_TO_ARMOR + 1 {
        return None;
    }
    // A sentence about a web may be broken before its "AC 10".
    let last = held.last().map_or("", |last| &last.text);
    let is_mid_sentence = is_open && pattern!(r"\b(?:has|with|have|of|an?)$").is_in(last);
    let has_odd_type = pattern!(r"(?i)^(?:tiny|small|{size}) .*,").is_in(last);
    (!is_mid_sentence).then(|| before.saturating_sub(has_odd_type.into()))
}

fn is_type_line(text: &str) -> bool {
    pattern!(
        r"(?i)^(?:tiny|small|{size})(?: or \w+)? (?:swarm of \w+ )?(?:aberration|beast|celestial|"
        r"construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosit(?:y|ie)|ooze|plant|undead)"
        r"s?(?: ?\([^)]*\))?, (?:typically |any|unaligned|lawful|neutral|chaotic|good|evil)[^.]*$"
    )
    .is_in(text)
}

fn lines(text: &str) -> impl Iterator<Item = Line> {
    let mut follows_blank = false;
    let ends = if text.contains('\n') { '\n' } else { '\r' };
    (1..).zip(text.split(ends)).filter_map(move |(number, raw)| {
        let raw = raw.trim_start_matches(['>', ' ', '\t']);
        let text = without_markup(raw);
        let is_footer = pattern!(r"^Not for resale|System Reference Document \d").is_in(&text);
        if is_footer || !text.contains(char::is_alphanumeric) {
            follows_blank = true;
            return None;
        }
        let stands_out = pattern!(r"^(?:[-*+] )?(?:#|[*_]{2}|<(?:b|strong)>)").is_in(raw);
        Some(Line { number, text, stands_out, follows_blank: std::mem::take(&mut follows_blank) })
    })
}

fn without_markup(raw: &str) -> String {
    // Tags, the address of a link, and the fences of Homebrewery.
    let markup =
        pattern!(r"</?[a-z][^<>]*>|\]\([^()]*\)|&nbsp;|::|^\{\{.*|^\\(?:page|column)$|^```.*");
    let mut kept = String::with_capacity(raw.len());
    let mut from = 0;
    for span in markup.spans(raw) {
        kept.push_str(&raw[from..span.start]);
        kept.push_str(if raw[span.clone()].starts_with(']') { "" } else { " " });
        from = span.end;
    }
    kept.push_str(&raw[from..]);
    kept.retain(|c| !matches!(c, '*' | '_' | '[' | '\\' | '`'));
    let text = plain(&kept.replace('|', " "));
    let text = text.trim_start_matches(['#', ' ', '\u{2022}']);
    text.strip_prefix("- ").unwrap_or(text).trim().to_owned()
}

/// Adds a line to a paragraph, and mends a word that was broken between them.
fn join(paragraph: &mut String, line: &str) {
    match paragraph.strip_suffix('-').and_then(|rest| rest.chars().next_back()) {
        Some(letter) if letter.is_alphabetic() && line.starts_with(char::is_lowercase) => {
            paragraph.pop();
        }
        Some(joined) if joined != ' ' => {}
        _ if paragraph.is_empty() => {}
        _ => paragraph.push(' '),
    }
    paragraph.push_str(line);
}
