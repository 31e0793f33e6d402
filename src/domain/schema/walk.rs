//! Visits every value that something states, however deep it lies.

use super::datum::Datum;
use super::key::{Declared, Keys};
use super::keys::{BORNE, CONDITION, MOVE, RULE, TRAITS};
use super::shape::Naming;
use crate::domain::model::moves::{Condition, Step};

pub type Visit<'a> = &'a mut dyn FnMut(&'static Declared, &Datum);

impl<T: 'static> Keys<T> {
    /// Each stated value, or each item of one that is a list, and then what lies within that.
    pub fn walk(&'static self, it: &T, visit: Visit<'_>) {
        for key in self.iter() {
            for item in key.stated(it).iter().flat_map(Datum::items) {
                visit(key, item);
                item.walk(visit);
            }
        }
    }

    /// The conditions that `it` holds, and the names of those that it only refers to.
    pub fn conditions_in(&'static self, it: &T) -> (Vec<Condition>, Vec<String>) {
        let (mut held, mut named) = (Vec::new(), Vec::new());
        self.walk(it, &mut |key, datum| {
            if let Datum::Condition(condition) = datum {
                held.push((**condition).clone());
            }
            let names = key.shape.names_in(datum).into_iter();
            named.extend(names.filter(|it| it.0 == Naming::Condition).map(|it| it.1.to_owned()));
        });
        (held, named)
    }
}

impl Datum {
    /// The values within one that has keys of its own.
    pub fn walk(&self, visit: Visit<'_>) {
        match self {
            Self::Condition(it) => CONDITION.walk(it, visit),
            Self::Move(it) => MOVE.walk(it, visit),
            Self::Step(step) => {
                if let Step::Row(it) = &**step {
                    MOVE.walk(it, visit);
                }
            }
            Self::Rule(it) => RULE.walk(it, visit),
            Self::Borne(it) => BORNE.walk(it, visit),
            Self::Member(it) => TRAITS.walk(it.traits(), visit),
            _ => {}
        }
    }
}
