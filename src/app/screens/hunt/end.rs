//! The story of a finished hunt, the line to share, and the best scores.

use super::HuntScreen;
use crate::analysis::Estimate;
use crate::art;
use crate::domain::hunt::{Ending, Record, Site, Stop, Unlock, Visit};
use crate::domain::model::player::Player;
use crate::domain::model::scenario::Side;
use crate::domain::text::counted;
use crate::narration::explain::listed;
use crate::narration::hunt::{epilogue, score_parts, share_line, story, taken_title};
use crate::view::{
    Body, Card, ChronicleHead, ChronicleView, ClosingView, Icon, Lighting, List, Mood, Text, Tone,
};

/// The scores that are sure to be seen. This hunt's takes the last line if it is not among them.
const SURE_ROWS: usize = 4;
const MOST_ROWS: usize = 16;
/// Of the party and its graves, in the closing scene.
const MOST_FIGURES: usize = 4;

/// `Survive 3 more nights as a Warrior to unlock Harrier.`
pub fn to_unlock((unlock, nights): (&Unlock, u32)) -> String {
    let class = unlock.class.as_ref().map(|class| format!(" as a {class}")).unwrap_or_default();
    format!("Survive {}{class} to unlock {}.", counted(nights, "more night"), unlock.name)
}

fn visit_row(night: usize, stop: &Stop, visit: &Visit, chance: Option<&Estimate>) -> Vec<Text> {
    let took = Text::muted(taken_title(&visit.taken).unwrap_or_default());
    let Site::Quarry(quarry) = &stop.site else {
        return vec![
            Text::muted(format!("Day {night}")),
            Text::plain(stop.title()),
            Text::default(),
            Text::default(),
            took,
        ];
    };
    let outcome = match visit.winner() {
        Some(Side::Party) => Text::new(Tone::Good, format!("+{}", visit.consequences.bounty)),
        Some(Side::Foes) => Text::badge(Tone::Bad, Icon::Death, "fell"),
        None => Text::new(Tone::Warning, if visit.ran() { "ran" } else { "escaped" }),
    };
    let chance = Text::muted(chance.map(Estimate::to_string).unwrap_or_default());
    vec![
        Text::plain(format!("Night {night}")),
        Text::new(Tone::Foes, &quarry.title),
        chance,
        outcome,
        took,
    ]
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
            let night = self.hunt.trail().night_of(leg);
            visit_row(night, visits[leg].0, visits[leg].1, self.chance(night - 1))
        });
        // The story has a line for the outset, then one for each stop, then one for the end.
        let is_last = self.selected + 1 == visits.len();
        let told = usize::from(self.selected > 0) * (self.selected + 1)
            ..self.selected + 2 + usize::from(is_last);
        let told = Text::plain(story.get(told).unwrap_or_default().join(" "));
        let shared = share_line(&self.hunt).map(|line| Text::new(Tone::Accent, line));
        Body::Chronicle(ChronicleView {
            head: ChronicleHead::Cards(Box::new([self.verdict(ending), self.best_scores()])),
            moments: moments
                .titled("The story of the hunt, and each night's chance with sensible play"),
            detail: Card { lines: [told].into_iter().chain(shared).collect(), ..Card::default() },
        })
    }

    pub(super) fn closing_body(&self, ending: Ending) -> Body {
        let (hunt, last) = (&self.hunt, self.hunt.visits().last());
        let lost = hunt.visits().flat_map(|(_, visit)| &visit.consequences.lost);
        let figure =
            |member: &Player| if member.is_alive() { art::hero(member) } else { art::grave() };
        let party = hunt.party().members().iter().map(figure).chain(lost.map(|_| art::grave()));
        let foes =
            last.and_then(|(stop, _)| stop.quarry()).filter(|_| ending != Ending::BossEscaped);
        let backdrop = hunt.backdrop(hunt.leg(), None).unwrap_or_default();
        let mut lines = Vec::from_iter(epilogue(hunt).into_iter().map(Text::plain));
        lines.splice(1..1, self.unlocked());
        Body::Closing(Box::new(ClosingView {
            backdrop: art::backdrop_named(backdrop),
            lighting: if ending == Ending::Died { Lighting::Dark } else { Lighting::Light },
            party: party.take(MOST_FIGURES).collect(),
            foes: foes.iter().flat_map(|it| it.creatures.first()).map(art::creature).collect(),
            grave: art::grave(),
            are_foes_slain: ending == Ending::Won,
            title: self.headline(ending),
            lines,
        }))
    }

    /// What this hunt has unlocked, or else what is nearest.
    fn unlocked(&self) -> Option<Text> {
        let (rules, record) = (self.hunt.rules(), self.hunt.record()?);
        let earlier = Vec::from_iter(self.scores.iter().filter(|it| **it != record).cloned());
        let (before, after) = (rules.locked(&earlier), rules.locked(&self.scores));
        let opened = before.iter().filter(|(it, _)| !after.iter().any(|(own, _)| own == it));
        let opened = Vec::from_iter(opened.map(|(unlock, _)| &unlock.name));
        if !opened.is_empty() {
            let words = format!("Unlocked: {}.", listed(opened, "and"));
            return Some(Text::badge(Tone::Accent, Icon::Star, words));
        }
        let nearest = after.into_iter().min_by_key(|(_, nights)| *nights);
        nearest.filter(|_| self.scores.contains(&record)).map(|it| Text::muted(to_unlock(it)))
    }

    fn headline(&self, ending: Ending) -> Text {
        let next = self.hunt.rules().moons.get(self.hunt.trail().moon as usize);
        match (ending, next) {
            (Ending::Won, Some(moon)) => {
                Text::badge(Tone::Accent, Icon::Star, format!("Won! The {} rises", moon.name))
            }
            (Ending::Won, None) => Text::badge(Tone::Accent, Icon::Star, "The hunt is won"),
            (Ending::Died, _) => Text::badge(Tone::Bad, Icon::Death, "The hunt is lost"),
            (Ending::BossEscaped, _) => Text::new(Tone::Warning, "The boss escaped"),
        }
    }

    fn verdict(&self, ending: Ending) -> Card {
        let (hero, title) = (self.hunt.hero(), self.headline(ending));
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
