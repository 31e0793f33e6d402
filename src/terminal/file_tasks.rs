//! The app's reading and writing.

use std::path::PathBuf;
use std::sync::Arc;

use crate::app::{FileTask, HuntFiles, Reply};
use crate::domain::content::Content;
use crate::domain::member::Member;
use crate::storage::hunt::bundled_rules;
use crate::storage::{
    EntryId, FileError, Listing, ScenarioFile, Source, Store, bundled, edit, read,
};

pub struct FileAccess {
    /// Without a data folder, everything but saving still works.
    pub store: Result<Store, FileError>,
    pub content: Arc<Content>,
}

/// A path as a shell would take it: perhaps in quotes, and perhaps from the home folder.
fn typed_path(typed: &str) -> PathBuf {
    let typed = typed.trim_matches(['"', '\'']);
    let from_home =
        typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    from_home.unwrap_or_else(|| typed.into())
}

impl FileAccess {
    pub fn run(&self, task: FileTask) -> Reply {
        self.attempt(task).unwrap_or_else(|error| Reply::Failed(error.to_string()))
    }

    fn store(&self) -> Result<&Store, FileError> {
        self.store.as_ref().map_err(Clone::clone)
    }

    fn list<T>(&self, list: fn(&Store) -> Listing<T>) -> Listing<T> {
        self.store().map_or_else(|error| Listing { items: Vec::new(), problems: vec![error] }, list)
    }

    fn attempt(&self, task: FileTask) -> Result<Reply, FileError> {
        let deleted = |()| Reply::Deleted;
        Ok(match task {
            FileTask::ListRoster => Reply::Roster(self.list(Store::roster)),
            FileTask::SaveMember(id, member) => Reply::MemberSaved(self.save_member(id, &member)?),
            FileTask::DeleteMember(id) => deleted(self.store()?.delete_member(&id)?),
            FileTask::ListScenarios => {
                let load = |one: &bundled::Bundled| Ok((self.open_scenario(one.name)?, one.blurb));
                let bundled =
                    bundled::SCENARIOS.iter().map(load).collect::<Result<_, FileError>>()?;
                Reply::Scenarios { bundled, saved: self.list(Store::scenarios) }
            }
            FileTask::OpenScenario(name) => {
                let path = bundled::find(&name).is_none().then(|| typed_path(&name));
                Reply::Scenario(Box::new(self.open_scenario(&name)?), path)
            }
            FileTask::UpdateScenarioFile(path, scenario) => {
                edit::update(&path, &scenario, &self.content)?;
                Reply::FileUpdated
            }
            FileTask::SaveScenario(id, scenario) => {
                Reply::Saved(self.store()?.save_scenario(id.as_ref(), &scenario)?)
            }
            FileTask::DeleteScenario(id) => deleted(self.store()?.delete_scenario(&id)?),
            FileTask::ListReplays => Reply::Replays(self.list(Store::replays)),
            FileTask::OpenReplay(id) => Reply::Replay(Box::new(self.store()?.load_replay(&id)?)),
            FileTask::SaveReplay(battle) => Reply::Saved(self.store()?.save_replay(&battle)?),
            FileTask::DeleteReplay(id) => deleted(self.store()?.delete_replay(&id)?),
            FileTask::LoadHunt => {
                let saved = self.store.as_ref().map_or(Ok(None), Store::load_hunt);
                Reply::Hunt(Box::new(HuntFiles {
                    rules: bundled_rules(),
                    saved,
                    scores: self.list(Store::scores).items,
                }))
            }
            FileTask::SaveHunt(hunt) => {
                self.store()?.save_hunt(&hunt)?;
                hunt.record().map_or(Ok(()), |record| self.store()?.add_score(&record))?;
                Reply::HuntSaved
            }
            FileTask::ClearHunt => deleted(self.store()?.clear_hunt().map(drop)?),
            FileTask::ListScores => Reply::Scores(self.list(Store::scores)),
        })
    }

    fn save_member(&self, id: Option<EntryId>, member: &Member) -> Result<EntryId, FileError> {
        let store = self.store()?;
        let twin = || store.roster().items.into_iter().find(|entry| entry.member == *member);
        match id.is_none().then(twin).flatten() {
            Some(twin) => Ok(twin.id),
            None => store.save_member(id.as_ref(), member),
        }
    }

    fn open_scenario(&self, name: &str) -> Result<ScenarioFile, FileError> {
        let source = match bundled::find(name) {
            Some(bundled) => bundled.source(),
            None => Source::open(&typed_path(name))?,
        };
        read::scenario(&source, &self.content)
    }
}
