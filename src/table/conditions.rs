//! Conditions and concentration: how they begin, and how they end.

use std::sync::Arc;

use super::clerk::{Clerk, Done};
use super::seat::Seat;
use super::situation::{Lingering, NoteKind, Presence, Saving};
use crate::domain::model::moves::{Act, Check, Infliction, MoveSpec, Save, Until, Worsening};
use crate::domain::text::{counted, same_name};

impl From<&Save> for Saving {
    fn from(save: &Save) -> Self {
        Self(save.name.clone(), save.difficulty)
    }
}

impl Lingering {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// As `source` inflicts it, after a `first` save if there is one.
    fn given(given: &Infliction, first: Option<&Save>, act: &Act, source: usize) -> Self {
        let worse = given.worsens.as_ref().filter(|it| it.0 == Worsening::SecondFailure);
        Self {
            turns: given.turns,
            source: Some(source),
            save: given.escape.as_ref().or(first.filter(|_| given.until_save)).map(Saving::from),
            worsens: worse.map(|it| it.1.name.clone()),
            is_held: act.concentration,
            is_grip: given.escape.is_some(),
            until: given.until,
            ..Self::named(given.condition.name())
        }
    }

    /// What an act inflicts itself, and by its rider.
    pub(super) fn of_act(act: &Act, source: usize) -> [Option<Self>; 2] {
        let own = if let Check::Save(save) = &act.check { Some(save) } else { None };
        let rider =
            act.rider.as_ref().and_then(|it| Some((it.inflicts.as_ref()?, it.save.as_ref())));
        [act.inflicts.as_ref().map(|it| (it, own)), rider]
            .map(|way| way.map(|(given, save)| Self::given(given, save, act, source)))
    }

    /// `for 2 turns, until a wis save of 14`, or nothing if it has no end.
    pub fn ends(&self, seats: &[Arc<Seat>]) -> String {
        let source = self.source.map_or("its source", |source| seats[source].name());
        let ends = [
            self.turns.map(|turns| format!("for {}", counted(turns, "turn"))),
            self.save
                .as_ref()
                .map(|Saving(name, needed)| format!("until a {name} save of {needed}")),
            self.until.map(|until| match until {
                Until::NextTurn => format!("until the next turn of {source}"),
                Until::EndOfNextTurn => format!("through the next turn of {source}"),
                Until::EndOfTurn => "until this turn ends".into(),
            }),
            self.is_held.then(|| format!("while {source} concentrates")),
            self.is_grip.then(|| format!("while {source} stands")),
        ];
        Vec::from_iter(ends.into_iter().flatten()).join(", ")
    }
}

impl Clerk {
    /// A condition as `spec` of `source` inflicts it, if that does.
    pub fn as_inflicted(&self, name: &str, spec: &MoveSpec, source: usize) -> Option<Lingering> {
        let own = self.seats[source].member.moves();
        let acts = spec.steps_among(&own).into_iter().filter_map(MoveSpec::act);
        let mut given = acts.flat_map(|act| Lingering::of_act(act, source)).flatten();
        given.find(|it| same_name(&it.name, name))
    }

    /// As the one whose turn it is would inflict it: by its last move, or by one that costs nothing.
    pub fn as_likely_inflicted(&self, name: &str) -> Option<Lingering> {
        let source = self.now.clock.turn?;
        let seat = &self.seats[source];
        let last = self.now.clock.last_move.as_ref().and_then(|name| seat.own_move(name));
        let own = seat.member.moves();
        let free =
            own.iter().filter(|it| it.spell_level.is_none() && it.limits == Default::default());
        let of_free = free.filter_map(|spec| self.as_inflicted(name, spec, source));
        let of_last = last.and_then(|spec| self.as_inflicted(name, &spec, source));
        of_last.into_iter().chain(of_free.filter(|it| !it.is_held)).next()
    }

    pub fn inflict(&mut self, who: usize, mut given: Lingering) -> Done {
        self.must_be_present(who)?;
        let row = self.condition(&given.name);
        if self.seats[who].member.traits().immune.iter().any(|it| same_name(it, row.name())) {
            self.note(NoteKind::Miss, who, format!("cannot be {}.", row.name()));
            return Ok(());
        }
        if let Some(holder) = given.source.filter(|_| given.is_held) {
            self.of_mut(holder).concentration.get_or_insert_with(|| "a spell".into());
        }
        given.is_new = given.turns.is_some() && self.now.clock.turn == Some(who);
        let conditions = &mut self.of_mut(who).conditions;
        let old = conditions.extract_if(.., |it| same_name(&it.name, row.name())).last();
        given.extra_stacks = old.map_or(0, |old| (old.extra_stacks + 1).min(row.stacks - 1));
        let ends = given.ends(&self.seats);
        let gap = if ends.is_empty() { "" } else { ", " };
        self.note(NoteKind::Condition, who, format!("is {}{gap}{ends}.", given.name));
        self.of_mut(who).conditions.push(given);
        if row.loses_turn || row.takes_out {
            self.end_concentration(who);
        }
        Ok(())
    }

    pub fn end_condition(&mut self, who: usize, name: &str, why: &str) {
        let conditions = &mut self.of_mut(who).conditions;
        let Some(ended) = conditions.extract_if(.., |it| same_name(&it.name, name)).last() else {
            return;
        };
        let why = if why.is_empty() { String::new() } else { format!(" ({why})") };
        self.note(NoteKind::Save, who, format!("is no longer {}{why}.", ended.name));
    }

    /// Ends each condition of anyone of which `ends` holds.
    pub fn end_all(&mut self, ends: impl Fn(&Lingering) -> bool, why: &str) {
        for who in 0..self.now.standings.len() {
            let ending = self.of(who).conditions.iter().filter(|it| ends(it));
            for name in Vec::from_iter(ending.map(|it| it.name.clone())) {
                self.end_condition(who, &name, why);
            }
        }
    }

    pub fn concentrate(&mut self, who: usize, spell: &str) -> Done {
        if self.of(who).presence != Presence::Stands {
            return Err(format!("{} is {}.", self.name(who), self.of(who).presence.word()));
        }
        self.end_concentration(who);
        self.of_mut(who).concentration = Some(spell.to_owned());
        self.note(NoteKind::Condition, who, format!("concentrates on {spell}."));
        Ok(())
    }

    pub fn end_concentration(&mut self, who: usize) {
        if let Some(spell) = self.of_mut(who).concentration.take() {
            self.note(NoteKind::Condition, who, format!("no longer concentrates on {spell}."));
            self.end_all(|it| it.is_held && it.source == Some(who), "");
        }
    }

    /// Ends what depends on one who is out of the fight.
    pub fn let_go(&mut self, who: usize) {
        self.end_concentration(who);
        self.end_all(|it| it.is_grip && it.source == Some(who), "it is let go");
    }
}
