//! The map of a hunt.

use super::quarry::Quarry;
use super::reward::Reward;
use super::rulebook::Place;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Trail {
    pub seed: u64,
    /// Counted from 1.
    pub moon: u32,
    /// The names of those that it crosses, in order.
    pub regions: Vec<String>,
    /// The stops of each night and each day, by lane. The last leg has only the boss.
    pub legs: Vec<Vec<Stop>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stop {
    pub site: Site,
    /// The lanes of the next leg that it leads to.
    pub next: Vec<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Site {
    Quarry(Quarry),
    Place(Place),
}

impl Stop {
    pub fn quarry(&self) -> Option<&Quarry> {
        match &self.site {
            Site::Quarry(quarry) => Some(quarry),
            Site::Place(_) => None,
        }
    }

    pub fn title(&self) -> &str {
        match &self.site {
            Site::Quarry(quarry) => &quarry.title,
            Site::Place(place) => &place.title,
        }
    }
}

/// Which of so many regions a leg lies in.
pub(super) fn stretch_of(leg: usize, legs: usize, regions: usize) -> usize {
    leg * regions / legs.max(1)
}

impl Trail {
    pub fn region_of(&self, leg: usize) -> Option<&str> {
        self.regions.get(stretch_of(leg, self.legs.len(), self.regions.len())).map(String::as_str)
    }

    pub fn stop(&self, leg: usize, lane: usize) -> Option<&Stop> {
        self.legs.get(leg)?.get(lane)
    }

    pub fn boss(&self) -> Option<&Quarry> {
        self.legs.last()?.first()?.quarry()
    }

    pub fn is_night(&self, leg: usize) -> bool {
        self.stop(leg, 0).is_some_and(|stop| stop.quarry().is_some())
    }

    /// The night, counted from 1, that a leg is or comes before.
    pub fn night_of(&self, leg: usize) -> usize {
        1 + (0..leg).filter(|leg| self.is_night(*leg)).count()
    }

    pub fn last_night(&self) -> usize {
        self.night_of(self.legs.len().saturating_sub(1))
    }

    /// Whether `reward` strikes the boss's weakness.
    pub fn is_bane(&self, reward: &Reward) -> bool {
        self.boss().is_some_and(|boss| boss.is_struck_by(reward))
    }

    pub fn holds_bane(&self, stop: &Stop) -> bool {
        stop.quarry().is_some_and(|quarry| quarry.hoard.iter().any(|it| self.is_bane(it)))
    }

    /// The quarries of this leg and of all after it.
    pub fn quarries_from(&self, leg: usize) -> impl Iterator<Item = &Quarry> {
        self.legs.iter().skip(leg).flatten().filter_map(Stop::quarry)
    }

    /// For each leg from `leg` on, the lanes that can be reached from `lanes`.
    pub fn reach(&self, leg: usize, lanes: Vec<usize>) -> Vec<Vec<usize>> {
        let onward = |lanes: &mut Vec<usize>, stops: &Vec<Stop>| {
            let from = lanes.iter().filter_map(|lane| stops.get(*lane));
            let mut next: Vec<usize> = from.flat_map(|stop| stop.next.clone()).collect();
            next.sort_unstable();
            next.dedup();
            Some(std::mem::replace(lanes, next))
        };
        self.legs.iter().skip(leg).scan(lanes, onward).collect()
    }
}
