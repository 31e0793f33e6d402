//! What an entry says of those whom it names: damage, corrections, conditions and departures.

use super::answer;
use super::words::{KEYWORDS, TypedLine, is_keyword};
use crate::domain::dice::Dice;
use crate::domain::model::battlefield::Rank;
use crate::domain::model::moves::save_name;
use crate::domain::model::moves::{DamagePart, Until, limits};
use crate::domain::text::check_new_name;
use crate::table::clerk::{Clerk, Done, Refusal, Surroundings};
use crate::table::situation::{Lingering, NoteKind, Presence, Saving};

const ELEMENTS: &str = "acid bludgeoning cold fire force lightning necrotic piercing poison \
                        psychic radiant slashing thunder";

/// A blow as it was typed.
#[derive(Default)]
pub struct TypedBlow {
    pub parts: Vec<DamagePart>,
    pub is_critical: bool,
}

/// The dice of one entry, by their places in it, so that all whom it names share a roll.
pub type SharedRolls = Vec<(usize, u32)>;

fn is_signed(word: &str, sign: char) -> bool {
    let rest = word.strip_prefix(sign).map(|rest| rest.strip_prefix('d').unwrap_or(rest));
    rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

impl Clerk {
    pub(super) fn enter_about(
        &mut self,
        words: &mut TypedLine<'_>,
        around: Surroundings<'_>,
    ) -> Done {
        let mut seats = self.some_seats(words)?;
        let is_named = !seats.is_empty();
        if !is_named {
            let word = words.peek().unwrap_or_default();
            if around.selected.is_none() && "+-=".chars().any(|sign| is_signed(word, sign)) {
                return Err(format!(
                    "Say who: type a name before {word}, or pick one with ↑ and ↓."
                ));
            }
            seats.push(around.selected.or(self.now.clock.turn).ok_or_else(|| self.nobody(words))?);
        } else if words.peek().is_none() {
            return Err(format!(
                "Say what happens to {}: -14, +7, prone, or a move.",
                self.name(seats[0])
            ));
        }
        let mut rolled = SharedRolls::new();
        for who in seats {
            let mut words = words.clone();
            while words.peek().is_some() {
                if !self.clause(who, &mut words, &mut rolled)? {
                    let known =
                        self.vocabulary(who).into_iter().chain(self.seat_names().map(|it| it.1));
                    let what = match words.place {
                        0 => "anyone at the table".into(),
                        _ => format!("a condition, an element, or a move of {}", self.name(who)),
                    };
                    return Err(words.unknown(&what, known));
                }
            }
        }
        Ok(())
    }

    /// Every word that can be said of `who`, the likeliest first.
    pub(super) fn vocabulary(&self, who: usize) -> Vec<String> {
        let own = self.things(who).into_iter().map(|it| it.1);
        own.chain(KEYWORDS.split(' ').map(String::from)).chain(self.elements()).collect()
    }

    pub(super) fn elements(&self) -> Vec<String> {
        let mut all = Vec::from_iter(ELEMENTS.split(' ').map(String::from));
        for seat in &self.seats {
            let (traits, moves) = (seat.member.traits(), seat.member.moves());
            let parts = moves.iter().filter_map(|it| it.act()).flat_map(|act| &act.damage);
            all.extend(parts.filter_map(|part| part.element.clone()));
            all.extend(traits.vulnerable_to.iter().chain(&traits.regeneration_stopped_by).cloned());
        }
        all
    }

    /// Takes a number or dice behind `sign`, if that is next.
    pub(super) fn signed(
        &mut self,
        sign: char,
        words: &mut TypedLine<'_>,
        rolled: &mut SharedRolls,
    ) -> Result<Option<u32>, Refusal> {
        let Some(word) = words.peek().filter(|word| is_signed(word, sign)) else { return Ok(None) };
        let dice: Dice = word[1..].parse().map_err(|error| format!("In \"{word}\", {error}."))?;
        let earlier = rolled.iter().find(|it| it.0 == words.place).map(|it| it.1);
        let amount = earlier.unwrap_or_else(|| self.roll(&dice));
        rolled.push((words.place, amount));
        words.place += 1;
        Ok(Some(amount))
    }

    /// `-7 slashing -4 fire half`
    pub(super) fn blow(
        &mut self,
        words: &mut TypedLine<'_>,
        rolled: &mut SharedRolls,
    ) -> Result<TypedBlow, Refusal> {
        let mut blow = TypedBlow::default();
        let actor = self.now.clock.turn.map(|who| self.seats[who].member.traits());
        let mut is_magical = actor.is_some_and(|traits| traits.magic_weapons);
        loop {
            if let Some(amount) = self.signed('-', words, rolled)? {
                if blow.parts.len() == limits::PARTS {
                    return Err(format!("A blow has at most {} parts.", limits::PARTS));
                }
                is_magical |= words.take("magical magic");
                let element = words.pick(self.elements().into_iter().map(|it| (it.clone(), it)))?;
                blow.parts.push(DamagePart {
                    dice: Dice::of_amount(amount),
                    element,
                    magical: false,
                });
            } else if blow.parts.is_empty() {
                return Ok(blow);
            } else if words.take("half") {
                blow.parts = halved(&blow.parts);
            } else if words.take("crit critical") {
                blow.is_critical = true;
            } else if words.take("magical magic") {
                is_magical = true;
            } else if !words.take("damage") {
                blow.parts
                    .iter_mut()
                    .for_each(|part| part.magical = is_magical && part.element.is_some());
                return Ok(blow);
            }
        }
    }

    /// Takes one thing that is said of `who`, and says whether there was one.
    fn clause(
        &mut self,
        who: usize,
        words: &mut TypedLine<'_>,
        rolled: &mut SharedRolls,
    ) -> Result<bool, Refusal> {
        let blow = self.blow(words, rolled)?;
        if !blow.parts.is_empty() {
            self.strike(who, blow.parts, blow.is_critical)?;
        } else if let Some(amount) = self.signed('+', words, rolled)? {
            self.heal(who, amount)?;
        } else if let Some(amount) = self.signed('=', words, rolled)? {
            self.set_hit_points(who, amount)?;
        } else if words.rest().len() > 1 && words.take("no not") {
            self.enter_end(who, words)?;
        } else if let Some(answer) = answer(words) {
            let place = self.now.dues.iter().position(|due| due.who == who);
            let idle = || {
                format!(
                    "{} has no roll due. Damage is -14, healing +14, and =14 corrects.",
                    self.name(who)
                )
            };
            self.answer(place.ok_or_else(idle)?, answer)?;
        } else if !self.keyword(who, words)? {
            return self.enter_use(who, words, rolled);
        }
        Ok(true)
    }

    fn enter_end(&mut self, who: usize, words: &mut TypedLine<'_>) -> Done {
        words.take("longer");
        let (name, standing) = (self.name(who), self.of(who));
        if words.take("conc concentration concentrating") {
            standing
                .concentration
                .as_ref()
                .ok_or_else(|| format!("{name} is not concentrating."))?;
            self.end_concentration(who);
            return Ok(());
        }
        let borne = Vec::from_iter(standing.conditions.iter().map(|it| it.name.clone()));
        let found = words.pick(borne.iter().map(|it| (it.clone(), it.clone())))?;
        let found =
            found.ok_or_else(|| words.unknown(&format!("a condition that {name} has"), borne))?;
        self.end_condition(who, &found, "");
        Ok(())
    }

    fn keyword(&mut self, who: usize, words: &mut TypedLine<'_>) -> Result<bool, Refusal> {
        const POINTS: std::ops::RangeInclusive<i64> = limits::HIT_POINTS;
        let word = words.peek().unwrap_or_default().to_owned();
        words.place += 1;
        match word.as_str() {
            "hp" => self.set_hit_points(who, words.number("hp", POINTS)?)?,
            "max" => self.set_maximum(who, words.number("max", 1..=*POINTS.end())?),
            "temp" | "ward" => self.set_ward(who, words.number(&word, POINTS)?),
            "armor" if self.seats[who].member.hero().is_some() => {
                self.of_mut(who).durability = words.number("armor", POINTS)?;
                self.note(
                    NoteKind::Plain,
                    who,
                    format!("has {} armor left.", self.of(who).durability),
                );
            }
            "ac" => {
                let ac = words.number("ac", limits::AC)?;
                self.of_mut(who).ac = Some(ac);
                self.note(NoteKind::Plain, who, format!("has armor class {ac}."));
            }
            "init" | "initiative" => {
                let total = words.number("init", -99..=99)?;
                self.set_initiative(who, total);
                self.note(NoteKind::Plain, who, format!("has initiative {total}."));
            }
            "fails" | "passes" => self.enter_death_saves(who, &word, words)?,
            "down" => self.set_presence(who, Presence::Down),
            "stable" => self.set_presence(who, Presence::Stable),
            "dead" | "dies" => self.set_presence(who, Presence::Dead),
            "flee" | "flees" | "leaves" => self.set_presence(who, Presence::Fled),
            "remove" => self.set_presence(who, Presence::Removed),
            "up" | "returns" | "arrives" => self.set_presence(who, Presence::Stands),
            "front" | "back" => {
                self.of_mut(who).rank = if word == "front" { Rank::Front } else { Rank::Back };
                self.note(NoteKind::Plain, who, format!("is at the {word}."));
            }
            "turn" => {
                self.must_be_present(who)?;
                self.hand_to(who);
            }
            "after" => {
                self.put_after(who, self.one_seat(words)?.ok_or_else(|| self.nobody(words))?)
            }
            "conc" | "concentrates" => {
                words.take("on");
                let moves = self.seats[who].member.moves();
                let known =
                    words.pick(moves.iter().map(|it| (it.name.clone(), it.name.clone())))?;
                let spell = known.unwrap_or_else(|| words.text_until(|_| false).to_owned());
                self.concentrate(who, if spell.is_empty() { "a spell" } else { &spell })?;
            }
            "is" if words.peek().is_some_and(is_keyword) => {}
            "is" => {
                let name = words.text_until(|it| {
                    is_keyword(it) || it == "for" || !it.starts_with(char::is_alphabetic)
                });
                check_new_name(name).map_err(|error| format!("A condition's name {error}."))?;
                self.enter_condition(who, &self.condition(name).name, words)?;
            }
            _ => {
                words.place -= 1;
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn enter_death_saves(&mut self, who: usize, word: &str, words: &mut TypedLine<'_>) -> Done {
        if !matches!(self.of(who).presence, Presence::Down | Presence::Stable) {
            return Err(format!("{} is not down.", self.name(who)));
        }
        let (count, standing) = (words.number(word, 0..=3)?, self.of_mut(who));
        standing.presence = Presence::Down;
        *(if word == "fails" { &mut standing.failed_saves } else { &mut standing.passed_saves }) =
            count;
        self.count_death_saves(who, 0, 0);
        Ok(())
    }

    /// Reads how it ends. With no word of that, it ends as the actor's move would have it.
    pub(super) fn enter_condition(
        &mut self,
        who: usize,
        name: &str,
        words: &mut TypedLine<'_>,
    ) -> Done {
        let (mut given, start) = (Lingering::named(name), words.place);
        loop {
            if words.take("for") || words.clone().plain_number().is_some() {
                given.turns = Some(words.number("A count of turns", limits::TURNS)?);
                words.take("turns rounds round");
            } else if words.take("save") {
                let save = save_name(
                    words.text_until(|it| !it.starts_with(char::is_alphabetic) || it == "dc"),
                );
                check_new_name(&save).map_err(|_| "Name the save: \"save wis 14\".")?;
                words.take("dc");
                given.save = Some(Saving(save, words.number("A save", limits::DIFFICULTY)?));
            } else if words.take("conc") {
                given.is_held = true;
            } else if words.take("until") {
                let ends = [("next", Until::NextTurn), ("end", Until::EndOfNextTurn)];
                let end = ends.into_iter().find(|it| words.take(it.0));
                given.until = Some(end.ok_or("Say \"until next\" or \"until end\": its source's next turn starts, or ends.")?.1);
            } else if words.take("by") {
                given.source = Some(self.one_seat(words)?.ok_or_else(|| self.nobody(words))?);
            } else {
                break;
            }
        }
        if given.is_held || given.until.is_some() {
            let source = given.source.or(self.now.clock.turn);
            given.source = Some(source.ok_or("Say whose it is, with \"by\" and a name.")?);
        }
        let likely = self.as_likely_inflicted(name).filter(|_| words.place == start);
        self.inflict(who, likely.unwrap_or(given))
    }
}

pub fn halved(parts: &[DamagePart]) -> Vec<DamagePart> {
    let half =
        |it: &DamagePart| DamagePart { dice: Dice::of_amount(it.dice.highest() / 2), ..it.clone() };
    parts.iter().map(half).collect()
}
