//! Text measured, cut and wrapped by display width, and never inside a grapheme.

use std::borrow::Cow;

use ratatui::buffer::CellWidth;
use ratatui::style::Style;
use unicode_segmentation::UnicodeSegmentation;

use super::theme::{METER_EMPTY, METER_FULL, Theme};
use crate::view::{Piece, SEPARATOR, Text, Tone};

/// A stretch of text in one style.
pub type Run<'a> = (Cow<'a, str>, Style);

/// As the buffer counts it, which for some marks differs from Unicode's tables.
fn grapheme_width(grapheme: &str) -> usize {
    if grapheme.contains(char::is_control) { 0 } else { grapheme.cell_width().into() }
}

pub fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.graphemes(true).map(grapheme_width).sum() }
}

pub fn text_width(text: &Text) -> usize {
    let piece_width = |(_, piece): &(Tone, Piece)| match piece {
        Piece::Words(words) => width(words),
        Piece::Icon(_) => 1,
        Piece::Meter { cells, .. } => usize::from(*cells),
    };
    text.0.iter().map(piece_width).sum()
}

/// The longest start of `text` that fits in `room` cells.
pub fn head(text: &str, room: usize) -> &str {
    let mut used = 0;
    let overflow = text.grapheme_indices(true).find(|(_, grapheme)| {
        used += grapheme_width(grapheme);
        used > room
    });
    overflow.map_or(text, |(end, _)| &text[..end])
}

/// The longest end of `text` that fits in `room` cells.
pub fn tail(text: &str, room: usize) -> &str {
    let mut used = 0;
    let overflow = text.grapheme_indices(true).rfind(|(_, grapheme)| {
        used += grapheme_width(grapheme);
        used > room
    });
    overflow.map_or(text, |(start, grapheme)| &text[start + grapheme.len()..])
}

pub fn runs<'a>(text: &'a Text, theme: &Theme) -> Vec<Run<'a>> {
    let mut runs = Vec::with_capacity(text.0.len());
    for (tone, piece) in &text.0 {
        match *piece {
            Piece::Words(ref words) => runs.push((words.into(), theme.tone(*tone))),
            Piece::Icon(icon) => runs.push((theme.icon(icon).into(), theme.tone(*tone))),
            Piece::Meter { filled, cells } => {
                let full = (filled.clamp(0.0, 1.0) * f64::from(cells)).round() as usize;
                let empty = METER_EMPTY.repeat(usize::from(cells) - full);
                runs.push((METER_FULL.repeat(full).into(), theme.fill(*tone)));
                runs.push((empty.into(), theme.tone(Tone::Muted)));
            }
        }
    }
    runs
}

/// The width up to the first space.
fn first_word(runs: &[Run<'_>]) -> usize {
    let mut total = 0;
    for (words, _) in runs {
        match words.split_once(' ') {
            Some((word, _)) => return total + width(word),
            None => total += width(words),
        }
    }
    total
}

/// Breaks between phrases, then at spaces, and inside a word only where it is longer than a line.
pub fn wrap<'a>(text: &'a Text, room: usize, theme: &Theme) -> Vec<Vec<Run<'a>>> {
    let runs = runs(text, theme);
    if text_width(text) <= room || room < 2 {
        return vec![runs];
    }
    let (mut lines, mut line, mut used) = (Vec::new(), Vec::<Run<'_>>::new(), 0);
    for (place, (words, style)) in runs.iter().enumerate() {
        if words == SEPARATOR {
            let phrase = runs[place + 1..].iter().take_while(|(next, _)| next != SEPARATOR);
            if used + width(SEPARATOR) + phrase.map(|(next, _)| width(next)).sum::<usize>() > room {
                lines.push(std::mem::take(&mut line));
                used = 0;
                continue;
            }
        }
        let mut pieces = words.split_inclusive(' ').peekable();
        while let Some(mut word) = pieces.next() {
            // A word may run on in another style, as a name does into its full stop.
            let runs_on = pieces.peek().is_none() && !word.ends_with(' ');
            let needs =
                width(word.trim_end()) + if runs_on { first_word(&runs[place + 1..]) } else { 0 };
            if used > 0 && used + needs > room && (needs <= room || used + 2 > room) {
                lines.push(std::mem::take(&mut line));
                used = 0;
            }
            if used == 0 && !lines.is_empty() {
                word = word.trim_start();
            }
            while used + width(word.trim_end()) > room {
                let start = head(word, room.saturating_sub(used));
                if start.is_empty() && used == 0 {
                    break;
                }
                line.push((start.to_owned().into(), *style));
                lines.push(std::mem::take(&mut line));
                (word, used) = (&word[start.len()..], 0);
            }
            let word = head(word, room - used);
            used += width(word);
            line.push((word.to_owned().into(), *style));
        }
    }
    lines.push(line);
    lines
}

impl crate::view::Wordings {
    /// The first that fits, or else the shortest.
    pub(in crate::ui) fn within(&self, room: usize) -> Text {
        let shortest = || self.0.iter().min_by_key(|text| text_width(text));
        self.fitting(room).or_else(shortest).cloned().unwrap_or_default()
    }

    pub(in crate::ui) fn fitting(&self, room: usize) -> Option<&Text> {
        self.0.iter().find(|text| text_width(text) <= room)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::{Background, Colours, Glyphs};

    fn wrapped(words: &str, room: usize) -> Vec<String> {
        let theme =
            Theme { colours: Colours::None, background: Background::Dark, glyphs: Glyphs::Unicode };
        let join = |line: &Vec<Run<'_>>| line.iter().map(|run| &*run.0).collect::<String>();
        wrap(&Text::plain(words), room, &theme).iter().map(join).collect()
    }

    #[test]
    fn cuts_fall_between_graphemes() {
        assert_eq!(head("勇者です", 5), "勇者");
        assert_eq!(tail("勇者です", 5), "です");
        assert_eq!(head("e\u{301}e\u{301}", 1), "e\u{301}");
    }

    #[test]
    fn a_full_stop_in_another_style_stays_with_its_word() {
        let theme =
            Theme { colours: Colours::None, background: Background::Dark, glyphs: Glyphs::Unicode };
        let text = Text::plain("hits ").then(Tone::Foes, "Zed").then(Tone::Plain, ".");
        assert_eq!(wrap(&text, 8, &theme)[1].len(), 2);
    }

    #[test]
    fn lines_break_at_spaces_and_inside_only_overlong_words() {
        assert_eq!(wrapped("one two three", 8), ["one two ", "three"]);
        assert_eq!(wrapped("勇者勇者勇", 5), ["勇者", "勇者", "勇"]);
    }
}
