//! Words, icons and meters, each tagged with what it means.

/// Stands between the phrases of a line, and is the best place to break it.
pub const SEPARATOR: &str = " · ";

/// What a piece of text means. The theme decides how that looks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Muted,
    Strong,
    Accent,
    Party,
    Foes,
    Good,
    Bad,
    Warning,
    Magic,
    Armor,
    Of(Element),
}

/// The kinds of damage that have a look of their own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Element {
    Steel,
    Fire,
    Cold,
    Lightning,
    Poison,
    Radiant,
    Shadow,
    Arcane,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    Pointer,
    Hit,
    Miss,
    Death,
    Spell,
    Prepare,
    Exposed,
    Guard,
    Opening,
    Potion,
    Raised,
    Star,
    Bullet,
    Ring,
    Warning,
    TurningPoint,
    Target,
    Ward,
    Back,
    Aloft,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Piece {
    Words(String),
    Icon(Icon),
    /// A small bar, `cells` wide, filled to a fraction of 1.
    Meter {
        filled: f64,
        cells: u16,
    },
}

/// One line of text.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Text(pub Vec<(Tone, Piece)>);

impl Text {
    pub fn new(tone: Tone, words: impl ToString) -> Self {
        Self::default().then(tone, words)
    }

    pub fn plain(words: impl ToString) -> Self {
        Self::new(Tone::Plain, words)
    }

    pub fn muted(words: impl ToString) -> Self {
        Self::new(Tone::Muted, words)
    }

    /// A muted label and its value.
    pub fn labelled(label: &str, value: impl ToString) -> Self {
        Self::muted(format!("{label} ")).then(Tone::Plain, value)
    }

    pub fn then(mut self, tone: Tone, words: impl ToString) -> Self {
        self.0.push((tone, Piece::Words(words.to_string())));
        self
    }

    pub fn icon(mut self, tone: Tone, icon: Icon) -> Self {
        self.0.push((tone, Piece::Icon(icon)));
        self
    }

    pub fn meter(mut self, tone: Tone, filled: f64, cells: u16) -> Self {
        self.0.push((tone, Piece::Meter { filled, cells }));
        self
    }

    pub fn append(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// Adds `other` behind a separating dot, unless either is empty.
    pub fn and(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return self.append(other);
        }
        self.then(Tone::Muted, SEPARATOR).append(other)
    }

    /// Those of `parts` that are not empty, with `joint` between them.
    pub fn joined(parts: impl IntoIterator<Item = Self>, joint: &str) -> Self {
        let parts = parts.into_iter().filter(|part| !part.is_empty());
        parts.reduce(|all, next| all.then(Tone::Muted, joint).append(next)).unwrap_or_default()
    }

    /// The parts between its separating dots.
    pub fn phrases(&self) -> impl Iterator<Item = Self> {
        let is_dot =
            |(_, piece): &(Tone, Piece)| matches!(piece, Piece::Words(it) if it == SEPARATOR);
        self.0.split(is_dot).map(|pieces| Self(pieces.to_vec()))
    }

    /// The same words, all in one tone.
    pub fn in_tone(self, tone: Tone) -> Self {
        Self(self.0.into_iter().map(|(_, piece)| (tone, piece)).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|(_, piece)| matches!(piece, Piece::Words(words) if words.is_empty()))
    }

    /// An icon and its words in one tone.
    pub fn badge(tone: Tone, icon: Icon, words: impl ToString) -> Self {
        Self::default().icon(tone, icon).then(tone, format!(" {}", words.to_string()))
    }
}

/// Ways to say one thing, the fullest first. A narrow place takes a later one, and cuts no word.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Wordings(pub Vec<Text>);

impl Wordings {
    pub fn of(tone: Tone, all: &[String]) -> Self {
        Self(all.iter().map(|words| Text::new(tone, words)).collect())
    }

    pub fn in_full(&self) -> Text {
        self.0.first().cloned().unwrap_or_default()
    }

    pub fn ended_by(self, end: &Text) -> Self {
        Self(self.0.into_iter().map(|text| text.append(end.clone())).collect())
    }

    /// Each with `lead` before it.
    pub fn led_by(self, lead: &Text) -> Self {
        Self(self.0.into_iter().map(|text| lead.clone().append(text)).collect())
    }
}

impl From<Text> for Wordings {
    fn from(text: Text) -> Self {
        Self(vec![text])
    }
}
