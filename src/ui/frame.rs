//! The header, the footer and whatever lies over the page.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};

use super::painter::{Painter, below, cells, centred, narrowed, row};
use super::theme::Theme;
use super::typeset::text_width;
use crate::view::{Hint, Page, Popup, Text, Tone, View};

const LEAST_WIDTH: u16 = 60;
const LEAST_HEIGHT: u16 = 20;

pub fn draw(frame: &mut Frame<'_>, view: &View, theme: Theme) {
    let area = frame.area();
    let mut painter = Painter { buffer: frame.buffer_mut(), theme, cursor: None };
    if area.width < LEAST_WIDTH || area.height < LEAST_HEIGHT {
        painter.too_small(area);
    } else {
        painter.view(area, view);
    }
    theme.finish(painter.buffer);
    if let Some(cursor) = painter.cursor {
        frame.set_cursor_position(cursor);
    }
}

fn hints_text(hints: &[Hint], theme: Theme) -> Text {
    hints.iter().fold(Text::default(), |text, hint| {
        text.then(Tone::Accent, format!(" {}", theme.keys(&hint.keys)))
            .then(Tone::Plain, format!(" {} ", hint.name))
    })
}

impl Painter<'_> {
    fn view(&mut self, area: Rect, view: &View) {
        let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)];
        let [header, body, footer] = Layout::vertical(rows).areas(area);
        self.header(header.inner(Margin::new(1, 0)), &view.page);
        self.body(body, &view.page.body);
        if let Some(popup) = &view.popup {
            self.cursor = None;
            self.buffer.set_style(body, self.theme.tone(Tone::Muted));
            self.popup(body, popup);
        }
        if let Some(notice) = &view.notice {
            self.notice(body, notice);
        }
        self.footer(footer, view);
    }

    fn too_small(&mut self, area: Rect) {
        let wordings = [
            format!("This window is too small. Skirmish needs {LEAST_WIDTH}x{LEAST_HEIGHT}."),
            format!("Too small: needs {LEAST_WIDTH}x{LEAST_HEIGHT}"),
            "Too small".into(),
            "Small".into(),
            "!".into(),
        ];
        if let Some(words) = wordings.iter().find(|words| words.len() <= area.width.into()) {
            self.line_centred(row(area, area.height / 2), &Text::plain(words));
        }
    }

    fn header(&mut self, area: Rect, page: &Page) {
        self.line_right(area, &page.status);
        let room = area.width.saturating_sub(cells(text_width(&page.status) + 2));
        self.line(narrowed(area, room), &page.title);
    }

    fn footer(&mut self, area: Rect, view: &View) {
        let pinned = hints_text(&view.pinned, self.theme);
        let mut room = usize::from(area.width).saturating_sub(text_width(&pinned));
        let mut rest = area;
        let theme = self.theme;
        for hint in view.hints.chunks(1).map(|hint| hints_text(hint, theme)) {
            if let Some(left) = room.checked_sub(text_width(&hint)) {
                (room, rest) = (left, self.line(rest, &hint));
            }
        }
        self.line_right(rest, &pinned);
    }

    fn notice(&mut self, body: Rect, notice: &Text) {
        let width = cells(text_width(notice) + 4).min(body.width - 4);
        let notice = std::slice::from_ref(notice);
        let height = (self.height_of(notice, width - 4) + 2).min(body.height);
        let area = centred(below(body, body.height - height), width, height);
        self.clear(area);
        let inside = self.padded_panel(area, &Text::default(), true);
        self.paragraph(inside, notice);
    }

    fn popup(&mut self, body: Rect, popup: &Popup) {
        let list_width = popup.list.as_ref().map_or(0, Self::list_width);
        let width = (list_width + 4).max(58).min(body.width - 2);
        let error = Vec::from_iter(popup.error.iter().map(|error| Text::new(Tone::Bad, error)));
        let gap = u16::from(!popup.message.is_empty());
        let height = self.height_of(&popup.message, width - 4)
            + gap
            + popup.list.as_ref().map_or(0, |list| cells(list.total.min(200)))
            + u16::from(popup.input.is_some())
            + self.height_of(&error, width - 4);
        let area = centred(body, width, height + 2);
        self.clear(area);
        let inside = self.padded_panel(area, &Text::new(Tone::Accent, &popup.title), true);
        let mut rest = below(self.paragraph(inside, &popup.message), gap);
        if let Some(input) = &popup.input {
            self.input(row(rest, 0), input);
            rest = self.paragraph(below(rest, 1), &error);
        }
        if let Some(list) = &popup.list {
            self.rows(rest, list);
            self.position(area, list, rest.height);
        }
    }
}
