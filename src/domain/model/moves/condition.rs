//! What a condition does to its bearer: one row of data.

use super::damage::DamagePart;
use crate::domain::chance::Edge;
use crate::domain::dice::Dice;
use crate::domain::model::rules::Rule;
use crate::domain::model::words::words;

/// A condition, such as poisoned or blessed.
///
/// ```
/// use skirmish::Condition;
///
/// let festering = Condition::named("poisoned").unwrap().to_builder().harm("2 poison").build()?;
/// assert_eq!(festering.name(), "poisoned");
/// # Ok::<(), skirmish::DefinitionError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Condition {
    pub(crate) name: String,
    /// On its attacks, and on attacks against it.
    pub(crate) attacks: Option<Edge>,
    pub(crate) attacked: Option<Edge>,
    /// In place of `attacked`, against ranged attacks.
    pub(crate) attacked_from_afar: Option<Edge>,
    pub(crate) loses_turn: bool,
    /// It is out of the battle, and of the day, until this ends.
    pub(crate) takes_out: bool,
    /// It cannot be aloft.
    pub(crate) grounds: bool,
    pub(crate) no_reactions: bool,
    pub(crate) flies: bool,
    pub(crate) slips: bool,
    pub(crate) rules: Vec<Rule>,
    /// It takes every d20 hit as a critical.
    pub(crate) crits: bool,
    pub(crate) fails_saves: Vec<String>,
    /// Added to its d20 attacks and saves. The total may be below 0.
    pub(crate) bonus: Option<Dice>,
    /// Taken at the start of each of its turns.
    pub(crate) harm: Option<DamagePart>,
    /// Percents of the damage that it deals and takes.
    pub(crate) deals: u32,
    pub(crate) takes: u32,
    /// Added to each of its blows that has damage, before the percents.
    pub(crate) power: i32,
    pub(crate) dodge: i32,
    pub(crate) accuracy: i32,
    pub(crate) soak: i32,
    pub(crate) vulnerable: bool,
    pub(crate) taunts: bool,
    /// It regains no hit points.
    pub(crate) no_healing: bool,
    /// Inflicting it again adds a stack, up to this many. Each stack counts once for `harm`,
    /// `power`, `dodge`, `accuracy` and `soak`.
    pub(crate) stacks: u32,
    pub(crate) ends_on: Option<EndsOn>,
}

/// What uses a condition up, once it has had its effect on that blow.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum EndsOn {
    /// The bearer attacks.
    Attacking,
    /// The bearer is attacked.
    Attacked,
    /// A blow deals the bearer damage.
    Damaged,
}

words!(Edge: Advantage "advantage", Disadvantage "disadvantage");
words!(EndsOn: Attacking "attacking", Attacked "attacked", Damaged "damaged");

impl Condition {
    /// A condition that does nothing yet.
    pub(crate) fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            attacks: None,
            attacked: None,
            attacked_from_afar: None,
            loses_turn: false,
            takes_out: false,
            grounds: false,
            no_reactions: false,
            flies: false,
            slips: false,
            rules: Vec::new(),
            crits: false,
            fails_saves: Vec::new(),
            bonus: None,
            harm: None,
            deals: 100,
            takes: 100,
            power: 0,
            dodge: 0,
            accuracy: 0,
            soak: 0,
            vulnerable: false,
            taunts: false,
            no_healing: false,
            stacks: 1,
            ends_on: None,
        }
    }

    /// `poisoned (asleep)` is a kind of `poisoned`, for immunities, cures and tests.
    pub(crate) fn answers_to(&self, name: &str) -> bool {
        let kind = self.name.split_once(" (").map(|(kind, _)| kind);
        [Some(&*self.name), kind]
            .into_iter()
            .flatten()
            .any(|it| crate::domain::text::same_name(it, name))
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }
}
