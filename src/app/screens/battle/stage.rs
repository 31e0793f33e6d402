//! The battle as a stage, at one moment.

use super::BattleScreen;
use super::script::Moment;
use super::short_names::short_names;
use crate::app::describe::side_tone;
use crate::art;
use crate::domain::battle::Cast;
use crate::domain::engine::{Id, Life, State, Status};
use crate::domain::model::battlefield::Rank;
use crate::domain::model::scenario::Side;
use crate::view::{
    Attention, Backdrop, Figure, Piece, Portrait, Posture, StageView, Station, Text, Wordings,
};

/// More than the widest strip shows.
const TURNS_AHEAD: usize = 24;

/// The longest name that is not shortened where several share a line.
const SHORT_NAME: usize = 13;

/// The pictures of a cast, which are looked up once.
pub struct Wardrobe {
    costumes: Vec<Costume>,
    /// For each wave.
    backdrops: Vec<Backdrop>,
}

struct Costume {
    portrait: Portrait,
    name: Wordings,
    /// Its name as its like share it.
    kind: Wordings,
    looms: bool,
}

/// A boss, or a creature with thrice the hit points of any that fights beside it.
fn looms(cast: &Cast, id: Id) -> bool {
    let (lineup, Some(creature)) = (cast.lineup(), cast[id].creature()) else { return false };
    let mut waves = (0..lineup.wave_count()).map(|wave| lineup.present(cast[id].side, wave));
    let fellows = waves.find(|ids| ids.contains(&id.0)).unwrap_or_default();
    let dwarfs = |other: u16| {
        other == id.0 || 3 * lineup.fresh()[usize::from(other)].max_hit_points <= creature.health()
    };
    creature.is_boss() || fellows.len() > 1 && fellows.into_iter().all(dwarfs)
}

impl Wardrobe {
    pub fn of(cast: &Cast) -> Self {
        let kinds = Vec::from_iter(cast.scenario().combatants().map(|(_, member)| member.name()));
        let mut distinct = kinds.clone();
        distinct.dedup();
        let costume = |id: Id| {
            let (one, kind) = (&cast[id], kinds.get(id.index()).copied());
            let worded = |name: &str| {
                Wordings::of(
                    side_tone(one.side),
                    &short_names(name, one.hero().is_some(), &distinct),
                )
            };
            Costume {
                portrait: art::combatant(one),
                name: worded(&one.name),
                kind: worded(kind.unwrap_or(&one.name)),
                looms: looms(cast, id),
            }
        };
        let foes = |wave| cast.lineup().present(Side::Foes, wave).map(|id| &cast[Id(id)]);
        Self {
            costumes: cast.lineup().ids().map(costume).collect(),
            backdrops: (0..cast.lineup().wave_count())
                .map(|wave| art::backdrop(foes(wave)))
                .collect(),
        }
    }

    /// Puts every wave before the backdrop of this name.
    pub fn set_scene(&mut self, name: &str) {
        self.backdrops.fill(art::backdrop_named(name));
    }

    pub fn portrait(&self, id: Id) -> Portrait {
        self.costumes[id.index()].portrait.clone()
    }

    pub fn name(&self, id: Id) -> &Wordings {
        &self.costumes[id.index()].name
    }

    /// Its name for a title or a list of names.
    pub fn brief_name(&self, id: Id) -> Text {
        let all = &self.name(id).0;
        let is_short = |name: &&Text| matches!(&name.0[..], [(_, Piece::Words(words))] if words.chars().count() <= SHORT_NAME);
        all.iter().find(is_short).or(all.first()).cloned().unwrap_or_default()
    }
}

pub fn station(status: &Status) -> Station {
    let is_away = matches!(status.life, Life::Coming | Life::Gone);
    Station { is_back: status.rank == Rank::Back, is_aloft: status.aloft, is_away }
}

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
        let figure = |id| self.figure(id, is_on && id == turn.actor(), moment);
        StageView {
            backdrop: self.wardrobe.backdrops[usize::from(state.wave())].clone(),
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
        (station(&self.state[id]).is_back, !self.wardrobe.costumes[id.index()].looms, id)
    }

    fn figure(&self, id: Id, is_acting: bool, moment: &Moment<'_>) -> Figure {
        let (costume, now) = (&self.wardrobe.costumes[id.index()], &self.shown(moment)[id]);
        let outlook = self.outlook.as_ref().filter(|_| moment.state.is_none());
        let is_aimed = outlook.is_some_and(|outlook| outlook.action.target() == Some(id));
        let attention = [
            (self.inspected == Some(id), Attention::Inspected),
            (is_acting, Attention::Acting),
            (is_aimed, Attention::Aimed),
        ];
        Figure {
            id: id.index(),
            name: costume.name.clone(),
            kind: costume.kind.clone(),
            portrait: self.wardrobe.portrait(id),
            is_boss: costume.looms,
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
            is_beyond_reach: outlook
                .is_some_and(|it| self.beyond_reach(it.action).iter().any(|far| far.0 == id)),
            prospect: outlook.and_then(|outlook| outlook.prospects.get(&id).cloned()),
        }
    }
}
