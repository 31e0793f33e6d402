//! The traits and actions of a block. In plain text only its shape shows where one starts.

use super::{Line, join, names};
use crate::import::block::{Block, Section};
use crate::import::lexer::{Amount, Kind, Lexeme, has_word, scan};

/// Text with a line longer than this has one paragraph to a line.
const WIDEST_WRAP: usize = 160;
const LORE: [&str; 8] =
    ["description", "lore", "tactics", "combat", "ecology", "background", "notes", "treasure"];
const FOOTERS: [&str; 5] = ["Source:", "Monster Tags:", "Tags:", "Treasure:", "Proficiency Bonus"];

struct Reader<'a> {
    block: &'a mut Block,
    section: Section,
    /// The name and text of the entry in hand. Prose under no name goes by its heading.
    name: String,
    text: String,
    is_named: bool,
}

/// `title` is the line of the block's name.
pub fn read(title: &Line, lines: &[Line], block: &mut Block) {
    let width = lines.iter().map(|line| line.text.len()).max().unwrap_or(0);
    let (name, text) = ("Traits".into(), String::new());
    let mut reader = Reader { block, section: Section::Trait, name, text, is_named: false };
    let (mut is_lore, mut level, mut place) = (false, title.heading, 0);
    let is_boxed = lines.first().is_some_and(|first| first.is_boxed);
    let mut previous = "";
    while let Some(line) = lines.get(place) {
        place += 1;
        let mut whole = line.clone();
        // A name may itself be broken, within its brackets.
        let is_broken =
            line.text.rfind('(') > line.text.rfind(')') && !line.text.contains(['.', ':']);
        let next = lines.get(place).filter(|_| is_broken);
        next.inspect(|next| join(&mut whole.text, &next.text));
        let name = names::length(&whole);
        let is_roll = name.is_some_and(|end| {
            names::starts_roll(whole.text[end..].trim_start_matches(['.', ':', ' ', '-', ',']))
        });
        let habitat =
            ["Habitat:", "Environment:"].iter().find_map(|label| line.text.strip_prefix(label));
        if let Some(section) = names::section(&line.text) {
            reader.open(&line.text, "", false);
            (reader.section, is_lore, level) = (section, false, line.heading);
        } else if let Some(habitat) = habitat {
            reader.block.set_habitats(habitat.split(';').next().unwrap_or_default());
        } else if line.heading.is_some()
            && level.is_some()
            && line.heading > level
            && !is_lore
            && level != title.heading
        {
            reader.open(line.text.trim_end_matches('.'), "", true);
        } else if line.heading.is_some()
            || LORE.contains(&&*line.text.trim_end_matches(':').to_lowercase())
                && line.text.starts_with(char::is_uppercase)
            || (is_lore
                || is_boxed
                    && !line.is_boxed
                    && !matches!(reader.section, Section::Lair | Section::Region))
                && !is_roll
        {
            is_lore = true;
        } else if let Some((name, attack)) = row_of_table(&line.text) {
            reader.open(name, &attack, true);
        } else if is_furniture(line, lines.get(place)) {
            continue;
        } else if reader.is_between_attacks(previous) && names::is_routine(&line.text) {
            reader.block.add(Section::Action, "Multiattack", &line.text, "");
        } else if let Some(end) = name.filter(|end| {
            (is_roll || !reader.is_named || reader.ends(previous, line, width))
                && !reader.lists(&whole.text[..*end])
                && !(reader.awaits_roll() && names::starts_roll(&whole.text))
        }) {
            place += usize::from(next.is_some());
            let text = whole.text[end..].trim_start_matches(['.', ':', '!', ' ', '-', ',']);
            reader.open(whole.text[..end].trim(), text, true);
            is_lore = false;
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
        previous = &line.text;
    }
    reader.open("", "", false);
}

/// A page's number or running head, the head of a table, or a note on the source.
fn is_furniture(line: &Line, next: Option<&Line>) -> bool {
    let text = &line.text;
    let is_bare =
        !text.contains(char::is_lowercase) && !text.contains(['.', '(', ')', ':', '+', ',']);
    let is_number = text.chars().all(|c| c.is_ascii_digit());
    // A line may be broken on both sides of a number.
    let is_used = is_number
        && !line.follows_blank
        && next.is_some_and(|next| !next.text.starts_with(char::is_uppercase));
    is_bare && !is_used && (is_number || text.len() > 8)
        || text.starts_with('|') && !text.contains(|c: char| c.is_ascii_digit())
        || FOOTERS.iter().any(|label| text.starts_with(label))
}

/// `| Claw | +4 | 5 ft. | 1d8+2 slashing |` as a name and an attack.
fn row_of_table(text: &str) -> Option<(&str, String)> {
    let mut cells = text.split(['|', '\t']).map(str::trim).filter(|cell| !cell.is_empty());
    let (name, cells) = (cells.next()?, Vec::from_iter(cells));
    let is_bonus =
        |cell: &&&str| scan(cell).next().is_some_and(|it| matches!(it.kind, Kind::Signed(_)));
    let bonus = scan(cells.iter().find(is_bonus)?).next()?.text;
    let damage = cells.iter().position(|cell| Amount::within(cell).is_some())?;
    let is_far =
        cells[..damage].iter().any(|cell| cell.contains('/') || has_word(cell, &["ranged"]));
    let range = if is_far { "Ranged" } else { "Melee" };
    let is_distance = |cell: &&&str| has_word(cell, &["ft", "feet"]) && cell.len() < 16;
    let hit = Vec::from_iter(
        cells[damage..].iter().filter(|it| !is_distance(it) && !is_bonus(it)).copied(),
    );
    Some((name, format!("{range} Attack: {bonus} to hit. Hit: {}", hit.join(" "))))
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

    /// Whether a paragraph called `name` is one of the options that the entry in hand announces.
    fn lists(&self, name: &str) -> bool {
        let start = &self.text[..self.text.floor_char_boundary(400)];
        let Some((_, rest)) =
            ["following", "detailed below", "has these"].iter().find_map(|it| start.split_once(it))
        else {
            return false;
        };
        let has_colon = rest.find(['.', ':']).is_some_and(|end| rest[end..].starts_with(':'));
        let shares_a_word = self.name.split(' ').any(|word| name.split(' ').any(|own| own == word));
        self.is_named
            && !start.contains("spell")
            && (shares_a_word || has_colon)
            && !name.contains('(')
    }
}
