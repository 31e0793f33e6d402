//! The fields that heroes and creatures share.

use super::inputs::{Inputs, Slot};
use super::moves::{MoveList, set_menu, sets_for};
use super::sheet::{Button, Reading, Row};
use super::tabletop;
use crate::app::binding::{Binding, bind};
use crate::app::context::Context;
use crate::app::key::Key;
use crate::app::screen::Screen;
use crate::domain::dice::{Dice, DiceError};
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::traits::{Targeting, Traits};
use crate::domain::schema::field::Field;
use crate::domain::text::counted;
use crate::narration::explain::trait_facts;
use crate::narration::trait_notes;

const FOLD: [&str; 2] = ["hidden", "shown"];

/// What the fields hold for `member`, apart from the folds.
fn defaults(member: &Member) -> Inputs {
    let traits = member.traits();
    let mut inputs = tabletop::field_walk(&Inputs::default(), &mut traits.clone()).defaults;
    inputs.suggest(
        Slot::OwnDamage,
        traits.damage.as_ref().map(ToString::to_string).unwrap_or_default(),
    );
    for field in Field::TRAITS {
        inputs.suggest(Slot::Number(field), field.get(member).unwrap_or_default());
    }
    let target = Targeting::ALL.iter().position(|target| Some(*target) == traits.target);
    inputs.offer_optional(Slot::Target, "as usual", Targeting::ALL.map(Targeting::key), target);
    inputs
}

pub fn fill(inputs: &mut Inputs, member: &Member) {
    let traits = member.traits();
    let has_tabletop = !trait_facts(traits).is_empty();
    let has_any = has_tabletop || traits.target.is_some() || !trait_notes(traits).is_empty();
    inputs.offer(Slot::Traits, FOLD, has_any.into());
    inputs.offer(Slot::Tabletop, FOLD, has_tabletop.into());
    inputs.suggest_all(defaults(member));
}

pub fn keys() -> Vec<Binding<Button>> {
    let set = "Give it a ready set of moves that suits its class or type";
    vec![
        bind(Key::Ctrl('o'), "moves", "Edit its moves", Button::Open(Slot::Moves)),
        bind(Key::Ctrl('t'), "move set", set, Button::OfferMoveSets),
    ]
}

/// Opens the move editor on `member`, which is what the form has come to, or takes its answer.
pub fn act<F: Screen<Command: From<Button>>>(
    action: Button,
    content: &Content,
    (member, held): (Member, &mut Traits),
    inputs: &mut Inputs,
    cx: &mut Context<'_, F>,
) {
    match action {
        Button::Open(_) => {
            cx.ask(MoveList::new(content, member), |back| Button::TakeMoves(Box::new(back)).into());
        }
        Button::OfferMoveSets if sets_for(content, &member).is_empty() => {
            cx.inform("No set of moves suits it. Ctrl-O adds moves one by one.");
        }
        Button::OfferMoveSets => {
            cx.ask(set_menu(content, &member), |back| Button::TakeMoves(back).into());
        }
        Button::TakeMoves(back) if *back != member => {
            // The fields show what has changed, and the rest stay as they were typed.
            inputs.take_differences(&defaults(&member), defaults(&back));
            inputs.touch(Slot::Moves);
            held.clone_from(back.traits());
        }
        _ => {}
    }
}

pub fn follow(changed: Slot, inputs: &mut Inputs, held: &Traits) {
    tabletop::follow(changed, inputs);
    inputs.suggest_all(tabletop::field_walk(inputs, &mut held.clone()).defaults);
}

pub fn damage_row() -> Row {
    let guide = "Dice of its own, in place of its usual attack: 6, d8 or 2d6+1.";
    Row::new(Slot::OwnDamage, "Own damage", guide).or_empty("none")
}

pub fn moves_row(held: &Traits) -> Row {
    let words = match &held.moves {
        Some(moves) => format!("Edit its {}", counted(moves.len() as u32, "move")),
        None => "Give it moves".into(),
    };
    let guide = "Spells, d20 attacks, heals and more, besides or in place of the basic moves. From any field, \
                 Ctrl-O edits them and Ctrl-T offers a ready set.";
    Row::new(Slot::Moves, "Moves", guide).leading_to(words)
}

/// The fold, and what is under it: `before`, the numbers, `after`, and the tabletop's own fold.
///
/// A wrong trait stays in sight, so that its error can be seen and mended.
pub fn rows(inputs: &Inputs, held: &Traits, before: Option<Row>, after: Vec<Row>) -> Vec<Row> {
    let tabletop = tabletop::field_walk(inputs, &mut held.clone());
    let tabletop_is_wrong = tabletop.rows.iter().any(|row| tabletop.reading.is_wrong(row.slot));
    let is_wrong = |field: Field| field.parse(inputs.text(Slot::Number(field))).is_err();
    let are_shown = inputs.chosen(Slot::Traits) == 1
        || Field::TRAITS.into_iter().any(is_wrong)
        || own_damage(inputs).is_err()
        || tabletop_is_wrong;
    let guide = "Dice of its own, dodge, saves and more, to model a fight from another game.";
    let mut rows = vec![Row::new(Slot::Traits, "Traits", guide)];
    if are_shown {
        rows.extend(before.into_iter().chain(number_rows()).chain(after));
        let guide = "Armor class, saves, resistances, pools, regeneration and death saves.";
        rows.push(Row::new(Slot::Tabletop, "Tabletop", guide));
        if inputs.chosen(Slot::Tabletop) == 1 || tabletop_is_wrong {
            rows.extend(tabletop.rows);
        }
    }
    rows
}

fn number_rows() -> [Row; 6] {
    let target = "Whom it picks in automatic play. As usual, heroes pick the weakest and \
                  creatures pick at random.";
    [
        Row::number(Field::Dodge, "Adds to its percent chance to avoid. For d20, set AC below."),
        Row::number(Field::Accuracy, "Takes from its target's percent chance to avoid."),
        Row::number(Field::Critical, "The percent chance that a blow that lands is doubled."),
        Row::number(Field::Soak, "Taken off each blow against it."),
        Row::number(Field::Actions, "The turns that it takes in a row."),
        Row::new(Slot::Target, "Target", target),
    ]
}

fn own_damage(inputs: &Inputs) -> Result<Option<Dice>, DiceError> {
    Some(inputs.text(Slot::OwnDamage)).filter(|text| !text.is_empty()).map(str::parse).transpose()
}

/// Gives `member` the traits `held`, with the fields' answers over them.
pub fn read(inputs: &Inputs, held: &Traits, reading: &mut Reading, member: &mut Member) {
    let traits = member.traits_mut();
    traits.clone_from(held);
    reading.append(tabletop::field_walk(inputs, traits).reading);
    traits.damage = reading.accept(Slot::OwnDamage, own_damage(inputs)).flatten();
    traits.target = inputs.chosen_optional(Slot::Target).map(|at| Targeting::ALL[at]);
    for field in Field::TRAITS {
        reading.number(inputs, field, member);
    }
}

/// Whatever else keeps it out of a battle lies in its moves.
pub fn check_moves(reading: &mut Reading, member: &Member) {
    if !reading.has_errors() {
        reading.accept(Slot::Moves, member.check());
    }
}
