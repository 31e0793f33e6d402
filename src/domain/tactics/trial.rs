//! What one turn comes to on average, found by playing it with each face of the d20.

use crate::domain::chance::{Chance, Die, Roll, derive_seed};
use crate::domain::dice::Dice;
use crate::domain::engine::{
    Action, Clock, ConditionId, Conditions, Cursor, Effect, Healing, Id, Life, Lineup, Phase,
    State, Status, pairs_from, play,
};
use crate::domain::model::battlefield::Rank;
use crate::domain::model::moves::Edge;
use crate::domain::model::rules::{Moment, Once};

const PLAYS: u32 = 20;
/// Everyone has so many hit points that nobody falls, and wounds enough for any healing.
const HIT_POINTS: (u32, u32) = (600_000_000, 1_000_000_000);
/// The rounds that a condition without an end counts for.
const ENDLESS: f32 = 10.0;

/// Over all its plays each draw takes every twentieth of its range once, and dice show their mean.
struct EvenLuck {
    play: u32,
    draws: u64,
    /// That of the dice whose means were taken.
    variance: f32,
}

impl EvenLuck {
    fn fraction(&mut self) -> f64 {
        const STRIDES: [u32; 8] = [1, 3, 7, 9, 11, 13, 17, 19];
        self.draws += 1;
        let offset = (derive_seed(0, self.draws) % u64::from(PLAYS)) as u32;
        let place = (self.play * STRIDES[self.draws as usize * 3 % STRIDES.len()] + offset) % PLAYS;
        (f64::from(place) + 0.5) / f64::from(PLAYS)
    }
}

impl Chance for EvenLuck {
    fn shows_weapons(&self) -> bool {
        false
    }

    fn is_a_trial(&self) -> bool {
        true
    }

    fn below(&mut self, bound: u32) -> u32 {
        (self.fraction() * f64::from(bound)) as u32
    }

    fn die(&mut self, _: Roll, sides: u8, edge: Option<Edge>, _: &[i32]) -> Die {
        let above = self.fraction() * pairs_from(1, sides, edge);
        let kept = (1..=sides).rfind(|face| pairs_from((*face).into(), sides, edge) > above);
        Die { kept: kept.unwrap_or(1), ..Die::default() }
    }

    /// It takes no draw, so that the d20s after a miss are the same as after a hit.
    fn total(&mut self, dice: &Dice) -> u32 {
        self.variance += (dice.spread() as f32).powi(2) / (9 * dice.dice_count().max(1)) as f32;
        (dice.mean() + 0.25 + 0.5 * f64::from(self.play % 2)) as u32
    }
}

/// Who takes part. All others are away.
#[derive(Debug, Clone, Copy)]
pub struct Bout {
    pub wave: u8,
    pub actor: Id,
    /// Whom the move is aimed at, and an enemy, who may be the same.
    pub target: Id,
    pub enemy: Id,
    /// A condition, its bearer and its source.
    pub borne: Option<(ConditionId, Id, Id)>,
    /// Where the actor stands.
    pub rank: Rank,
}

/// The means of one turn.
#[derive(Debug, Clone, Default)]
pub struct Means {
    /// What the target lost, and the chance that this was anything.
    pub damage: f32,
    pub hurts: f32,
    /// How far either side of its mean the damage spreads, where there is any.
    pub spread: f32,
    /// The share of its attacks that hit, or 0 if it made none.
    pub hits: f32,
    pub blows: f32,
    pub heals: f32,
    pub wards: f32,
    /// What the actor regained by a move on another.
    pub regains: f32,
    /// What the actor lost in the whole turn, less what its rules gave back.
    pub suffers: f32,
    pub marks: Vec<Mark>,
    /// How the turn stood after a quick move.
    pub after: Option<Box<State>>,
}

/// A condition that a move leaves.
#[derive(Debug, Clone, Copy)]
pub struct Mark {
    pub condition: ConditionId,
    pub is_on_target: bool,
    pub chance: f32,
    pub rounds: f32,
    /// Those that keep it off whoever has one.
    pub barred_by: Conditions,
}

impl Bout {
    /// The start of the actor's turn. It has an ally in front if it has any, and no enemy is near enough to press it.
    fn state(self, lineup: &Lineup) -> State {
        let mut state = State::new(lineup);
        let side = lineup[self.actor].side;
        let listed = lineup
            .present(side, self.wave)
            .map(Id)
            .filter(|id| lineup[*id].footing.reserve.is_none());
        // The ally should bring nothing of its own, whichever way the side is listed.
        let allies = listed.filter(|id| *id != self.actor && lineup[self.target].side != side);
        let ally =
            allies.min_by_key(|id| (lineup[*id].kit.rules.len(), lineup[*id].kit.moves.len()));
        let mut clock = Clock { wave: self.wave, round: 1, phase: Phase::TurnStart, ..Clock::DAWN };
        clock.early_round = lineup.wave(self.wave).last_early_round;
        state.restore(lineup, |statuses, counters| {
            for id in lineup.ids() {
                let takes_part =
                    [self.actor, self.target, self.enemy].contains(&id) || Some(id) == ally;
                let status = &mut statuses[id.index()];
                *status = Status {
                    // As dead, they would break their side's morale.
                    life: if takes_part { Life::Standing } else { Life::Gone },
                    hit_points: HIT_POINTS.0,
                    max_hit_points: HIT_POINTS.1,
                    durability: status.durability,
                    rank: if lineup[id].side == side { Rank::Front } else { Rank::Back },
                    ..Status::default()
                };
                status.rolled.blows = [4, 8];
                counters[lineup[id].counters()].copy_from_slice(lineup[id].kit.rested());
                // What another can do only once in a battle does not meet every blow.
                let rare = &lineup[id].kit.once[Once::Battle as usize..];
                for used in rare.iter().flatten().filter(|_| id != self.actor) {
                    counters[lineup[id].place_of(*used)] = 1;
                }
            }
            statuses[self.actor.index()].rank = self.rank;
            if let Some((condition, bearer, source)) = self.borne {
                statuses[bearer.index()].conditions = 1 << condition;
                if let Some(counter) = lineup.condition(condition).source {
                    counters[lineup[bearer].place_of(counter)] = source.0 + 1;
                }
            }
            (clock, Cursor::default())
        });
        clock.place = state.queue().iter().position(|id| *id == self.actor).unwrap_or(0) as u8;
        state.restore(lineup, |_, _| (clock, Cursor::default()));
        state
    }

    /// The actor's turn with this choice. Where a condition is borne, that must allow it.
    pub fn play(self, lineup: &Lineup, action: Action) -> Means {
        let start = self.state(lineup);
        let (mut state, mut effects, mut sum) = (start.clone(), Vec::new(), Means::default());
        let is_repeatable = !matches!(action, Action::Own { index: slot, .. } if lineup[self.actor].own_move(slot).has_limits);
        let (mut attacks, mut squares) = (0.0, 0.0);
        let (mut plays, mut draws) = (PLAYS, 0);
        for play_number in 0..PLAYS {
            let (luck, mut choice) =
                (&mut EvenLuck { play: play_number, draws: 0, variance: 0.0 }, action);
            state.copy_from(&start);
            effects.clear();
            while state.is_fighting() && effects.last() != Some(&Effect::TurnEnded) {
                let chooses = state.awaits_choice(lineup);
                let is_barred = chooses && self.borne.is_some() && !state.allows(lineup, choice);
                let made = chooses.then_some(if is_barred { Action::Wait } else { choice });
                let is_quick = made.is_some_and(|it| state.is_quick(lineup, it));
                play(lineup, &mut state, made, luck, &mut effects);
                if is_quick {
                    sum.after.get_or_insert_with(|| state.clone().into());
                    break;
                }
                choice = if chooses && !is_repeatable { Action::Wait } else { choice };
            }
            let before = sum.damage;
            attacks += self.add(lineup, &effects, &mut sum);
            let damage = sum.damage - before;
            squares += if damage > 0.0 { damage * damage + luck.variance } else { 0.0 };
            // Without a draw, all further plays would repeat the first two.
            draws += luck.draws;
            if play_number == 1 && draws == 0 {
                plays = 2;
                break;
            }
        }
        let landed = sum.damage / sum.hurts.max(1.0);
        sum.spread =
            (3.0 * (squares / sum.hurts.max(1.0) - landed * landed).max(0.0)).sqrt().min(landed);
        sum.hits /= attacks.max(1.0);
        let Means { damage, hurts, blows, heals, wards, regains, suffers, marks, .. } = &mut sum;
        let chances = marks.iter_mut().map(|mark| &mut mark.chance);
        for total in
            [damage, hurts, blows, heals, wards, regains, suffers].into_iter().chain(chances)
        {
            *total /= plays as f32;
        }
        sum
    }

    /// Adds one play to `sum`, and gives its attacks.
    fn add(self, lineup: &Lineup, effects: &[Effect], sum: &mut Means) -> f32 {
        let (mut damage, mut attacks, mut marked) = (0.0, 0.0, [0_u128; 2]);
        let mut is_own_move = false;
        for effect in effects {
            match *effect {
                Effect::Chose { .. } => is_own_move = true,
                Effect::CountedDown { .. } => is_own_move = false,
                Effect::Reacted { who, .. } => is_own_move &= who == self.actor,
                Effect::Step { who, .. } => is_own_move |= who == self.actor,
                Effect::Damage(it) if it.target == self.actor => sum.suffers += it.amount as f32,
                Effect::Harm { who, amount, .. } if who == self.actor => {
                    sum.suffers += amount as f32
                }
                Effect::Damage(it) if it.target == self.target && it.actor == self.actor => {
                    damage += it.amount as f32
                }
                Effect::Healed { who, amount, by: Healing::Rule } if who == self.actor => {
                    sum.suffers -= amount as f32
                }
                Effect::Healed { who, amount, .. } if who == self.target => {
                    sum.heals += amount as f32
                }
                Effect::Healed { who, amount, .. } if who == self.actor => {
                    sum.regains += amount as f32
                }
                Effect::Warded { who, amount } if is_own_move && who == self.target => {
                    sum.wards += amount as f32
                }
                Effect::Warded { who, amount } if is_own_move && who == self.actor => {
                    sum.regains += amount as f32 / 2.0
                }
                Effect::Inflicted { who, condition, .. }
                    if is_own_move && [self.target, self.actor].contains(&who) =>
                {
                    let is_on_target = who == self.target;
                    let before = marked[usize::from(is_on_target)];
                    marked[usize::from(is_on_target)] |= 1 << condition;
                    let is_it = |it: &&mut Mark| {
                        (it.condition, it.is_on_target) == (condition, is_on_target)
                    };
                    match sum.marks.iter_mut().find(is_it) {
                        Some(mark) => mark.chance += f32::from(before >> condition & 1 == 0),
                        None => sum.marks.push(Mark {
                            condition,
                            is_on_target,
                            chance: 1.0,
                            rounds: rounds_of(lineup, effect),
                            barred_by: 0,
                        }),
                    }
                }
                _ => {}
            }
            if let Some(lands) = effect.lands().filter(|_| effect.striker() == Some(self.actor)) {
                (attacks, sum.hits) = (attacks + 1.0, sum.hits + f32::from(lands));
            }
            sum.blows +=
                f32::from(effect.lands().is_some() && effect.subject() == Some(self.target));
        }
        (sum.damage, sum.hurts) = (sum.damage + damage, sum.hurts + f32::from(damage > 0.0));
        attacks
    }
}

/// How long a condition that has just been inflicted can be expected to last.
fn rounds_of(lineup: &Lineup, inflicted: &Effect) -> f32 {
    let Effect::Inflicted { who, condition, turns, until_save, until, held_by, .. } = *inflicted
    else {
        return 0.0;
    };
    let row = &lineup.condition(condition).row;
    let repeated = lineup.tables().repeated_saves.get(usize::from(until_save).wrapping_sub(1));
    let by_saves = repeated.map_or(ENDLESS, |it| {
        let faces = 21 - (it.needed - lineup[who].kit.save_bonus(it.save));
        // One that worsens when it is not shaken off lasts on.
        20.0 / faces.clamp(2, 20) as f32 * if it.worsens.is_some() { 1.5 } else { 1.0 }
    });
    let ends_itself =
        |moment| row.rules.iter().any(|it| it.on.moment == moment && it.ends_its_holder());
    let is_spent_at_once = until.is_some()
        || row.ends_on.is_some_and(|it| it != crate::domain::model::moves::EndsOn::Damaged)
        || [Moment::Attacks, Moment::IsAttacked, Moment::Hits, Moment::Saves]
            .into_iter()
            .any(ends_itself);
    let by_turns = if is_spent_at_once {
        1.0
    } else if turns > 0 {
        f32::from(turns)
    } else {
        ENDLESS
    };
    by_turns.min(by_saves).min(if held_by.is_some() { 4.0 } else { ENDLESS })
}
