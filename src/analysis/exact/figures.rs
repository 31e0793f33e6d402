//! The sums that an exact solution adds up to.

use crate::analysis::estimate::Estimate;
use crate::analysis::odds::{Chances, Odds};
use crate::domain::engine::{Id, Lineup, Outcome, State, Status};
use crate::domain::model::scenario::{Scenario, Side};

/// The chance of something, and whether any course of the battle was found to lead to it or not.
#[derive(Debug, Clone, Copy, Default)]
struct Sum {
    chance: f64,
    may_happen: bool,
    may_fail: bool,
}

impl Sum {
    fn add(&mut self, happens: bool, mass: f64) {
        self.chance += mass * f64::from(happens);
        self.may_happen |= happens;
        self.may_fail |= !happens;
    }

    fn join(&mut self, other: &Self) {
        self.chance += other.chance;
        self.may_happen |= other.may_happen;
        self.may_fail |= other.may_fail;
    }

    fn estimate(self) -> Estimate {
        Estimate::solved(self.chance, self.may_happen, self.may_fail)
    }
}

#[derive(Debug, Clone)]
pub struct Figures {
    /// The party's win, the foes' win, and a draw.
    endings: [Sum; 3],
    anyone_drops: Sum,
    anyone_dies: Sum,
    /// For each wave but the last.
    waves_won: Vec<Sum>,
    lengths: Vec<f64>,
    survivals: Vec<Sum>,
    hit_points: Vec<f64>,
    dealt: Vec<f64>,
    /// The chance of all that was not followed to its end.
    pub unfollowed: f64,
}

const WINNERS: [Option<Side>; 3] = [Some(Side::Party), Some(Side::Foes), None];

impl Figures {
    pub fn new(lineup: &Lineup) -> Self {
        let combatants = lineup.size();
        Self {
            endings: Default::default(),
            anyone_drops: Sum::default(),
            anyone_dies: Sum::default(),
            waves_won: vec![Sum::default(); usize::from(lineup.wave_count()) - 1],
            lengths: Vec::new(),
            survivals: vec![Sum::default(); combatants],
            hit_points: vec![0.0; combatants],
            dealt: vec![0.0; combatants],
            unfollowed: 0.0,
        }
    }

    #[inline]
    pub fn add_damage(&mut self, actor: Id, damage: f64) {
        self.dealt[actor.index()] += damage;
    }

    /// Counts an ending that can happen, with the chance `mass`.
    pub fn add_ending(&mut self, outcome: Outcome, lineup: &Lineup, state: &State, mass: f64) {
        self.add_outcome(outcome, mass);
        for (won, wave) in self.waves_won.iter_mut().zip(0..) {
            won.add(state.wave() > wave, mass);
        }
        self.add_fates(0, state.statuses(), mass);
        self.anyone_dies.add(state.anyone_is_dead(lineup), mass);
        self.anyone_drops.add(state.anyone_dropped(lineup), mass);
    }

    /// The part of an ending that is not of one side.
    pub fn add_outcome(&mut self, outcome: Outcome, mass: f64) {
        for (ending, winner) in self.endings.iter_mut().zip(WINNERS) {
            ending.add(winner == outcome.winner, mass);
        }
        if mass > 0.0 {
            let rounds = outcome.rounds as usize;
            self.lengths.resize(self.lengths.len().max(rounds), 0.0);
            self.lengths[rounds - 1] += mass;
        }
    }

    /// The part of a basic battle's ending that is of the side whose `first` has this place.
    pub fn add_side(&mut self, first: usize, statuses: &[Status], mass: f64) {
        self.add_fates(first, statuses, mass);
        if first == 0 {
            let anyone_died = !statuses.iter().all(Status::survives);
            self.anyone_dies.add(anyone_died, mass);
            self.anyone_drops.add(anyone_died, mass);
        }
    }

    fn add_fates(&mut self, first: usize, statuses: &[Status], mass: f64) {
        for (status, place) in statuses.iter().zip(first..) {
            self.survivals[place].add(status.survives(), mass);
            self.hit_points[place] += mass * f64::from(status.hit_points);
        }
    }

    fn sums(&mut self) -> impl Iterator<Item = &mut Sum> {
        let losses = [&mut self.anyone_drops, &mut self.anyone_dies];
        self.endings.iter_mut().chain(losses).chain(&mut self.waves_won).chain(&mut self.survivals)
    }

    /// Figures of nothing, that know what these have seen to be possible.
    pub fn sequel(&self) -> Self {
        let mut sequel = Self { lengths: Vec::new(), unfollowed: 0.0, ..self.clone() };
        sequel.sums().for_each(|sum| sum.chance = 0.0);
        sequel.hit_points.iter_mut().chain(&mut sequel.dealt).for_each(|sum| *sum = 0.0);
        sequel
    }

    pub fn join(&mut self, mut other: Self) {
        self.sums().zip(other.sums()).for_each(|(sum, other)| sum.join(other));
        self.lengths.resize(self.lengths.len().max(other.lengths.len()), 0.0);
        let lists = [
            (&mut self.lengths, other.lengths),
            (&mut self.hit_points, other.hit_points),
            (&mut self.dealt, other.dealt),
        ];
        for (sums, more) in lists {
            sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
        }
        self.unfollowed += other.unfollowed;
    }

    /// Whether nothing is left to prove.
    pub fn has_seen_all(&mut self) -> bool {
        self.sums().all(|sum| sum.may_happen && sum.may_fail)
    }

    /// Whether both sides were seen to win, and everyone both to live and to die.
    pub fn has_seen_all_but_a_draw(&self) -> bool {
        self.endings[..2].iter().chain(&self.survivals).all(|sum| sum.may_happen && sum.may_fail)
    }

    /// Gives up following `mass`, and so proving any ending, or anything of those who are `alive`.
    pub fn leave_open(&mut self, alive: &[bool], mass: f64) {
        let losses = [&mut self.anyone_drops, &mut self.anyone_dies];
        for ending in self.endings.iter_mut().chain(losses).chain(&mut self.waves_won) {
            (ending.may_happen, ending.may_fail) = (true, true);
        }
        for (survival, alive) in self.survivals.iter_mut().zip(alive) {
            survival.may_happen |= alive;
            survival.may_fail = true;
        }
        self.unfollowed += mass;
    }

    /// Notes that the party can win, though so rarely that best play saw no difference.
    pub fn allow_party_win(&mut self) {
        for (ending, winner) in self.endings.iter_mut().zip(WINNERS) {
            ending.add(winner == Some(Side::Party), 0.0);
        }
        self.waves_won.iter_mut().for_each(|won| won.add(true, 0.0));
    }

    pub fn into_odds(self, scenario: &Scenario) -> Odds {
        let chances = Chances {
            endings: self.endings.map(Sum::estimate),
            anyone_drops: self.anyone_drops.estimate(),
            anyone_dies: self.anyone_dies.estimate(),
            unfollowed: self.unfollowed,
            waves_won: self.waves_won.into_iter().map(Sum::estimate).collect(),
        };
        Odds::new(scenario, chances, self.lengths, |place| {
            (self.survivals[place].estimate(), self.hit_points[place], self.dealt[place])
        })
    }
}
