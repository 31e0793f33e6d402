//! Hands over to the full-screen program.

use color_eyre::Result;

use super::context::Context;
use crate::terminal::{self, Glyphs, Launch, Motion, Options};

pub fn open(launch: Launch, context: &Context) -> Result<()> {
    let glyphs = if context.ascii { Glyphs::Ascii } else { Glyphs::Unicode };
    let motion = if context.no_animation { Motion::Still } else { Motion::Animated };
    Ok(terminal::run(Options { launch, content: context.content.clone(), glyphs, motion })?)
}
