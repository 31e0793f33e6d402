//! Changes to a combatant's list of moves that keep its names and conditions in step.

use crate::domain::model::member::Member;
use crate::domain::model::moves::{Condition, MoveKind, MoveSpec, Step};
use crate::domain::schema::warnings::first_in_the_way;
use crate::domain::text::{NAME_LIMIT, same_name};

/// Its list, which from here on it states.
pub fn listed(member: &mut Member) -> &mut Vec<MoveSpec> {
    let moves = member.moves().into_owned();
    member.traits_mut().moves.insert(moves)
}

/// `name`, or else the first of `name 2`, `name 3` that no move has.
pub fn free_name(moves: &[MoveSpec], name: &str) -> String {
    let stem: String = name.chars().take(NAME_LIMIT - " 99".len()).collect();
    let mut names = [name.to_owned()].into_iter().chain((2..).map(|n| format!("{stem} {n}")));
    names.find(|name| !moves.iter().any(|own| same_name(own.name(), name))).unwrap_or_default()
}

/// Adds a move where automatic play will reach it, and gives that place.
pub fn add(member: &mut Member, spec: MoveSpec) -> usize {
    let moves = listed(member);
    let place = first_in_the_way(moves, &spec).unwrap_or(moves.len());
    moves.insert(place, spec);
    place
}

/// Steps and rests that named the old move name the new one.
pub fn replace(member: &mut Member, place: usize, spec: MoveSpec) {
    let name = spec.name.clone();
    let old = std::mem::replace(&mut listed(member)[place], spec).name;
    if listed(member).iter().any(|own| same_name(own.name(), &old)) {
        return;
    }
    for own in listed(member) {
        if let MoveKind::Steps(steps) = &mut own.kind {
            let naming = steps.iter_mut().filter(|step| same_name(step.name(), &old));
            naming.for_each(|step| *step = Step::Own(name.clone()));
        }
    }
    let traits = member.traits_mut();
    let of_moves = traits.moves.iter_mut().flatten().flat_map(|own| &mut own.rules);
    for made in of_moves.chain(&mut traits.rules).flat_map(|rule| &mut rule.makes) {
        if matches!(made, Step::Own(own) if same_name(own, &old)) {
            *made = Step::Own(name.clone());
        }
    }
    if !traits.pools.iter().any(|pool| same_name(&pool.pool, &old)) {
        let naming = traits.regains.iter_mut().filter(|own| same_name(own, &old));
        naming.for_each(|own| own.clone_from(&name));
    }
}

pub fn remove(member: &mut Member, place: usize) {
    let gone = listed(member).remove(place).name;
    let has_namesake = listed(member).iter().any(|own| same_name(own.name(), &gone));
    let traits = member.traits_mut();
    if !has_namesake && !traits.pools.iter().any(|pool| same_name(&pool.pool, &gone)) {
        traits.regains.retain(|own| !same_name(own, &gone));
    }
}

/// The move whose steps cannot do without the one at `place`.
pub fn needing(moves: &[MoveSpec], place: usize) -> Option<&MoveSpec> {
    let names_it =
        |step: &Step| matches!(step, Step::Own(name) if same_name(name, moves[place].name()));
    moves
        .iter()
        .find(|own| matches!(&own.kind, MoveKind::Steps(steps) if steps.iter().any(names_it)))
}

/// Each condition that these moves inflict.
pub fn conditions(moves: &[MoveSpec]) -> Vec<Condition> {
    let acts = moves.iter().flat_map(|spec| spec.steps_among(moves)).filter_map(MoveSpec::act);
    acts.flat_map(|act| act.inflictions()).flat_map(|own| own.conditions().cloned()).collect()
}

/// One name means one condition, so the moves take the rules that `source` has for their names.
pub fn share_conditions(moves: &mut [MoveSpec], source: &[MoveSpec]) {
    let (old, new) = (conditions(moves), conditions(source));
    for old in &old {
        if let Some(new) = new.iter().find(|new| same_name(new.name(), old.name())) {
            moves.iter_mut().for_each(|spec| spec.replace_condition(old, new));
        }
    }
}

/// A pool that a move spends or gains and that the member lacks, and the least that would serve.
pub fn missing_pool(member: &Member) -> Option<(String, u32)> {
    let moves = member.moves();
    let gains = moves
        .iter()
        .flat_map(|spec| spec.steps_among(&moves))
        .filter_map(|own| own.act()?.gains.as_ref());
    let mut named = moves.iter().filter_map(|spec| spec.limits.spends.as_ref()).chain(gains);
    let pools = member.traits().all_pools();
    let has = |name: &str| pools.iter().any(|own| same_name(&own.pool, name));
    named.find(|own| !has(&own.pool)).map(|own| (own.pool.clone(), own.points))
}
