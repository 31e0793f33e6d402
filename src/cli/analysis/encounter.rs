use std::io;

use clap::Args;
use color_eyre::Result;
use color_eyre::eyre::bail;
use serde::Serialize;

use super::args::{SamplingArgs, Usage, percent_in};
use super::json::{Answer, RuleBookJson};
use super::page::Align::{Left, Right};
use super::page::Page;
use super::progress::Progress;
use super::question::QuestionArg;
use crate::analysis::{self, Cancel, OddsOptions, Offer, Question, Target, Wish};
use crate::cli::context::Context;
use crate::cli::output::{Output, tell};
use crate::cli::sides::FirstArg;
use crate::domain::model::filter::Search;
use crate::domain::model::left_out::LeftOut;
use crate::domain::model::party::name_list;
use crate::domain::model::scenario::{SIDE_LIMIT, ScenarioBuilder, Side};
use crate::domain::text::counted;

const EXAMPLES: &str = "\
Examples:
  skirmish encounter --party \"Wayfarers 3\" --target hard
  skirmish encounter --party \"Wayfarers 5\" --for anyone_drops --target 50 --filter undead
  skirmish encounter --party \"Mira, Brom\" --target 70 --keep \"1 Ogre\"";

/// Find groups of foes that meet a target
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Encounter {
    /// A party's name, or names from the roster, as "Mira, Brom"
    #[arg(long, value_name = "NAMES")]
    party: String,
    /// The verdict to aim at, from trivial to overwhelming, or a chance in percent
    #[arg(long, value_name = "VERDICT|PERCENT", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| text.parse::<Target>().map_err(|error| format!("it {error}")))]
    target: Target,
    #[command(flatten)]
    question: QuestionArg,
    /// Foes that every group must have, as "1 Ogre"
    #[arg(long, value_name = "NAMES")]
    keep: Option<String>,
    /// Choose only among those of this name, kind, habitat or challenge: "undead swamp cr 1-3"
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// How many points a group may miss the target by [default: 3, and less near 0 and 100]
    #[arg(long, value_name = "POINTS", value_parser = |text: &str| percent_in(text, 0.5..=50.0))]
    within: Option<f64>,
    /// How many groups to offer
    #[arg(long, value_name = "N", default_value_t = Wish::USUAL_OFFERS as u8)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=50))]
    offers: u8,
    /// The most foes in a group
    #[arg(long, value_name = "N", default_value_t = Wish::USUAL_MOST)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(SIDE_LIMIT)))]
    most: u32,
    #[command(flatten)]
    first: FirstArg,
    #[command(flatten)]
    sampling: SamplingArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct OfferJson<'a> {
    foes: String,
    #[serde(flatten)]
    answer: Answer,
    meets: bool,
    verdict: Option<String>,
    shape: &'static str,
    theme: Option<&'a str>,
    front: String,
    back: String,
    #[serde(flatten)]
    rule_book: RuleBookJson,
    left_out: Vec<LeftOut<'a>>,
}

impl Encounter {
    pub fn run(self, context: &Context, out: &mut Output) -> Result<()> {
        if matches!(self.target, Target::Verdict(_)) && self.within.is_some() {
            return Err(
                Usage("--within goes with a target in percent, not a verdict".into()).into()
            );
        }
        let party = context.names(|names| names.members("--party", &self.party))?;
        let kept = self.keep.as_ref().map(|list| context.names(|it| it.members("--keep", list)));
        let kept = kept.transpose()?.unwrap_or_default();
        let search = Search::new(self.filter.as_deref().unwrap_or_default());
        let mut creatures = context.names(|names| names.creatures());
        creatures.retain(|one| {
            search.finds(&one.into()) && party.iter().all(|own| own.name() != one.name())
        });
        if creatures.is_empty() {
            bail!("no creature fits the filter, of those that are bundled or in the roster");
        }
        let scenario = ScenarioBuilder { sides: [party, kept], ..self.first.terms() };
        // A party or kept foes that break a limit would otherwise look like a search that failed.
        match scenario.sides[Side::Foes as usize].is_empty() {
            true => scenario.clone().add(Side::Foes, creatures[0].clone().times(1)).build()?,
            false => scenario.clone().build()?,
        };
        let (within, offers, most) = (self.within, self.offers.into(), self.most);
        let question = self.question.question;
        let wish = Wish { within, offers, most, ..Wish::new(scenario, question, self.target) };

        let (mut bar, among) =
            (Progress::new(context), counted(creatures.len() as u64, "creature"));
        let trying = format!("trying groups of {among}");
        let show = move |done| bar.show(done, || trying.clone());
        let options = self.sampling.over(OddsOptions::quick());
        let offers = analysis::encounter(&wish, &creatures, &options, &Cancel::default(), show)?;
        if offers.is_empty() {
            tell(
                "warning",
                "no group that was tried is one that can fight, and that the party can harm",
            );
        } else if !offers.iter().any(|offer| offer.meets) {
            let advice = "these are the nearest; try more creatures, --most or --within";
            tell("warning", format_args!("no group that was tried meets the target: {advice}"));
        }
        if !self.json {
            return Ok(print(&wish, &offers, &among, &mut Page::new(context, out))?);
        }
        let each = offers.iter().map(|offer| OfferJson {
            foes: name_list(&offer.foes),
            answer: Answer::new(&offer.odds, wish.band().question),
            meets: offer.meets,
            verdict: offer.ruling.key(),
            shape: offer.shape.key(),
            theme: offer.theme.as_deref(),
            front: name_list(&offer.ranks().0),
            back: name_list(&offer.ranks().1),
            rule_book: RuleBookJson::of(offer.rule_book.as_ref()),
            left_out: offer.scenario.left_out(),
        });
        Ok(out.json(&Vec::from_iter(each))?)
    }
}

fn print(wish: &Wish, offers: &[Offer], among: &str, page: &mut Page) -> io::Result<()> {
    page.line(format!("{}. From {among}:", wish.in_words()))?;
    let first = wish.band().question;
    let others = [first.next(), first.next().next()];
    let heading = ["", "Foes", first.heading(), others[0].heading(), others[1].heading(), ""];
    let rows = offers.iter().zip(1..).map(|(offer, number): (_, u32)| {
        let [second, third] = others.map(|it: Question| it.of(&offer.odds).to_string());
        let (foes, verdict) = (name_list(&offer.foes), offer.ruling.word().into());
        [number.to_string(), foes, first.of(&offer.odds).with_margin(), second, third, verdict]
    });
    let aligns = [Right, Left, Right, Right, Right, Left];
    page.table(aligns, [heading.map(String::from)].into_iter().chain(rows))?;
    let notes = offers.iter().zip(1..).flat_map(|(offer, number): (_, u32)| {
        let mut numbered = Some(number.to_string());
        offer.notes().into_iter().map(move |note| [numbered.take().unwrap_or_default(), note])
    });
    page.table([Right, Left], notes)?;
    let note = LeftOut::note(offers.iter().flat_map(|offer| offer.scenario.left_out()));
    let hint = "With automatic play; ± marks a sample. Another --seed offers other groups.".into();
    page.paragraph(note.into_iter().chain([hint]))
}
