//! The form for a move.

use crate::app::describe::move_card;
use crate::app::form::field_walk::{FieldWalk, row};
use crate::app::form::keys::slot;
use crate::app::form::known::Known;
use crate::app::form::walked::{Part, Walked};
use crate::domain::model::moves::{
    Act, Aim, BasicMove, Check, Clause, Growth, MoveKind, MoveSpec, OnSave, Rider, Save, Targets,
    Trigger,
};
use crate::domain::schema::key::{Keys, Topic};
use crate::domain::schema::keys::MOVE;
use crate::domain::text::same_name;
use crate::view::Card;

pub type MoveSheet = Walked<MoveSpec>;

fn ask(walk: &mut FieldWalk<'_>, path: &str, spec: &mut MoveSpec, known: &Known) {
    MOVE.find(path).into_iter().for_each(|key| walk.key(key, spec, known));
}

fn name(walk: &mut FieldWalk<'_>, spec: &mut MoveSpec, known: &Known) {
    let old = spec.name.clone();
    walk.name("Up to 64 characters, in any script.", &mut spec.name);
    if spec.name != old && known.own.iter().any(|other| same_name(other.name(), &spec.name)) {
        walk.refuse("another of its moves has this name");
    } else if spec.name != old && BasicMove::named(&spec.name).is_some() {
        walk.refuse("this is the name of a basic move");
    }
}

/// One choice stands for the keys that exclude each other, and only a move at an enemy has it.
fn check(walk: &mut FieldWalk<'_>, was: Aim, act: &mut Act) {
    if matches!(act.aim, Aim::Ally | Aim::Itself) {
        if act.aim != was {
            act.check = Check::default();
        }
        return;
    }
    let save = Save { name: "dex".into(), difficulty: 13, on_save: OnSave::None };
    let kinds =
        [Check::Avoid, Check::ToHit { bonus: 5, crit_on: 20 }, Check::Save(save), Check::Sure];
    let is_own = |kind: &Check| std::mem::discriminant(kind) == std::mem::discriminant(&act.check);
    let own = kinds.iter().position(is_own).unwrap_or(0);
    let words = ["unless avoided", "on a d20 attack", "on a failed save", "always"];
    let guide = "Unless avoided is the rule of Attack. A d20 attack rolls against armor class. \
                 A save is rolled by the target.";
    let chosen = walk.place(row("Lands", guide), &words, own);
    if chosen != own {
        act.check.clone_from(&kinds[chosen]);
    }
}

fn effect(walk: &mut FieldWalk<'_>, spec: &mut MoveSpec, known: &Known) {
    let was = spec.act().map(|act| act.aim).unwrap_or_default();
    for key in MOVE.iter().filter(|key| key.topic == Topic::Main) {
        let MoveKind::Act(act) = &mut spec.kind else { return };
        if key.path == "to_hit" {
            check(walk, was, act);
        }
        match key.path {
            "targets" if act.aim == Aim::Itself && was == Aim::Itself => {}
            "targets" if act.aim == Aim::Itself => act.targets = Targets::default(),
            "sure" => {}
            _ if key.group == Some("check") && key.get(spec).is_none() => {}
            _ => walk.fitting(&MOVE, key, spec, known),
        }
    }
}

/// Whether it is the main move, a quick one, or one that something sets off.
fn occasion(walk: &mut FieldWalk<'_>, spec: &mut MoveSpec, known: &Known) {
    let parry = spec.trigger.filter(|own| matches!(own, Trigger::Parry(_)));
    let wording = MOVE.find("trigger").map_or(&[][..], |key| key.wording);
    let set_off = wording.iter().copied().zip(Trigger::PLAIN);
    let set_off = set_off.chain([("as a parry", parry.unwrap_or(Trigger::Parry(2)))]);
    let mut options = vec![("as the main move", (false, None)), ("as a quick move", (true, None))];
    options.extend(set_off.map(|(words, trigger)| (words, (false, Some(trigger)))));
    let mut made = (spec.quick && spec.trigger.is_none(), spec.trigger);
    let guide = "A turn has one main move, and before it at most one quick move. The others are \
                 never chosen: they happen by themselves.";
    walk.choice(row("Made", guide), &mut made, &options);
    (spec.quick, spec.trigger) = made;
    if let Some(Trigger::Parry(_)) = spec.trigger {
        ask(walk, "parry", spec, known);
    }
}

/// Takes away the tables that were opened and left empty.
fn tidy(spec: &mut MoveSpec, start: &MoveSpec) {
    spec.grows.take_if(|grows| *grows == Growth::default() && start.grows.is_none());
    spec.when.take_if(|when| when.is_empty() && start.when != Some(Vec::new()));
    let had_rider = start.act().is_some_and(|act| act.rider == Some(Rider::default()));
    if let MoveKind::Act(act) = &mut spec.kind {
        act.rider.take_if(|rider| *rider == Rider::default() && !had_rider);
    }
}

impl Part for MoveSpec {
    const TITLE: &str = "Move";

    fn keys() -> &'static Keys<Self> {
        &MOVE
    }

    fn walk(&mut self, walk: &mut FieldWalk<'_>, known: &Known) {
        if let MoveKind::Basic(basic) = self.kind {
            ask(walk, "when", self, known);
            walk.rows.iter_mut().for_each(|row| row.placeholder = "as usual");
            return walk.end_section(basic.name(), "Done");
        }
        let start = self.clone();
        name(walk, self, known);
        let had_steps = self.act().is_none();
        let guide = "Steps are other moves made in a row, such as a bite and two claws.";
        let has_steps =
            walk.place(row("Kind", guide), &["one effect", "steps"], had_steps.into()) == 1;
        match (had_steps, has_steps) {
            (false, true) => self.kind = MoveKind::Steps(Vec::new()),
            (true, false) => self.kind = Act::default().into(),
            _ => {}
        }
        if has_steps {
            ask(walk, "steps", self, known);
        }
        effect(walk, self, known);
        walk.end_section("What it does", "Next: its limits");
        occasion(walk, self, known);
        walk.topic(&MOVE, Topic::Timing, self, known);
        walk.end_section("When and how often", "On to reach and more");
        walk.topic(&MOVE, Topic::Further, self, known);
        walk.end_section("Reach, riders and more", "Done");
        tidy(self, &start);
        let steps = self.steps_among(&known.own).into_iter().filter(|_| has_steps);
        let checked = self.check().and(steps.into_iter().try_for_each(Self::check_as_step));
        checked.unwrap_or_else(|flaw| walk.refuse_key(flaw));
        if self.does_nothing() && self.trigger.is_none() {
            walk.reading.warn(slot("damage"), "So far it does nothing");
        }
    }

    fn card(&self, known: &Known) -> Card {
        move_card(known.text(self))
    }

    fn suits(&self, path: &str, suggestion: &str) -> bool {
        !["when", "needs"].contains(&path)
            || !suggestion.parse::<Clause>().is_ok_and(|clause| clause.needs_a_moment())
    }
}
