//! The state machine behind the screens.
//!
//! It draws nothing and reads no terminal, file or clock: a [`Message`] goes in, the state
//! changes, and [`Errand`]s come out as values.

mod binding;
mod context;
mod describe;
mod dialog;
mod editor;
mod errand;
mod form;
mod key;
mod log;
mod machine;
mod pace;
mod pointer;
mod protocol;
mod screen;
mod screens;
mod start;

pub use errand::{Errand, FileTask, HuntFiles, Job, Message, Reply, Ticket};
pub use key::Key;
pub use machine::App;
pub use pace::Motion;
pub use start::{HuntOptions, Launch};
