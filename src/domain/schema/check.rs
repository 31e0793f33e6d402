//! What makes a move, a rule or a condition unplayable, beyond what each of its keys allows.

use super::datum::Datum;
use super::keys::{BORNE, CONDITION, MOVE, RULE};
use crate::domain::model::moves::check::{Checked, named};
use crate::domain::model::moves::{
    BasicMove, Condition, Flaw, FlawCause, MoveKind, MoveSpec, Step,
};
use crate::domain::model::rules::{Deed, Moment, Rule};
use crate::domain::text::{printable, same_name};

/// The only keys of a move that is like a basic one.
pub const BASIC_KEYS: [&str; 3] = ["name", "like", "when"];

fn refuse(is_wrong: bool, key: &'static str, cause: FlawCause) -> Checked {
    if is_wrong { Err(cause.at(key)) } else { Ok(()) }
}

impl Datum {
    /// Checks one that has keys of its own. A combatant's moves are checked with their owner.
    pub(super) fn check_within(&self) -> Result<(), FlawCause> {
        let within = |name: &str, flaw: Flaw| FlawCause::Within(printable(name), flaw.to_string());
        match self {
            Self::Condition(it) => it.check().map_err(|flaw| within(it.name(), flaw)),
            Self::Rule(it) => it.check().map_err(|flaw| within(&it.title(), flaw)),
            Self::Borne(it) => BORNE.check(it).map_err(|flaw| within(it.condition.name(), flaw)),
            Self::Step(step) => match &**step {
                Step::Own(name) => named("", name).map_err(|flaw| flaw.cause),
                Step::Row(row) => row.check().map_err(|flaw| within(row.name(), flaw)),
            },
            Self::Member(it) => it
                .check()
                .map_err(|fault| FlawCause::Within(printable(it.name()), fault.to_string())),
            _ => Ok(()),
        }
    }
}

impl Condition {
    pub(crate) fn check(&self) -> Checked {
        CONDITION.check(self)
    }
}

impl Rule {
    /// Its name, or else its moment.
    pub(crate) fn title(&self) -> String {
        if self.name.is_empty() { format!("on {}", self.on) } else { printable(&self.name) }
    }

    /// All that does not depend on what holds it.
    pub(crate) fn check(&self) -> Checked {
        RULE.check(self)?;
        let moment = self.on.moment;
        if let Some(deed) = self.deeds.iter().find(|deed| !deed.counts_at(moment)) {
            let right = Moment::ALL.into_iter().filter(|it| deed.counts_at(*it)).map(Moment::key);
            let right = match Vec::from_iter(right) {
                many if many.len() > 6 => "any moment at which something happens".into(),
                few => format!("\"{}\"", few.join("\" or \"")),
            };
            let own_blow = match deed {
                Deed::Add(_) => {
                    "; for a blow of its own, write makes = { sure = true, damage = 3 }"
                }
                _ => "",
            };
            let cause = format!(
                "has \"{deed}\", which does not count at \"{}\", but at {right}{own_blow}",
                moment.key()
            );
            return Err(FlawCause::Said(printable(&cause)).at("do"));
        }
        let is_idle = self.deeds.is_empty() && self.makes.is_none() && self.instead.is_none();
        refuse(is_idle, "on", FlawCause::Needs("do, makes or instead"))
    }
}

impl MoveSpec {
    /// All that does not depend on whose move it is.
    pub(crate) fn check(&self) -> Checked {
        named("name", &self.name)?;
        MOVE.check(self)?;
        let when = self.when.iter().flatten().map(|clause| ("when", clause));
        let mut clauses = when.chain(self.needs.iter().map(|clause| ("needs", clause)));
        if let Some((key, clause)) = clauses.find(|(_, clause)| clause.needs_a_moment()) {
            let cause =
                format!("has \"{clause}\", a test of the move in hand that only a rule can make");
            return Err(FlawCause::Said(printable(&cause)).at(key));
        }
        match &self.kind {
            MoveKind::Basic(_) => MOVE
                .stated(self)
                .find(|(key, _)| !BASIC_KEYS.contains(&key.path))
                .map_or(Ok(()), |(key, _)| Err(FlawCause::OfBasic.at(key.path))),
            MoveKind::Act(_) => Ok(()),
            MoveKind::Steps(steps) => {
                refuse(steps.is_empty(), "steps", FlawCause::Empty)?;
                steps.iter().try_for_each(|step| self.check_step(step))
            }
        }
    }

    fn check_step(&self, step: &Step) -> Checked {
        let is_itself = same_name(step.name(), &self.name);
        refuse(is_itself, "steps", FlawCause::OwnStep(printable(&self.name)))?;
        match step {
            Step::Own(_) => Ok(()),
            Step::Row(row) => row.check_as_step(),
        }
    }

    pub(crate) fn check_as_step(&self) -> Checked {
        match self.kind {
            MoveKind::Act(_) | MoveKind::Basic(BasicMove::Attack) => Ok(()),
            MoveKind::Basic(basic) => Err(FlawCause::BasicStep(basic).at("steps")),
            MoveKind::Steps(_) => Err(FlawCause::NestedStep(printable(&self.name)).at("steps")),
        }
    }
}
