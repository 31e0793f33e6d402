//! One picture file: sections of lines, each under a header such as `[small]`.

use super::palette::{Dyes, Inks};

#[derive(Debug)]
pub struct Sheet {
    pub name: &'static str,
    sections: Vec<(&'static str, Vec<&'static str>)>,
    /// The words that suggest this picture.
    words: Vec<&'static str>,
}

/// Line art has brackets too, but never around lower-case words alone.
fn header(line: &str) -> Option<&str> {
    let name = line.strip_prefix('[')?.strip_suffix(']')?;
    (name.len() > 2 && name.bytes().all(|it| it.is_ascii_lowercase() || it == b' ')).then_some(name)
}

impl Sheet {
    pub fn new(name: &'static str, text: &'static str) -> Self {
        let mut sections: Vec<(_, Vec<_>)> = Vec::new();
        for line in text.lines() {
            match (header(line), sections.last_mut()) {
                (Some(name), _) => sections.push((name, Vec::new())),
                (None, Some((_, lines))) => lines.push(line),
                (None, None) => {}
            }
        }
        let mut sheet = Self { name, sections, words: vec![name] };
        let words = sheet.section("words").iter().flat_map(|line| line.split_whitespace());
        sheet.words = words.chain([name]).collect();
        sheet
    }

    /// The lines under a header, or none.
    pub fn section(&self, name: &str) -> &[&'static str] {
        self.sections.iter().find(|(own, _)| *own == name).map_or(&[], |(_, lines)| lines)
    }

    /// The lines of a section that read `key = value`.
    pub fn pairs(&self, section: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.section(section).iter().filter_map(|line| line.split_once(" = "))
    }

    /// The value of a key under `[about]`.
    pub fn about(&self, key: &str) -> Option<&'static str> {
        self.pairs("about").find(|(own, _)| *own == key).map(|(_, value)| value)
    }

    pub fn answers_to(&self, word: &str) -> bool {
        self.words.contains(&word)
    }

    /// Its colours when no palette is picked.
    pub fn dyes(&self) -> Dyes {
        Dyes::read(self.about("dyes").unwrap_or_default())
    }

    pub fn inks(&self, dyes: &Dyes) -> Inks {
        Inks::read(self.pairs("colours"), dyes)
    }
}

/// Each file is read once, so a sheet is itself and no other.
impl PartialEq for Sheet {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
