//! A list of effects as a replay holds it: by name, and with nothing that goes without saying.

use serde::Serialize;
use serde_json::Value;

use crate::domain::engine::Effect;
use crate::storage::effect_names::EffectNames;

pub fn recorded(effects: &[Effect], names: &EffectNames) -> Result<Vec<Value>, String> {
    let record = |effect| {
        let mut json = plain_json(effect).map_err(|error| error.to_string())?;
        names.name(&mut json).map(|()| json)
    };
    effects.iter().map(record).collect()
}

pub fn read(recorded: Vec<Value>, names: &EffectNames) -> Result<Vec<Effect>, String> {
    let read = |mut json| {
        names.number(&mut json)?;
        serde_json::from_value(json).map_err(|_| "its line is not a turn".to_owned())
    };
    recorded.into_iter().map(read).collect()
}

/// Without the fields that are false or null, which is what a reader takes them to be.
pub fn plain_json(value: &impl Serialize) -> serde_json::Result<Value> {
    fn prune(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(prune),
            Value::Object(fields) => {
                fields.retain(|_, field| !matches!(field, Value::Null | Value::Bool(false)));
                fields.values_mut().for_each(prune);
            }
            _ => {}
        }
    }
    let mut json = serde_json::to_value(value)?;
    prune(&mut json);
    Ok(json)
}
