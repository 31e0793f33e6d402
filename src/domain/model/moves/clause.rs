//! What a move waits for.

/// One test of how a battle stands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Clause {
    /// Hit points are under this percent of the maximum.
    Below(Whom, u32),
    /// With the name of a condition.
    Has(Whom, String),
    Lacks(Whom, String),
    AllyDown,
    /// At least this many enemies stand.
    Enemies(u32),
    Never,
}

/// Whom a clause looks at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Whom {
    Itself,
    /// The ally that the move would pick, were it aimed at one.
    Ally,
    /// The picked enemy.
    Target,
}

impl Clause {
    /// The name of the condition that it asks about.
    pub fn condition(&self) -> Option<&str> {
        match self {
            Self::Has(_, name) | Self::Lacks(_, name) => Some(name),
            _ => None,
        }
    }
}
