//! Puts names in the place of the numbers in an effect's JSON, and back.
//!
//! A field's name says what its number stands for, so a new effect needs nothing here unless it
//! brings a new kind of number.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::domain::engine::Lineup;
use crate::domain::model::scenario::Scenario;

/// The effects in which `by` is a cause, and not a combatant.
const BY_A_CAUSE: [&str; 2] = ["healed", "condition_ended"];
/// Stands before the count of a name that is there more than once.
const AGAIN: &str = " #";
/// What `until_save` is without a save.
pub const NO_SAVE: &str = "none";

/// Names by their numbers, and each only once.
#[derive(Debug, Default)]
pub struct Numbered {
    names: Vec<String>,
    numbers: FxHashMap<String, usize>,
}

impl<S: AsRef<str>> FromIterator<S> for Numbered {
    fn from_iter<I: IntoIterator<Item = S>>(names: I) -> Self {
        let (mut list, mut counts) = (Self::default(), FxHashMap::<String, u32>::default());
        for name in names {
            let mut unique = name.as_ref().to_owned();
            while list.numbers.contains_key(&unique) {
                let count = counts.entry(name.as_ref().to_owned()).or_insert(1);
                *count += 1;
                unique = format!("{}{AGAIN}{count}", name.as_ref());
            }
            list.numbers.insert(unique.clone(), list.names.len());
            list.names.push(unique);
        }
        list
    }
}

/// What is numbered for each combatant apart.
#[derive(Debug, Default)]
pub struct OwnNames {
    pub moves: Numbered,
    pub pools: Numbered,
    pub rules: Numbered,
}

#[derive(Debug, Default)]
pub struct EffectNames {
    pub combatants: Numbered,
    pub conditions: Numbered,
    pub saves: Numbered,
    pub parts: Numbered,
    /// The saves that end conditions, after [`NO_SAVE`].
    pub repeated_saves: Numbered,
    /// By combatant.
    pub own: Vec<Arc<OwnNames>>,
}

/// `con 13`, or `con 13 or petrified`.
pub fn repeated_save(save: &str, needed: i64, worse: Option<&str>) -> String {
    format!("{save} {needed}{}", worse.map(|worse| format!(" or {worse}")).unwrap_or_default())
}

impl EffectNames {
    /// As today's engine numbers them.
    pub fn of(scenario: &Scenario, lineup: &Lineup) -> Self {
        let tables = lineup.tables();
        let repeated = tables.repeated_saves.iter().map(|it| {
            let worse = it.worsens.map(|worse| lineup.condition(worse).row.name());
            repeated_save(&tables.saves.all()[usize::from(it.save)], it.needed.into(), worse)
        });
        let own = lineup.ids().map(|id| {
            let kit = &lineup[id].kit;
            Arc::new(OwnNames {
                moves: kit.moves.iter().map(|it| &it.name).collect(),
                pools: kit.pools.iter().map(|it| &it.name).collect(),
                rules: kit.rules.iter().map(|it| &it.name).collect(),
            })
        });
        Self {
            combatants: scenario.combatant_names().iter().collect(),
            conditions: tables.conditions.iter().map(|it| it.row.name()).collect(),
            saves: tables.saves.all().iter().collect(),
            parts: tables.parts.iter().map(ToString::to_string).collect(),
            repeated_saves: [NO_SAVE.to_owned()].into_iter().chain(repeated).collect(),
            own: own.collect(),
        }
    }

    pub fn without_count(name: &str) -> &str {
        name.rsplit_once(AGAIN).map_or(name, |it| it.0)
    }

    /// Names the numbers of one effect, or says which has no name.
    pub fn name(&self, effect: &mut Value) -> Result<(), String> {
        self.convert(effect, |list, _, value| {
            list.names.get(usize::try_from(value.as_u64()?).ok()?).map(|name| name.as_str().into())
        })
    }

    /// Numbers the names of one effect, or says which is unknown.
    pub fn number(&self, effect: &mut Value) -> Result<(), String> {
        self.convert(effect, |list, field, value| {
            let name = value.as_str()?;
            // Parts of one text differ in nothing, so any of them will do.
            let like = || list.numbers.get(Self::without_count(name)).filter(|_| field == "part");
            let number = list.numbers.get(name).or_else(like)?;
            Some((*number).into())
        })
    }

    fn convert(&self, effect: &mut Value, other: Conversion) -> Result<(), String> {
        for (kind, fields) in effect.as_object_mut().into_iter().flatten() {
            let owner = match &fields["who"] {
                Value::String(name) => self.combatants.numbers.get(name).copied(),
                number => number.as_u64().and_then(|number| number.try_into().ok()),
            };
            let own = owner.and_then(|owner| self.own.get(owner));
            self.convert_fields(fields, kind, own.map(Arc::as_ref), other)?;
        }
        Ok(())
    }

    fn convert_fields(
        &self,
        fields: &mut Value,
        kind: &str,
        own: Option<&OwnNames>,
        other: Conversion,
    ) -> Result<(), String> {
        for (field, value) in fields.as_object_mut().into_iter().flatten() {
            let list = match field.as_str() {
                _ if value.is_object() || value.is_null() => {
                    self.convert_fields(value, kind, own, other)?;
                    continue;
                }
                "by" if BY_A_CAUSE.contains(&kind) => continue,
                "who" | "actor" | "target" | "by" | "held_by" | "gripped_by" | "attack"
                | "expose" => Some(&self.combatants),
                "condition" | "shake_off" => Some(&self.conditions),
                "save" => Some(&self.saves),
                "part" => Some(&self.parts),
                "until_save" => Some(&self.repeated_saves),
                "slot" | "index" => own.map(|own| &own.moves),
                "rule" => own.map(|own| &own.rules),
                "pool" => own.map(|own| &own.pools),
                _ => continue,
            };
            *value = (list.and_then(|list| other(list, field, value)))
                .ok_or_else(|| format!("its cast has no such \"{field}\""))?;
        }
        Ok(())
    }
}

/// A name for a number or a number for a name, given the list and the field.
type Conversion = fn(&Numbered, &str, &Value) -> Option<Value>;
