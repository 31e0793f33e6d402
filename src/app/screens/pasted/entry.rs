//! One entry of a stat block, with the words that were not read in brackets.

use crate::domain::text::printable;
use crate::import::{Line, Verdict};
use crate::view::{Card, Icon, Quote, Text, Tone, Wordings};

/// More than any screen shows, in bytes.
const LONGEST: usize = 3_000;

pub fn verdict(verdict: Verdict) -> Text {
    match verdict {
        Verdict::Modelled => Text::badge(Tone::Good, Icon::Bullet, "modelled"),
        Verdict::NoEffect => Text::badge(Tone::Muted, Icon::Ring, "no effect"),
        Verdict::LeftOut => Text::badge(Tone::Warning, Icon::Warning, "left out"),
    }
}

/// Of what was read, only so many words stay on each side of what was not.
fn marked(line: &Line, tone: Tone, kept: usize) -> Text {
    let shown = |words: &str| printable(&words.replace(['*', '_'], "").replace('\n', " "));
    let end = line.text.floor_char_boundary(LONGEST);
    let around = |from: usize, to: usize| {
        let text = shown(&line.text[from..to]);
        let words = Vec::from_iter(text.split(' '));
        let [after, before] = [from > 0, to < end].map(|is_marked| usize::from(is_marked) * kept);
        match words.len() > after + before + 1 && after + before > 0 {
            true => [&words[..after], &["..."], &words[words.len() - before..]].concat().join(" "),
            false => text,
        }
    };
    let (mut text, mut from) = (Text::default(), 0);
    for span in line.unread_stretches().into_iter().filter(|span| span.start < end) {
        text = text.then(tone, around(from, span.start));
        from = span.end.min(end);
        text = text.then(Tone::Warning, format!("[{}]", shown(&line.text[span.start..from])));
    }
    text.then(tone, around(from, end))
}

/// The marks say the same as a note that quotes them.
fn notes(line: &Line) -> impl Iterator<Item = String> {
    let is_marked = |note: &&String| !line.unread.is_empty() && note.starts_with("no rule for \"");
    line.notes.iter().filter(move |note| !is_marked(note)).map(|note| printable(note))
}

pub fn card(line: &Line) -> Card {
    let mut lines = vec![verdict(line.verdict), Text::default()];
    lines.extend(notes(line).map(Text::plain));
    if line.notes.is_empty() {
        lines.push(Text::muted("The rules play it as it is written."));
    }
    // The marks are the first thing to see, and so a long text gives way to them.
    let place = if line.unread.is_empty() { lines.len() } else { 1 };
    let kept = if line.text.len() > 480 { 12 } else { LONGEST };
    lines.splice(place..place, [Text::default(), marked(line, Tone::Muted, kept)]);
    Card { title: Text::new(Tone::Strong, printable(&line.name)), lines, ..Card::default() }
}

/// What stays in sight while it is finished by hand.
pub fn quote(line: &Line) -> Quote {
    let is_unmarked = line.unread.is_empty() && line.verdict == Verdict::LeftOut;
    let why = notes(line).next().filter(|_| is_unmarked).map(|note| format!(" [{note}]"));
    let wording =
        |kept| marked(line, Tone::Plain, kept).then(Tone::Warning, why.clone().unwrap_or_default());
    Quote {
        title: Text::new(Tone::Strong, printable(&line.name))
            .then(Tone::Muted, ", as the block has it"),
        wordings: Wordings([LONGEST, 24, 12, 6, 2].map(wording).into()),
    }
}
