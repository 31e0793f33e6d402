//! The header, the footer and whatever lies over the page.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};

use super::painter::{Painter, after, below, cells, centred, narrowed, row};
use super::spots::Spots;
use super::theme::Theme;
use super::typeset::text_width;
use crate::view::{Body, Hint, Page, Popup, Spot, Text, Tone, View};

const LEAST_WIDTH: u16 = 60;
const LEAST_HEIGHT: u16 = 20;

/// Gives what the mouse can find in this frame.
pub fn draw(frame: &mut Frame<'_>, view: &View, theme: Theme) -> Spots {
    let area = frame.area();
    let mut painter =
        Painter { buffer: frame.buffer_mut(), theme, cursor: None, spots: Spots::default() };
    if area.width < LEAST_WIDTH || area.height < LEAST_HEIGHT {
        painter.too_small(area);
    } else {
        painter.view(area, view);
    }
    theme.finish(painter.buffer);
    let Painter { cursor, spots, .. } = painter;
    if let Some(cursor) = cursor {
        frame.set_cursor_position(cursor);
    }
    spots
}

fn hint_text(hint: &Hint, theme: Theme) -> Text {
    Text::new(Tone::Accent, format!(" {}", theme.keys(&hint.keys)))
        .then(Tone::Plain, format!(" {} ", hint.name))
}

impl Painter<'_> {
    fn view(&mut self, area: Rect, view: &View) {
        let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)];
        let [header, body, footer] = Layout::vertical(rows).areas(area);
        self.header(header.inner(Margin::new(1, 0)), &view.page);
        let rest = view.page.quote.as_ref().map_or(body, |quote| self.quote(body, quote));
        self.body(rest, &view.page.body);
        if let Some(popup) = &view.popup {
            self.cursor = None;
            self.spots.clear();
            self.veil(body);
            self.popup(body, popup);
        }
        if let Some(notice) = &view.notice {
            // These have no border, and their last line may be the one that matters.
            let is_open = match &view.page.body {
                Body::Battle(battle) => battle.hand.is_some(),
                body => matches!(body, Body::Trail(_)),
            };
            self.notice(body, if is_open { header } else { row(body, body.height - 1) }, notice);
        }
        if let Some(explanation) = &view.explanation {
            self.cursor = None;
            self.explain(header.union(body), explanation);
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
        let theme = self.theme;
        let pinned = view.pinned.iter().map(|hint| text_width(&hint_text(hint, theme))).sum();
        let free = area.width.saturating_sub(cells(pinned));
        let mut parts = [narrowed(area, free), after(area, free)];
        for (place, hint) in view.hints.iter().chain(&view.pinned).enumerate() {
            let (text, rest) =
                (hint_text(hint, theme), &mut parts[usize::from(place >= view.hints.len())]);
            if text_width(&text) <= rest.width.into() {
                self.spots.add(narrowed(*rest, cells(text_width(&text))), Spot::Hint(place));
                if self.theme.keys(&hint.keys) == hint.keys
                    && !hint.keys.contains(char::is_alphanumeric)
                {
                    for (x, symbol) in (1..).zip(hint.keys.chars()) {
                        self.spots.add(narrowed(after(*rest, x), 1), Spot::Letter(symbol));
                    }
                }
                *rest = self.line(*rest, &text);
            }
        }
    }

    fn notice(&mut self, body: Rect, line: Rect, notice: &Text) {
        let width = cells(text_width(notice) + 4).min(body.width - 4);
        // One that is short lies on `line`, and hides nothing that matters.
        if text_width(notice) + 4 <= width.into() {
            let area = centred(line, width, 1);
            self.clear(if body.intersects(line) { area } else { line });
            self.line_centred(area, notice);
            return self.restyle(area, self.theme.selection());
        }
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
