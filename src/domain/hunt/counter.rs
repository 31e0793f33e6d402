//! Draws the offers of a stop, and leaves out those that would do nothing.

use super::offer::Offer;
use super::party::Party;
use super::reward::{Named, Pile, Reward};
use super::rulebook::Rulebook;
use super::slots::known_moves;
use super::taking::inflicts;
use super::trail::{Site, Trail};
use crate::domain::chance::derive_seed;
use crate::domain::model::moves::{Clause, MoveSpec, Whom};
use crate::domain::model::player::Player;
use crate::domain::sorting::Order as _;

/// A stop shows no more offers than this.
const MOST_OFFERS: usize = 3;

/// Whether someone can inflict what `spec` waits for its target to have.
fn can_set_up(party: &[Player], spec: &MoveSpec) -> bool {
    spec.when.iter().flatten().chain(&spec.needs).all(|clause| match clause {
        Clause::Has(Whom::Target, name) => inflicts(party, name),
        _ => true,
    })
}

impl Party {
    /// The moves that the hero can give up and still have a use for its pool.
    pub fn forgettable(&self) -> Vec<&str> {
        let known = known_moves(self.hero());
        let spenders = known.clone().filter(|spec| spec.limits.spends.is_some()).count();
        known
            .filter(|spec| spenders > 1 || spec.limits.spends.is_none())
            .map(MoveSpec::name)
            .collect()
    }

    /// Every name that a draw could come to.
    fn names<'a>(&'a self, named: Named, rules: &'a Rulebook) -> Vec<&'a str> {
        let moves = |member| known_moves(member).map(|spec| spec.name());
        let kit = rules.kit(self.hero().fighter().class().name());
        let relics = |curses| rules.relics.iter().filter(move |relic| relic.is_curse == curses);
        match named {
            Named::Learn => {
                let (own, party) = (kit.iter().flat_map(|kit| &kit.moves), self.fielded());
                let rows = own.filter_map(|it| rules.move_named(&it.name));
                rows.filter(|spec| can_set_up(&party, spec)).map(MoveSpec::name).collect()
            }
            Named::Upgrade => {
                let own = moves(self.hero()).any(|name| rules.upgrade_of(name).is_some());
                let members = if own { &self.members()[..1] } else { self.members() };
                members.iter().flat_map(moves).collect()
            }
            Named::Forget => self.forgettable(),
            Named::Relic | Named::GiveRelic => relics(false).map(|it| &*it.quirk.name).collect(),
            Named::Lift => relics(true).map(|it| &*it.quirk.name).collect(),
            Named::Recruit | Named::Dismiss => {
                rules.companions.iter().map(|one| one.hero.name()).collect()
            }
            Named::Tend => self.members().iter().map(Player::name).collect(),
            Named::Wear => rules.found_armors.iter().map(|armor| armor.kind()).collect(),
        }
    }
}

/// Where an offer is made, and what is on show there already.
pub(super) struct Counter<'a> {
    pub rules: &'a Rulebook,
    pub trail: &'a Trail,
    pub party: &'a Party,
    /// The relics that are never drawn.
    pub locked: &'a [String],
    pub leg: usize,
    pub lane: usize,
    /// Whether a battle comes first, after which there will be wounds to heal.
    pub is_before_battle: bool,
    pub shown: Vec<Reward>,
}

impl Counter<'_> {
    fn seed(&self) -> u64 {
        derive_seed(self.trail.seed, (self.leg << 8 | self.lane) as u64)
    }

    pub fn offers(mut self) -> Vec<Offer> {
        let listed: Vec<Offer> = match self.trail.stop(self.leg, self.lane).map(|it| &it.site) {
            Some(Site::Quarry(quarry)) => quarry.hoard.iter().cloned().map(Offer::from).collect(),
            Some(Site::Place(place)) => place.offers.clone(),
            None => Vec::new(),
        };
        listed.into_iter().filter_map(|offer| self.show(offer)).take(MOST_OFFERS).collect()
    }

    /// Those of `offers` that cost silver, and that the party can still pay for and use.
    pub fn still_for_sale(mut self, mut offers: Vec<Offer>) -> Vec<Offer> {
        offers.retain(|offer| offer.costs_silver() && self.show(offer.clone()).is_some());
        offers
    }

    /// `offer` as it turns out, once any gamble is decided.
    pub fn settled(&self, mut offer: Offer) -> Offer {
        let party = self.party.with(&offer, self.rules);
        if let (Some(gamble), Some(mut party)) = (offer.gamble.take(), party) {
            let die = offer.label.bytes().map(u64::from).fold(self.seed(), derive_seed) % 100;
            let is_won = die < gamble.percent.into();
            let fate = if is_won { gamble.won } else { gamble.lost };
            offer.rewards.extend(self.draw(fate, &mut party).unwrap_or_default());
            offer.was_lucky = Some(is_won);
        }
        offer
    }

    /// `offer` with each sure draw made, if all of it would do something.
    fn show(&mut self, mut offer: Offer) -> Option<Offer> {
        let mut party = self.party.clone();
        offer.rewards = self.draw(offer.rewards, &mut party)?;
        for fate in offer.gamble.iter().flat_map(|gamble| [&gamble.won, &gamble.lost]) {
            self.draw(fate.clone(), &mut party.clone())?;
        }
        self.shown.extend(offer.rewards.iter().cloned());
        Some(offer)
    }

    /// Gives `party` each of `rewards`, with its draws made so that nothing on show comes again.
    fn draw(&self, mut rewards: Vec<Reward>, party: &mut Party) -> Option<Vec<Reward>> {
        let (rules, mut drawn) = (self.rules, self.shown.clone());
        let is_of_use = |party: &Party, reward: &Reward| {
            let is_for_later = self.is_before_battle && matches!(reward, Reward::Heal(_));
            party.can_take(reward, rules) && (is_for_later || party.gains_by(reward, rules))
        };
        for reward in &mut rewards {
            if let Reward::Draw(pile) = *reward {
                let is_price = matches!(pile, Pile::Of(named) if named.is_price());
                let is_new = |it: &Reward| is_price || !drawn.contains(it);
                let mut pile = self.pile(pile, party).into_iter();
                *reward = pile.find(|it| is_new(it) && is_of_use(party, it))?;
            }
            is_of_use(party, reward).then(|| party.take(reward, rules))?;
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
        Some(rewards)
    }

    /// A pile, from the top down.
    fn pile(&self, pile: Pile, party: &Party) -> Vec<Reward> {
        let trail = self.trail;
        let bane = trail.boss().and_then(|boss| boss.weakness());
        let charm = |weakness: &str| Reward::Charm(weakness.to_owned());
        match pile {
            Pile::Of(named) => {
                let mut names = party.names(named, self.rules);
                names.retain(|name| !self.locked.iter().any(|locked| locked == name));
                let order =
                    |name: &&str| name.bytes().map(u64::from).fold(self.seed(), derive_seed);
                names.order_by_key(order);
                names.into_iter().map(|name| Reward::Named(named, name.to_owned())).collect()
            }
            Pile::Bane => bane.into_iter().map(charm).collect(),
            Pile::Charm => {
                let creatures = trail.quarries_from(self.leg + 1).flat_map(|it| &it.creatures);
                let mut ahead: Vec<&str> = creatures.filter_map(|one| one.weakness()).collect();
                ahead.retain(|weakness| Some(*weakness) != bane);
                ahead.sort_unstable();
                let mut alike: Vec<&[&str]> = ahead.chunk_by(|a, b| a == b).collect();
                alike.order_by_key(|alike| std::cmp::Reverse(alike.len()));
                alike.into_iter().map(|alike| charm(alike[0])).collect()
            }
        }
    }
}
