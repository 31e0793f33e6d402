//! Stat blocks as Markdown, or as plain text copied from a page or a PDF, in either layout.

mod entries;
mod header;
mod markdown;
mod names;

use super::block::{Block, KINDS, SIZES};
use super::formats::Sink;
use super::lexer::{Kind, plain, scan};
use crate::domain::text::NAME_LIMIT;

/// The most lines from a block's size and type to its armor class, or from its name to its type.
const NEARBY: usize = 4;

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
    /// It is in a quote or a fence.
    is_boxed: bool,
}

/// Gives each block with the number of its first line.
pub fn read(text: &str, each: Sink) {
    let text = if text.contains('\n') { text.into() } else { text.replace('\r', "\n") };
    // Dice that are broken before their plus sign start no list.
    let text = (1..=9).fold(text, |text: String, digit| {
        text.replace(&format!("\n+ {digit}"), &format!("\n+{digit}"))
    });
    let lines =
        if markdown::is_marked(&text) { markdown::lines(&text, each) } else { plain_lines(&text) };
    let lines = Vec::from_iter(lines.into_iter().flat_map(names::parted));
    let armors = Vec::from_iter((0..lines.len()).filter(|place| is_armor(&lines, *place)));
    let mut starts = Vec::new();
    for (number, &armor) in armors.iter().enumerate() {
        let floor = number.checked_sub(1).map_or(0, |previous| armors[previous] + 1);
        let end = armors.get(number + 1).copied().unwrap_or(lines.len());
        starts.push(start(&lines[floor..end], armor - floor) + floor);
    }
    for (number, &start) in starts.iter().enumerate() {
        let own = &lines[start..starts.get(number + 1).copied().unwrap_or(lines.len())];
        let mut block = Block::default();
        let body = header::read(own, &mut block);
        entries::read(&own[0], body, &mut block);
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
    let mut follows_blank = false;
    let line = |(number, raw): (usize, &str)| {
        let text = plain(raw).trim().trim_start_matches(['\u{2022}', ' ']).to_owned();
        let is_blank = !text.contains(char::is_alphanumeric);
        let follows_blank = std::mem::replace(&mut follows_blank, is_blank);
        (!is_blank).then(|| Line { number, text, follows_blank, ..Line::default() })
    };
    (1..).zip(text.lines()).filter_map(line).collect()
}

/// Whether it states a block's armor class, and is not a sentence about a web's.
fn is_armor(lines: &[Line], place: usize) -> bool {
    let words = |line| scan(line).filter(|it| !matches!(it.kind, Kind::Mark(_))).take(2);
    let has_label = match &Vec::from_iter(words(&lines[place].text))[..] {
        [armor, class] if class.is("class") => armor.is_any(&["armor", "armour"]),
        [ac, number] => ac.is("ac") && (number.value().is_some() || number.is("hp")),
        [ac] => ac.is("ac"),
        _ => false,
    };
    let previous = place.checked_sub(1).map_or("", |place| &lines[place].text);
    let last_word = previous.rsplit(' ').next().unwrap_or_default();
    let openers = ["has", "with", "have", "of", "a", "an", "its", "his", "her", "to", "their"];
    has_label && !openers.contains(&&*last_word.to_lowercase()) && !last_word.ends_with("'s")
}

fn is_type_line(line: &Line) -> bool {
    let mut words = scan(&line.text).filter(|it| it.kind == Kind::Word);
    let (first, rest) = (words.next(), Vec::from_iter(words.take(4)));
    let is_known = rest.iter().any(|word| word.is_any(&KINDS));
    first.is_some_and(|word| word.is_any(&SIZES) && word.text.starts_with(char::is_uppercase))
        && (is_known || rest.is_empty() || line.text.contains(','))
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
    let titles = Vec::from_iter((top.saturating_sub(NEARBY)..top).rev().take_while(is_title));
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
    let heading = names().find(|place| lines[**place].heading.is_some());
    let long = top.checked_sub(1).filter(|place| !lines[*place].text.ends_with('.'));
    heading.or(names().find(is_called)).or(names().next()).copied().or(long).unwrap_or(top)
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
