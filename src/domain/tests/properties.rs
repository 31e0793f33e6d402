//! What holds in every battle.

use super::{battle, damage_of};
use crate::domain::battle::{Battle, Event};
use crate::domain::engine::{Action, Cursor, Effect, Lethality, State};
use crate::domain::model::scenario::Side;
use crate::domain::schema::generate::{self, Size};

const SEEDS: std::ops::Range<u64> = 0..300;

/// Calls `check` with the states before and after each turn of each generated battle.
fn for_each_turn(check: impl FnMut(&Battle, &State, &Event, &State)) {
    for_each_turn_of(SEEDS.map(generate::battle_by_hand), check);
}

/// Battles with every rule, some of whose actions are picked at random.
fn battles_with_moves() -> impl Iterator<Item = Battle> {
    let sizes = [Size::LargeWithTriggers, Size::LargeWithRules, Size::LargeUnderWay];
    (0..60)
        .zip(sizes.into_iter().cycle())
        .map(|(seed, size)| generate::battle_by_hand_at(seed, size))
}

fn for_each_turn_of(
    battles: impl Iterator<Item = Battle>,
    mut check: impl FnMut(&Battle, &State, &Event, &State),
) {
    for battle in battles {
        let mut state = battle.state_at(0);
        for event in battle.events() {
            let before = state.clone();
            battle.effects_of(event).iter().for_each(|it| state.apply(battle.cast().lineup(), it));
            check(&battle, &before, event, &state);
        }
    }
}

#[test]
fn damage_is_conserved_and_nothing_goes_below_0_or_above_its_maximum() {
    for_each_turn(|battle, before, event, after| {
        for id in battle.cast().lineup().ids() {
            let (old, new) = (before[id], after[id]);
            let own =
                || battle.effects_of(event).iter().filter(|effect| effect.subject() == Some(id));
            let damage: u32 = own().map(damage_of).sum();
            let healed: u32 = own()
                .map(|it| if let Effect::Healed { amount, .. } = it { *amount } else { 0 })
                .sum();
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
            let order = battle.state_at(0).queue().to_vec().into_iter();
            let actors = round.iter().map(|turn| turn.actor);
            let lives = |id: &_| after[*id].is_alive();
            assert!(actors.filter(lives).eq(order.filter(lives)), "seed {}", battle.seed());
        }
    }
}

#[test]
fn every_battle_ends_with_one_side_dead_or_at_its_limit() {
    for seed in SEEDS {
        let scenario = generate::scenario(seed, Size::Large);
        let mut battle = Battle::new(&scenario, seed);
        let lineup = battle.cast().lineup().clone();
        for _ in 0..lineup.turns_per_round(0) * scenario.round_limit() as usize {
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
    let battles = SEEDS.map(generate::battle_by_hand).chain(battles_with_moves());
    for_each_turn_of(battles, |battle, state, _, _| {
        let mut fresh = State::new(battle.cast().lineup());
        fresh.restore(battle.cast().lineup(), |statuses, counters| {
            statuses.copy_from_slice(state.statuses());
            counters.copy_from_slice(state.counters());
            (*state.clock(), Cursor::default())
        });
        assert!(*state == fresh || !state.is_fighting(), "seed {}", battle.seed());
    });
}

#[test]
fn only_those_who_stand_have_hit_points_and_every_choice_was_a_legal_one() {
    for_each_turn_of(battles_with_moves(), |battle, before, event, after| {
        let lineup = battle.cast().lineup();
        for id in Side::BOTH.into_iter().flat_map(|side| after.present(lineup, side)) {
            let status = after[id];
            let is_hale = status.is_alive() && !status.is_down();
            let has_hit_points = (1..=status.max_hit_points).contains(&status.hit_points);
            assert_eq!(is_hale, has_hit_points, "seed {}: {status:?}", battle.seed());
            assert!(is_hale || (status.conditions, status.ward) == (0, 0));
        }
        assert_eq!(event.action.is_some(), before.awaits_choice(lineup));
        // The list of legal actions has only one of the targets that come to the same.
        let is_legal = |action| action == Action::Wait || before.allows(lineup, action);
        assert!(event.action.is_none_or(is_legal), "seed {}: {:?}", battle.seed(), event.action);
        assert!(after.is_between_events(lineup));
    });
}

#[test]
fn forecasts_bound_what_happens() {
    for_each_turn(|battle, before, event, after| {
        let Some(action @ Action::Attack(target)) = event.action else { return };
        let forecast = before.forecast(battle.cast().lineup(), action).remove(0);
        let Some(damage) =
            battle.effects_of(event).iter().find(|it| matches!(it, Effect::Damage(_)))
        else {
            return assert!(forecast.hit_percent < 100);
        };
        assert!(forecast.hit_percent >= 5 && forecast.damage.contains(&damage_of(damage)));
        let lives = after[target].is_alive();
        assert_ne!(forecast.lethality, if lives { Lethality::Certain } else { Lethality::Never });
    });
}

#[test]
fn any_earlier_turn_is_as_it_was_live_and_plays_on_the_same() {
    let tough = "{ hit_points = 5000, damage = '1d6', count = 10, actions = 8 }";
    let scales = [Size::Large, Size::LargeWithTriggers].into_iter().cycle();
    let generated = (0..60)
        .zip(scales)
        .map(|(seed, scale)| Battle::new(&generate::scenario(seed, scale), seed));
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
