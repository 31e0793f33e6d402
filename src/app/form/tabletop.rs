//! The traits that go with moves: armor class, saves, pools, resistances and the like.

use super::field_walk::{FieldWalk, items, joined, row, whole};
use super::inputs::{Inputs, Slot};
use super::sheet::Row;
use crate::domain::model::moves::{PoolPoints, limits, save_name};
use crate::domain::model::traits::Traits;
use crate::domain::schema::field::Field;
use crate::domain::text::{check_name, nearest, same_name};

const AC: Slot = Slot::Labelled("AC");
const DODGE: Slot = Slot::Number(Field::Dodge);

pub fn name(text: &str) -> Result<String, String> {
    check_name(text).map(|()| text.to_owned()).map_err(|error| format!("a name {error}"))
}

/// `dex 2, wis -1`, or with `=` or `:` between the two.
fn named_numbers<T: TryFrom<i64>>(
    text: &str,
    limit: usize,
    range: std::ops::RangeInclusive<i64>,
    example: &str,
) -> Result<Vec<(String, T)>, String> {
    let is_gap = |c: char| c.is_whitespace() || c == '=' || c == ':';
    let all = items(text, limit, |item| {
        let pair =
            item.rsplit_once(is_gap).filter(|(word, _)| !word.trim_matches(is_gap).is_empty());
        let (word, number) = pair.ok_or(format!("must be names and numbers, such as {example}"))?;
        let word = name(word.trim_matches(is_gap))?;
        let number = whole(number, &range).map_err(|rule| format!("{word} {rule}"))?;
        Ok((word, number))
    })?;
    let is_repeat = |at: &usize| all[..*at].iter().any(|(word, _)| same_name(word, &all[*at].0));
    match (0..all.len()).find(is_repeat) {
        Some(at) => Err(format!("{} is listed twice", all[at].0)),
        None => Ok(all),
    }
}

pub fn pools_text(pools: &[PoolPoints]) -> String {
    joined(pools, |pool| format!("{} {}", pool.pool, pool.points))
}

pub fn read_pools(text: &str) -> Result<Vec<PoolPoints>, String> {
    let pairs = named_numbers(text, limits::POOLS, limits::COUNTER, "slots 3, ki 2")?;
    Ok(pairs.into_iter().map(|(pool, points)| PoolPoints { pool, points }).collect())
}

fn names(field_walk: &mut FieldWalk<'_>, row: Row, names: &mut Vec<String>) {
    field_walk.list(row, names, limits::WORDS, name);
}

/// A list that may hold only the `known` names, which are those of `what`.
fn known_names(
    field_walk: &mut FieldWalk<'_>,
    row: Row,
    listed: &mut Vec<String>,
    known: &[&str],
    what: &str,
) {
    names(field_walk, row, listed);
    if let Some(stray) = listed.iter().find(|name| !known.iter().any(|own| same_name(own, name))) {
        let meant = nearest(stray, known.iter().copied()).map(|it| format!(". Did you mean {it}?"));
        field_walk.refuse(format!("it has no {what} called {stray}{}", meant.unwrap_or_default()));
    }
}

fn defenses(field_walk: &mut FieldWalk<'_>, traits: &mut Traits) {
    // The dodge field holds the value, and follows this one.
    let guide = "Armor class in a d20 game: another way to set its dodge.";
    field_walk.optional_number(row("AC", guide), &mut stated_ac(traits), limits::AC);
    let shown = joined(&traits.saves, |(name, bonus)| format!("{name} {bonus:+}"));
    let guide = "Bonuses to saving throws, by any name: dex +2, wis -1.";
    field_walk.text(row("Saves", guide), shown, &mut traits.saves, |text| {
        named_numbers(text, limits::WORDS, limits::BONUS, "dex +2, wis -1")
            .map(|saves| saves.into_iter().map(|(name, bonus)| (save_name(&name), bonus)).collect())
    });
    let guide = "It rolls two d20 for a save, and keeps the higher.";
    field_walk.flag(row("Save advantage", guide), &mut traits.save_advantage);
    let guide = "Elements that deal it half damage: fire, slashing.";
    names(field_walk, row("Resists", guide), &mut traits.resists);
    let guide = "Elements that deal it double damage.";
    names(field_walk, row("Vulnerable to", guide), &mut traits.vulnerable_to);
    let guide = "Elements and conditions that do nothing to it.";
    names(field_walk, row("Immune to", guide), &mut traits.immune);
    let guide = "Elements of those above against which it has no defense from magic weapons.";
    names(field_walk, row("Yields to magic", guide), &mut traits.yields_to_magic);
    let guide = "Its damage overcomes the defenses that yield to magic.";
    field_walk.flag(row("Magic weapons", guide), &mut traits.magic_weapons);
}

fn resources(field_walk: &mut FieldWalk<'_>, traits: &mut Traits) {
    let guide = "Added to its d20, where turns go by initiative.";
    field_walk.number(row("Initiative", guide), &mut traits.initiative, limits::BONUS);
    let guide = "Its attacks have advantage while another of its side stands.";
    field_walk.flag(row("Pack tactics", guide), &mut traits.pack_tactics);
    let guide = "Points that its moves share: slots 3, ki 2.";
    field_walk.text(row("Pools", guide), pools_text(&traits.pools), &mut traits.pools, read_pools);
    let mut known: Vec<&str> = traits.pools.iter().map(|pool| pool.pool.as_str()).collect();
    if !known.is_empty() || !traits.refreshes.is_empty() {
        let guide = "The pools that are refilled as each of its turns starts.";
        known_names(field_walk, row("Each turn", guide), &mut traits.refreshes, &known, "pool");
    }
    known.extend(traits.moves.iter().flatten().map(|spec| spec.name()));
    let guide = "The pools and moves that a short rest refills.";
    known_names(field_walk, row("Short rest", guide), &mut traits.regains, &known, "pool or move");
}

fn endurance(field_walk: &mut FieldWalk<'_>, traits: &mut Traits) {
    let guide = "At 0 hit points it is down, not dead, and may yet get up.";
    field_walk.flag(row("Death saves", guide), &mut traits.death_saves);
    let guide = "The hit points that it regains each turn.";
    field_walk.number(row("Regeneration", guide), &mut traits.regeneration, limits::HIT_POINTS);
    if traits.regeneration > 0 || !traits.regeneration_stopped_by.is_empty() {
        let guide = "Elements that stop its regeneration for a turn.";
        names(field_walk, row("  stopped by", guide), &mut traits.regeneration_stopped_by);
    }
    let guide = "Legendary resistance: the failed saves that it turns into successes.";
    field_walk.number(row("Legendary", guide), &mut traits.legendary_resistance, limits::COUNTER);
    let guide = "A blow that would fell it leaves 1 hit point on a con save of 5 + the damage.";
    field_walk.flag(row("Fortitude", guide), &mut traits.fortitude);
    if traits.fortitude || !traits.fortitude_stopped_by.is_empty() {
        let guide = "Elements against which its fortitude fails.";
        names(field_walk, row("  except for", guide), &mut traits.fortitude_stopped_by);
    }
    let guide = "Once between rests, a blow of at most this that would fell it leaves 1 hit point.";
    field_walk.number(row("Relentless", guide), &mut traits.relentless, limits::HIT_POINTS);
}

pub fn field_walk<'a>(inputs: &'a Inputs, traits: &mut Traits) -> FieldWalk<'a> {
    let mut field_walk = FieldWalk::new(inputs);
    defenses(&mut field_walk, traits);
    resources(&mut field_walk, traits);
    endurance(&mut field_walk, traits);
    field_walk
}

fn stated_ac(traits: &Traits) -> Option<u32> {
    traits.ac().filter(|_| traits.dodge > 0)
}

/// Armor class and dodge are one number, so each follows the other.
pub fn follow(changed: Slot, inputs: &mut Inputs) {
    let mut traits = Traits::default();
    if changed == AC {
        if let Ok(ac) = whole(inputs.text(AC), &limits::AC) {
            traits.set_ac(ac);
            inputs.set(DODGE, traits.dodge);
        }
    } else if changed == DODGE {
        traits.dodge = whole(inputs.text(DODGE), &Field::Dodge.range()).unwrap_or(0);
        inputs.set(AC, stated_ac(&traits).map(|ac| ac.to_string()).unwrap_or_default());
    }
}
