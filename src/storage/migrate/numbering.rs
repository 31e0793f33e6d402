//! What the numbers stand for in a replay of version 2: each name in the order in which that
//! release's engine first met it.

use std::sync::Arc;

use crate::domain::model::moves::{Act, Check, Condition, Infliction, MoveSpec, Save, Worsening};
use crate::domain::model::scenario::Scenario;
use crate::domain::text::same_name;
use crate::storage::effect_names::{EffectNames, NO_SAVE, OwnNames, repeated_save};

#[derive(Default)]
struct Met<'a> {
    conditions: Vec<&'a Condition>,
    saves: Vec<&'a str>,
    parts: Vec<String>,
    repeated_saves: Vec<(&'a str, u32, Option<&'a Condition>)>,
}

fn add_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

impl<'a> Met<'a> {
    /// Gives its name as that was first spelled.
    fn save(&mut self, save: &'a Save) -> &'a str {
        let known = self.saves.iter().copied().find(|known| same_name(known, &save.name));
        let name = known.unwrap_or(save.name.trim());
        add_new(&mut self.saves, name);
        name
    }

    fn act(&mut self, act: &'a Act) {
        let own = if let Check::Save(save) = &act.check { Some(save) } else { None };
        for save in own.into_iter().chain(act.withers.iter().flat_map(|it| &it.save)) {
            self.save(save);
        }
        self.parts.extend(act.damage.iter().map(ToString::to_string));
        self.infliction(act.inflicts.as_ref(), own);
        if let Some(rider) = &act.rider {
            rider.save.iter().for_each(|save| _ = self.save(save));
            self.infliction(rider.inflicts.as_ref(), rider.save.as_ref());
            self.parts.extend(rider.damage.iter().map(ToString::to_string));
        }
    }

    fn infliction(&mut self, given: Option<&'a Infliction>, first: Option<&'a Save>) {
        let Some(given) = given else { return };
        if let Some(save) = given.escape.as_ref().or(first.filter(|_| given.until_save)) {
            let worse = given.worsens.as_ref().filter(|it| it.0 == Worsening::SecondFailure);
            let repeated = (self.save(save), save.difficulty, worse.map(|it| &it.1));
            add_new(&mut self.repeated_saves, repeated);
        }
    }
}

pub fn names(scenario: &Scenario) -> EffectNames {
    let lists = scenario.entries().filter_map(|member| member.traits().moves.as_deref());
    let made = lists.flat_map(|own| own.iter().flat_map(|spec| spec.steps_among(own)));
    let acts: Vec<&Act> = made.filter_map(MoveSpec::act).collect();
    let mut met = Met { saves: vec!["con"], ..Met::default() };
    for condition in acts.iter().flat_map(|act| act.inflictions()).flat_map(|it| it.conditions()) {
        add_new(&mut met.conditions, condition);
    }
    met.parts.extend(met.conditions.iter().flat_map(|it| &it.harm).map(ToString::to_string));
    acts.iter().for_each(|act| met.act(act));
    let repeated = (met.repeated_saves.iter()).map(|(save, needed, worse)| {
        repeated_save(save, (*needed).into(), worse.map(|it| it.name()))
    });
    let own = scenario.entries().flat_map(|member| {
        let own = Arc::new(OwnNames {
            moves: member.moves().iter().map(|it| &it.name).collect(),
            pools: member.traits().pools.iter().map(|it| &it.pool).collect(),
            ..OwnNames::default()
        });
        std::iter::repeat_n(own, member.count() as usize)
    });
    EffectNames {
        combatants: scenario.combatant_names().iter().collect(),
        conditions: met.conditions.iter().map(|it| it.name()).collect(),
        saves: met.saves.iter().collect(),
        parts: met.parts.iter().collect(),
        repeated_saves: [NO_SAVE.to_owned()].into_iter().chain(repeated).collect(),
        own: own.collect(),
    }
}
