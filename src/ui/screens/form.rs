use ratatui::layout::{Margin, Rect};

use super::{split_bottom, split_left, split_top};
use crate::ui::painter::{Painter, after, below, cells, centred, narrowed, row};
use crate::ui::spots::steps;
use crate::ui::theme::{NEXT, PREVIOUS};
use crate::ui::typeset::width;
use crate::view::{Control, FieldView, FormView, Icon, Spot, Text, Tone};

const NOTE_INDENT: u16 = 4;

impl Painter<'_> {
    pub(super) fn form(&mut self, area: Rect, view: &FormView) {
        let area = centred(area, 132, 38);
        let [fields, side] = split_left(area, (area.width * 9 / 20).min(56));
        let inside = self.panel(fields, &view.title, false);
        self.fields(narrowed(inside, inside.width.saturating_sub(1)), view);

        // A long preview takes what rows the guide can spare.
        let guide = self.height_of(&view.guide, side.width.saturating_sub(4)) + 2;
        let spare = side.height.saturating_sub(guide + cells(view.suggestions.total.min(8)));
        let wanted = self.card_height(&view.preview, side.width).min(spare);
        let least = match view.preview.portrait {
            _ if side.height >= 32 => 18,
            Some(_) => 12.min(side.height * 4 / 7),
            None => 8,
        };
        let [preview, guide] = split_top(side, wanted.max(least));
        self.card(preview, &view.preview);
        let label = view.fields.get(view.focus).map_or("", |field| field.label.as_str());
        let inside = self.padded_panel(guide, &Text::new(Tone::Strong, label), false);
        let rest = self.paragraph(inside, &view.guide);
        let rest = below(rest, u16::from(usize::from(rest.height) > view.suggestions.total));
        let rest = Rect { x: rest.x.saturating_sub(1), width: rest.width + 2, ..rest };
        // Where the list cuts its notes, that of the selected row stands whole under it.
        let list = &view.suggestions;
        let is_cut = list.focused && Self::list_width(list) > rest.width && rest.height >= 7;
        let [rest, note] = split_bottom(rest, 3 * u16::from(is_cut));
        let selected =
            list.rows.get(list.selected.saturating_sub(list.first)).and_then(|row| row.last());
        let selected = selected.cloned().unwrap_or_default().in_tone(Tone::Plain);
        self.fullest(note.inner(Margin::new(1, 0)), &selected.into());
        self.rows(rest, list);
        self.position(guide, list, rest.height);
    }

    fn fields(&mut self, area: Rect, view: &FormView) {
        let label = cells(view.fields.iter().map(|field| width(&field.label)).max().unwrap_or(0));
        let note_width = area.width.saturating_sub(NOTE_INDENT);
        let height = |field: &FieldView| 1 + self.height_of(field.note.as_slice(), note_width);
        let heights: Vec<u16> = view.fields.iter().map(height).collect();
        // Air between the fields, if they would fit with a note under each.
        let gap = u16::from(cells(heights.len()) * 2 + 3 <= area.height);
        let mut first = 0;
        while first < view.focus
            && heights[first..=view.focus].iter().sum::<u16>() + 1 > area.height
        {
            first += 1;
        }
        let mut rest = below(area, gap);
        for (place, field) in view.fields.iter().enumerate().skip(first) {
            let spot =
                if matches!(field.control, Control::Button(_)) { Spot::Row } else { Spot::Field };
            self.spots.add(row(rest, 0), spot(steps(view.focus, place)));
            self.field(row(rest, 0), field, label.max(11), place == view.focus);
            self.paragraph(after(below(rest, 1), NOTE_INDENT), field.note.as_slice());
            rest = below(rest, heights[place].max(1 + gap));
        }
    }

    fn field(&mut self, area: Rect, field: &FieldView, label_width: u16, focused: bool) {
        let tone = if focused { Tone::Accent } else { Tone::Muted };
        if focused {
            self.line(area, &Text::default().icon(Tone::Accent, Icon::Pointer));
        }
        let value = after(area, label_width + 4);
        match &field.control {
            Control::Input(input) => self.input(value, input),
            Control::Choice(choice) if focused => {
                self.spots.add(after(area, label_width + 2), Spot::Beside(-1));
                self.spots.add(value, Spot::Beside(1));
                let arrows = Text::new(tone, format!("{PREVIOUS} ")).then(Tone::Strong, choice);
                self.line(after(area, label_width + 2), &arrows.then(tone, format!(" {NEXT}")));
            }
            Control::Choice(choice) => _ = self.line(value, &Text::plain(choice)),
            Control::Button(words) => {
                let style =
                    if focused { self.theme.selection() } else { self.theme.tone(Tone::Plain) };
                self.put(after(area, 2), &format!("[ {words} ]"), style);
                return;
            }
        }
        self.line(narrowed(after(area, 2), label_width), &Text::new(tone, &field.label));
    }
}
