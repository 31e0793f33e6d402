use std::io::{BufReader, Read, repeat};

use super::{as_editors_save, finished, read_replay};
use crate::domain::schema::generate::{self, Size};
use crate::storage::error::Cause;
use crate::storage::files::MIB;
use crate::storage::replay::{self, LIMIT_MIB};

fn sample() -> String {
    replay::to_text(&finished("dragon-duel", 7)).unwrap()
}

/// Short enough to be read once for each of its bytes.
fn short_sample() -> String {
    let mut battle = finished("dragon-duel", 7);
    battle.rewind_to(3);
    replay::to_text(&battle).unwrap()
}

#[test]
fn a_replay_survives_editors_and_reformatting() {
    let spaced = sample().replace("},{", " } , { ").replace("]\n", "]\n\n");
    for bytes in as_editors_save(&sample()).into_iter().chain([spaced.into()]) {
        assert_eq!(read_replay(bytes).unwrap(), finished("dragon-duel", 7));
    }
}

#[test]
fn an_unfinished_replay_plays_on_with_the_same_dice() {
    let mut battle = finished("night-raid", 3);
    battle.rewind_to(5);
    let mut opened = read_replay(replay::to_text(&battle).unwrap()).unwrap();
    assert_eq!(opened.outcome(), None);
    opened.play_to_end();
    assert_eq!(opened, finished("night-raid", 3));
}

#[test]
fn a_replay_cut_at_any_byte_is_refused() {
    let text = short_sample();
    let header_length = text.find('\n').unwrap();
    for length in 0..text.trim_end().len() {
        let error = read_replay(&text.as_bytes()[..length]).unwrap_err().to_string();
        let cause = if length < header_length { "does not begin as a replay" } else { "cut short" };
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_replay_with_any_digit_changed_is_refused() {
    let bytes = short_sample().into_bytes();
    for place in (0..bytes.len()).filter(|place| bytes[*place].is_ascii_digit()) {
        let mut edited = bytes.clone();
        edited[place] ^= 1;
        assert!(read_replay(edited).is_err(), "byte {place}");
    }
}

#[test]
fn nonsense_is_named_with_its_line() {
    for (place, line, cause) in [
        (2, r#"[{"turn_began":{"who":"Nobody"}}]"#, "in turn 1, its cast has no such \"who\""),
        (2, r#"[{"turn_began":{"who":0}}]"#, "in turn 1, its cast has no such \"who\""),
        (2, r#"["turn_ended"]"#, "line 3: the replay is damaged: in turn 1, its outcome cannot"),
        (2, r#"["dance"]"#, "line 3: the replay is damaged: in turn 1, its line is not a turn"),
        (2, "7", "line 3: the replay is damaged: this line should be a turn"),
        (1, "{}", "line 2: the replay is damaged: this line should be the cast"),
    ] {
        let text = sample();
        let mut lines: Vec<&str> = text.lines().collect();
        lines[place] = line;
        let error = read_replay(lines.join("\n")).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let error = read_replay(sample().repeat(2)).unwrap_err().to_string();
    assert!(error.contains("the replay is damaged"), "{error}");
}

#[test]
fn a_newer_replay_is_refused_by_its_version() {
    let error = read_replay(r#"{"waves":[],"version":4,"format":"skirmish replay"}"#).unwrap_err();
    assert_eq!(error.cause, Cause::Newer { found: 4, known: 3 });
}

#[test]
fn endless_input_is_refused_after_any_line() {
    let text = short_sample();
    for (end, _) in [(0, "")].into_iter().chain(text.match_indices('\n')) {
        for filler in [b'\n', b' ', b'[', 0] {
            let mut input = text.as_bytes()[..end].chain(repeat(filler)).take(u64::MAX);
            assert!(replay::read("x", BufReader::new(&mut input)).is_err());
            assert!(u64::MAX - input.limit() < 5 * MIB);
        }
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(LIMIT_MIB * MIB + 1).unwrap();
    assert_eq!(replay::open(file.path()).unwrap_err().cause, Cause::TooLarge(256));
}

#[test]
fn a_replay_holds_names_and_none_of_the_lineups_numbers() {
    let text = replay::to_text(&finished("moonfire", 3)).unwrap();
    let fields = "who actor target held_by condition save part slot index pool rule until_save";
    for (number, line) in text.lines().enumerate().skip(2) {
        for field in fields.split(' ') {
            let mut values = line.split(&format!("\"{field}\":")).skip(1).collect::<Vec<_>>();
            values.retain(|value| value.starts_with(|c: char| c.is_ascii_digit()));
            assert!(values.is_empty(), "{field} in line {}", number + 1);
        }
    }
    assert!(text.contains(r#""condition":"taunting""#));
}

#[test]
fn a_battle_with_any_rules_reads_back_as_it_was_played() {
    for seed in 0..30 {
        let size =
            [Size::SmallUnderWay, Size::LargeWithRules, Size::LargeUnderWay][seed as usize % 3];
        let battle = generate::battle_by_hand_at(seed, size);
        let opened = read_replay(replay::to_text(&battle).unwrap());
        assert!(opened.as_ref() == Ok(&battle), "seed {seed}: {:?}", opened.err());
    }
}

#[test]
fn a_replay_with_moves_that_has_any_digit_changed_is_refused() {
    let battle = generate::battle_by_hand_at(3, Size::SmallWithTriggers);
    let bytes = replay::to_text(&battle).unwrap().into_bytes();
    for place in (0..bytes.len()).filter(|place| bytes[*place].is_ascii_digit()) {
        let mut edited = bytes.clone();
        edited[place] = if edited[place] == b'9' { b'0' } else { b'9' };
        assert!(read_replay(edited).is_err(), "byte {place}");
    }
}
