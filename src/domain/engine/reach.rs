//! Who can get at whom: ranks, the air, and those who are not there.

use super::action::Id;
use super::clock::TurnFlags;
use super::compiled::Nature;
use super::lineup::Lineup;
use super::state::State;
use super::status::Life;
use crate::domain::model::battlefield::{Range, Rank};
use crate::domain::model::side::Side;

/// Why a melee move cannot pick someone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OutOfReach {
    /// The sides have not closed yet.
    Distance,
    Aloft,
    /// Its front holds.
    BehindTheLine,
}

impl State {
    /// Those of a side who stand in front, on the ground.
    #[inline]
    pub fn line(&self, side: Side) -> impl Iterator<Item = Id> + Clone {
        self.standing(side).iter().copied().filter(|id| self[*id].is_in_line())
    }

    #[inline]
    pub fn is_back_open(&self, lineup: &Lineup, side: Side) -> bool {
        let (count, holds) = self
            .line(side)
            .fold((0, 0), |(count, holds), id| (count + 1, holds + lineup[id].footing.holds));
        count == 0 || self.line(side.enemy()).count() as u32 > holds
    }

    #[inline]
    pub fn can_fly(&self, lineup: &Lineup, id: Id) -> bool {
        let (status, sets) = (&self[id], lineup.sets());
        (lineup[id].footing.flies || status.has(sets.flies))
            && status.stands()
            && !status.has(sets.grounds)
            && !lineup.wave(self.wave()).indoors
    }

    #[inline]
    pub fn slips(&self, lineup: &Lineup, id: Id) -> bool {
        lineup[id].footing.slips || self[id].has(lineup.sets().slips)
    }

    /// Whether the sides are still too far apart for melee.
    #[inline]
    pub fn is_at_a_distance(&self, lineup: &Lineup) -> bool {
        let distance = lineup.wave(self.wave()).distance;
        distance > 0 && self.clock.early_round <= distance
    }

    /// What keeps a melee move of `actor` from `target`, if anything does.
    #[inline]
    pub fn out_of_reach(&self, lineup: &Lineup, actor: Id, target: Id) -> Option<OutOfReach> {
        let is_through = || self.clock.turn.has(TurnFlags::THROUGH) && self.actor() == actor;
        match &self[target] {
            _ if self.is_at_a_distance(lineup) => Some(OutOfReach::Distance),
            it if it.aloft => (!self.can_fly(lineup, actor)).then_some(OutOfReach::Aloft),
            it if it.rank == Rank::Front || self.slips(lineup, actor) || is_through() => None,
            _ => (!self.is_back_open(lineup, lineup[target].side))
                .then_some(OutOfReach::BehindTheLine),
        }
    }

    /// Whether a move of this nature can be made on the enemy `target`, taunts apart.
    #[inline]
    pub fn can_reach(&self, lineup: &Lineup, actor: Id, nature: &Nature, target: Id) -> bool {
        (nature.range != Some(Range::Melee) || self.out_of_reach(lineup, actor, target).is_none())
            && self.forbids(lineup, actor, nature, target).is_none()
    }

    /// Whether an enemy in the line could pick `id` with a melee move, which spoils its ranged attacks.
    #[inline]
    pub fn is_pressed(&self, lineup: &Lineup, id: Id) -> bool {
        self.line(lineup[id].side.enemy())
            .any(|enemy| self.out_of_reach(lineup, enemy, id).is_none())
    }

    /// The enemies that a move of `actor` may pick: of those that it reaches, the ones who taunt, or else all.
    #[inline]
    pub fn pickable<'a>(
        &'a self,
        lineup: &'a Lineup,
        actor: Id,
        nature: &'a Nature,
    ) -> impl DoubleEndedIterator<Item = Id> + Clone + 'a {
        let (is_limited, taunts) = (lineup.limits_picks(), lineup.sets().taunts);
        let enemies = self.standing(lineup[actor].side.enemy()).iter().copied();
        let reached =
            enemies.filter(move |id| !is_limited || self.can_reach(lineup, actor, nature, *id));
        let is_taunted = taunts != 0 && reached.clone().any(|id| self[id].has(taunts));
        reached.filter(move |id| !is_taunted || self[*id].has(taunts))
    }

    /// Whether `actor` may choose to strike `target`, who is down.
    pub fn can_finish_off(&self, lineup: &Lineup, actor: Id, nature: &Nature, target: Id) -> bool {
        lineup.has_field()
            && self[target].is_down()
            && self.present(lineup, lineup[actor].side.enemy()).any(|id| id == target)
            && !nature.elements.is_empty()
            && self.can_reach(lineup, actor, nature, target)
            && !self.pickable(lineup, actor, nature).any(|id| self[id].has(lineup.sets().taunts))
    }

    pub fn can_fall_back(&self, lineup: &Lineup, actor: Id) -> bool {
        self.can_shift(lineup)
            && self[actor].rank == Rank::Front
            && self.line(lineup[actor].side).any(|id| id != actor)
    }

    pub fn can_break_through(&self, lineup: &Lineup, actor: Id) -> bool {
        let mut enemies = self.standing(lineup[actor].side.enemy()).iter();
        let is_behind =
            |id: &Id| self.out_of_reach(lineup, actor, *id) == Some(OutOfReach::BehindTheLine);
        self.can_shift(lineup) && enemies.any(is_behind)
    }

    /// Whether the actor may still fall back or break through in this turn.
    pub fn can_shift(&self, lineup: &Lineup) -> bool {
        lineup.has_field() && !self.clock.turn.has(TurnFlags::SHIFTED)
    }

    /// The one of the line who strikes `actor` as it breaks through: the first with the hardest blow.
    pub fn line_holder(&self, lineup: &Lineup, actor: Id) -> Option<Id> {
        let worth = |id: Id| {
            let (slot, step) = lineup[id].kit.parting_blow?;
            let act = lineup[id].own_move(slot).steps[usize::from(step)].does.act();
            let parts = act.map(|it| it.damage.iter().map(|part| part.dice.mean()).sum());
            Some((parts.unwrap_or(lineup[id].blows[0].mean()), id))
        };
        let is_able =
            |id: &Id| !self[*id].has(lineup.sets().loses_turn) && !self.is_surprised(lineup, *id);
        let able = self.line(lineup[actor].side.enemy()).filter(is_able);
        able.filter_map(worth).min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, id)| id)
    }

    /// Whether it has left for its wounds, and not only because its side lost heart.
    pub fn has_fled(&self, lineup: &Lineup, id: Id) -> bool {
        self[id].life == Life::Gone && self[id].is_below(lineup[id].footing.flees_below)
    }

    #[inline(always)]
    pub fn is_surprised(&self, lineup: &Lineup, id: Id) -> bool {
        self.clock.early_round == 1
            && lineup.wave(self.wave()).unready == Some(lineup[id].side)
            && !lineup[id].kit.is_alert
    }
}
