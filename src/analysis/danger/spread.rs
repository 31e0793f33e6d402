//! How far the odds move with how each side plays.

use super::outlay::Outlay;
use crate::analysis::cancel::Cancel;
use crate::analysis::estimate::points;
use crate::analysis::find_odds::odds;
use crate::analysis::odds::{Odds, OddsError};
use crate::analysis::question::Question;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::{Scenario, ScenarioBuilder, Side};
use crate::domain::model::traits::Tactic;
use crate::domain::sorting::Order as _;

/// Of more kinds of foe, only those that hit hardest for their hit points are tried first.
const MOST_TRIED: usize = 6;

#[derive(Debug, Clone, PartialEq)]
pub struct Spread {
    /// With every foe playing so.
    pub careless: Odds,
    pub ruthless: Odds,
    /// With the party playing sensibly, if any of it plays by its list.
    pub sensible: Option<Odds>,
    /// Unless all the foes of each wave are alike.
    pub first: Option<FellFirst>,
}

/// The foe whom a party that weighs its targets does best to go for.
#[derive(Debug, Clone, PartialEq)]
pub struct FellFirst {
    pub name: String,
    pub odds: Odds,
    /// The chance that is most in doubt.
    pub question: Question,
    /// What it gains for the party in that chance, over the party's own choice of targets.
    pub gain: f64,
    pub margin: f64,
}

fn foes_mut(draft: &mut ScenarioBuilder) -> impl Iterator<Item = &mut Member> {
    let later = draft.waves.iter_mut().flat_map(|wave| &mut wave.foes);
    draft.sides[Side::Foes as usize].iter_mut().chain(later)
}

fn changed(scenario: &Scenario, change: impl FnOnce(&mut ScenarioBuilder)) -> Scenario {
    let mut draft = scenario.to_builder();
    change(&mut draft);
    draft
        .build_as_stated()
        .unwrap_or_else(|error| unreachable!("no tactic breaks a limit: {error}"))
}

fn candidates(scenario: &Scenario) -> Vec<&str> {
    let waves = scenario.groups().skip(1).map(|(_, foes, _)| foes);
    let mixed = waves.filter(|foes| foes.iter().any(|foe| foe.name() != foes[0].name()));
    let mut all = Vec::from_iter(
        mixed.flatten().map(|it| (it.name(), it.damage_a_round() / it.staying_power())),
    );
    all.order_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(b.0)));
    let mut names = Vec::new();
    for (name, _) in all {
        names.extend((!names.contains(&name) && names.len() < MOST_TRIED).then_some(name));
    }
    names
}

fn most_in_doubt(odds: &Odds) -> Question {
    match () {
        () if odds.party_wins.chance() < 0.9 => Question::PartyWins,
        () if odds.anyone_dies.chance() >= 0.05 => Question::AnyoneDies,
        () => Question::AnyoneDrops,
    }
}

impl FellFirst {
    /// `own` are the odds of `scenario`, whose party weighs its targets.
    fn of(
        scenario: &Scenario,
        own: &Odds,
        outlay: &Outlay,
        cancel: &Cancel,
    ) -> Result<Option<Self>, OddsError> {
        let (names, question) = (candidates(scenario), most_in_doubt(own));
        let ease = |odds: &Odds| question.for_the_party(question.of(odds).chance());
        let mut best: Option<(f64, &str, Scenario)> = None;
        for name in &names {
            let marked = changed(scenario, |draft| {
                foes_mut(draft).for_each(|foe| foe.traits_mut().fell_first = foe.name() == *name);
                let party = &mut draft.sides[Side::Party as usize];
                party.iter_mut().for_each(|one| one.traits_mut().target = None);
            });
            // Other dice than those of the final measure, which would otherwise flatter the choice.
            let options = outlay.for_one_of(names.len(), &marked, cancel)?;
            let tried =
                ease(&odds(&marked.clone().into(), &options.seed(!options.seed), cancel, drop)?);
            if best.as_ref().is_none_or(|best| tried > best.0) {
                best = Some((tried, name, marked));
            }
        }
        let Some((_, name, marked)) = best else { return Ok(None) };
        let options = outlay.for_one_of(1, &marked, cancel)?;
        let odds = odds(&marked.into(), &options, cancel, drop)?;
        let margin = question.of(&odds).margin().hypot(question.of(own).margin());
        Ok(Some(Self { name: name.into(), question, gain: ease(&odds) - ease(own), margin, odds }))
    }
}

impl Spread {
    /// `stated` are the scenario's own odds. `progress` is told the share that is done.
    pub(super) fn of(
        scenario: &Scenario,
        stated: &Odds,
        outlay: &Outlay,
        cancel: &Cancel,
        mut progress: impl FnMut(f64),
    ) -> Result<Self, OddsError> {
        let mut done = 0.0;
        let mut measure = |other: &Scenario| {
            done += 0.2;
            progress(done);
            if other == scenario {
                return Ok(stated.clone());
            }
            odds(&other.clone().into(), &outlay.for_one_of(1, other, cancel)?, cancel, drop)
        };
        let foes_playing = |tactic| {
            changed(scenario, |draft| {
                foes_mut(draft).for_each(|it| it.traits_mut().tactic = tactic)
            })
        };
        let careless = measure(&foes_playing(Tactic::Careless))?;
        let ruthless = measure(&foes_playing(Tactic::Ruthless))?;
        let wiser = changed(scenario, |draft| {
            let party = draft.sides[Side::Party as usize].iter_mut().map(Member::traits_mut);
            party.filter(|it| !it.tactic.weighs()).for_each(|it| it.tactic = Tactic::Sensible);
        });
        let sensible = (wiser != *scenario).then(|| measure(&wiser)).transpose()?;
        let first = FellFirst::of(&wiser, sensible.as_ref().unwrap_or(stated), outlay, cancel)?;
        Ok(Self { careless, ruthless, sensible, first })
    }

    /// Each other way to play, with its odds.
    pub fn rows(&self) -> Vec<(String, &Odds)> {
        let mut rows = vec![
            ("Careless foes".into(), &self.careless),
            ("Ruthless foes".into(), &self.ruthless),
        ];
        rows.extend(self.sensible.iter().map(|odds| ("A sensible party".into(), odds)));
        rows.extend(self.first.iter().map(|it| (format!("Felling {} first", it.name), &it.odds)));
        rows
    }

    /// Whom to fell first, and what that is worth.
    pub fn advice(&self) -> Option<String> {
        let FellFirst { name, question, gain, margin, .. } = self.first.as_ref()?;
        let whose = if self.sensible.is_some() { "a sensible party's" } else { "the party's" };
        if *gain <= margin.max(0.0005) {
            return Some(format!(
                "{name} is the best to fell first, but that is no clear gain on {whose} own choice."
            ));
        }
        let gain = points(*gain);
        Some(match question {
            Question::PartyWins => {
                format!("Fell {name} first: that adds {gain} points to {whose} chance.")
            }
            Question::AnyoneDies => format!(
                "Fell {name} first: that takes {gain} points off {whose} chance of a death."
            ),
            Question::AnyoneDrops => {
                format!("Fell {name} first: that takes {gain} points off {whose} chance of a drop.")
            }
        })
    }
}
