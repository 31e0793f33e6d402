//! The pictures in `assets`, and which of them stands for whom.

mod backdrop;
mod canvas;
mod compose;
mod files;
mod hunt;
mod look;
mod names;
mod own;
mod palette;
mod sheet;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub use backdrop::backdrop;
pub use files::Item;
pub use hunt::{backdrop_named, grave, relic, terrain};
pub use names::{is_palette, palette_names, picture, portrait_names};
pub use own::{LINE_ART_LIMIT, PIXEL_LIMIT, has_standard_colour};
pub use palette::hex;

use self::look::Look;
use self::sheet::Sheet;
use crate::domain::battle::{Combatant, Figure};
use crate::domain::model::creature::{Creature, CreatureSpec};
use crate::domain::model::player::Player;
use crate::view::{Backdrop, Portrait, Sprite};

/// A hero in its armor and its palette, with its own weapon or else its class's.
pub fn hero(hero: &Player) -> Portrait {
    Look::of_hero(hero).portrait()
}

pub fn creature(creature: &Creature) -> Portrait {
    Look::of_creature(creature).portrait()
}

/// A creature that is still to be rolled.
pub fn spec(spec: &CreatureSpec) -> Portrait {
    Look::of_spec(spec).portrait()
}

pub fn combatant(combatant: &Combatant) -> Portrait {
    Look::of(&combatant.figure).portrait()
}

pub fn item(item: Item) -> Portrait {
    Look::plain(item.sheet()).portrait()
}

/// What it fights with, where there is a picture of that.
pub fn weapon(figure: &Figure) -> Option<Portrait> {
    match figure {
        Figure::Hero(hero) => Look::of_hero(hero).weapon(),
        Figure::Creature(creature) if creature.traits().damage.is_some() => None,
        Figure::Creature(creature) => creature_weapon(creature),
    }
}

pub fn creature_weapon(creature: &Creature) -> Option<Portrait> {
    let sheet = look::suggested(&files::ITEMS, creature.weapon()?.name())?;
    Some(Look::plain(sheet).portrait())
}

/// Whether a creature of this name gets a fitting figure without the key `portrait`.
pub fn suggests_figure(name: &str) -> bool {
    look::guessed(name).is_some()
}

/// A hero and a creature to face each other, each picked by `below(count)`, and the creature's home.
pub fn duel(mut below: impl FnMut(u32) -> u32) -> ((Portrait, Portrait), Backdrop) {
    let mut pick = |sheets: &'static [Sheet]| &sheets[below(sheets.len() as u32) as usize];
    let (hero, foe) = (pick(&files::HEROES), pick(&files::TYPES));
    (
        (Look::plain(hero).portrait(), Look::plain(foe).portrait()),
        backdrop::named(foe.about("home")),
    )
}

/// The program's name, in pixels and in ASCII.
pub fn title() -> &'static (Sprite, Vec<String>) {
    static TITLE: LazyLock<(Sprite, Vec<String>)> = LazyLock::new(|| {
        let sheet = Sheet::new("title", include_str!("../../assets/title.txt"));
        let inks = sheet.inks(&sheet.dyes());
        (inks.sprite(sheet.section("large")), canvas::padded(sheet.section("text medium")))
    });
    &TITLE
}
