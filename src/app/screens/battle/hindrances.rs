//! Why a move cannot be made, and why it cannot be made on someone.

use super::BattleScreen;
use crate::domain::engine::{Action, CompiledMove, Id, OutOfReach, Phase};
use crate::domain::model::battlefield::{Range, Rank};
use crate::domain::model::moves::{Aim, MoveSpec};
use crate::domain::text::counted;
use crate::narration::explain::{need, pool_points};
use crate::narration::out_of_reach;

impl BattleScreen {
    /// Each standing enemy that a move of the actor cannot reach, and why.
    fn unreached(&self, own: &CompiledMove) -> Vec<(Id, OutOfReach)> {
        let (lineup, hero) = (self.battle.cast().lineup(), self.state.actor());
        let is_melee = own.aim == Aim::Enemy && own.nature.range == Some(Range::Melee);
        let enemies = self.state.standing(lineup[hero].side.enemy()).iter().filter(|_| is_melee);
        enemies.filter_map(|id| Some((*id, self.state.out_of_reach(lineup, hero, *id)?))).collect()
    }

    /// The same for the move of `action`.
    pub(super) fn beyond_reach(&self, action: Action) -> Vec<(Id, OutOfReach)> {
        self.own_move(action).map(|own| self.unreached(own)).unwrap_or_default()
    }

    /// `Mage is behind the line, and Imp is in the air`.
    pub(super) fn reach_in_words(&self, unreached: &[(Id, OutOfReach)]) -> Option<String> {
        let mut firsts = unreached.to_vec();
        firsts.dedup_by_key(|(_, why)| *why);
        let words = firsts
            .iter()
            .take(2)
            .map(|(id, why)| format!("{} {}", self.battle.cast()[*id].name, out_of_reach(*why)));
        Some(Vec::from_iter(words).join(", and ")).filter(|words| !words.is_empty())
    }

    /// Of a move that anyone may have.
    pub(super) fn common_hindrance(&self, kind: Action) -> &'static str {
        let (lineup, now) = (self.battle.cast().lineup(), &self.state[self.state.actor()]);
        match kind {
            Action::Attack(_) => "nobody in reach",
            Action::Expose(_) => "nobody left to expose",
            Action::Prepare => "it is ready",
            Action::Drink if now.potions == 0 => "none left",
            Action::Drink => "nothing to heal",
            _ if kind.is_shift() && !self.state.can_shift(lineup) => "once a turn",
            Action::FallBack if now.rank == Rank::Back => "you are at the back",
            Action::FallBack => "nobody else holds the front",
            _ => "nobody is behind their line",
        }
    }

    pub(super) fn hindrance(&self, own: &CompiledMove, spec: Option<&MoveSpec>) -> String {
        let (lineup, state, hero) = (self.battle.cast().lineup(), &self.state, self.state.actor());
        let can_pay = |it: &CompiledMove| {
            it.spends.is_none_or(|cost| state.pool_points(lineup, hero, cost.pool) >= cost.points)
        };
        let is_paid =
            can_pay(own) || own.larger.iter().any(|slot| can_pay(lineup[hero].own_move(*slot)));
        let (enemies, unreached) = (state.standing(lineup[hero].side.enemy()), self.unreached(own));
        let target = enemies.first().copied().filter(|_| own.aim == Aim::Enemy).unwrap_or(hero);
        if own.uses.is_some_and(|uses| state.counter(lineup, hero, uses) == 0) {
            "used up".into()
        } else if let turns @ 1.. = state.turns_until_ready(lineup, hero, own) {
            match own.cooldown.filter(|(_, rest)| *rest > 0 && turns == rest + 1) {
                Some((_, rest)) => format!("just made: it rests for {}", counted(rest, "turn")),
                None => format!("ready in {}", counted(turns, "turn")),
            }
        } else if let Some(cost) = own.spends.filter(|_| !is_paid) {
            format!(
                "needs {}",
                pool_points(
                    cost.points.into(),
                    &lineup[hero].kit.pools[usize::from(cost.pool)].name
                )
            )
        } else if state.is_recharging(lineup, hero, own) {
            "waits to recharge".into()
        } else if let Some(why) =
            self.reach_in_words(&unreached).filter(|_| unreached.len() == enemies.len())
        {
            format!("out of reach: {why}")
        } else if let Some(rule) = state.forbids(lineup, hero, &own.nature, target) {
            format!("barred by {}", rule.name)
        } else if own.quick && state.clock().phase == Phase::Main {
            "one quick move a turn".into()
        } else if let Some(spec) = spec.filter(|spec| !spec.needs.is_empty()) {
            Vec::from_iter(spec.needs.iter().map(need)).join(", ")
        } else {
            "nobody to make it on".into()
        }
    }
}
