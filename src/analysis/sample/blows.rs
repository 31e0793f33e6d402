//! What each plain blow can come to, worked out once by the engine and then drawn with one number.

use crate::domain::engine::Lineup;

/// The sets of conditions that an actor, or its target, can have for its blow to be kept.
const SETS: usize = 8;
const MOST_PLACES: usize = 1 << 20;
const GUIDES: usize = 256;
/// A blow with more totals than this is rolled each time.
const MOST_TOTALS: usize = u8::MAX as usize;

#[derive(Debug, Default)]
pub struct Blows {
    combatants: usize,
    /// By act, target and their conditions: a place in `known` from 1, or 0.
    places: Vec<u32>,
    known: Vec<Totals>,
}

#[derive(Debug)]
struct Totals {
    /// By the top bits of a draw, the first total that it can be.
    guide: [u8; GUIDES],
    /// Each total, from the least, with the highest draw that gives it.
    steps: Vec<(u64, u32)>,
}

impl Blows {
    /// Armor that wears out changes what a blow comes to, so nothing is kept where there is any.
    pub fn of(lineup: &Lineup) -> Self {
        let places = lineup.tables().act_count * lineup.size() * SETS * SETS;
        let wears_out = lineup.fresh().iter().any(|it| it.durability > 0);
        let mut bonuses = lineup.tables().conditions.iter().flat_map(|it| &it.bonus);
        let is_kept = lineup.is_common()
            && places <= MOST_PLACES
            && !wears_out
            && bonuses.all(|(dice, _)| dice.spread() < 20);
        Self {
            combatants: lineup.size(),
            places: vec![0; if is_kept { places } else { 0 }],
            known: Vec::new(),
        }
    }

    /// The total for `draw`, unless such a blow is not kept. `find` gives each total with its chance.
    #[inline(always)]
    pub fn draw(
        &mut self,
        (act, target, [own, its]): (usize, usize, [u128; 2]),
        draw: u64,
        find: impl FnOnce() -> Vec<(u32, f64)>,
    ) -> Option<u32> {
        if own | its >= SETS as u128 {
            return None;
        }
        let at = ((act * self.combatants + target) * SETS + own as usize) * SETS + its as usize;
        let place = match *self.places.get(at)? {
            0 => self.learn(at, find()),
            place => place,
        };
        let Totals { guide, steps } = self.known.get(place as usize - 1)?;
        let mut step = usize::from(guide[(draw >> 56) as usize]);
        // A branch for the first step would be guessed wrong too often.
        step += usize::from(draw > steps[step].0);
        while draw > steps[step].0 {
            step += 1;
        }
        Some(steps[step].1)
    }

    #[cold]
    fn learn(&mut self, at: usize, mut ways: Vec<(u32, f64)>) -> u32 {
        ways.sort_by_key(|way| way.0);
        let mut sum = 0.0;
        let mut steps = Vec::from_iter(ways.chunk_by(|a, b| a.0 == b.0).map(|same| {
            sum += same.iter().map(|way| way.1).sum::<f64>();
            ((sum * u64::MAX as f64) as u64, same[0].0)
        }));
        steps.last_mut().into_iter().for_each(|last| last.0 = u64::MAX);
        let guide =
            std::array::from_fn(|top| steps.partition_point(|it| it.0 < (top as u64) << 56) as u8);
        self.places[at] = match steps.len() {
            ..=MOST_TOTALS => {
                self.known.push(Totals { guide, steps });
                self.known.len() as u32
            }
            _ => u32::MAX,
        };
        self.places[at]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_total_takes_its_share_of_the_draws() {
        let mut blows = Blows { combatants: 1, places: vec![0; SETS * SETS], known: Vec::new() };
        let ways = || vec![(9, 0.25), (0, 0.5), (7, 0.001), (9, 0.248), (8, 0.001)];
        let draws = (0..1000).map(|it| it * (u64::MAX / 1000) + u64::MAX / 2000);
        let totals =
            Vec::from_iter(draws.map(|draw| blows.draw((0, 0, [0, 1]), draw, ways).unwrap()));
        assert_eq!(
            [0, 7, 8, 9].map(|total| totals.iter().filter(|it| **it == total).count()),
            [500, 1, 1, 498]
        );
        assert_eq!(blows.draw((0, 0, [8, 0]), 0, ways), None);
    }
}
