//! The pictures that only the Hunt has: its relics, and the ground of its map.

use std::sync::{Arc, LazyLock};

use super::backdrop;
use super::files::Item;
use super::look::Look;
use super::palette::hex;
use super::sheet::Sheet;
use crate::domain::model::drawing::Drawing;
use crate::view::{Backdrop, Portrait, Terrain};

static RELICS: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::new("relics", include_str!("../../assets/regalia/relics.txt")));

/// The picture of the relic of this name. One that an earlier release had is a ring.
pub fn relic(name: &str) -> Portrait {
    let rows = RELICS.section(&name.to_lowercase().replace('\'', ""));
    let pixels = vec![rows.iter().map(|row| (*row).to_owned()).collect()];
    let drawing = Drawing { name: name.into(), colours: Vec::new(), pixels, line_art: Vec::new() };
    let drawing = (!rows.is_empty()).then(|| Arc::new(drawing));
    Look { drawing, ..Look::plain(Item::Ring.sheet()) }.portrait()
}

pub fn grave() -> Portrait {
    relic("grave")
}

pub fn backdrop_named(name: &str) -> Backdrop {
    backdrop::named(Some(name))
}

/// The ground that goes with the backdrop of this name, or else the first.
pub fn terrain(backdrop: Option<&str>) -> &'static Terrain {
    const NAMES: [&str; 3] = ["moor", "forest", "peaks"];
    static ALL: LazyLock<[Terrain; 3]> = LazyLock::new(|| {
        let sheet = Sheet::new("terrain", include_str!("../../assets/hunt/terrain.txt"));
        let inks = sheet.inks(&sheet.dyes());
        NAMES.map(|name| {
            let colours = sheet.about(name).unwrap_or_default().split(' ').filter_map(hex);
            let [ground, patch, road] = Vec::from_iter(colours).try_into().unwrap_or_default();
            let growth = sheet.section(name).split(|row| row.is_empty());
            let growth = growth.map(|rows| inks.sprite(rows)).collect();
            Terrain { ground: [ground, patch], road, growth }
        })
    });
    &ALL[NAMES.iter().position(|name| Some(*name) == backdrop).unwrap_or(0)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::hunt::bundled_rules;

    #[test]
    fn each_relic_each_boss_and_each_region_looks_like_no_other() {
        let rules = bundled_rules();
        let mut pictures = vec![relic("Unheard Of"), grave()];
        pictures.extend(rules.relics.iter().map(|it| relic(&it.quirk.name)));
        pictures.extend(rules.foes.iter().map(|foe| crate::art::spec(&foe.spec)));
        for (place, picture) in pictures.iter().enumerate() {
            assert!(!pictures[..place].contains(picture), "picture {place}");
        }
        let grounds = rules.regions.iter().map(|region| terrain(Some(&region.backdrop)).ground);
        let grounds = Vec::from_iter(grounds);
        assert!((0..3).all(|place| grounds[place] != grounds[(place + 1) % 3]));
    }
}
