//! The rules, as examples that read like play and as properties of generated battles.

mod actions;
mod afflictions;
mod attack;
mod intents;
mod moves;
mod properties;
mod reactions;
mod schema;

use super::battle::Battle;
use super::engine::{Action, Attack, Branches, Effect, Id, Weapons, play};
use super::model::scenario::Scenario;

const HERO: Id = Id(0);
const FOE: Id = Id(1);
/// A foe that never avoids, and hits for 9.
const DUMMY: &str = "{ creature = 'Other', health = 500, damage = 9 }";

/// A battle in which the party leads. Each side is the inside of a TOML list.
fn battle(party: &str, foes: &str) -> Battle {
    let text = format!("first = 'party'\nround_limit = 20\nparty = [{party}]\nfoes = [{foes}]");
    Battle::new(&Scenario::from_toml(&text).unwrap(), 1)
}

/// Every way in which the next turn's attack on `target` can go, with its damage and its chance.
fn attacks(battle: &Battle, target: Id) -> Vec<(Attack, u32, f64)> {
    let ways = Branches::new(Weapons::Seen).collect(|chance| {
        let (lineup, mut state) = (battle.cast().lineup(), battle.state().clone());
        let mut effects = Vec::new();
        play(lineup, &mut state, Some(Action::Attack(target)), chance, &mut effects);
        let Effect::Attack(attack) = effects[2] else { panic!("{effects:?}") };
        (attack, effects.iter().map(damage_of).sum())
    });
    ways.into_iter().map(|((attack, damage), chance)| (attack, damage, chance)).collect()
}

fn damage_of(effect: &Effect) -> u32 {
    if let Effect::Damage(damage) = effect { damage.amount } else { 0 }
}

/// A creature with 100 health and these keys, that makes no moves unless they say so.
fn creature(keys: &str) -> String {
    let moves = if keys.contains("moves") { "" } else { "moves = [], " };
    format!("{{ creature = 'Other', health = 100, {moves}{keys} }}")
}

/// Plays whole turns automatically.
fn play_turns(battle: &mut Battle, turns: usize) {
    for _ in 0..turns {
        while battle.play_turn().is_some() && battle.state().clock().phase.is_within_turn() {}
    }
}

/// The hit points of `who` after each of so many rounds.
fn hit_points_by_round(mut battle: Battle, who: Id, rounds: u32) -> Vec<u32> {
    let after = |round| {
        while battle.state().round() <= round && battle.play_turn().is_some() {}
        battle.state()[who].hit_points
    };
    (1..=rounds).map(after).collect()
}

/// The percent chance that the next attack on `target` is one of which `holds` is true.
fn percent(battle: &Battle, target: Id, holds: impl Fn(&Attack) -> bool) -> u32 {
    let chances = attacks(battle, target).into_iter().filter(|(attack, ..)| holds(attack));
    (chances.map(|(.., chance)| chance).sum::<f64>() * 100.0).round() as u32
}

/// Each damage that the next attack on `target` can deal if it lands.
fn damages(battle: &Battle, target: Id) -> Vec<u32> {
    let landed = attacks(battle, target).into_iter().filter(|(attack, ..)| !attack.avoided);
    let distinct: std::collections::BTreeSet<_> = landed.map(|(_, damage, _)| damage).collect();
    distinct.into_iter().collect()
}
