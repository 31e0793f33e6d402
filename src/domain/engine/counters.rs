//! The small numbers that only some combatants have: uses, pools, cooldowns and timers.
//!
//! They lie in one list, a block for each combatant. This layout is all that the solver needs to
//! pack them.

/// A place within a combatant's block.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Counter(pub(super) u16);

impl Counter {
    #[inline(always)]
    pub fn place(self) -> usize {
        self.0.into()
    }
}

/// The counters of one block, or of all blocks end to end.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Layout {
    pub fresh: Vec<u16>,
    pub most: Vec<u16>,
}

impl Layout {
    pub(super) fn add(&mut self, fresh: u16, most: u16) -> Counter {
        self.fresh.push(fresh);
        self.most.push(most);
        Counter(self.most.len() as u16 - 1)
    }

    /// One that starts full.
    pub(super) fn add_full(&mut self, points: u32) -> Counter {
        self.add(points as u16, points as u16)
    }

    pub(super) fn add_timer(&mut self, fresh: u32, most: u32) -> Counter {
        self.add(Timer::of(fresh, false).0, Timer::of(most.max(fresh), true).0)
    }

    pub(super) fn append(&mut self, block: &Self) {
        self.fresh.extend(&block.fresh);
        self.most.extend(&block.most);
    }
}

/// A count of its owner's turns, and whether it was begun in the present one and so waits a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Timer(pub u16);

impl Timer {
    #[inline(always)]
    pub fn of(turns: u32, begun_this_turn: bool) -> Self {
        Self((turns as u16) << 1 | u16::from(begun_this_turn && turns > 0))
    }

    #[inline(always)]
    pub fn turns(self) -> u32 {
        (self.0 >> 1).into()
    }

    #[inline(always)]
    pub fn was_begun_this_turn(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline(always)]
    pub fn ends_this_turn(self) -> bool {
        self == Self::of(1, false)
    }

    #[inline(always)]
    pub fn counted_down(self) -> Self {
        Self::of(self.turns().saturating_sub(u32::from(!self.was_begun_this_turn())), false)
    }
}
