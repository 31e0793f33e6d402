use super::*;
use crate::analysis::{Cancel, OddsError, Progress, odds};

#[test]
fn the_sampler_agrees_with_the_solver_on_generated_scenarios() {
    const BATTLES: u64 = 10_000;
    for (seed, scenario) in small_scenarios(200) {
        let exact = solve(&scenario);
        let sampled = scenario.odds_with(&by_sampling().battles(BATTLES).seed(seed)).unwrap();
        let fates = || exact.combatants.iter().zip(&sampled.combatants);
        let survivals = fates().map(|(exact, sampled)| (exact.survives, sampled.survives));
        let endings = [(exact.party_wins, sampled.party_wins), (exact.draw, sampled.draw)];
        for (exact, sampled) in survivals.chain(endings) {
            let rarities = if exact.is_proved() { 0.0 } else { 3.0 / BATTLES as f64 };
            let tolerance = 4.5 * standard_error(exact.chance(), BATTLES) + rarities;
            assert_near(sampled.chance(), exact.chance(), tolerance, seed);
        }
        let length_error = length_deviation(&exact) / (BATTLES as f64).sqrt();
        assert_near(sampled.mean_rounds, exact.mean_rounds, 4.5 * length_error + 1e-3, seed);
        for (exact, sampled) in fates() {
            assert_near(sampled.hit_points_left, exact.hit_points_left, 0.4, seed);
            assert_near(sampled.damage_dealt, exact.damage_dealt, 0.8, seed);
        }
    }
}

#[test]
fn the_result_depends_on_the_seed_and_never_on_the_threads() {
    for options in [by_sampling().precision(0.005), by_sampling().battles(12_345)] {
        let on = |threads, seed| case("night-raid").odds_with(&options.threads(threads).seed(seed));
        assert_eq!(on(1, 7), on(2, 7));
        assert_eq!(on(1, 7), on(5, 7));
        assert_ne!(on(1, 7), on(1, 8));
    }
}

#[test]
fn sampling_stops_at_the_precision_or_the_battles_asked_for() {
    let sample = |options| case("dragon-duel").odds_with(&options).unwrap().party_wins;
    assert!((0.0045..=0.005).contains(&sample(by_sampling().precision(0.005)).margin()));
    assert_eq!(sample(by_sampling().battles(1)).battles(), Some(1));
    assert_eq!(sample(by_sampling().battles(54_321)).battles(), Some(54_321));
    assert_eq!(sample(by_sampling().battles(99).precision(1e-9)).battles(), Some(99));
}

#[test]
fn a_chance_that_was_never_seen_is_sampled_until_it_is_below_the_precision() {
    let never = case("fred-and-sally").odds_with(&by_sampling()).unwrap().party_wins;
    assert_eq!(never.to_string(), "<0.1%");
    assert!(never.margin() > 0.0 && never.interval().1 <= 0.001);
}

#[test]
fn long_battles_stop_at_the_budget_and_report_the_margin_reached() {
    let horde = "count = 100, soak = 99";
    let scenario = duel("round_limit = 500", horde, &format!("{horde}, health = 1, damage = 1"));
    let draw = scenario.odds_with(&OddsOptions::quick()).unwrap().draw;
    assert!(draw.battles() < Some(1_000) && draw.margin() > 0.002, "{draw:?}");
}

#[test]
fn partial_odds_sharpen_towards_the_result() {
    let mut reports = Vec::new();
    let options = OddsOptions::quick().precision(0.01);
    let result = odds(&case("night-raid").into(), &options, &Cancel::default(), |progress| {
        if let Progress::Sampling(share, odds) = progress {
            reports.push((share, odds.party_wins.margin()));
        }
    });
    reports.push((1.0, result.unwrap().party_wins.margin()));
    assert!(reports.len() > 3);
    assert!(reports.is_sorted_by(|a, b| a.0 < b.0 && a.1 > b.1), "{reports:?}");
}

#[test]
fn only_a_long_exact_attempt_gives_an_early_sample() {
    let early_samples = |name, options: OddsOptions| {
        let mut early_samples = Vec::new();
        let result = odds(&case(name).into(), &options, &Cancel::default(), |progress| {
            if let Progress::EarlySample(odds) = progress {
                early_samples.push(odds.party_wins);
            }
        });
        (early_samples, result.unwrap().party_wins)
    };
    let (seen, last) = early_samples("night-raid", OddsOptions::quick());
    assert_eq!(seen.len(), 1);
    assert!(seen[0].battles() < last.battles());
    assert_near(seen[0].chance(), last.chance(), 2.0 * seen[0].margin(), 0);
    assert_eq!(early_samples("dragon-duel", OddsOptions::quick()).0, []);
}

#[test]
fn best_play_gives_no_early_sample_of_automatic_play() {
    let (options, cancel) = (OddsOptions::quick().play(Play::Best), Cancel::default());
    let result = odds(&case("night-raid").into(), &options, &cancel, |progress| match progress {
        Progress::Solving(0.41..) | Progress::Studying(_) => cancel.cancel(),
        Progress::Solving(_) => {}
        sampled => panic!("{sampled:?}"),
    });
    assert_eq!(result, Err(OddsError::Cancelled));
}

#[test]
fn both_methods_can_be_cancelled_on_the_way() {
    for options in [exactly(), exactly().play(Play::Best), by_sampling().precision(1e-9)] {
        let cancel = Cancel::default();
        let result = odds(&case("night-raid").into(), &options, &cancel, |_| cancel.cancel());
        assert_eq!(result, Err(OddsError::Cancelled));
    }
}

#[test]
fn a_single_long_battle_can_be_cancelled_in_the_middle() {
    let (subject, cancel) = (longest_battle().into(), Cancel::default());
    let result = std::thread::scope(|scope| {
        let sampler = scope.spawn(|| odds(&subject, &by_sampling().battles(1), &cancel, drop));
        std::thread::sleep(std::time::Duration::from_millis(5));
        cancel.cancel();
        sampler.join().unwrap()
    });
    assert_eq!(result, Err(OddsError::Cancelled));
}
