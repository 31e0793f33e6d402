//! The scene in line art, for a terminal without colour or without blocks.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::scene::Scene;
use super::sparks::sparks;
use crate::ui::painter::{Painter, cells, row};
use crate::view::{Facing, Tone};

/// Left clear above the figures, for numbers and intents.
const CAPTION_ROWS: u16 = 3;

impl Painter<'_> {
    /// Writes at a cell of `area` that may lie outside it.
    fn mark(&mut self, area: Rect, x: i32, y: i32, glyph: char, style: Style) {
        if (0..area.width.into()).contains(&x) && (0..area.height.into()).contains(&y) {
            let cell = Rect::new(area.x + x as u16, area.y + y as u16, 1, 1);
            self.repeat(cell, glyph.encode_utf8(&mut [0; 4]), 1, style);
        }
    }

    pub(super) fn sketch(&mut self, area: Rect, scene: &Scene<'_>) {
        let (muted, ground) = (self.theme.tone(Tone::Muted), area.height.saturating_sub(1));
        let tallest = |group: &super::Group<'_>| {
            cells(group.head.portrait.line_art(group.size, Facing::Right).len())
        };
        let sky = ground.saturating_sub(scene.groups.iter().map(tallest).max().unwrap_or(0));
        let skyline = scene.view.backdrop.line_art(area.width);
        // A skyline behind the figures would be taken for part of them.
        if let Some(top) = sky.checked_sub(cells(skyline.len()) + CAPTION_ROWS) {
            for (y, line) in (top..).zip(&skyline) {
                self.put(row(area, y), line, muted);
            }
        }
        self.repeat(row(area, ground), "_", area.width, muted);

        for group in scene.back_to_front() {
            let pose = scene.pose(group);
            let facing =
                if (group.side == 0) != pose.is_turned { Facing::Right } else { Facing::Left };
            let mut lines = group.head.portrait.line_art(group.size, facing);
            if pose.fade > 0.8 {
                lines = [" .-. ", "| + |", "|___|"].map(String::from).into();
            } else if pose.kneel > 0.5 {
                lines.truncate(lines.len() * 2 / 3);
            }
            let style = match pose.tint {
                _ if pose.kneel > 0.5 || group.head.is_beyond_reach => muted,
                Some((Tone::Strong, 0.4..)) => self.theme.flash(),
                Some((tone, 0.2..)) => self.theme.tone(tone),
                _ => self.theme.fill(super::side_tone(group.side)),
            };
            let width = lines.iter().map(String::len).max().unwrap_or(0) as i32;
            let left = group.centre + pose.advance as i32 * group.forward() - width / 2;
            let top = i32::from(area.height)
                - lines.len() as i32
                - ((pose.leap + group.lift) / 2.0) as i32;
            for (y, line) in (top..).zip(&lines) {
                let indent = line.len() - line.trim_start().len();
                for (x, glyph) in (left + indent as i32..).zip(line.trim().chars()) {
                    self.mark(area, x, y, glyph, style);
                }
            }
        }
        for spark in sparks(scene).into_iter().filter(|spark| spark.strength > 0.8) {
            let glyph = if spark.radius >= 1.0 { '@' } else { '*' };
            let (x, y) = (spark.at.x as i32, spark.at.y as i32 / 2);
            self.mark(area, x, y, glyph, self.theme.tone(spark.tone));
        }
    }
}
