//! Plays imagined battles from one choice of a side to its next, and counts the work.

use super::dice::Luck;
use super::score::{Aim, Members, carried, score_of_scars};
use crate::analysis::cancel::{Cancel, Cancelled};
use crate::analysis::sample::turn_work;
use crate::domain::engine::{Action, Effect, Lineup, Sink, State, play_full};
use crate::domain::model::scenario::Side;

/// What an event costs beyond the sampler's, whose loop is compiled for the purpose.
const EVENT_WORK: u64 = 100;
const START_WORK: u64 = 40;

/// Who fights, whose heroes choose, and to what end.
#[derive(Clone, Copy)]
pub struct Game<'a> {
    pub lineup: &'a Lineup,
    pub side: Side,
    pub aim: Aim,
    pub cancel: &'a Cancel,
}

impl Game<'_> {
    #[inline]
    pub fn is_choice(&self, state: &State) -> bool {
        let actor = &self.lineup[state.actor()];
        actor.is_played && actor.side == self.side && state.awaits_choice(self.lineup)
    }

    /// Those of the side who are not on their feet, where a fall leaves a scar.
    #[inline]
    fn felled(&self, state: &State) -> Members {
        if self.aim != Aim::Carry {
            return 0;
        }
        let members = self.lineup.side(self.side).zip(0..Members::BITS);
        members.fold(0, |all, (id, bit)| all | Members::from(state[id].hit_points == 0) << bit)
    }
}

/// The damage that each combatant has dealt.
struct Dealt(Vec<u64>);

impl Sink for Dealt {
    #[inline(always)]
    fn record(&mut self, effect: &Effect) {
        if let Some((actor, amount)) = effect.dealt() {
            self.0[actor.index()] += u64::from(amount);
        }
    }
}

pub struct Simulator<'a> {
    game: Game<'a>,
    state: State,
    luck: Luck,
    /// For each combatant: the round of its last event, and how many it has had in that round.
    events: Vec<(u32, u16)>,
    dealt: Dealt,
    /// Who has been at 0 hit points since the start, and who was so already.
    fallen: Members,
    fallen_before: Members,
    event_work: u64,
    work: u64,
}

impl<'a> Simulator<'a> {
    pub fn new(game: Game<'a>) -> Self {
        let size = game.lineup.size();
        Self {
            game,
            state: State::new(game.lineup),
            luck: Luck::default(),
            events: vec![(0, 0); size],
            dealt: Dealt(vec![0; size]),
            fallen: 0,
            fallen_before: 0,
            event_work: EVENT_WORK + turn_work(game.lineup),
            work: 0,
        }
    }

    pub fn start(&mut self, from: &State, luck: Luck) {
        self.state.copy_from(from);
        self.events.fill((0, 0));
        self.luck = luck;
        (self.fallen, self.fallen_before) = (0, self.game.felled(from));
        self.work += START_WORK + 2 * self.events.len() as u64;
    }

    /// Plays one event. This is the search's only copy of the rules.
    #[inline(never)]
    pub fn step(&mut self, choice: Option<Action>) {
        let (round, actor) = (self.state.round(), self.state.actor());
        let (last_round, count) = &mut self.events[actor.index()];
        (*last_round, *count) = (round, if *last_round == round { *count + 1 } else { 1 });
        let mut draws = self.luck.of_event(round, actor.0, *count);
        play_full(self.game.lineup, &mut self.state, choice, &mut draws, &mut self.dealt);
        self.fallen |= self.game.felled(&self.state) & !self.fallen_before;
        self.work += self.event_work;
    }

    /// What the battle came to, if it is over.
    #[inline]
    pub fn score(&self) -> Option<f32> {
        let Game { lineup, side, aim, .. } = self.game;
        self.state.outcome(lineup).map(|_| aim.score(lineup, &self.state, side, self.fallen))
    }

    pub fn carried(&self) -> f32 {
        carried(self.game.lineup, &self.state, self.game.side, self.fallen)
    }

    /// What the falls since the start take from a score. No later state shows them.
    #[inline]
    pub fn toll(&self) -> f32 {
        let Game { lineup, side, .. } = self.game;
        if self.fallen == 0 { 0.0 } else { score_of_scars(lineup, side, self.fallen) }
    }

    /// Plays on until the side is to choose, and says `false` if the day ends first.
    pub fn play_to_choice(&mut self) -> Result<bool, Cancelled> {
        while self.state.outcome(self.game.lineup).is_none() {
            self.game.cancel.check()?;
            if self.game.is_choice(&self.state) {
                return Ok(true);
            }
            self.step(None);
        }
        Ok(false)
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// What each combatant has dealt since this was last asked.
    pub fn take_dealt(&mut self) -> Vec<u64> {
        self.dealt.0.iter_mut().map(std::mem::take).collect()
    }
}
