//! What a run of battles came to. All of it is whole numbers, so the order of adding is free.

use super::ground::Ground;
use crate::analysis::cancel::Cancelled;
use crate::analysis::estimate::Estimate;
use crate::analysis::odds::{Chances, Odds};
use crate::analysis::question::Question;
use crate::domain::model::scenario::Scenario;

#[derive(Debug, Default)]
pub struct Tally {
    pub battles: u64,
    pub work: u64,
    /// The party's wins, the foes' wins, and draws.
    endings: [u64; 3],
    anyone_drops: u64,
    anyone_dies: u64,
    /// How many days ended in each wave.
    last_waves: Vec<u64>,
    lengths: Vec<u64>,
    survivals: Vec<u64>,
    hit_points: Vec<u64>,
    dealt: Vec<u64>,
}

fn add_each(sums: &mut Vec<u64>, more: &[u64]) {
    sums.resize(sums.len().max(more.len()), 0);
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

impl Tally {
    /// Plays the battles of these numbers, or as many of them as it takes to do `work`.
    pub fn of(
        arena: &mut impl Ground,
        numbers: std::ops::Range<u64>,
        work: u64,
    ) -> Result<Self, Cancelled> {
        let zeros = vec![0; arena.state().statuses().len()];
        let last_waves = vec![0; arena.lineup().wave_count().into()];
        let mut tally =
            Self { survivals: zeros.clone(), hit_points: zeros, last_waves, ..Self::default() };
        let work_before = arena.work();
        for number in numbers {
            let outcome = arena.play_through(number)?;
            tally.battles += 1;
            tally.endings[outcome.winner.map_or(2, |side| side as usize)] += 1;
            let (lineup, state) = (arena.lineup(), arena.state());
            tally.anyone_drops += u64::from(state.anyone_dropped(lineup));
            tally.anyone_dies += u64::from(state.anyone_is_dead(lineup));
            tally.last_waves[usize::from(state.wave())] += 1;
            let rounds = outcome.rounds as usize;
            if tally.lengths.len() < rounds {
                tally.lengths.resize(rounds, 0);
            }
            tally.lengths[rounds - 1] += 1;
            let sums = tally.survivals.iter_mut().zip(&mut tally.hit_points);
            for ((survivals, hit_points), status) in sums.zip(arena.state().statuses()) {
                *survivals += u64::from(status.survives());
                *hit_points += u64::from(status.hit_points);
            }
            tally.work = arena.work() - work_before;
            if tally.work >= work {
                break;
            }
        }
        Ok(Self { dealt: arena.take_dealt(), ..tally })
    }

    pub fn add(&mut self, other: &Self) {
        self.battles += other.battles;
        self.work += other.work;
        self.endings = std::array::from_fn(|ending| self.endings[ending] + other.endings[ending]);
        self.anyone_drops += other.anyone_drops;
        self.anyone_dies += other.anyone_dies;
        add_each(&mut self.last_waves, &other.last_waves);
        add_each(&mut self.lengths, &other.lengths);
        add_each(&mut self.survivals, &other.survivals);
        add_each(&mut self.hit_points, &other.hit_points);
        add_each(&mut self.dealt, &other.dealt);
    }

    /// The chances of a win, a loss and a draw.
    pub fn endings(&self) -> [Estimate; 3] {
        self.endings.map(|hits| Estimate::sampled(hits, self.battles))
    }

    pub fn asked(&self, question: Question) -> Estimate {
        let hits = [self.endings[0], self.anyone_drops, self.anyone_dies][question as usize];
        Estimate::sampled(hits, self.battles)
    }

    pub fn odds(&self, scenario: &Scenario) -> Odds {
        let mean = |sum: &u64| *sum as f64 / self.battles as f64;
        let chance = |hits| Estimate::sampled(hits, self.battles);
        let beyond = |wave: usize| chance(self.last_waves[wave..].iter().sum());
        let chances = Chances {
            endings: self.endings(),
            anyone_drops: chance(self.anyone_drops),
            anyone_dies: chance(self.anyone_dies),
            unfollowed: 0.0,
            waves_won: (1..self.last_waves.len()).map(beyond).collect(),
        };
        Odds::new(scenario, chances, self.lengths.iter().map(mean).collect(), |place| {
            let survives = Estimate::sampled(self.survivals[place], self.battles);
            (survives, mean(&self.hit_points[place]), mean(&self.dealt[place]))
        })
    }
}
