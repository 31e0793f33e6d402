use std::io;

use clap::Args;
use color_eyre::Result;
use serde::Serialize;

use super::args::{MethodArgs, Vary, note_caveats};
use super::chart::{heat_map, line_chart, thinned};
use super::json::{Answer, method_key};
use super::page::Align::{Left, Right};
use super::page::Page;
use super::progress::Progress;
use super::question::QuestionArg;
use crate::analysis::{self, Axis, Cancel, Estimate, Knob, OddsOptions, Point, Question, points};
use crate::cli::args::ScenarioArg;
use crate::cli::context::Context;
use crate::cli::output::Output;
use crate::domain::model::scenario::Scenario;
use crate::domain::text::fold;

/// The points along a field whose range is not given.
const DEFAULT_POINTS: u32 = 11;
const MOST_ROWS: usize = 61;

const EXAMPLES: &str = "\
Examples:
  skirmish sweep dragon-duel --vary Dragon.health=40..90:10
  skirmish sweep dragon-duel --vary Dragon.health --vary Fred.potions=0..4 --csv";

/// Chart a chance along one field, or two
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Sweep {
    #[command(flatten)]
    scenario: ScenarioArg,
    /// A field by name or place, and its values with both ends included (once or twice)
    #[arg(
        long,
        required = true,
        value_name = "FIELD[=FROM..TO[:STEP]]",
        allow_hyphen_values = true
    )]
    vary: Vec<Vary>,
    #[command(flatten)]
    question: QuestionArg,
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
struct PointJson<'a> {
    values: &'a [i64],
    #[serde(flatten)]
    answer: Answer,
}

impl Sweep {
    pub fn run(self, context: &Context, out: &mut Output) -> Result<()> {
        let scenario = self.scenario.load(context)?.scenario;
        let axis = |vary: &Vary| {
            let knob = Knob::find(&scenario, &vary.path)?;
            let around = || Axis::around(knob, &scenario, DEFAULT_POINTS);
            Ok(vary.span.map_or_else(around, |span| Axis { knob, span }))
        };
        let axes = self.vary.iter().map(axis).collect::<Result<Vec<_>>>()?;
        note_caveats(&Vec::from_iter(axes.iter().map(|axis| axis.knob)), &scenario);
        let options = self.method.over(OddsOptions::per_point()).asking(self.question.question);
        let mut bar = Progress::new(context);
        let sweep =
            analysis::sweep(&scenario, &axes, &options, &Cancel::default(), move |so_far| {
                let (done, total) = (so_far.points.len(), so_far.total());
                bar.show(done as f64 / total as f64, || format!("{done} of {total} points"));
            });
        let sweep = sweep.map_err(|error| self.method.explain(error))?;
        if sweep.points.iter().all(|point| point.party_wins.is_exact()) {
            self.method.note_unused();
        }

        if self.json {
            let each = sweep.points.iter().map(|it| PointJson {
                values: &it.values,
                answer: Answer::from(it).found_by(&self.method),
            });
            Ok(out.json(&each.collect::<Vec<_>>())?)
        } else if self.csv {
            write_csv(&sweep, self.question.question, &self.method, &scenario, out)
        } else {
            Ok(self.print(&sweep, &scenario, &mut Page::about(&scenario, context, out)?)?)
        }
    }

    fn print(
        &self,
        sweep: &analysis::Sweep,
        scenario: &Scenario,
        page: &mut Page,
    ) -> io::Result<()> {
        let play = self.method.play_in_words(sweep.points.iter().map(|point| point.party_wins));
        let first = sweep.axes[0].knob.label(scenario);
        let (question, subject) = (self.question.question, self.question.question.subject());
        if let Some(down) = sweep.axes.get(1) {
            let second = down.knob.label(scenario);
            page.line(format!("{subject} with {play}: {first} across, {second} down"))?;
            page.paragraph(heat_map(&sweep.points, down.span.count() as usize, page.has_color()))?;
            return page.line(methods(&Vec::from_iter(sweep.points.iter().map(Point::asked))));
        }
        page.line(format!("{subject} with {play}, by {first}"))?;
        page.paragraph(line_chart(&sweep.points))?;
        let rows = thinned(sweep.points.len(), MOST_ROWS);
        print_points(page, question, &first, rows.iter().map(|row| (&sweep.points[*row], "")))?;
        if rows.len() < sweep.points.len() {
            let (shown, total) = (rows.len(), sweep.points.len());
            page.paragraph([format!(
                "These are {shown} of {total} points. --csv and --json give all."
            )])?;
        }
        Ok(())
    }
}

/// A table of points along one field, each with a note beside it.
pub fn print_points<'a>(
    page: &mut Page,
    question: Question,
    label: &str,
    points: impl Iterator<Item = (&'a Point, &'a str)>,
) -> io::Result<()> {
    let is_of_wins = question == Question::PartyWins;
    let beside = if is_of_wins { "Foes win" } else { "Party wins" };
    let heading = [label, question.heading(), beside, "Draw", "Rounds", "Method", ""];
    let rows = points.map(|(point, note)| {
        [
            point.values[0].to_string(),
            point.asked().with_margin(),
            if is_of_wins { point.foes_win } else { point.party_wins }.to_string(),
            point.draw.to_string(),
            format!("{:.1}", point.mean_rounds),
            point.party_wins.method().into(),
            note.into(),
        ]
    });
    let aligns = [Right, Right, Right, Right, Right, Left, Left];
    page.table(aligns, [heading.map(String::from)].into_iter().chain(rows))
}

pub fn methods(all: &[Estimate]) -> String {
    let sampled = all.iter().filter(|chance| !chance.is_exact()).count();
    let margin = points(all.iter().map(Estimate::margin).fold(0.0, f64::max));
    match all.len() - sampled {
        _ if sampled == 0 => "Every point is exact.".into(),
        0 => format!("Every point is sampled, to ±{margin} or better."),
        exact => format!("Points: {exact} exact, and {sampled} sampled to ±{margin} or better."),
    }
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. Where
/// it expects semicolons between cells, each semicolon starts one.
pub fn as_text(cell: &str) -> String {
    let guarded = cell.split_inclusive(';').map(|part| {
        let is_formula =
            fold(part).trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    });
    guarded.collect()
}

fn write_csv(
    sweep: &analysis::Sweep,
    question: Question,
    method: &MethodArgs,
    scenario: &Scenario,
    out: &mut Output,
) -> Result<()> {
    let is_bound = |point: &Point| method.is_best_play() && !point.party_wins.is_exact();
    let bounds = sweep.points.iter().any(is_bound).then_some("lower_bound");
    let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    let fields = sweep.axes.iter().map(|axis| as_text(&axis.knob.path(scenario)));
    let figures = ["party_wins", "foes_win", "draw", "margin", "mean_rounds", "method"];
    let risk = Some(question).filter(|it| *it != Question::PartyWins);
    let figures = figures.into_iter().chain(risk.map(Question::key)).chain(bounds);
    csv.write_record(fields.chain(figures.map(String::from)))?;
    for point @ Point { values, party_wins, foes_win, draw, mean_rounds, .. } in &sweep.points {
        let chances = [party_wins, foes_win, draw].map(|it| it.chance());
        let method = method_key(party_wins.is_exact());
        let asked = Vec::from_iter(risk.map(|_| point.asked().chance()));
        let bound = Vec::from_iter(bounds.map(|_| is_bound(point)));
        csv.serialize((
            values,
            chances,
            point.asked().margin(),
            mean_rounds,
            method,
            asked,
            bound,
        ))?;
    }
    Ok(csv.flush()?)
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn no_name_is_a_formula_under_either_separator() {
        for (name, cell) in [
            ("=1+1", "'=1+1"),
            ("a;=1+1;b", "a;'=1+1;b"),
            ("a; \"@x", "a;' \"@x"),
            ("＝1＋1", "'＝1＋1"),
            ("Half-Orc; the bold", "Half-Orc; the bold"),
        ] {
            assert_eq!(as_text(name), cell);
        }
    }
}
