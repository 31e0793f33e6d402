//! Weapons, how they are held, their masteries, and armor.

use std::sync::Arc;

use super::belongings::{Carried, Worn};
use super::plan::{Checked, Held, Plan};
use super::rulebook::{split_bonus, with_bonus};
use crate::domain::model::d20::{Ability, ChoiceKey, NONE, Row, RowKind, Stat, same_words};
use crate::domain::text::{counted, fold};

const UNARMED: &str = "Unarmed Strike";
const SHIELD_AC: i32 = 2;

fn carried(row: &Arc<Row>, bonus: i32, is_listed: bool) -> Option<Carried<'_>> {
    let weapon = row.weapon()?;
    let tags = weapon.tags.iter().cloned().chain([fold(row.name())]).collect();
    Some(Carried { row, weapon, bonus, tags, is_listed })
}

impl<'a> Plan<'a> {
    pub fn take_weapons(&mut self) -> Checked {
        for word in self.stated.weapons.iter().flatten() {
            let (bonus, name) = split_bonus(word);
            let row = self.book.require(RowKind::Weapon, name, (ChoiceKey::Weapons, word))?;
            self.weapons.extend(carried(row, bonus, true));
        }
        if self.stated.weapons.is_none() {
            let rows = self.main().class.typical.weapons.iter();
            let all = rows.filter_map(|it| carried(self.book.find(RowKind::Weapon, it)?, 0, true));
            let fits = |it: &Carried<'_>| self.stated.shield != Some(true) || !it.has("two-handed");
            self.weapons = all.filter(|it| self.is_trained_with(it) && fits(it)).collect();
        }
        self.chosen.weapons = Some(self.weapons.iter().map(Carried::name).collect());
        if !self.weapons.iter().any(|it| it.has("unarmed")) {
            let row = self.book.find(RowKind::Weapon, UNARMED);
            self.weapons.extend(row.and_then(|row| carried(row, 0, self.weapons.is_empty())));
        }
        self.rows.extend(self.weapons.iter().map(|it| it.row));
        self.grip()
    }

    /// Settles the shield, and tags each weapon with the way in which it is held.
    fn grip(&mut self) -> Checked {
        let is_light = |it: &Carried<'_>| it.has("light") && it.has("melee");
        let is_pair = matches!(&self.weapons[..], [a, b, ..] if is_light(a) && is_light(b));
        let needs_both = self.weapons.first().filter(|it| it.has("two-handed"));
        if let Some(weapon) = needs_both.filter(|_| self.stated.shield == Some(true)) {
            let message =
                format!("a {} takes both hands, so there is none for a shield", weapon.name());
            return Err(ChoiceKey::Shield.fault("", message));
        }
        let is_typical = self.main().class.typical.shield && self.is_trained("shield");
        self.shield = self.stated.shield.unwrap_or(is_typical && needs_both.is_none() && !is_pair);
        self.chosen.shield = Some(self.shield);
        let is_pair = is_pair && !self.shield;
        let duels = self.stated.choices.iter().flatten().any(|name| {
            let changes =
                self.book.find(RowKind::Feat, name).into_iter().flat_map(|it| &it.head.weapon);
            changes.flat_map(|change| &change.with).any(|tag| tag == "one-handed")
        });
        for (place, it) in self.weapons.iter_mut().enumerate() {
            let is_in_hand = place == 0 || place == 1 && is_pair;
            if it.has("thrown") && it.has("melee") && !is_in_hand {
                it.tags.retain(|tag| tag != "melee");
                it.tags.push("ranged".into());
            }
            let takes_both = it.weapon.versatile.is_some() && !self.shield && !duels;
            let grip = match place {
                _ if !it.has("melee") || it.has("unarmed") || it.has("two-handed") => None,
                0 if is_pair => Some("paired"),
                1 if is_pair => Some("off-hand"),
                _ => Some(if takes_both { "two-handed" } else { "one-handed" }),
            };
            let more = [grip, (place == 0).then_some("main"), (it.bonus > 0).then_some("magic")];
            it.tags.extend(more.into_iter().flatten().map(String::from));
        }
        Ok(())
    }

    /// Training such as `martial finesse` covers the weapons that have each of its words.
    pub fn is_trained_with(&self, weapon: &Carried<'_>) -> bool {
        let kind = ["simple", "martial"].into_iter().find(|kind| weapon.has(kind)).unwrap_or("");
        let covers =
            |tag: &String| self.is_trained(tag) || self.is_trained(&format!("{kind} {tag}"));
        weapon.has("unarmed") || weapon.tags.iter().any(covers)
    }

    pub fn first_weapon_has(&self, tag: &str) -> bool {
        self.weapons.first().is_some_and(|it| it.has(tag))
    }

    /// The ability without which its first weapon is of little use.
    pub fn ability_that_the_weapon_calls_for(&self) -> Option<Ability> {
        let first = self.weapons.first()?;
        let is_free =
            first.has("finesse") || self.changes(first).any(|(it, _)| it.ability.is_some());
        (!is_free).then_some(if first.has("missile") { Ability::Dex } else { Ability::Str })
    }

    pub fn take_masteries(&mut self) -> Checked<u32> {
        let (key, most) = (ChoiceKey::Masteries, self.stat(Stat::Masteries, 0).max(0) as usize);
        let mut rows: Vec<&Arc<Row>> = Vec::new();
        let mut add = |row: &'a Arc<Row>| {
            rows.extend((!rows.iter().any(|it| Arc::ptr_eq(it, row))).then_some(row));
            rows.len()
        };
        for word in self.stated.masteries.iter().flatten() {
            if add(self.book.require(RowKind::Weapon, split_bonus(word).1, (key, word))?) > most {
                let limit = match most {
                    0 => "no weapon".into(),
                    _ => format!("only {}", counted(most as u64, "weapon")),
                };
                let (edition, career) = (self.book.edition, self.chosen.career());
                return Err(key.fault(word, format!("a {edition} {career} masters {limit}")));
            }
        }
        if self.stated.masteries.is_none() {
            for it in self.weapons.iter().filter(|it| it.weapon.mastery.is_some()) {
                add(it.row);
            }
            rows.truncate(most);
        }
        self.chosen.masteries = Some(rows.iter().map(|row| row.name().to_owned()).collect());
        for row in rows {
            let weapon = self.weapons.iter().position(|it| Arc::ptr_eq(it.row, row));
            let name = row.weapon().and_then(|it| it.mastery.as_deref());
            self.rows.push(row);
            if let Some((name, place)) = name.zip(weapon) {
                self.weapons[place].tags.push(fold(name));
                let row = self.book.require(RowKind::Mastery, name, (key, row.name()))?;
                self.held.push(Held { feature: &row.head, row, class: None, weapon, count: 1 });
                self.rows.push(row);
            }
        }
        Ok(most as u32)
    }

    pub fn take_armor(&mut self) -> Checked {
        let untrained = |what: &str| {
            let career = self.chosen.career();
            format!(
                "a {career} is not trained with {what}; if yours is, add \"Armor Training\" to its choices"
            )
        };
        if self.shield && !self.is_trained("shield") {
            return Err(ChoiceKey::Shield.fault("", untrained("a shield")));
        }
        let worn = |row: &'a Arc<Row>, bonus| Some(Worn { row, armor: row.armor()?, bonus });
        match self.stated.armor.as_deref() {
            Some(word) if same_words(word, NONE) => {}
            Some(word) => {
                let (bonus, name) = split_bonus(word);
                let row = self.book.require(RowKind::Armor, name, (ChoiceKey::Armor, word))?;
                if !worn(row, bonus).is_some_and(|it| self.can_wear(it)) {
                    return Err(ChoiceKey::Armor.fault(word, untrained(&fold(row.name()))));
                }
                self.armor = worn(row, bonus);
            }
            None => {
                let mut best = (self.ac(), None);
                for (name, from) in &self.main().class.typical.armor {
                    let one = self.book.find(RowKind::Armor, name).and_then(|row| worn(row, 0));
                    let is_strong = |it: &Worn<'_>| it.armor.strength <= self.scores[0];
                    if *from <= self.level(None)
                        && one.is_some_and(|it| self.can_wear(it) && is_strong(&it))
                    {
                        self.armor = one;
                        best = if self.ac() > best.0 { (self.ac(), one) } else { best };
                    }
                }
                self.armor = best.1;
            }
        }
        let name = self.armor.map(|it| with_bonus(it.bonus, it.row.name()));
        self.chosen.armor = Some(name.unwrap_or(NONE.into()));
        self.rows.extend(self.armor.map(|it| it.row));
        Ok(())
    }

    fn can_wear(&self, worn: Worn<'_>) -> bool {
        worn.armor.tags.iter().any(|tag| self.is_trained(tag))
    }

    /// Its armor class before a shield and what features add.
    pub fn base_ac(&self) -> i32 {
        let dex = self.modifier(Ability::Dex);
        let Some(Worn { armor, bonus, .. }) = self.armor else {
            let of = |held: &Held<'a>| self.whole(held.feature.unarmored.as_ref()?, held).ok();
            return self.working().filter_map(of).fold(10 + dex, i32::max);
        };
        let dex = match armor.most_dex {
            Some(0) => 0,
            most => dex.min(most.map_or(dex, |most| most as i32)),
        };
        armor.ac as i32 + bonus + dex
    }

    pub fn ac(&self) -> i32 {
        self.stat(Stat::Ac, self.base_ac() + if self.shield { SHIELD_AC } else { 0 })
    }
}
