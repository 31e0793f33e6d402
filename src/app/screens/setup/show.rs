//! Setup as a view.

use super::Setup;
use crate::app::describe::{member_card, member_row, page, side_title};
use crate::app::screens::scenarios::SavedIn;
use crate::domain::scenario::Side;
use crate::domain::text::printable;
use crate::view::{Align, Body, Card, List, Page, SetupView, Text, Tone};

impl Setup {
    pub(super) fn page(&self) -> Page {
        let mut terms = self.terms.card();
        terms.title = terms.title.then(Tone::Accent, " n");
        if let Some(member) = self.selected() {
            let keyed =
                |key: &str, text: Text| Text::new(Tone::Accent, format!("{key:<3}")).append(text);
            terms
                .lines
                .extend([Text::default(), keyed("+-", Text::labelled("count", member.count()))]);
            terms.lines.extend(
                member.hero().map(|hero| keyed("t", Text::labelled("tactic", hero.tactic().key()))),
            );
            terms.lines.push(keyed("g", Text::labelled("target", member.targeting().key())));
            terms
                .lines
                .push(keyed("d", Text::muted("remove")).and(keyed("J/K", Text::muted(" reorder"))));
        }
        let view = SetupView {
            sides: Side::BOTH.map(|side| self.side_list(side)),
            selected: self
                .selected()
                .map_or_else(invitation, |member| member_card(member, &self.content)),
            terms,
            odds: self.odds.panel(),
        };
        let status =
            if self.is_unsaved() { Text::new(Tone::Warning, "not saved") } else { Text::default() };
        let mut page = page("Setup", status, Body::Setup(view));
        page.title = page.title.and(Text::plain(&self.terms.scenario.name));
        if let SavedIn::File(path) = &self.saved_in {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            page.title = page.title.and(Text::muted(printable(&name)));
        }
        page
    }

    fn side_list(&self, side: Side) -> List {
        let members = self.members(side);
        let row = |place: usize| members.get(place).map_or(vec![Text::muted("+ Add")], member_row);
        List {
            title: side_title(side),
            align: vec![Align::Left, Align::Left, Align::Right],
            focused: side == self.side,
            ..List::new(members.len() + 1, self.places[side as usize], row)
        }
    }
}

fn invitation() -> Card {
    let step = |key: &str, words: &str| {
        Text::new(Tone::Accent, format!("{key:<4}")).then(Tone::Plain, words)
    };
    let lines = vec![
        step("a", "Add a hero or a creature to this side."),
        step("←→", "Go to the other side."),
        step("r", "Roll an easy, fair or hard opponent."),
        step("o", "Start from a scenario."),
    ];
    Card { lines, ..Card::default() }
}
