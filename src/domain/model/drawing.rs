//! Portraits as members and content files hold them. The rules read none of this.

use std::sync::Arc;

/// What the key `portrait` stands for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Picture {
    /// A figure of the program's, by its name as typed.
    BuiltIn(String),
    /// Held by value, so that whatever is saved can embed it.
    Own(Arc<Drawing>),
}

/// A user's own portrait, which faces right.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Drawing {
    pub name: String,
    /// Red, green and blue for each ASCII letter that is not to have its standard colour.
    pub colours: Vec<(u8, [u8; 3])>,
    /// The picture at one size or more, as rows of letters, where a dot is clear.
    pub pixels: Vec<Vec<String>>,
    /// The same in ASCII, at any number of sizes.
    pub line_art: Vec<Vec<String>>,
}

impl Picture {
    pub fn name(&self) -> &str {
        match self {
            Self::BuiltIn(name) => name,
            Self::Own(drawing) => &drawing.name,
        }
    }

    pub fn drawing(&self) -> Option<&Arc<Drawing>> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Own(drawing) => Some(drawing),
        }
    }
}

impl<T: Into<String>> From<T> for Picture {
    fn from(name: T) -> Self {
        Self::BuiltIn(name.into())
    }
}
