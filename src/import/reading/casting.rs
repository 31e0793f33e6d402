//! Spells as moves and rules, from the list that heroes cast from too.

use super::Reader;
use crate::domain::model::moves::{Aim, Clause, MoveKind};
use crate::domain::model::spell::{Caster, Payment, Spell, Standing};
use crate::domain::text::same_name;
use crate::import::block::Section;
use crate::import::sheet::{Own, suffixed};
use crate::import::spells::{self, Listed, SpellList, caster, is_idle_spell};
use crate::storage::bundled;

impl Reader<'_> {
    fn spell(&self, name: &str) -> Option<&'static Spell> {
        spells::spell(name, self.edition)
    }

    pub fn is_spell_left_out(&self, name: &str) -> bool {
        self.spell(name).is_none_or(|spell| spell.standing == Standing::LeftOut)
            && !is_idle_spell(name)
    }

    /// The block's own entry for a spell, which some books write out.
    pub fn written_out(&self, name: &str) -> Option<usize> {
        self.parts.iter().position(|part| {
            part.limit.spell_level.is_some()
                && same_name(&part.title.replace('\'', ""), &name.replace('\'', ""))
        })
    }

    /// Gives a spell that is written out the uses that the list states.
    pub fn take_list(&mut self, part: usize, list: &SpellList) {
        if self.caster.is_none() || !list.slots.is_empty() {
            self.caster = Some(caster(self.parts[part].text, self.block, None));
        }
        if self.sheet.traits.slots.is_empty() {
            self.sheet.traits.slots.clone_from(&list.slots);
        }
        for listed in &list.spells {
            match (self.written_out(&listed.name), &listed.pays) {
                (Some(own), Payment::Uses(uses)) => self.parts[own].limit.uses = Some(*uses),
                (Some(own), Payment::AtWill) => self.at_will.push(own),
                _ => {}
            }
        }
    }

    pub fn cast_list(&mut self, part: usize, list: &SpellList) -> bool {
        let own = caster(self.parts[part].text, self.block, self.caster.as_ref());
        let (mut is_made, mut lost): (_, Vec<&Listed>) = (false, Vec::new());
        let assumed = self.assumed;
        for listed in list.spells.iter().filter(|it| it.setting.is_none_or(|it| assumed.holds(it)))
        {
            let mut pays = listed.pays.clone();
            let limit = self.parts[part].limit.uses.filter(|_| pays == Payment::AtWill);
            pays = limit.map_or(pays, |uses| {
                Payment::Pool(
                    self.sheet.pool(&self.parts[part].title.to_lowercase(), uses, 1).pool,
                    1,
                )
            });
            let is_in_attack = || {
                self.block.entries.iter().any(|it| {
                    it.text.contains(&format!("to hit with {}", listed.name.to_lowercase()))
                })
            };
            match () {
                _ if self.written_out(&listed.name).is_some() || is_in_attack() => is_made = true,
                _ if listed.is_for_itself
                    && spells::is_hostile_spell(&listed.name, self.edition) => {}
                _ if self.is_spell_left_out(&listed.name) => lost.push(listed),
                _ => {
                    is_made |= self.cast(
                        part,
                        &listed.name,
                        Caster { pays, slot: listed.level, ..own.clone() },
                    )
                }
            }
        }
        let prose = &mut self.prose[part];
        prose.idle = Some("none of its spells is for a battle".into());
        prose.unread.extend(lost.iter().map(|listed| listed.span.clone()));
        self.lost_spells[part].extend(lost.iter().map(|listed| listed.name.clone()));
        is_made
    }

    /// Says whether it gave any move or rule.
    pub fn cast(&mut self, part: usize, name: &str, mut caster: Caster) -> bool {
        let Some(spell) = self.spell(name).filter(|spell| spell.standing == Standing::Modelled)
        else {
            return false;
        };
        caster.slot = caster.slot.filter(|level| *level > spell.level && spell.level > 0);
        caster.catches = spell.area.map(|area| self.assumed.catches(area.shape, area.feet));
        if caster.pays == Payment::Slot && self.sheet.traits.slots.len() < spell.level as usize {
            caster.pays = Payment::Uses(1);
        }
        let mut casting = spell.cast(&caster, bundled::content());
        // The moves of one spell share its uses.
        if let (Payment::Uses(uses), Ok(all)) = (&caster.pays, &casting)
            && all.moves.iter().filter(|it| it.limits.uses.is_some()).count() > 1
        {
            caster.pays =
                Payment::Pool(self.sheet.pool(&spell.name.to_lowercase(), *uses, 1).pool, 1);
            casting = spell.cast(&caster, bundled::content());
        }
        let casting = match casting {
            Ok(casting) => casting,
            Err(fault) => {
                self.prose[part].faults.push(format!("{name}: {fault}"));
                return false;
            }
        };
        self.prose[part]
            .notes
            .extend(spell.note.iter().map(|note| format!("{}: {note}", spell.name)));
        self.sheet.least_ac = self.sheet.least_ac.max(casting.least_ac);
        let section = self.parts[part].section;
        let is_new = |rule: &_| !self.sheet.traits.rules.contains(rule);
        let rules = Vec::from_iter(casting.rules.into_iter().filter(is_new));
        self.sheet.traits.rules.extend(rules);
        for (place, mut spec) in casting.moves.into_iter().enumerate() {
            if place > 0 && self.sheet.has(&spec.name) {
                continue;
            }
            if let Some(level) = caster.slot.filter(|_| place == 0) {
                spec.name = suffixed(&spec.name, &format!("level {level}"));
            }
            if place == 0 && spec.trigger.is_none() {
                spec.quick =
                    section == Section::BonusAction || spec.quick && section != Section::Action;
            }
            self.sheet.add(Own {
                is_pickable: place == 0,
                spell: Some((spell.name.clone(), caster.slot)),
                ..Own::new(part, spec)
            });
        }
        true
    }

    /// The place of the move that casts a spell which another entry names.
    pub fn spell_move(&mut self, name: &str, level: Option<u32>) -> Option<usize> {
        let level = level.filter(|level| {
            self.spell(name).is_some_and(|spell| *level > spell.level && spell.level > 0)
        });
        let written = self.written_out(name);
        let is_it = |own: &Own| {
            own.is_pickable
                && (Some(own.part) == written
                    || own.spell.as_ref().is_some_and(|it| it.0 == name && it.1 == level))
        };
        if let Some(place) = self.sheet.moves.iter().position(is_it) {
            return Some(place);
        }
        // A list may have lost the level that the other entries give, and then has it at will too.
        let is_listed =
            self.sheet.moves.iter().any(|own| own.spell.as_ref().is_some_and(|it| it.0 == name));
        let (part, place) = (self.part_in_hand, self.sheet.moves.len());
        let own = caster(self.parts[part].text, self.block, self.caster.as_ref());
        self.cast(part, name, Caster { pays: Payment::AtWill, slot: level, ..own });
        let made = self.sheet.moves.get_mut(place)?;
        made.spec.quick = false;
        if !is_listed
            || made.spec.act().is_some_and(|act| act.aim != Aim::Enemy)
            || matches!(made.spec.kind, MoveKind::Basic(_))
        {
            made.spec.when = Some(vec![Clause::Never]);
        }
        Some(place)
    }

    /// An entry that only casts: its spells share its uses.
    pub fn cast_named(&mut self, part: usize, spells: &[(String, Option<u32>)]) -> bool {
        let (own, first) = (self.parts[part].clone(), self.sheet.moves.len());
        let pays = match own.limit.uses {
            Some(uses) if spells.len() > 1 => {
                Payment::Pool(self.sheet.pool(&own.title.to_lowercase(), uses, 1).pool, 1)
            }
            Some(uses) => Payment::Uses(uses),
            None if own.limit.spell_level.is_some() && !self.at_will.contains(&part) => {
                Payment::Slot
            }
            None => Payment::AtWill,
        };
        let mut is_made = false;
        let edition = self.edition;
        let is_cast = |it: &&(String, _)| {
            !own.text.contains("self only") || !spells::is_hostile_spell(&it.0, edition)
        };
        for (name, level) in spells.iter().filter(is_cast) {
            let numbers = caster(own.text, self.block, self.caster.as_ref());
            is_made |=
                self.cast(part, name, Caster { pays: pays.clone(), slot: *level, ..numbers });
            if self.is_spell_left_out(name) {
                self.lost_spells[part].push(name.clone());
            }
        }
        for made in self.sheet.moves[first..].iter_mut().filter(|it| it.is_pickable) {
            made.spec.limits.recharge = own.limit.recharge;
        }
        self.prose[part].idle.get_or_insert("its spell is not for a battle".into());
        is_made
    }
}
