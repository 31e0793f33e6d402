//! Rolling foes that give a party an easy, a fair or a hard fight.

use std::ops::ControlFlow;

use crate::analysis::budget::MILLISECOND;
use crate::analysis::cancel::{Cancel, Cancelled};
use crate::analysis::estimate::Estimate;
use crate::analysis::sample::rough_chance;
use crate::analysis::subject::Subject;
use crate::domain::chance::{Chance, Roller};
use crate::domain::model::creature::{CreatureSpec, Family, HEALTH};
use crate::domain::model::member::Member;
use crate::domain::model::scenario::{SIDE_LIMIT, ScenarioBuilder, Side};
use crate::domain::sorting::Order as _;

const BANDS_TRIED: usize = 12;
const MOST_KINDS: u32 = 4;
const HALVINGS: usize = 11;
const PROBE_WORK: u64 = MILLISECOND;
/// No further band is tried after this many probes' worth of work.
const MOST_WORK: u64 = 300 * PROBE_WORK;
/// A chance this near to the target is as good as on it.
const NEAR_ENOUGH: f64 = 0.03;
/// Tuning ends when the whole interval of the party's chance lies this near to the target.
const TOLERANCE: f64 = 0.05;
const TUNING_WORK: u64 = 2_500 * MILLISECOND;
/// Tuning looks this far to either side of a rough logarithm, in this many steps.
const TUNING_REACH: f64 = 1.0;
const TUNING_STEPS: u32 = 512;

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
    pub party_wins: Estimate,
    pub difficulty: Difficulty,
}

impl Opponent {
    /// Whether the party's chance is known to be within 5 points of what was asked for.
    pub fn is_on_target(&self) -> bool {
        self.furthest_miss() <= TOLERANCE
    }

    /// Says how far off it is, unless it is on target.
    pub fn miss(&self) -> Option<String> {
        let (label, target) = (self.difficulty.label(), 100.0 * self.difficulty.target());
        let found = self.party_wins.with_margin();
        (!self.is_on_target()).then(|| {
            format!("The nearest found gives the party {found}, where {label} is {target:.0}%.")
        })
    }

    fn furthest_miss(&self) -> f64 {
        let ((low, high), target) = (self.party_wins.interval(), self.difficulty.target());
        (high - target).max(target - low)
    }
}

/// Rolls bands of creatures, scales the health of each to the difficulty, and tunes the one that
/// needed the least scaling, or failing that the next. Only the party, the leader and the round limit of `draft` are read.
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
    let mut fitter = Fitter { draft, difficulty, cancel, work: 0, tried: Vec::new() };
    let mut fitted = Vec::new();
    while fitted.len() < BANDS_TRIED && fitter.work < MOST_WORK && !families.is_empty() {
        let band = roll_band(party.clamp(1, SIDE_LIMIT.into()) as u32, families, &mut roller);
        let Some(fit) = fitter.fit(&band)? else { return Ok(None) };
        fitted.push((fit, band));
    }
    fitted.order_by(|a, b| a.0.misfit.total_cmp(&b.0.misfit));
    for (fit, band) in fitted {
        if fitter.tune(&band, fit.logarithm)?.is_break() {
            break;
        }
    }
    Ok(fitter.tried.into_iter().min_by(|a, b| a.furthest_miss().total_cmp(&b.furthest_miss())))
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

/// The band `weaker`, with its first `count` creatures as they are in `stronger`. In a large band,
/// one point of health for a whole kind can be too large a step.
fn blended(weaker: &[Member], stronger: &[Member], mut count: u32) -> Vec<Member> {
    let mut band = Vec::new();
    for (weak, strong) in weaker.iter().zip(stronger) {
        let raised = if weak == strong { 0 } else { count.min(weak.count()) };
        count -= raised;
        let parts = [(strong, raised), (weak, weak.count() - raised)].into_iter();
        band.extend(parts.filter(|(_, own)| *own > 0).map(|(kind, own)| kind.clone().times(own)));
    }
    band
}

/// Roughly how a band's health must be scaled, and how badly it suits.
struct Fit {
    logarithm: f64,
    misfit: f64,
}

struct Fitter<'a> {
    draft: &'a ScenarioBuilder,
    difficulty: Difficulty,
    cancel: &'a Cancel,
    work: u64,
    /// Each band that tuning has measured.
    tried: Vec<Opponent>,
}

impl Fitter<'_> {
    fn subject(&self, foes: &[Member]) -> Option<Subject> {
        let mut draft = self.draft.clone();
        draft.sides[Side::Foes as usize] = foes.to_vec();
        draft.build().ok().map(Subject::from)
    }

    fn probe(&mut self, subject: &Subject, work: u64) -> Result<Estimate, Cancelled> {
        let party_wins = rough_chance(subject, None, work, self.cancel)?;
        // A single battle may have cost many times what was asked for.
        self.work += work * if party_wins.battles() > Some(1) { 1 } else { 10 };
        Ok(party_wins)
    }

    fn fit(&mut self, band: &[Member]) -> Result<Option<Fit>, Cancelled> {
        // Logarithms of the factor, wide enough for any health.
        let (mut low, mut high, mut miss) = (-4.5, 10.0, f64::INFINITY);
        for _ in 0..HALVINGS {
            let middle = f64::midpoint(low, high);
            let Some(subject) = self.subject(&scaled(band, middle.exp())) else { return Ok(None) };
            let excess = self.probe(&subject, PROBE_WORK)?.chance() - self.difficulty.target();
            miss = miss.min(excess.abs());
            *(if excess > 0.0 { &mut low } else { &mut high }) = middle;
        }
        let misfit = 20.0 * (miss - NEAR_ENOUGH).max(0.0) + miss + low.abs() / 4.0;
        Ok(Some(Fit { logarithm: low, misfit }))
    }

    /// Breaks when a band is on target, or the work is spent.
    fn tune(&mut self, band: &[Member], logarithm: f64) -> Result<ControlFlow<()>, Cancelled> {
        let at = |step: u32| {
            let offset = TUNING_REACH * (2.0 * f64::from(step) / f64::from(TUNING_STEPS) - 1.0);
            scaled(band, (logarithm + offset).exp())
        };
        let ControlFlow::Continue(step) = self.search(TUNING_STEPS, at)? else {
            return Ok(ControlFlow::Break(()));
        };
        let (weaker, stronger) = (at(step), at(step + 1));
        let size = band.iter().map(Member::count).sum();
        Ok(self.search(size, |count| blended(&weaker, &stronger, count))?.map_continue(drop))
    }

    /// Halves its way through bands that grow stronger, and gives the last that was too weak.
    fn search(
        &mut self,
        steps: u32,
        band_at: impl Fn(u32) -> Vec<Member>,
    ) -> Result<ControlFlow<(), u32>, Cancelled> {
        let (mut low, mut high) = (0, steps);
        while high - low > 1 {
            let middle = low.midpoint(high);
            let Some(found) = self.measure(band_at(middle))? else { break };
            if found.is_on_target() || self.work >= TUNING_WORK {
                return Ok(ControlFlow::Break(()));
            }
            let is_weak = found.party_wins.chance() > self.difficulty.target();
            *(if is_weak { &mut low } else { &mut high }) = middle;
        }
        Ok(ControlFlow::Continue(low))
    }

    /// Samples until the band is known to be on target, or to lie to one side of it.
    fn measure(&mut self, foes: Vec<Member>) -> Result<Option<Opponent>, Cancelled> {
        if let Some(known) = self.tried.iter().find(|tried| tried.foes == foes) {
            return Ok(Some(known.clone()));
        }
        let Some(subject) = self.subject(&foes) else { return Ok(None) };
        let (difficulty, mut work) = (self.difficulty, PROBE_WORK);
        let mut found = Opponent { foes, party_wins: self.probe(&subject, work)?, difficulty };
        loop {
            let (low, high) = found.party_wins.interval();
            // One that is a little off is worth measuring on, and one that is clearly off is not.
            let is_off = low > difficulty.target() + 0.01 || high < difficulty.target() - 0.01;
            work = (3 * work).min(TUNING_WORK.saturating_sub(self.work));
            let spent = found.party_wins.battles();
            if is_off || found.is_on_target() || work == 0 {
                self.tried.push(found.clone());
                return Ok(Some(found));
            }
            // The last of the work may buy fewer battles than there are already.
            let again = self.probe(&subject, work)?;
            if again.battles() > spent {
                found.party_wins = again;
            }
        }
    }
}
