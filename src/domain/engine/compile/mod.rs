//! Turns the names of a scenario into numbers, each in the order in which it is first met.

mod kit;
mod moves;
mod rules;
mod tables;

use super::compiled::{CompiledMove, Spending, Tables, WordId};
use super::counters::Layout;
use crate::domain::model::moves::{MoveSpec, PoolPoints, Summons};
use crate::domain::text::same_name;

/// The moves and rules of one member, in the making.
struct Compiler<'a> {
    tables: &'a mut Tables,
    own: &'a [MoveSpec],
    pools: Vec<PoolPoints>,
    summons: Vec<&'a Summons>,
    block: Layout,
    /// The moves that follow the listed ones: their larger variants, and those that rules make.
    unlisted: Vec<CompiledMove>,
    /// The moves that have rules, each with a word that only it has among its tags.
    marked: Vec<(MoveSpec, WordId)>,
}

impl Compiler<'_> {
    fn spending(&self, pool: &str, points: u32) -> Option<Spending> {
        let pool = self.pools.iter().position(|own| same_name(&own.pool, pool))?;
        Some(Spending { pool: pool as u8, points: points as u16 })
    }
}
