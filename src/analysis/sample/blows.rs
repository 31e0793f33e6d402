//! What each plain blow can come to, worked out once by the engine and then drawn with one number.

use crate::domain::engine::Lineup;
use crate::domain::sorting::Order as _;

/// The sets of conditions that an actor, or its target, can have for its blow to be kept.
const SETS: usize = 8;
const MOST_PLACES: usize = 1 << 19;
const GUIDES: usize = 256;
/// A blow with more totals than this is rolled each time.
const MOST_TOTALS: usize = 128;

#[derive(Debug, Default)]
pub struct Blows {
    combatants: usize,
    /// By act, target and their conditions, once that blow has come up.
    places: Vec<Option<Box<Totals>>>,
}

#[derive(Debug)]
struct Totals {
    /// By the top bits of a draw, the first total that it can be.
    guide: [u8; GUIDES],
    /// Each total, from the least, and the highest draw that gives it.
    totals: [u32; MOST_TOTALS],
    highest: [u64; MOST_TOTALS],
    has_too_many: bool,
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
        let places = (0..if is_kept { places } else { 0 }).map(|_| None).collect();
        Self { combatants: lineup.size(), places }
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
        let known = self.places.get_mut(at)?.get_or_insert_with(|| Totals::of(find()));
        let mut step = usize::from(known.guide[(draw >> 56) as usize]) % MOST_TOTALS;
        // A branch for the first step would be guessed wrong too often.
        step += usize::from(draw > known.highest[step]);
        while draw > known.highest[step % MOST_TOTALS] {
            step += 1;
        }
        (!known.has_too_many).then_some(known.totals[step % MOST_TOTALS])
    }
}

impl Totals {
    #[cold]
    fn of(mut ways: Vec<(u32, f64)>) -> Box<Self> {
        ways.order_by_key(|way| way.0);
        let alike = Vec::from_iter(ways.chunk_by(|a, b| a.0 == b.0));
        let (mut totals, mut highest, mut sum) = ([0; MOST_TOTALS], [0; MOST_TOTALS], 0.0);
        for (same, step) in alike.iter().zip(0..MOST_TOTALS) {
            sum += same.iter().map(|way| way.1).sum::<f64>();
            (totals[step], highest[step]) = (same[0].0, (sum * u64::MAX as f64) as u64);
        }
        highest[alike.len().min(MOST_TOTALS) - 1..].fill(u64::MAX);
        let guide =
            std::array::from_fn(|top| highest.partition_point(|it| *it < (top as u64) << 56) as u8);
        Box::new(Self { guide, totals, highest, has_too_many: alike.len() > MOST_TOTALS })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_total_takes_its_share_of_the_draws() {
        let mut blows = Blows { combatants: 1, places: (0..SETS * SETS).map(|_| None).collect() };
        let ways = || vec![(9, 0.25), (0, 0.5), (7, 0.001), (9, 0.248), (8, 0.001)];
        let draws = (0..1000).map(|it| it * (u64::MAX / 1000) + u64::MAX / 2000);
        let totals =
            Vec::from_iter(draws.map(|draw| blows.draw((0, 0, [0, 1]), draw, ways).unwrap()));
        assert_eq!(
            [0, 7, 8, 9].map(|total| totals.iter().filter(|it| **it == total).count()),
            [500, 1, 1, 498]
        );
        assert_eq!(blows.draw((0, 0, [8, 0]), 0, ways), None);
        let many = || Vec::from_iter((0..200).map(|total| (total, 0.005)));
        assert_eq!(blows.draw((0, 0, [0, 2]), u64::MAX, many), None);
    }
}
