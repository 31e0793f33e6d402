//! The smallest changes that would mend a fight that has turned bad.

use super::cancel::Cancel;
use super::find_odds::odds;
use super::odds::{Odds, OddsError};
use super::options::{Method, OddsOptions};
use crate::domain::model::member::{Member, Who};
use crate::domain::model::scenario::{Scenario, ScenarioBuilder, Side};

/// The least chance to win, and the most of a death, of a fight that needs no mending.
const BEARABLE: (f64, f64) = (0.7, 0.25);
/// The same of one that has been mended.
const MENDED: (f64, f64) = (0.8, 0.15);
/// For each change that is tried. Its chances are then good to about 2 points.
const BATTLES: u64 = 2_000;
/// The foes' hit points are cut in steps of so many percent, up to the most.
const CUT: (u32, u32) = (5, 80);
const MOST_WHO_FLEE: usize = 4;
/// The most foes, all unlike, of whom each is tried as the next to flee.
const MOST_TRIED: usize = 6;
const MOST_HELPERS: u32 = 3;

#[derive(Debug, Clone, PartialEq)]
pub enum Remedy {
    /// The foes lose this percent of their hit points, and these are left to each.
    Weaken(u32, Vec<(String, u32)>),
    Flee(Vec<String>),
    Help(String, u32),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Mend {
    pub remedy: Remedy,
    pub wins: f64,
    pub death: f64,
}

impl Mend {
    pub fn is_called_for(odds: &Odds) -> bool {
        odds.party_wins.chance() < BEARABLE.0 || odds.anyone_dies.chance() > BEARABLE.1
    }

    /// By how much it misses what a mended fight has. It is at most 0 if it mends.
    fn shortfall(&self) -> f64 {
        (MENDED.0 - self.wins).max(self.death - MENDED.1)
    }
}

fn hit_points(member: &Member) -> u32 {
    match &member.who {
        Who::Hero(hero) => hero.hit_points(),
        Who::Creature(spec) => {
            spec.traits.so_far.hit_points_left.unwrap_or(*spec.health_range().end())
        }
    }
}

fn foes(fight: &mut ScenarioBuilder) -> &mut Vec<Member> {
    &mut fight.sides[Side::Foes as usize]
}

struct Search<'a> {
    fight: &'a Scenario,
    cancel: &'a Cancel,
}

impl Search<'_> {
    /// Nothing, if the change leaves no fight.
    fn weigh(&self, remedy: Remedy, changed: ScenarioBuilder) -> Result<Option<Mend>, OddsError> {
        let Ok(scenario) = changed.build() else { return Ok(None) };
        let options = OddsOptions::default().method(Method::Sample).battles(BATTLES);
        let odds = odds(&scenario.into(), &options, self.cancel, drop)?;
        Ok(Some(Mend { remedy, wins: odds.party_wins.chance(), death: odds.anyone_dies.chance() }))
    }

    /// The first of `count` changes that mends, where each does more than the one before.
    fn least(
        count: usize,
        weigh: impl Fn(usize) -> Result<Option<Mend>, OddsError>,
    ) -> Result<Option<Mend>, OddsError> {
        let (mut open, mut best) = (0..count, None);
        while !open.is_empty() {
            let middle = open.start.midpoint(open.end);
            match weigh(middle)?.filter(|mend| mend.shortfall() <= 0.0) {
                Some(mend) => (open.end, best) = (middle, Some(mend)),
                None => open.start = middle + 1,
            }
        }
        Ok(best)
    }

    fn weaken(&self) -> Result<Option<Mend>, OddsError> {
        Self::least((CUT.1 / CUT.0) as usize, |step| {
            let (percent, mut changed) = ((step as u32 + 1) * CUT.0, self.fight.to_builder());
            let mut all = Vec::new();
            for foe in foes(&mut changed).iter_mut().filter(|foe| hit_points(foe) > 0) {
                let left = (hit_points(foe) * (100 - percent)).div_ceil(100);
                match &mut foe.who {
                    Who::Hero(hero) => hero.set_hit_points_left(left),
                    Who::Creature(spec) => spec.traits.so_far.hit_points_left = Some(left),
                }
                all.push((foe.name().to_owned(), left));
            }
            self.weigh(Remedy::Weaken(percent, all), changed)
        })
    }

    /// Of those whose flight is enough, the one whose flight changes least. If none is, the one
    /// whose flight helps most goes, and another is sought.
    fn flee(&self) -> Result<Option<Mend>, OddsError> {
        let mut gone = Vec::<String>::new();
        while gone.len() < MOST_WHO_FLEE {
            let stays =
                |foe: &&Member| hit_points(foe) > 0 && !gone.iter().any(|it| it == foe.name());
            let mut staying = Vec::from_iter(self.fight.members(Side::Foes).iter().filter(stays));
            if staying.len() < 2 {
                break;
            }
            staying.sort_by_key(|foe| std::cmp::Reverse(hit_points(foe)));
            staying.dedup_by_key(|foe| (hit_points(foe), foe.traits().moves.clone()));
            let mut tried = Vec::new();
            for foe in staying.into_iter().take(MOST_TRIED) {
                let (names, mut changed) =
                    ([&gone[..], &[foe.name().to_owned()]].concat(), self.fight.to_builder());
                let fleeing = foes(&mut changed)
                    .iter_mut()
                    .filter(|it| names.iter().any(|name| name == it.name()));
                fleeing.for_each(|foe| foe.traits_mut().so_far.fled = true);
                tried.extend(self.weigh(Remedy::Flee(names), changed)?);
            }
            tried.sort_by(|a, b| a.shortfall().total_cmp(&b.shortfall()));
            if let Some(mend) = tried.iter().rfind(|mend| mend.shortfall() <= 0.0) {
                return Ok(Some(mend.clone()));
            }
            let Some(Remedy::Flee(names)) = tried.into_iter().next().map(|it| it.remedy) else {
                break;
            };
            gone = names;
        }
        Ok(None)
    }

    /// They go last in the order of turns.
    fn help(&self, helpers: &[Member]) -> Result<Option<Mend>, OddsError> {
        for count in 1..=MOST_HELPERS {
            let found = Self::least(helpers.len(), |place| {
                let (helper, mut changed) = (&helpers[place], self.fight.to_builder());
                for number in 1..=count {
                    let mut one = helper.renamed(&format!("(help {number})"));
                    one.traits_mut().summoned = true;
                    let has_order = !changed.start.order.is_empty();
                    changed.start.order.extend(has_order.then(|| one.name().to_owned()));
                    changed = changed.add(Side::Party, one);
                }
                self.weigh(Remedy::Help(helper.name().to_owned(), count), changed)
            })?;
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}

/// The smallest change of each kind, where there is one. `fight` has an entry for each combatant,
/// and `helpers` go from the weakest to the strongest.
pub fn mends(
    fight: &Scenario,
    helpers: &[Member],
    cancel: &Cancel,
) -> Result<Vec<Mend>, OddsError> {
    let search = Search { fight, cancel };
    Ok([search.weaken()?, search.flee()?, search.help(helpers)?].into_iter().flatten().collect())
}
