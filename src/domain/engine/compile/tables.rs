//! Fills a lineup's tables: its conditions, elements, saves and parts of damage.

use crate::domain::engine::compiled::{
    CompiledAct, CompiledCondition, CompiledInfliction, CompiledPart, CompiledSave, ConditionSets,
    Nature, PartId, Tables,
};
use crate::domain::model::moves::{
    Act, BasicMove, Clause, Condition, DamagePart, Edge, EndsOn, Fact, Infliction, OnSave, Save,
    Worsening,
};
use crate::domain::model::repertoire::Repertoire;
use crate::domain::model::rules::{Rule, Verb};
use crate::domain::model::scenario::Scenario;
use crate::domain::model::under_way::Borne;
use crate::domain::text::same_name;

impl Tables {
    pub(in crate::domain::engine) fn of(scenario: &Scenario) -> Self {
        let mut tables = Self::default();
        tables.elements.add("");
        tables.saves.add("con");
        let tags = vec![tables.words.add(BasicMove::Attack.name())];
        let nature = Nature { tags, is_attack: true, elements: vec![0], ..Nature::default() };
        tables.attack =
            CompiledAct { is_basic_attack: true, reach: 1, nature, ..CompiledAct::default() };
        let members = || scenario.fielded().map(|(_, member)| member);
        let repertoires = Vec::from_iter(members().map(Repertoire::of));
        let acts = Vec::from_iter(repertoires.iter().flat_map(|it| it.acts.iter().copied()));
        let rules = Vec::from_iter(repertoires.iter().flat_map(|it| &it.rules));
        let borne = Vec::from_iter(members().flat_map(|member| &member.traits().so_far.conditions));
        let (rows, combatants) = (scenario.conditions(), scenario.combatants().count() as u16);
        for row in &rows {
            let stands_in = rules.iter().any(|rule| rule.instead.as_ref() == Some(row));
            let condition = tables.condition((row, stands_in), &rows, (&acts, &borne), combatants);
            tables.conditions.push(condition);
        }
        for (borne, save) in borne.iter().filter_map(|it| Some((it, it.save.as_ref()?))) {
            let save = tables.save(save);
            let worsens = borne.worsens.as_ref().and_then(|worse| tables.place_of(worse));
            tables.repeated(CompiledSave { magical: borne.concentration, worsens, ..save });
        }
        let lowers = |rule: &Rule| rule.deeds.contains(&Verb::LowerMaximum.into());
        let can_lose = rules.iter().any(|rule| lowers(rule))
            || members().any(|it| it.traits().so_far.maximum_lost > 0)
            || repertoires
                .iter()
                .flat_map(|it| &it.moves)
                .flat_map(|it| it.all_rules())
                .any(|it| lowers(&it));
        tables.maximum_lost = can_lose.then(|| tables.layout.add(0, u16::MAX));
        tables.anyone_may_concentrate = borne.iter().any(|it| it.concentration);
        tables
    }

    fn condition(
        &mut self,
        (row, stands_in): (&Condition, bool),
        rows: &[&Condition],
        (acts, borne): (&[&Act], &[&Borne]),
        combatants: u16,
    ) -> CompiledCondition {
        let all = acts.iter().flat_map(|act| act.inflictions().map(move |given| (*act, given)));
        // What a rule inflicts instead comes on the terms of what it replaces, which may be anything.
        let is_its = |given: &Infliction| stands_in || given.conditions().any(|own| own == row);
        let ways = Vec::from_iter(all.filter(|(_, given)| is_its(given)));
        let (ways, borne) = (|| ways.iter(), || borne.iter().filter(|it| it.condition == *row));
        let turns =
            ways().filter_map(|(_, given)| given.turns).chain(borne().filter_map(|it| it.turns));
        let longest = turns.max();
        let has_until =
            ways().any(|(_, given)| given.until.is_some()) || borne().any(|it| it.until.is_some());
        let mut asked = row
            .rules
            .iter()
            .flat_map(|it| it.tests.iter().chain(&it.when))
            .flat_map(Clause::leaves);
        let has_source = has_until
            || row.harm.is_some()
            || asked.any(|it| {
                matches!(it, Clause::Fact(Fact::BySource | Fact::SourceAble | Fact::SourceStands))
            });
        let namesakes = rows.iter().zip(0..).filter(|(other, _)| same_name(&other.name, &row.name));
        let is_saved_against = ways().any(|(_, given)| given.until_save || given.escape.is_some())
            || borne().any(|it| it.save.is_some());
        let is_held =
            ways().any(|(act, _)| act.concentration) || borne().any(|it| it.concentration);
        CompiledCondition {
            row: row.clone(),
            namesakes: namesakes.fold(0, |set, (_, bit)| set | 1 << bit),
            bonus: row.bonus.as_ref().map(|dice| dice.lifted()),
            harm: row.harm.as_ref().map(|harm| self.part(harm)),
            timer: longest.map(|turns| self.layout.add_timer(0, turns)),
            // Its most is known once all moves are compiled.
            until_save: is_saved_against.then(|| self.layout.add(0, 0)),
            extra_stacks: (row.stacks > 1).then(|| self.layout.add(0, row.stacks as u16 - 1)),
            held_by: is_held.then(|| self.layout.add(0, combatants)),
            gripped_by: (ways().any(|(_, given)| given.escape.is_some())
                || borne().any(|it| it.grip))
            .then(|| self.layout.add(0, combatants)),
            source: has_source.then(|| self.layout.add(0, combatants)),
            until: has_until.then(|| self.layout.add(0, 3)),
        }
    }

    /// To be called once every move is compiled.
    pub(in crate::domain::engine) fn finish(&mut self) {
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
            edges: with(&|row| row.attacks.or(row.attacked).or(row.attacked_from_afar).is_some()),
            attacked_from_afar: edges
                .map(|edge| with(&|row| row.attacked_from_afar.or(row.attacked) == edge)),
            takes_out: with(&|row| row.takes_out),
            grounds: with(&|row| row.grounds || row.loses_turn),
            flies: with(&|row| row.flies),
            slips: with(&|row| row.slips),
            no_reactions: with(&|row| row.no_reactions),
            until: self.set_where(|one| one.until.is_some()),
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

    pub(super) fn save(&mut self, save: &Save) -> CompiledSave {
        CompiledSave {
            save: self.saves.add(&save.name),
            needed: save.difficulty as i32,
            halves: save.on_save == OnSave::Half,
            is_flat: same_name(&save.name, "chance"),
            ..CompiledSave::default()
        }
    }

    pub(super) fn parts(&mut self, parts: &[DamagePart]) -> Vec<CompiledPart> {
        parts.iter().map(|part| self.part(part)).collect()
    }

    pub(super) fn part(&mut self, part: &DamagePart) -> CompiledPart {
        let element = self.elements.add(part.element.as_deref().unwrap_or_default());
        self.parts.push(part.clone());
        CompiledPart {
            id: self.parts.len() as PartId - 1,
            element,
            dice: part.dice.clone(),
            critical: part.dice.rolled_twice(),
            magical: part.magical,
        }
    }

    /// Its place among the repeated saves, from 1.
    fn repeated(&mut self, save: CompiledSave) -> u16 {
        let known = self.repeated_saves.iter().position(|known| *known == save);
        self.repeated_saves.extend(known.is_none().then_some(save));
        known.map_or(self.repeated_saves.len(), |place| place + 1) as u16
    }

    pub(in crate::domain::engine) fn repeated_save_of(&self, borne: &Borne) -> u16 {
        let is_its = |it: &CompiledSave| {
            let own =
                borne.save.as_ref().map(|own| (self.saves.find(&own.name), own.difficulty as i32));
            own == Some((Some(it.save), it.needed))
                && it.worsens == borne.worsens.as_ref().and_then(|worse| self.place_of(worse))
                && it.magical == borne.concentration
        };
        self.repeated_saves.iter().position(is_its).map_or(0, |place| place as u16 + 1)
    }

    pub(super) fn infliction(
        &mut self,
        given: Option<&Infliction>,
        save: Option<CompiledSave>,
        act: &Act,
        magical: bool,
    ) -> Option<CompiledInfliction> {
        let given = given?;
        let worse = given.worsens.as_ref().filter(|(how, _)| *how == Worsening::SecondFailure);
        let worsens = worse.and_then(|(_, worse)| self.place_of(worse));
        let escape = given.escape.as_ref().map(|escape| self.save(escape));
        let repeated = escape.or(save.filter(|_| given.until_save));
        Some(CompiledInfliction {
            condition: self.place_of(&given.condition)?,
            turns: given.turns.unwrap_or(0) as u8,
            until: given.until,
            until_save: repeated.map_or(0, |save| {
                self.repeated(CompiledSave { halves: false, worsens, magical, ..save })
            }),
            concentration: act.concentration,
            grips: escape.is_some(),
        })
    }
}
