//! The one who works an entry out, on a copy that is thrown away if any of it is refused.

use std::sync::Arc;

use super::seat::Seat;
use super::situation::{Awaited, Due, Note, NoteKind, Presence, Situation, Standing};
use crate::domain::chance::Roller;
use crate::domain::dice::Dice;
use crate::domain::model::member::Member;
use crate::domain::model::moves::Condition;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::text::same_name;

/// Why an entry changes nothing.
pub type Refusal = String;
pub type Done = Result<(), Refusal>;

/// What an entry may draw on beyond the table.
#[derive(Debug, Clone, Copy, Default)]
pub struct Surroundings<'a> {
    /// Those who can be added by name.
    pub guests: &'a [Member],
    /// Whom an entry is about if it names nobody.
    pub selected: Option<usize>,
}

/// What is fixed as a table is laid.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fixtures {
    /// With an entry for each seat that it began with, in their order.
    pub scenario: Scenario,
    /// Every condition that is known by name.
    pub conditions: Vec<Condition>,
}

#[derive(Clone)]
pub struct Clerk {
    pub fixtures: Arc<Fixtures>,
    pub seats: Vec<Arc<Seat>>,
    pub now: Situation,
    pub notes: Vec<Note>,
    roller: Roller,
    /// Whether chance had a part in it.
    pub has_rolled: bool,
}

impl Clerk {
    pub fn new(fixtures: Arc<Fixtures>, seats: Vec<Arc<Seat>>, now: Situation, seed: u64) -> Self {
        Self {
            fixtures,
            seats,
            now,
            notes: Vec::new(),
            roller: Roller::new(seed),
            has_rolled: false,
        }
    }

    pub fn roller(&mut self) -> &mut Roller {
        self.has_rolled = true;
        &mut self.roller
    }

    pub fn roll(&mut self, dice: &Dice) -> u32 {
        dice.fixed().unwrap_or_else(|| self.roller().roll(dice))
    }

    pub fn name(&self, who: usize) -> &str {
        self.seats[who].name()
    }

    pub fn of(&self, who: usize) -> &Standing {
        &self.now.standings[who]
    }

    pub fn of_mut(&mut self, who: usize) -> &mut Standing {
        &mut self.now.standings[who]
    }

    pub fn note(&mut self, mark: NoteKind, who: usize, text: impl Into<String>) {
        self.notes.push(Note(mark, Some(who), text.into()));
    }

    pub fn announce(&mut self, mark: NoteKind, text: impl Into<String>) {
        self.notes.push(Note(mark, None, text.into()));
    }

    /// Asks for a roll, unless that very one is waited for already.
    pub fn ask(&mut self, who: usize, roll: Awaited) {
        let may_repeat = matches!(roll, Awaited::Concentration(_) | Awaited::Threat(_));
        let due = Due { who, roll };
        if may_repeat || !self.now.dues.contains(&due) {
            self.now.dues.push(due);
        }
    }

    /// The row of this name. One that nobody knows does nothing.
    pub fn condition(&self, name: &str) -> Condition {
        let own = self.seats.iter().flat_map(|seat| seat.member.inflicted());
        let found = own.chain(&self.fixtures.conditions).find(|it| same_name(it.name(), name));
        found.cloned().unwrap_or_else(|| Condition::new(name))
    }

    pub fn borne(&self, who: usize) -> impl Iterator<Item = Condition> {
        self.of(who).conditions.iter().map(|it| self.condition(&it.name))
    }

    /// Whether it is on its feet, and no condition has taken it out of the battle.
    pub fn fights(&self, who: usize) -> bool {
        self.of(who).presence == Presence::Stands && !self.borne(who).any(|it| it.takes_out)
    }

    /// Those of a side in this wave, in their order of turns.
    pub fn side(&self, side: Side) -> impl Iterator<Item = usize> {
        self.now.order.iter().copied().filter(move |who| self.seats[*who].side == side)
    }

    pub fn is_beaten(&self, side: Side) -> bool {
        !self.side(side).any(|who| self.fights(who) || self.of(who).presence == Presence::Coming)
    }

    pub fn must_be_present(&self, who: usize) -> Done {
        let (name, presence) = (self.name(who), self.of(who).presence);
        let way_back = if presence == Presence::Dead { "=1" } else { "returns" };
        match presence.is_present() {
            true => Ok(()),
            false => {
                Err(format!("{name} is {}. \"{name} {way_back}\" brings it in.", presence.word()))
            }
        }
    }
}
