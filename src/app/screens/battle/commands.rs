//! What a battle can be told to do.

use super::{Arrival, BattleScreen, Wardrobe, WinChances};
use crate::app::binding::Step;
use crate::app::context::Context;
use crate::app::dialog::Prompt;
use crate::app::errand::FileTask;
use crate::app::log::Scroll;
use crate::app::pace::Tempo;
use crate::app::screens::review::ReviewScreen;
use crate::domain::battle::Battle;
use crate::domain::engine::{Action, Id};
use crate::domain::model::scenario::Side;
use crate::domain::schema::field::{parse_whole, range_rule};
use crate::narration::action_label;
use crate::storage::Preferences;

/// What a player says when a rule asks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Use,
    Keep,
    /// As automatic play would, now and for the rest of the battle.
    Delegate,
}

#[derive(Debug, Clone, Copy)]
pub enum Command {
    Pause,
    Tempo(Tempo),
    Hurry,
    Forward,
    Backward,
    ToStart,
    ToEnd,
    AskForRound,
    ToRound(u32),
    ToPickedLine,
    /// Go to just before this turn, and take over whoever played it.
    Retry(usize),
    Undo,
    PlayOn(Dice),
    Restart(Dice),
    TakeOver(Side),
    Select(Step),
    Aim(Step),
    Level(Step),
    SelectAnswer(Step),
    Answer(Answer),
    Consider(Action),
    Choose(Action),
    /// Say why the move in this row cannot be made.
    Refuse(usize),
    /// Select a move that is not aimed at the target, and say so before it is made.
    Stray(Action),
    Coach,
    /// Turn the coach on, and mark the hunt's score.
    HireCoach,
    AskToRun,
    Run,
    Inspect(Step),
    InspectOne(Option<Id>),
    Scroll(Step),
    PickLine(usize),
    ToTurn(usize),
    SwitchView,
    TellWhy,
    ScrollSummary(Step),
    Review,
    Save,
    SaveMoment,
    Stay,
    Leave,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dice {
    Same,
    Fresh,
}

impl BattleScreen {
    pub(super) fn run_command(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        if matches!(
            command,
            Command::TakeOver(_)
                | Command::AskToRun
                | Command::ToEnd
                | Command::ToRound(_)
                | Command::Leave
        ) {
            self.answer_the_rest();
        }
        // A player who is ready does not wait for the stage.
        if matches!(
            command,
            Command::Select(_) | Command::Aim(_) | Command::Consider(_) | Command::Coach
        ) {
            self.pace.settle();
        }
        match command {
            Command::Pause => self.pace.toggle(),
            Command::Tempo(tempo) => self.pace.change(tempo),
            Command::Hurry => {
                // If those played by hand are dead, this runs to the end.
                while self.can_advance() {
                    self.advance(None);
                }
                self.arrive(Arrival::Jump);
            }
            Command::Forward => self.step_forward(cx),
            Command::Backward => self.pause_at(self.cursor.saturating_sub(1)),
            Command::ToStart => self.pause_at(0),
            Command::ToEnd => {
                while self.play(None) {}
                self.scroll = Scroll::default();
                self.seek(usize::MAX);
            }
            Command::AskForRound => cx.offer(self.round_prompt()),
            Command::ToRound(round) => {
                while self.battle.state().round() < round && self.play(None) {}
                self.pause_at(self.battle.turns_before_round(round));
            }
            Command::ToPickedLine => {
                let line = self.scroll.picked.unwrap_or(0) + 1;
                self.pause_at(line.saturating_sub(self.opening_length()));
            }
            Command::Retry(turn) => self.retry(turn),
            Command::Undo => self.undo(),
            Command::PlayOn(dice) => self.play_on(dice, cx),
            Command::Restart(Dice::Same) => {
                self.pause_at(0);
                self.play_on(Dice::Same, cx);
            }
            Command::Restart(Dice::Fresh) => {
                let battle = Battle::new(self.battle.cast().scenario(), cx.fresh_seed());
                self.win_chances = WinChances::new(&battle);
                self.wardrobe = Wardrobe::of(battle.cast());
                (self.battle, self.furthest) = (battle, 0);
                self.set_coach(self.hand.has_coach());
                self.pause_at(0);
                self.arrive(Arrival::Turn);
                self.pace.restart();
            }
            Command::TakeOver(side) => {
                self.hand.sides[side as usize] ^= true;
                self.pace.playing |= self.chooser().is_none();
            }
            Command::Select(step) => self.select(step),
            Command::Aim(step) => {
                let unreached =
                    self.selected_action().map(|it| self.beyond_reach(it)).unwrap_or_default();
                match self.reach_in_words(&unreached).filter(|_| self.aims().len() == 1) {
                    Some(why) => cx.inform(format!("Out of reach: {why}.")),
                    None => self.aim(step),
                }
            }
            Command::Level(step) => self.change_level(step),
            Command::SelectAnswer(step) => self.select_answer(step),
            Command::Answer(answer) => self.answer(answer),
            Command::Consider(action) => self.consider(action),
            Command::Choose(action) => {
                self.retire_hint(cx);
                self.choose(action);
            }
            Command::Refuse(row) => cx.inform(&self.hand.rows[row].refusal),
            Command::Stray(action) => {
                let label = action_label(self.battle.cast(), self.state.actor(), action);
                cx.inform(format!("Not on your target: press again for {label}."));
                self.pace.settle();
                self.consider(action);
            }
            Command::TellWhy => self.tells_why ^= true,
            Command::InspectOne(id) => self.inspected = id,
            Command::PickLine(entry) => self.scroll.picked = Some(entry),
            Command::ToTurn(turns) => self.pause_at(turns),
            Command::SwitchView => {
                cx.prefer(Preferences { compact: !self.preferences.compact, ..self.preferences });
                self.moved = Some(Arrival::Jump);
            }
            Command::Coach => self.toggle_coach(cx),
            Command::AskToRun => self.ask_to_run(cx),
            Command::Run => self.run_away(cx),
            Command::HireCoach => self.hire_coach(cx),
            Command::Inspect(step) => {
                // One place past the last combatant stands for nobody.
                let all = Vec::from_iter(self.present());
                let place = all.iter().position(|id| Some(*id) == self.inspected);
                self.inspected =
                    all.get(step.around(place.unwrap_or(all.len()), all.len() + 1)).copied();
            }
            Command::Scroll(step) => self.scroll.step(step, self.log_length()),
            Command::ScrollSummary(step) => self.scroll_summary(step),
            Command::Review => {
                let review = ReviewScreen::new(self.battle.clone(), &self.win_chances);
                match self.hunt {
                    Some(_) => cx.ask(review.without_retries(), |_| Command::Stay),
                    None => cx.ask(review, Command::Retry),
                }
            }
            Command::Save => cx.store(FileTask::SaveReplay(Box::new(self.battle.clone()))),
            Command::SaveMoment => match self.battle.moment(self.cursor) {
                Ok(scenario) => cx.store(FileTask::SaveScenario(None, scenario)),
                Err(why) => cx.warn(format!("Not here: {why}.")),
            },
            Command::Stay => {}
            Command::Leave => match self.hunt.clone() {
                Some(hunt) => cx.finish(hunt),
                None => cx.close(),
            },
        }
    }

    fn pause_at(&mut self, turns: usize) {
        (self.pace.playing, self.scroll) = (false, Scroll::default());
        self.seek(turns);
    }

    fn step_forward(&mut self, cx: &mut Context<'_, Self>) {
        if self.chooser().is_some() && self.cursor == self.battle.turn_count() {
            return cx.inform("It is your move: choose an action, or press t for automatic play.");
        }
        self.pace.playing = false;
        if self.outcome().is_none() && self.asking.is_none() {
            self.advance_to_news();
        }
    }

    fn play_on(&mut self, dice: Dice, cx: &mut Context<'_, Self>) {
        self.asking = None;
        self.drop_future();
        if dice == Dice::Fresh {
            self.battle.reseed(cx.fresh_seed());
        }
        self.pace.restart();
    }

    fn retry(&mut self, turn: usize) {
        self.pause_at(turn.saturating_sub(1));
        let side = self.battle.cast()[self.state.actor()].side;
        let side = if self.battle.cast().lineup()[self.state.actor()].is_played {
            side
        } else {
            side.enemy()
        };
        self.hand.sides[side as usize] = self.has_heroes(side);
    }

    fn undo(&mut self) {
        let lineup = self.battle.cast().lineup();
        let by_hand = |id: Id| lineup[id].is_played && self.hand.sides[lineup[id].side as usize];
        let last = self.battle.events()[..self.cursor]
            .iter()
            .rposition(|event| event.action.is_some() && by_hand(event.actor));
        if let Some(turns) = last {
            self.pause_at(turns);
        }
    }

    fn round_prompt(&self) -> Prompt<Command> {
        let lineup = self.battle.cast().lineup();
        let most = lineup.round_limit() * u32::from(lineup.wave_count());
        let last = self.battle.outcome().map_or(most, |end| end.rounds);
        let rounds = 1..=i64::from(last);
        let now = self.state.round().min(last);
        Prompt::new(
            "Go to a round",
            "A round that is still to come is played automatically.",
            now,
            move |text| {
                let round = parse_whole(text).filter(|round| rounds.contains(round));
                let error = || format!("The round {}.", range_rule(&rounds));
                round.map(|round| Command::ToRound(round as u32)).ok_or_else(error)
            },
        )
    }
}
