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

/// All that a report tells.
pub struct Findings {
    scenario: Scenario,
    danger: Danger,
    sensitivity: Sensitivity,
}

impl Findings {
    /// The `options` are those for the odds, and those for each small step.
    pub fn of(
        scenario: Scenario,
        options: &[OddsOptions; 2],
        cancel: &Cancel,
        mut progress: impl FnMut(f64),
    ) -> Result<Self, OddsError> {
        let danger = analysis::danger(&scenario, &options[0], cancel, |done| progress(0.3 * done))?;
        let later = |done| progress(0.3 + 0.7 * done);
        let sensitivity = analysis::sensitivity(&scenario, &options[1], cancel, later)?;
        Ok(Self { scenario, danger, sensitivity })
    }

    pub fn render(&self, format: Format) -> Result<String, minijinja::Error> {
        let Self { scenario, danger, sensitivity } = self;
        let facts = json!({
            "title": if scenario.name().is_empty() { "A battle" } else { scenario.name() },
            "signature": format!("{SIGNATURE} {}", env!("CARGO_PKG_VERSION")),
            "sides": cast::sides(scenario),
            "odds": figures::odds(danger),
            "danger": figures::danger(danger),
            "matters": figures::matters(sensitivity, scenario),
            "left_out": scenario.left_out(),
            "sample": sample::typical(scenario, danger),
            "scenario": write::scenario(scenario, bundled::content()),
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
