//! Saved heroes and creatures.

mod parties;

use std::sync::Arc;

use self::parties::Parties;
use super::filter::Filter;
use super::pasted::Pasted;
use super::problem_lines;
use super::purpose::{BeginFight, Fight, Purpose};

use crate::app::binding::{Binding, Step, bind, letter};
use crate::app::context::Context;
use crate::app::describe::{full_member_card, member_row, move_names, page};
use crate::app::dialog::Menu;
use crate::app::editor::Typed;
use crate::app::errand::{FileTask, Reply};
use crate::app::form::{Kept, can_rise, edit_member, raise, sheet_card};
use crate::app::key::Key;
use crate::app::screen::{Layer, Screen};
use crate::domain::model::content::Content;
use crate::domain::model::creature::CreatureSpec;
use crate::domain::model::filter::Searchable;
use crate::domain::model::member::{Member, Who};
use crate::domain::model::player::Player;
use crate::domain::model::scenario::{ScenarioBuilder, Side};
use crate::domain::text::NAME_LIMIT;
use crate::storage::{EntryId, FileError, RosterEntry};
use crate::view::{Align, Body, BrowserView, List, Text};

const NOBODY_YET: &str = "Nobody yet. Press n to make a hero, or m to make a creature. In a shell, \
    this fetches the reference monsters: curl -s \
    \"https://api.open5e.com/v2/creatures/?document__key=srd-2024&limit=1000\" \
    | skirmish import - --save";

pub struct Roster {
    purpose: Purpose,
    content: Arc<Content>,
    entries: Vec<RosterEntry>,
    /// For each entry.
    index: Vec<Searchable>,
    problems: Vec<FileError>,
    /// The places of the entries that pass the filter.
    shown: Vec<usize>,
    selected: usize,
    filter: Filter,
    /// The entry to select when the list has been read again.
    sought: Option<EntryId>,
    was_among_parties: bool,
}

pub enum Command {
    Move(Step),
    Pick(Kept),
    Edit(Kept),
    NewCreature,
    Saved(Kept),
    Import,
    Imported(Option<EntryId>),
    Fight(Kept, BeginFight),
    Raise(Kept),
    Parties(BeginFight),
    AskToDelete(Kept),
    Delete(EntryId),
    Filter(bool),
}

fn copy_of(member: &Member) -> Member {
    let stem: String = member.name().chars().take(NAME_LIMIT - " II".len()).collect();
    let (mut copy, name) = (member.clone(), format!("{stem} II"));
    match &mut copy.who {
        Who::Hero(hero) => hero.set_name(name),
        Who::Creature(spec) => spec.name = Some(name),
    }
    copy
}

impl Roster {
    pub(super) fn new(purpose: Purpose, content: Arc<Content>) -> Self {
        let (entries, index, problems, shown, filter) = Default::default();
        Self {
            purpose,
            content,
            entries,
            index,
            problems,
            shown,
            selected: 0,
            filter,
            sought: None,
            was_among_parties: false,
        }
    }

    fn current(&self) -> Option<Kept> {
        let entry = &self.entries[*self.shown.get(self.selected)?];
        Some(Kept { member: entry.member.clone(), id: Some(entry.id.clone()) })
    }

    fn sift(&mut self) {
        let search = self.filter.search();
        let passes = |place: &usize| search.finds(&self.index[*place]);
        self.shown = (0..self.entries.len()).filter(passes).collect();
        let sought = self.sought.take();
        let found = self.shown.iter().position(|at| Some(&self.entries[*at].id) == sought.as_ref());
        self.selected = found.unwrap_or(self.selected).min(self.shown.len().saturating_sub(1));
    }

    fn entry_bindings(&self, kept: &Kept) -> Vec<Binding<Command>> {
        let edit = Command::Edit(kept.clone());
        let copy = Command::Edit(Kept::unsaved(copy_of(&kept.member)));
        let mut bindings = match self.purpose {
            Purpose::Pick => vec![
                bind(Key::Enter, "add", "Add this one to the side", Command::Pick(kept.clone())),
                letter('e', "edit", "Edit this one", edit),
            ],
            Purpose::Browse(begin) => vec![
                letter('e', "edit", "Edit this one; also Enter", edit)
                    .also(Key::Enter, Command::Edit(kept.clone())),
                letter(
                    'f',
                    "fight",
                    match kept.member.hero() {
                        Some(_) => "Set this hero against a rolled creature",
                        None => "Set up a battle against it",
                    },
                    Command::Fight(kept.clone(), begin),
                ),
            ],
        };
        let help = "Raise it a level, and see what is new";
        let raise = letter('+', "level up", help, Command::Raise(kept.clone()));
        bindings.extend(can_rise(&kept.member).then_some(raise));
        bindings.extend([
            letter('c', "copy", "Make a new one from this one", copy),
            letter('d', "delete", "Delete this one", Command::AskToDelete(kept.clone()))
                .also(Key::Delete, Command::AskToDelete(kept.clone())),
        ]);
        bindings
    }
}

impl Screen for Roster {
    type Command = Command;
    type Output = Kept;

    fn bindings(&self) -> Vec<Binding<Command>> {
        if self.filter.is_typed {
            return Filter::keys(Command::Filter(false), Command::Move);
        }
        let mut bindings =
            self.current().map(|kept| self.entry_bindings(&kept)).unwrap_or_default();
        let new_hero = Command::Edit(Kept::unsaved(Player::default()));
        bindings.insert(bindings.len().min(1), letter('n', "new", "Make a hero", new_hero));
        bindings.extend([
            Filter::binding(Command::Filter(true)),
            letter('m', "new creature", "Make a creature", Command::NewCreature),
            letter('p', "paste", "Import a stat block; or just paste one here", Command::Import),
            Step::binding("move", Command::Move),
        ]);
        if let Purpose::Browse(begin) = self.purpose {
            let help = "List the parties, to raise or use one";
            bindings.push(letter('P', "parties", help, Command::Parties(begin)));
        }
        bindings
    }

    fn open(&mut self, cx: &mut Context<'_, Self>) {
        cx.store(FileTask::ListRoster);
    }

    fn resume(&mut self, cx: &mut Context<'_, Self>) {
        // A party that rose has changed its members here.
        if std::mem::take(&mut self.was_among_parties) {
            cx.store(FileTask::ListRoster);
        }
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        match command {
            Command::Move(step) => self.selected = step.from(self.selected, self.shown.len()),
            Command::Pick(kept) => cx.finish(kept),
            Command::Edit(kept) => edit_member(cx, &self.content, kept, Command::Saved),
            Command::NewCreature => {
                let spec = CreatureSpec::blank(self.content.families.first().cloned());
                self.run(Command::Edit(Kept::unsaved(spec)), cx);
            }
            Command::Saved(kept) => self.run(Command::Imported(kept.id), cx),
            Command::Import => self.pasted("", cx),
            Command::Imported(id) => {
                (self.sought, self.filter) = (id, Filter::default());
                cx.store(FileTask::ListRoster);
            }
            Command::Fight(kept, begin) if kept.member.hero().is_none() => {
                let foes = ScenarioBuilder::default().add(Side::Foes, kept.member.clone());
                begin(Fight::SetUp(foes.into(), vec![kept]), &mut cx.of_any_screen());
            }
            Command::Fight(kept, begin) => {
                begin(Fight::AgainstACreature(kept.into()), &mut cx.of_any_screen());
            }
            Command::Raise(kept) => match raise(&[kept.member], &self.content) {
                Ok((mut risen, news)) => {
                    cx.store(FileTask::SaveMember(kept.id, risen.remove(0).into()));
                    cx.open(news);
                }
                Err(why) => cx.warn(why),
            },
            Command::Parties(begin) => {
                self.was_among_parties = true;
                cx.open(Parties::new(begin));
            }
            Command::AskToDelete(kept) => {
                let question = format!("Delete {}?", kept.member.name());
                kept.id.into_iter().for_each(|id| {
                    cx.offer(Menu::confirm(&question, "Delete", Command::Delete(id)));
                });
            }
            Command::Delete(id) => cx.store(FileTask::DeleteMember(id)),
            Command::Filter(is_on) => self.filter.is_typed = is_on,
        }
    }

    fn back(&mut self, cx: &mut Context<'_, Self>) {
        if !self.filter.is_on() {
            return cx.leave();
        }
        self.sought = self.current().and_then(|kept| kept.id);
        self.filter = Filter::default();
        self.sift();
    }

    fn receive(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::Roster(listing) => {
                (self.entries, self.problems) = (listing.items, listing.problems);
                self.index = self.entries.iter().map(|entry| (&entry.member).into()).collect();
                self.sift();
            }
            Reply::MemberSaved(id) => self.run(Command::Imported(Some(id)), cx),
            Reply::Deleted => cx.store(FileTask::ListRoster),
            Reply::Failed(error) => cx.warn(error),
            _ => {}
        }
    }

    fn is_typing(&self) -> bool {
        self.filter.is_typed
    }

    fn pasted(&mut self, text: &str, cx: &mut Context<'_, Self>) {
        cx.ask(Pasted::new(Arc::clone(&self.content), text), Command::Imported);
    }

    fn typed(&mut self, typed: Typed<'_>, _: &mut Context<'_, Self>) {
        if self.filter.line.take(typed) {
            self.sift();
        }
    }

    fn names(&self) -> Vec<(String, String)> {
        self.current().map(|kept| move_names(&kept.member)).unwrap_or_default()
    }

    fn show(&self) -> Layer {
        // Among stat blocks the challenge says more than health does, and names need the room.
        let has_blocks = self.entries.iter().any(|it| it.member.traits().challenge.is_some());
        let row = |place: usize| {
            let member = &self.entries[self.shown[place]].member;
            let mut cells = Vec::from_iter(member_row(member));
            if let Some(d20) = member.hero().and_then(Player::d20) {
                cells[1] = Text::muted(d20.sheet.chosen.career());
            }
            if has_blocks {
                cells.truncate(2);
                cells.extend(member.traits().challenge.map(|it| Text::muted(it.to_string())));
            }
            cells
        };
        let empty = match self.entries.len() {
            0 => NOBODY_YET,
            _ => "Nobody fits the filter.",
        };
        let list =
            List::new(self.shown.len(), self.selected, row).titled("Heroes and creatures").headed(
                &["Name", "Kind", if has_blocks { "CR" } else { "Health" }],
                &[Align::Left, Align::Left, Align::Right],
            );
        let view = BrowserView {
            filter: self.filter.view(),
            list: list.or_else_say(empty),
            detail: self
                .current()
                .map(|Kept { member, .. }| {
                    sheet_card(&member, None)
                        .unwrap_or_else(|| full_member_card(&member, &self.content))
                })
                .unwrap_or_default(),
            odds: None,
            problems: problem_lines(&self.problems),
        };
        let [shown, saved] = [self.shown.len(), self.entries.len()];
        let status =
            if self.filter.is_on() { format!("{shown} of {saved}") } else { saved.to_string() };
        let status = Text::muted(format!("{status} saved"));
        Layer::Page(page("Roster", status, Body::Browser(view)))
    }
}
