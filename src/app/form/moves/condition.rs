//! The form for a condition.

use crate::app::form::field_walk::{FieldWalk, parsed, row};
use crate::app::form::inputs::{Inputs, Slot};
use crate::app::form::sheet::{Reading, Row, Section, Sheet};
use crate::app::form::tabletop::name;
use crate::app::screen::Origin;
use crate::domain::model::moves::{Condition, Edge, EndsOn, limits, save_name};
use crate::narration::explain::condition_sentence;
use crate::view::{Card, Text, Tone};

pub struct ConditionSheet(pub Condition);

fn blows(field_walk: &mut FieldWalk<'_>, own: &mut Condition) {
    let edges = [
        ("as usual", None),
        ("with advantage", Some(Edge::Advantage)),
        ("with disadvantage", Some(Edge::Disadvantage)),
    ];
    let guide =
        "With advantage its bearer has the better of two tries; with disadvantage, the worse.";
    field_walk.choice(row("Attacks", guide), &mut own.attacks, &edges);
    field_walk.choice(
        row("Is attacked", "How others attack its bearer."),
        &mut own.attacked,
        &edges,
    );
    let guide = "The percent of its damage that its bearer deals.";
    field_walk.number(row("Deals", guide), &mut own.deals, limits::PERCENT);
    let guide = "The percent of damage that its bearer takes.";
    field_walk.number(row("Takes", guide), &mut own.takes, limits::PERCENT);
    let guide = "Added to each of its bearer's blows that has damage.";
    field_walk.number(row("Power", guide), &mut own.power, limits::ADDED_POINTS);
    let guide = "Dice added to its bearer's d20 attacks and saves: 1d4 or -1d4.";
    field_walk.optional(row("Bonus", guide), &mut own.bonus, parsed);
    let guide = "Added to its bearer's percent chance to avoid; 5 is one step of armor class.";
    field_walk.number(row("Dodge", guide), &mut own.dodge, limits::ADDED_PERCENT);
    let guide = "Added to its bearer's accuracy.";
    field_walk.number(row("Accuracy", guide), &mut own.accuracy, limits::ADDED_PERCENT);
    field_walk.number(
        row("Soak", "Taken off each blow against its bearer."),
        &mut own.soak,
        limits::ADDED_POINTS,
    );
    field_walk.flag(row("Crits", "Its bearer takes every d20 hit as a critical."), &mut own.crits);
    field_walk
        .flag(row("Vulnerable", "Its bearer counts as vulnerable to Attack."), &mut own.vulnerable);
}

impl ConditionSheet {
    fn field_walk<'a>(&self, inputs: &'a Inputs) -> (Condition, FieldWalk<'a>) {
        let (mut own, mut field_walk) = (self.0.clone(), FieldWalk::new(inputs));
        let guide = "Every move of this combatant that inflicts this name gets these rules.";
        field_walk.text(Row::new(Slot::Name, "Name", guide), own.name.clone(), &mut own.name, name);
        if own.name.is_empty() {
            field_walk.refuse("a name cannot be empty");
        }
        let guide = "What its bearer takes as each of its turns starts: 3 fire, 1d6 poison.";
        field_walk.optional(row("Harm", guide), &mut own.harm, parsed);
        field_walk.flag(row("Loses turn", "Its bearer makes no moves."), &mut own.loses_turn);
        field_walk
            .flag(row("No healing", "Its bearer regains no hit points."), &mut own.no_healing);
        let guide = "While any who stand have it, an enemy must pick one of them.";
        field_walk.flag(row("Taunts", guide), &mut own.taunts);
        let guide = "Saves that its bearer fails without a roll: str, dex.";
        let save = |text: &str| name(text).map(|typed| save_name(&typed));
        field_walk.list(row("Fails saves", guide), &mut own.fails_saves, limits::WORDS, save);
        blows(&mut field_walk, &mut own);
        let guide =
            "Inflicting it again adds its harm, power, dodge, accuracy and soak, up to this often.";
        field_walk.number(row("Stacks", guide), &mut own.stacks, limits::STACKS);
        let ends = [
            ("never", None),
            ("by attacking", Some(EndsOn::Attacking)),
            ("by being attacked", Some(EndsOn::Attacked)),
            ("by damage", Some(EndsOn::Damaged)),
        ];
        field_walk.choice(
            row("Used up", "What ends it, once it has had its effect."),
            &mut own.ends_on,
            &ends,
        );
        field_walk.end_section("Condition", "Done");
        (own, field_walk)
    }
}

impl Sheet for ConditionSheet {
    type Value = Condition;

    fn title(&self) -> String {
        "Condition".into()
    }

    fn origin(&self) -> Origin {
        Origin::NeverShelved
    }

    fn defaults(&self) -> Inputs {
        self.field_walk(&Inputs::default()).1.defaults
    }

    fn sections(&self, inputs: &Inputs) -> Vec<Section> {
        self.field_walk(inputs).1.sections
    }

    fn read(&self, inputs: &Inputs, reading: &mut Reading) -> Condition {
        let (condition, field_walk) = self.field_walk(inputs);
        reading.append(field_walk.reading);
        condition
    }

    fn preview(&self, condition: &Condition) -> Card {
        let lines = vec![Text::plain(condition_sentence(condition))];
        Card { title: Text::new(Tone::Strong, condition.name()), lines, ..Card::default() }
    }
}
