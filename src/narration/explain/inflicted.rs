//! The conditions that a move or a rule may inflict, through whatever either sets off.

use crate::domain::model::moves::{Condition, MoveSpec, Step};
use crate::domain::model::rules::Rule;

/// Each once. `own` are the moves that its steps may name.
pub fn by_move<'a>(spec: &'a MoveSpec, own: &'a [MoveSpec]) -> Vec<&'a Condition> {
    let acts = spec.steps_among(own).into_iter().filter_map(MoveSpec::act);
    let by_acts = acts.flat_map(|act| act.inflictions()).map(|it| &it.condition);
    let mut all = Vec::new();
    for condition in by_acts.chain(spec.rules.iter().flat_map(|rule| by_rule(rule, &[]))) {
        all.extend((!all.contains(&condition)).then_some(condition));
    }
    all
}

pub fn by_rule<'a>(rule: &'a Rule, own: &'a [MoveSpec]) -> Vec<&'a Condition> {
    let made = match &rule.makes {
        Some(Step::Row(row)) => by_move(row, own),
        Some(Step::Own(_)) | None => Vec::new(),
    };
    rule.instead.iter().chain(made).collect()
}
