//! The Hunt, between its battles.

mod begin;
mod end;
mod night;

pub use begin::begin;

use super::battle::BattleScreen;
use crate::analysis::Odds;
use crate::app::binding::{Binding, Step, bind, bind_all, letter};
use crate::app::context::Context;
use crate::app::dialog::Menu;
use crate::app::effect::{FileTask, Job, Reply};
use crate::app::key::Key;
use crate::app::screen::{Draft, Layer, Origin, Screen};
use crate::domain::hunt::{Hunt, Record, Stage};
use crate::domain::scenario::Scenario;
use crate::storage::Listing;
use crate::view::Text;

pub struct HuntScreen {
    hunt: Hunt,
    selected: usize,
    /// Against each of tonight's quarries, or with each reward against each of its `trials`.
    chances: Vec<Option<Odds>>,
    scores: Vec<Record>,
    is_saved: bool,
}

pub enum Command {
    Move(Step),
    Choose(usize),
    Fought(Box<Hunt>),
    Review(usize),
    AskToAbandon,
    Stay,
    /// Forget the hunt, to make way for another.
    Close,
}

impl HuntScreen {
    pub fn new(hunt: Hunt) -> Self {
        Self { hunt, selected: 0, chances: Vec::new(), scores: Vec::new(), is_saved: true }
    }

    fn option_count(&self) -> usize {
        match self.hunt.stage() {
            Stage::ChoosingQuarry => self.hunt.quarries().len(),
            Stage::ChoosingReward => self.hunt.rewards().len(),
            Stage::Fighting | Stage::Over(_) => self.hunt.nights().len(),
        }
    }

    /// Saves the hunt, and sets up whatever stage it has come to.
    fn proceed(&mut self, cx: &mut Context<'_, Self>) {
        cx.store(FileTask::SaveHunt(Box::new(self.hunt.clone())));
        self.selected = 0;
        match self.hunt.stage() {
            Stage::ChoosingQuarry => {
                let quarries = self.hunt.quarries().iter();
                self.ask_chances(quarries.filter_map(|one| self.hunt.scenario(one)).collect(), cx);
            }
            Stage::Fighting => {
                if let Some(battle) = BattleScreen::hunting(&self.hunt, cx.motion()) {
                    cx.ask(battle, |hunt| Command::Fought(Box::new(hunt)));
                }
            }
            Stage::ChoosingReward => {
                self.ask_chances(
                    (0..self.option_count()).flat_map(|reward| self.trials(reward)).collect(),
                    cx,
                );
            }
            Stage::Over(_) => {
                self.selected = self.option_count().saturating_sub(1);
                cx.store(FileTask::ListScores);
            }
        }
    }

    fn ask_chances(&mut self, scenarios: Vec<Scenario>, cx: &mut Context<'_, Self>) {
        self.chances = vec![None; scenarios.len()];
        cx.compute(Job::Chances(scenarios));
    }

    /// What a reward is judged by: the hero with it against tomorrow's easiest quarry, and the boss.
    fn trials(&self, reward: usize) -> Vec<Scenario> {
        let mut then = self.hunt.clone();
        then.take(reward);
        let quarries = [then.quarries().first(), then.trail().boss()];
        quarries.into_iter().flatten().filter_map(|quarry| then.scenario(quarry)).collect()
    }

    fn choosing_commands(&self) -> Vec<Binding<Command>> {
        let (name, help) = match self.hunt.stage() {
            Stage::ChoosingReward => ("take it", "Take this reward"),
            _ => ("hunt it", "Go after this quarry"),
        };
        let (previous, next) = (|| Command::Move(Step::Previous), || Command::Move(Step::Next));
        vec![
            bind(Key::Enter, name, help, Command::Choose(self.selected)),
            bind_all([(Key::Left, previous()), (Key::Right, next())], "choose", "Look at another")
                .also(Key::Up, previous())
                .also(Key::Down, next())
                .also(Key::Tab, next()),
            letter('X', "abandon", "Give this hunt up, with no score", Command::AskToAbandon),
        ]
    }
}

impl Screen for HuntScreen {
    type Command = Command;
    type Output = ();

    fn bindings(&self) -> Vec<Binding<Command>> {
        match self.hunt.stage() {
            Stage::Over(_) => vec![
                letter(
                    'v',
                    "review this night",
                    "See what decided this night's battle",
                    Command::Review(self.selected),
                ),
                Step::binding("night", Command::Move),
                letter('n', "new hunt", "Put this hunt away, and begin another", Command::Close),
            ],
            _ => self.choosing_commands(),
        }
    }

    fn open(&mut self, cx: &mut Context<'_, Self>) {
        self.proceed(cx);
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        match command {
            Command::Move(step) => self.selected = step.around(self.selected, self.option_count()),
            Command::Choose(place) => {
                let _ = self.hunt.choose(place) || self.hunt.take(place);
                self.proceed(cx);
            }
            Command::Fought(hunt) => {
                self.hunt = *hunt;
                if self.hunt.conclude() { self.proceed(cx) } else { cx.leave() }
            }
            Command::Review(night) => {
                if let Some(night) = self.hunt.nights().get(night) {
                    cx.open(BattleScreen::reviewing(night.battle.clone(), cx.motion()));
                }
            }
            Command::AskToAbandon => {
                cx.offer(Menu::confirm(
                    "Abandon this hunt?",
                    "Abandon it",
                    Command::Stay,
                    Command::Close,
                ));
            }
            Command::Stay => {}
            Command::Close => cx.store(FileTask::ClearHunt),
        }
    }

    fn receive(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::Chance(place, chance) if place < self.chances.len() => {
                self.chances[place] = Some(chance)
            }
            Reply::HuntSaved => self.is_saved = true,
            Reply::Scores(Listing { items, problems }) => {
                self.scores = items;
                problems.first().into_iter().for_each(|problem| cx.warn(problem));
            }
            Reply::Deleted => cx.finish(()),
            Reply::Failed(error) => {
                self.is_saved = false;
                cx.warn(format!("The hunt is not saved: {error}"));
            }
            _ => {}
        }
    }

    fn show(&self) -> Layer {
        Layer::Page(match self.hunt.stage() {
            Stage::Over(ending) => self.end_page(ending),
            _ => self.night_page(),
        })
    }

    fn glossary(&self) -> Vec<(Text, &'static str)> {
        night::GLOSSARY.map(|(term, meaning)| (Text::plain(term), meaning)).into()
    }

    fn draft(&self) -> Option<Draft> {
        Some(Draft { origin: Origin::Hunt, unsaved: (!self.is_saved).then(|| "the hunt".into()) })
    }
}
