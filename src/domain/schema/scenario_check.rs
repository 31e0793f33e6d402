//! What keeps two sides from fighting.

use super::keys::{SCENARIO, WAVE};
use super::member_check::unknown;
use crate::domain::model::fault::MemberFault;
use crate::domain::model::member::Member;
use crate::domain::model::moves::FlawCause;
use crate::domain::model::moves::check::Checked;
use crate::domain::model::scenario::{
    CONDITION_LIMIT, ROUND_LIMITS, Scenario, ScenarioBuilder, ScenarioFault, WAVE_LIMIT,
};
use crate::domain::model::side::{SIDE_LIMIT, Side};
use crate::domain::model::under_way::StartingPoint;
use crate::domain::text::{check_label, printable, same_name};

impl ScenarioBuilder {
    pub(crate) fn check(&self) -> Result<(), ScenarioFault> {
        check_label(&self.name).map_err(ScenarioFault::Name)?;
        if !ROUND_LIMITS.contains(&self.round_limit.into()) {
            return Err(ScenarioFault::RoundLimit);
        }
        SCENARIO.check(self).map_err(ScenarioFault::Term)?;
        for side in Side::BOTH {
            check_side(side, &self.sides[side as usize])?;
        }
        if self.waves.len() >= WAVE_LIMIT {
            return Err(ScenarioFault::TooManyWaves);
        }
        for (wave, number) in self.waves.iter().zip(2..) {
            (WAVE.check(wave).map_err(ScenarioFault::Term))
                .and_then(|()| check_side(Side::Foes, &wave.foes))
                .map_err(|fault| ScenarioFault::Wave { number, fault: fault.into() })?;
        }
        if self.conditions().len() > CONDITION_LIMIT {
            return Err(ScenarioFault::TooManyConditions);
        }
        Ok(())
    }
}

impl Scenario {
    /// Holds the names of a battle under way to those who fight in it.
    pub(crate) fn check_start(&self) -> Checked {
        let StartingPoint { order, turn, round } = self.start();
        let borne = self.entries().flat_map(|member| &member.traits().so_far.conditions);
        let sources = Vec::from_iter(borne.filter_map(|it| it.source.as_ref()));
        if round.is_some_and(|round| round > self.round_limit()) {
            let rule = format!("must be at most the round limit, {}", self.round_limit());
            return Err(FlawCause::Said(rule).at("round"));
        }
        if order.is_empty() && turn.is_none() && sources.is_empty() {
            return Ok(());
        }
        let all = self.combatant_names();
        // For each of the first wave, whether it is listed. One who is yet to be summoned is not.
        let listed = Vec::from_iter(self.groups().take(2).flat_map(|(_, listed, reserves)| {
            let each = listed.iter().map(|it| (true, it));
            let each = each.chain(reserves.iter().map(|it| (false, &it.member)));
            each.flat_map(|(is_listed, it)| std::iter::repeat_n(is_listed, it.count() as usize))
        }));
        let first = &all[..listed.len()];
        let named = order.iter().map(|it| ("order", it, first));
        let named = named.chain(turn.iter().map(|it| ("turn", it, first)));
        for (key, name, known) in
            named.chain(sources.into_iter().map(|it| ("source", it, &all[..])))
        {
            if !known.iter().any(|own| same_name(own, name)) {
                return Err(unknown(
                    key,
                    name,
                    "a combatant here",
                    known.iter().map(String::as_str),
                ));
            }
        }
        let times = |name, among: &[String]| among.iter().filter(|it| same_name(it, name)).count();
        for (name, is_listed) in first.iter().zip(listed).filter(|_| !order.is_empty()) {
            let cause = match times(name, order) {
                0 if is_listed => FlawCause::Said(format!("leaves out \"{}\"", printable(name))),
                count if count > times(name, first) => FlawCause::Twice(printable(name)),
                _ => continue,
            };
            return Err(cause.at("order"));
        }
        Ok(())
    }
}

fn check_side(side: Side, members: &[Member]) -> Result<(), ScenarioFault> {
    for (place, member) in members.iter().enumerate() {
        // The dead may lie among the living, in a battle under way.
        let is_last = place + 1 == members.len() && members.iter().all(Member::starts_dead);
        let checked = member.check().and(if is_last { Err(MemberFault::Dead) } else { Ok(()) });
        checked.map_err(|fault| {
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
