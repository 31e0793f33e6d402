//! The content and the scenarios that are built into the binary.

use std::sync::LazyLock;

use super::error::FileError;
use super::files::Source;
use super::read::{self, ScenarioFile};
use crate::domain::model::content::Content;
use crate::domain::text::same_name;

/// The built-in content. Its files are read as one.
pub const CONTENT: &str = concat!(
    include_str!("../../assets/content.toml"),
    include_str!("../../assets/moves/conditions.toml"),
    include_str!("../../assets/moves/warrior.toml"),
    include_str!("../../assets/moves/wizard.toml"),
    include_str!("../../assets/moves/hunter.toml"),
    include_str!("../../assets/moves/cleric.toml"),
    include_str!("../../assets/moves/signatures.toml"),
    include_str!("../../assets/moves/bosses.toml"),
);

/// A scenario of `assets/scenarios`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bundled {
    /// What the command line calls it.
    pub name: &'static str,
    /// The name in its file.
    pub title: &'static str,
    pub blurb: &'static str,
    pub text: &'static str,
}

macro_rules! bundle {
    ($name:literal, $title:literal, $blurb:literal) => {
        Bundled {
            name: $name,
            title: $title,
            blurb: $blurb,
            text: include_str!(concat!("../../assets/scenarios/", $name, ".toml")),
        }
    };
}

/// In the order in which they are listed.
pub const SCENARIOS: &[Bundled] = &[
    bundle!("night-raid", "Night raid", "Three heroes, three creatures."),
    bundle!("first-blood", "First blood", "A warrior meets a zombie."),
    bundle!("full-moon", "Full moon", "Two against the pack."),
    bundle!("dragon-duel", "Fred and the dragon", "Plate mail against a boss."),
    bundle!("toll-bridge", "The toll bridge", "A fight from a d20 game."),
    bundle!("salt-and-shadow", "Salt and shadow", "A hunter and a witch."),
    bundle!("duel-at-dawn", "Duel at dawn", "A knight and a sorcerer."),
    bundle!("stranger-at-the-door", "A stranger at the door", "A rolled vampire."),
    bundle!("the-restless-dead", "The restless dead", "Five zombies."),
    bundle!("hold-the-gate", "Hold the gate", "Guard well, or fall."),
    bundle!("the-crimson-court", "The crimson court", "Four against five."),
    bundle!("fred-and-sally", "Fred against Sally", "An unfair duel to mend."),
    bundle!("moonfire", "Moonfire", "Three builds against a boss."),
    bundle!("who-dies-first", "Who dies first", "A question of order."),
    bundle!("the-red-court", "The red court", "Wards against thirst."),
    bundle!("the-briar-throne", "The briar throne", "Venom against thorns."),
    bundle!("the-charnel-king", "The charnel king", "Rage at the right time."),
    bundle!("goblin-ambush", "The goblin ambush", "Surprised, by archers behind a line."),
    bundle!("the-eyrie", "The eyrie", "A drake dives, and its mate is coming."),
    bundle!("the-bone-caller", "The bone caller", "Get past the guard to the caster."),
];

pub fn find(name: &str) -> Option<&'static Bundled> {
    SCENARIOS.iter().find(|bundled| same_name(bundled.name, name))
}

impl Bundled {
    pub fn source(&self) -> Source {
        Source::new(self.name, self.text)
    }

    /// Reads it over the built-in content.
    pub fn load(&self) -> Result<ScenarioFile, FileError> {
        read_scenario(&self.source())
    }
}

/// The built-in classes, families, properties and armor presets.
pub fn content() -> &'static Content {
    // The file is part of the source, and a test holds it free of errors.
    static BUILT_IN: LazyLock<Content> =
        LazyLock::new(|| read_content().map(|file| file.content).unwrap_or_default());
    &BUILT_IN
}

/// [`content`] without the moves of the classes and the families, which take most of the reading.
pub fn core_content() -> &'static Content {
    static CORE: LazyLock<Content> = LazyLock::new(|| {
        let source = Source::new("content.toml", include_str!("../../assets/content.toml"));
        read::content(&source, &Content::default()).map(|file| file.content).unwrap_or_default()
    });
    &CORE
}

/// Reads a scenario over the built-in content. One without moves is spared the reading of those.
pub fn read_scenario(source: &Source) -> Result<ScenarioFile, FileError> {
    let plain =
        (!source.text.contains("move")).then(|| read::scenario(source, core_content()).ok());
    plain
        .flatten()
        .filter(|file| file.warnings.is_empty())
        .map_or_else(|| read::scenario(source, content()), Ok)
}

fn read_content() -> Result<read::ContentFile, FileError> {
    read::content(&Source::new("content.toml", CONTENT), &Content::default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_content_has_no_error_or_warning() {
        assert_eq!(read_content().unwrap().warnings, []);
    }

    #[test]
    fn every_file_in_the_folder_is_listed_under_its_title_and_has_no_warning() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/scenarios");
        assert_eq!(std::fs::read_dir(folder).unwrap().count(), SCENARIOS.len());
        for bundled in SCENARIOS {
            let file = bundled.load().unwrap();
            assert_eq!((file.scenario.name(), file.warnings), (bundled.title, vec![]));
        }
    }
}
