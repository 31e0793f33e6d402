//! One monster reads the same from every source, and a bad block costs only itself.

use proptest::prelude::*;

use super::{read, row};
use crate::import::Verdict;
use crate::storage::{Source, bundled};

const BOOK: &str = include_str!("../../../tests/stat-blocks/book.json");
const TEXT: &str = include_str!("../../../tests/stat-blocks/heron.txt");
const MARKDOWN: &str = include_str!("../../../tests/stat-blocks/heron.md");
const FORMS: [&str; 5] = [
    TEXT,
    MARKDOWN,
    include_str!("../../../tests/stat-blocks/heron-2024.txt"),
    include_str!("../../../tests/stat-blocks/heron-open5e-v1.json"),
    include_str!("../../../tests/stat-blocks/heron-open5e-v2.json"),
];

fn wrapped(text: &str, width: usize) -> String {
    let mut lines = Vec::<String>::new();
    for line in text.lines() {
        lines.push(String::new());
        for word in line.split_inclusive(' ') {
            if lines.last().unwrap().len() + word.len() > width {
                lines.push(String::new());
            }
            lines.last_mut().unwrap().push_str(word);
        }
    }
    lines.join("\n")
}

#[test]
fn every_form_gives_the_same_creature() {
    let heron = read(BOOK).remove(0).unwrap();
    assert!(heron.account.names(Verdict::LeftOut).eq(["Bog Call"]));
    assert!(heron.account.names(Verdict::NoEffect).eq(["Wader"]));
    for form in FORMS {
        for form in ["\n", "\r\n", "\r", "\n\n"].map(|end| form.replace('\n', end)) {
            let members = Vec::from_iter(read(&form).into_iter().map(|it| it.unwrap().member));
            assert_eq!(members, std::slice::from_ref(&heron.member), "{form}");
        }
    }
}

#[test]
fn json_is_found_in_a_fence_and_under_a_comment() {
    let heron = read(BOOK).remove(0).unwrap().member;
    for form in [format!("```json\n{BOOK}\n```\n"), format!("// mine\n\n{BOOK}")] {
        assert_eq!(read(&form).remove(0).unwrap().member, heron);
    }
}

#[test]
fn lines_may_be_broken_at_any_width() {
    let heron = read(BOOK).remove(0).unwrap().member;
    let copied = MARKDOWN.replace(['>', '*', '_', '#'], "").replace("- ", "").replace("\n\n", "\n");
    for width in (36..100).step_by(3) {
        let text = wrapped(&copied, width);
        assert_eq!(read(&text).remove(0).unwrap().member, heron, "{text}");
    }
}

#[test]
fn an_unreadable_block_is_named_and_the_rest_go_on() {
    let broken = TEXT.replace("Gallows", "Torn").replace("76 (9d10 + 27)", "many");
    let all = read(&[TEXT, &broken, MARKDOWN].concat());
    assert_eq!(Vec::from_iter(all.iter().map(Result::is_ok)), [true, false, true]);
    let problem = all[1].clone().unwrap_err().to_string();
    assert_eq!(problem, "line 51, \"Torn Heron\": it has no hit points that can be read");
    let all = read(&BOOK.replacen("\"value\": 12", "\"value\": 120", 1));
    assert_eq!(all.iter().flatten().count(), 7);
    assert!(all[1].clone().unwrap_err().to_string().contains("\"Thistle Ram\": its armor class"));
    let all = read(&BOOK[..BOOK.find("Dune Hare").unwrap()]);
    assert_eq!((all.iter().flatten().count(), all.len()), (5, 6));
}

#[test]
fn every_printed_row_reads_back_as_itself() {
    for imported in read(BOOK).into_iter().map(Result::unwrap) {
        let file =
            crate::storage::read::content(&Source::new("", row(&imported)), bundled::content());
        assert!(file.unwrap().content.combatants.iter().eq([&imported.member]));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: prop::test_runner::RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_block_gives_a_row_that_opens_or_a_reason(
        form in 0..3_usize,
        cut in 0..1_400_usize,
        length in 0..60_usize,
        noise in "[0-9d+().:é勇\u{1b}\n -]{0,12}",
    ) {
        let text = FORMS[form];
        let [start, end] = [cut, cut + length].map(|at| text.floor_char_boundary(at));
        let all = read(&[&text[..start], &noise, &text[end..]].concat());
        prop_assert!(!all.is_empty());
        for imported in all.iter().flatten() {
            let source = Source::new("", row(imported));
            prop_assert!(crate::storage::read::content(&source, bundled::content()).is_ok());
        }
    }
}
