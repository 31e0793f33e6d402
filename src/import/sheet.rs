//! What has been read of a block so far, before its moves are put in order.

use crate::domain::model::moves::{
    Act, Clause, Condition, DamagePart, Infliction, MoveKind, MoveSpec, PoolPoints,
};
use crate::domain::model::traits::Traits;
use crate::domain::text::{NAME_LIMIT, printable, same_name};

/// In a clause, whichever condition the creature's own grapple inflicts.
pub const HELD: &str = "held by it";
pub const LEGENDARY_POOL: &str = "legendary actions";

#[derive(Debug, Default)]
pub struct Sheet {
    pub traits: Traits,
    pub actions: Vec<Action>,
    pub routines: Vec<Routine>,
    pub twists: Vec<Twist>,
    /// The moves that something sets off.
    pub triggered: Vec<MoveSpec>,
    /// The entry in hand was understood, and an assumption keeps it out of the battle.
    pub is_ruled_out: bool,
}

/// A move that it can choose.
#[derive(Debug, Clone)]
pub struct Action {
    pub spec: MoveSpec,
    /// Only an attack of the block itself has one.
    pub reach: Option<Reach>,
    pub is_weapon: bool,
    /// One who has saved against it is safe for the rest of the battle.
    pub works_once: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Melee,
    Ranged,
    Either,
}

/// One way to make a multiattack.
#[derive(Debug, Clone)]
pub struct Routine {
    pub name: String,
    /// The names of actions.
    pub steps: Vec<String>,
    /// The action whose limits and needs it shares.
    pub limited_by: Option<String>,
}

/// A change to some attacks, some of the time: a charge, or a swarm's feebler bites.
#[derive(Debug, Clone)]
pub struct Twist {
    pub name: String,
    /// Unset, it is for any weapon.
    pub attack: Option<String>,
    pub change: Change,
    pub needs: Vec<Clause>,
    pub uses: Option<u32>,
    /// It changes every such attack whenever its needs hold, and not the first by choice.
    pub is_forced: bool,
    /// A further attack on a target that it has knocked prone.
    pub follow_up: Option<String>,
}

#[derive(Debug, Clone)]
pub enum Change {
    Damage(Vec<DamagePart>),
    Inflicts(Box<Infliction>),
    /// More damage, a condition or a rider.
    Extra(Box<Act>),
    Advantage,
}

pub fn lasting(condition: Condition, turns: Option<u32>) -> Infliction {
    Infliction { turns, ..condition.into() }
}

/// As much of outside text as a name can hold.
pub fn fitted(name: &str) -> String {
    String::from_iter(printable(name.trim()).chars().take(NAME_LIMIT)).trim().to_owned()
}

impl Action {
    pub fn new(name: &str, act: Act) -> Self {
        MoveSpec::of(name, act.into()).into()
    }

    /// The same, for steps and for play by hand alone.
    pub fn shelved(mut self) -> Self {
        self.spec.when = Some(vec![Clause::Never]);
        self
    }

    pub fn act_mut(&mut self) -> Option<&mut Act> {
        if let MoveKind::Act(act) = &mut self.spec.kind { Some(act) } else { None }
    }

    /// Whether it can be made in every turn, on anyone.
    pub fn is_free(&self) -> bool {
        self.spec.limits == Default::default() && self.spec.needs.is_empty() && !self.works_once
    }
}

impl From<MoveSpec> for Action {
    fn from(spec: MoveSpec) -> Self {
        Self { spec, reach: None, is_weapon: false, works_once: false }
    }
}

impl Twist {
    pub fn new(name: &str, attack: Option<&str>, change: Change) -> Self {
        let (needs, uses, is_forced, follow_up) = Default::default();
        let (name, attack) = (name.into(), attack.map(Into::into));
        Self { name, attack, change, needs, uses, is_forced, follow_up }
    }
}

/// A word without its plural, so that "claws" finds Claw.
pub fn stem(word: &str) -> &str {
    match word {
        "hooves" => "hoof",
        _ => word.trim_end_matches("'s").trim_end_matches('s'),
    }
}

impl Sheet {
    pub fn action(&self, name: &str) -> Option<&Action> {
        self.actions.iter().find(|action| action.spec.name == name)
    }

    /// The action that lower-case prose means by `words`.
    pub fn action_called(&self, words: &str) -> Option<&Action> {
        let is_called = |action: &&Action| {
            let name = action.spec.name.to_lowercase();
            name.split(' ').map(stem).eq(words.split(' ').map(stem))
        };
        self.actions.iter().find(is_called)
    }

    pub fn attack_called(&self, words: &str) -> Option<&Action> {
        self.action_called(words).filter(|action| action.reach.is_some())
    }

    /// A name that none of its moves has yet.
    pub fn unused(&self, name: &str) -> String {
        let own = || self.actions.iter().map(|action| &action.spec).chain(&self.triggered);
        let is_taken = |name: &str| own().any(|spec| same_name(&spec.name, name));
        let start = String::from_iter(name.chars().take(NAME_LIMIT - 4));
        let numbered = (2..).map(|number| format!("{} {number}", fitted(&start)));
        let mut names = [fitted(name)].into_iter().chain(numbered);
        names.find(|name| !is_taken(name)).unwrap_or_default()
    }

    /// Adds an action, and gives the name that it came to have.
    pub fn add(&mut self, mut action: Action) -> String {
        let name = self.unused(&action.spec.name);
        action.spec.name.clone_from(&name);
        self.actions.push(action);
        name
    }

    /// Gives it a pool, unless it has that already, and gives `points` of that.
    pub fn pool(&mut self, name: &str, size: u32, points: u32) -> PoolPoints {
        if !self.traits.pools.iter().any(|pool| pool.pool == name) {
            self.traits.pools.push(PoolPoints { pool: name.into(), points: size });
        }
        PoolPoints { pool: name.into(), points }
    }

    /// The same, for a pool that is refilled in each of its turns.
    pub fn pool_of_round(&mut self, name: &str, size: u32, points: u32) -> PoolPoints {
        if !self.traits.refreshes.iter().any(|pool| pool == name) {
            self.traits.refreshes.push(name.into());
        }
        self.pool(name, size, points)
    }
}
