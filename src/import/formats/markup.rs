//! Obsidian's links and dice within a line.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::import::lexer::Amount;

/// The text of one field, with only what its links and its dice show.
pub fn unlinked(text: &str) -> String {
    if !text.contains(['[', '`']) {
        return text.into();
    }
    let (mut shown, mut from) = (String::new(), 0);
    let mut events = Parser::new_ext(text, Options::ENABLE_WIKILINKS).into_offset_iter();
    while let Some((event, span)) = events.next() {
        let own = match event {
            Event::Code(code) => rolled(&code),
            Event::Start(Tag::Link { .. }) => {
                let inside = events.by_ref().take_while(|it| it.0 != Event::End(TagEnd::Link));
                let words = inside.filter_map(|(event, _)| match event {
                    Event::Text(text) | Event::Code(text) => Some(text.into_string()),
                    _ => None,
                });
                String::from_iter(words).rsplit('#').next().unwrap_or_default().into()
            }
            _ => continue,
        };
        shown.extend([text.get(from..span.start).unwrap_or_default(), &own]);
        from = span.end.max(from);
    }
    shown + &text[from..]
}

/// What the dice roller of Obsidian shows for `dice:1d20+5|text(+5)`.
pub fn rolled(code: &str) -> String {
    let Some((_, roll)) = code.split_once(':').filter(|it| it.0.starts_with("dice")) else {
        return code.into();
    };
    let mut flags = roll.split('|').map(|it| it.trim_end_matches('\\').trim());
    let dice = flags.next().unwrap_or_default();
    let shown = flags.clone().find_map(|flag| flag.strip_prefix("text(")?.strip_suffix(')'));
    match (shown.or(dice.strip_prefix("1d20")).or(dice.strip_prefix("d20")), Amount::within(dice)) {
        (Some(shown), _) => shown.into(),
        (None, Some(amount)) if flags.any(|it| it == "avg") => amount.mean.floor().to_string(),
        _ => dice.into(),
    }
}
