//! The fields that choose a figure and its colours.

use super::inputs::{Inputs, Slot};
use super::sheet::{Reading, Row};
use crate::art;
use crate::domain::model::content::Content;
use crate::domain::model::drawing::Picture;
use crate::domain::model::traits::Traits;
use crate::domain::text::{fold, nearest};

/// Lets the form name a member's own drawing, which may be from a file long gone.
pub fn add_own_drawing(content: &mut Content, traits: &Traits) {
    let portraits = Vec::from_iter(traits.portrait.as_ref().and_then(Picture::drawing).cloned());
    content.extend(&Content { portraits, ..Content::default() });
}

pub fn fill(inputs: &mut Inputs, traits: &Traits) {
    inputs.suggest(Slot::Portrait, traits.portrait.as_ref().map_or("", Picture::name));
    let own = traits.palette.as_deref();
    // A file may have called its palette by a plainer name.
    let mut names = Vec::from_iter(art::palette_names());
    names.extend(own.filter(|own| !art::palette_names().any(|name| name == *own)));
    let chosen = names.iter().position(|name| Some(*name) == own);
    inputs.offer_optional(Slot::Palette, "as drawn", names, chosen);
}

pub fn rows(usual_figure: &'static str) -> [Row; 2] {
    let palette = "The colours that it wears. Left and Right try each one on.";
    [
        Row::new(Slot::Palette, "Palette", palette).aside(),
        Row::new(Slot::Portrait, "Portrait", "Its figure.").or_empty(usual_figure).aside(),
    ]
}

pub fn suggestions(content: &Content) -> Vec<(String, String)> {
    let whose = |name| if content.portrait(name).is_some() { "your own" } else { "" };
    art::portrait_names(content).map(|name| (name.into(), whose(name).into())).collect()
}

pub fn read(inputs: &Inputs, content: &Content, reading: &mut Reading, traits: &mut Traits) {
    let is_picked = inputs.chosen_optional(Slot::Palette).is_some();
    traits.palette = is_picked.then(|| inputs.text(Slot::Palette).to_owned());
    let typed = inputs.text(Slot::Portrait);
    traits.portrait = art::picture(typed, content);
    if traits.portrait.is_none() && !typed.is_empty() {
        // The preview shows what half a name is heading for.
        let names = || art::portrait_names(content);
        let begun = names().find(|name| fold(name).starts_with(&fold(typed)));
        let meant = begun.or_else(|| nearest(typed, names()));
        traits.portrait = meant.and_then(|name| art::picture(name, content));
        let help =
            meant.map_or("Take one from the list".into(), |it| format!("Did you mean {it}?"));
        reading.refuse(Slot::Portrait, format!("No portrait has this name. {help}"));
    }
}
