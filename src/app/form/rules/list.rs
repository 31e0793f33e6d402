//! Some rules, in the order in which they are looked at.

use crate::app::binding::{Binding, Step, bind, bind_all, letter};
use crate::app::context::Context;
use crate::app::describe::page;
use crate::app::form::known::Known;
use crate::app::form::screen::Form;
use crate::app::form::walked::{Part, Walked};
use crate::app::key::Key;
use crate::app::screen::{Draft, Layer, Origin, Screen};
use crate::domain::model::moves::limits;
use crate::domain::model::rules::{Moment, Rule};
use crate::domain::schema::keys::RULE;
use crate::narration::explain::RuleText;
use crate::view::{Body, BrowserView, List, Text};

/// Hands back the rules as they then are. Leaving it keeps the changes.
pub struct RuleList {
    holder: String,
    rules: Vec<Rule>,
    known: Known,
    undo: Vec<Vec<Rule>>,
    selected: usize,
}

pub enum Command {
    Move(Step),
    Make,
    Copy,
    Edit,
    /// In the place of the selected one, or else at the end.
    Take {
        rule: Box<Rule>,
        replaces: bool,
    },
    Remove,
    Shift(Step),
    Undo,
    Done,
}

impl RuleList {
    pub fn new(holder: &str, rules: Vec<Rule>, known: Known) -> Self {
        Self { holder: holder.to_owned(), rules, known, undo: Vec::new(), selected: 0 }
    }

    fn edit(&self, start: Rule, replaces: bool, cx: &mut Context<'_, Self>) {
        let mut known = self.known.clone();
        RULE.walk(&start, &mut |_, datum| known.learn_from(datum));
        let form = Form::new(Walked { start, known });
        cx.ask(form, move |rule| Command::Take { rule: Box::new(rule), replaces });
    }
}

impl Screen for RuleList {
    type Command = Command;
    type Output = Vec<Rule>;

    fn bindings(&self) -> Vec<Binding<Command>> {
        let shifts = [(Key::Char('K'), Step::Previous), (Key::Char('J'), Step::Next)];
        let shifts = shifts.map(|(key, step)| (key, Command::Shift(step)));
        vec![
            letter('n', "new", "Make a rule", Command::Make),
            letter('e', "edit", "Edit this rule; also Enter", Command::Edit)
                .also(Key::Enter, Command::Edit),
            bind_all(shifts, "reorder", "Move it up or down the list"),
            letter('d', "remove", "Remove this rule", Command::Remove)
                .also(Key::Delete, Command::Remove),
            letter('c', "copy", "Make a new rule from this one", Command::Copy),
            letter('u', "undo", "Undo the last change", Command::Undo),
            bind(
                Key::Ctrl('s'),
                "done",
                "Take these rules back to the form; also Esc",
                Command::Done,
            ),
            Step::binding("move", Command::Move),
        ]
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        let (before, place) = (self.rules.clone(), self.selected);
        match (command, before.get(place).cloned()) {
            (Command::Move(step), _) => self.selected = step.from(place, before.len()),
            (Command::Make | Command::Copy, _) if before.len() >= limits::RULES => {
                cx.warn(format!("A list may have at most {} rules.", limits::RULES));
            }
            (Command::Make, _) | (Command::Edit, None) => {
                self.edit(Rule::on("", Moment::Hits), false, cx)
            }
            (Command::Copy, Some(rule)) => self.edit(rule, false, cx),
            (Command::Edit, Some(rule)) => self.edit(rule, true, cx),
            (Command::Take { rule, replaces: true }, Some(_)) => self.rules[place] = *rule,
            (Command::Take { rule, .. }, _) => {
                self.selected = before.len();
                self.rules.push(*rule);
            }
            (Command::Remove, Some(rule)) => {
                self.rules.remove(place);
                cx.inform(format!("Removed {}. u brings it back.", rule.title()));
            }
            (Command::Shift(step), Some(_)) => {
                self.selected = step.from(place, before.len());
                self.rules.swap(place, self.selected);
            }
            (Command::Undo, _) => {
                self.rules = self.undo.pop().unwrap_or(before);
                self.selected = place.min(self.rules.len().saturating_sub(1));
                return;
            }
            (Command::Done, _) => cx.finish(before.clone()),
            (_, None) => {}
        }
        self.undo.extend((self.rules != before).then_some(before));
        self.selected = self.selected.min(self.rules.len().saturating_sub(1));
    }

    fn back(&mut self, cx: &mut Context<'_, Self>) {
        self.run(Command::Done, cx);
    }

    fn show(&self) -> Layer {
        let row = |place: usize| {
            let rule = &self.rules[place];
            vec![
                Text::plain(rule.title()),
                Text::muted(RuleText::new(rule, &self.known.own).summary()),
            ]
        };
        let list = List::new(self.rules.len(), self.selected, row)
            .titled("In the order in which they are looked at")
            .or_else_say(
                "None yet. Press n to make one: more damage on a hit, an aura, a reaction.",
            );
        let detail =
            self.rules.get(self.selected).map(|it| it.card(&self.known)).unwrap_or_default();
        let view = BrowserView { filter: None, list, detail, odds: None, problems: Vec::new() };
        let title = if self.holder.is_empty() {
            "Rules".into()
        } else {
            format!("The rules of {}", self.holder)
        };
        Layer::Page(page(title, Text::default(), Body::Browser(view)))
    }

    fn draft(&self) -> Option<Draft> {
        let work = format!("the rules of \"{}\"", self.holder);
        Some(Draft {
            origin: Origin::NeverShelved,
            unsaved: (!self.undo.is_empty()).then_some(work),
        })
    }
}
