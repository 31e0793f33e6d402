//! Raising heroes by a level, and showing what is new.

use crate::app::binding::{Binding, Step, bind};
use crate::app::context::Context;
use crate::app::key::Key;
use crate::app::screen::{Layer, Screen};
use crate::domain::d20::LEVELS;
use crate::domain::d20::words::news;
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::view::{Popup, Text, Tone};

/// Whether it has a level, and can gain one.
pub fn can_rise(member: &Member) -> bool {
    member.level().is_some_and(|level| LEVELS.contains(&i64::from(level + 1)))
}

/// The members with each that can rise one level higher, and what that brings them.
pub fn raise(members: &[Member], content: &Content) -> Result<(Vec<Member>, WhatIsNew), String> {
    let (mut all, mut pages) = (Vec::new(), Vec::new());
    for old in members {
        let Some((hero, choices)) =
            old.hero().and_then(|it| Some((it, it.choices()?))).filter(|_| can_rise(old))
        else {
            all.push(old.clone());
            continue;
        };
        let mut higher = choices.at_level(choices.level() + 1);
        if choices.name == choices.career() {
            higher.name = higher.career();
        }
        let new =
            higher.rebuild(old, content).map_err(|fault| format!("{}: {fault}", old.name()))?;
        let line = |(heading, sentence)| {
            Text::new(Tone::Accent, heading).then(Tone::Plain, format!("  {sentence}"))
        };
        let lines = new.hero().map(|new| news(hero, new)).unwrap_or_default().into_iter().map(line);
        pages.push((format!("{} reaches level {}", old.name(), higher.level()), lines.collect()));
        all.push(new);
    }
    match pages.is_empty() {
        true => Err("Only a hero with a level under 20 can gain one.".into()),
        false => Ok((all, WhatIsNew { pages, shown: 0 })),
    }
}

/// A page for each hero who has risen.
pub struct WhatIsNew {
    pages: Vec<(String, Vec<Text>)>,
    shown: usize,
}

impl Screen for WhatIsNew {
    type Command = Step;
    type Output = ();

    fn bindings(&self) -> Vec<Binding<Step>> {
        let name = if self.shown + 1 < self.pages.len() { "next hero" } else { "done" };
        let on = bind(Key::Enter, name, "Go on; ← goes back a hero", Step::Next);
        vec![on.also(Key::Right, Step::Next).also(Key::Left, Step::Previous)]
    }

    fn run(&mut self, step: Step, cx: &mut Context<'_, Self>) {
        if step == Step::Next && self.shown + 1 == self.pages.len() {
            cx.close();
        }
        self.shown = step.from(self.shown, self.pages.len());
    }

    fn show(&self) -> Layer {
        let (mut title, message) = self.pages[self.shown].clone();
        if self.pages.len() > 1 {
            title += &format!(" ({} of {})", self.shown + 1, self.pages.len());
        }
        Layer::Popup(Popup { title, message, list: None, input: None, error: None })
    }
}
