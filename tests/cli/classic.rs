//! The armor trial at a plain prompt.

use crate::support::{Ran, Sandbox};

/// Fred and Sally's trial as it looks in a terminal, with each answer under its question.
const DIALOGUE: &str = include_str!("../cases/armor-trial.txt");
const BLOWS: &str = "1,28,84,20,30,37,97,44,10,72,37";

/// What is typed, and what is printed.
fn answers_and_output() -> (Vec<&'static str>, Vec<&'static str>) {
    let (mut answers, mut output) = (Vec::new(), Vec::new());
    let mut lines = DIALOGUE.lines();
    while let Some(line) = lines.next() {
        output.push(line);
        if line.starts_with("Please") || line.starts_with("Do you") {
            answers.extend(lines.next());
        }
    }
    (answers, output)
}

fn trial(answers: &[&str]) -> Ran {
    Sandbox::new().feed(&["classic", "--damage", BLOWS], answers.join("\n"))
}

fn filled_lines(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.is_empty()).collect()
}

#[test]
fn fred_and_sally_go_line_for_line() {
    let (answers, output) = answers_and_output();
    let from_windows = format!("\u{feff}{}\r\n", answers.join(" \r\n"));
    for ran in [trial(&answers), trial(&[&from_windows])] {
        assert_eq!(ran.stderr, "");
        assert_eq!(filled_lines(&ran.ok()), output);
    }
}

#[test]
fn a_wrong_answer_is_explained_and_asked_again() {
    for (place, wrong, explanation) in [
        (0, "", "A name cannot be empty."),
        (1, "\u{1b}[2J", "A class contains the control character U+001B."),
        (2, "lots", "The hit points must be a whole number from 1 to 1,000,000."),
        (4, "101", "The armor class must be a whole number from 0 to 100."),
        (5, "-1", "The durability must be a whole number from 0 to 1,000,000."),
        (6, "maybe", "The answer must be Y or N."),
        (7, &"x".repeat(65), "A property has 65 characters, and the most is 64."),
    ] {
        let (mut answers, mut output) = answers_and_output();
        answers.insert(place, wrong);
        output.splice(place..place, [output[place], explanation]);
        assert_eq!(filled_lines(&trial(&answers).ok()), output);
    }
}

#[test]
fn input_that_ends_early_is_an_error_that_names_the_question() {
    let (answers, output) = answers_and_output();
    for count in 0..answers.len() {
        trial(&answers[..count]).fails_with(&format!("ended with no answer to: {}", output[count]));
    }
}

#[test]
fn input_that_is_never_right_is_given_up_on() {
    trial(&["y"; 200]).fails_with("100 answers in a row were wrong");
    trial(&[&"y".repeat(100_000)]).fails_with("far too long");
}

#[test]
fn any_class_is_taken_and_rolled_blows_follow_the_seed_that_is_shown() {
    let answers = "Ilse\nBard\n900\ncoat\n0\n0\nno\n".repeat(2);
    let first = Sandbox::new().feed(&["classic"], answers.as_str());
    let seed = first.stderr.trim().strip_prefix("seed: ").unwrap();
    assert_eq!(Sandbox::new().feed(&["classic", "--seed", seed], answers).ok(), first.stdout);
    assert_eq!(first.stdout.matches("charClass = Bard").count(), 2);
    assert_eq!(first.stdout.matches("You are dead").count(), 2);
}
