//! A battle's events, and the state before any of them.

use std::convert::Infallible;
use std::ops::Range;
use std::sync::Arc;

use super::asking::{Answering, Pending};
use super::cast::Cast;
use super::turn::{Change, Event, Tally, Turn, TurnDetail};
use crate::domain::chance::Roller;
use crate::domain::engine::{Action, Damage, Effect, Id, Lineup, Outcome, State, play};
use crate::domain::model::player::Player;
use crate::domain::model::scenario::Scenario;

/// From the turn after `after_turn` on, the dice come from `seed`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Reseed {
    pub after_turn: usize,
    pub seed: u64,
}

/// A state is kept every so many turns, so any other is at most this many events away.
const CHECKPOINT_TURNS: usize = 1024;

/// One battle, turn by turn. The same scenario and seed give the same battle.
///
/// ```
/// use skirmish::{Battle, Scenario};
///
/// let mut battle = Battle::new(&Scenario::bundled("dragon-duel").unwrap(), 7);
/// let outcome = battle.play_to_end();
///
/// battle.rewind_to(4);
/// assert_eq!(battle.outcome(), None);
/// assert_eq!(battle.play_to_end(), outcome);
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Battle {
    cast: Arc<Cast>,
    seed: u64,
    reseeds: Vec<Reseed>,
    events: Vec<Event>,
    /// Those that began the first wave, and then those of each event.
    effects: Vec<Effect>,
    checkpoints: Vec<State>,
    state: State,
}

impl Battle {
    /// Rolls the creatures and tosses the coins for a battle that has not begun.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        let mut roller = Roller::for_stream(seed, 0);
        let Ok(cast) = Cast::new(scenario, |spec| Ok::<_, Infallible>(spec.roll(&mut roller)));
        Self::opened(Arc::new(cast), seed, roller)
    }

    /// What [`Battle::new`] gives for its scenario and `seed`. If the creatures come out the same
    /// it shares the cast, and so all that the tactics have worked out about that.
    pub(crate) fn with_other_dice(&self, seed: u64) -> Self {
        let (mut roller, cast) = (Roller::for_stream(seed, 0), &self.cast);
        let is_alike =
            cast.scenario().combatants().zip(cast.combatants()).all(|((_, member), old)| {
                member.creature().zip(old.creature()).is_none_or(|(spec, old)| {
                    spec.roll_stats(&mut roller) == old.stats()
                        && spec.roll_health(&mut roller) == old.health()
                })
            });
        match is_alike {
            true => Self::opened(Arc::clone(cast), seed, roller),
            false => Self::new(cast.scenario(), seed),
        }
    }

    /// `roller` has rolled the creatures.
    fn opened(cast: Arc<Cast>, seed: u64, mut roller: Roller) -> Self {
        let (mut state, mut opening) = (State::new(cast.lineup()), Vec::new());
        let sink = &mut Answering {
            effects: &mut opening,
            by_hand: &|_| false,
            answers: &[],
            unanswered: None,
        };
        play(cast.lineup(), &mut state, None, &mut roller, sink);
        Self::begun(cast, seed, Vec::new(), opening, state)
    }

    /// `state` is what `effects` have made of the start.
    pub(super) fn begun(
        cast: impl Into<Arc<Cast>>,
        seed: u64,
        reseeds: Vec<Reseed>,
        effects: Vec<Effect>,
        state: State,
    ) -> Self {
        let checkpoints = vec![state.clone()];
        Self { cast: cast.into(), seed, reseeds, events: Vec::new(), effects, checkpoints, state }
    }

    /// The seed that it began with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The name of the combatant at `place`, numbered if it is shared.
    pub fn name(&self, place: usize) -> Option<&str> {
        self.cast.combatants().get(place).map(|combatant| combatant.name.as_str())
    }

    /// The hit points or health that the combatant at `place` has now.
    pub fn hit_points(&self, place: usize) -> Option<u32> {
        self.state.statuses().get(place).map(|status| status.hit_points)
    }

    /// Whether the combatant at `place` is not dead. With death saves it may be so at 0 hit points.
    pub fn is_alive(&self, place: usize) -> Option<bool> {
        self.state.statuses().get(place).map(|status| status.is_alive())
    }

    /// The hero at `place` with the wounds, armor wear and potions that it has now.
    pub fn hero(&self, place: usize) -> Option<Player> {
        let mut hero = self.cast.combatants().get(place)?.hero()?.clone();
        let status = self.state.statuses().get(place)?;
        hero.set_hit_points_left(status.hit_points);
        hero.armor_mut().set_durability(status.durability);
        hero.set_potions(status.potions.into());
        Some(hero)
    }

    /// How many turns have been played.
    pub fn turn_count(&self) -> usize {
        self.events.len()
    }

    /// The turns played so far.
    pub fn turns(&self) -> impl Iterator<Item = Turn> + '_ {
        self.turns_in(0..self.events.len())
    }

    /// How it ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.outcome(self.cast.lineup())
    }

    /// Plays the next turn automatically, unless the battle is over.
    pub fn play_turn(&mut self) -> Option<Turn> {
        self.play(None)
    }

    /// Plays all the remaining turns automatically.
    pub fn play_to_end(&mut self) -> Outcome {
        loop {
            match self.outcome() {
                Some(outcome) => return outcome,
                None => self.play_turn(),
            };
        }
    }

    /// Forgets every turn after the first `turns`. Played again, they meet the same dice.
    pub fn rewind_to(&mut self, turns: usize) {
        self.state = self.state_at(turns);
        if let Some(first_forgotten) = self.events.get(turns) {
            self.effects.truncate(first_forgotten.effects.start);
        }
        self.events.truncate(turns);
        self.checkpoints.truncate(turns / CHECKPOINT_TURNS + 1);
    }

    /// Takes the dice of all further turns from `seed`.
    pub fn reseed(&mut self, seed: u64) {
        let after_turn = self.events.len();
        self.reseeds.retain(|reseed| reseed.after_turn < after_turn);
        self.reseeds.push(Reseed { after_turn, seed });
    }

    /// Plays `choice`, or else automatically. Nothing happens if that is not allowed.
    pub(crate) fn play(&mut self, choice: Option<Action>) -> Option<Turn> {
        self.play_asking(choice, &|_| false, &[]).ok()?
    }

    /// The same, but those who are played `by_hand` are asked before a rule spends anything. Where
    /// `answers` run out, nothing is played, and the next question is given. The dice stay the same.
    pub(crate) fn play_asking(
        &mut self,
        choice: Option<Action>,
        by_hand: &dyn Fn(Id) -> bool,
        answers: &[bool],
    ) -> Result<Option<Turn>, Box<Pending>> {
        let lineup = self.cast.lineup();
        let is_allowed = |action| self.state.allows(lineup, action);
        if self.outcome().is_some() || !choice.is_none_or(is_allowed) {
            return Ok(None);
        }
        // Each turn has dice of its own, so that play can resume anywhere.
        let number = self.events.len() + 1;
        let mut roller = Roller::for_stream(self.seed_after(number - 1), number as u64);
        // The target is drawn from other dice, so an action meets the same luck by hand or not.
        let mut aim = Roller::for_stream(self.seed_after(number - 1), !(number as u64));
        let automatic = || self.state.automatic_action(lineup, &mut aim);
        let action = choice.or_else(|| self.state.awaits_choice(lineup).then(automatic));
        let (round, first) = (self.state.round(), self.effects.len());
        let actor = Event::actor_in(&self.state);
        let before = lineup.has_rules().then(|| self.state.clone());
        let mut sink = Answering { effects: &mut self.effects, by_hand, answers, unanswered: None };
        play(lineup, &mut self.state, action, &mut roller, &mut sink);
        if let (Some((question, so_far)), Some(mut state)) = (sink.unanswered, before) {
            self.state.clone_from(&state);
            self.effects.truncate(so_far);
            let changes =
                self.effects.drain(first..).map(|it| Change::of(it, lineup, &mut state)).collect();
            return Err(Pending { question, changes, state }.into());
        }
        let event = Event { actor, action, effects: first..self.effects.len() };
        let turn = Turn::of(number, round, &event, self.effects_of(&event), &self.state);
        self.keep(event);
        Ok(Some(turn))
    }

    /// Adds an event, once `apply` has carried out its `effects`.
    pub(super) fn record<E>(
        &mut self,
        effects: &[Effect],
        apply: impl FnOnce(&Lineup, &mut State) -> Result<(), E>,
    ) -> Result<(), E> {
        let action = effects.iter().find_map(|effect| match effect {
            Effect::Chose { action, .. } => Some(*action),
            _ => None,
        });
        let (actor, first) = (Event::actor_in(&self.state), self.effects.len());
        apply(self.cast.lineup(), &mut self.state)?;
        self.effects.extend(effects);
        self.keep(Event { actor, action, effects: first..self.effects.len() });
        Ok(())
    }

    fn keep(&mut self, event: Event) {
        self.events.push(event);
        if self.events.len().is_multiple_of(CHECKPOINT_TURNS) {
            self.checkpoints.push(self.state.clone());
        }
    }

    /// The seed of the dice that follow the first `turns` turns.
    pub(crate) fn seed_after(&self, turns: usize) -> u64 {
        let reseed = self.reseeds.iter().rfind(|reseed| reseed.after_turn <= turns);
        reseed.map_or(self.seed, |reseed| reseed.seed)
    }

    pub(crate) fn reseeds(&self) -> &[Reseed] {
        &self.reseeds
    }

    pub(crate) fn cast(&self) -> &Arc<Cast> {
        &self.cast
    }

    pub(crate) fn events(&self) -> &[Event] {
        &self.events
    }

    pub(crate) fn effects_of(&self, event: &Event) -> &[Effect] {
        &self.effects[event.effects.clone()]
    }

    /// The effects that began the first wave.
    pub(crate) fn opening(&self) -> &[Effect] {
        &self.effects[..self.events.first().map_or(self.effects.len(), |first| first.effects.start)]
    }

    /// The state after the last turn.
    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    /// The state after the first `turns` turns.
    pub(crate) fn state_at(&self, turns: usize) -> State {
        let turns = turns.min(self.events.len());
        let mut state = self.checkpoints[turns / CHECKPOINT_TURNS].clone();
        for event in &self.events[turns - turns % CHECKPOINT_TURNS..turns] {
            self.effects_of(event).iter().for_each(|it| state.apply(self.cast.lineup(), it));
        }
        state
    }

    /// The turns at these places, counted from 0.
    pub(crate) fn turns_in(&self, places: Range<usize>) -> impl Iterator<Item = Turn> + '_ {
        self.walk(places, false).map(|detail| detail.turn)
    }

    /// [`Battle::turns_in`], each with its effects.
    pub(crate) fn details_in(&self, places: Range<usize>) -> impl Iterator<Item = TurnDetail> + '_ {
        self.walk(places, true)
    }

    /// A reason takes as long to find as the choice did.
    pub(crate) fn walk(
        &self,
        places: Range<usize>,
        with_reasons: bool,
    ) -> impl Iterator<Item = TurnDetail> + '_ {
        let mut state = self.state_at(places.start);
        (places.start..places.end.min(self.events.len())).map(move |place| {
            let (event, round) = (&self.events[place], state.round());
            let effects = self.effects_of(event);
            let reason = event
                .action
                .filter(|_| with_reasons)
                .and_then(|it| state.reason_for(self.cast.lineup(), it));
            let changes =
                effects.iter().map(|it| Change::of(*it, self.cast.lineup(), &mut state)).collect();
            TurnDetail {
                turn: Turn::of(place + 1, round, event, effects, &state),
                wave: state.wave(),
                changes,
                reason,
            }
        })
    }

    /// [`Battle::opening`], each with how its subject stood.
    pub(crate) fn opening_changes(&self) -> Vec<Change> {
        let mut state = State::new(self.cast.lineup());
        self.opening().iter().map(|it| Change::of(*it, self.cast.lineup(), &mut state)).collect()
    }

    /// How many turns were played before `round` began, or all of them if it never did.
    pub(crate) fn turns_before_round(&self, round: u32) -> usize {
        let checkpoint = self.checkpoints.partition_point(|state| state.round() < round);
        let from = checkpoint.saturating_sub(1) * CHECKPOINT_TURNS;
        let first = self.turns_in(from..self.events.len()).find(|turn| turn.round >= round);
        first.map_or(self.events.len(), |turn| turn.number - 1)
    }

    /// What each combatant has dealt and taken.
    pub(crate) fn tallies(&self) -> Vec<Tally> {
        let mut tallies = vec![Tally::default(); self.cast.lineup().size()];
        for effect in &self.effects {
            if let Some((actor, amount)) = effect.dealt() {
                tallies[actor.index()].dealt += u64::from(amount);
            }
            if let Effect::Damage(Damage { target: who, amount, .. })
            | Effect::Harm { who, amount, .. } = *effect
            {
                tallies[who.index()].taken += u64::from(amount);
            }
        }
        tallies
    }
}
