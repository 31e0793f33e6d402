//! The saved parties and the bundled ones.

use crate::app::binding::{Binding, Step, bind, letter};
use crate::app::context::Context;
use crate::app::describe::{member_row, page};
use crate::app::errand::{FileTask, Reply};
use crate::app::form::raise;
use crate::app::key::Key;
use crate::app::screen::{Layer, Screen};
use crate::app::screens::purpose::{BeginFight, Fight};
use crate::domain::model::party::Party;
use crate::domain::model::scenario::{ScenarioBuilder, Side};
use crate::storage::RosterEntry;
use crate::view::{Body, BrowserView, Card, List, Text, Tone};

pub struct Parties {
    begin_fight: BeginFight,
    all: Vec<Party>,
    roster: Vec<RosterEntry>,
    selected: usize,
}

#[derive(Clone, Copy)]
pub enum Command {
    Move(Step),
    SetUp,
    Raise,
}

impl Parties {
    pub fn new(begin_fight: BeginFight) -> Self {
        Self { begin_fight, all: Vec::new(), roster: Vec::new(), selected: 0 }
    }
}

impl Screen for Parties {
    type Command = Command;
    type Output = ();

    fn bindings(&self) -> Vec<Binding<Command>> {
        vec![
            bind(Key::Enter, "set up", "Set up a battle for this party", Command::SetUp),
            letter(
                '+',
                "level up",
                "Raise each of its heroes a level, and see what is new",
                Command::Raise,
            ),
            Step::binding("move", Command::Move),
        ]
    }

    fn open(&mut self, cx: &mut Context<'_, Self>) {
        cx.store(FileTask::ListRoster);
        cx.store(FileTask::ListParties);
    }

    fn resume(&mut self, cx: &mut Context<'_, Self>) {
        cx.store(FileTask::ListRoster);
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        let count = self.all.len();
        let Some(party) = self.all.get_mut(self.selected) else { return };
        match command {
            Command::Move(step) => self.selected = step.from(self.selected, count),
            Command::SetUp => {
                let add = |all: ScenarioBuilder, one| all.add(Side::Party, one);
                let scenario = party.members.iter().cloned().fold(ScenarioBuilder::default(), add);
                (self.begin_fight)(
                    Fight::SetUp(scenario.into(), Vec::new()),
                    &mut cx.of_any_screen(),
                );
            }
            Command::Raise => match raise(&party.members, &cx.content()) {
                Ok((members, news)) if party.is_bundled(&cx.content()) => {
                    let stem = party.name.trim_end_matches(char::is_numeric);
                    let level = members.iter().find_map(|one| one.level()).unwrap_or(1);
                    *party = Party { name: format!("{stem}{level}"), members };
                    cx.open(news);
                }
                Ok((members, news)) => {
                    for RosterEntry { id, member, .. } in &self.roster {
                        let mut pairs = party.members.iter().zip(&members);
                        if let Some((_, new)) =
                            pairs.find(|(old, new)| old.who == member.who && old != new)
                        {
                            let new = new.clone().times(member.count());
                            cx.store(FileTask::SaveMember(Some(id.clone()), new.into()));
                        }
                    }
                    let party = Party { name: party.name.clone(), members };
                    cx.store(FileTask::SaveParty { party, replace: true });
                    cx.store(FileTask::ListParties);
                    cx.open(news);
                }
                Err(why) => cx.warn(why),
            },
        }
    }

    fn receive(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::Parties(all) => self.all = all,
            Reply::Roster(listing) => self.roster = listing.items,
            Reply::Failed(error) => cx.warn(error),
            _ => {}
        }
    }

    fn show(&self) -> Layer {
        let row = |place: usize| {
            let Party { name, members } = &self.all[place];
            vec![Text::plain(name), Text::muted(members.iter().map(|it| it.count()).sum::<u32>())]
        };
        let detail = self.all.get(self.selected).map(|party| {
            let line = |member| member_row(member).into_iter().fold(Text::default(), Text::and);
            let lines = party.members.iter().map(line).collect();
            Card { title: Text::new(Tone::Strong, &party.name), lines, ..Card::default() }
        });
        let view = BrowserView {
            list: List::new(self.all.len(), self.selected, row)
                .titled("Parties")
                .headed(&["Name", "Size"], &[]),
            detail: detail.unwrap_or_default(),
            ..BrowserView::default()
        };
        let status = Text::muted("P in Setup saves a party");
        Layer::Page(page("Parties", status, Body::Browser(view)))
    }
}
