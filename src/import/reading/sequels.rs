//! What follows the landing of a move, as its rules and their steps.

use super::conditions::{condition, infliction};
use super::draft::{Blow, Guard, State};
use super::moves::joined;
use super::{Fault, Reader};
use crate::domain::model::moves::{
    Act, Check, Clause, MoveKind, MoveSpec, Save, Step, Whom, Worsening,
};
use crate::domain::model::rules::{Deed, Moment, Rule, Whose};
use crate::import::sheet::{fitted, suffixed};

impl Reader<'_> {
    /// A blow as steps. `asks` makes its guard their needs.
    pub fn steps(
        &mut self,
        part: usize,
        name: &str,
        blow: &Blow,
        asks: bool,
    ) -> Result<Vec<Step>, Fault> {
        let needs = if asks { self.needs(&blow.guard)? } else { Vec::new() };
        if !blow.deeds.is_empty() {
            return Err("no rule for an outcome that depends on so much".into());
        }
        let own = Blow { calls: Vec::new(), ..blow.clone() };
        let mut specs = Vec::new();
        if own.does_something() {
            let label = own.states.first().and_then(|it| it.names.first().cloned());
            let label = label.or(own.damage.first().and_then(|it| it.element.clone()));
            let act = self.act(part, &own, own.save.clone().map_or(Check::Sure, Check::Save));
            specs
                .push(MoveSpec::of(suffixed(name, label.as_deref().unwrap_or("more")), act.into()));
        }
        let mut steps = Vec::from_iter(specs.into_iter().map(|spec| Step::Row(spec.into())));
        if !blow.calls.is_empty() {
            steps.extend(self.best_way(&blow.calls)?.steps);
        }
        let asking =
            |step: Step| match self.sheet.spec_of(&step).filter(|_| !needs.is_empty()).cloned() {
                Some(mut spec) => {
                    if matches!(step, Step::Own(_)) {
                        spec.tags.push(spec.name.clone());
                        (spec.name, spec.when, spec.limits, spec.quick) =
                            (suffixed(&spec.name, "follow-up"), None, Default::default(), false);
                    }
                    spec.needs.extend(
                        needs
                            .iter()
                            .filter(|need| !spec.needs.contains(need))
                            .cloned()
                            .collect::<Vec<_>>(),
                    );
                    Step::Row(spec.into())
                }
                None => step,
            };
        Ok(steps.into_iter().map(asking).collect())
    }

    /// Takes out of a state what no condition can hold, and has the creature's own rules do that in
    /// the bearer's turns: a second kind of harm, the toll of a later save, or a second save whose outcome has an end.
    pub fn add_rounds(&mut self, part: usize, save: Option<&Save>, state: &mut State) {
        let title = self.parts[part].title;
        let has_end = |it: &(Worsening, State)| {
            it.0 == Worsening::SecondFailure && (it.1.repeats || it.1.turns.is_some())
        };
        let worse = state.worse.pop_if(|it| has_end(it)).map(|it| it.1);
        let damage = state.harm.split_off(state.harm.len().min(1));
        let (damage_of_toll, mut tests) = (std::mem::take(&mut state.toll), Vec::new());
        let (moment, act) = match (worse, save) {
            _ if let Some(save) = state.toll_save.take() => (
                Moment::StartsTurn,
                Act { check: Check::Save(save), damage: damage_of_toll, ..Act::default() },
            ),
            _ if !damage_of_toll.is_empty() => {
                tests = vec![
                    Clause::Against(condition(state, title).name),
                    Clause::With(fitted(title)).negated(),
                ];
                (
                    Moment::FailsSave,
                    Act { check: Check::Sure, damage: damage_of_toll, ..Act::default() },
                )
            }
            (Some(worse), Some(save)) => {
                (state.repeats, state.turns, state.until, state.is_singled_out) =
                    (false, Some(1), None, true);
                let inflicts = Some(infliction(&worse, title, true));
                (
                    Moment::EndsTurn,
                    Act { check: Check::Save(save.clone()), inflicts, ..Act::default() },
                )
            }
            _ if damage.is_empty() => return,
            _ => (Moment::StartsTurn, Act { check: Check::Sure, damage, ..Act::default() }),
        };
        let has_it = Clause::Has(Whom::Target, condition(state, title).name);
        let mut rule =
            Rule::on(suffixed(title, "goes on"), moment).testing([has_it]).testing(tests);
        (rule.on.whose, rule.makes) =
            (Whose::Enemy, Some(Step::Row(MoveSpec::of(&*rule.name, act.into()).into())));
        if !self.sheet.traits.rules.contains(&rule) {
            self.sheet.traits.rules.push(rule);
        }
    }

    /// A blow that follows the landing of a move with this check.
    pub fn add_rule(
        &mut self,
        part: usize,
        name: &str,
        blow: &Blow,
        check: &Check,
        rules: &mut Vec<Rule>,
    ) -> Result<(), Fault> {
        let is_save = |it: &Clause| matches!(it, Clause::Save(_));
        let mut rule = match check {
            _ if blow.guard.tests.iter().any(is_save) => Rule::on("", Moment::FailsSave),
            Check::ToHit { .. } => Rule::on("", Moment::Hits),
            Check::Save(_) => Rule::on("", Moment::FailsSave),
            _ => Rule::on("", Moment::Hurts),
        };
        if rule.on.moment == Moment::FailsSave {
            rule.on.whose = Whose::Enemy;
        }
        // What the move itself has just inflicted shows only once it is over.
        let asks = blow.guard.gate.is_none()
            && !blow.guard.tests.is_empty()
            && !blow.calls.is_empty()
            && blow.guard.tests.iter().all(|it| matches!(it, Clause::Has(Whom::Target, _)));
        let guard = if asks { Guard::default() } else { blow.guard.clone() };
        if self.guard(&mut rule, &guard) {
            rule.name = suffixed(
                name,
                &if guard.gate.is_some() {
                    "charge".into()
                } else {
                    format!("rule {}", rules.len() + 1)
                },
            );
            self.fill(part, name, blow, asks, &mut rule)?;
            if guard.gate.is_none() {
                rule.name.clear();
            } else if rules.iter().any(|old| old.name == rule.name) {
                rule.name += " 2";
            }
            rules.extend((rule.makes.is_some() || !rule.deeds.is_empty()).then_some(rule));
        }
        Ok(())
    }

    /// Has the rule do the blow. Damage that simply comes with a hit is part of that hit.
    pub fn fill(
        &mut self,
        part: usize,
        name: &str,
        blow: &Blow,
        asks: bool,
        rule: &mut Rule,
    ) -> Result<(), Fault> {
        let mut blow = blow.clone();
        if blow.save.is_none() && !asks && blow.deeds.iter().all(|it| it.counts_at(rule.on.moment))
        {
            rule.deeds.append(&mut blow.deeds);
        }
        if rule.on.moment == Moment::Hits
            && blow.save.is_none()
            && blow.drain.is_none()
            && !blow.withers
            && !asks
        {
            rule.deeds.extend(blow.damage.drain(..).map(Deed::Add));
        }
        let mut steps = rule.makes.take().map_or(Vec::new(), flat);
        steps.extend(self.steps(part, name, &blow, asks)?);
        rule.makes = joined(&suffixed(name, "all"), steps);
        Ok(())
    }
}

pub fn flat(step: Step) -> Vec<Step> {
    match &step {
        Step::Row(row) if let MoveKind::Steps(steps) = &row.kind => steps.clone(),
        _ => vec![step],
    }
}
