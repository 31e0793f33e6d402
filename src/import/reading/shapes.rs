//! A shapechanger whose entries are for some of its forms only. It starts in the form that it fights
//! best in, and each other form is a condition that it can take.

use super::Reader;
use super::draft::Draft;
use super::parts::Part;
use crate::domain::model::moves::{Act, Aim, Clause, Condition, MoveSpec, Whom};
use crate::domain::sorting::Order as _;
use crate::import::block::Section;
use crate::import::sheet::{Own, fitted, suffixed};
use crate::import::wording::Pace;

/// The forms that have actions of their own, with the one that it starts in first.
pub fn of(parts: &[Part]) -> Vec<String> {
    let actions = || parts.iter().filter(|it| it.section.is_active());
    let mut forms = Vec::from_iter(actions().flat_map(|it| it.limit.forms.clone()));
    let count = |form: &String| actions().filter(|it| it.limit.forms.contains(form)).count();
    forms.order_by_key(|form| {
        (form != "hybrid", usize::MAX - count(form), form != "true", form.clone())
    });
    forms.dedup();
    forms
}

fn condition(form: &str) -> String {
    fitted(&format!("in {form} form"))
}

impl Reader<'_> {
    pub fn is_in_shape(&self, part: usize) -> bool {
        let own = &self.parts[part].limit.forms;
        self.forms.first().is_none_or(|form| own.contains(form))
            || !own.iter().any(|it| self.forms.contains(it))
    }

    /// What has to hold for it to have the part.
    pub fn shape_tests(&self, part: usize) -> Vec<Clause> {
        let own = &self.parts[part].limit.forms;
        if !own.iter().any(|it| self.forms.contains(it)) || !self.can_shift {
            return Vec::from_iter((!self.is_in_shape(part)).then_some(Clause::Never));
        }
        let others = self.forms.iter().skip(1);
        match self.is_in_shape(part) {
            true => others
                .filter(|it| !own.contains(it))
                .map(|it| Clause::Lacks(Whom::Itself, condition(it)))
                .collect(),
            false => vec![Clause::any_of(
                others
                    .filter(|it| own.contains(it))
                    .map(|it| Clause::Has(Whom::Itself, condition(it))),
            )],
        }
    }

    /// A move into each form. Says whether there are any.
    pub fn add_shapes(&mut self, part: usize, draft: &Draft) -> bool {
        if self.forms.len() < 2 {
            return false;
        }
        let own = &self.parts[part];
        for (place, form) in self.forms.iter().enumerate() {
            let act = Act {
                aim: Aim::Itself,
                cures: self.forms[1..]
                    .iter()
                    .filter(|it| *it != form)
                    .map(|it| condition(it))
                    .collect(),
                inflicts: (place > 0).then(|| Condition::new(condition(form)).into()),
                ..Act::default()
            };
            let spec = MoveSpec {
                quick: own.section == Section::BonusAction || draft.pace == Some(Pace::Quick),
                when: Some(vec![Clause::Never]),
                ..MoveSpec::of(suffixed(own.title, form), act.into())
            };
            self.sheet.add(Own { is_pickable: false, ..Own::new(part, spec) });
        }
        self.prose[part]
            .notes
            .push(format!("it starts in {} form, and automatic play keeps to that", self.forms[0]));
        true
    }
}
