//! Room for a battle of any size, so that an id needs no check before it is used.

use std::fmt;

use super::event::Id;
use super::state::Status;

/// Every value that an id can have. A battle has at most 200 combatants and 200 turns a round.
pub const ROOM: usize = 1 << u8::BITS;

/// A list that never allocates.
#[derive(Clone)]
pub struct List<T> {
    items: [T; ROOM],
    length: u8,
}

/// The lists of a state, which lie behind one pointer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tables {
    pub statuses: List<Status>,
    /// One round's turns, without the dead.
    pub queue: List<Id>,
    pub living: [List<Id>; 2],
}

impl Tables {
    pub fn new() -> Box<Self> {
        let (statuses, ids) = (List::of(Status::default()), || List::of(Id(0)));
        Box::new(Self { statuses, queue: ids(), living: [ids(), ids()] })
    }
}

impl<T: Copy> List<T> {
    fn of(filler: T) -> Self {
        Self { items: [filler; ROOM], length: 0 }
    }

    #[inline(always)]
    pub fn at(&self, place: u8) -> &T {
        &self.items[usize::from(place)]
    }

    #[inline(always)]
    pub fn at_mut(&mut self, place: u8) -> &mut T {
        &mut self.items[usize::from(place)]
    }

    #[inline(always)]
    pub fn length(&self) -> u8 {
        self.length
    }

    #[inline(always)]
    pub fn set(&mut self, items: &[T]) {
        self.items[..items.len()].copy_from_slice(items);
        self.length = items.len() as u8;
    }

    #[inline(always)]
    pub fn set_where(&mut self, items: impl Iterator<Item = T>, keep: impl Fn(T) -> bool) {
        let mut length = 0;
        for item in items {
            *self.at_mut(length) = item;
            length += u8::from(keep(item));
        }
        self.length = length;
    }
}

impl List<Id> {
    /// Takes out `id`, which stands there `times` in a row, and gives the first place that it had.
    // Both steps work on whole blocks, since a loop that stops at the right place is mispredicted.
    #[inline(always)]
    pub fn remove(&mut self, id: Id, times: u8) -> u8 {
        const BLOCK: usize = 16;
        let block_at =
            |items: &[Id; ROOM], at: usize| std::array::from_fn(|n| items[at..at + BLOCK][n].0);
        let lanes = |byte: u8| u128::from_le_bytes([byte; BLOCK]);
        let mut first = 0;
        while first < usize::from(self.length) {
            let differences = u128::from_le_bytes(block_at(&self.items, first)) ^ lanes(id.0);
            let zeros = differences.wrapping_sub(lanes(1)) & !differences & lanes(0x80);
            first += zeros.trailing_zeros() as usize / 8;
            if zeros != 0 {
                break;
            }
        }
        self.length -= times;
        let mut place = first;
        loop {
            let block: [u8; BLOCK] = block_at(&self.items, place + usize::from(times));
            self.items[place..place + BLOCK].copy_from_slice(&block.map(Id));
            place += BLOCK;
            if place >= usize::from(self.length) {
                return first as u8;
            }
        }
    }
}

impl<T> std::ops::Deref for List<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..self.length.into()]
    }
}

impl<T: PartialEq> PartialEq for List<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq> Eq for List<T> {}

impl<T: fmt::Debug> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_run_is_removed_from_the_longest_list() {
        for times in [1, 10] {
            let all: Vec<Id> = (0..200).map(|place| Id(place / times)).collect();
            for gone in 0..200 / times {
                let mut list = List::of(Id(0));
                list.set(&all);
                assert_eq!(list.remove(Id(gone), times), gone * times);
                assert!(list.iter().eq(all.iter().filter(|id| id.0 != gone)));
            }
        }
    }
}
