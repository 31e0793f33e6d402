//! Lines and tables of text.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::cli::context::Context;
use crate::cli::output::Output;
use crate::domain::model::scenario::Scenario;

/// Which edge of its column a cell keeps to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// Text with a stand-in for each glyph that these commands draw with.
pub fn to_ascii(text: &str) -> String {
    let stand_in = |glyph| match glyph {
        '█' | '▉' | '▊' | '▋' | '▌' => '#',
        '▍' | '▎' | '▏' => ' ',
        '▓' => '*',
        '▒' => '=',
        '░' => ':',
        '●' => 'o',
        '·' => '.',
        '─' => '-',
        '│' | '┤' | '├' => '|',
        '└' | '┬' => '+',
        other => other,
    };
    text.replace('±', "+/-").chars().map(stand_in).collect()
}

pub struct Page<'a> {
    out: &'a mut Output,
    ascii: bool,
}

impl<'a> Page<'a> {
    pub fn new(context: &Context, out: &'a mut Output) -> Self {
        Self { out, ascii: context.ascii }
    }

    /// Begins with the scenario's name, if it has one, and what its stat blocks leave out.
    pub fn about(scenario: &Scenario, context: &Context, out: &'a mut Output) -> io::Result<Self> {
        if !scenario.name().is_empty() {
            writeln!(out, "{}", scenario.name())?;
        }
        if let Some(note) = scenario.left_out_note() {
            writeln!(out, "{note}")?;
        }
        Ok(Self::new(context, out))
    }

    pub fn has_color(&self) -> bool {
        self.out.has_color()
    }

    fn drawable(&self, text: &str) -> String {
        if self.ascii { to_ascii(text) } else { text.to_owned() }
    }

    pub fn line(&mut self, text: impl AsRef<str>) -> io::Result<()> {
        writeln!(self.out, "{}", self.drawable(text.as_ref()).trim_end())
    }

    /// A blank line, and then these.
    pub fn paragraph(&mut self, lines: impl IntoIterator<Item = String>) -> io::Result<()> {
        self.line("")?;
        lines.into_iter().try_for_each(|line| self.line(line))
    }

    /// A blank line, and then these.
    pub fn table<const N: usize>(
        &mut self,
        aligns: [Align; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> io::Result<()> {
        self.line("")?;
        self.rows(aligns, rows)
    }

    pub fn rows<const N: usize>(
        &mut self,
        aligns: [Align; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> io::Result<()> {
        let rows: Vec<_> = rows.into_iter().map(|row| row.map(|it| self.drawable(&it))).collect();
        let widths: [usize; N] =
            std::array::from_fn(|at| rows.iter().map(|row| row[at].width()).max().unwrap_or(0));
        rows.iter().try_for_each(|row| {
            let cells = (0..N).filter(|at| widths[*at] > 0).map(|at| {
                let (cell, gap) = (&row[at], " ".repeat(widths[at] - row[at].width()));
                if aligns[at] == Align::Left { format!("{cell}{gap}") } else { gap + cell }
            });
            self.line(cells.collect::<Vec<_>>().join("  "))
        })
    }
}
