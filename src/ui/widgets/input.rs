use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::ui::painter::Painter;
use crate::ui::typeset::tail;
use crate::view::{InputView, Text, Tone};

impl Painter<'_> {
    /// A line being typed, scrolled so that its cursor is seen.
    pub fn input(&mut self, area: Rect, input: &InputView) {
        let muted = self.theme.tone(Tone::Muted);
        let Some((before, behind)) = input.cursor.and_then(|at| input.text.split_at_checked(at))
        else {
            self.line(area, &Text::plain(&input.text).then(Tone::Muted, &input.ghost));
            return;
        };
        self.buffer.set_style(area, Style::new().underlined());
        let style = if input.selected { self.theme.selection() } else { Style::new() };
        let rest = self.put(area, tail(before, usize::from(area.width).saturating_sub(1)), style);
        if !rest.is_empty() {
            self.cursor = Some(rest.as_position());
        }
        let rest = self.put(rest, behind, style);
        self.put(rest, &input.ghost, muted);
    }
}
