//! What every command is given: the global flags, and the content that they add.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use clap::{ArgMatches, Args, Command, ValueEnum, ValueHint};

use super::output::tell;
use crate::domain::model::content::Content;
use crate::storage::{
    FileError, Names, ScenarioFile, Source, Store, Warning, bundled, files, read,
};

#[derive(Debug, Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Globals {
    /// Add the combatants, classes, moves and other content of a file (may be repeated)
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    content: Vec<PathBuf>,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    ascii: bool,
    /// Show each change at once, with nothing in motion
    #[arg(long, global = true)]
    no_animation: bool,
    /// Leave the mouse to the terminal, for selecting text
    #[arg(long, global = true)]
    no_mouse: bool,
    /// Use these colours, whatever the terminal says of its background
    #[arg(long, global = true, ignore_case = true)]
    theme: Option<ThemeArg>,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum ThemeArg {
    Dark,
    Light,
}

impl Globals {
    const CONTENT: &str = "content";

    /// Gives each command a `--content` of its own. Of a global flag, clap keeps the values after
    /// the command's name and drops those before it.
    pub fn share_content(program: Command) -> Command {
        let flag = program.get_arguments().find(|flag| flag.get_id() == Self::CONTENT).cloned();
        program.mut_subcommands(|command| command.args(flag.clone()))
    }

    /// Adds the files that were named after the command's name.
    pub fn gather_content(&mut self, matches: &ArgMatches) {
        let files = matches.subcommand().and_then(|(_, own)| own.get_many(Self::CONTENT));
        self.content.extend(files.into_iter().flatten().cloned());
    }
}

pub struct Context {
    /// The built-in content, with that of each `--content` file over it.
    /// It is read only once something needs it.
    pub content: LazyCell<Content, Box<dyn FnOnce() -> Content>>,
    has_own_content: bool,
    pub ascii: bool,
    pub no_animation: bool,
    pub no_mouse: bool,
    pub theme: Option<ThemeArg>,
}

impl Context {
    pub fn load(globals: Globals) -> Result<Self, FileError> {
        let mut own = None;
        for path in &globals.content {
            let content = own.get_or_insert_with(|| bundled::content().clone());
            let file = read::content(&open_content(path)?, content)?;
            warn(&file.warnings);
            content.extend(&file.content);
        }
        let ascii = globals.ascii || (cfg!(unix) && !locale_takes_utf8());
        Ok(Self {
            has_own_content: own.is_some(),
            content: LazyCell::new(Box::new(|| own.unwrap_or_else(|| bundled::content().clone()))),
            ascii,
            no_animation: globals.no_animation,
            no_mouse: globals.no_mouse,
            theme: globals.theme,
        })
    }

    /// With a file's own tables over its content.
    pub fn with_content(&self, own: &Content) -> Self {
        let mut content = self.content.clone();
        content.extend(own);
        Self { content: LazyCell::new(Box::new(|| content)), has_own_content: true, ..*self }
    }

    pub fn read_scenario(&self, source: &Source) -> Result<ScenarioFile, FileError> {
        let is_plain = !self.has_own_content && !source.text.to_lowercase().contains("use");
        let plain = is_plain.then(|| bundled::read_scenario(source).ok()).flatten();
        plain.map_or_else(|| Ok(self.names(|names| names.scenario(source))?.0), Ok)
    }

    /// Looks names up in the content, and in the data folder if there is one.
    pub fn names<T>(&self, look_up: impl FnOnce(Names<'_>) -> T) -> T {
        look_up(Names { content: &self.content, store: Store::locate().ok().as_ref() })
    }
}

/// Containers and services often set no locale, in terminals that take UTF-8 all the same.
fn locale_takes_utf8() -> bool {
    let settings = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().filter_map(std::env::var_os);
    let mut settings = settings.map(|locale| locale.to_string_lossy().to_lowercase());
    let locale = settings.find(|locale| !locale.is_empty());
    locale.is_none_or(|locale| locale.contains("utf-8") || locale.contains("utf8"))
}

fn open_content(path: &Path) -> Result<Source, FileError> {
    Source::read_within(read::CONTENT_LIMIT_MIB, &path.display().to_string(), files::open(path)?)
}

pub fn warn(warnings: &[Warning]) {
    for warning in warnings {
        tell("warning", warning);
    }
}
