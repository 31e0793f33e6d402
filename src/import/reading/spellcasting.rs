//! A list of spells, with its slots or daily uses, as moves from the library.

use super::prose::Prose;
use super::{Reader, conditions, limits};
use crate::domain::dice::Dice;
use crate::domain::model::moves::{Act, Check, Clause, Limits, MoveKind, MoveSpec, Step, Trigger};
use crate::import::account::Verdict;
use crate::import::block::{DEXTERITY, Entry, Section, ability};
use crate::import::library::{Armor, Spell, library};
use crate::import::pattern::pattern;
use crate::import::sheet::{Action, lasting};

/// The caster's levels at which a cantrip gains a die.
const CANTRIP_STEPS: [u32; 3] = [5, 11, 17];

struct Caster {
    difficulty: u32,
    to_hit: i32,
    modifier: i32,
    level: u32,
}

/// One spell of a list.
struct Listed {
    name: String,
    /// The level that it is cast at, if that is stated.
    level: Option<u32>,
    slots: Option<u32>,
    limits: Limits,
}

impl Reader<'_> {
    /// `None` unless the entry lists spells.
    pub(super) fn spellcasting(&mut self, entry: &Entry) -> Option<(Verdict, Vec<String>)> {
        if !pattern!(r"(?i)spell ?casting ability|following spells|spells prepared")
            .is_in(&entry.text)
        {
            return None;
        }
        // A line's end may be all that parts the last spell from a footnote.
        let prose = Prose::new(&entry.text.replace("\n*", ". ").replace("\n\n", " "));
        let listed = Some(list(entry, prose.whole())).filter(|listed| !listed.is_empty())?;
        let caster = self.caster(prose.whole());
        let (mut unknown, mut notes, mut cast) = (Vec::new(), Vec::new(), Vec::new());
        for one in &listed {
            match library().spell(&one.name) {
                Some(spell) => {
                    notes.extend(spell.note.iter().map(|note| format!("{}: {note}", one.name)));
                    self.cast(entry, spell, one, &caster);
                    cast.push((spell, one));
                }
                None if library().has_no_effect(&one.name) => {}
                // The attack that it strengthens has its numbers.
                None if self
                    .block
                    .entries
                    .iter()
                    .any(|it| it.text.contains(&format!("to hit with {}", one.name))) => {}
                None => unknown.push(one.name.as_str()),
            }
        }
        self.use_spare_slots(entry, &listed, &cast, &caster);
        Some(match (unknown.is_empty(), cast.is_empty()) {
            (false, _) => (
                Verdict::LeftOut,
                [vec![format!("no rule for {}", unknown.join(", "))], notes].concat(),
            ),
            (true, true) => (Verdict::NoEffect, vec!["none of its spells is for a battle".into()]),
            (true, false) => (Verdict::Modelled, notes),
        })
    }

    fn caster(&self, text: &str) -> Caster {
        let number = |found: Option<crate::import::pattern::Found>| found?.get::<u32>(1);
        let named = pattern!(r"ability is ({ability})|using ({ability})").find(text);
        let modifier = named
            .and_then(|found| ability(found.first()))
            .map_or(0, |it| self.block.modifier(it)) as i32;
        let challenge = self
            .block
            .challenge
            .as_ref()
            .and_then(|it| it.parse::<u32>().ok())
            .unwrap_or(1)
            .clamp(1, 30);
        let usual = (10 + (challenge - 1) / 4).saturating_add_signed(modifier);
        let difficulty = number(pattern!(r"save dc (\d\d?)").find(text)).unwrap_or(usual);
        Caster {
            to_hit: number(pattern!(r"\+(\d\d?) to hit").find(text))
                .map_or(difficulty as i32 - 8, |it| it as i32),
            level: number(pattern!(r"(\d\d?)\w\w[- ]?level spellcaster").find(text))
                .unwrap_or(challenge),
            difficulty,
            modifier,
        }
    }

    /// A level of slots with no spell that deals damage gets the best such spell of a lower level.
    fn use_spare_slots(
        &mut self,
        entry: &Entry,
        listed: &[Listed],
        cast: &[(&Spell, &Listed)],
        caster: &Caster,
    ) {
        let strikes = || {
            cast.iter().filter(|(spell, one)| {
                spell.more.is_some() && one.slots.is_some() && spell.deals_damage()
            })
        };
        let mut levels = Vec::from_iter(listed.iter().filter(|one| one.slots.is_some()));
        levels.dedup_by_key(|one| one.level);
        for slots in levels {
            let is_used =
                cast.iter().any(|(spell, one)| one.level == slots.level && spell.deals_damage());
            let lower = strikes()
                .filter(|(_, one)| one.level < slots.level)
                .max_by_key(|(_, one)| one.level);
            if let Some((spell, _)) = lower.filter(|_| !is_used) {
                self.cast(entry, spell, slots, caster);
            }
        }
    }

    fn cast(&mut self, entry: &Entry, spell: &Spell, listed: &Listed, caster: &Caster) {
        let level = listed.level.unwrap_or(spell.level).max(spell.level);
        let extra = match spell.level {
            0 => CANTRIP_STEPS.iter().filter(|step| caster.level >= **step).count() as u32,
            own => level - own,
        };
        let mut specs = spell.moves.clone();
        for spec in &mut specs {
            if let MoveKind::Act(act) = &mut spec.kind
                && self.fit(act, spell, caster, extra).is_none()
            {
                return;
            }
        }
        let mut spec = specs.remove(0);
        if listed.slots.is_some() && level > spell.level {
            spec.name = format!("{} (level {level})", spec.name);
        }
        spec.limits = Limits { cooldown: spec.limits.cooldown, ..listed.limits.clone() };
        spec.limits.spends =
            listed.slots.map(|slots| self.sheet.pool(&format!("level {level} slots"), slots, 1));
        spec.quick =
            spec.trigger.is_none() && (spec.quick || entry.section == Section::BonusAction);
        if let MoveKind::Steps(steps) = &mut spec.kind {
            steps.iter_mut().for_each(|step| *step = Step::Own(step.name().into()));
        }
        if entry.section == Section::Legendary && spec.trigger.is_none() {
            let uses = self.block.legendary_uses().min(99);
            spec.limits.spends =
                Some(self.sheet.pool_of_round(super::LEGENDARY_POOL, uses, limits::cost(entry)));
            (spec.trigger, spec.quick) = (Some(Trigger::EnemyTurn), false);
        }
        self.add_spell(spec);
        for mut part in specs {
            if part.needs.is_empty() {
                part.when = Some(vec![Clause::Never]);
            }
            if self.sheet.action(&part.name).is_none() {
                self.add_spell(part);
            }
        }
    }

    fn add_spell(&mut self, mut spec: MoveSpec) {
        spec.name = self.sheet.unused(&spec.name);
        match spec.trigger {
            Some(_) => self.sheet.triggered.push(spec),
            None => self.sheet.actions.push(Action::from(spec)),
        }
    }

    /// Gives the act this caster's numbers, or `None` if it would do nothing for this caster.
    fn fit(&self, act: &mut Act, spell: &Spell, caster: &Caster, extra: u32) -> Option<()> {
        match &mut act.check {
            Check::ToHit { bonus, .. } => *bonus = caster.to_hit,
            Check::Save(save) => save.difficulty = caster.difficulty,
            Check::Sure | Check::Avoid => {}
        }
        for save in act.rider.iter_mut().flat_map(|rider| &mut rider.save) {
            save.difficulty = caster.difficulty;
        }
        for escape in act.inflicts.iter_mut().flat_map(|it| &mut it.escape) {
            escape.difficulty = caster.difficulty;
        }
        if let Some((shape, feet)) = spell.area.filter(|_| act.aim == Default::default()) {
            act.targets = self.assumed.catches(shape, feet);
        }
        let amount = act.damage.first_mut().map(|part| &mut part.dice).or(act.heal.as_mut());
        if let Some(dice) = amount {
            let more = spell.more.as_ref().map_or(dice.clone(), |more| dice.plus(more, extra));
            *dice = more.with_constant(
                more.constant() + if spell.adds_modifier { caster.modifier } else { 0 },
            );
        }
        if let Some(armor) = spell.armor {
            let ac = match armor {
                Armor::Least(ac) => ac,
                Armor::WithDexterity(ac) => ac + self.block.modifier(DEXTERITY),
            };
            let gain = i32::try_from(ac - self.block.ac?).ok().filter(|gain| *gain > 0)?;
            act.inflicts = Some(lasting(conditions::shielded(gain), None));
        }
        Some(())
    }
}

trait Plus {
    fn plus(&self, more: &Dice, times: u32) -> Dice;
}

impl Plus for Dice {
    /// For dice of one kind, so that 8d6 and twice 1d6 are 10d6.
    fn plus(&self, more: &Dice, times: u32) -> Dice {
        let sides = more.spread() / more.dice_count().max(1) + 1;
        let count = self.dice_count() + more.dice_count() * times;
        let constant = self.constant() + more.constant() * times as i32;
        format!("{count}d{sides}{constant:+}").parse().unwrap_or_else(|_| self.clone())
    }
}

fn list(entry: &Entry, text: &str) -> Vec<Listed> {
    let label = pattern!(
        r"(?:cantrips? ?)?\(?at[- ]will\)? ?:|(\d)\w\w[- ]?level ?\((\d\d?) slots?\) ?:|(\d\d?) ?/ ?day(?: each)? ?:|"
        r"\((\d\d?) (\d)\w\w-level slots?\) ?:"
    );
    let labels = Vec::from_iter(label.find_all(text));
    let mut listed = Vec::new();
    for (place, label) in labels.iter().enumerate() {
        let end = labels.get(place + 1).map_or(text.len(), |next| next.span.start);
        let limits = Limits { uses: label.get(3), ..Limits::default() };
        let (level, slots) = (label.get(1).or(label.get(5)), label.get(2).or(label.get(4)));
        listed.extend(names(&text[label.span.end..end]).map(|(name, own)| Listed {
            name,
            level: own.or(level),
            slots,
            limits: limits.clone(),
        }));
    }
    // "It can innately cast blur", with its limit in the entry's name.
    let few = pattern!(r"casts? (?:the )?([^.]+?)(?: spells?)?(?:, | in response| )(?:requiring|using|to that spell)").find(text);
    if let Some(found) = few.filter(|found| labels.is_empty() && !found[1].contains("following")) {
        let spells = found[1].replace(" or ", ",").replace(" on itself", "");
        listed.extend(names(&spells).map(|(name, level)| Listed {
            name,
            level,
            slots: None,
            limits: limits::of(entry),
        }));
    }
    listed
}

/// Each spell's name, and the level that it is cast at if its brackets say.
fn names(list: &str) -> impl Iterator<Item = (String, Option<u32>)> {
    let list = list.split('.').next().unwrap_or_default();
    let one = pattern!(r"([a-z][a-z'/ -]*)(\([^)]*\))?");
    one.find_all(list).map(|found| {
        let level = pattern!(r"level (\d)|(\d)\w\w[- ]level").find(&found[2]);
        let name = found[1].trim_matches([' ', '-']).to_owned();
        (name, level.and_then(|level| level.first().parse().ok()))
    })
}
