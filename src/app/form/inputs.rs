//! What a form's fields hold.

use rustc_hash::FxHashMap;

use crate::app::editor::Editor;
use crate::domain::schema::field::Field;

/// Which field.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slot {
    Name,
    Class,
    FightsAs,
    Number(Field),
    /// Folds some fields away, or out.
    Fold(usize),
    /// The key at this path, of one part of what the form holds, such as a wave.
    Key(usize, &'static str),
    /// Leads to the move editor.
    Moves,
    /// A field of a [`FieldWalk`](super::field_walk::FieldWalk).
    Labelled(&'static str),
    Palette,
    Portrait,
    SpellPrepared,
    ArmorType,
    Property(usize),
    Family,
    Kind,
    Weakness,
    Boss,
    Seed,
    /// The button that ends the section at this place.
    Button(usize),
}

#[derive(Debug, Clone)]
pub enum Input {
    Text(Editor),
    Choice { options: Vec<String>, chosen: usize },
}

#[derive(Debug, Clone, Default)]
pub struct Inputs {
    inputs: FxHashMap<Slot, Input>,
    /// The fields that the user has changed, which nothing may overwrite.
    touched: Vec<Slot>,
}

impl Inputs {
    /// Gives a field a default, unless the user has typed there.
    pub fn suggest(&mut self, slot: Slot, text: impl ToString) {
        if !self.touched.contains(&slot) {
            self.inputs.insert(slot, Input::Text(Editor::new(text)));
        }
    }

    /// Gives each field its default, unless the user has changed it.
    pub fn suggest_all(&mut self, defaults: Self) {
        let untouched =
            defaults.inputs.into_iter().filter(|(slot, _)| !self.touched.contains(slot));
        self.inputs.extend(untouched);
    }

    /// Fills a field on the user's behalf, whatever it held.
    pub fn set(&mut self, slot: Slot, text: impl ToString) {
        self.inputs.insert(slot, Input::Text(Editor::new(text)));
        self.touch(slot);
    }

    /// Takes each field of `after` that is not as in `before`.
    pub fn take_differences(&mut self, before: &Self, after: Self) {
        let differs = |slot: &Slot| {
            !before.inputs.contains_key(slot) || before.text(*slot) != after.text(*slot)
        };
        let changed = after.inputs.iter().filter(|(slot, _)| differs(slot));
        self.inputs.extend(changed.map(|(slot, input)| (*slot, input.clone())));
    }

    pub fn offer(&mut self, slot: Slot, options: impl IntoIterator<Item: ToString>, chosen: usize) {
        let options = options.into_iter().map(|option| option.to_string()).collect();
        self.inputs.insert(slot, Input::Choice { options, chosen });
    }

    /// A choice whose first option leaves the value unstated.
    pub fn offer_optional(
        &mut self,
        slot: Slot,
        unstated: &str,
        options: impl IntoIterator<Item: ToString>,
        chosen: Option<usize>,
    ) {
        let options = options.into_iter().map(|option| option.to_string());
        let options = std::iter::once(unstated.to_owned()).chain(options);
        self.offer(slot, options, chosen.map_or(0, |chosen| chosen + 1));
    }

    pub fn get(&self, slot: Slot) -> Option<&Input> {
        self.inputs.get(&slot)
    }

    pub fn get_mut(&mut self, slot: Slot) -> &mut Input {
        self.inputs.entry(slot).or_insert_with(|| Input::Text(Editor::default()))
    }

    pub fn touch(&mut self, slot: Slot) {
        if !self.touched.contains(&slot) {
            self.touched.push(slot);
        }
    }

    /// Whether anything has been entered. Folding the traits out is not an entry.
    pub fn is_touched(&self) -> bool {
        self.touched.iter().any(|slot| !matches!(slot, Slot::Fold(_)))
    }

    pub fn has_changed(&self, slot: Slot) -> bool {
        self.touched.contains(&slot)
    }

    pub fn text(&self, slot: Slot) -> &str {
        match self.get(slot) {
            Some(Input::Text(editor)) => editor.text(),
            Some(Input::Choice { options, chosen }) => options.get(*chosen).map_or("", |text| text),
            None => "",
        }
    }

    pub fn chosen(&self, slot: Slot) -> usize {
        match self.get(slot) {
            Some(Input::Choice { chosen, .. }) => *chosen,
            _ => 0,
        }
    }

    /// The counterpart of [`Inputs::offer_optional`].
    pub fn chosen_optional(&self, slot: Slot) -> Option<usize> {
        self.chosen(slot).checked_sub(1)
    }
}
