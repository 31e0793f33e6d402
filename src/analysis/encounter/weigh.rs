//! Telling from a few battles whether a group of foes is too easy, too hard or about right.

use super::Wish;
use crate::analysis::cancel::{Cancel, Cancelled};
use crate::analysis::estimate::Estimate;
use crate::analysis::question::Question;
use crate::analysis::sample::Arena;
use crate::domain::chance::derive_seed;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::Side;

/// Most groups are far off, and the first of these shows it.
const LOOKS: [u64; 7] = [8, 20, 50, 120, 300, 700, 1_500];
/// A group must seem nearer than the tolerance, to stay within it when it is measured.
const CAUTION: f64 = 0.7;

/// A group, and how much better than wished the party seems to fare against it.
#[derive(Debug, Clone)]
pub struct Weighed {
    pub foes: Vec<Member>,
    pub ease: f64,
    pub fits: bool,
}

/// What came of adding ever more of one creature.
#[derive(Default)]
pub struct Filled {
    pub nearest: Option<Weighed>,
    /// The most of it that are too easy, or 0.
    pub room: u32,
}

pub fn with(foes: &[Member], more: &Member, count: u32) -> Vec<Member> {
    let mut foes = foes.to_vec();
    match foes.iter_mut().find(|own| own.name() == more.name()) {
        Some(own) => own.count += count,
        None => foes.push(more.clone().times(count)),
    }
    foes
}

pub struct Scales<'a> {
    pub wish: &'a Wish,
    pub seed: u64,
    pub cancel: &'a Cancel,
}

impl Scales<'_> {
    /// Nothing, if the group is past the game's limits.
    pub fn weigh(&self, foes: Vec<Member>) -> Result<Option<Weighed>, Cancelled> {
        let Wish { question, target, .. } = *self.wish;
        let Some(scenario) = self.wish.against(&foes) else { return Ok(None) };
        let (subject, near) = (scenario.into(), CAUTION * self.wish.tolerance());
        // Other dice than those of the final measure, which would otherwise flatter the choice.
        let mut arena = Arena::new(&subject, derive_seed(self.seed, u64::MAX), self.cancel);
        let (mut hits, mut battles) = (0, 0);
        for look in LOOKS {
            for number in battles..look {
                let winner = arena.play(number, None)?.winner;
                hits += u64::from(match question {
                    Question::PartyWins => winner == Some(Side::Party),
                    Question::AnyoneDrops => arena.state().anyone_dropped(arena.lineup()),
                    Question::AnyoneDies => arena.state().anyone_is_dead(arena.lineup()),
                });
            }
            battles = look;
            let (low, high) = Estimate::sampled(hits, battles).interval();
            if high < target - near || low > target + near {
                break;
            }
        }
        let chance = hits as f64 / battles as f64;
        let ease = question.for_the_party(chance) - question.for_the_party(target);
        Ok(Some(Weighed { foes, ease, fits: ease.abs() <= near }))
    }

    /// Adds to `foes` the count of `filler` that comes nearest. More are taken to be harder.
    pub fn fill(&self, foes: &[Member], filler: &Member) -> Result<Filled, Cancelled> {
        let taken: u32 = foes.iter().map(Member::count).sum();
        let (mut filled, mut too_many) =
            (Filled::default(), self.wish.most.saturating_sub(taken) + 1);
        while filled.room + 1 < too_many {
            // Large groups cost the most to try, so the guess leans low.
            let count = filled.room + ((too_many - filled.room) / 3).max(1);
            let Some(weighed) = self.weigh(with(foes, filler, count))? else {
                too_many = count;
                continue;
            };
            let (fits, ease) = (weighed.fits, weighed.ease);
            if filled.nearest.as_ref().is_none_or(|best| ease.abs() < best.ease.abs()) {
                filled.nearest = Some(weighed);
            }
            match (fits, ease > 0.0) {
                (true, _) => return Ok(Filled { room: count - 1, ..filled }),
                (false, true) => filled.room = count,
                (false, false) => too_many = count,
            }
        }
        Ok(filled)
    }
}
