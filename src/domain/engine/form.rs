//! Which compiled form of the engine can play a lineup.
//!
//! The quicker forms are the same source with rules left out. Each check here keeps only what such a
//! form plays, and sees whether anything was lost. So whatever is added to the engine is left to the
//! full form until it is listed here.

use super::compiled::{CompiledAct, CompiledCondition, CompiledMove, CompiledStep, Does, Nature};
use super::lineup::{Form, Lineup, WaveLineup};
use super::profile::{Footing, Kit, Profile};
use crate::domain::model::moves::{Aim, Condition};
use crate::domain::model::scenario::Scenario;
use crate::domain::model::traits::Tactic;
use crate::domain::model::under_way::StartingPoint;
use crate::domain::model::wave::TurnOrder;

impl Form {
    pub(super) fn of(lineup: &Lineup, scenario: &Scenario) -> Self {
        let profiles = || lineup.ids().map(|id| &lineup[id]);
        let kits = || lineup.kits();
        let is_plain = *scenario.start() == StartingPoint::default()
            && !lineup.has_field()
            && !lineup.counts_rounds()
            && (0..lineup.wave_count()).map(|wave| lineup.wave(wave)).all(is_plain_wave)
            && profiles().all(is_plain_profile)
            && kits().all(is_plain_kit);
        let is_basic = lineup.wave_count() == 1
            && lineup.order() != TurnOrder::Initiative
            && lineup.tables().conditions.is_empty()
            && scenario.fielded().all(|(_, member)| member.traits().moves.is_none())
            && kits().all(|kit| !kit.death_saves);
        let is_common = || {
            lineup.tables().conditions.iter().all(is_common_condition)
                && lineup.tables().asked_of_turn == Default::default()
                && lineup.unrolled().iter().all(|creature| !creature.rolls_stats)
                && lineup.fresh().iter().all(|status| status.rolled.weakness == 0)
                && profiles().all(|profile| profile.tactic == Tactic::Standard)
                && kits().all(|kit| kit.pools.iter().all(|pool| !pool.refreshes))
                && kits().flat_map(|kit| &kit.moves).all(is_common_move)
        };
        match is_plain {
            true if is_basic => Self::Basic,
            true if is_common() => Self::Common,
            _ => Self::Full,
        }
    }
}

/// Whether `$whole` has nothing but defaults in the fields that are not listed.
macro_rules! has_only {
    ($whole:ident: $kind:ident { $($field:ident),* } else $blank:expr) => {
        *$whole == $kind { $($field: $whole.$field.clone(),)* ..$blank }
    };
}

fn is_plain_wave(wave: &WaveLineup) -> bool {
    has_only!(wave: WaveLineup { foes, rest, alternating, indoors } else WaveLineup::default())
}

fn is_plain_profile(profile: &Profile) -> bool {
    let footing = &profile.footing;
    !profile.tactic.weighs()
        && profile.is_played == profile.is_hero
        && has_only!(footing: Footing { holds, fell_first } else Footing::default())
}

fn is_plain_kit(kit: &Kit) -> bool {
    has_only!(kit: Kit {
        moves, listed, tried, lists, timed, pools, regains, saves, initiative, challenge, tags, elements,
        immune, resists, death_saves, parting_blow, block
    } else Kit::default())
}

fn is_common_condition(condition: &CompiledCondition) -> bool {
    let row = &condition.row;
    let blank = || Condition::new("");
    has_only!(row: Condition {
        name, attacks, attacked, attacked_from_afar, loses_turn, grounds, crits, fails_saves, bonus,
        no_healing, stacks
    } else blank())
        && condition.counters().eq([condition.timer, condition.until_save, condition.extra_stacks]
            .into_iter()
            .flatten())
}

fn is_common_move(own: &CompiledMove) -> bool {
    let is_common_step = |step: &CompiledStep| match step {
        CompiledStep { name: _, does: Does::Act(act), needs, pays: None } => {
            needs.is_empty() && is_common_act(act)
        }
        _ => false,
    };
    own.steps.iter().all(is_common_step)
        && has_only!(own: CompiledMove {
            name, steps, has_steps, aim, aid, reach, nature, quick, is_chosen, uses, spends, cooldown,
            recharge, when, needs, has_tests, has_limits, is_volley
        } else CompiledMove::default())
}

fn is_common_act(act: &CompiledAct) -> bool {
    let hurts =
        !act.damage.is_empty() || act.rider.as_ref().is_some_and(|it| !it.damage.is_empty());
    let nature = &act.nature;
    (act.aim == Aim::Enemy || !hurts)
        && has_only!(nature: Nature {
            tags, spell_level, quick, is_attack, magical, has_magical_part, elements
        } else Nature::default())
        && has_only!(act: CompiledAct {
            aim, reach, plain, nature, check, damage, shares_its_roll, does_more, heal, cures, inflicts, rider
        } else CompiledAct::default())
}
