//! What a stop lets the party choose from.

use super::party::Party;
use super::progress::Hunt;
use super::reward::{Named, Pile, Reward};
use super::rules::Rules;
use super::slots::known_moves;
use super::trail::Site;
use crate::domain::chance::derive_seed;
use crate::domain::model::moves::{Clause, MoveSpec, Whom};
use crate::domain::model::player::Player;

/// A stop shows no more offers than this.
const MOST_OFFERS: usize = 3;

/// One choice: its prices and its rewards, which come together.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Offer {
    /// What the party does. It is empty for the spoils of a quarry.
    pub label: String,
    pub rewards: Vec<Reward>,
}

impl From<Reward> for Offer {
    fn from(reward: Reward) -> Self {
        Self { label: String::new(), rewards: vec![reward] }
    }
}

impl Offer {
    /// The same offer, with a move given up to make room for the one that it teaches.
    pub fn forgetting(mut self, name: &str) -> Self {
        self.rewards.push(Reward::Named(Named::Forget, name.to_owned()));
        self
    }
}

/// Whether someone can inflict what `spec` waits for its target to have.
fn can_set_up(party: &[Player], spec: &MoveSpec) -> bool {
    let moves = party.iter().flat_map(|member| member.traits().moves.iter().flatten());
    let inflicted = || moves.clone().filter_map(MoveSpec::act).flat_map(|act| act.inflictions());
    spec.when.iter().flatten().all(|clause| match clause {
        Clause::Has(Whom::Target, name) => inflicted().any(|it| it.condition.name() == name),
        _ => true,
    })
}

impl Party {
    /// The party as it would be with `offer`, if it can take all of that. It may then know more
    /// moves than it has slots.
    pub fn with(&self, offer: &Offer, rules: &Rules) -> Option<Self> {
        offer.rewards.iter().try_fold(self.clone(), |mut party, reward| {
            party.can_take(reward, rules).then(|| party.take(reward, rules))?;
            Some(party)
        })
    }

    pub fn is_overfull(&self, rules: &Rules) -> bool {
        known_moves(self.hero()).count() > self.slots(rules)
    }

    /// Every name that a draw could come to.
    fn names<'a>(&'a self, named: Named, rules: &'a Rules) -> Vec<&'a str> {
        let moves = |member| known_moves(member).map(|spec| spec.name());
        let kit = rules.kit(self.hero().fighter().class().name());
        match named {
            Named::Learn => {
                let (names, party) = (kit.iter().flat_map(|kit| &kit.moves), self.fielded());
                let rows = names.filter_map(|name| rules.move_named(name));
                rows.filter(|spec| can_set_up(&party, spec)).map(MoveSpec::name).collect()
            }
            Named::Upgrade | Named::Forget => {
                let own = moves(self.hero()).any(|name| rules.upgrade_of(name).is_some());
                let members = if own { &self.members()[..1] } else { self.members() };
                members.iter().flat_map(moves).collect()
            }
            Named::Relic | Named::GiveRelic => {
                rules.relics.iter().filter(|it| !it.is_curse).map(|it| it.name.as_str()).collect()
            }
            Named::Recruit | Named::Dismiss => {
                rules.companions.iter().map(|one| one.hero.name()).collect()
            }
            Named::Wear => rules.found_armors.iter().map(|armor| armor.kind()).collect(),
        }
    }
}

impl Hunt {
    /// What the stop at this leg and lane offers the party as it stands. The same party is always
    /// offered the same, so it can be shown beforehand.
    pub fn offers_at(&self, leg: usize, lane: usize) -> Vec<Offer> {
        let listed: Vec<Offer> = match self.trail().stop(leg, lane).map(|stop| &stop.site) {
            Some(Site::Quarry(quarry)) => quarry.hoard.iter().cloned().map(Offer::from).collect(),
            Some(Site::Place(place)) => place.offers.clone(),
            None => Vec::new(),
        };
        let seed = derive_seed(self.trail().seed, (leg << 8 | lane) as u64);
        let mut shown: Vec<Offer> = Vec::new();
        for offer in listed {
            if shown.len() < MOST_OFFERS {
                shown.extend(self.reveal(offer, leg, seed, &shown));
            }
        }
        shown
    }

    /// `offer` with each draw made, so that it gives nothing that is `shown` already.
    fn reveal(&self, mut offer: Offer, leg: usize, seed: u64, shown: &[Offer]) -> Option<Offer> {
        let (mut party, rules) = (self.party().clone(), self.rules());
        let mut drawn: Vec<Reward> = shown.iter().flat_map(|it| it.rewards.clone()).collect();
        for reward in &mut offer.rewards {
            if let Reward::Draw(pile) = *reward {
                let is_price = matches!(pile, Pile::Of(named) if named.is_price());
                let is_new = |it: &Reward| is_price || !drawn.contains(it);
                let mut pile = self.pile(pile, &party, leg, seed).into_iter();
                *reward = pile.find(|it| is_new(it) && party.can_take(it, rules))?;
            }
            party.can_take(reward, rules).then(|| party.take(reward, rules))?;
            // What was just given up is not handed back.
            drawn.extend(match reward {
                Reward::Named(Named::Forget, name) => {
                    Some(Reward::Named(Named::Learn, name.clone()))
                }
                Reward::Named(Named::GiveRelic, name) => {
                    Some(Reward::Named(Named::Relic, name.clone()))
                }
                _ => None,
            });
        }
        Some(offer)
    }

    /// A pile, from the top down.
    fn pile(&self, pile: Pile, party: &Party, leg: usize, seed: u64) -> Vec<Reward> {
        let bane = self.trail().boss().and_then(|boss| boss.weakness());
        let charm = |weakness: &str| Reward::Charm(weakness.to_owned());
        match pile {
            Pile::Of(named) => {
                let mut names = party.names(named, self.rules());
                names
                    .sort_by_cached_key(|name| name.bytes().map(u64::from).fold(seed, derive_seed));
                names.into_iter().map(|name| Reward::Named(named, name.to_owned())).collect()
            }
            Pile::Bane => bane.into_iter().map(charm).collect(),
            Pile::Charm => {
                let creatures = self.trail().quarries_from(leg + 1).flat_map(|it| &it.creatures);
                let mut ahead: Vec<&str> = creatures.filter_map(|one| one.weakness()).collect();
                ahead.retain(|weakness| Some(*weakness) != bane);
                ahead.sort_unstable();
                let mut alike: Vec<&[&str]> = ahead.chunk_by(|a, b| a == b).collect();
                alike.sort_by_key(|alike| std::cmp::Reverse(alike.len()));
                alike.into_iter().map(|alike| charm(alike[0])).collect()
            }
        }
    }
}
