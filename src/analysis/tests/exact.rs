use super::*;
use crate::analysis::budget::{Allowance, Budget};
use crate::analysis::exact::{Lineups, Solver};
use crate::analysis::{Cancel, OddsError, Subject};
use crate::domain::battle::Battle;

fn shown(odds: &Odds) -> [String; 3] {
    [odds.party_wins, odds.foes_win, odds.draw].map(|chance| chance.to_string())
}

fn solve_within(scenario: Scenario, play: Play, allowance: Allowance) -> Result<Odds, OddsError> {
    Solver::default().solve(&scenario.into(), play, &mut Budget::new(allowance, &Cancel::default()))
}

#[test]
fn a_duel_without_chance_is_proved_to_the_last_point() {
    let odds = solve(&case("plain-duel"));
    assert_eq!(shown(&odds), ["100%", "0%", "0%"]);
    assert_eq!(odds.lengths, [0.0, 0.0, 0.0, 0.0, 0.0, 1.0]);
    let fates = odds.combatants.iter();
    let fates = fates.map(|it| (it.survives.to_string(), it.hit_points_left, it.damage_dealt));
    assert!(fates.eq([("100%".into(), 25.0, 60.0), ("0%".into(), 0.0, 15.0)]));
}

#[test]
fn a_tiny_chance_is_not_shown_as_none() {
    let odds = solve(&case("fred-and-sally"));
    assert_eq!(shown(&odds), ["<0.1%", ">99.9%", "0%"]);
    assert!(odds.party_wins.chance() < 1e-12);
}

#[test]
fn a_chance_too_small_for_a_float_is_not_shown_as_none() {
    // The hero has to land 300 blows in a row, at 5% each.
    let foe = "health = 300, damage = 1, dodge = 95";
    let with_hit_points = |hit_points| {
        duel("first = 'party'", &format!("hit_points = {hit_points}, damage = 1"), foe)
    };
    assert_eq!(shown(&solve(&with_hit_points(300))), ["<0.1%", ">99.9%", "0%"]);
    assert_eq!(shown(&solve(&with_hit_points(299))), ["0%", "100%", "0%"]);
}

#[test]
fn a_harmless_foe_is_proved_never_to_win_though_the_battle_may_never_end() {
    let odds = solve(&duel("", "hit_points = 5", "health = 20, damage = 0, dodge = 50"));
    assert_eq!(shown(&odds), [">99.9%", "0%", "<0.1%"]);
    assert_eq!(odds.combatants[0].survives.to_string(), "100%");
}

#[test]
fn a_battle_that_nobody_can_win_is_a_draw_of_the_full_length() {
    let stalemate = duel("round_limit = 10000", "soak = 9", "health = 9, damage = 1, soak = 10");
    for odds in [solve(&stalemate), solve_best(&stalemate)] {
        assert_eq!(shown(&odds), ["0%", "0%", "100%"]);
        assert_near(odds.mean_rounds, 10_000.0, 1e-9, "rounds");
    }
}

#[test]
fn rolled_health_is_averaged_over() {
    let with = |health: &str| {
        let zombie = "creature = 'Zombie', type = 'Parasite', boss = true, size = 2";
        let text = format!("party = [{{ hit_points = 150 }}]\nfoes = [{{ {zombie}{health} }}]");
        solve(&read(&text)).party_wins.chance()
    };
    let each: f64 = (40..=100).map(|health| with(&format!(", health = {health}"))).sum();
    assert_near(with(""), each / 61.0, 1e-9, "rolled health");
}

#[test]
fn the_odds_of_a_position_count_from_its_round_and_end_in_its_outcome() {
    let mut battle = Battle::new(&case("pair-in-the-crypt"), 3);
    while battle.outcome().is_none() {
        let (exact, sampled) = (battle.odds(), battle.odds_with(&by_sampling().battles(20_000)));
        let chance = exact.party_wins.chance();
        let tolerance = 4.0 * standard_error(chance, 20_000) + 1e-4;
        assert_near(sampled.unwrap().party_wins.chance(), chance, tolerance, battle.turn_count());
        assert!(exact.rounds_at(0.0) >= battle.state().round());
        battle.play_turn();
    }
    for odds in [battle.odds(), battle.odds_with(&exactly().play(Play::Best)).unwrap()] {
        assert!(odds.party_wins.is_proved());
        assert_eq!(odds.mean_rounds, f64::from(battle.outcome().unwrap().rounds));
    }
}

#[test]
fn best_play_is_never_below_automatic_play() {
    let mut gains = 0;
    for (seed, scenario) in small_scenarios(150) {
        let Ok(best) = solve_within(scenario.clone(), Play::Best, Allowance::of(20, 16)) else {
            continue;
        };
        let gain = best.party_wins.chance() - solve(&scenario).party_wins.chance();
        assert!(gain > -1e-9, "seed {seed}: {gain}");
        assert_near(best.lengths.iter().sum(), 1.0, 1e-9, seed);
        gains += u32::from(gain > 0.01);
    }
    assert!(gains > 15, "{gains}");
}

#[test]
fn best_play_ends_a_battle_that_is_won() {
    let odds = solve_best(&duel("", "hit_points = 5", "health = 18, damage = 0"));
    assert_eq!((odds.party_wins.to_string(), odds.mean_rounds), ("100%".into(), 3.0));
}

#[test]
fn everything_that_can_grow_counts_against_the_budget() {
    let huge = "health = 1000000, damage = 1";
    for (what, scenario) in [
        ("states", case("night-raid")),
        ("totals", duel("", "damage = '100d1000'", huge)),
        ("rounds", duel("round_limit = 10000", "soak = 1", "health = 999, damage = 1, dodge = 95")),
        ("rolls", read("party = [{}]\nfoes = [{ creature = 'Witch', count = 100 }]")),
        ("combatants", longest_battle()),
    ] {
        for play in [Play::Auto, Play::Best] {
            let refusal = solve_within(scenario.clone(), play, Allowance::of(5, 100));
            assert_eq!(refusal, Err(OddsError::TooMuchWork), "{what}");
        }
    }
    let refusal = solve_within(case("night-raid"), Play::Auto, Allowance::of(10_000, 1));
    assert_eq!(refusal, Err(OddsError::TooMuchMemory));
}

#[test]
fn a_graph_that_is_used_again_gives_the_same_odds() {
    let (mut solver, cancel) = (Solver::default(), Cancel::default());
    for health in [20, 14, 300, 26] {
        let scenario = duel(
            "",
            "dodge = 30, moves = ['Attack']",
            &format!("health = {health}, damage = '4d12'"),
        );
        let mut budget = Budget::new(Allowance::GENEROUS, &cancel);
        let again = solver.solve(&scenario.clone().into(), Play::Auto, &mut budget).unwrap();
        assert_near(again.mean_rounds, solve(&scenario).mean_rounds, 1e-12, health);
    }
}

#[test]
fn solving_by_sides_agrees_with_a_graph_of_whole_states() {
    let figures = |odds: &Odds| -> Vec<f64> {
        let fates = odds
            .combatants
            .iter()
            .flat_map(|it| [it.survives.chance(), it.hit_points_left, it.damage_dealt]);
        [odds.party_wins, odds.draw, odds.anyone_dies]
            .map(|it| it.chance())
            .into_iter()
            .chain([odds.mean_rounds])
            .chain(fates)
            .collect()
    };
    let (cancel, mut compared) = (Cancel::default(), 0);
    for (seed, scenario) in small_scenarios(60) {
        let mut battle = Battle::new(&scenario, seed);
        (0..seed % 4).for_each(|_| _ = battle.play_turn());
        let subject = if seed % 3 == 0 { Subject::from(&battle) } else { scenario.into() };
        for play in [Play::Auto, Play::Best] {
            let budget = || Budget::new(Allowance::of(20, 16), &cancel);
            let by_graph = Lineups::of(&subject, &mut budget()).and_then(|lineups| {
                Solver::default().solve_by_graph(&subject, &lineups, play, &mut budget())
            });
            let (Ok(by_graph), Ok(by_sides)) =
                (by_graph, Solver::default().solve(&subject, play, &mut budget()))
            else {
                continue;
            };
            for (one, other) in figures(&by_sides).into_iter().zip(figures(&by_graph)) {
                assert_near(one, other, 1e-9, (seed, play));
            }
            assert!(by_sides.unfollowed < 1e-10);
            compared += 1;
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn threads_do_not_change_an_exact_solution() {
    let scenario = duel("", "hit_points = 200, dodge = 20", "health = 200, damage = '2d6'");
    let on = |threads| scenario.odds_with(&exactly().threads(threads)).unwrap();
    assert_eq!(on(1), on(2));
}
