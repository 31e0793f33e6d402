//! A turn of a basic battle as one short row. Version 1 has no other kind, so this is frozen.

use serde::{Deserialize, Serialize};

use crate::domain::engine::{
    Action, Attack, Damage, Effect, Healing, Id, Lineup, Source, State, WeaponPosition,
};
use crate::domain::model::moves::BasicMove;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Verb {
    Attack,
    Prepare,
    Expose,
    Guard,
    Drink,
}

/// The actor, its verb, the target, the damage or healing, the base, what was soaked, and flags.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct BasicTurn(u8, Verb, u8, u32, u32, u32, String);

const SOURCES: [(char, Source); 4] = [
    ('v', Source::Vulnerable),
    ('o', Source::Opening),
    ('w', Source::Weapon),
    ('s', Source::Spell),
];

fn flags(attack: &Attack, damage: &Damage) -> String {
    let source = SOURCES.map(|(letter, source)| (letter, source == attack.source));
    let others = [
        ('a', attack.avoided),
        ('c', damage.critical),
        ('x', damage.weakness),
        ('g', damage.guarded),
        ('k', attack.spell_kept),
        ('r', attack.next_weapon == WeaponPosition::Raised),
    ];
    source
        .into_iter()
        .chain(others)
        .filter_map(|(letter, is_set)| is_set.then_some(letter))
        .collect()
}

impl BasicTurn {
    /// `effects` are those of one turn of a basic battle.
    pub fn of(effects: &[Effect]) -> Option<Self> {
        let (mut row, mut struck, mut blow) = (None, None, Damage::default());
        for effect in effects {
            match *effect {
                Effect::Chose { who, action } => {
                    let verb =
                        VERBS.into_iter().find(|verb| action.basic() == Some(verb.basic()))?;
                    let (actor, target) =
                        (who.0.try_into().ok()?, action.target().unwrap_or_default());
                    row =
                        Some(Self(actor, verb, target.0.try_into().ok()?, 0, 0, 0, String::new()));
                }
                Effect::Attack(attack) => struck = Some(attack),
                Effect::Damage(damage) => blow = damage,
                Effect::Healed { amount, .. } => blow.amount = amount,
                _ => {}
            }
        }
        let (Self(actor, verb, target, ..), flags) =
            (row?, struck.map(|attack| flags(&attack, &blow)));
        Some(Self(
            actor,
            verb,
            target,
            blow.amount,
            blow.base,
            blow.soaked,
            flags.unwrap_or_default(),
        ))
    }

    /// Its effects after `state`, unless it holds something that no turn does.
    pub fn effects(&self, lineup: &Lineup, state: &State) -> Option<Vec<Effect>> {
        let &Self(actor, verb, target, amount, ..) = self;
        let (who, target) = (Id(actor.into()), Id(target.into()));
        let action = Action::of_basic(verb.basic(), target);
        let mut effects = vec![Effect::TurnBegan { who }, Effect::Chose { who, action }];
        let mut wins = false;
        match verb {
            // Whoever is not there is refused as the effects are applied.
            _ if who.max(target).index() >= lineup.size() => return Some(effects),
            Verb::Attack => {
                effects.extend(self.attack(lineup, state, who, target));
                wins = amount >= state[target].toughness()
                    && state.standing(lineup[target].side) == [target];
            }
            Verb::Prepare => effects.push(Effect::Prepared { who }),
            Verb::Expose => effects.push(Effect::Exposed { who: target }),
            Verb::Guard => effects.push(Effect::Guarded { who }),
            Verb::Drink => effects.push(Effect::Healed { who, amount, by: Healing::Potion }),
        }
        effects.extend((!wins).then_some(Effect::TurnEnded));
        Some(effects)
            .filter(|effects| lineup.is_basic() && Self::of(effects).as_ref() == Some(self))
    }

    fn attack(
        &self,
        lineup: &Lineup,
        state: &State,
        actor: Id,
        target: Id,
    ) -> impl Iterator<Item = Effect> {
        let &Self(.., amount, base, soaked, ref flags) = self;
        let has = |letter: char| flags.bytes().any(|byte| char::from(byte) == letter);
        let source =
            SOURCES.into_iter().find(|(letter, _)| has(*letter)).map_or(Source::Plain, |it| it.1);
        let chance = if source == Source::Spell {
            0
        } else {
            state.avoid_chance_from::<true>(lineup, actor, target) as u8
        };
        let next_weapon = if has('r') { WeaponPosition::Raised } else { WeaponPosition::Lowered };
        let attack = Attack {
            actor,
            target,
            source,
            chance,
            edge: None,
            avoided: has('a'),
            spell_kept: has('k'),
            next_weapon,
        };
        let (critical, weakness, guarded) = (has('c'), has('x'), has('g'));
        let damage = Damage {
            actor,
            target,
            base,
            critical,
            weakness,
            guarded,
            soaked,
            amount,
            percent: 100,
            ..Damage::default()
        };
        let opening = state[target].guarding.then_some(Effect::Opening { who: target });
        [Some(Effect::Attack(attack)), opening, (!attack.avoided).then_some(Effect::Damage(damage))]
            .into_iter()
            .flatten()
    }
}

const VERBS: [Verb; 5] = [Verb::Attack, Verb::Prepare, Verb::Expose, Verb::Guard, Verb::Drink];

impl Verb {
    fn basic(self) -> BasicMove {
        match self {
            Self::Attack => BasicMove::Attack,
            Self::Prepare => BasicMove::Prepare,
            Self::Expose => BasicMove::Expose,
            Self::Guard => BasicMove::Guard,
            Self::Drink => BasicMove::Drink,
        }
    }
}
