//! What files, forms and programs state: combatants, their moves and rules, and scenarios.

pub mod battlefield;
mod builders;
pub mod combatants;
pub mod content;
pub mod creature;
pub mod drawing;
pub mod edition;
pub mod filter;
pub mod left_out;
pub mod member;
pub mod move_set;
pub mod moves;
pub mod party;
pub mod player;
pub mod repertoire;
pub mod reserves;
pub mod rules;
pub mod scenario;
pub mod side;
pub mod spell;
pub mod template;
pub mod traits;
pub mod trial;
pub mod under_way;
pub mod wave;
pub mod words;
