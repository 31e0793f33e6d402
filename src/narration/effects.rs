//! The sentence of each effect that stands by itself.

use super::cast::{arrivals, order_of_turns};
use super::explain::{is_a_state, pool_points};
use super::field;
use super::line::{Kind, Line, Role};
use crate::domain::battle::{Cast, Change};
use crate::domain::engine::{Action, Conditions, Effect, Ending, Healing, Id, Life, conditions_in};
use crate::domain::model::moves::{EndsOn, Until};
use crate::domain::model::scenario::Side;
use crate::domain::model::wave::Rest;
use crate::domain::text::counted;

/// `poisoned and prone`.
pub fn condition_names(cast: &Cast, conditions: Conditions) -> String {
    let names: Vec<&str> =
        conditions_in(conditions).map(|it| cast.lineup().condition(it).row.name()).collect();
    names.join(" and ")
}

/// `change` is one of `all` those of a turn in `wave`. `causes` are the rules that led to it.
pub fn sentences(
    cast: &Cast,
    change: &Change,
    all: &[Change],
    wave: u8,
    causes: &[String],
) -> Vec<Line> {
    match change.effect {
        Effect::WaveBegan if wave > 0 => {
            let rest = match cast.lineup().wave(wave).rest {
                Rest::None => "with no rest",
                Rest::Short => "after a short rest",
                Rest::Long => "after a long rest",
            };
            let heading =
                format!("Wave {} of {} comes, {rest}.", wave + 1, cast.lineup().wave_count());
            let foes = cast.lineup().present(Side::Foes, wave).map(Id);
            let foes = foes.filter(|id| cast.lineup()[*id].footing.reserve.is_none());
            [Line::new(Kind::Wave, None).say(heading)]
                .into_iter()
                .chain(arrivals(cast, foes, all))
                .collect()
        }
        Effect::Ordered { leader } => field::circumstances(cast, wave)
            .into_iter()
            .chain([order_of_turns(cast, wave, leader, all)])
            .collect(),
        _ => sentence(cast, change, all, causes)
            .or_else(|| field::sentence(cast, change))
            .into_iter()
            .collect(),
    }
}

fn sentence(cast: &Cast, change: &Change, all: &[Change], causes: &[String]) -> Option<Line> {
    let (lineup, who, Change { before, after, .. }) =
        (cast.lineup(), change.effect.subject()?, change);
    let line = |kind| Line::new(kind, None).name(cast, who);
    let condition = |it: u8| condition_names(cast, 1 << it);
    Some(match change.effect {
        Effect::Chose { action: Action::Wait, .. } => line(Kind::Miss).say(" waits."),
        Effect::Chose { action: Action::BreakThrough, .. } => {
            line(Kind::Shift).say(" breaks through the line.")
        }
        Effect::Cancelled { .. } => {
            let earlier = all.iter().take_while(|it| !std::ptr::eq(*it, change));
            let begun = earlier.filter_map(|it| match it.effect {
                Effect::Chose { who: own, action: Action::Own { index: slot, .. } }
                | Effect::Reacted { who: own, slot } => (own == who).then_some(slot),
                _ => None,
            });
            let name = begun.last().map_or("move", |slot| &lineup[who].own_move(slot).name);
            line(Kind::Miss).say(format!("'s {name} comes to nothing")).because(causes).say(".")
        }
        Effect::ActsAgain { .. } => line(Kind::Move).say(" acts again").because(causes).say("."),
        Effect::Prepared { .. } => line(Kind::Prepare).say(" prepares a spell."),
        Effect::Guarded { .. } => line(Kind::Guard).say(" guards, and waits for an opening."),
        Effect::Exposed { .. } => {
            let chooser = all.iter().find(|it| matches!(it.effect, Effect::Chose { .. }));
            let line = Line::new(Kind::Expose, None)
                .name(cast, chooser.and_then(|it| it.effect.subject()).unwrap_or(who));
            line.say(" exposes ").name(cast, who).say(", which is now vulnerable.")
        }
        Effect::Healed { amount, by, .. } => {
            let (kind, verb) = match by {
                Healing::Potion => (Kind::Drink, " drinks a potion for "),
                Healing::Move | Healing::Rule if before.is_down() && after.stands() => {
                    (Kind::Heal, " gets up, healed for ")
                }
                Healing::Move => (Kind::Heal, " is healed for "),
                Healing::Drain => (Kind::Heal, " drains "),
                Healing::Rule => (Kind::Heal, " regains "),
            };
            line(kind)
                .say(verb)
                .with(Role::Healing, format!("+{amount}"))
                .because(causes)
                .say(format!(". Now at {}.", after.hit_points))
        }
        Effect::RuleSkipped { rule, .. } => line(Kind::Condition)
            .say("'s ")
            .with(Role::Move, &lineup[who].rule(rule).name)
            .say(" fails this time."),
        Effect::Warded { amount, .. } if amount < before.ward => line(Kind::Guard)
            .say(format!(" keeps its ward of {} over one of {amount}.", before.ward)),
        Effect::Warded { amount, .. } => {
            line(Kind::Guard).say(" gains a ward of ").with(Role::Healing, amount).say(".")
        }
        Effect::Inflicted { condition: it, turns, until_save, held_by, until, .. } => {
            let tables = lineup.tables();
            let save = tables.repeated_saves.get(usize::from(until_save).wrapping_sub(1));
            let notes = [
                (change.stacks > 1).then(|| counted(change.stacks, "stack")),
                (turns > 0).then(|| format!("for {}", counted(turns, "turn"))),
                save.map(|it| {
                    format!(
                        "until a {} save of {}",
                        tables.saves.all()[usize::from(it.save)],
                        it.needed
                    )
                }),
                until.map(|until| match until {
                    Until::NextTurn | Until::EndOfNextTurn => "for a round".into(),
                    Until::EndOfTurn => "for this turn".into(),
                }),
                held_by.map(|id| format!("while {} concentrates", cast[id].name)),
            ];
            let notes: Vec<String> = notes.into_iter().flatten().collect();
            line(Kind::Condition)
                .say(if is_a_state(&condition(it)) { " is " } else { " gains " })
                .with(Role::Move, condition(it))
                .because(&notes)
                .say(match () {
                    () if after.life == Life::Out => ", and is out of the battle.",
                    () if before.aloft && !after.aloft => ", and falls from the air.",
                    () => ".",
                })
        }
        Effect::MaximumLost { amount, .. } => line(Kind::Condition)
            .say(format!(" cannot regain {} until a long rest.", counted(amount, "hit point"))),
        Effect::Immune { condition: it, .. } => {
            let being = if is_a_state(&condition(it)) { "being " } else { "" };
            line(Kind::Miss)
                .say(format!(" is immune to {being}{}", condition(it)))
                .because(if causes == [condition(it)] { &[] } else { causes })
                .say(".")
        }
        Effect::ConditionEnded { condition: it, by, .. } => {
            let why = match (by, lineup.condition(it).row.ends_on) {
                (Ending::Time, _) => Some("worn off"),
                (Ending::Save, _) => Some("shaken off"),
                (Ending::Cure, _) => Some("cured"),
                (Ending::Spent, Some(EndsOn::Attacking)) => Some("it attacked"),
                (Ending::Spent, Some(EndsOn::Attacked)) => Some("it was attacked"),
                (Ending::Spent, Some(EndsOn::Damaged)) => Some("it was hurt"),
                (Ending::Spent, None) => None,
                (Ending::Concentration, _) => Some("concentration ended"),
                (Ending::Release, _) => Some("let go"),
                (Ending::Worsening, _) => Some("it has worsened"),
            };
            let (name, why) = (condition(it), Vec::from_iter(why.map(String::from)));
            let why = if causes.iter().all(|cause| *cause == name) { &why } else { causes };
            let line = match is_a_state(&name) {
                true => line(Kind::Condition).say(" is no longer ").with(Role::Move, name),
                false => line(Kind::Condition).say("'s ").with(Role::Move, name).say(" ends"),
            };
            line.because(why).say(".")
        }
        Effect::TurnLost { .. } => {
            let state = match condition_names(cast, after.conditions & lineup.sets().loses_turn) {
                names if names.is_empty() => "is surprised".into(),
                names if is_a_state(&names) => format!("is {names}"),
                names => format!("has {names}"),
            };
            line(Kind::Condition).say(format!(" {state}, and loses its turn."))
        }
        Effect::DeathSave { die, .. } => death_save(line, die, change),
        Effect::Gained { pool, points: points @ 1.., .. } => line(Kind::Prepare).say(format!(
            " regains {}.",
            pool_points(points.into(), &lineup[who].kit.pools[usize::from(pool)].name)
        )),
        Effect::Recharge { slot, die, ready, .. } => {
            let own = lineup[who].own_move(slot);
            let line = line(if ready { Kind::Prepare } else { Kind::Miss })
                .say("'s ")
                .with(Role::Move, &own.name);
            let roll = format!("d6 {die} against {}", own.recharge.map_or(0, |(_, least)| least));
            line.say(if ready { " is ready again" } else { " does not recharge" })
                // A rule readies it with no roll.
                .because((die > 0).then_some(roll).as_slice())
                .say(".")
        }
        _ => return None,
    })
}

fn death_save(line: impl Fn(Kind) -> Line, die: u8, Change { before, after, .. }: &Change) -> Line {
    let roll = [format!("d20 {die} against 10")];
    let count =
        format!(": {} passed, {} failed.", after.death_saves_passed, after.death_saves_failed);
    match after.life {
        Life::Standing => line(Kind::Heal)
            .say(" rolls a 20 on a death save, and gets up with ")
            .with(Role::Healing, 1)
            .say(" hit point."),
        Life::Dead => line(Kind::Kill)
            .say(" fails a last death save")
            .because(&roll)
            .say(", and ")
            .with(Role::Death, "dies."),
        Life::Stable => line(Kind::Down)
            .say(" passes a third death save")
            .because(&roll)
            .say(", and is stable."),
        _ if after.death_saves_passed > before.death_saves_passed => {
            line(Kind::Down).say(" passes a death save").because(&roll).say(count)
        }
        _ => line(Kind::Down).say(" fails a death save").because(&roll).say(count),
    }
}
