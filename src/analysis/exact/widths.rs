//! How many bits each field of a state takes: as many as the lineup lets it grow to.

use super::bits::width_of;
use crate::domain::engine::{CompiledMove, Id, Lineup, MOST_EXTRA_MOVES, Status, Test};
use crate::domain::model::moves::{Aim, Whom};
use crate::domain::model::rules::Moment;
use crate::domain::model::scenario::Side;
use crate::domain::model::wave::TurnOrder;

/// One combatant's widths, and the status that gives it whatever is not packed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct OwnWidths {
    pub template: Status,
    pub hit_points: u32,
    pub durability: u32,
    pub potions: u32,
    /// Those three, and the flags that all have.
    pub core: u32,
    pub max_hit_points: u32,
    pub death_saves: u32,
    pub rolls_stats: bool,
}

/// The widths that do not depend on the combatant.
#[derive(Debug, Clone, Default)]
pub struct SharedWidths {
    pub wave: u32,
    pub place: u32,
    pub id: u32,
    pub conditions: u32,
    pub ward: u32,
    pub priority: u32,
    pub slot: u32,
    pub step: u32,
    pub done: u32,
    pub rolls: Vec<u32>,
    pub early_round: u32,
    pub turn: u32,
    pub extra_moves: u32,
    pub caught: u32,
}

const CORE_FLAGS: u32 = 6;

/// Whether anything reads the maximum hit points of those on `side`, whatever their own traits.
fn reads_maximum(lineup: &Lineup, side: Side) -> bool {
    let reads = |own: &CompiledMove, is_ally: bool| {
        let by_test = own.tests().any(|test| {
            test.has_any(&|test| match test {
                Test::Below(whom, _) => (*whom != Whom::Target) == is_ally,
                other => other.whom() == Some(Whom::Ally) && is_ally,
            })
        });
        by_test
            || own.acts().any(|act| match is_ally {
                true => {
                    act.drain > 0
                        || act.aim == Aim::Ally
                        || act.aim == Aim::Itself && act.heal.is_some()
                }
                false => act.aim == Aim::Enemy && act.heal.is_some(),
            })
    };
    side == Side::Party && lineup.wave_count() > 1
        || lineup
            .ids()
            .any(|id| lineup[id].kit.moves.iter().any(|own| reads(own, lineup[id].side == side)))
}

pub fn own_widths(lineup: &Lineup) -> Vec<OwnWidths> {
    let is_read = Side::BOTH
        .map(|side| lineup.is_full() || !lineup.is_basic() && reads_maximum(lineup, side));
    let slot = |(id, fresh): (Id, &Status)| {
        let (kit, unrolled) = (&lineup[id].kit, lineup.unrolled().iter().find(|one| one.id == id));
        let is_read = is_read[lineup[id].side as usize] || kit.death_saves || fresh.potions > 0;
        let [hit_points, durability, potions] =
            [fresh.max_hit_points, fresh.durability, fresh.potions.into()].map(width_of);
        // A maximum that nothing reads is left out, so that battles which differ in it share a graph.
        let max_hit_points = if is_read { fresh.max_hit_points } else { u32::MAX >> 2 };
        OwnWidths {
            template: Status { max_hit_points, rolled: fresh.rolled, ..Status::default() },
            hit_points,
            durability,
            potions,
            core: CORE_FLAGS + hit_points + durability + potions,
            max_hit_points: hit_points
                * u32::from(is_read && unrolled.is_some_and(|it| it.rolls_health)),
            death_saves: 2 * u32::from(kit.death_saves),
            rolls_stats: unrolled.is_some_and(|it| it.rolls_stats),
        }
    };
    lineup.ids().zip(lineup.fresh()).map(slot).collect()
}

impl SharedWidths {
    pub fn of(lineup: &Lineup) -> Self {
        let turns = (0..lineup.wave_count()).map(|wave| lineup.turns_per_round(wave)).max();
        let place = width_of(turns.unwrap_or(0) as u32);
        if lineup.is_basic() {
            return Self { place, ..Self::default() };
        }
        let moves = || lineup.ids().flat_map(|id| lineup[id].kit.moves.iter().zip(0..));
        let waves = || (0..lineup.wave_count()).map(|wave| lineup.wave(wave));
        let largest_side =
            waves().map(|wave| wave.foes.len()).fold(lineup.side(Side::Party).count(), usize::max);
        let mut rolls = Vec::new();
        for act in lineup.acts().filter(|act| act.shares_its_roll) {
            rolls.resize(rolls.len().max(act.damage.len()), 0);
            for (width, part) in rolls.iter_mut().zip(&act.damage) {
                *width = width_of(part.dice.highest()).max(*width);
            }
        }
        Self {
            wave: width_of(u32::from(lineup.wave_count()) - 1),
            place,
            id: width_of(lineup.size() as u32),
            conditions: lineup.tables().conditions.len() as u32,
            ward: width_of(lineup.highest_ward()),
            priority: place * u32::from(lineup.order() == TurnOrder::Initiative),
            slot: width_of(moves().map(|(_, slot)| slot).max().unwrap_or(0)),
            step: width_of(moves().map(|(own, _)| own.steps.len() as u32).max().unwrap_or(0)),
            done: place.min(width_of(lineup.acts().map(|act| act.reach.into()).max().unwrap_or(0))),
            rolls,
            early_round: width_of(
                waves().map(|wave| wave.last_early_round.into()).max().unwrap_or(0),
            ),
            turn: width_of(lineup.turn_flags().0.into()),
            extra_moves: width_of(
                u32::from(MOST_EXTRA_MOVES) * u32::from(lineup.has_rules_at(Moment::HasActed)),
            ),
            caught: largest_side as u32
                * u32::from(lineup.is_full() && lineup.acts().any(|act| act.reach > 1)),
        }
    }
}
