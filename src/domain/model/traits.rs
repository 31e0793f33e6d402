//! What any combatant may have, and how it plays when left to itself.

use super::battlefield::{Cover, Rank};
use super::rules::Rule;
use super::under_way::SoFar;
use super::words::words;
use crate::domain::dice::Dice;
use crate::domain::model::challenge::Challenge;
use crate::domain::model::drawing::Picture;
use crate::domain::model::moves::{MoveSpec, PoolPoints};

/// Numbers that any combatant may have, for modelling fights from other games.
///
/// ```
/// let mut bram = skirmish::Player::default();
/// bram.traits_mut().dodge = 75; // armor class 16 in a d20 game
/// bram.traits_mut().damage = Some("1d8+3".parse()?);
/// # Ok::<(), skirmish::DiceError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traits {
    /// Dice of its own, in place of its class's damage or a creature's attack.
    pub damage: Option<Dice>,
    /// Adds to its percent chance to avoid, and never wears off.
    pub dodge: u32,
    /// Takes from its target's percent chance to avoid.
    pub accuracy: u32,
    /// The percent chance that a blow of its own that lands is doubled.
    pub critical: u32,
    /// Taken off each blow against it.
    pub soak: u32,
    /// The turns that it takes in a row.
    pub actions: u32,
    /// Whom it picks in automatic play. Unset, heroes pick the weakest and creatures at random.
    pub target: Option<Targeting>,
    /// How it chooses in automatic play.
    pub tactic: Tactic,
    /// Whether a player, or best play, chooses for it. Unset, that is so for a hero.
    pub played: Option<bool>,
    /// Where it starts.
    pub rank: Rank,
    /// How many enemies it keeps from its back rank, while it stands in front.
    pub holds: u32,
    /// It starts aloft.
    pub flies: bool,
    /// No line holds it, and its melee moves leave it aloft.
    pub slips: bool,
    /// What it has against ranged attacks, and for dex saves.
    pub behind_cover: Option<Cover>,
    /// The round in which it joins its battle.
    pub arrives: u32,
    /// The percent of its maximum under which it leaves, or 0.
    pub flees_below: u32,
    /// The foes hold while this one stands, and then leave as their morale says, or else at once.
    pub leads: bool,
    /// It counts in no drop or death.
    pub(crate) summoned: bool,
    /// Enemies who weigh their targets pick it whenever they can. No file states this.
    pub(crate) fell_first: bool,
    pub(crate) rules: Vec<Rule>,
    /// By level, from the first.
    pub(crate) slots: Vec<u32>,
    /// Words for rules to ask about.
    pub(crate) tags: Vec<String>,
    /// Where it lives. The rules do not read this.
    pub(crate) habitats: Vec<String>,
    pub(crate) so_far: SoFar,
    /// In the order that automatic play tries them. Unset, it has the basic moves of its kind.
    pub(crate) moves: Option<Vec<MoveSpec>>,
    /// Bonuses to saving throws, by name.
    pub(crate) saves: Vec<(String, i32)>,
    /// It rolls two d20 for a save, and keeps the higher.
    pub save_advantage: bool,
    /// What it adds to its d20 for the order of turns.
    pub initiative: i32,
    /// Its initiative is stated even if it is 0, so that its battles go by initiative.
    pub(crate) states_initiative: bool,
    /// The elements of which it takes half, and the conditions against which it saves with advantage.
    pub resists: Vec<String>,
    /// The elements of which it takes double.
    pub vulnerable_to: Vec<String>,
    /// The elements and conditions that do nothing to it.
    pub immune: Vec<String>,
    /// The elements that it neither resists nor is immune to, from one who has `magic_weapons`.
    pub yields_to_magic: Vec<String>,
    /// Its damage overcomes whatever `yields_to_magic`.
    pub magic_weapons: bool,
    pub(crate) pools: Vec<PoolPoints>,
    /// The pools and moves that a short rest refills.
    pub regains: Vec<String>,
    /// The pools that are refilled as each of its turns starts.
    pub refreshes: Vec<String>,
    /// The hit points that it regains as each of its turns starts.
    pub regeneration: u32,
    /// The elements that stop its next regeneration.
    pub regeneration_stopped_by: Vec<String>,
    /// Its attacks have advantage while another of its side stands.
    pub pack_tactics: bool,
    /// At 0 hit points it is down, not dead.
    pub death_saves: bool,
    /// How many failed saves it turns into successes, until a long rest.
    pub legendary_resistance: u32,
    /// A blow that would fell it leaves 1 hit point on a con save of 5 + the damage, unless the
    /// blow is critical or has one of the elements that stop this.
    pub fortitude: bool,
    /// The elements that its fortitude is no help against.
    pub fortitude_stopped_by: Vec<String>,
    /// Once between rests, a blow of at most this much that would fell it leaves 1 hit point.
    pub relentless: u32,
    /// Its picture, and the name of that picture's colours. The rules read neither.
    pub(crate) portrait: Option<Picture>,
    pub(crate) palette: Option<String>,
    /// The parts of the stat block that it came from which its rules leave out.
    pub(crate) left_out: Vec<String>,
    /// That stat block's type, such as undead, and its challenge. The rules read neither.
    pub(crate) kind: Option<String>,
    pub(crate) challenge: Option<Challenge>,
}

impl Default for Traits {
    fn default() -> Self {
        Self {
            damage: None,
            dodge: 0,
            accuracy: 0,
            critical: 0,
            soak: 0,
            actions: 1,
            target: None,
            tactic: Tactic::Standard,
            played: None,
            rank: Rank::Front,
            holds: 2,
            flies: false,
            slips: false,
            behind_cover: None,
            arrives: 1,
            flees_below: 0,
            leads: false,
            summoned: false,
            fell_first: false,
            rules: Vec::new(),
            slots: Vec::new(),
            tags: Vec::new(),
            habitats: Vec::new(),
            so_far: SoFar::default(),
            moves: None,
            saves: Vec::new(),
            save_advantage: false,
            initiative: 0,
            states_initiative: false,
            resists: Vec::new(),
            vulnerable_to: Vec::new(),
            immune: Vec::new(),
            yields_to_magic: Vec::new(),
            magic_weapons: false,
            pools: Vec::new(),
            regains: Vec::new(),
            refreshes: Vec::new(),
            regeneration: 0,
            regeneration_stopped_by: Vec::new(),
            pack_tactics: false,
            death_saves: false,
            legendary_resistance: 0,
            fortitude: false,
            fortitude_stopped_by: Vec::new(),
            relentless: 0,
            portrait: None,
            palette: None,
            left_out: Vec::new(),
            kind: None,
            challenge: None,
        }
    }
}

const DODGE_PER_AC: u32 = 5;

impl Traits {
    /// Sets its dodge to what this armor class of a d20 game comes to.
    pub fn set_ac(&mut self, ac: u32) {
        self.dodge = ac.saturating_sub(1).saturating_mul(DODGE_PER_AC);
    }

    /// Its dodge as an armor class of a d20 game, where it is a whole one.
    pub(crate) fn ac(&self) -> Option<u32> {
        self.dodge.is_multiple_of(DODGE_PER_AC).then_some(self.dodge / DODGE_PER_AC + 1)
    }
}

/// Which living enemy a combatant picks in automatic play.
///
/// ```
/// let mut hero = skirmish::Player::default();
/// hero.traits_mut().target = Some(skirmish::Targeting::First);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Targeting {
    /// The one with the least hit points plus durability; of equals, the first listed.
    Weakest,
    /// The first listed.
    First,
    /// Any, evenly.
    Random,
    /// The one with the most hit points plus durability; of equals, the first listed.
    Strongest,
    /// The last listed.
    Last,
    /// The first listed of those at the back, or else the last listed.
    Back,
}

words!(Targeting: Weakest "weakest", First "first", Random "random", Strongest "strongest",
    Last "last", Back "back");

/// How a combatant chooses its action in automatic play.
///
/// ```
/// let mut hero = skirmish::Player::default();
/// hero.set_tactic(skirmish::Tactic::Attack);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tactic {
    /// Drink when down to a quarter, else prepare, else expose, else attack.
    #[default]
    Standard,
    /// Always attack.
    Attack,
    /// Make a good move, on whoever is at hand.
    Careless,
    /// Play as a practised table does.
    Sensible,
    /// Play to kill: all on one victim, through the line, and finish off the down.
    Ruthless,
}

words!(Tactic: Standard "standard", Attack "attack", Careless "careless", Sensible "sensible",
    Ruthless "ruthless");

impl Tactic {
    /// Whether it weighs moves and targets, and does not go down a list.
    #[inline(always)]
    pub(crate) fn weighs(self) -> bool {
        !matches!(self, Self::Standard | Self::Attack)
    }
}
