//! The effects of a rolled move, as entries.

use super::clerk::{Clerk, Done};
use super::rehearsal::Rehearsal;
use super::situation::{Awaited, Lingering, NoteKind, Saving, Threat};
use super::wounds::Wound;
use crate::domain::engine::{Attack, AttackResult, Effect, Ending, Id, SavePurpose, SaveResult};
use crate::domain::model::moves::MoveSpec;

impl Clerk {
    /// Enters what happens if every save is `failed`. What follows a save waits for its roll.
    pub fn enter_effects(
        &mut self,
        rehearsal: &Rehearsal,
        (maker, step): (Id, &MoveSpec),
        failed: &[Effect],
        made: &[Effect],
    ) -> Done {
        let (lineup, name) = (rehearsal.lineup(), step.name());
        let Some(source) = rehearsal.seat(maker) else { return Ok(()) };
        let (mut wound, mut threats) = (Wound::default(), Vec::<(usize, Threat)>::new());
        for effect in failed.iter().filter(|it| it.striker().is_none_or(|it| it == maker)) {
            let Some((id, who)) = effect.subject().and_then(|id| Some((id, rehearsal.seat(id)?)))
            else {
                continue;
            };
            let threat = threats.iter_mut().rfind(|it| it.0 == who).map(|it| &mut it.1);
            let (target, is_present) =
                (self.name(who).to_owned(), self.of(who).presence.is_present());
            match (*effect, threat) {
                _ if !is_present => {}
                (Effect::AttackRoll(roll), _) => {
                    wound.is_critical = roll.result == AttackResult::Critical;
                    let (mark, verb) = match roll.result.lands() {
                        true if wound.is_critical => (NoteKind::Hit, "critically hits"),
                        true => (NoteKind::Hit, "hits"),
                        false => (NoteKind::Miss, "misses"),
                    };
                    let (total, needed) = (roll.total(), roll.needed);
                    self.note(
                        mark,
                        source,
                        format!("{verb} {target} with {name} ({total} against {needed})."),
                    );
                }
                (
                    Effect::Attack(Attack { avoided: true, .. })
                    | Effect::AvoidRoll { avoided: true, .. },
                    _,
                ) => {
                    self.note(NoteKind::Miss, source, format!("misses {target} with {name}."));
                }
                (Effect::Save(roll), _)
                    if matches!(roll.purpose, SavePurpose::Move | SavePurpose::Rider)
                        && roll.result != SaveResult::Helpless =>
                {
                    let save = lineup.tables().saves.all()[usize::from(roll.save)].clone();
                    let is_it = |it: &&Effect| matches!(it, Effect::Save(it) if (it.who, it.purpose) == (id, roll.purpose));
                    let after = made.iter().skip_while(|it| !is_it(it));
                    let damage = after.map(|it| match it {
                        Effect::Damage(it) if (it.actor, it.target) == (maker, id) => it.amount,
                        _ => 0,
                    });
                    threats.push((
                        who,
                        Threat {
                            name: name.to_owned(),
                            save: Saving(save, roll.needed.unsigned_abs()),
                            damage: 0,
                            damage_if_saved: damage.sum(),
                            elements: Vec::new(),
                            conditions: Vec::new(),
                        },
                    ));
                }
                (Effect::Part(part), _) => {
                    let element = lineup.tables().parts[part.part as usize].element.clone();
                    wound.elements.extend(element.filter(|it| !wound.elements.contains(it)));
                }
                (Effect::Damage(damage), Some(threat)) => {
                    threat.damage += damage.amount;
                    threat.elements = std::mem::take(&mut wound).elements;
                }
                (Effect::Damage(damage), None) => {
                    self.hurt(who, &Wound { amount: damage.amount, ..std::mem::take(&mut wound) })?;
                }
                (Effect::Inflicted { condition, turns, until, .. }, threat) => {
                    let name = lineup.condition(condition).row.name();
                    let given = self.as_inflicted(name, step, source).unwrap_or(Lingering {
                        turns: (turns > 0).then_some(turns.into()),
                        until,
                        source: Some(source),
                        ..Lingering::named(name)
                    });
                    match threat {
                        Some(threat) => threat.conditions.push(given),
                        None => self.inflict(who, given)?,
                    }
                }
                (Effect::Healed { amount: amount @ 1.., .. }, _) => self.heal(who, amount)?,
                (Effect::MaximumLost { amount, .. }, None) => {
                    self.set_maximum(who, self.of(who).maximum.saturating_sub(amount).max(1));
                }
                (Effect::Warded { amount, .. }, _) => {
                    self.set_ward(who, amount.max(self.of(who).ward))
                }
                (Effect::ConditionEnded { condition, by: Ending::Cure, .. }, _) => {
                    self.end_condition(who, lineup.condition(condition).row.name(), "cured");
                }
                _ => {}
            }
        }
        threats.into_iter().for_each(|(who, threat)| self.ask(who, Awaited::Threat(threat)));
        Ok(())
    }

    pub fn set_ward(&mut self, who: usize, ward: u32) {
        self.of_mut(who).ward = ward;
        self.note(NoteKind::Heal, who, format!("has {ward} temporary hit points."));
    }
}
