//! Finding a knob by what a person types.

use super::class;
use super::entries::{self, normal, place_path};
use super::knob::Knob;
use super::measure::Facts;
use crate::domain::classic::class::Blow;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::schema::field::Field;
use crate::domain::text::{NAME_LIMIT, printable};

const MOST_LISTED: usize = 20;

/// Why text names no one knob to vary, with the paths that it could mean.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LookupError {
    #[error("\"{}\" is not a field of this scenario. It could mean:{}", printable(.0), listed(.1))]
    Unknown(String, Vec<String>),
    #[error("\"{}\" could mean more than one field:{}", printable(.0), listed(.1))]
    Ambiguous(String, Vec<String>),
    #[error("\"{}\" is dice, not one number. Vary what is added to them:{}", printable(.0), listed(.1))]
    Dice(String, Vec<String>),
    #[error("{0} cannot be varied: {1}")]
    Fixed(String, String),
}

fn listed(paths: &[String]) -> String {
    let mut list: String =
        paths.iter().take(MOST_LISTED).map(|path| format!("\n  {path}")).collect();
    if paths.len() > MOST_LISTED {
        list += &format!("\n  and {} more", paths.len() - MOST_LISTED);
    }
    list
}

/// The ways to write one knob, as the part that says whose it is and the part that says which.
struct Spellings {
    knob: Knob,
    /// By place first, since that is never shared.
    owners: Vec<String>,
    fields: Vec<String>,
    is_in_play: bool,
}

impl Spellings {
    fn of(knob: Knob, facts: &Facts, scenario: &Scenario) -> Self {
        let owners = match knob {
            Knob::Term(_) => Vec::new(),
            Knob::Member { side, place, .. } => {
                let name = entries::at(scenario, side, place).map(|it| normal(it.name()));
                let (name, by_place) =
                    (name.unwrap_or_default(), place_path(scenario, side, place));
                let company = by_place.rsplit_once('.').map_or("", |(company, _)| company);
                let mut owners = vec![by_place.clone(), format!("{company}.{name}")];
                if company != side.key() {
                    owners.push(format!("{}.{name}", side.key()));
                } else if side == Side::Foes && !scenario.waves().is_empty() {
                    owners.extend([format!("wave.1.{by_place}"), format!("wave.1.foes.{name}")]);
                }
                owners.push(name);
                owners
            }
            Knob::Side { side, .. } => vec![format!("{}.*", side.key())],
            Knob::Class { side, place, blow } => class_owners(scenario, side, place, blow),
        };
        let fields = facts.paths.iter().map(|path| normal(path)).collect();
        Self { knob, owners, fields, is_in_play: facts.is_in_play }
    }

    /// What `typed` may say of the field: all of it, or what follows one of the owners.
    fn rests<'a>(&'a self, typed: &'a str) -> impl Iterator<Item = &'a str> {
        let may_stand_alone = !matches!(self.knob, Knob::Side { .. });
        self.rests_after_owner(typed).chain(may_stand_alone.then_some(typed))
    }

    fn rests_after_owner<'a>(&'a self, typed: &'a str) -> impl Iterator<Item = &'a str> {
        self.owners.iter().filter_map(move |owner| rest_after(owner, typed))
    }

    fn has(&self, field: &str) -> bool {
        self.fields.iter().any(|own| own == field)
    }

    fn distance(&self, typed: &str) -> Option<usize> {
        let of = |owner| self.fields.iter().map(move |field| format!("{owner}.{field}"));
        let alone = self.fields.iter().filter(|_| !matches!(self.knob, Knob::Side { .. })).cloned();
        let paths = self.owners.iter().flat_map(of).chain(alone);
        let near = paths.filter(|path| path.len().abs_diff(typed.len()) <= 9);
        near.map(|path| strsim::osa_distance(typed, &path)).min()
    }
}

fn rest_after<'a>(start: &str, path: &'a str) -> Option<&'a str> {
    let rest = path.strip_prefix(start)?;
    rest.strip_prefix('.').or(rest.is_empty().then_some(rest))
}

/// A class goes by its names, and by each hero who uses this number of it.
fn class_owners(scenario: &Scenario, side: Side, place: usize, blow: Blow) -> Vec<String> {
    let Some(own) = class::at(scenario, side, place) else { return Vec::new() };
    let heroes = class::heroes(scenario)
        .filter(|(_, _, hero)| class::of(hero) == Some(own) && class::is_used(hero, blow));
    let heroes: Vec<String> = heroes
        .flat_map(|(side, place, hero)| [place_path(scenario, side, place), normal(hero.name())])
        .collect();
    let through_heroes = heroes.iter().map(|hero| format!("{hero}.class"));
    // `Fred.damage` is Fred's own.
    let heroes_alone = heroes.iter().filter(|_| blow != Blow::Plain).cloned();
    through_heroes.chain(own.names().map(normal)).chain(heroes_alone).collect()
}

impl Knob {
    /// The knob at a path such as `Fred.armor.durability`, `Ghoul.Claws.to_hit`, `foes.1.count` or
    /// `party.*.hit_points`, in any letter case. A field alone will do where only one member has it.
    pub fn find(scenario: &Scenario, typed: &str) -> Result<Self, LookupError> {
        let knob = Self::named(scenario, typed)?;
        match knob.why_fixed(scenario) {
            Some(reason) => Err(LookupError::Fixed(knob.path(scenario), reason)),
            None => Ok(knob),
        }
    }

    fn named(scenario: &Scenario, typed: &str) -> Result<Self, LookupError> {
        let wanted = normal(typed);
        let known = Self::every(scenario).into_iter();
        let known =
            Vec::from_iter(known.map(|(knob, facts)| Spellings::of(knob, &facts, scenario)));
        let passing = |test: &dyn Fn(&Spellings) -> bool| {
            Vec::from_iter(known.iter().filter(|it| test(it)).map(|it| it.knob))
        };
        let by_place = passing(&|it| {
            it.owners
                .first()
                .and_then(|place| rest_after(place, &wanted))
                .is_some_and(|rest| it.has(rest))
        });
        if let [only] = by_place[..] {
            return Ok(only);
        }
        // Past those that are listed, only their number is told.
        let path = |(place, knob): (usize, Self)| {
            if place < MOST_LISTED { knob.path(scenario) } else { String::new() }
        };
        let paths = |knobs: Vec<Self>| knobs.into_iter().enumerate().map(path).collect();
        let named = |wanted: &str| passing(&|it| it.rests(wanted).any(|rest| it.has(rest)));
        match named(&wanted)[..] {
            [only] => Ok(only),
            [] => Err(match named(&format!("{wanted}.bonus")) {
                none if none.is_empty() => {
                    LookupError::Unknown(typed.into(), paths(guesses(&wanted, &known)))
                }
                bonuses => LookupError::Dice(typed.into(), paths(bonuses)),
            }),
            // A knob's own path wins over another's other spelling.
            ref several => (several.iter().copied())
                .find(|knob| normal(&knob.path(scenario)) == wanted)
                .ok_or_else(|| LookupError::Ambiguous(typed.into(), paths(several.to_vec()))),
        }
    }
}

/// Whether the knob at a place, with these spellings, is worth listing.
type Test<'a> = &'a dyn Fn(usize, &Spellings) -> bool;

/// The fields that it is a part of, or the likeliest slips. Failing those, all fields of the move
/// or the member named, or one of each member's.
fn guesses(wanted: &str, known: &[Spellings]) -> Vec<Knob> {
    let wanted: String = wanted.chars().take(3 * NAME_LIMIT).collect();
    // A field that is spelt right, but is not this member's, is no slip for another field.
    let field = wanted.rsplit('.').next().unwrap_or_default();
    let is_field =
        Field::ALL.iter().any(|it| it.path().ends_with(&format!(".{field}")) || it.path() == field);
    let is_owned = |it: &Spellings| it.rests_after_owner(&wanted).any(|rest| rest == field);
    let is_lacked = is_field && known.iter().any(is_owned);
    let distance = |it: &Spellings| it.distance(&wanted).filter(|_| !is_lacked);
    let distances = Vec::from_iter(known.iter().map(distance));
    let tolerance = (wanted.chars().count() / 5).clamp(1, 3);
    let least = distances.iter().flatten().min().copied().filter(|least| *least <= tolerance);
    let is_within = |it: &Spellings, part: &str| {
        let is_part = |field: &String| format!(".{field}.").contains(&format!(".{part}."));
        it.is_in_play && it.fields.iter().any(is_part)
    };
    let holder = wanted.rsplit_once('.').map_or("", |(holder, _)| holder);
    let tests: [Test<'_>; 6] = [
        &|_, it| it.rests(&wanted).any(|rest| is_within(it, rest)),
        &|at, _| least.is_some() && distances[at] == least,
        &|_, it| it.rests_after_owner(holder).any(|rest| is_within(it, rest)),
        &|_, it| it.is_in_play && it.rests_after_owner(&wanted).next().is_some(),
        &|_, it| it.is_in_play && it.has(field),
        &|at, it| {
            let earlier = known[..at].iter().rfind(|other| other.is_in_play);
            it.is_in_play && earlier.is_none_or(|other| other.owners != it.owners)
        },
    ];
    let passing = |test: Test<'_>| -> Vec<Knob> {
        known.iter().enumerate().filter(|(at, it)| test(*at, it)).map(|(_, it)| it.knob).collect()
    };
    tests.into_iter().map(passing).find(|knobs| !knobs.is_empty()).unwrap_or_default()
}
