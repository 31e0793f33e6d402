//! The rules, as examples that read like play and as properties of generated battles.

mod actions;
mod attack;
mod properties;

use super::battle::Battle;
use super::engine::{Action, Attack, Branches, Deed, Id, Weapons, take_turn};
use super::scenario::Scenario;

const HERO: Id = Id(0);
const FOE: Id = Id(1);
/// A foe that never avoids, and hits for 9.
const DUMMY: &str = "{ creature = 'Other', health = 500, damage = 9 }";

/// A battle in which the party leads. Each side is the inside of a TOML list.
fn battle(party: &str, foes: &str) -> Battle {
    let text = format!("first = 'party'\nround_limit = 20\nparty = [{party}]\nfoes = [{foes}]");
    Battle::new(&Scenario::from_toml(&text).unwrap(), 1)
}

/// Every way in which the next turn's attack on `target` can go, with its chance.
fn attacks(battle: &Battle, target: Id) -> Vec<(Attack, f64)> {
    Branches::new(Weapons::Seen).collect(|chance| {
        let (lineup, mut state) = (battle.cast().lineup(), battle.state().clone());
        match take_turn(lineup, &mut state, Some(Action::Attack(target)), chance).deed {
            Deed::Attack(attack) => attack,
            other => panic!("{other:?}"),
        }
    })
}

/// The percent chance that the next attack on `target` is one of which `holds` is true.
fn percent(battle: &Battle, target: Id, holds: impl Fn(&Attack) -> bool) -> u32 {
    let chances = attacks(battle, target).into_iter().filter(|(attack, _)| holds(attack));
    (chances.map(|(_, chance)| chance).sum::<f64>() * 100.0).round() as u32
}

/// Each damage that the next attack on `target` can deal if it lands.
fn damages(battle: &Battle, target: Id) -> Vec<u32> {
    let landed = attacks(battle, target).into_iter().filter(|(attack, _)| !attack.avoided);
    let distinct: std::collections::BTreeSet<_> = landed.map(|(attack, _)| attack.damage).collect();
    distinct.into_iter().collect()
}
