//! Chooses moves by what has been learned, and searches the close calls.

use super::dice::Luck;
use super::features::Features;
use super::network::{BLANK, Input, Layer, Network};
use super::simulator::{Game, Simulator};
use crate::analysis::cancel::Cancelled;
use crate::analysis::sample::following;
use crate::domain::engine::{Action, State};

/// The row that scores automatic play's choice.
pub const HABIT_ROW: usize = 0;
pub const INPUT_WORK: u64 = 17;
const ACTION_WORK: u64 = 70;
/// Until it has learned better, it plays as automatic play does.
const HABIT_MERIT: f32 = 0.05;
/// The few moves whose merit is this near the best are each tried under so many dice.
const CLOSE_MERIT: f32 = 0.05;
const MOST_SEARCHED: usize = 3;
const TRIES: u64 = 16;
/// From this round on, at this score or more, automatic play's move may be this much behind.
const LATE_ROUND: u32 = 20;
const NEARLY_WON: f32 = 0.97;
const FINISHING_MERIT: f32 = 0.2;

/// What has been learned of one battle.
#[derive(Debug, Clone)]
pub struct Knowledge {
    pub features: Features,
    /// The score that a state leads to.
    pub states: Network,
    /// How much better each move is than the others, in units of [`spread`].
    pub moves: Network,
}

/// A curve from 0 to 1 that needs no `exp`, whose last bits differ between machines.
pub fn squash(sum: f32) -> f32 {
    0.5 + 0.5 * sum / (4.0 + sum * sum).sqrt()
}

/// How much scores differ where `score` is expected. Near a sure end, a small gain is a large one.
pub fn spread(score: f32) -> f32 {
    (score * (1.0 - score)).max(0.0).sqrt() + 0.05
}

#[derive(Debug, Clone, Copy)]
pub struct Ranked {
    pub action: Action,
    pub is_habit: bool,
    pub merit: f32,
}

/// How much thought a choice gets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Thought {
    Glance,
    Search,
}

pub struct Player<'a> {
    game: Game<'a>,
    pub probe: Simulator<'a>,
    /// Of the state last ranked: its moves from the best, its inputs and what they gave.
    pub ranking: Vec<Ranked>,
    pub inputs: Vec<Input>,
    pub hidden: Layer,
    later_inputs: Vec<Input>,
    work: u64,
}

impl<'a> Player<'a> {
    pub fn new(game: Game<'a>) -> Self {
        let (ranking, inputs, later_inputs) = Default::default();
        let probe = Simulator::new(game);
        Self { game, probe, ranking, inputs, hidden: BLANK, later_inputs, work: 0 }
    }

    pub fn work(&self) -> u64 {
        self.work + self.probe.work()
    }

    /// Ranks the moves of `state`, and gives dice that follow from that state alone.
    pub fn rank(&mut self, knowledge: &Knowledge, state: &State) -> u64 {
        let (lineup, Knowledge { features, moves, .. }) = (self.game.lineup, knowledge);
        features.read(lineup, state, &mut self.inputs);
        self.hidden = moves.hidden(&self.inputs);
        let stir = |key: u64, (place, value): &Input| {
            key.rotate_left(7) ^ u64::from(value.to_bits()).wrapping_mul(u64::from(*place) * 2 + 1)
        };
        let key = following(self.inputs.iter().fold(0, stir));
        let habit = state.automatic_action(lineup, &mut Luck::new(key).aside());
        let (hidden, ranking) = (&self.hidden, &mut self.ranking);
        ranking.clear();
        state.legal_actions(lineup).for_each(|action| {
            let rows = features.move_rows(state.actor(), action);
            let mut merit: f32 = rows.into_iter().map(|row| moves.output(hidden, row)).sum();
            if action == habit {
                merit += HABIT_MERIT + moves.output(hidden, HABIT_ROW);
            }
            ranking.push(Ranked { action, is_habit: action == habit, merit });
        });
        ranking.sort_by(|a, b| b.merit.total_cmp(&a.merit));
        self.work +=
            INPUT_WORK * self.inputs.len() as u64 + ACTION_WORK * (3 + ranking.len() as u64);
        key
    }

    /// Plays `action` and on to the side's next choice, and judges where that leaves it.
    pub fn try_out(
        &mut self,
        knowledge: &Knowledge,
        state: &State,
        action: Action,
        luck: Luck,
    ) -> Result<f32, Cancelled> {
        self.probe.start(state, luck);
        self.probe.step(Some(action));
        self.probe.play_to_choice()?;
        Ok(self.probe.score().unwrap_or_else(|| {
            knowledge.features.read(self.game.lineup, self.probe.state(), &mut self.later_inputs);
            self.work += INPUT_WORK * (3 + self.later_inputs.len() as u64);
            squash(knowledge.states.output(&knowledge.states.hidden(&self.later_inputs), 0))
                * (1.0 - self.probe.toll())
        }))
    }

    /// The choice depends on `state` and on nothing else, so it cannot know the dice to come.
    pub fn choose(
        &mut self,
        knowledge: &Knowledge,
        state: &State,
        thought: Thought,
    ) -> Result<Action, Cancelled> {
        let key = self.rank(knowledge, state);
        if let Some(action) = self.finishing_move(knowledge, state) {
            return Ok(action);
        }
        let first = self.ranking[0];
        let is_close = |other: &&Ranked| first.merit - other.merit < CLOSE_MERIT;
        let close = self.ranking.iter().take(MOST_SEARCHED).take_while(is_close).count();
        if thought == Thought::Glance || close < 2 {
            return Ok(first.action);
        }
        let mut means = [0.0_f32; MOST_SEARCHED];
        for (place, mean) in means[..close].iter_mut().enumerate() {
            for number in 0..TRIES {
                let (action, luck) = (self.ranking[place].action, Luck::in_series(key, number));
                *mean += self.try_out(knowledge, state, action, luck)? / TRIES as f32;
            }
        }
        let worth = |place: &usize| means[*place] + spread(means[0]) * self.ranking[*place].merit;
        let best = (0..close).rev().max_by(|a, b| worth(a).total_cmp(&worth(b)));
        Ok(self.ranking[best.unwrap_or(0)].action)
    }

    /// Where waiting costs nothing, all moves are rated alike, and it might guard for ever.
    fn finishing_move(
        &self,
        Knowledge { states, .. }: &Knowledge,
        state: &State,
    ) -> Option<Action> {
        let habit = self.ranking.iter().find(|ranked| ranked.is_habit)?;
        let is_due = state.clock().round >= LATE_ROUND
            && self.ranking[0].merit - habit.merit < FINISHING_MERIT
            && squash(states.output(&states.hidden(&self.inputs), 0)) >= NEARLY_WON;
        is_due.then_some(habit.action)
    }

    /// Plays the battle in `simulator` to its end: automatically, if nothing is known of it.
    pub fn play_out(
        &mut self,
        knowledge: Option<&Knowledge>,
        simulator: &mut Simulator,
        thought: Thought,
    ) -> Result<f32, Cancelled> {
        while simulator.play_to_choice()? {
            let choice = knowledge.map(|it| self.choose(it, simulator.state(), thought));
            simulator.step(choice.transpose()?);
        }
        Ok(simulator.score().unwrap_or_default())
    }
}
