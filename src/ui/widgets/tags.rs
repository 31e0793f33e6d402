use crate::ui::typeset::{head, text_width};
use crate::view::{Icon, Tag, Text, Tone};

/// The fewest cells of a condition's name that stand for it where the whole does not fit.
const ABBREVIATION: usize = 4;

/// `burning x2` keeps its count: `burn2`.
fn abbreviated(word: &str, letters: usize) -> String {
    let stacked = word.rsplit_once(" x").filter(|(_, count)| count.parse::<u32>().is_ok());
    match stacked.filter(|_| word.len() > letters) {
        Some((name, count)) => format!("{}{count}", head(name, letters)),
        None => head(word, letters).to_string(),
    }
}

fn tags_text(tags: &[Tag], with_words: usize, letters: usize) -> Text {
    tags.iter().enumerate().fold(Text::default(), |text, (place, tag)| {
        let (text, figure) = (text.then(Tone::Plain, " "), tag.figure.map(|it| it.to_string()));
        if place < with_words && !tag.word.is_empty() {
            let figure = figure.map(|figure| format!(" {figure}")).unwrap_or_default();
            text.icon(tag.tone, tag.icon).then(tag.tone, format!(" {}{figure}", tag.word))
        } else if tag.icon == Icon::Ring {
            // All conditions have the same icon, which alone would say nothing.
            text.icon(tag.tone, tag.icon).then(tag.tone, abbreviated(&tag.word, letters))
        } else {
            text.icon(tag.tone, tag.icon).then(tag.tone, figure.unwrap_or_default())
        }
    })
}

/// Tags with as many of their words as fit in `room`. The names of conditions are the last to go.
pub fn tags_within(tags: &[Tag], room: usize) -> Text {
    let whole = (0..=tags.len()).rev().map(|with_words| tags_text(tags, with_words, usize::MAX));
    let longest = tags.iter().map(|tag| tag.word.len()).max().unwrap_or(0).min(room);
    let cut = (ABBREVIATION..longest).rev().map(|letters| tags_text(tags, 0, letters));
    let fitting = whole.chain(cut).find(|tags| text_width(tags) <= room);
    fitting.unwrap_or_else(|| tags_text(tags, 0, ABBREVIATION))
}

/// The last give way before a word is cut, and a word is cut only if it is the first.
pub fn first_tags_within(tags: &[Tag], room: usize) -> Text {
    let forms =
        |count| (0..=count).rev().map(move |words| tags_text(&tags[..count], words, usize::MAX));
    let mut all = (1..=tags.len())
        .rev()
        .flat_map(forms)
        .chain([tags_within(&tags[..tags.len().min(1)], room)]);
    all.find(|text| text_width(text) <= room).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_cut_name_keeps_its_stacks() {
        let cut = [4, 9, 10].map(|letters| super::abbreviated("burning x2", letters));
        assert_eq!(cut, ["burn2", "burning2", "burning x2"]);
    }
}
