//! The keys of the model, their limits, and what is wrong or doubtful in a value.

pub mod check;
pub mod datum;
mod examples;
pub mod field;
#[cfg(test)]
pub mod generate;
pub mod idle;
mod idle_field;
mod idle_rules;
pub mod key;
pub mod keys;
pub mod member_check;
mod mentions;
mod move_set;
mod scenario_check;
pub mod shape;
mod spelling;
mod walk;
pub mod warnings;
