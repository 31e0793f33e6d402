//! The hero, its companions and its relics, between battles.

use super::bends::{Bends, grown};
use super::boon::Boon;
use super::reward::{Named, Reward};
use super::rules::{Relic, Rules, Whom};
use super::slots::{known_moves, knows};
use crate::domain::battle::Battle;
use crate::domain::classic::armor::{PROPERTY_LIMIT, Property};
use crate::domain::model::player::Player;
use crate::domain::text::same_name;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Party {
    /// The hero comes first. None has the effects of relics yet.
    members: Vec<Player>,
    relics: Vec<Relic>,
    /// What the moon does to all of them.
    burdens: Vec<Bends>,
    /// Everyone who has joined, whether or not it is still here.
    met: Vec<String>,
    treasure: u32,
}

impl Party {
    pub(super) fn new(hero: Player, burdens: Vec<Bends>) -> Self {
        let met = vec![hero.name().to_owned()];
        Self { members: vec![hero], relics: Vec::new(), burdens, met, treasure: 0 }
    }

    pub fn hero(&self) -> &Player {
        &self.members[0]
    }

    pub fn members(&self) -> &[Player] {
        &self.members
    }

    pub fn companions(&self) -> &[Player] {
        &self.members[1..]
    }

    pub fn relics(&self) -> &[Relic] {
        &self.relics
    }

    pub(super) fn treasure(&self) -> u32 {
        self.treasure
    }

    fn bends_of(&self, place: usize) -> impl Iterator<Item = &Bends> + Clone {
        let relics = self.relics.iter().filter(move |relic| relic.whom.includes(place));
        relics.map(|relic| &relic.bends).chain(&self.burdens)
    }

    /// Each member as it enters a battle, with its rules bent.
    pub fn fielded(&self) -> Vec<Player> {
        let field = |(place, member): (usize, &Player)| {
            let mut member = member.clone();
            self.bends_of(place).for_each(|bends| bends.lend_moves(member.traits_mut()));
            self.bends_of(place).for_each(|bends| bends.bend(member.traits_mut()));
            member
        };
        self.members.iter().enumerate().map(field).collect()
    }

    pub fn slots(&self, rules: &Rules) -> usize {
        rules.terms.slots.saturating_add_signed(self.bends_of(0).map(|it| it.slots).sum()) as usize
    }

    pub fn has_free_slot(&self, rules: &Rules) -> bool {
        known_moves(self.hero()).count() < self.slots(rules)
    }

    /// The percent of its maximum that each regains after a night.
    pub fn mend(&self, rules: &Rules) -> u32 {
        rules.terms.mend.saturating_add_signed(self.bends_of(0).map(|it| it.mend).sum())
    }

    pub(super) fn heal(&mut self, percent: u32) {
        for member in &mut self.members {
            let healed = grown(member.max_hit_points(), percent as i32 - 100);
            member.set_hit_points_left(member.hit_points().saturating_add(healed));
        }
    }

    /// Takes on the wounds of a battle that is over, and gives the names of the companions who
    /// died. Unless the battle was lost, the hero and the down get up.
    pub(super) fn come_from(
        &mut self,
        battle: &Battle,
        is_lost: bool,
        rules: &Rules,
    ) -> Vec<String> {
        for (place, member) in self.members.iter_mut().enumerate() {
            let Some(after) = battle.hero(place) else { continue };
            let gets_up = !is_lost && (place == 0 || battle.is_alive(place) == Some(true));
            member.set_hit_points_left(after.hit_points().max(gets_up.into()));
            member.set_potions(after.potions());
            if !rules.terms.patches_armor {
                member.armor_mut().set_durability(after.armor().durability());
            }
        }
        let dead = self.members.extract_if(1.., |member| !member.is_alive());
        dead.map(|member| member.name().to_owned()).collect()
    }

    /// Whether `reward` would do anything, or as a price can be paid.
    pub fn can_take(&self, reward: &Reward, rules: &Rules) -> bool {
        let (hero, armor) = (self.hero(), self.hero().armor());
        match reward {
            Reward::Boon(boon, _) => boon.is_of_use(hero),
            Reward::Toll(toll, amount) => toll.can_pay(*amount, hero),
            Reward::Heal(_) | Reward::Treasure(_) => true,
            Reward::Plating(new) => new.armor_class() > armor.armor_class(),
            Reward::Charm(weakness) => {
                !armor.has_property(weakness) && armor.properties().len() < PROPERTY_LIMIT
            }
            Reward::Named(named, name) => self.suits(*named, name, rules),
            Reward::Draw(_) => false,
        }
    }

    fn suits(&self, named: Named, name: &str, rules: &Rules) -> bool {
        let has = |member: &Player| known_moves(member).any(|spec| spec.name() == name);
        let carried = self.relics.iter().find(|relic| relic.name == name);
        match named {
            Named::Learn => rules.move_named(name).is_some() && !knows(self.hero(), name),
            Named::Upgrade => rules.upgrade_of(name).is_some() && self.members.iter().any(has),
            Named::Relic => carried.is_none() && rules.relic(name).is_some_and(|it| self.feels(it)),
            Named::Recruit => {
                self.companions().len() < rules.terms.most_companions as usize
                    && rules.companion(name).is_some()
                    && !self.met.iter().any(|met| same_name(met, name))
            }
            Named::Wear => {
                rules.content.armor(name).is_some() && self.hero().armor().kind() != name
            }
            Named::Forget => knows(self.hero(), name),
            Named::GiveRelic => carried.is_some_and(|it| !it.is_curse && it.bends.slots == 0),
            Named::Dismiss => self.companions().iter().any(|member| member.name() == name),
        }
    }

    /// Whether `relic` would change anything as the party stands.
    fn feels(&self, relic: &Relic) -> bool {
        let Bends { moves, mend, slots, ally_targets, .. } = &relic.bends;
        let needs_company = relic.whom == Whom::Companions || *ally_targets > 0;
        let mut bearers = self.members.iter().enumerate().filter(|it| relic.whom.includes(it.0));
        let is_bent = |(_, member): (usize, &Player)| {
            let mut traits = member.traits().clone();
            relic.bends.bend(&mut traits);
            traits != *member.traits()
        };
        !(needs_company && self.companions().is_empty())
            && (!moves.is_empty() || *mend != 0 || *slots != 0 || bearers.any(is_bent))
    }

    /// Takes a reward that [`Party::can_take`].
    pub(super) fn take(&mut self, reward: &Reward, rules: &Rules) {
        let hero = &mut self.members[0];
        match reward {
            Reward::Boon(boon, amount) => boon.grant(*amount, hero),
            Reward::Toll(toll, amount) => toll.take(*amount, hero),
            Reward::Heal(percent) => self.heal(*percent),
            Reward::Treasure(points) => self.treasure += points,
            Reward::Plating(new) => {
                hero.armor_mut().set_kind(new.kind());
                hero.armor_mut().set_armor_class(new.armor_class());
                Boon::Repair.grant(new.durability(), hero);
            }
            Reward::Charm(name) => {
                hero.armor_mut().add_property(Property { name: name.clone(), cover: 0 });
            }
            Reward::Named(named, name) => self.take_named(*named, name, rules),
            Reward::Draw(_) => {}
        }
    }

    fn take_named(&mut self, named: Named, name: &str, rules: &Rules) {
        let (hero, row) = (&mut self.members[0], rules.move_named(name));
        match named {
            Named::Learn => rules.exchange(hero, None, row),
            Named::Forget => {
                // The offer that it makes room for may have upgraded it.
                rules.exchange(hero, row, None);
                rules.exchange(hero, rules.upgrade_of(name), None);
            }
            Named::Upgrade => {
                for member in self.members.iter_mut().filter(|member| knows(member, name)) {
                    rules.exchange(member, rules.upgrade_of(name), None);
                    rules.exchange(member, row, rules.upgrade_of(name));
                }
            }
            Named::Relic => self.relics.extend(rules.relic(name).cloned()),
            Named::GiveRelic => self.relics.retain(|relic| relic.name != name),
            Named::Recruit => {
                self.met.push(name.to_owned());
                self.members.extend(rules.companion(name).map(|joins| joins.hero.clone()));
            }
            Named::Dismiss => self.members.extract_if(1.., |it| it.name() == name).for_each(drop),
            Named::Wear => {
                rules.content.armor(name).into_iter().for_each(|it| hero.set_armor(it.clone()))
            }
        }
    }
}
