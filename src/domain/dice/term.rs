//! Some dice of one kind, and what is done to them: rerolls, explosions, keeping the best.

use std::fmt;

/// The most dice in a sum.
pub const DICE_LIMIT: u32 = 100;
/// An exploding die is rolled at most this often, so that its odds are finite.
pub const MOST_ROLLS: u32 = 10;

/// Dice that are added to the total or taken from it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Term {
    pub count: u32,
    pub sides: u32,
    pub sign: i32,
    pub rule: Rule,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Rule {
    Plain,
    /// A die that shows its highest face is rolled again and added.
    Explode,
    /// In this order: reroll, raise to `least`, keep.
    Adjust {
        reroll: Option<Reroll>,
        least: u32,
        keep: Option<Keep>,
    },
}

/// The faces `from..=to` are rolled again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Reroll {
    pub from: u32,
    pub to: u32,
    /// Whether the second roll stands, whatever it shows.
    pub once: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Keep {
    pub end: End,
    pub count: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum End {
    Highest,
    Lowest,
}

impl Reroll {
    pub fn covers(self, face: u32) -> bool {
        (self.from..=self.to).contains(&face)
    }

    pub fn faces(self) -> u32 {
        self.to - self.from + 1
    }

    #[inline(always)]
    fn roll(self, sides: u32, below: &mut impl FnMut(u32) -> u32) -> u32 {
        if self.once {
            let first = below(sides) + 1;
            return if self.covers(first) { below(sides) + 1 } else { first };
        }
        let face = below(sides - self.faces()) + 1;
        if face < self.from { face } else { face + self.faces() }
    }
}

impl Keep {
    fn sum(self, faces: &mut [u32]) -> u32 {
        faces.sort_unstable();
        match self.end {
            End::Highest => faces.iter().rev().take(self.count as usize).sum(),
            End::Lowest => faces.iter().take(self.count as usize).sum(),
        }
    }
}

impl Term {
    /// The lowest and the highest that the dice can show together, whatever their sign.
    pub fn ends(&self) -> (u32, u32) {
        match self.rule {
            Rule::Plain => (self.count, self.count * self.sides),
            Rule::Explode => (self.count, self.count * self.sides * MOST_ROLLS),
            Rule::Adjust { reroll, least, keep } => {
                let (low, high) = match reroll.filter(|reroll| !reroll.once) {
                    Some(never) if never.from == 1 => (never.to + 1, self.sides),
                    Some(never) if never.to == self.sides => (1, never.from - 1),
                    _ => (1, self.sides),
                };
                let kept = keep.map_or(self.count, |keep| keep.count);
                (kept * low.max(least), kept * high.max(least))
            }
        }
    }

    /// What the dice show together, whatever their sign.
    #[inline(always)]
    pub fn roll(&self, below: &mut impl FnMut(u32) -> u32) -> u32 {
        let mut sum = 0;
        match self.rule {
            Rule::Plain => {
                for _ in 0..self.count {
                    sum += below(self.sides) + 1;
                }
            }
            Rule::Explode => {
                for _ in 0..self.count {
                    for _ in 0..MOST_ROLLS {
                        let face = below(self.sides) + 1;
                        sum += face;
                        if face < self.sides {
                            break;
                        }
                    }
                }
            }
            Rule::Adjust { reroll, least, keep } => {
                let faces = &mut [0; DICE_LIMIT as usize][..self.count as usize];
                for face in &mut *faces {
                    *face = least.max(match reroll {
                        Some(reroll) => reroll.roll(self.sides, below),
                        None => below(self.sides) + 1,
                    });
                }
                sum = match keep {
                    Some(keep) => keep.sum(faces),
                    None => faces.iter().sum(),
                };
            }
        }
        sum
    }
}

/// Without its sign.
impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)?;
        let (reroll, least, keep) = match self.rule {
            Rule::Plain => return Ok(()),
            Rule::Explode => return f.write_str("!"),
            Rule::Adjust { reroll, least, keep } => (reroll, least, keep),
        };
        if let Some(Reroll { from, to, once }) = reroll {
            let (word, or_equal) = if once { ("ro", "") } else { ("rr", "=") };
            match (from, to) {
                (1, 2..) => write!(f, "{word}<{or_equal}{to}")?,
                _ if from < to && to == self.sides => write!(f, "{word}>{or_equal}{from}")?,
                _ => (from..=to).try_for_each(|face| write!(f, "{word}{face}"))?,
            }
        }
        if least > 1 {
            write!(f, "min{least}")?;
        }
        let Some(Keep { end, count: kept }) = keep else { return Ok(()) };
        match (end, self.count - kept) {
            (End::Highest, dropped) if dropped < kept => write!(f, "dl{dropped}"),
            (End::Lowest, dropped) if dropped < kept => write!(f, "dh{dropped}"),
            (End::Highest, _) => write!(f, "kh{kept}"),
            (End::Lowest, _) => write!(f, "kl{kept}"),
        }
    }
}
