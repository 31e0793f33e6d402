//! Which of the rules a lineup can come to use. The sampler plays it by a copy of the engine that
//! is compiled without the others, so a new rule has to be named here.

use super::compiled::{CompiledAct, CompiledMove, Does};
use super::lineup::Lineup;
use super::profile::Profile;
use crate::domain::model::member::Member;
use crate::domain::model::moves::Aim;
use crate::domain::model::traits::Tactic;

/// Whether it has only the basic moves, and no trait that matters to those.
pub fn is_basic(member: &Member) -> bool {
    let traits = member.traits();
    traits.moves.is_none()
        && traits.regeneration + traits.relentless == 0
        && !(traits.pack_tactics || traits.death_saves || traits.fortitude)
}

impl Lineup {
    /// Whether it uses only what most fights at a table do: attack rolls, saves, riders, healing,
    /// resistances, limits, death saves, and conditions that give an edge or take a turn.
    pub fn is_common(&self) -> bool {
        let sets = self.sets();
        let [attacking, attacked, damaged] = sets.ends_on;
        let rare_conditions =
            sets.deals | sets.takes | sets.shifts | sets.taunts | sets.held | sets.gripped;
        rare_conditions | sets.harm | attacking | attacked | damaged == 0
            && self.unrolled().iter().all(|creature| !creature.rolls_stats)
            && self
                .ids()
                .all(|id| is_common(&self[id]) && self.fresh()[id.index()].rolled.weakness == 0)
    }
}

fn is_common(profile: &Profile) -> bool {
    let kit = &profile.kit;
    profile.tactic == Tactic::Standard
        && kit.regeneration == 0
        && !(kit.fortitude || kit.relentless.is_some() || kit.magic_weapons)
        && kit.pools.iter().all(|pool| !pool.refreshes)
        && kit.moves.iter().all(is_common_move)
}

fn is_common_move(own: &CompiledMove) -> bool {
    let is_common = |does: &Does| does.act().is_some_and(is_common_act);
    own.trigger.is_none()
        && !own.concentration
        && own.steps.iter().all(|step| step.needs.is_empty() && is_common(&step.does))
}

fn is_common_act(act: &CompiledAct) -> bool {
    let hurts =
        !act.damage.is_empty() || act.rider.as_ref().is_some_and(|it| !it.damage.is_empty());
    (act.aim == Aim::Enemy || !hurts)
        && (act.drain, act.exploits.0) == (0, 0)
        && !(act.ward.is_some() || act.gains.is_some() || act.withers.is_some())
}
