//! The names that the keys `portrait` and `palette` take.

use super::files::figures;
use super::palette::{PALETTES, Palette};
use super::sheet::Sheet;
use crate::domain::model::content::Content;
use crate::domain::model::drawing::Picture;
use crate::domain::text::fold;

/// By its own name, with spaces or hyphens, or by a word that suggests it, such as "skeleton".
pub(super) fn figure(name: &str) -> Option<&'static Sheet> {
    let name = fold(name).replace(' ', "-");
    figures().find(|it| it.name == name).or_else(|| figures().find(|it| it.answers_to(&name)))
}

/// By its own name or a plainer one, such as "red".
pub(super) fn palette(name: &str) -> Option<&'static Palette> {
    let name = fold(name);
    PALETTES.iter().find(|palette| palette.words.contains(&name.as_str()))
}

/// A portrait of the user's wins over a built-in one.
pub fn picture(name: &str, content: &Content) -> Option<Picture> {
    let own = content.portrait(name).cloned().map(Picture::Own);
    own.or_else(|| figure(name).map(|_| name.into()))
}

/// The user's own come first.
pub fn portrait_names(content: &Content) -> impl Iterator<Item = &str> {
    let own = content.portraits.iter().map(|drawing| drawing.name.as_str());
    own.chain(figures().map(|sheet| -> &str { sheet.name }))
}

pub fn is_palette(name: &str) -> bool {
    palette(name).is_some()
}

pub fn palette_names<'a>() -> impl Iterator<Item = &'a str> {
    PALETTES.iter().map(|palette| -> &str { palette.name })
}
