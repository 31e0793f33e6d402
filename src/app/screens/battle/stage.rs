//! The battle as a stage, at one moment.

use super::BattleScreen;
use super::script::Moment;
use crate::app::describe::side_tone;
use crate::art;
use crate::domain::battle::Cast;
use crate::domain::engine::{Id, State};
use crate::domain::model::creature::Creature;
use crate::domain::model::scenario::Side;
use crate::view::{Attention, Backdrop, Figure, Portrait, Posture, StageView, Text};

/// More than the widest strip shows.
const TURNS_AHEAD: usize = 24;

/// The pictures of a cast, which are looked up once.
pub struct Wardrobe {
    /// For each combatant, with its name as its like share it.
    portraits: Vec<(Portrait, String)>,
    /// For each wave.
    backdrops: Vec<Backdrop>,
}

impl Wardrobe {
    pub fn of(cast: &Cast) -> Self {
        let kinds = cast.scenario().combatants().map(|(_, member)| member.name().to_owned());
        let foes = |wave| cast.lineup().present(Side::Foes, wave).map(|id| &cast[Id(id)]);
        Self {
            portraits: cast.combatants().iter().map(art::combatant).zip(kinds).collect(),
            backdrops: (0..cast.lineup().wave_count())
                .map(|wave| art::backdrop(foes(wave)))
                .collect(),
        }
    }

    pub fn portrait(&self, id: Id) -> Portrait {
        self.portraits[id.index()].0.clone()
    }
}

impl BattleScreen {
    /// How things stand on screen, which while a turn is acted out is short of how it ends.
    pub(super) fn shown<'a>(&'a self, moment: &Moment<'a>) -> &'a State {
        moment.state.unwrap_or(&self.state)
    }

    pub(super) fn stage(&self, moment: &Moment<'_>) -> StageView {
        let (cast, state) = (self.battle.cast(), self.shown(moment));
        // The turn that is being acted out stays first in line.
        let is_acted = moment.state.is_some() && moment.beat.is_some();
        let turn = if is_acted { &self.script.start } else { state };
        let (done, to_come) = turn.queue().split_at(turn.place().min(turn.queue().len()));
        let is_on = turn.is_fighting() && turn.outcome(cast.lineup()).is_none();
        let order = to_come.iter().chain(done).filter(|_| is_on).take(TURNS_AHEAD);
        let figure = |id| self.figure(id, is_on && id == turn.actor(), moment);
        StageView {
            backdrop: self.wardrobe.backdrops[usize::from(state.wave())].clone(),
            sides: Side::BOTH.map(|side| state.present(cast.lineup(), side).map(figure).collect()),
            order: order.map(|id| Text::new(side_tone(cast[*id].side), &cast[*id].name)).collect(),
            beat: moment.beat.clone(),
            banner: moment.banner.clone(),
            has_intents: self.hand.is_on(),
            hint: self.hint().filter(|_| moment.state.is_none()).map(Text::plain),
        }
    }

    fn figure(&self, id: Id, is_acting: bool, moment: &Moment<'_>) -> Figure {
        let (combatant, now) = (&self.battle.cast()[id], &self.shown(moment)[id]);
        let outlook = self.outlook.as_ref().filter(|_| moment.state.is_none());
        let is_aimed = outlook.is_some_and(|outlook| outlook.action.target() == Some(id));
        let attention = [
            (self.inspected == Some(id), Attention::Inspected),
            (is_acting, Attention::Acting),
            (is_aimed, Attention::Aimed),
        ];
        Figure {
            id: id.index(),
            name: combatant.name.clone(),
            kind: self.wardrobe.portraits[id.index()].1.clone(),
            portrait: self.wardrobe.portrait(id),
            is_boss: combatant.creature().is_some_and(Creature::is_boss),
            posture: match (now.stands(), now.is_down()) {
                (true, _) => Posture::Standing,
                (false, true) => Posture::Down,
                (false, false) => Posture::Dead,
            },
            gauge: self.gauge(id, moment),
            tags: self.tags(id, moment),
            is_guarding: now.guarding && outlook.is_none_or(|_| !is_acting),
            attention: attention.into_iter().find_map(|(holds, why)| holds.then_some(why)),
            intent: outlook.and_then(|outlook| outlook.intents.get(&id).cloned()),
            prospect: outlook.and_then(|outlook| outlook.prospects.get(&id).cloned()),
        }
    }
}
