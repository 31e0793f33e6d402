use crate::storage::error::Cause;

/// A cause, at a byte of the text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub at: Option<usize>,
    pub cause: Cause,
}

impl Fault {
    pub fn new(at: Option<usize>, message: impl Into<String>) -> Self {
        Self { at, cause: Cause::Invalid(message.into()) }
    }
}
