//! Draws views. It knows nothing of the game.

mod frame;
mod painter;
mod screens;
mod theme;
mod typeset;
mod widgets;

pub use frame::draw;
pub use theme::{Colours, Glyphs, Theme};
