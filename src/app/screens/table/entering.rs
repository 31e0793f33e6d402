//! The line that is typed: what it would do, and entering it.

use super::{Remark, TableScreen};
use crate::app::context::Context;
use crate::app::editor::Editor;
use crate::app::errand::FileTask;
use crate::domain::text::fold;
use crate::table::{Surroundings, complete};

impl TableScreen {
    pub(super) fn set_line(&mut self, line: &str) {
        self.editor = Editor::holding(line);
        self.consider();
    }

    /// Works out what the line so far would do, and how it might go on.
    pub(super) fn consider(&mut self) {
        let Some(journal) = &self.journal else { return };
        let (line, around) = (
            self.editor.view(true).text,
            Surroundings { guests: &self.guests, selected: self.selected },
        );
        let own = fold(&line);
        let own = own.split(' ').next().unwrap_or_default();
        let remark = match journal.preview(line.trim(), around) {
            _ if own.is_empty() || ["undo", "redo", "save", "mend"].contains(&own) => Remark::None,
            Ok(Some(outcome)) => Remark::Preview(outcome),
            Ok(None) => Remark::Preview("Enter rolls the dice.".into()),
            Err(why) => Remark::Doubt(why),
        };
        let ways =
            if self.editor.is_at_end() { complete(journal, &line, around) } else { Vec::new() };
        (self.remark, self.completions) = (remark, (ways, None));
    }

    fn enter(&mut self, line: &str, cx: &mut Context<'_, Self>) -> Result<Remark, String> {
        let around = Surroundings { guests: &self.guests, selected: self.selected };
        let Some(journal) = &mut self.journal else { return Ok(Remark::None) };
        let (turn, folded) = (journal.now().clock.turn, fold(line));
        let said =
            |typed: &str| if typed.is_empty() { "next".to_owned() } else { typed.to_owned() };
        let remark = match folded.as_str() {
            "undo" => {
                let entry = journal.undo().ok_or("There is nothing to undo.")?;
                Remark::News(format!("Undone: {}", said(&entry.typed)))
            }
            "redo" => {
                let entry = journal.redo().ok_or("There is nothing to redo.")?;
                Remark::News(format!("Redone: {}", said(&entry.typed)))
            }
            "save" => {
                cx.store(FileTask::SaveScenario(None, journal.day()?));
                return Ok(Remark::None);
            }
            _ => {
                let mend = folded
                    .strip_prefix("mend")
                    .filter(|it| it.trim().bytes().all(|it| it.is_ascii_digit()));
                let mend = mend.map(|number| self.chances.entry(number.trim())).transpose()?;
                journal.enter(mend.as_deref().unwrap_or(line), around, cx.fresh_seed())?;
                Remark::None
            }
        };
        if journal.now().clock.turn != turn {
            self.selected = None;
        }
        self.is_saved = false;
        cx.store(FileTask::SaveTable(self.id.clone(), Box::new(journal.clone())));
        self.refresh(cx);
        Ok(remark)
    }

    pub(super) fn say(&mut self, line: &str, cx: &mut Context<'_, Self>) {
        self.completions = Default::default();
        self.remark = match self.enter(line, cx) {
            Ok(remark) => {
                self.editor = Editor::default();
                remark
            }
            Err(why) => Remark::Refusal(why),
        };
    }
}
