//! Rolls a whole trail at the outset, from the rulebook, the seed and the moon alone.

use super::changes::{Changes, Quirk, scale_health, scale_moves, share};
use super::quarry::{Grade, Quarry};
use super::reward::Reward;
use super::rulebook::{GradeRow, Leg, Moon, NightRow, Pack, PlaceKind, Region, Rulebook};
use super::trail::{Site, Stop, Trail, stretch_of};
use crate::domain::chance::{Chance, Roller};

impl Trail {
    pub fn roll(rules: &Rulebook, seed: u64, moon: u32) -> Self {
        let mut roll = Roll { rules, moon, roller: Roller::new(seed), used: Vec::new() };
        let regions = shuffled(&rules.regions, &mut roll.roller);
        let names = regions.iter().map(|region| region.name.clone()).collect();
        let mut trail = Self { seed, moon, regions: names, legs: Vec::new() };
        for (place, leg) in rules.legs.iter().enumerate() {
            let stretch = stretch_of(place, rules.legs.len(), regions.len());
            let Some(region) = regions.get(stretch) else { break };
            let sites = match leg {
                Leg::Night(night) => roll.night(region, night, trail.night_of(place) as u32),
                Leg::Day(kinds) => roll.day(region, kinds),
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
            let hardest = self.legs[leg].iter_mut().max_by_key(|it| it.quarry().map(|it| it.grade));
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

struct Roll<'a> {
    rules: &'a Rulebook,
    moon: u32,
    roller: Roller,
    /// The titles given out so far.
    used: Vec<&'a str>,
}

impl<'a> Roll<'a> {
    /// One of those that this trail has used least.
    fn fresh<T>(&mut self, items: impl Iterator<Item = (&'a String, T)>) -> Option<T> {
        let uses = |title: &String| self.used.iter().filter(|used| *used == title).count();
        let items = shuffled(items, &mut self.roller).into_iter();
        let (title, item) = items.min_by_key(|(title, _)| uses(title))?;
        self.used.push(title);
        Some(item)
    }

    fn day(&mut self, region: &Region, kinds: &[PlaceKind]) -> Vec<Site> {
        let places = self.rules.places.iter();
        let here = places.filter(|it| it.region.as_ref().is_none_or(|own| *own == region.name));
        let of = |kind| here.clone().filter(move |it| it.kind == kind).map(|it| (&it.title, it));
        kinds.iter().filter_map(|kind| self.fresh(of(*kind))).cloned().map(Site::Place).collect()
    }

    fn night(&mut self, region: &'a Region, night: &NightRow, number: u32) -> Vec<Site> {
        let rules = self.rules;
        // The first night teaches, so no moon hardens it.
        let moons = Vec::from_iter(rules.moons_up_to(if number == 1 { 1 } else { self.moon }));
        let quarry = |grade: &Grade| {
            let row = rules.grades.iter().find(|row| row.grade == *grade)?;
            let packs = region.packs.iter().filter(|pack| pack.nights.contains(&number));
            let pack = self.fresh(packs.map(|pack| (&pack.title, pack)))?;
            Some(Site::Quarry(self.quarry(night, row, pack, &moons)))
        };
        night.grades.iter().filter_map(quarry).collect()
    }

    fn quarry(&mut self, night: &NightRow, row: &GradeRow, pack: &Pack, moons: &[&Moon]) -> Quarry {
        let rules = self.rules;
        let powers = rules.elites.iter().map(|power| (&power.name, power));
        let elite: Option<&Quirk> = row.has_elite.then(|| self.fresh(powers)).flatten();
        let size = share(pack.size, row.size);
        let hardier: u32 = moons.iter().map(|moon| moon.health).sum();
        let mut specs = pack.creatures.clone();
        for (place, spec) in specs.iter_mut().enumerate() {
            let mut all: Vec<&Changes> = moons.iter().map(|moon| &moon.foes).collect();
            spec.traits.leads = place == 0;
            let is_boss = spec.stated.boss == Some(true);
            all.extend(moons.iter().filter(|_| is_boss).map(|moon| &moon.boss));
            all.extend(moons.iter().filter(|_| place == 0 && !is_boss).map(|moon| &moon.leader));
            all.extend(elite.filter(|_| place == 0).map(|power| &power.changes));
            all.iter().for_each(|changes| changes.lend(&mut spec.traits));
            all.iter().for_each(|changes| changes.adjust(&mut spec.traits));
            scale_health(spec, share(share(size, night.health), 100 + hardier));
            scale_moves(&mut spec.traits, share(size, night.damage));
        }
        let richer: u32 = rules.moons_up_to(self.moon).map(|moon| moon.bounty).sum();
        Quarry {
            title: pack.title.clone(),
            grade: row.grade,
            creatures: specs.iter().map(|spec| spec.roll(&mut self.roller)).collect(),
            elite: elite.map(|power| power.name.clone()),
            backdrop: pack.backdrop.clone(),
            bounty: share(share(night.bounty, row.bounty), 100 + richer),
            hoard: shuffled(&row.hoards, &mut self.roller).pop().cloned().unwrap_or_default(),
            seed: self.roller.short_seed(),
        }
    }
}
