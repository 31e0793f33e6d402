//! A move: what it does, what it costs, and when it is made.

use super::act::Act;
use super::clause::Clause;
use super::condition::Condition;
use super::pool::PoolPoints;
use crate::domain::dice::Dice;
use crate::domain::model::rules::Rule;
use crate::domain::text::same_name;

/// A move, as a row of data. A combatant holds its moves by value.
///
/// ```
/// use skirmish::{MoveSpec, Player};
///
/// let bash = MoveSpec::builder("Bash").damage("2d6").cooldown(2).build()?;
/// let mut fred = Player::default();
/// fred.traits_mut().set_moves([bash, MoveSpec::named("Attack").unwrap()]);
/// # Ok::<(), skirmish::DefinitionError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MoveSpec {
    pub(crate) name: String,
    pub(crate) kind: MoveKind,
    /// It is made before the turn's main move, not instead.
    pub(crate) quick: bool,
    /// It is never chosen, and is made by itself whenever this happens.
    pub(crate) trigger: Option<Trigger>,
    pub(crate) limits: Limits,
    /// What must hold for automatic play to make it. Unstated, a basic move has its own habit.
    pub(crate) when: Option<Vec<Clause>>,
    /// What must hold for it to be made at all, by hand too.
    pub(crate) needs: Vec<Clause>,
    /// Words for rules to ask about.
    pub(crate) tags: Vec<String>,
    pub(crate) spell_level: Option<u32>,
    /// The spell takes no slot.
    pub(crate) at_will: bool,
    pub(crate) grows: Option<Growth>,
    /// They hold while it is made.
    pub(crate) rules: Vec<Rule>,
}

/// What a move gains for each level of a higher slot, or each further cost that is paid.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Growth {
    /// To its first part.
    pub damage: Option<Dice>,
    pub heal: Option<Dice>,
    pub ward: Option<Dice>,
    pub targets: u32,
    /// Repeats of its last step.
    pub steps: u32,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum MoveKind {
    Basic(BasicMove),
    Act(Box<Act>),
    Steps(Vec<Step>),
}

/// The moves that need no row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum BasicMove {
    Drink,
    Prepare,
    Expose,
    Attack,
    Guard,
}

/// One step of a move. In either form, the combatant's own move of that name comes first.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    /// The name of a move of the same combatant.
    Own(String),
    /// A row of content, or Attack.
    Row(Box<MoveSpec>),
}

/// What sets off a move that is not chosen. Such a move sets off no others.
///
/// All that are ready are made, in their order, but only one that spends from a pool.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trigger {
    /// Its battle starts.
    Start,
    /// Its own turn starts, after regeneration and harm.
    Turn,
    /// An enemy's turn ends, as for a legendary action.
    EnemyTurn,
    /// An enemy is about to attack it.
    Attacked,
    /// A d20 attack would hit it, and would miss with this much more armor class. It then misses.
    Parry(u32),
    /// An enemy's attack has hit it, and it still stands.
    Hit,
    /// An enemy's attack has missed it.
    Missed,
    /// It has brought an enemy to 0 hit points.
    Kills,
    /// It has fallen, and the battle goes on.
    Falls,
}

/// How often a move can be made.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Limits {
    pub uses: Option<u32>,
    pub spends: Option<PoolPoints>,
    pub cooldown: u32,
    pub ready_in: u32,
    /// The least that a d6 must show to make it ready again.
    pub recharge: Option<u32>,
}

impl BasicMove {
    /// In the order of a hero that lists no moves.
    pub const ALL: [Self; 5] =
        [Self::Drink, Self::Prepare, Self::Expose, Self::Attack, Self::Guard];

    pub fn name(self) -> &'static str {
        match self {
            Self::Drink => "Drink",
            Self::Prepare => "Prepare",
            Self::Expose => "Expose",
            Self::Attack => "Attack",
            Self::Guard => "Guard",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|basic| same_name(basic.name(), name))
    }
}

impl Trigger {
    /// All but a parry, which has a number and a key of its own.
    pub(crate) const PLAIN: [Self; 8] = [
        Self::Start,
        Self::Turn,
        Self::EnemyTurn,
        Self::Attacked,
        Self::Hit,
        Self::Missed,
        Self::Kills,
        Self::Falls,
    ];

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Turn => "turn",
            Self::EnemyTurn => "enemy turn",
            Self::Attacked => "attacked",
            Self::Parry(_) => "parry",
            Self::Hit => "hit",
            Self::Missed => "missed",
            Self::Kills => "kills",
            Self::Falls => "falls",
        }
    }
}

impl MoveSpec {
    pub(crate) fn of(name: impl Into<String>, kind: MoveKind) -> Self {
        let (quick, trigger, limits, when, needs) = Default::default();
        let (tags, spell_level, at_will, grows, rules) = Default::default();
        let name = name.into();
        Self {
            name,
            kind,
            quick,
            trigger,
            limits,
            when,
            needs,
            tags,
            spell_level,
            at_will,
            grows,
            rules,
        }
    }

    /// The least level of the slot that it takes, if it takes one.
    pub(crate) fn slot_level(&self) -> Option<u32> {
        let Limits { uses, spends, recharge, .. } = &self.limits;
        let is_paid_otherwise = uses.is_some() || spends.is_some() || recharge.is_some();
        self.spell_level.filter(|level| *level > 0 && !self.at_will && !is_paid_otherwise)
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn act(&self) -> Option<&Act> {
        match &self.kind {
            MoveKind::Act(act) => Some(act),
            _ => None,
        }
    }

    /// Itself, and then the rows that its steps hold.
    pub(crate) fn with_rows(&self) -> impl Iterator<Item = &Self> {
        let steps = if let MoveKind::Steps(steps) = &self.kind { &steps[..] } else { &[] };
        let rows = steps.iter().filter_map(|step| match step {
            Step::Own(_) => None,
            Step::Row(row) => Some(&**row),
        });
        std::iter::once(self).chain(rows)
    }

    /// Keeps only the names of those steps that are among its owner's moves.
    pub(crate) fn name_steps_among(&mut self, own: &[Self]) {
        let MoveKind::Steps(steps) = &mut self.kind else { return };
        for step in steps {
            if own.iter().any(|spec| same_name(&spec.name, step.name())) {
                *step = Step::Own(step.name().to_owned());
            }
        }
    }

    /// Makes it and its steps inflict `new` wherever they inflict `old`.
    pub(crate) fn replace_condition(&mut self, old: &Condition, new: &Condition) {
        self.rules.iter_mut().for_each(|rule| rule.replace_condition(old, new));
        match &mut self.kind {
            MoveKind::Basic(_) => {}
            MoveKind::Act(act) => {
                let of_rider = act.rider.iter_mut().flat_map(|rider| &mut rider.inflicts);
                for infliction in act.inflicts.iter_mut().chain(of_rider) {
                    let worse = infliction.worsens.iter_mut().map(|(_, worse)| worse);
                    let both = worse.chain([&mut infliction.condition]);
                    both.for_each(|own| own.replace_condition(old, new));
                }
            }
            MoveKind::Steps(steps) => {
                for step in steps {
                    if let Step::Row(row) = step {
                        row.replace_condition(old, new);
                    }
                }
            }
        }
    }

    /// The moves that making it comes to, for a combatant with the moves `own`: its steps, or itself.
    pub(crate) fn steps_among<'a>(&'a self, own: &'a [Self]) -> Vec<&'a Self> {
        match &self.kind {
            MoveKind::Steps(steps) => steps.iter().filter_map(|step| step.among(own)).collect(),
            _ => vec![self],
        }
    }
}

impl Condition {
    fn replace_condition(&mut self, old: &Self, new: &Self) {
        if self == old {
            self.clone_from(new);
        } else {
            self.rules.iter_mut().for_each(|rule| rule.replace_condition(old, new));
        }
    }
}

impl Rule {
    pub(crate) fn replace_condition(&mut self, old: &Condition, new: &Condition) {
        self.instead.iter_mut().for_each(|own| own.replace_condition(old, new));
        if let Some(Step::Row(row)) = &mut self.makes {
            row.replace_condition(old, new);
        }
    }
}

impl From<Act> for MoveKind {
    fn from(act: Act) -> Self {
        Self::Act(act.into())
    }
}

impl From<BasicMove> for MoveSpec {
    fn from(basic: BasicMove) -> Self {
        Self::of(basic.name(), MoveKind::Basic(basic))
    }
}

impl Step {
    pub fn name(&self) -> &str {
        match self {
            Self::Own(name) => name,
            Self::Row(row) => &row.name,
        }
    }

    /// The move that it means to a combatant with the moves `own`.
    pub fn among<'a>(&'a self, own: &'a [MoveSpec]) -> Option<&'a MoveSpec> {
        own.iter().find(|spec| same_name(&spec.name, self.name())).or(match self {
            Self::Own(_) => None,
            Self::Row(row) => Some(row),
        })
    }
}
