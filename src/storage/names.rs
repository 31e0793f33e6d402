//! Who a name stands for: a `[[combatant]]` row, someone in the roster, or a party.
//!
//! The roster may hold thousands of files, so no more of it is parsed than the names call for.

use rustc_hash::FxHashSet;

use super::error::{Cause, FileError};
use super::files::Source;
use super::name_list::{self, telling_word};
use super::read::{self, ScenarioFile};
use super::store::Store;
use crate::domain::model::combatants::Combatants;
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::party::Party;
use crate::domain::schema::keys::SCENARIO;
use crate::domain::text::{counted, fold};

#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub content: &'a Content,
    pub store: Option<&'a Store>,
}

/// The content with what was found in the data folder beneath it.
struct Gathered {
    content: Content,
    /// Folded names that differing entries of the roster share.
    shared: FxHashSet<String>,
    unreadable: usize,
    /// The first of the roster's wanted files that cannot be read.
    broken: Option<FileError>,
}

impl Names<'_> {
    /// Reads a scenario, and gives the content in which its names were found.
    pub fn scenario(self, source: &Source) -> Result<(ScenarioFile, Content), FileError> {
        let used = || read::used_names(source, SCENARIO.names());
        self.read(used, |content| read::scenario(source, content))
    }

    /// Each item of a list such as `2 Owlbear, Wolf`. `origin` says where it was typed.
    pub fn groups(self, origin: &str, list: &str) -> Result<Vec<Party>, FileError> {
        let read = |content: &Content| {
            name_list::groups(list, content)
                .map_err(|why| FileError::new(origin, Cause::Invalid(why)))
        };
        Ok(self.read(|| name_list::names(list).map(str::to_owned).collect(), read)?.0)
    }

    /// Everyone in such a list.
    pub fn members(self, origin: &str, list: &str) -> Result<Vec<Member>, FileError> {
        Ok(self.groups(origin, list)?.into_iter().flat_map(|group| group.members).collect())
    }

    /// The heroes of a file of any kind, each once.
    pub fn heroes(self, source: &Source) -> Result<Vec<Member>, FileError> {
        let used = || read::used_names(source, SCENARIO.names());
        let (heroes, _) = self.read(used, |content| read::heroes(source, content))?;
        match heroes.is_empty() {
            true => Err(FileError::new(&source.origin, Cause::Invalid("it has no hero".into()))),
            false => Ok(heroes),
        }
    }

    /// Every creature that a name can stand for.
    pub fn creatures(self) -> Vec<Member> {
        let all = self.gather(|_| true).content.combatants;
        all.iter().filter(|member| member.creature().is_some()).cloned().collect()
    }

    fn read<T>(
        self,
        used: impl FnOnce() -> Vec<String>,
        read: impl Fn(&Content) -> Result<T, FileError>,
    ) -> Result<(T, Content), FileError> {
        let (first, used) = (read(self.content), used());
        // Someone saved as `Paladin 5` wins over the typical one.
        let may_be_saved = |name: &String| first.is_err() || name.contains(char::is_numeric);
        if !used.iter().any(may_be_saved) {
            return Ok((first?, self.content.clone()));
        }
        let origin = first.err().map_or(String::new(), |error| error.origin);
        let words = Vec::from_iter(used.iter().map(|name| telling_word(name)));
        let likely = self.gather(|text| {
            let text = fold(text);
            words.iter().any(|word| text.contains(word))
        });
        let is_in_doubt = |name: &&String| likely.shared.contains(&fold(name));
        if let Some(name) = used.iter().find(is_in_doubt) {
            let why = format!("the roster has more than one \"{name}\": rename one in the Roster");
            return Err(FileError::new(origin, Cause::Invalid(why)));
        }
        // A bundled monster must not stand in for the user's own, just because that has a slip.
        let is_bundled = |name: &String| {
            Content::monsters()
                .get(name)
                .is_some_and(|it| likely.content.combatants.get(name) == Some(it))
        };
        if let Some(broken) = likely.broken.filter(|_| used.iter().any(is_bundled)) {
            return Err(broken);
        }
        if let Ok(found) = read(&likely.content) {
            return Ok((found, likely.content));
        }
        let Gathered { content, unreadable, .. } = self.gather(|_| true);
        let note = |error: FileError| match unreadable {
            0 => error,
            count => {
                let files = counted(count as u64, "saved file");
                let why =
                    format!("{} (skirmish roster names {files} that cannot be read)", error.cause);
                FileError { cause: Cause::Invalid(why), ..error }
            }
        };
        Ok((read(&content).map_err(note)?, content))
    }

    fn gather(self, is_wanted: impl Fn(&str) -> bool) -> Gathered {
        let has_monster = is_wanted(super::monsters::TEXT);
        let roster = self.store.map(|store| store.roster_where(is_wanted)).unwrap_or_default();
        let saved = self.store.map(Store::parties).unwrap_or_default();
        let (mut combatants, mut shared) = (Combatants::default(), FxHashSet::default());
        for member in roster.items {
            let name = member.name();
            let is_shared = combatants.get(name).is_some_and(|other| *other != member);
            if is_shared && self.content.combatants.get(name).is_none() {
                shared.insert(fold(name));
            }
            combatants.insert(member);
        }
        let mut content = Content { combatants: Combatants::default(), ..self.content.clone() };
        let distinct = combatants.iter().filter(|member| !shared.contains(&fold(member.name())));
        distinct.for_each(|member| content.combatants.insert(member.clone()));
        content.combatants.extend(&self.content.combatants);
        content.parties = saved.items.into_iter().map(|saved| saved.party).collect();
        if has_monster {
            content.add_monsters();
        }
        let unreadable = roster.problems.len() + saved.problems.len();
        Gathered { content, shared, unreadable, broken: roster.problems.into_iter().next() }
    }
}
