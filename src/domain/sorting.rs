//! A stable sort that is compiled once.
//!
//! The standard one is compiled anew for each key, and was a tenth of all the code that a build made.
//! It stays where sorting is hot.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &|a, b| compare(&self[a], &self[b]));
        swaps.into_iter().enumerate().for_each(|(a, b)| self.swap(a, b));
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys = Vec::from_iter(self.iter().map(key));
        let swaps = swaps(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
        swaps.into_iter().enumerate().for_each(|(a, b)| self.swap(a, b));
    }
}

/// For each place in turn, the one to swap it with.
#[inline(never)]
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut from = Vec::from_iter(0..length);
    from.sort_by(|a, b| compare(*a, *b));
    for place in 0..length {
        // What stood in an earlier place has been swapped away from it.
        while from[place] < place {
            from[place] = from[from[place]];
        }
    }
    from
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::chance::{Chance, Roller};

    #[test]
    fn it_sorts_as_the_standard_one_does() {
        for length in 0..80 {
            let mut dice = Roller::new(length);
            let mut expected = Vec::from_iter((0..length).map(|place| (dice.below(9), place)));
            let (mut by_key, mut compared) = (expected.clone(), expected.clone());
            expected.sort_by_key(|it| it.0);
            by_key.order_by_key(|it| it.0);
            compared.order_by(|a, b| a.0.cmp(&b.0));
            assert_eq!((&by_key, &compared), (&expected, &expected));
        }
    }
}
