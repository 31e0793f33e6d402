//! Hands over to the full-screen program.

use color_eyre::Result;

use super::context::Context;
use crate::domain::battle::Battle;
use crate::storage::ScenarioFile;
use crate::terminal::{self, Glyphs, HuntWishes, Motion, Options};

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

pub fn open(launch: Launch, context: &Context) -> Result<()> {
    let mut content = context.content.clone();
    let launch = match launch {
        Launch::Home => terminal::Launch::Home,
        Launch::Play { file, seed } => {
            content.extend(&file.content);
            terminal::Launch::Battle(Box::new(Battle::new(&file.scenario, seed)))
        }
        Launch::Replay(battle) => terminal::Launch::Battle(Box::new(battle)),
        Launch::Hunt { class, seed, name } => {
            terminal::Launch::Hunt(HuntWishes { name, class, seed })
        }
    };
    let glyphs = if context.ascii { Glyphs::Ascii } else { Glyphs::Unicode };
    let motion = if context.no_animation { Motion::Still } else { Motion::Animated };
    Ok(terminal::run(Options { launch, content, glyphs, motion })?)
}
