//! The mouse. Unless a screen has its own use for a spot, pointing at it presses the keys that lead there.

use std::iter::repeat_n;

use super::key::Key;
use crate::view::{Gesture, Spot};

pub fn keys_for(gesture: Gesture, spot: Option<Spot>) -> Vec<Key> {
    let walk = |steps: isize, back, on| {
        repeat_n(if steps < 0 { back } else { on }, steps.unsigned_abs()).collect()
    };
    match (gesture, spot) {
        (Gesture::WheelUp, _) => vec![Key::Up],
        (Gesture::WheelDown, _) => vec![Key::Down],
        (Gesture::Click, Some(Spot::Row(0) | Spot::Beside(0))) => vec![Key::Enter],
        (Gesture::Click, Some(Spot::Row(steps) | Spot::Field(steps))) => {
            walk(steps, Key::Up, Key::Down)
        }
        (Gesture::Click, Some(Spot::Beside(steps))) => walk(steps, Key::Left, Key::Right),
        (Gesture::Click, Some(Spot::Letter(letter))) => {
            Vec::from_iter(Key::labelled(&letter.to_string()))
        }
        _ => Vec::new(),
    }
}
