//! Rules and conditions, and the names that refer to conditions.

use super::hints;
use super::keys::place_of;
use super::reader::{Reader, RowKind};
use crate::domain::model::moves::{Condition, Flaw, limits};
use crate::domain::model::rules::Rule;
use crate::domain::model::under_way::Borne;
use crate::domain::schema::key::Keys;
use crate::domain::schema::keys::{BORNE, CONDITION, MOVE, RULE};
use crate::domain::schema::shape::Shape;
use crate::domain::text::{fold, same_name};
use crate::storage::toml::{Fault, Value, unknown};

/// Rows hold those that they name by value, so a chain of them could double at each link.
const VALUE_LIMIT: usize = 1_000;

pub fn located(item: Value<'_>, flaw: &Flaw) -> Fault {
    place_of(item, flaw.key).fault(flaw.to_string())
}

pub fn check_size<T: 'static>(
    keys: &'static Keys<T>,
    it: &T,
    item: Value<'_>,
) -> Result<(), Fault> {
    let mut values = 0;
    keys.walk(it, &mut |_, _| values += 1);
    let rule =
        format!("{} may hold at most {VALUE_LIMIT} values, counting all that it names", keys.what);
    if values > VALUE_LIMIT { Err(item.fault(rule)) } else { Ok(()) }
}

impl Reader {
    /// A list of rules, or one. A move that one `makes` by name is still to be found.
    pub fn rules(&self, list: Value<'_>) -> Result<Vec<Rule>, Fault> {
        self.rules_of(list, "")
    }

    /// [`Reader::rules`] that go by the name of their `holder`, unless they have their own.
    pub fn rules_of(&self, list: Value<'_>, holder: &str) -> Result<Vec<Rule>, Fault> {
        let named = |rule: Rule| match rule.name.is_empty() {
            true => Rule { name: holder.to_owned(), ..rule },
            false => rule,
        };
        let items = list.one_or_more(limits::RULES)?.into_iter();
        items.map(|item| self.rule(item, holder).map(named)).collect()
    }

    pub(super) fn rule(&self, item: Value<'_>, holder: &str) -> Result<Rule, Fault> {
        if !item.is_table() {
            return Err(item.wrong("must be tables, such as { on = \"hits\", do = \"add 1d6\" }"));
        }
        let table = hints::open(item, RULE.what, &[RULE.names()], hints::for_rule)?;
        let name = table.get("name").and_then(|name| name.name().ok()).unwrap_or(holder);
        let mut rule = Rule::default();
        self.keys_within(&RULE, ("", &table), &mut rule, name)?;
        rule.check().map_err(|flaw| located(item, &flaw))?;
        Ok(rule)
    }

    /// A known one by its name, or one that is written out.
    pub fn condition(&self, item: Value<'_>) -> Result<Condition, Fault> {
        if !item.is_table() {
            return self.condition_named(item, item.name()?).cloned();
        }
        let table = hints::open(item, CONDITION.what, &[CONDITION.names()], hints::for_condition)?;
        let mut condition = Condition::new("");
        self.keys(&CONDITION, &table, &mut condition)?;
        if !condition.rules.is_empty() {
            self.find_rows_made_by(&mut condition.rules, &[], item)?;
            check_size(&CONDITION, &condition, item)?;
        }
        Ok(self.old_conditions.upgraded(condition))
    }

    pub(super) fn borne(&self, item: Value<'_>) -> Result<Borne, Fault> {
        if !item.is_table() {
            return self.condition(item).map(Borne::from);
        }
        let table = hints::open(item, BORNE.what, &[BORNE.names()], hints::none)?;
        let mut borne = Borne::from(Condition::new(""));
        self.keys(&BORNE, &table, &mut borne).map(|()| borne)
    }

    pub fn condition_named(&self, at: Value<'_>, name: &str) -> Result<&Condition, Fault> {
        self.wait_for(RowKind::Condition, name, at)?;
        self.known.condition(name).ok_or_else(|| self.no_condition(at, name))
    }

    fn no_condition(&self, at: Value<'_>, name: &str) -> Fault {
        let known = self.known.conditions.iter().map(Condition::name);
        let unknown = unknown("a known condition", name, known);
        let stop = if unknown.ends_with(['?', '.']) { "" } else { "." };
        at.fault(format!("{unknown}{stop} Or define it in a [[condition]] row"))
    }

    /// Refuses the name of a condition that is no row, and that nothing here or known defines.
    pub(super) fn mention(&self, at: Value<'_>, name: &str) -> Result<(), Fault> {
        let of_sets = self.known.move_sets.iter().flat_map(|set| set.traits.moves.iter().flatten());
        let mut moves = self.known.moves.iter().chain(of_sets);
        let is_known = self.known.condition(name).is_some()
            || self.defined.contains(&fold(name))
            || moves
                .any(|it| MOVE.conditions_in(it).0.iter().any(|own| same_name(own.name(), name)));
        if is_known { Ok(()) } else { Err(self.no_condition(at, name)) }
    }

    /// Notes the name of each condition that is written out in `value`, which is that of `key`.
    pub(super) fn note_conditions(&mut self, key: &str, value: Value<'_>) {
        let is_condition = || {
            let declared =
                MOVE.find(key).map(|it| &it.shape).or(RULE.find(key).map(|it| &it.shape));
            ["condition", "name"].contains(&key) || matches!(declared, Some(Shape::Condition))
        };
        for item in value.list(usize::MAX).unwrap_or_default() {
            for (inner_key, inner) in item.entries().into_iter().flatten() {
                if inner.is_nested() {
                    self.note_conditions(inner_key, inner);
                } else if inner_key == "name" && is_condition() {
                    self.defined.extend(inner.name().ok().map(fold));
                }
            }
        }
    }
}
