//! Two sides and the terms on which they fight.

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use super::battlefield::Circumstances;
use super::reserves::{Reserve, reserves_of};
use super::under_way::StartingPoint;
use crate::domain::model::fault::MemberFault;
use crate::domain::model::member::Member;
use crate::domain::model::moves::Condition;
pub use crate::domain::model::side::{SIDE_LIMIT, Side};
use crate::domain::model::wave::{TurnOrder, Wave};
use crate::domain::text::NameError;

/// The most waves in a day, counting the first.
pub const WAVE_LIMIT: usize = 20;
/// The most conditions that the moves of one scenario can inflict.
pub const CONDITION_LIMIT: usize = 128;
pub const ROUND_LIMITS: RangeInclusive<i64> = 1..=10_000;
pub const DEFAULT_ROUND_LIMIT: u32 = 1_000;

/// Two sides that are ready to fight: every number is within the game's limits.
///
/// ```
/// use skirmish::{CreatureSpec, Family, Player, Scenario, Side};
///
/// let scenario = Scenario::builder()
///     .name("A walk in the graveyard")
///     .add(Side::Party, Player::default())
///     .add(Side::Foes, CreatureSpec::new(Family::zombie()))
///     .build()?;
/// assert_eq!(scenario.members(Side::Foes)[0].name(), "Zombie");
/// # Ok::<(), skirmish::ScenarioError>(())
/// ```
#[derive(Debug, Clone, Eq)]
pub struct Scenario(pub(super) ScenarioBuilder, Reserves);

/// Those of the party, and then those of each wave.
type Reserves = Vec<Vec<Reserve>>;

/// A scenario in the making, which may still be empty or out of bounds.
///
/// ```
/// use skirmish::{Player, Scenario, Side};
///
/// let lonely = Scenario::builder().add(Side::Party, Player::default()).round_limit(20);
/// assert!(lonely.build().is_err());
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ScenarioBuilder {
    pub(crate) name: String,
    /// As it is stated.
    pub(crate) order: Option<TurnOrder>,
    pub(crate) round_limit: u32,
    /// Those of the first wave.
    pub(crate) circumstances: Circumstances,
    pub(crate) start: StartingPoint,
    /// The party, and the foes of the first wave.
    pub(crate) sides: [Vec<Member>; 2],
    /// The waves after the first.
    pub(crate) waves: Vec<Wave>,
}

/// Why two sides cannot fight. Its message names the member and the cause.
///
/// ```
/// let error = skirmish::Scenario::builder().build().unwrap_err();
/// assert_eq!(error.to_string(), "nobody stands on the side of the party");
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ScenarioError(pub(crate) ScenarioFault);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ScenarioFault {
    #[error("the scenario's name {0}")]
    Name(NameError),
    #[error("the round limit {}", crate::domain::text::range_rule(&ROUND_LIMITS))]
    RoundLimit,
    #[error(transparent)]
    Term(super::moves::Flaw),
    #[error("nobody stands on the side of the {}", .0.key())]
    EmptySide(Side),
    #[error(
        "the side of the {} has {count} combatants, counting each once per action, \
         and the most is {SIDE_LIMIT}", .side.key()
    )]
    CrowdedSide { side: Side, count: u64 },
    #[error("{name}: {fault}")]
    Member { side: Side, place: usize, name: String, fault: MemberFault },
    /// The first wave is number 1.
    #[error("in wave {number}, {fault}")]
    Wave { number: usize, fault: Box<ScenarioFault> },
    #[error("a day may have at most {WAVE_LIMIT} waves, counting the first")]
    TooManyWaves,
    #[error("the moves of one scenario may inflict at most {CONDITION_LIMIT} different conditions")]
    TooManyConditions,
}

impl Default for ScenarioBuilder {
    fn default() -> Self {
        let (name, order, circumstances, start, sides, waves) = Default::default();
        Self { name, order, round_limit: DEFAULT_ROUND_LIMIT, circumstances, start, sides, waves }
    }
}

impl ScenarioBuilder {
    /// Names the scenario.
    #[must_use]
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Says which side leads. Otherwise initiative decides if anyone has that, and else a coin.
    #[must_use]
    pub fn first(self, side: Side) -> Self {
        Self { order: Some(TurnOrder::Led(side)), ..self }
    }

    /// Sets the round after which the battle is a draw. The default is 1,000.
    #[must_use]
    pub fn round_limit(self, round_limit: u32) -> Self {
        Self { round_limit, ..self }
    }

    /// Adds a member at the end of a side.
    #[must_use]
    pub fn add(mut self, side: Side, member: impl Into<Member>) -> Self {
        self.sides[side as usize].push(member.into());
        self
    }

    /// Holds everything to the game's limits.
    pub fn build(mut self) -> Result<Scenario, ScenarioError> {
        self.settle_armor_classes();
        self.build_as_stated()
    }

    /// For a battle that is on record, or whose armor has worn out: nothing is taken as meant.
    pub(crate) fn build_as_stated(self) -> Result<Scenario, ScenarioError> {
        self.check().map_err(ScenarioError)?;
        let reserves = self.lists().map(reserves_of).collect();
        let scenario = Scenario(self, reserves);
        scenario.check_start().map_err(|flaw| ScenarioError(ScenarioFault::Term(flaw)))?;
        Ok(scenario)
    }

    /// Each entry once: the party, then the foes of each wave.
    pub(crate) fn members(&self) -> impl Iterator<Item = (Side, &Member)> {
        let [party, foes] = &self.sides;
        let foes = foes.iter().chain(self.waves.iter().flat_map(|wave| &wave.foes));
        party.iter().map(|one| (Side::Party, one)).chain(foes.map(|one| (Side::Foes, one)))
    }

    /// The party, then the foes of each wave.
    fn lists(&self) -> impl Iterator<Item = &[Member]> {
        self.sides.iter().chain(self.waves.iter().map(|wave| &wave.foes)).map(Vec::as_slice)
    }

    /// Each condition that a move can inflict, once, in the order in which they are first met.
    pub(crate) fn conditions(&self) -> Vec<&Condition> {
        let mut conditions = Vec::new();
        for condition in self.members().flat_map(|(_, member)| member.inflicted()) {
            // One past the limit is enough to refuse a scenario, and keeps this quick.
            if conditions.len() <= CONDITION_LIMIT && !conditions.contains(&condition) {
                conditions.push(condition);
            }
        }
        conditions
    }
}

impl Scenario {
    /// An empty scenario to fill.
    pub fn builder() -> ScenarioBuilder {
        ScenarioBuilder::default()
    }

    /// Its keys, without a copy.
    pub(crate) fn terms(&self) -> &ScenarioBuilder {
        &self.0
    }

    /// A copy to change.
    pub fn to_builder(&self) -> ScenarioBuilder {
        self.0.clone()
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The side that leads, unless a coin or initiative decides.
    pub fn first(&self) -> Option<Side> {
        self.order().leader()
    }

    pub(crate) fn order(&self) -> TurnOrder {
        self.0.order()
    }

    pub(crate) fn stated_order(&self) -> Option<TurnOrder> {
        self.0.order
    }

    /// Those that the first wave states.
    pub(crate) fn circumstances(&self) -> Circumstances {
        self.0.circumstances
    }

    pub(crate) fn start(&self) -> &StartingPoint {
        &self.0.start
    }

    pub(crate) fn conditions(&self) -> Vec<&Condition> {
        self.0.conditions()
    }

    /// Each entry once: the party, then the foes of each wave.
    pub(crate) fn entries(&self) -> impl Iterator<Item = &Member> {
        self.0.members().map(|(_, member)| member)
    }

    /// The waves after the first.
    pub(crate) fn waves(&self) -> &[Wave] {
        &self.0.waves
    }

    /// The round after which the battle is a draw.
    pub fn round_limit(&self) -> u32 {
        self.0.round_limit
    }

    /// The members of a side, in their order of turns. The foes are those of the first wave.
    pub fn members(&self, side: Side) -> &[Member] {
        &self.0.sides[side as usize]
    }

    /// Each entry once, with its side: the party, then the foes of each wave.
    pub(crate) fn sided_entries(&self) -> impl Iterator<Item = (Side, &Member)> {
        self.0.members()
    }

    /// The party, then the foes of each wave: the entries of each, and then its reserves.
    pub(crate) fn groups(&self) -> impl Iterator<Item = (Side, &[Member], &[Reserve])> {
        let sides = std::iter::once(Side::Party).chain(std::iter::repeat(Side::Foes));
        sides
            .zip(self.0.lists())
            .zip(&self.1)
            .map(|((side, listed), more)| (side, listed, &more[..]))
    }

    /// Each entry and each reserve once, in the order of [`Scenario::groups`].
    pub(crate) fn fielded(&self) -> impl Iterator<Item = (Side, &Member)> {
        self.groups().flat_map(|(side, listed, reserves)| {
            listed.iter().chain(reserves.iter().map(|it| &it.member)).map(move |it| (side, it))
        })
    }

    /// Each of those as often as it is counted. A place here is an id.
    pub(crate) fn combatants(&self) -> impl Iterator<Item = (Side, &Member)> {
        self.fielded().flat_map(|entry| std::iter::repeat_n(entry, entry.1.count() as usize))
    }

    /// The combatants' names, numbered where they are shared.
    pub(crate) fn combatant_names(&self) -> Vec<String> {
        let is_listed = self.groups().flat_map(|(_, listed, reserves)| {
            let reserves = reserves.iter().map(|it| (&it.member, false));
            let all = listed.iter().map(|it| (it, true)).chain(reserves);
            all.flat_map(|(it, is_listed)| {
                std::iter::repeat_n((it.name(), is_listed), it.count() as usize)
            })
        });
        let all = Vec::from_iter(is_listed);
        let mut names = vec![String::new(); all.len()];
        let mut taken = FxHashSet::<String>::default();
        let mut last_number = FxHashMap::<&str, u32>::default();
        // The listed are named among themselves, so that a summoner renames nobody.
        for turn in [true, false] {
            let own = || {
                all.iter()
                    .enumerate()
                    .filter(|(_, it)| it.1 == turn)
                    .map(|(place, it)| (place, it.0))
            };
            let mut bearers = FxHashMap::<&str, u32>::default();
            own().for_each(|(_, name)| {
                *bearers.entry(name).or_default() += 1 + u32::from(taken.contains(name))
            });
            taken.extend(own().map(|(_, name)| name.to_owned()));
            for (place, name) in own() {
                let number = last_number.entry(name).or_default();
                names[place] = loop {
                    *number += 1;
                    let candidate = format!("{name} {number}");
                    match bearers[name] {
                        1 => break name.to_owned(),
                        _ if taken.insert(candidate.clone()) => break candidate,
                        _ => {}
                    }
                };
            }
        }
        names
    }
}
