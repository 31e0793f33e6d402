use std::path::PathBuf;
use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

use crate::app::{Job, Key, Launch, Message, Motion, Ticket};
use crate::domain::battle::Battle;
use crate::domain::model::content::Content;
use crate::domain::model::scenario::Scenario;
use crate::storage::{Store, bundled};
use crate::terminal::offscreen::{Queue, work};
use crate::terminal::session::Session;
use crate::ui::{self, Background, Colours, Glyphs, Theme};
use crate::view::Gesture;

pub const COLOURED: Theme =
    Theme { colours: Colours::True, background: Background::Dark, glyphs: Glyphs::Unicode };
/// Portraits are line art in this theme, so they show in a snapshot.
pub const COLOURLESS: Theme = Theme { colours: Colours::None, ..COLOURED };

pub struct Driver {
    pub session: Session<Queue>,
    pub size: (u16, u16),
    home: TempDir,
}

fn named_key(name: &str) -> Key {
    match name {
        "Enter" => Key::Enter,
        "Esc" => Key::Esc,
        "Tab" => Key::Tab,
        "BackTab" => Key::BackTab,
        "Up" => Key::Up,
        "Down" => Key::Down,
        "Left" => Key::Left,
        "Right" => Key::Right,
        "Home" => Key::Home,
        "End" => Key::End,
        "PgUp" => Key::PageUp,
        "PgDn" => Key::PageDown,
        "Backspace" => Key::Backspace,
        "F1" => Key::F1,
        "F2" => Key::F2,
        control => Key::Ctrl(control.strip_prefix('^').unwrap().chars().next().unwrap()),
    }
}

impl Driver {
    pub fn new() -> Self {
        Self::launching(Launch::Home)
    }

    pub fn launching(launch: Launch) -> Self {
        Self::with(launch, bundled::content().clone(), Motion::Still, TempDir::new().unwrap())
    }

    pub fn watching(scenario: &Scenario, seed: u64) -> Self {
        Self::launching(Launch::Battle(Box::new(Battle::new(scenario, seed))))
    }

    pub fn watching_bundled(name: &str, seed: u64) -> Self {
        Self::watching(&Scenario::bundled(name).unwrap(), seed)
    }

    pub fn with(launch: Launch, content: Content, motion: Motion, home: TempDir) -> Self {
        let store = Ok(Store::at(home.path().join("data")));
        Self {
            session: Session::new(launch, content, motion, 7, store, Queue::default()),
            size: (80, 24),
            home,
        }
    }

    /// The next launch, after this one was killed without a chance to save.
    pub fn relaunch(self) -> Self {
        Self::with(Launch::Home, bundled::content().clone(), Motion::Still, self.home)
    }

    pub fn store(&self) -> Store {
        Store::at(self.path("data"))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// Types characters, and presses the keys named between `<` and `>`.
    pub fn keys(&mut self, script: &str) -> &mut Self {
        for (place, part) in script.split(['<', '>']).enumerate() {
            let keys: Vec<Key> = match place % 2 {
                0 => part.chars().map(Key::Char).collect(),
                _ => vec![named_key(part)],
            };
            keys.into_iter().for_each(|key| self.session.send(Message::Key(key)));
        }
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.session.send(Message::Paste(text.into()));
        self
    }

    /// Opens a scenario in Setup, from Home.
    pub fn set_up(&mut self, name_or_path: &str) -> &mut Self {
        self.keys("6o").paste(name_or_path).keys("<Enter>")
    }

    /// Lets the time pass until the next thing moves.
    pub fn tick(&mut self) -> &mut Self {
        let due = self.session.app.next_tick().expect("nothing is moving");
        self.wait(due)
    }

    pub fn wait(&mut self, time: Duration) -> &mut Self {
        self.session.send(Message::Tick(time));
        self
    }

    /// Does a job, and gives its replies without delivering them.
    pub fn work(ticket: Ticket, job: Job) -> Vec<Message> {
        work(ticket, job)
    }

    /// Does the background work, and any that follows from it.
    pub fn settle(&mut self) -> &mut Self {
        self.session.settle();
        self
    }

    /// Uses the mouse on the cell at this column and row.
    pub fn point(&mut self, gesture: Gesture, position: (u16, u16)) -> &mut Self {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        let spots =
            ui::draw(&mut terminal.get_frame(), &self.session.app.view().unwrap(), COLOURLESS);
        self.session.send(Message::Pointer(gesture, spots.at(position.into())));
        self
    }

    /// The column and the row at which `words` first stand.
    #[track_caller]
    pub fn find(&mut self, words: &str) -> (u16, u16) {
        let text = self.shows(words).text();
        let at = |(row, line): (u16, &str)| Some((line[..line.find(words)?].width() as u16, row));
        (0..).zip(text.lines()).find_map(at).unwrap()
    }

    #[track_caller]
    pub fn click(&mut self, words: &str) -> &mut Self {
        let position = self.find(words);
        self.point(Gesture::Click, position)
    }

    pub fn terminal(&self, theme: Theme) -> Terminal<TestBackend> {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        let view = self.session.app.view().unwrap();
        terminal.draw(|frame| _ = ui::draw(frame, &view, theme)).unwrap();
        terminal
    }

    pub fn buffer(&self, theme: Theme) -> Buffer {
        self.terminal(theme).backend().buffer().clone()
    }

    pub fn text_in(&self, theme: Theme) -> String {
        let buffer = self.buffer(theme);
        let lines = buffer.content.chunks(usize::from(self.size.0).max(1)).map(|cells| {
            let (mut line, mut cells) = (String::new(), cells.iter());
            while let Some(cell) = cells.next() {
                line += cell.symbol();
                (1..cell.symbol().width()).for_each(|_| _ = cells.next());
            }
            line.trim_end().to_owned()
        });
        Vec::from_iter(lines).join("\n")
    }

    pub fn text(&self) -> String {
        self.text_in(COLOURLESS)
    }

    #[track_caller]
    pub fn shows(&mut self, words: &str) -> &mut Self {
        assert!(self.text().contains(words), "no {words:?} in\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, words: &str) -> &mut Self {
        assert!(!self.text().contains(words), "{words:?} in\n{}", self.text());
        self
    }

    /// The first line on screen that has `words`.
    #[track_caller]
    pub fn line(&mut self, words: &str) -> String {
        self.shows(words).text().lines().find(|line| line.contains(words)).unwrap().to_owned()
    }
}

pub const FRED: &str = "Fred<Enter>Fighter<Enter>100<Enter><Enter><Enter>\
    plate mail<Enter>10<Enter>100<Enter>Walk on water<Enter><Enter>";
pub const SALLY: &str = "Sally<Enter>Magic User<Enter>60<Enter><Enter><Enter>\
    enhanced robe<Enter>40<Enter>200<Enter>Invisibility<Enter>Flight<Enter><Enter>";

/// Each kind of screen, and the keys that lead to it from Home.
pub fn tour() -> Vec<(&'static str, String)> {
    let duel = "6odragon-duel<Enter>";
    let stops = [
        ("home", String::new()),
        ("help", "1?".into()),
        ("player_form", "2<Tab>".into()),
        ("player_form_with_traits", "2<Tab>Bard<Tab><Tab>0<Tab><Tab><Right>".into()),
        (
            "armor_form",
            "2<Enter><Enter><Enter><Enter><Enter>leather<Tab><Tab><Tab>Fire<Tab>".into(),
        ),
        ("creature_form", "7m".into()),
        (
            "creature_form_with_tabletop",
            format!(
                "7m{}<Right>{}<Right><Tab>15<Tab><Tab>dex 2",
                "<Tab>".repeat(9),
                "<Tab>".repeat(10)
            ),
        ),
        ("move_sets", "2<^t>".into()),
        ("move_list", "2<^t><Enter><^o>jj".into()),
        ("move_picker", "2<^o>aheal".into()),
        (
            "move_form",
            "2<^o>nClaws<Tab><Tab><Tab><Tab><Right><Tab><Tab><Tab>2d4+2 slashing<Tab><Tab>p".into(),
        ),
        ("move_form_limits", "2<^o>n<PgDn><Tab>self".into()),
        ("rule_form", "2<^r>nLow Blow<Tab><Tab>advantage<Tab>add 3d6".into()),
        ("condition_form", format!("2<^o>n{}prone<^o>", "<Tab>".repeat(7))),
        ("leave_question", "2Bo<Esc>".into()),
        ("versus", format!("3{FRED}{SALLY}")),
        ("trial", format!("3{FRED}{SALLY}t<Right><Right><Right>")),
        ("roster", format!("3{FRED}{SALLY}<Esc>7")),
        ("bestiary", "8jaa".into()),
        ("setup_empty", "5".into()),
        ("setup", duel.into()),
        ("setup_with_waves", "5ootests/cases/moves/long-day.toml<Enter><Right>jj".into()),
        ("scenarios", "6j".into()),
        ("battle", format!("1{}", "<Right>".repeat(9))),
        ("battle_by_hand", format!("{duel}w<Home>G4<Enter>t<Right>c")),
        ("summary", format!("{duel}we")),
        ("review", format!("{duel}wev")),
        ("replays_empty", "9".into()),
        ("lab_odds", format!("{duel}L")),
        ("lab_sweep", format!("{duel}L2")),
        ("lab_heat_map", format!("{duel}L2F<Home>j<Enter>")),
        ("lab_balance", format!("{duel}L3t75<Enter>")),
        ("lab_what_matters", format!("{duel}L4")),
        ("hunt_form", "4".into()),
        ("hunt_night", "4<^s>".into()),
        ("hunt_reward", "4<^s><Enter>e<Enter>".into()),
        ("hunt_second_night", "4<^s><Enter>e<Enter><Enter>".into()),
    ];
    stops.into()
}
