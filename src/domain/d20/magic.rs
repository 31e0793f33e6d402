//! A hero's spell slots, and the spells that it knows.

use super::belongings::Known;
use super::plan::{Checked, Plan};
use super::rulebook::unknown;
use crate::domain::model::d20::{Ability, ChoiceKey, Progression, Spellcasting, Stat, same_words};
use crate::domain::model::edition::Edition;
use crate::domain::model::spell::{Caster, Payment, Spell, Standing};
use crate::domain::sorting::Order as _;
use crate::domain::text::counted;

/// In `spell_lists`, every spell and any number of them.
const ANY: &str = "any";
/// A typical hero learns this many spells, and one for each level of slot, to keep its menu short.
const TYPICAL_SPELLS: usize = 5;
/// For each level of spell, the caster levels at which it gains a slot.
const SLOTS_GAINED: [&[u32]; 9] = [
    &[1, 1, 2, 3],
    &[3, 3, 4],
    &[5, 5, 6],
    &[7, 8, 9],
    &[9, 10, 18],
    &[11, 19],
    &[13, 20],
    &[15],
    &[17],
];
const PACT_SLOTS_GAINED: [u32; 4] = [1, 2, 11, 17];

/// One way in which a hero casts a spell.
pub struct Cast<'a> {
    pub spell: &'a Spell,
    pub caster: Caster,
    /// It takes no slot, and the hero can also cast the spell with one.
    pub is_second_way: bool,
}

fn slots_at(caster_level: u32) -> Vec<u32> {
    let count =
        |gained: &&[u32]| gained.iter().filter(|from| **from <= caster_level).count() as u32;
    SLOTS_GAINED.iter().map(count).take_while(|count| *count > 0).collect()
}

fn own_caster_level(slots: Progression, level: u32) -> u32 {
    match slots {
        Progression::Full => level,
        Progression::Half => level.div_ceil(2),
        Progression::Third => level.div_ceil(3),
        Progression::Pact => 0,
    }
}

impl<'a> Plan<'a> {
    fn casting(&self, class: usize) -> Option<Spellcasting> {
        let own = self.held.iter().filter(|held| held.class == Some(class));
        own.filter(|held| self.is_used(held)).find_map(|held| held.feature.casting)
    }

    fn casters(&self) -> Vec<(usize, Spellcasting)> {
        (0..self.classes.len()).filter_map(|class| Some((class, self.casting(class)?))).collect()
    }

    pub fn is_caster(&self) -> bool {
        !self.casters().is_empty()
    }

    /// Whether spells come before weapons for it.
    pub fn lives_by_spells(&self) -> bool {
        let is_full = |it: Spellcasting| matches!(it.slots, Progression::Full | Progression::Pact);
        let main = self.classes.iter().position(|it| it.row.name() == self.main().row.name());
        main.and_then(|class| self.casting(class)).is_some_and(is_full)
    }

    /// That class's, or else the best that it has.
    pub fn casting_ability(&self, class: Option<usize>) -> Ability {
        let own = class.and_then(|class| self.casting(class)).map(|it| it.ability);
        let mental = [Ability::Int, Ability::Wis, Ability::Cha];
        own.or(mental.into_iter().max_by_key(|it| self.modifier(*it))).unwrap_or(Ability::Int)
    }

    /// The save difficulty and the attack bonus.
    pub fn spell_numbers(&self, class: Option<usize>) -> (u32, i32) {
        let bonus = self.proficiency() + self.modifier(self.casting_ability(class));
        (self.stat(Stat::SpellDc, 8 + bonus).max(1) as u32, self.stat(Stat::SpellAttack, bonus))
    }

    /// The level and the number of the slots that a short rest gives back.
    pub fn pact_slots(&self) -> Option<(u32, u32)> {
        let (class, _) =
            self.casters().into_iter().find(|(_, it)| it.slots == Progression::Pact)?;
        let level = self.level(Some(class));
        let count = PACT_SLOTS_GAINED.iter().filter(|from| **from <= level).count();
        Some((level.div_ceil(2).min(5), count as u32))
    }

    pub fn slots(&self) -> Vec<u32> {
        let mut casters = self.casters();
        casters.retain(|(_, it)| it.slots != Progression::Pact);
        let share = |(class, it): &(usize, Spellcasting)| match (it.slots, self.level(Some(*class)))
        {
            (slots, level) if casters.len() == 1 => own_caster_level(slots, level),
            (Progression::Half, level) if self.book.edition == Edition::Y2014 => level / 2,
            (Progression::Third, level) => level / 3,
            (slots, level) => own_caster_level(slots, level),
        };
        let mut slots = slots_at(casters.iter().map(share).sum());
        if let Some((level, count)) = self.pact_slots() {
            slots.resize(slots.len().max(level as usize), 0);
            slots[level as usize - 1] += count;
        }
        slots
    }

    pub fn spell_lists(&self) -> Vec<String> {
        let own =
            self.casters().into_iter().map(|(class, _)| self.classes[class].row.name().into());
        own.chain(self.working().flat_map(|held| held.feature.spell_lists.clone())).collect()
    }

    /// The highest level of spell that the class teaches.
    fn highest(&self, class: usize) -> u32 {
        let by_slots = match self.casting(class).map(|it| it.slots) {
            Some(Progression::Pact) => self.pact_slots().map_or(0, |(level, _)| level),
            Some(slots) => slots_at(own_caster_level(slots, self.level(Some(class)))).len() as u32,
            None => 0,
        };
        let own = self.working().filter(|held| held.class == Some(class));
        own.flat_map(|held| &held.feature.casts_free)
            .map(|it| it.spell_level)
            .fold(by_slots, u32::max)
    }

    /// The class through which it may learn this spell, or why there is none.
    fn teacher(&self, spell: &Spell) -> Result<Option<usize>, String> {
        let (name, career) = (&spell.name, self.chosen.career());
        let opened = |class: Option<usize>| {
            let own = self.working().filter(move |it| it.class == class || it.class.is_none());
            own.flat_map(|held| &held.feature.spell_lists)
        };
        let is_open = opened(None).any(|list| same_words(list, ANY));
        let mut why = match self.is_caster() {
            true => format!(
                "{name} is not a spell of a {career}; if yours has it, add \"Expanded Spells\" to its choices"
            ),
            false => format!("a {career} casts no spells, so it cannot have {name}"),
        };
        for (class, _) in self.casters() {
            let is_listed = spell.is_for(self.classes[class].row.name())
                || opened(Some(class)).any(|list| spell.is_for(list));
            let highest = self.highest(class);
            if is_listed && spell.level > highest {
                why = format!(
                    "{name} is of level {}, and a {career} casts up to level {highest}",
                    spell.level
                );
            } else if is_listed && !is_open && self.room(class, spell.level) == 0 {
                let noun = if spell.level == 0 { "cantrip" } else { "spell" };
                let most = counted(self.most(class, spell.level) as u64, noun);
                why = format!("a {career} has only {most}, so {name} is one too many");
            } else if is_listed {
                return Ok(Some(class));
            }
        }
        if is_open && spell.level as usize <= self.slots().len() {
            return Ok(self.casters().first().map(|(class, _)| *class));
        }
        Err(why)
    }

    fn most(&self, class: usize, spell_level: u32) -> usize {
        let column = if spell_level == 0 { "cantrips" } else { "prepared" };
        let most = self.column(column, Some(class)).unwrap_or(0);
        let more = self.column(&format!("more_{column}"), Some(class)).unwrap_or(0);
        (most + more).max(0) as usize
    }

    fn room(&self, class: usize, spell_level: u32) -> usize {
        // What is above its slots comes from a feature of its own, one of each level.
        let slots = self.slots().len() as u32;
        let kind = |level: u32| if level > slots { level } else { level.min(1) };
        let is_like = |it: &&Known<'_>| {
            it.class == Some(class) && !it.is_granted && kind(it.spell.level) == kind(spell_level)
        };
        let most = if spell_level > slots { 1 } else { self.most(class, spell_level) };
        most.saturating_sub(self.spells.iter().filter(is_like).count())
    }

    pub fn take_spells(&mut self) -> Checked {
        let mut granted = Vec::new();
        for held in self.working() {
            for one in held.feature.spells.iter().filter(|it| it.level <= self.level(held.class)) {
                let spell = self.spell_named(&one.name).map_err(|why| held.fault(why))?;
                let uses = one.uses.as_ref().map(|uses| self.whole(uses, held)).transpose()?;
                let free = uses.map(|uses| Payment::Uses(uses.max(0) as u32));
                // A stated list is all that it casts, but for what a choice of its own brings.
                let is_stated =
                    |list: &Vec<String>| list.iter().any(|it| same_words(it, &spell.name));
                if held.class.is_none() || self.stated.spells.as_ref().is_none_or(is_stated) {
                    granted.push(Known { spell, class: held.class, free, is_granted: true });
                }
            }
        }
        for known in granted {
            match self.spells.iter_mut().find(|it| it.spell.name == known.spell.name) {
                Some(old) => old.free = old.free.take().or(known.free),
                None => self.spells.push(known),
            }
        }
        let typical = self.classes.iter().flat_map(|taken| &taken.class.typical.spells);
        let wanted = match &self.stated.spells {
            Some(stated) => Vec::from_iter(stated),
            None => typical.collect(),
        };
        let mut order = Vec::new();
        for word in wanted {
            match self.learn(word) {
                Ok(name) => order.extend((!order.contains(&name)).then_some(name)),
                Err(why) if self.stated.spells.is_some() => {
                    return Err(ChoiceKey::Spells.fault(word, why));
                }
                Err(_) => {}
            }
        }
        let place = |it: &Known<'_>| order.iter().position(|name| *name == it.spell.name);
        self.spells.order_by_key(|it| place(it).unwrap_or(usize::MAX));
        let of_classes = self.spells.iter().filter(|it| it.class.is_some() || !it.is_granted);
        self.chosen.spells = Some(of_classes.map(|it| it.spell.name.clone()).collect());
        self.free_some_casts();
        Ok(())
    }

    fn spell_named(&self, name: &str) -> Result<&'a Spell, String> {
        let names = self.book.spells.iter().map(|spell| spell.name.as_str());
        self.book.spell(name).ok_or_else(|| unknown("a known spell", name, names))
    }

    fn learn(&mut self, word: &str) -> Result<&'a str, String> {
        let spell = self.spell_named(word)?;
        if !self.spells.iter().any(|it| it.spell.name == spell.name) {
            let learned = self.spells.iter().filter(|it| !it.is_granted && it.spell.level > 0);
            let is_full = spell.level > 0
                && learned.count()
                    >= TYPICAL_SPELLS + self.slots().len().max(self.level(None) as usize / 2);
            if self.stated.spells.is_none() && (is_full || spell.standing != Standing::Modelled) {
                return Err(String::new());
            }
            let class = self.teacher(spell)?;
            self.spells.push(Known { spell, class, free: None, is_granted: false });
        }
        Ok(&spell.name)
    }

    fn free_some_casts(&mut self) {
        for held in Vec::from_iter(self.working().copied()) {
            for free in &held.feature.casts_free {
                let is_due = |it: &&mut Known<'_>| {
                    let fits = it.spell.level == free.spell_level && it.class == held.class;
                    fits && it.free.is_none() && it.spell.standing == Standing::Modelled
                };
                for known in self.spells.iter_mut().filter(is_due).take(free.count as usize) {
                    known.free =
                        Some(if free.at_will { Payment::AtWill } else { Payment::Uses(1) });
                }
            }
        }
    }

    pub fn casts(&self) -> Vec<Cast<'a>> {
        let (slots, mut casts) = (self.slots(), Vec::new());
        for Known { spell, class, free, .. } in &self.spells {
            let (difficulty, attack) = self.spell_numbers(*class);
            let caster = Caster {
                attack,
                difficulty,
                modifier: self.modifier(self.casting_ability(*class)),
                level: self.level(None),
                dexterity: self.modifier(Ability::Dex),
                ..Caster::default()
            };
            let has_slot = spell.level as usize <= slots.len();
            if let Some(pays) = free.clone().filter(|_| spell.level > 0) {
                let caster = Caster { pays, ..caster.clone() };
                casts.push(Cast { spell, caster, is_second_way: has_slot });
            }
            if has_slot {
                let lowest = slots.iter().position(|count| *count > 0).map(|at| at as u32 + 1);
                let slot = lowest.filter(|lowest| (1..*lowest).contains(&spell.level));
                casts.push(Cast { spell, caster: Caster { slot, ..caster }, is_second_way: false });
            }
        }
        casts
    }
}
