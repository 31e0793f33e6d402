//! Best play: the party's chance from each pair of states, swept backward from the round limit.

use std::rc::Rc;

use super::states::{DEFEATED, SideState};
use super::turns::{Turn, Turns};
use crate::analysis::budget::Budget;
use crate::analysis::exact::graph::FLOOR;
use crate::analysis::exact::plan::{TIE, TOLERANCE};
use crate::analysis::odds::OddsError;
use crate::domain::engine::Id;
use crate::domain::model::scenario::Side;

const PAIR_WORK: u64 = 5;
/// Few battles settle in fewer sweeps.
const LEAST_SWEEPS: u32 = 12;

/// The move to make from each pair, by the rounds that are left and the turn of the round.
#[derive(Default)]
pub struct Picks {
    /// The last stands for all longer horizons too. A turn without a choice has no picks.
    layers: Vec<Vec<Rc<[u8]>>>,
    bytes: usize,
    /// Whether some play wins from one of the starts.
    pub can_win: bool,
}

impl Picks {
    pub fn at(&self, rounds_left: u32, slot: usize) -> &[u8] {
        &self.layers[(rounds_left as usize).min(self.layers.len()) - 1][slot]
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

/// Finds every state of each side that any play can reach from the turn at `slot` in `rounds`.
pub fn explore(
    turns: &mut Turns,
    (order, slot): (&[Id], usize),
    rounds: u32,
    budget: &mut Budget,
) -> Result<(), OddsError> {
    for round in 0..rounds {
        let known = turns.counts();
        for &actor in &order[if round == 0 { slot } else { 0 }..] {
            turns.extend(actor, budget)?;
            let pairs = turns.counts().iter().product::<usize>();
            budget.hold(turns.bytes() + pairs.saturating_mul(3 * size_of::<f64>()))?;
            budget.foresee(
                pairs as f64
                    * (order.len() as u64 * PAIR_WORK) as f64
                    * f64::from(rounds.min(LEAST_SWEEPS)),
            )?;
        }
        if round > 0 && turns.counts() == known {
            break;
        }
    }
    Ok(())
}

/// The picks that make the party's chance the highest, after [`explore`] with the same arguments.
pub fn best_picks(
    turns: &Turns,
    (order, first_slot): (&[Id], usize),
    rounds: u32,
    starts: &[([SideState; 2], f64)],
    budget: &mut Budget,
) -> Result<Picks, OddsError> {
    let [width, rows] = turns.counts();
    let mut values = vec![0.0; width * rows];
    values[DEFEATED as usize * width..][..width].fill(1.0);
    let (mut earlier, mut openings, mut picks) = (values.clone(), values.clone(), Picks::default());
    for rounds_left in 1..=rounds {
        let mut layer = vec![Rc::from([]); order.len()];
        for (slot, &actor) in order.iter().enumerate().rev() {
            let mut chosen = vec![0; if turns.chooses(actor) { values.len() } else { 0 }];
            for foes in 1..rows {
                let row = foes * width..(foes + 1) * width;
                let (turn, chosen) =
                    (&turns.of[actor.index()], chosen.get_mut(row.clone()).unwrap_or_default());
                let edges = match turns.lineup[actor].side {
                    Side::Party => {
                        sweep_row::<true>(turn, foes, &values, &mut earlier[row], chosen)
                    }
                    Side::Foes => {
                        sweep_row::<false>(turn, foes, &values, &mut earlier[row], chosen)
                    }
                };
                budget.spend(PAIR_WORK * width as u64 + edges)?;
            }
            std::mem::swap(&mut values, &mut earlier);
            let same = picks
                .layers
                .last()
                .map(|last| &last[slot])
                .filter(|last| ***last == *chosen)
                .cloned();
            picks.bytes += if same.is_some() { 0 } else { chosen.len() };
            layer[slot] = same.unwrap_or_else(|| chosen.into());
            budget.hold(turns.bytes() + picks.bytes + 3 * size_of_val(&*values))?;
            let can_win = |([party, foes], _): &([SideState; 2], f64)| {
                values[*foes as usize * width + *party as usize] > 0.0
            };
            picks.can_win |= slot == first_slot && starts.iter().any(can_win);
        }
        picks.layers.push(layer);
        let change =
            |(new, old): (&f64, &f64)| if *old == 0.0 && *new > 0.0 { 1.0 } else { new - old };
        // No later sweep changes a value by more than this one did.
        let most = values.iter().zip(&openings).map(change).fold(0.0, f64::max);
        if most * f64::from(rounds - rounds_left) <= TOLERANCE && rounds_left > 1 {
            break;
        }
        openings.copy_from_slice(&values);
    }
    Ok(picks)
}

/// Finds one row's values before a turn from all those `after` it, and counts the edges.
fn sweep_row<const BY_PARTY: bool>(
    turn: &Turn,
    foes: usize,
    after: &[f64],
    row: &mut [f64],
    picks: &mut [u8],
) -> u64 {
    let (width, mut edges, mut values) = (row.len(), 0, Vec::new());
    let value_at = |own: SideState, enemy: SideState| {
        let (party, foes) = if BY_PARTY { (own, enemy) } else { (enemy, own) };
        after[foes as usize * width + party as usize]
    };
    for (party, value) in row.iter_mut().enumerate().skip(1) {
        let (own, enemy) = if BY_PARTY { (party, foes) } else { (foes, party) };
        let Some(moves) = turn.own.get(own) else { continue };
        values.clear();
        values.extend(moves.usual.map(|usual| value_at(usual, enemy as SideState)));
        if let Some(aimed) = moves.aimed.map(|place| &turn.aimed[usize::from(place)]) {
            for choice in aimed.against(enemy) {
                let ways = aimed.edges(choice).iter();
                edges += ways.len() as u64;
                values.push(
                    ways.map(|it| {
                        it.weight * value_at(moves.after_aiming[usize::from(it.stance)], it.enemy)
                    })
                    .sum(),
                );
            }
        }
        values.extend(moves.others.iter().map(|other| value_at(*other, enemy as SideState)));
        let best = values.iter().fold(0.0, |best, value| if *value > best { *value } else { best });
        *value = if best > 0.0 { best.max(FLOOR) } else { 0.0 };
        if let Some(pick) = picks.get_mut(party) {
            *pick = values.iter().position(|value| *value >= best - TIE).unwrap_or(0) as u8;
        }
    }
    edges
}
