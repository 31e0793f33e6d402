//! Changes to a hero that may leave some of its other choices impossible.

use super::fields::{Field, names, set_names};
use crate::app::binding::Step;
use crate::domain::d20::{
    Ability, ChoiceFault, ChoiceKey, Edition, HeroChoices, LEVELS, SCORES, same_words,
};
use crate::domain::model::battlefield::Rank;
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::traits::Tactic;

/// The hero with these choices, less those that it can no longer make, and the names of those.
pub fn settle(
    mut choices: HeroChoices,
    old: &Member,
    content: &Content,
) -> Result<(Member, Vec<String>), ChoiceFault> {
    let mut dropped = Vec::new();
    loop {
        let fault = match choices.rebuild(old, content) {
            Ok(member) => return Ok((member, dropped)),
            Err(fault) => fault,
        };
        let before = choices.clone();
        match fault.key {
            ChoiceKey::Shield => choices.shield = None,
            ChoiceKey::Abilities => {
                Ability::named(&fault.word)
                    .into_iter()
                    .for_each(|it| choices.abilities[it as usize] = None);
            }
            key => {
                let mut rest = names(&choices, key).unwrap_or_default();
                rest.retain(|name| !same_words(name, &fault.word));
                set_names(&mut choices, key, Some(rest).filter(|rest| !rest.is_empty()));
            }
        }
        if choices == before {
            return Err(fault);
        }
        dropped.push(if fault.word.is_empty() { fault.key.key().into() } else { fault.word });
    }
}

fn turned<T: Copy + PartialEq>(all: &[T], now: T, step: Step) -> T {
    all[step.around(all.iter().position(|it| *it == now).unwrap_or(0), all.len())]
}

/// A field's number, if it is one.
pub fn number(field: Field, member: &Member) -> Option<u32> {
    let sheet = &member.hero()?.d20()?.sheet;
    match field {
        Field::Level(place) => Some(sheet.chosen.classes.get(place)?.level),
        Field::Score(ability) => Some(sheet.abilities[ability as usize]),
        _ => None,
    }
}

/// False if the number is out of the field's range.
pub fn set_number(field: Field, choices: &mut HeroChoices, number: u32) -> bool {
    match field {
        Field::Level(place) if LEVELS.contains(&number.into()) => {
            choices.classes[place].level = number
        }
        Field::Score(ability) if SCORES.contains(&number.into()) => {
            choices.abilities[ability as usize] = Some(number)
        }
        _ => return false,
    }
    true
}

/// What an arrow makes of the choices, or of the member itself.
pub fn turn(field: Field, step: Step, choices: &mut HeroChoices, member: &mut Member) {
    if let Some(now) = number(field, member) {
        set_number(field, choices, step.from(now as usize, usize::MAX) as u32);
    }
    let has_shield = member.hero().and_then(|hero| hero.d20()?.sheet.chosen.shield) == Some(true);
    let own = member.traits_mut();
    match field {
        Field::Edition => choices.edition = turned(&Edition::ALL, choices.edition, step),
        Field::Shield => choices.shield = Some(!has_shield),
        Field::Rank => own.rank = turned(&Rank::ALL, own.rank, step),
        Field::Tactic => {
            let all = Vec::from_iter(Tactic::ALL.into_iter().filter(|it| *it != Tactic::Attack));
            own.tactic = turned(&all, own.tactic, step);
        }
        _ => {}
    }
}

/// Leaves the field to a typical player again.
pub fn reset(field: Field, choices: &mut HeroChoices) {
    match field {
        Field::Score(ability) => choices.abilities[ability as usize] = None,
        Field::Shield => choices.shield = None,
        Field::Listed(key) => set_names(choices, key, None),
        Field::Class(place) if place > 0 && place < choices.classes.len() => {
            choices.classes.remove(place);
        }
        _ => {}
    }
}
