//! How each of a cast looks, what it is called for short, and where it stands.

use super::short_names::short_names;
use crate::app::describe::side_tone;
use crate::art;
use crate::domain::battle::Cast;
use crate::domain::engine::{Id, Life, Status};
use crate::domain::model::battlefield::Rank;
use crate::domain::model::scenario::Side;
use crate::view::{Backdrop, Piece, Portrait, Station, Text, Wordings};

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

    pub fn backdrop(&self, wave: u8) -> Backdrop {
        self.backdrops[usize::from(wave)].clone()
    }

    pub fn kind(&self, id: Id) -> &Wordings {
        &self.costumes[id.index()].kind
    }

    pub fn looms(&self, id: Id) -> bool {
        self.costumes[id.index()].looms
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
