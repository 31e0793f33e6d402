//! The battle screen: a cursor over a battle's events.

mod asking;
mod cards;
mod coach;
mod commands;
mod delivery;
mod flight;
mod hand;
mod hindrances;
mod hints;
mod impacts;
mod keys;
mod levels;
mod marks;
mod menu;
mod outlook;
mod pointer;
mod prospect;
mod script;
mod short_names;
mod show;
mod stage;
mod summary;
mod wardrobe;

use std::time::Duration;

use self::asking::{Asking, Delegated};
pub(super) use self::coach::before_coaching;
use self::commands::Command;
use self::hand::Hand;
use self::outlook::{Outlook, Threat};
use self::script::Script;
use self::wardrobe::Wardrobe;
use super::win_chances::WinChances;
use crate::app::binding::Binding;
use crate::app::context::Context;
use crate::app::dialog::Menu;
use crate::app::errand::{FileTask, Reply};
use crate::app::log::Scroll;
use crate::app::pace::{Motion, Pace, Tempo};
use crate::app::screen::{Draft, Layer, Origin, Screen};
use crate::domain::battle::{Battle, Tally};
use crate::domain::engine::{Action, Effect, Id, Life, Outcome, State};
use crate::domain::hunt::Hunt;
use crate::domain::model::scenario::Side;
use crate::domain::text::printable;
use crate::storage::Preferences;
use crate::view::{Gesture, Spot, Text};

pub struct BattleScreen {
    battle: Battle,
    /// A hunt follows each turn of its battle, is saved after it, and is never rewound.
    hunt: Option<Hunt>,
    /// How many turns are shown. Any later ones are the future, until a new choice replaces them.
    cursor: usize,
    /// The state at the cursor.
    state: State,
    /// The furthest that the cursor has been along these turns.
    furthest: usize,
    pace: Pace,
    script: Script,
    /// Set when the cursor has moved, until the script has followed it.
    moved: Option<Arrival>,
    wardrobe: Wardrobe,
    /// Present while a hero is to choose.
    outlook: Option<Outlook>,
    preferences: Preferences,
    hand: Hand,
    /// Present while a turn waits for an answer.
    asking: Option<Asking>,
    delegated: Delegated,
    win_chances: WinChances,
    scroll: Scroll,
    /// Whether the log says why each move was chosen.
    tells_why: bool,
    inspected: Option<Id>,
    /// Counted once the end is reached.
    tallies: Vec<Tally>,
    tally_row: usize,
    /// Whether a choice has been made by hand since the replay was saved.
    has_unsaved_moves: bool,
    /// Set to open on the review of a finished battle.
    reviews_first: bool,
}

/// How the cursor came to where it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Arrival {
    /// By a turn, which is acted out.
    Turn,
    Jump,
}

impl BattleScreen {
    /// Plays a battle from its start, along any turns that it already has.
    pub fn watching(battle: Battle, motion: Motion) -> Self {
        Self {
            state: battle.state_at(0),
            win_chances: WinChances::new(&battle),
            script: Script::of(&battle, 0),
            wardrobe: Wardrobe::of(battle.cast()),
            battle,
            furthest: 0,
            moved: Some(Arrival::Turn),
            outlook: None,
            preferences: Preferences::default(),
            hunt: None,
            cursor: 0,
            pace: Pace::new(motion),
            hand: Hand::default(),
            asking: None,
            delegated: Delegated::default(),
            scroll: Scroll::default(),
            tells_why: false,
            inspected: None,
            tallies: Vec::new(),
            tally_row: 0,
            has_unsaved_moves: false,
            reviews_first: false,
        }
    }

    /// Tonight's battle, from where it was left.
    pub fn hunting(hunt: &Hunt, motion: Motion) -> Option<Self> {
        let mut screen = Self::watching(hunt.battle()?.clone(), motion).by_hand(&[Side::Party]);
        screen.hunt = Some(hunt.clone());
        let lane = hunt.visits().last().map(|(_, visit)| visit.lane);
        hunt.backdrop(hunt.leg(), lane).into_iter().for_each(|it| screen.wardrobe.set_scene(it));
        if screen.battle.turn_count() > 0 {
            screen.seek(usize::MAX);
        }
        screen.pace.change(Tempo::Faster);
        Some(screen)
    }

    /// A finished battle, with its review open over it.
    pub fn reviewing(battle: Battle, motion: Motion) -> Self {
        let mut screen = Self::watching(battle, motion);
        screen.seek(usize::MAX);
        Self { reviews_first: true, ..screen }
    }

    pub fn by_hand(mut self, sides: &[Side]) -> Self {
        for side in sides {
            self.hand.sides[*side as usize] = self.has_heroes(*side);
        }
        self
    }

    fn has_heroes(&self, side: Side) -> bool {
        let lineup = self.battle.cast().lineup();
        lineup.side(side).any(|id| lineup[id].is_played)
    }

    /// How the battle has ended, as of the cursor.
    fn outcome(&self) -> Option<Outcome> {
        self.state.outcome(self.battle.cast().lineup())
    }

    /// The hero who waits for a choice at the keyboard.
    fn chooser(&self) -> Option<Id> {
        let lineup = self.battle.cast().lineup();
        let chooser = self.state.chooser(lineup).filter(|_| self.asking.is_none());
        chooser.filter(|hero| self.hand.sides[lineup[*hero].side as usize])
    }

    fn is_worth_keeping(&self) -> bool {
        self.has_unsaved_moves && self.battle.outcome().is_none()
    }

    fn can_advance(&self) -> bool {
        self.outcome().is_none() && self.chooser().is_none() && self.asking.is_none()
    }

    fn seek(&mut self, turns: usize) {
        self.asking = None;
        self.cursor = turns.min(self.battle.turn_count());
        self.state = self.battle.state_at(self.cursor);
        self.arrive(Arrival::Jump);
    }

    fn arrive(&mut self, arrival: Arrival) {
        (self.moved, self.furthest) = (Some(arrival), self.furthest.max(self.cursor));
        if self.outcome().is_some() {
            self.tallies = self.battle.tallies();
        }
        self.hand.reset();
    }

    /// Forgets every turn after the cursor.
    fn drop_future(&mut self) {
        if self.cursor < self.battle.turn_count() {
            self.battle.rewind_to(self.cursor);
            self.win_chances.forget_after(self.cursor);
            self.furthest = self.cursor;
        }
    }

    /// Shows the next turn: the recorded one, unless `choice` departs from it or there is none.
    fn advance(&mut self, choice: Option<Action>) {
        let recorded = self.battle.events().get(self.cursor).map(|event| event.action);
        // The same choice may be followed by other answers.
        let may_ask = self.battle.cast().lineup().has_rules();
        if recorded.is_none() || choice.is_some_and(|it| may_ask || Some(Some(it)) != recorded) {
            self.drop_future();
            if !self.play_by_hand(choice, Vec::new()) {
                return;
            }
        }
        self.show_next_turn();
    }

    /// Whether the last turn shown was only a start in which nothing happened.
    fn is_after_nothing(&self) -> bool {
        let last = self.battle.events()[..self.cursor].last().filter(|it| it.action.is_none());
        let is_nothing =
            |effect: &Effect| matches!(effect, Effect::RoundBegan | Effect::TurnBegan { .. });
        last.is_some_and(|event| self.battle.effects_of(event).iter().all(is_nothing))
    }

    /// The next turn in which anything happens.
    fn advance_to_news(&mut self) {
        self.advance(None);
        while self.can_advance() && self.is_after_nothing() {
            self.advance(None);
        }
    }

    fn show_next_turn(&mut self) {
        let Some(event) = self.battle.events().get(self.cursor) else { return };
        for effect in self.battle.effects_of(event) {
            self.state.apply(self.battle.cast().lineup(), effect);
        }
        self.cursor += 1;
        self.arrive(Arrival::Turn);
    }

    fn play(&mut self, choice: Option<Action>) -> bool {
        if let Some(hunt) = &mut self.hunt {
            hunt.play(choice);
        }
        self.battle.play(choice).is_some()
    }

    /// Saves a hunt that has changed, and asks for whatever figures the new moment lacks.
    fn follow_up(&mut self, turns_before: usize, cx: &mut Context<'_, Self>) {
        if self.battle.turn_count() != turns_before {
            self.save_hunt(cx);
        }
        self.preferences = cx.preferences();
        self.restage();
        self.win_chances.look(&self.battle, self.cursor, cx);
        self.consult(cx);
    }

    /// Works out anew what follows from the cursor and the selected move, so that no frame has to.
    fn restage(&mut self) {
        if let Some(arrival) = self.moved.take() {
            (self.script, self.outlook) = (Script::of(&self.battle, self.cursor), None);
            if self.preferences.compact {
                self.script.drop_banners();
            }
            match arrival {
                Arrival::Turn => self.pace.act(self.script.beats()),
                Arrival::Jump => self.pace.settle(),
            }
        }
        let selected = self.selected_action();
        if selected != self.outlook.as_ref().map(|outlook| outlook.action) {
            let (names, known) = ((&**self.battle.cast(), &self.wardrobe), self.outlook.take());
            self.outlook = selected.map(|action| {
                let threat = known.map_or_else(|| Threat::of(names, &self.state), |it| it.threat);
                Outlook::of(names, &self.state, action, threat)
            });
            self.hand.rows = self.menu_rows();
        }
    }

    /// The party, and the foes of this wave.
    fn present(&self) -> impl Iterator<Item = Id> {
        Side::BOTH.into_iter().flat_map(|side| self.in_sight(&self.state, side))
    }

    /// Those of a side in this wave, but for any who could be summoned and are not there.
    fn in_sight(&self, state: &State, side: Side) -> Vec<Id> {
        let lineup = self.battle.cast().lineup();
        let is_uncalled = |id: &Id| {
            lineup[*id].footing.reserve.is_some()
                && matches!(state[*id].life, Life::Coming | Life::Gone)
        };
        state.present(lineup, side).filter(|id| !is_uncalled(id)).collect()
    }

    fn save_hunt(&self, cx: &mut Context<'_, Self>) {
        if let Some(hunt) = &self.hunt {
            cx.store(FileTask::SaveHunt(Box::new(hunt.clone())));
        }
    }
}

impl Screen for BattleScreen {
    type Command = Command;
    type Output = Hunt;

    fn bindings(&self) -> Vec<Binding<Command>> {
        self.commands()
    }

    fn open(&mut self, cx: &mut Context<'_, Self>) {
        self.follow_up(self.battle.turn_count(), cx);
        if self.reviews_first {
            self.run_command(Command::Review, cx);
        }
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        let turns = self.battle.turn_count();
        self.run_command(command, cx);
        self.follow_up(turns, cx);
    }

    fn back(&mut self, cx: &mut Context<'_, Self>) {
        if self.inspected.is_some() || self.scroll.picked.is_some() {
            (self.inspected, self.scroll) = (None, Scroll::default());
        } else if self.is_worth_keeping() {
            cx.offer(
                Menu::new("Leave this battle?")
                    .saying("Your moves are kept only in a replay.")
                    .entry("Stay", "", Command::Stay)
                    .keyed('s', "Save the replay", "to play on from later", Command::Save)
                    .on_escape("Leave", "", Command::Leave),
            );
        } else if self.hunt.is_some() && self.outcome().is_none() {
            cx.offer(
                Menu::new("Leave the hunt for now?")
                    .saying("It is saved, and goes on from this turn.")
                    .entry("Stay", "", Command::Stay)
                    .on_escape("Leave", "", Command::Leave),
            );
        } else {
            self.run_command(Command::Leave, cx);
        }
    }

    fn receive(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::Forecast(chances) => {
                self.win_chances.learn(chances);
                self.win_chances.look(&self.battle, self.cursor, cx);
            }
            Reply::Advice(advice) => self.hear(advice),
            Reply::Saved(id) if id.path().extension().is_some_and(|it| it == "toml") => {
                cx.inform("This moment is saved in Scenarios.");
            }
            Reply::Saved(id) => {
                self.has_unsaved_moves = false;
                cx.inform(format!(
                    "Saved in Replays, as {}",
                    printable(&id.path().to_string_lossy())
                ));
            }
            Reply::Failed(error) => cx.warn(format!("Not saved: {error}")),
            _ => {}
        }
    }

    fn next_tick(&self) -> Option<Duration> {
        self.pace.next_tick(self.can_advance())
    }

    fn tick(&mut self, elapsed: Duration, cx: &mut Context<'_, Self>) {
        let turns = self.battle.turn_count();
        for _ in 0..self.pace.pass(elapsed, self.can_advance()) {
            if self.can_advance() {
                self.advance_to_news();
            }
        }
        self.follow_up(turns, cx);
    }

    fn show(&self) -> Layer {
        Layer::Page(self.page())
    }

    fn draft(&self) -> Option<Draft> {
        let unsaved = self.is_worth_keeping().then(|| "the battle that you are playing".into());
        Some(Draft { origin: Origin::NeverShelved, unsaved })
    }

    fn glossary(&self) -> Vec<(Text, &'static str)> {
        marks::glossary()
    }

    fn names(&self) -> Vec<(String, String)> {
        self.names_explained()
    }

    fn pointed(&self, gesture: Gesture, spot: Spot) -> Option<Command> {
        self.command_at_spot(gesture, spot)
    }
}
