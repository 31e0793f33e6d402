//! What the mouse can point at.

/// A thing on screen, as the place where it was drawn remembers it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    /// A row of a list, this many below the selected one.
    Row(isize),
    /// A field of a form, this many below the one in focus.
    Field(isize),
    /// One of several things side by side, this many to the right of the one in focus.
    Beside(isize),
    /// A hint in the footer, by its place. The pinned ones come last.
    Hint(usize),
    /// Something that this character does as well.
    Letter(char),
    Combatant(usize),
    /// A place among a graph's chances.
    Moment(usize),
    /// An entry of a log, by its place among them all.
    LogEntry(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gesture {
    Click,
    Drag,
    WheelUp,
    WheelDown,
}
