//! What stands under each group, and the order of turns.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::groups::Group;
use super::scene::Scene;
use crate::ui::painter::{Painter, after, cells, centred, narrowed, row};
use crate::ui::theme::{LANE, NEXT};
use crate::ui::typeset::text_width;
use crate::ui::widgets::list::NAME_END;
use crate::ui::widgets::tags::first_tags_within;
use crate::view::{Attention, Icon, StageView, Tag, Text, Tone};

/// The whole words of its name that fit in `room`, with its count if it is a crowd.
fn name(group: &Group<'_>, room: usize) -> Text {
    let head = group.head;
    let mark = match head.attention {
        Some(Attention::Acting) => Text::default().icon(Tone::Accent, Icon::Pointer),
        Some(Attention::Aimed) => Text::default().icon(Tone::Bad, Icon::Target),
        Some(Attention::Inspected) => Text::default().icon(Tone::Accent, Icon::Bullet),
        None => Text::default(),
    };
    let count = if group.is_singled_out() {
        String::new()
    } else {
        format!(" ×{}", if group.standing() == 0 { group.members.len() } else { group.standing() })
    };
    // The mark's column is always kept, so that a name does not change as it is aimed at.
    let room = room.saturating_sub(1 + usize::from(room > 10) + count.chars().count());
    let name = match () {
        () if group.is_singled_out() => head.name.within(room),
        () if group.is_of_one_kind() => head.kind.within(room),
        () => Text::new(super::side_tone(group.side), "Others"),
    };
    mark.append(if group.is_gone() { name.in_tone(Tone::Muted) } else { name })
        .then(Tone::Strong, count)
}

/// The tags for each of the `rows` under a name, and lines for those that found no room there.
pub fn tag_lines(group: &Group<'_>, rows: u16) -> (Vec<Text>, Vec<Text>) {
    let room = usize::from(group.width).saturating_sub(1);
    // The stage or the menu shows these anyway, so they take only room that is spare.
    let is_minor = |tag: &Tag| {
        !group.station.is_away
            && matches!(tag.icon, Icon::Back | Icon::Aloft | Icon::Star | Icon::Potion)
    };
    let mut tags = group.head.tags.clone();
    let width = |tags: &[Tag]| tags.iter().map(|it| text_width(&it.in_full()) + 1).sum::<usize>();
    while width(&tags) > (room + 1).max(room * usize::from(rows))
        && let Some(place) = tags.iter().rposition(is_minor)
    {
        tags.remove(place);
    }
    let too_long = Vec::from_iter(tags.extract_if(.., |it| text_width(&it.in_words()) > room));
    let (mut lines, mut rest) = (Vec::new(), &tags[..]);
    while !rest.is_empty() {
        let (line, left_out) = first_tags_within(rest, room, Tag::in_words);
        lines.push(line);
        rest = left_out;
    }
    let mut spare = lines.split_off(lines.len().min(rows.into()));
    spare.extend(too_long.iter().map(Tag::in_words));
    (lines, spare)
}

impl Painter<'_> {
    pub(super) fn plate(&mut self, area: Rect, group: &Group<'_>) {
        let (head, room) = (group.head, usize::from(area.width));
        let name = name(group, room);
        let place = centred(row(area, 0), cells(text_width(&name)), 1);
        let is_numbered = !group.is_singled_out() || head.name != head.kind;
        self.line_with_its_end(place, &name, if is_numbered { NAME_END - 1 } else { 0 });
        if head.attention.is_some() {
            self.buffer.set_style(place, Style::new().underlined());
        }
        for (y, tags) in (1..).zip(tag_lines(group, area.height.saturating_sub(1)).0) {
            self.line_centred(row(area, y), &tags);
        }
    }

    /// A line between the front and the back of each side.
    pub(super) fn lanes(&mut self, area: Rect, scene: &Scene<'_>) {
        for column in scene.lanes() {
            for y in 0..area.height {
                self.line(after(row(area, y), column), &Text::muted(LANE));
            }
        }
    }

    /// A hint for a newcomer, or else the order of turns.
    pub fn strip(&mut self, area: Rect, view: &StageView) {
        let Some(hint) = &view.hint else { return self.turn_order(area, &view.order) };
        self.clear(area);
        self.line_centred(area, &Text::plain("Hint: ").append(hint.clone()));
        self.restyle(area, self.theme.selection());
    }

    /// As many of those who are to act as fit.
    fn turn_order(&mut self, area: Rect, order: &[Text]) {
        let Some((first, later)) = order.split_first() else { return };
        let mut rest = self.line(area, &Text::muted(" Turn "));
        let start = rest;
        rest = self.line(rest, &Text::plain(" ").append(first.clone()).then(Tone::Plain, " "));
        self.restyle(narrowed(start, start.width - rest.width), self.theme.selection());
        for name in later {
            let name = Text::muted(format!(" {NEXT} ")).append(name.clone());
            if text_width(&name) >= rest.width.into() {
                break;
            }
            rest = self.line(rest, &name);
        }
        self.line(rest, &Text::plain(" "));
    }
}
