//! Forms. A [`Sheet`] says what is asked and what the answers come to; [`Form`] does the rest.

mod creature;
mod d20;
mod field_walk;
mod hero;
mod inputs;
mod keys;
mod known;
mod list_editor;
mod looks;
mod mend;
mod moves;
mod rules;
mod screen;
mod sheet;
mod show;
mod terms;
mod traits;
mod trips;
mod walked;

use std::sync::Arc;

pub use creature::CreatureSheet;
pub use d20::{can_rise, raise, sheet_card};
pub use hero::HeroSheet;
pub use inputs::{Inputs, Slot};
pub use mend::{mend_move, mend_rule};
pub use screen::Form;
pub use sheet::{Reading, Row, Section, Sheet};
pub use terms::{Terms, TermsSheet, read_seed};

use self::d20::{Builder, PlayerSheet};
use super::context::Context;
use super::screen::Screen;
use crate::domain::model::content::Content;
use crate::domain::model::member::{Member, Who};
use crate::storage::EntryId;

/// A member, and its place in the roster if it has one.
#[derive(Debug, Clone, PartialEq)]
pub struct Kept {
    pub member: Member,
    pub id: Option<EntryId>,
}

impl Kept {
    pub fn unsaved(member: impl Into<Member>) -> Self {
        Self { member: member.into(), id: None }
    }
}

/// Opens the form that fits `start`. What it completes is saved to the roster, then handed back.
pub fn edit_member<S: Screen>(
    cx: &mut Context<'_, S>,
    content: &Arc<Content>,
    start: Kept,
    then: impl FnOnce(Kept) -> S::Command + 'static,
) {
    match start.member.who.clone() {
        Who::Hero(hero) if hero.d20().is_some() => cx.ask(Builder::new(content, start), then),
        Who::Hero(hero) => cx.ask(Form::new(PlayerSheet::new(content, hero, start.id)), then),
        Who::Creature(spec) => cx.ask(Form::new(CreatureSheet::new(content, spec, start.id)), then),
    }
}
