//! Some rules, in the order in which they are looked at.

use crate::app::context::Context;
use crate::app::form::known::Known;
use crate::app::form::list_editor::{Command, Items, ListEditor, Start};
use crate::app::form::screen::Form;
use crate::app::form::walked::{Part, Walked};
use crate::domain::model::moves::limits;
use crate::domain::model::rules::{Moment, Rule};
use crate::domain::schema::keys::RULE;
use crate::narration::explain::RuleText;
use crate::view::{BrowserView, List, Text};

pub type RuleList = ListEditor<Rules>;

pub struct Rules {
    holder: String,
    known: Known,
}

impl RuleList {
    pub fn new(holder: &str, rules: Vec<Rule>, known: Known) -> Self {
        Self::of(Rules { holder: holder.to_owned(), known }, rules)
    }
}

impl Items for Rules {
    type Holder = Vec<Rule>;
    /// A rule that is back from its form.
    type Command = (Box<Rule>, Start);
    const PLURAL: &str = "rules";
    const MOST: usize = limits::RULES;

    fn holder_name<'a>(&'a self, _: &'a Vec<Rule>) -> &'a str {
        &self.holder
    }

    fn count(rules: &Vec<Rule>) -> usize {
        rules.len()
    }

    fn swap(rules: &mut Vec<Rule>, one: usize, other: usize) {
        rules.swap(one, other);
    }

    fn remove(rules: &mut Vec<Rule>, place: usize) -> Result<String, String> {
        Ok(rules.remove(place).title().to_string())
    }

    fn open_form(list: &RuleList, from: Start, cx: &mut Context<'_, RuleList>) {
        let selected = list.holder.get(list.selected).filter(|_| from != Start::Blank);
        let start = selected.cloned().unwrap_or_else(|| Rule::on("", Moment::Hits));
        let mut known = list.items.known.clone();
        RULE.walk(&start, &mut |_, datum| known.learn_from(datum));
        cx.ask(Form::new(Walked { start, known }), move |rule| Command::Own((rule.into(), from)));
    }

    fn run(list: &mut RuleList, (rule, from): Self::Command, _: &mut Context<'_, RuleList>) {
        list.change(|rules, selected| match from {
            Start::Selected => rules[*selected] = *rule,
            Start::Blank | Start::CopyOfSelected => {
                *selected = rules.len();
                rules.push(*rule);
            }
        });
    }

    fn view(editor: &RuleList) -> (Text, BrowserView) {
        let (rules, known) = (&editor.holder, &editor.items.known);
        let row = |place: usize| {
            let summary = RuleText::new(&rules[place], &known.own).summary();
            vec![Text::plain(rules[place].title()), Text::muted(summary)]
        };
        let list = List::new(rules.len(), editor.selected, row)
            .titled("In the order in which they are looked at")
            .or_else_say(
                "None yet. Press n to make one: more damage on a hit, an aura, a reaction.",
            );
        let detail = rules.get(editor.selected).map(|it| it.card(known)).unwrap_or_default();
        (Text::default(), BrowserView { list, detail, ..BrowserView::default() })
    }
}
