//! Groups that go by a name.

use crate::domain::model::member::Member;
use crate::domain::text::NAME_LIMIT;

/// Those who go out together.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Party {
    pub name: String,
    pub members: Vec<Member>,
}

impl Party {
    /// A group that is called by who is in it.
    pub fn of(members: Vec<Member>) -> Self {
        Self { name: name_list(&members), members }
    }
}

/// `Ogre, 3 Wolf`, as the command line takes it.
pub fn name_list(members: &[Member]) -> String {
    let called = members.iter().map(|member| match member.count() {
        1 => member.name().to_owned(),
        count => format!("{count} {}", member.name()),
    });
    Vec::from_iter(called).join(", ")
}

/// As much of `text` as a name can hold.
pub fn as_name(text: &str) -> String {
    if text.chars().count() <= NAME_LIMIT {
        return text.to_owned();
    }
    text.chars().take(NAME_LIMIT - 3).chain("...".chars()).collect()
}
