//! Plain data that says what a screen shows, and nothing of how.

mod charts;
mod explain;
mod parts;
mod pointer;
mod screens;
mod sprite;
mod stage;
mod table;
mod text;
mod trail;

pub use charts::*;
pub use explain::*;
pub use parts::*;
pub use pointer::*;
pub use screens::*;
pub use sprite::*;
pub use stage::*;
pub use table::*;
pub use text::*;
pub use trail::*;

/// One whole frame.
#[derive(Debug, Clone, PartialEq)]
pub struct View {
    pub page: Page,
    pub popup: Option<Popup>,
    pub explanation: Option<Explanation>,
    /// News of the last key, shown until the next.
    pub notice: Option<Text>,
    /// In order of importance. Those that do not fit are left out, but never the `pinned` ones.
    pub hints: Vec<Hint>,
    pub pinned: Vec<Hint>,
}

/// A screen under its header.
#[derive(Debug, Clone, PartialEq)]
pub struct Page {
    pub title: Text,
    pub status: Text,
    /// It stands above the body.
    pub quote: Option<Quote>,
    pub body: Body,
}

/// Words from elsewhere, to work from.
#[derive(Debug, Clone, PartialEq)]
pub struct Quote {
    pub title: Text,
    pub wordings: Wordings,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Body {
    Home(HomeView),
    Form(FormView),
    Builder(Box<BuilderView>),
    Browser(BrowserView),
    Bestiary(BestiaryView),
    Versus(VersusView),
    Setup(SetupView),
    Battle(Box<BattleView>),
    Table(Box<TableView>),
    Trial(TrialView),
    Lab(Box<LabView>),
    Trail(Box<TrailView>),
    Crossroads(Box<CrossroadsView>),
    Chronicle(ChronicleView),
    Closing(Box<ClosingView>),
}

/// A box over the page: a question, a list to choose from, a line to type, or help.
#[derive(Debug, Clone, PartialEq)]
pub struct Popup {
    pub title: String,
    pub message: Vec<Text>,
    pub list: Option<List>,
    pub input: Option<InputView>,
    pub error: Option<String>,
}

/// A key and what it does.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hint {
    pub keys: String,
    pub name: &'static str,
}
