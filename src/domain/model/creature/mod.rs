//! Creatures: their families, their descriptions, and the rolled creatures themselves.

mod challenge;
mod family;
mod rolled;
mod spec;
mod stats;
mod weapon;

pub use challenge::{Challenge, ChallengeError};
pub use family::{Family, Kind, OTHER_FAMILY};
pub use rolled::{Creature, CreatureAttack, Setting};
pub use spec::CreatureSpec;
pub use stats::{HEALTH, ROLLED_HEALTH, SIZE, STRENGTH, Stated, Stats};
pub use weapon::Weapon;
