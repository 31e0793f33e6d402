//! Losing and regaining hit points, falling and dying.

use super::clerk::{Clerk, Done};
use super::situation::{Awaited, NoteKind, Presence, Saving, Standing};
use crate::domain::classic::armor::absorb;
use crate::domain::model::moves::{Clause, EndsOn, Fact};
use crate::domain::model::rules::{Deed, Moment, Rule, Whose};
use crate::domain::text::same_name;

/// So many failed death saves kill, and so many passed ones make stable.
pub const DEATH_SAVES: u32 = 3;

/// Damage as it arrives, after whatever its victim resists.
#[derive(Debug, Clone, Default)]
pub struct Wound {
    pub amount: u32,
    pub elements: Vec<String>,
    pub is_critical: bool,
    /// Why the amount is not the one that was typed.
    pub reason: Option<String>,
}

impl Wound {
    /// Whether a test holds of it, if the test is about the blow at all.
    fn meets(&self, clause: &Clause) -> Option<bool> {
        match clause {
            Clause::Deals(element) => Some(self.elements.iter().any(|it| same_name(it, element))),
            Clause::Damage(least) => Some(self.amount >= *least),
            Clause::Fact(Fact::Critical) => Some(self.is_critical),
            Clause::Not(clause) => self.meets(clause).map(|holds| !holds),
            Clause::Any(all) => Some(all.iter().any(|it| self.meets(it) != Some(false))),
            _ => None,
        }
    }
}

impl Clerk {
    /// Its own rules of a moment, and those of its conditions, but for any that are used up.
    pub fn rules_at(&self, who: usize, moment: Moment) -> Vec<Rule> {
        let named = self.borne(who).flat_map(|condition| {
            let name = condition.name;
            let named = move |rule: Rule| match rule.name.is_empty() {
                true => Rule { name: name.clone(), ..rule },
                false => rule,
            };
            condition.rules.into_iter().map(named)
        });
        let all = self.seats[who].rules().into_iter().chain(named);
        all.filter(|rule| rule.on.moment == moment && self.left(who, &rule.name) != Some(0))
            .collect()
    }

    fn rules_for(&self, who: usize, moment: Moment, wound: &Wound) -> Vec<Rule> {
        let mut rules = self.rules_at(who, moment);
        rules.retain(|rule| {
            matches!(rule.on.whose, Whose::Own | Whose::OwnOrAlly)
                && rule.tests.iter().all(|test| wound.meets(test) != Some(false))
        });
        rules
    }

    pub fn hurt(&mut self, who: usize, wound: &Wound) -> Done {
        self.must_be_present(who)?;
        self.now.clock.has_acted = true;
        let (before, standing) = (self.of(who).clone(), self.of_mut(who));
        let past_ward = absorb(&mut standing.ward, wound.amount);
        let past_armor = absorb(&mut standing.durability, past_ward);
        let left_over = absorb(&mut standing.hit_points, past_armor);
        let (left, maximum) = (standing.hit_points, standing.maximum);
        let what = match wound.elements.join(" and ") {
            elements if elements.is_empty() => wound.amount.to_string(),
            elements => format!("{} {elements}", wound.amount),
        };
        let warded =
            (past_ward < wound.amount).then(|| format!("{} warded", wound.amount - past_ward));
        let armored =
            (past_armor < past_ward).then(|| format!("{} to armor", past_ward - past_armor));
        let reasons = Vec::from_iter(wound.reason.clone().into_iter().chain(warded).chain(armored));
        let why =
            if reasons.is_empty() { String::new() } else { format!(" ({})", reasons.join(", ")) };
        let rest = if left > 0 { format!(": {left} left") } else { String::new() };
        self.note(NoteKind::Hit, who, format!("takes {what}{why}{rest}."));
        if wound.amount == 0 {
            return Ok(());
        }
        for deed in
            self.rules_for(who, Moment::TakesDamage, wound).into_iter().flat_map(|it| it.deeds)
        {
            if let Deed::Skip(rule) = deed {
                self.of_mut(who).stopped.retain(|it| *it != rule);
                self.of_mut(who).stopped.push(rule);
            }
        }
        let is_overwhelmed = left_over >= maximum;
        match before.presence {
            Presence::Stands if left > 0 => self.after_wound(who, wound.amount),
            Presence::Stands => self.fall(who, wound, before, is_overwhelmed),
            _ if past_armor == 0 => {}
            _ if is_overwhelmed => self.set_presence(who, Presence::Dead),
            _ => {
                self.of_mut(who).presence = Presence::Down;
                self.count_death_saves(who, 1 + u32::from(wound.is_critical), 0);
            }
        }
        Ok(())
    }

    pub fn after_wound(&mut self, who: usize, amount: u32) {
        let fleeting = self.borne(who).filter(|it| it.ends_on == Some(EndsOn::Damaged));
        for condition in Vec::from_iter(fleeting) {
            self.end_condition(who, condition.name(), "it was hurt");
        }
        if self.of(who).concentration.is_some() {
            self.ask(who, Awaited::Concentration(Saving("con".into(), (amount / 2).max(10))));
        }
    }

    fn fall(&mut self, who: usize, wound: &Wound, before: Standing, is_overwhelmed: bool) {
        let last_stand =
            self.rules_for(who, Moment::WouldFall, wound).into_iter().find_map(|rule| {
                let stays =
                    |deed: &Deed| if let Deed::StayAt(it) = deed { Some(*it) } else { None };
                Some((rule.deeds.iter().find_map(stays)?, rule))
            });
        let lingers = self.seats[who].member.traits().death_saves && !is_overwhelmed;
        let presence = if lingers { Presence::Down } else { Presence::Dead };
        let Some((hit_points, rule)) = last_stand else { return self.set_presence(who, presence) };
        // What it holds up on others waits for the answer.
        let save = rule.save.map(|it| {
            Saving(it.save.name, it.save.difficulty + wound.amount * u32::from(it.plus_damage))
        });
        let before = Box::new(Standing { conditions: before.conditions, ..self.of(who).clone() });
        let standing = self.of_mut(who);
        (standing.presence, standing.conditions) = (presence, Vec::new());
        self.note(NoteKind::Down, who, format!("falls, unless {} keeps it up.", rule.name));
        self.ask(who, Awaited::StayUp { rule: rule.name, save, hit_points, before });
    }

    pub fn set_presence(&mut self, who: usize, presence: Presence) {
        let standing = self.of_mut(who);
        (standing.presence, standing.failed_saves, standing.passed_saves) = (presence, 0, 0);
        match presence {
            Presence::Down | Presence::Stable | Presence::Dead => {
                (standing.hit_points, standing.ward) = (0, 0);
                standing.conditions.clear();
            }
            Presence::Stands => standing.hit_points = standing.hit_points.max(1),
            Presence::Fled | Presence::Coming | Presence::Removed => {}
        }
        let (mark, words) = match presence {
            Presence::Stands => (NoteKind::Heal, "is in the fight."),
            Presence::Down => (NoteKind::Down, "is down."),
            Presence::Stable => (NoteKind::Save, "is stable."),
            Presence::Dead => (NoteKind::Death, "dies."),
            Presence::Fled => (NoteKind::Plain, "leaves the fight."),
            Presence::Coming => (NoteKind::Plain, "is still to come."),
            Presence::Removed => (NoteKind::Plain, "is taken off the table."),
        };
        self.note(mark, who, words);
        if presence != Presence::Stands {
            self.let_go(who);
        }
    }

    pub fn count_death_saves(&mut self, who: usize, failed: u32, passed: u32) {
        let standing = self.of_mut(who);
        standing.failed_saves += failed;
        standing.passed_saves += passed;
        match (standing.failed_saves, standing.passed_saves) {
            (DEATH_SAVES.., _) => self.set_presence(who, Presence::Dead),
            (_, DEATH_SAVES..) => self.set_presence(who, Presence::Stable),
            (failed, passed) => {
                self.note(
                    NoteKind::Down,
                    who,
                    format!("has {failed} failed and {passed} passed death saves."),
                );
            }
        }
    }

    pub fn heal(&mut self, who: usize, amount: u32) -> Done {
        self.must_be_present(who)?;
        let bar = self.borne(who).find(|it| it.no_healing);
        if let Some(bar) = bar {
            self.note(NoteKind::Miss, who, format!("is {}, and regains nothing.", bar.name()));
            return Ok(());
        }
        let standing = self.of_mut(who);
        let regained = amount.min(standing.maximum.saturating_sub(standing.hit_points));
        standing.hit_points += regained;
        let (now, was_down) = (standing.hit_points, standing.presence != Presence::Stands);
        self.note(NoteKind::Heal, who, format!("regains {regained}: {now} left."));
        if was_down && now > 0 {
            self.set_presence(who, Presence::Stands);
        }
        Ok(())
    }

    /// A correction, which sets off nothing.
    pub fn set_hit_points(&mut self, who: usize, hit_points: u32) -> Done {
        let (name, &Standing { maximum, presence, .. }) = (self.name(who), self.of(who));
        if hit_points > maximum {
            return Err(format!(
                "{name} has at most {maximum}. \"{name} max {hit_points}\" changes that."
            ));
        }
        self.of_mut(who).hit_points = hit_points;
        self.note(NoteKind::Plain, who, format!("has {hit_points} of {maximum}."));
        let lingers = self.seats[who].member.traits().death_saves;
        match (hit_points, presence) {
            (0, Presence::Stands | Presence::Fled | Presence::Coming) => {
                self.set_presence(who, if lingers { Presence::Down } else { Presence::Dead });
            }
            (1.., Presence::Down | Presence::Stable | Presence::Dead) => {
                self.set_presence(who, Presence::Stands)
            }
            _ => {}
        }
        Ok(())
    }

    /// One who is unhurt stays so.
    pub fn set_maximum(&mut self, who: usize, maximum: u32) {
        let standing = self.of_mut(who);
        let is_unhurt = standing.hit_points == standing.maximum;
        let left = if is_unhurt { maximum } else { standing.hit_points.min(maximum) };
        (standing.hit_points, standing.maximum) = (left, maximum);
        self.note(NoteKind::Plain, who, format!("has {left} of {maximum}."));
    }
}
