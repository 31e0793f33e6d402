//! Questions that the engine answers, each by playing a turn that is then thrown away. So the
//! table knows no rule of resistance, advantage or tactics.

use super::clerk::{Clerk, Done, Refusal};
use super::seat::Refill;
use super::situation::{Presence, Saving};
use super::wounds::Wound;
use crate::domain::battle::Battle;
use crate::domain::chance::{Chance, Die, Roll, Roller};
use crate::domain::dice::Dice;
use crate::domain::engine::{Action, Effect, Id, Lineup, State, play};
use crate::domain::model::creature::CreatureSpec;
use crate::domain::model::member::Member;
use crate::domain::model::moves::{Act, Check, DamagePart, Edge, MoveSpec, PoolPoints};
use crate::domain::model::scenario::{ScenarioBuilder, Side};

/// A turn that is ready to be played.
pub struct Rehearsal {
    battle: Battle,
    /// By id. The stranger who deals a typed blow has none.
    seats: Vec<Option<usize>>,
}

/// Real dice for attacks and damage, and every save just made or just failed.
pub struct SavesDecided {
    pub roller: Roller,
    pub are_made: bool,
}

impl Chance for SavesDecided {
    fn shows_weapons(&self) -> bool {
        true
    }

    fn below(&mut self, bound: u32) -> u32 {
        self.roller.below(bound)
    }

    fn die(&mut self, roll: Roll, sides: u8, edge: Option<Edge>, cuts: &[i32]) -> Die {
        if !matches!(roll, Roll::Save | Roll::LesserSave) {
            return self.roller.die(roll, sides, edge, cuts);
        }
        let needed = cuts.iter().copied().max().unwrap_or(1);
        Die {
            kept: (needed - i32::from(!self.are_made)).clamp(1, sides.into()) as u8,
            ..Die::default()
        }
    }
}

impl Rehearsal {
    pub fn lineup(&self) -> &Lineup {
        self.battle.cast().lineup()
    }

    pub fn seat(&self, id: Id) -> Option<usize> {
        self.seats.get(id.index()).copied().flatten()
    }

    pub fn id(&self, seat: usize) -> Option<Id> {
        self.seats.iter().position(|it| *it == Some(seat)).map(Id::at)
    }

    /// The effects of the turn from its first choice on. `choose` is asked for each, and with
    /// nothing from it automatic play chooses.
    pub fn play(
        &self,
        chance: &mut impl Chance,
        choose: impl Fn(&State) -> Option<Action>,
    ) -> Vec<Effect> {
        /// More than any turn has.
        const EVENTS: usize = 16;
        let (lineup, mut state, mut effects) =
            (self.lineup(), self.battle.state().clone(), Vec::new());
        for _ in 0..EVENTS {
            if effects.contains(&Effect::TurnEnded) || !state.is_fighting() {
                break;
            }
            let choice = state.awaits_choice(lineup).then(|| choose(&state)).flatten();
            let choice = choice.filter(|choice| state.allows(lineup, *choice));
            play(lineup, &mut state, choice, chance, &mut effects);
        }
        effects.into_iter().skip_while(|it| !matches!(it, Effect::Chose { .. })).collect()
    }
}

impl Clerk {
    pub fn rehearsal(&self, builder: ScenarioBuilder) -> Result<Rehearsal, Refusal> {
        let scenario =
            builder.build().map_err(|error| format!("That cannot be played: {error}."))?;
        let battle = Battle::new(&scenario, 0);
        let seat = |name: &str| self.now.order.iter().copied().find(|who| self.name(*who) == name);
        let seats = battle.cast().combatants().iter().map(|one| seat(&one.name)).collect();
        Ok(Rehearsal { battle, seats })
    }

    /// Leaves everyone but `actor` nothing to spend, since reactions are for their players to call.
    pub fn disarm(&self, builder: &mut ScenarioBuilder, actor: Option<usize>) {
        for member in builder.sides.iter_mut().flatten() {
            let is_other = |who: &&usize| Some(**who) != actor && self.name(**who) == member.name();
            let Some(&who) = self.now.order.iter().find(is_other) else { continue };
            let supplies = self.seats[who].supplies.iter();
            let all = supplies.filter(|it| !matches!(it.refill, Refill::Never | Refill::Cooldown));
            let spent = all.map(|it| PoolPoints { pool: it.name.clone(), points: it.size });
            member.traits_mut().so_far.spent = spent.collect();
        }
    }

    /// What happens when a stranger makes `act` on `who`, who is among its allies.
    fn stranger(
        &self,
        who: usize,
        act: Act,
        chance: &mut impl Chance,
    ) -> Result<Vec<Effect>, Refusal> {
        const STRANGER: &str = "(the table)";
        let (mut calm, side) = (self.clone(), self.seats[who].side);
        let standing = calm.of_mut(who);
        (standing.presence, standing.hit_points) = (Presence::Stands, standing.hit_points.max(1));
        standing.conditions.retain(|it| !self.condition(&it.name).takes_out);
        let seats = Vec::from_iter(calm.side(side).filter(|it| calm.fights(*it)));
        let mut stranger = Member::from(CreatureSpec::other(STRANGER, 1_000_000, Dice::default()));
        stranger.traits_mut().moves = Some(vec![MoveSpec::of(STRANGER, act.into())]);
        let mut builder = calm.scenario_of(&seats, who, 1).add(side.enemy(), stranger);
        builder.start.order.insert(0, STRANGER.into());
        builder.start.turn = Some(STRANGER.into());
        calm.disarm(&mut builder, None);
        // Whoever would draw the move to itself is not what was typed.
        let others = builder.sides.iter_mut().flatten().filter(|it| it.name() != self.name(who));
        others.for_each(|it| it.traits_mut().so_far.conditions.retain(|it| !it.condition.taunts));
        let rehearsal = calm.rehearsal(builder)?;
        let action = rehearsal.id(who).map(|target| Action::Own { index: 0, target });
        Ok(rehearsal.play(chance, |_| action))
    }

    /// The total of a save, with all that helps or hinders it.
    pub fn roll_save(&mut self, who: usize, save: &Saving) -> Result<i32, Refusal> {
        let act = Act { check: Check::Save(save.save()), ..Act::default() };
        let mut roller = Roller::new(self.roller().short_seed());
        let total = |effect: &Effect| match effect {
            Effect::Save(roll) if roll.die.kept == 0 => Some(0),
            Effect::Save(roll) => Some(roll.total()),
            _ => None,
        };
        let total = self.stranger(who, act, &mut roller)?.iter().find_map(total);
        total.ok_or_else(|| "That save cannot be rolled here: type its total.".into())
    }

    /// What the nature of `who` makes of a blow whose parts are plain numbers, and what it absorbs.
    pub fn after_nature(
        &self,
        who: usize,
        parts: Vec<DamagePart>,
    ) -> Result<(Wound, u32), Refusal> {
        let typed = parts.iter().map(|it| it.dice.highest()).fold(0, u32::saturating_add);
        let elements = Vec::from_iter(parts.iter().filter_map(|it| it.element.clone()));
        let mut wound = Wound { amount: typed, elements, ..Wound::default() };
        if wound.elements.is_empty() {
            return Ok((wound, 0));
        }
        let act = Act { check: Check::Sure, damage: parts, ..Act::default() };
        let (mut causes, mut absorbed, mut amount) = (Vec::new(), 0, 0);
        for effect in self.stranger(who, act, &mut Roller::new(0))? {
            match effect {
                Effect::Part(part) => {
                    let all = [
                        (part.immune, "immune"),
                        (part.resisted, "resisted"),
                        (part.doubled, "doubled"),
                    ];
                    causes.extend(all.into_iter().filter(|it| it.0).map(|it| it.1));
                }
                Effect::Healed { amount, .. } => absorbed += amount,
                Effect::Damage(damage) => {
                    amount = damage.amount;
                    break;
                }
                _ => {}
            }
        }
        causes.dedup();
        let cause = if causes.is_empty() { "by its nature".into() } else { causes.join(", ") };
        wound.reason = (amount != typed).then(|| format!("{typed}, {cause}"));
        Ok((Wound { amount, ..wound }, absorbed))
    }

    /// Deals a typed blow. A part with no element is taken as it is.
    pub fn strike(&mut self, who: usize, parts: Vec<DamagePart>, is_critical: bool) -> Done {
        self.must_be_present(who)?;
        let (wound, absorbed) = self.after_nature(who, parts)?;
        if absorbed > 0 {
            self.heal(who, absorbed)?;
        }
        self.hurt(who, &Wound { is_critical, ..wound })
    }

    /// All who are there or still to come.
    pub fn everyone(&self) -> Vec<usize> {
        let is_in = |who: &usize| {
            self.of(*who).presence.is_present() || self.of(*who).presence == Presence::Coming
        };
        Side::BOTH.into_iter().flat_map(|side| self.side(side)).filter(is_in).collect()
    }
}
