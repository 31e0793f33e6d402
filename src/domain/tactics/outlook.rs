//! How a battle stands for the one who is to act: whom to fell first, and how long that will take.
//!
//! All prices are in hit points of the actor's side. Enemies are best felled in the order of their
//! threat over the time that each takes. Damage to one then spares the side that much time of its
//! threat, and of the threat of all who come after it.

use super::coming::{Coming, Peril};
use super::weights;
use super::worth::Worths;
use crate::domain::engine::{Id, Lineup, State};
use crate::domain::model::traits::Tactic;

/// Nobody counts on more rounds than this.
const HORIZON: f32 = 8.0;
/// In a crowd, only so many of the first quarries are looked at closely.
pub const CONSIDERED: usize = 12;

#[derive(Debug, Clone, Copy)]
pub struct Quarry {
    pub id: Id,
    /// Among those of its side who stand.
    pub place: u8,
    pub group: usize,
    /// Its damage a round.
    pub threat: f32,
    /// The price of its next turn.
    pub next: f32,
    pub hit_points: f32,
    /// The price of a point of damage to it.
    pub per_point: f32,
    /// The rounds that felling it takes, and those until that is done.
    pub takes: f32,
    pub falls_in: f32,
    /// Its threat, and that of all after it.
    pub threat_left: f32,
    /// What it costs to hurt it out of a condition that holds it.
    pub waking: f32,
    /// How likely it is to get another turn, unless the actor fells it.
    pub is_next: f32,
    urgency: f32,
}

pub struct Outlook<'a> {
    pub worths: &'a Worths,
    /// In the order in which they are best felled.
    pub quarries: Vec<Quarry>,
    pub rounds: f32,
    pub enemy_threat: f32,
    /// The price of a point of damage over the rest of the battle.
    pub per_point: f32,
    /// The share of the side's hit points that the battle is likely to take.
    pub peril: f32,
    pub coming: Option<Box<Coming>>,
    allies: &'a [Id],
}

impl<'a> Outlook<'a> {
    pub fn of(lineup: &'a Lineup, state: &'a State, actor: Id) -> Self {
        let (worths, profile) = (Worths::of(lineup, state.wave()), &lineup[actor]);
        let stops = lineup.sets().loses_turn;
        let (mut own_threat, mut own_hit_points) = (0.0, 0.0);
        for &id in state.standing(profile.side) {
            own_threat += worths.group(id).threat(true);
            own_hit_points += (state[id].toughness() + state[id].ward) as f32;
        }
        let strength = (own_threat / worths.full_threat[profile.side as usize].max(0.1)).max(0.1);
        let mut quarries: Vec<Quarry> =
            Vec::with_capacity(state.standing(profile.side.enemy()).len());
        let coming = Coming::of(lineup, state, worths, actor);
        for (place, &id) in state.standing(profile.side.enemy()).iter().enumerate() {
            let (status, group) = (&state[id], worths.group(id));
            let has_burst = group.burst.is_some_and(|(slot, _)| {
                let own = lineup[id].own_move(slot);
                own.recharge.or(own.cooldown.map(|it| (it.0, 0))).is_some()
                    || state.ready_variant(lineup, id, slot).is_some()
            });
            let (threat, hit_points) = (
                (group.threat(false)
                    + weights::BURST * (group.threat(has_burst) - group.threat(false)))
                .max(0.2),
                (status.toughness() + status.ward) as f32,
            );
            let blow = coming.as_ref().map(|it| &it.blows[place]);
            let threat = blow.map_or(threat, |blow| {
                let rest = weights::LISTED_BURST * (group.threat(true) - group.threat(false));
                let usual = threat + rest;
                (usual + weights::NEXT_BLOW * (blow.total - usual)).max(0.2)
            });
            let is_weak = lineup[actor].strikes.contains(status.rolled.weakness.into());
            let sooner = if is_weak && status.rolled.weakness != 0 { weights::STRUCK } else { 1.0 };
            let takes = hit_points / (group.intake * strength * sooner);
            let heed = match profile.tactic {
                Tactic::Careless => takes / threat,
                _ if lineup[id].footing.fell_first => 1e6,
                Tactic::Ruthless if group.supports => 3.0,
                // One who is held can wait, unless it is wide open to blows.
                _ if status.has(stops) && !status.has(lineup.sets().crits) => weights::HELD_QUARRY,
                _ if lineup[id].footing.leads && lineup.wave(state.wave()).morale == 1 => {
                    weights::LEADER
                }
                _ => 1.0,
            };
            let (group, urgency) = (worths.place(id), heed * threat / takes.max(0.15));
            quarries.push(Quarry {
                id,
                group,
                threat,
                hit_points,
                takes,
                urgency,
                next: blow.map_or(threat, |it| it.price),
                place: place as u8,
                waking: 0.0,
                is_next: 1.0,
                per_point: 0.0,
                falls_in: 0.0,
                threat_left: 0.0,
            });
        }
        quarries.sort_unstable_by(|a, b| b.urgency.total_cmp(&a.urgency).then(a.id.cmp(&b.id)));
        let enemy_threat: f32 = quarries.iter().map(|it| it.threat).sum();
        let (mut left, mut rounds, mut suffered, mut hit_points) = (enemy_threat, 0.0, 0.0, 0.0);
        for quarry in &mut quarries {
            rounds += quarry.takes;
            (quarry.threat_left, quarry.falls_in) = (left, rounds.min(HORIZON));
            // Where the side can hardly hurt it, a point is still no more than a point.
            let counted = if profile.tactic == Tactic::Careless { enemy_threat } else { left };
            quarry.per_point = counted * quarry.takes.min(HORIZON) / quarry.hit_points;
            if state[quarry.id].has(worths.end_if_hurt) {
                quarry.waking = weights::WAKING * quarry.threat * (rounds - quarry.takes).min(4.0);
            }
            suffered += left * quarry.takes.min(HORIZON);
            (left, hit_points) = ((left - quarry.threat).max(0.0), hit_points + quarry.hit_points);
        }
        let per_point = suffered / hit_points.max(1.0);
        let (queue, mut allies) = (state.queue(), 0.0);
        for id in queue[state.place() + 1..].iter().chain(&queue[..state.place()]) {
            match quarries.iter_mut().take(CONSIDERED).find(|it| it.id == *id) {
                Some(quarry) => {
                    quarry.is_next = 1.0 / (1.0 + weights::ALLY_GETS_THERE_FIRST * allies)
                }
                None => {
                    allies += f32::from(lineup[*id].side == profile.side && state[*id].stands())
                }
            }
        }
        // No side keeps to its order strictly, so a point anywhere is worth some of the mean.
        for quarry in &mut quarries {
            quarry.per_point += weights::STRAY_DAMAGE * (per_point - quarry.per_point);
        }
        // Whoever is first gets the blow, even where a later one would take more of it.
        let is_single_minded = profile.tactic == Tactic::Ruthless
            || quarries.first().is_some_and(|it| lineup[it.id].footing.fell_first);
        for quarry in quarries
            .iter_mut()
            .skip(1)
            .filter(|it| is_single_minded && !lineup[it.id].footing.fell_first)
        {
            quarry.per_point *= 0.4;
        }
        Self {
            worths,
            quarries,
            rounds: rounds.min(HORIZON),
            enemy_threat,
            per_point,
            peril: suffered / own_hit_points.max(1.0),
            coming,
            allies: state.standing(profile.side),
        }
    }

    /// The place of `ally` among those who stand, where the blows to come are known.
    #[inline]
    pub fn place_of(&self, ally: Id) -> Option<(&Coming, usize)> {
        Some((self.coming.as_deref()?, self.allies.iter().position(|id| *id == ally)?))
    }

    #[inline]
    pub fn peril_of(&self, ally: Id) -> Option<&Peril> {
        self.place_of(ally).map(|(coming, place)| &coming.perils[place])
    }
}
