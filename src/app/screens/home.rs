//! The home screen.

use std::ops::Range;

use super::battle::BattleScreen;
use super::bestiary::Bestiary;
use super::hunt::{self, HuntScreen};
use super::purpose::{Fight, Purpose};
use super::replays::Replays;
use super::roster::Roster;
use super::setup::Setup;
use super::table::{TableScreen, Tables};
use super::versus::Versus;
use crate::app::binding::{Binding, Step, bind, bind_all};
use crate::app::context::Context;
use crate::app::dialog::Menu;
use crate::app::errand::{FileTask, HuntFiles, Reply};
use crate::app::form::{Kept, edit_member};
use crate::app::key::Key;
use crate::app::screen::{Layer, Screen};
use crate::app::start::{HuntOptions, Launch};
use crate::art;
use crate::domain::battle::Battle;
use crate::domain::chance::Chance;
use crate::domain::hunt::{Hunt, Outset, Phase};
use crate::domain::model::player::Player;
use crate::domain::model::scenario::Side;
use crate::domain::model::trial::TRIAL_PLAYERS;
use crate::domain::sorting::Order as _;
use crate::view::{Backdrop, Body, HomeView, List, Page, Portrait, Text, Tone};

const FIRST_BATTLE: &str = "moonfire";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    Watch,
    Play,
    MakeHero,
    TwoPlayers,
    Hunt,
    Setup,
    Scenarios,
    Roster,
    Bestiary,
    Replays,
    Table,
}

/// Each with its key, its label and a line about it, in the order of [`GROUPS`].
#[rustfmt::skip]
const ENTRIES: [(Entry, char, &str, &str); 11] = [
    (Entry::Watch, '1', "Watch a battle", "Three heroes meet a boss and its pack. Take over at any turn."),
    (Entry::Play, 'p', "Play a battle", "The same fight, with each hero's moves yours to choose."),
    (Entry::Hunt, '4', "The Hunt", "Seven nights of moves, relics and companions."),
    (Entry::Replays, '9', "Replays", "Saved battles, to watch, rewind and play on from."),
    (Entry::MakeHero, '2', "Make a hero", "Name it, arm it, and set it against a rolled creature."),
    (Entry::TwoPlayers, '3', "Two players", "Enter two players, for a duel or the armor trial."),
    (Entry::Roster, '7', "Roster", "Your heroes and creatures. Paste a stat block there to import it."),
    (Entry::Bestiary, '8', "Bestiary", "Zombies, vampires, monsters and witches."),
    (Entry::Setup, '5', "Set up a battle", "Fill both sides, and see the odds follow each edit."),
    (Entry::Scenarios, '6', "Scenarios and Lab", "Open a battle to watch, play, study or make fair."),
    (Entry::Table, 't', "The table", "Track a fight that is played with real dice, beside its odds."),
];

/// What people come to do, and the entries for that.
const GROUPS: [(&str, Range<usize>); 3] = [("Play", 0..4), ("Create", 4..8), ("Run a game", 8..11)];

pub struct Home {
    launch: Launch,
    selected: usize,
    duel: (Portrait, Portrait),
    backdrop: Backdrop,
    players: Vec<Kept>,
    hunt: Option<HuntFiles>,
    night_to_resume: Option<usize>,
    /// Set while the hunt's files are read.
    options: Option<HuntOptions>,
}

pub enum Command {
    Move(Step),
    Group(Step),
    Open(Entry),
    HeroMade(Kept),
    PlayerEntered(Kept),
    NewHunt(HuntOptions),
    Begin(Outset),
    Hunt(Box<Hunt>),
}

fn go_hunting(hunt: Hunt, cx: &mut Context<'_, Home>) {
    cx.ask(HuntScreen::new(hunt), |()| Command::Open(Entry::Hunt));
}

fn night_to_resume(saved: Option<&Hunt>) -> Option<usize> {
    saved.filter(|hunt| !matches!(hunt.phase(), Phase::Over(_))).map(Hunt::night)
}

fn begin_fight(fight: Fight, cx: &mut Context<'_, ()>) {
    match fight {
        Fight::SetUp(sides, known) => cx.open(Setup::of(*sides, cx.content()).knowing(&known)),
        Fight::AgainstACreature(hero) => {
            let versus = Versus::against_a_creature(*hero, cx);
            cx.open(versus);
        }
    }
}

impl Home {
    pub fn new(launch: Launch) -> Self {
        let (duel, backdrop) = Default::default();
        Self {
            launch,
            selected: 0,
            duel,
            backdrop,
            players: Vec::new(),
            hunt: None,
            night_to_resume: None,
            options: None,
        }
    }

    fn enter(&mut self, entry: Entry, cx: &mut Context<'_, Self>) {
        self.selected = ENTRIES.iter().position(|(own, ..)| *own == entry).unwrap_or(0);
        let content = cx.content();
        match entry {
            Entry::Watch | Entry::Play => cx.store(FileTask::OpenScenario(FIRST_BATTLE.into())),
            Entry::MakeHero => {
                edit_member(cx, &content, Kept::unsaved(Player::default()), Command::HeroMade);
            }
            Entry::TwoPlayers => {
                self.players.clear();
                self.next_player(cx);
            }
            Entry::Hunt => self.load_hunt(HuntOptions::default(), cx),
            Entry::Setup => cx.open(Setup::empty(content)),
            Entry::Scenarios => cx.open(Setup::scenarios()),
            Entry::Roster => cx.open(Roster::new(Purpose::Browse(begin_fight), content)),
            Entry::Bestiary => cx.open(Bestiary::new(Purpose::Browse(begin_fight), content)),
            Entry::Table => cx.open(Tables::default()),
            Entry::Replays => cx.open(Replays::default()),
        }
    }

    fn next_player(&mut self, cx: &mut Context<'_, Self>) {
        let default = match self.players.len() {
            0 => Player::default(),
            TRIAL_PLAYERS => return cx.open(Versus::between(&self.players)),
            _ => Player::new("Sally", "Magic User", 60),
        };
        edit_member(cx, &cx.content(), Kept::unsaved(default), Command::PlayerEntered);
        if let Some(last) = self.players.last() {
            cx.inform(format!("{} is ready. Now for the second player.", last.member.name()));
        }
    }

    fn load_hunt(&mut self, options: HuntOptions, cx: &mut Context<'_, Self>) {
        self.options = Some(options);
        cx.store(FileTask::LoadHunt);
    }

    fn open_hunt(&mut self, options: HuntOptions, cx: &mut Context<'_, Self>) {
        match self.hunt.as_ref().map(|files| files.saved.clone()) {
            Some(Ok(Some(saved))) if options == HuntOptions::default() => go_hunting(saved, cx),
            Some(Ok(Some(saved))) if !matches!(saved.phase(), Phase::Over(_)) => cx.offer(
                Menu::new("A hunt is under way")
                    .saying(format!("{} is on night {}.", saved.hero().name(), saved.night()))
                    .keyed('c', "Continue it", "", Command::Hunt(Box::new(saved)))
                    .keyed('n', "Abandon it for a new one", "", Command::NewHunt(options)),
            ),
            Some(Err(error)) => {
                cx.offer(Menu::new("The saved hunt cannot be opened").saying(error).keyed(
                    'n',
                    "Begin a new hunt",
                    "the old file is kept",
                    Command::NewHunt(options),
                ))
            }
            _ => self.run(Command::NewHunt(options), cx),
        }
    }

    fn label(&self, place: usize) -> String {
        match (ENTRIES[place], self.night_to_resume) {
            ((Entry::Hunt, ..), Some(night)) => format!("The Hunt: night {night}"),
            ((_, _, label, _), _) => label.into(),
        }
    }
}

impl Screen for Home {
    type Command = Command;
    type Output = ();

    fn bindings(&self) -> Vec<Binding<Command>> {
        let keyed = ENTRIES.map(|(entry, key, ..)| (Key::Char(key), Command::Open(entry)));
        let mut keyed = Vec::from(keyed);
        // The footer shows the first and the last.
        keyed.order_by_key(|(key, _)| (*key == Key::Char('9'), key.to_string()));
        let groups = [(Key::Left, Step::Previous), (Key::Right, Step::Next)];
        vec![
            bind(
                Key::Enter,
                "open",
                "Open the selected entry",
                Command::Open(ENTRIES[self.selected].0),
            ),
            Step::binding("move", Command::Move),
            bind_all(
                groups.map(|(key, step)| (key, Command::Group(step))),
                "group",
                "Go to another group",
            ),
            bind_all(keyed, "open by key", "Open an entry by the key beside it"),
        ]
    }

    fn open(&mut self, cx: &mut Context<'_, Self>) {
        (self.duel, self.backdrop) = art::duel(|count| cx.roller().below(count));
        match std::mem::take(&mut self.launch) {
            Launch::Home => cx.store(FileTask::LookAtHunt),
            Launch::Battle(battle) => cx.open(BattleScreen::watching(*battle, cx.motion())),
            Launch::Table(scenario) => cx.open(TableScreen::laying(*scenario, cx.content())),
            Launch::Hunt(options) => self.load_hunt(options, cx),
        }
    }

    fn resume(&mut self, cx: &mut Context<'_, Self>) {
        cx.store(FileTask::LookAtHunt);
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        match command {
            Command::Move(step) => self.selected = step.around(self.selected, ENTRIES.len()),
            Command::Group(step) => {
                let own = GROUPS.iter().position(|it| it.1.contains(&self.selected)).unwrap_or(0);
                let (from, to) = (&GROUPS[own].1, &GROUPS[step.around(own, GROUPS.len())].1);
                self.selected = (to.start + self.selected - from.start).min(to.end - 1);
            }
            Command::Open(entry) => self.enter(entry, cx),
            Command::HeroMade(hero) => {
                begin_fight(Fight::AgainstACreature(hero.into()), &mut cx.of_any_screen());
            }
            Command::PlayerEntered(player) => {
                self.players.push(player);
                self.next_player(cx);
            }
            Command::NewHunt(options) => {
                if let Some(files) = &self.hunt {
                    hunt::begin(files, options, cx, Command::Begin);
                }
            }
            Command::Begin(outset) => cx.store(FileTask::BeginHunt(outset)),
            Command::Hunt(hunt) => go_hunting(*hunt, cx),
        }
    }

    fn receive(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::Scenario(file, _) => {
                let battle = Battle::new(&file.scenario, cx.fresh_seed());
                let by_hand = (ENTRIES[self.selected].0 == Entry::Play).then_some(Side::Party);
                cx.open(BattleScreen::watching(battle, cx.motion()).by_hand(by_hand.as_slice()));
            }
            Reply::SavedHunt(saved) => self.night_to_resume = night_to_resume(saved.as_deref()),
            Reply::Hunt(files) => {
                self.night_to_resume = night_to_resume(files.saved.iter().flatten().next());
                self.hunt = Some(*files);
                if let Some(options) = self.options.take() {
                    self.open_hunt(options, cx);
                }
            }
            Reply::HuntBegun(hunt) => go_hunting(*hunt, cx),
            Reply::Failed(error) => cx.warn(error),
            _ => {}
        }
    }

    fn show(&self) -> Layer {
        let group = |(title, places): (&str, Range<usize>)| {
            let list = List::new(places.len(), self.selected.saturating_sub(places.start), |row| {
                let place = places.start + row;
                let label = Text::plain(format!("{:<15}", self.label(place)));
                vec![label, Text::new(Tone::Accent, ENTRIES[place].1)]
            });
            let focused = places.contains(&self.selected);
            List {
                focused,
                selected: if focused { list.selected } else { 0 },
                ..list.titled(title)
            }
        };
        let home = HomeView {
            tagline: "Heroes, monsters, and the true odds between them",
            groups: GROUPS.map(group).into(),
            about: Text::plain(ENTRIES[self.selected].3),
            title: art::title(),
            duel: self.duel.clone(),
            backdrop: self.backdrop.clone(),
        };
        let status = Text::muted(concat!("v", env!("CARGO_PKG_VERSION")));
        Layer::Page(Page {
            quote: None,
            title: Text::muted("Skirmish"),
            status,
            body: Body::Home(home),
        })
    }
}
