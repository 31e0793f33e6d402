//! A character as a d20 hero: its sheet's figures, what is known of the rest, and an account.

use std::cmp::Reverse;

use super::{Character, Weapon, modifier};
use crate::domain::d20::{
    Ability, CharacterSheet, ChoiceKey, HeroChoices, NONE, RowKind, Rulebook, Status, same_words,
    split_bonus, words,
};
use crate::domain::model::member::{Member, Who};
use crate::domain::model::moves::limits;
use crate::domain::model::rules::{Deed, Moment, Rule};
use crate::domain::model::spell::Standing;
use crate::domain::sorting::Order as _;
use crate::domain::text::fold;
use crate::import::{Account, Imported, Line, Verdict};
use crate::storage::bundled;

/// More would only lengthen its menu.
const MOST_WEAPONS: usize = 4;
const MOST_OF_AN_ITEM: i64 = 20;
/// Of features, spells or items. No real sheet comes near it.
const MOST_NAMES: usize = 400;
const MAGE_ARMOR: &str = "Mage Armor";
/// How the names of features end that only state a figure, or cannot matter in a fight.
const HEADINGS: [&str; 17] = [
    "hit points",
    "proficiencies",
    "equipment",
    "traits",
    "subclass",
    "ability score improvement",
    "ability score improvements",
    "ability score increase",
    "ability score increases",
    "size",
    "speed",
    "languages",
    "language",
    "alignment",
    "creature type",
    "darkvision",
    "skills",
];

struct Making<'a> {
    character: &'a Character,
    book: Rulebook<'static>,
    choices: HeroChoices,
    /// Each name, and why.
    left_out: Vec<(String, String)>,
}

pub fn make(name: &str, character: &Character) -> Result<Imported, String> {
    if let Some(place) = character.abilities.iter().position(|score| !(1..=30).contains(score)) {
        return Err(format!("it has no {} from 1 to 30", Ability::ALL[place].name()));
    }
    let lists = [character.features.len(), character.spells.len(), character.items.len()];
    if lists
        .into_iter()
        .chain([character.subclasses.len(), character.masteries.len()])
        .any(|count| count > MOST_NAMES)
    {
        return Err(format!("it has more than {MOST_NAMES} features, spells or items"));
    }
    let choices = HeroChoices {
        name: name.into(),
        edition: character.edition,
        classes: character.classes.clone(),
        subclasses: Some(character.subclasses.clone()),
        species: Some(NONE.into()),
        abilities: character.abilities.map(|score| Some(score as u32)),
        weapons: Some(Vec::new()),
        armor: Some(
            character.armor.as_ref().map_or(NONE.into(), |(kind, bonus)| enchanted(kind, *bonus)),
        ),
        shield: Some(character.shield),
        masteries: Some(character.masteries.clone()),
        choices: Some(Vec::new()),
        spells: Some(Vec::new()),
        items: Some(Vec::new()),
        without: Vec::new(),
    };
    let book = bundled::content().rulebook(character.edition);
    let mut making = Making { character, book, choices, left_out: Vec::new() };
    making.take_species();
    making.take_gear();
    let plain = making.build()?;
    if making.choices.subclasses.as_ref().is_some_and(Vec::is_empty) {
        making.choices.subclasses = Some(vec![NONE.into()]);
    }
    making.take_feats(sheet(&plain));
    making.take_spells();
    let member = making.build()?;
    let member = making.trained(member);
    making.finish(member)
}

fn enchanted(kind: &str, bonus: i64) -> String {
    if bonus > 0 { format!("+{} {kind}", bonus.min(3)) } else { kind.to_owned() }
}

fn sheet(member: &Member) -> Option<&CharacterSheet> {
    Some(&member.hero()?.d20()?.sheet)
}

/// `Fighting Style: Defense` and `Gnomish Lineage, Rock` also go by their parts.
fn readings(name: &str) -> impl Iterator<Item = &str> {
    let parts = name.split([':', ',', '(', ')']).map(str::trim).filter(|part| !part.is_empty());
    [name].into_iter().chain(parts.rev())
}

fn is_among(name: &str, sheet: Option<&CharacterSheet>) -> bool {
    let lines = || sheet.into_iter().flat_map(|sheet| &sheet.features);
    let is_it =
        |own: &str| lines().flat_map(|line| readings(&line.name)).any(|it| same_words(it, own));
    // An unknown option of a known feature is still unknown.
    readings(name.rsplit(':').next().unwrap_or(name)).any(is_it)
}

fn verdict(status: Status) -> Verdict {
    match status {
        Status::NoEffect => Verdict::NoEffect,
        Status::Modelled => Verdict::Modelled,
        Status::LeftOut => Verdict::LeftOut,
    }
}

impl Making<'_> {
    fn leave_out(&mut self, name: &str, why: impl Into<String>) {
        if !name.is_empty() && !self.left_out.iter().any(|(own, _)| own == name) {
            self.left_out.push((name.into(), why.into()));
        }
    }

    fn take_species(&mut self) {
        let name = &self.character.species;
        let mut readings = readings(name).chain(name.rsplit(' '));
        match readings.find_map(|it| self.book.find(RowKind::Species, it)) {
            Some(row) => self.choices.species = Some(row.name().into()),
            None => self.leave_out(name, "no such species is known"),
        }
    }

    /// What it has in hand comes first, and of that the best.
    fn take_gear(&mut self) {
        let [str, dex, ..] = self.character.abilities.map(modifier);
        let mut known = Vec::new();
        for it @ Weapon { kind, bonus, .. } in &self.character.weapons {
            let row = self.book.find(RowKind::Weapon, split_bonus(kind).1);
            let Some((name, row)) = row.and_then(|row| Some((row.name(), row.weapon()?))) else {
                self.leave_out(kind, "no such weapon is known");
                continue;
            };
            let has = |tag: &str| row.tags.iter().any(|own| own == tag);
            let ability = if has("missile") {
                dex
            } else if has("finesse") {
                dex.max(str)
            } else {
                str
            };
            let worth = i64::from(row.dice.0 * (row.dice.1 + 1)) + 3 * (ability + bonus);
            let order =
                (has("two-handed") && self.character.shield, !it.is_equipped, Reverse(worth));
            let is_pair = has("light") && has("melee") && it.is_equipped && it.count > 1;
            known.extend(std::iter::repeat_n(
                (order, enchanted(name, *bonus)),
                1 + usize::from(is_pair),
            ));
        }
        known.order_by_key(|(order, _)| *order);
        self.choices.weapons =
            Some(known.into_iter().map(|(_, it)| it).take(MOST_WEAPONS).collect());
        for (name, count) in &self.character.items {
            let is_plain = |kind: RowKind| self.book.find(kind, split_bonus(name).1).is_some();
            let mut all = self.book.all(RowKind::Item).into_iter();
            let like = all.find(|row| fold(name).starts_with(&fold(row.name())));
            match self.book.find(RowKind::Item, name).or(like) {
                Some(row) => {
                    let copies = (0..MOST_OF_AN_ITEM.min(*count)).map(|_| row.name().to_owned());
                    self.choices.items.get_or_insert_default().extend(copies);
                }
                None if is_plain(RowKind::Weapon)
                    || is_plain(RowKind::Armor)
                    || name == "Shield" => {}
                None if self.is_idle_scroll(name) => {}
                None => self.leave_out(name, "no such item is known"),
            }
        }
    }

    fn is_idle_scroll(&self, name: &str) -> bool {
        let spell = name.strip_prefix("Spell Scroll:").and_then(|spell| self.book.spell(spell));
        spell.is_some_and(|spell| spell.standing == Standing::NoEffect)
    }

    /// Of its features, those that its class and species do not give anyway.
    fn take_feats(&mut self, given: Option<&CharacterSheet>) {
        for name in self.character.features.iter().filter(|name| !is_among(name, given)) {
            let Some(row) = readings(name).find_map(|it| self.book.find(RowKind::Feat, it)) else {
                continue;
            };
            let has = |spell: &str| self.character.spells.iter().any(|own| same_words(own, spell));
            if row.head.spells.iter().all(|spell| has(&spell.name)) {
                self.grant(row.name());
            } else {
                self.leave_out(
                    name,
                    "it is known with other spells, and gives no free casting of these",
                );
            }
        }
    }

    fn take_spells(&mut self) {
        for name in &self.character.spells {
            // The reference documents drop a wizard's name from a spell.
            let plain = name.split_once(['\'', '’']).and_then(|(_, rest)| rest.strip_prefix("s "));
            match self.book.spell(name).or_else(|| self.book.spell(plain?)) {
                Some(spell) => self.choices.spells.get_or_insert_default().push(spell.name.clone()),
                None => self.leave_out(name, "no such spell is known"),
            }
        }
    }

    /// Whether it is new.
    fn grant(&mut self, feat: &str) -> bool {
        let feats = self.choices.choices.get_or_insert_default();
        let is_new = !feats.iter().any(|own| own == feat);
        feats.extend(is_new.then(|| feat.to_owned()));
        is_new
    }

    /// The sheet is trusted on what it may wear and cast. Any other choice that fails is left out.
    fn build(&mut self) -> Result<Member, String> {
        loop {
            let fault = match self.choices.build(bundled::content()) {
                Ok(member) => return Ok(member),
                Err(fault) => fault,
            };
            let is_mended = match fault.key {
                ChoiceKey::Armor | ChoiceKey::Shield
                    if fault.message.contains("Armor Training") =>
                {
                    self.grant("Armor Training")
                }
                ChoiceKey::Spells => self.grant("Expanded Spells"),
                _ => false,
            };
            if is_mended {
                continue;
            }
            let before = self.choices.clone();
            match (fault.key, self.choices.list_mut(fault.key)) {
                (_, Some(Some(list))) => list.retain(|word| *word != fault.word),
                (ChoiceKey::Armor, _) => self.choices.armor = Some(NONE.into()),
                (ChoiceKey::Shield, _) => self.choices.shield = Some(false),
                _ => {}
            }
            if self.choices == before {
                return Err(fault.message);
            }
            let name = if fault.word.is_empty() { "Shield" } else { &fault.word };
            self.leave_out(name, fault.message.split(';').next().unwrap_or_default());
        }
    }

    /// With the training that its sheet has, if its class lacks that.
    fn trained(&mut self, member: Member) -> Member {
        let before = self.choices.clone();
        let attacks = |member: &Member| sheet(member).map(|sheet| sheet.attacks.clone());
        if self.character.weapons.iter().all(|it| it.is_trained)
            && self.grant("Weapon Training")
            && let Ok(better) = self.choices.build(bundled::content())
            && attacks(&better) != attacks(&member)
        {
            return better;
        }
        self.choices = before;
        member
    }

    /// What Mage Armor adds, which a sheet shows only while the spell is on.
    fn mage_armor(&self, member: &Member) -> Option<Rule> {
        let mut without = self.choices.clone();
        without.spells.as_mut()?.retain(|name| name != MAGE_ARMOR);
        let without = without.build(bundled::content()).ok()?;
        let gain =
            words::armor_class(member.hero()?).checked_sub(words::armor_class(without.hero()?))?;
        (gain > 0).then(|| Rule::on(MAGE_ARMOR, Moment::IsAttacked).doing(Deed::Ac(gain as i32)))
    }

    fn finish(mut self, mut member: Member) -> Result<Imported, String> {
        let character = self.character;
        let built = sheet(&member).cloned().unwrap_or_default();
        for name in &character.features {
            let is_heading =
                fold(name) == "age" || HEADINGS.iter().any(|it| fold(name).ends_with(it));
            if !is_heading && !is_among(name, Some(&built)) {
                self.leave_out(name, "no such feature is known");
            }
        }
        let mage_armor = self.mage_armor(&member);
        if let Who::Hero(hero) = &mut member.who {
            hero.set_hit_points(character.hit_points.clamp(1, 10_000) as u32);
            let it = hero.traits_mut();
            if let Some(ac) = character.ac {
                it.set_ac(ac.clamp(*limits::AC.start(), *limits::AC.end()) as u32);
                it.rules.extend(mage_armor);
            }
            let bonus = |of: i64| of.clamp(*limits::BONUS.start(), *limits::BONUS.end()) as i32;
            for (name, own) in &mut it.saves {
                *own = Ability::named(name).map_or(*own, |it| bonus(character.saves[it as usize]));
            }
            // A sheet's file does not say what Alert or Jack of All Trades comes to.
            it.initiative = it.initiative.max(bonus(character.initiative));
            let left_out = Vec::from_iter(self.left_out.iter().map(|(name, _)| name.clone()));
            for (own, stated) in [
                (&mut it.resists, &character.resists),
                (&mut it.immune, &character.immune),
                (&mut it.vulnerable_to, &character.vulnerable_to),
                (&mut it.left_out, &left_out),
            ] {
                for word in stated {
                    let is_new =
                        own.len() < limits::WORDS && !own.iter().any(|it| same_words(it, word));
                    own.extend(is_new.then(|| word.clone()));
                }
            }
        }
        Ok(Imported { member, account: self.account(&built), header: String::new() })
    }

    fn account(&self, built: &CharacterSheet) -> Account {
        let features =
            built.features.iter().map(|it| Line::new(&it.name, verdict(it.status), Vec::new()));
        let spells = built.spells.iter().map(|it| {
            let note = self.book.spell(&it.name).and_then(|spell| spell.note.clone());
            Line::new(&it.name, verdict(it.status), note.into_iter().collect())
        });
        let left_out = self
            .left_out
            .iter()
            .map(|(name, why)| Line::new(name, Verdict::LeftOut, vec![why.clone()]));
        let mut account =
            Account { lines: left_out.chain(features).chain(spells).collect(), notes: Vec::new() };
        if self.character.ac.is_none() {
            account
                .notes
                .push("Its armor class is a formula of its own, so the usual one is taken.".into());
        }
        account.settle_namesakes();
        account
    }
}
