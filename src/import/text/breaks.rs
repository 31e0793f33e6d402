//! Mends lines that were run together, and names that were parted from their text.

use super::names::{
    LONGEST, end, has_limit, is_bare, is_title, length, section, section_after_stop, starts_roll,
    starts_sentence,
};
use super::{Line, header, lore, pages};
use crate::import::block::SIZES;
use crate::import::lexer::{Kind, scan};

/// Gives a full stop to each name that has a line or a heading to itself. `level` is that of the
/// block's own heading.
pub fn mark_lone(lines: &mut [Line], level: Option<u8>) {
    let last_section = lines.iter().rposition(|it| section(&it.text).is_some()).unwrap_or(0);
    for place in 1..lines.len().saturating_sub(1) {
        let [previous, line, next] = [place - 1, place, place + 1].map(|it| &lines[it]);
        let (text, is_heading) = (&line.text, line.heading.is_some());
        let is_lone = is_bare(text)
            && (previous.is_finished() || is_heading)
            && section_after_stop(text).is_none()
            && !header::starts_with_label(text)
            && !lore::is_heading(text)
            && !lore::is_variant(text)
            && next.heading.is_none();
        let is_rule = || {
            let is_within = place < last_section || has_limit(text) || lore::has_roll(&next.text);
            let is_limit = next.text.starts_with('(')
                && has_limit(next.text.split_inclusive(')').next().unwrap_or_default());
            starts_roll(&next.text)
                && end(&next.text).is_none_or(|it| !next.text[it..].starts_with('.'))
                && !starts_roll(&format!(
                    "{text} {}",
                    &next.text[..next.text.floor_char_boundary(40)]
                ))
                || is_limit
                || starts_sentence(&next.text)
                    && (is_within || text == "Multiattack")
                    && (!is_heading || line.heading > level)
        };
        if is_lone && is_rule() {
            let line = &mut lines[place];
            (line.bold, line.heading) = (line.text.len(), None);
            line.text.push('.');
        }
    }
}

/// The lines that were run together into this one.
pub fn parted(line: Line) -> Vec<Line> {
    let text = pages::without_marks(&line.text);
    let mut cuts = vec![0];
    let mut previous = "";
    for word in scan(text) {
        let (start, rest) = (word.span.start, &text[word.span.start..]);
        let rest = &rest[..rest.floor_char_boundary(2 * LONGEST)];
        let is_after_end = matches!(std::mem::replace(&mut previous, word.text), "." | ")" | ";");
        if start == 0 {
            let rest =
                text.strip_prefix("Actions ").or(text.strip_prefix("ACTIONS ")).unwrap_or_default();
            cuts.extend(
                length(&Line {
                    text: rest[..rest.floor_char_boundary(2 * LONGEST)].into(),
                    ..Line::default()
                })
                .map(|_| "Actions".len()),
            );
        }
        if start == 0 || word.kind != Kind::Word || !word.text.starts_with(char::is_uppercase) {
            continue;
        }
        let is_top = cuts.len() < 3 && start < LONGEST;
        let heading =
            [1, 2].into_iter().filter_map(|words| scan(rest).nth(words - 1)).map(|it| it.span.end);
        let heading = heading.rev().find(|end| is_after_end && section(&rest[..*end]).is_some());
        let is_named = || {
            let name = length(&Line { text: rest.into(), ..Line::default() });
            name.is_some_and(|end| {
                let is_sentence = rest[end..].starts_with(". ")
                    && is_title(rest[..end].split('(').next().unwrap_or_default());
                is_sentence && rest[end + 2..].starts_with(char::is_uppercase)
                    || starts_roll(&rest[end + 1..])
                    || has_limit(&rest[..end]) && !starts_sentence(rest)
            })
        };
        if let Some(end) =
            heading.filter(|end| !rest[*end..].trim_start().starts_with(char::is_lowercase))
        {
            cuts.extend([start, start + end]);
        } else if is_top
            && (rest.starts_with("Armor Class")
                || word.is_any(&SIZES) && rest.contains("Armor Class") && cuts.len() == 1)
            || is_after_end
                && start > line.bold + 2
                && cuts.last().is_some_and(|last| text[*last..start].matches(' ').nth(2).is_some())
                && !starts_roll(rest)
                && is_named()
        {
            cuts.push(start);
        }
    }
    cuts.push(text.len());
    cuts.sort_unstable();
    let is_whole = text.len() == line.text.len();
    let piece = |cut: &[usize]| {
        let own = text[cut[0]..cut[1]].trim();
        let bold = if cut[0] == 0 && is_whole { own.floor_char_boundary(line.bold) } else { 0 };
        let follows_blank = line.follows_blank || cut[0] > 0 || !is_whole;
        (!own.is_empty()).then(|| Line { text: own.into(), bold, follows_blank, ..line })
    };
    cuts.windows(2).filter_map(piece).collect()
}
