//! Lenient ways into a tree of values, which sources fill in many shapes.

use serde_json::Value;

use crate::import::lexer::{number_in, plain};

/// Text, a number, the `name` of an object, or a list of those.
pub fn words(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Number(number) => number.to_string().trim_end_matches(".0").to_owned(),
        Value::Array(items) => Vec::from_iter(items.iter().map(words)).join("; "),
        Value::Object(_) => words(&value["name"]),
        Value::Null | Value::Bool(_) => String::new(),
    }
}

/// The words of the first of these keys that has any.
pub fn first_words(value: &Value, keys: &[&str]) -> String {
    keys.iter().map(|key| words(&value[key])).find(|text| !text.is_empty()).unwrap_or_default()
}

/// A whole number, also as `15.0` or `"15 (hide)"`.
pub fn number(value: &Value) -> Option<i64> {
    match value {
        Value::String(text) => number_in(&plain(text)),
        _ => value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64),
    }
}

/// A lone item counts as a list of one.
pub fn items(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null | Value::Bool(_) => &[],
        _ => std::slice::from_ref(value),
    }
}

pub fn pairs(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

pub fn has(value: &Value, key: &str) -> bool {
    !value[key].is_null()
}
