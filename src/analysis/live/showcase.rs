//! Battles worth watching, found among a scenario's seeds.

use crate::analysis::budget::MILLISECOND;
use crate::analysis::cancel::{Cancel, Cancelled};
use crate::analysis::sample::turn_work;
use crate::domain::battle::Battle;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::sorting::Order as _;

const MOST_SEEDS: u64 = 5_000;
const WORK: u64 = 200 * MILLISECOND;
/// What a watched battle costs beyond a sampled one.
const RECORDING_WORK: u64 = 40;
const CASTING_WORK: u64 = 1_000;

/// Seeds for [`Battle::new`]. Each is absent if no such battle was met.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Showcase {
    pub typical_win: Option<u64>,
    pub typical_loss: Option<u64>,
    /// The battle whose winner had the least left.
    pub closest: Option<u64>,
}

struct Decided {
    seed: u64,
    winner: Side,
    turns: f64,
    /// The share of its hit points and durability that the winning side kept.
    left: f64,
}

/// Plays the first seeds, up to a budget of work, and picks among them.
pub fn showcase(scenario: &Scenario, cancel: &Cancel) -> Result<Showcase, Cancelled> {
    let (mut decided, mut work) = (Vec::new(), 0);
    for seed in 1..=MOST_SEEDS {
        let mut battle = Battle::new(scenario, seed);
        while battle.play_turn().is_some() {
            cancel.check()?;
        }
        let (lineup, end) = (battle.cast().lineup(), battle.state());
        if let Some(winner) = end.winner() {
            let (now, fresh) = lineup.side(winner).fold((0, 0), |(now, fresh), id| {
                (now + end[id].toughness(), fresh + lineup.fresh()[id.index()].toughness())
            });
            let (turns, left) = (battle.turn_count() as f64, f64::from(now) / f64::from(fresh));
            decided.push(Decided { seed, winner, turns, left });
        }
        work += battle.turn_count() as u64 * (turn_work(lineup) + RECORDING_WORK)
            + lineup.size() as u64 * CASTING_WORK;
        if work >= WORK {
            break;
        }
    }
    Ok(Showcase {
        typical_win: typical(&decided, Side::Party),
        typical_loss: typical(&decided, Side::Foes),
        closest: decided.iter().min_by(|a, b| a.left.total_cmp(&b.left)).map(|battle| battle.seed),
    })
}

/// The win of `side` that is nearest to the median of its wins, in length and in what was left.
fn typical(decided: &[Decided], side: Side) -> Option<u64> {
    let wins = || decided.iter().filter(|battle| battle.winner == side);
    let median = |of: fn(&Decided) -> f64| {
        let mut values: Vec<f64> = wins().map(of).collect();
        values.order_by(f64::total_cmp);
        values.get(values.len() / 2).copied()
    };
    let (turns, left) = (median(|battle| battle.turns)?, median(|battle| battle.left)?);
    let oddness =
        |battle: &Decided| (battle.turns / turns - 1.0).abs() + (battle.left - left).abs();
    wins().min_by(|a, b| oddness(a).total_cmp(&oddness(b))).map(|battle| battle.seed)
}
