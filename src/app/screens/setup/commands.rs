//! The keys of Setup, and what each does.

use std::sync::Arc;

use super::Setup;
use super::field::FieldSheet;
use super::rows::{Group, Row};
use crate::analysis::Difficulty;
use crate::app::binding::{Binding, Step, bind_all, letter};
use crate::app::context::Context;
use crate::app::dialog::{Menu, Prompt};
use crate::app::errand::{FileTask, Job};
use crate::app::form::{Form, Kept, Terms, TermsSheet, edit_member};
use crate::app::key::Key;
use crate::app::screen::Screen;
use crate::app::screens::battle::BattleScreen;
use crate::app::screens::bestiary::Bestiary;
use crate::app::screens::lab::Lab;
use crate::app::screens::purpose::Purpose;
use crate::app::screens::roster::Roster;
use crate::app::screens::scenarios::{Opened, SavedIn, Scenarios};
use crate::app::screens::table::TableScreen;
use crate::app::screens::trial::TrialScreen;
use crate::domain::battle::Battle;
use crate::domain::model::creature::CreatureSpec;
use crate::domain::model::member::Member;
use crate::domain::model::player::Player;
use crate::domain::model::scenario::{Scenario, ScenarioBuilder, Side};
use crate::domain::text::check_name;

pub enum Command {
    Move(Step),
    Focus(Side),
    AskWhomToAdd,
    NewHero,
    NewCreature,
    FromRoster,
    FromBestiary,
    FromParties,
    Add(Kept),
    AddParty(Vec<Member>),
    AskForPartyName,
    SaveParty { name: String, replace: bool },
    Edit,
    Edited(Kept),
    Remove,
    Count(i64),
    Shift(Step),
    Defect,
    NextTactic,
    NextTargeting,
    ChangeRank,
    EditField,
    SetField(ScenarioBuilder),
    AddWave,
    NextRest,
    Undo,
    EditTerms,
    SetTerms(Terms),
    AskForOpponent,
    RollOpponent(Difficulty),
    Watch,
    Play,
    Trial,
    Table,
    Lab,
    Tuned(Scenario),
    Save,
    AskForName,
    SaveAs(String),
    Open,
    Opened(Box<Opened>),
    Replace(Box<Opened>),
}

impl Setup {
    pub(super) fn commands(&self) -> Vec<Binding<Command>> {
        let add =
            letter('a', "add", "Add a hero or a creature to this side", Command::AskWhomToAdd);
        let mut bindings = match self.row() {
            Row::Member(..) => vec![
                add,
                letter('e', "edit", "Edit this one; also Enter", Command::Edit)
                    .also(Key::Enter, Command::Edit),
            ],
            Row::Add(_) => vec![add.also(Key::Enter, Command::AskWhomToAdd)],
            Row::Heading(_) => vec![
                add,
                letter('d', "remove", "Remove this wave", Command::Remove)
                    .also(Key::Delete, Command::Remove),
                reorder("Move this wave earlier or later in the day").quiet(),
            ],
        };
        if let Group::Wave(1..) = self.row().group() {
            let rest = letter('R', "rest", "Change the rest before this wave", Command::NextRest);
            let is_heading = matches!(self.row(), Row::Heading(_));
            bindings.push(if is_heading { rest.also(Key::Enter, Command::NextRest) } else { rest });
        }
        let sides =
            [(Key::Left, Command::Focus(Side::Party)), (Key::Right, Command::Focus(Side::Foes))];
        let sides = bind_all(sides, "side", "Go to the other side; also Tab");
        let sides = sides.also(Key::Tab, Command::Focus(self.side.enemy()));
        let fights = [
            letter('w', "watch", "Watch the battle", Command::Watch),
            letter('p', "play", "Play the party by hand", Command::Play),
            letter(
                'L',
                "Lab",
                "Study the odds, sweep a number, or balance the fight",
                Command::Lab,
            ),
            letter('T', "table", "Track it at a table, with real dice", Command::Table),
            letter('s', "save", "Save the scenario", Command::Save)
                .also(Key::Ctrl('s'), Command::Save),
        ];
        let is_ready = self.terms.scenario.check().is_ok();
        bindings.extend(fights.map(|binding| if is_ready { binding } else { binding.quiet() }));
        bindings.extend([
            letter(
                'r',
                "roll foes",
                "Roll an easy, fair or hard opponent",
                Command::AskForOpponent,
            ),
            letter(
                'f',
                "field",
                "Set surprise, distance, tactics, arrivals and the like",
                Command::EditField,
            ),
            sides,
            letter('W', "wave", "Add a further battle to the day", Command::AddWave),
            letter('o', "open", "Open a scenario", Command::Open),
            letter(
                'n',
                "terms",
                "Set the name, the order of turns, the round limit and the seed",
                Command::EditTerms,
            ),
            letter('A', "armor trial", "Put every hero through the armor trial", Command::Trial),
            letter('P', "save party", "Save the party under a name", Command::AskForPartyName)
                .quiet(),
            letter('S', "save as", "Save a copy under another name", Command::AskForName),
        ]);
        if self.selected().is_some() {
            bindings.extend(Self::member_commands());
        }
        bindings.extend([
            letter('u', "undo", "Undo the last change", Command::Undo),
            Step::binding("move", Command::Move),
        ]);
        bindings
    }

    fn member_commands() -> [Binding<Command>; 7] {
        let counts = [(Key::Char('+'), Command::Count(1)), (Key::Char('-'), Command::Count(-1))];
        [
            bind_all(counts, "count", "One more or one fewer of this one")
                .also(Key::Char('='), Command::Count(1)),
            letter('d', "remove", "Remove this one from the side", Command::Remove)
                .also(Key::Delete, Command::Remove),
            reorder("Move this one up or down the order of turns, or into another wave"),
            letter('x', "change sides", "Move this one to the other side", Command::Defect),
            letter(
                'b',
                "rank",
                "Move this one to the back rank, or to the front",
                Command::ChangeRank,
            ),
            letter('t', "tactic", "Change how it plays", Command::NextTactic),
            letter('g', "target", "Change whom it goes for", Command::NextTargeting),
        ]
    }

    pub(super) fn run_command(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        let content = Arc::clone(&self.content);
        match command {
            Command::Move(step) => {
                let side = self.side as usize;
                self.places[side] = step.from(self.places[side], self.rows(self.side).len());
            }
            Command::Focus(side) => self.side = side,
            Command::AskWhomToAdd => cx.offer(
                Menu::new(format!("Add to {}", self.row().group().name(&self.terms.scenario)))
                    .keyed('h', "A new hero", "", Command::NewHero)
                    .keyed('r', "From the roster", "one that you have saved", Command::FromRoster)
                    .keyed('b', "From the bestiary", "a rolled creature", Command::FromBestiary)
                    .keyed('c', "A new creature", "with numbers of your own", Command::NewCreature)
                    .keyed('p', "A whole party", "a saved or a bundled one", Command::FromParties),
            ),
            Command::NewHero => {
                edit_member(cx, &content, Kept::unsaved(Player::default()), Command::Add)
            }
            Command::NewCreature => {
                let spec = CreatureSpec::blank(content.families.first().cloned());
                edit_member(cx, &content, Kept::unsaved(spec), Command::Add);
            }
            Command::FromRoster => cx.ask(Roster::new(Purpose::Pick, content), Command::Add),
            Command::FromBestiary => cx.ask(Bestiary::new(Purpose::Pick, content), Command::Add),
            Command::Add(kept) => self.add(kept, cx),
            Command::FromParties => cx.store(FileTask::ListParties),
            Command::AddParty(members) => {
                let group = self.row().group();
                self.change(cx, |scenario| group.of_mut(scenario).extend(members));
            }
            Command::AskForPartyName => self.ask_for_party_name(cx),
            Command::SaveParty { name, replace } => self.save_party(name, replace, cx),
            Command::Edit => self.edit(cx),
            Command::Edited(kept) => self.replace(kept, cx),
            Command::Remove => self.remove(cx),
            Command::Count(change) => self.count(change, cx),
            Command::Shift(step) => self.shift(step, cx),
            Command::Defect => self.defect(cx),
            Command::NextTactic => self.next_tactic(cx),
            Command::NextTargeting => self.next_targeting(cx),
            Command::ChangeRank => self.change_rank(cx),
            Command::EditField => {
                let selected = match self.row() {
                    Row::Member(group, place) => Some((group, place)),
                    Row::Heading(_) | Row::Add(_) => None,
                };
                let (scenario, wave) = (self.terms.scenario.clone(), self.wave());
                cx.ask(Form::new(FieldSheet { scenario, wave, selected }), Command::SetField);
            }
            Command::SetField(edited) => self.change(cx, |scenario| *scenario = edited),
            Command::AddWave => self.add_wave(cx),
            Command::NextRest => self.next_rest(cx),
            Command::Undo => self.undo(cx),
            Command::EditTerms => {
                cx.ask(Form::new(TermsSheet(self.terms.clone())), Command::SetTerms)
            }
            Command::SetTerms(terms) => {
                self.terms.seed = terms.seed;
                self.change(cx, |scenario| *scenario = terms.scenario);
            }
            Command::AskForOpponent => {
                cx.offer(opponent_menu(&Group::Wave(self.wave()).name(&self.terms.scenario)))
            }
            Command::RollOpponent(difficulty) => {
                // It is matched to a party that is fresh, and has no more waves to come.
                let (mut party, families) = (self.terms.scenario.clone(), content.families.clone());
                party.waves.clear();
                self.rolled_for = Group::Wave(self.wave());
                let seed = cx.fresh_seed();
                cx.compute(Job::Opponent { party, families, difficulty, seed });
                cx.inform("Rolling an opponent…");
            }
            Command::Tuned(tuned) => self.change(cx, |scenario| *scenario = tuned.to_builder()),
            Command::Open => {
                cx.ask(Scenarios::picking(), |opened| Command::Opened(Box::new(opened)))
            }
            Command::Opened(opened) if self.is_unsaved() => {
                let (question, deed) = ("Drop the unsaved changes?", "Drop them, and open it");
                cx.offer(Menu::confirm(question, deed, Command::Replace(opened)));
            }
            Command::Opened(opened) | Command::Replace(opened) => {
                *self =
                    Self { origin: self.origin.clone(), ..Self::opening(*opened, &cx.content()) };
                self.open(cx);
            }
            Command::Trial => self.trial(cx),
            needs_both_sides => match self.terms.scenario.clone().build() {
                Ok(scenario) => self.run_with(needs_both_sides, scenario, cx),
                Err(error) => cx.warn(format!("Not yet: {error}.")),
            },
        }
    }

    fn run_with(&mut self, command: Command, scenario: Scenario, cx: &mut Context<'_, Self>) {
        match command {
            Command::Watch | Command::Play => {
                let seed = self.terms.seed.unwrap_or_else(|| cx.fresh_seed());
                let screen = BattleScreen::watching(Battle::new(&scenario, seed), cx.motion());
                cx.open(if matches!(command, Command::Play) {
                    screen.by_hand(&[Side::Party])
                } else {
                    screen
                });
            }
            Command::Table => cx.open(TableScreen::laying(scenario, self.content.clone())),
            Command::Lab => cx.ask(Lab::new(scenario), Command::Tuned),
            Command::Save => match self.saved_in.clone() {
                SavedIn::Nowhere => self.run_with(Command::AskForName, scenario, cx),
                SavedIn::DataFolder(id) => cx.store(FileTask::SaveScenario(Some(id), scenario)),
                SavedIn::File(path) => cx.store(FileTask::UpdateScenarioFile(path, scenario)),
            },
            Command::SaveAs(name) => {
                self.change(cx, |scenario| scenario.name = name);
                if let Ok(named) = self.terms.scenario.clone().build() {
                    cx.store(FileTask::SaveScenario(None, named));
                }
            }
            _ => cx.offer(Prompt::new("Save the scenario", "Its name:", scenario.name(), |name| {
                let checked = check_name(name).map_err(|error| format!("A name {error}."));
                checked.map(|()| Command::SaveAs(name.into()))
            })),
        }
    }

    fn trial(&self, cx: &mut Context<'_, Self>) {
        let members = self.terms.scenario.sides.iter().flatten();
        let heroes: Vec<Player> = members.filter_map(|member| member.hero().cloned()).collect();
        if heroes.is_empty() {
            return cx.warn("The armor trial is for heroes, and there are none here.");
        }
        let seed = self.terms.seed.unwrap_or_else(|| cx.fresh_seed());
        cx.open(TrialScreen::new(heroes, seed, cx.motion()));
    }
}

fn reorder(help: &'static str) -> Binding<Command> {
    let shifts = [(Key::Char('K'), Step::Previous), (Key::Char('J'), Step::Next)];
    bind_all(shifts.map(|(key, step)| (key, Command::Shift(step))), "reorder", help)
}

fn opponent_menu(replaced: &str) -> Menu<Command> {
    let menu = Menu::new("Roll an opponent")
        .saying(format!("It takes the place of {replaced}; u undoes that."));
    ['e', 'f', 'h'].into_iter().zip(Difficulty::ALL).fold(menu, |menu, (key, difficulty)| {
        let aim = format!("the party wins about {:.0}%", difficulty.target() * 100.0);
        menu.keyed(key, difficulty.label(), aim, Command::RollOpponent(difficulty))
    })
}
