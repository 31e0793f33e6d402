//! A compendium of Fight Club 5e and Game Master 5e, in XML. One monster is held at a time.

use quick_xml::Reader;
use quick_xml::events::Event;

use super::{Foreign, Sink, five_tools};
use crate::domain::text::printable;
use crate::import::Unreadable;
use crate::import::block::{Block, Section, ability};
use crate::import::html;
use crate::import::lexer::{has_word, number_in, plain};

/// The children of the trait or action in hand.
#[derive(Default)]
struct Parts {
    name: String,
    text: String,
    attack: String,
    recharge: String,
    category: String,
}

pub fn read(source: &str, each: Sink) {
    let mut reader = Reader::from_str(source);
    reader.config_mut().allow_dangling_amp = true;
    let (mut monster, mut parts, mut text) = (None, None, String::new());
    let mut spells = String::new();
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag)) => {
                match (&*tag.local_name().into_inner().to_lowercase(), &monster) {
                    ("monster", _) => monster = Some(Block::default()),
                    ("root", None) => return each(Err(Foreign::Export("Fantasy Grounds").into())),
                    (name, Some(_)) if section(name).is_some() => {
                        let category = tag.try_get_attribute("category").ok().flatten();
                        let category =
                            category.map(|it| it.value.to_lowercase()).unwrap_or_default();
                        parts = Some(Parts { category, ..Parts::default() })
                    }
                    ("br" | "p", _) => text.push('\n'),
                    ("b" | "i" | "em" | "strong", _) => {}
                    _ => text.clear(),
                }
            }
            Ok(Event::Empty(_)) => text.push('\n'),
            Ok(Event::Text(piece)) => text += &piece.xml10_content(),
            Ok(Event::CData(piece)) => text += &piece.xml10_content(),
            Ok(Event::GeneralRef(name)) => text += &html::unescaped(&format!("&{};", &*name)),
            Ok(Event::End(tag)) => {
                let name = tag.local_name().into_inner().to_lowercase();
                match (&mut monster, section(&name), &mut parts) {
                    (None, ..) => {}
                    _ if name == "spells" => spells = text.to_lowercase(),
                    (Some(block), ..) if name == "monster" => {
                        check_spells(block, &std::mem::take(&mut spells));
                        monster.take().into_iter().for_each(|it| each(Ok((None, it))))
                    }
                    (Some(block), Some(section), _) => {
                        parts.take().unwrap_or_default().add(section, block)
                    }
                    (_, _, Some(parts)) => parts.set(&name, text.trim()),
                    (Some(block), ..) => set_field(block, &name, text.trim()),
                }
            }
            Ok(Event::Eof) if monster.is_some() => {
                return each(Err(Unreadable::Broken("XML", "it ends within a monster".into())));
            }
            Ok(Event::Eof) => return,
            Ok(_) => {}
            Err(error) => {
                let before = source.bytes().take(reader.error_position() as usize);
                let line = 1 + before.filter(|byte| *byte == b'\n').count();
                let cause = printable(&format!("{error} at line {line}"));
                return each(Err(Unreadable::Broken("XML", cause)));
            }
        }
    }
}

/// `<spells>` says nothing of how often each is cast, so an entry has to.
fn check_spells(block: &mut Block, spells: &str) {
    let is_told =
        |spell: &str| block.entries.iter().any(|it| it.text.to_lowercase().contains(spell.trim()));
    if !spells.trim().is_empty() && !spells.split(',').take(8).any(is_told) {
        block.unread.push(("Spells", spells.trim().into()));
    }
}

fn section(tag: &str) -> Option<Section> {
    Some(match tag {
        "trait" => Section::Trait,
        "action" => Section::Action,
        "bonus" => Section::BonusAction,
        "reaction" => Section::Reaction,
        "legendary" => Section::Legendary,
        _ => return None,
    })
}

fn set_field(block: &mut Block, tag: &str, text: &str) {
    match tag {
        "name" => block.name = text.into(),
        "size" => block.size = five_tools::size(text),
        "type" => block.set_type(text),
        "ac" => block.set_armor(text),
        "hp" => block.set_health(text),
        "speed" => block.set_speed(text),
        "save" => block.set_saves(text),
        "init" => block.initiative = number_in(text),
        "cr" => block.set_challenge(text),
        "environment" => block.set_habitats(text),
        "resist" => block.resistances += &format!("{text};"),
        "vulnerable" => block.vulnerabilities += &format!("{text};"),
        "immune" | "conditionimmune" => block.immunities += &format!("{text};"),
        _ => ability(tag).into_iter().for_each(|place| block.scores[place] = number_in(text)),
    }
}

impl Parts {
    fn set(&mut self, tag: &str, text: &str) {
        match tag {
            "name" => self.name = text.into(),
            "text" if text.starts_with("Source:") => {}
            "text" => self.text += &format!("{text}\n"),
            "attack" if self.attack.is_empty() => self.attack = text.into(),
            "recharge" => self.recharge = text.into(),
            _ => {}
        }
    }

    fn add(mut self, section: Section, block: &mut Block) {
        // Only an attack with no figures in its prose needs its `Claw|5|1d6+3`.
        let has_figures = self.text.contains(|c: char| c.is_ascii_digit());
        if let ([_, bonus, dice], false) =
            (&Vec::from_iter(self.attack.split('|'))[..], has_figures)
        {
            self.text = match number_in(bonus) {
                Some(bonus) => format!("{bonus:+} to hit. Hit: {dice} damage. {}", self.text),
                None => format!("{} {{{dice}}}", self.text),
            };
        }
        let usage = match self.recharge.to_lowercase() {
            die if die.starts_with('d') => format!("recharge {}", &die[1..]),
            rest if rest == "short" || rest == "long" => format!("recharges after a {rest} rest"),
            other => other,
        };
        // The format has no list for these, so compendiums say it in the name.
        let name = self.name.to_lowercase();
        let section = match section {
            _ if name.contains("(mythic action") || self.category == "mythic" => Section::Other,
            Section::Action if name.contains("(bonus action") => Section::BonusAction,
            Section::Legendary if has_word(&name, &["regional"]) => Section::Region,
            Section::Legendary
                if self.category == "lair" || has_word(&name, &["lair"]) && !name.contains('(') =>
            {
                // `Dragon Lairs` describes the place.
                if name.ends_with(" lair") || name.ends_with(" lairs") {
                    Section::Region
                } else {
                    Section::Lair
                }
            }
            _ => section,
        };
        let previous = block
            .entries
            .last_mut()
            .filter(|it| name.is_empty() && it.section == section && section != Section::Lair);
        if let Some(previous) = previous.filter(|_| self.attack.is_empty()) {
            previous.text += &format!("\n{}", plain(self.text.trim()));
        } else if !["source", "proficiency bonus", "treasure"].contains(&&*name)
            && !name.starts_with("variant:")
        {
            block.add(section, &self.name, &self.text, &usage);
        }
    }
}
