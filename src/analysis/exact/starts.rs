//! Every way in which a subject's battle can begin.

use rustc_hash::FxHashMap;

use super::graph::{FLOOR, Graph};
use super::states::NodeId;
use crate::analysis::budget::Budget;
use crate::analysis::odds::OddsError;
use crate::analysis::subject::Subject;
use crate::domain::engine::{Branches, Id, Lineup, Phase, State, Unrolled, Weapons};
use crate::domain::model::creature::Stats;

const ROLL_WORK: u64 = 100;
/// The least that solving one lineup costs.
const LINEUP_WORK: f64 = 10_000.0;

/// A state to follow, with its chance.
pub struct Start {
    pub node: NodeId,
    pub mass: f64,
    /// The wave that it is in, or is about to begin, and the round in that wave.
    pub wave: u8,
    pub round: u32,
    pub rounds_before: u32,
}

/// One creature's stats, with those that fight alike taken together.
struct Rolls {
    id: Id,
    distinct: Vec<(Stats, f64)>,
}

/// The lineups that the stats of the first wave can come to. Each has a graph of its own, so that
/// only one is held at a time. All other rolls are edges within a graph.
pub struct Lineups<'a> {
    subject: &'a Subject,
    unsettled: Lineup,
    creatures: Vec<Rolls>,
    count: u64,
}

impl Rolls {
    fn of(creature: &Unrolled, lineup: &Lineup, budget: &mut Budget) -> Result<Self, OddsError> {
        let (mut distinct, mut places) = (Vec::new(), FxHashMap::default());
        let mut branches = Branches::new(Weapons::Unseen);
        while let Some(stats) = creature.spec.roll_stats(&mut branches) {
            budget.spend(ROLL_WORK)?;
            let place =
                *places.entry(creature.read(stats, &lineup[creature.id])).or_insert(distinct.len());
            if place == distinct.len() {
                distinct.push((stats, 0.0));
            }
            distinct[place].1 += branches.weight();
            if !branches.advance() {
                break;
            }
        }
        Ok(Self { id: creature.id, distinct })
    }
}

impl<'a> Lineups<'a> {
    pub fn of(subject: &'a Subject, budget: &mut Budget) -> Result<Self, OddsError> {
        let lineup = subject.lineup();
        let (mut creatures, mut count, mut healths) = (Vec::new(), 1.0, 1.0);
        for creature in lineup.unrolled().iter().filter(|one| one.id.0 < lineup.wave(0).foes.end) {
            if creature.rolls_stats {
                let rolls = Rolls::of(creature, &lineup, budget)?;
                count *= rolls.distinct.len() as f64;
                creatures.push(rolls);
            }
            healths *= creature.spec.health_range().count() as f64;
            budget.foresee(count * LINEUP_WORK.max(healths * ROLL_WORK as f64))?;
        }
        Ok(Self { subject, unsettled: lineup, creatures, count: count as u64 })
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// What all the lineups have in common.
    pub fn unsettled(&self) -> &Lineup {
        &self.unsettled
    }

    /// The lineup of this number, and its chance.
    pub fn select(&self, mut number: u64) -> (Lineup, f64) {
        let (mut lineup, mut chance) = (self.unsettled.clone(), 1.0);
        for Rolls { id, distinct } in &self.creatures {
            let (stats, its_chance) = distinct[(number % distinct.len() as u64) as usize];
            number /= distinct.len() as u64;
            lineup.settle(*id, Some(stats), None);
            chance *= its_chance;
        }
        (lineup, chance)
    }

    /// Gives up if those after `number` are far out of reach, going by the work `spent` so far.
    pub fn foresee_the_rest(
        &self,
        number: u64,
        spent: u64,
        budget: &Budget,
    ) -> Result<(), OddsError> {
        // The first lineups have the weakest blows, and so the most states: several times the mean.
        let mean_work = spent as f64 / (number + 1) as f64;
        budget.foresee(mean_work * (self.count - number - 1) as f64 / 8.0)
    }

    pub fn first_state(&self, lineup: &Lineup) -> State {
        match self.subject {
            Subject::Scenario(_) => State::new(lineup),
            Subject::Position(_, state) => State::clone(state),
        }
    }

    pub fn start(&self, lineup: &Lineup, chance: f64, graph: &mut Graph) -> Start {
        Start::at(&self.first_state(lineup), chance, graph)
    }
}

impl Start {
    pub fn at(state: &State, chance: f64, graph: &mut Graph) -> Self {
        let (node, mass, clock) = (graph.node_of(state), chance.max(FLOOR), state.clock());
        match clock.phase {
            Phase::WaveStart => {
                Self { node, mass, wave: clock.next_wave(), round: 0, rounds_before: state.round() }
            }
            _ => Self {
                node,
                mass,
                wave: clock.wave,
                round: clock.round,
                rounds_before: clock.rounds_before,
            },
        }
    }
}
