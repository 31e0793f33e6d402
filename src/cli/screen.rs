//! Hands over to the full-screen program.

use color_eyre::Result;
use color_eyre::eyre::bail;

use super::context::Context;
use crate::domain::battle::Battle;
use crate::storage::ScenarioFile;

/// What the full-screen program opens on.
pub enum Launch {
    Home,
    Play {
        file: ScenarioFile,
        seed: u64,
    },
    Replay(Battle),
    /// A class and a name that are given are known to be good.
    Hunt {
        class: Option<String>,
        seed: Option<u64>,
        name: Option<String>,
    },
}

pub fn open(_launch: Launch, _context: &Context) -> Result<()> {
    bail!("this build has no screens: use skirmish run")
}
