//! Moves and conditions as data: what files, forms and programs state. The engine plays them.

mod act;
mod builder;
pub mod check;
mod clause;
mod condition;
mod condition_builder;
mod damage_words;
pub mod limits;
pub mod phrases;
mod spec;

pub use act::{
    Act, Aim, Check, DamagePart, Exploit, Infliction, NEVER_CRITICAL, OnSave, Rider, Save, Summons,
    Targets, Until, Withers, Worsening,
};
pub use builder::MoveBuilder;
pub use check::{DefinitionError, Flaw, FlawCause};
pub use clause::{Clause, Fact, Posture, Whom};
pub use condition::{Condition, Edge, EndsOn};
pub use condition_builder::ConditionBuilder;
pub use phrases::{PhraseError, save_name};
pub use spec::{BasicMove, Growth, Limits, MoveKind, MoveSpec, PoolPoints, Step, Trigger};
