//! d20 heroes: the choices that state one, the rows that give those their meaning, and its sheet.

mod choices;
mod feature;
mod hero;
mod rows;
mod sheet;

pub use choices::{
    Ability, ChoiceFault, ChoiceKey, ClassLevel, HeroChoices, LEVELS, NONE, SCORES, modifier,
};
pub use feature::{
    Column, Feature, FreeCasts, GrantedSpell, Need, Progression, Spellcasting, Stat, Status,
    WeaponChange,
};
pub use hero::D20Hero;
pub use rows::{ArmorRow, ClassRow, Details, Row, RowKind, Typical, WeaponRow, same_words};
pub use sheet::{AttackLine, CharacterSheet, FeatureLine, Pick, SpellLine};
