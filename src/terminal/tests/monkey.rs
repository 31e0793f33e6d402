//! 40,000 seeded keys, clicks, pastes, ticks and resizes.

use std::collections::BTreeSet;
use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;

use super::driver::{COLOURED, COLOURLESS, Driver, tour};
use crate::app::{Job, Key, Message};
use crate::domain::chance::{Chance, Roller};
use crate::ui::{self, Theme};
use crate::view::Gesture::{Click, Drag, WheelDown, WheelUp};
use crate::view::{Body, Piece};

const INPUTS: usize = 40_000;
const PASTES: [&str; 7] =
    ["", "q\r\nq", "勇者👩‍👩‍👧e\u{301}", "\u{1b}[2J\u{0}", "1..3", "99", "100d1000"];

fn pick<T: Copy>(roller: &mut Roller, among: &[T]) -> T {
    among[roller.below(among.len() as u32) as usize]
}

fn random_key(roller: &mut Roller) -> Key {
    use Key::*;
    let letters: Vec<char> =
        "abcdefghijklmnopqrstuvwxzAFGJKLRSTXy123456789 +-/?é勇".chars().collect();
    let named =
        [Enter, Enter, Enter, Tab, BackTab, Up, Down, Down, Left, Right, Right, Home, End, PageUp];
    let rare =
        [Esc, Esc, Esc, PageDown, Backspace, Delete, F1, WordLeft, Ctrl('s'), Ctrl('w'), Ctrl('u')];
    match roller.below(10) {
        0..5 => Char(pick(roller, &letters)),
        5..9 => pick(roller, &named),
        _ => pick(roller, &rare),
    }
}

fn provoke(driver: &mut Driver, roller: &mut Roller) {
    match roller.below(40) {
        0 => _ = driver.paste(pick(roller, &PASTES)),
        1 => driver.size = (roller.below(301) as u16, roller.below(101) as u16),
        2..5 => driver.size = (60 + roller.below(30) as u16, 20 + roller.below(8) as u16),
        5..9 => {
            let gesture = pick(roller, &[Click, Click, Drag, WheelUp, WheelDown]);
            driver.size = (80, 24);
            driver.point(gesture, (roller.below(80) as u16, roller.below(23) as u16));
        }
        _ => driver.session.send(Message::Key(random_key(roller))),
    }
    driver.wait(Duration::from_millis(roller.below(400).into()));
}

/// A few of the cheap jobs are done, so that answers arrive at odd moments.
fn answer_now_and_then(driver: &mut Driver, roller: &mut Roller) {
    let is_cheap = |job: &mut (_, Job)| matches!(job.1, Job::Forecast(..) | Job::Opponent { .. });
    if roller.below(150) == 0
        && let Some((ticket, job)) = driver.session.workers.0.pop_if(is_cheap)
    {
        Driver::work(ticket, job).into_iter().for_each(|message| driver.session.send(message));
    }
}

/// Draws a frame, at a new size if need be, and gives the screen's title.
fn draw(driver: &Driver, terminal: &mut Terminal<TestBackend>, theme: Theme) -> String {
    if terminal.size().unwrap() != driver.size.into() {
        *terminal = driver.terminal(theme);
    }
    let view = driver.session.app.view().unwrap();
    terminal.current_buffer_mut().reset();
    ui::draw(&mut terminal.get_frame(), &view, theme);
    let page = view.page;
    match (&page.body, page.title.0.first()) {
        (Body::Battle(_), _) => "Battle".into(),
        (Body::Versus(_), _) => "Versus".into(),
        (_, Some((_, Piece::Words(words)))) => {
            let named = ["A move for", "The moves of"].into_iter().find(|it| words.starts_with(it));
            named.unwrap_or(words).into()
        }
        _ => String::new(),
    }
}

fn escape_home(driver: &mut Driver) {
    for _ in 0..40 {
        let view = driver.session.app.view().unwrap();
        if matches!(view.page.body, Body::Home(_))
            && view.popup.is_none()
            && view.explanation.is_none()
        {
            return;
        }
        driver.keys("<Esc>");
    }
    driver.size = (80, 24);
    panic!("Esc does not lead home from\n{}", driver.text());
}

const RUN: usize = 125;

/// Plays these runs of inputs, and gives the titles of the screens that it came by.
fn rampage(runs: std::ops::Range<usize>) -> BTreeSet<String> {
    let (tour, mut seen) = (tour(), BTreeSet::new());
    let mut roller = Roller::new(2026 + runs.start as u64);
    let mut driver = Driver::new();
    let mut terminal = driver.terminal(COLOURED);
    for run in runs {
        if run % 4 == 0 {
            driver = Driver::new();
        }
        driver.keys(&tour[(run + run / tour.len()) % tour.len()].1);
        if run < tour.len() && run % 4 == 0 {
            driver.settle();
        }
        for _ in 0..RUN {
            provoke(&mut driver, &mut roller);
            answer_now_and_then(&mut driver, &mut roller);
            seen.insert(draw(&driver, &mut terminal, pick(&mut roller, &[COLOURED, COLOURLESS])));
        }
        escape_home(&mut driver);
    }
    seen
}

#[test]
fn no_input_panics_and_esc_always_leads_home() {
    // It is the longest test, and one of the last to start.
    let half = INPUTS / RUN / 2;
    let other = std::thread::spawn(move || rampage(half..2 * half));
    let seen = &rampage(0..half) | &other.join().unwrap();
    let screens = "A move for, Armor trial, Battle, Bestiary, Creature, Hero, Lab, Move, Replays, \
                   Review, Roster, Scenarios, Setup, Skirmish, Terms, The Hunt, The moves of, Versus";
    assert!(screens.split(", ").all(|title| seen.contains(title)), "{seen:?}");
}
