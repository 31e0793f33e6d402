//! The Hunt, between its battles.

mod begin;
mod chances;
mod end;
mod offers;
mod party;
mod trail;

pub use begin::begin;

use self::party::CardsScreen;
use super::battle::BattleScreen;
use crate::analysis::Estimate;
use crate::app::binding::{Binding, Step, bind, bind_all, letter};
use crate::app::context::Context;
use crate::app::describe::page;
use crate::app::dialog::Menu;
use crate::app::errand::{FileTask, Reply};
use crate::app::key::Key;
use crate::app::screen::{Draft, Layer, Origin, Screen};
use crate::domain::hunt::{Hunt, Offer, Phase, Record, day_of};
use crate::narration::hunt::{consequences, moon_name, offer_title};
use crate::storage::Listing;
use crate::view::{Text, Tone};

pub struct HuntScreen {
    hunt: Hunt,
    /// How many legs beyond the next the cursor is on the map.
    ahead: usize,
    /// Among the open stops of that leg, the offers, or the visits of a hunt that is over.
    selected: usize,
    /// Which move goes, if an offer needs its slot: its place among those least used.
    to_forget: usize,
    has_coach: bool,
    /// Whether the scene that ends the hunt is still in sight.
    is_closing: bool,
    /// Against each of those stops; or against the next quarries, without an offer and with each;
    /// or, once it is over, of each night.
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
    ForgetAnother(Step),
    Coach,
    HireCoach,
    ShowStory,
    ShowParty,
    LookCloser,
    Review,
    AskToAbandon,
    /// Forget the hunt, to make way for another.
    Close,
}

impl HuntScreen {
    pub fn new(hunt: Hunt) -> Self {
        let (chances, scores) = Default::default();
        let (ahead, selected, to_forget, has_coach) = Default::default();
        Self {
            hunt,
            ahead,
            selected,
            to_forget,
            has_coach,
            is_closing: true,
            chances,
            scores,
            is_saved: true,
        }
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
        match self.hunt.phase() {
            Phase::ChoosingStop => self.open_lanes().len(),
            Phase::ChoosingOffer => self.choices().len(),
            Phase::Fighting | Phase::Over(_) => self.hunt.visits().count(),
        }
    }

    /// Saves the hunt, and sets up whatever stage it has come to.
    fn proceed(&mut self, cx: &mut Context<'_, Self>) {
        cx.store(FileTask::SaveHunt(Box::new(self.hunt.clone())));
        (self.ahead, self.selected, self.to_forget) = (0, 0, 0);
        self.ask_chances(cx);
        match self.hunt.phase() {
            // A second Enter buys nothing by mistake.
            Phase::ChoosingOffer if self.hunt.is_shopping() => {
                self.selected = self.option_count() - 1
            }
            Phase::ChoosingStop | Phase::ChoosingOffer => {}
            Phase::Fighting => {
                if let Some(battle) = BattleScreen::hunting(&self.hunt, cx.motion()) {
                    cx.ask(battle, |hunt| Command::Fought(Box::new(hunt)));
                }
            }
            Phase::Over(_) => {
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

    fn tell_luck(&self, cx: &mut Context<'_, Self>) {
        let taken = self.hunt.visits().last().and_then(|(_, visit)| visit.taken.last());
        if let Some(offer) = taken.filter(|offer| offer.was_lucky.is_some()) {
            cx.inform(format!("{}: {}.", offer.label, offer_title(offer)));
        }
    }

    /// Where there are no spoils, and so no card to say them.
    fn tell_consequences(&self, cx: &mut Context<'_, Self>) {
        let told = self.hunt.visits().last().map(|(_, visit)| consequences(visit).join(" "));
        if let Some(told) =
            told.filter(|it| !it.is_empty() && self.hunt.phase() == Phase::ChoosingStop)
        {
            cx.inform(told);
        }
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
            0 => bind(Key::Enter, "go", "Go to this stop", Command::Go),
            _ => bind(Key::Enter, "look back", "Look at the next stops", Command::Look(isize::MIN)),
        },
        Step::binding("choose", Command::Move),
        bind_all(looks, "ahead", "Look at the stops further along the trail"),
        bind(Key::Tab, "closer", "Read all that is known of this stop", Command::LookCloser),
    ]
}

fn offer_keys(offer: Offer, forgets: bool) -> Vec<Binding<Command>> {
    let (previous, next) = (|| Command::Move(Step::Previous), || Command::Move(Step::Next));
    let sideways = [(Key::Left, previous()), (Key::Right, next())];
    let choose = bind_all(sideways, "choose", "Look at another").also(Key::Tab, next());
    let others = [(Key::Up, Step::Previous), (Key::Down, Step::Next)];
    let others = others.map(|(key, step)| (key, Command::ForgetAnother(step)));
    let mut keys = vec![bind(Key::Enter, "take it", "Take this offer", Command::Take(offer))];
    match forgets {
        true => keys.extend([choose, bind_all(others, "forget", "Choose which move to forget")]),
        false => keys.push(choose.also(Key::Up, previous()).also(Key::Down, next())),
    }
    keys.push(letter('w', "walk on", "Take none of them", Command::Take(Offer::default())));
    keys
}

impl Screen for HuntScreen {
    type Command = Command;
    type Output = ();

    fn bindings(&self) -> Vec<Binding<Command>> {
        let party = letter('p', "party", "Read the party's moves and relics", Command::ShowParty);
        let mut keys = match self.hunt.phase() {
            Phase::Over(_) if self.is_closing => {
                return vec![bind(
                    Key::Enter,
                    "the story",
                    "Read the story and the score",
                    Command::ShowStory,
                )];
            }
            Phase::Over(_) => {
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
            Phase::ChoosingOffer => {
                let offer = self.choices().into_iter().nth(self.selected).unwrap_or_default();
                let forgets = self.hunt.offers().get(self.selected).is_some_and(|it| *it != offer);
                offer_keys(offer, forgets)
            }
            _ => trail_keys(self.ahead),
        };
        let abandon =
            letter('X', "abandon", "Give this hunt up, with no score", Command::AskToAbandon);
        let coach =
            letter('c', "coach", "Show or hide your chances. It marks the score", Command::Coach);
        keys.extend([party, coach, abandon]);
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
            Command::Take(offer) => {
                self.hunt.take(offer);
                self.proceed(cx);
                self.tell_luck(cx);
            }
            Command::ForgetAnother(step) => {
                self.to_forget = step.around(self.to_forget, self.hunt.party().forgettable().len());
                self.ask_chances(cx);
            }
            Command::Coach => self.toggle_coach(cx),
            Command::HireCoach => {
                self.hunt.note_coach();
                cx.store(FileTask::SaveHunt(Box::new(self.hunt.clone())));
                self.toggle_coach(cx);
            }
            Command::ShowStory => self.is_closing = false,
            Command::Fought(hunt) => {
                self.hunt = *hunt;
                if self.hunt.phase() == Phase::Fighting && !self.hunt.conclude() {
                    return cx.leave();
                }
                self.proceed(cx);
                self.tell_consequences(cx);
            }
            Command::LookCloser => self.closer_look().into_iter().for_each(|it| cx.open(it)),
            Command::ShowParty => cx.open(CardsScreen::of_party(&self.hunt)),
            Command::Review => {
                let visit = self.hunt.visits().nth(self.selected);
                if let Some(battle) = visit.and_then(|(_, visit)| visit.battle.clone()) {
                    cx.open(BattleScreen::reviewing(battle, cx.motion()));
                }
            }
            Command::AskToAbandon => {
                cx.offer(Menu::confirm("Abandon this hunt?", "Abandon it", Command::Close));
            }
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
        let body = match self.hunt.phase() {
            Phase::Over(ending) if self.is_closing => self.closing_body(ending),
            Phase::Over(ending) => self.end_body(ending),
            Phase::ChoosingOffer => self.offers_body(),
            Phase::ChoosingStop | Phase::Fighting => self.trail_body(),
        };
        let time = if self.hunt.trail().is_night(self.hunt.leg()) { "Night" } else { "Day" };
        let when = format!("{time} {} of {}", self.hunt.night(), self.hunt.trail().last_night());
        let mut page = page("The Hunt", self.status(), body);
        let region = self.hunt.trail().region_of(self.hunt.leg() + self.ahead);
        let place = Text::muted(region.or(moon_name(&self.hunt)).unwrap_or_default());
        page.title = page.title.and(Text::new(Tone::Strong, when)).and(place);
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
    ("scar", "Kept by whoever falls, until it is tended"),
    ("bounty", "What slaying a quarry adds to your silver and your score"),
    ("bane", "The charm that doubles your damage to the boss"),
    ("takes double", "From damage of that element, and from one with its charm"),
    ("quick", "A move made before the main move, not instead"),
    ("cooldown", "How many of your turns a move must rest"),
    ("ward", "Takes damage before armor does"),
    ("Vigor", "Hit points and their maximum"),
];
