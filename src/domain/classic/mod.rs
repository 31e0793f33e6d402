//! The classic game: classes, armor and the fighter who has a spell to prepare.

pub mod armor;
pub mod class;
pub mod fighter;
