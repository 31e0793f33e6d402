//! The Hunt, between its battles.

mod begin;
mod end;
mod offers;
mod party;
mod trail;

pub use begin::begin;

use self::party::PartyScreen;
use super::battle::BattleScreen;
use crate::analysis::Estimate;
use crate::app::binding::{Binding, Step, bind, bind_all, letter};
use crate::app::context::Context;
use crate::app::describe::page;
use crate::app::dialog::Menu;
use crate::app::errand::{FileTask, Job, Reply};
use crate::app::key::Key;
use crate::app::screen::{Draft, Layer, Origin, Screen};
use crate::domain::hunt::{Hunt, Offer, Quarry, Record, Stage, day_of, known_moves};
use crate::domain::model::scenario::Scenario;
use crate::narration::explain::MoveText;
use crate::narration::hunt::moon_name;
use crate::storage::Listing;
use crate::view::{Text, Tone};

pub struct HuntScreen {
    hunt: Hunt,
    /// How many legs beyond the next the cursor is on the map.
    ahead: usize,
    /// Among the open stops of that leg, the offers, or the visits of a hunt that is over.
    selected: usize,
    /// Against each of those stops; or against the next quarries, without an offer and with each.
    chances: Vec<Option<Estimate>>,
    scores: Vec<Record>,
    is_saved: bool,
}

pub enum Command {
    Move(Step),
    Look(isize),
    Go,
    Take(Offer),
    Fought(Box<Hunt>),
    ShowParty,
    Review,
    AskToAbandon,
    Stay,
    /// Forget the hunt, to make way for another.
    Close,
}

impl HuntScreen {
    pub fn new(hunt: Hunt) -> Self {
        let (chances, scores) = Default::default();
        Self { hunt, ahead: 0, selected: 0, chances, scores, is_saved: true }
    }

    /// The lanes that can be reached, on the leg that the cursor is on.
    fn open_lanes(&self) -> Vec<usize> {
        let reach = self.hunt.trail().reach(self.hunt.leg(), self.hunt.ways());
        reach.into_iter().nth(self.ahead).unwrap_or_default()
    }

    fn cursor(&self) -> (usize, usize) {
        (self.hunt.leg() + self.ahead, self.open_lanes().get(self.selected).copied().unwrap_or(0))
    }

    fn option_count(&self) -> usize {
        match self.hunt.stage() {
            Stage::ChoosingStop => self.open_lanes().len(),
            Stage::ChoosingOffer => self.choices().len(),
            Stage::Fighting | Stage::Over(_) => self.hunt.visits().count(),
        }
    }

    /// What an offer is judged by: the quarries that can be met on the next night.
    fn next_quarries(&self) -> Vec<&Quarry> {
        let (trail, leg) = (self.hunt.trail(), self.hunt.leg() + 1);
        let mut legs = (leg..).zip(trail.reach(leg, self.hunt.ways())).map(|(leg, lanes)| {
            Vec::from_iter(lanes.into_iter().filter_map(|lane| trail.stop(leg, lane)?.quarry()))
        });
        legs.find(|quarries| !quarries.is_empty()).unwrap_or_default()
    }

    fn chance(&self, place: usize) -> Option<&Estimate> {
        self.chances.get(place)?.as_ref()
    }

    fn trials(&self) -> Vec<Scenario> {
        let (hunt, rules) = (&self.hunt, self.hunt.rules());
        if hunt.stage() == Stage::ChoosingStop {
            let quarry = |lane| hunt.trail().stop(self.cursor().0, lane)?.quarry();
            return self
                .open_lanes()
                .into_iter()
                .filter_map(|it| hunt.scenario(quarry(it)?))
                .collect();
        }
        let offers = [Offer::default()].into_iter().chain(self.choices());
        let trials = |offer| {
            let party = hunt.party().with(&offer, rules).unwrap_or_else(|| hunt.party().clone());
            self.next_quarries().into_iter().filter_map(move |it| rules.scenario(&party, it))
        };
        offers.flat_map(trials).collect()
    }

    fn ask_chances(&mut self, cx: &mut Context<'_, Self>) {
        let trials = self.trials();
        self.chances = vec![None; trials.len()];
        cx.compute(Job::Chances(trials));
    }

    /// Saves the hunt, and sets up whatever stage it has come to.
    fn proceed(&mut self, cx: &mut Context<'_, Self>) {
        cx.store(FileTask::SaveHunt(Box::new(self.hunt.clone())));
        (self.ahead, self.selected) = (0, 0);
        match self.hunt.stage() {
            Stage::ChoosingStop | Stage::ChoosingOffer => self.ask_chances(cx),
            Stage::Fighting => {
                if let Some(battle) = BattleScreen::hunting(&self.hunt, cx.motion()) {
                    cx.ask(battle, |hunt| Command::Fought(Box::new(hunt)));
                }
            }
            Stage::Over(_) => {
                self.selected = self.option_count().saturating_sub(1);
                cx.store(FileTask::ListScores);
            }
        }
    }

    /// Moves the cursor to another leg, and to the open lane that is nearest.
    fn look(&mut self, ahead: usize, cx: &mut Context<'_, Self>) {
        let lane = self.cursor().1;
        self.ahead = ahead.min(self.hunt.trail().legs.len() - 1 - self.hunt.leg());
        let lanes = self.open_lanes().into_iter().enumerate();
        self.selected = lanes.min_by_key(|(_, open)| open.abs_diff(lane)).map_or(0, |it| it.0);
        self.ask_chances(cx);
    }

    fn ask_what_to_forget(&self, offer: &Offer, cx: &mut Context<'_, Self>) {
        let menu = Menu::new("Your slots are full").saying("Which move will you forget?");
        cx.offer(known_moves(self.hunt.hero()).fold(menu, |menu, spec| {
            let answer = Command::Take(offer.clone().forgetting(spec.name()));
            menu.entry(spec.name(), MoveText::new(spec, &[]).effect_notes().join(", "), answer)
        }));
    }

    fn status(&self) -> Text {
        let coached = if self.hunt.was_coached() { "coached" } else { "" };
        let seed = self.hunt.trail().seed;
        let seed = day_of(seed).map_or(format!("seed {seed}"), |day| day.to_string());
        let score = Text::labelled("score", self.hunt.score().total());
        score.and(Text::muted(coached)).and(Text::muted(seed))
    }
}

fn trail_keys(ahead: usize) -> Vec<Binding<Command>> {
    let looks = [(Key::Left, Command::Look(-1)), (Key::Right, Command::Look(1))];
    vec![
        match ahead {
            0 => bind(Key::Enter, "go there", "Go to this stop", Command::Go),
            _ => bind(Key::Enter, "look back", "Look at the next stops", Command::Look(isize::MIN)),
        },
        Step::binding("choose", Command::Move),
        bind_all(looks, "look ahead", "Look at the stops further along the trail"),
    ]
}

fn offer_keys(offer: Offer) -> Vec<Binding<Command>> {
    let (previous, next) = (|| Command::Move(Step::Previous), || Command::Move(Step::Next));
    vec![
        bind(Key::Enter, "take it", "Take this offer", Command::Take(offer)),
        bind_all([(Key::Left, previous()), (Key::Right, next())], "choose", "Look at another")
            .also(Key::Up, previous())
            .also(Key::Down, next())
            .also(Key::Tab, next()),
        letter('w', "walk on", "Take none of them", Command::Take(Offer::default())),
    ]
}

impl Screen for HuntScreen {
    type Command = Command;
    type Output = ();

    fn bindings(&self) -> Vec<Binding<Command>> {
        let party = letter('p', "party", "Read the party's moves and relics", Command::ShowParty);
        let mut keys = match self.hunt.stage() {
            Stage::Over(_) => {
                let fought =
                    self.hunt.visits().nth(self.selected).filter(|it| it.1.battle.is_some());
                let review = letter('v', "review", "See what decided this battle", Command::Review);
                let again = letter(
                    'n',
                    "new hunt",
                    "Put this hunt away, and begin another",
                    Command::Close,
                );
                let keys = [again, Step::binding("stop", Command::Move), party];
                return keys.into_iter().chain(fought.map(|_| review)).collect();
            }
            Stage::ChoosingOffer => {
                offer_keys(self.choices().into_iter().nth(self.selected).unwrap_or_default())
            }
            _ => trail_keys(self.ahead),
        };
        let abandon =
            letter('X', "abandon", "Give this hunt up, with no score", Command::AskToAbandon);
        keys.extend([party, abandon]);
        keys
    }

    fn open(&mut self, cx: &mut Context<'_, Self>) {
        self.proceed(cx);
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        match command {
            Command::Move(step) => self.selected = step.around(self.selected, self.option_count()),
            Command::Look(legs) => self.look(self.ahead.saturating_add_signed(legs), cx),
            Command::Go => {
                self.hunt.go(self.cursor().1);
                self.proceed(cx);
            }
            Command::Take(offer) => match self.hunt.take(offer.clone()) {
                true => self.proceed(cx),
                false => self.ask_what_to_forget(&offer, cx),
            },
            Command::Fought(hunt) => {
                self.hunt = *hunt;
                if self.hunt.conclude() { self.proceed(cx) } else { cx.leave() }
            }
            Command::ShowParty => cx.open(PartyScreen::new(&self.hunt)),
            Command::Review => {
                let visit = self.hunt.visits().nth(self.selected);
                if let Some(battle) = visit.and_then(|(_, visit)| visit.battle.clone()) {
                    cx.open(BattleScreen::reviewing(battle, cx.motion()));
                }
            }
            Command::AskToAbandon => {
                let (no, yes) = (Command::Stay, Command::Close);
                cx.offer(Menu::confirm("Abandon this hunt?", "Abandon it", no, yes));
            }
            Command::Stay => {}
            Command::Close => cx.store(FileTask::ClearHunt),
        }
    }

    fn receive(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::Chance(place, odds) if place < self.chances.len() => {
                self.chances[place] = Some(odds.party_wins);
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
        let body = match self.hunt.stage() {
            Stage::Over(ending) => self.end_body(ending),
            Stage::ChoosingOffer => self.offers_body(),
            Stage::ChoosingStop | Stage::Fighting => self.trail_body(),
        };
        let time = if self.hunt.trail().is_night(self.hunt.leg()) { "Night" } else { "Day" };
        let when = format!("{time} {} of {}", self.hunt.night(), self.hunt.trail().last_night());
        let mut page = page("The Hunt", self.status(), body);
        let moon = Text::muted(moon_name(&self.hunt).unwrap_or_default());
        page.title = page.title.and(Text::new(Tone::Strong, when)).and(moon);
        Layer::Page(page)
    }

    fn glossary(&self) -> Vec<(Text, &'static str)> {
        GLOSSARY.map(|(term, meaning)| (Text::plain(term), meaning)).into()
    }

    fn draft(&self) -> Option<Draft> {
        Some(Draft { origin: Origin::Hunt, unsaved: (!self.is_saved).then(|| "the hunt".into()) })
    }
}

const GLOSSARY: [(&str, &str); 8] = [
    ("chance on auto", "Automatic play's chance; you can do far better"),
    ("bounty", "What slaying a quarry adds to the score"),
    ("bane", "The charm that doubles your damage to the boss"),
    ("weak to", "That element, or a charm of it, deals double"),
    ("quick", "A move made before the main move, not instead"),
    ("cooldown", "How many of your turns a move must rest"),
    ("ward", "Takes damage before armor does"),
    ("Vigor", "Hit points and their maximum"),
];
