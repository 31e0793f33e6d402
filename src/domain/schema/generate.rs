//! Seeded scenarios that use every rule, for property tests.

mod arsenal;
mod values;

use self::arsenal::{Arsenal, Depth};
use crate::domain::battle::Battle;
use crate::domain::chance::{Chance, Roller};
use crate::domain::classic::armor::{Armor, Property};
use crate::domain::classic::class::Class;
use crate::domain::dice::Dice;
use crate::domain::model::creature::{CreatureSpec, Family, Kind};
use crate::domain::model::member::Member;
use crate::domain::model::player::Player;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::model::traits::{Tactic, Targeting};
use crate::domain::model::wave::TurnOrder;

/// How large a scenario may be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Size {
    /// Two or three frail combatants and few rounds: small enough to solve exactly.
    Small,
    /// Up to four entries a side, with counts, rolled creatures and awkward names.
    Large,
    /// As small, and with the commonest keys of moves and conditions, initiative and a second wave.
    SmallWithMoves,
    LargeWithMoves,
    /// With every key but those of the next two.
    SmallWithTriggers,
    LargeWithTriggers,
    /// Also with rules, spells, summons, tactics and the field.
    SmallWithRules,
    LargeWithRules,
    /// Also joined in the middle.
    SmallUnderWay,
    LargeUnderWay,
}

/// Names that a careless writer would turn into a path, a device, a formula or syntax.
pub const AWKWARD_NAMES: [&str; 10] =
    ["../x", "CON", "勇者", "\"; [x]", "a\\b/c", "=1+1", "'''", "# .", "é🐉", "-"];

pub fn scenario(seed: u64, scale: Size) -> Scenario {
    let (small, depth) = match scale {
        Size::Small => (true, None),
        Size::Large => (false, None),
        Size::SmallWithMoves => (true, Some(Depth::Moves)),
        Size::LargeWithMoves => (false, Some(Depth::Moves)),
        Size::SmallWithTriggers => (true, Some(Depth::Triggers)),
        Size::LargeWithTriggers => (false, Some(Depth::Triggers)),
        Size::SmallWithRules => (true, Some(Depth::Rules)),
        Size::LargeWithRules => (false, Some(Depth::Rules)),
        Size::SmallUnderWay => (true, Some(Depth::UnderWay)),
        Size::LargeUnderWay => (false, Some(Depth::UnderWay)),
    };
    let mut generator = Generator { roller: Roller::new(seed), small };
    match depth {
        None => generator.scenario(),
        Some(depth) => Arsenal::new(generator, depth).scenario(),
    }
}

/// A large scenario played to its end, with some actions picked at random and some fresh dice.
pub fn battle_by_hand(seed: u64) -> Battle {
    battle_by_hand_at(seed, Size::Large)
}

pub fn battle_by_hand_at(seed: u64, scale: Size) -> Battle {
    let mut battle = Battle::new(&scenario(seed, scale), seed);
    let mut hand = Generator { roller: Roller::new(!seed), small: false };
    while battle.outcome().is_none() {
        if let Some(fresh) = hand.maybe(2, |own| own.roller.short_seed()) {
            battle.reseed(fresh);
        }
        let actions: Vec<_> = battle.state().legal_actions(battle.cast().lineup()).collect();
        battle
            .play(hand.maybe(if actions.is_empty() { 0 } else { 50 }, |own| own.pick(&actions)))
            .unwrap();
    }
    battle
}

struct Generator {
    roller: Roller,
    small: bool,
}

impl Generator {
    fn between(&mut self, low: u32, high: u32) -> u32 {
        low + self.roller.below(high - low + 1)
    }

    fn up_to(&mut self, small: u32, large: u32) -> u32 {
        self.between(1, if self.small { small } else { large })
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.roller.below(choices.len() as u32) as usize].clone()
    }

    fn maybe<T>(&mut self, percent: u32, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.roller.percent(percent).then(|| make(self))
    }

    fn scenario(&mut self) -> Scenario {
        let mut builder = Scenario::builder().name(self.name()).round_limit(self.up_to(15, 60));
        builder.order =
            Some(self.maybe(50, |own| TurnOrder::Led(own.pick(&Side::BOTH))).unwrap_or_default());
        let larger_side = self.pick(&Side::BOTH);
        for side in Side::BOTH {
            for _ in 0..self.up_to(if side == larger_side { 2 } else { 1 }, 4) {
                let is_hero = self.roller.percent(if side == Side::Party { 85 } else { 25 });
                builder = builder.add(side, self.member(is_hero));
            }
        }
        builder.build().unwrap()
    }

    fn name(&mut self) -> &'static str {
        if !self.small && self.roller.coin() {
            return self.pick(&AWKWARD_NAMES);
        }
        self.pick(&["Ash", "Bram", "Wren", "Zed"])
    }

    fn dice(&mut self) -> Dice {
        let choices = ["2", "5", "9", "1d2+3", "1d4-1", "2d6+1", "1d8-1d4", "3d20", "-2"];
        self.pick(&choices[..if self.small { 5 } else { choices.len() }]).parse().unwrap()
    }

    fn member(&mut self, is_hero: bool) -> Member {
        let member: Member = if is_hero { self.hero().into() } else { self.creature().into() };
        let mut member = member.times(self.up_to(1, 3));
        let traits = member.traits_mut();
        traits.damage = traits.damage.take().or(self.maybe(20, Self::dice));
        traits.dodge = self.maybe(30, |own| own.between(0, 110)).unwrap_or(0);
        traits.accuracy = self.maybe(30, |own| own.between(0, 60)).unwrap_or(0);
        traits.critical = self.maybe(25, |own| own.pick(&[5, 50, 100])).unwrap_or(0);
        traits.soak = self.maybe(25, |own| own.up_to(2, 8)).unwrap_or(0);
        traits.actions = self.maybe(20, |own| own.up_to(2, 3)).unwrap_or(1);
        traits.target = self.maybe(40, |own| own.pick(&Targeting::ALL));
        member
    }

    /// Half of the made-up classes take a built-in name, so that one name can have two meanings.
    fn class(&mut self) -> Class {
        if self.roller.percent(75) {
            return Class::named(self.pick(&["Warrior", "Wizard", "Hunter"])).unwrap();
        }
        Class {
            name: self.pick(&["Monk", "Wizard"]).into(),
            also_called: Vec::from_iter(self.maybe(30, |own| own.pick(&["Sage", "Knight"]).into())),
            damage: self.dice(),
            damage_vs_vulnerable: self.dice(),
            spell: self.maybe(50, Self::dice),
            exposes: self.roller.coin(),
        }
    }

    fn property(&mut self) -> Property {
        let name = self.pick(&["Flight", "invisibility", "Fire", "Salt", "Ice", "Walk on water"]);
        let cover = self.maybe(15, |own| own.between(0, 30));
        cover.map_or_else(|| name.into(), |cover| Property { name: name.into(), cover })
    }

    fn hero(&mut self) -> Player {
        let class = self.class();
        let class_name = self.pick(&[class.name(), class.name(), "Bard", "Knight"]).to_owned();
        let mut hero = Player::fighting_as(self.name(), class_name, class, 5 + self.up_to(14, 120));
        if self.roller.percent(25) {
            hero.set_hit_points_left(self.between(1, hero.max_hit_points()));
        }
        if self.roller.percent(25) {
            hero.prepare_spell();
        }
        hero.set_potions(self.maybe(35, |own| own.up_to(1, 4)).unwrap_or(0));
        hero.set_tactic(self.maybe(20, |_| Tactic::Attack).unwrap_or_default());
        let armor = self.maybe(60, |own| {
            let properties: Vec<_> = (0..own.between(0, 3)).map(|_| own.property()).collect();
            Armor::new(own.name(), own.between(0, 50), own.up_to(7, 60) - 1, properties)
        });
        hero.with_armor(armor.unwrap_or_default())
    }

    fn family(&mut self) -> Family {
        if self.roller.percent(80) {
            return Family::named(self.pick(&["Zombie", "Vampire", "Monster", "Witch"])).unwrap();
        }
        let kind =
            |name: &str, singular: &str| Kind { name: name.into(), singular: singular.into() };
        Family {
            name: self.pick(&["Ghost", "Zombie"]).into(),
            kinds: vec![kind("Shades", "Shade"), kind("Wraith", "Wraith")],
            weaknesses: vec!["Salt".into(), "Iron".into()],
            weapon: self.name().into(),
            named_by_type: self.roller.coin(),
        }
    }

    fn creature(&mut self) -> CreatureSpec {
        let health = 3 + self.up_to(16, 150);
        if self.roller.percent(20) {
            return CreatureSpec::other(self.name(), health, self.dice());
        }
        let mut spec = CreatureSpec::from(CreatureSpec::new(self.family()).roll(&mut self.roller));
        spec.name = self.maybe(30, |own| own.name().into());
        spec.health =
            Some(Dice::of_amount(health)).filter(|_| self.small || self.roller.percent(70));
        // A small scenario leaves at most one field to roll.
        for _ in 0..self.up_to(2, 7) - 1 {
            match self.between(0, 5) {
                0 => spec.stated.kind = None,
                1 => spec.stated.weakness = None,
                2 => spec.stated.attack_strength = None,
                3 => spec.stated.weapon_strength = None,
                4 => spec.stated.boss = None,
                _ => spec.stated.size = None,
            }
        }
        spec
    }
}
