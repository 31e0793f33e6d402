use std::sync::Arc;

use super::*;
use crate::analysis::budget::MILLISECOND;
use crate::analysis::search::{Aim, Certainty, Game, Verdict, race};
use crate::analysis::{
    Advice, Basis, Cancel, Cause, Coach, Forecaster, Patience, Showcase, review, showcase,
};
use crate::domain::battle::Battle;
use crate::domain::engine::{Action, Id};
use crate::domain::model::scenario::Side;

const ONLY_SAMPLING: Patience = Patience::of_microseconds(0, 30_000);

fn coach(battle: &Battle, patience: Patience) -> Coach {
    Coach::new(Arc::clone(battle.cast()), patience)
}

fn ask(coach: &mut Coach, battle: &Battle) -> Option<Advice> {
    coach.advise(battle.state(), &Cancel::default()).unwrap()
}

/// Attacking wins at once. After anything else the foe's blow is fatal.
fn last_chance(hero_side: &str, other_side: &str) -> Battle {
    let foe = "creature = 'Other', health = 6, damage = 99";
    let text = format!("first = '{hero_side}'\n{hero_side} = [{{ hit_points = 5 }}]\n");
    Battle::new(&read(&format!("{text}{other_side} = [{{ {foe} }}]")), 1)
}

#[test]
fn the_forecaster_follows_a_battle_from_samples_to_exact_odds_and_its_outcome() {
    let mut battle = Battle::new(&case("night-raid"), 4);
    let mut forecaster = Forecaster::new(Arc::clone(battle.cast()));
    let mut chances = Vec::new();
    while battle.play_turn().is_some() {
        let chance = forecaster.chance(battle.state(), &Cancel::default()).unwrap();
        let other = battle.odds_with(&by_sampling().battles(2_000).seed(9)).unwrap().party_wins;
        let tolerance = 2.0 * (chance.margin() + other.margin());
        assert_near(chance.chance(), other.chance(), tolerance, battle.turn_count());
        chances.push(chance);
    }
    assert!(!chances[0].is_exact() && chances[chances.len() - 3].is_exact());
    assert!(chances[chances.len() - 1].is_proved());
}

#[test]
fn a_coach_that_is_kept_gives_the_odds_of_best_play_at_every_turn() {
    for name in ["dragon-duel", "shield-wall", "stalemate"] {
        let mut battle = Battle::new(&case(name), 2);
        let mut coach = coach(&battle, Patience::ASKED);
        while battle.outcome().is_none() {
            let advice = ask(&mut coach, &battle).filter(|advice| advice.side == Side::Party);
            if let Some(advice) = &advice {
                let best = battle.odds_with(&exactly().play(Play::Best)).unwrap().party_wins;
                let promised = advice.chance_after(advice.recommended).unwrap();
                assert_eq!(advice.basis, Basis::BestPlay);
                let highest = advice.chances.iter().map(|(_, it)| it.chance()).fold(0.0, f64::max);
                assert_near(highest, best.chance(), 1e-9, (name, battle.turn_count()));
                assert_near(promised.chance(), highest, 0.000_5, (name, battle.turn_count()));
            }
            battle.play(advice.map(|advice| advice.recommended)).unwrap();
        }
        assert_eq!(ask(&mut coach, &battle), None);
    }
}

#[test]
fn a_coach_still_answers_after_a_rewind_to_before_what_it_has_solved() {
    let mut battle = Battle::new(&case("stalemate"), 2);
    let (mut kept, mut fresh) = (coach(&battle, Patience::ASKED), coach(&battle, Patience::ASKED));
    let first = ask(&mut fresh, &battle);
    for _ in 0..20 {
        battle.play(Some(Action::Guard));
    }
    ask(&mut kept, &battle).unwrap();
    battle.rewind_to(0);
    assert_eq!(ask(&mut kept, &battle), first);
}

#[test]
fn the_coach_speaks_for_the_side_of_whoever_acts_and_proves_what_is_certain() {
    for (battle, side, target) in [
        (last_chance("party", "foes"), Side::Party, Id(1)),
        (last_chance("foes", "party"), Side::Foes, Id(0)),
    ] {
        for (patience, shown) in
            [(Patience::ASKED, ["100%", "0%"]), (ONLY_SAMPLING, [">99.9%", "<0.1%"])]
        {
            let advice = ask(&mut coach(&battle, patience), &battle).unwrap();
            assert_eq!((advice.side, advice.recommended), (side, Action::Attack(target)));
            assert!(advice.chances.iter().map(|(_, chance)| chance.to_string()).eq(shown));
        }
    }
}

#[test]
fn sampled_advice_finds_the_target_that_automatic_play_misses() {
    let battle = Battle::new(
        &read(
            "first = 'party'\nparty = [{ hit_points = 9 }]\nfoes = [\n\
             { creature = 'Other', health = 1, damage = 1 },\n\
             { creature = 'Other', health = 6, damage = 99 }]",
        ),
        1,
    );
    let advice = ask(&mut coach(&battle, ONLY_SAMPLING), &battle).unwrap();
    assert_eq!(advice.basis, Basis::Searched(Certainty::Clear));
    assert_eq!(advice.recommended, Action::Attack(Id(2)));
    let (low, high) = advice.range_after(Action::Guard).unwrap();
    assert!(low == 0.0 && (0.2..0.3).contains(&high), "{high}");
}

#[test]
fn the_coach_finishes_off_a_harmless_foe() {
    let scenario = read(
        "first = 'party'\nparty = [{ hit_points = 9 }]\nfoes = [\n\
         { creature = 'Other', health = 1, damage = 0 },\n\
         { creature = 'Other', health = 6, damage = 99 }]",
    );
    let odds = scenario.odds_with(&by_sampling().play(Play::Best).battles(20)).unwrap();
    assert!(odds.party_wins.chance() == 1.0 && odds.mean_rounds < 25.0, "{}", odds.mean_rounds);
}

#[test]
fn advice_on_the_longest_battle_plays_no_more_than_one_of_it() {
    let mut battle =
        Battle::new(&longest_battle().to_builder().round_limit(300).build().unwrap(), 1);
    if !battle.cast().lineup()[battle.state().actor()].is_hero {
        battle.play_turn();
    }
    let advice = ask(&mut coach(&battle, Patience::of_microseconds(1, 1)), &battle).unwrap();
    assert_eq!(advice.chances.len(), 101);
    assert_eq!(advice.chances.iter().filter_map(|(_, it)| it.battles()).sum::<u64>(), 1);
}

#[test]
fn the_review_names_a_blunder_and_the_better_move() {
    let mut battle = last_chance("party", "foes");
    battle.play(Some(Action::Guard));
    battle.play_to_end();
    let points = review(&battle, &[Side::Party], &Cancel::default(), drop).unwrap();
    let [point] = points[..] else { panic!("{points:?}") };
    assert_eq!((point.turn, point.cause), (1, Cause::Choice));
    assert_eq!((point.before.chance(), point.after.chance()), (1.0, 0.0));
    let better = point.better.unwrap();
    assert_eq!((better.action, better.chance.chance()), (Action::Attack(Id(1)), 1.0));
}

#[test]
fn a_first_answer_comes_before_the_solver_gives_up_and_later_ones_rest_on_more_battles() {
    let mut battle = Battle::new(&case("night-raid"), 1);
    while battle.state().chooser(battle.cast().lineup()).is_none() {
        battle.play_turn();
    }
    let battles = |advice: Advice| advice.chance_after(advice.recommended).unwrap().battles();
    let (cancel, mut seen) = (Cancel::default(), Vec::new());
    let stopped =
        coach(&battle, Patience::ASKED).advise_aloud(battle.state(), &cancel, |_| cancel.cancel());
    assert!(stopped.is_err());
    let last = coach(&battle, Patience::of_microseconds(0, 100_000)).advise_aloud(
        battle.state(),
        &Cancel::default(),
        |advice| seen.push(battles(advice)),
    );
    assert!(seen.len() >= 2 && seen[0] < battles(last.unwrap().unwrap()), "{seen:?}");
}

#[test]
fn of_two_sure_wins_the_coach_takes_the_one_that_costs_less() {
    let hero = "hit_points = 30, moves = [{ name = 'Tap', sure = true, damage = '2' }, \
                { name = 'Slam', sure = true, damage = '6' }]";
    let battle = Battle::new(&duel("first = 'party'", hero, "health = 6, damage = 3"), 1);
    for patience in [Patience::ASKED, Patience::of_microseconds(0, 2_000)] {
        let advice = ask(&mut coach(&battle, patience), &battle).unwrap();
        assert_eq!(advice.recommended, Action::Own { index: 1, target: Id(1) });
    }
}

#[test]
fn the_review_names_a_missed_guard_however_much_more_the_dice_did() {
    for seed in 1..=4 {
        let mut battle = Battle::new(&case("dragon-duel"), seed);
        battle.play_to_end();
        let points = review(&battle, &[Side::Party], &Cancel::default(), drop).unwrap();
        let named = points.iter().find(|it| it.better.is_some_and(|it| it.action == Action::Guard));
        assert!(named.is_some_and(|point| point.cause != Cause::Dice), "{seed}: {points:?}");
    }
}

#[test]
fn the_review_names_a_poor_choice_in_a_battle_that_cannot_be_solved() {
    let mut battle = Battle::new(&case("night-raid"), 1);
    while battle.outcome().is_none() {
        let hero = battle.state().chooser(battle.cast().lineup());
        battle.play(hero.map(|_| Action::Guard));
    }
    let points = review(&battle, &[Side::Party], &Cancel::default(), drop).unwrap();
    let better = points.iter().find_map(|point| point.better).unwrap();
    assert_eq!(better.basis, Basis::Searched(Certainty::Clear));
}

#[test]
fn the_review_finds_the_one_roll_that_decided_a_long_battle() {
    // Each blow that lands is fatal, and one in twenty lands. Then the rest takes 2,000 turns.
    let scenario = read(
        "first = 'foes'\nround_limit = 2000\nparty = [{ hit_points = 1, damage = 1, dodge = 95 }]\n\
         foes = [{ creature = 'Other', health = 9, damage = 1 },\n\
         { creature = 'Other', health = 1000, damage = 0 }]",
    );
    let win = showcase(&scenario, &Cancel::default()).unwrap().typical_win.unwrap();
    let mut battle = Battle::new(&scenario, win);
    battle.play_to_end();
    assert!(battle.turn_count() > 2_000);
    let points = review(&battle, &[], &Cancel::default(), drop).unwrap();
    assert!(!points.is_empty());
    for point in points {
        assert_eq!((point.actor, point.cause, point.better), (Id(1), Cause::Dice, None));
        assert_near(point.after.chance(), point.before.chance() / 0.95, 1e-9, point.turn);
    }
}

#[test]
fn the_showcase_has_a_win_a_loss_and_a_narrow_escape() {
    let scenario = case("dragon-duel");
    let found = showcase(&scenario, &Cancel::default()).unwrap();
    let ending = |seed: Option<u64>| {
        let mut battle = Battle::new(&scenario, seed.unwrap());
        let winner = battle.play_to_end().winner.unwrap();
        (winner, battle.hit_points(winner as usize).unwrap())
    };
    assert_eq!(ending(found.typical_win).0, Side::Party);
    assert_eq!(ending(found.typical_loss).0, Side::Foes);
    assert_eq!(ending(found.closest), (Side::Party, 2));

    let one_sided = showcase(&case("plain-duel"), &Cancel::default()).unwrap();
    assert_eq!(one_sided, Showcase { typical_win: Some(1), typical_loss: None, closest: Some(1) });
}

#[test]
fn the_coach_does_not_know_the_rolls_of_a_later_wave() {
    let scenario = read(
        "first = 'party'\nparty = [{ hit_points = 12 }]\n\
         foes = [{ creature = 'Other', health = 6, damage = 1 }]\n\
         wave = [{ foes = [{ creature = 'Other', health = '1d20', damage = 6 }] }]",
    );
    let battles = [1, 2, 3, 4, 5, 6].map(|seed| Battle::new(&scenario, seed));
    let healths = battles.each_ref().map(|battle| battle.cast()[Id(2)].max_hit_points());
    assert!(healths.iter().any(|it| *it <= 12) && healths.iter().any(|it| *it > 12), "{healths:?}");
    for patience in [Patience::ASKED, Patience::of_microseconds(0, 2_000)] {
        let advice = battles.each_ref().map(|it| ask(&mut coach(it, patience), it).unwrap());
        let chance = advice[0].chance_after(Action::Attack(Id(1))).unwrap().chance();
        assert!(
            advice.iter().all(|it| *it == advice[0]) && (0.3..0.97).contains(&chance),
            "{chance}"
        );
    }
}

#[test]
fn the_coach_gives_a_plan_to_one_who_asks() {
    let hero = "hit_points = 10, moves = [\
                { name = 'Crack', quick = true, sure = true, inflicts = 'staggered', when = 'never' }, \
                { name = 'Slam', sure = true, damage = '8' }]";
    let battle = Battle::new(&duel("first = 'party'", hero, "health = 12, damage = 10"), 1);
    let advice =
        coach(&battle, Patience::ASKED).advise_aloud(battle.state(), &Cancel::default(), drop);
    let advice = advice.unwrap().unwrap();
    assert_eq!(advice.recommended, Action::Own { index: 0, target: Id(1) });
    assert_eq!(advice.follow_up.moves, [(Id(0), Action::Own { index: 1, target: Id(1) })]);
}

#[test]
fn in_a_hunt_the_coach_tells_sure_wins_apart_by_what_they_leave() {
    let mut hunt = crate::domain::hunt::tests::hardy_hunt("Warrior", 1);
    hunt.go(0);
    let mut coach = Coach::of_hunt(&hunt, Patience::of_microseconds(0, 6_000)).unwrap();
    let advice = ask(&mut coach, hunt.battle().unwrap()).unwrap();
    let carried = |action| advice.carried_after(action).unwrap();
    assert!(advice.chances.iter().all(|(_, chance)| chance.chance() == 1.0));
    assert!(carried(advice.recommended) > carried(Action::Guard));
}

/// A race for what is carried on, among all that the hero of `battle` can do.
fn raced_in_a_hunt(battle: &Battle, milliseconds: u64) -> (Vec<Action>, Verdict) {
    let (lineup, cancel) = (battle.cast().lineup(), &Cancel::default());
    let game = Game { lineup, side: Side::Party, aim: Aim::Carry, cancel };
    let actions = Vec::from_iter(battle.state().legal_actions(lineup));
    let verdict = race(game, None, battle.state(), &actions, milliseconds * MILLISECOND).unwrap();
    (actions, verdict)
}

#[test]
fn one_who_falls_and_is_up_again_carries_less_for_the_scar() {
    // The foe fells the first hero at once, unless it guards. The second heals it in full.
    let scenario = read(
        "order = ['Ann', 'Foe', 'Bo']\nparty = [\n\
         { name = 'Ann', hit_points = 40, hit_points_left = 10, death_saves = true, \
           moves = ['Attack', 'Guard'] },\n\
         { name = 'Bo', hit_points = 40, moves = [\
           { name = 'Cure', quick = true, aim = 'ally', heal = 40 }, \
           { name = 'Slay', sure = true, damage = 99 }] }]\n\
         foes = [{ name = 'Foe', creature = 'Other', health = 50, damage = 12, target = 'first' }]",
    );
    let (actions, verdict) = raced_in_a_hunt(&Battle::new(&scenario, 1), 1);
    assert_eq!(actions, [Action::Attack(Id(2)), Action::Guard]);
    assert_eq!((verdict.carried, verdict.best), (vec![Some(70.0), Some(80.0)], 1));
}

#[test]
fn guard_against_a_scratch_is_not_starred_over_a_likely_kill() {
    // Once the foe has struck, the friend is sure to fell it. So Guard keeps a little more.
    let scenario = read(
        "order = ['Ann', 'Foe', 'Bo']\nparty = [\n\
         { name = 'Ann', moves = ['Guard', { name = 'Cut', damage = 9 }] },\n\
         { name = 'Bo', moves = [{ name = 'Slay', sure = true, damage = 99 }] }]\n\
         foes = [{ name = 'Foe', creature = 'Other', health = 9, damage = 4, dodge = 55, \
         target = 'first' }]",
    );
    let (actions, verdict) = raced_in_a_hunt(&Battle::new(&scenario, 1), 4);
    assert_ne!(actions[verdict.best], Action::Guard);
    assert_eq!(verdict.certainty, Certainty::CloseCall);
}

#[test]
fn a_sure_lead_of_a_trifle_is_no_clear_choice() {
    let certainty = |damage| {
        let hero = "moves = [{ name = 'Slay', sure = true, damage = 9 }, \
                    { name = 'Poke', sure = true, damage = 1 }]";
        let foe = format!("health = 9, damage = {damage}");
        raced_in_a_hunt(&Battle::new(&duel("first = 'party'", hero, &foe), 1), 2).1.certainty
    };
    assert_eq!([1, 20].map(certainty), [Certainty::CloseCall, Certainty::Clear]);
}

#[test]
fn a_quick_move_is_judged_with_the_best_move_after_it() {
    // Left to itself the hero jabs, and dies. Only Crack and then Slam fells the foe in time.
    let hero = "hit_points = 10, moves = [{ name = 'Jab', sure = true, damage = '1' }, \
                { name = 'Crack', quick = true, sure = true, inflicts = 'staggered', when = 'never' }, \
                { name = 'Slam', sure = true, damage = '8' }]";
    let battle = Battle::new(&duel("first = 'party'", hero, "health = 12, damage = 10"), 1);
    let (actions, verdict) = raced_in_a_hunt(&battle, 30);
    assert_eq!(actions[verdict.best], Action::Own { index: 1, target: Id(1) });
    assert_eq!(verdict.chances[verdict.best].chance(), 1.0);
}
