//! The Hunt's rules, the hunt in progress, and the best scores.

mod parts;
mod rules;

pub use rules::bundled_rules;
