//! What each effect does to the figure that it happens to.

use super::delivery;
use crate::domain::battle::{Cast, Change};
use crate::domain::engine::{
    AttackResult, Effect, Ending, Id, Life, SavePurpose, Source, conditions_in,
};
use crate::view::{Beat, Delivery, Element, Impact, Number, Reaction, Text, Tone};

/// More would hide the figure.
const MOST_WORDS: usize = 2;

/// The impact of `beat` on `who`, which is `reaction` unless it has one already.
fn on(beat: &mut Beat, who: Id, reaction: Reaction) -> &mut Impact {
    let (target, word) = (who.index(), Text::default());
    let place = beat.impacts.iter().position(|it| it.target == target).unwrap_or_else(|| {
        beat.impacts.push(Impact {
            target,
            reaction,
            breaks_armor: false,
            falls: false,
            number: None,
            word,
        });
        beat.impacts.len() - 1
    });
    &mut beat.impacts[place]
}

fn say(impact: &mut Impact, tone: Tone, word: &str) {
    if impact.word.0.len() < MOST_WORDS {
        let joint = if impact.word.is_empty() { "" } else { ", " };
        impact.word = std::mem::take(&mut impact.word).then(tone, format!("{joint}{word}"));
    }
}

fn wound(impact: &mut Impact, element: Element, amount: u32, change: &Change) {
    impact.number = Some(match impact.number {
        Some((tone, Number::Lost(earlier))) => (tone, Number::Lost(earlier.saturating_add(amount))),
        _ => (Tone::Of(element), Number::Lost(amount)),
    });
    impact.falls = !change.after.stands();
    if change.before.durability > 0 && change.after.durability == 0 {
        impact.breaks_armor = true;
        say(impact, Tone::Armor, "armor breaks");
    }
}

/// Adds what `change` shows to `beat`.
pub fn note(beat: &mut Beat, cast: &Cast, change: &Change) {
    let Some(who) = change.effect.subject() else { return };
    let name = |condition| cast.lineup().condition(condition).row.name();
    let glow =
        |beat: &mut Beat, tone, word: &str| say(on(beat, who, Reaction::Glow(tone)), tone, word);
    let miss = |beat: &mut Beat, reaction, word| say(on(beat, who, reaction), Tone::Muted, word);
    match change.effect {
        Effect::Attack(attack) => {
            let weapon = cast[attack.actor].creature().and_then(|it| it.weapon());
            match (attack.source, weapon) {
                (Source::Spell, _) => beat.title = Text::new(Tone::Magic, "Spell"),
                (Source::Weapon, Some(weapon)) => {
                    beat.title = Text::new(Tone::Strong, weapon.name())
                }
                _ => {}
            }
            if attack.avoided {
                miss(beat, Reaction::Sidestep, "miss");
            }
        }
        Effect::AvoidRoll { avoided: true, .. } => miss(beat, Reaction::Sidestep, "miss"),
        Effect::AttackRoll(roll) => match roll.result {
            AttackResult::Miss => miss(beat, Reaction::Sidestep, "miss"),
            AttackResult::Turned => miss(beat, Reaction::Block, "turned aside"),
            AttackResult::Critical => say(on(beat, who, Reaction::Reel), Tone::Accent, "critical"),
            AttackResult::Hit => {}
        },
        Effect::Save(roll) if roll.result.passes() => match roll.purpose {
            SavePurpose::Move => miss(beat, Reaction::Sidestep, "saves"),
            SavePurpose::Rider => miss(beat, Reaction::Block, "saves"),
            _ => {}
        },
        Effect::Part(part) if beat.delivery != Delivery::Unseen => match () {
            () if part.immune => miss(beat, Reaction::Block, "immune"),
            () if part.resisted => miss(beat, Reaction::Block, "resists"),
            () if part.doubled => say(on(beat, who, Reaction::Flinch), Tone::Accent, "weakness"),
            () => {}
        },
        Effect::Damage(damage) => {
            let weakness =
                cast[who].creature().and_then(|it| it.weakness()).filter(|_| damage.weakness);
            beat.element = weakness.map_or(beat.element, delivery::element);
            let is_blocked =
                damage.guarded || change.after.toughness() == change.before.toughness();
            let reaction = match (damage.critical, is_blocked) {
                (true, _) => Reaction::Reel,
                (false, true) => Reaction::Block,
                (false, false) => Reaction::Flinch,
            };
            let (element, impact) = (beat.element, on(beat, who, reaction));
            let words = [
                (damage.critical, Tone::Accent, "critical"),
                (damage.weakness, Tone::Accent, "weakness"),
                (damage.guarded, Tone::Armor, "guarded"),
                (change.after.ward < change.before.ward, Tone::Magic, "ward"),
            ];
            words.into_iter().filter(|it| it.0).for_each(|(_, tone, word)| say(impact, tone, word));
            wound(impact, element, damage.amount, change);
        }
        Effect::Harm { amount, .. } => {
            let conditions = conditions_in(change.before.conditions);
            let cause =
                conditions.map(|id| cast.lineup().condition(id)).find(|it| it.harm.is_some());
            let cause = cause.map_or("harm", |it| it.row.name());
            beat.element = delivery::element(cause);
            let (element, impact) = (beat.element, on(beat, who, Reaction::Flinch));
            say(impact, Tone::Warning, cause);
            wound(impact, element, amount, change);
        }
        Effect::Healed { amount, .. } => {
            on(beat, who, Reaction::Glow(Tone::Good))
                .number
                .get_or_insert((Tone::Good, Number::Gained(amount)));
        }
        Effect::Warded { amount, .. } => glow(beat, Tone::Magic, &format!("ward {amount}")),
        Effect::Inflicted { condition, .. } => glow(beat, Tone::Warning, name(condition)),
        Effect::Immune { .. } => miss(beat, Reaction::Block, "immune"),
        Effect::ConditionEnded { condition, by: Ending::Cure, .. } => {
            glow(beat, Tone::Good, &format!("not {}", name(condition)));
        }
        Effect::Gained { pool, points: points @ 1.., .. } => {
            let pool = &cast.lineup()[who].kit.pools[usize::from(pool)];
            glow(beat, Tone::Magic, &format!("+{points} {}", pool.name));
        }
        Effect::Rule { rule, .. } if cast.lineup()[who].rule(rule).row.has_a_price() => {
            let reaction = if beat.actor == who.index() {
                Reaction::Glow(Tone::Magic)
            } else {
                Reaction::Block
            };
            say(on(beat, who, reaction), Tone::Magic, &cast.lineup()[who].rule(rule).name);
        }
        Effect::Cancelled { .. } => glow(beat, Tone::Muted, "comes to nothing"),
        Effect::ActsAgain { .. } => glow(beat, Tone::Accent, "acts again"),
        Effect::Prepared { .. } => glow(beat, Tone::Magic, "spell ready"),
        Effect::Exposed { .. } => glow(beat, Tone::Warning, "exposed"),
        Effect::Guarded { .. } => glow(beat, Tone::Armor, "guard"),
        Effect::TurnLost { .. } => glow(beat, Tone::Muted, "loses its turn"),
        Effect::DeathSave { .. } => match change.after.life {
            Life::Standing => glow(beat, Tone::Good, "rises"),
            Life::Stable => glow(beat, Tone::Good, "stable"),
            Life::Dead => glow(beat, Tone::Bad, "dies"),
            _ if change.after.death_saves_failed > change.before.death_saves_failed => {
                glow(beat, Tone::Bad, "slips");
            }
            _ => glow(beat, Tone::Good, "holds on"),
        },
        _ => {}
    }
}
