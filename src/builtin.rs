//! The constructors that need the built-in content, which the domain cannot read for itself.

use crate::domain::chance::Roller;
use crate::domain::classic::armor::Property;
use crate::domain::classic::class::Class;
use crate::domain::classic::fighter::Fighter;
use crate::domain::model::creature::{Family, Weapon};
use crate::domain::model::moves::{Condition, MoveSpec};
use crate::domain::model::player::{DEFAULT_CLASS, DEFAULT_HIT_POINTS, DEFAULT_NAME, Player};
use crate::domain::model::scenario::Scenario;
pub use crate::storage::bundled::content;
use crate::storage::{FileError, Source, bundled, write};

// The rows of assets/content.toml, which a test holds to this order.
const WARRIOR: usize = 0;
const WIZARD: usize = 1;
const HUNTER: usize = 2;
const ZOMBIE: usize = 0;
const VAMPIRE: usize = 1;
const MONSTER: usize = 2;
const WITCH: usize = 3;

fn class_or_warrior(name: &str) -> Class {
    content().class(name).unwrap_or(&content().classes[WARRIOR]).clone()
}

impl Class {
    /// The built-in class of this name or alias, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        content().class(name).cloned()
    }
}

impl Fighter {
    /// A Warrior, who deals 6, or 10 to the vulnerable.
    pub fn warrior() -> Self {
        Self::new(content().classes[WARRIOR].clone())
    }

    /// A Wizard, who deals 3, or 12 with a spell prepared.
    pub fn wizard() -> Self {
        Self::new(content().classes[WIZARD].clone())
    }

    /// A Hunter, who deals 1d6+2, or 2d6+4 to the vulnerable, and can expose a creature.
    pub fn hunter() -> Self {
        Self::new(content().classes[HUNTER].clone())
    }
}

impl Player {
    /// A hero with the default armor. If `class` is no built-in class, it fights as a Warrior.
    pub fn new(name: impl Into<String>, class: impl Into<String>, hit_points: u32) -> Self {
        let class_name = class.into();
        let class = class_or_warrior(&class_name);
        Self::fighting_as(name, class_name, class, hit_points)
    }

    /// Sets its class. If `class` is no built-in class, it fights as a Warrior.
    pub fn set_class(&mut self, class: impl Into<String>) {
        let class_name = class.into();
        let class = class_or_warrior(&class_name);
        self.set_class_fighting_as(class_name, class);
    }
}

impl Default for Player {
    fn default() -> Self {
        Self::new(DEFAULT_NAME, DEFAULT_CLASS, DEFAULT_HIT_POINTS)
    }
}

impl From<&str> for Property {
    fn from(name: &str) -> Self {
        content().property(name)
    }
}

impl From<String> for Property {
    fn from(name: String) -> Self {
        name.as_str().into()
    }
}

impl Family {
    /// The built-in family of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        content().family(name).cloned()
    }

    /// Chemical, Radiation and Parasite zombies, with a Cricket Bat.
    pub fn zombie() -> Self {
        content().families[ZOMBIE].clone()
    }

    /// Sanguinarian, Psychic and Hybrid vampires, with a Quarterstaff.
    pub fn vampire() -> Self {
        content().families[VAMPIRE].clone()
    }

    /// Werewolves, Lamia and Dragons, with a Flail.
    pub fn monster() -> Self {
        content().families[MONSTER].clone()
    }

    /// Cosmic, Magical and Shamanic witches, with a Wand.
    pub fn witch() -> Self {
        content().families[WITCH].clone()
    }
}

impl MoveSpec {
    /// The basic or built-in move of this name, such as `Attack`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        content().any_move(name).map(|spec| spec.into_owned())
    }
}

impl Condition {
    /// The built-in condition of this name, such as `prone`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        content().condition(name).cloned()
    }
}

impl Weapon {
    /// The weapon of the built-in family of this name, with a rolled strength.
    pub fn for_family_named(family: &str, roller: &mut Roller) -> Option<Self> {
        content().family(family).map(|family| Self::new(family, roller))
    }
}

/// Why text is not a scenario. Its message gives the line and the cause.
///
/// ```
/// let error = skirmish::Scenario::from_toml("\nfirst = \"prty\"").unwrap_err();
/// assert_eq!(error.line(), Some(2));
/// assert!(error.to_string().ends_with("did you mean \"party\"?"));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ReadError(FileError);

impl ReadError {
    /// The line at fault, counted from 1, unless the fault lies with the whole text.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }
}

impl Scenario {
    /// The scenario that the command line knows by this name, such as `dragon-duel`.
    pub fn bundled(name: &str) -> Option<Self> {
        Some(bundled::find(name)?.load().ok()?.scenario)
    }

    /// Reads the text of a scenario file.
    ///
    /// ```
    /// use skirmish::Scenario;
    ///
    /// let scenario = Scenario::from_toml("[[party]]\n[[foes]]\ncreature = 'Witch'")?;
    /// assert_eq!(Scenario::from_toml(&scenario.to_toml())?, scenario);
    /// # Ok::<(), skirmish::ReadError>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self, ReadError> {
        let file = Source::read("", text.as_bytes()).and_then(|text| bundled::read_scenario(&text));
        file.map(|file| file.scenario).map_err(ReadError)
    }

    /// The text of a scenario file, with any content of its own.
    pub fn to_toml(&self) -> String {
        write::scenario(self, content())
    }
}
