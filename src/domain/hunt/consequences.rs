//! What a battle leaves behind: wounds, scars, lessons and graves.

use super::boon::Boon;
use super::changes::{Quirk, share};
use super::party::Party;
use super::quarry::Quarry;
use super::rulebook::Rulebook;
use crate::domain::battle::Battle;
use crate::domain::chance::derive_seed;
use crate::domain::model::scenario::Side;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Consequences {
    /// The companions who died, or were left behind.
    pub lost: Vec<String>,
    /// Each with the name of who has it now.
    pub scars: Vec<(String, Quirk)>,
    pub lessons: Vec<(String, Quirk)>,
    /// The foe who made off with the bounty.
    pub thief: Option<String>,
    /// The bounty that was earned.
    pub bounty: u32,
    /// The silver that was dropped in running.
    pub dropped: u32,
}

fn has_fallen(battle: &Battle, place: usize) -> bool {
    let mut state = battle.state_at(0);
    battle.events().iter().flat_map(|event| battle.effects_of(event)).any(|effect| {
        state.apply(battle.cast().lineup(), effect);
        state.statuses()[place].hit_points == 0
    })
}

fn thief(battle: &Battle) -> Option<String> {
    let mut foes = battle.cast().lineup().side(Side::Foes);
    let gone = foes.find(|foe| battle.state().has_fled(battle.cast().lineup(), *foe))?;
    Some(battle.cast()[gone].name.clone())
}

impl Party {
    /// Takes on what `battle` did. If that has no outcome, the party runs from it. Unless it was
    /// lost, the hero gets up, and so do the down who are not run from.
    pub(super) fn come_from(
        &mut self,
        battle: &Battle,
        quarry: &Quarry,
        rules: &Rulebook,
    ) -> Consequences {
        let (mut consequences, terms) = (Consequences::default(), rules.terms);
        let runs = battle.outcome().is_none();
        let winner = battle.outcome().and_then(|outcome| outcome.winner);
        let is_lost = winner == Some(Side::Foes);
        for (place, member) in self.members.iter_mut().enumerate() {
            let Some(after) = battle.hero(place) else { continue };
            let is_carried = place == 0 || !runs && battle.is_alive(place) == Some(true);
            let least = u32::from(!is_lost && (is_carried || after.hit_points() > 0));
            let parting = if runs { share(member.max_hit_points(), terms.flight_wound) } else { 0 };
            member.set_hit_points_left(after.hit_points().saturating_sub(parting).max(least));
            member.set_potions(after.potions());
            if !terms.patches_armor {
                member.armor_mut().set_durability(after.armor().durability());
            }
        }
        for place in 0..self.members.len() {
            if self.members[place].is_alive() && has_fallen(battle, place) {
                consequences.scars.extend(self.scar(place, quarry.seed, rules));
            }
        }
        let dead = self.members.extract_if(1.., |member| !member.is_alive());
        consequences.lost = dead.map(|member| member.name().to_owned()).collect();
        if winner == Some(Side::Party) {
            consequences.thief = thief(battle);
            consequences.bounty = if consequences.thief.is_none() { quarry.bounty } else { 0 };
            consequences.lessons = self.grow(rules);
        }
        consequences.dropped =
            if runs { share(self.silver, terms.flight_silver.min(100)) } else { 0 };
        self.silver = (self.silver - consequences.dropped).saturating_add(consequences.bounty);
        consequences
    }

    /// Gives a member one of the scars that it lacks.
    fn scar(&mut self, place: usize, seed: u64, rules: &Rulebook) -> Option<(String, Quirk)> {
        let name = self.members[place].name();
        let scars = &mut self.histories.iter_mut().find(|it| it.name == name)?.scars;
        let open = Vec::from_iter(rules.scars.iter().filter(|scar| !scars.contains(scar)));
        let scar = open[derive_seed(seed, place as u64).checked_rem(open.len() as u64)? as usize];
        scars.push(scar.clone());
        Some((name.to_owned(), scar.clone()))
    }

    /// Counts a win for each companion, and gives what they learn by it.
    fn grow(&mut self, rules: &Rulebook) -> Vec<(String, Quirk)> {
        let mut learned = Vec::new();
        for member in &mut self.members[1..] {
            Boon::HitPoints.grant(rules.terms.growth, member);
            let history = self.histories.iter_mut().find(|it| it.name == member.name());
            let Some((history, row)) = history.zip(rules.companion(member.name())) else {
                continue;
            };
            history.wins += 1;
            for lesson in row.lessons.iter().filter(|lesson| lesson.wins == history.wins) {
                history.lessons.push(lesson.quirk.clone());
                learned.push((history.name.clone(), lesson.quirk.clone()));
            }
        }
        learned
    }
}
