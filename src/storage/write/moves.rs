//! Moves and conditions. One that `known` has is named, and any other is written out in place.

use toml_edit::{InlineTable, Value};

use super::values::{
    dice, flag, lines, number, numbers_by_name, one_or_list, part, some, table, text, unless, words,
};
use crate::domain::model::content::Content;
use crate::domain::model::moves::{
    Act, Aim, Check, Condition, DamagePart, Infliction, MoveKind, MoveSpec, OnSave, Rider, Save,
    Step, Targets, Trigger,
};
use crate::domain::text::same_name;

pub fn condition(it: &Condition) -> InlineTable {
    table([
        ("name", some(it.name())),
        ("attacks", it.attacks.map(|edge| edge.key().into())),
        ("attacked", it.attacked.map(|edge| edge.key().into())),
        ("loses_turn", flag(it.loses_turn)),
        ("crits", flag(it.crits)),
        ("fails_saves", words(&it.fails_saves)),
        ("bonus", it.bonus.as_ref().map(dice)),
        ("harm", it.harm.as_ref().map(part)),
        ("deals", unless(100, it.deals)),
        ("takes", unless(100, it.takes)),
        ("power", unless(0, it.power)),
        ("dodge", unless(0, it.dodge)),
        ("accuracy", unless(0, it.accuracy)),
        ("soak", unless(0, it.soak)),
        ("vulnerable", flag(it.vulnerable)),
        ("taunts", flag(it.taunts)),
        ("no_healing", flag(it.no_healing)),
        ("stacks", unless(1, it.stacks)),
        ("ends_on", it.ends_on.map(|ending| ending.key().into())),
    ])
}

/// A combatant's moves, one a line.
pub fn list(own: &[MoveSpec], known: &Content) -> Value {
    lines(own.iter().map(|spec| {
        if is_known(spec, known) && steps_go_by_name(spec, own, known) {
            return spec.name().into();
        }
        let entry = stated(spec, own, known);
        like_a_row(spec, &entry, known).unwrap_or(entry).into()
    }))
}

/// Whether looking its steps up anew, as is done for a row's, finds the same.
fn steps_go_by_name(spec: &MoveSpec, own: &[MoveSpec], known: &Content) -> bool {
    let MoveKind::Steps(steps) = &spec.kind else { return true };
    steps.iter().all(|step| match step {
        Step::Own(name) => known.any_move(name).is_none_or(|row| row.name() == name),
        Step::Row(row) => is_known(row, known) && !is_hidden(step, own),
    })
}

fn is_hidden(step: &Step, own: &[MoveSpec]) -> bool {
    own.iter().any(|other| same_name(other.name(), step.name()))
}

/// The row of its name and the keys that differ, if those are few and none has to be taken away.
fn like_a_row(spec: &MoveSpec, entry: &InlineTable, known: &Content) -> Option<InlineTable> {
    spec.act()?;
    let row = stated(known.find_move(spec.name())?, &[], known);
    let mut like = entry.clone();
    like.retain(|key, own| row.get(key).is_none_or(|other| other.to_string() != own.to_string()));
    let is_like =
        row.iter().all(|(key, _)| entry.contains_key(key)) && 2 * like.len() < entry.len();
    let mut short = table([("like", some(spec.name()))]);
    short.extend(like);
    is_like.then_some(short)
}

fn is_known(spec: &MoveSpec, known: &Content) -> bool {
    known.any_move(spec.name()).is_some_and(|row| *row == *spec)
}

pub fn move_row(spec: &MoveSpec, known: &Content) -> InlineTable {
    stated(spec, &[], known)
}

/// All the keys of a move of one who has the moves `own`.
fn stated(spec: &MoveSpec, own: &[MoveSpec], known: &Content) -> InlineTable {
    let step = |step: &Step| match step {
        Step::Row(row) if is_hidden(step, own) || !is_known(row, known) => {
            stated(row, &[], known).into()
        }
        _ => Value::from(step.name()),
    };
    let (trigger, parry) = match spec.trigger {
        Some(Trigger::Parry(bonus)) => (None, some(number(bonus))),
        other => (other.map(|trigger| trigger.key().into()), None),
    };
    let mut entry = table([
        ("name", some(spec.name())),
        ("quick", flag(spec.quick)),
        ("trigger", trigger),
        ("parry", parry),
    ]);
    match &spec.kind {
        MoveKind::Basic(basic) => {
            entry.retain(|_, _| spec.name() != basic.name());
            entry.insert("like", basic.name().into());
        }
        MoveKind::Act(own) => entry.extend(act(own, known)),
        MoveKind::Steps(steps) => {
            entry.extend([("steps", Value::from_iter(steps.iter().map(step)))])
        }
    }
    let (limits, spends) = (&spec.limits, spec.limits.spends.as_ref());
    entry.extend(table([
        ("uses", limits.uses.map(number)),
        ("spends", spends.map(|spends| spends.pool.as_str().into())),
        ("cost", spends.and_then(|spends| unless(1, spends.points))),
        ("cooldown", unless(0, limits.cooldown)),
        ("ready_in", unless(0, limits.ready_in)),
        ("recharge", limits.recharge.map(number)),
        ("needs", (!spec.needs.is_empty()).then(|| one_or_list(&spec.needs, text))),
        (
            "when",
            spec.when.as_deref().map(|when| match when {
                [] => "always".into(),
                _ => one_or_list(when, text),
            }),
        ),
    ]));
    entry
}

fn act(act: &Act, known: &Content) -> InlineTable {
    let mut entry = table([
        ("aim", (act.aim != Aim::Enemy).then(|| act.aim.key().into())),
        (
            "targets",
            match act.targets {
                Targets::UpTo(count) => unless(1, count),
                Targets::All => some("all"),
            },
        ),
    ]);
    entry.extend(match &act.check {
        Check::Avoid => InlineTable::new(),
        Check::Sure => table([("sure", flag(true))]),
        Check::ToHit { bonus, crit_on } => {
            table([("to_hit", some(number(*bonus))), ("crit_on", unless(20, *crit_on))])
        }
        Check::Save(own) => save(own),
    });
    let exploits = act.exploits.as_ref().map(|it| {
        table([("condition", some(&it.condition)), ("deals", some(number(it.percent)))]).into()
    });
    entry.extend(table([
        ("damage", damage(&act.damage)),
        ("exploits", exploits),
        ("drain", unless(0, act.drain)),
        ("withers", act.withers.as_ref().map(|it| it.save.as_ref().map_or(true.into(), text))),
        ("heal", act.heal.as_ref().map(dice)),
        ("ward", act.ward.as_ref().map(dice)),
        ("cures", words(&act.cures)),
    ]));
    entry.extend(act.inflicts.iter().flat_map(|own| infliction(own, known)));
    entry.extend(table([
        ("rider", act.rider.as_ref().map(|own| rider(own, known).into())),
        ("gains", numbers_by_name(act.gains.iter().map(|it| (&*it.pool, it.points.into())))),
        ("concentration", flag(act.concentration)),
    ]));
    entry
}

fn rider(rider: &Rider, known: &Content) -> InlineTable {
    let mut entry = rider.save.as_ref().map(save).unwrap_or_default();
    entry.extend(table([("damage", damage(&rider.damage))]));
    entry.extend(rider.inflicts.iter().flat_map(|own| infliction(own, known)));
    entry
}

fn save(save: &Save) -> InlineTable {
    let on_save = (save.on_save != OnSave::None).then(|| save.on_save.key().into());
    table([("save", some(text(save))), ("on_save", on_save)])
}

fn damage(parts: &[DamagePart]) -> Option<Value> {
    (!parts.is_empty()).then(|| one_or_list(parts, part))
}

fn infliction(it: &Infliction, known: &Content) -> InlineTable {
    let stated = |own: &Condition| match known.condition(own.name()) == Some(own) {
        true => some(own.name()),
        false => some(condition(own)),
    };
    let worsens = it.worsens.iter().map(|(how, worse)| (how.key(), stated(worse)));
    let own = [
        ("inflicts", stated(&it.condition)),
        ("turns", it.turns.map(number)),
        ("until_save", flag(it.until_save)),
        ("escape", it.escape.as_ref().map(text)),
    ];
    table(own.into_iter().chain(worsens))
}
