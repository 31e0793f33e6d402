//! What a block leaves open and the field does not settle, which the user can change.

use crate::domain::model::moves::Targets;
use crate::domain::model::spell::{Area, Shape};
use crate::domain::text::{nearest, printable};

const CHARGES: &str = "charges";

/// Something that holds in a battle, or does not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Sunlight,
    Darkness,
    Underwater,
    Lair,
    MagicWeapons,
    RolledHealth,
}

/// Each with its key, and what it means.
const SETTINGS: [(Setting, &str, &str); 6] = [
    (Setting::Sunlight, "sunlight", "the battle is in sunlight"),
    (Setting::Darkness, "darkness", "the battle is in the dark"),
    (Setting::Underwater, "underwater", "the battle is under water"),
    (Setting::Lair, "lair", "one with lair actions fights in its lair"),
    (Setting::MagicWeapons, "magic_weapons", "every enemy's weapon is magical"),
    (Setting::RolledHealth, "rolled_health", "hit points are rolled, and not the average"),
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Assumptions {
    /// How many enemies each [`Shape`] catches, where that does not go by its size.
    catches: [Option<Targets>; 4],
    /// How often in a battle there is room for a charge or a pounce.
    pub charges: u32,
    settings: [bool; SETTINGS.len()],
}

impl Default for Assumptions {
    fn default() -> Self {
        Self { catches: [None; 4], charges: 1, settings: SETTINGS.map(|it| it.0 == Setting::Lair) }
    }
}

impl Setting {
    pub fn named(key: &str) -> Option<Self> {
        SETTINGS.into_iter().find(|it| it.1 == key).map(|it| it.0)
    }

    /// Why what depends on it has no effect.
    pub fn denial(self) -> String {
        let (_, key, meaning) = SETTINGS[self as usize];
        format!("it counts only if {meaning} ({key}=yes)")
    }
}

impl Assumptions {
    pub fn holds(&self, setting: Setting) -> bool {
        self.settings[setting as usize]
    }

    /// How many enemies an area of this size catches.
    pub fn catches(&self, shape: Shape, feet: u32) -> Targets {
        self.catches[shape as usize].unwrap_or(Area { shape, feet }.catches())
    }

    /// Changes one, from text such as `cone=3` or `sunlight=yes`.
    pub fn set(&mut self, text: &str) -> Result<(), String> {
        let text = printable(text).to_lowercase();
        let (key, value) = text.split_once('=').unwrap_or((&text, "yes"));
        let (key, value) = (key.trim().replace('-', "_"), value.trim());
        if let Some(shape) = Shape::ALL.into_iter().find(|shape| shape.key() == key) {
            self.catches[shape as usize] = match (value, value.parse()) {
                ("size", _) => None,
                ("all", _) => Some(Targets::All),
                (_, Ok(count @ 1..=99)) => Some(Targets::UpTo(count)),
                _ => return Err(format!("{key} must be from 1 to 99, all or size")),
            };
        } else if let Some(setting) = Setting::named(&key) {
            self.settings[setting as usize] = match value {
                "yes" | "true" => true,
                "no" | "false" => false,
                _ => return Err(format!("{key} must be yes or no")),
            };
        } else if key == CHARGES {
            let count = value.parse().ok().filter(|count| *count <= 99);
            self.charges = count.ok_or(format!("{key} must be a whole number from 0 to 99"))?;
        } else {
            let keys = Vec::from_iter(
                Shape::ALL
                    .map(Shape::key)
                    .into_iter()
                    .chain([CHARGES])
                    .chain(SETTINGS.map(|it| it.1)),
            );
            return Err(match nearest(&key, keys.iter().copied()) {
                _ if key == "melee" || key == "ally_near" => {
                    format!("{key} is no longer assumed: each battle's ranks decide it")
                }
                Some(meant) => {
                    format!("there is no assumption \"{key}\": did you mean \"{meant}\"?")
                }
                None => format!("there is no assumption \"{key}\", only {}", keys.join(", ")),
            });
        }
        Ok(())
    }

    /// Each as `set` would take it, and what that means.
    pub fn describe(&self) -> Vec<(String, String)> {
        let area = |shape: Shape| {
            let (value, who) = match self.catches[shape as usize] {
                None => ("size".into(), format!("one enemy for each {} feet", shape.feet_each())),
                Some(Targets::All) => ("all".into(), "every enemy".to_owned()),
                Some(Targets::UpTo(count)) => (count.to_string(), format!("up to {count}")),
            };
            (format!("{}={value}", shape.key()), format!("a {} catches {who}", shape.key()))
        };
        let setting = |(setting, key, meaning)| {
            (
                format!("{key}={}", if self.holds(setting) { "yes" } else { "no" }),
                format!("whether {meaning}"),
            )
        };
        let charges =
            (format!("{CHARGES}={}", self.charges), "charges or pounces in a battle".into());
        Shape::ALL.map(area).into_iter().chain([charges]).chain(SETTINGS.map(setting)).collect()
    }
}
