//! `skirmish import`: stat blocks as `[[combatant]]` rows, or into the roster.

mod replace;

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use color_eyre::Result;
use color_eyre::eyre::{bail, eyre};
use rustc_hash::FxHashMap;
use serde::Serialize;

use self::replace::Replaced;
use super::args::{STANDARD_INPUT, is_standard_input};
use super::output::{Output, tell};
use crate::domain::model::member::Member;
use crate::domain::text::{counted, fold, printable};
use crate::import::{
    self, Assumptions, Foreign, Imported, LIMIT_MIB, Printer, Unreadable, Verdict,
};
use crate::storage::{RosterEntry, Source, Store, files};

/// The most names in one message.
const NAMES_SHOWN: usize = 8;
const EXAMPLES: &str = "\
Examples:
  skirmish import monsters.json > monsters.toml
  skirmish import monsters.json --name dragon --json
  skirmish import --save --assume cone=3 - < owlbear.txt

Assumptions:
  cone, line, sphere, cube  how many enemies one catches: a number, all, or size [default: size]
  charges                   how often in a battle there is room to charge or pounce [default: 1]
  sunlight, darkness        where the battle is [default: no]
  underwater                the same [default: no]
  lair                      one with lair actions fights in its lair [default: yes]
  magic_weapons             every enemy's weapon is magical [default: no]
  rolled_health             hit points are rolled, and not the average [default: no]";

/// Turn the stat blocks of a d20 game into creatures, and say what was left out
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Import {
    /// Markdown, plain text, or a file of Open5e, 5e-database, 5etools, Foundry, Fight Club,
    /// Improved Initiative or Obsidian; - for standard input
    #[arg(value_name = "FILE", required = true, value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// Take only the blocks with this in their names, or the one with exactly this name
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// Print what is modelled, has no effect and is left out, in place of the rows
    #[arg(long)]
    json: bool,
    /// Put them in the roster, unless it has one of that name
    #[arg(long)]
    save: bool,
    /// As --save, and read again over what an older import saved, keeping your edits
    #[arg(long)]
    replace: bool,
    /// Change an assumption (may be repeated)
    #[arg(long, value_name = "KEY=VALUE", value_delimiter = ',', value_parser = assumption)]
    assume: Vec<String>,
}

fn assumption(text: &str) -> Result<String, String> {
    Assumptions::default().set(text).map(|()| text.to_owned())
}

#[derive(Serialize)]
struct Report<'a> {
    name: &'a str,
    modelled: Vec<&'a str>,
    no_effect: Vec<&'a str>,
    left_out: Vec<&'a str>,
    complete: bool,
    notes: Vec<String>,
}

/// Where each creature goes as it is read.
struct Destination<'a> {
    command: &'a Import,
    assumed: &'a Assumptions,
    out: &'a mut Output,
    printer: Printer,
    to_save: Vec<Member>,
    /// With --replace, the roster by the names that its creatures were read under.
    saved: FxHashMap<String, (RosterEntry, Option<Member>)>,
    replaced: Replaced,
    count: usize,
    incomplete: Vec<String>,
}

impl Import {
    pub fn run(mut self, out: &mut Output) -> Result<()> {
        self.save |= self.replace;
        let mut assumed = Assumptions::default();
        self.assume.iter().try_for_each(|text| assumed.set(text)).map_err(|error| eyre!(error))?;
        let (printer, to_save, count, incomplete, replaced) = Default::default();
        let saved =
            if self.replace { replace::saved(&Store::locate()?) } else { FxHashMap::default() };
        let mut to = Destination {
            command: &self,
            assumed: &assumed,
            out,
            printer,
            to_save,
            saved,
            replaced,
            count,
            incomplete,
        };
        let part = self.name.as_deref().map(fold);
        let wanted = |name: &str| part.as_ref().is_none_or(|part| fold(name).contains(part));
        let (mut matches, mut failures, mut skipped, mut written) =
            (Vec::new(), Vec::new(), 0, Ok(()));
        for path in &self.files {
            let Ok(source) = open(path).map_err(|error| failures.push(error.to_string())) else {
                continue;
            };
            import::read(&source.text, &assumed, &roster, wanted, |read| match read {
                Ok(imported) if self.name.is_some() => matches.push(imported),
                Ok(imported) if written.is_ok() => written = to.take(imported),
                Ok(_) => {}
                Err(page @ Unreadable::OnePage { .. }) => {
                    tell("warning", format_args!("{}: {page}", printable(&source.origin)))
                }
                Err(block @ (Unreadable::Block { .. } | Unreadable::Copy { .. })) => {
                    tell(
                        "warning",
                        format_args!("{}, {block}, so it is skipped", printable(&source.origin)),
                    );
                    skipped += 1;
                }
                Err(whole) => failures.push(format!("{}: {whole}", printable(&source.origin))),
            });
        }
        written?;
        let is_exact = |it: &Imported| Some(it.member.name()) == self.name.as_deref();
        if matches.iter().any(is_exact) {
            matches.retain(is_exact);
        }
        matches.into_iter().try_for_each(|imported| to.take(imported))?;
        let count = to.count;
        to.finish(skipped)?;
        match (&self.name, count) {
            _ if !failures.is_empty() => bail!(failures.join("\nerror: ")),
            (Some(name), 0) if skipped == 0 => {
                bail!("no stat block has \"{}\" in its name", printable(name))
            }
            (_, 0) => bail!("no stat block could be read"),
            _ => Ok(()),
        }
    }
}

/// Without a data folder there is nobody in it.
fn roster() -> Vec<Member> {
    let entries = Store::locate().into_iter().flat_map(|store| store.roster().items);
    entries.map(|entry| entry.member).collect()
}

fn open(path: &Path) -> Result<Source> {
    let (origin, mut bytes): (_, Box<dyn BufRead>) = match is_standard_input(path) {
        true => (STANDARD_INPUT.into(), Box::new(io::stdin().lock())),
        false => (path.display().to_string(), Box::new(BufReader::new(files::open(path)?))),
    };
    let ending = path.extension().unwrap_or_default().to_string_lossy();
    if let Some(foreign) = Foreign::of_file(bytes.fill_buf().unwrap_or_default(), &ending) {
        bail!("{}: {foreign}", printable(&origin));
    }
    Ok(Source::read_within(LIMIT_MIB, &origin, bytes)?)
}

impl Destination<'_> {
    fn take(&mut self, imported: Imported) -> io::Result<()> {
        let Imported { member, account, .. } = &imported;
        self.count += 1;
        self.incomplete.extend((!account.is_complete()).then(|| member.name().to_owned()));
        match self.saved.remove(&fold(member.name())) {
            Some((old, reading)) => self.replaced.add(old, reading, &imported),
            None => self.to_save.extend(self.command.save.then(|| member.clone())),
        }
        if self.command.json {
            self.out.write_all(if self.count == 1 { b"[" } else { b",\n" })?;
            let report = Report {
                name: member.name(),
                modelled: account.names(Verdict::Modelled).collect(),
                no_effect: account.names(Verdict::NoEffect).collect(),
                left_out: account.names(Verdict::LeftOut).collect(),
                complete: account.is_complete(),
                notes: account.remarks().collect(),
            };
            return Ok(serde_json::to_writer(&mut *self.out, &report)?);
        }
        if self.command.save {
            return Ok(());
        }
        if self.count == 1 {
            self.out.write_all(Printer::head(self.assumed).as_bytes())?;
        }
        self.out.write_all(self.printer.row(imported).as_bytes())
    }

    fn finish(self, skipped: usize) -> Result<()> {
        if self.count == 0 {
            return Ok(());
        }
        if self.command.json {
            writeln!(self.out, "]")?;
        }
        self.out.flush()?;
        if self.command.save {
            let taken = Store::locate()?.add_members(&self.to_save)?.taken;
            let count = self.to_save.len() - taken.len() + self.replaced.count();
            let saved = format!(
                "Saved {} in the roster.",
                counted(count as u64, import::noun(&self.to_save))
            );
            if self.command.json {
                tell("note", saved)
            } else {
                writeln!(self.out, "{saved}")?
            }
            self.out.flush()?;
            self.replaced.save(&Store::locate()?)?;
            if !taken.is_empty() {
                tell(
                    "note",
                    format_args!(
                        "the roster already has {}, and keeps its own{}",
                        some_of(&taken),
                        if self.command.replace { "" } else { "; --replace reads over it" }
                    ),
                );
            }
        }
        if self.printer.renamed > 0 {
            let rows = counted(self.printer.renamed as u64, "row");
            tell("note", format_args!("{rows} had the name of an earlier one, and got a number"));
        }
        if skipped > 0 {
            tell("note", format_args!("{} could not be read", counted(skipped as u64, "block")));
        }
        if !self.incomplete.is_empty() && !self.command.json {
            let (complete, names) = (self.count - self.incomplete.len(), some_of(&self.incomplete));
            let share = format!("{complete} of {} complete", self.count);
            tell(
                "note",
                format_args!("{share}. Something is left out of {names}; --json says what"),
            );
        }
        Ok(())
    }
}

fn some_of(names: &[String]) -> String {
    let shown =
        Vec::from_iter(names.iter().take(NAMES_SHOWN).map(|name| format!("\"{name}\""))).join(", ");
    match names.len().saturating_sub(NAMES_SHOWN) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
