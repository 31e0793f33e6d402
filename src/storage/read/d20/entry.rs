//! The entry of a hero with a level.

use super::feature::{LIST_LIMIT, ability, by_name, each, name};
use crate::domain::d20::{
    ChoiceFault, ChoiceKey, ClassLevel, HeroChoices, LEVELS, SCORES, add_lists, same_words,
};
use crate::domain::model::member::{Member, Who};
use crate::domain::model::moves::MoveSpec;
use crate::domain::model::player::DEFAULT_CLASS;
use crate::domain::schema::keys::{CHOICES, ENTRY, HERO, TRAITS};
use crate::storage::read::keys::at_most_one;
use crate::storage::read::{Reader, edition, hints};
use crate::storage::toml::{Fault, Table, Value};

const LISTS: [ChoiceKey; 6] = [
    ChoiceKey::Subclass,
    ChoiceKey::Weapons,
    ChoiceKey::Masteries,
    ChoiceKey::Choices,
    ChoiceKey::Spells,
    ChoiceKey::Items,
];

pub fn states_a_level(entry: Value<'_>) -> bool {
    (entry.has_key("level") || entry.has_key("classes")) && !entry.has_key("creature")
}

fn armor(value: Value<'_>) -> Result<Value<'_>, Fault> {
    if value.is_table() {
        value.table("a d20 hero's armor", &[&["type"]])?.require("type")
    } else {
        Ok(value)
    }
}

/// What `table` states, over `it`.
fn choices(table: &Table<'_>, mut it: HeroChoices) -> Result<HeroChoices, Fault> {
    for key in ["class", "level"] {
        at_most_one(table.get(key).into_iter().chain(table.get("classes")))?;
    }
    if let Some(value) = table.get("classes") {
        let class = |class: &str, level: Value<'_>| {
            Ok(ClassLevel { class: class.to_owned(), level: level.amount(LEVELS)? })
        };
        it.classes = by_name(table, "classes", class)?;
        if it.classes.is_empty() {
            return Err(value.wrong("must name a class, as { Paladin = 6, Warlock = 2 } does"));
        }
    }
    if let Some(class) = table.optional("class", name)? {
        it.classes = vec![ClassLevel { class, level: it.level() }];
    }
    if let Some(level) = table.get("level") {
        it = it.at_level(level.amount(LEVELS)?);
    }
    it.name = table.optional("name", name)?.unwrap_or(it.name);
    it.edition = table.optional("edition", edition)?.unwrap_or(it.edition);
    it.species = table.optional("species", name)?.or(it.species);
    it.armor = table.optional("armor", |value| name(armor(value)?))?.or(it.armor);
    it.shield = table.optional("shield", Value::flag)?.or(it.shield);
    let score = |key, score: Value<'_>| Ok((ability(key, score)?, score.amount(SCORES)?));
    for (ability, score) in by_name(table, "abilities", score)? {
        it.abilities[ability as usize] = Some(score);
    }
    for key in LISTS.into_iter().filter(|key| table.get(key.key()).is_some()) {
        if let Some(list) = it.list_mut(key) {
            *list = Some(each(table, key.key(), name)?);
        }
    }
    if table.get("without").is_some() {
        it.without = each(table, "without", name)?;
    }
    Ok(it)
}

/// The fault at the line of the word that it is about.
fn located(fault: &ChoiceFault, table: &Table<'_>) -> Fault {
    let of_classes =
        table.get("classes").filter(|_| matches!(fault.key, ChoiceKey::Class | ChoiceKey::Level));
    let Some(value) = table.get(fault.key.key()).or(of_classes) else {
        return table.fault(&fault.message);
    };
    let items = value.one_or_more(LIST_LIMIT).unwrap_or_default().into_iter();
    let named = items.filter_map(|item| Some((item.text().ok()?, item)));
    let mut all = named.chain(value.entries().into_iter().flatten());
    all.rfind(|(word, _)| same_words(word, &fault.word))
        .map_or(value, |(_, item)| item)
        .fault(&fault.message)
}

impl Reader {
    /// `used` is whom the entry starts from.
    pub(in crate::storage::read) fn d20_member(
        &self,
        entry: Value<'_>,
        used: Option<&Member>,
    ) -> Result<Member, Fault> {
        let keys = [CHOICES.names(), HERO.names(), ENTRY.names(), TRAITS.names()];
        let table = hints::open(entry, HERO.what, &keys, hints::for_hero)?;
        if let Some(value) =
            ["fights_as", "spell_prepared", "move_set"].iter().find_map(|it| table.get(it))
        {
            return Err(value.fault(format!(
                "a hero with a level has no {}: it fights as its class",
                value.key()
            )));
        }
        let old = used.and_then(|used| used.hero()?.choices());
        if used.is_some() && old.is_none() {
            return Err(
                table.fault("use names one who has no level, so this entry cannot have one")
            );
        }
        let stated =
            choices(&table, old.clone().unwrap_or(HeroChoices::new("", DEFAULT_CLASS, 1)))?;
        let mut member = match used {
            Some(used) if old.as_ref() == Some(&stated) => Ok(used.clone()),
            Some(used) => stated.rebuild(used, &self.known),
            None => stated.build(&self.known),
        }
        .map_err(|fault| located(&fault, &table))?;
        if let Who::Hero(hero) = &mut member.who {
            let amount = |key| table.optional(key, |value| self.key::<_, u32>(&HERO, value));
            amount("hit_points")?.into_iter().for_each(|all| hero.set_hit_points(all));
            amount("potions")?.into_iter().for_each(|potions| hero.set_potions(potions));
            let most = hero.max_hit_points().into();
            table.optional("hit_points_left", |left| left.amount(0..=most))?;
        }
        self.keys(&ENTRY, &table, &mut member)?;
        if table.values().iter().any(|value| TRAITS.names().contains(&value.key())) {
            self.add_traits(&table, entry, &mut member)?;
        }
        Ok(member)
    }

    /// Its own moves and rules may name those that its choices give it, and their conditions.
    fn add_traits(
        &self,
        table: &Table<'_>,
        entry: Value<'_>,
        member: &mut Member,
    ) -> Result<(), Fault> {
        let (built, mut known) = (member.traits().clone(), self.known.clone());
        for spec in built.moves.iter().flatten().flat_map(MoveSpec::with_rows) {
            if self.own.find_move(spec.name()).is_none() {
                known.add_move(spec.clone());
            }
        }
        for condition in TRAITS.conditions_in(&built).0 {
            known
                .conditions
                .extend(known.condition(condition.name()).is_none().then_some(condition));
        }
        let reader = Self { known, ..self.clone() };
        let read = reader.keys(&TRAITS, table, member.traits_mut()).and_then(|()| {
            add_lists(member.traits_mut(), &built);
            reader.find_made_moves(member.traits_mut(), entry)
        });
        self.awaited.set(reader.awaited.get());
        self.warnings.replace(reader.warnings.take());
        read
    }
}
