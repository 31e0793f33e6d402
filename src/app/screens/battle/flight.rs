//! Running from a hunt's battle.

use super::BattleScreen;
use super::commands::Command;
use crate::app::binding::{Binding, letter};
use crate::app::context::Context;
use crate::app::dialog::Menu;
use crate::domain::hunt::Hunt;
use crate::narration::hunt::price_of_running;

impl BattleScreen {
    pub(super) fn run_binding(&self) -> Option<Binding<Command>> {
        let can_run = self.chooser().is_some() && self.hunt.as_ref().is_some_and(Hunt::can_run);
        can_run.then(|| letter('r', "run", "Run from this battle, at a price", Command::AskToRun))
    }

    pub(super) fn ask_to_run(&self, cx: &mut Context<'_, Self>) {
        if let Some(price) = self.hunt.as_ref().and_then(price_of_running) {
            let menu = Menu::confirm("Run from this battle?", "Run", Command::Run);
            cx.offer(menu.saying(price));
        }
    }

    pub(super) fn run_away(&mut self, cx: &mut Context<'_, Self>) {
        if let Some(mut hunt) = self.hunt.clone() {
            hunt.run();
            cx.finish(hunt);
        }
    }
}
