use ratatui::layout::Rect;

use crate::ui::painter::{Painter, after, cells, narrowed};
use crate::ui::theme::{ARMOR_BAR, BAR, DRAINING_BAR, EMPTY_BAR, health_tone};
use crate::ui::typeset::text_width;
use crate::view::{Gauge, Text, Tone};

impl Gauge {
    /// `60+16`: hit points, and armor if any is left.
    pub(in crate::ui) fn figures(&self) -> Text {
        let hit_points = Text::new(Tone::Strong, self.hit_points);
        match self.armor {
            0 => hit_points,
            armor => hit_points.then(Tone::Armor, format!("+{armor}")),
        }
    }

    pub(in crate::ui) fn share(&self) -> f64 {
        f64::from(self.hit_points) / f64::from(self.max_hit_points)
    }

    /// Where hit points, armor and what is draining end in a bar. What is left shows at least a cell.
    pub(in crate::ui) fn ends(&self, width: u16) -> [u16; 3] {
        let scale = f64::from(width) / f64::from(self.max_hit_points + self.max_armor).max(1.0);
        let reach = |amount: f64| ((amount * scale).ceil() as u16).min(width);
        let (hit_points, armor) = (f64::from(self.hit_points), f64::from(self.armor));
        let parts = u16::from(hit_points > 0.0) + u16::from(armor > 0.0);
        let armor_end = reach(hit_points + armor).max(parts.min(width));
        let health_end = reach(hit_points).min(armor_end.saturating_sub(u16::from(armor > 0.0)));
        [health_end, armor_end, reach(hit_points + armor + self.draining)]
    }

    /// The width that its figures take at their largest, so that it holds still as they fall.
    pub(in crate::ui) fn figures_width(&self) -> u16 {
        let full = Self { hit_points: self.max_hit_points, armor: self.max_armor, ..*self };
        cells(text_width(&full.figures()))
    }
}

impl Painter<'_> {
    /// Hit points, then armor, then what is draining away.
    pub fn gauge(&mut self, area: Rect, gauge: &Gauge) {
        let [health_end, armor_end, drain_end] = gauge.ends(area.width);
        let health = self.theme.health(gauge.share());
        let rest = self.repeat(area, BAR, health_end, health);
        let rest =
            self.repeat(rest, ARMOR_BAR, armor_end - health_end, self.theme.fill(Tone::Armor));
        let rest =
            self.repeat(rest, DRAINING_BAR, drain_end - armor_end, self.theme.fill(Tone::Bad));
        self.repeat(rest, EMPTY_BAR, rest.width, self.theme.border(false));
    }

    /// A solid bar with the figures on it, where the terminal has the colours for that.
    pub fn written_gauge(&mut self, area: Rect, gauge: &Gauge) {
        if !(self.theme.has_own_paper() && self.theme.shows_pixels()) {
            self.clear(area);
            return self.gauge_with_figures(area, gauge);
        }
        self.clear(area);
        self.line_centred(area, &gauge.figures());
        let parts = [health_tone(gauge.share()), Tone::Armor, Tone::Bad, Tone::Muted];
        let ends = gauge.ends(area.width).into_iter().chain([area.width]);
        for (tone, end) in Vec::from_iter(parts.into_iter().zip(ends)).into_iter().rev() {
            self.buffer.set_style(narrowed(area, end), self.theme.written_on(tone));
        }
    }

    pub fn gauge_with_figures(&mut self, area: Rect, gauge: &Gauge) {
        let bar = area.width.saturating_sub(gauge.figures_width() + 1);
        self.gauge(narrowed(area, bar), gauge);
        self.line(after(area, bar + 1), &gauge.figures());
    }
}
