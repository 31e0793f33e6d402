//! The figures of `tests/cases/expected.json`, which were worked out apart from this program.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::*;
use crate::domain::battle::Battle;
use crate::domain::engine::{Branches, State, Weapons, play};
use crate::domain::model::scenario::Side;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Expected {
    party_wins: f64,
    foes_win: Option<f64>,
    draw: Option<f64>,
    mean_rounds: Option<f64>,
    #[serde(default)]
    survives: Vec<f64>,
    party_wins_with_best_play: Option<f64>,
    /// Only a case that was itself sampled has one.
    margin: Option<f64>,
}

fn expected() -> BTreeMap<String, Expected> {
    serde_json::from_str(include_str!("../../../tests/cases/expected.json")).unwrap()
}

/// Each known chance beside the one that was found.
fn chances(odds: &Odds, known: &Expected) -> Vec<(f64, f64)> {
    let endings = [
        (odds.party_wins, Some(known.party_wins)),
        (odds.foes_win, known.foes_win),
        (odds.draw, known.draw),
    ];
    let endings = endings.into_iter().filter_map(|(found, known)| Some((found, known?)));
    let survivals = odds.combatants.iter().map(|fate| fate.survives).zip(known.survives.clone());
    endings.chain(survivals).map(|(found, known)| (found.chance(), known)).collect()
}

#[test]
fn the_default_method_is_exact_on_every_exact_case() {
    for (name, known) in expected().iter().filter(|(_, known)| known.margin.is_none()) {
        let odds = case(name).odds();
        assert!(odds.party_wins.is_exact(), "{name}");
        assert_eq!(odds.combatants.len(), known.survives.len());
        assert_near(odds.mean_rounds, known.mean_rounds.unwrap(), 1e-9, name);
        for (found, known) in chances(&odds, known) {
            assert_near(found, known, 1e-9, name);
        }
    }
}

#[test]
fn sampling_comes_within_four_standard_errors_of_every_case() {
    const BATTLES: u64 = 100_000;
    for (name, known) in &expected() {
        let odds = case(name).odds_with(&by_sampling().battles(BATTLES).seed(1)).unwrap();
        for (found, chance) in chances(&odds, known) {
            let tolerance = 4.0 * standard_error(chance, BATTLES) + known.margin.unwrap_or(0.0);
            assert_near(found, chance, tolerance, name);
        }
        if let Some(mean) = known.mean_rounds {
            let error = length_deviation(&odds) / (BATTLES as f64).sqrt();
            assert_near(odds.mean_rounds, mean, 4.0 * error + 1e-9, name);
        }
    }
}

#[test]
fn best_play_gives_every_known_figure() {
    let all = expected();
    let known = all.iter().filter_map(|(name, it)| Some((name, it.party_wins_with_best_play?)));
    assert_eq!(known.clone().count(), 5);
    for (name, chance) in known {
        assert_near(solve_best(&case(name)).party_wins.chance(), chance, 1e-9, name);
    }
}

#[test]
fn the_turn_function_alone_gives_the_odds_of_the_dragon_duel() {
    let battle = Battle::new(&case("dragon-duel"), 0);
    let lineup = battle.cast().lineup();
    let mut branches = Branches::new(Weapons::Seen);
    let mut open = vec![(State::new(lineup), 1.0)];
    let mut party_wins = 0.0;
    for _turn in 0..100 {
        let mut next = FxHashMap::default();
        for (before, mass) in open {
            for (after, weight) in branches.collect(|chance| {
                let mut after = before.clone();
                play(lineup, &mut after, None, chance, &mut ());
                after
            }) {
                if let Some(winner) = after.winner() {
                    party_wins += mass * weight * f64::from(winner == Side::Party);
                } else {
                    let key = (after.statuses().to_vec(), after.leader());
                    next.entry(key).or_insert((after, 0.0)).1 += mass * weight;
                }
            }
        }
        open = next.into_values().collect();
    }
    assert_near(party_wins, expected()["dragon-duel"].party_wins, 1e-9, "dragon-duel");
}
