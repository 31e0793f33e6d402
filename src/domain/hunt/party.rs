//! The hero, its companions, their scars and its relics, between battles.

use super::changes::{Changes, Quirk, share};
use super::rulebook::{Relic, Rulebook};
use super::slots::known_moves;
use crate::domain::model::player::Player;
use crate::domain::model::traits::Tactic;
use crate::domain::text::same_name;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Party {
    /// The hero comes first. None has the effects of relics, scars or lessons yet.
    pub(super) members: Vec<Player>,
    pub(super) relics: Vec<Relic>,
    /// What the moon does to all of them.
    burdens: Vec<Changes>,
    /// Of everyone who has joined, whether or not it is still here.
    pub(super) histories: Vec<History>,
    pub(super) treasure: u32,
    pub(super) silver: u32,
}

/// What one member has been through.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct History {
    pub name: String,
    pub wins: u32,
    pub lessons: Vec<Quirk>,
    pub scars: Vec<Quirk>,
}

impl Party {
    pub(super) fn new(hero: Player, burdens: Vec<Changes>, silver: u32) -> Self {
        let (members, relics, histories) = Default::default();
        let mut party = Self { members, relics, burdens, histories, treasure: 0, silver };
        party.join(hero);
        party
    }

    pub(super) fn join(&mut self, member: Player) {
        self.histories.push(History { name: member.name().to_owned(), ..History::default() });
        self.members.push(member);
    }

    pub fn hero(&self) -> &Player {
        &self.members[0]
    }

    pub fn members(&self) -> &[Player] {
        &self.members
    }

    pub fn companions(&self) -> &[Player] {
        &self.members[1..]
    }

    pub fn relics(&self) -> &[Relic] {
        &self.relics
    }

    pub fn silver(&self) -> u32 {
        self.silver
    }

    pub(super) fn history(&self, name: &str) -> Option<&History> {
        self.histories.iter().find(|it| same_name(&it.name, name))
    }

    pub fn scars(&self, member: &Player) -> &[Quirk] {
        self.history(member.name()).map_or(&[], |it| &it.scars)
    }

    pub fn lessons(&self, member: &Player) -> &[Quirk] {
        self.history(member.name()).map_or(&[], |it| &it.lessons)
    }

    pub fn wins(&self, member: &Player) -> u32 {
        self.history(member.name()).map_or(0, |it| it.wins)
    }

    fn changes_of(&self, place: usize) -> impl Iterator<Item = &Changes> + Clone {
        let member = &self.members[place];
        let relics = self.relics.iter().filter(move |relic| relic.bearers.includes(place));
        let own = self.lessons(member).iter().chain(self.scars(member));
        own.chain(relics.map(|relic| &relic.quirk)).map(|it| &it.changes).chain(&self.burdens)
    }

    /// Each member as it enters a battle, with all that changes it. All play as the hero does.
    pub fn fielded(&self) -> Vec<Player> {
        let field = |(place, member): (usize, &Player)| {
            let mut member = member.clone();
            member.set_tactic(self.hero().tactic());
            let traits = member.traits_mut();
            self.changes_of(place).for_each(|changes| changes.lend(traits));
            self.changes_of(place).for_each(|changes| changes.adjust(traits));
            member
        };
        self.members.iter().enumerate().map(field).collect()
    }

    /// The same party, left to play in this way.
    #[must_use]
    pub fn playing(mut self, tactic: Tactic) -> Self {
        self.members[0].set_tactic(tactic);
        self
    }

    pub fn slots(&self, rules: &Rulebook) -> usize {
        let more = self.changes_of(0).map(|it| it.slots).sum();
        rules.terms.slots.saturating_add_signed(more) as usize
    }

    pub fn is_overfull(&self, rules: &Rulebook) -> bool {
        known_moves(self.hero()).count() > self.slots(rules)
    }

    /// The percent that each regains after a night.
    pub fn mend(&self, rules: &Rulebook) -> u32 {
        rules.terms.mend.saturating_add_signed(self.changes_of(0).map(|it| it.mend).sum())
    }

    /// The percent of its hit points that it has.
    pub fn vigor(&self) -> u32 {
        let sum = |part: fn(&Player) -> u32| self.members.iter().map(part).sum::<u32>();
        100 * sum(Player::hit_points) / sum(Player::max_hit_points)
    }

    pub(super) fn sleep(&mut self, rules: &Rulebook) {
        let percent = self.mend(rules);
        if !rules.terms.mends_wounds {
            return self.heal(percent);
        }
        for member in &mut self.members {
            let wounds = member.max_hit_points() - member.hit_points();
            member.set_hit_points_left(member.hit_points() + share(wounds, percent.min(100)));
        }
    }

    pub(super) fn heal(&mut self, percent: u32) {
        for member in &mut self.members {
            let healed = share(member.max_hit_points(), percent);
            member.set_hit_points_left(member.hit_points().saturating_add(healed));
        }
    }
}
