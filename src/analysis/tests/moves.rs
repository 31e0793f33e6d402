//! The odds of battles with moves: against figures that were worked out apart from this program,
//! and solved against sampled against played.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::*;
use crate::domain::battle::Battle;
use crate::domain::model::scenario::Side;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Expected {
    party_wins: f64,
    foes_win: f64,
    draw: f64,
    mean_rounds: f64,
    anyone_drops: f64,
    anyone_dies: f64,
    /// Of the party.
    survives: Vec<f64>,
    party_wins_with_best_play: Option<f64>,
    sampled_days: Option<u64>,
}

fn expected() -> BTreeMap<String, Expected> {
    serde_json::from_str(include_str!("../../../tests/cases/moves/expected.json")).unwrap()
}

/// The endings, the losses, who survives and which waves are won.
fn chances(odds: &Odds) -> Vec<f64> {
    let whole = [odds.party_wins, odds.foes_win, odds.draw, odds.anyone_drops, odds.anyone_dies];
    let survivals = odds.combatants.iter().map(|fate| fate.survives);
    whole
        .into_iter()
        .chain(survivals)
        .chain(odds.waves.iter().map(|wave| wave.won))
        .map(|it| it.chance())
        .collect()
}

impl Expected {
    fn chances(&self) -> Vec<f64> {
        [
            &[self.party_wins, self.foes_win, self.draw, self.anyone_drops, self.anyone_dies],
            &self.survives[..],
        ]
        .concat()
    }
}

#[test]
fn every_exact_case_is_solved_to_its_figures() {
    for (name, known) in expected().iter().filter(|(_, known)| known.sampled_days.is_none()) {
        let scenario = case(&format!("moves/{name}"));
        let odds = solve(&scenario);
        assert_near(odds.mean_rounds, known.mean_rounds, 1e-8, name);
        for (found, known) in chances(&odds).into_iter().zip(known.chances()) {
            assert_near(found, known, 1e-8, name);
        }
        if let Some(best) = known.party_wins_with_best_play {
            assert_near(solve_best(&scenario).party_wins.chance(), best, 1e-8, name);
        }
    }
}

#[test]
fn every_case_is_sampled_to_within_four_standard_errors() {
    const BATTLES: u64 = 50_000;
    for (name, known) in &expected() {
        let odds =
            case(&format!("moves/{name}")).odds_with(&by_sampling().battles(BATTLES)).unwrap();
        for (found, chance) in chances(&odds).into_iter().zip(known.chances()) {
            let own = known.sampled_days.map_or(0.0, |days| standard_error(chance, days));
            assert_near(
                found,
                chance,
                4.0 * standard_error(chance, BATTLES).hypot(own) + 1e-9,
                name,
            );
        }
    }
}

/// Each small scenario that can be solved, with its odds.
fn solved(scale: Size, seeds: std::ops::Range<u64>) -> Vec<(u64, Scenario, Odds)> {
    let count = seeds.clone().count();
    let solve = |seed| {
        let scenario = generate::scenario(seed, scale);
        let odds = scenario.odds_with(&OddsOptions::default().battles(1)).unwrap();
        odds.party_wins.is_exact().then_some((seed, scenario, odds))
    };
    let all: Vec<_> = seeds.filter_map(solve).collect();
    assert!(4 * all.len() >= 3 * count, "only {} of {count} were solved", all.len());
    all
}

#[track_caller]
fn assert_agree(exact: &[f64], found: &[f64], battles: u64, seed: u64) {
    for (place, (exact, found)) in exact.iter().zip(found).enumerate() {
        let tolerance = 5.0 * standard_error(exact.min(1.0), battles) + 3.0 / battles as f64;
        assert_near(*found, *exact, tolerance, (seed, place));
    }
}

#[test]
fn solved_sampled_and_played_battles_agree_on_any_moves() {
    assert_all_ways_agree(Size::SmallWithMoves, 0..40);
    assert_all_ways_agree(Size::SmallWithTriggers, 40..120);
}

#[test]
fn solved_sampled_and_played_battles_agree_on_any_rules_and_any_field() {
    assert_all_ways_agree(Size::SmallWithRules, 0..120);
}

#[test]
fn solved_sampled_and_played_battles_agree_on_any_battle_under_way() {
    assert_all_ways_agree(Size::SmallUnderWay, 0..60);
}

fn assert_all_ways_agree(scale: Size, seeds: std::ops::Range<u64>) {
    const SAMPLED: u64 = 4_000;
    const PLAYED: u64 = 150;
    for (seed, scenario, exact) in solved(scale, seeds) {
        assert_near(exact.lengths.iter().sum(), 1.0, 1e-9, seed);
        let sampled = scenario.odds_with(&by_sampling().battles(SAMPLED).threads(1)).unwrap();
        assert_agree(&chances(&exact), &chances(&sampled), SAMPLED, seed);
        assert_agree(&exact.lengths, &sampled.lengths, SAMPLED, seed);
        for (exact, sampled) in exact.combatants.iter().zip(&sampled.combatants) {
            assert_near(
                sampled.damage_dealt,
                exact.damage_dealt,
                0.3 + 0.15 * exact.damage_dealt,
                seed,
            );
            assert_near(sampled.hit_points_left, exact.hit_points_left, 0.5, seed);
        }
        let winners: Vec<_> =
            (0..PLAYED).map(|n| Battle::new(&scenario, n).play_to_end().winner).collect();
        let share =
            |side| winners.iter().filter(|winner| **winner == side).count() as f64 / PLAYED as f64;
        assert_agree(
            &chances(&exact),
            &[Some(Side::Party), Some(Side::Foes), None].map(share),
            PLAYED,
            seed,
        );
    }
}

#[test]
fn the_odds_from_the_middle_of_a_battle_are_solved_and_sampled_alike() {
    for (seed, scenario, _) in solved(Size::SmallWithTriggers, 200..230) {
        let mut battle = Battle::new(&scenario, seed);
        for _ in 0..seed % 7 {
            battle.play_turn();
        }
        let sampled = battle.odds_with(&by_sampling().battles(4_000).threads(1)).unwrap();
        assert_agree(
            &chances(&battle.odds_with(&exactly()).unwrap()),
            &chances(&sampled),
            4_000,
            seed,
        );
    }
}

#[test]
fn best_play_over_a_day_saves_a_move_for_the_wave_that_needs_it() {
    let day = read(
        "first = 'party'\n[[party]]\nhit_points = 5\n\
         moves = [{ name = 'Smite', sure = true, damage = 50, uses = 1 }, 'Attack']\n\
         [[foes]]\nhit_points = 6\ndodge = 25\n[[wave]]\n[[wave.foes]]\nhit_points = 50",
    );
    assert_eq!(
        solve(&day).waves.iter().map(|wave| wave.won.chance()).collect::<Vec<_>>(),
        [1.0, 0.0]
    );
    assert_near(solve_best(&day).party_wins.chance(), 0.75, 1e-12, "best");
}

#[test]
fn a_stated_turn_of_one_who_is_absent_costs_no_round() {
    let late = read(
        "first = 'foes'\nturn = 'Fred'\nround_limit = 2\n[[party]]\narrives = 2\ndamage = 9\n\
         [[foes]]\ncreature = 'Other'\nhealth = 4\ndamage = 0",
    );
    let sampled = late.odds_with(&by_sampling().battles(400).threads(1)).unwrap();
    assert_agree(&solve(&late).lengths, &sampled.lengths, 400, 0);
    assert_near(solve(&late).lengths[0], 0.0, 1e-12, "nobody can fall in round 1");
}
