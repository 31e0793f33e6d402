use crate::ui::typeset::text_width;
use crate::view::{Tag, Text, Tone};

fn tags_text(tags: &[Tag], with_words: usize) -> Text {
    tags.iter().enumerate().fold(Text::default(), |text, (place, tag)| {
        let is_spelt = place < with_words && !tag.word.is_empty();
        let (word, space) =
            if is_spelt { (format!(" {}", tag.word), " ") } else { (String::new(), "") };
        let figure = tag.figure.map(|figure| format!("{space}{figure}")).unwrap_or_default();
        text.then(Tone::Plain, " ").icon(tag.tone, tag.icon).then(tag.tone, word + &figure)
    })
}

/// Tags with as many of their words as fit in `room`.
pub fn tags_within(tags: &[Tag], room: usize) -> Text {
    let mut wordings = (1..=tags.len()).rev().map(|with_words| tags_text(tags, with_words));
    wordings.find(|tags| text_width(tags) <= room).unwrap_or_else(|| tags_text(tags, 0))
}
