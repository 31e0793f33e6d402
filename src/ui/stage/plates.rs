//! What stands under each rank, and the order of turns above them all.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::ranks::Rank;
use crate::ui::painter::{Painter, after, below, cells, centred, narrowed, row};
use crate::ui::theme::NEXT;
use crate::ui::typeset::text_width;
use crate::ui::widgets::list::NAME_END;
use crate::ui::widgets::tags::tags_within;
use crate::view::{Attention, Icon, Posture, Text, Tone};

const WIDEST_GAUGE: u16 = 22;

impl Painter<'_> {
    pub(super) fn plate(&mut self, area: Rect, rank: &Rank<'_>) {
        let (front, area) = (rank.front, narrowed(area, area.width.saturating_sub(1)));
        let is_singled_out = rank.members.len() == 1 || front.attention > Some(Attention::Acting);
        let tone = match front.posture {
            Posture::Dead if is_singled_out || rank.standing() == 0 => Tone::Muted,
            _ => super::side_tone(rank.side),
        };
        let (name, gauge) = match (is_singled_out, rank.is_of_one_kind()) {
            (true, _) => (Text::new(tone, &front.name), front.gauge),
            (false, is_alike) => {
                let kind = Text::new(tone, if is_alike { &front.kind } else { "Others" });
                (kind.then(Tone::Strong, format!(" ×{}", rank.standing())), rank.gauge())
            }
        };
        let name = match front.attention {
            Some(Attention::Acting) => Text::default().icon(Tone::Accent, Icon::Pointer),
            Some(Attention::Aimed) => Text::default().icon(Tone::Bad, Icon::Target),
            Some(Attention::Inspected) => Text::default().icon(Tone::Accent, Icon::Bullet),
            None => Text::default(),
        }
        .append(name);
        let place = centred(row(area, 0), cells(text_width(&name)), 1);
        let is_numbered = !is_singled_out || front.name != front.kind;
        self.line_with_its_end(place, &name, if is_numbered { NAME_END - 1 } else { 0 });
        if front.attention.is_some() {
            self.buffer.set_style(place, Style::new().underlined());
        }
        if tone != Tone::Muted {
            self.gauge(centred(row(area, 1), WIDEST_GAUGE.min(area.width), 1), &gauge);
        }

        let figures = if tone == Tone::Muted { Text::default() } else { gauge.figures() };
        let (line, spare) = (row(area, 2), below(area, 3));
        let room = usize::from(area.width);
        if spare.is_empty() {
            let tags = tags_within(&front.tags, room.saturating_sub(text_width(&figures)));
            self.line_centred(line, &figures.append(tags));
        } else {
            self.line_centred(line, &figures);
            self.line_centred(spare, &tags_within(&front.tags, room));
        }
    }

    pub(super) fn hint(&mut self, area: Rect, hint: &Text) {
        self.line_centred(area, &Text::plain("Hint: ").append(hint.clone()));
        self.restyle(area, self.theme.selection());
    }

    /// As many of those who are to act as fit.
    pub(super) fn turn_order(&mut self, area: Rect, order: &[Text]) {
        let Some((first, later)) = order.split_first() else { return };
        let mut rest = self.line(after(area, 1), &Text::muted("Turn "));
        let start = rest;
        rest = self.line(rest, &Text::plain(" ").append(first.clone()).then(Tone::Plain, " "));
        self.restyle(narrowed(start, start.width - rest.width), self.theme.selection());
        for name in later {
            let name = Text::muted(format!(" {NEXT} ")).append(name.clone());
            if text_width(&name) >= rest.width.into() {
                return;
            }
            rest = self.line(rest, &name);
        }
    }
}
