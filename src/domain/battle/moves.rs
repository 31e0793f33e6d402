//! Playing a battle by hand, for programs that know combatants by their places.

use super::timeline::Battle;
use super::turn::{Event, Turn};
use crate::domain::engine::{Action, Id, Move};
use crate::domain::model::moves::BasicMove;

fn by_places(action: Action) -> Option<Move> {
    action.renumbered(|id| Some(id.index()), |slot| Some(slot.into()))
}

impl Turn {
    /// What the actor chose to do.
    pub fn choice(&self) -> Move {
        self.action.and_then(by_places).unwrap_or(Move::Wait)
    }
}

impl Battle {
    /// The place of the combatant whose turn it is, unless the battle is over.
    pub fn next_actor(&self) -> Option<usize> {
        self.outcome().is_none().then(|| Event::actor_in(self.state()).index())
    }

    /// The name of a move of the combatant at `place`.
    pub fn move_name(&self, place: usize, choice: Move) -> Option<&str> {
        let lineup = self.cast().lineup();
        let profile = &lineup[lineup.ids().nth(place)?];
        Some(match choice {
            Move::Attack(_) => BasicMove::Attack.name(),
            Move::Prepare => BasicMove::Prepare.name(),
            Move::Expose(_) => BasicMove::Expose.name(),
            Move::Guard => BasicMove::Guard.name(),
            Move::Drink => BasicMove::Drink.name(),
            Move::Own { index, .. } => &profile.kit.moves.get(index)?.name,
            Move::FallBack => "Fall back",
            Move::BreakThrough => "Break through",
            Move::Wait => return None,
        })
    }

    /// Everything that the next actor may do. Where nothing is to be chosen, as for one who is
    /// down, it is empty and [`Battle::play_turn`] goes on.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.legal_actions().filter_map(by_places).collect()
    }

    /// Plays the next turn as `choice` says. If that is not a legal move, nothing happens.
    pub fn play_move(&mut self, choice: Move) -> Option<Turn> {
        let size = self.cast().lineup().size();
        let action = choice
            .renumbered(|place| (place < size).then(|| Id::at(place)), |it| it.try_into().ok())?;
        self.play(Some(action))
    }

    fn legal_actions(&self) -> impl Iterator<Item = Action> {
        self.next_actor().into_iter().flat_map(|_| self.state().legal_actions(self.cast().lineup()))
    }
}
