//! The exact chance of each total. Nothing here subtracts, so the rarest totals keep their precision.

use super::term::{End, Keep, MOST_ROLLS, Reroll, Rule, Term};

/// The chance of each sum of `terms`, from the lowest to the highest.
pub fn of_sum(terms: &[Term]) -> Vec<f64> {
    let mut chances = vec![1.0];
    // These go first, while the list is short: their cost grows with its length times their own.
    for term in terms.iter().filter(|term| term.rule != Rule::Plain) {
        let mut own = of_term(term);
        if term.sign < 0 {
            own.reverse();
        }
        chances = add(&chances, &own);
    }
    // A plain die is symmetric, so taking it away has the shape of adding it.
    for term in terms.iter().filter(|term| term.rule == Rule::Plain) {
        for _ in 0..term.count {
            chances = add_plain_die(&chances, term.sides as usize);
        }
    }
    chances
}

/// What `term` adds to the total on average.
pub fn signed_mean(term: &Term) -> f64 {
    let mean_of = |chances: Vec<f64>| -> f64 {
        chances.iter().zip(0..).map(|(chance, total)| chance * f64::from(total)).sum()
    };
    let mean = match term.rule {
        Rule::Plain => f64::from(term.count * (term.sides + 1)) / 2.0,
        Rule::Adjust { keep: Some(keep), .. } => mean_of(kept(&die(term), term.count, keep)),
        _ => f64::from(term.count) * mean_of(die(term)),
    };
    f64::from(term.sign) * mean
}

fn of_term(term: &Term) -> Vec<f64> {
    let die = die(term);
    let by_total = match term.rule {
        Rule::Adjust { keep: Some(keep), .. } => kept(&die, term.count, keep),
        _ => (0..term.count).fold(vec![1.0], |chances, _| add(&die, &chances)),
    };
    let (lowest, highest) = term.ends();
    by_total[lowest as usize..=highest as usize].to_vec()
}

/// The chance of each total of one die, from 0 up.
fn die(term: &Term) -> Vec<f64> {
    let (sides, share) = (term.sides, 1.0 / f64::from(term.sides));
    let (reroll, least) = match term.rule {
        Rule::Plain => (None, 1),
        Rule::Adjust { reroll, least, .. } => (reroll, least),
        Rule::Explode => {
            let chance = |total: u32| match total % sides {
                0 if total < sides * MOST_ROLLS => 0.0,
                _ => share.powi(total.div_ceil(sides) as i32),
            };
            return (0..=sides * MOST_ROLLS).map(chance).collect();
        }
    };
    let mut chances = vec![0.0; sides as usize + 1];
    for face in 1..=sides {
        let stands = f64::from(reroll.is_none_or(|reroll| !reroll.covers(face)));
        chances[face.max(least) as usize] += match reroll {
            None => share,
            Some(once @ Reroll { once: true, .. }) => {
                share * (stands + share * f64::from(once.faces()))
            }
            Some(never) => stands / f64::from(sides - never.faces()),
        };
    }
    chances
}

/// The chance of each sum of the dice that are kept, from 0 up. It goes through the faces from
/// the end that is kept, and for each considers how many of the remaining dice show it.
fn kept(die: &[f64], count: u32, keep: Keep) -> Vec<f64> {
    let (count, wanted) = (count as usize, keep.count as usize);
    let mut faces = Vec::from_iter(die.iter().copied().enumerate().filter(|(_, p)| *p > 0.0));
    if keep.end == End::Highest {
        faces.reverse();
    }
    // By how many dice have their face, and then by the sum of those of them that are kept.
    let empty = vec![vec![0.0; wanted * (die.len() - 1) + 1]; count + 1];
    let mut ways = empty.clone();
    ways[0][0] = 1.0;
    for (face, chance) in faces {
        let mut next = empty.clone();
        for (placed, sums) in ways.iter().enumerate() {
            let mut weight = 1.0;
            for showing in 0..=count - placed {
                let gain = face * showing.min(wanted.saturating_sub(placed));
                for (to, from) in next[placed + showing][gain..].iter_mut().zip(sums) {
                    *to += from * weight;
                }
                weight *= chance * (count - placed - showing) as f64 / (showing + 1) as f64;
            }
        }
        ways = next;
    }
    ways.swap_remove(count)
}

fn add(first: &[f64], second: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; first.len() + second.len() - 1];
    for (shift, weight) in first.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
        for (sum, chance) in sums[shift..].iter_mut().zip(second) {
            *sum += weight * chance;
        }
    }
    sums
}

/// Each total sums a window of `sides` chances, which is the end of one block of that length and
/// the start of the next.
fn add_plain_die(chances: &[f64], sides: usize) -> Vec<f64> {
    let mut sums = vec![0.0; chances.len() + sides - 1];
    let share = 1.0 / sides as f64;
    for (start, block) in (0..).step_by(sides).zip(chances.chunks(sides)) {
        let (mut head, mut tail) = (0.0, 0.0);
        for place in 0..sides {
            head += block.get(place).unwrap_or(&0.0);
            sums[start + place] += head * share;
        }
        for place in (1..block.len()).rev() {
            tail += block[place];
            sums[start + sides + place - 1] += tail * share;
        }
    }
    sums
}
