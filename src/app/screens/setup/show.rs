//! Setup as a view.

use super::Setup;
use super::rows::Row;
use crate::app::describe::{member_card, member_row, page, side_title, wave_title};
use crate::app::screens::scenarios::SavedIn;
use crate::domain::model::battlefield::Rank;
use crate::domain::model::scenario::Side;
use crate::domain::model::traits::Traits;
use crate::domain::model::wave::Rest;
use crate::domain::text::printable;
use crate::view::{Align, Body, Card, List, Page, SetupView, Text, Tone};

impl Setup {
    pub(super) fn page(&self) -> Page {
        let mut terms = self.terms.card();
        terms.title = terms.title.then(Tone::Accent, " n");
        let keyed =
            |key: &str, text: Text| Text::new(Tone::Accent, format!("{key:<3}")).append(text);
        terms.lines.push(keyed("f", Text::muted("surprise, arrivals")));
        if let Some(member) = self.selected() {
            terms.lines.extend([
                keyed("b", Text::labelled("rank", member.traits().rank.key())),
                keyed("t", Text::labelled("tactic", member.traits().tactic.key())),
                keyed("g", Text::labelled("target", member.targeting().key())),
                keyed("+-", Text::muted("count")).and(keyed("J/K", Text::muted(" reorder"))),
            ]);
        }
        let view = SetupView {
            sides: Side::BOTH.map(|side| self.side_list(side)),
            selected: match self.row() {
                Row::Member(group, at) => {
                    member_card(&group.of(&self.terms.scenario)[at], &self.content)
                }
                Row::Heading(wave) => wave_card(wave, self.terms.scenario.waves[wave - 1].rest),
                Row::Add(_) => invitation(),
            },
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
        let (rows, scenario) = (self.rows(side), &self.terms.scenario);
        let won = |wave: usize| {
            let odds = self.odds.known().and_then(|odds| odds.waves.get(wave));
            odds.map(|odds| Text::labelled("won", odds.won)).unwrap_or_default()
        };
        let row = |place: usize| match rows[place] {
            Row::Member(group, place) => {
                let member = &group.of(scenario)[place];
                [member_row(member), vec![station(member.traits())]].concat()
            }
            Row::Heading(wave) => {
                let [number, rest] = wave_title(wave + 1, scenario.waves[wave - 1].rest);
                vec![number, rest, won(wave)]
            }
            Row::Add(_) => vec![Text::muted("+ Add")],
        };
        let waves = (side == Side::Foes && !scenario.waves.is_empty()).then(|| {
            let first = if self.odds.known().is_some() {
                Text::muted("first ").append(won(0))
            } else {
                Text::default()
            };
            Text::muted(format!("{} waves", scenario.waves.len() + 1)).and(first)
        });
        List {
            title: side_title(side).and(waves.unwrap_or_default()),
            align: vec![Align::Left, Align::Left, Align::Right],
            focused: side == self.side,
            ..List::new(rows.len(), self.places[side as usize], row)
        }
    }
}

/// Where it starts, unless that is in front from the first.
fn station(traits: &Traits) -> Text {
    let words = [
        (traits.rank == Rank::Back).then(|| "back".to_owned()),
        traits.flies.then(|| "flies".into()),
        (traits.arrives > 1).then(|| format!("round {}", traits.arrives)),
    ];
    Text::new(Tone::Armor, Vec::from_iter(words.into_iter().flatten()).join(" "))
}

fn step(key: &str, words: &str) -> Text {
    Text::new(Tone::Accent, format!("{key:<4}")).then(Tone::Plain, words)
}

fn wave_card(wave: usize, rest: Rest) -> Card {
    let regained = match rest {
        Rest::None => "The down get up with 1 hit point. Wounds and spent moves carry over.",
        Rest::Short => "Each regains half its hit points, and what a short rest refills.",
        Rest::Long => "Each regains all hit points, uses and pools, but no potions or armor.",
    };
    let lines = vec![
        Text::plain(regained),
        step("R", "Change the rest before this wave."),
        step("J/K", "Move the wave later or earlier."),
        step("d", "Remove it."),
    ];
    let [number, rest] = wave_title(wave + 1, rest);
    Card { title: number.and(rest), lines, ..Card::default() }
}

fn invitation() -> Card {
    let lines = vec![
        step("a", "Add a hero or a creature to this side."),
        step("←→", "Go to the other side."),
        step("r", "Roll an easy, fair or hard opponent."),
        step("W", "Add a further wave of foes."),
        step("o", "Start from a scenario."),
    ];
    Card { lines, ..Card::default() }
}
