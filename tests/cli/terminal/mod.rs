//! The real program in a real pseudo-terminal.

mod citizenship;
mod looks;
mod pictures;
mod pty;
mod svg;
mod walkthrough;
