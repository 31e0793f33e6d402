//! Moves and conditions as data: what files, forms and programs state. The engine plays them.

mod act;
pub mod check;
mod clause;
mod condition;
pub mod limits;
mod phrases;
mod spec;

pub use act::{
    Act, Aim, Check, DamagePart, Exploit, Infliction, NEVER_CRITICAL, OnSave, Rider, Save, Targets,
};
pub use check::{Flaw, FlawCause};
pub use clause::{Clause, Whom};
pub use condition::{Condition, Edge, EndsOn};
pub use phrases::PhraseError;
pub use spec::{BasicMove, Limits, MoveKind, MoveSpec, PoolPoints, Step, Trigger};
