//! The Lab's page of foes from the roster that meet a target.

use super::danger::verdict_text;
use super::{Command as LabCommand, Lab};
use crate::analysis::{Offer, Question, Target, Verdict, Wish};
use crate::app::binding::{Binding, Step, bind, letter};
use crate::app::context::Context;
use crate::app::dialog::Prompt;
use crate::app::errand::Job;
use crate::app::key::Key;
use crate::domain::model::filter::Search;
use crate::domain::model::member::Member;
use crate::domain::model::party::name_list;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::text::counted;
use crate::view::{Align, LabPage, List, Text, Tone};

/// For each question, a fight that is worth an evening.
const USUAL_TARGETS: [Target; 3] =
    [Target::Verdict(Verdict::Hard), Target::Chance(0.5), Target::Chance(0.1)];

#[derive(Default)]
pub struct EncounterPage {
    /// Those of the roster, once it has been read.
    pub creatures: Option<Vec<Member>>,
    pub result: Option<Vec<Offer>>,
    targets: [Option<Target>; 3],
    filter: String,
    keeps_foes: bool,
    seed: u64,
    selected: usize,
}

pub enum Command {
    Move(Step),
    Take(usize),
    AskForTarget,
    SetTarget(Target),
    AskForFilter,
    SetFilter(String),
    SwitchKeeping,
    Others,
}

impl EncounterPage {
    pub fn forget(&mut self) {
        (self.result, self.selected) = (None, 0);
    }

    fn target(&self, question: Question) -> Target {
        self.targets[question as usize].unwrap_or(USUAL_TARGETS[question as usize])
    }

    fn wish(&self, scenario: &Scenario, question: Question) -> Wish {
        let mut scenario = scenario.to_builder();
        if !self.keeps_foes {
            let first = &mut scenario.sides[Side::Foes as usize];
            scenario.waves.last_mut().map_or(first, |wave| &mut wave.foes).clear();
        }
        Wish::new(scenario, question, self.target(question))
    }

    pub fn job(&self, scenario: &Scenario, question: Question) -> Option<Job> {
        let creatures = self.creatures.as_ref().filter(|_| self.result.is_none())?;
        let search = Search::new(&self.filter);
        let creatures = creatures.iter().filter(|one| search.finds(&(*one).into())).cloned();
        Some(Job::Encounter(self.wish(scenario, question), creatures.collect(), self.seed))
    }
}

impl Lab {
    pub(super) fn encounter_commands(&self) -> Vec<Binding<LabCommand>> {
        let (of, page) = (LabCommand::Encounter, &self.encounter);
        let take = page.result.iter().flatten().nth(page.selected).map(|_| {
            bind(
                Key::Enter,
                "apply",
                "Give the scenario these foes",
                of(Command::Take(page.selected)),
            )
        });
        let keeping = if page.keeps_foes { "replace" } else { "keep" };
        let others = [
            letter(
                't',
                "target",
                "Set the verdict or the chance to aim at",
                of(Command::AskForTarget),
            ),
            letter(
                '/',
                "filter",
                "Choose by name, kind, habitat or challenge",
                of(Command::AskForFilter),
            ),
            letter('n', "others", "Look for other groups", of(Command::Others)),
            letter(
                'K',
                keeping,
                "Add to the present foes, or replace them",
                of(Command::SwitchKeeping),
            ),
            Step::binding("move", |step| LabCommand::Encounter(Command::Move(step))).quiet(),
        ];
        take.into_iter().chain(others).collect()
    }

    pub(super) fn run_encounter_command(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        let (of, page, question) = (LabCommand::Encounter, &mut self.encounter, self.question);
        let offers = page.result.as_deref().unwrap_or_default();
        match command {
            Command::Move(step) => return page.selected = step.from(page.selected, offers.len()),
            Command::Take(place) => {
                let Some(offer) = offers.get(place).cloned() else { return };
                cx.inform(format!(
                    "The foes are {}. u undoes that; 5 says how deadly it is.",
                    name_list(&offer.foes)
                ));
                page.keeps_foes = false;
                self.earlier.push(self.scenario.clone());
                return self.set_scenario(offer.scenario, cx);
            }
            Command::AskForTarget => {
                let then = move |text: &str| match text.parse() {
                    Ok(target) => Ok(of(Command::SetTarget(target))),
                    Err(error) => Err(format!("The target {error}.")),
                };
                let message =
                    format!("{}, in percent; or a verdict, such as hard:", question.subject());
                return cx.offer(Prompt::new("Target", message, page.target(question), then));
            }
            Command::AskForFilter => {
                let message =
                    "Words of a name, kind or habitat, and a challenge, as in: undead swamp cr 1-3";
                let then = move |text: &str| Ok(of(Command::SetFilter(text.into())));
                return cx.offer(Prompt::new("Choose among", message, &page.filter, then));
            }
            Command::SetTarget(target) => page.targets[question as usize] = Some(target),
            Command::SetFilter(filter) => page.filter = filter,
            Command::SwitchKeeping => page.keeps_foes = !page.keeps_foes,
            Command::Others => page.seed += 1,
        }
        page.forget();
        self.start(cx);
    }

    pub(super) fn encounter_page(&self) -> LabPage {
        let (page, wish) = (&self.encounter, self.encounter.wish(&self.scenario, self.question));
        let question = wish.band().question;
        let offers = page.result.as_deref().unwrap_or_default();
        let list = List::new(offers.len(), page.selected, |place| {
            let offer = &offers[place];
            let chance = Text::plain(question.of(&offer.odds).with_margin());
            let (foes, shape) = (name_list(&offer.foes), Text::muted(offer.shape.key()));
            vec![Text::new(Tone::Foes, foes), chance, verdict_text(&offer.ruling), shape]
        });
        let count = page.creatures.as_ref().map_or(0, Vec::len);
        let empty = match &page.result {
            None => "",
            Some(_) => "No creature fits the filter, of those that the party can harm.",
        };
        let wave = if self.scenario.waves().is_empty() { "Foes" } else { "Foes of the last wave" };
        let title = Text::new(Tone::Strong, format!("From {}", counted(count as u64, "creature")));
        let list = List { title: title.and(Text::plain(&page.filter)), ..list }
            .headed(&[wave, question.heading(), "", ""], &[Align::Left, Align::Right])
            .or_else_say(empty);
        let keeping = if page.keeps_foes { ", keeping the present foes" } else { "" };
        let mut reading = vec![Text::muted(format!("{}{keeping}.", wish.in_words()))];
        reading
            .extend(offers.get(page.selected).into_iter().flat_map(Offer::notes).map(Text::plain));
        let note = match offers.get(page.selected) {
            _ if page.result.is_none() => self.pending(),
            Some(offer) if !offer.meets => {
                Text::new(Tone::Warning, "No group that was tried meets it. These are the nearest.")
            }
            Some(offer) => {
                Text::new(Tone::Warning, offer.scenario.left_out_note().unwrap_or_default())
            }
            None => Text::default(),
        };
        reading.push(note);
        LabPage::Tables { tables: vec![list], reading }
    }
}
