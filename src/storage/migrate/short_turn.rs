//! A turn of a basic battle as one short row, as replays of versions 1 and 2 have it.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::domain::engine::{Id, Lineup, State};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Verb {
    Attack,
    Prepare,
    Expose,
    Guard,
    Drink,
}

/// The actor, its verb, the target, the damage or healing, the base, what was soaked, and flags.
#[derive(Deserialize)]
pub struct ShortTurn(u8, Verb, u8, u32, u32, u32, String);

const SOURCES: [(char, &str); 4] =
    [('v', "vulnerable"), ('o', "opening"), ('w', "weapon"), ('s', "spell")];

impl ShortTurn {
    /// Its effects after `state`, as a long line of version 2 has them.
    pub fn effects(&self, lineup: &Lineup, state: &State) -> Option<Vec<Value>> {
        let &Self(who, verb, target, amount, ..) = self;
        let (actor, victim) = (Id(who.into()), Id(target.into()));
        if actor.max(victim).index() >= lineup.size() {
            return None;
        }
        let (action, done) = match verb {
            Verb::Attack => (json!({"attack": target}), self.attack(lineup, state, actor, victim)),
            Verb::Prepare => (json!("prepare"), vec![json!({"prepared": {"who": who}})]),
            Verb::Expose => (json!({"expose": target}), vec![json!({"exposed": {"who": target}})]),
            Verb::Guard => (json!("guard"), vec![json!({"guarded": {"who": who}})]),
            Verb::Drink => {
                let healed = json!({"healed": {"who": who, "amount": amount, "by": "potion"}});
                (json!("drink"), vec![healed])
            }
        };
        let wins = matches!(verb, Verb::Attack)
            && amount >= state[victim].toughness()
            && state.standing(lineup[victim].side) == [victim];
        let start =
            [json!({"turn_began": {"who": who}}), json!({"chose": {"who": who, "action": action}})];
        Some(start.into_iter().chain(done).chain((!wins).then(|| json!("turn_ended"))).collect())
    }

    fn attack(&self, lineup: &Lineup, state: &State, actor: Id, target: Id) -> Vec<Value> {
        let &Self(.., amount, base, soaked, ref flags) = self;
        let has = |letter: char| flags.contains(letter);
        let source = SOURCES.into_iter().find(|it| has(it.0)).map_or("plain", |it| it.1);
        let chance =
            if has('s') { 0 } else { state.avoid_chance_from::<true>(lineup, actor, target) };
        let attack = json!({"attack": {
            "actor": actor, "target": target, "source": source, "chance": chance,
            "avoided": has('a'), "spell_kept": has('k'),
            "next_weapon": if has('r') { "raised" } else { "lowered" },
        }});
        let opening = state[target].guarding.then(|| json!({"opening": {"who": target}}));
        let damage = json!({"damage": {
            "actor": actor, "target": target, "base": base, "power": 0, "percent": 100,
            "critical": has('c'), "weakness": has('x'), "guarded": has('g'),
            "soaked": soaked, "amount": amount,
        }});
        [Some(attack), opening, (!has('a')).then_some(damage)].into_iter().flatten().collect()
    }
}
