//! Tags in the room that there is. No word is ever cut.

use crate::ui::typeset::text_width;
use crate::view::{Icon, Tag, Text, Tone};

impl Tag {
    pub(in crate::ui) fn in_full(&self) -> Text {
        let words = match (self.otherwise, self.figure) {
            (Some(otherwise), Some(figure)) => format!("{} {otherwise} → {figure}", self.word),
            (_, Some(figure)) if self.icon == Icon::Potion => format!("{figure} {}", self.word),
            (_, Some(figure)) => format!("{} {figure}", self.word),
            (_, None) => self.word.clone(),
        };
        Text::badge(self.tone, self.icon, words)
    }

    /// As short as it can be without a legend.
    pub(in crate::ui) fn in_words(&self) -> Text {
        let icon = Text::default().icon(self.tone, self.icon);
        let lead =
            if matches!(self.icon, Icon::Ring | Icon::Death) { icon } else { Text::default() };
        let figure = self.figure.filter(|_| self.icon != Icon::Ring).map(|it| format!(" {it}"));
        lead.then(self.tone, &self.word).then(self.tone, figure.unwrap_or_default())
    }

    /// For a list, which has one short row for all of them.
    pub(in crate::ui) fn in_short(&self) -> Text {
        let figure = self.figure.map(|figure| figure.to_string()).unwrap_or_default();
        match self.icon {
            // All conditions have the same icon, which alone would say nothing.
            Icon::Ring => self.in_words(),
            icon => Text::default().icon(self.tone, icon).then(self.tone, figure),
        }
    }
}

/// As many of the first tags as fit, with as few of them `shortened` as can be; and those left out.
pub fn first_tags_within(tags: &[Tag], room: usize, shortened: fn(&Tag) -> Text) -> (Text, &[Tag]) {
    let line = |count: usize, in_full: usize| {
        let short = tags[in_full..count].iter().map(shortened);
        (Text::joined(tags[..in_full].iter().map(Tag::in_full).chain(short), " "), &tags[count..])
    };
    let forms = |count: usize| (0..=count).rev().map(move |in_full| line(count, in_full));
    let mut all = (1..=tags.len()).rev().flat_map(forms);
    all.find(|(text, _)| text_width(text) <= room).unwrap_or((Text::default(), tags))
}

/// A ring or two for tags that have no room. A number would read as a figure of the one before.
pub fn others(count: usize) -> Text {
    (0..count.min(2)).fold(Text::default(), |all, _| all.icon(Tone::Muted, Icon::Ring))
}

/// The same, with a sign of those left out.
pub fn tags_within(tags: &[Tag], room: usize) -> Text {
    match first_tags_within(tags, room, Tag::in_short) {
        (all, []) => all,
        _ => {
            let (first, rest) = first_tags_within(tags, room.saturating_sub(3), Tag::in_short);
            Text::joined([first, others(rest.len())], " ")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::Piece;

    #[test]
    fn a_tag_gives_way_whole() {
        let condition = |word: &str| Tag {
            tone: Tone::Warning,
            icon: Icon::Ring,
            word: word.into(),
            figure: Some(2),
            otherwise: None,
        };
        let said = |room| {
            let text = tags_within(&["enthralled", "burning x2"].map(condition), room);
            String::from_iter(text.0.into_iter().map(|(_, piece)| match piece {
                Piece::Words(words) => words,
                _ => "o".into(),
            }))
        };
        let all = ["o enthralled 2 oburning x2", "oenthralled oburning x2", "oenthralled o", "oo"];
        assert_eq!([26, 23, 14, 9].map(said), all);
    }
}
