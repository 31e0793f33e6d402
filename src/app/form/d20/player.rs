//! The player form, which makes a d20 hero as soon as it is given a level.

use std::cell::RefCell;

use super::{Builder, damage_against, sheet_card, usual_ac};
use crate::app::binding::Binding;
use crate::app::context::Context;
use crate::app::errand::FileTask;
use crate::app::form::sheet::{Button, Suggestions};
use crate::app::form::{HeroSheet, Inputs, Kept, Reading, Row, Section, Sheet, Slot};
use crate::app::screen::{Origin, Screen};
use crate::domain::d20::{Edition, HeroChoices, LEVELS, RowKind};
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::player::Player;
use crate::domain::text::{check_name, fold, nearest, parse_whole};
use crate::storage::EntryId;
use crate::view::Card;

const CHOICES: Slot = Slot::Labelled("Choices");

pub struct PlayerSheet {
    simple: HeroSheet,
    content: Content,
    /// The d20 classes, and a sentence about each.
    classes: Suggestions,
    /// The hero as its further choices left it.
    chosen: Option<Member>,
    /// The last hero that was shown, and its damage, which is slow to work out for each frame.
    measured: RefCell<Option<(HeroChoices, Option<f64>)>>,
}

impl PlayerSheet {
    pub fn new(content: &Content, start: Player, id: Option<EntryId>) -> Self {
        let rows = content.rulebook(Edition::default()).all(RowKind::Class);
        let classes = rows.iter().map(|row| (row.name().into(), row.head.about.clone())).collect();
        let (chosen, measured) = Default::default();
        Self {
            simple: HeroSheet::new(content, start, id),
            content: content.clone(),
            classes,
            chosen,
            measured,
        }
    }

    fn is_d20_class(&self, typed: &str) -> bool {
        self.classes.iter().any(|(name, _)| fold(name) == fold(typed))
    }

    /// The class and the level of `Paladin 5`, as they were typed.
    fn levelled<'a>(&self, inputs: &'a Inputs) -> Option<(&'a str, &'a str)> {
        let (class, level) = inputs.text(Slot::Class).rsplit_once(' ')?;
        parse_whole(level)?;
        nearest(class, self.classes.iter().map(|(name, _)| name.as_str()))?;
        Some((class.trim(), level))
    }

    fn build(&self, name: &str, class: &str, level: &str) -> Result<Member, String> {
        let level = parse_whole(level).filter(|level| LEVELS.contains(level));
        let level = level.ok_or("a level must be a whole number from 1 to 20")? as u32;
        let typical = HeroChoices::new(name, class, level);
        let own = self.chosen.as_ref().and_then(|old| Some((old, old.hero()?.choices()?)));
        let is_same = |own: &HeroChoices| {
            own.classes.first().is_some_and(|it| fold(&it.class) == fold(class))
        };
        let built = match own.filter(|(_, own)| is_same(own)) {
            Some((old, own)) => {
                HeroChoices { name: name.into(), ..own.at_level(level) }.rebuild(old, &self.content)
            }
            None => typical.build(&self.content),
        };
        built.map_err(|fault| fault.message)
    }
}

impl Sheet for PlayerSheet {
    type Value = Kept;

    fn title(&self) -> String {
        self.simple.title()
    }

    fn origin(&self) -> Origin {
        self.simple.origin()
    }

    fn defaults(&self) -> Inputs {
        self.simple.defaults()
    }

    fn sections(&self, inputs: &Inputs) -> Vec<Section> {
        let mut sections = self.simple.sections(inputs);
        let rows = &mut sections[0].rows;
        let after_class =
            rows.iter().position(|row| row.slot == Slot::Class).map_or(0, |at| at + 1);
        for class in rows.iter_mut().filter(|row| row.slot == Slot::Class) {
            class.guide = "Any class. With a level, as in Paladin 5, it is a d20 hero.".into();
        }
        if self.levelled(inputs).is_some() {
            rows.truncate(after_class);
            let guide =
                "All else is as a typical player would choose it. Here each choice can be changed.";
            rows.push(
                Row::new(CHOICES, "Choices", guide).leading_to("Gear, spells and feats".into()),
            );
            sections.truncate(1);
            sections[0].button = "Done";
        }
        sections
    }

    fn read(&self, inputs: &Inputs, reading: &mut Reading) -> Kept {
        let Some((class, level)) = self.levelled(inputs) else {
            let class = inputs.text(Slot::Class);
            if inputs.has_changed(Slot::Class) && self.is_d20_class(class) {
                reading.warn(Slot::Class, format!("For a d20 hero, add a level: {class} 5"));
            }
            return self.simple.read(inputs, reading);
        };
        let name = reading.text(inputs, Slot::Name, check_name).unwrap_or("?");
        let built = reading.accept(Slot::Class, self.build(name, class, level));
        built.map_or_else(|| self.simple.read(inputs, &mut Reading::default()), Kept::unsaved)
    }

    fn preview(&self, kept: &Kept) -> Card {
        let Some(choices) = kept.member.hero().and_then(Player::choices) else {
            return self.simple.preview(kept);
        };
        let (ac, choices) =
            (usual_ac(&kept.member), HeroChoices { name: String::new(), ..choices });
        let known = self.measured.take().filter(|(last, _)| *last == choices);
        let damage = known.map_or_else(|| damage_against(&kept.member, ac), |(_, damage)| damage);
        self.measured.replace(Some((choices, damage)));
        sheet_card(&kept.member, damage.map(|mean| (ac, mean))).unwrap_or_default()
    }

    fn suggestions(&self, slot: Slot, inputs: &Inputs) -> Suggestions {
        let mut all = self.simple.suggestions(slot, inputs);
        let is_new = |(name, _): &&(String, String)| {
            slot == Slot::Class && self.content.class(name).is_none()
        };
        all.extend(
            self.classes
                .iter()
                .filter(is_new)
                .map(|(name, _)| (name.clone(), "with a level".into())),
        );
        all
    }

    fn follow(&self, changed: Slot, inputs: &mut Inputs) {
        self.simple.follow(changed, inputs);
    }

    fn actions(&self, focus: Slot, inputs: &Inputs) -> Vec<Binding<Button>> {
        if self.levelled(inputs).is_some() {
            Vec::new()
        } else {
            self.simple.actions(focus, inputs)
        }
    }

    fn act<F: Screen<Command: From<Button>>>(
        &mut self,
        action: Button,
        inputs: &mut Inputs,
        cx: &mut Context<'_, F>,
    ) {
        match action {
            Button::Open(CHOICES) => {
                let member = self.read(inputs, &mut Reading::default()).member;
                if member.level().is_some() {
                    let builder = Builder::within_a_form(&self.content, member);
                    cx.ask(builder, |kept| Button::TakeMoves(kept.member.into()).into());
                }
            }
            Button::TakeMoves(member) if member.level().is_some() => {
                let class =
                    member.hero().and_then(|hero| hero.choices()?.classes.into_iter().next());
                let class = class.map_or(String::new(), |first| first.class);
                inputs.set(Slot::Name, member.name());
                inputs.set(Slot::Class, format!("{class} {}", member.level().unwrap_or(1)));
                inputs.touch(Slot::Class);
                self.measured.take();
                self.chosen = Some(*member);
            }
            action => self.simple.act(action, inputs, cx),
        }
    }

    fn task(&self, kept: &Kept) -> Option<FileTask> {
        self.simple.task(kept)
    }

    fn saved_as(kept: &mut Kept, id: EntryId) {
        HeroSheet::saved_as(kept, id);
    }
}
