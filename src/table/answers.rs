//! The rolls that are due: how each is asked for, and what its answer does.

use super::clerk::{Clerk, Done};
use super::situation::{Awaited, Due, Lingering, NoteKind, Presence, Saving, Standing, Threat};
use super::wounds::Wound;
use crate::domain::chance::Chance;
use crate::domain::dice::Dice;
use crate::domain::model::moves::DamagePart;
use crate::domain::model::rules::{Deed, Moment, Rule, Verb};
use crate::domain::text::same_name;

const DEATH_SAVE_NEEDED: i32 = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    /// What was rolled.
    Number(i32),
    Yes,
    No,
    /// A failed save is made good, by a rule such as a legendary resistance.
    Resist,
    Skip,
}

impl Awaited {
    fn save(&self) -> Option<&Saving> {
        match self {
            Self::Concentration(save) | Self::ShakeOff { save, .. } => Some(save),
            Self::Threat(Threat { save, .. }) => Some(save),
            Self::StayUp { save, .. } => save.as_ref(),
            _ => None,
        }
    }
}

impl Threat {
    fn stakes(&self) -> String {
        let damage =
            (self.damage > 0).then(|| format!("{} {}", self.damage, self.elements.join(" and ")));
        let names = self.conditions.iter().map(|it| it.name.clone());
        let stakes = Vec::from_iter(damage.map(|it| it.trim().to_owned()).into_iter().chain(names));
        match (stakes.join(" and "), self.damage_if_saved) {
            (stakes, _) if stakes.is_empty() => stakes,
            (stakes, 0) => format!(", or {stakes}"),
            (stakes, less) => format!(", or {stakes} ({less} if made)"),
        }
    }
}

impl Clerk {
    fn resistance(&self, due: &Due) -> Option<Rule> {
        due.roll.save()?;
        let mut rules = self.rules_at(due.who, Moment::WouldFailSave).into_iter();
        rules.find(|rule| rule.deeds.contains(&Deed::Verb(Verb::Succeed)))
    }

    /// What is asked, after the name of the one who rolls, and how to answer.
    pub fn question(&self, due: &Due) -> (String, String) {
        let traits = self.seats[due.who].member.traits();
        let save = |Saving(name, needed): &Saving| {
            let own = traits.saves.iter().find(|it| same_name(&it.0, name));
            format!("{name} save ({:+}) of {needed}", own.map_or(0, |it| it.1))
        };
        let spell = self.of(due.who).concentration.as_deref().unwrap_or_default();
        let asked = match &due.roll {
            Awaited::Initiative => format!("initiative ({:+})", traits.initiative),
            Awaited::DeathSave => "death save".into(),
            Awaited::Concentration(it) => format!("{} to keep up {spell}", save(it)),
            Awaited::ShakeOff { condition, save: it } => format!("{} to end {condition}", save(it)),
            Awaited::Recharge { supply, least } => format!("{supply} recharges on {least} or more"),
            Awaited::Harm { condition, damage } => format!("{damage} from being {condition}"),
            Awaited::Healing { rule, dice } => format!("{rule} gives back {dice}"),
            Awaited::StayUp { rule, save: Some(it), .. } => {
                format!("{} to stay up by {rule}", save(it))
            }
            Awaited::StayUp { rule, .. } => format!("stays up by {rule}"),
            Awaited::Threat(it) => format!("{} against {}{}", save(&it.save), it.name, it.stakes()),
        };
        let how = match &due.roll {
            Awaited::Initiative => "its total, or roll",
            Awaited::DeathSave | Awaited::Recharge { .. } => "the die, or y, n, roll, skip",
            Awaited::Harm { .. } | Awaited::Healing { .. } => "the amount, or y, n, roll",
            Awaited::StayUp { save: None, .. } => "y or n",
            _ if self.resistance(due).is_some() => "its total, or y, n, roll, resist, skip",
            _ => "its total, or y, n, roll, skip",
        };
        (asked, how.into())
    }

    /// Drops those that events have overtaken.
    pub fn drop_idle_dues(&mut self) {
        let is_idle = |due: &Due| {
            let standing = self.of(due.who);
            let bears = |name| standing.conditions.iter().any(|it| same_name(&it.name, name));
            match &due.roll {
                Awaited::StayUp { .. } => {
                    !matches!(standing.presence, Presence::Down | Presence::Dead)
                }
                Awaited::Initiative => standing.presence == Presence::Removed,
                _ if !standing.presence.is_present() => true,
                Awaited::DeathSave => standing.presence != Presence::Down,
                Awaited::Concentration(_) => standing.concentration.is_none(),
                Awaited::ShakeOff { condition, .. } | Awaited::Harm { condition, .. } => {
                    !bears(condition)
                }
                Awaited::Recharge { supply, .. } => standing.spent_of(supply) == 0,
                Awaited::Healing { .. } => standing.presence != Presence::Stands,
                Awaited::Threat(_) => false,
            }
        };
        self.now.dues = self.now.dues.iter().filter(|due| !is_idle(due)).cloned().collect();
    }

    /// Rolls the one at `place` with the table's own dice.
    pub fn roll_due(&mut self, place: usize) -> Done {
        let Due { who, roll } = self.now.dues[place].clone();
        let mut die = |sides| self.roller().below(sides) as i32 + 1;
        let number = match (&roll, roll.save()) {
            (_, Some(save)) => self.roll_save(who, save)?,
            (Awaited::Initiative, _) => die(20) + self.seats[who].member.traits().initiative,
            (Awaited::DeathSave, _) => die(20),
            (Awaited::Recharge { .. }, _) => die(6),
            _ => return self.answer(place, Answer::Yes),
        };
        self.answer(place, Answer::Number(number))
    }

    pub fn answer(&mut self, place: usize, answer: Answer) -> Done {
        let due = self.now.dues.remove(place);
        let (who, (asked, how)) = (due.who, self.question(&due));
        let misfit = || format!("For {}'s {asked}, type {how}.", self.name(who));
        let reaches = |needed: i32| match answer {
            Answer::Number(number) => number >= needed,
            _ => matches!(answer, Answer::Yes | Answer::Resist),
        };
        let rolled =
            if let Answer::Number(it) = answer { format!(" ({it})") } else { String::new() };
        match (&due.roll, answer) {
            (Awaited::Initiative, Answer::Number(total)) => {
                self.set_initiative(who, total);
                self.note(NoteKind::Plain, who, format!("has initiative {total}."));
            }
            (Awaited::Initiative, _) => return Err(misfit()),
            (Awaited::StayUp { .. }, Answer::Skip) => self.set_presence(who, self.of(who).presence),
            (_, Answer::Skip) | (Awaited::Harm { .. } | Awaited::Healing { .. }, Answer::No) => {
                self.note(NoteKind::Miss, who, format!("skips: {asked}."));
            }
            (_, Answer::Resist) if self.resistance(&due).is_none() => return Err(misfit()),
            (Awaited::DeathSave, Answer::Number(..=0 | 21..))
            | (Awaited::Recharge { .. }, Answer::Number(..=0 | 7..))
            | (Awaited::Harm { .. } | Awaited::Healing { .. }, Answer::Number(..0))
            | (Awaited::StayUp { save: None, .. }, Answer::Number(_)) => return Err(misfit()),
            (Awaited::DeathSave, Answer::Number(20)) => {
                self.note(NoteKind::Save, who, "rolls a 20 for its death save.");
                self.heal(who, 1)?;
            }
            (Awaited::DeathSave, _) => {
                let passes = reaches(DEATH_SAVE_NEEDED);
                let failed = u32::from(!passes) + u32::from(answer == Answer::Number(1));
                self.now.clock.has_acted |= self.now.clock.turn == Some(who);
                self.count_death_saves(who, failed, passes.into());
            }
            (Awaited::Recharge { supply, least }, _) => {
                let is_ready = reaches(*least as i32);
                self.of_mut(who).set_spent(supply, (!is_ready).into());
                let verb = if is_ready { "recharges" } else { "does not recharge" };
                self.note(NoteKind::Plain, who, format!("{verb} {supply}{rolled}."));
            }
            (Awaited::Harm { condition, damage }, _) => {
                self.harm(who, condition, damage, answer)?
            }
            (Awaited::Healing { dice, .. }, _) => {
                let amount = self.amount(answer, &dice.parse().unwrap_or_default());
                self.heal(who, amount)?;
            }
            (roll, _) => {
                let passes = reaches(roll.save().map_or(0, |save| save.1 as i32));
                if let Some(rule) = self.resistance(&due).filter(|_| answer == Answer::Resist) {
                    self.pay_for_rule(who, &rule, None)?;
                }
                if let Some(Saving(name, needed)) = roll.save() {
                    let verb = if passes { "makes" } else { "fails" };
                    self.note(
                        NoteKind::Save,
                        who,
                        format!("{verb} its {name} save of {needed}{rolled}."),
                    );
                }
                self.after_save(who, due.roll, passes)?;
            }
        }
        Ok(())
    }

    fn amount(&mut self, answer: Answer, dice: &Dice) -> u32 {
        if let Answer::Number(number) = answer { number.unsigned_abs() } else { self.roll(dice) }
    }

    fn harm(&mut self, who: usize, condition: &str, damage: &str, answer: Answer) -> Done {
        let part: DamagePart = damage.parse().map_err(|_| format!("\"{damage}\" is no damage."))?;
        let borne = self.of(who).conditions.iter().find(|it| same_name(&it.name, condition));
        let stacks =
            if answer == Answer::Yes { 1 + borne.map_or(0, |it| it.extra_stacks) } else { 1 };
        let dice = Dice::of_amount(self.amount(answer, &part.dice).saturating_mul(stacks));
        let had_acted = self.now.clock.has_acted;
        self.strike(who, vec![DamagePart { dice, ..part }], false)?;
        self.now.clock.has_acted = had_acted;
        Ok(())
    }

    fn after_save(&mut self, who: usize, roll: Awaited, passes: bool) -> Done {
        match (roll, passes) {
            (Awaited::Concentration(_), false) => self.end_concentration(who),
            (Awaited::ShakeOff { condition, .. }, true) => self.end_condition(who, &condition, ""),
            (Awaited::ShakeOff { condition, .. }, false) => {
                let borne = self.of(who).conditions.iter().find(|it| it.name == condition);
                if let Some(worse) = borne.and_then(|it| it.worsens.clone()) {
                    self.end_condition(who, &condition, "it has worsened");
                    self.inflict(who, Lingering::named(&worse))?;
                }
            }
            (Awaited::StayUp { rule, hit_points, before, .. }, true) => {
                *self.of_mut(who) =
                    Standing { hit_points: hit_points.min(before.maximum), ..*before };
                let rules = self.rules_at(who, Moment::WouldFall);
                let rule = rules.iter().find(|it| it.name == rule);
                rule.map_or(Ok(()), |rule| self.pay_for_rule(who, rule, None))?;
                self.note(NoteKind::Heal, who, format!("stays up with {hit_points}."));
                self.after_wound(who, 0);
            }
            (Awaited::StayUp { .. }, false) => self.set_presence(who, self.of(who).presence),
            (Awaited::Threat(threat), _) => self.carry_out(who, threat, passes)?,
            _ => {}
        }
        Ok(())
    }

    pub fn carry_out(&mut self, who: usize, threat: Threat, has_saved: bool) -> Done {
        let amount = if has_saved { threat.damage_if_saved } else { threat.damage };
        let had_acted = self.now.clock.has_acted;
        if amount > 0 {
            self.hurt(who, &Wound { amount, elements: threat.elements, ..Wound::default() })?;
        }
        self.now.clock.has_acted = had_acted;
        for given in threat.conditions {
            let holder = given.source.filter(|_| given.is_held);
            let has_lapsed = holder.is_some_and(|it| self.of(it).concentration.is_none());
            if !has_saved && !has_lapsed && self.of(who).presence == Presence::Stands {
                self.inflict(who, given)?;
            }
        }
        Ok(())
    }
}
