//! Rolls a whole trail at the outset, from the rules, the seed and the moon alone.

use super::bends::{Bends, grow, grown};
use super::quarry::{Quarry, Rank};
use super::reward::Reward;
use super::rules::{Leg, NightRules, Pack, PlaceKind, RankRules, Rules};
use super::trail::{Site, Stop, Trail};
use crate::domain::chance::{Chance, Roller};
use crate::domain::model::creature::CreatureSpec;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::{Scenario, Side};

/// A pack that is to be sized, and the yardstick that it must be an even match for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Order {
    /// Its place among the rules' packs.
    pack: usize,
    company: u32,
    strength: u32,
    bulk: u32,
}

impl Order {
    fn creatures(&self, rules: &Rules, size: u32) -> Vec<CreatureSpec> {
        let mut creatures = rules.packs[self.pack].creatures.clone();
        creatures.iter_mut().for_each(|one| Bends::of_size(size, self.bulk).bend_spec(one));
        creatures
    }

    /// The yardstick against the pack at `size` percent.
    pub fn trial(&self, rules: &Rules, size: u32) -> Option<Scenario> {
        let (mut hero, change) = (rules.yardstick.clone()?, self.strength as i32 - 100);
        hero.set_hit_points(grown(hero.max_hit_points(), change));
        hero.traits_mut().damage.iter_mut().for_each(|dice| grow(dice, change));
        let party = rules.battle().add(Side::Party, Member::from(hero).times(self.company));
        let creatures = self.creatures(rules, size).into_iter();
        creatures.fold(party, |sides, one| sides.add(Side::Foes, one)).build().ok()
    }
}

impl Trail {
    /// `size_of` gives the size, in percent, that fills an order.
    pub fn roll(rules: &Rules, seed: u64, moon: u32, size_of: impl FnMut(Order) -> u32) -> Self {
        let mut roll = Roll { rules, moon, size_of, roller: Roller::new(seed), used: Vec::new() };
        let mut trail = Self { seed, moon, legs: Vec::new() };
        for leg in &rules.legs {
            let sites = match leg {
                Leg::Night(night) => roll.night(night, trail.night_of(trail.legs.len()) as u32),
                Leg::Day(kinds) => roll.day(kinds),
            };
            let stops = shuffled(sites, &mut roll.roller).into_iter();
            let stops: Vec<Stop> = stops.map(|site| Stop { site, next: Vec::new() }).collect();
            link(&mut trail.legs, stops.len(), &mut roll.roller);
            trail.legs.push(stops);
        }
        trail.hide_bane(rules.terms.bane_nights as usize, &mut roll.roller);
        trail
    }

    /// With the hardest quarry of a night, but never of the first, when it would cost nothing.
    fn hide_bane(&mut self, count: usize, roller: &mut Roller) {
        let Some(weakness) = self.boss().and_then(Quarry::weakness) else { return };
        let bane = Reward::Charm(weakness.to_owned());
        let nights = (1..self.legs.len() - 1).filter(|leg| self.is_night(*leg));
        for leg in shuffled(nights, roller).into_iter().take(count) {
            let hardest = self.legs[leg].iter_mut().max_by_key(|it| it.quarry().map(|it| it.rank));
            if let Some(Stop { site: Site::Quarry(quarry), .. }) = hardest {
                quarry.hoard.insert(0, bane.clone());
            }
        }
    }
}

/// Leads the last of `legs` on to a leg of `width` stops.
///
/// Between legs of one width each stop leads straight on, and one path slants between each two
/// lanes, so that none cross. An outer lane that gave no choice last time gives one now.
/// Otherwise every stop leads to every other.
fn link(legs: &mut [Vec<Stop>], width: usize, roller: &mut Roller) {
    let Some((stops, earlier)) = legs.split_last_mut() else { return };
    let before = |lane: usize| earlier.last().and_then(|leg| leg.get(lane));
    let was_forced = |lane| before(lane).is_some_and(|stop| stop.next.len() == 1);
    let is_even = stops.len() == width;
    for (lane, stop) in stops.iter_mut().enumerate() {
        stop.next = if is_even { vec![lane] } else { (0..width).collect() };
    }
    for upper in (0..width.saturating_sub(1)).filter(|_| is_even) {
        let must_fall = upper == 0 && was_forced(0);
        let must_rise = upper + 2 == width && was_forced(upper + 1);
        match must_fall || !must_rise && roller.coin() {
            true => stops[upper].next.push(upper + 1),
            false => stops[upper + 1].next.insert(0, upper),
        }
    }
}

fn shuffled<T>(items: impl IntoIterator<Item = T>, roller: &mut Roller) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    for last in (1..items.len()).rev() {
        items.swap(last, roller.below(last as u32 + 1) as usize);
    }
    items
}

struct Roll<'a, F> {
    rules: &'a Rules,
    moon: u32,
    size_of: F,
    roller: Roller,
    /// The titles given out so far.
    used: Vec<&'a str>,
}

impl<'a, F: FnMut(Order) -> u32> Roll<'a, F> {
    /// One of those that this trail has used least.
    fn fresh<T>(&mut self, items: impl Iterator<Item = (&'a String, T)>) -> Option<T> {
        let uses = |title: &String| self.used.iter().filter(|used| *used == title).count();
        let items = shuffled(items, &mut self.roller).into_iter();
        let (title, item) = items.min_by_key(|(title, _)| uses(title))?;
        self.used.push(title);
        Some(item)
    }

    fn day(&mut self, kinds: &[PlaceKind]) -> Vec<Site> {
        let places = &self.rules.places;
        let of = |kind| places.iter().filter(move |it| it.kind == kind).map(|it| (&it.title, it));
        kinds.iter().filter_map(|kind| self.fresh(of(*kind))).cloned().map(Site::Place).collect()
    }

    fn night(&mut self, night: &NightRules, number: u32) -> Vec<Site> {
        let rules = self.rules;
        let quarry = |rank: &Rank| {
            let of = rules.ranks.iter().find(|of| of.rank == *rank)?;
            let packs = rules.packs.iter().enumerate().filter(|it| it.1.nights.contains(&number));
            let pack = self.fresh(packs.map(|(place, pack)| (&pack.title, place)))?;
            Some(Site::Quarry(self.quarry(night, of, pack)))
        };
        night.ranks.iter().filter_map(quarry).collect()
    }

    fn quarry(&mut self, night: &NightRules, of: &RankRules, pack: usize) -> Quarry {
        let (rules, Pack { title, strength, .. }) = (self.rules, &self.rules.packs[pack]);
        let strength = night.strength * of.strength / 100 * strength / 100;
        let order = Order { pack, company: night.company, strength, bulk: night.bulk };
        let mut specs = order.creatures(rules, (self.size_of)(order));
        for spec in &mut specs {
            for moon in rules.moons_up_to(self.moon) {
                let is_boss = spec.stated.boss == Some(true);
                for bends in [&moon.foes].into_iter().chain(is_boss.then_some(&moon.boss)) {
                    bends.lend_moves(&mut spec.traits);
                    bends.bend_spec(spec);
                }
            }
        }
        let richer: u32 = rules.moons_up_to(self.moon).map(|moon| moon.bounty).sum();
        Quarry {
            title: title.clone(),
            rank: of.rank,
            creatures: specs.iter().map(|spec| spec.roll(&mut self.roller)).collect(),
            bounty: grown(night.bounty * of.bounty / 100, richer as i32),
            hoard: shuffled(&of.hoards, &mut self.roller).pop().cloned().unwrap_or_default(),
            seed: self.roller.short_seed(),
        }
    }
}
