//! The one function that decides what happens next.
//!
//! It plays one *event*: a turn, or the part of one up to the actor's next choice, or the start of
//! a wave. For the solver it also stops between the blows of a move, so that like states merge.

mod attack;
mod blow;
mod moves;
mod reactions;
mod rolls;
mod upkeep;
mod wave;

pub use self::attack::POTION_HIT_POINTS;
use super::action::{Action, Id};
use super::clock::Phase;
use super::effect::{Effect, Sink};
use super::lineup::Lineup;
use super::state::State;
use crate::domain::chance::Chance;
use crate::domain::model::moves::Trigger;

/// Plays the next event of a day that is not over. `choice` must be allowed, and without one
/// automatic play chooses.
pub fn play(
    lineup: &Lineup,
    state: &mut State,
    choice: Option<Action>,
    chance: &mut impl Chance,
    sink: &mut impl Sink,
) {
    play_full(lineup, state, choice, chance, sink);
}

/// [`play`], to be compiled into a loop.
#[inline(always)]
pub fn play_full(
    lineup: &Lineup,
    state: &mut State,
    choice: Option<Action>,
    chance: &mut impl Chance,
    sink: &mut impl Sink,
) {
    Referee::<_, _, true, true> { lineup, state, chance, sink, reacting_to: None }.event(choice);
}

/// [`play_full`] for a lineup of common moves: the same rules, compiled without the rare ones.
#[inline(always)]
pub fn play_common(
    lineup: &Lineup,
    state: &mut State,
    choice: Option<Action>,
    chance: &mut impl Chance,
    sink: &mut impl Sink,
) {
    Referee::<_, _, true, false> { lineup, state, chance, sink, reacting_to: None }.event(choice);
}

/// [`play_full`] for a basic lineup: the same rules, compiled without those that cannot come up.
#[inline(always)]
pub fn play_basic(
    lineup: &Lineup,
    state: &mut State,
    choice: Option<Action>,
    chance: &mut impl Chance,
    sink: &mut impl Sink,
) {
    match state.is_fighting() {
        true => play_basic_turn(lineup, state, choice, chance, sink),
        false => Referee::<_, _, false, false> { lineup, state, chance, sink, reacting_to: None }
            .begin_wave(),
    }
}

/// [`play_basic`] once the battle has begun.
#[inline(always)]
pub fn play_basic_turn(
    lineup: &Lineup,
    state: &mut State,
    choice: Option<Action>,
    chance: &mut impl Chance,
    sink: &mut impl Sink,
) {
    Referee::<_, _, false, false> { lineup, state, chance, sink, reacting_to: None }.event(choice);
}

/// Without `MOVES` it is for a basic lineup, and without `RARE` for one of common moves.
pub(super) struct Referee<'a, C, S, const MOVES: bool, const RARE: bool> {
    lineup: &'a Lineup,
    state: &'a mut State,
    chance: &'a mut C,
    sink: &'a mut S,
    /// Set within a move that was set off. Such a move sets off no others, and is not stopped in.
    reacting_to: Option<Trigger>,
}

impl<'a, C: Chance> Referee<'a, C, (), true, true> {
    /// For trying out one roll of the rules.
    pub(super) fn unrecorded(
        lineup: &'a Lineup,
        state: &'a mut State,
        chance: &'a mut C,
        sink: &'a mut (),
    ) -> Self {
        Self { lineup, state, chance, sink, reacting_to: None }
    }
}

impl<C: Chance, S: Sink, const MOVES: bool, const RARE: bool> Referee<'_, C, S, MOVES, RARE> {
    #[inline(always)]
    fn emit(&mut self, effect: Effect) {
        self.sink.record(&effect);
        self.state.apply_with::<MOVES, RARE>(self.lineup, &effect);
    }

    #[inline(always)]
    fn has_reactions(&self) -> bool {
        RARE && self.lineup.has_reactions()
    }

    /// For calling what is not inlined. Given `self`, that would force all of it into memory.
    #[inline(always)]
    fn out_of_line(&mut self) -> Referee<'_, C, S, MOVES, RARE> {
        let Self { lineup, state, chance, sink, reacting_to } = self;
        Referee { lineup, state, chance, sink, reacting_to: *reacting_to }
    }

    #[inline(always)]
    fn event(&mut self, choice: Option<Action>) {
        let (lineup, actor) = (self.lineup, self.state.actor());
        match self.state.clock.phase {
            _ if !MOVES => self.emit(Effect::TurnBegan { who: actor }),
            Phase::WaveStart => return self.out_of_line().begin_wave(),
            Phase::RoundStart | Phase::TurnStart if self.state.has_upkeep::<RARE>(lineup) => {
                return self.out_of_line().upkeep(actor);
            }
            Phase::RoundStart | Phase::TurnStart => self.emit(Effect::TurnBegan { who: actor }),
            Phase::MidQuick | Phase::MidMain => {
                return self.out_of_line().resume(actor);
            }
            Phase::TurnEnd => return self.out_of_line().resume(actor),
            Phase::Quick | Phase::Main => {}
            Phase::Over => return,
        }
        // Heroes and creatures each get a copy of the short path, without the other's branches.
        if !MOVES && lineup[actor].is_hero {
            let action = choice.unwrap_or_else(
                #[inline(always)]
                || self.state.first_basic_move(lineup, actor, self.chance),
            );
            self.take::<true>(actor, action);
        } else if !MOVES {
            let target = choice.and_then(Action::target);
            let target = target.unwrap_or_else(
                #[inline(always)]
                || self.state.pick_enemy::<false>(lineup, actor, self.chance),
            );
            self.take::<false>(actor, Action::Attack(target));
        } else {
            let action = choice.unwrap_or_else(
                #[inline(always)]
                || self.state.first_listed_move::<RARE>(lineup, actor, self.chance),
            );
            self.take::<true>(actor, action);
        }
    }

    #[inline(always)]
    fn take<const MAY_BE_HERO: bool>(&mut self, actor: Id, action: Action) {
        self.emit(Effect::Chose { who: actor, action });
        if let Action::Use { slot, target } = action
            && MOVES
        {
            let cursor = self.start_move(actor, slot, target);
            if let Some(cursor) = self.carry_out(actor, cursor) {
                return self.state.suspend(cursor);
            }
        } else if let Some(basic) = action.basic().filter(|_| RARE || !MOVES) {
            self.basic_move::<MAY_BE_HERO>(actor, basic, action.target().unwrap_or(actor));
        }
        self.after_move(actor);
    }

    /// Goes on from where the solver stopped within a turn.
    fn resume(&mut self, actor: Id) {
        if self.state.clock.phase == Phase::TurnEnd {
            return self.end_turn(actor);
        }
        let cursor = self.state.resume();
        match self.carry_out_cold(actor, cursor) {
            Some(cursor) => self.state.suspend(cursor),
            None => self.after_move(actor),
        }
    }

    /// Ends the turn, unless the actor has its main move still to choose.
    #[inline(always)]
    fn after_move(&mut self, actor: Id) {
        if !MOVES {
            if self.state.winner().is_none() {
                self.emit(Effect::TurnEnded);
            }
            return;
        }
        let is_rolling_on =
            || self.chance.pauses() && self.state[actor].stands() && self.ends_with_dice(actor);
        match self.state.clock.phase {
            Phase::WaveStart | Phase::Over => {}
            Phase::TurnEnd if is_rolling_on() => {}
            Phase::TurnEnd => self.end_turn(actor),
            _ => self.out_of_line().end_turn_unless_it_can_act(actor),
        }
    }

    /// Whether the move that `actor` is making goes no further.
    #[inline(always)]
    fn is_cut_short(&self, actor: Id) -> bool {
        !self.state.is_fighting()
            || RARE && !self.state[actor].stands() && self.reacting_to != Some(Trigger::Falls)
    }
}
