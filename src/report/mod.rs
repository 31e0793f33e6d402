//! One page about a scenario, to hand to another person.

mod cast;
mod figures;
mod markdown;
mod sample;

use std::path::Path;

use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde_json::json;

use crate::analysis::{self, Cancel, Danger, OddsError, OddsOptions, Sensitivity};
use crate::domain::model::scenario::Scenario;
use crate::storage::{FileError, bundled, files, write};

/// Every report says this, which tells it from a file that must not be replaced.
const SIGNATURE: &str = "Made with Skirmish";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Html,
    Markdown,
}

#[derive(Debug, thiserror::Error)]
#[error("a report's name must end in .html or .md")]
pub struct UnknownFormat;

impl Format {
    pub fn of(path: &Path) -> Result<Self, UnknownFormat> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("html" | "htm") => Ok(Self::Html),
            Some("md" | "markdown") => Ok(Self::Markdown),
            _ => Err(UnknownFormat),
        }
    }
}

/// Whom a report is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    GameMaster,
    /// They see who the foes are, and nothing else of them.
    Players,
}

/// All that a report tells.
pub struct Findings {
    scenario: Scenario,
    danger: Danger,
    audience: Audience,
    /// Only for the game master.
    sensitivity: Option<Sensitivity>,
}

impl Findings {
    /// The `options` are those for the odds, and those for each small step.
    pub fn of(
        scenario: Scenario,
        audience: Audience,
        options: &[OddsOptions; 2],
        cancel: &Cancel,
        mut progress: impl FnMut(f64),
    ) -> Result<Self, OddsError> {
        let danger = analysis::danger(&scenario, &options[0], cancel, |done| progress(0.3 * done))?;
        let later = |done| progress(0.3 + 0.7 * done);
        let steps = analysis::for_small_steps(&scenario, &options[1], cancel)?;
        let sensitivity = (audience == Audience::GameMaster)
            .then(|| analysis::sensitivity(&scenario, &steps, cancel, later))
            .transpose()?;
        Ok(Self { scenario, danger, audience, sensitivity })
    }

    pub fn render(&self, format: Format) -> Result<String, minijinja::Error> {
        let Self { scenario, danger, audience, sensitivity } = self;
        let secrets = sensitivity.as_ref().map(|sensitivity| {
            json!({
                "book": figures::rule_book(danger),
                "spread": figures::spread(danger),
                "matters": figures::matters(sensitivity, scenario),
                "left_out": Vec::from_iter(scenario.left_out().iter().map(ToString::to_string)),
                "sample": sample::typical(scenario, danger),
                "scenario": write::scenario(scenario, bundled::content()),
            })
        });
        let facts = json!({
            "title": if scenario.name().is_empty() { "A battle" } else { scenario.name() },
            "signature": format!("{SIGNATURE} {}", env!("CARGO_PKG_VERSION")),
            "sides": cast::sides(scenario, *audience),
            "odds": figures::odds(danger),
            "danger": figures::danger(danger, *audience),
            "secrets": secrets,
        });
        let mut templates = Environment::new();
        templates.set_undefined_behavior(UndefinedBehavior::Strict);
        // The ending of a template's name turns on the escaping of HTML.
        let (name, template) = match format {
            Format::Html => ("page.html", include_str!("../../assets/report/page.html")),
            Format::Markdown => {
                markdown::teach(&mut templates);
                ("page.md", include_str!("../../assets/report/page.md"))
            }
        };
        Ok(templates.render_named_str(name, template, Serde(&facts))? + "\n")
    }
}

/// Writes a report, unless `path` holds something else.
pub fn save(text: &str, path: &Path) -> Result<(), FileError> {
    files::save_signed(text, path, "a report", SIGNATURE)
}
