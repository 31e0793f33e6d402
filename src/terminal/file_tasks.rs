//! The app's reading and writing.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use crate::app::{FileTask, HuntFiles, Reply};
use crate::domain::hunt::seed_of_day;
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::Scenario;
use crate::report;
use crate::storage::hunt::bundled_rules;
use crate::storage::{
    EntryId, FileError, HuntSaved, Listing, Names, PartySaving, Preferences, ScenarioFile, Source,
    Store, bundled, bundled_parties, edit, lock_beside,
};

const BOTH_KEPT: &str = "It had been changed elsewhere meanwhile, so both versions are kept.";
const HUNT_WAITS: &str =
    "Another copy changed the saved hunt. Yours is kept, and comes up after it.";

pub struct FileAccess {
    /// Without a data folder, everything but saving still works.
    store: Result<Store, FileError>,
    content: Arc<Content>,
    /// What each scenario file held when it was last opened or saved.
    opened: HashMap<PathBuf, Scenario>,
    /// As this copy last read or saved them.
    preferences: Preferences,
    /// What the user must know about a task that succeeded.
    pub warning: Option<&'static str>,
}

/// A path as a shell would take it: perhaps in quotes, and perhaps from the home folder.
fn typed_path(typed: &str) -> PathBuf {
    let typed = typed.trim_matches(['"', '\'']);
    let from_home =
        typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    from_home.unwrap_or_else(|| typed.into())
}

impl FileAccess {
    pub fn new(
        store: Result<Store, FileError>,
        content: Arc<Content>,
        preferences: Preferences,
    ) -> Self {
        Self { store, content, preferences, opened: HashMap::new(), warning: None }
    }

    pub fn run(&mut self, task: FileTask) -> Reply {
        self.attempt(task).unwrap_or_else(|error| Reply::Failed(error.to_string()))
    }

    fn store(&self) -> Result<&Store, FileError> {
        self.store.as_ref().map_err(Clone::clone)
    }

    fn names(&self) -> Names<'_> {
        Names { content: &self.content, store: self.store.as_ref().ok() }
    }

    fn list<T>(&self, list: fn(&Store) -> Listing<T>) -> Listing<T> {
        self.store().map_or_else(|error| Listing { items: Vec::new(), problems: vec![error] }, list)
    }

    fn attempt(&mut self, task: FileTask) -> Result<Reply, FileError> {
        let deleted = |()| Reply::Deleted;
        Ok(match task {
            FileTask::ListRoster => Reply::Roster(self.list(Store::roster)),
            FileTask::SaveMember(id, member) => {
                let saved = self.save_member(id.clone(), &member)?;
                Reply::MemberSaved(self.note_if_copied(id, saved))
            }
            FileTask::AddMembers(members) => Reply::MembersAdded(
                self.store()?.add_read(members.iter().map(|it| (&it.0, &it.1)))?,
            ),
            FileTask::DeleteMember(id) => deleted(self.store()?.delete_member(&id)?),
            FileTask::ListCreatures => Reply::Creatures(self.names().creatures()),
            FileTask::ListParties => {
                let saved = self.list(Store::parties).items.into_iter().map(|saved| saved.party);
                Reply::Parties(saved.chain(bundled_parties().iter().cloned()).collect())
            }
            FileTask::SaveParty { party, replace } => {
                match self.store()?.save_party(&party, replace)? {
                    PartySaving::Saved => Reply::PartySaved(party.name),
                    PartySaving::NameTaken(name) => Reply::PartyNameTaken(name),
                }
            }
            FileTask::SaveReport(path, text) => {
                let path = typed_path(&path.to_string_lossy());
                let whole = std::path::absolute(&path).unwrap_or(path);
                Reply::ReportSaved(report::save(&text, &whole).map(|()| whole))
            }
            FileTask::ListScenarios => {
                let load = |one: &bundled::Bundled| Ok((self.open_scenario(one.name)?, one.blurb));
                let bundled =
                    bundled::SCENARIOS.iter().map(load).collect::<Result<_, FileError>>()?;
                Reply::Scenarios { bundled, saved: self.list(Store::scenarios) }
            }
            FileTask::OpenScenario(name) => {
                let path = bundled::find(&name).is_none().then(|| typed_path(&name));
                let file = self.open_scenario(&name)?;
                self.opened.extend(path.clone().map(|path| (path, file.scenario.clone())));
                Reply::Scenario(Box::new(file), path)
            }
            FileTask::UpdateScenarioFile(path, scenario) => {
                let _lock = lock_beside(&path);
                self.check_unchanged(&path)?;
                let named = Source::open(&path).and_then(|source| self.names().scenario(&source));
                let content = named.as_ref().map_or(&*self.content, |(_, content)| content);
                edit::update(&path, &scenario, content)?;
                self.opened.insert(path, scenario);
                Reply::FileUpdated
            }
            FileTask::SaveScenario(id, scenario) => {
                let saved = self.store()?.save_scenario(id.as_ref(), &scenario)?;
                Reply::Saved(self.note_if_copied(id, saved))
            }
            FileTask::DeleteScenario(id) => deleted(self.store()?.delete_scenario(&id)?),
            FileTask::ListReplays => Reply::Replays(self.list(Store::replays)),
            FileTask::OpenReplay(id) => Reply::Replay(Box::new(self.store()?.load_replay(&id)?)),
            FileTask::SaveReplay(battle) => Reply::Saved(self.store()?.save_replay(&battle)?),
            FileTask::DeleteReplay(id) => deleted(self.store()?.delete_replay(&id)?),
            FileTask::ListGuests => {
                let roster = self.list(Store::roster).items.into_iter().map(|entry| entry.member);
                let heroes = roster.filter(|member| member.hero().is_some());
                Reply::Creatures(heroes.chain(self.names().creatures()).collect())
            }
            FileTask::ListTables => Reply::Tables(self.list(Store::tables)),
            FileTask::OpenTable(mut id) => {
                let journal = self.store()?.load_table(&mut id)?;
                Reply::Table(id, Box::new(journal))
            }
            FileTask::SaveTable(id, journal) => {
                let (saved, log) = self.store()?.save_table(id.as_ref(), &journal)?;
                Reply::TableSaved(self.note_if_copied(id, saved), log)
            }
            FileTask::DeleteTable(id) => deleted(self.store()?.delete_table(&id)?),
            FileTask::LookAtHunt => {
                let saved = self.store.as_ref().ok().and_then(|store| store.load_hunt().ok()?);
                Reply::SavedHunt(saved.map(Box::new))
            }
            FileTask::LoadHunt => {
                let saved = self.store.as_ref().map_or(Ok(None), Store::load_hunt);
                Reply::Hunt(Box::new(HuntFiles {
                    rules: bundled_rules(),
                    roster: self.list(Store::roster).items,
                    seed_of_today: seed_of_day(UNIX_EPOCH.elapsed().unwrap_or_default()),
                    saved,
                    scores: self.list(Store::scores).items,
                }))
            }
            FileTask::BeginHunt(outset) => match outset.begin(bundled_rules()) {
                Ok(hunt) => {
                    // If the way cannot be cleared, the hunt's first save says so.
                    let _ = self.store().and_then(Store::clear_hunt);
                    Reply::HuntBegun(Box::new(hunt))
                }
                Err(error) => Reply::Failed(error.to_string()),
            },
            FileTask::SaveHunt(hunt) => {
                if self.store()?.save_hunt(&hunt)? == HuntSaved::Beside {
                    self.warning = Some(HUNT_WAITS);
                }
                hunt.record().map_or(Ok(()), |record| self.store()?.add_score(&record))?;
                Reply::HuntSaved
            }
            FileTask::ClearHunt => deleted(self.store()?.clear_hunt().map(drop)?),
            FileTask::SavePreferences(preferences) => {
                self.store()?.save_preferences(preferences, self.preferences)?;
                self.preferences = preferences;
                Reply::PreferencesSaved
            }
            FileTask::ListScores => Reply::Scores(self.list(Store::scores)),
        })
    }

    fn note_if_copied(&mut self, asked: Option<EntryId>, saved: EntryId) -> EntryId {
        self.warning = asked.filter(|asked| *asked != saved).map(|_| BOTH_KEPT);
        saved
    }

    /// Comments may have changed, since an update keeps them.
    fn check_unchanged(&self, path: &Path) -> Result<(), FileError> {
        let found = Source::open(path).and_then(|source| Ok(self.names().scenario(&source)?.0));
        match (found, self.opened.get(path)) {
            (Ok(found), Some(opened)) if found.scenario != *opened => Err(FileError::changed(path)),
            _ => Ok(()),
        }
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
        Ok(self.names().scenario(&source)?.0)
    }
}
