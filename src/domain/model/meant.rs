//! What a scenario means where it does not say.

use super::member::{Member, Who};
use super::moves::{Check, MoveSpec, limits};
use super::scenario::{Scenario, ScenarioBuilder};
use super::traits::Traits;
use super::wave::TurnOrder;

impl Traits {
    pub(crate) fn stated_initiative(&self) -> Option<i32> {
        (self.states_initiative || self.initiative != 0).then_some(self.initiative)
    }

    pub(crate) fn state_initiative(&mut self, bonus: Option<i32>) {
        (self.initiative, self.states_initiative) = (bonus.unwrap_or(0), bonus == Some(0));
    }
}

impl Member {
    fn has_initiative(&self) -> bool {
        let traits = self.traits();
        let is_from_a_stat_block = traits.challenge.is_some() || !traits.left_out.is_empty();
        traits.stated_initiative().is_some() || is_from_a_stat_block
    }

    fn rolls_to_hit(&self) -> bool {
        let all = self.traits().moves.iter().flatten().flat_map(MoveSpec::with_rows);
        all.filter_map(MoveSpec::act).any(|act| matches!(act.check, Check::ToHit { .. }))
    }
}

impl ScenarioBuilder {
    /// The order that it states. Else it is by initiative if anyone has that, and else by a coin.
    pub(crate) fn order(&self) -> TurnOrder {
        self.order.unwrap_or_else(|| match self.members().any(|(_, one)| one.has_initiative()) {
            true => TurnOrder::Initiative,
            false => TurnOrder::Coin,
        })
    }

    /// Among attacks that roll a d20, an armor class with no durability can only be that of a d20 game.
    pub(super) fn settle_armor_classes(&mut self) {
        if !self.members().any(|(_, member)| member.rolls_to_hit()) {
            return;
        }
        let later = self.waves.iter_mut().flat_map(|wave| &mut wave.foes);
        for member in self.sides.iter_mut().flatten().chain(later) {
            let Who::Hero(hero) = &mut member.who else { continue };
            let (mut armor, dodge) = (hero.armor().clone(), hero.traits().dodge);
            if armor.durability() == 0 && limits::AC.contains(&armor.armor_class().into()) {
                hero.traits_mut().set_ac(armor.armor_class());
                hero.traits_mut().dodge = hero.traits().dodge.max(dodge);
                armor.set_armor_class(0);
                hero.set_armor(armor);
            }
        }
    }
}

impl Scenario {
    /// The same, with its order of turns stated.
    pub(crate) fn stating_order(&self) -> Self {
        let mut stating = self.clone();
        stating.0.order = Some(self.order());
        stating
    }
}

/// Two are the same fight whether their order is stated or follows from who fights.
impl PartialEq for Scenario {
    fn eq(&self, other: &Self) -> bool {
        match self.stated_order() == other.stated_order() {
            true => self.0 == other.0,
            false => self.stating_order().0 == other.stating_order().0,
        }
    }
}
