//! What has been read of a block so far, before its moves are put in order.

use crate::domain::model::battlefield::Range;
use crate::domain::model::moves::{Aim, Clause, Limits, MoveKind, MoveSpec, PoolPoints, Step};
use crate::domain::model::traits::Traits;
use crate::domain::text::{NAME_LIMIT, printable, same_name};

pub const LEGENDARY_POOL: &str = "legendary actions";
pub const USUAL_LEGENDARY_USES: u32 = 3;

#[derive(Debug, Default)]
pub struct Sheet {
    pub traits: Traits,
    pub moves: Vec<Own>,
    /// The armor class that a spell gives it all day.
    pub least_ac: Option<i32>,
    /// It has a reaction in every turn, and not only one a round.
    pub reacts_each_turn: bool,
}

/// One of its moves, and where that came from.
#[derive(Debug, Clone)]
pub struct Own {
    pub spec: MoveSpec,
    pub part: usize,
    /// The place of its line in the account.
    pub entry: usize,
    pub is_attack: bool,
    /// The shapes that it is for, which are not among its needs until it is put in order.
    pub shape_needs: Vec<Clause>,
    /// Another entry can name it.
    pub is_pickable: bool,
    /// The move that holds its target, in place of this one's damage.
    pub grab: Option<String>,
    /// One of its steps is not always to be had.
    pub has_limited_step: bool,
    /// That of a move of steps.
    pub range: Option<Range>,
    /// The spell that it casts, and at what level if not its own.
    pub spell: Option<(String, Option<u32>)>,
    /// The move that stands in for it at times, and the tests that hold at the others.
    pub twin: Option<(Box<MoveSpec>, Vec<Clause>)>,
}

/// As much of outside text as a name can hold.
pub fn fitted(name: &str) -> String {
    String::from_iter(printable(name.trim()).chars().take(NAME_LIMIT)).trim().to_owned()
}

/// `Bite (poison)`. The name gives way if the whole is too long.
pub fn suffixed(name: &str, suffix: &str) -> String {
    let suffix = String::from_iter(suffix.chars().take(NAME_LIMIT / 2));
    let name =
        String::from_iter(fitted(name).chars().take(NAME_LIMIT - 3 - suffix.chars().count()));
    fitted(&format!("{name} ({suffix})"))
}

impl Own {
    pub fn new(part: usize, spec: MoveSpec) -> Self {
        let (entry, is_attack, grab, has_limited_step, range, spell, twin) = Default::default();
        Self {
            spec,
            part,
            entry,
            is_attack,
            is_pickable: true,
            shape_needs: Vec::new(),
            grab,
            has_limited_step,
            range,
            spell,
            twin,
        }
    }

    pub fn range(&self) -> Option<Range> {
        self.spec.act().map_or(self.range, |act| act.range)
    }

    /// Whether it can be made in every turn, on anyone.
    pub fn is_free(&self) -> bool {
        !self.has_limited_step
            && self.shape_needs.iter().all(|it| matches!(it, Clause::Lacks(..)))
            && self.spec.limits == Limits::default()
            && self.spec.needs.is_empty()
            && self.spec.slot_level().is_none()
    }

    /// What stands for it in a move of steps.
    pub fn steps(&self) -> Vec<Step> {
        let twin = self.twin.iter().map(|(twin, _)| &twin.name);
        match &self.spec.kind {
            MoveKind::Steps(steps) => {
                let mut steps = steps.clone();
                // Among other steps, each has to ask for what the whole needs.
                for step in &mut steps {
                    if let Step::Row(row) = step
                        && row.needs.is_empty()
                        && row.act().is_some_and(|act| act.aim == Aim::Enemy)
                    {
                        row.needs.clone_from(&self.spec.needs);
                    }
                }
                steps
            }
            _ => [&self.spec.name].into_iter().chain(twin).cloned().map(Step::Own).collect(),
        }
    }
}

impl Sheet {
    /// The move that a step stands for.
    pub fn spec_of<'a>(&'a self, step: &'a Step) -> Option<&'a MoveSpec> {
        match step {
            Step::Own(name) => {
                self.moves.iter().map(|own| &own.spec).find(|spec| spec.name == *name)
            }
            Step::Row(row) => Some(row),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.moves.iter().any(|own| same_name(&own.spec.name, name))
    }

    /// Whether a turn of the part `routine` has each of these parts in it, in this order.
    pub fn uses_both(&self, routine: usize, parts: &[usize]) -> bool {
        let part_of = |step: &Step| {
            self.moves.iter().find(|own| own.spec.name == step.name()).map(|own| own.part)
        };
        let has_both = |own: &Own| {
            let place =
                |part: &usize| own.steps().iter().position(|step| part_of(step) == Some(*part));
            parts
                .iter()
                .map(place)
                .collect::<Option<Vec<_>>>()
                .is_some_and(|places| places.is_sorted())
        };
        self.moves.iter().filter(|own| own.part == routine).any(has_both)
    }

    /// A name that none of its moves has yet, and that is no basic move's.
    pub fn unused(&self, name: &str) -> String {
        let is_basic = crate::domain::model::moves::BasicMove::named(name).is_some();
        let first = if is_basic { suffixed(name, "its own") } else { fitted(name) };
        let numbered = (2..).map(|number: u32| suffixed(name, &number.to_string()));
        [first].into_iter().chain(numbered).find(|name| !self.has(name)).unwrap_or_default()
    }

    /// Adds a move, and gives the name that it came to have.
    pub fn add(&mut self, mut own: Own) -> String {
        let name = self.unused(&own.spec.name);
        own.spec.name.clone_from(&name);
        self.moves.push(own);
        name
    }

    /// Gives it a pool, unless it has that already, and gives `points` of that.
    pub fn pool(&mut self, name: &str, size: u32, points: u32) -> PoolPoints {
        let name = fitted(name);
        if !self.traits.pools.iter().any(|pool| pool.pool == name) {
            self.traits.pools.push(PoolPoints { pool: name.clone(), points: size });
        }
        PoolPoints { pool: name, points }
    }

    /// The same, for a pool that is refilled in each of its turns.
    pub fn pool_of_round(&mut self, name: &str, size: u32, points: u32) -> PoolPoints {
        if !self.traits.refreshes.iter().any(|pool| pool == name) {
            self.traits.refreshes.push(name.into());
        }
        self.pool(name, size, points)
    }
}
