//! `add 2 wolf`, `add knight ally`, and `add Guard hp 11 deals 1d6+1`.

use super::words::TypedLine;
use crate::domain::dice::Dice;
use crate::domain::model::creature::CreatureSpec;
use crate::domain::model::member::Member;
use crate::domain::model::moves::{Act, Check, DamagePart, MoveSpec, limits};
use crate::domain::model::repertoire::Repertoire;
use crate::domain::model::scenario::{SIDE_LIMIT, Side};
use crate::domain::text::check_new_name;
use crate::table::clerk::{Clerk, Done, Refusal, Surroundings};

const NUMBERS: [&str; 4] = ["hp", "ac", "hit", "deals"];
const SIDES: [&str; 2] = ["ally", "foe"];

/// A name without the number that tells it from its like.
fn stem(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix(' ').unwrap_or(name)
}

fn made_up(words: &mut TypedLine<'_>) -> Result<Member, Refusal> {
    let is_key = |word: &str| NUMBERS.contains(&word) || SIDES.contains(&word);
    let name = words.text_until(is_key);
    check_new_name(name).map_err(|error| format!("A name {error}."))?;
    let (mut health, mut ac, mut bonus, mut damage) = (None, 12, 4, None);
    loop {
        if words.take("hp") {
            health = Some(words.number("hp", 1..=*limits::HIT_POINTS.end())?);
        } else if words.take("ac") {
            ac = words.number("ac", limits::AC)?;
        } else if words.take("hit") {
            bonus = words.number("hit", limits::BONUS)?;
        } else if words.take("deals") {
            let text = words.text_until(is_key);
            damage = Some(text.parse::<DamagePart>().map_err(|error| format!("deals {error}."))?);
        } else {
            break;
        }
    }
    let lacking = "Say what it has and does, for the odds: \"hp 11 deals 1d6+1\".";
    let (health, damage) = health.zip(damage).ok_or(lacking)?;
    let act =
        Act { check: Check::ToHit { bonus, crit_on: 20 }, damage: vec![damage], ..Act::default() };
    let mut member = Member::from(CreatureSpec::other(name, health, Dice::default()));
    let traits = member.traits_mut();
    (traits.damage, traits.moves) = (None, Some(vec![MoveSpec::of("Strike", act.into())]));
    traits.set_ac(ac);
    Ok(member)
}

impl Clerk {
    /// Those at the table, and then the others.
    pub(super) fn guests<'a>(&'a self, around: Surroundings<'a>) -> Vec<(&'a Member, String)> {
        let seated = self.seats.iter().map(|seat| (&seat.member, stem(seat.name()).to_owned()));
        let summons = self.seats.iter().flat_map(|seat| Repertoire::of(&seat.member).summons());
        let others = summons.map(|(it, _)| &*it.creature).chain(around.guests);
        seated.chain(others.map(|it| (it, it.name().to_owned()))).collect()
    }

    pub(super) fn enter_guests(
        &mut self,
        words: &mut TypedLine<'_>,
        around: Surroundings<'_>,
    ) -> Done {
        words.place += 1;
        let has_count = words.clone().plain_number().is_some();
        let count = if has_count { words.number("add", 1..=SIDE_LIMIT.into())? } else { 1_u32 };
        let guest = match words.rest().iter().any(|word| NUMBERS.contains(&word.text.as_str())) {
            true => made_up(words)?,
            false => {
                let guests = self.guests(around);
                let unknown = words.unknown("in the roster", guests.iter().map(|it| it.1.clone()));
                let advice = || format!("{unknown} To make one up: \"add Guard hp 11 deals 1d6\".");
                words.pick(guests)?.ok_or_else(advice)?.clone()
            }
        };
        let is_ally = words.take("ally") || !words.take("foe") && guest.hero().is_some();
        if words.peek().is_some() {
            return Err(words.unknown("\"ally\" or \"foe\"", SIDES.map(String::from)));
        }
        (0..count)
            .try_for_each(|_| self.add(&guest, if is_ally { Side::Party } else { Side::Foes }))
    }
}
