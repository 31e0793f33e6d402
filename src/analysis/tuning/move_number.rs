//! The numbers of a member's moves and rules.

use super::entries::normal;
use super::key_number::KeyNumber;
use super::measure::Facts;
use crate::domain::model::member::Member;
use crate::domain::model::moves::{MoveKind, MoveSpec, Step};
use crate::domain::schema::check::BASIC_KEYS;
use crate::domain::schema::key::Topic;
use crate::domain::schema::keys::{MOVE, RULE, TRAITS};

/// A member's listed moves, and then each other that their steps or its rules make.
pub fn moves_of(member: &Member) -> Vec<&MoveSpec> {
    let own = member.traits().moves.as_deref().unwrap_or_default();
    let mut moves = Vec::from_iter(own);
    let of_steps = own.iter().filter(|spec| matches!(spec.kind, MoveKind::Steps(_)));
    let of_rules = member.traits().rules.iter().filter_map(|rule| match &rule.makes {
        Some(Step::Row(row)) => Some(&**row),
        _ => None,
    });
    for made in of_steps.flat_map(|spec| spec.steps_among(own)).chain(of_rules) {
        if !moves.iter().any(|known| std::ptr::eq(*known, made) || *known == made) {
            moves.push(made);
        }
    }
    moves
}

/// Those that `spec` has. The limits of a move that is not listed do not count.
pub fn numbers_of(spec: &MoveSpec, is_listed: bool) -> Vec<KeyNumber> {
    let is_basic = matches!(spec.kind, MoveKind::Basic(_));
    let keys =
        MOVE.iter().filter(|key| is_listed || !matches!(key.topic, Topic::Timing | Topic::Apart));
    let keys = keys.filter(|key| !is_basic || BASIC_KEYS.contains(&key.path));
    keys.flat_map(|key| KeyNumber::all_in(key, spec)).collect()
}

/// Puts the name of a move or a rule before each path, and else its place in the list `key`.
fn within(mut facts: Facts, key: &str, names: &[&str], place: usize) -> Facts {
    let (name, number) = (names[place], place + 1);
    let own = normal(name);
    let is_shared = names.iter().filter(|other| normal(other) == own).count() > 1;
    let mut owners = [name.to_owned(), format!("{key}.{number}")];
    let is_taken =
        ["", "class", "pools", "saves"].contains(&own.as_str()) || TRAITS.find(&own).is_some();
    if is_shared || name.contains('.') || is_taken {
        owners.reverse();
    }
    let paths = |owner| facts.paths.iter().map(move |path| format!("{owner}.{path}"));
    facts.paths = owners.iter().filter(|it| !it.is_empty()).flat_map(paths).collect();
    let what = key.trim_end_matches('s');
    let number =
        if is_shared || name.is_empty() { format!(" ({what} {number})") } else { String::new() };
    facts.label = format!("{name}{number} {}", facts.label).trim_start().to_owned();
    facts
}

/// Of the move at `place` among [`moves_of`] the member: `Claws.to_hit`, or `moves.2.to_hit`.
pub fn of_move(member: &Member, place: usize, number: KeyNumber) -> Option<Facts> {
    let moves = moves_of(member);
    let facts = number.facts(&MOVE, moves.get(place)?)?;
    Some(within(facts, "moves", &Vec::from_iter(moves.iter().map(|it| it.name())), place))
}

/// Of the rule at `place`: `Smite.do.bonus`, or `rules.2.uses`. A move of its name comes first.
pub fn of_rule(member: &Member, place: usize, number: KeyNumber) -> Option<Facts> {
    let rules = &member.traits().rules;
    let facts = number.facts(&RULE, rules.get(place)?)?;
    let names = rules.iter().map(|it| it.name.as_str());
    let namesakes = moves_of(member).into_iter().filter(|_| MOVE.find(number.key).is_some());
    Some(within(facts, "rules", &Vec::from_iter(names.chain(namesakes.map(MoveSpec::name))), place))
}

/// A move that is not listed changes in every step and rule that makes it.
pub fn set(member: &mut Member, place: usize, number: KeyNumber, value: i32) -> Option<()> {
    let old = (*moves_of(member).get(place)?).clone();
    let mut new = old.clone();
    number.set(&MOVE, &mut new, value)?;
    let traits = member.traits_mut();
    if let Some(listed) = traits.moves.iter_mut().flatten().nth(place) {
        *listed = new;
        return Some(());
    }
    let steps = traits.moves.iter_mut().flatten().flat_map(|spec| match &mut spec.kind {
        MoveKind::Steps(steps) => &mut steps[..],
        _ => &mut [],
    });
    let made = steps.chain(traits.rules.iter_mut().flat_map(|rule| &mut rule.makes));
    for step in made.filter(|it| matches!(it, Step::Row(row) if **row == old)) {
        *step = Step::Row(new.clone().into());
    }
    Some(())
}
