//! A hero's class: one row of data.

use crate::domain::dice::Dice;
use crate::domain::text::same_name;

/// What a kind of hero deals and can do.
///
/// ```
/// let wizard = skirmish::Class::named("magic user").unwrap();
/// assert_eq!(wizard.name(), "Wizard");
/// assert_eq!(wizard.spell().and_then(|spell| spell.fixed()), Some(12));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Class {
    pub(crate) name: String,
    pub(crate) also_called: Vec<String>,
    pub(crate) damage: Dice,
    pub(crate) damage_vs_vulnerable: Dice,
    pub(crate) spell: Option<Dice>,
    pub(crate) exposes: bool,
}

/// Which of a combatant's dice a blow uses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Blow {
    Plain,
    /// A hero's against a vulnerable target or with an opening; a creature's with its weapon.
    Strong,
    Spell,
}

impl Blow {
    pub const ALL: [Self; 3] = [Self::Plain, Self::Strong, Self::Spell];

    /// The key of its dice in a class's row.
    pub fn key(self) -> &'static str {
        match self {
            Self::Plain => "damage",
            Self::Strong => "damage_vs_vulnerable",
            Self::Spell => "spell",
        }
    }

    #[inline(always)]
    pub fn chosen(spell_prepared: bool, has_advantage: bool) -> Self {
        match (spell_prepared, has_advantage) {
            (true, _) => Self::Spell,
            (false, true) => Self::Strong,
            (false, false) => Self::Plain,
        }
    }
}

impl Class {
    /// The class of a hero who fights by its moves alone, and has no Attack, Prepare or Expose.
    pub(crate) fn none() -> Self {
        let (name, also_called, damage, damage_vs_vulnerable) = Default::default();
        Self { name, also_called, damage, damage_vs_vulnerable, spell: None, exposes: false }
    }

    pub(crate) fn is_none(&self) -> bool {
        self.name.is_empty()
    }

    /// The class's own name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What a plain attack deals.
    pub fn damage(&self) -> &Dice {
        &self.damage
    }

    /// What an attack deals to a vulnerable target, or with an opening.
    pub fn damage_vs_vulnerable(&self) -> &Dice {
        &self.damage_vs_vulnerable
    }

    /// What its spell deals, if it has one.
    pub fn spell(&self) -> Option<&Dice> {
        self.spell.as_ref()
    }

    /// Whether it can expose a creature.
    pub fn exposes(&self) -> bool {
        self.exposes
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name).chain(&self.also_called).map(String::as_str)
    }

    pub(crate) fn answers_to(&self, name: &str) -> bool {
        self.names().any(|own| same_name(own, name))
    }

    pub(crate) fn dice(&self, blow: Blow) -> &Dice {
        match blow {
            Blow::Plain => &self.damage,
            Blow::Strong => &self.damage_vs_vulnerable,
            Blow::Spell => self.spell.as_ref().unwrap_or(&self.damage),
        }
    }
}
