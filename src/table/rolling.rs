//! What automatic play would do for a combatant, and a move rolled with the table's own dice.
//!
//! Only the maker's dice are rolled. Each save that the move asks for is left due.

use super::clerk::{Clerk, Done, Refusal};
use super::rehearsal::SavesDecided;
use super::situation::{Lingering, NoteKind, Presence};
use crate::domain::chance::Roller;
use crate::domain::engine::{Action, Effect, Id, SavePurpose};
use crate::domain::model::battlefield::Range;
use crate::domain::model::moves::{Aim, Clause, Limits, MoveKind, MoveSpec, Targets};
use crate::domain::model::rules::Rule;
use crate::domain::model::traits::Tactic;

/// A move that automatic play would make.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Suggestion {
    pub name: String,
    pub target: Option<usize>,
}

/// The effects of the move itself, without what others answer it with or the turn's end.
fn own_effects(effects: Vec<Effect>, maker: Id) -> Vec<Effect> {
    let goes_on = |effect: &Effect| match effect {
        Effect::Reacted { who, .. } => *who == maker,
        Effect::Save(roll) => !matches!(roll.purpose, SavePurpose::ShakeOff(_)),
        Effect::Chose { .. } | Effect::CountedDown { .. } | Effect::TurnEnded => false,
        _ => true,
    };
    effects.into_iter().skip(1).take_while(goes_on).collect()
}

/// The step as a move that is free.
fn unbound(step: &MoveSpec, reaches_all: bool) -> MoveSpec {
    let (limits, when) = (Limits::default(), Some(Vec::new()));
    let mut spec = MoveSpec { quick: false, trigger: None, limits, when, ..step.clone() };
    spec.at_will = spec.spell_level.is_some();
    if let MoveKind::Act(act) = &mut spec.kind {
        // Who can get at whom is for those at the table to see.
        act.range = act.range.filter(|range| *range != Range::Melee);
        act.targets = if reaches_all { Targets::All } else { act.targets };
    }
    spec
}

impl Clerk {
    /// Its quick move, if any, and its main one.
    pub fn suggestions(&self, who: usize) -> Vec<Suggestion> {
        let clock = &self.now.clock;
        let mut builder = self.scenario_of(&self.everyone(), who, clock.round);
        builder.circumstances = self.circumstances();
        let Some(rehearsal) = self.rehearsal(builder).ok().filter(|_| self.fights(who)) else {
            return Vec::new();
        };
        // The same all through a turn.
        let mut roller = Roller::for_stream(clock.round.into(), who as u64);
        let suggestion = |effect: Effect| {
            let Effect::Chose { who: maker, action } = effect else { return None };
            let name = match action {
                Action::Own { index: slot, .. } => &rehearsal.lineup()[maker].own_move(slot).name,
                _ => action.basic()?.name(),
            };
            let target = action.target().and_then(|id| rehearsal.seat(id)).filter(|it| *it != who);
            (rehearsal.seat(maker) == Some(who))
                .then(|| Suggestion { name: name.to_owned(), target })
        };
        rehearsal.play(&mut roller, |_| None).into_iter().filter_map(suggestion).collect()
    }

    pub fn roll_suggestions(&mut self, who: usize, named: &[usize]) -> Done {
        let suggestions = self.suggestions(who);
        if suggestions.is_empty() {
            let name = self.name(who);
            return Err(format!("{name} would make no move now. Name one: \"{name} roll MOVE\"."));
        }
        for Suggestion { name, target } in suggestions {
            if let Some(spec) = self.seats[who].own_move(&name) {
                self.roll_move(who, &spec, if spec.quick { &[] } else { named }, target)?;
            }
        }
        Ok(())
    }

    /// Makes a move on those who are `named`, or else from `picked` on as automatic play would.
    pub fn roll_move(
        &mut self,
        who: usize,
        spec: &MoveSpec,
        named: &[usize],
        mut picked: Option<usize>,
    ) -> Done {
        named.iter().try_for_each(|target| self.must_be_present(*target))?;
        self.pay_for_move(who, spec, None)?;
        let (seat, noted) = (self.seats[who].clone(), (self.notes.len(), self.now.dues.len()));
        let (own, mut used_up) = (seat.member.moves(), Vec::new());
        for (number, step) in spec.steps_among(&own).into_iter().enumerate() {
            let is_single = step.act().is_none_or(|act| act.targets == Targets::UpTo(1));
            let left = Vec::from_iter(
                named.iter().copied().filter(|it| self.of(*it).presence.is_present()),
            );
            let targets = match left.len() {
                count @ 1.. if is_single => vec![left[number % count]],
                _ => left,
            };
            if !self.fights(who) || self.is_beaten(seat.side.enemy()) && targets.is_empty() {
                break;
            }
            let is_a_part = matches!(spec.kind, MoveKind::Steps(_));
            let pool = |it: &MoveSpec| it.limits.spends.as_ref().map(|cost| cost.pool.clone());
            let has_a_price = step.limits != Limits::default() || step.slot_level().is_some();
            if is_a_part && has_a_price && (pool(spec).is_none() || pool(spec) != pool(step)) {
                if self.clone().pay_for_move(who, step, None).is_err() {
                    continue;
                }
                self.pay_for_move(who, step, None)?;
            }
            // What a whole move needs is for those at the table to see.
            let needs = if is_a_part { step.needs.clone() } else { Vec::new() };
            let step = &MoveSpec { needs, ..step.clone() };
            picked = self.roll_step(who, step, &targets, picked, &mut used_up)?.or(picked);
        }
        if noted == (self.notes.len(), self.now.dues.len()) {
            self.announce(NoteKind::Miss, "It has nothing to roll.");
        }
        Ok(())
    }

    /// Gives the enemy whom it picked. `used_up` has the rules that act only once.
    fn roll_step(
        &mut self,
        who: usize,
        step: &MoveSpec,
        named: &[usize],
        picked: Option<usize>,
        used_up: &mut Vec<String>,
    ) -> Result<Option<usize>, Refusal> {
        let aim = step.act().map_or(Aim::Enemy, |act| act.aim);
        let side = self.seats[who].side;
        let is_aimed_at = |it: &usize| (self.seats[*it].side == side) == (aim != Aim::Enemy);
        let named = Vec::from_iter(named.iter().copied().filter(is_aimed_at));
        let is_ruled_out = |it: &usize| {
            aim == Aim::Enemy && !named.is_empty() && is_aimed_at(it) && !named.contains(it)
        };
        let mut seats = self.everyone();
        seats.retain(|it| !is_ruled_out(it));
        let mut awake = self.clone();
        for it in named
            .iter()
            .filter(|it| aim == Aim::Enemy && self.of(**it).presence != Presence::Stands)
        {
            let standing = awake.of_mut(*it);
            (standing.presence, standing.hit_points) = (Presence::Stands, standing.maximum);
            (standing.failed_saves, standing.passed_saves) = (0, 0);
            standing.conditions.push(Lingering::named("unconscious"));
        }
        let mut builder = awake.scenario_of(&seats, who, self.now.clock.round);
        self.disarm(&mut builder, Some(who));
        for member in builder.sides.iter_mut().flatten().filter(|it| it.name() == self.name(who)) {
            let mut moves = member.moves().into_owned();
            moves.iter_mut().for_each(|it| it.when = Some(vec![Clause::Never]));
            moves.insert(0, unbound(step, aim == Aim::Enemy && named.len() > 1));
            let traits = member.traits_mut();
            (traits.moves, traits.tactic, traits.flees_below) = (Some(moves), Tactic::Standard, 0);
            traits.so_far.spent.retain(|it| it.pool != step.name);
            let once = traits.rules.iter_mut().filter(|rule| used_up.contains(&rule.name));
            once.for_each(|rule| rule.tests = vec![Clause::Never]);
        }
        let rehearsal = self.rehearsal(builder)?;
        let target =
            named.first().copied().or(picked.filter(|it| is_aimed_at(it) && self.fights(*it)));
        let action = target.and_then(|it| rehearsal.id(it)).map(|target| match step.kind {
            MoveKind::Basic(basic) => Action::of_basic(basic, target),
            _ => Action::Own { index: 0, target },
        });
        let seed = self.roller().short_seed();
        let [failed, made] = [false, true].map(|are_made| {
            rehearsal.play(&mut SavesDecided { roller: Roller::new(seed), are_made }, |_| action)
        });
        let Some(&Effect::Chose { who: maker, action }) = failed.first() else {
            return Err(format!("{} cannot act now.", self.name(who)));
        };
        let [failed, made] = [failed, made].map(|effects| own_effects(effects, maker));
        for effect in &failed {
            if let Effect::Rule { who: owner, rule, level } = *effect
                && owner == maker
            {
                let rule = rehearsal.lineup()[maker].rule(rule);
                used_up.extend(rule.once.map(|_| rule.name.clone()));
                if rule.row.has_a_price() {
                    let named = Rule { name: rule.name.clone(), ..rule.row.clone() };
                    self.pay_for_rule(who, &named, (level > 0).then_some(level.into()))?;
                }
            }
        }
        self.enter_effects(&rehearsal, (maker, step), &failed, &made)?;
        Ok(action.target().and_then(|id| rehearsal.seat(id)).filter(|_| aim == Aim::Enemy))
    }
}
