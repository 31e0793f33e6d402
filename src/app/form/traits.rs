//! The fields that heroes and creatures share.

use super::field_walk::{FieldWalk, whole};
use super::inputs::{Inputs, Slot};
use super::keys::slot;
use super::known::Known;
use super::moves::{MoveList, set_menu, sets_for};
use super::rules::RuleList;
use super::sheet::{Button, Reading, Row, Suggestions};
use crate::app::binding::{Binding, bind};
use crate::app::context::Context;
use crate::app::key::Key;
use crate::app::screen::Screen;
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::moves::limits;
use crate::domain::model::traits::Traits;
use crate::domain::schema::field::Field;
use crate::domain::schema::key::{self, Topic};
use crate::domain::schema::keys::{MEMBER, TRAITS};
use crate::domain::schema::member_check::Owned;
use crate::domain::text::counted;

pub const OWN_DAMAGE: Slot = slot("damage");
const RULES: Slot = slot("rules");

/// Each fold's label, its guide, and the topics under it. The first holds the others.
const FOLDS: [(&str, &str, &[Topic]); 4] = [
    (
        "Traits",
        "Dice of its own, dodge, rules, its rank and more, for any kind of fight.",
        &[Topic::Main],
    ),
    (
        "Tabletop",
        "Armor class, saves, resistances, pools, spell slots and death saves.",
        &[Topic::Tabletop, Topic::Further],
    ),
    ("Field", "Its rank, flight and cover, and when it arrives or flees.", &[Topic::Field]),
    (
        "Under way",
        "Its wounds, conditions and what it has spent, as the battle starts.",
        &[Topic::UnderWay],
    ),
];

fn under(topics: &[Topic]) -> impl Iterator<Item = &'static key::Key<Member>> {
    let of = |topic: &Topic| {
        let topic = *topic;
        let is_shared = move |path| topic != Topic::Main || TRAITS.find(path).is_some();
        MEMBER.iter().filter(move |key| key.topic == topic && is_shared(key.path))
    };
    topics.iter().flat_map(of)
}

/// The part of a form that holds a member's traits.
pub struct TraitFields {
    /// With its moves, and whatever else no field holds.
    held: Member,
    known: Known,
}

pub fn keys() -> Vec<Binding<Button>> {
    let set = "Give it a ready set of moves that suits its class or type";
    vec![
        bind(Key::Ctrl('o'), "moves", "Edit its moves", Button::Open(Slot::Moves)),
        bind(Key::Ctrl('t'), "move set", set, Button::OfferMoveSets),
        bind(Key::Ctrl('r'), "rules", "Edit its rules", Button::Open(RULES)).quiet(),
    ]
}

/// Whatever else keeps it out of a battle lies in its moves or its rules.
pub fn check_moves(reading: &mut Reading, member: &Member) {
    if !reading.has_errors() {
        reading.accept(Slot::Moves, member.check());
    }
}

impl TraitFields {
    pub fn new(content: &Content, held: Member) -> Self {
        Self { known: Known::new(content, &held, None), held }
    }

    pub fn traits(&self) -> &Traits {
        self.held.traits()
    }

    /// Gives `member` the answers. Each section is what lies under one fold.
    fn walk<'a>(&self, inputs: &'a Inputs, member: &mut Member) -> FieldWalk<'a> {
        let mut walk = FieldWalk::new(inputs);
        for (label, _, topics) in FOLDS {
            under(topics).for_each(|key| walk.fitting(&MEMBER, key, member, &self.known));
            if topics == [Topic::Main] {
                TRAITS
                    .find("rules")
                    .into_iter()
                    .for_each(|key| walk.key(key, member.traits_mut(), &self.known));
            }
            walk.end_section(label, "");
        }
        let traits = member.traits();
        Owned(traits).check_names(&TRAITS, traits).unwrap_or_else(|flaw| walk.refuse_key(flaw));
        walk
    }

    fn defaults(&self, member: &Member) -> Inputs {
        self.walk(&Inputs::default(), &mut member.clone()).defaults
    }

    pub fn fill(&self, inputs: &mut Inputs) {
        let states = |topics| under(topics).any(|key| key.stated(&self.held).is_some());
        let mut is_open = FOLDS.map(|(.., topics)| states(topics));
        is_open[0] = is_open.contains(&true) || !self.traits().rules.is_empty();
        for (place, is_open) in is_open.into_iter().enumerate() {
            inputs.offer(Slot::Fold(place), ["hidden", "shown"], is_open.into());
        }
        inputs.suggest_all(self.defaults(&self.held));
    }

    /// Opens an editor on `member`, which is what the form has come to, or takes its answer.
    pub fn act<F: Screen<Command: From<Button>>>(
        &mut self,
        action: Button,
        (content, member): (&Content, Member),
        inputs: &mut Inputs,
        cx: &mut Context<'_, F>,
    ) {
        match action {
            Button::Open(RULES) => {
                let known = Known::new(content, &member, None);
                let list = RuleList::new(member.name(), member.traits().rules.clone(), known);
                cx.ask(list, |rules| Button::TakeRules(rules).into());
            }
            Button::Open(_) => {
                cx.ask(MoveList::new(content, member), |back| {
                    Button::TakeMoves(Box::new(back)).into()
                });
            }
            Button::OfferMoveSets if sets_for(content, &member).is_empty() => {
                cx.inform("No set of moves suits it. Ctrl-O adds moves one by one.");
            }
            Button::OfferMoveSets => {
                cx.ask(set_menu(content, &member), |back| Button::TakeMoves(back).into());
            }
            Button::TakeMoves(back) if *back != member => {
                // The fields show what has changed, and the rest stay as they were typed.
                inputs.take_differences(&self.defaults(&member), self.defaults(&back));
                inputs.touch(Slot::Moves);
                *self = Self::new(content, *back);
            }
            Button::TakeRules(rules) if rules != self.traits().rules => {
                inputs.touch(RULES);
                self.held.traits_mut().rules = rules;
            }
            _ => {}
        }
    }

    pub fn follow(&self, changed: Slot, inputs: &mut Inputs) {
        // Armor class and dodge are one number, so each follows the other.
        let (ac, dodge, mut own) = (slot("ac"), slot(Field::Dodge.path()), Traits::default());
        if changed == ac
            && let Ok(typed) = whole(inputs.text(ac), &limits::AC)
        {
            own.set_ac(typed);
            inputs.set(dodge, own.dodge);
        } else if changed == dodge {
            own.dodge = whole(inputs.text(dodge), &Field::Dodge.range()).unwrap_or(0);
            let stated = own.ac().filter(|_| own.dodge > 0);
            inputs.set(ac, stated.map(|it| it.to_string()).unwrap_or_default());
        }
        inputs.suggest_all(self.walk(inputs, &mut self.held.clone()).defaults);
    }

    pub fn suggestions(&self, at: Slot) -> Suggestions {
        let key = TRAITS.iter().find(|key| slot(key.path) == at);
        key.map(|key| self.known.suggest(key)).unwrap_or_default()
    }

    pub fn moves_row(&self) -> Row {
        let words = match &self.traits().moves {
            Some(moves) => format!("Edit its {}", counted(moves.len() as u32, "move")),
            None => "Give it moves".into(),
        };
        let guide = "Spells, d20 attacks, heals and more, besides or in place of the basic moves. From any field, \
                     Ctrl-O edits them and Ctrl-T offers a ready set.";
        Row::new(Slot::Moves, "Moves", guide).leading_to(words)
    }

    /// The folds and what is under those that are open, with `own` last under the first. If it
    /// `needs_damage`, that comes before them all.
    ///
    /// A wrong field stays in sight, so that its error can be seen and mended.
    pub fn rows(&self, inputs: &Inputs, needs_damage: bool, own: Vec<Row>) -> Vec<Row> {
        let FieldWalk { mut sections, reading, .. } = self.walk(inputs, &mut self.held.clone());
        let first = &mut sections[0].rows;
        let mut rows = Vec::from_iter(first.extract_if(.., |row| row.slot == OWN_DAMAGE));
        if !needs_damage {
            first.splice(0..0, rows.drain(..));
        }
        first.extend(own);
        let is_wrong =
            sections.iter().map(|it| it.rows.iter().any(|row| reading.is_wrong(row.slot)));
        let mut is_wrong = Vec::from_iter(is_wrong);
        is_wrong[0] = is_wrong.contains(&true);
        for (place, (section, (label, guide, _))) in sections.into_iter().zip(FOLDS).enumerate() {
            rows.push(Row::new(Slot::Fold(place), label, guide));
            if inputs.chosen(Slot::Fold(place)) == 1 || is_wrong[place] {
                rows.extend(section.rows);
            } else if place == 0 {
                break;
            }
        }
        rows
    }

    /// Gives `member` the traits that are held, with the fields' answers over them.
    pub fn read(&self, inputs: &Inputs, reading: &mut Reading, member: &mut Member) {
        member.traits_mut().clone_from(self.traits());
        reading.append(self.walk(inputs, member).reading);
    }
}
