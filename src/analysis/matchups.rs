//! Each of some groups against each of some others.

use super::cancel::Cancel;
use super::find_odds::odds;
use super::odds::{Odds, OddsError};
use super::options::OddsOptions;
use crate::domain::model::party::Party;
use crate::domain::model::scenario::{Scenario, ScenarioBuilder, ScenarioError};
use crate::domain::parallel::try_in_order;

#[derive(Debug, Clone, PartialEq)]
pub struct Matchups {
    /// The names of the groups on each side.
    pub names: [Vec<String>; 2],
    /// Row by row, with a row for each group of the party.
    scenarios: Vec<Scenario>,
}

impl Matchups {
    /// Each pair fights on the `terms` of this scenario, in one wave.
    pub fn new(terms: &ScenarioBuilder, sides: [&[Party]; 2]) -> Result<Self, ScenarioError> {
        let pairs = sides[0].iter().flat_map(|one| sides[1].iter().map(move |other| [one, other]));
        let scenarios = pairs.map(|pair| {
            let sides = pair.map(|group| group.members.clone());
            let ScenarioBuilder { order, round_limit, circumstances, .. } = *terms;
            ScenarioBuilder { sides, order, round_limit, circumstances, ..Default::default() }
                .build()
        });
        let names = sides.map(|groups| groups.iter().map(|group| group.name.clone()).collect());
        Ok(Self { names, scenarios: scenarios.collect::<Result<_, _>>()? })
    }

    pub fn scenarios(&self) -> &[Scenario] {
        &self.scenarios
    }

    /// The odds of each pair. `progress` is told the share that is done.
    pub fn odds(
        &self,
        options: &OddsOptions,
        cancel: &Cancel,
        mut progress: impl FnMut(f64),
    ) -> Result<Vec<Odds>, OddsError> {
        let (threads, count) = (options.thread_count(), self.scenarios.len());
        let options = options.threads(threads.div_ceil(count.max(1)));
        let find = |at: usize| odds(&self.scenarios[at].clone().into(), &options, cancel, drop);
        let mut all = Vec::new();
        try_in_order(threads, count, find, |odds| {
            all.push(odds);
            progress(all.len() as f64 / count as f64);
        })?;
        Ok(all)
    }
}
