//! What is likely to follow a move.

use std::cmp::Reverse;

use super::dice::Luck;
use super::learner::Learner;
use super::player::{Player, Thought};
use super::simulator::{Game, Simulator};
use crate::analysis::budget::MILLISECOND;
use crate::analysis::cancel::Cancelled;
use crate::domain::engine::{Action, Id, State};

const BATTLES: u64 = 15;
const WORK: u64 = 5 * MILLISECOND;
/// How many further moves a plan names.
const STEPS: usize = 2;

/// What a side means to do after a move, as far as most battles agree.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct FollowUp {
    /// Each with who makes it.
    pub moves: Vec<(Id, Action)>,
    /// Of several enemies, the one that it fells first.
    pub first_felled: Option<Id>,
}

/// What more than half of `all` are.
fn majority<T: PartialEq + Copy>(all: impl Iterator<Item = Option<T>> + Clone) -> Option<T> {
    let count = |one: &T| all.clone().filter(|other| *other == Some(*one)).count();
    let commonest = all.clone().flatten().min_by_key(|one| Reverse(count(one)))?;
    (2 * count(&commonest) > all.count()).then_some(commonest)
}

/// Plays on from `action` by what is `solved`, or else learned, or else automatically.
pub fn foresee(
    game: Game,
    learner: Option<&Learner>,
    (state, action): (&State, Action),
    mut solved: impl FnMut(&State) -> Option<Action>,
) -> Result<FollowUp, Cancelled> {
    let (knowledge, enemies) =
        (learner.and_then(Learner::knowledge), state.standing(game.side.enemy()));
    let (mut player, mut battle, mut seen) = (Player::new(game), Simulator::new(game), Vec::new());
    for number in (0..BATTLES).map(|number| Luck::in_series(0, number)) {
        let (mut moves, mut felled) = (Vec::new(), None);
        battle.start(state, number);
        battle.step(Some(action));
        while player.work() + battle.work() < WORK {
            let goes_on = battle.play_to_choice()?;
            let now = battle.state();
            felled = felled.or(enemies.iter().copied().find(|id| now[*id].hit_points == 0));
            if !goes_on || moves.len() >= STEPS && (felled.is_some() || enemies.len() < 2) {
                break;
            }
            let next = match (solved(now), knowledge) {
                (Some(next), _) => next,
                (None, Some(knowledge)) => player.choose(knowledge, now, Thought::Glance)?,
                (None, None) => now.automatic_action(game.lineup, &mut number.aside()),
            };
            moves.push((now.actor(), next));
            battle.step(Some(next));
        }
        seen.extend((player.work() + battle.work() < WORK).then_some((moves, felled)));
    }
    let step = |place| majority(seen.iter().map(move |(moves, _)| moves.get(place).copied()));
    Ok(FollowUp {
        moves: (0..STEPS).map_while(step).collect(),
        first_felled: majority(seen.iter().map(|(_, felled)| *felled))
            .filter(|_| enemies.len() > 1),
    })
}
