//! Imported creatures as a content file, with their accounts as comments.

use rustc_hash::FxHashMap;

use super::Imported;
use super::account::{Account, Verdict};
use super::assumptions::Assumptions;
use crate::domain::model::member::Who;
use crate::domain::text::{NAME_LIMIT, fold, printable};
use crate::storage::read::VERSION;
use crate::storage::{bundled, write};

pub struct Printer {
    rows: write::Rows,
    /// How many rows have had each name, since those of one file must differ.
    names: FxHashMap<String, u32>,
    pub renamed: usize,
}

impl Default for Printer {
    fn default() -> Self {
        Self { rows: write::Rows::new(bundled::content()), names: FxHashMap::default(), renamed: 0 }
    }
}

impl Printer {
    /// The top of the file.
    pub fn head(assumed: &Assumptions) -> String {
        let lines =
            assumed.describe().into_iter().map(|(key, means)| format!("#   {key:<18}{means}\n"));
        format!(
            "# These rows assume the following. Change any with --assume.\n\
             {}version = {VERSION}\n",
            String::from_iter(lines)
        )
    }

    pub fn row(&mut self, Imported { mut member, account, .. }: Imported) -> String {
        let name = self.distinct(member.name());
        if let Who::Creature(spec) = &mut member.who {
            spec.name = Some(name);
        }
        let comments = account.remarks().map(|remark| format!("# {}\n", printable(&remark)));
        format!("\n{}{}", self.rows.row(&member), String::from_iter(comments))
    }

    fn distinct(&mut self, name: &str) -> String {
        let mut own = name.to_owned();
        while let Some(count) = self.names.get_mut(&fold(&own)) {
            *count += 1;
            own = format!("{} ({count})", String::from_iter(name.chars().take(NAME_LIMIT - 10)));
        }
        self.renamed += usize::from(own != name);
        self.names.insert(fold(&own), 1);
        own
    }
}

impl Account {
    /// What a reader of the row should know, with what is left out first.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let group = |(verdict, label): (Verdict, &'static str)| {
            let lines = self
                .lines
                .iter()
                .filter(move |line| line.verdict == verdict && !line.notes.is_empty());
            lines.map(move |line| format!("{label}: {}: {}", line.name, line.notes.join("; ")))
        };
        let groups = [
            (Verdict::LeftOut, "Left out"),
            (Verdict::Modelled, "Assumed"),
            (Verdict::NoEffect, "No effect"),
        ];
        self.notes.iter().cloned().chain(groups.into_iter().flat_map(group))
    }
}
