//! The sums that an exact solution adds up to.

use crate::analysis::estimate::Estimate;
use crate::analysis::odds::{Chances, Odds};
use crate::domain::engine::{Id, Lineup, Outcome, State};
use crate::domain::scenario::{Scenario, Side};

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

    fn estimate(self) -> Estimate {
        Estimate::solved(self.chance, self.may_happen, self.may_fail)
    }
}

#[derive(Debug)]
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
        }
    }

    #[inline]
    pub fn add_damage(&mut self, actor: Id, damage: f64) {
        self.dealt[actor.index()] += damage;
    }

    /// Counts an ending that can happen, with the chance `mass`.
    pub fn add_ending(&mut self, outcome: Outcome, lineup: &Lineup, state: &State, mass: f64) {
        for (ending, winner) in self.endings.iter_mut().zip(WINNERS) {
            ending.add(winner == outcome.winner, mass);
        }
        self.anyone_drops.add(state.anyone_dropped(lineup), mass);
        self.anyone_dies.add(state.anyone_is_dead(lineup), mass);
        for (won, wave) in self.waves_won.iter_mut().zip(0..) {
            won.add(state.wave() > wave, mass);
        }
        if mass > 0.0 {
            let rounds = outcome.rounds as usize;
            self.lengths.resize(self.lengths.len().max(rounds), 0.0);
            self.lengths[rounds - 1] += mass;
        }
        for (place, status) in state.statuses().iter().enumerate() {
            self.survivals[place].add(status.is_alive(), mass);
            self.hit_points[place] += mass * f64::from(status.hit_points);
        }
    }

    /// Whether both sides were seen to win, and everyone both to live and to die.
    pub fn has_seen_all_but_a_draw(&self) -> bool {
        self.endings[..2].iter().chain(&self.survivals).all(|sum| sum.may_happen && sum.may_fail)
    }

    /// Gives up proving any ending, or anything of those who are alive in `state`.
    pub fn leave_open(&mut self, state: &State) {
        let losses = [&mut self.anyone_drops, &mut self.anyone_dies];
        for ending in self.endings.iter_mut().chain(losses).chain(&mut self.waves_won) {
            (ending.may_happen, ending.may_fail) = (true, true);
        }
        for (survival, status) in self.survivals.iter_mut().zip(state.statuses()) {
            survival.may_happen |= status.is_alive();
            survival.may_fail = true;
        }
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
            waves_won: self.waves_won.into_iter().map(Sum::estimate).collect(),
        };
        Odds::new(scenario, chances, self.lengths, |place| {
            (self.survivals[place].estimate(), self.hit_points[place], self.dealt[place])
        })
    }
}
