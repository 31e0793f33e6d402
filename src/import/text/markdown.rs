//! Markdown as lines of plain text, with what Homebrewery and Obsidian add to it.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::{BULLETS, Line};
use crate::import::formats::{Sink, rolled, yaml};
use crate::import::html;
use crate::import::lexer::{Amount, plain};

/// Fences and HTML may hold Markdown of their own, to this depth.
const DEEPEST: usize = 3;

struct Reader<'a, 'b> {
    each: &'a mut Sink<'b>,
    lines: Vec<Line>,
    open: Line,
    /// The quotes, fences and frames that are open.
    boxes: usize,
    frames: usize,
}

/// Plain text is not parsed as Markdown, where a broken line could start a list.
pub fn is_marked(text: &str) -> bool {
    let starts = ["#", ">", "|", "```", "~~~", "{{", "<", "---", "___"];
    text.contains("**")
        || text.contains("__")
        || text.lines().any(|line| starts.iter().any(|start| line.trim_start().starts_with(start)))
}

/// A block in YAML goes to `each` at once.
pub fn lines(text: &str, mut each: Sink) -> Vec<Line> {
    let (lines, open) = Default::default();
    let mut reader = Reader { each: &mut each, lines, open, boxes: 0, frames: 0 };
    reader.read(&prepared(text), 1, 0);
    reader.lines
}

/// Without Obsidian's comments, and so that a figure which is broken before its sign starts no list.
fn prepared(text: &str) -> String {
    let pieces = Vec::from_iter(text.split("%%"));
    let shown = pieces.iter().enumerate().map(|(place, piece)| {
        match place % 2 == 1 && place + 1 < pieces.len() {
            true => "\n".repeat(piece.matches('\n').count()),
            false => (*piece).to_owned(),
        }
    });
    let (shown, mut prepared, mut previous) = (String::from_iter(shown), String::new(), "");
    for line in shown.split_inclusive('\n') {
        let own = line.trim_start_matches(['>', ' ']);
        let is_figure =
            own.trim_start_matches(['-', '+', ' ']).starts_with(|c: char| c.is_ascii_digit());
        let last = previous.trim_end().trim_end_matches(['*', '_']);
        let is_broken = last.rfind('(') > last.rfind(')')
            || ["Attack:", "Roll:"].iter().any(|it| last.ends_with(it))
            || last.rsplit(' ').next().is_some_and(|it| {
                it.ends_with(|c: char| c.is_ascii_digit()) && Amount::within(it).is_some()
            });
        // A space of no width is dropped with the rest of the typesetting.
        let guard = if is_figure && is_broken { "\u{200b}" } else { "" };
        prepared.extend([&line[..line.len() - own.len()], guard, own]);
        previous = line;
    }
    prepared
}

impl Reader<'_, '_> {
    fn read(&mut self, text: &str, mut number: usize, depth: usize) {
        let mut options = Options::ENABLE_WIKILINKS
            | Options::ENABLE_STRIKETHROUGH
            | Options::ENABLE_HEADING_ATTRIBUTES;
        let is_front = text.starts_with("---")
            && text
                .lines()
                .nth(1)
                .is_some_and(|it| it.contains(':') && !it.contains(['*', '#', '>']));
        options.set(Options::ENABLE_YAML_STYLE_METADATA_BLOCKS, is_front);
        let mut events = Parser::new_ext(text, options).into_offset_iter();
        let mut counted = 0;
        while let Some((event, span)) = events.next() {
            if span.start > counted {
                number += text[counted..span.start].matches('\n').count();
                counted = span.start;
            }
            if self.open.text.is_empty() {
                self.open.number = number;
            }
            match event {
                Event::Start(
                    tag @ (Tag::CodeBlock(_) | Tag::HtmlBlock | Tag::MetadataBlock(_)),
                ) => {
                    let inside =
                        String::from_iter(events.by_ref().map_while(|(event, _)| match event {
                            Event::Text(text) | Event::Html(text) => Some(text.into_string()),
                            _ => None,
                        }));
                    self.end_line();
                    self.inner(&tag, &inside, number, depth);
                }
                Event::Start(Tag::Image { .. }) => {
                    drop(events.find(|it| it.0 == Event::End(TagEnd::Image)))
                }
                Event::Start(Tag::Strikethrough) if text[span.clone()].starts_with("~~") => {
                    drop(events.find(|it| it.0 == Event::End(TagEnd::Strikethrough)))
                }
                Event::Start(Tag::Heading { level, .. }) => {
                    self.end_line();
                    // A line above a rule is a heading only by accident.
                    self.open.heading =
                        text[span].trim_start().starts_with('#').then_some(level as u8);
                }
                Event::Start(Tag::BlockQuote(_)) => self.boxes += 1,
                Event::End(TagEnd::BlockQuote(_)) => self.boxes = self.boxes.saturating_sub(1),
                Event::Start(Tag::Item) => {
                    self.end_line();
                    self.open.is_item = true;
                }
                Event::End(TagEnd::Strong) if self.open.bold == usize::MAX => {
                    self.open.bold = self.open.text.trim().len();
                }
                Event::Start(Tag::Strong) if self.open.text.trim().is_empty() => {
                    self.open.bold = usize::MAX
                }
                Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item) | Event::Rule => {
                    self.end_line();
                    (self.open.follows_blank, self.open.follows_rule) =
                        (true, event == Event::Rule);
                }
                Event::SoftBreak | Event::HardBreak => self.end_line(),
                Event::InlineHtml(tag) if html::text(&tag).contains('\n') => self.end_line(),
                Event::Text(text) => self.open.text += &plain(&text),
                Event::Code(code) => self.open.text += &plain(&rolled(&code)),
                _ => {}
            }
        }
        self.end_line();
    }

    fn inner(&mut self, tag: &Tag, text: &str, number: usize, depth: usize) {
        let is_named = matches!(tag, Tag::CodeBlock(CodeBlockKind::Fenced(name)) if name.trim() == "statblock");
        match tag {
            _ if is_named || yaml::is_block(text) => {
                (self.each)(yaml::block(text).map(|block| (Some(number), block)));
            }
            Tag::MetadataBlock(_) => {}
            _ if depth == DEEPEST => {}
            Tag::HtmlBlock => {
                let text = Vec::from_iter(html::text(text).lines().map(|it| it.trim().to_owned()));
                self.read(&text.join("\n"), number, depth + 1);
            }
            Tag::CodeBlock(CodeBlockKind::Indented) => self.read(text, number, depth + 1),
            _ => {
                self.boxes += 1;
                self.read(text, number + 1, depth + 1);
                self.boxes = self.boxes.saturating_sub(1);
            }
        }
    }

    fn end_line(&mut self) {
        let mut line = std::mem::take(&mut self.open);
        // A span of Homebrewery's has its style for a first word.
        if let Some((span, rest)) =
            line.text.trim().strip_prefix("{{").and_then(|it| it.split_once("}}"))
            && rest.contains(char::is_alphanumeric)
        {
            (line.text, line.bold) =
                (format!("{}{rest}", span.split_once(' ').unwrap_or_default().1), 0);
        }
        let text = line.text.trim();
        let is_frame = text.starts_with("{{") && !text.contains("}}");
        self.frames =
            (self.frames + usize::from(is_frame)).saturating_sub(usize::from(text == "}}"));
        let is_markup = is_frame || text.starts_with(['\\', '^']) || text.starts_with("{{");
        // The title of an admonition or a callout.
        let callout = text.strip_prefix("[!").and_then(|rest| Some(rest.split_once(']')?.1));
        let title = text.strip_prefix("title:").or(callout);
        let text = title.unwrap_or(text).replace("::", " ").replace(['*', '_'], "");
        let text = text.trim_start_matches('#').trim_start_matches(BULLETS).trim();
        if is_markup || !text.contains(char::is_alphanumeric) {
            self.open.follows_blank = line.follows_blank || !line.text.is_empty();
            self.open.follows_rule = line.follows_rule;
            return;
        }
        line.bold = text.floor_char_boundary(line.bold);
        line.is_boxed = self.boxes + self.frames > 0;
        self.lines.push(Line { text: text.into(), ..line });
    }
}
