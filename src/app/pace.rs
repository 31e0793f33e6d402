//! The timing of whatever plays by itself.

use std::time::Duration;

use super::binding::{Binding, bind_all};
use super::key::Key;
use crate::domain::engine::Id;
use crate::view::Mood;

/// Whether hits flash and gauges drain.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    Animated,
    Still,
}

/// Each speed's name and the milliseconds that a turn takes at it.
const SPEEDS: [(&str, u64); 7] =
    [("0.5x", 1600), ("1x", 800), ("2x", 400), ("4x", 200), ("8x", 100), ("20x", 40), ("100x", 8)];
const FRAME: Duration = Duration::from_millis(33);
const FLASH: Duration = Duration::from_millis(130);
const DRAIN: Duration = Duration::from_millis(450);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tempo {
    Faster,
    Slower,
}

impl Tempo {
    pub fn binding<C>(command: fn(Self) -> C) -> Binding<C> {
        let keys =
            [(Key::Char('+'), command(Self::Faster)), (Key::Char('-'), command(Self::Slower))];
        bind_all(keys, "speed", "Play faster or slower").also(Key::Char('='), command(Self::Faster))
    }
}

/// A blow that is still being shown.
#[derive(Debug, Clone, Copy)]
struct Impact {
    target: Id,
    lost: u32,
    age: Duration,
}

/// Says when the next turn is due, and how far the last blow has faded.
#[derive(Debug, Clone)]
pub struct Pace {
    pub playing: bool,
    motion: Motion,
    speed: usize,
    waited: Duration,
    impact: Option<Impact>,
}

impl Pace {
    pub fn new(motion: Motion) -> Self {
        Self { playing: true, motion, speed: 1, waited: Duration::ZERO, impact: None }
    }

    pub fn label(&self) -> String {
        let state = if self.playing { "playing" } else { "paused" };
        format!("{state} {}", SPEEDS[self.speed].0)
    }

    /// What Space would do.
    pub fn toggle_name(&self) -> &'static str {
        if self.playing { "pause" } else { "play" }
    }

    /// Plays from a whole interval before the next turn.
    pub fn restart(&mut self) {
        (self.playing, self.waited, self.impact) = (true, Duration::ZERO, None);
    }

    pub fn change(&mut self, tempo: Tempo) {
        self.speed = match tempo {
            Tempo::Faster => (self.speed + 1).min(SPEEDS.len() - 1),
            Tempo::Slower => self.speed.saturating_sub(1),
        };
        self.waited = Duration::ZERO;
    }

    fn interval(&self) -> Duration {
        Duration::from_millis(SPEEDS[self.speed].1)
    }

    /// `can_advance` is whether there is a turn that could be played by itself.
    pub fn next_tick(&self, can_advance: bool) -> Option<Duration> {
        let turn = self.interval().saturating_sub(self.waited).max(FRAME);
        self.impact.map(|_| FRAME).or((self.playing && can_advance).then_some(turn))
    }

    /// Lets time pass, and gives the number of turns that have come due.
    pub fn pass(&mut self, elapsed: Duration, can_advance: bool) -> u32 {
        let aged = self.impact.map(|impact| Impact { age: impact.age + elapsed, ..impact });
        self.impact = aged.filter(|impact| impact.age < DRAIN);
        if !(self.playing && can_advance) {
            self.waited = Duration::ZERO;
            return 0;
        }
        // After a suspension the battle goes on from where it was, and does not catch up.
        self.waited += elapsed.min(self.interval().max(2 * FRAME));
        let turns = self.waited.div_duration_f64(self.interval()) as u32;
        self.waited -= self.interval() * turns;
        turns
    }

    /// Shows a blow that took `lost` from `target`.
    pub fn strike(&mut self, target: Id, lost: u32) {
        let impact = Impact { target, lost, age: Duration::ZERO };
        self.impact = (self.motion == Motion::Animated && lost > 0).then_some(impact);
    }

    pub fn settle(&mut self) {
        self.impact = None;
    }

    pub fn is_settled(&self) -> bool {
        self.impact.is_none()
    }

    /// At the highest speeds a flash would be a strobe, so there is none.
    pub fn mood(&self, id: Id, is_alive: bool) -> Mood {
        let is_fresh = |impact: Impact| impact.target == id && impact.age < FLASH;
        match (self.impact.is_some_and(is_fresh) && self.interval() > 2 * FLASH, is_alive) {
            (true, _) => Mood::Struck,
            (false, true) => Mood::Calm,
            (false, false) => Mood::Dead,
        }
    }

    pub fn draining(&self, id: Id) -> f64 {
        let impact = self.impact.filter(|impact| impact.target == id);
        impact.map_or(0.0, |hit| f64::from(hit.lost) * (1.0 - hit.age.div_duration_f64(DRAIN)))
    }
}
