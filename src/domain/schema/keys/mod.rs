//! Every key, declared once. Files, checks, forms, `--vary`, the reference and the generator of
//! the property tests all go by these tables.

mod act;
mod choices;
mod condition;
mod member;
mod moves;
mod rule;
mod scenario;
mod traits;

pub use choices::CHOICES;
pub use condition::{BORNE, CONDITION};
pub use member::{CREATURE, ENTRY, FAMILY, HERO, MEMBER};
pub use moves::{MOVE, OWN_EFFECT};
pub use rule::RULE;
pub use scenario::{SCENARIO, WAVE};
pub use traits::TRAITS;

/// What each table is written with.
mod words {
    pub use std::sync::LazyLock;

    pub use crate::domain::model::moves::limits::*;
    pub use crate::domain::schema::datum::Grammar;
    pub(in crate::domain::schema) use crate::domain::schema::key::keys;
    pub use crate::domain::schema::key::{Key, Keys, Topic};
    pub use crate::domain::schema::shape::*;
}
