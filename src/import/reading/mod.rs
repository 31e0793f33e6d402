//! Reads the prose of a block's entries by its patterns, and accounts for each entry.

mod action;
mod attack;
mod conditions;
mod limits;
mod multiattack;
mod outcome;
mod phrases;
mod prose;
mod slots;
mod spellcasting;
mod traits;

pub use self::conditions::{named as condition_named, severity};
use self::prose::Prose;
use super::account::{Line, Verdict};
use super::assumptions::Assumptions;
use super::block::{Block, Entry, Section};
use super::pattern::pattern;
use super::sheet::{Action, LEGENDARY_POOL, Sheet};
use super::worth::Scale;
use crate::domain::model::moves::{Aim, MoveKind, MoveSpec, Step, Trigger};

/// Longer prose is no trait or action, and is not searched.
const TEXT_LIMIT: usize = 8_000;
const REACTION_POOL: &str = "reactions";

pub struct Reader<'a> {
    block: &'a Block,
    assumed: &'a Assumptions,
    sheet: Sheet,
}

/// Gives what the entries come to, and a line for each, in their order.
pub fn read(block: &Block, assumed: &Assumptions) -> (Sheet, Vec<Line>) {
    let mut reader = Reader { block, assumed, sheet: Sheet::default() };
    let mut entries = Vec::from_iter(block.entries.iter().enumerate());
    entries.sort_by_cached_key(|(_, entry)| turn_of(entry));
    let mut lines =
        Vec::from_iter(entries.into_iter().map(|(place, entry)| (place, reader.entry(entry))));
    lines.sort_by_key(|(place, _)| *place);
    (reader.sheet, lines.into_iter().map(|(_, line)| line).collect())
}

/// An entry is read after those that it may name.
fn turn_of(entry: &Entry) -> u8 {
    match entry.section {
        Section::Legendary | Section::Other => 4,
        _ if is_multiattack(entry) => 3,
        Section::Trait | Section::Reaction => 2,
        _ => u8::from(!pattern!(r"(?i)\bhit:").is_in(&entry.text)),
    }
}

fn is_multiattack(entry: &Entry) -> bool {
    pattern!(r"(?i)^multi-?attack").is_in(&entry.name)
}

impl Reader<'_> {
    fn entry(&mut self, entry: &Entry) -> Line {
        let line = |verdict, notes| Line { name: entry.name.clone(), verdict, notes };
        if entry.text.len() > TEXT_LIMIT || entry.section == Section::Other {
            return line(Verdict::LeftOut, vec!["no rule is made from it".into()]);
        }
        if let Some((verdict, notes)) = self.spellcasting(entry) {
            return line(verdict, notes);
        }
        let options = options(entry);
        let first = self.sheet.actions.len();
        let mut lines = Vec::from_iter(options.iter().map(|option| self.part(option)));
        if options.len() > 1 {
            lines.extend(self.keep_best_since(first).map(|note| (Verdict::Modelled, vec![note])));
        }
        if lines.iter().any(|line| line.0 == Verdict::Modelled) && limits::is_unknown(entry) {
            lines.push((Verdict::LeftOut, vec!["no rule for the limit in its name".into()]));
        }
        let verdict = lines.iter().map(|(verdict, _)| *verdict).max().unwrap_or(Verdict::LeftOut);
        line(verdict, lines.into_iter().flat_map(|(_, notes)| notes).collect())
    }

    /// Reads an entry, or one of its options.
    fn part(&mut self, entry: &Entry) -> (Verdict, Vec<String>) {
        let mut prose = Prose::new(&entry.text);
        let is_rule = self.rule(entry, &mut prose);
        let unread = if is_rule { prose.unread_of_rule() } else { prose.unread() };
        let unread = unread.map(|sentence| format!("no rule for \"{sentence}\""));
        match (is_rule, unread, prose.no_effect) {
            (true, Some(unread), _) => (Verdict::LeftOut, [vec![unread], prose.notes].concat()),
            (true, None, _) if std::mem::take(&mut self.sheet.is_ruled_out) => {
                (Verdict::NoEffect, vec!["the assumptions rule it out".into()])
            }
            (true, None, _) => (Verdict::Modelled, prose.notes),
            (false, None, Some(reason)) => (Verdict::NoEffect, vec![reason.into()]),
            (false, unread, _) => {
                (Verdict::LeftOut, vec![unread.unwrap_or("no rule is made from it".into())])
            }
        }
    }

    /// Makes what rule it can of the prose, and says whether it made any.
    fn rule(&mut self, entry: &Entry, prose: &mut Prose) -> bool {
        let name = self.sheet.unused(entry.title());
        self.sheet.is_ruled_out = false;
        let is_passive = matches!(entry.section, Section::Trait | Section::Reaction);
        let triggered = self.sheet.triggered.len();
        let is_read = is_passive && self.passive(entry, prose);
        if let Some(spec) = self.sheet.triggered.get(triggered).filter(|_| is_read).cloned() {
            let is_reaction =
                entry.section == Section::Reaction && spec.trigger != Some(Trigger::Turn);
            let mut limits = limits::of(entry);
            limits.spends = is_reaction.then(|| self.sheet.pool_of_round(REACTION_POOL, 1, 1));
            self.sheet.triggered[triggered].limits = limits;
        }
        let attack = if is_passive {
            None
        } else {
            self.attack(&name, prose).or_else(|| self.swallow(&name, prose))
        };
        phrases::skip(prose, self.assumed);
        if is_passive {
            if !is_read {
                skip_idle_save(prose);
            }
            return is_read;
        }
        if attack.is_none() && is_multiattack(entry) {
            return self.multiattack(&name, prose);
        }
        let once_a_round = prose.skip(pattern!(
            r"(?:failure or success: )?{who} can't take this action again until the start of its next turn"
        ));
        // Prose that is read for nothing must still be judged whole.
        let mut rest = prose.clone();
        let action = attack.or_else(|| self.action(&name, &mut rest)).or_else(|| {
            rest = prose.clone();
            self.repeat(&name, &mut rest)
        });
        let Some(mut action) = action else {
            skip_idle_save(prose);
            return false;
        };
        *prose = rest;
        if action.reach.is_some() {
            prose.give_up_untouched();
        }
        // Half of a spell-like effect may be far from the whole of it.
        let is_sound = prose.unread_of_rule().is_none()
            || action
                .spec
                .act()
                .map_or(entry.section == Section::Legendary, |act| !act.damage.is_empty())
            || action.reach.is_some();
        action.spec.limits.cooldown = once_a_round.into();
        is_sound.then(|| self.keep(entry, action, prose));
        true
    }

    /// "It makes one tail attack or uses its Fling": the best of the actions that it names.
    fn repeat(&mut self, name: &str, prose: &mut Prose) -> Option<Action> {
        let scale = Scale { stake: 1.0, enemies: 2 };
        let ways = self.ways(prose);
        let actions =
            |way: &[usize]| Vec::from_iter(way.iter().map(|place| &self.sheet.actions[*place]));
        let rank = |way: &Vec<usize>| {
            let worth: f64 = actions(way).iter().map(|it| scale.of_action(&self.sheet, it)).sum();
            (actions(way).iter().all(|it| it.is_free()), worth)
        };
        let best =
            actions(ways.iter().max_by(|a, b| {
                rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal)
            })?);
        let steps = best.iter().flat_map(|it| multiattack::steps_of(it)).map(Step::Own);
        let mut spec = MoveSpec::of(name, MoveKind::Steps(steps.collect()));
        spec.needs.clone_from(&best.first()?.spec.needs);
        spec.limits = best.first()?.spec.limits.clone();
        Some(spec.into())
    }

    fn keep(&mut self, entry: &Entry, mut action: Action, prose: &mut Prose) {
        let (stated, spec) = (limits::of(entry), &mut action.spec);
        spec.limits.uses = stated.uses.or(spec.limits.uses);
        spec.limits.recharge = stated.recharge.or(spec.limits.recharge);
        spec.quick = entry.section == Section::BonusAction;
        let hides = spec.act().is_some_and(|act| {
            act.aim == Aim::Itself
                && act.inflicts.as_ref().is_some_and(|it| it.condition.name() == "unseen")
        });
        if entry.section == Section::Legendary {
            if self.sheet.action(entry.title()).is_some() {
                spec.name = self.sheet.unused(&format!("{} (legendary)", entry.title()));
            }
            let uses = self.block.legendary_uses().min(99);
            spec.limits.spends =
                Some(self.sheet.pool_of_round(LEGENDARY_POOL, uses, limits::cost(entry)));
            spec.trigger = Some(Trigger::EnemyTurn);
        } else if hides {
            spec.trigger = Some(Trigger::Start);
            spec.quick = false;
            prose.note(
                "it is invisible as the battle starts, and stays visible once it has attacked",
            );
        }
        if action.works_once {
            let is_for_one = spec.act().is_some_and(|act| act.targets == Default::default());
            let (uses, times) = if is_for_one { (3, "three times") } else { (1, "once") };
            prose.note(format!("it is used {times} in a battle, since a save gives immunity"));
            spec.limits.uses = spec.limits.uses.or(Some(uses));
        }
        if limits::comes_back_after_a_short_rest(entry) {
            self.sheet.traits.regains.push(spec.name.clone());
        }
        match spec.trigger {
            Some(_) => self.sheet.triggered.push(action.spec),
            None => drop(self.sheet.add(action)),
        }
    }

    /// Options share one recharge, so automatic play is given only the one that deals the most.
    fn keep_best_since(&mut self, first: usize) -> Option<String> {
        let worth = |place: &usize| {
            Scale { stake: 0.01, enemies: 2 }.of_action(&self.sheet, &self.sheet.actions[*place])
        };
        let places = first..self.sheet.actions.len();
        let best = places.clone().max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
        for place in places.filter(|place| *place != best) {
            self.sheet.actions[place] = self.sheet.actions[place].clone().shelved();
        }
        Some(format!(
            "of its options, automatic play always takes {}",
            self.sheet.actions[best].spec.name
        ))
    }
}

/// Takes a save whose failure has been found to have no effect, as one against being pushed.
fn skip_idle_save(prose: &mut Prose) {
    if prose.no_effect.is_some() && prose.text().contains("saving throw") {
        outcome::take_save(prose);
        prose.skip(pattern!("on a failed save"));
    }
}

/// "It uses one of the following breath weapons. Fire Breath. ...", as an entry for each.
fn options(entry: &Entry) -> Vec<Entry> {
    let text = entry.text.replace(['*', '_'], "");
    let Some(intro) = pattern!(r"^[^.]*one of the following [a-z ]+[.:]").find(&text) else {
        return vec![entry.clone()];
    };
    let from = intro.span.end - 1;
    let heads = Vec::from_iter(
        pattern!(r"[.:]\s+([A-Z][a-z'-]+(?: [A-Z][a-z'-]+){0,3})[.:]\s").find_all(&text[from..]),
    );
    let heads = Vec::from_iter(
        heads.iter().filter(|head| !pattern!("Saving Throw|Failure|Success|^Hit$").is_in(&head[1])),
    );
    let brackets = entry.name.find('(').map_or("", |start| &entry.name[start..]);
    let option = |(place, head): (usize, &&super::pattern::Found)| {
        let end = heads.get(place + 1).map_or(text.len(), |next| from + next.span.start + 1);
        let text = text[from + head.span.end..end].to_owned();
        Entry { name: format!("{} {brackets}", &head[1]), text, ..entry.clone() }
    };
    if heads.is_empty() {
        vec![entry.clone()]
    } else {
        heads.iter().enumerate().map(option).collect()
    }
}
