//! What the fields of a combatant, a move, a condition or a rule may name, and suggest.

use super::sheet::Suggestions;
use crate::app::describe::attack_dice;
use crate::domain::dice::Dice;
use crate::domain::model::combatants::Combatants;
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::moves::{BasicMove, Condition, MoveSpec, PoolPoints, Step};
use crate::domain::model::rules::On;
use crate::domain::schema::datum::{Datum, Grammar};
use crate::domain::schema::key::Declared;
use crate::domain::schema::keys::TRAITS;
use crate::domain::schema::shape::{Names, Naming, Shape};
use crate::domain::text::{nearest, same_name};
use crate::narration::explain::{MoveText, RuleText, condition_summary};
use crate::view::Quote;

#[derive(Debug, Clone, Default)]
pub struct Known {
    /// The owner's other moves.
    pub own: Vec<MoveSpec>,
    rows: Vec<MoveSpec>,
    conditions: Vec<Condition>,
    combatants: Combatants,
    pools: Vec<PoolPoints>,
    attack: Option<Dice>,
    /// The entry of a stat block that is being finished.
    pub quote: Option<Quote>,
}

/// `there is no move called Bight. Did you mean Bite?`
fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let meant = nearest(name, known).map(|meant| format!(" Did you mean {meant}?"));
    format!("there is no {what} called {name}.{}", meant.unwrap_or_default())
}

fn replace_or_add<T>(all: &mut Vec<T>, new: T, name: fn(&T) -> &str) {
    match all.iter_mut().find(|old| same_name(name(old), name(&new))) {
        Some(old) => *old = new,
        None => all.push(new),
    }
}

impl Known {
    /// For the move at `place` in the list of `owner`, or else for anything further.
    pub fn new(content: &Content, owner: &Member, place: Option<usize>) -> Self {
        let mut known = Self {
            own: owner.moves().into_owned(),
            rows: content.moves.iter().cloned().chain([BasicMove::Attack.into()]).collect(),
            conditions: content.conditions.clone(),
            combatants: content.combatants.clone(),
            pools: owner.traits().all_pools(),
            attack: attack_dice(owner).cloned(),
            quote: None,
        };
        // What it holds may be from a file long gone.
        TRAITS.walk(owner.traits(), &mut |_, datum| known.learn_from(datum));
        place.map(|place| known.own.remove(place));
        known
    }

    pub fn quoting(self, quote: Quote) -> Self {
        Self { quote: Some(quote), ..self }
    }

    pub fn learn_from(&mut self, datum: &Datum) {
        match datum {
            Datum::Condition(it) => self.learn((**it).clone()),
            Datum::Member(it) => self.combatants.insert((**it).clone()),
            Datum::Step(step) => {
                if let Step::Row(row) = &**step {
                    self.learn_move((**row).clone());
                }
            }
            _ => {}
        }
    }

    pub fn learn(&mut self, condition: Condition) {
        replace_or_add(&mut self.conditions, condition, Condition::name);
    }

    pub fn learn_move(&mut self, row: MoveSpec) {
        replace_or_add(&mut self.rows, row, MoveSpec::name);
    }

    pub fn text<'a>(&'a self, spec: &'a MoveSpec) -> MoveText<'a> {
        MoveText::new(spec, &self.own).attacking_with(self.attack.as_ref())
    }

    /// What might go in the field of this key, and what each would do.
    pub fn suggest(&self, key: &Declared) -> Suggestions {
        let bare = |texts: Vec<String>| texts.into_iter().map(|it| (it, String::new())).collect();
        let pools = self.pools.iter().map(|it| (it.pool.clone(), format!("holds {}", it.points)));
        let conditions = self.conditions.iter();
        let about = |opening| conditions.clone().map(move |it| format!("{opening} {}", it.name()));
        match key.shape.item() {
            Shape::Condition | Shape::Borne | Shape::Name(Naming::Condition) => {
                conditions.map(|own| (own.name.clone(), condition_summary(own))).collect()
            }
            Shape::Name(Naming::Pool | Naming::Spendable) => pools.collect(),
            Shape::Member => bare(self.combatants.iter().map(|it| it.name().into()).collect()),
            Shape::Step => {
                let is_hidden =
                    |row: &MoveSpec| self.own.iter().any(|own| same_name(own.name(), row.name()));
                let all = self.own.iter().chain(self.rows.iter().filter(|row| !is_hidden(row)));
                let all = all.filter(|spec| key.path != "steps" || spec.check_as_step().is_ok());
                all.map(|it| (it.name.clone(), self.text(it).effect_notes().join(", "))).collect()
            }
            Shape::Phrase(Grammar::Clause) => {
                let openings = [
                    "target lacks",
                    "target has",
                    "self lacks",
                    "self has",
                    "ally lacks",
                    "ally has",
                ];
                let of_conditions = openings.into_iter().flat_map(about);
                bare(Grammar::Clause.examples().into_iter().chain(of_conditions).collect())
            }
            Shape::Phrase(Grammar::Cost) => {
                [bare(Grammar::Cost.examples()), pools.collect()].concat()
            }
            Shape::Phrase(Grammar::Deed) => bare(Grammar::Deed.examples()),
            Shape::Phrase(Grammar::On) => {
                let meaning = |on: On| RuleText::meaning(on.moment).to_owned();
                let explained = |it: String| (it.parse().map(meaning).unwrap_or_default(), it);
                Grammar::On
                    .examples()
                    .into_iter()
                    .map(explained)
                    .map(|(why, it)| (it, why))
                    .collect()
            }
            Shape::Either(both) if matches!(both[0], Shape::Flag) => bare(vec!["yes".into()]),
            _ => Vec::new(),
        }
    }
}

impl Names for Known {
    fn condition(&self, name: &str) -> Result<Condition, String> {
        let found = self.conditions.iter().find(|own| same_name(own.name(), name)).cloned();
        found.ok_or_else(|| unknown("condition", name, self.conditions.iter().map(Condition::name)))
    }

    fn step(&self, name: &str) -> Result<Step, String> {
        let all = || self.own.iter().chain(&self.rows);
        match all().enumerate().find(|(_, own)| same_name(own.name(), name)) {
            Some((place, spec)) if place < self.own.len() => Ok(Step::Own(spec.name.clone())),
            Some((_, spec)) => Ok(Step::Row(spec.clone().into())),
            None => Err(unknown("move", name, all().map(MoveSpec::name))),
        }
    }

    fn member(&self, name: &str) -> Result<Member, String> {
        let found = self.combatants.get(name).cloned();
        found
            .ok_or_else(|| unknown("[[combatant]]", name, self.combatants.iter().map(Member::name)))
    }

    /// A pool may be named before it is made, and the list of moves then asks for it.
    fn mention(&self, naming: Naming, name: &str) -> Result<(), String> {
        if naming == Naming::Condition { self.condition(name).map(drop) } else { Ok(()) }
    }
}
