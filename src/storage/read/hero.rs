//! A hero and its armor.

use super::reader::Reader;
use super::{content, hints};
use crate::domain::classic::armor::{Armor, PROPERTY_LIMIT, Property};
use crate::domain::classic::class::Class;
use crate::domain::model::content::Content;
use crate::domain::model::player::{DEFAULT_CLASS, DEFAULT_HIT_POINTS, DEFAULT_NAME, Player};
use crate::domain::schema::field::Field;
use crate::domain::text::{fold, nearest, same_name};
use crate::storage::toml::{Fault, Table, Value, unknown};

pub const IDLE_COVER: &str = "armor without durability gives no cover, unless attacks roll to_hit: \
                              for a chance to avoid that never wears off, use dodge";

/// The armor that a hero wears.
pub fn armor_table(armor: Value<'_>) -> Result<Table<'_>, Fault> {
    if !armor.is_table() {
        let example = "{ type = \"plate mail\", armor_class = 10, durability = 100 }";
        return Err(armor.wrong(format!("must be a table, such as {example}")));
    }
    hints::open(armor, "armor", &[&["type"], content::ARMOR_KEYS], hints::none)
}

fn amount(table: &Table<'_>, field: Field) -> Result<Option<u32>, Fault> {
    let key = field.path().trim_start_matches("armor.");
    table.optional(key, |value| value.amount(field.range()))
}

/// Gives `hero` all that the one whom its entry uses has.
fn take_after(hero: &mut Player, used: &Player, table: &Table<'_>) {
    hero.traits_mut().clone_from(used.traits());
    hero.set_armor(used.armor().clone());
    hero.set_potions(used.potions());
    if table.get("hit_points").is_none() {
        hero.set_hit_points_left(used.hit_points());
    }
    if table.get("spell_prepared").is_none() && used.fighter().has_spell_prepared() {
        hero.prepare_spell();
    }
}

impl Reader {
    pub(super) fn hero(&self, table: &Table<'_>, used: Option<&Player>) -> Result<Player, Fault> {
        let name =
            table.optional("name", Value::name)?.or(used.map(Player::name)).unwrap_or(DEFAULT_NAME);
        let (class_name, class) = match used {
            Some(used) if table.get("class").or(table.get("fights_as")).is_none() => {
                (used.class_name().to_owned(), used.fighter().class().clone())
            }
            _ => self.class(table, used.is_some_and(|used| used.traits().moves.is_some()))?,
        };
        let hit_points = amount(table, Field::HitPoints)?
            .or(used.map(Player::max_hit_points))
            .unwrap_or(DEFAULT_HIT_POINTS);
        let mut hero = Player::fighting_as(name, class_name, class, hit_points);
        if let Some(used) = used {
            take_after(&mut hero, used, table);
        }
        if let Some(left) = table.get("hit_points_left") {
            hero.set_hit_points_left(left.amount(0..=hit_points.into())?);
        }
        if let Some(prepared) = table.get("spell_prepared")
            && prepared.flag()?
            && !hero.prepare_spell()
        {
            let class = hero.fighter().class();
            let class = if class.is_none() { hero.class_name() } else { class.name() };
            return Err(
                prepared.fault(format!("spell_prepared is set, but a {class} has no spell"))
            );
        }
        if let Some(armor) = table.get("armor") {
            let armor = armor_table(armor)?;
            let kind = armor.optional("type", Value::label)?.unwrap_or(hero.armor().kind());
            if used.is_none() {
                self.warn_of_bare_preset(kind, &armor);
            }
            let worn = self.armor_over(hero.armor(), kind, &armor)?;
            hero.set_armor(worn);
        }
        Ok(hero)
    }

    fn warn_of_bare_preset(&self, kind: &str, armor: &Table<'_>) {
        if armor.get("armor_class").or(armor.get("durability")).is_some() {
            return;
        }
        let preset = self.own.armor(kind).or(self.known.armor(kind));
        let numbers = preset.map(|preset| (preset.armor_class(), preset.durability()));
        let Some((class, durability @ 1..)) = numbers else { return };
        self.warn(|_| {
            Some(armor.fault(format!(
                "the type \"{kind}\" is only a label: for the preset's numbers, add \
                 armor_class = {class}, durability = {durability}"
            )))
        });
    }

    /// The class that a hero goes by, and the one that it fights as.
    fn class(&self, table: &Table<'_>, has_moves: bool) -> Result<(String, Class), Fault> {
        let typed = table.optional("class", Value::name)?;
        let Some(fights_as) = table.get("fights_as") else {
            let name = typed.unwrap_or(DEFAULT_CLASS);
            if (has_moves || table.get("moves").is_some()) && self.known.class(name).is_none() {
                self.warn(|known| {
                    let meant = nearest(name, known.classes.iter().flat_map(Class::names))?;
                    let doubt =
                        format!("\"{name}\" is not a known class; did you mean \"{meant}\"?");
                    Some(table.get("class")?.fault(doubt))
                        .filter(|_| strsim::osa_distance(&fold(name), &fold(meant)) == 1)
                });
                return Ok((name.to_owned(), Class::none()));
            }
            let class = known_class(&self.known, name).map_err(|message| {
                let message = format!("{message} (a class of any name needs fights_as or moves)");
                table.get("class").map_or_else(|| table.fault(&message), |at| at.fault(&message))
            })?;
            return Ok((name.to_owned(), class));
        };
        if fights_as.flag() == Ok(false) && fights_as.text().is_err() {
            return Ok((typed.unwrap_or(DEFAULT_CLASS).to_owned(), Class::none()));
        }
        let class = if fights_as.is_table() {
            content::class(fights_as, &Content::default())?
        } else {
            known_class(&self.known, fights_as.name()?)
                .map_err(|message| fights_as.fault(message))?
        };
        let name = typed.unwrap_or(class.name());
        self.warn(|known| {
            let own = known.class(name).filter(|own| !same_name(own.name(), class.name()))?;
            let (own, other) = (own.name(), class.name());
            Some(fights_as.fault(format!("a {name} is a {own}, but this one fights as a {other}")))
        });
        Ok((name.to_owned(), class))
    }

    pub(super) fn armor(&self, kind: &str, table: &Table<'_>) -> Result<Armor, Fault> {
        self.armor_over(&Armor::default(), kind, table)
    }

    /// What `table` leaves unstated is as in `old`.
    fn armor_over(&self, old: &Armor, kind: &str, table: &Table<'_>) -> Result<Armor, Fault> {
        let properties = table.optional("properties", |list| {
            list.list(PROPERTY_LIMIT)?.into_iter().map(|value| self.property(value)).collect()
        })?;
        let armor = Armor::new(
            kind,
            amount(table, Field::ArmorClass)?.unwrap_or(old.armor_class()),
            amount(table, Field::Durability)?.unwrap_or(old.durability()),
            properties.unwrap_or_else(|| old.properties().to_vec()),
        );
        self.warn(|_| armor.has_idle_cover().then(|| table.fault(IDLE_COVER)));
        Ok(armor)
    }

    fn property(&self, value: Value<'_>) -> Result<Property, Fault> {
        if value.is_table() {
            return content::property(value);
        }
        let name = value.name()?;
        let cover = self.covers.borrow().get(&fold(name)).copied();
        if cover.is_none() {
            self.warn(|known| {
                let meant = likely_meant(known, name)?;
                Some(value.fault(format!("\"{name}\" has no effect; did you mean \"{meant}\"?")))
            });
            // It is looked into once, however often it is listed.
            self.covers.borrow_mut().insert(fold(name), 0);
        }
        Ok(Property { name: name.to_owned(), cover: cover.unwrap_or(0) })
    }
}

fn known_class(known: &Content, name: &str) -> Result<Class, String> {
    let names = known.classes.iter().flat_map(Class::names);
    known.class(name).cloned().ok_or_else(|| unknown("a known class", name, names))
}

/// The property or weakness that `name`, which is no property, is a slip for.
fn likely_meant<'a>(known: &'a Content, name: &str) -> Option<&'a str> {
    // Both bounds keep thousands of free-text properties quick to read.
    const WORDS_COMPARED: usize = 64;
    const LONGEST_SLIP: usize = 24;
    let weaknesses = known.families.iter().flat_map(|family| family.weaknesses());
    let words = known.properties.iter().map(Property::name).chain(weaknesses);
    let words = words.take(WORDS_COMPARED).filter(|word| word.len().abs_diff(name.len()) <= 2);
    let meant = (name.len() <= LONGEST_SLIP).then(|| nearest(name, words))??;
    known.families_weak_to(name).next().is_none().then_some(meant)
}
