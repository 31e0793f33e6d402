//! What ends with the one who holds it up, and what a blow uses up.

use super::Referee;
use crate::domain::chance::Chance;
use crate::domain::engine::action::Id;
use crate::domain::engine::effect::{Ending, Leaving, Sink};
use crate::domain::engine::status::Life;
use crate::domain::model::moves::{EndsOn, Until};

impl<C: Chance, S: Sink, const MOVES: bool, const RARE: bool> Referee<'_, '_, C, S, MOVES, RARE> {
    pub(super) fn break_concentration(&mut self, caster: Id) {
        let lineup = self.lineup;
        for bearer in self.state.everyone(lineup) {
            self.end_conditions(
                bearer,
                self.state.held(lineup, caster, bearer),
                Ending::Concentration,
            );
            if self.state.is_held_here(lineup, bearer, caster) && self.state.is_fighting() {
                self.leave(bearer, Leaving::Dismissal);
            }
        }
    }

    /// Ends all that depends on `who`, who no longer stands.
    pub(super) fn let_go(&mut self, who: Id) {
        let (lineup, sets) = (self.lineup, self.lineup.sets());
        if lineup[who].kit.concentrates {
            self.break_concentration(who);
        }
        let has_turns = self.state[who].life != Life::Dead && !self.state.is_absent(lineup, who);
        for bearer in self.state.everyone(lineup).filter(|_| sets.gripped | sets.until != 0) {
            let is_its = |it| self.state.gripper_of(lineup, bearer, it) == Some(who);
            self.end_conditions(
                bearer,
                self.state.borne(bearer, sets.gripped, is_its),
                Ending::Release,
            );
            for until in [Until::NextTurn, Until::EndOfNextTurn].into_iter().filter(|_| !has_turns)
            {
                self.end_conditions(
                    bearer,
                    self.state.lasting(lineup, bearer, until, who),
                    Ending::Time,
                );
            }
        }
    }

    /// Ends what lasts until this point in the turn of `who`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn end_what_lasts(&mut self, until: Until, who: Id) {
        if RARE && self.lineup.sets().until != 0 {
            for bearer in self.state.everyone(self.lineup) {
                self.end_conditions(
                    bearer,
                    self.state.lasting(self.lineup, bearer, until, who),
                    Ending::Time,
                );
            }
        }
    }

    /// Ends the conditions that an attack uses up, once it has been rolled and has dealt its damage.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn use_up_conditions(&mut self, actor: Id, target: Id) {
        let ends_on = &self.lineup.sets().ends_on;
        self.end_conditions(actor, ends_on[EndsOn::Attacking as usize], Ending::Spent);
        self.end_conditions(target, ends_on[EndsOn::Attacked as usize], Ending::Spent);
    }

    /// A blow that is no attack uses up only those of them that changed its damage.
    pub(super) fn use_up_percents(&mut self, actor: Id, target: Id) {
        let sets = self.lineup.sets();
        let [attacking, attacked, _] = sets.ends_on;
        self.end_conditions(actor, attacking & sets.deals, Ending::Spent);
        self.end_conditions(target, attacked & sets.takes, Ending::Spent);
    }
}
