//! The traits and actions of a block. In plain text only its shape shows where one starts.

use super::{Line, join};
use crate::import::block::{Block, Entry, Section};
use crate::import::pattern::pattern;

/// Text with a line longer than this has one paragraph to a line.
const WIDEST_WRAP: usize = 160;

pub fn heading(text: &str) -> Option<Section> {
    Some(match text.trim_end_matches(':').to_ascii_lowercase().as_str() {
        _ if !text.starts_with(char::is_uppercase) => return None,
        "traits" | "special traits" | "special abilities" => Section::Trait,
        "actions" => Section::Action,
        "bonus actions" => Section::BonusAction,
        "reactions" => Section::Reaction,
        "legendary actions" => Section::Legendary,
        "lair actions" | "mythic actions" | "villain actions" | "regional effects" => {
            Section::Other
        }
        _ => return None,
    })
}

/// The length of the name that starts a paragraph: a few capitalised words, and a full stop.
fn name_length(text: &str) -> Option<usize> {
    let name = pattern!(
        r"^[A-Z\x80-\xff][\w'/\x80-\xff-]*(?:,? (?:[A-Z\x80-\xff][\w'/\x80-\xff-]*|of|the|and|or|to|"
        r"in|on|from|with|by|for|an?|&)){0,7}(?: ?\([^()]*\))*[.!](?: |$)"
    );
    let with_colon =
        pattern!(r"^Multiattack: |^[A-Z][\w'() /-]{0,40}: (?:Melee|Ranged) [\w ]*Attack");
    if with_colon.is_in(text) && !text.starts_with("Response:") {
        return text.find(':');
    }
    let end = name.spans(text).next()?.end;
    let is_term = pattern!(r"^(?:Hit Points?|Speed|Action|Bonus Action|DC \d+|AC)\.").is_in(text);
    (!is_term).then(|| text[..end].trim_end().len() - 1)
}

pub fn is_entry_head(text: &str) -> bool {
    let opens_bracket = pattern!(r"^[A-Z][\w' -]* \((?:Recharge|Costs|\d+/)[^)]*$");
    name_length(text).is_some() || opens_bracket.is_in(text)
}

pub fn read(lines: &[Line], block: &mut Block) {
    let width = lines.iter().map(|line| line.text.len()).max().unwrap_or(0);
    let mut section = Section::Trait;
    // What stands between a heading and its first entry.
    let mut preface = Entry { section, name: "Traits".into(), text: "".into(), usage: "".into() };
    let mut open: Option<Entry> = None;
    let mut place = 0;
    while let Some(line) = lines.get(place) {
        let previous = place.checked_sub(1).map_or("", |place| &lines[place].text);
        place += 1;
        if let Some(next) = heading(&line.text) {
            close(open.take(), &preface, block);
            section = next;
            preface = Entry { section, name: line.text.clone(), text: "".into(), ..preface };
            continue;
        }
        // A name may itself be broken, within its brackets.
        let mut text = line.text.clone();
        let next =
            lines.get(place).filter(|_| name_length(&text).is_none() && is_entry_head(&text));
        next.inspect(|next| join(&mut text, &next.text));
        let name = name_length(&text).or_else(|| bold_name_length(line));
        let may_start = open.as_ref().is_none_or(|open| ends(open, previous, line, width));
        match name.filter(|end| may_start && !is_part_of(open.as_ref(), &text[..*end])) {
            Some(end) => {
                place += usize::from(next.is_some());
                close(open.take(), &preface, block);
                preface.text.clear();
                let (name, text) = (text[..end].into(), text[end + 1..].trim().into());
                open = Some(Entry { section, name, text, usage: String::new() });
            }
            None => join(&mut open.as_mut().unwrap_or(&mut preface).text, &line.text),
        }
    }
    close(open, &preface, block);
}

/// In Markdown a name may be in any letter case, or end in a colon.
fn bold_name_length(line: &Line) -> Option<usize> {
    let is_label = pattern!(
        r"(?i)^(?:at will|cantrips|\d|hit:|failure|success|trigger|response|legendary action uses|"
        r"(?:first|second) failure|(?:melee|ranged)[\w ]*:|{ability} saving)"
    );
    let end = pattern!(r"^[^.:]{1,64}[.:] ").spans(&line.text).next()?.end;
    (line.stands_out && !is_label.is_in(&line.text)).then_some(end - 2)
}

/// Whether the entry can end on the line `previous`, or else goes on in `line`.
fn ends(open: &Entry, previous: &str, line: &Line, width: usize) -> bool {
    let is_spell_list = pattern!(r"(?i)(?:at will\)?|slots?\)|/day(?: each)?):[^.]*$");
    let is_mid_sentence = pattern!(r"(?:,|\b(?:its|the|an?|uses?|of|with|or|and|to|casts?|'s))$");
    // The full stop before it may be missing.
    let reads_as_entry = pattern!(r"^[^.]+\. (?:Melee|Ranged) ").is_in(&line.text)
        || pattern!(r"^[^.]+\. The ").is_in(&line.text) && pattern!(r" [a-z]+$").is_in(previous);
    let next_word = line.text.find(' ').unwrap_or(line.text.len());
    let stops_short = (previous.len() + next_word) * 4 < width * 3 || width > WIDEST_WRAP;
    line.stands_out
        || previous.ends_with(['.', ':', '!'])
        || !is_mid_sentence.is_in(previous)
            && (line.follows_blank
                || reads_as_entry
                || stops_short
                || is_spell_list.is_in(&open.text))
}

/// Whether a paragraph called `name` is one of the options that the open entry announces.
fn is_part_of(open: Option<&Entry>, name: &str) -> bool {
    let announces = pattern!(r"(?:following [a-z ]+|detailed below)([.:])");
    let Some((open, found)) = open.and_then(|open| Some((open, announces.find(&open.text)?)))
    else {
        return false;
    };
    let shares_a_word = open.title().split(' ').any(|word| name.split(' ').any(|own| own == word));
    !open.text.contains("spell") && (shares_a_word || &found[1] == ":") && !name.contains('(')
}

fn close(open: Option<Entry>, preface: &Entry, block: &mut Block) {
    let uses = pattern!(r"(?i)(\d+) legendary actions|legendary action uses: (\d+)");
    match (open, uses.find(&preface.text)) {
        (Some(entry), _) => block.entries.push(entry),
        (None, Some(found)) => block.legendary_uses = found.first().parse().ok(),
        (None, None) if preface.text.is_empty() => {}
        // Prose under no name is accounted for under its heading.
        (None, None) => block.entries.push(preface.clone()),
    }
}
