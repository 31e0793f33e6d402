//! The traits and actions of a block. In plain text only its shape shows where one starts.

use super::{Line, join, lore, names, pages};
use crate::import::block::{Block, Section};
use crate::import::lexer::{Lexeme, has_word, scan};

/// Text with a line longer than this has one paragraph to a line.
const WIDEST_WRAP: usize = 160;

struct Reader<'a> {
    block: &'a mut Block,
    section: Section,
    /// The name and text of the entry in hand. Prose under no name goes by its heading.
    name: String,
    text: String,
    is_named: bool,
    is_item: bool,
    /// Its name ends in a colon.
    has_colon: bool,
    /// It has announced a list, with a colon.
    has_list: bool,
}

/// What the lines in hand belong to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    Rules,
    /// Under a heading that opens no known section.
    Lore,
    Variant,
}

/// `title` is the line of the block's name.
pub fn read(title: &Line, lines: &[Line], block: &mut Block) {
    let width = lines.iter().map(|line| line.text.len()).max().unwrap_or(0);
    let (name, text) = ("Traits".into(), String::new());
    let mut reader = Reader {
        block,
        section: Section::Trait,
        name,
        text,
        is_named: false,
        is_item: false,
        has_colon: false,
        has_list: false,
    };
    let (mut topic, mut level, mut place) = (Topic::Rules, title.heading, 0);
    let has_sections =
        lines.iter().any(|it| names::section(&it.text).is_some_and(|it| it != Section::Trait));
    let is_boxed = lines.first().is_some_and(|first| first.is_boxed);
    let mut previous = ".";
    while let Some(line) = lines.get(place) {
        place += 1;
        let mut whole = line.clone();
        // A name may itself be broken, within its brackets; and so may the label of its attack.
        let is_broken = line.text.rfind('(') > line.text.rfind(')')
            && !line.text.contains(['.', ':'])
            || [". Melee", ". Ranged", ". Melee Weapon", ". Ranged Weapon"]
                .iter()
                .any(|it| line.text.ends_with(it));
        let next = lines.get(place).filter(|_| is_broken);
        next.inspect(|next| join(&mut whole.text, &next.text));
        let is_after_stop = previous.ends_with('.') || line.heading.is_some();
        let name = names::length(&whole)
            .filter(|_| is_after_stop || !line.text.starts_with(char::is_lowercase));
        let text = name.map_or("", |end| whole.text[end..].trim_start_matches(names::MARKS));
        reader.has_list |= name.is_some() && previous.ends_with(':') && reader.announces();
        let is_roll = names::starts_roll(text);
        let habitat =
            ["Habitat:", "Environment:"].iter().find_map(|label| line.text.strip_prefix(label));
        let section = names::section(&line.text)
            .or_else(|| names::section_after_stop(&line.text).filter(|_| is_after_stop));
        let is_outside = is_boxed
            && !line.is_boxed
            && !matches!(reader.section, Section::Lair | Section::Region);
        let is_aside = topic != Topic::Rules || is_outside;
        if let Some(section) = section {
            reader.open(&line.text, "", false);
            (reader.section, topic, level) = (section, Topic::Rules, line.heading);
        } else if let Some(habitat) = habitat {
            reader.block.set_habitats(habitat.split(';').next().unwrap_or_default());
        } else if line.heading.is_some() && lore::is_variant(&line.text) {
            topic = Topic::Variant;
        } else if lore::is_heading(&line.text) {
            topic = Topic::Lore;
        } else if level.is_some()
            && line.heading > level
            && topic == Topic::Rules
            && level != title.heading
        {
            reader.open(line.text.trim_end_matches('.'), "", true);
        } else if line.heading.is_some() {
            topic = Topic::Lore;
        } else if topic == Topic::Variant || is_aside && !is_roll {
            // Nothing tells when it is used, and yet it is no story.
            if let Some(end) = name.filter(|_| topic != Topic::Variant && lore::has_roll(text)) {
                reader.open("", "", false);
                reader.block.add(Section::Other, &whole.text[..end], text, "");
            }
            topic = if topic == Topic::Rules { Topic::Lore } else { topic };
        } else if pages::is_furniture(line, lines.get(place)) {
            continue;
        } else if reader.is_between_attacks(previous) && names::is_routine(&line.text) {
            reader.block.add(Section::Action, "Multiattack", &line.text, "");
        } else if let Some(end) = name.filter(|end| {
            (is_roll || !reader.is_named || reader.ends(previous, line, width))
                && !reader.lists(whole.text.split_at(*end), line.is_item)
                && !(reader.awaits_roll() && names::starts_roll(&whole.text))
        }) {
            place += usize::from(next.is_some());
            reader.open(whole.text[..end].trim(), text, true);
            (reader.is_item, topic) = (line.is_item, Topic::Rules);
            reader.has_colon = whole.text[end..].starts_with(':');
            // With no heading, the actions start at the first attack.
            if !has_sections
                && reader.section == Section::Trait
                && (is_roll || reader.name == "Multiattack")
            {
                reader.section = Section::Action;
            }
        } else if line.follows_blank && reader.section == Section::Lair && !reader.text.is_empty() {
            reader.open("Lair action", &line.text, true);
        } else {
            // A list of spells has no other marks between its lines.
            let is_listed = line.follows_blank
                && line.text.starts_with(|c: char| !c.is_lowercase())
                && reader.text.contains(':');
            let is_listed = is_listed
                && has_word(&reader.text[..reader.text.floor_char_boundary(400)], &["spells"]);
            reader.text.extend(is_listed.then_some('\n'));
            join(&mut reader.text, &line.text);
        }
        previous = &lines[place - 1].text;
    }
    reader.open("", "", false);
}

impl Reader<'_> {
    /// Ends the entry in hand, and starts another.
    fn open(&mut self, name: &str, text: &str, is_named: bool) {
        let is_preface = !self.is_named
            && (self.text.is_empty()
                || self.section == Section::Lair
                    && has_word(&self.text, &["initiative"])
                    && is_named);
        if !is_preface {
            self.block.add(self.section, &self.name, &self.text, "");
        }
        (self.name, self.text, self.is_named) = (name.into(), text.into(), is_named);
        self.has_list = false;
    }

    /// Nothing is in hand, or else an attack whose sentence is over.
    fn is_between_attacks(&self, previous: &str) -> bool {
        matches!(self.section, Section::Trait | Section::Action)
            && (!self.is_named && self.text.is_empty()
                || names::starts_roll(&self.text) && previous.ends_with('.'))
    }

    /// The entry in hand has its name, and at most the first words of an attack.
    fn awaits_roll(&self) -> bool {
        let is_opening = |word: Lexeme| word.is_any(&["melee", "or", "ranged", "weapon", "spell"]);
        self.is_named && scan(&self.text).all(is_opening)
    }

    /// Whether the entry in hand can end on the line `previous`, or else goes on in `line`.
    fn ends(&self, previous: &str, line: &Line, width: usize) -> bool {
        const JOINTS: &str =
            "its the a an use uses of with or and to cast casts is Hit provoking Saving";
        let last = previous.rsplit(' ').next().unwrap_or_default();
        let is_mid_sentence =
            JOINTS.split(' ').any(|it| it == last) || last.ends_with(',') || last.ends_with("'s");
        let next_word = line.text.find(' ').unwrap_or(line.text.len());
        let stops_short = (previous.len() + next_word) * 4 < width * 3 || width > WIDEST_WRAP;
        // The full stop before it may be missing, as it is after a list of spells.
        let reads_as_entry = line.text.contains(". The ") && last.chars().all(char::is_lowercase);
        let is_spell_list = self.text.rfind(':') > self.text.rfind('.');
        let is_title = names::is_title(line.text.split(['.', ':', '(']).next().unwrap_or_default());
        line.bold > 0
            || previous.ends_with(['.', ':', '!'])
            || !is_mid_sentence
                && (line.follows_blank
                    || stops_short
                    || is_title && (reads_as_entry || is_spell_list))
    }

    fn announces(&self) -> bool {
        let start = &self.text[..self.text.floor_char_boundary(600)];
        ["following", "detailed below", "has these", "one of these"]
            .iter()
            .any(|it| start.contains(it))
            && !start.contains("spells")
    }

    /// Whether a paragraph is one of the options of the entry in hand.
    fn lists(&self, (name, rest): (&str, &str), is_item: bool) -> bool {
        if !self.is_named || self.section == Section::Lair {
            return false;
        }
        if is_item && !self.is_item {
            return self.has_list
                || !names::starts_roll(rest.trim_start_matches(names::MARKS))
                    && self.name != "Multiattack"
                    && (self.announces() || !name.contains('('));
        }
        let noun = name.rsplit(' ').next().unwrap_or_default();
        let is_alike = self.name.split(' ').any(|word| word.starts_with(noun));
        // Where names end in a stop, a colon shows an option.
        let is_labelled = rest.starts_with(':')
            && !self.has_colon
            && !names::starts_roll(rest[1..].trim_start())
            && !name.contains("echarge");
        is_labelled
            && (self.announces()
                || !self.block.entries.is_empty() && self.section == Section::Trait)
            || self.announces() && !name.contains('(') && (self.has_list || is_alike)
    }
}
