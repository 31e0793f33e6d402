//! The real program in a real pseudo-terminal.

mod citizenship;
mod pictures;
mod pty;
mod walkthrough;
