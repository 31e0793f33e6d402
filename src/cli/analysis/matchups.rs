use std::collections::BTreeSet;
use std::io;

use clap::Args;
use color_eyre::Result;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::args::{MethodArgs, Usage};
use super::chart::{heat_cell, heat_key};
use super::json::{Answer, method_key};
use super::page::Page;
use super::progress::Progress;
use super::question::QuestionArg;
use super::sweep::{as_text, methods};
use crate::analysis::{self, Cancel, Odds, OddsOptions, POINT_LIMIT, Question, SpanError};
use crate::cli::context::Context;
use crate::cli::output::{Output, tell};
use crate::cli::sides::FirstArg;

const LINE_WIDTH: usize = 80;
const EXAMPLES: &str = "\
Examples:
  skirmish matchups --party \"Mira, Brom\" --foes \"Ogre, 3 Wolf, Owlbear\"
  skirmish matchups --party \"Wayfarers 1, Wayfarers 3\" --foes \"Ogre, 2 Ogre\" --csv";

/// Set each against each, as a heat map
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Matchups {
    /// The rows: each a name from the roster, perhaps with a count, or a party's name
    #[arg(long, value_name = "NAMES")]
    party: String,
    /// The columns, likewise
    #[arg(long, value_name = "NAMES")]
    foes: String,
    #[command(flatten)]
    question: QuestionArg,
    #[command(flatten)]
    first: FirstArg,
    #[command(flatten)]
    method: MethodArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

#[derive(Serialize)]
struct CellJson<'a> {
    party: &'a str,
    foes: &'a str,
    #[serde(flatten)]
    answer: Answer,
}

impl Matchups {
    pub fn run(self, context: &Context, out: &mut Output) -> Result<()> {
        let party = context.names(|names| names.groups("--party", &self.party))?;
        let foes = context.names(|names| names.groups("--foes", &self.foes))?;
        let count = (party.len() * foes.len()) as u64;
        if count > POINT_LIMIT {
            return Err(Usage(SpanError::TooManyPoints(count).to_string()).into());
        }
        let table = analysis::Matchups::new(&self.first.terms(), [&party, &foes])?;
        let (question, mut bar) = (self.question.question, Progress::new(context));
        let options = self.method.over(OddsOptions::per_point()).asking(question);
        let show = move |done| bar.show(done, || "setting each against each".into());
        let odds = table.odds(&options, &Cancel::default(), show);
        let odds = odds.map_err(|error| self.method.explain(error))?;
        let left_out = table.scenarios().iter().flat_map(|scenario| scenario.left_out());
        let left_out = left_out.map(|one| one.to_string());
        for note in BTreeSet::from_iter(left_out) {
            tell("note", format_args!("these odds leave out {note}"));
        }

        let pairs =
            party.iter().flat_map(|one| foes.iter().map(move |other| (&one.name, &other.name)));
        if self.json {
            let cells = pairs.zip(&odds).map(|((party, foes), odds)| CellJson {
                party,
                foes,
                answer: Answer::new(odds, question).found_by(&self.method),
            });
            return Ok(out.json(&Vec::from_iter(cells))?);
        }
        if !self.csv {
            return Ok(self.print(&table.names, &odds, &mut Page::new(context, out))?);
        }
        let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(out);
        csv.serialize((
            ["party", "foes", "party_wins", "margin"],
            ["anyone_drops", "anyone_dies", "method"],
        ))?;
        for ((party, foes), odds) in pairs.zip(&odds) {
            let [wins, drops, dies] = Question::ALL.map(|it| it.of(odds).chance());
            let (margin, method) =
                (question.of(odds).margin(), method_key(odds.party_wins.is_exact()));
            csv.serialize((as_text(party), as_text(foes), wins, margin, drops, dies, method))?;
        }
        Ok(csv.flush()?)
    }

    fn print(
        &self,
        [party, foes]: &[Vec<String>; 2],
        odds: &[Odds],
        page: &mut Page,
    ) -> io::Result<()> {
        let question = self.question.question;
        let chances = Vec::from_iter(odds.iter().map(|odds| question.of(odds)));
        let play = self.method.play_in_words(chances.iter().copied());
        page.line(format!("{} with {play}: the party down, the foes across", question.subject()))?;
        let margin = party.iter().map(|name| name.width()).max().unwrap_or(0);
        let width = |column: usize| foes[column].width().max(4);
        let padded = |name: &str, width: usize| " ".repeat(width - name.width());
        // Columns that do not fit go on in a further block.
        let mut start = 0;
        while start < foes.len() {
            let fits = |end: &usize| {
                margin + (start..*end).map(|at| width(at) + 2).sum::<usize>() <= LINE_WIDTH
            };
            let end = (start + 2..=foes.len()).take_while(fits).last().unwrap_or(start + 1);
            let heads =
                (start..end).map(|at| format!("  {}{}", padded(&foes[at], width(at)), foes[at]));
            let mut lines = vec![padded("", margin) + &String::from_iter(heads)];
            for (name, row) in party.iter().zip(chances.chunks(foes.len())) {
                let cells = (start..end)
                    .map(|at| heat_cell(row[at], question, Some(width(at)), page.has_color()));
                lines.push(format!("{name}{}{}", padded(name, margin), String::from_iter(cells)));
            }
            page.paragraph(lines)?;
            start = end;
        }
        page.paragraph([heat_key(), methods(&chances)])
    }
}
