//! What keeps two sides from fighting.

use crate::domain::model::member::Member;
use crate::domain::model::scenario::{
    CONDITION_LIMIT, ROUND_LIMITS, ScenarioBuilder, ScenarioFault, WAVE_LIMIT,
};
use crate::domain::model::side::{SIDE_LIMIT, Side};
use crate::domain::text::{check_label, printable};

impl ScenarioBuilder {
    pub(crate) fn check(&self) -> Result<(), ScenarioFault> {
        check_label(&self.name).map_err(ScenarioFault::Name)?;
        if !ROUND_LIMITS.contains(&self.round_limit.into()) {
            return Err(ScenarioFault::RoundLimit);
        }
        for side in Side::BOTH {
            check_side(side, &self.sides[side as usize])?;
        }
        if self.waves.len() >= WAVE_LIMIT {
            return Err(ScenarioFault::TooManyWaves);
        }
        for (wave, number) in self.waves.iter().zip(2..) {
            check_side(Side::Foes, &wave.foes)
                .map_err(|fault| ScenarioFault::Wave { number, fault: fault.into() })?;
        }
        if self.conditions().len() > CONDITION_LIMIT {
            return Err(ScenarioFault::TooManyConditions);
        }
        Ok(())
    }
}

fn check_side(side: Side, members: &[Member]) -> Result<(), ScenarioFault> {
    for (place, member) in members.iter().enumerate() {
        member.check().map_err(|fault| {
            let name = printable(member.name());
            ScenarioFault::Member { side, place, name, fault }
        })?;
    }
    match members.iter().map(Member::turns_per_round).sum() {
        0 => Err(ScenarioFault::EmptySide(side)),
        count if count > SIDE_LIMIT.into() => Err(ScenarioFault::CrowdedSide { side, count }),
        _ => Ok(()),
    }
}
