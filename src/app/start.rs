//! Where the program opens.

use crate::domain::battle::Battle;
use crate::domain::model::scenario::Scenario;

/// Home lies beneath each of these, so Esc always leads there.
#[derive(Debug, Clone, Default)]
pub enum Launch {
    #[default]
    Home,
    /// A battle that has not begun, or a replay.
    Battle(Box<Battle>),
    Hunt(HuntOptions),
    /// A fight with real dice.
    Table(Box<Scenario>),
}

/// What the command line says of a new hunt.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct HuntOptions {
    pub build: Option<String>,
    pub moon: Option<u32>,
    pub daily: bool,
    pub name: Option<String>,
    pub class: Option<String>,
    pub seed: Option<u64>,
}
