//! Every night's offer, rolled at the outset from the rules and the seed alone.

use super::pack::Order;
use super::quarry::{Quarry, Rank};
use super::reward::Reward;
use super::rules::{FamilyRules, NightRules, RankRules, Rules, Terms};
use crate::domain::chance::{Chance, Roller};
use crate::domain::creature::CreatureSpec;

/// The chance that a quarry holds a charm, where one would strike enough quarries after it.
const CHARM_PERCENT: u32 = 40;
const FEWEST_STRUCK: usize = 2;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Trail {
    pub seed: u64,
    pub terms: Terms,
    /// Each night's quarries, from the easiest up. The last night has only the boss.
    pub nights: Vec<Vec<Quarry>>,
}

impl Trail {
    pub fn roll(rules: &Rules, seed: u64) -> Self {
        let mut roll = Roll { rules, roller: Roller::new(seed), titles: Vec::new() };
        let nights = rules.nights.iter().map(|night| roll.night(night)).collect();
        let mut trail = Self { seed, terms: rules.terms, nights };
        trail.hide_bane(rules.bane_nights as usize, &mut roll.roller);
        trail.hide_charms(&mut roll.roller);
        trail
    }

    pub fn boss(&self) -> Option<&Quarry> {
        self.nights.last()?.first()
    }

    /// Whether `reward` strikes the boss's weakness.
    pub fn is_bane(&self, reward: &Reward) -> bool {
        self.boss().is_some_and(|boss| boss.is_struck_by(reward))
    }

    /// The nights, counted from 1, on which a quarry holds the charm against the boss.
    pub fn bane_nights(&self) -> Vec<usize> {
        let holds = |quarry: &Quarry| quarry.hoard.iter().any(|reward| self.is_bane(reward));
        let numbered = (1..).zip(&self.nights);
        numbered.filter(|(_, offer)| offer.iter().any(holds)).map(|(night, _)| night).collect()
    }

    /// The quarries of the nights after `night`, which is counted from 1.
    pub fn after(&self, night: usize) -> impl Iterator<Item = &Quarry> {
        self.nights.iter().skip(night).flatten()
    }

    /// Never on the first night, when it would cost nothing.
    fn hide_bane(&mut self, count: usize, roller: &mut Roller) {
        let Some(weakness) = self.boss().and_then(Quarry::weakness) else { return };
        let bane = Reward::Charm(weakness.to_owned());
        for place in shuffled(1..self.nights.len() - 1, roller).into_iter().take(count) {
            if let Some(hardest) = self.nights[place].last_mut() {
                hardest.hoard.insert(0, bane.clone());
            }
        }
    }

    fn hide_charms(&mut self, roller: &mut Roller) {
        for place in 0..self.nights.len() {
            let mut charms = self.useful_charms(place + 1, roller);
            for quarry in self.nights[place].iter_mut().rev() {
                let has_charm = matches!(quarry.hoard.first(), Some(Reward::Charm(_)));
                if !has_charm && roller.percent(CHARM_PERCENT) {
                    quarry.hoard.splice(0..0, charms.pop());
                }
            }
        }
    }

    /// The charms, but for the boss's, that are worth having after `night`, with the best last.
    fn useful_charms(&self, night: usize, roller: &mut Roller) -> Vec<Reward> {
        let mut weaknesses: Vec<&str> = self.after(night).filter_map(Quarry::weakness).collect();
        weaknesses.sort_unstable();
        weaknesses.dedup();
        let struck = |charm: &Reward| self.after(night).filter(|it| it.is_struck_by(charm)).count();
        let charms = weaknesses.into_iter().map(|weakness| Reward::Charm(weakness.to_owned()));
        let useful = charms.filter(|charm| !self.is_bane(charm) && struck(charm) >= FEWEST_STRUCK);
        let mut charms = shuffled(useful, roller);
        charms.sort_by_key(struck);
        charms
    }
}

fn shuffled<T>(items: impl IntoIterator<Item = T>, roller: &mut Roller) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    for last in (1..items.len()).rev() {
        items.swap(last, roller.below(last as u32 + 1) as usize);
    }
    items
}

struct Roll<'a> {
    rules: &'a Rules,
    roller: Roller,
    /// Those given out so far.
    titles: Vec<&'a str>,
}

impl<'a> Roll<'a> {
    /// No two quarries of a night are of one family, while there are families enough.
    fn night(&mut self, night: &NightRules) -> Vec<Quarry> {
        let rules = self.rules;
        let families = shuffled(&rules.family_rules, &mut self.roller).into_iter().cycle();
        let packs = shuffled(night.packs.iter().copied(), &mut self.roller).into_iter().cycle();
        let ranks = night.ranks.iter().filter_map(|rank| rules.rank(*rank));
        let drawn = ranks.zip(families).zip(packs);
        drawn
            .map(|((rank, family_rules), count)| self.quarry(night, rank, family_rules, count))
            .collect()
    }

    fn quarry(
        &mut self,
        night: &NightRules,
        of: &RankRules,
        family_rules: &'a FamilyRules,
        count: u32,
    ) -> Quarry {
        let is_boss = of.rank == Rank::Boss;
        let order = Order {
            family_rules,
            count,
            is_boss,
            health: night.health.clone(),
            threat: night.threat * of.threat_percent / 100,
            reference_soak: self.rules.reference_soak,
        };
        let mut creatures = order.roll(&mut self.roller);
        let titles = match creatures.len() {
            _ if is_boss => &family_rules.bosses,
            1 => &family_rules.loners,
            _ => &family_rules.packs,
        };
        let title = self.title(titles).to_owned();
        if let Some(boss) = creatures.first_mut().filter(|_| is_boss) {
            *boss = CreatureSpec::from(boss.clone()).with_name(&title).roll(&mut self.roller);
        }
        Quarry {
            title,
            rank: of.rank,
            creatures,
            bounty: night.bounty * of.bounty_percent / 100,
            hoard: self.hoard(of).map(|reward| reward.scaled(night.reward_percent)).collect(),
            seed: self.roller.short_seed(),
        }
    }

    /// One that this trail has not used, while there is one.
    fn title(&mut self, titles: &'a [String]) -> &'a str {
        let titles = shuffled(titles.iter().map(String::as_str), &mut self.roller);
        let title = titles.into_iter().min_by_key(|title| self.titles.contains(title));
        self.titles.extend(title);
        title.unwrap_or_default()
    }

    /// The sure reward, then recoveries and lasting rewards by turns, so that any three hold both.
    fn hoard<'r>(&mut self, of: &'r RankRules) -> impl Iterator<Item = &'r Reward> {
        let (recoveries, lasting): (Vec<_>, Vec<_>) =
            shuffled(&of.rewards, &mut self.roller).into_iter().partition(|it| it.is_recovery());
        let pairs = recoveries.into_iter().zip(lasting);
        let is_free = of.sure_reward.is_none();
        let either_way = move |(a, b)| if is_free && self.roller.coin() { [a, b] } else { [b, a] };
        of.sure_reward.iter().chain(pairs.flat_map(either_way))
    }
}
