//! The classic game: classes, armor, the fighter who has a spell to prepare, and the families.

pub mod armor;
pub mod class;
pub mod family;
pub mod fighter;
pub mod setting;
pub mod stats;
pub mod weapon;
