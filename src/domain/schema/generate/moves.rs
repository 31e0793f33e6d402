//! Moves, conditions and waves, added at random to a scenario of basic moves.

use super::Generator;
use crate::domain::chance::Chance;
use crate::domain::classic::class::Class;
use crate::domain::dice::Dice;
use crate::domain::model::member::{Member, Who};
use crate::domain::model::moves::{
    Act, Aim, BasicMove, Check, Clause, Condition, DamagePart, Edge, EndsOn, Exploit, Infliction,
    Limits, MoveKind, MoveSpec, OnSave, PoolPoints, Rider, Save, Step, Targets, Trigger, Whom,
};
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::model::wave::{Rest, TurnOrder, Wave};

/// The last is a weakness of zombies and vampires.
const ELEMENTS: [&str; 3] = ["cold", "cold iron", "Fire"];
const SAVES: [&str; 3] = ["dex", "Con", "will"];
const POOLS: [&str; 2] = ["slots", "Ki"];

/// Draws on a few conditions, so that clauses, cures and immunities often meet them.
pub struct Arsenal {
    draw: Generator,
    has_triggers: bool,
    conditions: Vec<Condition>,
}

impl Arsenal {
    pub(super) fn new(draw: Generator, has_triggers: bool) -> Self {
        let mut own = Self { draw, has_triggers, conditions: Vec::new() };
        own.conditions = (0..own.draw.up_to(2, 6)).map(|_| own.condition()).collect();
        own
    }

    pub fn scenario(&mut self) -> Scenario {
        let mut builder = self.draw.scenario().to_builder();
        builder.round_limit = 1 + self.draw.up_to(4, 30);
        if self.chance(35) {
            builder.order = Some(TurnOrder::Initiative);
        }
        for _ in 0..self.maybe(25, |own| own.draw.up_to(1, 3)).unwrap_or(0) {
            let foes = (0..self.draw.up_to(1, 3)).map(|_| self.draw.member(false)).collect();
            builder.waves.push(Wave {
                circumstances: Default::default(),
                rest: self.draw.pick(&Rest::ALL),
                foes,
            });
        }
        let [party, foes] = &mut builder.sides;
        party.iter_mut().for_each(|member| self.arm(member, Side::Party));
        for member in foes.iter_mut().chain(builder.waves.iter_mut().flat_map(|it| &mut it.foes)) {
            self.arm(member, Side::Foes);
        }
        builder.build().unwrap()
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.draw.roller.percent(percent)
    }

    fn maybe<T>(&mut self, percent: u32, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.chance(percent).then(|| make(self))
    }

    fn one_of<T: Clone>(&mut self, percent: u32, choices: &[T]) -> Option<T> {
        self.maybe(percent, |own| own.draw.pick(choices))
    }

    /// The chance of something that only a scenario with triggers has.
    fn extra(&self, percent: u32) -> u32 {
        if self.has_triggers { percent } else { 0 }
    }

    fn some_of(&mut self, percent: u32, words: &[&str]) -> Vec<String> {
        words.iter().filter(|_| self.chance(percent)).map(|word| (*word).to_owned()).collect()
    }

    fn dice(&mut self) -> Dice {
        let choices = ["1", "3", "4", "7", "1d2+2", "1d3-1", "2d6+1", "1d8-1d4", "4d10"];
        self.draw.pick(&choices[..if self.draw.small { 6 } else { 9 }]).parse().unwrap()
    }

    fn part(&mut self) -> DamagePart {
        DamagePart {
            dice: self.dice(),
            element: self.one_of(70, &ELEMENTS).map(str::to_owned),
            magical: false,
        }
    }

    fn condition_name(&mut self) -> String {
        self.draw.pick(&self.conditions).name
    }

    /// Made-up conditions may take a built-in name, or each other's.
    fn condition(&mut self) -> Condition {
        if self.chance(45) {
            return self.draw.pick(&crate::builtin::content().conditions);
        }
        Condition {
            attacks: self.one_of(20, &Edge::ALL),
            attacked: self.one_of(20, &Edge::ALL),
            loses_turn: self.chance(10),
            crits: self.chance(10),
            fails_saves: self.some_of(10, &SAVES),
            bonus: self.one_of(20, &["1d2", "-1d4", "3"]).map(|dice| dice.parse().unwrap()),
            harm: self.maybe(35, Self::part),
            deals: self.one_of(20, &[0, 50, 150]).unwrap_or(100),
            takes: self.one_of(20, &[33, 150, 200]).unwrap_or(100),
            power: self.one_of(self.extra(25), &[-2, 1]).unwrap_or(0),
            dodge: self.one_of(15, &[-30, 25]).unwrap_or(0),
            accuracy: self.one_of(15, &[-20, 12]).unwrap_or(0),
            soak: self.one_of(15, &[-1, 2]).unwrap_or(0),
            vulnerable: self.chance(15),
            taunts: self.chance(15),
            stacks: self.one_of(self.extra(30), &[2, 3]).unwrap_or(1),
            ends_on: self.one_of(self.extra(30), &EndsOn::ALL),
            ..Condition::new(self.draw.pick(&["burning", "Hexed", "on edge", "prone"]))
        }
    }

    fn arm(&mut self, member: &mut Member, side: Side) {
        let immunities = [self.condition_name(), self.draw.pick(&ELEMENTS).to_owned()];
        let pools = self.some_of(30, &POOLS).into_iter();
        let pools = pools.map(|pool| PoolPoints { pool, points: self.draw.up_to(2, 5) }).collect();
        let traits = member.traits_mut();
        traits.pools = pools;
        for name in self.some_of(40, &SAVES) {
            traits.saves.push((name, self.draw.pick(&[-3, 2, 7])));
        }
        traits.save_advantage = self.chance(15);
        traits.initiative = self.one_of(50, &[-2, 1, 12]).unwrap_or(0);
        traits.resists = self.some_of(15, &ELEMENTS);
        traits.vulnerable_to = self.some_of(12, &ELEMENTS);
        traits.immune = immunities.into_iter().filter(|_| self.chance(12)).collect();
        traits.regeneration = self.one_of(15, &[1, 2]).unwrap_or(0);
        traits.regeneration_stopped_by = self.some_of(40 * traits.regeneration, &ELEMENTS);
        traits.pack_tactics = self.chance(15);
        traits.death_saves = self.chance(if side == Side::Party { 45 } else { 10 });
        traits.legendary_resistance = self.one_of(self.extra(15), &[1]).unwrap_or(0);
        traits.fortitude = self.chance(self.extra(15));
        traits.fortitude_stopped_by = self.some_of(30 * u32::from(traits.fortitude), &ELEMENTS);
        traits.relentless = self.one_of(self.extra(15), &[3, 50]).unwrap_or(0);
        traits.left_out = self.some_of(self.extra(10), &["Keen Smell", "\"Flies\" [60 ft.]"]);
        let pools = traits.pools.clone();
        let pool_names = Vec::from_iter(pools.iter().map(|pool| pool.pool.as_str()));
        traits.refreshes = self.some_of(self.extra(30), &pool_names);
        self.reshape(member);
        if member.hero().is_some_and(|hero| hero.fighter().class().is_none()) || self.chance(88) {
            let moves = self.moves(member, &pool_names);
            let limited = moves.iter().filter(|spec| spec.limits.uses.is_some());
            let refillable = Vec::from_iter(limited.map(MoveSpec::name).chain(pool_names));
            member.traits_mut().regains = self.some_of(50, &refillable);
            member.traits_mut().moves = Some(moves);
        }
    }

    /// Rolled health, a hero of no class, and fewer hit points in a small scenario.
    fn reshape(&mut self, member: &mut Member) {
        let frail = Some(3 + self.draw.up_to(7, 1)).filter(|_| self.draw.small);
        match &mut member.who {
            Who::Hero(hero) => {
                if self.chance(30) {
                    hero.set_class_fighting_as(self.draw.pick(&["Cleric", "Monk"]), Class::none());
                }
                if let Some(frail) = frail {
                    let left = hero.hit_points();
                    hero.set_hit_points(frail);
                    hero.set_hit_points_left(left);
                }
            }
            Who::Creature(spec) => {
                let rolled =
                    if self.draw.small { ["1d2+6", "1d4-1"] } else { ["7d10+21", "1d8-3"] };
                let rolled = self.one_of(20, &rolled).map(|dice| dice.parse().unwrap());
                spec.health = rolled.or(frail.map(Dice::of_amount)).or(spec.health.take());
            }
        }
    }

    /// Most lists end in a move that is always ready, so that battles are decided.
    fn moves(&mut self, member: &Member, pools: &[&str]) -> Vec<MoveSpec> {
        let mut names = vec!["Jab", "Second Wind", "Hex", "é.1", "Roar", "Bite", "Sweep"];
        let mut moves = Vec::new();
        for _ in 0..self.draw.up_to(2, 6) {
            let name = names.remove(self.draw.roller.below(names.len() as u32) as usize);
            let act = self.act(pools);
            moves.push(self.limited(name, act.into(), pools));
        }
        let can_attack = member.lacks(BasicMove::Attack).is_none();
        if self.chance(25) {
            let mut steps = Vec::from_iter(moves.iter().map(|it| Step::Own(it.name.clone())));
            steps.push(Step::Row(MoveSpec::of("Claw", self.act(pools).into()).into()));
            steps.extend(can_attack.then(|| Step::Row(Box::new(BasicMove::Attack.into()))));
            let steps = (0..1 + self.draw.up_to(1, 3)).map(|_| self.draw.pick(&steps)).collect();
            moves.insert(0, self.limited("Flurry", MoveKind::Steps(steps), pools));
        }
        for basic in BasicMove::ALL {
            if member.lacks(basic).is_none() && self.chance(if self.draw.small { 15 } else { 35 }) {
                let when = self.maybe(30, |own| vec![own.clause()]);
                let place = self.draw.between(0, moves.len() as u32) as usize;
                moves.insert(place, MoveSpec { when, ..basic.into() });
            }
        }
        if self.chance(75) {
            let plain = Act { check: self.check(), damage: vec![self.part()], ..Act::default() };
            moves.push(MoveSpec::of("Strike", plain.into()));
        }
        moves
    }

    fn limited(&mut self, name: &str, kind: MoveKind, pools: &[&str]) -> MoveSpec {
        let triggers = [&Trigger::PLAIN[..], &[Trigger::Parry(3)]].concat();
        let trigger = self.one_of(self.extra(35), &triggers);
        MoveSpec {
            quick: trigger.is_none() && self.chance(25),
            trigger,
            limits: Limits {
                uses: self.one_of(30, &[1, 1, 2]),
                spends: self.points(50, pools),
                cooldown: self.one_of(20, &[1, 2]).unwrap_or(0),
                ready_in: self.one_of(10, &[1, 2]).unwrap_or(0),
                recharge: self.one_of(15, &[4, 6]),
            },
            when: self.maybe(35, |own| (0..own.draw.up_to(1, 2)).map(|_| own.clause()).collect()),
            needs: Vec::from_iter(self.maybe(self.extra(15), Self::clause)),
            ..MoveSpec::of(name, kind)
        }
    }

    fn points(&mut self, percent: u32, pools: &[&str]) -> Option<PoolPoints> {
        let pool = self.one_of(if pools.is_empty() { 0 } else { percent }, pools)?.to_owned();
        Some(PoolPoints { pool, points: self.draw.pick(&[1, 1, 2]) })
    }

    fn clause(&mut self) -> Clause {
        let whom = self.draw.pick(&Whom::ALL);
        match self.draw.between(0, 9) {
            0..=3 => Clause::Below(whom, self.draw.pick(&[30, 50, 100])),
            4 => Clause::Has(whom, self.condition_name()),
            5 | 6 => Clause::Lacks(whom, self.condition_name()),
            7 => Clause::AllyDown,
            8 => Clause::Enemies(self.draw.between(1, 2)),
            _ => Clause::Never,
        }
    }

    fn save(&mut self) -> Save {
        let (name, difficulty) = (self.draw.pick(&SAVES).into(), self.draw.pick(&[5, 12, 16, 25]));
        Save { name, difficulty, on_save: self.draw.pick(&OnSave::ALL) }
    }

    fn check(&mut self) -> Check {
        match self.draw.between(0, 9) {
            0..=3 => Check::ToHit {
                bonus: self.draw.pick(&[-2, 4, 15]),
                crit_on: self.draw.pick(&[20, 20, 15, 21]),
            },
            4..=6 => Check::Save(self.save()),
            7 => Check::Sure,
            _ => Check::Avoid,
        }
    }

    fn infliction(&mut self, has_save: bool) -> Infliction {
        Infliction {
            until: None,
            condition: self.draw.pick(&self.conditions),
            turns: self.one_of(65, &[1, 2, 3]),
            until_save: has_save && self.chance(50),
            escape: None,
            worsens: None,
        }
    }

    fn rider(&mut self) -> Rider {
        let save = self.maybe(70, Self::save);
        let inflicts = self.maybe(65, |own| own.infliction(save.is_some()));
        Rider { save, inflicts, damage: Vec::from_iter(self.maybe(50, Self::part)) }
    }

    /// Now and then it harms a friend or heals an enemy, which is as legal.
    fn act(&mut self, pools: &[&str]) -> Act {
        let aim = self.one_of(35, &[Aim::Ally, Aim::Ally, Aim::Itself]).unwrap_or_default();
        let (harms, helps) = if aim == Aim::Enemy { (80, 4) } else { (8, 50) };
        let check = self.maybe(harms + 20, Self::check).unwrap_or_default();
        let has_save = matches!(check, Check::Save(_));
        let parts = self.maybe(harms, |own| own.draw.pick(&[1, 1, 2])).unwrap_or(0);
        let inflicts = self.maybe(40, |own| own.infliction(has_save));
        Act {
            aim,
            targets: self.one_of(30, &[Targets::UpTo(2), Targets::All]).unwrap_or_default(),
            check,
            withers: None,
            damage: (0..parts).map(|_| self.part()).collect(),
            exploits: self.maybe(self.extra(15), |own| Exploit {
                condition: own.condition_name(),
                percent: own.draw.pick(&[150, 200]),
            }),
            drain: self.one_of(15, &[50, 200]).unwrap_or(0),
            heal: self.maybe(helps, Self::dice),
            ward: self.maybe(helps / 2, Self::dice),
            cures: Vec::from_iter(self.maybe(helps / 2, Self::condition_name)),
            concentration: inflicts.is_some() && self.chance(self.extra(35)),
            inflicts,
            rider: self.maybe(20, Self::rider),
            gains: self.points(self.extra(25), pools),
            ..Act::default()
        }
    }
}
