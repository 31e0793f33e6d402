//! A stat block, whatever it was read from. Its traits and actions are still prose.

use super::html;
use super::lexer::{Amount, Kind, Lexeme, has_word, number_in, plain, scan};
use crate::domain::model::edition::Edition;

/// In the order of every stat block.
pub const ABILITIES: [&str; 6] =
    ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];
pub const DEXTERITY: usize = 1;
pub const CONSTITUTION: usize = 2;
pub const INTELLIGENCE: usize = 3;
pub const SIZES: [&str; 6] = ["tiny", "small", "medium", "large", "huge", "gargantuan"];
pub const KINDS: [&str; 15] = [
    "swarm",
    "aberration",
    "beast",
    "celestial",
    "construct",
    "dragon",
    "elemental",
    "fey",
    "fiend",
    "giant",
    "humanoid",
    "monstrosity",
    "ooze",
    "plant",
    "undead",
];

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Block {
    pub name: String,
    pub size: Option<&'static str>,
    /// In lower case: `undead`, `swarm`.
    pub kind: String,
    /// What a swarm is made of, if that is known.
    pub swarm_of: Option<&'static str>,
    pub habitats: Vec<String>,
    pub challenge: Option<String>,
    pub ac: Option<i64>,
    /// As it is written.
    pub armor: String,
    pub has_shield: bool,
    pub hit_points: Option<i64>,
    pub hit_dice: Option<Amount>,
    pub flies: bool,
    pub scores: [Option<i64>; 6],
    /// The bonuses to saves that it states. The others follow from its scores.
    pub saves: [Option<i64>; 6],
    pub initiative: Option<i64>,
    /// As they are written, with `;` between groups.
    pub resistances: String,
    pub vulnerabilities: String,
    pub immunities: String,
    pub legendary_uses: Option<u32>,
    pub entries: Vec<Entry>,
    /// Each field that is there and could not be read, with what it says.
    pub unread: Vec<(&'static str, String)>,
}

/// A trait, an action or the like.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    pub section: Section,
    /// As it is written, with what follows it in brackets.
    pub name: String,
    pub text: String,
    /// A limit that is stated apart from the name, in the words that a name would use: `3/day`.
    pub usage: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Trait,
    Action,
    BonusAction,
    Reaction,
    Legendary,
    Lair,
    /// What it does to the land around its lair.
    Region,
    /// Mythic actions and the like.
    Other,
}

impl Block {
    pub fn modifier(&self, ability: usize) -> i64 {
        self.scores[ability].map_or(0, |score| score.clamp(0, 60) / 2 - 5)
    }

    pub fn challenge_number(&self) -> Option<f64> {
        let challenge: crate::domain::model::creature::Challenge =
            self.challenge.as_ref()?.parse().ok()?;
        Some(challenge.number())
    }

    pub fn proficiency(&self) -> i64 {
        2 + (self.challenge_number().unwrap_or(0.0) as i64 - 1).max(0) / 4
    }

    /// Its armor class and its defences, in lower case.
    pub fn header(&self) -> String {
        let Self { armor, resistances, immunities, vulnerabilities, .. } = self;
        format!("{} {armor}; {resistances}; {immunities}; {vulnerabilities}", self.ac.unwrap_or(0))
            .to_lowercase()
    }

    /// By how it words its rolls.
    pub fn edition(&self) -> Edition {
        let is_new = |entry: &Entry| {
            ["Attack Roll:", "Saving Throw:"].iter().any(|label| entry.text.contains(label))
        };
        if self.entries.iter().any(is_new) { Edition::Y2024 } else { Edition::Y2014 }
    }

    /// From `Large giant, chaotic evil`, or any part of that.
    pub fn set_type(&mut self, text: &str) {
        let words = Vec::from_iter(scan(text).filter(|it| it.kind == Kind::Word).take(8));
        let mut before_kind = words.iter().take_while(|word| !word.is_any(&KINDS));
        let size = before_kind.find_map(|word| SIZES.into_iter().find(|size| word.is(size)));
        self.size = self.size.or(size);
        let known = words.iter().find_map(|word| KINDS.into_iter().find(|kind| word.is(kind)));
        let mut after_swarm = words.iter().skip_while(|word| !word.is("swarm")).skip(1);
        let is_kind = |word: &Lexeme, kind: &str| word.is(kind) || word.is(&format!("{kind}s"));
        self.swarm_of = after_swarm.find_map(|word| KINDS.into_iter().find(|it| is_kind(word, it)));
        let other = words.iter().find(|word| !word.is_any(&SIZES) && !word.is("or"));
        if let Some(kind) = known.or(other.map(|word| word.text)) {
            self.kind = kind.to_lowercase();
        }
    }

    /// From `15 (hide, shield)`. A shapechanger fights in its hybrid form.
    pub fn set_armor(&mut self, text: &str) {
        let before_hybrid = text.find("hybrid").map(|end| &text[..end]);
        let hybrid = before_hybrid.and_then(|text| scan(text).filter_map(|it| it.value()).last());
        self.ac = self.ac.or(hybrid).or(number_in(text));
        self.has_shield |= has_word(text, &["shield"]);
        self.armor += text;
        self.unread.extend(is_formula(text).then(|| ("Armor class", text.trim().into())));
    }

    /// From `52 (8d8 + 16)`, `52` or `8d8 + 16`.
    pub fn set_health(&mut self, text: &str) {
        let text = plain(text);
        let first = scan(&text).find(|it| !matches!(it.kind, Kind::Mark(_)));
        let dice = Amount::within(&text);
        let stated = first.and_then(|it| it.value()).or(dice.as_ref().and_then(|it| it.stated));
        self.hit_points = self.hit_points.or(stated);
        self.hit_dice = self.hit_dice.take().or(dice);
        self.unread.extend(is_formula(&text).then(|| ("Hit points", text.trim().into())));
    }

    /// From `30 ft., fly 60 ft.`. Flight in another form is none.
    pub fn set_speed(&mut self, text: &str) {
        let lexemes = Vec::from_iter(scan(text));
        let Some(start) = lexemes.iter().position(|it| it.is_any(&["fly", "flying"])) else {
            return;
        };
        let speed = lexemes[start..].iter().take(3).find_map(|it| it.value());
        let mut proviso = lexemes[start..].iter().take(10).take_while(|it| !it.is(","));
        let is_other_form = proviso.any(|it| it.is("form")) && !has_word(text, &["hybrid"]);
        self.flies |= speed != Some(0) && !is_other_form;
    }

    /// From `Con +4, Wis (+1)`, or six bonuses in a row.
    pub fn set_saves(&mut self, text: &str) {
        let text = plain(text);
        let lexemes = Vec::from_iter(scan(&text).filter(|it| !matches!(it.kind, Kind::Mark(_))));
        let numbers = Vec::from_iter(lexemes.iter().filter_map(|it| it.value()));
        let named = Vec::from_iter(lexemes.iter().filter_map(|it| ability(it.text)));
        if lexemes.len()
            > named.len() + numbers.len() + usize::from(has_word(&text, &["and", "none"]))
        {
            self.unread.push(("Saving throws", text.trim().into()));
        }
        if named.is_empty() && numbers.len() == ABILITIES.len() {
            self.saves = std::array::from_fn(|place| Some(numbers[place]));
        } else if named.len() == numbers.len() {
            named.into_iter().zip(numbers).for_each(|(it, bonus)| self.saves[it] = Some(bonus));
        } else if self.unread.iter().all(|it| it.0 != "Saving throws") {
            self.unread.push(("Saving throws", text.trim().into()));
        }
    }

    /// From `5 (1,800 XP)`, `1/4` or `0.25`.
    pub fn set_challenge(&mut self, text: &str) {
        let text = plain(text);
        let text = text.trim_start_matches([' ', ':', '.', '|', '(', ')', '-', ',', '=']);
        let end = text.find(|c: char| !c.is_ascii_digit() && c != '/' && c != '.');
        let number = text[..end.unwrap_or(text.len())].trim_end_matches('.');
        let is_it = !number.is_empty() && !text[number.len()..].starts_with(" XP)");
        self.challenge = self.challenge.take().or(is_it.then(|| number.into()));
    }

    /// From `Forest, Hill`.
    pub fn set_habitats(&mut self, text: &str) {
        for habitat in text.split([',', ';']) {
            let habitat = habitat.split('(').next().unwrap_or_default();
            let habitat = habitat.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase();
            if !habitat.is_empty() && habitat != "any" && !self.habitats.contains(&habitat) {
                self.habitats.push(habitat);
            }
        }
    }

    /// From `It can take 3 legendary actions` or `Legendary Action Uses: 3`. Says if that was it.
    pub fn set_legendary_uses(&mut self, text: &str) -> bool {
        let lexemes = Vec::from_iter(scan(text).filter(|it| !it.is(":")).take(24));
        let count = |it: &Lexeme| {
            let spelt = ["one", "two", "three", "four", "five"].iter().position(|word| it.is(word));
            it.value().and_then(|it| it.try_into().ok()).or(spelt.map(|place| place as u32 + 1))
        };
        let uses = lexemes.windows(3).find_map(|run| match run {
            [actions, open, number]
                if actions.is("actions") && open.is("(") && lexemes[0].is("legendary") =>
            {
                count(number)
            }
            [take, number, word]
                if (take.is_any(&["take", "takes", "has", "gets"])
                    || take.text.ends_with("has"))
                    && word.is("legendary") =>
            {
                count(number)
            }
            [action, uses, number] if action.is("action") && uses.is("uses") => count(number),
            _ => None,
        });
        self.legendary_uses = uses.or(self.legendary_uses);
        uses.is_some()
    }

    /// For a source that has this as a flag, where a book has a trait.
    pub fn add_initiative(&mut self, edge: &str) {
        self.add(Section::Trait, "Initiative", &format!("It has {edge} on initiative rolls."), "");
    }

    /// A whole list of lair actions or regional effects, one to a line, with its preface.
    fn add_list(&mut self, section: Section, text: &str) {
        let name = if section == Section::Lair { "Lair action" } else { "Regional effect" };
        for line in text
            .replace("**", "")
            .lines()
            .map(|it| it.trim_start_matches(['-', '*', '\u{2022}', ' ', '\t']).trim())
        {
            let is_preface = has_word(line, &["initiative"])
                && has_word(line, &["lair"])
                && !line.contains("DC ");
            let named = line
                .split_once(". ")
                .filter(|it| it.0.split(' ').count() <= 4 && !it.0.starts_with("The "));
            let (name, text) =
                named.map_or((name, line), |it| (it.0.trim_matches(['*', '_']), it.1));
            if !line.is_empty() && !is_preface {
                self.entries.push(Entry {
                    section,
                    name: name.into(),
                    text: text.into(),
                    usage: String::new(),
                });
            }
        }
    }

    pub fn add(&mut self, section: Section, name: &str, text: &str, usage: &str) {
        let text = plain(text);
        let text = if text.contains("<br") || text.contains("</") {
            html::text(&text).into()
        } else {
            text
        };
        let is_list = ["", "lair actions", "regional effects"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(name.trim()));
        if is_list && matches!(section, Section::Lair | Section::Region) {
            return self.add_list(section, &text);
        }
        let (name, text) = with_limit(name.trim(), text.trim());
        // Braces hold what its tool would fill in from elsewhere.
        if let Some((blank, _)) = text.split_once('{').and_then(|it| it.1.split_once('}')) {
            self.unread.push(("Blanks", format!("{{{blank}}} in {name}")));
        }
        let is_preface = section == Section::Legendary
            && (self.set_legendary_uses(&name) || self.set_legendary_uses(text));
        // A source may take the first sentence of a second paragraph for a name.
        let is_sentence = name.split('(').next().is_some_and(|title| {
            let is_opened = title.starts_with("The ") || title.starts_with("If ");
            title.split_whitespace().count() > if is_opened && !name.ends_with(')') { 3 } else { 7 }
        });
        if let Some(last) =
            self.entries.last_mut().filter(|it| is_sentence && !is_preface && it.section == section)
        {
            last.text += &format!(" {}. {text}", plain(name.trim_end_matches('.')));
        } else if !is_preface {
            let name = if name.is_empty() { "Unnamed".into() } else { name };
            self.entries.push(Entry { section, name, text: text.into(), usage: usage.into() });
        }
    }
}

/// `40 + 10 for each level`: it depends on something else than the block.
fn is_formula(text: &str) -> bool {
    let words = Vec::from_iter(scan(text).take(2));
    let is_sum = |it: &Lexeme| {
        matches!(it.kind, Kind::Signed(0..) | Kind::Mark('+' | '\u{d7}'))
            || it.is_any(&["plus", "times", "x"])
    };
    matches!(&words[..], [first, next] if first.value().is_some() && is_sum(next))
}

/// The length of a limit such as `Recharge 5-6` or `2/Day` at the start of `text`.
fn limit_length(text: &str) -> Option<usize> {
    let mut words = scan(text);
    let (first, second) = (words.next()?, words.next()?);
    let third = words.next();
    if first.is("recharge") && second.value().is_some() {
        return Some(third.filter(|it| it.kind == Kind::Signed(-6)).unwrap_or(second).span.end);
    }
    third
        .filter(|it| first.value().is_some() && second.is("/") && it.is("day"))
        .map(|it| it.span.end)
}

/// Brings a limit into brackets after the name, wherever it has slipped to.
fn with_limit<'a>(name: &str, text: &'a str) -> (String, &'a str) {
    const WORDS: [&str; 6] = ["recharge", "recharges", "day", "costs", "rest", "turn"];
    let bracketed = text
        .strip_prefix('(')
        .and_then(|it| it.split_once(')'))
        .filter(|it| has_word(it.0, &WORDS));
    let bare = || {
        let (limit, rest) = text.split_at(limit_length(text)?);
        (rest.starts_with('.') || rest.starts_with(':') && !limit.contains('/'))
            .then_some((limit, rest))
    };
    if let Some((limit, rest)) = bracketed.or_else(bare) {
        return (format!("{name} ({limit})"), rest.trim_start_matches([' ', '.', ':']));
    }
    let last = text.trim_end_matches('.').strip_suffix(')').and_then(|it| it.rsplit_once(". ("));
    if let Some((rest, limit)) = last.filter(|it| limit_length(it.1) == Some(it.1.len())) {
        return (format!("{name} ({limit})"), &text[..=rest.len()]);
    }
    if !name.contains(|c: char| c.is_ascii_digit()) {
        return (name.into(), text);
    }
    let start =
        scan(name).skip(1).map(|it| it.span.start).find(|it| limit_length(&name[*it..]).is_some());
    let name = match start.filter(|_| !name.contains('(')).map(|it| name.split_at(it)) {
        Some((title, limit)) => {
            format!(
                "{} ({})",
                title.trim_end_matches([' ', ',', '[', '-']),
                limit.trim_end_matches(']')
            )
        }
        None => name.replace("(5-6)", "(Recharge 5-6)").replace("(4-6)", "(Recharge 4-6)"),
    };
    (name, text)
}

impl Entry {
    /// Its name without brackets: `Fire Breath`.
    pub fn title(&self) -> &str {
        let title = self.name.split('(').next().unwrap_or_default();
        let title = title.trim_matches([' ', '.', ':']);
        if title.is_empty() { &self.name } else { title }
    }

    pub fn is_multiattack(&self) -> bool {
        let letters = self.name.bytes().filter(u8::is_ascii_alphabetic);
        letters.take(11).map(|letter| letter.to_ascii_lowercase()).eq(*b"multiattack")
    }
}

impl Section {
    /// Its entries are made by choice.
    pub fn is_active(self) -> bool {
        matches!(self, Self::Action | Self::BonusAction | Self::Legendary | Self::Lair)
    }
}

/// The place of an ability, by its name or the first three letters of that.
pub fn ability(name: &str) -> Option<usize> {
    let is_it =
        |ability: &&str| [ability, &ability[..3]].iter().any(|it| it.eq_ignore_ascii_case(name));
    ABILITIES.iter().position(is_it)
}
