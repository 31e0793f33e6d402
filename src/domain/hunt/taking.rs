//! Which rewards a party can take, which would do it any good, and what each does to it.

use super::boon::Boon;
use super::changes::Changes;
use super::offer::Offer;
use super::party::Party;
use super::reward::{Named, Reward};
use super::rulebook::{Bearers, Need, Relic, Rulebook};
use super::slots::{known_moves, knows};
use crate::domain::classic::armor::{PROPERTY_LIMIT, Property};
use crate::domain::model::battlefield::Range;
use crate::domain::model::moves::{Act, MoveSpec, Step};
use crate::domain::model::player::Player;

/// What its moves do, and those that its rules make.
pub(super) fn acts(member: &Player) -> impl Iterator<Item = &Act> + Clone {
    let made = member.traits().rules.iter().filter_map(|rule| match &rule.makes {
        Some(Step::Row(spec)) => Some(&**spec),
        _ => None,
    });
    member.traits().moves.iter().flatten().chain(made).filter_map(MoveSpec::act)
}

pub(super) fn inflicts(party: &[Player], condition: &str) -> bool {
    party
        .iter()
        .flat_map(acts)
        .flat_map(Act::inflictions)
        .any(|it| it.condition.name() == condition)
}

impl Party {
    /// The party as it would be with `offer`, if it can take all of that, and before any gamble.
    /// It may then know more moves than it has slots.
    pub fn with(&self, offer: &Offer, rules: &Rulebook) -> Option<Self> {
        offer.rewards.iter().try_fold(self.clone(), |mut party, reward| {
            party.can_take(reward, rules).then(|| party.take(reward, rules))?;
            Some(party)
        })
    }

    /// Whether `reward` is possible, or as a price can be paid.
    pub(super) fn can_take(&self, reward: &Reward, rules: &Rulebook) -> bool {
        let (hero, armor) = (self.hero(), self.hero().armor());
        match reward {
            Reward::Boon(boon, _) => boon.is_of_use(hero),
            Reward::Toll(toll, amount) => toll.can_pay(*amount, hero),
            Reward::Pay(silver) => *silver <= self.silver,
            Reward::Heal(_) | Reward::Treasure(_) => true,
            Reward::Plating(new) => new.armor_class() > armor.armor_class(),
            Reward::Charm(weakness) => {
                !armor.has_property(weakness) && armor.properties().len() < PROPERTY_LIMIT
            }
            Reward::Named(named, name) => self.suits(*named, name, rules),
            Reward::Draw(_) => false,
        }
    }

    fn suits(&self, named: Named, name: &str, rules: &Rulebook) -> bool {
        let has = |member: &Player| known_moves(member).any(|spec| spec.name() == name);
        let carried = self.relics.iter().find(|relic| relic.quirk.name == name);
        let member = self.members.iter().find(|member| member.name() == name);
        match named {
            Named::Learn => rules.move_named(name).is_some() && !knows(self.hero(), name),
            Named::Upgrade => rules.upgrade_of(name).is_some() && self.members.iter().any(has),
            Named::Relic => carried.is_none() && rules.relic(name).is_some(),
            Named::Recruit => {
                self.companions().len() < rules.terms.most_companions as usize
                    && rules.companion(name).is_some()
                    && self.history(name).is_none()
            }
            Named::Wear => {
                rules.content.armor(name).is_some() && self.hero().armor().kind() != name
            }
            Named::Tend => member.is_some_and(|member| !self.scars(member).is_empty()),
            Named::Lift => carried.is_some_and(|it| it.is_curse),
            Named::Forget => knows(self.hero(), name),
            Named::GiveRelic => {
                carried.is_some_and(|it| !it.is_curse && it.quirk.changes.slots == 0)
            }
            Named::Dismiss => self.companions().iter().any(|member| member.name() == name),
        }
    }

    /// Whether `reward` would change anything as the party stands.
    pub(super) fn gains_by(&self, reward: &Reward, rules: &Rulebook) -> bool {
        match reward {
            Reward::Heal(_) => self.vigor() < 100,
            Reward::Named(Named::Relic, name) => {
                rules.relic(name).is_some_and(|relic| self.feels(relic, rules))
            }
            _ => true,
        }
    }

    fn feels(&self, relic: &Relic, rules: &Rulebook) -> bool {
        let (party, changes) = (self.fielded(), &relic.quirk.changes);
        let bearers = party.iter().enumerate().filter(|it| relic.bearers.includes(it.0));
        let mut bearers = bearers.map(|(_, member)| member);
        let any = |test: fn(&Act) -> bool| bearers.clone().flat_map(acts).any(test);
        let is_met = |need: &Need| match need {
            Need::Company => party.len() > 1,
            Need::Melee => any(|act| act.range == Some(Range::Melee)),
            Need::Ranged => any(|act| act.range == Some(Range::Ranged)),
            Need::Quick => bearers.clone().flat_map(known_moves).any(|spec| spec.quick),
            Need::QuickBlow => (bearers.clone().flat_map(known_moves))
                .any(|spec| spec.quick && spec.act().is_some_and(|act| !act.damage.is_empty())),
            Need::Ward => any(|act| act.ward.is_some()),
            Need::Burning => inflicts(&party, "burning"),
        };
        let needs_company = relic.bearers == Bearers::Companions || changes.ally_targets > 0;
        let mut needs = relic.needs.iter().chain(needs_company.then_some(&Need::Company));
        let is_adjusted = |member: &Player| {
            let mut traits = member.traits().clone();
            changes.adjust(&mut traits);
            traits != *member.traits()
        };
        let Changes { rules: rows, moves, mend, slots, .. } = changes;
        let mends = *mend > 0 || *mend < 0 && self.mend(rules) > 0;
        needs.all(is_met)
            && (!rows.is_empty()
                || !moves.is_empty()
                || mends
                || *slots != 0
                || bearers.any(is_adjusted))
    }

    /// Takes a reward that [`Party::can_take`].
    pub(super) fn take(&mut self, reward: &Reward, rules: &Rulebook) {
        let hero = &mut self.members[0];
        match reward {
            Reward::Boon(boon, amount) => boon.grant(*amount, hero),
            Reward::Toll(toll, amount) => toll.take(*amount, hero),
            Reward::Pay(silver) => self.silver -= silver,
            Reward::Heal(percent) => self.heal(*percent),
            Reward::Treasure(silver) => {
                self.treasure = self.treasure.saturating_add(*silver);
                self.silver = self.silver.saturating_add(*silver);
            }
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

    fn take_named(&mut self, named: Named, name: &str, rules: &Rulebook) {
        let hero = &mut self.members[0];
        match named {
            Named::Learn => rules.teach(hero, name),
            Named::Forget => rules.unteach(hero, name),
            Named::Upgrade => self.members.iter_mut().for_each(|one| rules.upgrade(one, name)),
            Named::Relic => self.relics.extend(rules.relic(name).cloned()),
            Named::GiveRelic | Named::Lift => self.relics.retain(|it| it.quirk.name != name),
            Named::Recruit => {
                rules.companion(name).into_iter().for_each(|joins| self.join(joins.hero.clone()));
            }
            Named::Dismiss => self.members.extract_if(1.., |it| it.name() == name).for_each(drop),
            Named::Tend => {
                let own = self.histories.iter_mut().filter(|history| history.name == name);
                own.for_each(|history| history.scars.clear());
            }
            Named::Wear => {
                let Some(mut new) = rules.content.armor(name).cloned() else { return };
                let (old, keeps) = (hero.armor(), rules.terms.keeps_charms);
                let as_made = rules.content.armor(old.kind()).filter(|_| keeps).unwrap_or(old);
                for charm in old.properties().iter().filter(|it| !as_made.has_property(it.name())) {
                    if !new.has_property(charm.name()) && new.properties().len() < PROPERTY_LIMIT {
                        new.add_property(charm.clone());
                    }
                }
                hero.set_armor(new);
            }
        }
    }
}
