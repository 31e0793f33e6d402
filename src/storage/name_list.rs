//! Lists such as `2 Owlbear, 3 Wolf`.

use super::read::{named_by_level, nobody_called};
use crate::domain::model::content::Content;
use crate::domain::model::party::Party;
use crate::domain::model::side::SIDE_LIMIT;
use crate::domain::schema::field::parse_whole;
use crate::domain::text::fold;

/// A name may hold commas, as `Werebear, Human Form` does.
const MOST_PARTS_OF_A_NAME: usize = 4;

fn parts(list: &str) -> Vec<&str> {
    list.split([',', '\u{ff0c}']).filter(|part| !part.trim().is_empty()).collect()
}

/// `2 Wolf`, `2x Wolf` or `Wolf x2`.
fn counted(item: &str) -> Option<(i64, &str)> {
    let times = ['x', 'X', '×'];
    let before = item.split_once(char::is_whitespace).and_then(|(count, name)| {
        let name = name.trim_start();
        let after_sign = name.strip_prefix(times).filter(|rest| rest.starts_with(' '));
        Some((parse_whole(count.trim_end_matches(times))?, after_sign.unwrap_or(name).trim()))
    });
    before.or_else(|| {
        let (name, count) = item.rsplit_once(char::is_whitespace)?;
        Some((parse_whole(count.strip_prefix(times)?)?, name.trim()))
    })
}

/// A word that the file of anyone so named must have, however its name is quoted there.
pub fn telling_word(name: &str) -> String {
    let name = fold(name);
    let longest = name.split(|c: char| !c.is_alphanumeric()).max_by_key(|word| word.len());
    longest.unwrap_or_default().to_owned()
}

/// The names that a list may be asking for.
pub fn names(list: &str) -> impl Iterator<Item = &str> {
    parts(list).into_iter().map(str::trim).map(|item| counted(item).map_or(item, |(_, name)| name))
}

fn named(name: &str, known: &Content) -> Option<Party> {
    let alone = known.combatants.get(name).map(|member| Party::of(vec![member.clone()]));
    alone.or_else(|| known.party(name).cloned()).or_else(|| named_by_level(name, known))
}

fn named_in_the_plural(name: &str, known: &Content) -> Option<Party> {
    let name = fold(name);
    let mut endings = [("s", ""), ("es", ""), ("ves", "f"), ("ies", "y")].into_iter();
    endings.find_map(|(many, one)| named(&format!("{}{one}", name.strip_suffix(many)?), known))
}

fn group(item: &str, known: &Content) -> Option<Result<Party, String>> {
    named(item, known).map(Ok).or_else(|| {
        let (count, name) = counted(item)?;
        let found = named(name, known).or_else(|| named_in_the_plural(name, known))?;
        let Some(count) = u32::try_from(count).ok().filter(|count| *count <= SIDE_LIMIT) else {
            return Some(Err(format!(
                "the count of {} must be from 0 to {SIDE_LIMIT}",
                found.name
            )));
        };
        let times = |own: u32| if found.members.len() == 1 { count } else { count * own };
        let members = found.members.iter().map(|one| one.clone().times(times(one.count())));
        Some(Ok(Party::of(members.filter(|one| one.count() > 0).collect())))
    })
}

/// Each item of a list: a party, or so many of one combatant. One with a count of 0 is left out.
pub fn groups(list: &str, known: &Content) -> Result<Vec<Party>, String> {
    let (parts, mut groups) = (parts(list), Vec::new());
    let mut rest = parts.as_slice();
    while let Some(first) = rest.first().map(|first| first.trim()) {
        let mut lengths = (1..=rest.len().min(MOST_PARTS_OF_A_NAME)).rev();
        let found = lengths.find_map(|n| Some((n, group(rest[..n].join(",").trim(), known)?)));
        let name = counted(first).map_or(first, |(_, name)| name);
        let (length, group) = found.ok_or_else(|| nobody_called(name, known))?;
        groups.extend(Some(group?).filter(|group| !group.members.is_empty()));
        rest = &rest[length..];
    }
    if groups.is_empty() { Err("the list names nobody".into()) } else { Ok(groups) }
}
