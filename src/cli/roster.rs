//! `skirmish roster` and `skirmish party`: who is saved.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use color_eyre::Result;
use color_eyre::eyre::{bail, eyre};
use serde::Serialize;

use super::analysis::{Align, Page};
use super::context::Context;
use super::output::{Output, tell};
use crate::domain::model::filter::Search;
use crate::domain::model::member::{Member, Who};
use crate::domain::model::party::{self, name_list};
use crate::domain::text::{check_new_name, fold, same_name};
use crate::storage::toml::unknown;
use crate::storage::{
    FileError, PartySaving, Source, Store, bundled, bundled_parties, read, write,
};

/// List the heroes, creatures and parties that are saved
#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  skirmish roster\n  skirmish roster --filter \"undead cr 2-5\""
)]
pub struct Roster {
    /// Only those with these words in their name, kind or moves, and of this challenge (cr 2-5)
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Save the heroes of a scenario, party or content file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["filter", "json"])]
    add: Option<PathBuf>,
}

const PARTY_EXAMPLES: &str = "\
Examples:
  skirmish party
  skirmish party \"Wayfarers 3\"
  skirmish party Tuesday --save \"Mira, Brom, 2 Guard\"";

/// List the parties, print one, or save one under a name
#[derive(Debug, Args)]
#[command(after_help = PARTY_EXAMPLES)]
pub struct Party {
    /// The party
    name: Option<String>,
    /// Save these under that name. A change to one of the roster reaches the party
    #[arg(long, value_name = "NAMES", requires = "name")]
    save: Option<String>,
    /// Let --save take the place of a saved party of that name
    #[arg(long, requires = "save")]
    replace: bool,
    /// Delete the saved party of that name
    #[arg(long, requires = "name", conflicts_with = "save")]
    delete: bool,
    /// Print the list as JSON
    #[arg(long, conflicts_with = "name")]
    json: bool,
}

#[derive(Default, Serialize)]
struct Row<'a> {
    name: &'a str,
    /// `hero`, `creature` or `party`.
    is: &'static str,
    kind: Option<&'a str>,
    challenge: Option<String>,
    hit_points: Option<String>,
    left_out: &'a [String],
    members: Option<String>,
}

impl<'a> Row<'a> {
    fn of_member(member: &'a Member) -> Self {
        let (is, hit_points) = match &member.who {
            Who::Hero(hero) => ("hero", Some(hero.max_hit_points().to_string())),
            Who::Creature(spec) => ("creature", spec.health.as_ref().map(ToString::to_string)),
        };
        let (name, kind, traits) = (member.name(), Some(member.kind()), member.traits());
        let challenge = traits.challenge.map(|challenge| challenge.to_string());
        Self { name, is, kind, challenge, hit_points, left_out: &traits.left_out, members: None }
    }

    fn of_party(party: &'a party::Party) -> Self {
        let members = Some(name_list(&party.members));
        Self { name: &party.name, is: "party", members, ..Self::default() }
    }

    fn cells(self) -> [String; 5] {
        let left_out =
            (!self.left_out.is_empty()).then(|| format!("left out: {}", self.left_out.join(", ")));
        let (name, kind) = (self.name.into(), self.kind.unwrap_or(self.is).into());
        [Some(name), Some(kind), self.challenge, self.hit_points, self.members.or(left_out)]
            .map(Option::unwrap_or_default)
    }
}

fn print(rows: Vec<Row<'_>>, as_json: bool, context: &Context, out: &mut Output) -> Result<()> {
    if as_json {
        return Ok(out.json(&rows)?);
    }
    let has_members = rows.iter().any(|row| row.kind.is_some());
    let heading = has_members.then(|| ["Name", "Kind", "CR", "Hit points", ""].map(String::from));
    let rows = heading.into_iter().chain(rows.into_iter().map(Row::cells));
    let aligns = [Align::Left, Align::Left, Align::Right, Align::Right, Align::Left];
    Ok(Page::new(context, out).rows(aligns, rows)?)
}

fn warn_of(problems: &[FileError]) {
    problems.iter().for_each(|problem| tell("warning", problem));
}

fn add_heroes(path: &Path, store: &Store, context: &Context, out: &mut Output) -> Result<()> {
    let source = Source::open(path)?;
    let heroes = context.names(|names| names.heroes(&source))?;
    let taken = store.add_members(&heroes)?.taken;
    for name in &taken {
        tell("note", format!("{name} is in the roster already, and stays as it is there"));
    }
    let saved =
        Vec::from_iter(heroes.into_iter().filter(|it| !taken.iter().any(|name| name == it.name())));
    if !saved.is_empty() {
        writeln!(out, "Saved in the roster: {}.", name_list(&saved))?;
    }
    Ok(())
}

impl Roster {
    pub fn run(self, context: &Context, out: &mut Output) -> Result<()> {
        let store = Store::locate()?;
        if let Some(path) = &self.add {
            return add_heroes(path, &store, context, out);
        }
        let (roster, parties) = (store.roster(), store.parties());
        warn_of(&[roster.problems, parties.problems].concat());
        let typed = self.filter.as_deref().unwrap_or_default();
        let search = Search::new(typed);
        let members = roster.items.iter().map(|entry| &entry.member);
        let members = members.filter(|member| search.finds(&(*member).into())).map(Row::of_member);
        let parties = parties.items.iter().map(|saved| &saved.party);
        let parties = parties.filter(|party| fold(&party.name).contains(&fold(typed)));
        let rows = Vec::from_iter(members.chain(parties.map(Row::of_party)));
        match &self.filter {
            _ if self.json || !rows.is_empty() => {}
            Some(_) => tell("note", "nobody in the roster fits the filter"),
            None => tell("note", "the roster is empty: skirmish import FILE --save fills it"),
        }
        print(rows, self.json, context, out)
    }
}

impl Party {
    pub fn run(self, context: &Context, out: &mut Output) -> Result<()> {
        let store = Store::locate()?;
        let saved = store.parties();
        warn_of(&saved.problems);
        let mut all = saved.items.iter().map(|saved| &saved.party).chain(bundled_parties());
        let Some(name) = self.name.as_deref().map(str::trim) else {
            return print(all.map(Row::of_party).collect(), self.json, context, out);
        };
        let old = saved.items.iter().find(|saved| same_name(&saved.party.name, name));
        if let Some(list) = &self.save {
            check_new_name(name).map_err(|error| eyre!("a party's name {error}"))?;
            if store.roster().items.iter().any(|entry| same_name(entry.member.name(), name)) {
                bail!("\"{name}\" is someone in the roster, so the party needs another name");
            }
            let members = context.names(|names| names.members("--save", list))?;
            let called = name_list(&members);
            let party = party::Party { name: name.into(), members };
            if store.save_party(&party, self.replace)? != PartySaving::Saved {
                bail!("a party called \"{name}\" is saved already: --replace takes its place");
            }
            return Ok(writeln!(out, "Saved the party {name}: {called}.")?);
        }
        if self.delete {
            let old = old.ok_or_else(|| eyre!("no party called \"{name}\" is saved"))?;
            store.delete_party(&old.id)?;
            return Ok(writeln!(out, "Deleted the party {}.", old.party.name)?);
        }
        let names = all.clone().map(|party| party.name.as_str());
        let found = all.find(|party| same_name(&party.name, name));
        let party = found.cloned().or_else(|| read::named_by_level(name, bundled::content()));
        let party = party.ok_or_else(|| eyre!(unknown("a party", name, names)))?;
        Ok(out.write_all(write::party(&party, bundled::content()).as_bytes())?)
    }
}
