//! A spell's rows, filled with one caster's numbers and read as its moves and rules.

use super::reader::Reader;
use crate::domain::model::content::Content;
use crate::domain::model::moves::{Targets, limits};
use crate::domain::model::spell::{Caster, Casting, Payment, Spell};
use crate::domain::model::template::Template;
use crate::storage::files::Source;

/// The caster's levels at which a cantrip gains a die.
const CANTRIP_STEPS: [u32; 3] = [5, 11, 17];

struct Binding<'a> {
    spell: &'a Spell,
    caster: &'a Caster,
    /// The level that it is cast at.
    slot: u32,
}

impl Spell {
    /// What it gives to `caster`. Its rows may name what `content` has.
    pub fn cast(&self, caster: &Caster, content: &Content) -> Result<Casting, String> {
        let slot = caster.slot.filter(|_| self.level > 0).map_or(0, |slot| slot.min(9));
        let binding = Binding { spell: self, caster, slot: slot.max(self.level) };
        binding.read(content).map_err(|cause| format!("in the spell {}, {cause}", self.name))
    }
}

impl Binding<'_> {
    fn read(&self, content: &Content) -> Result<Casting, String> {
        let mut rows = self.spell.rows.fill(&|name| self.number(name))?;
        rows.walk(&mut |key, value| {
            if matches!(key, "moves" | "steps" | "makes") {
                value.items_mut().iter_mut().for_each(|row| self.describe(row, key));
            }
        });
        for row in rows.get_mut("moves").into_iter().flat_map(Template::items_mut) {
            self.fit_move(row);
        }
        for row in rows.get_mut("rules").into_iter().flat_map(Template::items_mut) {
            self.fit_rule(row);
        }
        let keys = ["moves", "rules", "ac", "condition"];
        let line = |key: &&str| Some(format!("{key} = {}\n", rows.get(key)?));
        let source = Source::new(&self.spell.name, String::from_iter(keys.iter().filter_map(line)));
        let read = Reader::read_file(&source, content, &keys[..3], |reader, root| {
            Ok(Casting {
                moves: root.optional("moves", |list| reader.moves(list))?.unwrap_or_default(),
                rules: root.optional("rules", |list| reader.rules(list))?.unwrap_or_default(),
                least_ac: root.optional("ac", |ac| ac.whole(limits::AC).map(|ac| ac as i32))?,
            })
        });
        read.map(|(casting, ..)| casting).map_err(|error| error.cause.to_string())
    }

    fn up(&self) -> u32 {
        self.slot - self.spell.level
    }

    fn number(&self, name: &str) -> Option<i64> {
        let caster = self.caster;
        Some(match name {
            "attack" => caster.attack.into(),
            "dc" => caster.difficulty.into(),
            "mod" => caster.modifier.into(),
            "dex" => caster.dexterity.into(),
            "level" => caster.level.into(),
            "tier" => 1 + CANTRIP_STEPS.iter().filter(|step| caster.level >= **step).count() as i64,
            "slot" => self.slot.into(),
            "up" => self.up().into(),
            _ => return None,
        })
    }

    /// Gives a move, a step or what a rule makes all that follows from its being of this spell.
    fn describe(&self, row: &mut Template, key: &str) {
        if key == "moves" && row.get("name").is_none() {
            row.set("name", &*self.spell.name);
            row.set("spell_level", self.spell.level);
        }
        // The moves of what it summons are no part of the spell.
        if let Some(moves) = row.get_mut("summons").and_then(|entry| entry.get_mut("moves")) {
            moves.items_mut().iter_mut().for_each(|own| drop(own.remove("tags")));
        }
        if row.get("tags").is_none() {
            if row.get("spell_level").is_none() {
                row.push("tags", "spell");
            }
            if !self.spell.school.is_empty() {
                row.push("tags", &*self.spell.school);
            }
        }
        if row.get("name").and_then(Template::text) != Some(&self.spell.name) {
            row.push("tags", &*self.spell.name);
        }
        if row.get("area") == Some(&Template::Flag(true)) && row.get("targets").is_none() {
            match self.caster.catches.or(self.spell.area.map(|area| area.catches())) {
                Some(Targets::UpTo(count)) => row.set("targets", count),
                Some(Targets::All) => row.set("targets", "all"),
                None => {}
            }
        }
        if let Some(Template::List(parts)) = row.get_mut("damage") {
            parts.retain(|part| !part.text().is_some_and(|part| part.starts_with("0d")));
        }
        if let Some(times) = row.remove("times")
            && let (Template::Number(times), Some(steps)) = (times, row.get("steps"))
        {
            let times = times.clamp(1, limits::STEPS as i64) as usize;
            let steps = std::iter::repeat_n(steps.items(), times).flatten().cloned();
            row.set("steps", Template::from_iter(steps));
        }
    }

    fn fit_move(&self, row: &mut Template) {
        if row.get("spell_level").is_none() {
            return;
        }
        row.set("spell_level", self.slot);
        if let Some(grows) = row.get("grows").cloned() {
            grow(row, &grows, self.up());
        }
        if self.spell.concentration {
            row.push("when", "not self is concentrating");
        }
        // One that is cast before the day's first battle states its one use.
        let is_once = row.get("uses").is_some();
        match &self.caster.pays {
            _ if self.slot == 0 => {}
            Payment::Slot if is_once => row.set("spends", &*format!("slot {}", self.slot)),
            Payment::Slot => return,
            Payment::AtWill if is_once => drop(row.remove("uses")),
            Payment::AtWill => {}
            Payment::Uses(uses) => row.set("uses", if is_once { 1 } else { *uses }),
            Payment::Pool(pool, points) => {
                row.set("spends", &**pool);
                row.set("cost", *points);
            }
        }
        if self.slot > 0 && self.caster.pays == Payment::AtWill {
            row.set("at_will", Template::Flag(true));
        }
        row.remove("grows");
    }

    fn fit_rule(&self, row: &mut Template) {
        if row.get("name").is_none() {
            row.set("name", &*self.spell.name);
        }
        let is_slot = |cost: &Template| cost.text().is_some_and(|cost| cost.starts_with("slot "));
        let costs = row.get("spends").map_or(Vec::new(), |costs| costs.items().to_vec());
        if !costs.iter().any(is_slot) || self.caster.pays == Payment::Slot && self.up() == 0 {
            return;
        }
        let more = row.get("grows").and_then(Template::text).map(str::to_owned);
        if let Some(more) = more {
            let deed = row.get_mut("do").and_then(|deeds| deeds.items_mut().first_mut());
            deed.into_iter().for_each(|deed| add_dice(deed, &more, self.up()));
            let damage = row.get_mut("makes").and_then(|made| made.get_mut("damage"));
            damage.into_iter().for_each(|damage| add_dice(damage, &more, self.up()));
        }
        row.set("spends", Template::from_iter(costs.into_iter().filter(|cost| !is_slot(cost))));
        match &self.caster.pays {
            Payment::Slot => return row.push("spends", &*format!("slot {}+", self.slot)),
            Payment::AtWill => {}
            Payment::Uses(uses) => row.set("uses", *uses),
            Payment::Pool(pool, points) => row.push("spends", &*format!("{points} {pool}")),
        }
        row.remove("grows");
    }
}

/// Gives a move what `grows` says, `times` over.
fn grow(row: &mut Template, grows: &Template, times: u32) {
    for key in ["damage", "heal", "ward"] {
        if let (Some(amount), Some(more)) = (row.get_mut(key), grows.get(key)) {
            add_dice(amount, more.text().unwrap_or(&more.to_string()), times);
        }
    }
    let more = |key| match grows.get(key) {
        Some(Template::Number(more)) => more.clamp(&0, &100) * i64::from(times),
        _ => 0,
    };
    match row.get("targets").unwrap_or(&Template::Number(1)) {
        Template::Number(count) if more("targets") > 0 => {
            row.set("targets", Template::Number(count.saturating_add(more("targets"))));
        }
        _ => {}
    }
    if let Some(last) = row.get("steps").and_then(|steps| steps.items().last()).cloned() {
        (0..more("steps")).for_each(|_| row.push("steps", last.clone()));
    }
}

/// Adds to the first amount in a phrase, so that `8d6 fire` and twice `1d6` are `10d6 fire`.
fn add_dice(phrase: &mut Template, more: &str, times: u32) {
    let Some(phrase) = phrase.items_mut().first_mut().filter(|_| times > 0) else { return };
    let text = phrase.text().map_or_else(|| phrase.to_string(), str::to_owned);
    let mut words = Vec::from_iter(text.split(' ').map(str::to_owned));
    let Some(amount) = words.iter_mut().find(|word| word.starts_with(char::is_numeric)) else {
        return;
    };
    let mut terms = Vec::from_iter(amount.split('+').map(counted));
    for (count, die) in more.split('+').map(counted) {
        let count = count.saturating_mul(times);
        match terms.iter_mut().find(|(_, own)| *own == die) {
            Some((own, _)) => *own = own.saturating_add(count),
            None => terms.push((count, die)),
        }
    }
    *amount = Vec::from_iter(terms.iter().map(|(count, die)| format!("{count}{die}"))).join("+");
    *phrase = Template::Text(words.join(" "));
}

/// `8d6` as 8 and `d6`, and `3` as 3 and nothing.
fn counted(term: &str) -> (u32, &str) {
    let term = term.trim();
    let (count, die) =
        term.split_at(term.find(|c: char| !c.is_ascii_digit()).unwrap_or(term.len()));
    (count.parse().unwrap_or(1), die)
}
