//! Stat blocks as Markdown, or as plain text copied from a page or a PDF, in either layout.

mod breaks;
mod entries;
mod header;
mod lore;
mod markdown;
mod names;
mod pages;
mod scores;
mod tables;

pub use self::lore::is_variant;
use std::borrow::Cow;

use super::block::{Block, KINDS, SIZES};
use super::formats::Sink;
use super::lexer::{Kind, plain, scan};
use crate::domain::text::NAME_LIMIT;

/// The most lines from a block's size and type to its armor class, or from its name to its type.
const NEARBY: usize = 4;
const BULLETS: [char; 6] = ['\u{2022}', '\u{25cf}', '\u{25e6}', '\u{25aa}', '\u{25a0}', '\u{b7}'];
const ALIGNMENTS: [&str; 6] = ["unaligned", "lawful", "chaotic", "neutral", "good", "evil"];

/// A line that is not blank, without its markup.
#[derive(Debug, Clone, Default)]
struct Line {
    number: usize,
    text: String,
    /// How much of its start is bold.
    bold: usize,
    /// Its level, if it is a heading.
    heading: Option<u8>,
    follows_blank: bool,
    follows_rule: bool,
    /// It is in a quote or a fence.
    is_boxed: bool,
    /// It had a bullet or a number.
    is_item: bool,
}

impl Line {
    /// Whether the next line may start something new.
    fn is_finished(&self) -> bool {
        self.text.ends_with(['.', ')', '!'])
            || names::section(&self.text).is_some()
            || header::starts_with_label(&self.text) && !header::is_label(&self.text)
    }
}

/// Gives each block with the number of its first line.
pub fn read(text: &str, each: Sink) {
    let text: Cow<str> =
        if text.contains('\n') { text.into() } else { text.replace('\r', "\n").into() };
    let lines =
        if markdown::is_marked(&text) { markdown::lines(&text, each) } else { plain_lines(&text) };
    let mut lines = Vec::from_iter(tables::written_out(lines).into_iter().flat_map(breaks::parted));
    let armors = Vec::from_iter((0..lines.len()).filter(|place| is_armor(&lines, *place)));
    let mut starts = Vec::new();
    for (number, &armor) in armors.iter().enumerate() {
        let floor = number.checked_sub(1).map_or(0, |previous| armors[previous] + 1);
        let end = armors.get(number + 1).copied().unwrap_or(lines.len());
        starts.push(start(&lines[floor..end], armor - floor) + floor);
    }
    for (number, &start) in starts.iter().enumerate() {
        let end = starts.get(number + 1).copied().unwrap_or(lines.len());
        let level = lines[start].heading;
        breaks::mark_lone(&mut lines[armors[number]..end], level);
        let own = &lines[start..end];
        let mut block = Block::default();
        let body = header::read(own, &mut block);
        entries::read(&own[0], lore::before(body), &mut block);
        each(Ok((Some(own[0].number), block)));
    }
    // A block that lacks its armor class is still named.
    if let (true, Some(kind)) = (starts.is_empty(), lines.iter().position(is_type_line)) {
        let (own, mut block) = (&lines[kind.saturating_sub(1)..], Block::default());
        header::read(own, &mut block);
        each(Ok((Some(own[0].number), block)));
    }
}

fn plain_lines(text: &str) -> Vec<Line> {
    let (mut lines, mut follows_blank) = (Vec::<Line>::new(), false);
    for (number, raw) in (1..).zip(text.lines()) {
        let text = Vec::from_iter(raw.split('\t').map(plain)).join("\t");
        let text = text.trim();
        let is_blank = !text.contains(char::is_alphanumeric);
        let follows_blank = std::mem::replace(&mut follows_blank, is_blank);
        // A sentence may end in a number, at the start of a line.
        let may_count =
            || lines.last().is_some_and(|it| it.is_finished() || it.text.ends_with(':'));
        let numbered = text.split_once(". ").filter(|it| it.0.parse::<u8>().is_ok() && may_count());
        let dashed = text.strip_prefix("- ").filter(|rest| rest.starts_with(char::is_uppercase));
        let own = numbered.map(|it| it.1).or(dashed).unwrap_or(text);
        let own = own.strip_prefix("* ").unwrap_or(own).trim_start_matches(BULLETS).trim_start();
        if !is_blank {
            let is_item = own.len() < text.len();
            lines.push(Line {
                number,
                text: own.into(),
                follows_blank,
                is_item,
                ..Line::default()
            });
        }
    }
    lines
}

/// Whether it states a block's armor class, and is not a sentence about a web's.
fn is_armor(lines: &[Line], place: usize) -> bool {
    let has_label = header::states_armor(&lines[place].text);
    let previous = place.checked_sub(1).map_or("", |place| &lines[place].text);
    let last_word = previous.rsplit(' ').next().unwrap_or_default();
    let openers = ["has", "with", "have", "of", "a", "an", "its", "his", "her", "to", "their"];
    has_label && !openers.contains(&&*last_word.to_lowercase()) && !last_word.ends_with("'s")
}

fn is_type_line(line: &Line) -> bool {
    let words = scan(&line.text).filter(|it| it.kind == Kind::Word);
    let mut words = words.skip_while(|it| it.is_any(&ALIGNMENTS));
    let Some(size) = words.next().filter(|word| word.is_any(&SIZES)) else { return false };
    let rest = Vec::from_iter(words.filter(|it| !it.is("or") && !it.is_any(&SIZES)).take(4));
    match size.text.starts_with(char::is_uppercase) {
        true => {
            rest.iter().any(|it| it.is_any(&KINDS)) || rest.is_empty() || line.text.contains(',')
        }
        false => rest.first().is_some_and(|it| it.is_any(&KINDS)) && !line.text.ends_with('.'),
    }
}

/// The place of the name of the block whose armor class is at `armor`.
fn start(lines: &[Line], armor: usize) -> usize {
    let is_field = |place: &usize| header::starts_with_label(&lines[*place].text);
    let nearby = armor.saturating_sub(NEARBY)..armor;
    let kind = nearby.clone().rev().find(|place| is_type_line(&lines[*place]));
    let top = kind.or(nearby.rev().take_while(is_field).last()).unwrap_or(armor);
    let is_title = |place: &usize| {
        let text = &lines[*place].text;
        !text.ends_with('.') && text.chars().count() <= NAME_LIMIT
    };
    let above = |end: usize| (end.saturating_sub(NEARBY)..end).rev().take_while(is_title);
    let titles = Vec::from_iter(above(top));
    // Of a name and its subtitles, the name is what the prose calls it by.
    let called = lines[armor..].iter().take(80).flat_map(|line| {
        let words = Vec::from_iter(scan(&line.text).take(12));
        let after_the = words.windows(2).filter(|pair| pair[0].text == "The");
        Vec::from_iter(after_the.map(|pair| pair[1].text))
    });
    let called = Vec::from_iter(called);
    let is_called = |place: &&usize| scan(&lines[**place].text).any(|word| word.is_any(&called));
    let is_label = |place: &usize| {
        let first = scan(&lines[*place].text).next();
        is_field(place)
            || first.is_none_or(|it| {
                it.kind != Kind::Word || it.is_any(&["legacy", "homebrew", "source"])
            })
    };
    let names = || titles.iter().filter(|place| !is_label(place));
    let headings = || names().filter(|place| lines[**place].heading.is_some());
    let best = headings().find(is_called).or(headings().next()).or(names().find(is_called));
    let long = top.checked_sub(1).filter(|place| !lines[*place].text.ends_with('.'));
    // A subtitle may be a sentence.
    let further = || above(top.saturating_sub(1)).find(|place| is_called(&place));
    best.or(names().next()).copied().or(long).or_else(further).unwrap_or(top)
}

/// Adds a line to a paragraph, and mends a word that was broken between them.
fn join(paragraph: &mut String, line: &str) {
    match paragraph.strip_suffix('-').and_then(|rest| rest.chars().next_back()) {
        Some(letter)
            if letter.is_alphabetic()
                && line.starts_with(char::is_lowercase)
                && !paragraph.ends_with("-foot-") =>
        {
            paragraph.pop();
        }
        Some(joined) if joined != ' ' => {}
        _ if paragraph.is_empty() => {}
        _ => paragraph.push(' '),
    }
    paragraph.push_str(line);
}
