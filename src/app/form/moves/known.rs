//! What the fields of a move may name, and suggest.

use super::repertoire::conditions;
use crate::app::describe::attack_dice;
use crate::domain::dice::Dice;
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::moves::{BasicMove, Condition, MoveKind, MoveSpec, PoolPoints, Step};
use crate::domain::text::{nearest, same_name};
use crate::narration::explain::{MoveText, condition_summary};

pub type Suggestions = Vec<(String, String)>;

#[derive(Debug, Clone)]
pub struct Known {
    /// The owner's other moves.
    pub own: Vec<MoveSpec>,
    rows: Vec<MoveSpec>,
    pub conditions: Vec<Condition>,
    pub pools: Vec<PoolPoints>,
    attack: Option<Dice>,
}

/// `there is no move called Bight. Did you mean Bite?`
fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let meant = nearest(name, known).map(|meant| format!(" Did you mean {meant}?"));
    format!("there is no {what} called {name}.{}", meant.unwrap_or_default())
}

impl Known {
    /// For the move at `place` in the list of `owner`, or else for a further one.
    pub fn new(content: &Content, owner: &Member, place: Option<usize>) -> Self {
        let mut own = owner.moves().into_owned();
        let mut known = Self {
            own: Vec::new(),
            rows: content.moves.iter().cloned().chain([BasicMove::Attack.into()]).collect(),
            conditions: content.conditions.clone(),
            pools: owner.traits().pools.clone(),
            attack: attack_dice(owner).cloned(),
        };
        // Its own conditions may be from a file long gone.
        conditions(&own).into_iter().for_each(|condition| known.learn(condition));
        place.map(|place| own.remove(place));
        Self { own, ..known }
    }

    pub fn learn(&mut self, condition: Condition) {
        match self.conditions.iter_mut().find(|old| same_name(old.name(), condition.name())) {
            Some(old) => *old = condition,
            None => self.conditions.push(condition),
        }
    }

    pub fn text<'a>(&'a self, spec: &'a MoveSpec) -> MoveText<'a> {
        MoveText::new(spec, &self.own).attacking_with(self.attack.as_ref())
    }

    pub fn condition(&self, name: &str) -> Result<&Condition, String> {
        let found = self.conditions.iter().find(|own| same_name(own.name(), name));
        found.ok_or_else(|| unknown("condition", name, self.conditions.iter().map(Condition::name)))
    }

    pub fn condition_name(&self, name: &str) -> Result<String, String> {
        self.condition(name).map(|condition| condition.name().to_owned())
    }

    pub fn step(&self, name: &str) -> Result<Step, String> {
        let all = || self.own.iter().chain(&self.rows);
        let Some((place, spec)) = all().enumerate().find(|(_, own)| same_name(own.name(), name))
        else {
            return Err(unknown("move", name, all().map(MoveSpec::name)));
        };
        if !can_be_a_step(spec) {
            return Err(format!("{} cannot be a step", spec.name()));
        }
        let is_own = place < self.own.len();
        Ok(if is_own { Step::Own(spec.name.clone()) } else { Step::Row(Box::new(spec.clone())) })
    }

    pub fn suggest_steps(&self) -> Suggestions {
        let is_hidden =
            |row: &MoveSpec| self.own.iter().any(|own| same_name(own.name(), row.name()));
        let all = self.own.iter().chain(self.rows.iter().filter(|row| !is_hidden(row)));
        let steps = all.filter(|spec| can_be_a_step(spec));
        steps.map(|spec| (spec.name.clone(), self.text(spec).effect_notes().join(", "))).collect()
    }

    pub fn suggest_conditions(&self) -> Suggestions {
        self.conditions.iter().map(|own| (own.name.clone(), condition_summary(own))).collect()
    }

    pub fn suggest_pools(&self) -> Suggestions {
        self.pools.iter().map(|own| (own.pool.clone(), format!("holds {}", own.points))).collect()
    }

    pub fn suggest_clauses(&self) -> Suggestions {
        let plain = [
            "self below 50%",
            "ally below 50%",
            "target below 50%",
            "ally down",
            "2+ enemies",
            "never",
        ];
        let openings =
            ["target lacks", "target has", "self lacks", "self has", "ally lacks", "ally has"];
        let of_conditions = openings.into_iter().flat_map(|opening| {
            self.conditions.iter().map(move |own| format!("{opening} {}", own.name()))
        });
        let all = plain.map(String::from).into_iter().chain(of_conditions);
        all.map(|clause| (clause, String::new())).collect()
    }
}

fn can_be_a_step(spec: &MoveSpec) -> bool {
    matches!(spec.kind, MoveKind::Act(_) | MoveKind::Basic(BasicMove::Attack))
}
