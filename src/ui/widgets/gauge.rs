use ratatui::layout::Rect;

use crate::ui::painter::{Painter, after, cells, narrowed};
use crate::ui::theme::{ARMOR_BAR, BAR, DRAINING_BAR, EMPTY_BAR};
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

    /// The width that its figures take at their largest, so that it holds still as they fall.
    pub(in crate::ui) fn figures_width(&self) -> u16 {
        let full = Self { hit_points: self.max_hit_points, armor: self.max_armor, ..*self };
        cells(text_width(&full.figures()))
    }
}

impl Painter<'_> {
    /// Hit points, then armor, then what is draining away. Whatever is left shows at least a cell.
    pub fn gauge(&mut self, area: Rect, gauge: &Gauge) {
        let scale =
            f64::from(area.width) / f64::from(gauge.max_hit_points + gauge.max_armor).max(1.0);
        let reach = |amount: f64| ((amount * scale).ceil() as u16).min(area.width);
        let (hit_points, armor) = (f64::from(gauge.hit_points), f64::from(gauge.armor));
        let armor_end = reach(hit_points + armor);
        let health_end = reach(hit_points).min(armor_end.saturating_sub(u16::from(armor > 0.0)));
        let drain_end = reach(hit_points + armor + gauge.draining);
        let health = self.theme.health(hit_points / f64::from(gauge.max_hit_points));

        let rest = self.repeat(area, BAR, health_end, health);
        let rest =
            self.repeat(rest, ARMOR_BAR, armor_end - health_end, self.theme.fill(Tone::Armor));
        let rest =
            self.repeat(rest, DRAINING_BAR, drain_end - armor_end, self.theme.fill(Tone::Bad));
        self.repeat(rest, EMPTY_BAR, rest.width, self.theme.border(false));
    }

    pub fn gauge_with_figures(&mut self, area: Rect, gauge: &Gauge) {
        let bar = area.width.saturating_sub(gauge.figures_width() + 1);
        self.gauge(narrowed(area, bar), gauge);
        self.line(after(area, bar + 1), &gauge.figures());
    }
}
