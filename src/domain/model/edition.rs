//! The two editions of the d20 rules.

/// Which System Reference Document a hero or a spell follows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Edition {
    /// Document 5.1.
    Y2014,
    /// Document 5.2.
    #[default]
    Y2024,
}

impl Edition {
    /// Both, the older first.
    pub const ALL: [Self; 2] = [Self::Y2014, Self::Y2024];

    /// The year that names it.
    pub fn year(self) -> i64 {
        match self {
            Self::Y2014 => 2014,
            Self::Y2024 => 2024,
        }
    }

    /// The edition that this year names.
    pub fn of_year(year: i64) -> Option<Self> {
        Self::ALL.into_iter().find(|edition| edition.year() == year)
    }
}

impl std::fmt::Display for Edition {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.year().fmt(out)
    }
}
