//! The data folder: the roster, saved scenarios and replays.
//!
//! Each entry is a file of its own. Two running copies so never write over each other's new
//! entries, and a damaged file costs only itself.

mod changes;
mod hunt;
mod many;
mod parties;
mod party_members;
mod preferences;
mod shelf;
mod tables;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;

pub use self::changes::lock_beside;
use self::hunt::HuntFile;
pub use self::hunt::HuntSaved;
pub use self::many::Added;
pub use self::parties::{PartySaving, bundled_parties};
pub use self::preferences::Preferences;
use self::shelf::Shelf;
pub use self::shelf::{EntryId, Listing};
pub use self::tables::SavedTable;
use super::error::{Cause, FileError};
use super::files::Source;
use super::read::{self, MemberFile, ScenarioFile};
use super::{bundled, migrate, replay, write};
use crate::domain::battle::Battle;
use crate::domain::engine::Outcome;
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::Scenario;
use crate::domain::text::fold;

const HOME_VARIABLE: &str = "SKIRMISH_HOME";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RosterEntry {
    pub id: EntryId,
    pub member: Member,
    /// The custom content that it uses.
    pub content: Content,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SavedScenario {
    pub id: EntryId,
    pub file: ScenarioFile,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReplaySummary {
    pub id: EntryId,
    /// Its scenario's name, which may be empty.
    pub title: String,
    pub seed: u64,
    /// `None` for a battle that was saved before its end.
    pub outcome: Option<Outcome>,
    pub turns: usize,
    /// How long before the listing it was saved.
    pub age: Duration,
}

#[derive(Debug, Clone)]
pub struct Store {
    folder: PathBuf,
    hunt_file: Arc<Mutex<HuntFile>>,
}

fn read_member(source: &Source) -> Result<MemberFile, FileError> {
    read::member(&migrate::stored(source), bundled::content())
}

fn read_scenario(source: &Source) -> Result<ScenarioFile, FileError> {
    read::scenario(&migrate::stored(source), bundled::content())
}

impl Store {
    /// The store at `$SKIRMISH_HOME`, or else in the platform's data folder. Nothing is made there
    /// until the first save.
    pub fn locate() -> Result<Self, FileError> {
        if let Some(home) = std::env::var_os(HOME_VARIABLE).filter(|home| !home.is_empty()) {
            return Ok(Self::at(home));
        }
        let platform = etcetera::base_strategy::choose_native_strategy().map_err(|_| {
            let advice = format!("there is no home folder to save in: set {HOME_VARIABLE}");
            FileError::new("", Cause::Invalid(advice))
        })?;
        Ok(Self::at(platform.data_dir().join("skirmish")))
    }

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), hunt_file: Arc::default() }
    }

    #[cfg(test)]
    pub fn folder(&self) -> &std::path::Path {
        &self.folder
    }

    fn shelf(&self, name: &str, extension: &'static str) -> Shelf {
        Shelf { folder: self.folder.join(name), extension }
    }

    fn roster_shelf(&self) -> Shelf {
        self.shelf("roster", "toml")
    }

    fn scenario_shelf(&self) -> Shelf {
        self.shelf("scenarios", "toml")
    }

    fn replay_shelf(&self) -> Shelf {
        self.shelf("replays", "jsonl")
    }

    /// The saved heroes and creatures, by name.
    pub fn roster(&self) -> Listing<RosterEntry> {
        let read = |mut id: EntryId| {
            let MemberFile { member, content } = read_member(&id.open()?)?;
            Ok(RosterEntry { id, member, content })
        };
        self.roster_shelf().list(read, |entry| fold(entry.member.name()))
    }

    /// Saves in place of the entry `id`, or as a new one if there is none or it has changed.
    pub fn save_member(&self, id: Option<&EntryId>, member: &Member) -> Result<EntryId, FileError> {
        let text = write::member(member, bundled::content());
        let save = || self.roster_shelf().save_text(id, member.name(), &text, read_member);
        self.keeping_parties((id, Some(member)), save)
    }

    pub fn delete_member(&self, id: &EntryId) -> Result<(), FileError> {
        let delete = || id.delete(|path| read_member(&Source::open(path)?));
        self.keeping_parties((Some(id), None), delete)
    }

    /// The saved scenarios, by name.
    pub fn scenarios(&self) -> Listing<SavedScenario> {
        let read = |mut id: EntryId| Ok(SavedScenario { file: read_scenario(&id.open()?)?, id });
        self.scenario_shelf().list(read, |saved| fold(saved.file.scenario.name()))
    }

    /// Saves in place of the entry `id`, or as a new one if there is none or it has changed.
    pub fn save_scenario(
        &self,
        id: Option<&EntryId>,
        scenario: &Scenario,
    ) -> Result<EntryId, FileError> {
        let text = write::scenario(scenario, bundled::content());
        self.scenario_shelf().save_text(id, scenario.name(), &text, read_scenario)
    }

    pub fn delete_scenario(&self, id: &EntryId) -> Result<(), FileError> {
        id.delete(|path| read_scenario(&Source::open(path)?))
    }

    /// The saved replays, newest first. Only the first line of each is read.
    pub fn replays(&self) -> Listing<ReplaySummary> {
        let now = SystemTime::now();
        let read = |id: EntryId| {
            let header = replay::open_header(id.path())?;
            let saved = id.path().metadata().and_then(|file| file.modified()).unwrap_or(now);
            let age = now.duration_since(saved).unwrap_or_default();
            let (seed, outcome, turns) = (header.seed, header.outcome(), header.turns);
            Ok(ReplaySummary { id, title: header.title, seed, outcome, turns, age })
        };
        self.replay_shelf().list(read, |summary| summary.age)
    }

    pub fn save_replay(&self, battle: &Battle) -> Result<EntryId, FileError> {
        let id = self.replay_shelf().prepare(None, battle.cast().scenario().name())?;
        replay::save(battle, id.path()).map(|()| id)
    }

    pub fn load_replay(&self, id: &EntryId) -> Result<Battle, FileError> {
        replay::open(id.path())
    }

    pub fn delete_replay(&self, id: &EntryId) -> Result<(), FileError> {
        id.delete(replay::open_header)
    }
}
