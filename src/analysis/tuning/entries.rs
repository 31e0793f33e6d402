//! The entries of a side. The places of the foes run on through the later waves.

use crate::domain::model::member::Member;
use crate::domain::model::scenario::{Scenario, ScenarioBuilder, Side};

pub fn of_side(scenario: &Scenario, side: Side) -> impl Iterator<Item = &Member> {
    let waves = if side == Side::Foes { scenario.waves() } else { &[] };
    scenario.members(side).iter().chain(waves.iter().flat_map(|wave| &wave.foes))
}

pub fn at(scenario: &Scenario, side: Side, place: usize) -> Option<&Member> {
    of_side(scenario, side).nth(place)
}

/// The wave that an entry fights in, from 0, all who stand with it, and its place among them.
pub fn locate(scenario: &Scenario, side: Side, mut place: usize) -> (usize, &[Member], usize) {
    let (mut wave, mut company) = (0, scenario.members(side));
    for next in scenario.waves().iter().filter(|_| side == Side::Foes) {
        let Some(further) = place.checked_sub(company.len()) else { break };
        (wave, company, place) = (wave + 1, &next.foes, further);
    }
    (wave, company, place)
}

/// The list of a draft that holds the entries of this side and wave.
pub fn company_mut(draft: &mut ScenarioBuilder, side: Side, wave: usize) -> &mut Vec<Member> {
    match wave.checked_sub(1) {
        Some(later) => &mut draft.waves[later].foes,
        None => &mut draft.sides[side as usize],
    }
}

/// `foes.1`, or `wave.2.foes.1`. The first wave is number 1.
pub fn place_path(scenario: &Scenario, side: Side, place: usize) -> String {
    match locate(scenario, side, place) {
        (0, _, place) => format!("{}.{}", side.key(), place + 1),
        (wave, _, place) => format!("wave.{}.foes.{}", wave + 1, place + 1),
    }
}

/// A path without its letter case or the spaces around its parts, and with `_` for other spaces.
pub fn normal(path: &str) -> String {
    Vec::from_iter(path.split('.').map(crate::domain::text::fold)).join(".").replace(' ', "_")
}
