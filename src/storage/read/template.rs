//! Values that are kept as they are written, until their holes can be filled.

use crate::domain::model::template::Template;
use crate::storage::toml::{Fault, Value};

const ITEM_LIMIT: usize = 200;

pub fn template(value: Value<'_>) -> Result<Template, Fault> {
    if let Some(entries) = value.entries() {
        let entry = |(key, value): (&str, _)| Ok((key.to_lowercase(), template(value)?));
        return entries.into_iter().map(entry).collect::<Result<_, _>>().map(Template::Table);
    }
    let plain = value.text().map(Template::from).or_else(|_| value.flag().map(Template::Flag));
    plain
        .ok()
        .or(value.as_whole().map(Template::Number))
        .map_or_else(|| value.list(ITEM_LIMIT)?.into_iter().map(template).collect(), Ok)
}
