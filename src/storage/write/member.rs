//! Members, and the tables that their names need.

use toml_edit::{InlineTable, Table, Value};

use super::keys::{Scope, condition};
use super::values::{dice, number, rows, some, table};
use super::{content, d20, moves, portrait, tables};
use crate::domain::classic::armor::{Armor, Property};
use crate::domain::model::content::Content;
use crate::domain::model::creature::CreatureSpec;
use crate::domain::model::member::{Member, Who};
use crate::domain::model::move_set::MoveSet;
use crate::domain::model::moves::{Check, MoveSpec};
use crate::domain::model::player::Player;
use crate::domain::model::traits::Traits;
use crate::domain::schema::keys::{ENTRY, FAMILY, HERO, TRAITS};

/// Writes the members of one file.
///
/// The first definition under each name goes into the file's tables. A member whose own differs
/// from that gets it written out in place, so two meanings of one name both survive.
pub struct Writer {
    tables: Content,
    pub(super) known: Content,
    /// Whether anyone rolls a d20 to hit, so that dodge is best written as an armor class.
    rolls_to_hit: bool,
    /// Over no content at all, as in a replay, a hero with a level is written out in full.
    names_choices: bool,
}

fn positive(number: u32) -> Option<Value> {
    (number > 0).then(|| i64::from(number).into())
}

fn rolls_to_hit(member: &Member) -> bool {
    let listed = member.traits().moves.iter().flatten();
    let mut acts = listed.flat_map(MoveSpec::with_rows).filter_map(MoveSpec::act);
    acts.any(|act| matches!(act.check, Check::ToHit { .. }))
}

/// The keys that `traits` states.
pub fn traits(traits: &Traits, known: &Content) -> InlineTable {
    Scope { known, own: traits.moves().unwrap_or_default() }.table(&TRAITS, traits)
}

impl Writer {
    pub fn new<'a>(members: impl IntoIterator<Item = &'a Member>, base: &Content) -> Self {
        Self::keeping(members, base, &Content::default())
    }

    /// A writer whose tables start with the rows of `kept`.
    pub fn keeping<'a>(
        members: impl IntoIterator<Item = &'a Member>,
        base: &Content,
        kept: &Content,
    ) -> Self {
        let members = Vec::from_iter(members);
        let (mut known, mut tables) = (base.clone(), kept.clone());
        known.extend(kept);
        let names_choices = !base.classes.is_empty();
        let stated = Vec::from_iter(members.iter().map(|it| d20::stated_part(it, names_choices)));
        let stated = Vec::from_iter(stated.iter().map(AsRef::as_ref));
        let mut needed = tables::needed(&stated, &kept.moves, &known);
        if names_choices {
            d20::mend_tables(&mut needed, &members, &known);
        }
        known.extend(&needed);
        tables.extend(&needed);
        Self { rolls_to_hit: members.into_iter().any(rolls_to_hit), names_choices, tables, known }
    }

    /// A writer of one who is summoned, in a file whose names mean what `known` says.
    pub(super) fn within(member: &Member, known: &Content) -> Self {
        Self {
            tables: Content::default(),
            known: known.clone(),
            names_choices: false,
            rolls_to_hit: rolls_to_hit(member),
        }
    }

    pub fn add_tables(&self, root: &mut Table) {
        root["class"] = rows(self.tables.classes.iter().map(content::class));
        root["family"] = rows(self.tables.families.iter().map(content::family));
        root["property"] = rows(self.tables.properties.iter().map(content::property));
        root["armor"] = rows(self.tables.armors.iter().map(|preset| self.armor("name", preset)));
        root["portrait"] = rows(self.tables.portraits.iter().map(|it| portrait::drawing(it)));
        root["condition"] =
            rows(self.tables.conditions.iter().map(|it| condition(it, &self.known)));
        root["move"] = rows(self.tables.moves.iter().map(|it| moves::move_row(it, &self.known)));
        root["move_set"] = rows(self.tables.move_sets.iter().map(|set| self.move_set(set)));
        d20::add_rows(&self.tables, root);
        root["combatant"] = rows(self.tables.combatants.iter().map(|it| self.member(it)));
    }

    fn move_set(&self, set: &MoveSet) -> InlineTable {
        let said = |text: &String| (!text.is_empty()).then(|| text.into());
        let mut row = table([
            ("name", some(&set.name)),
            ("suits", some(&set.suits)),
            ("about", said(&set.about)),
            ("counter", said(&set.counter)),
        ]);
        row.extend(traits(&set.traits, &self.known));
        row
    }

    pub fn member(&self, member: &Member) -> InlineTable {
        if let Some(built) = d20::stored_as_choices(member, self.names_choices) {
            return d20::entry(member, built, &self.known);
        }
        let mut entry = match &member.who {
            Who::Hero(hero) => self.hero(hero),
            Who::Creature(spec) => self.creature(spec),
        };
        for keys in [&HERO, &FAMILY, &ENTRY] {
            entry.extend(Scope::of(&self.known).table(keys, member));
        }
        entry.extend(table([("stand_in", member.wants_stand_in().then(|| false.into()))]));
        let own = member.traits();
        let ac = own.ac().filter(|_| self.rolls_to_hit || !own.saves.is_empty());
        entry.extend(traits(own, &self.known).into_iter().map(|(key, value)| match ac {
            Some(ac) if key == "dodge" => ("ac".into(), number(ac)),
            _ => (key, value),
        }));
        entry
    }

    fn hero(&self, hero: &Player) -> InlineTable {
        let class = hero.fighter().class();
        let means_its_class = |name| self.known.class(name) == Some(class);
        let fights_as = match () {
            () if class.is_none() => self.known.class(hero.class_name()).map(|_| false.into()),
            () if means_its_class(hero.class_name()) => None,
            () if means_its_class(class.name()) => some(class.name()),
            () => some(content::class(class)),
        };
        let is_wounded = hero.hit_points() < hero.max_hit_points();
        table([
            ("name", some(hero.name())),
            ("class", some(hero.class_name())),
            ("fights_as", fights_as),
            ("hit_points", positive(hero.max_hit_points())),
            ("hit_points_left", is_wounded.then(|| i64::from(hero.hit_points()).into())),
            (
                "armor",
                (*hero.armor() != Armor::default())
                    .then(|| self.armor("type", hero.armor()).into()),
            ),
            ("spell_prepared", hero.fighter().has_spell_prepared().then(|| true.into())),
        ])
    }

    fn armor(&self, kind_key: &str, armor: &Armor) -> InlineTable {
        let property = |property: &Property| -> Value {
            if self.known.property(property.name()).cover() == property.cover() {
                return property.name().into();
            }
            content::property(property).into()
        };
        let properties = Some(armor.properties()).filter(|all| !all.is_empty());
        // A type with no number at all would get a warning, if it is a preset's name.
        let is_bare = !armor.kind().is_empty() && armor.armor_class() == 0;
        table([
            (kind_key, (!armor.kind().is_empty()).then(|| armor.kind().into())),
            ("armor_class", positive(armor.armor_class())),
            ("durability", positive(armor.durability()).or(is_bare.then(|| 0.into()))),
            ("properties", properties.map(|all| all.iter().map(property).collect())),
        ])
    }

    fn creature(&self, spec: &CreatureSpec) -> InlineTable {
        let family = spec.family();
        let own_family = family.filter(|own| self.known.family(own.name()) != Some(own));
        let kind = family.zip(spec.stated.kind).and_then(|(own, place)| own.types().nth(place));
        let weakness = family.zip(spec.stated.weakness);
        table([
            ("name", spec.name.as_ref().map(Value::from)),
            (
                "creature",
                own_family.map(|own| content::family(own).into()).or(some(spec.family_name())),
            ),
            ("type", kind.map(Value::from)),
            ("weakness", weakness.and_then(|(own, place)| some(own.weaknesses().nth(place)?))),
            ("boss", spec.stated.boss.map(Value::from)),
            ("health", spec.health.as_ref().map(dice)),
        ])
    }
}
