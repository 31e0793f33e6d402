//! The parts that screens share, each a few methods of the painter.

mod bars;
mod card;
mod gauge;
mod graph;
mod input;
pub mod list;
mod log;
mod moves;
mod plots;
pub mod portrait;
mod quote;
pub mod tags;
