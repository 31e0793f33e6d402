//! The rules that a hunt of version 2 keeps, in the words of today's.
//!
//! Its trail is rolled already, so all that only served to roll one is dropped.

use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TomlError, Value};

/// `text` as a rulebook of today, under which the hunt goes on as it began.
pub fn rulebook_of_version_2(text: &str) -> Result<String, TomlError> {
    let mut book: DocumentMut = text.parse()?;
    for key in ["yardstick", "leg", "rank", "foe", "pack"] {
        book.remove(key);
    }
    rows(&mut book, "moon").for_each(|moon| moon.retain(|key, _| key != "foes" && key != "boss"));
    rows(&mut book, "relic").for_each(relic);
    let listed = rows(&mut book, "kit").filter_map(|kit| kit.get_mut("moves")?.as_array_mut());
    for name in listed.flat_map(Array::iter_mut) {
        *name = InlineTable::from_iter([("name", name.clone())]).into();
    }
    Ok(book.to_string())
}

fn rows<'a>(book: &'a mut DocumentMut, key: &str) -> impl Iterator<Item = &'a mut Table> + use<'a> {
    book.get_mut(key)
        .and_then(Item::as_array_of_tables_mut)
        .into_iter()
        .flat_map(|it| it.iter_mut())
}

fn rule<const N: usize>(on: &str, keys: [(&str, Value); N]) -> InlineTable {
    [("on", on.into())].into_iter().chain(keys).collect()
}

/// Says in rules what a relic said in keys of its own.
fn relic(relic: &mut Table) {
    let mut take = |key| relic.remove(key).and_then(|item| item.into_value().ok());
    let mut number = |key| take(key).and_then(|value| value.as_integer());
    let doing = |on, deed: String| rule(on, [("do", deed.into())]);
    let mut rules = Vec::from_iter(
        [
            number("damage")
                .map(|more| doing("strikes", format!("deal {}%", more.saturating_add(100)))),
            number("soak").map(|less| doing("takes damage", format!("reduce {less}"))),
            number("regeneration").map(|more| doing("starts turn", format!("heal {more}"))),
            number("relentless").map(|_| {
                rule("would fall", [("once", "battle".into()), ("do", "stay at 1".into())])
            }),
        ]
        .into_iter()
        .flatten(),
    );
    rules.extend(
        take("part").and_then(|it| Some(doing("strikes", format!("add {}", it.as_str()?)))),
    );
    rules.extend(take("exploits").and_then(|it| {
        let it = it.as_inline_table()?;
        let test = format!("target has {}", it.get("condition")?.as_str()?);
        let deed = format!("deal {}%", it.get("deals")?.as_integer()?);
        Some(rule("strikes", [("if", test.into()), ("do", deed.into())]))
    }));
    rules.extend(take("inflicts").and_then(|it| {
        let mut made = it.as_inline_table()?.clone();
        let condition = made.remove("condition")?;
        made.extend([("inflicts", condition), ("sure", true.into())]);
        Some(rule("hurts", [("makes", made.into())]))
    }));
    if !rules.is_empty() {
        relic["rules"] = Value::from_iter(rules).into();
    }
}
