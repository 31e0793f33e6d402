//! Keys that are legal, but cannot apply in the scenario that they stand in.

use super::datum::{Datum, Phrase};
use super::key::{Declared, Keys};
use super::keys::{MOVE, RULE, TRAITS};
use super::shape::Naming;
use super::spelling::element_meant;
use crate::domain::model::member::Member;
use crate::domain::model::moves::{MoveSpec, Step};
use crate::domain::model::repertoire::Repertoire;
use crate::domain::model::rules::{Cost, Rule};
use crate::domain::model::scenario::Scenario;
use crate::domain::text::{fold, nearest, printable};

/// A key that can do nothing, and why.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Idle {
    pub holder: Holder,
    /// Within its holder, as in `rules.0.if`.
    pub path: String,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    /// By its place among the scenario's entries.
    Entry(usize),
    /// The first wave's keys are the scenario's.
    Wave(usize),
}

/// The folded words that rules can ask about, as far as anything here answers to them.
#[derive(Default)]
struct Present {
    tags: Vec<String>,
    move_tags: Vec<String>,
    conditions: Vec<String>,
    rules: Vec<String>,
    moves: Vec<String>,
    deals_physical: bool,
}

impl Present {
    fn of(scenario: &Scenario) -> Self {
        let mut all = Self::default();
        all.conditions.extend(scenario.conditions().iter().map(|it| fold(it.name())));
        for (_, member) in scenario.fielded() {
            let (traits, repertoire) = (member.traits(), Repertoire::of(member));
            all.tags.extend(traits.kind.iter().chain(&traits.tags).map(|it| fold(it)));
            let made = repertoire.rules.iter().filter_map(|rule| match &rule.makes {
                Some(Step::Row(row)) => Some(&**row),
                _ => None,
            });
            let mut parts = repertoire.acts.iter().flat_map(|act| &act.damage);
            all.deals_physical |=
                parts.any(|it| it.element.as_deref().map(fold).as_deref() == Some("physical"));
            let own = member.moves();
            all.moves.extend(own.iter().map(|spec| fold(spec.name())));
            for spec in own.iter().flat_map(MoveSpec::with_rows).chain(made) {
                all.move_tags.extend(spec.tags.iter().chain([&spec.name]).map(|it| fold(it)));
            }
            let short = traits.shorthand_rules();
            all.rules.extend(repertoire.rules.into_iter().chain(&short).map(|it| fold(&it.name)));
        }
        all.rules.extend(all.conditions.iter().chain(&all.moves).cloned());
        all
    }

    /// Why a name in a test or a deed stands for nothing, if that is so.
    fn misses(&self, naming: Naming, name: &str) -> Option<String> {
        let (known, cause) = match naming {
            Naming::Tag
                if self.conditions.contains(&fold(name)) && !self.tags.contains(&fold(name)) =>
            {
                return Some(format!("that is a condition; did you mean \"has {name}\"?"));
            }
            Naming::Tag => (&self.tags, "nobody here has that kind or tag"),
            Naming::MoveTag => (&self.move_tags, "no move here has that name or tag"),
            Naming::Rule => (&self.rules, "no rule here has that name"),
            Naming::Element if fold(name) == "physical" && !self.deals_physical => {
                return Some(
                    "that is no usual element: name bludgeoning, piercing and slashing".into(),
                );
            }
            Naming::Element => {
                return element_meant(name)
                    .map(|it| format!("that is no usual element; did you mean \"{it}\"?"));
            }
            _ => return None,
        };
        if known.contains(&fold(name)) {
            return None;
        }
        let meant = nearest(name, known.iter().map(String::as_str));
        Some(format!(
            "{cause}{}",
            meant.map(|it| format!("; did you mean \"{it}\"?")).unwrap_or_default()
        ))
    }

    /// What is wrong with one value of `member`, however deep that lies.
    fn why_idle(&self, member: &Member, key: &Declared, datum: &Datum) -> Option<String> {
        let cause = match datum {
            Datum::Phrase(Phrase::Cost(Cost::Slot(level))) => {
                (!member.traits().has_a_slot_from(*level))
                    .then(|| "its owner has no such slot".into())
            }
            Datum::Phrase(Phrase::Clause(_) | Phrase::Deed(_)) => {
                key.shape.names_in(datum).into_iter().find_map(|it| self.misses(it.0, it.1))
            }
            Datum::Step(step) if matches!(&**step, Step::Own(it) if !self.moves.contains(&fold(it))) => {
                Some("nobody here has that move".into())
            }
            _ => None,
        };
        Some(format!("{} has \"{}\", but {}", key.path, key.shape.show(datum), cause?))
    }

    /// Each key of `it` that can do nothing, by its path after `start`.
    fn idle_in<T: 'static>(
        &self,
        member: &Member,
        keys: &Keys<T>,
        it: &T,
        start: &str,
    ) -> Vec<(String, String)> {
        let mut found = Vec::new();
        for (key, datum) in keys.stated(it) {
            let mut message = key
                .idle_for_want_of(it)
                .map(|what| format!("{} does nothing without {what}", key.path));
            for (place, item) in datum.items().iter().enumerate() {
                let within = format!("{start}{}.{place}.", key.path);
                match item {
                    Datum::Move(spec) => {
                        found.extend(self.idle_in::<MoveSpec>(member, &MOVE, spec, &within))
                    }
                    Datum::Rule(rule) => {
                        found.extend(self.idle_in::<Rule>(member, &RULE, rule, &within));
                        let slip = rule.likely_slip();
                        found.extend(slip.map(|(key, said)| (format!("{within}{key}"), said)));
                    }
                    _ => {
                        message = message.or_else(|| self.why_idle(member, key, item));
                        // A condition serves in other battles too, so only a likely slip is told.
                        item.walk(&mut |key, inner| {
                            let is_slip =
                                |said: &String| said.ends_with('?') || key.path == "makes";
                            message = message
                                .take()
                                .or_else(|| self.why_idle(member, key, inner).filter(is_slip));
                        });
                    }
                }
            }
            found.extend(message.map(|message| (format!("{start}{}", key.path), message)));
        }
        found
    }
}

impl Scenario {
    /// A stat block has all that it has for any battle, so its keys are no slips.
    pub(crate) fn idle_keys(&self) -> Vec<Idle> {
        let (present, mut all) = (Present::of(self), self.idle_on_the_field());
        for (place, member) in self.entries().enumerate() {
            let found = present.idle_in(member, &TRAITS, member.traits(), "").into_iter();
            // A saved moment spells out every rule of a built hero, so only a likely slip is told.
            let found = found.filter(|(_, said)| !self.start().has_begun() || said.ends_with('?'));
            all.extend(found.map(|(path, message)| Idle {
                holder: Holder::Entry(place),
                path,
                message: printable(&message),
            }));
        }
        let of_blocks = Vec::from_iter(self.entries().map(Member::is_from_a_stat_block));
        all.retain(|idle| !matches!(idle.holder, Holder::Entry(place) if of_blocks[place] && idle.path != "arrives"));
        all
    }
}
