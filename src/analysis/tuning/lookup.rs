//! Finding a knob by what a person types.

use super::class;
use super::knob::{Knob, place_path};
use crate::domain::class::Blow;
use crate::domain::scenario::{Scenario, Side};
use crate::domain::text::{NAME_LIMIT, fold, printable};

const MOST_LISTED: usize = 20;

/// Why text names no one knob to vary, with the paths that it could mean.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LookupError {
    #[error("\"{}\" is not a field of this scenario. It could mean:{}", printable(.0), listed(.1))]
    Unknown(String, Vec<String>),
    #[error("\"{}\" could mean more than one field:{}", printable(.0), listed(.1))]
    Ambiguous(String, Vec<String>),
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

/// A path without its letter case, or the spaces around its parts.
fn normal(path: &str) -> String {
    path.split('.').map(fold).collect::<Vec<_>>().join(".")
}

/// The ways to write one knob, as the part that says whose it is and the part that says which.
struct Spellings {
    knob: Knob,
    /// By place first, since that is never shared.
    owners: Vec<String>,
    fields: Vec<&'static str>,
}

impl Spellings {
    fn of(knob: Knob, scenario: &Scenario) -> Self {
        let (side, place, field) = match knob {
            Knob::RoundLimit => {
                return Self { knob, owners: Vec::new(), fields: vec!["round_limit"] };
            }
            Knob::Member { side, place, field } => (side, place, field),
            Knob::Class { side, place, blow } => {
                let owners = class_owners(scenario, side, place, blow);
                return Self { knob, owners, fields: vec![blow.key()] };
            }
        };
        let name = normal(scenario.members(side)[place].name());
        let owners = vec![place_path(side, place), format!("{}.{name}", side.key()), name];
        let short = field.path().strip_prefix("armor.");
        Self { knob, owners, fields: [field.path()].into_iter().chain(short).collect() }
    }

    /// Every whole path, and then the field alone.
    fn paths(&self) -> impl Iterator<Item = String> {
        let of = |owner| self.fields.iter().map(move |field| format!("{owner}.{field}"));
        self.owners.iter().flat_map(of).chain(self.fields.iter().map(|field| (*field).to_owned()))
    }

    fn is_owned_by_start_of(&self, typed: &str) -> bool {
        let starts = |owner: &String| typed == owner || typed.starts_with(&format!("{owner}."));
        self.owners.iter().any(starts)
    }
}

/// A class goes by its names, and by each hero who uses this number of it.
fn class_owners(scenario: &Scenario, side: Side, place: usize, blow: Blow) -> Vec<String> {
    let Some(own) = class::at(scenario, side, place) else { return Vec::new() };
    let heroes = class::heroes(scenario)
        .filter(|(_, _, hero)| hero.fighter().class() == own && class::is_used(hero, blow));
    let heroes: Vec<String> = heroes
        .flat_map(|(side, place, hero)| [place_path(side, place), normal(hero.name())])
        .collect();
    let through_heroes = heroes.iter().map(|hero| format!("{hero}.class"));
    // `Fred.damage` is Fred's own.
    let heroes_alone = heroes.iter().filter(|_| blow != Blow::Plain).cloned();
    through_heroes.chain(own.names().map(normal)).chain(heroes_alone).collect()
}

impl Knob {
    /// The knob at a path such as `Fred.armor.durability`, `foes.1.count` or `round_limit`, in any
    /// letter case. A field alone will do where only one member has it.
    pub fn find(scenario: &Scenario, typed: &str) -> Result<Self, LookupError> {
        let knob = Self::named(scenario, typed)?;
        match knob.why_fixed(scenario) {
            Some(reason) => Err(LookupError::Fixed(knob.path(scenario), reason)),
            None => Ok(knob),
        }
    }

    fn named(scenario: &Scenario, typed: &str) -> Result<Self, LookupError> {
        let wanted = normal(typed);
        let known = Self::every(scenario).into_iter().map(|knob| Spellings::of(knob, scenario));
        let known: Vec<Spellings> = known.collect();
        let is_by_place = |it: &&Spellings| it.paths().take(it.fields.len()).any(|p| p == wanted);
        if let Some(found) = known.iter().find(is_by_place) {
            return Ok(found.knob);
        }
        let matches = known.iter().filter(|it| it.paths().any(|path| path == wanted));
        let paths = |knobs: Vec<Self>| knobs.iter().map(|knob| knob.path(scenario)).collect();
        match Vec::from_iter(matches.map(|it| it.knob))[..] {
            [only] => Ok(only),
            [] => Err(LookupError::Unknown(typed.into(), paths(guesses(&wanted, &known)))),
            // A knob's own path wins over another's other spelling.
            ref several => (several.iter().copied())
                .find(|knob| normal(&knob.path(scenario)) == wanted)
                .ok_or_else(|| LookupError::Ambiguous(typed.into(), paths(several.to_vec()))),
        }
    }
}

/// The likeliest slips. Failing those, all fields of the member named, or one of each member's.
fn guesses(wanted: &str, known: &[Spellings]) -> Vec<Knob> {
    let wanted: String = wanted.chars().take(2 * NAME_LIMIT).collect();
    let distance =
        |it: &Spellings| it.paths().map(|path| strsim::osa_distance(&wanted, &path)).min();
    let distances: Vec<_> = known.iter().map(distance).collect();
    let tolerance = (wanted.chars().count() / 5).clamp(1, 3);
    let least = distances.iter().flatten().min().copied().filter(|least| *least <= tolerance);
    let field = wanted.rsplit('.').next().unwrap_or_default();
    let tests: [&dyn Fn(usize) -> bool; 4] = [
        &|at| distances[at] == least,
        &|at| known[at].is_owned_by_start_of(&wanted),
        &|at| known[at].fields.contains(&field),
        &|at| at == 0 || known[at].owners != known[at - 1].owners,
    ];
    let passing = |test: &dyn Fn(usize) -> bool| -> Vec<Knob> {
        (0..known.len()).filter(|at| test(*at)).map(|at| known[at].knob).collect()
    };
    tests.into_iter().map(passing).find(|knobs| !knobs.is_empty()).unwrap_or_default()
}
