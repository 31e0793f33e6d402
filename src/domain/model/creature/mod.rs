//! Creatures: their descriptions, and the rolled creatures themselves.

mod rolled;
mod spec;

pub use rolled::{Creature, CreatureAttack};
pub use spec::CreatureSpec;

pub use super::challenge::Challenge;
pub use crate::domain::classic::family::{Family, Kind, OTHER_FAMILY};
pub use crate::domain::classic::setting::Setting;
pub use crate::domain::classic::stats::{HEALTH, ROLLED_HEALTH, SIZE, STRENGTH, Stated, Stats};
pub use crate::domain::classic::weapon::Weapon;
