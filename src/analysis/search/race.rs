//! Plays each move of a choice out under the same dice, and gives the best the most battles.

use super::dice::Luck;
use super::learner::Learner;
use super::player::{Player, Thought};
use super::score::Aim;
use super::simulator::{Game, Simulator};
use crate::analysis::budget::MILLISECOND;
use crate::analysis::cancel::Cancelled;
use crate::analysis::estimate::{Estimate, Z_95};
use crate::analysis::exact::preferred_actions;
use crate::domain::chance::derive_seed;
use crate::domain::engine::{Action, State};

/// Enough for a margin of half a point.
const MOST_BATTLES: usize = 40_000;
/// From this much work on, half goes to all moves alike, since a person reads all their chances.
pub const AMPLE_WORK: u64 = 30 * MILLISECOND;
/// Of ample work, this much goes to finding what should follow each quick move.
const SECOND_MOVES_PERCENT: u64 = 40;
/// Fewer battles say nothing of how sure a lead is.
const LEAST_BATTLES: usize = 30;
/// The standard errors by which a rival has to beat a learned favourite, or automatic play's.
const LEARNED_LEAD: f64 = 1.5;
const AUTOMATIC_LEAD: f64 = 0.5;
/// What one battle adds to a lead by luck alone.
const USUAL_SWING: f64 = 0.1;
/// A lead of less than a point of chance is never clear, however sure it is.
const TRIFLE: f64 = 0.01;

/// How sure it is that the recommended move is better than every other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// Luck could well explain its lead, or that is a trifle.
    CloseCall,
    /// It leads by a standard error.
    Likely,
    /// It leads by the whole of its 95% margin.
    Clear,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Verdict {
    /// The side's chance after each action, and the place of the best.
    pub chances: Vec<Estimate>,
    /// What it carries on from a win after each, where that is its aim and it has won at all.
    pub carried: Vec<Option<f32>>,
    pub best: usize,
    pub certainty: Certainty,
    /// The best is not what it would have played without a race.
    pub is_upset: bool,
}

/// The scores of one action's battles, by their numbers. A win is any above a half.
#[derive(Clone, Default)]
struct Scores(Vec<f32>);

fn wins(scores: &[f32]) -> f64 {
    scores.iter().filter(|score| **score > 0.5).count() as f64
}

impl Scores {
    /// Its mean lead over `other` in the battles that both played, and the standard error of that.
    fn lead_over(&self, other: &Self) -> (f64, f64) {
        let leads = || self.0.iter().zip(&other.0).map(|(own, other)| f64::from(own - other));
        let count = leads().len().max(1) as f64;
        let mean = leads().sum::<f64>() / count;
        let squares: f64 = leads().map(|lead| (lead - mean) * (lead - mean)).sum();
        (mean, squares.sqrt() / count)
    }

    /// An action that left the race early is measured against the `best`, which met the same luck.
    fn chance_beside(&self, best: &Self) -> Estimate {
        let count = self.0.len();
        let luck = match best.0.get(..count).filter(|shared| !shared.is_empty()) {
            Some(shared) => wins(shared) - wins(&best.0) * count as f64 / best.0.len() as f64,
            None => 0.0,
        };
        let hits = if wins(&self.0) == 0.0 { 0.0 } else { (wins(&self.0) - luck).round() };
        Estimate::sampled(hits.clamp(0.0, count as f64) as u64, count as u64)
    }
}

/// `best`, unless that is Guard and gains only a trifle on the best move that does something.
fn unless_idle(best: usize, actions: &[Action], scores: &[Scores]) -> usize {
    let is_idle = |place: usize| matches!(actions[place], Action::Guard | Action::Wait);
    let behind = |place: usize| scores[best].lead_over(&scores[place]);
    let others = (0..actions.len()).filter(|place| is_idle(best) && !is_idle(*place));
    // Of those that stayed longest in the race, the nearest.
    let nearest = others.min_by(|a, b| {
        (scores[*b].0.len().cmp(&scores[*a].0.len())).then(behind(*a).0.total_cmp(&behind(*b).0))
    });
    let stake = scores[best].0.iter().map(|it| f64::from(*it)).sum::<f64>()
        / scores[best].0.len().max(1) as f64;
    nearest.filter(|place| behind(*place).0 < TRIFLE * stake).unwrap_or(best)
}

/// For each action that leaves the turn open, a better move to follow it than the one that it would
/// play unasked, if a race finds one. Otherwise a mark looks poor until the shot is on the menu.
/// Also gives the work that is left.
fn second_moves(
    game: Game,
    learner: Option<&Learner>,
    state: &State,
    actions: &[Action],
    work: u64,
) -> Result<(Vec<Option<Action>>, u64), Cancelled> {
    let mut battle = Simulator::new(game);
    let after = |action: &Action| {
        (work >= AMPLE_WORK).then_some(())?;
        battle.start(state, Luck::new(work));
        battle.step(Some(*action));
        let now = battle.state();
        (now.is_turn_of(state.actor()) && game.is_choice(now)).then(|| now.clone())
    };
    let states = Vec::from_iter(actions.iter().map(after));
    let open = states.iter().flatten().count() as u64;
    let each = work / 100 * SECOND_MOVES_PERCENT / open.max(1);
    let second = |now: &State| {
        let seconds = preferred_actions(game.lineup, now);
        let verdict = race(game, learner, now, &seconds, each)?;
        Ok(verdict.is_upset.then(|| seconds[verdict.best]))
    };
    let seconds = states.iter().map(|it| it.as_ref().map_or(Ok(None), second));
    Ok((seconds.collect::<Result<_, _>>()?, work - each * open))
}

/// Compares `actions`, of which the first is automatic play's, by sequential halving: each heat
/// gets an even share of `work`, and the worse half then leaves. The favourite, which is what it
/// would play without a race, stays to the end and loses only to more than luck.
pub fn race(
    game: Game,
    learner: Option<&Learner>,
    state: &State,
    actions: &[Action],
    work: u64,
) -> Result<Verdict, Cancelled> {
    let (seconds, work) = second_moves(game, learner, state, actions, work)?;
    let knowledge = learner.and_then(Learner::knowledge);
    let (mut player, mut battle) = (Player::new(game), Simulator::new(game));
    let chosen = knowledge.map(|it| player.choose(it, state, Thought::Search)).transpose()?;
    let favourite = actions.iter().position(|action| Some(*action) == chosen).unwrap_or(0);
    let doubt = if chosen.is_some() { LEARNED_LEAD } else { AUTOMATIC_LEAD };
    // Each choice has other dice, so that one run of luck cannot mislead a whole battle.
    let seed = derive_seed(u64::from(state.round()) << 8 | state.place() as u64, work);

    let mut scores = vec![Scores::default(); actions.len()];
    let mut kept = vec![0.0; actions.len()];
    let mut rivals: Vec<usize> = (0..actions.len()).filter(|place| *place != favourite).collect();
    let heats = u64::from(rivals.len().max(1).next_power_of_two().ilog2()) + 1;
    let for_all = if work >= AMPLE_WORK { work / 2 } else { 0 };
    for heat in 1..=heats {
        let due = for_all + (work - for_all) / heats * heat;
        'heat: for number in scores[favourite].0.len()..MOST_BATTLES {
            if number > 0 && player.work() + battle.work() >= due {
                break;
            }
            let luck = Luck::new(derive_seed(seed, number as u64));
            for &place in [favourite].iter().chain(&rivals) {
                if battle.work() > 0 && player.work() + battle.work() >= work {
                    break 'heat;
                }
                battle.start(state, luck);
                battle.step(Some(actions[place]));
                let now = battle.state();
                let goes_on = now.is_turn_of(state.actor()) && game.is_choice(now);
                if let Some(second) =
                    seconds[place].filter(|it| goes_on && now.allows(game.lineup, *it))
                {
                    battle.step(Some(second));
                }
                let score = player.play_out(knowledge, &mut battle, Thought::Glance)?;
                scores[place].0.push(score);
                if game.aim == Aim::Carry && score > 0.5 {
                    kept[place] += battle.carried();
                }
            }
        }
        let leads = Vec::from_iter(scores.iter().map(|it| it.lead_over(&scores[favourite]).0));
        rivals.sort_by(|a, b| leads[*b].total_cmp(&leads[*a]));
        rivals.truncate(rivals.len().div_ceil(2));
    }

    let wins_out = |rival: &usize| {
        let (lead, error) = scores[*rival].lead_over(&scores[favourite]);
        // A few battles that happen to agree show too small an error.
        let count = scores[*rival].0.len().max(1) as f64;
        lead > doubt * error + USUAL_SWING / count
    };
    let best = rivals.first().copied().filter(wins_out).unwrap_or(favourite);
    let best = unless_idle(best, actions, &scores);
    let chances = Vec::from_iter(scores.iter().map(|it| it.chance_beside(&scores[best])));
    let mean = |(sum, scores): (&f32, &Scores)| {
        let wins = wins(&scores.0) as f32;
        (game.aim == Aim::Carry && wins > 0.0).then(|| (sum / wins).max(0.0))
    };
    let carried = Vec::from_iter(kept.iter().zip(&scores).map(mean));
    let looks_better = |other: usize| {
        chances[other].chance() > chances[best].chance() && carried[other] >= carried[best]
    };
    let against = |other: usize| match scores[best].lead_over(&scores[other]) {
        _ if looks_better(other) => Certainty::CloseCall,
        _ if scores[best].0.len() < LEAST_BATTLES => Certainty::CloseCall,
        (lead, _) if lead < TRIFLE => Certainty::CloseCall,
        (lead, error) if lead > Z_95 * error => Certainty::Clear,
        (lead, error) if lead > error => Certainty::Likely,
        _ => Certainty::CloseCall,
    };
    let certainty = (0..actions.len()).filter(|other| *other != best).map(against).min();
    let certainty = certainty.unwrap_or(Certainty::Clear);
    Ok(Verdict { chances, carried, best, certainty, is_upset: best != favourite })
}
