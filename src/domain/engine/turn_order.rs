//! The order of a round's turns.

use std::cmp::Reverse;
use std::ops::Range;

use super::action::Id;
use super::profile::Profile;
use crate::domain::model::moves::Edge;

/// A bonus to initiative, and an edge on it.
pub type Roller = (i32, Option<Edge>);

/// Of the pairs of two dice, those in which the one that counts shows at least `least`.
#[inline]
pub fn pairs_from(least: i32, sides: u8, edge: Option<Edge>) -> f64 {
    let past = i32::from(sides) + 1;
    f64::from(match edge {
        None => (past - least) * (past - 1),
        Some(Edge::Advantage) => (past - 1).pow(2) - (least - 1).pow(2),
        Some(Edge::Disadvantage) => (past - least).pow(2),
    })
}

/// Down both lists, of which the longer finishes alone. Each stands there once for each action.
pub fn alternate(mut leader: Range<u16>, mut other: Range<u16>, profiles: &[Profile]) -> Vec<Id> {
    let pairs = (0..leader.len().max(other.len())).flat_map(|_| [leader.next(), other.next()]);
    pairs.flatten().map(Id).flat_map(|id| turns_of(id, &profiles[id.index()])).collect()
}

#[inline(always)]
pub fn turns_of(id: Id, profile: &Profile) -> impl Iterator<Item = Id> + use<> {
    std::iter::repeat_n(id, profile.actions as usize)
}

/// Each order in which those with these bonuses can go: dice that give it, and its chance.
pub fn initiative_orders(bonuses: &[Roller]) -> Vec<(Vec<u8>, f64)> {
    let mut orders = Vec::new();
    extend_order(bonuses, None, &mut vec![0; bonuses.len()], &mut orders);
    orders
}

/// `last` is the one placed last, with the chance of the order so far for each of its dice. Those
/// not yet placed have a die of 0.
fn extend_order(
    bonuses: &[Roller],
    last: Option<(usize, [f64; 20])>,
    dice: &mut [u8],
    orders: &mut Vec<(Vec<u8>, f64)>,
) {
    if let Some((_, chances)) = last.filter(|_| !dice.contains(&0)) {
        return orders.push((dice.to_vec(), chances.iter().sum()));
    }
    for next in 0..dice.len() {
        if dice[next] != 0 {
            continue;
        }
        let rank = |who: usize, face: usize| (face as i32 + bonuses[who].0, Reverse(who));
        let from = |face: usize| pairs_from(face as i32 + 1, 20, bonuses[next].1);
        let own = |face: usize| (from(face) - from(face + 1)) / from(0);
        let chances: [f64; 20] = std::array::from_fn(|face| match last {
            None => own(face),
            Some((who, chances)) => {
                let earlier = (0..20).filter(|its| rank(who, *its) > rank(next, face));
                earlier.map(|its| chances[its]).sum::<f64>() * own(face)
            }
        });
        // The highest die that can be leaves the most room for those after it.
        if let Some(face) = chances.iter().rposition(|chance| *chance > 0.0) {
            dice[next] = face as u8 + 1;
            extend_order(bonuses, Some((next, chances)), dice, orders);
            dice[next] = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chance_of_each_order_is_that_of_all_its_rolls() {
        let bonuses = [0, 3, -19];
        let order_of = |dice: &[u8]| {
            let mut order = [0, 1, 2];
            order.sort_by_key(|who| Reverse(i32::from(dice[*who]) + bonuses[*who]));
            order
        };
        let rolls: Vec<_> = (0..8000)
            .map(|n| order_of(&[n % 20, n / 20 % 20, n / 400].map(|it| it as u8 + 1)))
            .collect();
        let orders = initiative_orders(&bonuses.map(|it| (it, None)));
        assert!((orders.iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-12);
        for (dice, chance) in orders {
            let count = rolls.iter().filter(|order| **order == order_of(&dice)).count();
            assert!(count > 0 && (count as f64 / 8000.0 - chance).abs() < 1e-12, "{dice:?}");
        }
    }
}
