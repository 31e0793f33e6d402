//! Learns a battle by playing it.
//!
//! At each choice it tries a few moves under the same dice, as far as its next choice. How they
//! compare teaches it the moves, and how the battle then goes teaches it the states (TD learning).

use arrayvec::ArrayVec;

use super::dice::Luck;
use super::features::Features;
use super::network::{Input, Network, Rates};
use super::player::{HABIT_ROW, INPUT_WORK, Knowledge, Player, Ranked, Thought, spread, squash};
use super::simulator::{Game, Simulator};
use crate::analysis::budget::MILLISECOND;
use crate::analysis::cancel::Cancelled;
use crate::domain::chance::{Chance, derive_seed};
use crate::domain::engine::{Action, Lineup, State};

/// The best two by what is known, and others at random.
const MOST_TRIED: usize = 4;
/// A longer battle is learned from in stretches of this many choices.
const LONGEST_STRETCH: usize = 256;
/// The share of a study that goes to the comparison with automatic play is one in this many.
const EXAM_EVERY: u64 = 12;
/// At first the states are not known well enough to judge moves by.
const LESSONS_BEFORE_MOVES: u64 = 300;
const LESSONS_BEFORE_EXAM: u64 = 600;
/// So often it goes on from any of the moves tried, so as to learn where that leads.
const STRAY_PERCENT: u32 = 30;
/// How far a state is judged by what came of it later, and not by the next state (TD's lambda).
const HINDSIGHT: f32 = 0.6;
const STATE_RATES: Rates = Rates { hidden: 0.5, output: 0.5 };
const MOVE_RATES: Rates = Rates { hidden: 0.5, output: 0.07 };

/// One choice of a stretch.
struct Step {
    /// Where its inputs start among those of the stretch.
    first_input: usize,
    /// What came of the best move.
    worth: f32,
    /// Whether the next step follows from that move.
    is_followed: bool,
    /// The share of what follows that the falls on the way there take.
    toll: f32,
}

#[derive(Debug, Clone)]
pub struct Learner {
    knowledge: Knowledge,
    seed: u64,
    /// The dice that it has used, and the choices that it has learned from.
    keys: u64,
    lessons: u64,
    beats_automatic_play: bool,
}

impl Learner {
    pub fn new(lineup: &Lineup, seed: u64) -> Self {
        let features = Features::of(lineup);
        let states = Network::new(features.input_count(), 1, STATE_RATES);
        let moves = Network::new(features.input_count(), features.move_row_count(), MOVE_RATES);
        let knowledge = Knowledge { features, states, moves };
        Self { knowledge, seed, keys: 0, lessons: 0, beats_automatic_play: false }
    }

    /// What it knows, unless automatic play did better when the two were last compared.
    pub fn knowledge(&self) -> Option<&Knowledge> {
        self.beats_automatic_play.then_some(&self.knowledge)
    }

    /// Spends `work` on battles that go on from `from`. Every other one starts with one of the
    /// `openers`, so that it learns to follow up moves that it would not make. `report` is told
    /// the share that is done.
    pub fn study(
        &mut self,
        game: Game,
        (from, openers): (&State, &[Action]),
        work: u64,
        mut report: impl FnMut(f64),
    ) -> Result<(), Cancelled> {
        let (mut player, mut battle) = (Player::new(game), Simulator::new(game));
        let (mut steps, mut inputs, mut state) = (Vec::new(), Vec::new(), from.clone());
        let (mut own_work, mut goes_on, exam_work) = (0, false, work / EXAM_EVERY);
        let mut next_report = 0;
        let mut openers = openers.iter().cycle().flat_map(|opener| [None, Some(*opener)]);
        loop {
            let spent = own_work + player.work() + battle.work();
            if spent >= work - exam_work {
                break;
            }
            if spent >= next_report {
                next_report = spent + MILLISECOND;
                report(spent as f64 / work as f64);
            }
            if !goes_on {
                battle.start(from, self.fresh_luck());
                if let Some(opener) = openers.next().flatten() {
                    battle.step(Some(opener));
                }
                goes_on = battle.play_to_choice()?;
                state.copy_from(battle.state());
            }
            while goes_on && steps.len() < LONGEST_STRETCH {
                let (worth, is_followed) = self.try_moves(&mut player, &state)?;
                steps.push(Step {
                    first_input: inputs.len(),
                    worth,
                    is_followed,
                    toll: player.probe.toll(),
                });
                inputs.extend_from_slice(&player.inputs);
                state.copy_from(player.probe.state());
                goes_on = state.outcome(game.lineup).is_none()
                    && player.work() + battle.work() + own_work < work;
            }
            own_work += 3 * INPUT_WORK * inputs.len() as u64;
            self.learn_states(&mut steps, &mut inputs);
        }
        self.beats_automatic_play =
            self.lessons > LESSONS_BEFORE_EXAM && self.passes_exam(game, from, exam_work)?;
        Ok(())
    }

    fn fresh_luck(&mut self) -> Luck {
        self.keys += 1;
        Luck::new(derive_seed(self.seed, self.keys))
    }

    /// Gives the worth of the best move, and whether that is the one that the probe has followed.
    fn try_moves(&mut self, player: &mut Player, state: &State) -> Result<(f32, bool), Cancelled> {
        let luck = self.fresh_luck();
        let mut draws = luck.aside();
        player.rank(&self.knowledge, state);
        let count = player.ranking.len().min(MOST_TRIED);
        for place in 2..count {
            let other = place + draws.below((player.ranking.len() - place) as u32) as usize;
            player.ranking.swap(place, other);
        }
        let strays = draws.percent(STRAY_PERCENT);
        let followed = if strays { draws.below(count as u32) as usize } else { 0 };
        let mut worths = [0.0; MOST_TRIED];
        for place in (0..count).filter(|place| *place != followed).chain([followed]) {
            let action = player.ranking[place].action;
            worths[place] = player.try_out(&self.knowledge, state, action, luck)?;
        }
        self.lessons += 1;
        if count > 1 && self.lessons > LESSONS_BEFORE_MOVES {
            self.learn_moves(player, state, &worths[..count]);
        }
        Ok((worths[0], followed == 0))
    }

    fn learn_moves(&mut self, player: &Player, state: &State, worths: &[f32]) {
        let Knowledge { features, states, moves } = &mut self.knowledge;
        let unit = spread(squash(states.output(&states.hidden(&player.inputs), 0)));
        let surprise = |(worth, tried): (&f32, &Ranked)| worth / unit - tried.merit;
        let tried = || worths.iter().zip(&player.ranking);
        let mean = tried().map(surprise).sum::<f32>() / worths.len() as f32;
        let mut errors: ArrayVec<(usize, f32), { 4 * MOST_TRIED }> = ArrayVec::new();
        for (worth, ranked) in tried() {
            let error = surprise((worth, ranked)) - mean;
            let rows = features.move_rows(state.actor(), ranked.action);
            for row in rows.into_iter().chain(ranked.is_habit.then_some(HABIT_ROW)) {
                match errors.iter_mut().find(|(known, _)| *known == row) {
                    Some((_, sum)) => *sum += error,
                    None => errors.push((row, error)),
                }
            }
        }
        moves.learn(&player.inputs, &player.hidden, &errors);
    }

    /// Goes back through a stretch, and leaves it empty.
    fn learn_states(&mut self, steps: &mut Vec<Step>, inputs: &mut Vec<Input>) {
        let (states, mut later) = (&mut self.knowledge.states, None::<f32>);
        while let Some(Step { first_input, worth, is_followed, toll }) = steps.pop() {
            let hindsight =
                later.filter(|_| is_followed).map_or(0.0, |later| later * (1.0 - toll) - worth);
            let target = worth + HINDSIGHT * hindsight;
            let own = &inputs[first_input..];
            let hidden = states.hidden(own);
            states.learn(own, &hidden, &[(0, target - squash(states.output(&hidden, 0)))]);
            inputs.truncate(first_input);
            later = Some(target);
        }
    }

    fn passes_exam(&mut self, game: Game, from: &State, work: u64) -> Result<bool, Cancelled> {
        let (mut player, mut battle, mut lead) = (Player::new(game), Simulator::new(game), 0.0_f32);
        while player.work() + battle.work() < work {
            let luck = self.fresh_luck();
            for (knowledge, sign) in [(Some(&self.knowledge), 1.0_f32), (None, -1.0)] {
                battle.start(from, luck);
                lead += sign * player.play_out(knowledge, &mut battle, Thought::Glance)?;
            }
        }
        Ok(lead > 0.0)
    }
}
