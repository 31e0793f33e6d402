//! Whether the range that the coach shows for a move holds what it says one choice later.
//!
//! Only moves without dice count, after which the same hero chooses again. Any change of the chance
//! is then the coach's own. They are taken from battles that `sensible` loses now and then.

use skirmish::internals::analysis::Cancel;
use skirmish::internals::hunt::{
    Coach, Hunt, Patience, Phase, Policy, advance_hunt, chance_at_dusk, obvious_moves,
};

use crate::{Entrants, measured};

/// Whether the later chance lay outside the sample's own margin, and outside the range.
fn jump(hunt: &Hunt, patience: Patience) -> Option<[bool; 2]> {
    let (mut hunt, number) = (hunt.clone(), hunt.trail().seed as usize + hunt.night());
    (0..number % 16).for_each(|_| _ = hunt.play(None));
    while obvious_moves(&hunt).is_none() {
        hunt.play(None)?;
    }
    let (turn, state, _) = obvious_moves(&hunt)?;
    let after = |action, dice| {
        let mut hunt = hunt.clone();
        hunt.reseed(dice);
        hunt.play(Some(action));
        obvious_moves(&hunt).filter(|it| it.0 == turn).map(|it| it.1)
    };
    let is_sure =
        |it: &_| after(*it, 0).is_some() && (1..8).all(|n| after(*it, n) == after(*it, 0));
    let (mut glance, cancel) =
        (Coach::of_hunt(&hunt, Patience::of_microseconds(0, 10))?, Cancel::default());
    let actions = glance.advise(&state, &cancel).ok()??.chances.into_iter().map(|it| it.0);
    let sure = Vec::from_iter(actions.filter(is_sure));
    let action = sure[number.checked_rem(sure.len())?];
    let mut coach = Coach::of_hunt(&hunt, patience)?;
    let first = coach.advise(&state, &cancel).ok()??;
    let second = coach.advise(&after(action, 0)?, &cancel).ok()??;
    let later = second.chance_after(second.recommended)?.chance();
    let ranges = [first.chance_after(action)?.interval(), first.range_after(action)?];
    Some(ranges.map(|(low, high)| !(low..=high).contains(&later)))
}

pub fn report(entrants: &Entrants, patience: Patience) {
    let mut jumps = Vec::new();
    for mut hunt in entrants.all() {
        while advance_hunt(&mut hunt, Policy::Sensible) {
            let tonight = hunt.visits().last().filter(|_| hunt.phase() == Phase::Fighting);
            let fight = tonight.and_then(|(stop, visit)| Some((stop.quarry()?, visit)));
            let chance = fight.and_then(|fight| chance_at_dusk(&hunt, fight, 20));
            if chance.is_some_and(|it| (0.1..0.9).contains(&it.chance())) {
                jumps.extend(jump(&hunt, patience));
            }
        }
    }
    let [margin, range] =
        [0, 1].map(|kind| measured(jumps.iter().filter(|it| it[kind]).count(), jumps.len()));
    println!("\nLater chances outside the sample's margin: {margin}; outside the range: {range}");
}
