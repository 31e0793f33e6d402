//! A hunt as it goes: choose a stop, fight there if it is a quarry, take an offer, and again.

use std::sync::Arc;

use super::bends::Bends;
use super::offer::Offer;
use super::party::Party;
use super::quarry::Quarry;
use super::rules::Rules;
use super::trail::{Stop, Trail};
use crate::domain::battle::{Battle, Turn};
use crate::domain::engine::Action;
use crate::domain::model::player::Player;
use crate::domain::model::scenario::{Scenario, ScenarioBuilder, Side};

/// What a hunt is waiting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// For [`Hunt::go`].
    ChoosingStop,
    /// For [`Hunt::play`] until the battle is over, and then for [`Hunt::conclude`].
    Fighting,
    /// For [`Hunt::take`].
    ChoosingOffer,
    Over(Ending),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    /// The boss is slain.
    Won,
    Died,
    /// The hero lives, but so did the boss until dawn.
    BossEscaped,
}

impl Ending {
    pub const ALL: [Self; 3] = [Self::Won, Self::Died, Self::BossEscaped];

    pub fn key(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Died => "died",
            Self::BossEscaped => "boss escaped",
        }
    }
}

/// What happened at one stop.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Visit {
    pub lane: usize,
    pub battle: Option<Battle>,
    /// The companions who died there.
    pub lost: Vec<String>,
    /// An empty offer, if the party walked on with nothing.
    pub taken: Option<Offer>,
}

impl Visit {
    /// The side that won. `None` while the battle lasts, and if the quarry escaped at dawn.
    pub fn winner(&self) -> Option<Side> {
        self.battle.as_ref()?.outcome()?.winner
    }
}

/// A method that does not fit the stage changes nothing, and gives `false` or `None`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hunt {
    rules: Arc<Rules>,
    trail: Arc<Trail>,
    outset: Player,
    party: Party,
    /// One for each leg so far.
    visits: Vec<Visit>,
    stage: Stage,
    coached: bool,
}

impl Rules {
    /// The terms of any battle, with nobody on either side.
    pub(super) fn battle(&self) -> ScenarioBuilder {
        let battle = Scenario::builder().round_limit(self.terms.dawn);
        if self.terms.party_leads { battle.first(Side::Party) } else { battle }
    }

    /// `party` against `quarry`, unless the hero is dead.
    pub fn scenario(&self, party: &Party, quarry: &Quarry) -> Option<Scenario> {
        let health = (self.terms.health_per_companion * party.companions().len() as u32) as i32;
        let drawn = Bends { health, ..Bends::default() };
        let mut sides = self.battle().name(&quarry.title);
        for member in party.fielded() {
            sides = sides.add(Side::Party, member);
        }
        for creature in &quarry.creatures {
            sides = sides.add(Side::Foes, drawn.bent(creature));
        }
        sides.build().ok()
    }
}

impl Hunt {
    /// The eve of the first night.
    pub fn new(rules: Arc<Rules>, trail: Trail, hero: Player) -> Self {
        let burdens = rules.moons_up_to(trail.moon).map(|moon| moon.party.clone()).collect();
        let (party, stage) = (Party::new(hero.clone(), burdens), Stage::ChoosingStop);
        let (trail, visits) = (Arc::new(trail), Vec::new());
        Self { rules, trail, outset: hero, party, visits, stage, coached: false }
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    /// The hero as it set out.
    pub fn outset(&self) -> &Player {
        &self.outset
    }

    /// The party between battles. During one, as it entered.
    pub fn party(&self) -> &Party {
        &self.party
    }

    pub fn hero(&self) -> &Player {
        self.party.hero()
    }

    /// The leg that the party is on, or is about to go to.
    pub fn leg(&self) -> usize {
        self.visits.len() - usize::from(self.stage != Stage::ChoosingStop)
    }

    /// Tonight, counted from 1. Once the hunt is over, its last night.
    pub fn night(&self) -> usize {
        self.trail.night_of(self.leg())
    }

    /// Each stop that the party has gone to.
    pub fn visits(&self) -> impl Iterator<Item = (&Stop, &Visit)> {
        self.trail.legs.iter().zip(&self.visits).map(|(stops, visit)| (&stops[visit.lane], visit))
    }

    /// The quarries whose battles have been concluded.
    pub fn fights(&self) -> impl Iterator<Item = (&Quarry, &Visit)> {
        let concluded = self.visits.len() - usize::from(self.stage == Stage::Fighting);
        self.visits().take(concluded).filter_map(|(stop, visit)| Some((stop.quarry()?, visit)))
    }

    /// The lanes of the next leg that the last stop leads to.
    pub fn ways(&self) -> Vec<usize> {
        let all = || (0..self.trail.legs.first().map_or(0, Vec::len)).collect();
        self.visits().last().map_or_else(all, |(stop, _)| stop.next.clone())
    }

    /// The party as it stands against `quarry`, unless the hero is dead.
    pub fn scenario(&self, quarry: &Quarry) -> Option<Scenario> {
        self.rules.scenario(&self.party, quarry)
    }

    /// Goes to the stop in this lane of the next leg.
    pub fn go(&mut self, lane: usize) -> bool {
        let quarry = self.trail.stop(self.visits.len(), lane).and_then(Stop::quarry);
        let battle = quarry.and_then(|it| Some(Battle::new(&self.scenario(it)?, it.seed)));
        self.resume(lane, battle)
    }

    /// [`Hunt::go`] with a battle as it was recorded, which must be of this party and that quarry.
    pub fn resume(&mut self, lane: usize, battle: Option<Battle>) -> bool {
        let Some(stop) = self.trail.stop(self.visits.len(), lane) else { return false };
        let fits = match (stop.quarry(), &battle) {
            (Some(quarry), Some(battle)) => self.is_cast_for(quarry, battle),
            (quarry, battle) => quarry.is_none() && battle.is_none(),
        };
        let can_go = fits && self.stage == Stage::ChoosingStop && self.ways().contains(&lane);
        if can_go {
            self.stage = if battle.is_some() { Stage::Fighting } else { Stage::ChoosingOffer };
            self.visits.push(Visit { lane, battle, lost: Vec::new(), taken: None });
        }
        can_go
    }

    fn is_cast_for(&self, quarry: &Quarry, battle: &Battle) -> bool {
        let scenario = battle.cast().scenario();
        let party = scenario.members(Side::Party).iter().map(|one| one.hero().map(Player::name));
        party.eq(self.party.members().iter().map(|member| Some(member.name())))
            && scenario.name() == quarry.title
            && scenario.members(Side::Foes).len() == quarry.creatures.len()
    }

    /// Tonight's battle, until it is concluded.
    pub fn battle(&self) -> Option<&Battle> {
        self.visits.last()?.battle.as_ref().filter(|_| self.stage == Stage::Fighting)
    }

    /// Plays the next turn of tonight's battle: `choice`, or else automatically.
    pub fn play(&mut self, choice: Option<Action>) -> Option<Turn> {
        self.visits.last_mut()?.battle.as_mut()?.play(choice)
    }

    /// Takes the further dice of tonight's battle from `seed`, to see how else it could go.
    pub fn reseed(&mut self, seed: u64) {
        let tonight = self.visits.last_mut().filter(|_| self.stage == Stage::Fighting);
        tonight.into_iter().flat_map(|visit| &mut visit.battle).for_each(|it| it.reseed(seed));
    }

    /// Marks the score for good, unless the hunt is already over.
    pub fn note_coach(&mut self) {
        self.coached |= !matches!(self.stage, Stage::Over(_));
    }

    pub fn was_coached(&self) -> bool {
        self.coached
    }

    /// Leaves a battle that is over. A quarry that lasts until dawn escapes with its rewards.
    pub fn conclude(&mut self) -> bool {
        let Some(winner) = self.battle().and_then(Battle::outcome).map(|it| it.winner) else {
            return false;
        };
        let (leg, is_lost) = (self.leg(), winner == Some(Side::Foes));
        let is_last = leg + 1 == self.trail.legs.len();
        let Visit { lane, battle, lost, .. } = &mut self.visits[leg];
        for battle in battle.iter() {
            *lost = self.party.come_from(battle, is_lost, &self.rules);
        }
        if !is_lost && !is_last {
            self.party.heal(self.party.mend(&self.rules));
        }
        let lane = *lane;
        self.stage = match (winner, is_last) {
            (Some(Side::Foes), _) => Stage::Over(Ending::Died),
            (Some(Side::Party), true) => Stage::Over(Ending::Won),
            (None, true) => Stage::Over(Ending::BossEscaped),
            (Some(Side::Party), _) if !self.offers_at(leg, lane).is_empty() => Stage::ChoosingOffer,
            _ => Stage::ChoosingStop,
        };
        true
    }

    /// What there is to choose from now.
    pub fn offers(&self) -> Vec<Offer> {
        let here = self.visits.last().filter(|_| self.stage == Stage::ChoosingOffer);
        here.map(|visit| self.offers_at(self.leg(), visit.lane)).unwrap_or_default()
    }

    /// Takes one of [`Hunt::offers`], or an empty one, and goes back to the trail. An offer that
    /// teaches more than the slots hold must also forget a move.
    pub fn take(&mut self, offer: Offer) -> bool {
        let party = self.party.with(&offer, &self.rules).filter(|it| !it.is_overfull(&self.rules));
        match (party, self.visits.last_mut()) {
            (Some(party), Some(visit)) if self.stage == Stage::ChoosingOffer => {
                (self.party, self.stage, visit.taken) = (party, Stage::ChoosingStop, Some(offer));
                true
            }
            _ => false,
        }
    }
}
