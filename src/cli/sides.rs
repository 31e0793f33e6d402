//! `--party` and `--foes`, which stand in for a scenario.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use color_eyre::Result;

use super::context::Context;
use crate::domain::model::party::{as_name, name_list};
use crate::domain::model::scenario::{Scenario, ScenarioBuilder};
use crate::domain::model::wave::{Rest, TurnOrder, Wave};
use crate::domain::text::same_name;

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
    /// Who goes first [default: initiative if anyone has that or is from a stat block, else coin]
    #[arg(long, value_name = "WHO", ignore_case = true, requires = "party")]
    #[arg(value_parser = one_of(TurnOrder::ALL, TurnOrder::key))]
    first: Option<TurnOrder>,
}

impl FirstArg {
    /// A scenario with nobody in it yet.
    pub fn terms(&self) -> ScenarioBuilder {
        ScenarioBuilder { order: self.first, ..ScenarioBuilder::default() }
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
        let party = party.into_iter().flat_map(|group| group.members).collect();
        let (sides, rest) =
            ([party, foes.next().unwrap_or_default()], self.rest.unwrap_or_default());
        let waves =
            foes.map(|foes| Wave { circumstances: Default::default(), rest, foes }).collect();
        let unnamed = ScenarioBuilder { sides, waves, ..self.first.terms() };
        let name = as_name(&format!("{called}{}", against(&unnamed)));
        Ok(unnamed.name(name).build()?)
    }
}

/// ` against 2 Orc, then Ogre`.
fn against(scenario: &ScenarioBuilder) -> String {
    let later = scenario.waves.iter().map(|wave| &wave.foes);
    let waves = [&scenario.sides[1]].into_iter().chain(later).map(|foes| name_list(foes));
    format!(" against {}", Vec::from_iter(waves).join(", then "))
}

/// `changed`, with a true name if that of `before` lists its foes.
pub fn renamed(before: &Scenario, changed: Scenario) -> Result<Scenario> {
    let Some(party) = before.name().strip_suffix(&against(&before.to_builder())) else {
        return Ok(changed);
    };
    let changed = changed.to_builder();
    let name = as_name(&format!("{party}{}", against(&changed)));
    Ok(changed.name(name).build()?)
}
