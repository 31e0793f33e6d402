//! `--party` and `--foes`, which stand in for a scenario.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use color_eyre::Result;

use super::context::Context;
use crate::domain::party::{as_name, roll_call};
use crate::domain::scenario::{Scenario, ScenarioBuilder};
use crate::domain::text::same_name;
use crate::domain::wave::{Rest, TurnOrder, Wave};

/// A flag that takes the key of one of `all`.
pub fn one_of<T: Copy + Default + Send + Sync + 'static, const N: usize>(
    all: [T; N],
    key: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let meant = move |typed: String| all.into_iter().find(|it| same_name(key(*it), &typed));
    PossibleValuesParser::new(all.map(key)).map(move |typed| meant(typed).unwrap_or_default())
}

#[derive(Debug, Args)]
pub struct FirstArg {
    /// Who goes first [default: coin]
    #[arg(long, value_name = "WHO", ignore_case = true, requires = "party")]
    #[arg(value_parser = one_of(TurnOrder::ALL, TurnOrder::key))]
    first: Option<TurnOrder>,
}

impl FirstArg {
    /// A scenario with nobody in it yet.
    pub fn terms(&self) -> ScenarioBuilder {
        ScenarioBuilder { order: self.first.unwrap_or_default(), ..ScenarioBuilder::default() }
    }
}

#[derive(Debug, Args)]
pub struct SidesArgs {
    /// In place of a scenario: a party's name, or names from the roster, as "Mira, Brom"
    #[arg(long, value_name = "NAMES", requires = "foes")]
    party: Option<String>,
    /// Its foes, as "2 Owlbear, 3 Wolf". Each further --foes is a further wave
    #[arg(long, value_name = "NAMES", requires = "party")]
    foes: Vec<String>,
    /// The rest before each further wave [default: none]
    #[arg(long, ignore_case = true, requires = "foes", value_parser = one_of(Rest::ALL, Rest::key))]
    rest: Option<Rest>,
    #[command(flatten)]
    first: FirstArg,
}

impl SidesArgs {
    pub fn scenario(&self, context: &Context) -> Result<Scenario> {
        let party = self.party.as_deref().unwrap_or_default();
        let party = context.names(|names| names.groups("--party", party))?;
        let foes =
            self.foes.iter().map(|list| context.names(|names| names.members("--foes", list)));
        let mut foes = foes.collect::<Result<Vec<_>, _>>()?.into_iter();
        let called = Vec::from_iter(party.iter().map(|group| group.name.as_str())).join(", ");
        let against = Vec::from_iter(foes.as_slice().iter().map(|wave| roll_call(wave)));
        let name = as_name(&format!("{called} against {}", against.join(", then ")));
        let party = party.into_iter().flat_map(|group| group.members).collect();
        let (sides, rest) =
            ([party, foes.next().unwrap_or_default()], self.rest.unwrap_or_default());
        let waves = foes.map(|foes| Wave { rest, foes }).collect();
        Ok(ScenarioBuilder { name, sides, waves, ..self.first.terms() }.build()?)
    }
}
