//! What happened in a turn, for programs: combatants by their places, and all else by name.

use serde::Serialize;

use super::cast::Cast;
use super::timeline::Battle;
use super::turn::{Change, Turn};
use crate::domain::engine::{Action, Attack, AttackResult, Effect, Id, Leaving, Life};

/// One thing that happened in a turn. A combatant is a place, counted from 0, the party first.
///
/// ```
/// use skirmish::{Battle, Scenario, TurnEffect};
///
/// let mut battle = Battle::new(&Scenario::bundled("dragon-duel").unwrap(), 7);
/// battle.play_to_end();
/// let last = battle.turns().last().unwrap();
/// assert!(matches!(battle.effects(&last).pop(), Some(TurnEffect::Died { .. })));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "effect", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant says what its fields are")]
pub enum TurnEffect {
    /// A move or one of its steps begins, chosen or set off.
    #[non_exhaustive]
    Move { who: usize, name: String },
    /// An attack is tried by percent. `chance` is that of avoiding one try.
    #[non_exhaustive]
    AvoidRoll { actor: usize, target: usize, chance: u32, avoided: bool },
    /// A d20 attack. It hits on a `total` of `needed`, but a `die` of 1 misses and one of 20 hits.
    #[non_exhaustive]
    AttackRoll {
        actor: usize,
        target: usize,
        die: u32,
        total: i32,
        needed: i32,
        hit: bool,
        critical: bool,
    },
    /// A saving throw. Its `die` is 0 if it failed without a roll.
    #[non_exhaustive]
    Save { who: usize, name: String, die: u32, total: i32, needed: i32, passed: bool },
    /// One part of the damage that follows: its roll, and the `amount` that saves and resistances left.
    #[non_exhaustive]
    Part { target: usize, element: Option<String>, rolled: u32, amount: u32 },
    /// A blow, or without an `actor` the harm of conditions.
    #[non_exhaustive]
    Damage {
        actor: Option<usize>,
        target: usize,
        amount: u32,
        durability_left: u32,
        hit_points_left: u32,
    },
    /// Hit points are regained.
    #[non_exhaustive]
    Heal { who: usize, amount: u32, hit_points_left: u32 },
    /// A ward is rolled, and leaves `who` with one of `amount`.
    #[non_exhaustive]
    Ward { who: usize, amount: u32 },
    /// A condition begins, or begins anew.
    #[non_exhaustive]
    ConditionBegan { who: usize, name: String },
    /// A condition ends. Those that end because their bearer falls are not listed.
    #[non_exhaustive]
    ConditionEnded { who: usize, name: String },
    /// The d20 of one who is down.
    #[non_exhaustive]
    DeathSave { who: usize, die: u32 },
    /// It is at 0 hit points, and not dead.
    #[non_exhaustive]
    Down { who: usize },
    /// It is dead. The down who die because their side has lost are not listed.
    #[non_exhaustive]
    Died { who: usize },
    /// A rule of `who` acts, unless the save that follows stops it. `slot` is the level of any that it took.
    #[non_exhaustive]
    Rule { who: usize, name: String, slot: Option<u32> },
    /// The move that `who` has paid for comes to nothing.
    #[non_exhaustive]
    Cancelled { who: usize },
    /// It loses its turn, by a condition or by surprise.
    #[non_exhaustive]
    TurnLost { who: usize },
    /// It is now in this rank, `front` or `back`, and in the air or not.
    #[non_exhaustive]
    Moved { who: usize, rank: &'static str, aloft: bool },
    /// It joins the battle, in its round or called `by` another.
    #[non_exhaustive]
    Arrived { who: usize, by: Option<usize> },
    /// It leaves the battle alive: `fled`, `routed` or `dismissed`.
    #[non_exhaustive]
    Left { who: usize, why: &'static str },
    /// A condition has taken it out of the battle.
    #[non_exhaustive]
    TakenOut { who: usize },
    /// A later wave begins. The first is number 1.
    #[non_exhaustive]
    WaveBegan { wave: usize },
}

impl Battle {
    /// What happened in one of its turns, in order.
    pub fn effects(&self, turn: &Turn) -> Vec<TurnEffect> {
        let details = self.details_in(turn.number - 1..turn.number);
        details
            .flat_map(|detail| TurnEffect::all(self.cast(), &detail.changes, detail.wave))
            .collect()
    }
}

impl TurnEffect {
    pub(crate) fn all(cast: &Cast, changes: &[Change], wave: u8) -> Vec<Self> {
        let each =
            changes.iter().flat_map(|change| [Self::of(cast, change, wave), Self::fall(change)]);
        each.flatten().collect()
    }

    fn fall(change: &Change) -> Option<Self> {
        let (who, Change { before, after, .. }) = (change.effect.subject()?.index(), change);
        match () {
            () if before.is_alive() && !after.is_alive() => Some(Self::Died { who }),
            () if before.stands() && after.is_down() => Some(Self::Down { who }),
            () if before.life != Life::Out && after.life == Life::Out => {
                Some(Self::TakenOut { who })
            }
            () if after.stands()
                && before.stands()
                && (before.rank, before.aloft) != (after.rank, after.aloft) =>
            {
                Some(Self::Moved { who, rank: after.rank.key(), aloft: after.aloft })
            }
            () => None,
        }
    }

    fn of(cast: &Cast, change: &Change, wave: u8) -> Option<Self> {
        let (lineup, after) = (cast.lineup(), &change.after);
        let (tables, subject) = (lineup.tables(), change.effect.subject().unwrap_or_default());
        let (who, target, hit_points_left) = (subject.index(), subject.index(), after.hit_points);
        let named = |name: &str| Self::Move { who, name: name.to_owned() };
        let condition = |condition| lineup.condition(condition).row.name().to_owned();
        let damage = |actor: Option<Id>, amount| {
            let (actor, durability_left) = (actor.map(Id::index), after.durability);
            Self::Damage { actor, target, amount, durability_left, hit_points_left }
        };
        Some(match change.effect {
            Effect::Chose { action: Action::Own { index: slot, .. }, .. }
            | Effect::Reacted { slot, .. } => named(&lineup[subject].own_move(slot).name),
            Effect::Chose { action, .. } => named(action.basic()?.name()),
            Effect::Step { slot, step, .. } => {
                named(&lineup[subject].own_move(slot).steps[usize::from(step)].name)
            }
            Effect::Attack(Attack { actor, chance, avoided, .. })
            | Effect::AvoidRoll { actor, chance, avoided, .. } => {
                Self::AvoidRoll { actor: actor.index(), target, chance: chance.into(), avoided }
            }
            Effect::AttackRoll(roll) => Self::AttackRoll {
                actor: roll.actor.index(),
                target,
                die: roll.die.kept.into(),
                total: roll.total(),
                needed: roll.needed,
                hit: roll.result.lands(),
                critical: roll.result == AttackResult::Critical,
            },
            Effect::Save(roll) => Self::Save {
                who,
                name: tables.saves.all()[usize::from(roll.save)].clone(),
                die: roll.die.kept.into(),
                total: roll.total(),
                needed: roll.needed,
                passed: roll.result.passes(),
            },
            Effect::Part(part) => {
                let element = tables.parts[part.part as usize].element.clone();
                Self::Part { target, element, rolled: part.rolled, amount: part.amount }
            }
            Effect::Damage(blow) => damage(Some(blow.actor), blow.amount),
            Effect::Harm { amount, .. } => damage(None, amount),
            Effect::Healed { amount, .. } => Self::Heal { who, amount, hit_points_left },
            Effect::Warded { .. } => Self::Ward { who, amount: after.ward },
            Effect::Inflicted { condition: it, .. } => {
                Self::ConditionBegan { who, name: condition(it) }
            }
            Effect::ConditionEnded { condition: it, .. } => {
                Self::ConditionEnded { who, name: condition(it) }
            }
            Effect::DeathSave { die, .. } => Self::DeathSave { who, die: die.into() },
            Effect::Rule { rule, level, .. } => {
                let name = lineup[subject].rule(rule).name.clone();
                Self::Rule { who, name, slot: (level > 0).then_some(level.into()) }
            }
            Effect::Cancelled { .. } => Self::Cancelled { who },
            Effect::TurnLost { .. } => Self::TurnLost { who },
            Effect::Arrived { by, .. } => Self::Arrived { who, by: by.map(Id::index) },
            Effect::Left { why, .. } => Self::Left {
                who,
                why: match why {
                    Leaving::Flight => "fled",
                    Leaving::Rout => "routed",
                    Leaving::Dismissal => "dismissed",
                },
            },
            Effect::WaveBegan => Self::WaveBegan { wave: usize::from(wave) + 1 },
            _ => return None,
        })
    }
}
