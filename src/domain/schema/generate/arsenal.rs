//! The keys of the schema, added at random to a scenario of basic moves.

use super::Generator;
use crate::domain::chance::Chance;
use crate::domain::classic::class::Class;
use crate::domain::dice::Dice;
use crate::domain::model::member::{Member, Who};
use crate::domain::model::moves::{Act, Aim, BasicMove, Condition, MoveKind, MoveSpec, Step};
use crate::domain::model::scenario::Scenario;
use crate::domain::model::wave::Wave;
use crate::domain::schema::field::Field;
use crate::domain::schema::key::{Declared, Keys, Topic};
use crate::domain::schema::keys::{CONDITION, MEMBER, MOVE, SCENARIO, WAVE};
use crate::domain::schema::shape::Shape;

/// Which keys are drawn. Each has those of the one before.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    Moves,
    Triggers,
    Rules,
    UnderWay,
}

/// How often each key that most battles have is stated, in percent.
#[rustfmt::skip]
const COMMON: [(&str, u32); 26] = [
    ("first", 50), ("rest", 70), ("saves", 60), ("initiative", 50), ("resists", 20),
    ("death_saves", 30), ("pools", 45), ("regains", 40), ("aim", 45), ("targets", 30),
    ("to_hit", 40), ("save", 40), ("on_save", 50), ("damage", 80), ("inflicts", 40),
    ("turns", 65), ("until_save", 50), ("rider", 20), ("quick", 25), ("when", 30), ("uses", 25),
    ("spends", 40), ("recharge", 15), ("harm", 35), ("attacks", 20), ("attacked", 20),
];
/// The same for those that start rules, spells and the field going.
#[rustfmt::skip]
const OF_RULES: [(&str, u32); 20] = [
    ("rules", 45), ("slots", 45), ("spell_level", 35), ("grows", 60), ("tags", 25), ("kind", 25),
    ("range", 55), ("area", 20), ("reposition", 10), ("summons", 5), ("splits", 3), ("until", 15),
    ("tactic", 25), ("played", 10), ("attacked_from_afar", 15), ("takes_out", 5), ("grounds", 15),
    ("flies", 15), ("slips", 15), ("no_reactions", 15),
];

/// Draws on a few conditions, so that tests, cures and immunities often meet them.
pub struct Arsenal {
    pub(super) draw: Generator,
    depth: Depth,
    pub(super) conditions: Vec<Condition>,
    /// The names of the first wave's combatants, and the pools and moves of the one in hand.
    pub(super) combatants: Vec<String>,
    pub(super) pools: Vec<String>,
    pub(super) moves: Vec<String>,
    /// How many rules the key in hand lies within.
    pub(super) nesting: u32,
}

impl Arsenal {
    pub(super) fn new(draw: Generator, depth: Depth) -> Self {
        let (conditions, combatants, pools, moves) = Default::default();
        let mut own = Self { draw, depth, conditions, combatants, pools, moves, nesting: 0 };
        own.conditions.push(own.draw.pick(&crate::builtin::content().conditions));
        for _ in 0..own.draw.up_to(2, 5) {
            // Made-up conditions may take a built-in name, or each other's.
            let mut new = Condition::new(own.draw.pick(&["burning", "Hexed", "on edge", "prone"]));
            own.fill(&CONDITION, &mut new, |_| true, |it| it.check().is_ok());
            own.conditions.push(new);
        }
        own
    }

    pub(super) fn chance(&mut self, percent: u32) -> bool {
        self.draw.roller.percent(percent)
    }

    fn how_often(&self, key: &Declared, of_a_rule: bool) -> u32 {
        let among =
            |table: &[(&str, u32)]| table.iter().find(|it| it.0 == key.name()).map(|it| it.1);
        let (depth, percent) = match (key.topic, among(&COMMON), among(&OF_RULES)) {
            _ if of_a_rule && ["do", "if", "instead"].contains(&key.path) => (Depth::Rules, 65),
            _ if of_a_rule => (Depth::Rules, if key.is_required { 100 } else { 22 }),
            (Topic::UnderWay, ..) => (Depth::UnderWay, 25),
            (Topic::Field, ..) => (Depth::Rules, if key.path == "rank" { 35 } else { 12 }),
            (_, Some(percent), _) => (Depth::Moves, percent),
            (_, _, Some(percent)) => (Depth::Rules, percent),
            _ => (Depth::Triggers, 14),
        };
        let is_nested = self.nesting > 0 && matches!(key.shape.item(), Shape::Rule | Shape::Member);
        if depth > self.depth || is_nested { 0 } else { percent }
    }

    /// States some of the keys that `is_wanted` lets through, each only if `it` stays sound.
    pub(super) fn fill<T: Clone + 'static>(
        &mut self,
        keys: &Keys<T>,
        it: &mut T,
        is_wanted: impl Fn(&Declared) -> bool,
        is_sound: impl Fn(&T) -> bool,
    ) {
        let of_a_rule = keys.find("on").is_some();
        let is_by_hand = |key: &Declared| {
            key.is_alias
                || !of_a_rule && ["name", "steps", "moves", "round_limit"].contains(&key.path)
        };
        for key in keys.iter().filter(|key| is_wanted(key) && !is_by_hand(key)) {
            let is_free = key.group.is_none()
                || keys
                    .within(key.split().0)
                    .all(|other| other.group != key.group || other.stated(it).is_none());
            if key.idle_for_want_of(it).is_some()
                || !is_free
                || !self.chance(self.how_often(key, of_a_rule))
            {
                continue;
            }
            // Most deeds do not count at any one moment.
            for _ in 0..if key.path == "do" { 30 } else { 1 } {
                let Some(datum) = self.datum(key, &key.shape) else { break };
                let mut changed = it.clone();
                key.set(&mut changed, Some(datum));
                if is_sound(&changed) {
                    *it = changed;
                    break;
                }
            }
        }
    }

    pub fn scenario(&mut self) -> Scenario {
        let plain = self.draw.scenario();
        self.combatants = plain.combatant_names();
        loop {
            let mut builder = plain.to_builder();
            builder.round_limit = 1 + self.draw.up_to(4, 30);
            for _ in 0..if self.chance(25) { self.draw.up_to(1, 3) } else { 0 } {
                let foes = (0..self.draw.up_to(1, 3)).map(|_| self.draw.member(false)).collect();
                let mut wave = Wave { foes, ..Wave::default() };
                self.fill(&WAVE, &mut wave, |_| true, |_| true);
                builder.waves.push(wave);
            }
            let later = builder.waves.iter_mut().flat_map(|wave| &mut wave.foes);
            builder.sides.iter_mut().flatten().chain(later).for_each(|member| self.arm(member));
            self.fill(&SCENARIO, &mut builder, |_| true, |_| true);
            // A side may have come out all dead, or a name may have come to be shared.
            if let Ok(scenario) = builder.build() {
                return scenario;
            }
        }
    }

    fn arm(&mut self, member: &mut Member) {
        let is_pool = |key: &Declared| ["pools", "slots"].contains(&key.path);
        self.fill(&MEMBER, member, is_pool, |it| it.check().is_ok());
        self.pools = member.traits().all_pools().into_iter().map(|it| it.pool).collect();
        self.moves.clear();
        self.reshape(member);
        if member.hero().is_some_and(|hero| hero.fighter().class().is_none()) || self.chance(88) {
            member.traits_mut().moves = Some(self.own_moves(member));
        }
        // The scenario of basic moves has drawn the fields.
        let is_drawn = |key: &Declared| {
            key.topic != Topic::UnderWay && Field::ALL.iter().any(|it| it.path() == key.path)
        };
        self.fill(&MEMBER, member, |key| !is_pool(key) && !is_drawn(key), |it| it.check().is_ok());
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
                let rolled =
                    self.draw.maybe(20, |it| it.pick(&rolled)).map(|dice| dice.parse().unwrap());
                spec.health = rolled.or(frail.map(Dice::of_amount)).or(spec.health.take());
            }
        }
    }

    /// Now and then it harms a friend or heals an enemy, which is as legal.
    pub(super) fn any_move(&mut self, name: &str, kind: MoveKind, has_limits: bool) -> MoveSpec {
        let mut spec = MoveSpec::of(name, kind);
        let is_wanted =
            |key: &Declared| has_limits || !matches!(key.topic, Topic::Timing | Topic::Apart);
        self.fill(&MOVE, &mut spec, is_wanted, |it| it.check().is_ok());
        if let MoveKind::Act(act) = &mut spec.kind
            && matches!(act.aim, Aim::Ally | Aim::Itself)
            && self.chance(85)
        {
            (act.heal, act.damage) = (self.draw.maybe(60, Generator::dice), Vec::new());
        }
        spec
    }

    /// Most lists end in a move that is always ready, so that battles are decided.
    fn own_moves(&mut self, member: &Member) -> Vec<MoveSpec> {
        let mut names = vec!["Jab", "Second Wind", "Hex", "é.1", "Roar", "Bite", "Sweep"];
        let mut moves = Vec::new();
        for _ in 0..self.draw.up_to(2, 6) {
            let name = names.remove(self.draw.roller.below(names.len() as u32) as usize);
            moves.push(self.any_move(name, Act::default().into(), true));
            self.moves.push(name.into());
        }
        if self.chance(25) {
            let mut steps = Vec::from_iter(self.moves.iter().cloned().map(Step::Own));
            steps.push(Step::Row(self.any_move("Claw", Act::default().into(), false).into()));
            let can_attack = member.lacks(BasicMove::Attack).is_none();
            steps.extend(can_attack.then(|| Step::Row(Box::new(BasicMove::Attack.into()))));
            let steps = (0..1 + self.draw.up_to(1, 3)).map(|_| self.draw.pick(&steps)).collect();
            moves.insert(0, self.any_move("Flurry", MoveKind::Steps(steps), true));
            self.moves.push("Flurry".into());
        }
        for basic in BasicMove::ALL {
            if member.lacks(basic).is_none() && self.chance(if self.draw.small { 15 } else { 35 }) {
                let place = self.draw.between(0, moves.len() as u32) as usize;
                moves.insert(place, self.any_move(basic.name(), MoveKind::Basic(basic), true));
            }
        }
        if self.chance(75) {
            let damage = vec![self.draw.pick(&["3", "1d2+2 fire", "4 cold"]).parse().unwrap()];
            let mut plain = MoveSpec::of("Strike", Act { damage, ..Act::default() }.into());
            let is_plain = |key: &Declared| ["to_hit", "save", "range", "tags"].contains(&key.path);
            self.fill(&MOVE, &mut plain, is_plain, |_| true);
            moves.push(plain);
        }
        moves
    }
}
