//! Moves and conditions as data: what files, forms and programs state. The engine plays them.

mod act;
pub mod check;
mod clause;
mod condition;
mod damage;
pub mod limits;
pub mod phrases;
mod pool;
mod save;
mod spec;

pub use act::{
    Act, Aim, Check, Exploit, Infliction, NEVER_CRITICAL, Rider, Summons, Targets, Until, Withers,
    Worsening,
};
pub use check::{DefinitionError, Flaw, FlawCause};
pub use clause::{Clause, Fact, Posture, Whom};
pub use condition::{Condition, EndsOn};
pub use damage::DamagePart;
pub use phrases::PhraseError;
pub use pool::PoolPoints;
pub use save::{OnSave, Save, save_name};
pub use spec::{BasicMove, Growth, Limits, MoveKind, MoveSpec, Step, Trigger};

pub use crate::domain::chance::Edge;
