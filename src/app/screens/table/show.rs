//! The table as a page.

use super::{Remark, TableScreen, stat_block};
use crate::app::describe::{page, side_tone};
use crate::app::log::log_line;
use crate::domain::model::battlefield::Rank;
use crate::domain::model::side::Side;
use crate::narration::explain::listed;
use crate::table::{Journal, Note, NoteKind, Presence};
use crate::view::{Body, Gauge, Icon, LogLine, Page, SeatRow, TableView, Tag, Text, Tone};

fn name(journal: &Journal, who: usize) -> Text {
    let seat = &journal.seats()[who];
    Text::new(side_tone(seat.side), seat.name())
}

fn seat_row(journal: &Journal, who: usize) -> SeatRow {
    let it = &journal.now().standings[who];
    let tag = |tone, icon, word: &str, figure| Tag {
        tone,
        icon,
        word: word.to_owned(),
        figure,
        otherwise: None,
    };
    let mut tags = Vec::from_iter(match it.presence {
        Presence::Stands => None,
        Presence::Down => Some(tag(
            Tone::Bad,
            Icon::Ring,
            &match (it.failed_saves, it.passed_saves) {
                (0, 0) => "down".to_owned(),
                (0, passed) => format!("{passed} passed"),
                (failed, 0) => format!("{failed} failed"),
                (failed, passed) => format!("{failed} failed, {passed} passed"),
            },
            None,
        )),
        Presence::Dead => Some(tag(Tone::Muted, Icon::Death, "dead", None)),
        Presence::Coming => Some(tag(Tone::Muted, Icon::Ring, "coming", None)),
        other => Some(tag(Tone::Muted, Icon::Ring, other.word(), None)),
    });
    tags.extend(it.conditions.iter().map(|it| tag(Tone::Warning, Icon::Ring, &it.name, it.turns)));
    tags.extend(it.concentration.iter().map(|spell| tag(Tone::Magic, Icon::Spell, spell, None)));
    tags.extend((it.ward > 0).then(|| tag(Tone::Armor, Icon::Ward, "", Some(it.ward))));
    let is_back = it.rank == Rank::Back && it.presence == Presence::Stands;
    let is_there = it.presence.is_present();
    let points = Text::new(if is_there { Tone::Strong } else { Tone::Muted }, it.hit_points);
    let ac = stat_block::armor_class(journal, who).map(|ac| Text::labelled("AC", ac));
    SeatRow {
        seat: who,
        is_turn: journal.now().clock.turn == Some(who),
        initiative: it.initiative.map(|total| total.to_string()).unwrap_or_default(),
        name: if is_there { name(journal, who) } else { Text::muted(journal.seats()[who].name()) },
        gauge: Gauge {
            hit_points: it.hit_points,
            armor: it.durability,
            max_armor: it.durability,
            ..Gauge::full(it.maximum)
        },
        figures: points.then(Tone::Muted, format!("/{}", it.maximum)),
        ac: ac.unwrap_or_default().and(Text::muted(if is_back { "back" } else { "" })),
        tags,
    }
}

fn note_line(journal: &Journal, Note(kind, who, words): &Note) -> LogLine {
    let icon = match kind {
        NoteKind::Round => Some((Tone::Accent, Icon::Star)),
        NoteKind::Turn => Some((Tone::Accent, Icon::Pointer)),
        NoteKind::Move => Some((Tone::Magic, Icon::Spell)),
        NoteKind::Hit => Some((Tone::Bad, Icon::Hit)),
        NoteKind::Miss => Some((Tone::Muted, Icon::Miss)),
        NoteKind::Heal => Some((Tone::Good, Icon::Potion)),
        NoteKind::Condition => Some((Tone::Warning, Icon::Exposed)),
        NoteKind::Save => Some((Tone::Armor, Icon::Guard)),
        NoteKind::Down => Some((Tone::Warning, Icon::Death)),
        NoteKind::Death => Some((Tone::Bad, Icon::Death)),
        NoteKind::Plain => None,
    };
    let text = match (kind, who) {
        (NoteKind::Turn, Some(who)) => name(journal, *who).then(Tone::Muted, "'s turn"),
        (_, Some(who)) => name(journal, *who).then(Tone::Plain, format!(" {words}")),
        (NoteKind::Round, None) => Text::new(Tone::Strong, words),
        (_, None) => Text::plain(words),
    };
    let mut line = log_line("", icon, text);
    // It has no numbers in its gutter.
    line.gutter.0[0] = Text::plain(" ").0.remove(0);
    line
}

impl TableScreen {
    /// What the entry's panel asks, and how to answer.
    fn question(journal: &Journal) -> (Text, String) {
        let now = journal.now();
        let has_wave = now.clock.wave < journal.scenario().waves().len();
        let (asked, how) = match (now.dues.first(), now.clock.turn) {
            _ if now.clock.is_over => {
                (Text::plain("The fight has ended"), "Esc leaves, and undo takes it up again.")
            }
            (Some(due), turn) => {
                let (asked, how) = journal.question(due);
                let more = if now.dues.len() > 1 {
                    format!("{} more", now.dues.len() - 1)
                } else {
                    String::new()
                };
                let asked = name(journal, due.who).then(Tone::Warning, format!(": {asked}"));
                let rest =
                    if turn.is_none() { " Enter alone rolls the rest, and begins." } else { "" };
                return (asked.and(Text::muted(more)), format!("Type {how}.{rest}"));
            }
            (_, None) => (
                Text::plain("Everyone is ready"),
                "Enter begins. A name and init 12 corrects the order.",
            ),
            _ if journal.is_beaten(Side::Foes) && has_wave => (
                Text::plain("The foes are beaten"),
                "Type wave for the next, or end to keep the log.",
            ),
            _ if Side::BOTH.iter().any(|side| journal.is_beaten(*side)) => {
                (Text::plain("The fight is decided"), "Type end to keep the log.")
            }
            (_, Some(who)) => {
                let now = journal.now();
                let is_enemy = |it: &&usize| {
                    journal.seats()[**it].side != journal.seats()[who].side
                        && now.standings[**it].presence == Presence::Stands
                };
                let enemy = now
                    .order
                    .iter()
                    .find(is_enemy)
                    .map_or("", |it| journal.seats()[*it].name())
                    .to_lowercase();
                let how = format!("Such as \"{enemy} -7\" or \"{enemy} prone\". F1 lists all.");
                return (name(journal, who).then(Tone::Plain, "'s turn"), how);
            }
        };
        (asked, how.into())
    }

    fn reminders(&self, journal: &Journal) -> Vec<Text> {
        let mut all = Vec::new();
        if let Some(who) = self.shown(journal).filter(|_| !self.suggestions.is_empty()) {
            let moves = self.suggestions.iter().map(|it| match it.target {
                Some(target) => format!("{} on {}", it.name, journal.seats()[target].name()),
                None => it.name.clone(),
            });
            let key = if journal.now().dues.is_empty() { " Ctrl-R rolls it." } else { "" };
            let would = name(journal, who)
                .then(Tone::Plain, " would use ")
                .then(Tone::Strong, listed(moves, "and then"));
            let star = Text::default().icon(Tone::Accent, Icon::Star).then(Tone::Plain, " ");
            all.push(star.append(would).then(Tone::Plain, ".").then(Tone::Muted, key));
        }
        let reminders = journal.reminders().into_iter().filter(|_| !journal.now().clock.is_over);
        all.extend(reminders.map(|(who, words)| {
            let mark = Text::default().icon(Tone::Warning, Icon::Warning).then(Tone::Plain, " ");
            mark.append(name(journal, who)).then(Tone::Plain, format!(" {words}"))
        }));
        all
    }

    fn remark(&self, how: String) -> Text {
        let (line, (ways, taken)) = (self.editor.text(), &self.completions);
        match &self.remark {
            Remark::Refusal(why) => Text::badge(Tone::Bad, Icon::Warning, why),
            Remark::News(news) => Text::new(Tone::Good, news),
            Remark::Preview(outcome) => Text::plain(outcome),
            Remark::Doubt(_) if ways.len() > 1 || !ways.is_empty() && taken.is_none() => {
                // Without the words that all of them share with the line.
                let shared = line.match_indices(' ').map(|it| it.0 + 1);
                let mut shared =
                    shared.filter(|end| ways.iter().all(|way| way.get(..*end) == line.get(..*end)));
                let from = shared.next_back().unwrap_or(0);
                let each = ways.iter().take(6).enumerate().map(|(place, way)| {
                    Text::new(
                        if place == taken.unwrap_or(0) { Tone::Accent } else { Tone::Muted },
                        &way[from..],
                    )
                });
                each.fold(Text::default(), Text::and)
            }
            Remark::Doubt(why) => Text::muted(why),
            Remark::None => Text::muted(how),
        }
    }

    pub(super) fn page(&self) -> Page {
        let Some(journal) = &self.journal else {
            return page("The table", Text::default(), Body::Table(Box::default()));
        };
        let (clock, listed, shown) =
            (&journal.now().clock, Self::listed(journal), self.shown(journal));
        let notes = Vec::from_iter(journal.entries().iter().flat_map(|entry| &entry.notes));
        let (question, how) = Self::question(journal);
        let mut input = self.editor.view(true);
        let rest =
            self.completions.0.first().filter(|_| self.completions.1.is_none()).and_then(|way| {
                let (start, rest) = way.split_at_checked(input.text.len())?;
                start.eq_ignore_ascii_case(&input.text).then_some(rest)
            });
        input.ghost = rest.unwrap_or_default().to_owned();
        let view = TableView {
            order: listed.iter().map(|who| seat_row(journal, *who)).collect(),
            focus: (
                listed.iter().position(|who| Some(*who) == shown).unwrap_or(0),
                self.selected.is_some(),
            ),
            log: self.log.view(notes.len(), |reach| {
                notes[reach].iter().map(|it| note_line(journal, it)).collect()
            }),
            chances: self.chances.passage(),
            stat_block: shown
                .map(|who| stat_block::of(journal, who, self.opened_at.is_some()))
                .unwrap_or_default(),
            opened_at: self.opened_at,
            reminders: self.reminders(journal),
            question,
            input,
            remark: self.remark(how),
        };
        let waves = journal.scenario().waves().len() + 1;
        let wave =
            if waves > 1 { format!("Wave {} of {waves}", clock.wave + 1) } else { String::new() };
        let round =
            if clock.round == 0 { "Initiative".into() } else { format!("Round {}", clock.round) };
        let saved = match (self.is_saved, &self.id) {
            (false, _) => Text::new(Tone::Bad, "not saved"),
            (true, id) => Text::muted(if id.is_some() { "saved" } else { "" }),
        };
        let status = Text::plain(wave).and(Text::new(Tone::Strong, round)).and(saved);
        page(journal.title(), status, Body::Table(Box::new(view)))
    }
}
