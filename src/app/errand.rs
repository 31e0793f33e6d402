//! What goes into the state machine, and what comes out.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::key::Key;
use crate::analysis::{
    Advice, Axis, Balance, BuildDamage, Coach, Comparison, Danger, Difficulty, Estimate,
    Forecaster, Knob, Matchups, Mend, Odds, OddsOptions, Offer, Opponent, Play, Question,
    Sensitivity, Showcase, Span, Sweep, TurningPoint, Wish,
};
use crate::domain::battle::Battle;
use crate::domain::engine::State;
use crate::domain::hunt::{Hunt, Outset, Record, Rulebook};
use crate::domain::model::content::Content;
use crate::domain::model::creature::Family;
use crate::domain::model::member::Member;
use crate::domain::model::party::Party;
use crate::domain::model::scenario::{Scenario, ScenarioBuilder};
use crate::report::{Audience, Format};
use crate::storage::{
    Added, EntryId, FileError, Listing, Preferences, ReplaySummary, RosterEntry, SavedScenario,
    SavedTable, ScenarioFile,
};
use crate::table::Journal;
use crate::view::{Gesture, Spot};

/// Ties replies to the effect that asked for them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ticket(pub(super) u64);

pub enum Message {
    Key(Key),
    Paste(String),
    /// The mouse, and whatever it is over.
    Pointer(Gesture, Option<Spot>),
    /// This much time has passed.
    Tick(Duration),
    Reply(Ticket, Reply),
    /// No more replies will come for this ticket.
    Done(Ticket),
}

pub enum Errand {
    Quit,
    Store(Ticket, FileTask),
    Compute(Ticket, Job),
    Cancel(Ticket),
}

/// Something to read from or write to the data folder.
pub enum FileTask {
    ListRoster,
    /// In place of an entry, or else as a new one unless its like is there already.
    SaveMember(Option<EntryId>, Box<Member>),
    /// Each as a new entry, unless its name is there already. The second is what it was read as.
    AddMembers(Vec<(Member, Member)>),
    DeleteMember(EntryId),
    /// Those of the roster and of the content.
    ListCreatures,
    ListParties,
    SaveParty {
        party: Party,
        replace: bool,
    },
    SaveReport(PathBuf, String),
    ListScenarios,
    /// By a bundled one's name, or a path.
    OpenScenario(String),
    SaveScenario(Option<EntryId>, Scenario),
    /// Back into the file that it came from, with that file's comments kept.
    UpdateScenarioFile(PathBuf, Scenario),
    DeleteScenario(EntryId),
    ListReplays,
    OpenReplay(EntryId),
    SaveReplay(Box<Battle>),
    DeleteReplay(EntryId),
    /// All who can be named: heroes too.
    ListGuests,
    ListTables,
    OpenTable(EntryId),
    /// Also writes its log, if it is over.
    SaveTable(Option<EntryId>, Box<Journal>),
    DeleteTable(EntryId),
    LoadHunt,
    /// Reads the saved hunt alone, since the rules and the roster are slow to read.
    LookAtHunt,
    /// Rolls a hunt, and clears the saved one to make way for it.
    BeginHunt(Outset),
    /// Also records its score, if it is over.
    SaveHunt(Box<Hunt>),
    ClearHunt,
    ListScores,
    SavePreferences(Preferences),
}

/// Analysis to be done in the background.
pub enum Job {
    Odds(Scenario, OddsOptions),
    /// Quick odds of each.
    Chances(Vec<Scenario>),
    /// The party's chance after each of these numbers of turns.
    Forecast(Arc<Mutex<Forecaster>>, Vec<(usize, State)>),
    Advise(Arc<Mutex<Coach>>, Box<State>),
    Review(Box<Battle>),
    Showcase(Scenario),
    /// With those who could come to help, the weakest first.
    Mend(Scenario, Vec<Member>),
    Opponent {
        party: ScenarioBuilder,
        families: Vec<Family>,
        difficulty: Difficulty,
        seed: u64,
    },
    Sweep(Scenario, Vec<Axis>, Play, Question),
    Balance {
        scenario: Scenario,
        knob: Knob,
        span: Option<Span>,
        target: f64,
        play: Play,
        question: Question,
    },
    Sensitivity(Scenario),
    Danger(Scenario),
    /// From among these creatures, with this seed.
    Encounter(Wish, Vec<Member>, u64),
    Matchups(Matchups, Play, Question),
    Builds(Comparison, Arc<Content>),
    Report(Scenario, PathBuf, Format, Audience),
}

/// A screen has at most one job running in each lane.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lane {
    Odds,
    Chances,
    Study,
}

impl Job {
    pub fn lane(&self) -> Lane {
        match self {
            Self::Odds(..) => Lane::Odds,
            Self::Chances(_) | Self::Forecast(..) | Self::Showcase(_) => Lane::Chances,
            _ => Lane::Study,
        }
    }
}

pub enum Reply {
    /// Why a file task or a job came to nothing.
    Failed(String),

    Roster(Listing<RosterEntry>),
    MemberSaved(EntryId),
    MembersAdded(Added),
    /// Each bundled one comes with a line about it.
    Scenarios {
        bundled: Vec<(ScenarioFile, &'static str)>,
        saved: Listing<SavedScenario>,
    },
    /// With its path, unless it is a bundled one.
    Scenario(Box<ScenarioFile>, Option<PathBuf>),
    Creatures(Vec<Member>),
    Parties(Vec<Party>),
    PartySaved(String),
    PartyNameTaken(String),
    ReportSaved(Result<PathBuf, FileError>),
    FileUpdated,
    Replays(Listing<ReplaySummary>),
    Replay(Box<Battle>),
    Tables(Listing<SavedTable>),
    Table(EntryId, Box<Journal>),
    /// With the path of its log, if it is over.
    TableSaved(EntryId, Option<PathBuf>),
    Saved(EntryId),
    Deleted,
    Hunt(Box<HuntFiles>),
    /// None if no hunt is saved, or it cannot be read.
    SavedHunt(Option<Box<Hunt>>),
    HuntBegun(Box<Hunt>),
    HuntSaved,
    PreferencesSaved,
    Scores(Listing<Record>),

    /// The share of a job that is done.
    Progress(f64),
    /// The job in this lane has given its last answer.
    Finished(Lane),
    /// They may come many times, each sharper than the last.
    Odds(Odds),
    /// Of the scenario at this place in a list.
    Chance(usize, Odds),
    Forecast(Vec<(usize, Estimate)>),
    Advice(Advice),
    Review(Vec<TurningPoint>),
    Showcase(Showcase),
    Mends(Vec<Mend>),
    Opponent(Option<Opponent>),
    /// It comes many times, each with more points.
    Sweep(Sweep),
    Balance(Box<Balance>),
    Sensitivity(Sensitivity),
    Danger(Box<Danger>),
    Encounter(Vec<Offer>),
    Matchups(Vec<Odds>),
    Builds(Vec<BuildDamage>),
    /// A page, and where it is to be saved.
    Report(PathBuf, String),
}

/// What there is to know before a hunt is begun or resumed.
pub struct HuntFiles {
    pub rules: Arc<Rulebook>,
    pub seed_of_today: u64,
    pub roster: Vec<RosterEntry>,
    pub saved: Result<Option<Hunt>, FileError>,
    pub scores: Vec<Record>,
}
