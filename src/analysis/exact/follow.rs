//! How far a battle is followed: until what is still open can move no figure, and then a little
//! further for the sake of proofs.

use super::figures::Figures;
use crate::analysis::budget::{Budget, MILLISECOND};
use crate::analysis::odds::{OddsError, if_it_fits};

/// A state is not worth following with less than this share of the chance that may be ignored.
pub const FAINT: f64 = 1e-4;
/// Past this much work, proving that there can be no draw is not worth the faintest states.
const PROOF_WORK: u64 = 50 * MILLISECOND;

/// How the states that can open the next round compare with those that could open the last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Openings {
    Other,
    /// All of them again, and more.
    More,
    Same,
}

/// The chance of being in each state of one battle, between two rounds.
pub trait OpenBattle {
    fn play_round(&mut self, round: u32, budget: &mut Budget) -> Result<Openings, OddsError>;

    /// The chance that the next round is played. It is 0 only if that cannot happen.
    fn open_mass(&self) -> f64;

    /// Whether each combatant is alive in some open state.
    fn alive(&mut self) -> Vec<bool>;

    /// Forgets the least likely states, with a chance of at most `most` in all, and gives that
    /// chance. Long after the likely battles are over, these would still make up most of the work.
    fn drop_faint(&mut self, most: f64) -> f64;

    /// Ends every open state in a draw, and counts `share` of its chance.
    fn call_a_draw(&mut self, share: f64);

    fn figures(&mut self) -> &mut Figures;
}

#[derive(Debug, Clone, Copy)]
pub struct Terms {
    pub round_limit: u32,
    /// The chance that may be left unfollowed.
    pub negligible: f64,
    pub has_policy: bool,
    /// Whether to play on for proofs at all.
    pub seeks_proofs: bool,
}

/// Follows `battle` from round `first`.
pub fn follow(
    battle: &mut impl OpenBattle,
    first: u32,
    terms: Terms,
    budget: &mut Budget,
) -> Result<(), OddsError> {
    let (spent_before, mut negligible) = (budget.spent(), terms.negligible);
    let mut may_go_on_for_ever = false;
    for round in first..=terms.round_limit {
        may_go_on_for_ever |= battle.play_round(round, budget)? >= Openings::More;
        if round == terms.round_limit {
            break;
        }
        let spent = budget.spent() - spent_before;
        // Until then, even the faintest state may be needed for a proof.
        if (may_go_on_for_ever || spent > PROOF_WORK) && battle.figures().has_seen_all_but_a_draw()
        {
            let dropped = battle.drop_faint(negligible);
            negligible -= dropped;
            if dropped > 0.0 {
                battle.figures().leave_open(&[], dropped);
            }
        }
        if battle.open_mass() <= negligible {
            let grace = (spent / 2).min(PROOF_WORK) + MILLISECOND;
            return seek_proofs(battle, round + 1, grace, terms, budget);
        }
    }
    battle.call_a_draw(1.0);
    Ok(())
}

/// The figures are final, but what has not happened yet is only impossible if it never can.
/// So this plays on for `grace` work, until no battle is open or a round changes nothing.
fn seek_proofs(
    battle: &mut impl OpenBattle,
    from: u32,
    grace: u64,
    terms: Terms,
    budget: &mut Budget,
) -> Result<(), OddsError> {
    let (deadline, unproved, mass) = (budget.spent() + grace, battle.alive(), battle.open_mass());
    for round in from..=terms.round_limit {
        if battle.open_mass() == 0.0 {
            return Ok(());
        }
        let has_time =
            terms.seeks_proofs && budget.spent() <= deadline && !battle.figures().has_seen_all();
        let played = if has_time { if_it_fits(battle.play_round(round, budget))? } else { None };
        let Some(openings) = played else {
            battle.figures().leave_open(&unproved, mass);
            return Ok(());
        };
        // A policy may still change as the limit nears.
        if openings == Openings::Same
            && (!terms.has_policy || battle.figures().has_seen_all_but_a_draw())
        {
            break;
        }
    }
    let mass = battle.open_mass();
    battle.figures().unfollowed += mass;
    battle.call_a_draw(0.0);
    Ok(())
}
