//! What the mouse does in a battle.

use super::commands::Command;
use super::{BattleScreen, WinChances};
use crate::app::binding::Step;
use crate::domain::engine::{Action, Id};
use crate::view::{Gesture, Spot};

impl BattleScreen {
    pub(super) fn command_at_spot(&self, gesture: Gesture, spot: Spot) -> Option<Command> {
        let can_rewind = self.hunt.is_none();
        Some(match (gesture, spot) {
            (Gesture::Click, Spot::Combatant(place)) => self.click_on(Id::at(place)),
            (Gesture::Click, Spot::Row(steps)) if self.asking.is_some() => {
                self.answer_at(steps).map_or(Command::Stay, Command::Answer)
            }
            (Gesture::Click, Spot::Row(steps)) if self.chooser().is_some() => {
                let row = self.selected_row().checked_add_signed(steps);
                let action = self.hand.rows.get(row?)?.action;
                action.map_or(Command::Refuse(row?), |action| self.click_for(action))
            }
            (Gesture::Click | Gesture::Drag, Spot::Moment(place)) if can_rewind => {
                Command::ToTurn(WinChances::turns_graphed(self.furthest).nth(place)?)
            }
            (Gesture::Click, Spot::LogEntry(entry)) => {
                match self.scroll.picked == Some(entry) && can_rewind {
                    true => Command::ToPickedLine,
                    false => Command::PickLine(entry),
                }
            }
            (Gesture::WheelUp, Spot::LogEntry(_)) => Command::Scroll(Step::Previous),
            (Gesture::WheelDown, Spot::LogEntry(_)) => Command::Scroll(Step::Next),
            _ => return None,
        })
    }

    /// One click selects, and another makes the move.
    fn click_for(&self, action: Action) -> Command {
        match self.selected_action() == Some(action) && self.inspected.is_none() {
            true => Command::Choose(action),
            false => Command::Consider(action),
        }
    }

    fn click_on(&self, id: Id) -> Command {
        match self.aims().into_iter().find(|action| action.target() == Some(id)) {
            Some(action) => self.click_for(action),
            None => Command::InspectOne(Some(id).filter(|id| self.inspected != Some(*id))),
        }
    }
}
