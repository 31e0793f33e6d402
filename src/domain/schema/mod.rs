//! The keys of the model, their limits, and what is wrong or doubtful in a value.

pub mod field;
#[cfg(test)]
pub mod generate;
pub mod member_check;
mod scenario_check;
mod spelling;
pub mod warnings;
