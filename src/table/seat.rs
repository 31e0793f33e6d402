//! One combatant at the table, and all that it has to spend.

use crate::domain::model::member::Member;
use crate::domain::model::moves::MoveSpec;
use crate::domain::model::rules::{Once, REACTION, Rule};
use crate::domain::model::side::Side;
use crate::domain::text::same_name;

pub const POTIONS: &str = "potions";

/// What does not change of a combatant.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Seat {
    /// A single one, under a name of its own, with nothing left to roll.
    pub member: Member,
    pub side: Side,
    pub supplies: Vec<Supply>,
}

/// A pool, or the uses of a move or a rule.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Supply {
    pub name: String,
    pub size: u32,
    pub refill: Refill,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refill {
    EachTurn,
    /// On a d6 of at least this.
    Recharge(u32),
    /// By one as each of its owner's turns starts, and it is ready only when it is full.
    Cooldown,
    EachBattle,
    ShortRest,
    LongRest,
    Never,
}

impl Seat {
    pub fn new(member: Member, side: Side) -> Self {
        let mut seat = Self { member, side, supplies: Vec::new() };
        for supply in seat.all_supplies() {
            if supply.size > 0 && seat.supply(&supply.name).is_none() {
                seat.supplies.push(supply);
            }
        }
        seat
    }

    pub fn name(&self) -> &str {
        self.member.name()
    }

    pub fn supply(&self, name: &str) -> Option<&Supply> {
        self.supplies.iter().find(|supply| same_name(&supply.name, name))
    }

    pub(super) fn own_move(&self, name: &str) -> Option<MoveSpec> {
        self.member.moves().iter().find(|spec| same_name(spec.name(), name)).cloned()
    }

    /// Those that hold whatever move it makes, with the ones that set off its moves.
    pub fn rules(&self) -> Vec<Rule> {
        let moves = self.member.moves();
        let triggers = moves.iter().filter_map(MoveSpec::trigger_rule);
        self.member.traits().all_rules().into_iter().chain(triggers).collect()
    }

    fn all_supplies(&self) -> Vec<Supply> {
        let traits = self.member.traits();
        let supply = |name: &str, size, refill| Supply { name: name.to_owned(), size, refill };
        let by_rest = |name: &str, size| {
            let is_among = |names: &[String]| names.iter().any(|it| same_name(it, name));
            match () {
                () if is_among(&traits.refreshes) => supply(name, size, Refill::EachTurn),
                () if is_among(&traits.regains) => supply(name, size, Refill::ShortRest),
                () => supply(name, size, Refill::LongRest),
            }
        };
        let mut all =
            Vec::from_iter(traits.all_pools().iter().map(|it| by_rest(&it.pool, it.points)));
        for MoveSpec { name, limits, .. } in self.member.moves().iter() {
            all.extend(limits.uses.map(|uses| by_rest(name, uses)));
            all.extend(limits.recharge.map(|least| supply(name, 1, Refill::Recharge(least))));
            all.extend(
                (limits.cooldown > 0).then(|| supply(name, limits.cooldown + 1, Refill::Cooldown)),
            );
        }
        for rule in traits.all_rules() {
            all.extend(match (rule.uses, rule.once) {
                (Some(uses), _) => Some(by_rest(&rule.name, uses)),
                (_, Some(Once::Battle)) => Some(supply(&rule.name, 1, Refill::EachBattle)),
                (_, Some(Once::Rest)) => Some(supply(&rule.name, 1, Refill::ShortRest)),
                _ => None,
            });
        }
        all.extend(self.member.hero().map(|hero| supply(POTIONS, hero.potions(), Refill::Never)));
        all.push(supply(REACTION, 1, Refill::EachTurn));
        all
    }
}
