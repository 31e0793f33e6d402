//! What moves and rules are paid with.

/// Some points of a named pool.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PoolPoints {
    pub pool: String,
    pub points: u32,
}
