//! The sentence of one blow: its roll or save, its damage, and what that left.

use super::Teller;
use crate::domain::battle::Change;
use crate::domain::engine::{Attack, AttackResult, Damage, Id, SavePurpose, SaveRoll, Source};
use crate::domain::model::rules::{Deed, Verb};
use crate::narration::explain::is_a_state;
use crate::narration::line::{Kind, Line, Role};
use crate::narration::{effects, reasons, rules};

impl Teller<'_> {
    pub(super) fn attack(&mut self, attack: Attack) {
        let Attack { actor, target, .. } = attack;
        let weapon = self.cast[actor].creature().and_then(|creature| creature.weapon());
        let (kind, verb) = match (attack.source, weapon) {
            _ if attack.avoided => (Kind::Miss, " strikes at ".to_owned()),
            (Source::Spell, _) => (Kind::Spell, " blasts ".to_owned()),
            (Source::Weapon, Some(weapon)) => {
                (Kind::Hit, format!(" swings its {} at ", weapon.name()))
            }
            _ => (Kind::Hit, " hits ".to_owned()),
        };
        let mut line = self.about(kind, actor).say(verb).name(self.cast, target);
        if attack.avoided {
            line =
                line.say(", who avoids it").because(&reasons::avoiding(attack.chance, attack.edge));
        }
        self.causes.retain(|_| !attack.avoided);
        self.begin(line, target, " for ", Some(attack));
    }

    pub(super) fn roll(&mut self, actor: Id, target: Id, result: AttackResult, reasons: &[String]) {
        if self.heading.take() == Some(actor) {
            self.lines.pop();
        }
        let reasons = &self.with_causes(reasons.to_vec());
        let (kind, verb) = match result {
            AttackResult::Miss => (Kind::Miss, " misses "),
            AttackResult::Turned => (Kind::Miss, " just misses "),
            AttackResult::Hit => (Kind::Hit, " hits "),
            AttackResult::Critical => (Kind::Hit, " critically hits "),
        };
        let name = self.moves.get(&actor).map_or("a move".into(), String::clone);
        let line = self.about(kind, actor).say(verb).name(self.cast, target);
        self.begin(
            line.say(" with ").with(Role::Move, name).because(reasons),
            target,
            " for ",
            None,
        );
    }

    pub(super) fn save(&mut self, roll: &SaveRoll) {
        let verb = if roll.result.passes() { "makes" } else { "fails" };
        let name = &self.cast.lineup().tables().saves.all()[usize::from(roll.save)];
        let purpose = match roll.purpose {
            SavePurpose::Move | SavePurpose::Rider => String::new(),
            SavePurpose::ShakeOff(it) => {
                let name = effects::condition_names(self.cast, 1 << it);
                format!(" against {}{name}", if is_a_state(&name) { "being " } else { "" })
            }
            SavePurpose::Rule => {
                String::from_iter(self.last_rule.map(|it| format!(" for {}", it.name)))
            }
            SavePurpose::Concentration => " to keep concentrating".into(),
        };
        let line =
            self.about(Kind::Save, roll.who).say(format!(" {verb} its {name} save{purpose}"));
        let is_late =
            self.last_rule.is_some_and(rules::shapes_a_figure) && roll.purpose == SavePurpose::Rule;
        if is_late {
            self.late_save = Some(line.because(&reasons::save_roll(roll)).say("."));
            return;
        }
        let line = line.because(&self.with_causes(reasons::save_roll(roll)));
        self.begin(line, roll.who, " and takes ", None);
        self.heading = None;
    }

    pub(super) fn damage(&mut self, change: &Change, damage: &Damage) {
        let (cast, target) = (self.cast, damage.target);
        let (line, attack) = match self.open.take_if(|open| open.target == target) {
            Some(open) => (open.line.say(open.joint), open.attack),
            None if self.heading.or(self.untold_step) == Some(damage.actor)
                && damage.actor != target =>
            {
                let causes = std::mem::take(&mut self.causes);
                self.roll(damage.actor, target, AttackResult::Hit, &[]);
                self.causes = causes;
                return self.damage(change, damage);
            }
            None => {
                self.close();
                (self.about(Kind::Hit, target).say(" takes "), None)
            }
        };
        let halves =
            self.last_rule.is_some_and(|it| it.row.deeds.contains(&Deed::Verb(Verb::Halve)));
        let is_halved = halves && damage.lessened.abs_diff(damage.amount + damage.soaked) <= 1;
        let modifiers = reasons::modifiers(cast, damage, !self.causes.is_empty(), is_halved);
        // After several parts, what follows is of the whole blow and not of the last.
        let has_parts = attack.is_none() && self.parts.len() > 1;
        let modifiers = self.with_causes(modifiers);
        let base = match attack {
            Some(attack) => reasons::attack_base(cast, &attack, damage.base, !modifiers.is_empty()),
            None => Some(self.take_parts()),
        };
        let base = base.filter(|base| !modifiers.is_empty() || *base != damage.amount.to_string());
        let modifiers = Some(modifiers.join(", ")).filter(|it| !it.is_empty());
        let reasons = Vec::from_iter(base.into_iter().chain(modifiers));
        let reasons = if has_parts { vec![reasons.join("; ")] } else { reasons };
        let line =
            Line { kind: if line.kind == Kind::Save { Kind::Hit } else { line.kind }, ..line };
        let line = self.aftermath(
            line.with(Role::Damage, damage.amount).because(&reasons),
            target,
            change,
        );
        let line = if damage.stays_at > 0 {
            line.with(Role::Reason, " It stays on its feet.")
        } else {
            line
        };
        self.opening = self.opening.filter(|_| change.after.stands());
        self.finish(line);
        if let Some(line) = self.lines.pop_if(|_| attack.is_some_and(|attack| attack.spell_kept)) {
            self.lines.push(line.with(Role::Reason, " Spell kept."));
        }
        self.lines.extend(self.late_save.take());
    }

    /// Ends a sentence of damage with what it left.
    pub(super) fn aftermath(
        &self,
        line: Line,
        who: Id,
        Change { before, after, .. }: &Change,
    ) -> Line {
        let (name, left) = (&self.cast[who].name, after.hit_points);
        let ward = match before.ward.saturating_sub(after.ward) {
            taken @ 1.. if after.stands() => format!(" The ward takes {taken}."),
            _ => String::new(),
        };
        let line = line.say(format!(".{ward} "));
        match (before.durability, after.durability) {
            _ if !after.is_alive() => {
                Line { kind: Kind::Kill, ..line }.with(Role::Death, format!("{name} dies."))
            }
            _ if before.is_down() => Line { kind: Kind::Down, ..line }
                .say(format!("Death saves: {} failed.", after.death_saves_failed)),
            _ if after.is_down() => {
                Line { kind: Kind::Down, ..line }.with(Role::Death, format!("{name} is down."))
            }
            (1.., 0) => line.say(format!("Armor breaks. {left} left.")),
            (_, durability @ 1..) if left == before.hit_points => {
                line.say(format!("Armor holds: {durability}."))
            }
            _ => line.say(format!("{left} left.")),
        }
    }
}
