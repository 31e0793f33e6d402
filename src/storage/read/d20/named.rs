//! Names that end in a level: `Paladin 5`, `Wayfarers 7`.

use crate::domain::d20::{Edition, LEVELS, RowKind};
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::party::Party;
use crate::domain::text::{nearest, parse_whole, same_name};
use crate::storage::files::Source;
use crate::storage::read::entry_files::party;

const WAYFARERS: &str = "Wayfarers";

/// A name without the `(2014)` that may follow it, and that edition.
fn with_edition(name: &str) -> (&str, Edition) {
    let stated = name.trim().rsplit_once(' ').and_then(|(name, year)| {
        Some((name, Edition::of_year(parse_whole(year.trim_matches(['(', ')']))?)?))
    });
    stated.unwrap_or((name.trim(), Edition::default()))
}

fn with_level(name: &str) -> Option<(&str, u32)> {
    let (name, level) = name.trim().rsplit_once(char::is_whitespace)?;
    Some((name, parse_whole(level).filter(|level| LEVELS.contains(level))? as u32))
}

/// The typical hero of a class and a level.
pub fn typical_hero(name: &str, content: &Content) -> Option<Member> {
    let (name, edition) = with_edition(name);
    // Other names are spared the reading of the classes.
    with_level(name)?;
    content.rulebook(edition).typical(name)?.build(content).ok()
}

/// A typical hero, or the Wayfarers.
pub fn named_by_level(name: &str, content: &Content) -> Option<Party> {
    party_at_a_level(name, content).or_else(|| Some(Party::of(vec![typical_hero(name, content)?])))
}

/// Why a name that looks like a class and a level stands for nobody.
pub fn advice(name: &str, content: &Content) -> Option<String> {
    let (name, edition) = with_edition(name);
    let book = content.rulebook(edition);
    if let Some(choices) = book.typical(name) {
        return Some(choices.build(content).err()?.message);
    }
    let stated = name
        .rsplit_once(char::is_whitespace)
        .and_then(|(name, level)| Some((name, parse_whole(level)?)));
    let (class, level) = stated.unwrap_or((name, 5));
    let classes = book.all(RowKind::Class).into_iter().map(|row| row.name());
    let meant = nearest(class, classes.chain([WAYFARERS]))?;
    Some(match LEVELS.contains(&level) {
        true => format!("did you mean \"{meant} {level}\"?"),
        false => format!("a level must be from 1 to 20, as in \"{meant} 20\""),
    })
}

/// The bundled party of four.
pub fn wayfarers(level: u32, edition: Edition, content: &Content) -> Option<Party> {
    let text = include_str!("../../../../assets/parties/wayfarers.toml");
    let text = text.replace("level = 1", &format!("level = {level}\nedition = {edition}"));
    let members = party(&Source::new("", text), content).ok()?.members;
    let suffix =
        if edition == Edition::default() { String::new() } else { format!(" ({edition})") };
    Some(Party { name: format!("{WAYFARERS} {level}{suffix}"), members })
}

/// The Wayfarers at the level that ends this name.
pub fn party_at_a_level(name: &str, content: &Content) -> Option<Party> {
    let (name, edition) = with_edition(name);
    let (_, level) = with_level(name).filter(|(name, _)| same_name(name, WAYFARERS))?;
    wayfarers(level, edition, content)
}

impl Party {
    /// Whether it is the Wayfarers as they come.
    pub fn is_bundled(&self, content: &Content) -> bool {
        party_at_a_level(&self.name, content).as_ref() == Some(self)
    }
}
