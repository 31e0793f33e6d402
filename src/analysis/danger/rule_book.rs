//! A fight's experience points and rating by the System Reference Document 5.2, whose tables these are.

use std::cmp::Ordering;

use super::toll::Toll;
use super::verdict::Verdict;
use crate::analysis::odds::Odds;
use crate::domain::model::creature::Challenge;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::text::{counted, grouped};

/// By challenge, from 1.
const EXPERIENCE: [u64; 30] = [
    200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400, 10_000, 11_500,
    13_000, 15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000,
    105_000, 120_000, 135_000, 155_000,
];

/// The most for each hero of a level, from 1, in a fight of low, moderate and high difficulty.
#[rustfmt::skip]
const BUDGETS: [[u64; 3]; 20] = [
    [50, 75, 100], [100, 150, 200], [150, 225, 400], [250, 375, 500], [500, 750, 1_100],
    [600, 1_000, 1_400], [750, 1_300, 1_700], [1_000, 1_700, 2_100], [1_300, 2_000, 2_600],
    [1_600, 2_300, 3_100], [1_900, 2_900, 4_100], [2_200, 3_700, 4_700], [2_600, 4_200, 5_400],
    [2_900, 4_900, 6_200], [3_300, 5_400, 7_800], [3_800, 6_100, 9_800], [4_500, 7_200, 11_700],
    [5_000, 8_700, 14_200], [5_500, 10_700, 17_200], [6_400, 13_200, 22_000],
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rating {
    Low,
    Moderate,
    High,
    BeyondHigh,
}

#[derive(Debug, Clone, PartialEq)]
pub struct RuleBook {
    /// Of all the foes that have a challenge.
    pub xp: u64,
    /// That of the hardest wave, if every foe has a challenge and every hero a level.
    pub rating: Option<Rating>,
    /// Why the verdict is another, where it is.
    pub difference: Option<String>,
}

impl Rating {
    pub fn word(self) -> &'static str {
        ["Low", "Moderate", "High", "Beyond high"][self as usize]
    }

    /// Whether `verdict` is milder or worse than the book describes this.
    fn beside(self, verdict: Verdict) -> Ordering {
        let like = match self {
            Self::Low => Verdict::Trivial..=Verdict::Easy,
            Self::Moderate => Verdict::Risky..=Verdict::Risky,
            Self::High => Verdict::Hard..=Verdict::Deadly,
            Self::BeyondHigh => Verdict::Deadly..=Verdict::Overwhelming,
        };
        verdict.cmp(&verdict.clamp(*like.start(), *like.end()))
    }
}

fn experience(challenge: Challenge) -> u64 {
    match challenge.whole() {
        Some(0) => 10,
        Some(whole) => EXPERIENCE[(whole as usize).min(EXPERIENCE.len()) - 1],
        None => (200.0 * challenge.number()) as u64,
    }
}

fn worth(foe: &Member) -> Option<u64> {
    Some(experience(foe.traits().challenge?) * u64::from(foe.count()))
}

fn rating(scenario: &Scenario) -> Option<Rating> {
    let waves =
        scenario.groups().skip(1).map(|(_, foes, _)| foes.iter().map(worth).sum::<Option<u64>>());
    let hardest = waves.collect::<Option<Vec<_>>>()?.into_iter().max()?;
    let heroes = scenario.members(Side::Party).iter().filter(|one| one.hero().is_some());
    let levels = heroes.map(|one| Some((one.level()?, u64::from(one.count()))));
    let levels = levels.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())?;
    let budget = |rating: Rating| -> u64 {
        let of = |level: u32| BUDGETS[level.clamp(1, 20) as usize - 1][rating as usize];
        levels.iter().map(|(level, count)| of(*level) * count).sum()
    };
    let mut within = [Rating::Low, Rating::Moderate, Rating::High].into_iter();
    Some(within.find(|it| hardest <= budget(*it)).unwrap_or(Rating::BeyondHigh))
}

/// The turns of the party in a round, and those of the first foes.
fn turns(scenario: &Scenario) -> [u64; 2] {
    Side::BOTH.map(|side| scenario.members(side).iter().map(Member::turns_per_round).sum())
}

fn why_harder(scenario: &Scenario, odds: &Odds, toll: &Toll) -> String {
    let ([party, foes], waves) = (turns(scenario), odds.waves.len());
    match &toll.bane {
        _ if odds.draw.chance() >= 0.05 => {
            format!("the party cannot finish them in {} of battles", odds.draw)
        }
        _ if waves > 1 => format!("the party meets {waves} waves in one day"),
        _ if scenario.circumstances().surprised == Some(Side::Party) => {
            "the party is surprised".into()
        }
        _ if 2 * foes >= 3 * party => format!("the foes take {foes} turns to the party's {party}"),
        Some((blame, share)) => {
            format!("{blame} fells heroes, with {:.0}% of the drops", share * 100.0)
        }
        None => "the party can be kept from acting".into(),
    }
}

fn why_easier(scenario: &Scenario, odds: &Odds, toll: &Toll) -> String {
    let ([party, foes], rounds) = (turns(scenario), counted(odds.rounds_at(0.5), "round"));
    let spells = toll.best_spells.unwrap_or(0.0) * 100.0;
    match () {
        () if scenario.circumstances().surprised == Some(Side::Foes) => {
            "the foes are surprised".into()
        }
        () if party >= 2 * foes => {
            format!("the party takes {party} turns to the foes' {foes}, and is done in {rounds}")
        }
        () if spells >= 50.0 => {
            format!("the party spends {spells:.0}% of its best spells, and is done in {rounds}")
        }
        () => format!(
            "the foes last {rounds}, and take {:.0}% of the party's hit points",
            toll.hit_points * 100.0
        ),
    }
}

impl RuleBook {
    /// Unless no foe has a challenge.
    pub fn of(
        scenario: &Scenario,
        verdict: Option<Verdict>,
        odds: &Odds,
        toll: &Toll,
    ) -> Option<Self> {
        let foes = scenario.sided_entries().filter(|(side, _)| *side == Side::Foes);
        let xp = foes.filter_map(|(_, foe)| worth(foe)).reduce(|sum, one| sum + one)?;
        let rating = rating(scenario);
        let difference = rating.zip(verdict).and_then(|(rating, verdict)| {
            let (way, why) = match rating.beside(verdict) {
                Ordering::Equal => return None,
                Ordering::Greater => ("harder", why_harder(scenario, odds, toll)),
                Ordering::Less => ("easier", why_easier(scenario, odds, toll)),
            };
            Some(format!("It is {way} than its points say, since {why}."))
        });
        Some(Self { xp, rating, difference })
    }

    /// `1,400 XP, Moderate by the rule book.`
    pub fn sentence(&self) -> String {
        let rating = self.rating.map(|it| format!(", {} by the rule book", it.word()));
        format!("{} XP{}.", grouped(self.xp), rating.unwrap_or_default())
    }
}
