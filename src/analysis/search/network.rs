//! A small neural network with one hidden layer and few inputs set at a time.
//!
//! It uses only operations that IEEE 754 fixes to the bit, in a fixed order.

use super::dice::Luck;
use crate::domain::chance::Chance;

const WIDTH: usize = 32;
/// Sums run in this many lanes, which a processor adds at once.
const LANES: usize = 8;
/// The slope of a unit below 0, so that none goes dead.
const LEAK: f32 = 0.1;
/// The most that a weight of the hidden layer starts from 0.
const FIRST_WEIGHTS: f32 = 0.15;
/// For the hidden layer and the output. They keep the first steps small.
const FIRST_SQUARES: [f32; 2] = [0.1, 2.0];

/// The place of an input, and its value.
pub type Input = (u32, f32);
pub type Layer = [f32; WIDTH];
pub const BLANK: Layer = [0.0; WIDTH];

/// Weights whose steps shrink as they add up (AdaGrad), so that what is rare is learned fast.
#[derive(Debug, Clone)]
struct Row {
    weights: Layer,
    squares: f32,
}

impl Row {
    /// Moves by `amount` of `direction`, whose squared length is `square`.
    #[inline(always)]
    fn nudge(&mut self, direction: &Layer, square: f32, amount: f32, rate: f32) {
        self.squares += amount * amount * square;
        add(&mut self.weights, direction, rate * amount / self.squares.sqrt());
    }
}

#[inline(always)]
fn add(sum: &mut Layer, more: &Layer, factor: f32) {
    for unit in 0..WIDTH {
        sum[unit] += factor * more[unit];
    }
}

#[inline(always)]
fn dot(a: &Layer, b: &Layer) -> f32 {
    let mut lanes = [0.0; LANES];
    for first in (0..WIDTH).step_by(LANES) {
        for lane in 0..LANES {
            lanes[lane] += a[first + lane] * b[first + lane];
        }
    }
    lanes.iter().sum()
}

/// How fast each layer learns.
#[derive(Debug, Clone, Copy)]
pub struct Rates {
    pub hidden: f32,
    pub output: f32,
}

#[derive(Debug, Clone)]
pub struct Network {
    inputs: Vec<Row>,
    outputs: Vec<Row>,
    rates: Rates,
}

impl Network {
    /// All its outputs are 0 until it has learned.
    pub fn new(inputs: usize, outputs: usize, rates: Rates) -> Self {
        let mut draws = Luck::new(0).aside();
        let mut weight = |_| (draws.below(2_001) as f32 / 1_000.0 - 1.0) * FIRST_WEIGHTS;
        let input = |_| Row { weights: BLANK.map(&mut weight), squares: FIRST_SQUARES[0] };
        Self {
            inputs: (0..inputs).map(input).collect(),
            outputs: vec![Row { weights: BLANK, squares: FIRST_SQUARES[1] }; outputs],
            rates,
        }
    }

    #[inline]
    pub fn hidden(&self, inputs: &[Input]) -> Layer {
        let mut sums = BLANK;
        for (place, value) in inputs {
            add(&mut sums, &self.inputs[*place as usize].weights, *value);
        }
        for sum in &mut sums {
            *sum = if *sum > 0.0 { *sum } else { LEAK * *sum };
        }
        sums
    }

    #[inline]
    pub fn output(&self, hidden: &Layer, row: usize) -> f32 {
        dot(hidden, &self.outputs[row].weights)
    }

    /// Learns from `errors`: rows of the output, and how much higher each should have been.
    pub fn learn(&mut self, inputs: &[Input], hidden: &Layer, errors: &[(usize, f32)]) {
        let (mut blame, square) = (BLANK, dot(hidden, hidden));
        for (row, error) in errors {
            add(&mut blame, &self.outputs[*row].weights, *error);
        }
        for (row, error) in errors {
            self.outputs[*row].nudge(hidden, square, *error, self.rates.output);
        }
        for unit in 0..WIDTH {
            blame[unit] *= if hidden[unit] > 0.0 { 1.0 } else { LEAK };
        }
        let square = dot(&blame, &blame);
        for (place, value) in inputs {
            self.inputs[*place as usize].nudge(&blame, square, *value, self.rates.hidden);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_learns_what_no_sum_of_its_inputs_can_give() {
        let mut network = Network::new(4, 1, Rates { hidden: 0.5, output: 0.5 });
        let cases = [(0, 2, 0.0), (0, 3, 1.0), (1, 2, 1.0), (1, 3, 0.0)];
        let mut worst = 0.0_f32;
        for (lesson, (first, second, truth)) in cases.into_iter().cycle().take(4_000).enumerate() {
            let inputs = [(first, 1.0), (second, 1.0)];
            let hidden = network.hidden(&inputs);
            let error = truth - network.output(&hidden, 0);
            network.learn(&inputs, &hidden, &[(0, error)]);
            worst = if lesson < 3_996 { 0.0 } else { worst.max(error.abs()) };
        }
        assert!(worst < 0.05, "{worst}");
    }
}
