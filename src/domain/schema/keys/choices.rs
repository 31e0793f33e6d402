//! The keys of a hero with a level, beside `class` and `armor`, which any hero has.

use super::words::*;
use crate::domain::model::d20::HeroChoices;

const NAMES: Shape = Shape::Leading("a list of names");

pub static CHOICES: LazyLock<Keys<HeroChoices>> = LazyLock::new(|| {
    let own = keys! { HeroChoices:
        "level" []: Shape::Leading("a whole number from 1 to 20"),
            "Makes the entry a d20 hero, whose class is one of the twelve or of a content file.";
        "classes" []: Shape::Leading("a table such as { Paladin = 6, Warlock = 2 }"),
            "Several classes, in place of class and level. The first gives the saves.";
        "edition" []: Shape::Leading("2024 or 2014"), "Whose rules it is built by.", or_else("2024");
        "subclass" []: Shape::Leading("a name, or \"none\""),
            "Several classes may have a list of them.", or_else("typical");
        "species" []: Shape::Leading("a name, or \"none\""), "Whose features it has.",
            or_else("typical");
        "abilities" []: Shape::Leading("a table such as { str = 18, con = 14 }"),
            "Final scores, with every increase in them. Only an item raises one further.",
            or_else("typical");
        "weapons" []: NAMES, "In the order of preference, as \"longsword\" or \"+1 longbow\". Two \
            light ones at the start are used together, and a later one that can be thrown is.",
            or_else("typical");
        "shield" []: Shape::Leading("true or false"), "Whether it carries one.", or_else("typical");
        "masteries" []: NAMES, "The weapons whose mastery it uses.", or_else("typical");
        "choices" []: NAMES, "Feats, fighting styles, invocations and the like. A feat's place \
            that is left free raises the unstated abilities.", or_else("typical");
        "spells" []: NAMES, "Its cantrips and spells.", or_else("typical");
        "items" []: NAMES, "Potions and magic items.";
        "without" []: NAMES, "Features that it has and does not use.";
    };
    Keys::new("a d20 hero", &HeroChoices::default(), own)
});
