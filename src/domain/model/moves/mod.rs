//! Moves and conditions as data: what files, forms and programs state. The engine plays them.

mod act;
pub mod check;
mod clause;
mod condition;
mod damage_words;
pub mod limits;
pub mod phrases;
mod spec;

pub use act::{
    Act, Aim, Check, DamagePart, Exploit, Infliction, NEVER_CRITICAL, OnSave, Rider, Save, Summons,
    Targets, Until, Withers, Worsening,
};
pub use check::{DefinitionError, Flaw, FlawCause};
pub use clause::{Clause, Fact, Posture, Whom};
pub use condition::{Condition, EndsOn};
pub use phrases::{PhraseError, save_name};
pub use spec::{BasicMove, Growth, Limits, MoveKind, MoveSpec, PoolPoints, Step, Trigger};

pub use crate::domain::chance::Edge;
