//! Tests of the program and the library from outside. One crate, because each takes long to link.
#![cfg(test)]

mod advice;
mod analysis;
mod builds;
mod classic;
mod commands;
mod encounters;
mod game_master;
mod hunt;
mod imports;
mod library;
mod library_moves;
mod manual;
mod replays;
mod run;
mod stat_blocks;
mod support;
#[cfg(unix)]
mod terminal;
mod verdicts;
