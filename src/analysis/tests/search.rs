use super::*;
use crate::analysis::budget::{Allowance, MILLISECOND};
use crate::analysis::{Cancel, OddsError, Progress, odds};

fn coached(milliseconds: u64) -> OddsOptions {
    let mut options = by_sampling().play(Play::Best).battles(4_000);
    options.effort.best.study = milliseconds * MILLISECOND;
    options
}

#[test]
fn the_coach_wins_most_of_what_best_play_gains_and_no_more() {
    for name in ["dragon-duel", "shield-wall"] {
        let scenario = case(name);
        let [automatic, best] = [solve, solve_best].map(|how| how(&scenario).party_wins.chance());
        let found = scenario.odds_with(&coached(100)).unwrap().party_wins;
        let (low, high) = found.interval();
        assert!(high > automatic + 0.8 * (best - automatic), "{name}: {found} of {best}");
        assert!(low < best + found.margin(), "{name}: {found} of {best}");
    }
}

#[test]
fn the_coach_does_not_know_how_the_dice_will_fall() {
    // One who knew which of two even tosses would come off would win three times in four.
    let toss = |name| format!("{{ name = '{name}', to_hit = 0, damage = '9' }}");
    let save = "{ name = 'Hex', save = 'wis 11', damage = '9' }";
    let hero = format!("moves = [{}, {save}]", toss("Swing"));
    let scenario =
        duel("first = 'party'\nround_limit = 1", &hero, "health = 9, ac = 11, damage = 1");
    let found = scenario.odds_with(&coached(10)).unwrap().party_wins;
    assert_near(found.chance(), 0.5, 4.0 * standard_error(0.5, 4_000), found);
}

#[test]
fn a_seed_gives_the_same_bound_on_any_number_of_threads() {
    let options = coached(30).battles(600);
    let with = |options: OddsOptions| case("night-raid").odds_with(&options).unwrap();
    assert_eq!(with(options.threads(1)), with(options.threads(3)));
    assert_ne!(with(options), with(options.seed(1)));
}

#[test]
fn best_play_that_is_too_large_to_solve_is_sampled() {
    let mut options = coached(5).method(Method::Auto).battles(50);
    options.effort.best.exact = Allowance::of(1, 1);
    assert_eq!(case("night-raid").odds_with(&options).unwrap().party_wins.battles(), Some(50));
}

#[test]
fn a_study_tells_its_progress_and_can_be_cancelled() {
    let (cancel, mut seen) = (Cancel::default(), Vec::new());
    let result = odds(&case("night-raid").into(), &coached(1_000_000), &cancel, |progress| {
        seen.push(progress);
        cancel.cancel();
    });
    assert_eq!((result, seen), (Err(OddsError::Cancelled), vec![Progress::Studying(0.0)]));
}

#[test]
fn the_coach_plays_battles_with_every_rule_and_never_beats_best_play() {
    for seed in 0..30 {
        let scenario = generate::scenario(seed, Size::SmallWithTriggers);
        let found = scenario.odds_with(&coached(10).battles(200)).unwrap().party_wins;
        if let Some(best) = crate::analysis::solved_chance(&scenario, Play::Best, 10) {
            assert!(found.chance() <= best + 3.0 * found.margin(), "{seed}: {found} > {best}");
        }
    }
}
