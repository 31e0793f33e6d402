//! The bundled spell list, which is read when a spell is first asked for.

use std::sync::LazyLock;

use super::files::Source;
use super::read;
use crate::domain::model::content::Content;
use crate::domain::model::edition::Edition;
use crate::domain::model::spell::Spell;
use crate::domain::sorting::Order as _;

macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../assets/spells/", $name, ".toml")))),*]
    };
}

const FILES: &[(&str, &str)] = files!(
    "cantrips" "level-1" "level-2" "level-3" "level-4" "level-5" "level-6" "level-7" "level-8"
    "level-9" "no-effect" "left-out"
);

#[expect(clippy::expect_used, reason = "the files are part of the source")]
fn bundled() -> &'static [Spell] {
    static LIST: LazyLock<Vec<Spell>> = LazyLock::new(|| {
        let read = |(name, text): &(&str, &str)| read::spell_list(&Source::new(*name, *text));
        FILES.iter().flat_map(|file| read(file).expect("a valid list of spells")).collect()
    });
    &LIST
}

impl Content {
    /// A file's own spell wins over a bundled one. One that only the other edition has is found too.
    pub fn spell(&self, name: &str, edition: Edition) -> Option<&Spell> {
        [&self.own_spells[..], bundled()].into_iter().fold(None, |found, list| {
            let named = list.iter().filter(|spell| spell.is_called(name));
            found.into_iter().chain(named).min_by_key(|spell| spell.edition != edition)
        })
    }

    /// The spells of one edition, by level and name.
    pub fn spells(&self, edition: Edition) -> Vec<&Spell> {
        let of_edition = |spell: &&Spell| spell.edition == edition;
        let own = Vec::from_iter(self.own_spells.iter().filter(of_edition));
        let is_kept = |spell: &&Spell| !own.iter().any(|own| own.is_called(&spell.name));
        let mut all = Vec::from_iter(bundled().iter().filter(of_edition).filter(is_kept));
        all.extend(&own);
        all.order_by_key(|spell| (spell.level, &spell.name));
        all
    }
}
