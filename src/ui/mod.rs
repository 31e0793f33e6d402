//! Draws views. It knows nothing of the game.

mod explain;
mod frame;
mod painter;
mod palette;
mod screens;
mod spots;
mod stage;
mod theme;
mod typeset;
mod widgets;

pub use frame::draw;
pub use palette::{Background, Colours};
pub use spots::Spots;
#[cfg(test)]
pub use theme::is_drawing;
pub use theme::{Glyphs, Theme};
