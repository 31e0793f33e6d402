//! Asking a player before a rule spends something.

use rustc_hash::FxHashSet;

use super::commands::{Answer, Command};
use super::{Arrival, BattleScreen};
use crate::app::binding::{Binding, Step, bind, bind_all, letter};
use crate::app::key::Key;
use crate::domain::battle::Pending;
use crate::domain::engine::{Action, Id, Question};
use crate::domain::text::counted;
use crate::narration::explain::{RuleText, condition_sentence};
use crate::narration::{outlay, situation};
use crate::view::{HandView, MoveRow, Text, Tone, Wordings};

const ANSWERS: [(Answer, char); 3] =
    [(Answer::Use, 'y'), (Answer::Keep, 'n'), (Answer::Delegate, 'a')];

/// A turn that waits for an answer. It is played again from its start, with the same dice.
pub struct Asking {
    choice: Option<Action>,
    answers: Vec<bool>,
    pub pending: Box<Pending>,
    row: usize,
}

/// The rules that a player has left to automatic play, by their owners and names.
pub type Delegated = FxHashSet<(Id, String)>;

impl BattleScreen {
    fn rule_of(&self, question: &Question) -> (Id, String) {
        (question.who, self.battle.cast().lineup()[question.who].rule(question.rule).name.clone())
    }

    /// Plays a new turn as far as its next question. Says whether it is over.
    pub(super) fn play_by_hand(&mut self, choice: Option<Action>, mut answers: Vec<bool>) -> bool {
        let (cast, sides) = (self.battle.cast().clone(), self.hand.sides);
        let by_hand = move |id: Id| sides[cast[id].side as usize];
        while let Err(pending) = self.battle.play_asking(choice, &by_hand, &answers) {
            let is_advised = pending.question.is_advised;
            if !self.delegated.contains(&self.rule_of(&pending.question)) {
                self.pace.settle();
                self.asking =
                    Some(Asking { choice, answers, pending, row: usize::from(!is_advised) });
                return false;
            }
            answers.push(is_advised);
        }
        if let Some(hunt) = &mut self.hunt {
            hunt.play_answered(choice, &by_hand, &answers);
        }
        true
    }

    pub(super) fn answer(&mut self, answer: Answer) {
        let Some(Asking { choice, mut answers, pending, .. }) = self.asking.take() else { return };
        answers.push(match answer {
            Answer::Delegate => pending.question.is_advised,
            _ => answer == Answer::Use,
        });
        if answer == Answer::Delegate {
            self.delegated.insert(self.rule_of(&pending.question));
        }
        self.has_unsaved_moves = self.hunt.is_none();
        if self.play_by_hand(choice, answers) {
            self.show_next_turn();
        }
    }

    /// Ends a waiting turn as automatic play would. Its dice have been seen, so it is not taken back.
    pub(super) fn answer_the_rest(&mut self) {
        while let Some(asking) = &self.asking {
            self.answer(if asking.pending.question.is_advised {
                Answer::Use
            } else {
                Answer::Keep
            });
            self.arrive(Arrival::Jump);
        }
    }

    pub(super) fn select_answer(&mut self, step: Step) {
        self.asking
            .iter_mut()
            .for_each(|asking| asking.row = step.around(asking.row, ANSWERS.len()));
    }

    /// The answer that is so many rows from the selected one.
    pub(super) fn answer_at(&self, steps: isize) -> Option<Answer> {
        Some(ANSWERS.get(self.asking.as_ref()?.row.checked_add_signed(steps)?)?.0)
    }

    pub(super) fn answer_commands(&self, asking: &Asking) -> Vec<Binding<Command>> {
        let rows = [(Key::Up, Step::Previous), (Key::Down, Step::Next)];
        let help = "Leave this rule to automatic play for the rest of the battle";
        vec![
            bind(
                Key::Enter,
                "answer",
                "Give the selected answer",
                Command::Answer(ANSWERS[asking.row].0),
            ),
            letter('y', "use it", "Pay for the rule, and let it act", Command::Answer(Answer::Use)),
            letter('n', "keep it", "Do without the rule this time", Command::Answer(Answer::Keep)),
            letter('a', "stop asking", help, Command::Answer(Answer::Delegate)),
            bind_all(
                rows.map(|(key, step)| (key, Command::SelectAnswer(step))),
                "answers",
                "Choose an answer",
            )
            .quiet(),
        ]
    }

    /// The answers, and what the rule would do.
    pub(super) fn question_menu(&self, asking: &Asking) -> HandView {
        let (cast, Pending { question, state, .. }) = (self.battle.cast(), &*asking.pending);
        let (lineup, who) = (cast.lineup(), question.who);
        let rule = lineup[who].rule(question.rule);
        let text = RuleText::new(&rule.row, self.moves_of(who));
        let left = rule
            .uses
            .map(|uses| format!("{} left", counted(state.counter(lineup, who, uses), "use")));
        let price =
            outlay(rule, question.level).or(text.price()).map(|price| format!("costs {price}"));
        let price = Text::new(Tone::Magic, price.unwrap_or_default())
            .and(Text::muted(left.unwrap_or_default()));
        let advice = if question.is_advised { "use it now" } else { "keep it now" };
        let rows = [
            ("Use it", price),
            ("Keep it", self.pools(who, state).fold(Text::default(), Text::and)),
            ("Stop asking", Text::muted(format!("automatic play decides, and would {advice}"))),
        ];
        let row = |((name, gist), (_, key)): ((&str, Text), (Answer, char))| MoveRow {
            key: Some(key),
            name: Text::plain(name),
            gist: gist.into(),
            ..MoveRow::default()
        };
        let situation = Text::new(Tone::Strong, situation(cast, question));
        let about =
            situation.clone().and(Text::plain(format!("With {}, {}.", rule.name, text.outcome())));
        let meanings = text.conditions().into_iter().map(|it| Text::muted(condition_sentence(it)));
        let in_full = Text::joined([about.clone()].into_iter().chain(meanings), " ");
        HandView {
            title: self
                .wardrobe
                .brief_name(who)
                .and(Text::new(Tone::Accent, format!("{}?", rule.name))),
            rows: rows.into_iter().zip(ANSWERS).map(row).collect(),
            selected: asking.row,
            note: Wordings(vec![in_full, about, situation]),
            is_note_needed: true,
            longest: [0, ANSWERS.len()],
            ..HandView::default()
        }
    }
}
