//! Bits of HTML, as Foundry and Markdown have them, as text.

use std::borrow::Cow;

const LINE_TAGS: [&str; 12] =
    ["p", "br", "div", "li", "tr", "hr", "h1", "h2", "h3", "h4", "h5", "dt"];
/// The longest that an entity's name is looked for.
const ENTITY_LENGTH: usize = 10;

/// Without tags, comments, scripts and styles. A paragraph is a line.
pub fn text(html: &str) -> String {
    let (mut text, mut rest) = (String::with_capacity(html.len()), html);
    while let Some((before, tag)) = rest.split_once('<') {
        text += before;
        let name = tag.trim_start_matches('/').split(|c: char| !c.is_ascii_alphanumeric()).next();
        let name = name.unwrap_or_default().to_ascii_lowercase();
        let end = match name.as_str() {
            _ if tag.starts_with("!--") => "-->",
            "script" if !tag.starts_with('/') => "</script>",
            "style" if !tag.starts_with('/') => "</style>",
            _ if tag.starts_with(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c)) => ">",
            _ => {
                (rest, text) = (tag, text + "<");
                continue;
            }
        };
        rest = tag.split_once(end).map_or("", |(_, after)| after);
        match name.as_str() {
            "td" | "th" | "dd" => text.push(' '),
            name if LINE_TAGS.contains(&name) && !text.ends_with('\n') => text.push('\n'),
            _ => {}
        }
    }
    unescaped(&(text + rest)).into()
}

pub fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains('&') {
        return text.into();
    }
    let mut pieces = text.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let named = piece.split_once(';').filter(|(name, _)| name.len() <= ENTITY_LENGTH);
        match named.and_then(|(name, rest)| Some((entity(name)?, rest))) {
            Some((c, rest)) => plain.extend([c].into_iter().chain(rest.chars())),
            None => plain.extend(["&", piece]),
        }
    }
    plain.into()
}

fn entity(name: &str) -> Option<char> {
    Some(match name {
        "amp" => '&',
        "lt" => '<',
        "gt" => '>',
        "quot" | "ldquo" | "rdquo" => '"',
        "apos" | "lsquo" | "rsquo" => '\'',
        "nbsp" | "ensp" | "emsp" | "thinsp" => ' ',
        "ndash" | "minus" => '-',
        "mdash" => '\u{2014}',
        "bull" => '\u{2022}',
        "times" => '\u{d7}',
        "frac12" => '\u{bd}',
        "frac14" => '\u{bc}',
        "shy" => '\u{ad}',
        _ => match name.strip_prefix('#')?.strip_prefix(['x', 'X']) {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?.try_into().ok()?,
            None => name[1..].parse::<u32>().ok()?.try_into().ok()?,
        },
    })
}
