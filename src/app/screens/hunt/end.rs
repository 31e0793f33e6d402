//! The story of a finished hunt, the line to share, and the best scores.

use super::HuntScreen;
use crate::art;
use crate::domain::hunt::{Ending, Record, Site, Stop, Visit};
use crate::domain::model::scenario::Side;
use crate::domain::text::counted;
use crate::narration::hunt::{offer_title, score_parts, share_line, story};
use crate::view::{Body, Card, ChronicleHead, ChronicleView, Icon, List, Mood, Text, Tone};

/// The scores that are sure to be seen. This hunt's takes the last line if it is not among them.
const SURE_ROWS: usize = 4;
const MOST_ROWS: usize = 16;

fn visit_row(night: usize, stop: &Stop, visit: &Visit) -> Vec<Text> {
    let took = Text::muted(visit.taken.as_ref().map(offer_title).unwrap_or_default());
    let Site::Quarry(quarry) = &stop.site else {
        return vec![
            Text::muted(format!("Day {night}")),
            Text::plain(stop.title()),
            Text::default(),
            took,
        ];
    };
    let outcome = match visit.winner() {
        Some(Side::Party) => Text::new(Tone::Good, format!("+{}", quarry.bounty)),
        Some(Side::Foes) => Text::badge(Tone::Bad, Icon::Death, "fell"),
        None => Text::new(Tone::Warning, "escaped"),
    };
    vec![Text::plain(format!("Night {night}")), Text::new(Tone::Foes, &quarry.title), outcome, took]
}

/// How far a hunt came, under which moon, and whether with the coach.
pub fn reach(record: &Record) -> String {
    let moon = if record.moon > 1 { format!(", moon {}", record.moon) } else { String::new() };
    let coached = if record.coached { ", coached" } else { "" };
    match record.ending {
        Ending::Won => format!("won{moon}{coached}"),
        _ => format!("{}{moon}{coached}", counted(record.nights_survived, "night")),
    }
}

fn score_line(place: usize, record: &Record, is_this_one: bool) -> Text {
    let tone = if is_this_one { Tone::Accent } else { Tone::Plain };
    Text::new(tone, format!("{}. {:>4} {}", place + 1, record.score, record.name))
        .then(Tone::Muted, format!(", {}", reach(record)))
}

impl HuntScreen {
    pub(super) fn end_body(&self, ending: Ending) -> Body {
        let (visits, story) = (Vec::from_iter(self.hunt.visits()), story(&self.hunt));
        let moments = List::new(visits.len(), self.selected, |leg| {
            visit_row(self.hunt.trail().night_of(leg), visits[leg].0, visits[leg].1)
        });
        // The story has a line for the outset, then one for each stop, then one for the end.
        let is_last = self.selected + 1 == visits.len();
        let told = usize::from(self.selected > 0) * (self.selected + 1)
            ..self.selected + 2 + usize::from(is_last);
        let told = Text::plain(story.get(told).unwrap_or_default().join(" "));
        let shared = share_line(&self.hunt).map(|line| Text::new(Tone::Accent, line));
        Body::Chronicle(ChronicleView {
            head: ChronicleHead::Cards(Box::new([self.verdict(ending), self.best_scores()])),
            moments: moments.titled("The story of the hunt"),
            detail: Card { lines: [told].into_iter().chain(shared).collect(), ..Card::default() },
        })
    }

    fn verdict(&self, ending: Ending) -> Card {
        let hero = self.hunt.hero();
        let next = self.hunt.rules().moons.get(self.hunt.trail().moon as usize);
        let title = match (ending, next) {
            (Ending::Won, Some(moon)) => {
                Text::badge(Tone::Accent, Icon::Star, format!("Won! The {} rises", moon.name))
            }
            (Ending::Won, None) => Text::badge(Tone::Accent, Icon::Star, "The hunt is won"),
            (Ending::Died, _) => Text::badge(Tone::Bad, Icon::Death, "The hunt is lost"),
            (Ending::BossEscaped, _) => Text::new(Tone::Warning, "The boss escaped"),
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
