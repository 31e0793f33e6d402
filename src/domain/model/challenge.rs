//! The challenge rating of a d20 game.

use std::fmt;
use std::str::FromStr;

/// How dangerous a stat block says that it is. The rules do not read it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Challenge {
    eighths: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("must be \"1/8\", \"1/4\", \"1/2\" or a whole number from 0 to 99")]
pub struct ChallengeError;

impl Challenge {
    /// Unless it is a fraction.
    pub fn whole(self) -> Option<u32> {
        self.eighths.is_multiple_of(8).then_some(self.eighths / 8)
    }

    pub fn number(self) -> f64 {
        f64::from(self.eighths) / 8.0
    }
}

impl FromStr for Challenge {
    type Err = ChallengeError;

    fn from_str(text: &str) -> Result<Self, ChallengeError> {
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        let number = |text: &str| text.trim().parse::<f64>().map_err(|_| ChallengeError);
        let eighths = 8.0 * number(above)? / number(below)?;
        let is_whole = eighths % 8.0 == 0.0 && (0.0..800.0).contains(&eighths);
        let is_known = is_whole || [1.0, 2.0, 4.0].contains(&eighths);
        is_known.then_some(Self { eighths: eighths as u32 }).ok_or(ChallengeError)
    }
}

impl fmt::Display for Challenge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.whole() {
            Some(whole) => whole.fmt(f),
            None => f.pad(&format!("1/{}", 8 / self.eighths)),
        }
    }
}
