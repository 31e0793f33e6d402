//! The entries of a block, with each option of "one of the following" as a part of its own.

use super::limits::Limit;
use crate::import::block::{Block, Entry, Section};
use crate::import::lexer::has_word;

#[derive(Debug, Clone)]
pub struct Part<'a> {
    /// The place of its entry.
    pub entry: usize,
    pub title: &'a str,
    pub text: &'a str,
    /// Where that starts in the entry's text.
    pub offset: usize,
    pub section: Section,
    pub limit: Limit,
    /// The part that announces it as an option, with whose others it shares one limit.
    pub option_of: Option<usize>,
    pub announces_options: bool,
    pub is_multiattack: bool,
    pub is_quick: bool,
}

pub fn of(block: &Block) -> Vec<Part<'_>> {
    let mut parts: Vec<Part> = Vec::new();
    // An announcement whose options are the entries after it.
    let mut open: Option<usize> = None;
    for (place, entry) in block.entries.iter().enumerate() {
        let mut whole = Part {
            entry: place,
            title: entry.title(),
            text: &entry.text,
            offset: 0,
            section: match entry.section {
                Section::Trait if entry.is_multiattack() => Section::Action,
                // One that waits for a moment is played as a rule.
                Section::BonusAction
                    if ["Immediately after", "After ", "When "]
                        .iter()
                        .any(|it| entry.text.starts_with(it)) =>
                {
                    Section::Trait
                }
                section => section,
            },
            limit: Limit::of(entry),
            option_of: None,
            announces_options: false,
            is_multiattack: entry.is_multiattack(),
            is_quick: entry.section == Section::BonusAction,
        };
        open = open.filter(|open| is_option(&parts[*open], &whole));
        if let Some(open) = open {
            (whole.option_of, whole.limit) = (Some(open), parts[open].limit.clone());
        }
        if let Some(options) = lair_options(entry) {
            let section = Section::Lair;
            parts.extend(options.map(|(offset, text)| Part {
                text,
                offset,
                section,
                ..whole.clone()
            }));
            continue;
        }
        let Some(end) = announcement(entry) else {
            parts.push(whole);
            continue;
        };
        let heads = heads(&entry.text, end);
        let own = Some(parts.len());
        if heads.is_empty() && end < entry.text.len() {
            parts.push(whole);
            continue;
        }
        let text = &entry.text[..heads.first().map_or(end, |head| head.0)];
        parts.push(Part { text, announces_options: true, ..whole.clone() });
        open = own.filter(|_| heads.is_empty());
        for (number, &(_, title, offset)) in heads.iter().enumerate() {
            let text =
                &entry.text[offset..heads.get(number + 1).map_or(entry.text.len(), |next| next.0)];
            parts.push(Part { title, text, offset, option_of: own, ..whole.clone() });
        }
    }
    parts
}

/// The items of a trait that lists lair actions, each with where it starts.
fn lair_options(entry: &Entry) -> Option<impl Iterator<Item = (usize, &str)>> {
    const BULLET: &str = "\n- ";
    let (lead, _) = entry.text.split_once(BULLET).filter(|it| it.0.contains("a lair action"))?;
    let mut end = lead.len();
    Some(entry.text.split(BULLET).skip(1).map(move |text| {
        end += BULLET.len() + text.len();
        (end - text.len(), text)
    }))
}

fn is_option(announcement: &Part, part: &Part) -> bool {
    let words = Vec::from_iter(announcement.title.split(' '));
    part.section == announcement.section
        && part.limit == Limit::default()
        && !part.text.contains("to hit")
        && (has_word(part.title, &words)
            || has_word(part.text, &["exhales", "breathes"])
            || announcement.text.ends_with(':') && !announcement.title.contains("Breath"))
}

/// Where the sentence that announces its options ends.
fn announcement(entry: &Entry) -> Option<usize> {
    let start = ["one of the following", "one of these", "1 of the following"]
        .into_iter()
        .find_map(|it| entry.text.find(it))?;
    let end =
        entry.text[start..].find(['.', ':', '\n']).map_or(entry.text.len(), |end| start + end + 1);
    (entry.section.is_active() && !has_word(&entry.text[start..end], &["spells"])).then_some(end)
}

/// Each option's start, its name, and where its text starts.
fn heads(text: &str, from: usize) -> Vec<(usize, &str, usize)> {
    const LABELS: [&str; 7] = ["failure", "success", "hit", "throw", "attack", "roll", "dc"];
    let mut start = from;
    let mut heads = Vec::new();
    for piece in text[from..].split_inclusive(['.', ':', '\n']) {
        let name = piece.trim_matches(|c: char| !c.is_alphabetic());
        let words = || name.split(' ');
        let is_title = words().count() <= 4
            && words().all(|word| word.starts_with(char::is_uppercase) || word == "of");
        let has_text = text[start + piece.len()..].contains(char::is_alphabetic);
        if is_title
            && has_text
            && !has_word(name, &LABELS)
            && !name.contains(|c: char| c.is_ascii_digit())
        {
            heads.push((start, name, start + piece.len()));
        }
        start += piece.len();
    }
    heads
}
