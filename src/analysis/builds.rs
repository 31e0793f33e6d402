//! Heroes' damage a round, side by side: against armor class, by level, in one turn and over a day.

use std::ops::RangeInclusive;

use super::cancel::{Cancel, Cancelled};
use super::options::OddsOptions;
use crate::domain::battle::{Day, Spread, practise, usual_ac};
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::parallel::try_in_order;

pub const COMPARED_ACS: RangeInclusive<u32> = 10..=25;
/// More curves than this could not be told apart.
pub const BUILD_LIMIT: usize = 6;
const TRIES_FOR_A_CURVE: u32 = 1_024;
const TRIES_FOR_A_TURN: u32 = 16_384;
const TRIES_FOR_A_DAY: u32 = 2_048;

/// Who is compared, and on what terms.
#[derive(Debug, Clone, PartialEq)]
pub struct Comparison {
    pub members: Vec<Member>,
    /// Unset, it is the usual one for each level.
    pub ac: Option<u32>,
    pub day: Day,
}

/// One hero's figures. Its damage a round is the mean over a fight that it starts fresh.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct BuildDamage {
    pub name: String,
    pub by_ac: Vec<(u32, f64)>,
    /// Empty for one who has no level.
    pub by_level: Vec<(u32, f64)>,
    pub first_turn: Spread,
    pub fight: f64,
    /// Each round of the day.
    pub by_round: Vec<f64>,
}

#[derive(Clone, Copy)]
enum Measurement {
    FirstTurn,
    OneFight,
    WholeDay,
    AtAc(u32),
    AtLevel(u32),
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

/// The same hero at another level, without the choices that it could not have made by then.
fn at_level(member: &Member, level: u32, content: &Content) -> Option<Member> {
    let mut choices = member.hero()?.choices()?.at_level(level);
    loop {
        let fault = match choices.rebuild(member, content) {
            Ok(built) => return Some(built),
            Err(fault) => fault,
        };
        let list = choices.list_mut(fault.key)?.as_mut()?;
        list.remove(list.iter().position(|word| *word == fault.word)?);
    }
}

impl Comparison {
    /// That of the turn and the day: the one that was asked for, or the usual one for the highest level.
    pub fn ac(&self) -> u32 {
        let level = self.members.iter().filter_map(Member::level).max();
        self.ac.unwrap_or_else(|| usual_ac(level.unwrap_or(1)))
    }

    pub fn measure(
        &self,
        content: &Content,
        cancel: &Cancel,
        mut progress: impl FnMut(f64),
    ) -> Result<Vec<BuildDamage>, Cancelled> {
        use Measurement::{AtAc, AtLevel, FirstTurn, OneFight, WholeDay};
        let each = [FirstTurn, OneFight, WholeDay].into_iter().chain(COMPARED_ACS.map(AtAc));
        let each = each.chain((1..=20).map(AtLevel));
        let all = Vec::from_iter(
            (0..self.members.len()).flat_map(|who| each.clone().map(move |it| (who, it))),
        );
        let fight = Day { fights: 1, ..self.day };
        let work = |place: usize| -> Result<(usize, Option<Vec<Spread>>), Cancelled> {
            cancel.check()?;
            let member = &self.members[all[place].0];
            let spreads = match all[place].1 {
                FirstTurn => practise(member, self.ac(), Day::ONE_TURN, TRIES_FOR_A_TURN),
                OneFight => practise(member, self.ac(), fight, TRIES_FOR_A_DAY),
                WholeDay => practise(member, self.ac(), self.day, TRIES_FOR_A_DAY),
                AtAc(ac) => practise(member, ac, fight, TRIES_FOR_A_CURVE),
                AtLevel(level) => at_level(member, level, content).and_then(|member| {
                    practise(&member, self.ac.unwrap_or(usual_ac(level)), fight, TRIES_FOR_A_CURVE)
                }),
            };
            Ok((place, spreads))
        };
        let named = |it: &Member| BuildDamage { name: it.name().into(), ..BuildDamage::default() };
        let mut builds = Vec::from_iter(self.members.iter().map(named));
        try_in_order(
            OddsOptions::default().thread_count(),
            all.len(),
            work,
            |(place, spreads)| {
                progress((place + 1) as f64 / all.len() as f64);
                let Some(mut spreads) = spreads else { return };
                let (build, means) =
                    (&mut builds[all[place].0], Vec::from_iter(spreads.iter().map(Spread::mean)));
                match all[place].1 {
                    FirstTurn => build.first_turn = spreads.pop().unwrap_or_default(),
                    OneFight => build.fight = mean(&means),
                    WholeDay => build.by_round = means,
                    AtAc(ac) => build.by_ac.push((ac, mean(&means))),
                    AtLevel(level) => build.by_level.push((level, mean(&means))),
                }
            },
        )?;
        Ok(builds)
    }
}

impl BuildDamage {
    pub fn in_a_day(&self) -> f64 {
        mean(&self.by_round)
    }

    /// The chance in percent that its first turn deals at least each amount.
    pub fn at_least(&self) -> Vec<(u32, f64)> {
        let at_least = |amount: u32| {
            let shares = self.first_turn.shares().filter(|(own, _)| *own >= amount);
            (amount, 100.0 * shares.map(|(_, share)| share).sum::<f64>())
        };
        let most = self.first_turn.quantile(0.995).saturating_add(1);
        (0..=most).step_by(most as usize / 200 + 1).map(at_least).collect()
    }

    /// Each round of the day by its number.
    pub fn rounds(&self) -> Vec<(u32, f64)> {
        (1..).zip(self.by_round.iter().copied()).collect()
    }
}

/// A way to look at the builds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Plot {
    #[default]
    ByAc,
    ByLevel,
    OneTurn,
    OverADay,
}

impl Plot {
    pub const ALL: [Self; 4] = [Self::ByAc, Self::ByLevel, Self::OneTurn, Self::OverADay];

    pub fn points(self, build: &BuildDamage) -> Vec<(u32, f64)> {
        match self {
            Self::ByAc => build.by_ac.clone(),
            Self::ByLevel => build.by_level.clone(),
            Self::OneTurn => build.at_least(),
            Self::OverADay => build.rounds(),
        }
    }

    pub fn title(self, terms: &Comparison) -> String {
        let (ac, Day { fights, rounds }) = (terms.ac(), terms.day);
        match self {
            Self::ByAc => "Damage a round, by armor class".into(),
            Self::ByLevel if terms.ac.is_none() => {
                "Damage a round, by level, against that level's usual armor class".into()
            }
            Self::ByLevel => format!("Damage a round, by level, against armor class {ac}"),
            Self::OneTurn => {
                format!("Percent of first turns that deal at least so much, on armor class {ac}")
            }
            Self::OverADay => format!(
                "Damage in each round of a day: {fights} x {rounds} rounds, on armor class {ac}"
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::d20::HeroChoices;
    use crate::domain::dice::Dice;
    use crate::domain::model::creature::CreatureSpec;
    use crate::domain::model::moves::MoveSpec;

    #[test]
    fn the_curves_follow_the_chance_to_hit() {
        let mut spec = CreatureSpec::other("Striker", 10, Dice::of_amount(0));
        spec.traits_mut().set_moves([MoveSpec::builder("Blow")
            .to_hit(5)
            .damage("10")
            .build()
            .unwrap()]);
        let day = Day { fights: 2, rounds: 1 };
        let terms = Comparison { members: vec![spec.into()], ac: Some(16), day };
        let build = terms.measure(&Content::default(), &Cancel::default(), drop).unwrap().remove(0);
        assert_eq!((build.by_ac.len(), build.by_level.len(), build.by_round.len()), (16, 0, 2));
        for (ac, mean) in &build.by_ac {
            assert!((mean - f64::from(26 - ac) / 2.0).abs() < 0.05, "{ac}: {mean}");
        }
        assert!((build.in_a_day() - 5.0).abs() < 0.05);
        assert!((build.at_least()[10].1 - 50.0).abs() < 0.1);
    }

    #[test]
    fn at_a_lower_level_a_hero_lacks_what_it_could_not_have_chosen() {
        let content = crate::storage::bundled::content();
        let spells = Some(vec!["Fire Bolt".to_owned(), "Fireball".to_owned()]);
        let wizard = HeroChoices { spells, ..HeroChoices::new("Pim", "Wizard", 5) };
        let wizard = wizard.build(content).unwrap();
        let spells_at = |level| at_level(&wizard, level, content)?.hero()?.choices()?.spells;
        assert_eq!([4, 9].map(|level| spells_at(level).unwrap().len()), [1, 2]);
    }
}
