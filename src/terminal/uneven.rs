//! Rows whose width terminals disagree about.
//!
//! An emoji or a joined character may cover more cells or fewer than we reckon, so redrawing only
//! the cells that changed leaves pieces behind. A row that has one is erased and drawn whole.

use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::terminal::{Clear, ClearType};
use ratatui::buffer::{Buffer, Cell, CellDiffOption, CellWidth};
use ratatui::layout::Rect;

/// The uneven rows that are on the screen, by their place.
#[derive(Default)]
pub struct UnevenRows {
    area: Rect,
    shown: Vec<Option<Vec<Cell>>>,
}

fn is_uneven(cell: &Cell) -> bool {
    let symbol = cell.symbol();
    symbol.len() > 1 && (symbol.chars().nth(1).is_some() || symbol.cell_width() > 1)
}

impl UnevenRows {
    /// Erases each row that has changed and is or was uneven, and marks it to be drawn whole.
    pub fn prepare(&mut self, frame: &mut Buffer, terminal: &mut impl Write) -> io::Result<()> {
        if self.area != frame.area {
            *self = Self { area: frame.area, shown: vec![None; frame.area.height.into()] };
        }
        let rows = frame.content.chunks_mut(frame.area.width.max(1).into());
        for ((y, row), shown) in (0..).zip(rows).zip(&mut self.shown) {
            let uneven = row.iter().any(is_uneven).then(|| row.to_vec());
            if uneven != *shown {
                queue!(terminal, MoveTo(0, y), Clear(ClearType::CurrentLine))?;
                mark_whole(row);
            } else if uneven.is_some() {
                row.iter_mut().for_each(|cell| cell.diff_option = CellDiffOption::Skip);
            }
            *shown = uneven;
        }
        Ok(())
    }
}

/// The cells under a wide character are skipped, so that the cursor is put right after it.
fn mark_whole(row: &mut [Cell]) {
    let mut covered = 0;
    for cell in row {
        (cell.diff_option, covered) = match covered {
            0 => (CellDiffOption::AlwaysUpdate, cell.symbol().cell_width().saturating_sub(1)),
            _ => (CellDiffOption::Skip, covered - 1),
        };
    }
}
