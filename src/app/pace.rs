//! The timing of whatever plays by itself.

use std::time::Duration;

use super::binding::{Binding, bind_all};
use super::key::Key;
use crate::view::Mood;

/// Whether turns are acted out, or shown at once.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    Animated,
    Still,
}

/// Each speed's name, and twice its rate.
const SPEEDS: [(&str, u32); 7] =
    [("0.5x", 1), ("1x", 2), ("2x", 4), ("4x", 8), ("8x", 16), ("20x", 40), ("100x", 200)];
/// Any faster, and a move would be a strobe of a few frames.
const FASTEST_ANIMATED: usize = 3;
/// What a plain turn takes at 1x.
const BEAT: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(25);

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

/// Says how far the last turn has been acted out, and when the next is due.
#[derive(Debug, Clone)]
pub struct Pace {
    pub playing: bool,
    motion: Motion,
    speed: usize,
    /// Since the last turn, as it would be at 1x.
    passed: Duration,
    /// How long the last turn takes to act out, until it has been.
    acting: Option<Duration>,
    /// A pause stops a turn where it is, but a single step is acted to its end.
    is_frozen: bool,
}

impl Pace {
    pub fn new(motion: Motion) -> Self {
        let passed = Duration::ZERO;
        Self { playing: true, motion, speed: 1, passed, acting: None, is_frozen: false }
    }

    pub fn label(&self) -> String {
        let state = if self.playing { "playing" } else { "paused" };
        format!("{state} {}", SPEEDS[self.speed].0)
    }

    /// What Space would do.
    pub fn toggle_name(&self) -> &'static str {
        if self.playing { "pause" } else { "play" }
    }

    pub fn toggle(&mut self) {
        (self.playing, self.is_frozen) = (!self.playing, self.playing);
    }

    /// Plays from a whole beat before the next turn.
    pub fn restart(&mut self) {
        self.playing = true;
        self.settle();
    }

    pub fn change(&mut self, tempo: Tempo) {
        self.speed = match tempo {
            Tempo::Faster => (self.speed + 1).min(SPEEDS.len() - 1),
            Tempo::Slower => self.speed.saturating_sub(1),
        };
        if !self.is_animated() {
            self.settle();
        }
    }

    fn is_animated(&self) -> bool {
        self.motion == Motion::Animated && self.speed <= FASTEST_ANIMATED
    }

    fn is_moving(&self) -> bool {
        self.acting.is_some() && (self.playing || !self.is_frozen)
    }

    /// `can_advance` is whether there is a turn that could be played by itself.
    pub fn next_tick(&self, can_advance: bool) -> Option<Duration> {
        let left = BEAT.saturating_sub(self.passed) * 2 / SPEEDS[self.speed].1;
        let turn = (self.playing && can_advance).then_some(left.max(FRAME));
        self.is_moving().then_some(FRAME).or(turn)
    }

    /// Lets time pass, and gives the number of turns that have come due.
    pub fn pass(&mut self, elapsed: Duration, can_advance: bool) -> u32 {
        let (is_playing, rate) = (self.playing && can_advance, SPEEDS[self.speed].1);
        // After a suspension the battle goes on from where it was, and does not catch up.
        let elapsed = (elapsed * rate / 2).min(BEAT.max(FRAME * rate));
        match self.acting {
            Some(length) if self.is_moving() => {
                self.passed += elapsed;
                let is_over = self.passed >= length;
                if is_over {
                    self.settle();
                }
                u32::from(is_over && is_playing)
            }
            None if is_playing => {
                self.passed += elapsed;
                let turns = self.passed.div_duration_f64(BEAT) as u32;
                self.passed -= BEAT * turns;
                turns
            }
            _ => 0,
        }
    }

    /// Starts to act out a turn that is this many beats long.
    pub fn act(&mut self, beats: f32) {
        if self.is_animated() && beats > 0.0 {
            self.settle();
            self.acting = Some(BEAT.mul_f32(beats));
        }
    }

    /// Skips whatever is left to act out.
    pub fn settle(&mut self) {
        (self.passed, self.acting, self.is_frozen) = (Duration::ZERO, None, false);
    }

    /// How many beats of the turn have been acted out, unless all have.
    pub fn beats(&self) -> Option<f32> {
        self.acting.map(|_| self.passed.div_duration_f32(BEAT))
    }
}

/// A blow as it fades from a gauge.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sting {
    pub lost: u32,
    /// Beats since it landed.
    pub age: f32,
}

impl Sting {
    pub const BEATS: f32 = 0.45;

    pub fn mood(self, is_alive: bool) -> Mood {
        match (self.lost > 0 && self.age < Self::BEATS / 3.0, is_alive) {
            (true, _) => Mood::Struck,
            (false, true) => Mood::Calm,
            (false, false) => Mood::Dead,
        }
    }

    pub fn draining(self) -> f64 {
        f64::from(self.lost) * f64::from(1.0 - self.age / Self::BEATS).max(0.0)
    }
}
