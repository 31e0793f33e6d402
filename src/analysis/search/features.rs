//! A state and its moves, as the numbers that a network reads.

use super::network::Input;
use super::score::strength_left;
use crate::domain::engine::{
    Action, Id, Life, Lineup, Phase, State, WeaponPosition, conditions_in,
};
use crate::domain::model::scenario::Side;

/// Hit points are read on a scale of at most this many steps.
const HEALTH_STEPS: u32 = 10;
const LAST_ROUNDS: u32 = 6;
const BASIC_MOVES: usize = 8;
/// In a crowd, some moves share the rows that score them.
const MOST_MOVE_ROWS: usize = 2_039;

/// Hands out the places of inputs. One that is 0 takes its place, but is left out of the list.
struct Writer<'a> {
    inputs: &'a mut Vec<Input>,
    next: u32,
}

impl Writer<'_> {
    #[inline(always)]
    fn number(&mut self, value: f32) {
        if value != 0.0 {
            self.inputs.push((self.next, value));
        }
        self.next += 1;
    }

    #[inline(always)]
    fn flag(&mut self, is_set: bool) {
        self.number(f32::from(is_set));
    }

    #[inline(always)]
    fn share(&mut self, part: u32, whole: u32) {
        self.number(if part == 0 { 0.0 } else { part as f32 / whole.max(1) as f32 });
    }

    #[inline(always)]
    fn some_of(&mut self, count: u32, set: impl IntoIterator<Item = (u32, f32)>) {
        self.inputs.extend(set.into_iter().map(|(place, value)| (self.next + place, value)));
        self.next += count;
    }

    /// Shared between the two nearest steps, so that a network can learn any curve of it.
    #[inline(always)]
    fn scale(&mut self, part: u32, whole: u32) {
        let steps = whole.clamp(1, HEALTH_STEPS);
        let height = part.min(whole) as f32 * steps as f32 / whole.max(1) as f32;
        let (step, beyond) = (height as u32, height - (height as u32) as f32);
        let both = [(step, 1.0 - beyond), (step + 1, beyond)];
        self.some_of(HEALTH_STEPS + 2, both.into_iter().filter(|(_, value)| *value != 0.0));
    }
}

/// Where each thing is among the inputs and outputs, for one lineup.
#[derive(Debug, Clone)]
pub struct Features {
    shared: u32,
    per_combatant: u32,
    combatants: usize,
    counters: usize,
    moves: usize,
}

impl Features {
    pub fn of(lineup: &Lineup) -> Self {
        let (state, inputs) = (State::new(lineup), &mut Vec::new());
        let mut writer = Writer { inputs, next: 0 };
        write_shared(lineup, &state, &mut writer);
        let shared = std::mem::take(&mut writer.next);
        write_combatant(lineup, &state, Id(0), &mut writer);
        let own_moves = lineup.ids().map(|id| lineup[id].kit.moves.len()).max().unwrap_or(0);
        Self {
            shared,
            per_combatant: writer.next,
            combatants: lineup.size(),
            counters: state.counters().len(),
            moves: BASIC_MOVES + own_moves,
        }
    }

    pub fn input_count(&self) -> usize {
        self.shared as usize + self.per_combatant as usize * self.combatants + self.counters
    }

    /// Replaces `inputs` with those of `state`.
    pub fn read(&self, lineup: &Lineup, state: &State, inputs: &mut Vec<Input>) {
        inputs.clear();
        let mut writer = Writer { inputs, next: 0 };
        write_shared(lineup, state, &mut writer);
        let first_counter = self.input_count() - self.counters;
        for side in Side::BOTH {
            for id in state.present(lineup, side).filter(|id| state[*id].is_alive()) {
                writer.next = self.shared + self.per_combatant * u32::from(id.0);
                write_combatant(lineup, state, id, &mut writer);
                let counters = lineup[id].counters();
                writer.next = (first_counter + counters.start) as u32;
                let most = &lineup.layout().most[counters.clone()];
                for (count, most) in state.counters()[counters].iter().zip(most) {
                    writer.share((*count).into(), (*most).into());
                }
            }
        }
    }

    pub fn move_row_count(&self) -> usize {
        (1 + self.combatants * (self.moves + 1) * (self.combatants + 1)).min(MOST_MOVE_ROWS)
    }

    /// The rows that score an action: for its move, for its target, and for the two together.
    /// Row 0 is left for automatic play's choice.
    #[inline]
    pub fn move_rows(&self, actor: Id, action: Action) -> [usize; 3] {
        let kind = 1 + match action {
            Action::Own { index: slot, .. } => BASIC_MOVES + usize::from(slot),
            Action::FallBack => BASIC_MOVES - 3,
            Action::BreakThrough => BASIC_MOVES - 2,
            _ => action.basic().map_or(BASIC_MOVES - 1, |basic| basic as usize),
        };
        let target = 1 + action.target().unwrap_or(actor).index();
        [(kind, 0), (0, target), (kind, target)].map(|(kind, target)| {
            let row = (actor.index() * (self.moves + 1) + kind) * (self.combatants + 1) + target;
            1 + row % (MOST_MOVE_ROWS - 1)
        })
    }
}

#[inline(always)]
fn write_shared(lineup: &Lineup, state: &State, writer: &mut Writer) {
    let clock = state.clock();
    writer.flag(true);
    writer.flag(clock.phase == Phase::Main);
    writer.flag(clock.leader == Side::Foes);
    writer.share(clock.place.into(), state.queue().len() as u32);
    writer
        .some_of(lineup.wave_count().into(), (clock.wave > 0).then_some((clock.wave.into(), 1.0)));
    let rounds_left = lineup.round_limit().saturating_sub(clock.round);
    writer.share(LAST_ROUNDS, LAST_ROUNDS + rounds_left);
    writer.some_of(LAST_ROUNDS, (rounds_left < LAST_ROUNDS).then_some((rounds_left, 1.0)));
    for side in Side::BOTH {
        writer.number(4.0 * strength_left(lineup, state, side) - 2.0);
    }
}

#[inline(always)]
fn write_combatant(lineup: &Lineup, state: &State, id: Id, writer: &mut Writer) {
    let (now, fresh) = (&state[id], &lineup.fresh()[id.index()]);
    writer.flag(state.actor() == id);
    writer.number(2.0 * now.hit_points as f32 / fresh.max_hit_points.max(1) as f32 - 1.0);
    writer.scale(now.toughness(), fresh.max_hit_points + fresh.durability);
    writer.share(now.durability, fresh.durability);
    writer.share(2 * now.ward.min(fresh.max_hit_points), fresh.max_hit_points);
    writer.share(now.potions.into(), fresh.potions.into());
    writer.flag(now.spell_prepared);
    writer.flag(now.exposed);
    writer.flag(now.guarding);
    writer.flag(now.opening);
    writer.flag(now.weapon == WeaponPosition::Raised);
    writer.flag(!now.is_in_line());
    writer.flag(now.aloft);
    writer.flag(now.reacted);
    writer.flag(!now.stands());
    writer.flag(now.life == Life::Down);
    writer.flag(now.rank != fresh.rank);
    writer.flag(now.aloft != fresh.aloft);
    writer.share(now.death_saves_failed.into(), 2);
    writer.share(now.priority.into(), state.queue().len() as u32);
    // What was rolled tells battles apart only where it is not the same in all.
    let is_rolled = u32::from(now.rolled != fresh.rolled);
    writer.share(is_rolled * u32::from(now.rolled.cover), 30);
    writer.share(is_rolled * u32::from(now.rolled.blows[0]), 8);
    writer.share(is_rolled * u32::from(now.rolled.blows[1]), 16);
    let weakness = u32::from(now.rolled.weakness) * is_rolled;
    writer.some_of(4, (weakness > 0).then_some((weakness % 4, 1.0)));
    let conditions = conditions_in(now.conditions).map(|condition| (condition.into(), 1.0));
    writer.some_of(lineup.tables().conditions.len() as u32, conditions);
}
