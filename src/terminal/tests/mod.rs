//! The whole program short of a terminal: keys go in, and screens come out as text.

mod battles;
mod cancelling;
mod contrast;
mod driver;
mod explaining;
mod field;
mod forms;
mod hunts;
mod intents;
mod keeping;
mod lab;
mod looks;
mod menu;
mod monkey;
mod mouse;
mod snapshots;
mod stage;
mod table;
mod two_copies;
