//! The Lab's page that compares the party's damage a round.

use std::sync::Arc;

use super::{Command as LabCommand, Lab};
use crate::analysis::{BUILD_LIMIT, BuildDamage, COMPARED_ACS, Comparison, Plot};
use crate::app::binding::{Binding, Step, bind_all, letter};
use crate::app::context::Context;
use crate::app::dialog::Prompt;
use crate::app::errand::Job;
use crate::app::key::Key;
use crate::domain::battle::Day;
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::{Scenario, Side};
use crate::view::{Align, Curve, Curves, LabPage, List, Text, Tone};

const TONES: [Tone; BUILD_LIMIT] =
    [Tone::Party, Tone::Warning, Tone::Magic, Tone::Good, Tone::Foes, Tone::Strong];

#[derive(Default)]
pub struct BuildsPage {
    /// Those that were added here, to be compared with the party.
    rivals: Vec<Member>,
    ac: Option<u32>,
    plot: Plot,
    /// The place along the plot that is read. Unset, it is the plot's most telling one.
    read_at: Option<u32>,
    pub result: Option<Vec<BuildDamage>>,
}

pub enum Command {
    Plot(Step),
    Read(i32),
    Armor(i32),
    AskForRival,
    Rival(Box<Member>),
}

impl BuildsPage {
    /// The latest rivals take the places of the last of a large party.
    fn terms(&self, scenario: &Scenario) -> Comparison {
        let party = scenario.members(Side::Party).iter().take(BUILD_LIMIT - self.rivals.len());
        Comparison {
            members: party.chain(&self.rivals).cloned().collect(),
            ac: self.ac,
            day: Day::USUAL,
        }
    }

    pub fn job(&self, scenario: &Scenario, content: &Arc<Content>) -> Option<Job> {
        self.result.is_none().then(|| Job::Builds(self.terms(scenario), Arc::clone(content)))
    }

    fn curves(&self) -> Vec<Vec<(u32, f64)>> {
        self.result.iter().flatten().map(|build| self.plot.points(build)).collect()
    }

    fn place(&self, terms: &Comparison) -> u32 {
        let curves = self.curves();
        let places = || curves.iter().flatten().map(|(place, _)| *place);
        let telling = match self.plot {
            Plot::ByAc => terms.ac(),
            Plot::ByLevel => terms.members.iter().filter_map(Member::level).max().unwrap_or(1),
            Plot::OneTurn => {
                self.result.iter().flatten().next().map_or(0, |it| it.first_turn.quantile(0.5))
            }
            Plot::OverADay => 1,
        };
        self.read_at
            .unwrap_or(telling)
            .clamp(places().min().unwrap_or(0), places().max().unwrap_or(u32::MAX))
    }
}

impl Lab {
    pub(super) fn builds_commands(&self) -> Vec<Binding<LabCommand>> {
        let keys = |keys: [(Key, Command); 2]| keys.map(|(key, it)| (key, LabCommand::Builds(it)));
        let plots = keys([
            (Key::Up, Command::Plot(Step::Previous)),
            (Key::Down, Command::Plot(Step::Next)),
        ]);
        let along = keys([(Key::Left, Command::Read(-1)), (Key::Right, Command::Read(1))]);
        let armor =
            keys([(Key::Char('['), Command::Armor(-1)), (Key::Char(']'), Command::Armor(1))]);
        vec![
            bind_all(plots, "plot", "Plot by armor class, by level, one turn or a day"),
            bind_all(along, "read", "Read another place of the plot"),
            letter(
                'n',
                "rival",
                "Compare with a typical hero too",
                LabCommand::Builds(Command::AskForRival),
            ),
            bind_all(armor, "armor class", "Lower or raise the target's armor class"),
        ]
    }

    pub(super) fn run_builds_command(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        let terms = self.builds.terms(&self.scenario);
        let page = &mut self.builds;
        match command {
            Command::Plot(step) => {
                (page.plot, page.read_at) =
                    (Plot::ALL[step.around(page.plot as usize, Plot::ALL.len())], None);
                return;
            }
            Command::Read(by) => {
                page.read_at = Some(page.place(&terms).saturating_add_signed(by));
                return;
            }
            Command::AskForRival => {
                let content = cx.content();
                let parse = move |typed: &str| -> Result<Member, String> {
                    let choices = content.rulebook(Default::default()).typical(typed);
                    let choices = choices.ok_or("type a class and a level from 1 to 20")?;
                    choices.build(&content).map_err(|fault| fault.message)
                };
                let prompt =
                    Prompt::new("A rival", "A class and a level, such as Rogue 5.", "", parse);
                return cx.ask(prompt, |it| LabCommand::Builds(Command::Rival(Box::new(it))));
            }
            Command::Armor(by) => {
                page.ac = Some(
                    terms
                        .ac()
                        .saturating_add_signed(by)
                        .clamp(*COMPARED_ACS.start(), *COMPARED_ACS.end()),
                );
            }
            Command::Rival(member) => {
                page.rivals.push(*member);
                let too_many = page.rivals.len().saturating_sub(BUILD_LIMIT - 1);
                page.rivals.drain(..too_many);
            }
        }
        page.result = None;
        self.start(cx);
    }

    pub(super) fn builds_page(&self) -> LabPage {
        let page = &self.builds;
        let (terms, builds) =
            (page.terms(&self.scenario), page.result.as_deref().unwrap_or_default());
        let (curves, place) = (page.curves(), page.place(&terms));
        let read = |points: &[(u32, f64)]| {
            points.iter().rfind(|(own, _)| *own <= place).map(|(_, value)| *value)
        };
        let mark = |who: usize| char::from(b'A' + who as u8);
        let row = |who: usize| {
            let (build, turn) = (&builds[who], &builds[who].first_turn);
            let figure = |value: f64| Text::plain(format!("{value:.1}"));
            let here = read(&curves[who]).map(|value| match page.plot {
                Plot::OneTurn => format!("{value:.0}%"),
                _ => format!("{value:.1}"),
            });
            vec![
                Text::new(TONES[who], format!("{} {}", mark(who), build.name)),
                Text::new(Tone::Accent, here.unwrap_or_default()),
                figure(turn.mean()),
                Text::muted(format!("{} to {}", turn.quantile(0.1), turn.quantile(0.9))),
                figure(build.fight),
                figure(build.in_a_day()),
            ]
        };
        let here = match page.plot {
            Plot::ByAc => format!("AC {place}"),
            Plot::ByLevel => format!("Level {place}"),
            Plot::OneTurn => format!("{place} or more"),
            Plot::OverADay => format!("Round {place}"),
        };
        let mut aligns = [Align::Right; 6];
        aligns[0] = Align::Left;
        let mut table = List::new(builds.len(), 0, row)
            .titled(format!("Damage a round on armor class {}, sampled", terms.ac()))
            .headed(&["", &here, "First turn", "8 in 10", "A fight", "A day"], &aligns);
        (table.focused, table.empty) = (false, self.pending());
        let curve = |(who, points): (usize, &Vec<(u32, f64)>)| Curve {
            tone: TONES[who],
            mark: mark(who),
            marked: read(points).map(|value| (place, value)),
            points: points.clone(),
        };
        let chart = Curves {
            title: Text::muted(page.plot.title(&terms)),
            curves: curves.iter().enumerate().map(curve).collect(),
        };
        LabPage::Curves { chart, table: Box::new(table) }
    }
}
