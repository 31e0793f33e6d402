//! The story of a finished hunt, and the best scores.

use super::HuntScreen;
use crate::app::describe::page;
use crate::art;
use crate::domain::hunt::{Ending, Night, Record};
use crate::domain::scenario::Side;
use crate::domain::text::counted;
use crate::narration::hunt::{score_parts, story};
use crate::view::{Body, Card, ChronicleHead, ChronicleView, Icon, List, Mood, Page, Text, Tone};

/// The scores that are sure to be seen. This hunt's takes the last line if it is not among them.
const SURE_ROWS: usize = 4;
const MOST_ROWS: usize = 16;

fn night_row(number: usize, night: &Night) -> Vec<Text> {
    vec![
        Text::plain(format!("Night {number}")),
        Text::new(Tone::Foes, &night.quarry.title),
        match night.winner() {
            Some(Side::Party) => Text::new(Tone::Good, format!("slain, +{}", night.quarry.bounty)),
            Some(Side::Foes) => Text::badge(Tone::Bad, Icon::Death, "you fell"),
            None => Text::new(Tone::Warning, "escaped"),
        },
        Text::muted(night.reward.as_ref().map(|reward| reward.title()).unwrap_or_default()),
    ]
}

/// How far a hunt came, and whether with the coach.
pub fn reach(record: &Record) -> String {
    let coached = if record.coached { ", coached" } else { "" };
    match record.ending {
        Ending::Won => format!("won{coached}"),
        _ => format!("{}{coached}", counted(record.nights_survived, "night")),
    }
}

fn score_line(place: usize, record: &Record, is_this_one: bool) -> Text {
    let tone = if is_this_one { Tone::Accent } else { Tone::Plain };
    Text::new(tone, format!("{}. {:>4} {}", place + 1, record.score, record.name))
        .then(Tone::Muted, format!(", {}", reach(record)))
}

impl HuntScreen {
    pub(super) fn end_page(&self, ending: Ending) -> Page {
        let (nights, story) = (self.hunt.nights(), story(&self.hunt));
        let moments =
            List::new(nights.len(), self.selected, |place| night_row(place + 1, &nights[place]));
        // The story has a line for the outset, then one for each night, then one for the end.
        let is_last = self.selected + 1 == nights.len();
        let told = usize::from(self.selected > 0) * (self.selected + 1)
            ..self.selected + 2 + usize::from(is_last);
        let lines = story.get(told).unwrap_or_default().iter().map(Text::plain).collect();
        let view = ChronicleView {
            head: ChronicleHead::Cards(Box::new([self.verdict(ending), self.best_scores()])),
            moments: moments.titled("The story of the hunt"),
            detail: Card { lines, ..Card::default() },
        };
        page("The Hunt", self.status(), Body::Chronicle(view))
    }

    fn verdict(&self, ending: Ending) -> Card {
        let hero = self.hunt.hero();
        let title = match ending {
            Ending::Won => Text::badge(Tone::Accent, Icon::Star, "The hunt is won"),
            Ending::Died => Text::badge(Tone::Bad, Icon::Death, "The hunt is lost"),
            Ending::BossEscaped => Text::new(Tone::Warning, "The boss escaped"),
        };
        let mut lines = vec![
            Text::new(Tone::Accent, format!("{:>4}", self.hunt.score().total()))
                .then(Tone::Strong, " in all"),
        ];
        let parts = score_parts(&self.hunt).into_iter();
        lines.extend(parts.map(|(part, points)| {
            Text::plain(format!("{points:>4} "))
                .then(Tone::Muted, format!("for {}", part.to_lowercase()))
        }));
        let mood = if hero.is_alive() { Mood::Calm } else { Mood::Dead };
        Card { title, portrait: Some(art::hero(hero)), mood, lines, ..Card::default() }
    }

    fn best_scores(&self) -> Card {
        let this_one =
            self.scores.iter().position(|record| Some(record) == self.hunt.record().as_ref());
        let places: Vec<usize> = match this_one {
            Some(place) if place >= SURE_ROWS => (0..SURE_ROWS - 1).chain([place]).collect(),
            _ => (0..self.scores.len().min(MOST_ROWS)).collect(),
        };
        let line = |place: usize| score_line(place, &self.scores[place], Some(place) == this_one);
        Card {
            title: Text::new(Tone::Strong, "Best scores"),
            lines: places.into_iter().map(line).collect(),
            ..Card::default()
        }
    }
}
