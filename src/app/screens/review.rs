//! The turns that decided a battle.

use std::collections::BTreeMap;

use super::win_chances::WinChances;
use crate::analysis::{Cause, TurningPoint};
use crate::app::binding::{Binding, Step, bind};
use crate::app::context::Context;
use crate::app::describe::{page, progress, side_tone};
use crate::app::errand::{Job, Reply};
use crate::app::key::Key;
use crate::app::log::sentence;
use crate::app::screen::{Layer, Screen};
use crate::domain::battle::Battle;
use crate::domain::engine::WeaponPosition;
use crate::narration::{action_label, advice, narrate};
use crate::view::{Body, Card, ChronicleHead, ChronicleView, Icon, List, Text, Tone};

/// How many turns are listed until the choices have been weighed.
const STEEPEST: usize = 5;

pub struct ReviewScreen {
    battle: Battle,
    win_chances: WinChances,
    points: Vec<TurningPoint>,
    /// Until the choices have been weighed, the points are the graph's steepest turns.
    is_weighed: bool,
    /// Why each better move is better, by its turn.
    reasons: BTreeMap<usize, String>,
    /// A hunt's battle is never tried again.
    is_final: bool,
    done: f64,
    selected: usize,
}

#[derive(Debug, Clone, Copy)]
pub enum Command {
    Move(Step),
    Retry(usize),
}

impl ReviewScreen {
    pub fn new(battle: Battle, known: &WinChances) -> Self {
        Self {
            win_chances: known.shared(),
            battle,
            points: Vec::new(),
            is_weighed: false,
            reasons: BTreeMap::new(),
            is_final: false,
            done: 0.0,
            selected: 0,
        }
    }

    #[must_use]
    pub fn without_retries(self) -> Self {
        Self { is_final: true, ..self }
    }

    fn list_the_steepest(&mut self) {
        let point = |(turn, before, after): (usize, _, _)| {
            let (round, actor) =
                (self.battle.state_at(turn - 1).round(), self.battle.events()[turn - 1].actor);
            TurningPoint { turn, round, actor, before, after, cause: Cause::Dice, better: None }
        };
        if !self.is_weighed {
            self.list(self.win_chances.steepest(STEEPEST).into_iter().map(point).collect());
        }
    }

    /// The selection stays on its turn, if the player has moved it there and that is still listed.
    fn list(&mut self, points: Vec<TurningPoint>) {
        let turn = self.points.get(self.selected).filter(|_| self.selected > 0).map(|it| it.turn);
        self.selected = points.iter().position(|it| Some(it.turn) == turn).unwrap_or(0);
        self.points = points;
    }

    fn row(&self, point: &TurningPoint) -> Vec<Text> {
        let cast = self.battle.cast();
        let Some(turn) = self.battle.turns_in(point.turn - 1..point.turn).next() else {
            return Vec::new();
        };
        let result = match turn.damage() {
            _ if turn.avoided() => ": a miss".into(),
            0 => String::new(),
            damage => format!(": {damage}"),
        };
        let what = turn
            .action
            .map_or_else(|| "Before its move".into(), |it| action_label(cast, point.actor, it));
        // A choice is weighed against the better move, so that its cost is the gap between the two.
        let better = point.better.map(|it| (it.chance, it.chance_as_played));
        let (before, after) = better.unwrap_or((point.before, point.after));
        let tone = if after.chance() >= before.chance() { Tone::Good } else { Tone::Bad };
        let is_misaimed =
            point.better.zip(turn.action).is_some_and(|(it, own)| it.action.is_same_move(own));
        vec![
            Text::plain(format!("Round {}", point.round)),
            Text::new(side_tone(cast[point.actor].side), &cast[point.actor].name),
            Text::plain(what).then(Tone::Muted, result),
            Text::muted(format!("{before} → ")).then(tone, after),
            match point.cause {
                _ if !self.is_weighed => Text::muted("weighing"),
                Cause::Dice => Text::muted("dice"),
                Cause::Choice | Cause::Both => {
                    let cost = point.better.map(|it| format!(", cost {:.0}", it.gain() * 100.0));
                    let cause = match point.cause {
                        _ if is_misaimed => "wrong target",
                        Cause::Both => "both",
                        _ => "choice",
                    };
                    Text::new(Tone::Warning, format!("{cause}{}", cost.unwrap_or_default()))
                }
            },
        ]
    }

    fn detail(&self, point: &TurningPoint) -> Vec<Text> {
        let cast = self.battle.cast();
        let told = self
            .battle
            .details_in(point.turn - 1..point.turn)
            .flat_map(|turn| narrate(cast, &turn))
            .map(|line| sentence(&line));
        let swing = format!(
            "On automatic play, the party's chance went from {} to {}.",
            point.before.with_margin(),
            point.after.with_method()
        );
        let verdict = match point.better {
            Some(better) => Text::badge(
                Tone::Accent,
                Icon::Star,
                format!("Better: {}", action_label(cast, point.actor, better.action)),
            )
            .then(
                Tone::Plain,
                format!(
                    ", for {} in place of {} ({}{}).",
                    better.chance.with_margin(),
                    better.chance_as_played.with_margin(),
                    better.basis.describe(),
                    if better.chance.is_exact() { "" } else { ", with the coach afterwards" }
                ),
            ),
            None if !self.is_weighed => Text::muted("The coach is still looking for better moves."),
            None if cast[point.actor].hero().is_some() => Text::muted("No better move was found."),
            None => Text::muted(match self.battle.state_at(point.turn)[point.actor].weapon {
                _ if !cast.lineup()[point.actor].tosses_for_weapon => "A creature has no choice.",
                WeaponPosition::Raised => "The coin then raised its weapon.",
                _ => "The coin then left its weapon lowered.",
            }),
        };
        // Beside a choice's own figures, those of automatic play would only confuse.
        match self.reasons.get(&point.turn) {
            Some(reason) => told.chain([verdict, Text::muted(reason)]).collect(),
            None => told.chain([Text::muted(swing), verdict]).collect(),
        }
    }
}

impl Screen for ReviewScreen {
    type Command = Command;
    /// The number of the turn to try again.
    type Output = usize;

    fn bindings(&self) -> Vec<Binding<Command>> {
        let Some(point) = self.points.get(self.selected) else { return Vec::new() };
        let help = "Go to just before this turn, and play on by hand";
        let retry = bind(Key::Enter, "try again from here", help, Command::Retry(point.turn));
        let retry = Some(retry).filter(|_| !self.is_final);
        retry.into_iter().chain([Step::binding("move", Command::Move)]).collect()
    }

    fn open(&mut self, cx: &mut Context<'_, Self>) {
        cx.compute(Job::Review(Box::new(self.battle.clone())));
        self.win_chances.look(&self.battle, self.battle.turn_count(), cx);
        self.list_the_steepest();
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        match command {
            Command::Move(step) => self.selected = step.from(self.selected, self.points.len()),
            Command::Retry(turn) => cx.finish(turn),
        }
    }

    fn receive(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::Progress(done) => self.done = done,
            Reply::Review(points) => {
                let reason = |point: &TurningPoint| {
                    let (action, state) =
                        (point.better?.action, self.battle.state_at(point.turn - 1));
                    Some((point.turn, advice(self.battle.cast(), &state, action)))
                };
                self.reasons = points.iter().filter_map(reason).collect();
                self.is_weighed = true;
                self.list(points);
            }
            Reply::Forecast(chances) => {
                self.win_chances.learn(chances);
                self.list_the_steepest();
                self.win_chances.look(&self.battle, self.battle.turn_count(), cx);
            }
            _ => {}
        }
    }

    fn show(&self) -> Layer {
        let selected = self.points.get(self.selected);
        let mut graph =
            self.win_chances.graph(self.battle.turn_count(), selected.map(|point| point.turn));
        graph.turning_points = self
            .points
            .iter()
            .map(|point| WinChances::place_of(point.turn, self.battle.turn_count()))
            .collect();
        graph.title = Text::new(Tone::Strong, "The party's chance, turn by turn");
        let moments =
            List::new(self.points.len(), self.selected, |place| self.row(&self.points[place]))
                .titled("Turning points")
                .headed(&["When", "Who", "What", "Chance", "Cause"], &[])
                .or_else_say(match self.is_weighed {
                    true => "No single turn mattered much: the odds were set from the start.",
                    false => "Looking at each turn…",
                });
        let lines = selected.map(|point| self.detail(point)).unwrap_or_default();
        let view = ChronicleView {
            head: ChronicleHead::Graph(graph),
            moments,
            detail: Card { lines, ..Card::default() },
        };
        let status = if self.is_weighed { Text::default() } else { progress(self.done) };
        Layer::Page(page("Review", status, Body::Chronicle(view)))
    }
}
