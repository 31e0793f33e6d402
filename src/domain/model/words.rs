//! Choices that files state by a word.

/// Gives a choice `ALL` and `key`, the word for it in files.
macro_rules! words {
    ($choice:ty: $($variant:ident $word:literal),+ $(,)?) => {
        impl $choice {
            pub(crate) const ALL: [Self; [$($word),+].len()] = [$(Self::$variant),+];

            pub(crate) fn key(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }
        }
    };
}
pub(crate) use words;
