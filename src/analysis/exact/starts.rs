//! Every way in which a subject's battle can begin.

use rustc_hash::FxHashMap;

use super::graph::{FLOOR, Graph};
use super::states::NodeId;
use crate::analysis::budget::Budget;
use crate::analysis::odds::OddsError;
use crate::analysis::subject::Subject;
use crate::domain::creature::{CreatureSpec, Stats};
use crate::domain::engine::{Branches, Id, Lineup, State, Weapons};

const ROLL_WORK: u64 = 100;
/// The least that solving one lineup costs.
const LINEUP_WORK: f64 = 10_000.0;

/// The chance of each first state of one lineup.
pub struct Starts {
    pub nodes: Vec<(NodeId, f64)>,
    pub round: u32,
    pub round_limit: u32,
}

/// One creature's rolls, with those that fight alike taken together.
struct Rolls<'a> {
    id: Id,
    spec: &'a CreatureSpec,
    distinct: Vec<(Option<Stats>, f64)>,
}

/// The lineups that a subject's creatures can roll. Health is left to [`Lineups::starts`], since
/// it changes where in a graph a battle begins and not the graph.
pub struct Lineups<'a> {
    subject: &'a Subject,
    lineup: Lineup,
    creatures: Vec<Rolls<'a>>,
    count: u64,
}

fn most_health(spec: &CreatureSpec) -> u32 {
    *spec.health_range().end()
}

impl<'a> Rolls<'a> {
    fn of(
        id: Id,
        spec: &'a CreatureSpec,
        lineup: &mut Lineup,
        budget: &mut Budget,
    ) -> Result<Self, OddsError> {
        let mut distinct = Vec::new();
        let mut places = FxHashMap::default();
        let mut branches = Branches::new(Weapons::Unseen);
        loop {
            budget.spend(ROLL_WORK)?;
            let stats = spec.roll_stats(&mut branches);
            lineup.cast(id, stats, most_health(spec));
            let place = *places.entry(lineup[id].clone()).or_insert(distinct.len());
            if place == distinct.len() {
                distinct.push((stats, 0.0));
                budget.hold(places.capacity() * size_of_val(&lineup[id]))?;
            }
            distinct[place].1 += branches.weight();
            if !branches.advance() {
                return Ok(Self { id, spec, distinct });
            }
        }
    }
}

impl<'a> Lineups<'a> {
    pub fn of(subject: &'a Subject, budget: &mut Budget) -> Result<Self, OddsError> {
        let mut lineup = subject.lineup();
        let (mut creatures, mut count, mut healths) = (Vec::new(), 1.0, 1.0);
        for (id, spec) in subject.uncast() {
            let rolls = Rolls::of(id, spec, &mut lineup, budget)?;
            count *= rolls.distinct.len() as f64;
            healths *= spec.health_range().count() as f64;
            budget.foresee(count * LINEUP_WORK.max(healths * ROLL_WORK as f64))?;
            creatures.push(rolls);
        }
        Ok(Self { subject, lineup, creatures, count: count as u64 })
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    /// Becomes the lineup of this number, with the most health that it can roll. Gives its chance.
    pub fn select(&mut self, mut number: u64) -> f64 {
        let mut chance = 1.0;
        for Rolls { id, spec, distinct } in &self.creatures {
            let (stats, its_chance) = distinct[(number % distinct.len() as u64) as usize];
            number /= distinct.len() as u64;
            self.lineup.cast(*id, stats, most_health(spec));
            chance *= its_chance;
        }
        chance
    }

    /// The first states of the selected lineup, whose chances add up to `chance`.
    pub fn starts(
        &mut self,
        chance: f64,
        graph: &mut Graph,
        budget: &mut Budget,
    ) -> Result<Starts, OddsError> {
        let round_limit = self.lineup.round_limit();
        let first = match self.subject {
            Subject::Scenario(scenario) => scenario.first(),
            Subject::Position(_, state) => return Ok(Starts::at(state, round_limit, graph)),
        };
        let mut nodes = Vec::new();
        let mut branches = Branches::new(graph.weapons());
        loop {
            for Rolls { id, spec, .. } in &self.creatures {
                self.lineup.cast(*id, None, spec.roll_health(&mut branches));
            }
            let state = State::begin(&self.lineup, first, &mut branches);
            nodes.push((graph.node_of(&state), (chance * branches.weight()).max(FLOOR)));
            budget.spend(4 * graph.branch_work())?;
            budget.hold(graph.bytes() + size_of_val(&*nodes))?;
            if !branches.advance() {
                return Ok(Starts { nodes, round: 1, round_limit });
            }
        }
    }
}

impl Starts {
    pub fn at(state: &State, round_limit: u32, graph: &mut Graph) -> Self {
        Self { nodes: vec![(graph.node_of(state), 1.0)], round: state.round(), round_limit }
    }
}
