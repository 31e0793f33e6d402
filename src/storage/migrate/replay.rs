//! The effects in replays of versions 1 and 2, as version 3 has them.
//!
//! What were then keys of their own, such as `fortitude`, are now rules, which go by the names that
//! their shorthands give them.

use serde_json::{Value, json};

use super::numbering;
use super::short_turn::ShortTurn;
use crate::domain::battle::Battle;
use crate::domain::engine::Id;
use crate::domain::model::moves::DamagePart;
use crate::domain::model::scenario::Scenario;
use crate::domain::text::same_name;
use crate::storage::effect_names::EffectNames;

const REGENERATION: &str = "Regeneration";

/// An effect, its field and the word in that; and then today's word, and the rule that acted.
const RENAMED: [(&str, &str, &str, &str, Option<&str>); 4] = [
    ("save", "result", "resisted", "overruled", Some("Legendary Resistance")),
    ("save", "purpose", "fortitude", "rule", Some("Fortitude")),
    ("healed", "by", "regeneration", "rule", Some(REGENERATION)),
    ("attack_roll", "result", "parried", "turned", None),
];

pub struct OldEffects {
    names: EffectNames,
    /// By combatant: the elements that stop its regeneration, and whether one has.
    stoppers: Vec<(Vec<String>, bool)>,
}

impl OldEffects {
    pub fn of(scenario: &Scenario) -> Self {
        let stoppers = scenario.combatants().map(|(_, member)| {
            let traits = member.traits();
            let all = traits.regeneration_stopped_by.iter().filter(|_| traits.regeneration > 0);
            (all.cloned().collect(), false)
        });
        Self { names: numbering::names(scenario), stoppers: stoppers.collect() }
    }

    /// The line of the turn that follows those of `battle`, in either of its forms.
    pub fn turn(&mut self, mut line: Vec<Value>, battle: &Battle) -> Result<Vec<Value>, String> {
        let (lineup, state) = (battle.cast().lineup(), battle.state());
        if line.first().is_some_and(Value::is_number) {
            let short = serde_json::from_value::<ShortTurn>(line.into()).ok();
            line =
                short.and_then(|it| it.effects(lineup, state)).ok_or("its line is not a turn")?;
        }
        // To lose all of one's maximum is now death, and was not.
        let room =
            |id: Id| state[id].max_hit_points.saturating_sub(state.maximum_lost(lineup, id) + 1);
        let mut rooms = Vec::new();
        for fields in line.iter_mut().filter_map(|effect| effect.get_mut("withered")) {
            if rooms.is_empty() {
                rooms.extend(lineup.ids().map(|id| u64::from(room(id))));
            }
            let room = fields["who"].as_u64().and_then(|who| rooms.get_mut(who as usize));
            if let Some((room, amount)) = room.zip(fields["amount"].as_u64()) {
                fields["amount"] = amount.min(*room).into();
                *room = room.saturating_sub(amount);
            }
        }
        self.upgraded(line)
    }

    pub fn upgraded(&mut self, effects: Vec<Value>) -> Result<Vec<Value>, String> {
        let mut upgraded = Vec::new();
        for mut effect in effects {
            let entry = effect.as_object().and_then(|it| it.iter().next());
            let subject = entry.and_then(|(_, it)| it.get("who").or(it.get("target"))?.as_u64());
            self.names.name(&mut effect)?;
            match effect.as_object().and_then(|it| it.iter().next()).zip(subject) {
                Some(((kind, fields), subject)) => {
                    self.upgrade(kind, fields.clone(), subject as usize, &mut upgraded);
                }
                None => {
                    if effect == "wave_began" {
                        self.stoppers.iter_mut().for_each(|it| it.1 = false);
                    }
                    upgraded.push(effect);
                }
            }
        }
        Ok(upgraded)
    }

    /// Adds what one effect, which has its names, has become.
    fn upgrade(&mut self, kind: &str, mut fields: Value, subject: usize, to: &mut Vec<Value>) {
        let who = fields.get("who").unwrap_or(&fields["target"]).clone();
        let of_rule = |effect: &str, rule: &str| json!({effect: {"who": who, "rule": rule}});
        for (_, field, old, new, rule) in RENAMED.into_iter().filter(|it| it.0 == kind) {
            if fields[field] == old {
                fields[field] = new.into();
                to.extend(rule.map(|rule| of_rule("rule", rule)));
            }
        }
        if let Some(spared) = fields.as_object_mut().and_then(|it| it.remove("spared")) {
            to.extend((spared == "relentless").then(|| of_rule("rule", "Relentless")));
            fields["stays_at"] = 1.into();
        }
        let (stoppers, is_stopped) = &mut self.stoppers[subject];
        let stops = |part: &Value| {
            let text = part["part"].as_str().map(EffectNames::without_count);
            let element = text.and_then(|it| it.parse::<DamagePart>().ok()?.element);
            part["amount"] != 0
                && element.is_some_and(|it| stoppers.iter().any(|own| same_name(own, &it)))
        };
        let after = match kind {
            // The stop ended with each start of a turn, and was told of only if it mattered.
            "regeneration_failed" => return,
            "turn_began" if std::mem::take(is_stopped) => Some("rule_skipped"),
            "part" if !*is_stopped && stops(&fields) => {
                *is_stopped = true;
                Some("rule_stopped")
            }
            _ => None,
        };
        to.push(json!({if kind == "withered" { "maximum_lost" } else { kind }: fields}));
        to.extend(after.map(|effect| of_rule(effect, REGENERATION)));
    }
}
