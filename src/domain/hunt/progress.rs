//! A hunt as it goes: choose a stop, fight there if it is a quarry, take an offer, and again.

use std::sync::Arc;

use super::changes::scale_health;
use super::consequences::Consequences;
use super::counter::Counter;
use super::offer::Offer;
use super::party::Party;
use super::quarry::{Grade, Quarry};
use super::reward::{Named, Reward};
use super::rulebook::{PlaceKind, Rulebook};
use super::trail::{Site, Stop, Trail};
use crate::domain::battle::{Battle, Turn};
use crate::domain::engine::{Action, Id};
use crate::domain::model::creature::CreatureSpec;
use crate::domain::model::player::Player;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::model::traits::Tactic;
use crate::domain::model::wave::TurnOrder;
use crate::domain::model::words::words;

/// What a hunt is waiting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// For [`Hunt::go`].
    ChoosingStop,
    /// For [`Hunt::play`] until the battle is over, and then for [`Hunt::conclude`]; or for
    /// [`Hunt::run`].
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

words!(Ending: Won "won", Died "died", BossEscaped "boss escaped");

/// What happened at one stop.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Visit {
    pub lane: usize,
    pub battle: Option<Battle>,
    /// The party as it came.
    pub party: Arc<Party>,
    pub consequences: Consequences,
    /// In order. The last is empty if the party walked on.
    pub taken: Vec<Offer>,
}

impl Visit {
    /// The side that won. `None` while the battle lasts, if the party ran, and if the quarry
    /// escaped at dawn.
    pub fn winner(&self) -> Option<Side> {
        self.battle.as_ref()?.outcome()?.winner
    }

    /// Of a battle that the party has left: whether it did so before the end.
    pub fn ran(&self) -> bool {
        self.battle.as_ref().is_some_and(|battle| battle.outcome().is_none())
    }
}

/// A method that does not fit the phase changes nothing, and gives `false` or `None`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hunt {
    rules: Arc<Rulebook>,
    trail: Arc<Trail>,
    outset: Player,
    first_companion: Option<String>,
    /// The relics that are never drawn.
    locked: Vec<String>,
    party: Party,
    /// One for each leg so far.
    visits: Vec<Visit>,
    phase: Phase,
    coached: bool,
}

impl Rulebook {
    /// `party` against `quarry`, unless the hero is dead.
    pub fn scenario(&self, party: &Party, quarry: &Quarry) -> Option<Scenario> {
        let health = 100 + self.terms.health_per_companion * party.companions().len() as u32;
        let mut sides = Scenario::builder().round_limit(self.terms.dawn).name(&quarry.title);
        let led = self.terms.party_leads.then_some(TurnOrder::Led(Side::Party));
        sides.order = Some(led.unwrap_or(TurnOrder::Coin));
        // With its leader dead, the last of a pack runs. That of a boss runs at once.
        let count = quarry.creatures.len() as u32;
        let is_led = quarry.creatures.iter().any(|it| it.traits().leads);
        let holds = is_led && count > 1 && quarry.grade != Grade::Boss;
        sides.circumstances.morale = holds.then(|| 100 * (count - 1) / count);
        for member in party.fielded() {
            sides = sides.add(Side::Party, member);
        }
        for creature in &quarry.creatures {
            let mut spec = CreatureSpec::from(creature.clone());
            scale_health(&mut spec, health);
            sides = sides.add(Side::Foes, spec);
        }
        sides.build_as_stated().ok()
    }
}

impl Hunt {
    /// The eve of the first night.
    pub fn new(
        rules: Arc<Rulebook>,
        trail: Trail,
        hero: Player,
        first_companion: Option<String>,
        locked: Vec<String>,
    ) -> Self {
        let burdens = rules.moons_up_to(trail.moon).map(|moon| moon.party.clone()).collect();
        let party = Party::new(hero.clone(), burdens, rules.terms.silver);
        let joins = first_companion.clone().map(|name| Reward::Named(Named::Recruit, name).into());
        let party = joins.and_then(|offer| party.with(&offer, &rules)).unwrap_or(party);
        let (trail, visits, phase) = (Arc::new(trail), Vec::new(), Phase::ChoosingStop);
        let outset = hero;
        Self { rules, trail, outset, first_companion, locked, party, visits, phase, coached: false }
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn rules(&self) -> &Rulebook {
        &self.rules
    }

    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    /// The hero as it set out.
    pub fn outset(&self) -> &Player {
        &self.outset
    }

    pub fn first_companion(&self) -> Option<&str> {
        self.first_companion.as_deref()
    }

    pub fn locked(&self) -> &[String] {
        &self.locked
    }

    /// Says how the party plays its further battles when nobody chooses for it.
    pub fn set_tactic(&mut self, tactic: Tactic) {
        self.party = self.party.clone().playing(tactic);
    }

    /// The name of the picture behind a leg, or behind the battle at one of its stops.
    pub fn backdrop(&self, leg: usize, lane: Option<usize>) -> Option<&str> {
        let quarry = lane.and_then(|lane| self.trail.stop(leg, lane)?.quarry());
        let region = || Some(&*self.rules.region(self.trail.region_of(leg)?)?.backdrop);
        quarry.and_then(|quarry| quarry.backdrop.as_deref()).or_else(region)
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
        self.visits.len() - usize::from(self.phase != Phase::ChoosingStop)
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
        let concluded = self.visits.len() - usize::from(self.phase == Phase::Fighting);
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
        let can_go = fits && self.phase == Phase::ChoosingStop && self.ways().contains(&lane);
        if can_go {
            self.phase = if battle.is_some() { Phase::Fighting } else { Phase::ChoosingOffer };
            let (party, consequences) = (Arc::new(self.party.clone()), Consequences::default());
            self.visits.push(Visit { lane, battle, party, consequences, taken: Vec::new() });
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
        self.visits.last()?.battle.as_ref().filter(|_| self.phase == Phase::Fighting)
    }

    /// Plays the next turn of tonight's battle: `choice`, or else automatically.
    pub fn play(&mut self, choice: Option<Action>) -> Option<Turn> {
        self.visits.last_mut()?.battle.as_mut()?.play(choice)
    }

    /// The same, with the `answers` that a player gave to the questions of the party's rules.
    pub(crate) fn play_answered(
        &mut self,
        choice: Option<Action>,
        by_hand: &dyn Fn(Id) -> bool,
        answers: &[bool],
    ) -> Option<Turn> {
        self.visits.last_mut()?.battle.as_mut()?.play_asking(choice, by_hand, answers).ok()?
    }

    /// Takes the further dice of tonight's battle from `seed`, to see how else it could go.
    pub fn reseed(&mut self, seed: u64) {
        let tonight = self.visits.last_mut().filter(|_| self.phase == Phase::Fighting);
        tonight.into_iter().flat_map(|visit| &mut visit.battle).for_each(|it| it.reseed(seed));
    }

    /// Marks the score for good, unless the hunt is already over.
    pub fn note_coach(&mut self) {
        self.coached |= !matches!(self.phase, Phase::Over(_));
    }

    pub fn was_coached(&self) -> bool {
        self.coached
    }

    /// Leaves a battle that is over. A quarry that lasts until dawn escapes with its rewards.
    pub fn conclude(&mut self) -> bool {
        self.battle().and_then(Battle::outcome).is_some() && self.leave_battle()
    }

    /// Whether the party could run now: on a turn of its own, and never from the boss.
    pub fn can_run(&self) -> bool {
        let is_own_turn = |it: &Battle| it.state().chooser(it.cast().lineup()).is_some();
        let has_a_price = self.rules.terms.flight_wound > 0;
        has_a_price
            && self.leg() + 1 < self.trail.legs.len()
            && self.battle().is_some_and(|it| it.outcome().is_none() && is_own_turn(it))
    }

    /// Leaves a battle that is not over, with no rewards and at the price that the terms set.
    pub fn run(&mut self) -> bool {
        self.can_run() && self.leave_battle()
    }

    fn leave_battle(&mut self) -> bool {
        let leg = self.leg();
        let (visit, is_last) = (&mut self.visits[leg], leg + 1 == self.trail.legs.len());
        let (lane, winner) = (visit.lane, visit.winner());
        let quarry = self.trail.stop(leg, lane).and_then(Stop::quarry);
        let Some((battle, quarry)) = visit.battle.as_ref().zip(quarry) else { return false };
        visit.consequences = self.party.come_from(battle, quarry, &self.rules);
        if winner != Some(Side::Foes) && !is_last {
            self.party.sleep(&self.rules);
        }
        self.phase = Phase::ChoosingOffer;
        self.phase = match (winner, is_last) {
            (Some(Side::Foes), _) => Phase::Over(Ending::Died),
            (Some(Side::Party), true) => Phase::Over(Ending::Won),
            (None, true) => Phase::Over(Ending::BossEscaped),
            (Some(Side::Party), _) if !self.offers_at(leg, lane).is_empty() => Phase::ChoosingOffer,
            _ => Phase::ChoosingStop,
        };
        true
    }

    pub(super) fn counter(&self, leg: usize, lane: usize) -> Counter<'_> {
        let is_before_battle = self.trail.is_night(leg) && self.phase != Phase::ChoosingOffer;
        let Self { rules, trail, party, locked, .. } = self;
        Counter { rules, trail, party, locked, leg, lane, is_before_battle, shown: Vec::new() }
    }

    /// What the stop at this leg and lane offers the party as it stands. The same party is always
    /// offered the same, so it can be shown beforehand.
    pub fn offers_at(&self, leg: usize, lane: usize) -> Vec<Offer> {
        self.counter(leg, lane).offers()
    }

    /// What there is to choose from now.
    pub fn offers(&self) -> Vec<Offer> {
        let here = self.visits.last().filter(|_| self.phase == Phase::ChoosingOffer);
        let Some(visit) = here else { return Vec::new() };
        let counter = || self.counter(self.leg(), visit.lane);
        if visit.taken.is_empty() {
            return counter().offers();
        }
        let mut stock = Counter { party: &visit.party, ..counter() }.offers();
        stock.retain(|shown| !visit.taken.iter().any(|it| it.came_of(shown)));
        counter().still_for_sale(stock)
    }

    /// How many offers the party may take at this stop, if it pays for them.
    pub fn most_purchases(&self, leg: usize, lane: usize) -> usize {
        let sells = |kind| matches!(kind, PlaceKind::Inn | PlaceKind::Smith | PlaceKind::Market);
        let site = self.trail.stop(leg, lane).map(|stop| &stop.site);
        let is_shop = matches!(site, Some(Site::Place(place)) if sells(place.kind));
        1 + usize::from(is_shop) * self.rules.terms.further_purchases as usize
    }

    /// Whether it has bought something where it is, and may buy more.
    pub fn is_shopping(&self) -> bool {
        self.phase == Phase::ChoosingOffer
            && self.visits.last().is_some_and(|visit| !visit.taken.is_empty())
    }

    /// Takes one of [`Hunt::offers`], or an empty one, and goes back to the trail, unless a shop has
    /// more to sell. An offer that teaches more than the slots hold must also forget a move.
    pub fn take(&mut self, offer: Offer) -> bool {
        let lane = self.visits.last().map_or(0, |visit| visit.lane);
        let offer = self.counter(self.leg(), lane).settled(offer);
        let party = self.party.with(&offer, &self.rules).filter(|it| !it.is_overfull(&self.rules));
        let most = if offer.costs_silver() { self.most_purchases(self.leg(), lane) } else { 1 };
        match (party, self.visits.last_mut()) {
            (Some(party), Some(visit)) if self.phase == Phase::ChoosingOffer => {
                self.party = party;
                visit.taken.push(offer);
                if visit.taken.len() >= most || self.offers().is_empty() {
                    self.phase = Phase::ChoosingStop;
                }
                true
            }
            _ => false,
        }
    }
}
