//! One turn as sentences. A roll, its damage and what that left make one sentence.

use rustc_hash::FxHashMap;

use super::effects;
use super::line::{Kind, Line, Role};
use super::reasons;
use crate::domain::battle::{Cast, Change, TurnDetail};
use crate::domain::engine::{
    Action, Attack, AttackResult, Damage, Effect, Id, SavePurpose, SaveRoll, Slot, Source,
};

/// At least one line.
pub fn narrate(cast: &Cast, detail: &TurnDetail) -> Vec<Line> {
    let (round, actor) = (Some(detail.turn.round), detail.turn.actor);
    let mut lines = narrate_changes(cast, &detail.changes, detail.wave, round);
    if lines.is_empty() {
        let is_down = detail.changes.first().is_some_and(|change| change.after.is_down());
        let (kind, words) = if is_down {
            (Kind::Down, " lies still, stable.")
        } else {
            (Kind::Move, " gets ready.")
        };
        lines.push(Line::new(kind, round).name(cast, actor).say(words));
    }
    lines
}

pub(super) fn narrate_changes(
    cast: &Cast,
    changes: &[Change],
    wave: u8,
    round: Option<u32>,
) -> Vec<Line> {
    let (lines, moves, parts) = Default::default();
    let mut teller = Teller {
        cast,
        round,
        lines,
        moves,
        parts,
        open: None,
        opening: None,
        fortitude: None,
        has_heading: false,
    };
    for change in changes {
        teller.tell(change, changes, wave);
    }
    teller.close();
    teller.lines.iter_mut().skip(1).for_each(|line| line.continues = true);
    teller.lines
}

struct Teller<'a> {
    cast: &'a Cast,
    round: Option<u32>,
    lines: Vec<Line>,
    /// The move or step that each is making. A reaction comes in the middle of another's.
    moves: FxHashMap<Id, &'a str>,
    /// Whether the last line only names a move, which its one roll can name as well.
    has_heading: bool,
    open: Option<Open>,
    parts: Vec<String>,
    /// Who has just gained an opening.
    opening: Option<Id>,
    fortitude: Option<Line>,
}

/// A sentence that the damage to `target` would go on.
struct Open {
    line: Line,
    target: Id,
    joint: &'static str,
    attack: Option<Attack>,
}

impl<'a> Teller<'a> {
    fn about(&self, kind: Kind, who: Id) -> Line {
        Line::new(kind, self.round).name(self.cast, who)
    }

    fn close(&mut self) {
        if let Some(open) = self.open.take() {
            self.finish(open.line.say("."));
        }
    }

    fn finish(&mut self, line: Line) {
        let line = if self.opening.take().is_some() {
            line.with(Role::Healing, " An opening!")
        } else {
            line
        };
        self.lines.push(line);
        self.has_heading = false;
    }

    fn begin(&mut self, line: Line, target: Id, joint: &'static str, attack: Option<Attack>) {
        self.close();
        self.open = Some(Open { line, target, joint, attack });
    }

    fn tell(&mut self, change: &Change, all: &[Change], wave: u8) {
        let (cast, lineup) = (self.cast, self.cast.lineup());
        match change.effect {
            Effect::Chose { who, action: Action::Use { slot, .. } } => {
                self.name_move(who, slot, " uses ");
                let own = lineup[who].own_move(slot);
                self.has_heading = !own.has_steps && own.reach == 1;
            }
            Effect::Reacted { who, slot } => self.name_move(who, slot, " sets off "),
            Effect::Step { who, slot, step } => {
                self.close();
                self.moves.insert(who, &lineup[who].own_move(slot).steps[usize::from(step)].name);
            }
            Effect::Attack(attack) => self.attack(attack),
            Effect::AvoidRoll { actor, target, chance, edge, avoided } => {
                let reasons = if avoided { reasons::avoiding(chance, edge) } else { Vec::new() };
                self.roll(
                    actor,
                    target,
                    if avoided { AttackResult::Miss } else { AttackResult::Hit },
                    &reasons,
                );
            }
            Effect::AttackRoll(roll) => {
                self.roll(roll.actor, roll.target, roll.result, &reasons::attack_roll(&roll))
            }
            Effect::Save(roll) => self.save(&roll),
            Effect::Opening { who } => self.opening = Some(who).filter(|_| !change.before.opening),
            Effect::Part(part) => self.parts.push(reasons::part(cast, &part)),
            Effect::Damage(damage) => self.damage(change, &damage),
            Effect::Harm { who, amount, .. } => {
                let parts = std::mem::take(&mut self.parts).join("; ");
                let line = self.about(Kind::Hit, who).say(" suffers ").with(Role::Damage, amount);
                let harmful =
                    effects::condition_names(cast, change.before.conditions & lineup.sets().harm);
                let line = line.say(format!(" from being {harmful}")).because(&[parts]);
                self.finish(self.aftermath(line, who, change));
            }
            _ => {
                for line in effects::sentences(cast, change, all, wave) {
                    self.close();
                    self.finish(Line { round: self.round, ..line });
                }
            }
        }
    }

    fn name_move(&mut self, who: Id, slot: Slot, verb: &str) {
        let name = &self.cast.lineup()[who].own_move(slot).name;
        self.moves.insert(who, name);
        self.close();
        self.finish(self.about(Kind::Move, who).say(verb).with(Role::Move, name).say("."));
    }

    fn attack(&mut self, attack: Attack) {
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
        self.begin(line, target, " for ", Some(attack));
    }

    fn roll(&mut self, actor: Id, target: Id, result: AttackResult, reasons: &[String]) {
        if self.has_heading {
            self.lines.pop();
        }
        let (kind, verb) = match result {
            AttackResult::Miss => (Kind::Miss, " misses "),
            AttackResult::Turned => (Kind::Miss, " is parried by "),
            AttackResult::Hit => (Kind::Hit, " hits "),
            AttackResult::Critical => (Kind::Hit, " critically hits "),
        };
        let name = self.moves.get(&actor).copied().unwrap_or("a move");
        let line = self.about(kind, actor).say(verb).name(self.cast, target);
        self.has_heading = false;
        self.begin(
            line.say(" with ").with(Role::Move, name).because(reasons),
            target,
            " for ",
            None,
        );
    }

    fn save(&mut self, roll: &SaveRoll) {
        let verb = if roll.result.passes() { "makes" } else { "fails" };
        let name = &self.cast.lineup().tables().saves.all()[usize::from(roll.save)];
        let purpose = match roll.purpose {
            SavePurpose::Move | SavePurpose::Rider => String::new(),
            SavePurpose::ShakeOff(it) => {
                format!(" against being {}", effects::condition_names(self.cast, 1 << it))
            }
            SavePurpose::Rule => " to stay on its feet".into(),
            SavePurpose::Concentration => " to keep concentrating".into(),
        };
        let line =
            self.about(Kind::Save, roll.who).say(format!(" {verb} its {name} save{purpose}"));
        let line = line.because(&reasons::save_roll(roll));
        match roll.purpose {
            // It is rolled in the middle of the blow, and told after it.
            SavePurpose::Rule => self.fortitude = Some(line.say(".")),
            _ => self.begin(line, roll.who, " and takes ", None),
        }
    }

    fn damage(&mut self, change: &Change, damage: &Damage) {
        let (cast, target) = (self.cast, damage.target);
        let (line, attack) = match self.open.take_if(|open| open.target == target) {
            Some(open) => (open.line.say(open.joint), open.attack),
            None => {
                self.close();
                (self.about(Kind::Hit, target).say(" takes "), None)
            }
        };
        let modifiers = reasons::modifiers(cast, damage);
        let base = match attack {
            Some(attack) => reasons::attack_base(cast, &attack, damage.base, !modifiers.is_empty()),
            None => Some(std::mem::take(&mut self.parts).join("; ")),
        };
        let base = base.filter(|base| !modifiers.is_empty() || *base != damage.amount.to_string());
        let reasons: Vec<String> = base.into_iter().chain(modifiers).collect();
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
        self.lines.extend(self.fortitude.take());
    }

    /// Ends a sentence of damage with what it left.
    fn aftermath(&self, line: Line, who: Id, Change { before, after, .. }: &Change) -> Line {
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
