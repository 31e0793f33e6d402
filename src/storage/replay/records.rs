//! A replay's lines, apart from the domain's types so that those can change.

use serde::{Deserialize, Serialize};

use super::TURN_LIMIT;
use crate::domain::battle::Battle;
use crate::domain::engine::{Attack, Deed, Event, Id, Outcome, Source, WeaponPosition};
use crate::domain::scenario::Side;
use crate::domain::text::{check_label, grouped};

pub const VERSION: i64 = 1;
const FORMAT: &str = "skirmish replay";

/// What the first line of every version has.
#[derive(Deserialize)]
pub struct Preamble {
    format: String,
    version: i64,
}

impl Preamble {
    pub fn version_in(line: &str) -> Option<i64> {
        let preamble: Self = serde_json::from_str(line).ok()?;
        (preamble.format == FORMAT).then_some(preamble.version)
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(remote = "Side", rename_all = "lowercase")]
enum SideWord {
    Party,
    Foes,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct SideRecord(#[serde(with = "SideWord")] pub Side);

/// The first line: enough to list a replay, and to know how many lines follow.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    format: String,
    version: i64,
    pub title: String,
    pub seed: u64,
    pub turns: usize,
    pub(super) reseeds: usize,
    outcome: Option<OutcomeRecord>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct OutcomeRecord {
    winner: Option<SideRecord>,
    rounds: u32,
}

impl Header {
    pub(super) fn of(battle: &Battle) -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            title: battle.cast().scenario().name().to_owned(),
            seed: battle.seed(),
            turns: battle.turn_count(),
            reseeds: battle.reseeds().len(),
            outcome: battle.outcome().map(|Outcome { winner, rounds }| OutcomeRecord {
                winner: winner.map(SideRecord),
                rounds,
            }),
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let OutcomeRecord { winner, rounds } = self.outcome?;
        Some(Outcome { winner: winner.map(|side| side.0), rounds })
    }

    pub(super) fn check(&self) -> Result<(), String> {
        if self.turns > TURN_LIMIT || self.reseeds > TURN_LIMIT + 1 {
            return Err(format!("no battle has more than {} turns", grouped(TURN_LIMIT as u64)));
        }
        check_label(&self.title).map_err(|error| format!("its title {error}"))
    }
}

/// The turn after which the seed changes, and the new seed.
#[derive(Serialize, Deserialize)]
pub struct ReseedRecord(pub usize, pub u64);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Footer {
    pub checksum: String,
}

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
pub struct TurnRecord(u8, Verb, u8, u32, u32, u32, String);

const SOURCES: [(char, Source); 4] = [
    ('v', Source::Vulnerable),
    ('o', Source::Opening),
    ('w', Source::Weapon),
    ('s', Source::Spell),
];

fn flags(attack: &Attack) -> String {
    let source = SOURCES.map(|(letter, source)| (letter, source == attack.source));
    let others = [
        ('a', attack.avoided),
        ('c', attack.critical),
        ('x', attack.weakness),
        ('g', attack.guarded),
        ('k', attack.spell_kept),
        ('r', attack.next_weapon == WeaponPosition::Raised),
    ];
    source
        .into_iter()
        .chain(others)
        .filter_map(|(letter, is_set)| is_set.then_some(letter))
        .collect()
}

impl TurnRecord {
    pub fn of(event: &Event) -> Self {
        let actor = event.actor.0;
        let plain = |verb, target, amount| Self(actor, verb, target, amount, 0, 0, String::new());
        match event.deed {
            Deed::Attack(attack @ Attack { target, damage, base, soaked, .. }) => {
                Self(actor, Verb::Attack, target.0, damage, base, soaked, flags(&attack))
            }
            Deed::Prepare => plain(Verb::Prepare, 0, 0),
            Deed::Expose { target } => plain(Verb::Expose, target.0, 0),
            Deed::Guard => plain(Verb::Guard, 0, 0),
            Deed::Drink { healed } => plain(Verb::Drink, 0, healed),
        }
    }

    /// The event, unless this holds something that no event does.
    pub fn event(&self) -> Option<Event> {
        let &Self(actor, verb, target, amount, base, soaked, ref flags) = self;
        let has = |letter: char| flags.bytes().any(|byte| char::from(byte) == letter);
        let source = SOURCES.into_iter().find(|(letter, _)| has(*letter));
        let deed = match verb {
            Verb::Attack => Deed::Attack(Attack {
                target: Id(target),
                source: source.map_or(Source::Plain, |(_, source)| source),
                avoided: has('a'),
                base,
                critical: has('c'),
                weakness: has('x'),
                guarded: has('g'),
                soaked,
                damage: amount,
                spell_kept: has('k'),
                next_weapon: if has('r') {
                    WeaponPosition::Raised
                } else {
                    WeaponPosition::Lowered
                },
            }),
            Verb::Prepare => Deed::Prepare,
            Verb::Expose => Deed::Expose { target: Id(target) },
            Verb::Guard => Deed::Guard,
            Verb::Drink => Deed::Drink { healed: amount },
        };
        Some(Event { actor: Id(actor), deed }).filter(|event| Self::of(event) == *self)
    }
}
