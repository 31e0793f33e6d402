//! Rolling foes that give a party an easy, a fair or a hard fight.

use crate::analysis::budget::MILLISECOND;
use crate::analysis::cancel::{Cancel, Cancelled};
use crate::analysis::estimate::Estimate;
use crate::analysis::sample::rough_chance;
use crate::domain::chance::{Chance, Roller};
use crate::domain::creature::{CreatureSpec, Family, HEALTH};
use crate::domain::member::Member;
use crate::domain::scenario::{SIDE_LIMIT, ScenarioBuilder, Side};

const BANDS_TRIED: usize = 12;
const MOST_KINDS: u32 = 4;
const HALVINGS: usize = 11;
const PROBE_WORK: u64 = MILLISECOND;
/// No further band is tried after this many probes' worth of work.
const MOST_WORK: u64 = 300 * PROBE_WORK;
/// A chance this near to the target is as good as on it.
const NEAR_ENOUGH: f64 = 0.03;

/// How often the party should win.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Difficulty {
    /// Four times in five.
    Easy,
    /// Half of the time.
    Fair,
    /// One time in four.
    Hard,
}

impl Difficulty {
    /// From easy to hard.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Fair, Self::Hard];

    /// The party's chance that it aims at.
    pub fn target(self) -> f64 {
        match self {
            Self::Easy => 0.8,
            Self::Fair => 0.5,
            Self::Hard => 0.25,
        }
    }

    /// Its name in lower case.
    pub fn label(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Fair => "fair",
            Self::Hard => "hard",
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Opponent {
    /// Creatures with every field stated.
    pub foes: Vec<Member>,
    /// A rough figure. It is far from the target only where no creature can make it otherwise.
    pub party_wins: Estimate,
}

/// Rolls bands of creatures, scales the health of each to the difficulty, and keeps the one that
/// needed the least scaling. Only the party, the leader and the round limit of `draft` are read.
///
/// There is no opponent if the party cannot fight or there is no family.
pub fn roll_opponent(
    draft: &ScenarioBuilder,
    families: &[Family],
    difficulty: Difficulty,
    seed: u64,
    cancel: &Cancel,
) -> Result<Option<Opponent>, Cancelled> {
    let party: u64 = draft.sides[Side::Party as usize].iter().map(Member::turns_per_round).sum();
    let mut roller = Roller::new(seed);
    let mut fitter = Fitter { draft, target: difficulty.target(), cancel, work: 0 };
    let mut fitted = Vec::new();
    while fitted.len() < BANDS_TRIED && fitter.work < MOST_WORK && !families.is_empty() {
        let band = roll_band(party.clamp(1, SIDE_LIMIT.into()) as u32, families, &mut roller);
        let Some(fit) = fitter.fit(&band)? else { return Ok(None) };
        fitted.push(fit);
    }
    Ok(fitted.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, opponent)| opponent))
}

/// About as many creatures as the party has turns, of a few kinds.
fn roll_band(party: u32, families: &[Family], roller: &mut Roller) -> Vec<Member> {
    let size = (party - 1 + roller.below(3)).clamp(1, SIDE_LIMIT);
    let kinds = size.min(MOST_KINDS);
    let roll = |kind| {
        let family = families[roller.below(families.len() as u32) as usize].clone();
        Member::from(CreatureSpec::new(family).roll(roller)).times((size + kind) / kinds)
    };
    (0..kinds).map(roll).collect()
}

fn scaled(band: &[Member], factor: f64) -> Vec<Member> {
    let scale = |member: &Member| {
        let spec = member.creature()?;
        let health = (f64::from(spec.fixed_health()?) * factor).round() as u32;
        let spec = spec.clone().with_health(health.clamp(*HEALTH.start(), *HEALTH.end()));
        Some(Member::from(spec).times(member.count()))
    };
    band.iter().filter_map(scale).collect()
}

struct Fitter<'a> {
    draft: &'a ScenarioBuilder,
    target: f64,
    cancel: &'a Cancel,
    work: u64,
}

impl Fitter<'_> {
    /// The band with the health that comes nearest to the target, and how badly it fits.
    fn fit(&mut self, band: &[Member]) -> Result<Option<(f64, Opponent)>, Cancelled> {
        // Logarithms of the factor, wide enough for any health.
        let (mut low, mut high) = (-4.5, 10.0);
        let mut best: Option<(f64, Opponent)> = None;
        for _ in 0..HALVINGS {
            let middle = f64::midpoint(low, high);
            let foes = scaled(band, middle.exp());
            let mut draft = self.draft.clone();
            draft.sides[Side::Foes as usize].clone_from(&foes);
            let Ok(scenario) = draft.build() else { return Ok(None) };
            let party_wins = rough_chance(&scenario.into(), None, PROBE_WORK, self.cancel)?;
            // A single battle may have cost many times what was asked for.
            self.work += PROBE_WORK * if party_wins.battles() > Some(1) { 1 } else { 10 };

            let excess = party_wins.chance() - self.target;
            let misfit =
                20.0 * (excess.abs() - NEAR_ENOUGH).max(0.0) + excess.abs() + middle.abs() / 4.0;
            if best.as_ref().is_none_or(|(least, _)| misfit < *least) {
                best = Some((misfit, Opponent { foes, party_wins }));
            }
            *(if excess > 0.0 { &mut low } else { &mut high }) = middle;
        }
        Ok(best)
    }
}
