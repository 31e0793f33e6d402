//! The place that suits the foes.

use std::sync::OnceLock;

use super::canvas::padded;
use super::files::BACKDROPS;
use super::look::Look;
use super::palette::{Inks, hex};
use super::sheet::Sheet;
use crate::domain::battle::Combatant;
use crate::view::{Backdrop, Lighting, Scenery};

/// The home of the boss among `foes`, or else of the toughest; of equals, the first.
pub fn backdrop<'a>(foes: impl IntoIterator<Item = &'a Combatant>) -> Backdrop {
    let rank = |foe: &&Combatant| {
        std::cmp::Reverse((foe.creature().is_some_and(|it| it.is_boss()), foe.max_hit_points()))
    };
    let leader = foes.into_iter().min_by_key(rank);
    named(leader.and_then(|foe| Look::of(&foe.figure).figure.about("home")))
}

/// The backdrop of this name, or else the first.
pub(super) fn named(home: Option<&str>) -> Backdrop {
    static READ: OnceLock<Vec<OnceLock<Backdrop>>> = OnceLock::new();
    let place = BACKDROPS.iter().position(|sheet| Some(sheet.name) == home).unwrap_or(0);
    let read = READ.get_or_init(|| BACKDROPS.iter().map(|_| OnceLock::new()).collect());
    read[place].get_or_init(|| from_sheet(&BACKDROPS[place])).clone()
}

pub(super) fn from_sheet(sheet: &Sheet) -> Backdrop {
    let (night, day) = (scenery(sheet, Lighting::Dark), scenery(sheet, Lighting::Light));
    Backdrop::new(night, day, padded(sheet.section("text")))
}

/// Each colour is given twice: by night, then by day.
fn scenery(sheet: &Sheet, lighting: Lighting) -> Scenery {
    let lit = |both: &str| hex(both.split(' ').nth(lighting as usize)?);
    let colour = |key| sheet.about(key).and_then(lit).unwrap_or_default();
    let own = sheet.pairs("colours").filter_map(|(key, both)| key.bytes().next().zip(lit(both)));
    let inks = Inks::new(own);
    let sizes = |part: &str| {
        let sprite = |size| inks.sprite(sheet.section(&format!("{size} {part}")));
        ["small", "medium", "large"].map(sprite).to_vec()
    };
    Scenery {
        sky: [colour("zenith"), colour("horizon")],
        ground: [colour("far ground"), colour("near ground")],
        skylines: sizes("skyline"),
        heavens: sizes("sky"),
        litter: inks.sprite(sheet.section("ground")),
    }
}
