//! The built-in rows, which are read when the first d20 hero is asked for.

use std::sync::{Arc, LazyLock};

use super::rows::rows;
use crate::domain::d20::{Edition, Row, RowKind, Rulebook};
use crate::domain::model::content::Content;
use crate::storage::error::FileError;
use crate::storage::files::Source;
use crate::storage::read::VERSION;
use crate::storage::toml::Document;

macro_rules! files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../../assets/d20/", $name, ".toml")))),*]
    };
}

const FILES: [(&str, &str); 17] = files![
    "classes/barbarian",
    "classes/bard",
    "classes/cleric",
    "classes/druid",
    "classes/fighter",
    "classes/monk",
    "classes/paladin",
    "classes/ranger",
    "classes/rogue",
    "classes/sorcerer",
    "classes/warlock",
    "classes/wizard",
    "species",
    "feats",
    "weapons",
    "armor",
    "items"
];

fn read((name, text): (&str, &str)) -> Result<Vec<Arc<Row>>, FileError> {
    let source = Source::new(name, text);
    Document::parse(&source, VERSION)?.read(&[&RowKind::KEYS], |root| rows(root, false))
}

impl Content {
    /// Its own rows and spells, and under those the built-in ones.
    pub fn rulebook(&self, edition: Edition) -> Rulebook<'_> {
        // The files are part of the source, and a test holds them free of errors.
        static ROWS: LazyLock<Vec<Arc<Row>>> =
            LazyLock::new(|| FILES.into_iter().flat_map(read).flatten().collect());
        let others = Edition::ALL.into_iter().filter(|other| *other != edition);
        Rulebook {
            edition,
            rows: self.d20_rows.iter().rev().chain(ROWS.iter()).collect(),
            spells: [edition].into_iter().chain(others).flat_map(|it| self.spells(it)).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_is_free_of_errors() {
        let errors = FILES.into_iter().filter_map(|file| Some(read(file).err()?.to_string()));
        assert_eq!(Vec::from_iter(errors), [""; 0]);
    }
}
