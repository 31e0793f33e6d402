//! A moment of a battle as a scenario that starts there.

use crate::domain::model::member::{Member, Who};
use crate::domain::model::scenario::Scenario;

impl Member {
    /// A single one of it, under this name.
    pub(crate) fn renamed(&self, name: &str) -> Self {
        let mut member = self.clone().times(1);
        match &mut member.who {
            Who::Hero(hero) => hero.set_name(name),
            Who::Creature(spec) => spec.name = Some(name.to_owned()),
        }
        member
    }

    /// As if nothing had happened to it yet.
    pub(crate) fn rested(&self) -> Self {
        let mut member = self.clone();
        (member.traits_mut().so_far, member.traits_mut().arrives) = (Default::default(), 1);
        if let Who::Hero(hero) = &mut member.who {
            hero.set_hit_points(hero.max_hit_points());
        }
        member
    }
}

impl Scenario {
    /// For each combatant, whether it is listed, and not one whom a move can bring.
    pub(crate) fn are_listed(&self) -> impl Iterator<Item = bool> {
        self.groups().flat_map(|(_, listed, reserves)| {
            let reserves = reserves.iter().map(|it| (&it.member, false));
            let all = listed.iter().map(|it| (it, true)).chain(reserves);
            all.flat_map(|(it, is_listed)| std::iter::repeat_n(is_listed, it.count() as usize))
        })
    }
}
