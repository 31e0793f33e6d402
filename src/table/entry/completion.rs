//! How a line that is being typed may go on.

use super::words::{TypedLine, fit, split};
use crate::domain::sorting::Order as _;
use crate::domain::text::fold;
use crate::table::clerk::Surroundings;
use crate::table::journal::Journal;

/// What a whole entry can start with, beside a name.
const OPENERS: &str = "add all end foes mend next note party redo round save undo wave";

/// Each way to finish the last words of `line`, as the whole line that it gives.
pub fn complete(table: &Journal, line: &str, around: Surroundings<'_>) -> Vec<String> {
    let (before, entry) = line.split_at(line.rfind(';').map_or(0, |at| at + 1));
    let (clerk, typed) = (table.clerk(0), split(entry));
    if typed.first().is_none_or(|word| word.text == "note") || entry.ends_with(' ') {
        return Vec::new();
    }
    let named =
        clerk.some_seats(&mut TypedLine::new(entry)).ok().and_then(|it| it.first().copied());
    let subject = named.or(around.selected).or(clerk.now.clock.turn);
    let names = || {
        let mut seats = Vec::from_iter(clerk.seat_names());
        seats.order_by_key(|it| !clerk.of(it.0).presence.is_present());
        seats.into_iter().map(|it| it.1)
    };
    let said = subject.map(|who| clerk.vocabulary(who)).unwrap_or_default();
    let known_after = |start: usize| -> Vec<String> {
        let before = start.checked_sub(1).map(|at| typed[at].text.as_str());
        match before {
            None => {
                names().chain(OPENERS.split(' ').map(String::from)).chain(said.clone()).collect()
            }
            Some(_) if typed[0].text == "add" => {
                clerk.guests(around).into_iter().map(|it| it.1).chain(["ally".into()]).collect()
            }
            Some("," | "and" | "on" | "by" | "after" | "all") => names().collect(),
            Some("no" | "not") => {
                let borne = subject.into_iter().flat_map(|who| &clerk.of(who).conditions);
                borne.map(|it| it.name.clone()).chain(["conc".into()]).collect()
            }
            Some(word) if word.starts_with('-') => [clerk.elements(), said.clone()].concat(),
            Some(_) => said.clone(),
        }
    };
    // The longest run of last words that begins any name.
    let ways = (typed.len().saturating_sub(6)..typed.len()).map(|start| {
        let (last, text) = (&typed[start..], fold(&entry[typed[start].at..]));
        let mut known = known_after(start);
        let begins = |name: &String| fold(name).starts_with(&text);
        known.retain(|name| {
            begins(name) || fit(last, name).is_some_and(|it| it.words == last.len())
        });
        known.order_by_key(|name| !begins(name));
        let mut lines = Vec::<String>::new();
        for whole in known.iter().map(|name| format!("{before}{}{name}", &entry[..typed[start].at]))
        {
            if !lines.iter().any(|it| fold(it) == fold(&whole)) {
                lines.push(whole);
            }
        }
        lines
    });
    ways.into_iter().find(|lines| !lines.is_empty()).unwrap_or_default()
}
