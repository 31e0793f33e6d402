//! What one phrase can mean. `parse` reads how each is written.

use crate::domain::dice::Dice;
use crate::domain::model::battlefield::{Range, Reposition};
use crate::domain::model::moves::{Clause, DamagePart, EndsOn, Save, Until};
use crate::domain::model::rules::{Deed, Moment, On, Once, Rule};
use crate::domain::model::spell::Area;
use crate::import::assumptions::Setting;
use crate::import::lexer::Amount;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Subject {
    Itself,
    #[default]
    Target,
    Ally,
}

/// What an effect waits for that no test can ask.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gate {
    /// A run or a leap.
    Charge,
    /// Two attacks of one turn hit the same target.
    TwoHits,
}

/// What makes a target safe from an entry for the rest of the battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Safety {
    Success,
    /// Its first save, however that goes.
    AnySave,
}

/// What it takes to do, where the prose says so and not the section.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Action,
    Quick,
    Reaction,
}

/// When a weapon deals its other damage.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    TwoHands,
    InMelee,
    AtRange,
}

/// What a condition does to its bearer, beside rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bearing {
    NoHealing,
    NoReactions,
    LosesTurn,
    Grounded,
    TakesOut,
}

/// A key of the combatant.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Feature {
    PackTactics,
    MagicWeapons,
    LegendaryResistance,
    Fortitude,
    /// An element that stops the regeneration or fortitude of the same entry.
    StoppedBy(String),
    Relentless(u32),
    Regeneration(u32),
    /// It is added to the bonus of its dexterity.
    Initiative(i32),
    /// It gets past a line, or out of reach, at no cost.
    Slips,
    ReactsEachTurn,
    /// A word that the rules of spells ask about.
    Tag(String),
}

/// A piece of a sentence that names its other actions.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Call {
    /// The part at this place, so many times if that is said.
    Own {
        count: Option<u32>,
        part: usize,
        has_verb: bool,
    },
    /// So many attacks of its choice.
    Attacks(u32, Option<Range>),
    Cast(String),
    /// A spell of its choice, up to this level.
    AnySpell(u32),
    /// The level of the spell before it.
    Level(u32),
    /// What follows may replace so many attacks, of this part if one is named.
    Swap(u32, Option<usize>),
    /// The same, of what went before.
    SwapBack(u32, Option<usize>),
    /// What follows may be only one of the attacks.
    AtMostOne,
    Distinct,
    AnyMix,
    And,
    Or,
    Then,
    /// Another way to do it all.
    Otherwise,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Meaning {
    Stop,
    /// A term of the rules that no phrase took.
    Unread,
    /// One that prose also uses for colour.
    Mention,
    /// A word such as `if`, which starts a clause that the rest depends on.
    Opener,
    /// A word such as `only`.
    Proviso,
    /// Any other such word.
    Loose,
    WrongMean(Amount),
    Subject(Subject),
    Call(Call),

    /// With no range, it is melee or ranged.
    Attack(Option<Range>),
    SpellAttack,
    Bonus(i32),
    Reach(Range),
    Save {
        save: Save,
        is_late: bool,
    },
    Hit,
    Fail,
    Succeed,
    Either,
    ByFive,
    SecondFailure,
    Half,

    Count(u32),
    Each,
    /// The creature is among those whom it helps.
    ItselfToo,
    Area(Area),
    Near(u32),

    Test(Clause),
    /// A test of the whole entry, wherever it is said.
    Needs(Clause),
    /// The attack in hand is this part.
    With(usize),
    /// A test that an ordinary hero always meets.
    Given,
    While(String),
    /// While what the entry has begun goes on, by any word for that.
    During,
    Gate(Gate),
    /// It depends on this holding, or on its not holding.
    Assume(Setting, bool),
    On(On),
    /// At the start, or else the end, of someone's turns.
    EachTurn {
        whose: Subject,
        is_start: bool,
    },
    Once(Once),
    SafeAfter(Safety),
    Cooldown,
    Pace(Pace),

    Damage(DamagePart),
    /// The damage that follows is dealt to the subject.
    Suffers,
    /// Other damage, or with none, half of it.
    Instead(Option<DamagePart>),
    Variant(Variant),
    Slay,
    /// A rule of the move does this to one who is hit, or fails the save.
    Befalls(Deed),
    Heal(Dice),
    Ward(Dice),
    Cure(String),
    /// A percent of all its damage, or of that of an element.
    Drain(u32, Option<String>),
    Wither,
    Reposition(Reposition),
    Split,
    /// Its grapple ends.
    LetsGo,
    /// So many of the creature that the phrase names.
    Summon(Dice),
    /// It may hold its target, and deal no damage.
    GrabInstead,
    Condition(String),
    Bears(Bearing),
    Do(On, Deed),
    /// A rule of the creature, wherever it is said.
    Always(Box<Rule>),
    /// A rule of the move in hand.
    Meanwhile(Box<Rule>),
    /// What the part at this place says befalls the target.
    Refers(usize),
    /// It changes its shape.
    Shifts,
    Feature(Feature),

    Turns(u32),
    /// Counted in the turns of this one.
    Until(Until, Subject),
    Lasting,
    Repeat,
    /// The save is repeated at this moment of the bearer.
    RepeatAt(Moment),
    /// A success on the save just named ends it.
    SuccessEnds,
    /// A rule of the condition ends it.
    Closes(Box<Rule>),
    Escape(Save),
    EndsOn(EndsOn),
    Concentration,

    /// The sentence's effects are in other entries' numbers already.
    Included,
    /// Why this phrase, the whole sentence, or all the rest of the entry cannot matter.
    Idle(String),
    Void(String),
    Moot(String),
    /// The sentence is about the days after a battle, and so is what follows from it.
    Later,
    /// The sentence only adds a detail to what went before. An aside may say anything, and a detail
    /// nothing new.
    Aside,
    Detail,
    /// How the rules only come close.
    Note(String),
    /// What no rule does. The rest of the sentence is read, and the entry is left out in part.
    Gap(String),
}

impl Meaning {
    pub fn has_amount(&self) -> bool {
        matches!(
            self,
            Self::Damage(_) | Self::Instead(_) | Self::Heal(_) | Self::Ward(_) | Self::Do(..)
        )
    }
}
