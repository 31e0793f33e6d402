//! The one function that decides what happens next.
//!
//! It plays one *event*: a turn, or the part of one up to the actor's next choice, or the start of
//! a wave. For the solver it also stops between the blows of a move, so that like states merge.

mod attack;
mod blow;
mod deeds;
mod field;
mod follow_up;
mod holds;
mod moves;
mod rolls;
mod rules;
mod upkeep;
mod wave;

pub use self::attack::POTION_HIT_POINTS;
use self::rules::DueMoves;
use super::action::{Action, Id};
use super::clock::Phase;
use super::effect::{Effect, MovedBy, Sink};
use super::lineup::Lineup;
use super::state::State;
use crate::domain::chance::Chance;
use crate::domain::model::battlefield::Rank;
use crate::domain::model::rules::Moment;

/// Plays the next event of a day that is not over. `choice` must be allowed, and without one
/// automatic play chooses.
pub fn play(
    lineup: &Lineup,
    state: &mut State,
    choice: Option<Action>,
    mut chance: &mut dyn Chance,
    mut sink: &mut dyn Sink,
) {
    play_full(lineup, state, choice, &mut chance, &mut sink);
}

/// [`play`], to be compiled into a loop.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn play_full(
    lineup: &Lineup,
    state: &mut State,
    choice: Option<Action>,
    chance: &mut impl Chance,
    sink: &mut impl Sink,
) {
    Referee::<_, _, true, true>::new(lineup, state, chance, sink, &mut DueMoves::new())
        .event(choice);
}

/// [`play_full`] for a lineup of common moves: the same rules, compiled without the rare ones.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn play_common(
    lineup: &Lineup,
    state: &mut State,
    choice: Option<Action>,
    chance: &mut impl Chance,
    sink: &mut impl Sink,
) {
    Referee::<_, _, true, false>::new(lineup, state, chance, sink, &mut DueMoves::new())
        .event(choice);
}

/// [`play_full`] for a basic lineup: the same rules, compiled without those that cannot come up.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn play_basic(
    lineup: &Lineup,
    state: &mut State,
    choice: Option<Action>,
    chance: &mut impl Chance,
    sink: &mut impl Sink,
) {
    match state.is_fighting() {
        true => play_basic_turn(lineup, state, choice, chance, sink),
        false => {
            Referee::<_, _, false, false>::new(lineup, state, chance, sink, &mut DueMoves::new())
                .begin_wave()
        }
    }
}

/// [`play_basic`] once the battle has begun.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn play_basic_turn(
    lineup: &Lineup,
    state: &mut State,
    choice: Option<Action>,
    chance: &mut impl Chance,
    sink: &mut impl Sink,
) {
    Referee::<_, _, false, false>::new(lineup, state, chance, sink, &mut DueMoves::new())
        .event(choice);
}

/// Without `MOVES` it is for a basic lineup, and without `RARE` for one of common moves.
pub(super) struct Referee<'a, 'p, C, S, const MOVES: bool, const RARE: bool> {
    lineup: &'a Lineup,
    state: &'p mut State,
    chance: &'p mut C,
    sink: &'p mut S,
    due: &'p mut DueMoves,
    /// How many moves that rules made this is within, and the moment of the last. Such a move is not stopped in.
    depth: u8,
    set_off_at: Option<Moment>,
    /// A rule's save sets off no rule that has one too.
    is_rolling_for_a_rule: bool,
}

/// Each damage that `act` can deal to `target`, with its chance.
#[inline(never)]
fn totals_of(
    lineup: &Lineup,
    state: &State,
    (actor, act, target): (Id, &super::CompiledAct, Id),
) -> Vec<(u32, f64)> {
    let (mut after, mut effects) = (state.clone(), Vec::new());
    super::Branches::new(super::Weapons::Unseen).collect(|chance| {
        after.copy_from(state);
        let (mut chance, mut sink): (&mut dyn Chance, &mut dyn Sink) = (chance, &mut effects);
        Referee::<_, _, true, true>::new(
            lineup,
            &mut after,
            &mut chance,
            &mut sink,
            &mut DueMoves::new(),
        )
        .strike_once(actor, act, target);
        effects.drain(..).filter_map(|effect| effect.dealt()).map(|(_, amount)| amount).sum()
    })
}

/// Whether the first blow of `act` lands, as `chance` has it.
pub(super) fn try_to_land(
    lineup: &Lineup,
    state: &mut State,
    (actor, act, target): (Id, &super::CompiledAct, Id),
    mut chance: &mut dyn Chance,
) -> bool {
    let (mut sink, due): (&mut dyn Sink, _) = (&mut (), &mut DueMoves::new());
    let mut referee = Referee::<_, _, true, true>::new(lineup, state, &mut chance, &mut sink, due);
    let occasion = &mut super::rules::Occasion::of(actor, &act.nature);
    (!act.is_attack() || referee.gets_to_attack(actor, target, occasion))
        && match act.is_basic_attack {
            true => {
                referee.state[actor].spell_prepared
                    || !referee.try_to_avoid(actor, target, occasion).2
            }
            false => referee.land(actor, act, target, occasion).lands(),
        }
}

impl<'a, 'p, C: Chance, S: Sink, const MOVES: bool, const RARE: bool>
    Referee<'a, 'p, C, S, MOVES, RARE>
{
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(
        lineup: &'a Lineup,
        state: &'p mut State,
        chance: &'p mut C,
        sink: &'p mut S,
        due: &'p mut DueMoves,
    ) -> Self {
        Self {
            lineup,
            state,
            chance,
            sink,
            due,
            depth: 0,
            set_off_at: None,
            is_rolling_for_a_rule: false,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn emit(&mut self, effect: Effect) {
        self.sink.record(&effect);
        self.state.apply_with::<MOVES, RARE>(self.lineup, &effect);
    }

    /// For calling what is not inlined. Given `self`, that would force all of it into memory.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn out_of_line(&mut self) -> Referee<'a, '_, C, S, MOVES, RARE> {
        let Self { lineup, state, chance, sink, due, .. } = self;
        let (depth, set_off_at, is_rolling_for_a_rule) =
            (self.depth, self.set_off_at, self.is_rolling_for_a_rule);
        Referee { lineup, state, chance, sink, due, depth, set_off_at, is_rolling_for_a_rule }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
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
                #[cfg_attr(not(debug_assertions), inline(always))]
                || self.state.first_basic_move(lineup, actor, self.chance),
            );
            self.take::<true>(actor, action);
        } else if !MOVES {
            let target = choice.and_then(Action::target);
            let target = target.unwrap_or_else(
                #[cfg_attr(not(debug_assertions), inline(always))]
                || self.state.pick_any(lineup, actor, self.chance),
            );
            self.take::<false>(actor, Action::Attack(target));
        } else {
            let action = choice.unwrap_or_else(
                #[cfg_attr(not(debug_assertions), inline(always))]
                || self.state.first_listed_move::<RARE>(lineup, actor, self.chance),
            );
            self.take::<true>(actor, action);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take<const MAY_BE_HERO: bool>(&mut self, actor: Id, action: Action) {
        self.emit(Effect::Chose { who: actor, action });
        if let Action::Own { index: slot, target } = action
            && MOVES
        {
            if let Some(cursor) = self.start_move(actor, slot, target)
                && let Some(cursor) = self.carry_out(actor, cursor)
            {
                return self.state.suspend(cursor);
            }
        } else if RARE && action == Action::FallBack {
            self.out_of_line().move_to_the_back(actor);
        } else if RARE && action == Action::BreakThrough {
            self.out_of_line().break_through(actor);
        } else if RARE && action == Action::Wait {
            return self.out_of_line().end_turn_cold(actor);
        } else if let Some(basic) = action.basic().filter(|_| RARE || !MOVES) {
            self.basic_move::<MAY_BE_HERO>(actor, basic, action.target().unwrap_or(actor));
        }
        self.after_move(actor);
    }

    fn move_to_the_back(&mut self, who: Id) {
        self.move_to(who, Rank::Back, self.state[who].aloft, MovedBy::FallingBack);
    }

    /// Goes on from where the solver stopped within a turn.
    fn resume(&mut self, actor: Id) {
        if self.state.clock.phase == Phase::TurnEnd {
            return self.end_turn_cold(actor);
        }
        let cursor = self.state.resume();
        match self.carry_out_cold(actor, cursor) {
            Some(cursor) => self.state.suspend(cursor),
            None => self.after_move(actor),
        }
    }

    /// Ends the turn, unless the actor has its main move still to choose.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn after_move(&mut self, actor: Id) {
        if !MOVES {
            if self.state.winner().is_none() {
                self.emit(Effect::TurnEnded);
            }
            return;
        }
        self.test_morale();
        if RARE && self.state.clock.phase == Phase::TurnEnd && self.state[actor].stands() {
            let mark = self.mark();
            self.announce(Moment::HasActed, actor, None);
            self.make_due(mark);
            self.test_morale();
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_cut_short(&self, actor: Id) -> bool {
        !self.state.is_fighting()
            || RARE && !self.state[actor].stands() && self.set_off_at != Some(Moment::Falls)
    }
}
