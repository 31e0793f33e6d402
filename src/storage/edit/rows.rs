//! Adding rows of content to a scenario's text.

use toml_edit::InlineTable;

use super::apply;
use super::splice::{Splice, line_end, put};
use crate::domain::classic::class::Class;
use crate::domain::model::content::Content;
use crate::domain::model::drawing::Picture;
use crate::domain::text::{fold, same_name};
use crate::storage::error::FileError;
use crate::storage::files::Source;
use crate::storage::read::{ScenarioFile, class_table};
use crate::storage::toml::{Fault, Layout, Table, Value};
use crate::storage::{bundled, write};

/// Adds the rows of `base` that `file` uses, and that neither it nor the built-in content has.
pub fn embed(source: &mut Source, file: &ScenarioFile, base: &Content) -> Result<(), FileError> {
    let (own, built_in) = (&file.content, bundled::content());
    let members = || file.scenario.entries();
    let heroes = || members().filter_map(|member| member.hero());
    let classes = base.classes.iter().filter(|row| {
        !built_in.classes.contains(row)
            && class_row(own, row.name()).is_none()
            && heroes().any(|hero| hero.fighter().class() == *row)
    });
    let families = base.families.iter().filter(|row| {
        !built_in.families.contains(row)
            && own.family(row.name()).is_none()
            && members().any(|member| member.creature().and_then(|it| it.family()) == Some(row))
    });
    let properties = base.properties.iter().filter(|row| {
        !built_in.properties.contains(row)
            && !own.properties.iter().any(|it| same_name(it.name(), row.name()))
            && heroes().any(|hero| hero.armor().has_property(row.name()))
    });
    let portraits = base.portraits.iter().filter(|row| {
        own.portrait(&row.name).is_none()
            && members()
                .any(|it| it.traits().portrait.as_ref().and_then(Picture::drawing) == Some(row))
    });
    let rows = (classes.map(|row| ("class", write::class(row))))
        .chain(families.map(|row| ("family", write::family(row))))
        .chain(portraits.map(|row| ("portrait", write::drawing(row))))
        .chain(properties.map(|row| ("property", write::property(row))));
    for (key, row) in rows {
        apply(source, |text, root| add(text, root, key, row))?;
    }
    let aliases = |content, name| class_row(content, name).map_or(&[][..], |it| &it.also_called);
    for class in &own.classes {
        if aliases(base, class.name()) != aliases(built_in, class.name()) {
            apply(source, |text, root| state_aliases(text, root, class))?;
        }
    }
    embed_moves(source, own, base)
}

/// Adds each move and condition of `base` whose name is in the text, or in a row that was added.
/// A scenario cannot tell which it uses, since `like` leaves no trace.
fn embed_moves(source: &mut Source, own: &Content, base: &Content) -> Result<(), FileError> {
    let (built_in, mut known) = (bundled::content(), base.clone());
    known.extend(own);
    let conditions = (base.conditions.iter())
        .filter(|row| !built_in.conditions.contains(row) && own.condition(row.name()).is_none())
        .map(|row| (fold(row.name()), "condition", write::condition(row, &known)));
    let moves = (base.moves.iter())
        .filter(|row| !built_in.moves.contains(row) && own.find_move(row.name()).is_none())
        .filter_map(|row| known.find_move(row.name()))
        .map(|row| (fold(row.name()), "move", write::move_row(row, &known)));
    let mut waiting = Vec::from_iter(conditions.chain(moves));
    loop {
        let text = fold(&source.text);
        let Some(next) = waiting.iter().position(|(name, ..)| text.contains(name)) else {
            return Ok(());
        };
        let (_, key, row) = waiting.remove(next);
        apply(source, |text, root| add(text, root, key, row))?;
    }
}

fn class_row<'a>(content: &'a Content, name: &str) -> Option<&'a Class> {
    content.classes.iter().find(|class| same_name(class.name(), name))
}

/// A row takes its aliases from the one that it replaces, which the saved file will not have.
fn state_aliases(text: &str, root: &Table<'_>, class: &Class) -> Result<Splice, Fault> {
    const KEY: &str = "also_called";
    let Some(row) = find_class(root, class.name())? else { return Ok(Splice::default()) };
    let (table, aliases) = (class_table(row)?, toml_edit::Value::from_iter(&class.also_called));
    Ok(match table.get(KEY) {
        Some(_) => Splice::default(),
        None => put(text, root, &[("class", row)], KEY, &aliases.to_string()),
    })
}

pub fn find_class<'a>(root: &Table<'a>, name: &str) -> Result<Option<Value<'a>>, Fault> {
    for row in root.list("class", usize::MAX)? {
        if same_name(class_table(row)?.require("name")?.name()?, name) {
            return Ok(Some(row));
        }
    }
    Ok(None)
}

/// Adds a row to the table `key`, in the way that its other rows are written.
pub fn add(text: &str, root: &Table<'_>, key: &str, row: InlineTable) -> Result<Splice, Fault> {
    let end = line_end(text);
    let under_header = format!("[[{key}]]\n{}", row.clone().into_table()).replace('\n', end);
    let at_end = || {
        let gap = if text.ends_with(end) { end.to_owned() } else { end.repeat(2) };
        (text.len()..text.len(), format!("{gap}{under_header}"))
    };
    let Some(rows) = root.get(key) else { return Ok(at_end()) };
    match (rows.layout(), rows.span()) {
        (Some(Layout::Header), _) if !rows.is_table() => Ok(at_end()),
        // One row alone becomes a list.
        (Some(Layout::Header), Some(span)) => Ok((span, format!("{under_header}{end}[[{key}]]"))),
        (Some(Layout::Braces), Some(span)) => {
            Ok((span.clone(), format!("[{row}, {}]", &text[span])))
        }
        (None, Some(span)) => Ok((span.start + 1..span.start + 1, format!("{row}, "))),
        _ => Err(rows.fault(format!("no row can be added to {key}"))),
    }
}
