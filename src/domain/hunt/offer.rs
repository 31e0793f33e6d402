//! What a stop lets the party choose from.

use super::party::Party;
use super::progress::{Hunt, Phase};
use super::reward::{Named, Pile, Reward};
use super::rulebook::Rulebook;
use super::slots::known_moves;
use super::taking::inflicts;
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
    pub gamble: Option<Gamble>,
    /// Once it is taken, whether its gamble was won. What came of that is among the rewards.
    pub was_lucky: Option<bool>,
}

/// One of two things follows, by dice that the seed has already cast.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Gamble {
    /// The chance to win.
    pub percent: u32,
    pub won: Vec<Reward>,
    pub lost: Vec<Reward>,
}

impl From<Vec<Reward>> for Offer {
    fn from(rewards: Vec<Reward>) -> Self {
        Self { rewards, ..Self::default() }
    }
}

impl From<Reward> for Offer {
    fn from(reward: Reward) -> Self {
        vec![reward].into()
    }
}

impl Offer {
    /// The same offer, with a move given up to make room for the one that it teaches.
    pub fn forgetting(mut self, name: &str) -> Self {
        self.rewards.push(Reward::Named(Named::Forget, name.to_owned()));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.rewards.is_empty() && self.gamble.is_none() && self.was_lucky.is_none()
    }
}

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
struct Counter<'a> {
    hunt: &'a Hunt,
    leg: usize,
    seed: u64,
    /// Whether a battle comes first, after which there will be wounds to heal.
    is_before_battle: bool,
    shown: Vec<Reward>,
}

impl Hunt {
    fn counter(&self, leg: usize, lane: usize) -> Counter<'_> {
        let seed = derive_seed(self.trail().seed, (leg << 8 | lane) as u64);
        let is_before_battle = self.trail().is_night(leg) && self.phase() != Phase::ChoosingOffer;
        Counter { hunt: self, leg, seed, is_before_battle, shown: Vec::new() }
    }

    /// What the stop at this leg and lane offers the party as it stands. The same party is always
    /// offered the same, so it can be shown beforehand.
    pub fn offers_at(&self, leg: usize, lane: usize) -> Vec<Offer> {
        let listed: Vec<Offer> = match self.trail().stop(leg, lane).map(|stop| &stop.site) {
            Some(Site::Quarry(quarry)) => quarry.hoard.iter().cloned().map(Offer::from).collect(),
            Some(Site::Place(place)) => place.offers.clone(),
            None => Vec::new(),
        };
        let mut counter = self.counter(leg, lane);
        listed.into_iter().filter_map(|offer| counter.show(offer)).take(MOST_OFFERS).collect()
    }

    /// `offer` as it turns out at this stop, once any gamble is decided.
    pub(super) fn settled(&self, mut offer: Offer) -> Offer {
        let lane = self.visits().last().map_or(0, |(_, visit)| visit.lane);
        let (party, counter) =
            (self.party().with(&offer, self.rules()), self.counter(self.leg(), lane));
        if let (Some(gamble), Some(mut party)) = (offer.gamble.take(), party) {
            let die = offer.label.bytes().map(u64::from).fold(counter.seed, derive_seed) % 100;
            let is_won = die < gamble.percent.into();
            let fate = if is_won { gamble.won } else { gamble.lost };
            offer.rewards.extend(counter.draw(fate, &mut party).unwrap_or_default());
            offer.was_lucky = Some(is_won);
        }
        offer
    }
}

impl Counter<'_> {
    /// `offer` with each sure draw made, if all of it would do something.
    fn show(&mut self, mut offer: Offer) -> Option<Offer> {
        let mut party = self.hunt.party().clone();
        offer.rewards = self.draw(offer.rewards, &mut party)?;
        for fate in offer.gamble.iter().flat_map(|gamble| [&gamble.won, &gamble.lost]) {
            self.draw(fate.clone(), &mut party.clone())?;
        }
        self.shown.extend(offer.rewards.iter().cloned());
        Some(offer)
    }

    /// Gives `party` each of `rewards`, with its draws made so that nothing on show comes again.
    fn draw(&self, mut rewards: Vec<Reward>, party: &mut Party) -> Option<Vec<Reward>> {
        let (rules, mut drawn) = (self.hunt.rules(), self.shown.clone());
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
        let trail = self.hunt.trail();
        let bane = trail.boss().and_then(|boss| boss.weakness());
        let charm = |weakness: &str| Reward::Charm(weakness.to_owned());
        match pile {
            Pile::Of(named) => {
                let mut names = party.names(named, self.hunt.rules());
                names.retain(|name| !self.hunt.locked().iter().any(|locked| locked == name));
                let order = |name: &&str| name.bytes().map(u64::from).fold(self.seed, derive_seed);
                names.sort_by_cached_key(order);
                names.into_iter().map(|name| Reward::Named(named, name.to_owned())).collect()
            }
            Pile::Bane => bane.into_iter().map(charm).collect(),
            Pile::Charm => {
                let creatures = trail.quarries_from(self.leg + 1).flat_map(|it| &it.creatures);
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
