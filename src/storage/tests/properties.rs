//! Whatever is saved reads back equal, and no bytes make a reader panic.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::moves::assert_reads_back;
use super::{read_bytes, read_replay};
use crate::domain::battle::Battle;
use crate::domain::dice::Dice;
use crate::domain::model::player::Player;
use crate::domain::model::scenario::Side;
use crate::domain::schema::generate::{self, Size};
use crate::domain::text::{check_name, is_control};
use crate::storage::{FileError, Source, bundled, read, replay, write};

const PIECES: &[&str] = &[
    "",
    "\"",
    "'",
    "[",
    "]",
    "{",
    "}",
    "=",
    ",",
    ".",
    "#",
    "\n",
    "\r",
    "\\u001b",
    "\u{1b}",
    "\0",
    "0",
    "9",
    "-",
    "d",
    "99999999999999999999",
    "勇",
    "\u{feff}",
    "true",
    "[[foes]]\n",
    "boss=true\n",
];

/// Places at which to cut some bytes out and put a piece in.
fn damage() -> impl Strategy<Value = Vec<(Index, usize, &'static str)>> {
    prop::collection::vec((any::<Index>(), 0..4_usize, select(PIECES)), 1..4)
}

fn damaged(text: String, damage: &[(Index, usize, &str)]) -> Vec<u8> {
    let mut bytes = text.into_bytes();
    for (place, length, piece) in damage {
        let start = place.index(bytes.len());
        bytes.splice(start..bytes.len().min(start + length), piece.bytes());
    }
    bytes
}

fn is_safe_to_print<T>(result: &Result<T, FileError>) -> bool {
    !result.as_ref().is_err_and(|error| error.to_string().contains(is_control))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn scenarios_and_members_read_back_equal(seed: u64) {
        let (scenario, base) = (generate::scenario(seed, Size::Large), bundled::content());
        prop_assert_eq!(&read_bytes(write::scenario(&scenario, base))?.scenario, &scenario);
        for member in Side::BOTH.map(|side| &scenario.members(side)[0]) {
            let source = Source::new("", write::member(member, base));
            prop_assert_eq!(&read::member(&source, base)?.member, member);
        }
    }

    #[test]
    fn scenarios_with_moves_read_back_equal(seed: u64) {
        // The party meets copies of itself, so that moves are shared.
        let size = if seed.is_multiple_of(16) { Size::LargeWithTriggers } else { Size::SmallWithTriggers };
        let mut draft = generate::scenario(seed, size).to_builder();
        let mut twin = draft.sides[0][0].clone().times(1);
        let own = twin.traits_mut().moves.iter_mut().flatten();
        own.filter(|spec| spec.act().is_some()).take(1).for_each(|spec| spec.limits.cooldown += 1);
        draft.sides[1].push(twin.clone());
        assert_reads_back(&draft.build()?);
        let source = Source::new("", write::member(&twin, bundled::content()));
        prop_assert_eq!(read::member(&source, bundled::content())?.member, twin);
    }

    #[test]
    fn a_damaged_scenario_with_moves_is_refused_or_reads_back(seed: u64, damage in damage()) {
        let text = generate::scenario(seed, Size::SmallWithTriggers).to_toml();
        let result = read_bytes(damaged(text, &damage));
        prop_assert!(is_safe_to_print(&result));
        result.iter().for_each(|file| assert_reads_back(&file.scenario));
    }

    #[test]
    fn any_name_reads_back_whole(name in "\\PC{1,64}") {
        prop_assume!(check_name(&name).is_ok() && name.trim() == name);
        let member = Player::new(&name, &name, 1).into();
        let source = Source::new("", write::member(&member, bundled::content()));
        prop_assert_eq!(read::member(&source, bundled::content())?.member, member);
    }

    #[test]
    fn battles_read_back_equal_at_any_turn(seed: u64, turns in 0..150_usize) {
        let mut battle = generate::battle_by_hand(seed);
        battle.rewind_to(turns);
        prop_assert_eq!(read_replay(replay::to_text(&battle)?)?, battle);
    }

    #[test]
    fn a_damaged_scenario_is_refused_or_plays(seed: u64, damage in damage()) {
        let result = read_bytes(damaged(generate::scenario(seed, Size::Large).to_toml(), &damage));
        prop_assert!(is_safe_to_print(&result));
        if let Ok(file) = result {
            prop_assert!(Battle::new(&file.scenario, seed).play_turn().is_some());
        }
    }

    #[test]
    fn a_damaged_replay_is_refused_or_unchanged(seed: u64, damage in damage()) {
        let battle = generate::battle_by_hand(seed);
        let result = read_replay(damaged(replay::to_text(&battle)?, &damage));
        prop_assert!(is_safe_to_print(&result));
        prop_assert!(result.is_err() || result == Ok(battle));
    }

    #[test]
    fn random_bytes_are_refused(bytes: Vec<u8>, pieces in prop::collection::vec(select(PIECES), 0..20)) {
        for bytes in [bytes, pieces.concat().into_bytes()] {
            let (scenario, replay) = (read_bytes(&bytes), read_replay(&bytes));
            prop_assert!(scenario.is_err() && is_safe_to_print(&scenario));
            prop_assert!(replay.is_err() && is_safe_to_print(&replay));
        }
    }

    #[test]
    fn dice_are_refused_or_read_back_equal(text in "([-+ ]?[0-9]{0,4}[dD]?[0-9]{0,3}){1,3}|[-+d0-9]{0,40}|.*") {
        if let Ok(dice) = text.parse::<Dice>() {
            prop_assert!(dice.lowest() <= dice.highest() && dice.highest() <= 1_100_000);
            prop_assert_eq!(dice.to_string().parse(), Ok(dice));
        }
    }
}
