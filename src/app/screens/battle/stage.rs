//! The battle as a stage, at one moment.

use super::BattleScreen;
use super::script::Moment;
use super::wardrobe::station;
use crate::domain::engine::{Id, Life, State};
use crate::domain::model::scenario::Side;
use crate::view::{Attention, Figure, Posture, StageView, Text};

/// More than the widest strip shows.
const TURNS_AHEAD: usize = 24;

impl BattleScreen {
    /// How things stand on screen, which while a turn is acted out is short of how it ends.
    pub(super) fn shown<'a>(&'a self, moment: &Moment<'a>) -> &'a State {
        let waiting = self.asking.as_ref().map(|asking| &asking.pending.state);
        waiting.or(moment.state).unwrap_or(&self.state)
    }

    pub(super) fn stage(&self, moment: &Moment<'_>) -> StageView {
        let (cast, state) = (self.battle.cast(), self.shown(moment));
        // The turn that is being acted out stays first in line.
        let is_acted = moment.state.is_some() && moment.beat.is_some();
        let turn = if is_acted { &self.script.start } else { state };
        let (done, to_come) = turn.queue().split_at(turn.place().min(turn.queue().len()));
        let is_on = turn.is_fighting() && turn.outcome(cast.lineup()).is_none();
        let order = to_come
            .iter()
            .chain(done)
            .filter(|id| is_on && !station(&turn[**id]).is_away)
            .take(TURNS_AHEAD);
        let action = self.outlook.as_ref().filter(|_| moment.state.is_none()).map(|it| it.action);
        let aimed = action.map_or([None; 2], |it| match self.aims_at_enemy(it) {
            true => [it.target(), None],
            false => {
                let is_ally = |id: &Id| cast[*id].side == cast[state.actor()].side;
                [it.target().filter(is_ally), self.named_target()]
            }
        });
        let unreached = action.map(|it| self.beyond_reach(it)).unwrap_or_default();
        let figure = |id| Figure {
            is_beyond_reach: unreached.iter().any(|far| far.0 == id),
            ..self.figure(id, is_on && id == turn.actor(), aimed.contains(&Some(id)), moment)
        };
        StageView {
            backdrop: self.wardrobe.backdrop(state.wave()),
            sides: Side::BOTH.map(|side| {
                let mut ids = self.in_sight(state, side);
                ids.extend(moment.shift.iter().flat_map(|(before, _)| self.in_sight(before, side)));
                ids.sort_unstable();
                ids.dedup();
                ids.into_iter().map(figure).collect()
            }),
            order: order.map(|id| self.wardrobe.brief_name(*id)).collect(),
            beat: moment.beat.clone().filter(|_| self.asking.is_none()),
            banner: moment.banner.clone(),
            shift: moment.shift.map_or(1.0, |(_, progress)| progress),
            has_intents: self.hand.is_on(),
            hint: self.hint().filter(|_| moment.state.is_none()).map(Text::plain),
        }
    }

    /// Orders those of a side as the stage does, from the nearest to the enemy.
    pub(super) fn place_in_line(&self, id: Id) -> impl Ord + use<> {
        (station(&self.state[id]).is_back, !self.wardrobe.looms(id), id)
    }

    fn figure(&self, id: Id, is_acting: bool, is_aimed: bool, moment: &Moment<'_>) -> Figure {
        let now = &self.shown(moment)[id];
        let outlook = self.outlook.as_ref().filter(|_| moment.state.is_none());
        let attention = [
            (self.inspected == Some(id), Attention::Inspected),
            (is_acting, Attention::Acting),
            (is_aimed, Attention::Aimed),
        ];
        Figure {
            id: id.index(),
            name: self.wardrobe.name(id).clone(),
            kind: self.wardrobe.kind(id).clone(),
            portrait: self.wardrobe.portrait(id),
            is_boss: self.wardrobe.looms(id),
            flies: now.aloft || self.battle.cast().lineup()[id].footing.flies,
            station: station(now),
            former_station: station(moment.shift.map_or(now, |(before, _)| &before[id])),
            posture: match now.life {
                Life::Dead => Posture::Dead,
                Life::Down | Life::Stable | Life::Out => Posture::Down,
                Life::Standing | Life::Waiting | Life::Coming | Life::Gone => Posture::Standing,
            },
            gauge: self.gauge(id, moment),
            tags: self.tags(id, moment),
            is_guarding: now.guarding && outlook.is_none_or(|_| !is_acting),
            attention: attention.into_iter().find_map(|(holds, why)| holds.then_some(why)),
            intent: outlook.and_then(|outlook| outlook.intents.get(&id).cloned()),
            is_beyond_reach: false,
            prospect: outlook.and_then(|outlook| outlook.prospects.get(&id).cloned()),
        }
    }
}
