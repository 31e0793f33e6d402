//! One turn as sentences. A roll, its damage and what that left make one sentence.

mod blows;

use rustc_hash::FxHashMap;

use super::cast::move_title;
use super::explain::{is_a_state, listed, pool_points};
use super::line::{Kind, Line, Role};
use super::{effects, field, reasons, rules};
use crate::domain::battle::{Cast, Change, TurnDetail};
use crate::domain::engine::{
    Action, Attack, AttackResult, CompiledRule, Effect, Id, MovedBy, Part, Slot, conditions_in,
};
use crate::domain::model::rules::Moment;

/// At least one line.
pub fn narrate(cast: &Cast, detail: &TurnDetail) -> Vec<Line> {
    let mut lines = news(cast, detail);
    if lines.is_empty() {
        let line = Line::new(Kind::Move, Some(detail.turn.round));
        lines.push(match detail.changes.iter().any(|it| it.effect == Effect::RoundBegan) {
            true => line.say("A new round begins."),
            false => line.name(cast, detail.turn.actor).say(" gets ready."),
        });
    }
    lines
}

/// No line for the start of a turn or a round in which nothing happened.
pub fn news(cast: &Cast, detail: &TurnDetail) -> Vec<Line> {
    let (round, actor) = (Some(detail.turn.round), detail.turn.actor);
    let mut lines = narrate_changes(cast, &detail.changes, detail.wave, round);
    if lines.is_empty() && detail.changes.first().is_some_and(|change| change.after.is_down()) {
        lines.push(Line::new(Kind::Down, round).name(cast, actor).say(" lies still, stable."));
    }
    // A step up to the front comes before the move that was chosen.
    let chosen = lines.iter().position(|line| line.kind != Kind::Shift).unwrap_or(0);
    if let Some((line, reason)) = lines.get_mut(chosen).zip(detail.reason) {
        line.spans.push((Role::Reason, format!(" Why: {}.", reasons::choice(reason))));
    }
    lines
}

/// Any run of changes, such as a turn up to a question.
pub fn narrate_changes(cast: &Cast, changes: &[Change], wave: u8, round: Option<u32>) -> Vec<Line> {
    let (lines, moves, parts, open, opening) = Default::default();
    let (heading, untold_step, causes, payments, last_rule, late_save) = Default::default();
    let mut teller = Teller {
        cast,
        round,
        lines,
        moves,
        heading,
        untold_step,
        open,
        parts,
        opening,
        causes,
        payments,
        last_rule,
        late_save,
    };
    for change in changes {
        teller.tell(change, changes, wave);
    }
    teller.close();
    teller.tell_payments_alone();
    teller.lines.iter_mut().skip(1).for_each(|line| line.continues = true);
    teller.lines
}

struct Teller<'a> {
    cast: &'a Cast,
    round: Option<u32>,
    lines: Vec<Line>,
    /// The move or step that each is making. A reaction comes in the middle of another's.
    moves: FxHashMap<Id, String>,
    /// Whose move the last line only names, if its one blow can name it as well.
    heading: Option<Id>,
    /// Whose step has begun, with nothing told of it yet.
    untold_step: Option<Id>,
    open: Option<Open>,
    /// Those of the damage that is told next.
    parts: Vec<Part>,
    /// Who has just gained an opening.
    opening: Option<Id>,
    /// The rules that have acted on what is told next, and the sentences of those that cost something.
    causes: Vec<String>,
    payments: Vec<Line>,
    last_rule: Option<&'a CompiledRule>,
    /// A rule's save is rolled in the middle of a blow, and told after it.
    late_save: Option<Line>,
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
        let join = |mut line: Line, payment: Line| {
            line.spans.extend([(Role::Plain, " ".to_owned())].into_iter().chain(payment.spans));
            line
        };
        self.lines.push(self.payments.drain(..).fold(line, join));
        self.heading = None;
    }

    fn tell_payments_alone(&mut self) {
        self.heading = self.heading.filter(|_| self.payments.is_empty());
        self.lines.append(&mut self.payments);
    }

    fn take_parts(&mut self) -> String {
        Vec::from_iter(self.parts.drain(..).map(|it| reasons::part(self.cast, &it))).join("; ")
    }

    /// `reasons`, and then the rules that have acted.
    fn with_causes(&mut self, mut reasons: Vec<String>) -> Vec<String> {
        let causes = listed(self.causes.drain(..), "and");
        reasons.extend((!causes.is_empty()).then(|| format!("with {causes}")));
        reasons
    }

    fn rule(&mut self, who: Id, rule: &'a CompiledRule, level: u8) {
        self.last_rule = Some(rule);
        let payment = rule.row.has_a_price().then(|| {
            let line = self.about(Kind::Move, who);
            let line = match rules::outlay(rule, level) {
                Some(outlay) => line.say(format!(" spends {outlay} on ")),
                None => line.say(" uses "),
            };
            line.with(Role::Move, &rule.name).say(".")
        });
        let is_in_a_blow = rules::shapes_a_figure(rule);
        if !is_in_a_blow && payment.is_some() {
            self.close();
            self.payments.extend(payment);
            return self.tell_payments_alone();
        }
        let is_named = payment.is_some() || rule.save.is_some() || rule.only_makes();
        if !is_named && !rules::goes_without_saying(rule) && !self.causes.contains(&rule.name) {
            self.causes.push(rule.name.clone());
        }
        self.payments.extend(payment);
    }

    fn begin(&mut self, line: Line, target: Id, joint: &'static str, attack: Option<Attack>) {
        self.close();
        self.untold_step = None;
        self.open = Some(Open { line, target, joint, attack });
    }

    fn tell(&mut self, change: &Change, all: &[Change], wave: u8) {
        let (cast, lineup) = (self.cast, self.cast.lineup());
        match change.effect {
            Effect::Chose { who, action: Action::Own { index: slot, .. } } => {
                let is_spell = lineup[who].own_move(slot).nature.spell_level.is_some();
                self.name_move(who, slot, if is_spell { " casts " } else { " uses " });
            }
            Effect::Reacted { who, slot } => {
                let name = &lineup[who].own_move(slot).name;
                let is_paid = |rule: &CompiledRule| rule.row.has_a_price() && rule.name == *name;
                // An attack that a rule has broken into goes on under its own name.
                let breaks_in = |rule: &CompiledRule| rule.row.on.moment == Moment::Attacks;
                let attack = self.last_rule.filter(|it| breaks_in(it)).and(self.moves.get(&who));
                let attack = attack.cloned();
                // The sentence of its price has named it.
                if self.last_rule.take().is_some_and(is_paid) {
                    self.close();
                    self.moves.insert(who, name.clone());
                } else {
                    self.name_move(who, slot, " triggers ");
                    self.heading = None;
                }
                self.moves.extend(attack.map(|name| (who, name)));
            }
            Effect::Rule { who, rule, level } => self.rule(who, lineup[who].rule(rule), level),
            Effect::Moved { why: MovedBy::ClosingIn, .. } if self.heading.is_some() => {
                let line = field::sentence(cast, change).map(|it| Line { round: self.round, ..it });
                let heading = self.lines.pop();
                self.lines.extend(line.into_iter().chain(heading));
            }
            Effect::Step { who, slot, step } => {
                self.close();
                let step = &lineup[who].own_move(slot).steps[usize::from(step)];
                self.moves.insert(who, step.name.clone());
                self.untold_step = Some(who);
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
            Effect::Part(part) => self.parts.push(part),
            Effect::Damage(damage) => self.damage(change, &damage),
            Effect::Harm { who, amount, .. } => {
                // Those that another inflicted make a wound of their own.
                let is_in_it = |it: &u8| {
                    let harm = lineup.condition(*it).harm.as_ref();
                    harm.is_some_and(|harm| self.parts.iter().any(|part| part.part == harm.id))
                };
                let borne = change.before.conditions & lineup.sets().harm;
                let wound = conditions_in(borne).filter(is_in_it).fold(0, |all, it| all | 1 << it);
                let harmful =
                    effects::condition_names(cast, if wound == 0 { borne } else { wound });
                let being =
                    if is_a_state(&harmful) && !harmful.ends_with("ing") { "being " } else { "" };
                let parts = self.take_parts();
                let reasons = self.with_causes(vec![parts]);
                let line = self.about(Kind::Hit, who).say(" suffers ");
                let line =
                    if amount == 0 { line.say("nothing") } else { line.with(Role::Damage, amount) };
                let line = line.say(format!(" from {being}{harmful}")).because(&reasons);
                self.finish(self.aftermath(line, who, change));
                self.lines.extend(self.late_save.take());
            }
            _ => {
                for line in effects::sentences(cast, change, all, wave, &self.causes) {
                    self.close();
                    self.causes.clear();
                    self.finish(Line { round: self.round, ..line });
                }
            }
        }
    }

    fn name_move(&mut self, who: Id, slot: Slot, verb: &str) {
        let own = self.cast.lineup()[who].own_move(slot);
        // What a move that grows has cost is not in its name, as a spell's level is.
        let paid = own.spends.filter(|_| own.variant.is_some() && !own.takes_slot).map(|cost| {
            let pool = &self.cast.lineup()[who].kit.pools[usize::from(cost.pool)];
            pool_points(cost.points.into(), &pool.name)
        });
        let price = paid.as_ref().map(|paid| format!(", for {paid}")).unwrap_or_default();
        self.moves.insert(who, move_title(own));
        self.close();
        self.tell_payments_alone();
        self.finish(
            self.about(Kind::Move, who)
                .say(verb)
                .with(Role::Move, move_title(own))
                .say(price + "."),
        );
        self.heading = (!own.has_steps && own.reach == 1 && paid.is_none()).then_some(who);
    }
}
