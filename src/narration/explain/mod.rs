//! What a move, a rule, a condition or a trait does, in plain words, before any battle.

mod act;
mod clause;
mod condition;
mod inflicted;
mod moves;
mod notes;
mod phrase;
mod rule;
mod traits;

pub use clause::need;
pub use condition::{condition_sentence, condition_summary};
pub use moves::MoveText;
pub use phrase::{is_a_state, listed, mean_figure, pool_points};
pub use rule::RuleText;
pub use traits::{field_facts, rule_sentences, trait_facts};

#[cfg(test)]
mod tests;
