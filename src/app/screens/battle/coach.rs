//! The coach at a player's side: asking it, and what it says in the menu.

use std::sync::{Arc, Mutex};

use super::BattleScreen;
use super::commands::Command;
use crate::analysis::{Advice, Basis, Coach, Patience};
use crate::app::context::Context;
use crate::app::describe::chance_meter;
use crate::app::dialog::Menu;
use crate::app::errand::{Job, Lane};
use crate::domain::engine::Action;
use crate::narration;
use crate::view::{Icon, Text, Tone};

/// Above this, sampled chances are too near to tell apart.
const WON: f64 = 0.995;

#[derive(Default)]
pub struct Coaching {
    /// Present while the coach is on.
    coach: Option<Arc<Mutex<Coach>>>,
    answer: Answer,
}

#[derive(Default)]
enum Answer {
    #[default]
    Unasked,
    Awaited,
    /// With its reason in words.
    Given(Box<Advice>, String),
}

impl Coaching {
    pub fn is_on(&self) -> bool {
        self.coach.is_some()
    }

    /// For a new moment of the battle.
    pub fn reset(&mut self) {
        self.answer = Answer::Unasked;
    }

    pub fn advice(&self) -> Option<&Advice> {
        match &self.answer {
            Answer::Given(advice, _) => Some(advice),
            _ => None,
        }
    }
}

/// Asks before the coach first marks a hunt's score.
pub fn before_coaching<T>(yes: T) -> Menu<T> {
    let price = "It shows your chances. That costs no points, but the score is marked as coached.";
    Menu::confirm("Ask the coach?", "Ask it", yes).saying(price)
}

/// `20-62%`, or `95%+`. A sampled chance is that of the best play that was found, and better may exist.
fn range((low, high): (f64, f64)) -> String {
    match high < 1.0 {
        true => format!("{:.0}-{:.0}%", 100.0 * low, 100.0 * high),
        false => format!("{:.0}%+", 100.0 * low),
    }
}

impl BattleScreen {
    pub(super) fn toggle_coach(&mut self, cx: &mut Context<'_, Self>) {
        match &self.hunt {
            Some(hunt) if !hunt.was_coached() => {
                cx.offer(before_coaching(Command::HireCoach));
            }
            _ => self.set_coach(!self.hand.coaching.is_on()),
        }
    }

    pub(super) fn hire_coach(&mut self, cx: &mut Context<'_, Self>) {
        self.hunt.iter_mut().for_each(|hunt| hunt.note_coach());
        self.save_hunt(cx);
        self.set_coach(true);
    }

    /// A coach that is turned on is a new one, for the battle as it is now cast.
    pub(super) fn set_coach(&mut self, is_on: bool) {
        let hire = || {
            let of_hunt = self.hunt.as_ref().and_then(|hunt| Coach::of_hunt(hunt, Patience::ASKED));
            of_hunt.unwrap_or_else(|| Coach::new(Arc::clone(self.battle.cast()), Patience::ASKED))
        };
        let coach = is_on.then(hire).map(|coach| Arc::new(Mutex::new(coach)));
        self.hand.coaching = Coaching { coach, answer: Answer::Unasked };
    }

    /// Asks the coach about this moment, if it is on and a hero is to choose.
    pub(super) fn consult(&mut self, cx: &mut Context<'_, Self>) {
        let is_choice = self.chooser().is_some();
        let Coaching { coach, answer } = &mut self.hand.coaching;
        match (coach.as_ref().filter(|_| is_choice), &answer) {
            (Some(coach), Answer::Unasked) => {
                cx.compute(Job::Advise(Arc::clone(coach), Box::new(self.state.clone())));
                *answer = Answer::Awaited;
            }
            (Some(_), _) => {}
            (None, _) => {
                cx.cancel(Lane::Study);
                *answer = Answer::Unasked;
            }
        }
    }

    /// Each answer of the coach takes the place of its last.
    pub(super) fn hear(&mut self, advice: Advice) {
        if matches!(self.hand.coaching.answer, Answer::Unasked) {
            return;
        }
        let (action, then) = (advice.recommended, &advice.follow_up);
        let plan = narration::plan(
            self.battle.cast(),
            &self.state,
            action,
            &then.moves,
            then.first_felled,
        );
        self.hand.coaching.answer = Answer::Given(Box::new(advice), plan);
        self.hand.rows = self.menu_rows();
    }

    pub(super) fn coach_reason(&self) -> Text {
        match &self.hand.coaching.answer {
            Answer::Given(_, reason) => Text::badge(Tone::Accent, Icon::Star, reason),
            _ => Text::default(),
        }
    }

    pub(super) fn coach_status(&self) -> Text {
        let is_won = |advice: &Advice| {
            advice.carried.iter().all(Option::is_none)
                && advice.chances.iter().all(|(_, it)| !it.is_exact() && it.chance() > WON)
        };
        Text::muted(match &self.hand.coaching.answer {
            Answer::Unasked => String::new(),
            Answer::Awaited => "the coach is thinking…".into(),
            Answer::Given(advice, _) if is_won(advice) => "coach: sampled, any move will do".into(),
            Answer::Given(advice, _) => format!("coach: {}", advice.basis.describe()),
        })
    }

    /// The chance after `action`, and what a win then leaves.
    pub(super) fn coach_figure(&self, action: Action) -> Text {
        let Some(advice) = self.hand.coaching.advice() else { return Text::default() };
        let figure = match (advice.range_after(action), advice.basis) {
            (Some(ends), Basis::Searched(_)) => {
                Text::new(Tone::Strong, format!(" {}", range(ends)))
            }
            _ => chance_meter(advice.chance_after(action).as_ref(), 0),
        };
        let kept = advice.carried_after(action).map(|kept| format!(" keeps {kept:.0}"));
        let figure = figure.then(Tone::Good, kept.unwrap_or_default());
        match advice.recommended == action {
            true => Text::default().icon(Tone::Accent, Icon::Star).append(figure),
            false => Text::plain(" ").append(figure),
        }
    }
}
