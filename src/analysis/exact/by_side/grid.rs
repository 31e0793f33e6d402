//! The chance of each pair of a party's state and a foes' state, pushed through turn after turn.

use std::mem::take;

use super::best::Picks;
use super::states::{DEFEATED, SideState};
use super::turns::{Turn, Turns};
use crate::analysis::budget::Budget;
use crate::analysis::exact::figures::Figures;
use crate::analysis::exact::follow::{FAINT, OpenBattle, Openings};
use crate::analysis::exact::graph::FLOOR;
use crate::analysis::odds::OddsError;
use crate::analysis::sample::following;
use crate::domain::engine::{Id, Outcome};
use crate::domain::model::scenario::Side;

/// For a pair that has some chance, and for each edge from it. Others cost one unit.
const PAIR_WORK: u64 = 4;
const EDGE_WORK: u64 = 1;

/// A row for each state of the foes, which is empty unless it has some chance.
#[derive(Default)]
struct Rows {
    rows: Vec<Vec<f64>>,
    /// The states of the party.
    width: usize,
    /// Of all rows that have been made and not yet used up.
    cells: usize,
    /// The most cells that it may make. One blow of many totals can ask for far more.
    room: usize,
}

impl Rows {
    #[inline(always)]
    fn row(&mut self, foes: SideState) -> &mut [f64] {
        let mut place = foes as usize;
        if self.rows[place].is_empty() {
            place = self.make_row(place);
        }
        &mut self.rows[place]
    }

    /// Gives the row to write to. Once it is overfull that is any, since the solution is given up.
    #[cold]
    fn make_row(&mut self, place: usize) -> usize {
        self.cells += self.width;
        let place = if self.is_overfull() { 0 } else { place };
        self.rows[place].resize(self.width, 0.0);
        place
    }

    fn is_overfull(&self) -> bool {
        self.cells > self.room
    }

    fn each(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(foes, row)| {
            row.iter()
                .enumerate()
                .filter(|(_, mass)| **mass > 0.0)
                .map(move |(party, mass)| (party, foes, *mass))
        })
    }
}

pub struct Grid<'a, 'b> {
    turns: &'a mut Turns<'b>,
    order: &'a [Id],
    /// The place in `order` of the next turn.
    slot: usize,
    picks: Option<&'a Picks>,
    figures: &'a mut Figures,
    open: Rows,
    open_mass: f64,
    /// Stands for which pairs are open.
    signature: u64,
    /// The rounds that the battle is likely to go on to.
    pub likely_rounds: u32,
    /// How many edges one round has had at the most, which a graph would each have to find.
    pub most_edges: u64,
}

impl<'a, 'b> Grid<'a, 'b> {
    /// `starts` are pairs of the party's state and the foes', with their chances.
    pub fn new(
        turns: &'a mut Turns<'b>,
        (order, slot): (&'a [Id], usize),
        starts: &[([SideState; 2], f64)],
        picks: Option<&'a Picks>,
        figures: &'a mut Figures,
    ) -> Self {
        let [width, rows] = turns.counts();
        let mut open = Rows { rows: vec![Vec::new(); rows], width, cells: 0, room: usize::MAX };
        for &([party, foes], mass) in starts {
            open.row(foes)[party as usize] += mass;
        }
        Self {
            turns,
            order,
            slot,
            picks,
            figures,
            open,
            open_mass: 1.0,
            signature: 0,
            likely_rounds: 0,
            most_edges: 0,
        }
    }

    /// Gives the number of edges that were followed.
    fn play_turn(
        &mut self,
        actor: Id,
        picks: &[u8],
        budget: &mut Budget,
    ) -> Result<u64, OddsError> {
        let (turn, [width, rows]) = (&self.turns.of[actor.index()], self.turns.counts());
        let before = std::mem::replace(&mut self.open.rows, vec![Vec::new(); rows]);
        (self.open.width, self.open.room) = (width, budget.bytes() / size_of::<f64>());
        budget.spend(2 * rows as u64)?;
        let (mut damage, mut edges) = (0.0, 0);
        // Wounds lead to later rows, so in this order the old rows are freed as the new are made.
        for (foes, row) in before.into_iter().enumerate().rev().filter(|(_, row)| !row.is_empty()) {
            let picks = picks.get(foes * width..).unwrap_or_default();
            let pushed = match self.turns.lineup[actor].side {
                Side::Party => push_row::<true>(turn, foes, &row, picks, &mut self.open),
                Side::Foes => push_row::<false>(turn, foes, &row, picks, &mut self.open),
            };
            (damage, edges) = (damage + pushed.damage, edges + pushed.edges);
            budget.spend(width as u64 + PAIR_WORK * pushed.pairs + EDGE_WORK * pushed.edges)?;
            budget.hold(
                self.turns.bytes()
                    + self.picks.map_or(0, Picks::bytes)
                    + size_of::<f64>() * self.open.cells,
            )?;
            self.open.cells -= row.len();
        }
        self.figures.add_damage(actor, damage);
        Ok(edges)
    }

    /// Counts and takes out the pairs in which `winner` has defeated the other side.
    fn take_wins(&mut self, winner: Side, rounds: u32) {
        let wins: Vec<f64> = match winner {
            Side::Party => take(&mut self.open.rows[DEFEATED as usize]),
            Side::Foes => self
                .open
                .rows
                .iter_mut()
                .map(|row| row.get_mut(DEFEATED as usize).map_or(0.0, take))
                .collect(),
        };
        self.open.cells -= if winner == Side::Party { wins.len() } else { 0 };
        let mass = self.count_side(winner, &wins, 1.0);
        if mass > 0.0 {
            self.count_side(winner.enemy(), &[mass], 1.0);
            self.figures.add_outcome(Outcome { winner: Some(winner), rounds }, mass);
        }
    }

    /// Counts `share` of the chance that a battle ends with `side` in each state, and gives it all.
    fn count_side(&mut self, side: Side, masses: &[f64], share: f64) -> f64 {
        let states = &self.turns.sides[side as usize];
        for (state, mass) in (0..).zip(masses).filter(|(_, mass)| **mass > 0.0) {
            self.figures.add_side(states.first, states.statuses(state), share * mass);
        }
        masses.iter().sum()
    }

    /// The open chance of each state of each side.
    fn by_side(&self) -> [Vec<f64>; 2] {
        let mut sums = self.turns.counts().map(|count| vec![0.0; count]);
        for (party, foes, mass) in self.open.each() {
            sums[Side::Party as usize][party] += mass;
            sums[Side::Foes as usize][foes] += mass;
        }
        sums
    }
}

#[derive(Default)]
struct Pushed {
    damage: f64,
    pairs: u64,
    edges: u64,
}

/// Adds to `after` where one row's chance goes in a turn of the party, or else of the foes.
fn push_row<const BY_PARTY: bool>(
    turn: &Turn,
    foes: usize,
    row: &[f64],
    picks: &[u8],
    after: &mut Rows,
) -> Pushed {
    let mut pushed = Pushed::default();
    let add = |after: &mut Rows, own: SideState, enemy: SideState, mass| {
        let (party, foes) = if BY_PARTY { (own, enemy) } else { (enemy, own) };
        after.row(foes)[party as usize] += mass;
    };
    for (party, mass) in row.iter().enumerate().filter(|(_, mass)| **mass > 0.0) {
        if after.is_overfull() {
            break;
        }
        let (own, enemy) = if BY_PARTY { (party, foes) } else { (foes, party) };
        let (moves, mass, mut pick) = (
            &turn.own[own],
            mass.max(FLOOR),
            picks.get(party).map_or(0, |pick| usize::from(*pick)),
        );
        pushed.pairs += 1;
        if let Some(usual) = moves.usual {
            if pick == 0 {
                add(after, usual, enemy as SideState, mass);
                continue;
            }
            pick -= 1;
        }
        let Some(aimed) = moves.aimed.map(|place| &turn.aimed[usize::from(place)]) else {
            continue;
        };
        let choices = aimed.against(enemy);
        let Some(choice) = choices.get(pick) else {
            add(after, moves.others[pick - choices.len()], enemy as SideState, mass);
            continue;
        };
        for edge in aimed.edges(choice) {
            add(
                after,
                moves.after_aiming[usize::from(edge.stance)],
                edge.enemy,
                mass * edge.weight,
            );
        }
        pushed.damage += mass * choice.damage;
        pushed.edges += aimed.edges(choice).len() as u64;
    }
    pushed
}

impl OpenBattle for Grid<'_, '_> {
    fn play_round(&mut self, round: u32, budget: &mut Budget) -> Result<Openings, OddsError> {
        let (spent_before, rounds_left, mut edges) =
            (budget.spent(), self.turns.lineup.round_limit() + 1 - round, 0);
        for (slot, &actor) in self.order.iter().enumerate().skip(take(&mut self.slot)) {
            // Best play has found all that there is to find.
            if self.picks.is_none() {
                self.turns.extend(actor, budget)?;
            }
            edges += self.play_turn(
                actor,
                self.picks.map_or(&[], |picks| picks.at(rounds_left, slot)),
                budget,
            )?;
            self.most_edges = self.most_edges.max(edges);
            self.take_wins(self.turns.lineup[actor].side, round);
        }
        let (mut mass, mut signature) = (0.0, 0_u64);
        for (party, foes, its_mass) in self.open.each() {
            (mass, signature) = (
                mass + its_mass,
                signature.wrapping_add(following((foes as u64) << 32 | party as u64)),
            );
        }
        budget.spend(2 * self.open.cells as u64)?;
        // Until a battle is likely to end, each round costs at least what the last one did.
        budget.foresee(
            (budget.spent() - spent_before) as f64
                * f64::from(self.likely_rounds.saturating_sub(round)),
        )?;
        let is_same = std::mem::replace(&mut self.signature, signature) == signature;
        self.open_mass = mass;
        Ok(if is_same { Openings::Same } else { Openings::Other })
    }

    fn open_mass(&self) -> f64 {
        self.open_mass
    }

    fn alive(&mut self) -> Vec<bool> {
        let mut alive = vec![false; self.turns.lineup.size()];
        for (states, masses) in self.turns.sides.iter().zip(self.by_side()) {
            for (state, _) in (0..).zip(masses).filter(|(_, mass)| *mass > 0.0) {
                alive[states.first..]
                    .iter_mut()
                    .zip(states.statuses(state))
                    .for_each(|(alive, it)| *alive |= it.is_alive());
            }
        }
        alive
    }

    fn drop_faint(&mut self, most: f64) -> f64 {
        // So faint that all pairs together stay within a small part of `most`.
        let (faint, mut dropped) = (most * FAINT.min(0.25 / self.open.cells as f64), 0.0);
        for row in &mut self.open.rows {
            let mut is_open = false;
            for mass in row.iter_mut() {
                let is_kept = *mass >= faint;
                (dropped, *mass) = if is_kept { (dropped, *mass) } else { (dropped + *mass, 0.0) };
                is_open |= is_kept;
            }
            if !is_open {
                self.open.cells -= take(row).len();
            }
        }
        dropped
    }

    fn call_a_draw(&mut self, share: f64) {
        let [party, foes] = self.by_side();
        self.count_side(Side::Party, &party, share);
        let mass = self.count_side(Side::Foes, &foes, share);
        if mass > 0.0 {
            self.figures.add_outcome(
                Outcome { winner: None, rounds: self.turns.lineup.round_limit() },
                share * mass,
            );
        }
    }

    fn figures(&mut self) -> &mut Figures {
        self.figures
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_past_their_room_are_counted_and_not_made() {
        let mut open = Rows { rows: vec![Vec::new(); 1_000], width: 10, cells: 0, room: 50 };
        (1..1_000).for_each(|foes| open.row(foes)[9] += 1.0);
        assert_eq!((open.cells, open.rows.iter().map(Vec::len).sum::<usize>()), (9_990, 60));
    }
}
