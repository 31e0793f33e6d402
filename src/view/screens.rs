//! What each kind of screen shows.

use super::charts::{ChanceGraph, Curves, HeatMap, Histogram, LineChart, OddsPanel, Ranking};
use super::parts::{Card, Gauge, InputView, List, LogView, Mood, Tag};
use super::sprite::{Backdrop, Portrait, Sprite};
use super::stage::{Intent, StageView};
use super::text::{Text, Tone, Wordings};

#[derive(Debug, Clone, PartialEq)]
pub struct HomeView {
    /// In pixels and in ASCII.
    pub title: &'static (Sprite, Vec<String>),
    pub tagline: &'static str,
    /// Side by side. The one that is focused has the selection.
    pub groups: Vec<List>,
    pub about: Text,
    /// The two that face each other above the menu.
    pub duel: (Portrait, Portrait),
    pub backdrop: Backdrop,
}

#[derive(Debug, Clone, PartialEq)]
pub struct FormView {
    pub title: Text,
    pub fields: Vec<FieldView>,
    pub focus: usize,
    /// What the focused field means, and what might go in it.
    pub guide: Vec<Text>,
    pub suggestions: List,
    pub preview: Card,
}

#[derive(Debug, Clone, PartialEq)]
pub struct FieldView {
    pub label: String,
    pub control: Control,
    /// An error, a warning or a remark, which stands beside the field.
    pub note: Option<Text>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Control {
    Input(InputView),
    Choice(String),
    Button(String),
}

/// A list, and beside it what is selected.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct BrowserView {
    pub filter: Option<InputView>,
    pub list: List,
    pub detail: Card,
    pub odds: Option<OddsPanel>,
    /// Files that could not be read.
    pub problems: Vec<Text>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct BestiaryView {
    pub families: List,
    pub family_rules: Card,
    pub creature: Card,
    pub weapon: Card,
    pub log: LogView,
}

#[derive(Debug, Clone, PartialEq)]
pub struct VersusView {
    pub cards: [Card; 2],
    pub odds: OddsPanel,
    pub menu: List,
}

#[derive(Debug, Clone, PartialEq)]
pub struct SetupView {
    pub sides: [List; 2],
    pub selected: Card,
    pub terms: Card,
    pub odds: OddsPanel,
}

#[derive(Debug, Clone, PartialEq)]
pub struct BattleView {
    /// Without it the view is compact, and the sides are lists.
    pub stage: Option<StageView>,
    pub sides: [SideView; 2],
    /// The fighter, the creature and the weapon.
    pub cards: [Card; 3],
    /// Which of the cards is that of the chooser's enemy.
    pub faced: usize,
    /// Present for the whole of a battle played by hand, so that the layout holds still.
    pub hand: Option<HandView>,
    pub summary: Option<SummaryView>,
    pub log: LogView,
    pub is_inspecting: bool,
    /// None where the chance to win is kept from the player.
    pub graph: Option<ChanceGraph>,
}

/// The moves of a hero by hand, or the answers to a question.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct HandView {
    pub title: Text,
    /// Its own moves, and then those that anyone has. One that cannot be made keeps its place.
    pub rows: Vec<MoveRow>,
    pub own: usize,
    pub selected: usize,
    /// What the selected move does, or why the coach picks what it does.
    pub note: Wordings,
    /// Whether the note must have its room, even at the cost of the log.
    pub is_note_needed: bool,
    /// What the target is about to do, and why.
    pub threat: Wordings,
    /// The most own moves, and the most others, of any hero in this battle.
    pub longest: [usize; 2],
    /// Whether the menu wins over the cards where there is room for only one.
    pub in_front: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct MoveRow {
    pub key: Option<char>,
    pub name: Text,
    /// What it would do, or why it cannot be made.
    pub gist: Wordings,
    pub price: Text,
    /// The coach's figure for it, which leads with a star if it is the coach's pick.
    pub advice: Text,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct SideView {
    pub title: Text,
    pub tone: Tone,
    pub rows: Vec<CombatantRow>,
    /// The row that must be seen.
    pub focus: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub struct CombatantRow {
    pub id: usize,
    pub marker: Text,
    pub name: String,
    pub gauge: Gauge,
    pub mood: Mood,
    pub tags: Vec<Tag>,
    pub intent: Option<Intent>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct SummaryView {
    pub verdict: Card,
    pub tallies: List,
}

#[derive(Debug, Clone, PartialEq)]
pub struct TrialView {
    pub cards: Vec<Card>,
    pub log: LogView,
}

#[derive(Debug, Clone, PartialEq)]
pub struct LabView {
    pub tabs: Vec<&'static str>,
    pub tab: usize,
    pub page: LabPage,
}

#[derive(Debug, Clone, PartialEq)]
pub enum LabPage {
    Odds { odds: OddsPanel, lengths: Histogram, combatants: Box<List> },
    Line { chart: LineChart, reading: Vec<Text> },
    Curves { chart: Curves, table: Box<List> },
    Heat { map: HeatMap, reading: Vec<Text> },
    Ranking { ranking: Ranking, reading: Vec<Text> },
    Tables { tables: Vec<List>, reading: Vec<Text> },
}

/// A choice among a few cards, beside the hero who makes it.
#[derive(Debug, Clone, PartialEq)]
pub struct CrossroadsView {
    pub hero: Card,
    pub omen: Card,
    pub question: Text,
    pub options: Vec<Card>,
}

/// A list of moments, with what is known of the selected one.
#[derive(Debug, Clone, PartialEq)]
pub struct ChronicleView {
    pub head: ChronicleHead,
    pub moments: List,
    pub detail: Card,
}

#[derive(Debug, Clone, PartialEq)]
pub enum ChronicleHead {
    Graph(ChanceGraph),
    Cards(Box<[Card; 2]>),
}

/// A d20 hero's choices, or the options of one, beside its sheet.
#[derive(Debug, Clone, PartialEq)]
pub struct BuilderView {
    pub list: List,
    pub filter: Option<InputView>,
    /// What the selected row means.
    pub about: Card,
    pub sheet: Card,
}
