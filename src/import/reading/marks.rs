//! Conditions that only let rules remember: a first hit, or one who has become immune.

use super::draft::{Blow, Guard};
use super::moves::joined;
use super::sequels::flat;
use super::{Fault, Reader};
use crate::domain::model::moves::{
    Act, Aim, Check, Clause, Condition, Fact, Infliction, MoveSpec, Step, Until, Whom,
};
use crate::domain::model::rules::{Moment, Once, Rule};
use crate::import::sheet::{fitted, suffixed};
use crate::import::wording::Safety;

impl Reader<'_> {
    /// "If both attacks hit": the first hit of a turn leaves a mark, which the second finds.
    pub fn add_after_two_hits(
        &mut self,
        part: usize,
        blow: &Blow,
        attacks: &[usize],
    ) -> Result<(), Fault> {
        let name = fitted(self.parts[part].title);
        let attacks = if blow.guard.with.is_empty() { attacks } else { &blow.guard.with };
        let with = |parts: &[usize]| Guard { with: parts.to_vec(), ..Guard::default() };
        let (mut first, mut second) = (
            Rule::on("First hit", Moment::Hits),
            Rule::on(suffixed(&name, "both hit"), Moment::Hits),
        );
        // Of two that differ, each has to hit.
        let is_pair = attacks.len() == 2 && self.sheet.uses_both(part, attacks);
        self.guard(&mut first, &with(if is_pair { &attacks[..1] } else { attacks }));
        self.guard(
            &mut second,
            &Guard {
                tests: blow.guard.tests.clone(),
                ..with(if is_pair { &attacks[1..] } else { attacks })
            },
        );
        first.tests.push(Clause::Fact(Fact::OwnTurn));
        first.makes = Some(Step::Row(marking("hit once", Some(Until::EndOfTurn)).into()));
        second.tests.push(Clause::Has(Whom::Target, "hit once".into()));
        second.once = Some(Once::Turn);
        for blow in self.apart(part, blow)? {
            self.fill(part, &name, &blow, false, &mut second)?;
        }
        if second.makes.is_some() || !second.deeds.is_empty() {
            self.sheet.traits.rules.extend([second, first]);
        }
        Ok(())
    }
}

/// The test that one has not become immune to the entry of this name.
pub fn is_open_to(name: &str) -> Clause {
    Clause::Lacks(Whom::Target, inured(name))
}

fn inured(name: &str) -> String {
    fitted(&format!("used to {}", name.to_lowercase()))
}

/// Has the rule mark those who become immune to it, and spare them.
pub fn once_on_each(rule: &mut Rule, name: &str, safety: Safety) {
    let Some(mut steps) = rule.makes.take().map(flat) else { return };
    let inflicted = steps.iter().find_map(|step| match step {
        Step::Row(row) => row.act()?.inflictions().next(),
        Step::Own(_) => None,
    });
    // One who saves until it succeeds is immune by the time that it is free.
    let spared = inflicted.filter(|it| safety == Safety::Success && !it.until_save);
    let mut mark = marking(&inured(name), None);
    mark.needs.extend(spared.map(|it| Clause::Lacks(Whom::Target, it.condition.name.clone())));
    steps.push(Step::Row(mark.into()));
    rule.tests.retain(|it| *it != is_open_to(name));
    rule.tests.push(is_open_to(name));
    rule.makes = joined(&suffixed(name, "all"), steps);
}

/// A move that only leaves a mark for rules to find.
fn marking(name: &str, until: Option<Until>) -> MoveSpec {
    let inflicts = Some(Infliction { until, ..Condition::new(name).into() });
    MoveSpec::of(
        fitted(&format!("Mark as {name}")),
        Act { aim: Aim::Enemy, check: Check::Sure, inflicts, ..Act::default() }.into(),
    )
}
