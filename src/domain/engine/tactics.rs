//! What a combatant may do, and what it does when left to itself.

use super::event::{Action, Id};
use super::lineup::Lineup;
use super::state::State;
use crate::domain::chance::Chance;
use crate::domain::fighter::lacks_spell;
use crate::domain::traits::{Tactic, Targeting};

impl State {
    /// Whether the combatant whose turn it is may take `action`.
    #[inline(always)]
    pub fn allows(&self, lineup: &Lineup, action: Action) -> bool {
        let (profile, status) = (&lineup[self.actor()], &self[self.actor()]);
        let is_living_enemy = |id: Id| {
            id.index() < lineup.size() && lineup[id].side != profile.side && self[id].is_alive()
        };
        match action {
            Action::Attack(target) => is_living_enemy(target),
            Action::Prepare => lacks_spell(profile.has_spell, status.spell_prepared),
            Action::Expose(target) => is_living_enemy(target) && self.can_expose(lineup, target),
            Action::Guard => profile.is_hero,
            Action::Drink => status.potions > 0 && status.hit_points < profile.max_hit_points,
        }
    }

    #[inline(always)]
    fn can_expose(&self, lineup: &Lineup, living_enemy: Id) -> bool {
        lineup[self.actor()].exposes && !self[living_enemy].exposed && !lineup[living_enemy].is_hero
    }

    /// Everything that the combatant whose turn it is may do, with Guard last.
    pub fn legal_actions<'a>(&'a self, lineup: &'a Lineup) -> impl Iterator<Item = Action> + 'a {
        let enemies = self.living(lineup[self.actor()].side.enemy()).iter().copied();
        let aimed = enemies.clone().map(Action::Attack).chain(enemies.map(Action::Expose));
        aimed
            .chain([Action::Prepare, Action::Drink, Action::Guard])
            .filter(|action| self.allows(lineup, *action))
    }

    /// Automatic play's choice.
    #[inline(always)]
    pub fn automatic_action(&self, lineup: &Lineup, chance: &mut impl Chance) -> Action {
        let profile = &lineup[self.actor()];
        let thinks = profile.tactic == Tactic::Standard;
        if thinks {
            let status = &self[self.actor()];
            if status.potions > 0 && 4 * status.hit_points <= profile.max_hit_points {
                return Action::Drink;
            }
            if self.allows(lineup, Action::Prepare) {
                return Action::Prepare;
            }
        }
        let target = self.automatic_target(lineup, chance);
        if thinks && self.can_expose(lineup, target) {
            Action::Expose(target)
        } else {
            Action::Attack(target)
        }
    }

    #[inline(always)]
    pub(super) fn automatic_target(&self, lineup: &Lineup, chance: &mut impl Chance) -> Id {
        let profile = &lineup[self.actor()];
        let enemies = self.living(profile.side.enemy());
        match profile.targeting {
            Targeting::Weakest => self.weakest(profile.side.enemy()),
            Targeting::First => enemies[0],
            Targeting::Last => enemies[enemies.len() - 1],
            Targeting::Strongest => {
                *enemies.iter().rev().max_by_key(|id| self[**id].toughness()).unwrap_or(&enemies[0])
            }
            Targeting::Random => enemies[chance.below(enemies.len() as u32) as usize],
        }
    }
}
