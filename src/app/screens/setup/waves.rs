//! Changes to the waves of a day, and to the rests between them.

use super::Setup;
use super::edits::after;
use super::rows::{Group, Row};
use crate::app::binding::Step;
use crate::app::context::Context;
use crate::domain::model::scenario::{Side, WAVE_LIMIT};
use crate::domain::model::wave::{Rest, Wave};

impl Setup {
    /// The wave that is selected among the foes, whichever side has the cursor.
    pub(super) fn wave(&self) -> usize {
        match self.row_of(Side::Foes).group() {
            Group::Wave(wave) => wave,
            Group::Party => 0,
        }
    }

    pub(super) fn add_wave(&mut self, cx: &mut Context<'_, Self>) {
        let count = self.terms.scenario.waves.len() + 1;
        if count >= WAVE_LIMIT {
            return cx.warn(format!("A day has at most {WAVE_LIMIT} waves."));
        }
        self.change(cx, |scenario| scenario.waves.push(Wave::default()));
        self.select(Row::Add(Group::Wave(count)));
    }

    pub(super) fn next_rest(&mut self, cx: &mut Context<'_, Self>) {
        let Some(later) = self.wave().checked_sub(1) else { return };
        self.change(cx, |scenario| {
            let rest = &mut scenario.waves[later].rest;
            *rest = after(*rest, &Rest::ALL);
        });
    }

    pub(super) fn remove_wave(&mut self, wave: usize, cx: &mut Context<'_, Self>) {
        self.change(cx, |scenario| drop(scenario.waves.remove(wave - 1)));
        cx.inform(format!("Removed wave {}. u brings it back.", wave + 1));
    }

    /// The foes change places, and the rests stay where they are in the day.
    pub(super) fn shift_wave(&mut self, wave: usize, step: Step, cx: &mut Context<'_, Self>) {
        let to = step.from(wave, self.terms.scenario.waves.len() + 1);
        self.change(cx, |scenario| {
            let moved = Group::Wave(wave).of(scenario).to_vec();
            let displaced = std::mem::replace(Group::Wave(to).of_mut(scenario), moved);
            *Group::Wave(wave).of_mut(scenario) = displaced;
        });
        self.select(Row::Heading(to));
    }
}
