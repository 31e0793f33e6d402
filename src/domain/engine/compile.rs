//! Numbers the names of a scenario, each in the order in which it is first met.

use rustc_hash::FxHashMap;

use super::compiled::{
    CompiledAct, CompiledCheck, CompiledCondition, CompiledInfliction, CompiledMove, CompiledPart,
    CompiledRider, CompiledSave, CompiledStep, ConditionId, ConditionSets, Does, ElementId, PartId,
    Spending, Test,
};
use super::counters::{Counter, Layout};
use crate::domain::model::moves::{
    Act, Aim, Check, Clause, Condition, DamagePart, Edge, EndsOn, Infliction, Limits, MoveKind,
    MoveSpec, OnSave, PoolPoints, Save, Targets, Worsening,
};
use crate::domain::model::scenario::Scenario;
use crate::domain::text::{fold, same_name};

/// Words that match in any letter case.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Words {
    numbers: FxHashMap<String, u16>,
    words: Vec<String>,
}

impl Words {
    pub(super) fn add(&mut self, word: &str) -> u16 {
        *self.numbers.entry(fold(word)).or_insert_with(|| {
            self.words.push(word.trim().to_owned());
            (self.words.len() - 1) as u16
        })
    }

    pub(super) fn find(&self, word: &str) -> Option<u16> {
        self.numbers.get(&fold(word)).copied()
    }

    pub fn all(&self) -> &[String] {
        &self.words
    }
}

/// What the numbers in compiled moves and in effects stand for.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tables {
    pub conditions: Vec<CompiledCondition>,
    pub sets: ConditionSets,
    pub elements: Words,
    pub saves: Words,
    pub parts: Vec<DamagePart>,
    /// By part.
    pub(super) part_elements: Vec<ElementId>,
    /// The saves that end conditions.
    pub repeated_saves: Vec<CompiledSave>,
    /// The hit points that cannot be regained, if any move withers.
    pub(super) withered: Option<Counter>,
    /// The counters of the conditions, with which each combatant's block starts.
    pub(super) layout: Layout,
}

impl Tables {
    pub(super) fn of(scenario: &Scenario) -> Self {
        let mut tables = Self::default();
        tables.elements.add("");
        tables.saves.add("con");
        let lists =
            scenario.sided_entries().filter_map(|(_, member)| member.traits().moves.as_deref());
        let made = lists.flat_map(|own| own.iter().flat_map(|spec| spec.steps_among(own)));
        let acts: Vec<&Act> = made.filter_map(MoveSpec::act).collect();
        let rows = scenario.conditions();
        let combatants = scenario.combatants().count() as u16;
        for row in &rows {
            let condition = tables.condition(row, &rows, &acts, combatants);
            tables.conditions.push(condition);
        }
        let withers = acts.iter().any(|act| act.withers.is_some());
        tables.withered = withers.then(|| tables.layout.add(0, u16::MAX));
        tables
    }

    fn condition(
        &mut self,
        row: &Condition,
        rows: &[&Condition],
        acts: &[&Act],
        combatants: u16,
    ) -> CompiledCondition {
        let all = || acts.iter().flat_map(|act| act.inflictions().map(move |given| (*act, given)));
        let ways = || all().filter(|(_, given)| given.conditions().any(|own| own == row));
        let longest = ways().filter_map(|(_, given)| given.turns).max();
        let namesakes = rows.iter().zip(0..).filter(|(other, _)| same_name(&other.name, &row.name));
        CompiledCondition {
            row: row.clone(),
            namesakes: namesakes.fold(0, |set, (_, bit)| set | 1 << bit),
            bonus: row.bonus.as_ref().map(|dice| dice.lifted()),
            harm: row.harm.as_ref().map(|harm| self.part(harm)),
            timer: longest.map(|turns| self.layout.add_timer(0, turns)),
            // Its most is known once all moves are compiled.
            until_save: ways()
                .any(|(_, given)| given.until_save || given.escape.is_some())
                .then(|| self.layout.add(0, 0)),
            extra_stacks: (row.stacks > 1).then(|| self.layout.add(0, row.stacks as u16 - 1)),
            held_by: ways()
                .any(|(act, _)| act.concentration)
                .then(|| self.layout.add(0, combatants)),
            gripped_by: ways()
                .any(|(_, given)| given.escape.is_some())
                .then(|| self.layout.add(0, combatants)),
        }
    }

    /// To be called once every move is compiled.
    pub(super) fn finish(&mut self) {
        for counter in self.conditions.iter().filter_map(|condition| condition.until_save) {
            self.layout.most[usize::from(counter.0)] = self.repeated_saves.len() as u16;
        }
        let with = |has: &dyn Fn(&Condition) -> bool| self.set_where(|one| has(&one.row));
        let edges = [Some(Edge::Advantage), Some(Edge::Disadvantage)];
        let endings = [EndsOn::Attacking, EndsOn::Attacked, EndsOn::Damaged];
        let fails =
            |save: &String| with(&|row| row.fails_saves.iter().any(|it| same_name(it, save)));
        self.sets = ConditionSets {
            attacks: edges.map(|edge| with(&|row| row.attacks == edge)),
            attacked: edges.map(|edge| with(&|row| row.attacked == edge)),
            edges: with(&|row| row.attacks.or(row.attacked).is_some()),
            loses_turn: with(&|row| row.loses_turn),
            crits: with(&|row| row.crits),
            bonus: with(&|row| row.bonus.is_some()),
            harm: with(&|row| row.harm.is_some()),
            deals: with(&|row| row.deals != 100),
            takes: with(&|row| row.takes != 100),
            shifts: with(&|row| [row.power, row.dodge, row.accuracy, row.soak] != [0; 4]),
            vulnerable: with(&|row| row.vulnerable),
            taunts: with(&|row| row.taunts),
            timed: self.set_where(|one| one.timer.is_some()),
            until_save: self.set_where(|one| one.until_save.is_some()),
            held: self.set_where(|one| one.held_by.is_some()),
            gripped: self.set_where(|one| one.gripped_by.is_some()),
            no_healing: with(&|row| row.no_healing),
            ends_on: endings.map(|ending| with(&|row| row.ends_on == Some(ending))),
            fails: self.saves.all().iter().map(fails).collect(),
        };
    }

    fn set_where(&self, holds: impl Fn(&CompiledCondition) -> bool) -> u64 {
        let numbered = self.conditions.iter().zip(0..);
        numbered.fold(0, |set, (condition, bit)| set | u64::from(holds(condition)) << bit)
    }

    /// The conditions of these names. One that no move inflicts is nobody's.
    pub(super) fn named(&self, names: &[String]) -> u64 {
        self.set_where(|condition| names.iter().any(|name| same_name(name, &condition.row.name)))
    }

    fn named_one(&self, name: &String) -> u64 {
        self.named(std::slice::from_ref(name))
    }

    /// `spec` as one of the moves `own`, with its counters added to `block`.
    pub(super) fn compile(
        &mut self,
        spec: &MoveSpec,
        own: &[MoveSpec],
        pools: &[PoolPoints],
        block: &mut Layout,
    ) -> CompiledMove {
        let made = spec.steps_among(own);
        let steps: Vec<_> = made.iter().filter_map(|step| self.step(step, pools)).collect();
        let only = steps.first().filter(|_| !matches!(spec.kind, MoveKind::Steps(_)));
        let needs_enemy = steps.iter().any(|step| step.does.aim() == Aim::Enemy);
        let limits = &spec.limits;
        let tests = |clauses: &[Clause]| clauses.iter().map(|it| self.test(it)).collect::<Vec<_>>();
        let basic = match spec.kind {
            MoveKind::Basic(basic) => Some(basic),
            _ => None,
        };
        CompiledMove {
            name: spec.name.clone(),
            has_steps: only.is_none(),
            basic,
            aim: match only {
                Some(step) => step.does.aim(),
                None if needs_enemy => Aim::Enemy,
                None => Aim::Itself,
            },
            heals: only.is_some_and(|step| step.does.heals()),
            reach: only.and_then(|step| step.does.act()).map_or(1, |act| act.reach),
            quick: spec.quick,
            trigger: spec.trigger,
            concentration: made.iter().filter_map(|step| step.act()).any(|act| act.concentration),
            uses: limits.uses.map(|uses| block.add_full(uses)),
            spends: limits.spends.as_ref().and_then(|points| spending(points, pools)),
            cooldown: (limits.cooldown + limits.ready_in > 0)
                .then(|| (block.add_timer(limits.ready_in, limits.cooldown), limits.cooldown)),
            recharge: limits.recharge.map(|least| (block.add(0, 1), least as u8)),
            when: spec.when.as_deref().map(tests).or(basic.is_none().then(Vec::new)),
            needs: tests(&spec.needs),
            has_tests: spec.when.iter().flatten().chain(&spec.needs).next().is_some(),
            has_limits: *limits != Limits::default(),
            steps,
        }
    }

    fn step(&mut self, spec: &MoveSpec, pools: &[PoolPoints]) -> Option<CompiledStep> {
        let does = match &spec.kind {
            MoveKind::Basic(basic) => Does::Basic(*basic),
            MoveKind::Act(act) => Does::Act(self.act(act, pools)),
            MoveKind::Steps(_) => return None,
        };
        let needs = spec.needs.iter().map(|clause| self.test(clause)).collect();
        Some(CompiledStep { name: spec.name.clone(), does, needs })
    }

    fn act(&mut self, act: &Act, pools: &[PoolPoints]) -> CompiledAct {
        let check = match &act.check {
            Check::Avoid => CompiledCheck::Avoid,
            Check::Sure => CompiledCheck::Sure,
            &Check::ToHit { bonus, crit_on } => {
                CompiledCheck::ToHit { bonus, crit_on: crit_on as i32 }
            }
            Check::Save(save) => CompiledCheck::Save(self.save(save)),
        };
        let own_save = match check {
            CompiledCheck::Save(save) => Some(save),
            _ => None,
        };
        let reach = match act.targets {
            _ if act.aim == Aim::Itself => 1,
            Targets::UpTo(most) => most.min(u8::MAX.into()) as u8,
            Targets::All => u8::MAX,
        };
        CompiledAct {
            aim: act.aim,
            reach,
            shares_its_roll: reach > 1 && own_save.is_some(),
            does_more: act.drain > 0
                || act.withers.is_some()
                || act.heal.is_some()
                || act.ward.is_some()
                || !act.cures.is_empty()
                || act.inflicts.is_some(),
            check,
            damage: self.parts(&act.damage),
            exploits: act
                .exploits
                .as_ref()
                .map_or((0, 100), |it| (self.named_one(&it.condition), it.percent)),
            drain: act.drain,
            withers: act.withers.as_ref().map(|it| it.save.as_ref().map(|save| self.save(save))),
            heal: act.heal.clone(),
            ward: act.ward.clone(),
            cures: self.named(&act.cures),
            inflicts: self.infliction(act.inflicts.as_ref(), own_save, act),
            rider: act.rider.as_ref().map(|rider| {
                let save = rider.save.as_ref().map(|save| self.save(save));
                let inflicts = self.infliction(rider.inflicts.as_ref(), save, act);
                CompiledRider { save, damage: self.parts(&rider.damage), inflicts }
            }),
            gains: act.gains.as_ref().and_then(|points| spending(points, pools)),
        }
    }

    fn save(&mut self, save: &Save) -> CompiledSave {
        CompiledSave {
            save: self.saves.add(&save.name),
            needed: save.difficulty as i32,
            halves: save.on_save == OnSave::Half,
            worsens: None,
        }
    }

    fn parts(&mut self, parts: &[DamagePart]) -> Vec<CompiledPart> {
        parts.iter().map(|part| self.part(part)).collect()
    }

    fn part(&mut self, part: &DamagePart) -> CompiledPart {
        let element = self.elements.add(part.element.as_deref().unwrap_or_default());
        self.parts.push(part.clone());
        self.part_elements.push(element);
        CompiledPart {
            id: self.parts.len() as PartId - 1,
            element,
            dice: part.dice.clone(),
            critical: part.dice.rolled_twice(),
        }
    }

    fn infliction(
        &mut self,
        given: Option<&Infliction>,
        save: Option<CompiledSave>,
        act: &Act,
    ) -> Option<CompiledInfliction> {
        let given = given?;
        let place = |row: &Condition| self.conditions.iter().position(|known| known.row == *row);
        let condition = place(&given.condition)?;
        let [by_five, worsens] = Worsening::ALL.map(|how| {
            let (_, worse) = given.worsens.as_ref().filter(|(own, _)| *own == how)?;
            place(worse).map(|place| place as ConditionId)
        });
        let escape = given.escape.as_ref().map(|escape| self.save(escape));
        let until_save = escape.or(save.filter(|_| given.until_save)).map_or(0, |save| {
            let save = CompiledSave { halves: false, worsens, ..save };
            let known = self.repeated_saves.iter().position(|known| *known == save);
            1 + known.unwrap_or_else(|| {
                self.repeated_saves.push(save);
                self.repeated_saves.len() - 1
            })
        });
        Some(CompiledInfliction {
            condition: condition as ConditionId,
            turns: given.turns.unwrap_or(0) as u8,
            until_save: until_save as u16,
            concentration: act.concentration,
            grips: escape.is_some(),
            by_five,
        })
    }

    fn test(&self, clause: &Clause) -> Test {
        match clause {
            Clause::Below(whom, percent) => Test::Below(*whom, *percent),
            Clause::Has(whom, name) => Test::Has(*whom, self.named_one(name)),
            Clause::Lacks(whom, name) => Test::Lacks(*whom, self.named_one(name)),
            Clause::AllyDown => Test::AllyDown,
            Clause::Enemies(least) => Test::Enemies(*least),
            _ => Test::Never,
        }
    }
}

fn spending(points: &PoolPoints, pools: &[PoolPoints]) -> Option<Spending> {
    let pool = pools.iter().position(|own| same_name(&own.pool, &points.pool))?;
    Some(Spending { pool: pool as u8, points: points.points as u16 })
}
