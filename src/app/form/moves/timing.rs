//! The fields for when a move is made, and how often.

use super::effects::pool_points;
use super::known::Known;
use crate::app::form::field_walk::{FieldWalk, items, joined, parsed, row};
use crate::app::form::inputs::Slot;
use crate::domain::model::moves::{Clause, MoveKind, MoveSpec, Trigger, limits};

pub const WHEN: Slot = Slot::Labelled("When");
pub const NEEDS: Slot = Slot::Labelled("Needs");
pub const SPENDS: Slot = Slot::Labelled("Spends");

fn clause(known: &Known, text: &str) -> Result<Clause, String> {
    let mut clause = parsed(text)?;
    if let Clause::Has(_, condition) | Clause::Lacks(_, condition) = &mut clause {
        *condition = known.condition_name(condition)?;
    }
    Ok(clause)
}

pub fn when(field_walk: &mut FieldWalk<'_>, known: &Known, spec: &mut MoveSpec) {
    let is_basic = matches!(spec.kind, MoveKind::Basic(_));
    let shown = match spec.when.as_deref() {
        Some([]) => "always".into(),
        clauses => joined(clauses.unwrap_or_default(), Clause::to_string),
    };
    let guide = "What must all hold for automatic play to make it, with commas between.";
    let row = row("When", guide).of_items().or_empty(if is_basic { "as usual" } else { "always" });
    field_walk.text(row, shown, &mut spec.when, |text| {
        if text.eq_ignore_ascii_case("always") {
            return Ok(is_basic.then(Vec::new));
        }
        let clauses = items(text, limits::CLAUSES, |text| clause(known, text))?;
        Ok(Some(clauses).filter(|clauses| !clauses.is_empty()))
    });
}

/// Whether it is the main move, a quick one, or one that something sets off.
fn occasion(field_walk: &mut FieldWalk<'_>, spec: &mut MoveSpec) {
    let parry = spec.trigger.filter(|own| matches!(own, Trigger::Parry(_)));
    let set_off = |words, trigger| (words, (false, Some(trigger)));
    let options = [
        ("as the main move", (false, None)),
        ("as a quick move", (true, None)),
        set_off("at the start", Trigger::Start),
        set_off("each turn", Trigger::Turn),
        set_off("after an enemy", Trigger::EnemyTurn),
        set_off("when attacked", Trigger::Attacked),
        set_off("as a parry", parry.unwrap_or(Trigger::Parry(2))),
        set_off("when hit", Trigger::Hit),
        set_off("when missed", Trigger::Missed),
        set_off("on a kill", Trigger::Kills),
        set_off("as it falls", Trigger::Falls),
    ];
    let mut made = (spec.quick && spec.trigger.is_none(), spec.trigger);
    let guide = "A turn has one main move, and before it at most one quick move. The others are \
                 never chosen: they happen by themselves.";
    field_walk.choice(row("Made", guide), &mut made, &options);
    (spec.quick, spec.trigger) = made;
    if let Some(Trigger::Parry(bonus)) = &mut spec.trigger {
        let guide = "The armor class that it adds, where that turns a d20 hit into a miss.";
        field_walk.number(row("Parry", guide), bonus, limits::PARRY);
    }
}

pub fn all(field_walk: &mut FieldWalk<'_>, known: &Known, spec: &mut MoveSpec) {
    occasion(field_walk, spec);
    when(field_walk, known, spec);
    let needs = row("Needs", "What must all hold for it to be made at all, by hand too.");
    field_walk.list(needs, &mut spec.needs, limits::CLAUSES, |text| clause(known, text));
    let own = &mut spec.limits;
    let uses =
        row("Uses", "How often it can be made until a rest refills it.").or_empty("no limit");
    field_walk.optional_number(uses, &mut own.uses, limits::COUNTER);
    let spends =
        ("Spends", "A pool of points that its maker's moves share: one of these, or any name.");
    pool_points(field_walk, [spends, ("  cost", "The points that it takes.")], &mut own.spends);
    let guide = "The turns for which it is not ready after it is made.";
    field_walk.number(row("Cooldown", guide), &mut own.cooldown, limits::COUNTER);
    let guide = "The turns for which it is not ready when a battle starts.";
    field_walk.number(row("Ready in", guide), &mut own.ready_in, limits::COUNTER);
    let guide = "Once made, it is not ready until a d6 shows at least this.";
    field_walk.optional_number(row("Recharge", guide), &mut own.recharge, limits::RECHARGE);
}
