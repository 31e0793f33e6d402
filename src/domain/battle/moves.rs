//! Playing a battle by hand, for programs that know combatants by their places.

use super::timeline::Battle;
use super::turn::{Event, Turn};
use crate::domain::engine::Action;
use crate::domain::model::moves::BasicMove;

/// What a combatant may do with its turn. A target is a place, counted from 0, the party first.
///
/// ```
/// use skirmish::{Battle, Move, Scenario, Side};
///
/// let duel = Scenario::bundled("dragon-duel").unwrap().to_builder().first(Side::Party).build()?;
/// let mut battle = Battle::new(&duel, 7);
/// assert_eq!(battle.next_actor(), Some(0));
/// assert_eq!(battle.legal_moves(), [Move::Attack(1), Move::Guard]);
///
/// assert_eq!(battle.play_move(Move::Drink), None); // Fred has no potion
/// assert_eq!(battle.play_move(Move::Guard).unwrap().choice(), Move::Guard);
/// # Ok::<(), skirmish::ScenarioError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Attack a living enemy.
    Attack(usize),
    /// Prepare its spell.
    Prepare,
    /// Make an enemy creature vulnerable for the rest of the battle.
    Expose(usize),
    /// Halve blows until its next turn, and gain an opening if it is attacked.
    Guard,
    /// Drink a potion.
    Drink,
    /// Make one of its own moves.
    #[non_exhaustive]
    Own {
        /// The move's place in its list, counted from 0.
        index: usize,
        /// The one that the move picks, who may be an ally or itself.
        target: usize,
    },
    /// Go to the back rank, with the main move still to make.
    FallBack,
    /// Get at the enemy's back rank for this turn, at the price of an attack from its front.
    BreakThrough,
    /// Do nothing, for want of a main move. A part of a turn without a choice is this too.
    Wait,
}

impl Move {
    fn of(action: Action) -> Self {
        match action {
            Action::Attack(target) => Self::Attack(target.index()),
            Action::Prepare => Self::Prepare,
            Action::Expose(target) => Self::Expose(target.index()),
            Action::Guard => Self::Guard,
            Action::Drink => Self::Drink,
            Action::Use { slot, target } => {
                Self::Own { index: slot.into(), target: target.index() }
            }
            Action::FallBack => Self::FallBack,
            Action::BreakThrough => Self::BreakThrough,
            Action::Wait => Self::Wait,
        }
    }
}

impl Turn {
    /// What the actor chose to do.
    pub fn choice(&self) -> Move {
        self.action.map_or(Move::Wait, Move::of)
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
        self.legal_actions().map(Move::of).collect()
    }

    /// Plays the next turn as `choice` says. If that is not a legal move, nothing happens.
    pub fn play_move(&mut self, choice: Move) -> Option<Turn> {
        let action = self.legal_actions().find(|action| Move::of(*action) == choice)?;
        self.play(Some(action))
    }

    fn legal_actions(&self) -> impl Iterator<Item = Action> {
        self.next_actor().into_iter().flat_map(|_| self.state().legal_actions(self.cast().lineup()))
    }
}
