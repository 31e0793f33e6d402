//! What holds in every battle.

use super::battle;
use crate::domain::battle::Battle;
use crate::domain::engine::{Deed, Event, Lethality, State};
use crate::domain::generate::{self, Scale};
use crate::domain::scenario::Side;

const SEEDS: std::ops::Range<u64> = 0..300;

/// Calls `check` with the states before and after each turn of each generated battle.
fn for_each_turn(mut check: impl FnMut(&Battle, &State, &Event, &State)) {
    for battle in SEEDS.map(generate::battle_by_hand) {
        let mut state = battle.state_at(0);
        for event in battle.events() {
            let before = state.clone();
            state.apply(battle.cast().lineup(), event);
            check(&battle, &before, event, &state);
        }
    }
}

#[test]
fn damage_is_conserved_and_nothing_goes_below_0_or_above_its_maximum() {
    for_each_turn(|battle, before, event, after| {
        for id in battle.cast().lineup().ids() {
            let (old, new) = (before[id], after[id]);
            let damage = if event.target() == Some(id) { event.damage() } else { 0 };
            let healed = match event.deed {
                Deed::Drink { healed } if event.actor == id => healed,
                _ => 0,
            };
            assert_eq!(new.toughness(), old.toughness().saturating_sub(damage) + healed);
            assert_eq!(new.durability, old.durability.saturating_sub(damage));
            assert_eq!(new.potions + u8::from(healed > 0), old.potions);
            assert!(new.hit_points <= battle.cast()[id].max_hit_points());
        }
    });
}

#[test]
fn the_dead_neither_act_nor_are_aimed_at() {
    for_each_turn(|battle, before, event, _| {
        assert!(before[event.actor].is_alive());
        if let Some(target) = event.target() {
            assert!(before[target].is_alive());
            assert_ne!(battle.cast()[target].side, battle.cast()[event.actor].side);
        }
    });
}

#[test]
fn whoever_lives_through_a_round_takes_all_its_turns_in_it() {
    for battle in SEEDS.map(generate::battle_by_hand) {
        let turns: Vec<_> = battle.turns().collect();
        let last_round = battle.outcome().unwrap().rounds;
        let rounds = turns.chunk_by(|a, b| a.round == b.round);
        for round in rounds.filter(|round| round[0].round < last_round) {
            let after = battle.state_at(round[round.len() - 1].number);
            let order = battle.cast().lineup().order(after.leader()).iter().copied();
            let actors = round.iter().map(|turn| turn.event.actor);
            let lives = |id: &_| after[*id].is_alive();
            assert!(actors.filter(lives).eq(order.filter(lives)), "seed {}", battle.seed());
        }
    }
}

#[test]
fn every_battle_ends_with_one_side_dead_or_at_its_limit() {
    for seed in SEEDS {
        let scenario = generate::scenario(seed, Scale::Large);
        let mut battle = Battle::new(&scenario, seed);
        let lineup = battle.cast().lineup().clone();
        for _ in 0..lineup.order(Side::Party).len() * scenario.round_limit() as usize {
            battle.play_turn();
        }
        let outcome = battle.outcome().unwrap();
        for side in Side::BOTH {
            let stands = lineup.side(side).any(|id| battle.state()[id].is_alive());
            assert_eq!(stands, outcome.winner != Some(side.enemy()));
        }
        assert_eq!(outcome.rounds, battle.turns().last().unwrap().round);
        assert!(outcome.winner.is_some() || outcome.rounds == scenario.round_limit());
    }
}

#[test]
fn what_a_state_keeps_agrees_with_a_fresh_one() {
    for_each_turn(|battle, state, _, _| {
        let (lineup, statuses) = (battle.cast().lineup(), state.statuses());
        let fresh = State::at(lineup, statuses, state.leader(), state.place(), state.round());
        assert_eq!(*state, fresh);
    });
}

#[test]
fn forecasts_bound_what_happens() {
    for_each_turn(|battle, before, event, after| {
        let Deed::Attack(attack) = event.deed else { return };
        let forecast = before.forecast(battle.cast().lineup(), attack.target);
        if attack.avoided {
            return assert!(forecast.hit_percent < 100);
        }
        assert!(forecast.hit_percent >= 5 && forecast.damage.contains(&attack.damage));
        let lives = after[attack.target].is_alive();
        assert_ne!(forecast.lethality, if lives { Lethality::Certain } else { Lethality::Never });
    });
}

#[test]
fn any_earlier_turn_is_as_it_was_live_and_plays_on_the_same() {
    let tough = "{ hit_points = 5000, damage = '1d6', count = 10, actions = 8 }";
    let generated = (0..40).map(|seed| Battle::new(&generate::scenario(seed, Scale::Large), seed));
    // The first is long enough to pass several checkpoints.
    for mut battle in [battle(tough, tough)].into_iter().chain(generated) {
        let (mut states, mut turns) = (vec![battle.state().clone()], Vec::new());
        while let Some(turn) = battle.play_turn() {
            turns.push(turn);
            states.push(battle.state().clone());
        }
        assert!(battle.turns().eq(turns.iter().copied()));
        for (count, state) in states.iter().enumerate().step_by(turns.len() / 100 + 1) {
            assert_eq!(battle.state_at(count), *state);
            let mut again = battle.clone();
            again.rewind_to(count);
            assert_eq!(again.state(), state);
            again.play_to_end();
            assert!(again == battle);
        }
        for turn in turns.iter().step_by(50) {
            let earlier = turns.partition_point(|other| other.round < turn.round);
            assert_eq!(battle.turns_before_round(turn.round), earlier);
        }
    }
}
