//! Moves: rows of content, and a combatant's list.

use std::borrow::Cow;
use std::sync::Arc;

use super::effects::ACT_KEYS;
use super::hints;
use super::reader::Reader;
use super::values::{at_most_one, only_with, phrase, set};
use crate::domain::model::moves::{
    Act, BasicMove, Clause, Flaw, Limits, MoveKind, MoveSpec, PoolPoints, Step, Trigger, limits,
};
use crate::domain::text::{fold, same_name};
use crate::storage::toml::{Fault, Table, Value, unknown};

/// The only keys of a move that is like a basic one.
const BASIC_KEYS: &[&str] = &["name", "like", "when"];
const OTHER_KEYS: &[&str] = &[
    "steps", "quick", "trigger", "parry", "uses", "spends", "cost", "cooldown", "ready_in",
    "recharge", "needs",
];

pub fn move_table(value: Value<'_>) -> Result<Table<'_>, Fault> {
    hints::open(value, "a move", &[BASIC_KEYS, ACT_KEYS, OTHER_KEYS], hints::for_move)
}

/// Where the move that is written at `item` states `key`, or else where it starts.
pub fn place_of<'a>(item: Value<'a>, key: &str) -> Value<'a> {
    move_table(item).ok().and_then(|table| table.get(key)).unwrap_or(item)
}

fn located(item: Value<'_>, flaw: &Flaw) -> Fault {
    place_of(item, flaw.key).fault(flaw.to_string())
}

impl Reader {
    /// Reads the file's rows into its own tables and the known ones. A row may name a later one.
    pub(super) fn read_move_rows(&mut self, rows: &[Value<'_>]) -> Result<(), Fault> {
        let mut waiting: Vec<(usize, String, Option<String>)> = Vec::new();
        for (place, row) in rows.iter().enumerate() {
            let table = move_table(*row)?;
            let name = table.require("name")?;
            let key = fold(name.name()?);
            if BasicMove::named(&key).is_some() {
                return Err(
                    name.fault(format!("the name {} is kept for a basic move", name.name()?))
                );
            }
            if waiting.iter().any(|(_, earlier, _)| *earlier == key) {
                return Err(row.fault(format!("move has \"{}\" twice", name.name()?)));
            }
            // A row that is like its own name starts from the one that it replaces.
            let like = table.optional("like", Value::name)?.map(fold).filter(|like| *like != key);
            waiting.push((place, key, like));
        }
        let mut read = Vec::new();
        while let Some((first, ..)) = waiting.first() {
            let waits = |like: &String| waiting.iter().any(|(_, name, _)| name == like);
            let Some(next) =
                waiting.iter().position(|(.., like)| !like.as_ref().is_some_and(waits))
            else {
                let message = "like leads round in a circle: one of these moves must stand alone";
                return Err(place_of(rows[*first], "like").fault(message));
            };
            let (place, ..) = waiting.remove(next);
            let spec = self.stated_move(rows[place], &[])?;
            self.known.add_move(spec.clone());
            read.push((place, spec));
        }
        read.sort_by_key(|(place, _)| *place);
        for (place, mut spec) in read {
            self.find_steps(&mut spec, &[]);
            spec.check().map_err(|flaw| located(rows[place], &flaw))?;
            Arc::make_mut(&mut self.own.moves).push(spec);
        }
        self.own.moves.iter().for_each(|spec| self.known.add_move(spec.clone()));
        Ok(())
    }

    /// A combatant's moves.
    pub fn moves(&self, list: Value<'_>) -> Result<Vec<MoveSpec>, Fault> {
        let items = list.one_or_more(limits::MOVES)?;
        let mut own = Vec::new();
        for item in &items {
            own.push(match item.is_table() {
                true => self.stated_move(*item, &own)?,
                false => self.move_named(*item, &[])?,
            });
        }
        let names = Vec::from_iter(own.iter().map(|spec| spec.name.clone()));
        for (spec, item) in own.iter_mut().zip(items) {
            if let Some(name) = self.find_steps(spec, &names) {
                let rows = self.known.moves.iter().map(MoveSpec::name);
                let known = names.iter().map(String::as_str).chain(["Attack"]).chain(rows);
                return Err(place_of(item, "steps").fault(unknown("a known move", &name, known)));
            }
        }
        Ok(own)
    }

    /// Gives its row to each step that is none of the moves `own`, and returns one that has none.
    fn find_steps(&self, spec: &mut MoveSpec, own: &[String]) -> Option<String> {
        let MoveKind::Steps(steps) = &mut spec.kind else { return None };
        let mut missing = None;
        for step in steps {
            let Step::Own(name) = step else { continue };
            if !own.iter().any(|own| same_name(own, name)) {
                match self.known_move(name) {
                    Some(row) => *step = Step::Row(row.into()),
                    None => missing = missing.or(Some(name.clone())),
                }
            }
        }
        missing
    }

    fn known_move(&self, name: &str) -> Option<MoveSpec> {
        self.known.any_move(name).map(Cow::into_owned)
    }

    /// A copy of the move that `value` names: a basic move, a row, or else one of `earlier`.
    fn move_named(&self, value: Value<'_>, earlier: &[MoveSpec]) -> Result<MoveSpec, Fault> {
        let name = value.name()?;
        let listed = || earlier.iter().find(|spec| same_name(spec.name(), name)).cloned();
        let mut spec = self.known_move(name).or_else(listed).ok_or_else(|| {
            let others = earlier.iter().chain(self.known.moves.iter()).map(MoveSpec::name);
            let known = BasicMove::ALL.map(BasicMove::name).into_iter().chain(others);
            value.fault(unknown("a known move", name, known))
        })?;
        // Its steps are looked up anew, since the new owner's own moves come first.
        if let MoveKind::Steps(steps) = &mut spec.kind {
            for step in steps.iter_mut().filter(|step| self.known_move(step.name()).is_some()) {
                *step = Step::Own(step.name().to_owned());
            }
        }
        Ok(spec)
    }

    fn stated_move(&self, item: Value<'_>, earlier: &[MoveSpec]) -> Result<MoveSpec, Fault> {
        let table = &move_table(item)?;
        let mut spec = match table.get("like") {
            Some(like) => self.move_named(like, earlier)?,
            None => MoveSpec::of(table.require("name")?.name()?, MoveKind::Act(Box::default())),
        };
        set(&mut spec.name, table, "name", |name| name.name().map(str::to_owned))?;
        spec.kind = self.kind(table, spec.kind)?;
        set(&mut spec.quick, table, "quick", Value::flag)?;
        at_most_one(["trigger", "parry"].into_iter().filter_map(|key| table.get(key)))?;
        set(&mut spec.trigger, table, "trigger", |value| {
            value.choice(&Trigger::PLAIN, Trigger::key).map(Some)
        })?;
        set(&mut spec.trigger, table, "parry", |value| {
            Ok(Some(Trigger::Parry(value.amount(limits::PARRY)?)))
        })?;
        read_limits(table, &mut spec.limits)?;
        set(&mut spec.when, table, "when", |value| self.clauses(value).map(Some))?;
        set(&mut spec.needs, table, "needs", |value| self.clauses(value))?;
        spec.check().map_err(|flaw| located(item, &flaw))?;
        Ok(spec)
    }

    fn kind(&self, table: &Table<'_>, old: MoveKind) -> Result<MoveKind, Fault> {
        let mut stated = table.values().iter().copied();
        if let MoveKind::Basic(basic) = old {
            return match stated.find(|value| !BASIC_KEYS.contains(&value.key())) {
                Some(value) => Err(value.fault(format!(
                    "{} is a basic move, so only its when can be changed, and not its {}",
                    basic.name(),
                    value.key()
                ))),
                None => Ok(old),
            };
        }
        let of_act = stated.find(|value| ACT_KEYS.contains(&value.key()));
        match (table.get("steps"), old, of_act) {
            (Some(steps), ..) => {
                at_most_one(of_act.into_iter().chain([steps]))?;
                let steps = steps.one_or_more(limits::STEPS)?.into_iter().map(|one| self.step(one));
                Ok(MoveKind::Steps(steps.collect::<Result<_, _>>()?))
            }
            (None, MoveKind::Act(act), _) => self.act(table, *act).map(Act::into),
            (None, _, Some(value)) => Err(value.fault(format!(
                "{} cannot be stated for a move that is made of steps: state it in a step",
                value.key()
            ))),
            (None, old, None) => Ok(old),
        }
    }

    fn step(&self, value: Value<'_>) -> Result<Step, Fault> {
        match value.is_table() {
            true if value.has_key("steps") => Err(value.fault("a step has no steps of its own")),
            true => Ok(Step::Row(self.stated_move(value, &[])?.into())),
            false => Ok(Step::Own(value.name()?.to_owned())),
        }
    }

    fn clauses(&self, value: Value<'_>) -> Result<Vec<Clause>, Fault> {
        let clause = |value: Value<'_>| {
            let clause: Clause = phrase(value)?;
            clause.condition().map(|name| self.condition_named(value, name)).transpose()?;
            Ok(clause)
        };
        let is_always = |value: &Value<'_>| value.text().is_ok_and(|it| same_name(it, "always"));
        value
            .one_or_more(limits::CLAUSES)?
            .into_iter()
            .filter(|it| !is_always(it))
            .map(clause)
            .collect()
    }
}

fn read_limits(table: &Table<'_>, own: &mut Limits) -> Result<(), Fault> {
    let counter = |value: Value<'_>| value.amount(limits::COUNTER);
    set(&mut own.uses, table, "uses", |value| counter(value).map(Some))?;
    let points = own.spends.as_ref().map_or(1, |spends| spends.points);
    set(&mut own.spends, table, "spends", |pool| {
        Ok(Some(PoolPoints { pool: pool.name()?.to_owned(), points }))
    })?;
    match &mut own.spends {
        Some(spends) => set(&mut spends.points, table, "cost", counter)?,
        None => only_with(table, "cost", "spends")?,
    }
    set(&mut own.cooldown, table, "cooldown", counter)?;
    set(&mut own.ready_in, table, "ready_in", counter)?;
    set(&mut own.recharge, table, "recharge", |value| recharge(value).map(Some))
}

/// The least face of a d6, or as stat blocks have it: `5-6`.
fn recharge(value: Value<'_>) -> Result<u32, Fault> {
    let range = value.text().ok().and_then(|text| text.split_once(['-', '–', '—']));
    let least = range
        .filter(|(_, most)| most.trim() == "6")
        .and_then(|(least, _)| least.trim().parse::<u32>().ok())
        .filter(|least| limits::RECHARGE.contains(&i64::from(*least)));
    least.map_or_else(|| value.amount(limits::RECHARGE), Ok)
}
