//! Changes to the sides. Each can be undone.

use super::Setup;
use super::commands::Command;
use crate::app::binding::Step;
use crate::app::context::Context;
use crate::app::describe::LiveOdds;
use crate::app::effect::Lane;
use crate::app::form::{Kept, edit_member};
use crate::domain::field::Field;
use crate::domain::member::{Member, Who};
use crate::domain::scenario::{ScenarioBuilder, Side};
use crate::domain::traits::{Tactic, Targeting};

fn after<T: Copy + PartialEq>(current: T, all: &[T]) -> T {
    let place = all.iter().position(|own| *own == current).unwrap_or(0);
    all[Step::Next.around(place, all.len())]
}

impl Setup {
    pub(super) fn refresh(&mut self, cx: &mut Context<'_, Self>) {
        self.places =
            Side::BOTH.map(|side| self.places[side as usize].min(self.members(side).len()));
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

    fn change_side(
        &mut self,
        cx: &mut Context<'_, Self>,
        edit: impl FnOnce(&mut Vec<Member>, usize),
    ) {
        let (side, place) = (self.side as usize, self.place());
        self.change(cx, |scenario| edit(&mut scenario.sides[side], place));
    }

    fn change_selected(&mut self, cx: &mut Context<'_, Self>, edit: impl FnOnce(&mut Member)) {
        self.change_side(cx, |members, place| members.get_mut(place).map_or((), edit));
    }

    pub(super) fn undo(&mut self, cx: &mut Context<'_, Self>) {
        if let Some(earlier) = self.undo.pop() {
            self.terms.scenario = earlier;
            self.refresh(cx);
        }
    }

    pub(super) fn add(&mut self, kept: Kept, cx: &mut Context<'_, Self>) {
        self.places[self.side as usize] = self.members(self.side).len();
        self.change_side(cx, |members, _| members.push(kept.member.clone()));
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
        self.change_side(cx, |members, place| drop(members.remove(place)));
    }

    pub(super) fn count(&mut self, change: i64, cx: &mut Context<'_, Self>) {
        // At either end of its range the count stays as it is.
        self.change_selected(cx, |member| {
            _ = Field::Count.set(member, i64::from(member.count()) + change)
        });
    }

    pub(super) fn shift(&mut self, step: Step, cx: &mut Context<'_, Self>) {
        let to = step.from(self.place(), self.members(self.side).len());
        self.change_side(cx, |members, place| members.swap(place, to));
        self.places[self.side as usize] = to;
    }

    pub(super) fn defect(&mut self, cx: &mut Context<'_, Self>) {
        let (from, to, place) = (self.side as usize, self.side.enemy(), self.place());
        (self.side, self.places[to as usize]) = (to, self.members(to).len());
        self.change(cx, |scenario| {
            let member = scenario.sides[from].remove(place);
            scenario.sides[to as usize].push(member);
        });
    }

    pub(super) fn next_tactic(&mut self, cx: &mut Context<'_, Self>) {
        self.change_selected(cx, |member| {
            if let Who::Hero(hero) = &mut member.who {
                hero.set_tactic(after(hero.tactic(), &Tactic::ALL));
            }
        });
    }

    pub(super) fn next_targeting(&mut self, cx: &mut Context<'_, Self>) {
        self.change_selected(cx, |member| {
            member.traits_mut().target = Some(after(member.targeting(), &Targeting::ALL));
        });
    }
}
