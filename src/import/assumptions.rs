//! What a battle with no map has to assume, and the user can change.

use crate::domain::model::moves::Targets;
use crate::domain::text::{nearest, printable};

/// More than this many is everyone.
const CROWD: u32 = 11;
const KEYS: [&str; 11] = [
    "cone",
    "line",
    "sphere",
    "cube",
    "charges",
    "melee",
    "ally_near",
    "sunlight",
    "underwater",
    "magic_weapons",
    "rolled_health",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Cone,
    Line,
    /// Also a cylinder, and whatever reaches all within some feet.
    Sphere,
    Cube,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Assumptions {
    /// How many enemies each [`Shape`] catches, where that does not go by its size.
    catches: [Option<Targets>; 4],
    /// How often in a battle there is room for a charge or a pounce.
    pub charges: u32,
    /// Enemies attack from close by, so that a parry or a burning hide answers them.
    pub melee: bool,
    /// An ally stands by the target, as a sneak attack needs.
    pub ally_near: bool,
    pub sunlight: bool,
    pub underwater: bool,
    /// Every enemy's weapon is magical.
    pub magic_weapons: bool,
    pub rolled_health: bool,
}

impl Default for Assumptions {
    fn default() -> Self {
        Self {
            catches: [None; 4],
            charges: 1,
            melee: true,
            ally_near: true,
            sunlight: false,
            underwater: false,
            magic_weapons: false,
            rolled_health: false,
        }
    }
}

impl Shape {
    /// In the order of their keys.
    const ALL: [Self; 4] = [Self::Cone, Self::Line, Self::Sphere, Self::Cube];

    pub fn named(word: &str) -> Self {
        match word {
            "cone" => Self::Cone,
            "line" => Self::Line,
            "cube" | "square" => Self::Cube,
            _ => Self::Sphere,
        }
    }

    /// The feet of its length, radius or side for each enemy that it catches.
    fn feet_each(self) -> u32 {
        match self {
            Self::Cone => 10,
            Self::Line => 30,
            Self::Sphere | Self::Cube => 5,
        }
    }
}

impl Assumptions {
    /// How many enemies an area of this size catches.
    pub fn catches(&self, shape: Shape, feet: u32) -> Targets {
        self.catches[shape as usize].unwrap_or(match feet.div_ceil(shape.feet_each()) {
            CROWD.. => Targets::All,
            count => Targets::UpTo(count.max(1)),
        })
    }

    fn switches(&mut self) -> [&mut bool; 6] {
        let Self { melee, ally_near, sunlight, underwater, magic_weapons, rolled_health, .. } =
            self;
        [melee, ally_near, sunlight, underwater, magic_weapons, rolled_health]
    }

    /// Changes one, from text such as `cone=3` or `sunlight=yes`.
    pub fn set(&mut self, text: &str) -> Result<(), String> {
        let text = printable(text).to_lowercase();
        let (key, value) = text.split_once('=').unwrap_or((&text, "yes"));
        let (key, value) = (key.trim().replace('-', "_"), value.trim());
        let Some(place) = KEYS.iter().position(|known| *known == key) else {
            return Err(match nearest(&key, KEYS) {
                Some(meant) => {
                    format!("there is no assumption \"{key}\": did you mean \"{meant}\"?")
                }
                None => format!("there is no assumption \"{key}\", only {}", KEYS.join(", ")),
            });
        };
        match (place.checked_sub(Shape::ALL.len()), value, value.parse()) {
            (None, "size", _) => self.catches[place] = None,
            (None, "all", _) => self.catches[place] = Some(Targets::All),
            (None, _, Ok(count @ 1..=99)) => self.catches[place] = Some(Targets::UpTo(count)),
            (None, ..) => return Err(format!("{key} must be from 1 to 99, all or size")),
            (Some(0), _, Ok(count @ 0..=99)) => self.charges = count,
            (Some(0), ..) => return Err(format!("{key} must be a whole number from 0 to 99")),
            (Some(switch), "yes" | "true", _) => *self.switches()[switch - 1] = true,
            (Some(switch), "no" | "false", _) => *self.switches()[switch - 1] = false,
            (Some(_), ..) => return Err(format!("{key} must be yes or no")),
        }
        Ok(())
    }

    /// Each as `set` would take it, and what that means.
    pub fn describe(&self) -> Vec<(String, String)> {
        let area = |shape: Shape| match self.catches[shape as usize] {
            None => ("size".into(), format!("one enemy for each {} feet", shape.feet_each())),
            Some(Targets::All) => ("all".into(), "every enemy".to_owned()),
            Some(Targets::UpTo(count)) => (count.to_string(), format!("up to {count}")),
        };
        let areas = Shape::ALL.map(area).into_iter().zip(KEYS);
        let mut rows = Vec::from_iter(
            areas.map(|((value, who), key)| (value, format!("a {key} catches {who}"))),
        );
        rows.push((self.charges.to_string(), "charges or pounces in a battle".into()));
        let meanings = [
            "enemies attack from close by",
            "an ally stands by its target, for a sneak attack",
            "the battle is in sunlight",
            "the battle is under water",
            "every enemy's weapon is magical",
            "hit points are rolled, and not the average",
        ];
        let switches = self.clone().switches().map(|on| if *on { "yes" } else { "no" });
        rows.extend(
            switches
                .into_iter()
                .zip(meanings)
                .map(|(on, means)| (on.into(), format!("whether {means}"))),
        );
        KEYS.iter()
            .zip(rows)
            .map(|(key, (value, means))| (format!("{key}={value}"), means))
            .collect()
    }
}
