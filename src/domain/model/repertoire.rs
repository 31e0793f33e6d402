//! All that a combatant can bring into a battle, through its moves, its rules and their conditions.

use super::member::Member;
use super::moves::{Act, Condition, Infliction, MoveSpec, Step, Summons};
use super::rules::Rule;

#[derive(Debug, Default)]
pub struct Repertoire<'a> {
    /// Those of its listed moves come first, in their order.
    pub acts: Vec<&'a Act>,
    /// Its moves, their steps, and the moves that its rules make.
    pub moves: Vec<&'a MoveSpec>,
    /// Each once.
    pub conditions: Vec<&'a Condition>,
    /// Those that are stated as rows, by it, its moves or its conditions.
    pub rules: Vec<&'a Rule>,
}

impl<'a> Repertoire<'a> {
    pub fn of(member: &'a Member) -> Self {
        let (traits, mut all) = (member.traits(), Self::default());
        let own = traits.moves.as_deref().unwrap_or_default();
        own.iter().for_each(|spec| all.add_move(spec, own));
        for borne in &traits.so_far.conditions {
            [&borne.condition]
                .into_iter()
                .chain(&borne.worsens)
                .for_each(|it| all.add_condition(it));
        }
        all.rules.extend(&traits.rules);
        let mut done = 0;
        while let Some(&rule) = all.rules.get(done) {
            rule.instead.iter().for_each(|condition| all.add_condition(condition));
            if let Some(Step::Row(made)) = &rule.makes {
                all.add_move(made, own);
            }
            done += 1;
        }
        all
    }

    fn add_move(&mut self, spec: &'a MoveSpec, own: &'a [MoveSpec]) {
        for made in spec.steps_among(own).into_iter().chain([spec]) {
            self.moves.push(made);
            for rule in &made.rules {
                if !self.rules.iter().any(|known| std::ptr::eq(*known, rule)) {
                    self.rules.push(rule);
                }
            }
        }
        for act in spec.steps_among(own).into_iter().filter_map(MoveSpec::act) {
            self.acts.push(act);
            act.inflictions()
                .flat_map(Infliction::conditions)
                .for_each(|it| self.add_condition(it));
        }
    }

    fn add_condition(&mut self, condition: &'a Condition) {
        if !self.conditions.contains(&condition) {
            self.conditions.push(condition);
            self.rules.extend(&condition.rules);
        }
    }

    /// Each group that it can summon, once, and whether concentration holds that.
    pub fn summons(&self) -> Vec<(&'a Summons, bool)> {
        let mut all: Vec<(&Summons, bool)> = Vec::new();
        for act in &self.acts {
            let new = act.summons.as_ref().filter(|new| all.iter().all(|(old, _)| old != new));
            all.extend(new.map(|new| (new, act.concentration)));
        }
        all
    }
}

impl Member {
    /// The conditions that it starts with, or that it and those whom it summons can inflict.
    pub(crate) fn inflicted(&self) -> impl Iterator<Item = &Condition> {
        let own = Repertoire::of(self);
        let summoned = own.summons().into_iter().map(|(it, _)| Repertoire::of(&it.creature));
        own.conditions.into_iter().chain(summoned.flat_map(|it| it.conditions))
    }
}
