//! Changes to the sides. Each can be undone.

use super::Setup;
use super::commands::Command;
use super::rows::{Group, Row};
use crate::app::binding::Step;
use crate::app::context::Context;
use crate::app::describe::LiveOdds;
use crate::app::errand::Lane;
use crate::app::form::{Kept, edit_member};
use crate::domain::model::battlefield::Rank;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::{ScenarioBuilder, Side};
use crate::domain::model::traits::{Tactic, Targeting};
use crate::domain::schema::field::Field;

pub fn after<T: Copy + PartialEq>(current: T, all: &[T]) -> T {
    let place = all.iter().position(|own| *own == current).unwrap_or(0);
    all[Step::Next.around(place, all.len())]
}

impl Setup {
    pub(super) fn refresh(&mut self, cx: &mut Context<'_, Self>) {
        self.places =
            Side::BOTH.map(|side| self.places[side as usize].min(self.rows(side).len() - 1));
        self.odds = LiveOdds::of_draft(&self.terms.scenario, cx);
        // An opponent that is still being rolled was for the party as it was.
        cx.cancel(Lane::Study);
    }

    pub(super) fn change(
        &mut self,
        cx: &mut Context<'_, Self>,
        edit: impl FnOnce(&mut ScenarioBuilder),
    ) {
        let before = self.terms.scenario.clone();
        edit(&mut self.terms.scenario);
        if self.terms.scenario != before {
            self.undo.push(before);
            self.refresh(cx);
        }
    }

    fn change_selected(&mut self, cx: &mut Context<'_, Self>, edit: impl FnOnce(&mut Member)) {
        if let Row::Member(group, place) = self.row() {
            self.change(cx, |scenario| edit(&mut group.of_mut(scenario)[place]));
        }
    }

    pub(super) fn undo(&mut self, cx: &mut Context<'_, Self>) {
        if let Some(earlier) = self.undo.pop() {
            self.terms.scenario = earlier;
            self.refresh(cx);
        }
    }

    pub(super) fn add(&mut self, kept: Kept, cx: &mut Context<'_, Self>) {
        let group = self.row().group();
        self.select(Row::Add(group));
        self.change(cx, |scenario| group.of_mut(scenario).push(kept.member.clone()));
        self.in_roster.push(kept);
    }

    pub(super) fn edit(&self, cx: &mut Context<'_, Self>) {
        let Some(member) = self.selected().map(|member| member.clone().times(1)) else { return };
        let known = self.in_roster.iter().rfind(|kept| kept.member == member).cloned();
        edit_member(cx, &self.content, known.unwrap_or(Kept::unsaved(member)), Command::Edited);
    }

    pub(super) fn replace(&mut self, kept: Kept, cx: &mut Context<'_, Self>) {
        self.change_selected(cx, |member| member.who = kept.member.who.clone());
        self.in_roster.retain(|earlier| earlier.id != kept.id);
        self.in_roster.push(kept);
    }

    pub(super) fn remove(&mut self, cx: &mut Context<'_, Self>) {
        match self.row() {
            Row::Member(group, at) => self.change(cx, |all| drop(group.of_mut(all).remove(at))),
            Row::Heading(wave) => self.remove_wave(wave, cx),
            Row::Add(_) => {}
        }
    }

    pub(super) fn count(&mut self, change: i64, cx: &mut Context<'_, Self>) {
        // At either end of its range the count stays as it is.
        self.change_selected(cx, |member| {
            _ = Field::Count.set(member, i64::from(member.count()) + change)
        });
    }

    /// Takes the selected member to a place in any group.
    fn carry(&mut self, to: Group, to_place: usize, cx: &mut Context<'_, Self>) {
        let Row::Member(from, place) = self.row() else { return };
        self.change(cx, |scenario| {
            let member = from.of_mut(scenario).remove(place);
            to.of_mut(scenario).insert(to_place, member);
        });
        self.select(Row::Member(to, to_place));
    }

    /// Past the end of its wave, a foe joins the next.
    pub(super) fn shift(&mut self, step: Step, cx: &mut Context<'_, Self>) {
        let (group, place) = match self.row() {
            Row::Member(group, place) => (group, place),
            Row::Heading(wave) => return self.shift_wave(wave, step, cx),
            Row::Add(_) => return,
        };
        let scenario = &self.terms.scenario;
        let to = step.from(place, group.of(scenario).len());
        let beyond = Group::Wave(step.from(self.wave(), scenario.waves.len() + 1));
        match step {
            _ if to != place || group == Group::Party || beyond == group => {
                self.carry(group, to, cx)
            }
            Step::Previous => self.carry(beyond, beyond.of(scenario).len(), cx),
            _ => self.carry(beyond, 0, cx),
        }
    }

    pub(super) fn defect(&mut self, cx: &mut Context<'_, Self>) {
        let to = self.row_of(self.side.enemy()).group();
        self.carry(to, to.of(&self.terms.scenario).len(), cx);
    }

    pub(super) fn next_tactic(&mut self, cx: &mut Context<'_, Self>) {
        self.change_selected(cx, |member| {
            member.traits_mut().tactic = after(member.traits().tactic, &Tactic::ALL);
        });
    }

    pub(super) fn change_rank(&mut self, cx: &mut Context<'_, Self>) {
        self.change_selected(cx, |member| {
            member.traits_mut().rank = after(member.traits().rank, &Rank::ALL)
        });
    }

    pub(super) fn next_targeting(&mut self, cx: &mut Context<'_, Self>) {
        self.change_selected(cx, |member| {
            member.traits_mut().target = Some(after(member.targeting(), &Targeting::ALL));
        });
    }
}
