//! Hands over to the full-screen program.

use color_eyre::Result;

use super::context::{Context, ThemeArg};
use crate::terminal::{self, Background, Glyphs, Launch, Motion, Mouse, Options};

pub fn open(launch: Launch, context: &Context) -> Result<()> {
    let glyphs = if context.ascii { Glyphs::Ascii } else { Glyphs::Unicode };
    let motion = if context.no_animation { Motion::Still } else { Motion::Animated };
    let mouse = if context.no_mouse { Mouse::Free } else { Mouse::Captured };
    let background = context.theme.map(|theme| match theme {
        ThemeArg::Dark => Background::Dark,
        ThemeArg::Light => Background::Light,
    });
    Ok(terminal::run(Options {
        launch,
        content: context.content.clone(),
        glyphs,
        motion,
        mouse,
        background,
    })?)
}
