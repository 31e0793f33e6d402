//! The damage that someone deals to a target that cannot fall, with an ally in front.

use std::collections::BTreeMap;

use crate::domain::chance::{Chance, derive_seed};
use crate::domain::dice::Dice;
use crate::domain::engine::{Effect, Id, Lineup, Sink, State, play};
use crate::domain::model::battlefield::Rank;
use crate::domain::model::creature::CreatureSpec;
use crate::domain::model::member::Member;
use crate::domain::model::moves::{Act, Check, Clause, DamagePart, MoveSpec, Step};
use crate::domain::model::rules::{Deed, Moment, Rule};
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::model::wave::{Rest, Wave};

const HEALTH: u32 = 100_000;
/// The ally is listed after the one who practises.
const ALLY: Id = Id(1);

/// Fights of a fixed length, with a short rest after every second one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Day {
    pub fights: u32,
    pub rounds: u32,
}

/// How often each amount of damage came up.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Spread(BTreeMap<u32, u32>);

/// The armor class that is usual among the foes of this level.
pub fn usual_ac(level: u32) -> u32 {
    13 + level / 3
}

/// The spread of its first turn's damage, quickly enough to follow a key.
pub fn turn_damage(member: &Member, ac: u32) -> Option<Spread> {
    practise(member, ac, Day::ONE_TURN, 1_024)?.pop()
}

/// The damage of each round of the day, in so many tries. `None` if it cannot enter a battle.
pub fn practise(member: &Member, ac: u32, day: Day, tries: u32) -> Option<Vec<Spread>> {
    let lineup = Lineup::new(&yard(member, ac, day)?);
    let mut state = State::new(&lineup);
    let mut spreads = vec![Spread::default(); day.length()];
    for number in 1..=tries {
        let mut dice = EvenDice { number: number.into(), draws: 0 };
        let mut tally = RoundTally { lineup: &lineup, place: 0, dealt: vec![0; day.length()] };
        state.restart(&lineup);
        while state.outcome(&lineup).is_none() && !day.is_over(&state) {
            let round = state.clock().round.clamp(1, day.rounds);
            tally.place = (u32::from(state.wave()) * day.rounds + round - 1) as usize;
            play(&lineup, &mut state, None, &mut dice, &mut tally);
        }
        for (spread, dealt) in spreads.iter_mut().zip(tally.dealt) {
            *spread.0.entry(dealt).or_default() += 1;
        }
    }
    Some(spreads)
}

/// Neither the ally nor the target acts, but the ally ends each fight when its rounds are up.
fn yard(member: &Member, ac: u32, day: Day) -> Option<Scenario> {
    let idle = |name: &str| {
        let mut spec = CreatureSpec::other(name, HEALTH, Dice::of_amount(0));
        spec.traits_mut().moves = Some(Vec::new());
        spec
    };
    // A tactic prices damage by the share that it takes, so a hero's target is of a size to suit
    // its level. It mends enough to stand, and stays wounded.
    let health = member.level().map_or(HEALTH, |level| 80 + 24 * level);
    let (mut ally, mut target) = (idle("An ally"), idle("A target").with_health(health));
    for (below, part) in [(50, 2), (75, 4)] {
        let is_low: Clause = format!("self below {below}%").parse().ok()?;
        let rule = Rule::on(format!("Below {below}"), Moment::StartsTurn).testing([is_low]);
        target.traits_mut().rules.push(rule.doing(Deed::Heal(Dice::of_amount(health / part))));
    }
    let bonus = (ac as i32 - 11).div_euclid(2);
    let saves = ["str", "dex", "con", "int", "wis", "cha"].map(|name| (name.to_owned(), bonus));
    target.traits_mut().saves = saves.into_iter().collect();
    target.traits_mut().set_ac(ac);
    // From there it is within every reach, and presses no archer.
    target.traits_mut().rank = Rank::Back;
    if day.fights > 1 {
        let part = DamagePart { dice: Dice::of_amount(10 * HEALTH), element: None, magical: false };
        let blow = Act { check: Check::Sure, damage: vec![part], ..Act::default() };
        let rule = Rule::on("Time", Moment::StartsRound).testing([Clause::Round(day.rounds + 1)]);
        let makes = Some(Step::Row(MoveSpec::of("Time", blow.into()).into()));
        ally.traits_mut().rules.push(Rule { makes, ..rule });
    }
    let mut yard = Scenario::builder().first(Side::Party).add(Side::Party, member.clone().times(1));
    yard.waves.extend((1..day.fights).map(|before| Wave {
        rest: if before % 2 == 0 { Rest::Short } else { Rest::None },
        circumstances: Default::default(),
        foes: vec![target.clone().into()],
    }));
    yard.add(Side::Party, ally).add(Side::Foes, target).build().ok()
}

impl Day {
    pub const ONE_TURN: Self = Self { fights: 1, rounds: 1 };
    pub const USUAL: Self = Self { fights: 4, rounds: 3 };

    /// In rounds.
    pub fn length(self) -> usize {
        (self.fights * self.rounds) as usize
    }

    fn is_over(self, state: &State) -> bool {
        u32::from(state.wave()) + 1 == self.fights && state.clock().round > self.rounds
    }
}

impl Spread {
    /// Each amount that came up, from the least, with its share.
    pub fn shares(&self) -> impl Iterator<Item = (u32, f64)> {
        let tries = f64::from(self.0.values().sum::<u32>());
        self.0.iter().map(move |(amount, count)| (*amount, f64::from(*count) / tries))
    }

    pub fn mean(&self) -> f64 {
        self.shares().map(|(amount, share)| f64::from(amount) * share).sum()
    }

    /// The least amount that so large a share of the tries does not exceed.
    pub fn quantile(&self, share: f64) -> u32 {
        let mut so_far = 0.0;
        let reaches = |(_, own): &(u32, f64)| {
            so_far += own;
            so_far >= share - 1e-9
        };
        self.shares().find(reaches).map_or(0, |(amount, _)| amount)
    }

    pub fn share_of(&self, amount: u32) -> f64 {
        self.shares().find(|(own, _)| *own == amount).map_or(0.0, |(_, share)| share)
    }
}

struct RoundTally<'a> {
    lineup: &'a Lineup,
    place: usize,
    dealt: Vec<u32>,
}

impl Sink for RoundTally<'_> {
    fn record(&mut self, effect: &Effect) {
        let is_foe = |id: Id| self.lineup[id].side == Side::Foes;
        if let Some((by, amount)) = effect.dealt()
            && by != ALLY
            && effect.subject().is_some_and(is_foe)
        {
            self.dealt[self.place] = self.dealt[self.place].saturating_add(amount);
        }
    }
}

/// Dice whose tries cover all outcomes evenly, so that a mean settles far sooner than by chance.
///
/// From try to try, each draw goes round a circle in an irrational step of its own.
struct EvenDice {
    number: u64,
    draws: u64,
}

impl Chance for EvenDice {
    fn shows_weapons(&self) -> bool {
        false
    }

    fn below(&mut self, bound: u32) -> u32 {
        const PRIMES: [u8; 24] = [
            2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83,
            89,
        ];
        let step = match PRIMES.get(self.draws as usize) {
            Some(prime) => (f64::from(*prime).sqrt().fract() * u64::MAX as f64) as u64,
            None => derive_seed(0, self.draws),
        };
        let place = self.number.wrapping_mul(step).wrapping_add(derive_seed(1, self.draws));
        self.draws += 1;
        (((place >> 32) * u64::from(bound)) >> 32) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn striker(moves: impl IntoIterator<Item = MoveSpec>) -> Member {
        let mut spec = CreatureSpec::other("Striker", 10, Dice::of_amount(0));
        spec.traits_mut().set_moves(moves);
        spec.into()
    }

    #[test]
    fn a_turn_of_two_attacks_has_its_true_mean_to_half_a_percent() {
        let blow = MoveSpec::builder("Blow").to_hit(7).damage("2d6+4").build().unwrap();
        let both = MoveSpec::builder("Both").steps([&blow, &blow]).build().unwrap();
        let member = striker([both, blow]);
        for ac in 10..=24 {
            let spread = practise(&member, ac, Day::ONE_TURN, 4_096).unwrap().remove(0);
            let hits = f64::from(28 - ac) / 20.0;
            let truth = 2.0 * (hits * 11.0 + 0.05 * 7.0);
            assert!((spread.mean() / truth - 1.0).abs() < 0.005, "{ac}: {}", spread.mean() / truth);
            assert!((spread.share_of(0) - (1.0 - hits).powi(2)).abs() < 0.003);
        }
    }

    #[test]
    fn a_day_spends_what_is_limited_and_a_short_rest_gives_it_back() {
        let sure = |name: &str, damage| MoveSpec::builder(name).sure().damage(damage);
        let moves = [sure("Surge", "50").uses(1), sure("Jab", "3")].map(|it| it.build().unwrap());
        let mut member = striker(moves);
        member.traits_mut().regains = vec!["Surge".into()];
        let day = practise(&member, 15, Day { fights: 3, rounds: 2 }, 2).unwrap();
        assert_eq!(Vec::from_iter(day.iter().map(|it| it.quantile(0.5))), [50, 3, 3, 3, 50, 3]);
    }
}
