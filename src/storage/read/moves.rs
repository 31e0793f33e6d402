//! Moves: rows of content, a combatant's list, and those that steps and rules name.

use std::borrow::Cow;

use super::hints;
use super::keys::{at_most_one, place_of};
use super::reader::{Reader, RowKind};
use super::rules::{check_size, located};
use crate::domain::model::moves::{Act, BasicMove, MoveKind, MoveSpec, Step, limits};
use crate::domain::model::rules::Rule;
use crate::domain::model::traits::Traits;
use crate::domain::schema::check::BASIC_KEYS;
use crate::domain::schema::keys::{MOVE, OWN_EFFECT};
use crate::domain::text::same_name;
use crate::storage::toml::{Fault, Table, Value, unknown};

fn move_table(value: Value<'_>) -> Result<Table<'_>, Fault> {
    hints::open(value, MOVE.what, &[MOVE.names()], hints::for_move)
}

/// Refuses the keys that a basic move, or one that is made of steps, cannot have.
fn check_kind(table: &Table<'_>, spec: &MoveSpec) -> Result<(), Fault> {
    let mut stated = table.values().iter().copied();
    if let MoveKind::Basic(basic) = spec.kind {
        return stated.find(|value| !BASIC_KEYS.contains(&value.key())).map_or(Ok(()), |value| {
            Err(value.fault(format!(
                "{} is a basic move, so only its when can be changed, and not its {}",
                basic.name(),
                value.key()
            )))
        });
    }
    if table.get("steps").is_none() && spec.act().is_some() {
        return Ok(());
    }
    let of_steps = MoveSpec::of("", MoveKind::Steps(Vec::new()));
    let is_of_act = |value: &Value<'_>| {
        MOVE.find(value.key()).is_some_and(|it| it.lacks(&of_steps) == Some(OWN_EFFECT))
    };
    match (stated.find(is_of_act), table.get("steps")) {
        (Some(value), None) => Err(value.fault(format!(
            "{} cannot be stated for a move that is made of steps: state it in a step",
            value.key()
        ))),
        (of_act, steps) => at_most_one(of_act.into_iter().chain(steps)),
    }
}

impl Reader {
    pub(super) fn move_row(&self, row: Value<'_>) -> Result<MoveSpec, Fault> {
        let name = move_table(row)?.require("name")?;
        if BasicMove::named(name.name()?).is_some() {
            return Err(name.fault(format!("the name {} is kept for a basic move", name.name()?)));
        }
        let mut spec = self.stated_move(row, &[], "")?;
        self.find_steps(&mut spec, &[], row)?;
        self.find_rows_made_by(&mut spec.rules, &[spec.name.clone()], row)?;
        spec.check().map_err(|flaw| located(row, &flaw))?;
        Ok(spec)
    }

    /// A combatant's moves.
    pub fn moves(&self, list: Value<'_>) -> Result<Vec<MoveSpec>, Fault> {
        let items = list.one_or_more(limits::MOVES)?;
        let mut own = Vec::new();
        for item in &items {
            own.push(match item.is_table() {
                true => self.stated_move(*item, &own, "")?,
                false => self.move_named(*item, &[])?,
            });
        }
        let names = Vec::from_iter(own.iter().map(|spec| spec.name.clone()));
        for (spec, item) in own.iter_mut().zip(items) {
            if let Some(name) = self.find_steps(spec, &names, item)? {
                let rows = self.known.moves.iter().map(MoveSpec::name);
                let known = names.iter().map(String::as_str).chain(["Attack"]).chain(rows);
                return Err(place_of(item, "steps").fault(unknown("a known move", &name, known)));
            }
        }
        Ok(own)
    }

    /// Gives its row to a step that is none of the moves `own`, and says whether it is either.
    fn find_row(&self, step: &mut Step, own: &[String], at: Value<'_>) -> Result<bool, Fault> {
        if let Step::Own(name) = step
            && !own.iter().any(|own| same_name(own, name))
        {
            let Some(row) = self.known_move(name, at)? else { return Ok(false) };
            *step = Step::Row(row.into());
        }
        Ok(true)
    }

    /// Does so for each step, and returns the name of one that is neither.
    fn find_steps(
        &self,
        spec: &mut MoveSpec,
        own: &[String],
        item: Value<'_>,
    ) -> Result<Option<String>, Fault> {
        let MoveKind::Steps(steps) = &mut spec.kind else { return Ok(None) };
        let mut missing = None;
        for step in steps {
            if !self.find_row(step, own, place_of(item, "steps"))? {
                missing = missing.or(Some(step.name().to_owned()));
            }
        }
        Ok(missing)
    }

    /// Does so for the moves that rules make, and for their steps. A name that is left is for
    /// the owner to have.
    pub(super) fn find_rows_made_by(
        &self,
        rules: &mut [Rule],
        own: &[String],
        at: Value<'_>,
    ) -> Result<(), Fault> {
        for step in rules.iter_mut().flat_map(|rule| &mut rule.makes) {
            match step {
                Step::Own(_) => _ = self.find_row(step, own, at)?,
                Step::Row(row) => _ = self.find_steps(row, own, at)?,
            }
        }
        Ok(())
    }

    /// Does so for the rules of a combatant and of its moves, once it has all those moves.
    pub fn find_made_moves(&self, traits: &mut Traits, at: Value<'_>) -> Result<(), Fault> {
        let own = Vec::from_iter(traits.moves.iter().flatten().map(|spec| spec.name.clone()));
        let of_moves = traits.moves.iter_mut().flatten().map(|spec| &mut spec.rules);
        of_moves.chain([&mut traits.rules]).try_for_each(|it| self.find_rows_made_by(it, &own, at))
    }

    fn known_move(&self, name: &str, at: Value<'_>) -> Result<Option<MoveSpec>, Fault> {
        self.wait_for(RowKind::Move, name, at)?;
        Ok(self.known.any_move(name).map(Cow::into_owned))
    }

    /// A copy of the move that `value` names: a basic move, a row, or else one of `earlier`.
    fn move_named(&self, value: Value<'_>, earlier: &[MoveSpec]) -> Result<MoveSpec, Fault> {
        let name = value.name()?;
        let listed = || earlier.iter().find(|spec| same_name(spec.name(), name)).cloned();
        let mut spec = self.known_move(name, value)?.or_else(listed).ok_or_else(|| {
            let others = earlier.iter().chain(self.known.moves.iter()).map(MoveSpec::name);
            let known = BasicMove::ALL.map(BasicMove::name).into_iter().chain(others);
            value.fault(unknown("a known move", name, known))
        })?;
        // Its steps are looked up anew, since the new owner's own moves come first.
        if let MoveKind::Steps(steps) = &mut spec.kind {
            for step in steps.iter_mut().filter(|step| self.known.any_move(step.name()).is_some()) {
                *step = Step::Own(step.name().to_owned());
            }
        }
        Ok(spec)
    }

    /// One with no name of its own is called `unnamed`, unless that is empty.
    fn stated_move(
        &self,
        item: Value<'_>,
        earlier: &[MoveSpec],
        unnamed: &str,
    ) -> Result<MoveSpec, Fault> {
        let table = &move_table(item)?;
        let mut spec = match table.get("like") {
            Some(like) => self.move_named(like, earlier)?,
            None if unnamed.is_empty() => {
                MoveSpec::of(table.require("name")?.name()?, Act::default().into())
            }
            None => MoveSpec::of(unnamed, Act::default().into()),
        };
        check_kind(table, &spec)?;
        let holder = table.optional("name", Value::name)?.unwrap_or(&spec.name).to_owned();
        self.keys_within(&MOVE, ("", table), &mut spec, &holder)?;
        spec.check().map_err(|flaw| located(item, &flaw))?;
        if !spec.rules.is_empty() || spec.act().is_some_and(|act| act.summons.is_some()) {
            check_size(&MOVE, &spec, item)?;
        }
        Ok(spec)
    }

    /// A step of a move, or what a rule of the `holder` makes.
    pub(super) fn step(&self, value: Value<'_>, holder: &str) -> Result<Step, Fault> {
        let unnamed = match (value.key(), holder) {
            ("steps", _) if value.has_key("steps") => {
                return Err(value.fault("a step has no steps of its own"));
            }
            ("steps", _) => "",
            (_, "") => "Ability",
            _ => holder,
        };
        match value.is_table() {
            true => Ok(Step::Row(self.stated_move(value, &[], unnamed)?.into())),
            false => Ok(Step::Own(value.name()?.to_owned())),
        }
    }
}
