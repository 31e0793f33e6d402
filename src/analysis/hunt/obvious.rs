//! The moves that take no thought, against which the depth of a turn is measured.

use crate::domain::battle::Battle;
use crate::domain::chance::Roller;
use crate::domain::engine::{Action, Id, State};
use crate::domain::hunt::{Hunt, Party};
use crate::domain::model::traits::Tactic;

/// If a hero is to choose: the round and the hero, the state, and the next move in its list and its
/// hardest blow. Those are one if they are the same, or if it can deal no damage.
pub fn obvious_moves(hunt: &Hunt) -> Option<((u32, Id), State, Vec<Action>)> {
    let (battle, (stop, visit)) = hunt.battle().zip(hunt.visits().last())?;
    let (lineup, state) = (battle.cast().lineup(), battle.state());
    let hero = state.chooser(lineup)?;
    let by_list = Party::clone(&visit.party).playing(Tactic::Standard);
    let twin = Battle::new(&hunt.rules().scenario(&by_list, stop.quarry()?)?, battle.seed());
    // The lists that a state keeps depend on how its fighters pick their targets.
    let mut same = state.clone();
    same.restore(twin.cast().lineup(), |_, _| (*state.clock(), *state.cursor()));
    let listed = same.automatic_action(twin.cast().lineup(), &mut Roller::new(0));
    let damage = |action: &Action| -> u32 {
        let blows = state.forecast(lineup, *action).into_iter();
        let on_foes = blows.filter(|blow| lineup[blow.target].side != lineup[hero].side);
        on_foes.map(|blow| (blow.damage.start() + blow.damage.end()) * blow.hit_percent).sum()
    };
    // Of equal blows, the one at whoever has least left.
    let weakness =
        |action: &Action| std::cmp::Reverse(action.target().map(|id| state[id].toughness()));
    let blows = state.legal_actions(lineup).filter(|action| damage(action) > 0);
    let hardest = blows.max_by_key(|action| (damage(action), weakness(action)));
    let moves = [listed].into_iter().chain(hardest.filter(|hardest| *hardest != listed));
    Some(((state.round(), hero), state.clone(), moves.collect()))
}
