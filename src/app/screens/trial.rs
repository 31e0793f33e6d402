//! The armor trial.

use std::ops::Range;
use std::time::Duration;

use crate::app::binding::{Binding, Step, bind, letter};
use crate::app::context::Context;
use crate::app::describe::page;
use crate::app::key::Key;
use crate::app::log::{Scroll, log_line};
use crate::app::pace::{Motion, Pace, Sting, Tempo};
use crate::app::screen::{Layer, Screen};
use crate::art;
use crate::domain::model::player::{Player, Report};
use crate::domain::model::trial::Trial;
use crate::domain::text::counted;
use crate::view::{Body, Card, Gauge, Icon, LogLine, Text, Tone, TrialView};

pub struct TrialScreen {
    entrants: Vec<Entrant>,
    seed: u64,
    trial: Trial,
    pace: Pace,
    /// Who took it, and how much that cost.
    last_blow: (usize, u32),
    scroll: Scroll,
}

struct Entrant {
    start: Player,
    now: Player,
    /// The damage taken up to and with each blow.
    totals: Vec<u32>,
}

#[derive(Debug, Clone, Copy)]
pub enum Command {
    Pause,
    Step,
    Tempo(Tempo),
    Skip,
    Scroll(Step),
    Again,
}

impl Entrant {
    fn new(player: Player) -> Self {
        Self { start: player.clone(), now: player, totals: Vec::new() }
    }

    /// Its description, then a line for each blow.
    fn line_count(&self) -> usize {
        1 + self.totals.len()
    }

    fn line(&self, place: usize) -> LogLine {
        let Some(blow) = place.checked_sub(1) else {
            let (hero, armor) = (&self.start, self.start.armor());
            let hit_points = counted(hero.hit_points(), "hit point");
            let facts = format!(" steps up: {hit_points} behind {} of armor.", armor.durability());
            let text = Text::new(Tone::Party, hero.name()).then(Tone::Plain, facts);
            return log_line("", Some((Tone::Accent, Icon::Star)), text);
        };
        let damage = self.totals[blow] - blow.checked_sub(1).map_or(0, |last| self.totals[last]);
        let report = self.start.clone().take_damage(self.totals[blow]);
        let (tone, icon) = match report {
            Report::ArmorLeft(_) => (Tone::Armor, Icon::Guard),
            Report::HitPointsLeft(_) => (Tone::Warning, Icon::Hit),
            Report::Dead => (Tone::Bad, Icon::Death),
        };
        let text = Text::muted("A blow of ").then(Tone::Accent, format!("{damage:>3}"));
        log_line(&place.to_string(), Some((tone, icon)), text.then(tone, format!("  {report}")))
    }

    fn card(&self, sting: Sting) -> Card {
        let armor = self.start.armor();
        let mut lines = vec![
            Text::new(Tone::Strong, self.start.class_name()),
            Text::new(Tone::Armor, if armor.kind().is_empty() { "no armor" } else { armor.kind() }),
            Text::labelled("armor class", armor.armor_class()),
            Text::labelled("blows taken", self.totals.len()),
        ];
        lines.extend(armor.properties().iter().map(|property| Text::muted(property.name())));
        Card {
            title: Text::new(Tone::Party, self.start.name()),
            portrait: Some(art::hero(&self.start)),
            mood: sting.mood(self.now.is_alive()),
            lines,
            gauge: Some(Gauge {
                hit_points: self.now.hit_points(),
                max_hit_points: self.start.max_hit_points(),
                armor: self.now.armor().durability(),
                max_armor: armor.durability(),
                draining: sting.draining(),
            }),
            focused: false,
        }
    }
}

impl TrialScreen {
    pub fn new(players: Vec<Player>, seed: u64, motion: Motion) -> Self {
        let entrants = players.into_iter().map(Entrant::new).collect();
        Self {
            entrants,
            seed,
            trial: Trial::new(seed),
            pace: Pace::new(motion),
            last_blow: (0, 0),
            scroll: Scroll::default(),
        }
    }

    /// Whose turn it is to be struck.
    fn current(&self) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.now.is_alive())
    }

    fn strike(&mut self) {
        let Some(place) = self.current() else { return };
        let entrant = &mut self.entrants[place];
        let left = entrant.now.hit_points() + entrant.now.armor().durability();
        if let Some((blow, _)) = self.trial.strike(&mut entrant.now) {
            entrant.totals.push(entrant.totals.last().unwrap_or(&0) + blow);
            self.last_blow = (place, blow.min(left));
            self.pace.act(1.0);
        }
    }

    fn sting(&self, place: usize) -> Sting {
        let (struck, lost) = self.last_blow;
        let age = self.pace.beats().filter(|_| struck == place);
        age.map(|age| Sting { lost, age }).unwrap_or_default()
    }

    fn begun(&self) -> &[Entrant] {
        &self.entrants[..self.current().map_or(self.entrants.len(), |place| place + 1)]
    }

    fn line_count(&self) -> usize {
        self.begun().iter().map(Entrant::line_count).sum::<usize>()
            + usize::from(self.current().is_none())
    }

    fn lines(&self, places: Range<usize>) -> Vec<LogLine> {
        let line = |mut place: usize| {
            for entrant in self.begun() {
                match place.checked_sub(entrant.line_count()) {
                    Some(later) => place = later,
                    None => return entrant.line(place),
                }
            }
            log_line("", Some((Tone::Accent, Icon::Star)), Text::new(Tone::Strong, self.verdict()))
        };
        places.map(line).collect()
    }

    fn verdict(&self) -> String {
        let most = self.entrants.iter().map(|entrant| entrant.totals.len()).max().unwrap_or(0);
        let toughest = self.entrants.iter().filter(|entrant| entrant.totals.len() == most);
        let names: Vec<&str> = toughest.map(|entrant| entrant.start.name()).take(4).collect();
        format!(
            "The trial is over. {} lasted longest: {}.",
            names.join(" and "),
            counted(most as u64, "blow")
        )
    }
}

impl Screen for TrialScreen {
    type Command = Command;
    type Output = ();

    fn bindings(&self) -> Vec<Binding<Command>> {
        let mut bindings = match self.current() {
            Some(_) => vec![
                letter(' ', self.pace.toggle_name(), "Pause, or go on", Command::Pause),
                bind(Key::Right, "step", "Deal one blow", Command::Step),
                Tempo::binding(Command::Tempo),
                letter('e', "end", "Skip to the end", Command::Skip).also(Key::End, Command::Skip),
            ],
            None => Vec::new(),
        };
        bindings.push(letter('r', "again", "Run the trial again with fresh dice", Command::Again));
        bindings.push(Scroll::binding(Command::Scroll));
        bindings
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        match command {
            Command::Pause => self.pace.toggle(),
            Command::Step => {
                self.pace.playing = false;
                self.strike();
            }
            Command::Tempo(tempo) => self.pace.change(tempo),
            Command::Skip => {
                while self.current().is_some() {
                    self.strike();
                }
                self.pace.settle();
            }
            Command::Scroll(step) => self.scroll.step(step, self.line_count()),
            Command::Again => {
                self.entrants
                    .iter_mut()
                    .for_each(|entrant| *entrant = Entrant::new(entrant.start.clone()));
                self.seed = cx.fresh_seed();
                (self.trial, self.scroll) = (Trial::new(self.seed), Scroll::default());
                self.pace.restart();
            }
        }
    }

    fn next_tick(&self) -> Option<Duration> {
        self.pace.next_tick(self.current().is_some())
    }

    fn tick(&mut self, elapsed: Duration, _: &mut Context<'_, Self>) {
        for _ in 0..self.pace.pass(elapsed, self.current().is_some()) {
            self.strike();
        }
    }

    fn show(&self) -> Layer {
        let last_begun = self.begun().len().saturating_sub(1);
        let shown = self.entrants.iter().enumerate().skip(last_begun.saturating_sub(1)).take(2);
        let cards = shown.map(|(place, entrant)| Card {
            focused: self.current() == Some(place),
            ..entrant.card(self.sting(place))
        });
        let log = self.scroll.view(self.line_count(), |places| self.lines(places));
        let state = self.current().map_or("over".into(), |_| self.pace.label());
        let status = Text::muted(format!("seed {} · {state}", self.seed));
        Layer::Page(page(
            "Armor trial",
            status,
            Body::Trial(TrialView { cards: cards.collect(), log }),
        ))
    }
}
