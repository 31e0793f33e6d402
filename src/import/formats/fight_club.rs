//! A compendium of Fight Club 5e and Game Master 5e, in XML. One monster is held at a time.

use quick_xml::Reader;
use quick_xml::events::Event;

use super::{Foreign, Sink, five_tools};
use crate::domain::text::printable;
use crate::import::Unreadable;
use crate::import::block::{Block, Section, ability};
use crate::import::html;
use crate::import::lexer::{has_word, number_in};

/// The children of the trait or action in hand.
#[derive(Default)]
struct Parts {
    name: String,
    text: String,
    attack: String,
    recharge: String,
}

pub fn read(source: &str, each: Sink) {
    let mut reader = Reader::from_str(source);
    reader.config_mut().allow_dangling_amp = true;
    let (mut monster, mut parts, mut text) = (None, None, String::new());
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag)) => {
                match (&*tag.local_name().into_inner().to_lowercase(), &monster) {
                    ("monster", _) => monster = Some(Block::default()),
                    ("npc", None) => return each(Err(Foreign::Export("Fantasy Grounds").into())),
                    (name, Some(_)) if section(name).is_some() => parts = Some(Parts::default()),
                    ("b" | "i" | "em" | "strong", _) => {}
                    _ => text.clear(),
                }
            }
            Ok(Event::Text(piece)) => text += &piece.xml10_content(),
            Ok(Event::CData(piece)) => text += &piece.xml10_content(),
            Ok(Event::GeneralRef(name)) => text += &html::unescaped(&format!("&{};", &*name)),
            Ok(Event::End(tag)) => {
                let name = tag.local_name().into_inner().to_lowercase();
                match (&mut monster, section(&name), &mut parts) {
                    (None, ..) => {}
                    _ if name == "monster" => {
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
            "text" => self.text += &format!("{text}\n"),
            "attack" if self.attack.is_empty() => self.attack = text.into(),
            "recharge" => self.recharge = text.into(),
            _ => {}
        }
    }

    fn add(mut self, section: Section, block: &mut Block) {
        // Only an attack with no prose needs its `Claw|5|1d6+3`.
        if let ([_, bonus, dice], true) =
            (&Vec::from_iter(self.attack.split('|'))[..], self.text.trim().is_empty())
            && let Some(bonus) = number_in(bonus)
        {
            self.text = format!("{bonus:+} to hit. Hit: {dice} damage.");
        }
        let usage = match self.recharge.to_lowercase() {
            die if die.starts_with('d') => format!("recharge {}", &die[1..]),
            rest if rest == "short" || rest == "long" => format!("recharges after a {rest} rest"),
            other => other,
        };
        // The format has no list for these, so compendiums say it in the name.
        let section = match section {
            Section::Action if self.name.to_lowercase().contains("(bonus action") => {
                Section::BonusAction
            }
            Section::Legendary if has_word(&self.name, &["lair"]) => Section::Lair,
            Section::Legendary if has_word(&self.name, &["regional"]) => Section::Region,
            _ => section,
        };
        if !["Source", "Proficiency Bonus", "Treasure"].contains(&self.name.as_str()) {
            block.add(section, &self.name, &self.text, &usage);
        }
    }
}
