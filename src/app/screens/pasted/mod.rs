//! Stat blocks that were pasted into the Roster, for review before they are saved.

mod entry;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::app::binding::{Binding, Step, bind, bind_all, letter};
use crate::app::context::Context;
use crate::app::describe::{member_card, page};
use crate::app::dialog::Prompt;
use crate::app::errand::{FileTask, Reply};
use crate::app::form::{Kept, edit_member, mend_move, mend_rule};
use crate::app::key::Key;
use crate::app::screen::{Layer, Screen};
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::text::{counted, printable};
use crate::import::{self, Assumptions, Imported, Line, Unfinished, Verdict};
use crate::storage::EntryId;
use crate::view::{Align, Body, BrowserView, Card, Icon, List, Text, Tone};

/// More than this is for `skirmish import`, which does not hold up the screen.
const PASTE_LIMIT: usize = 2 << 20;

pub struct Pasted {
    content: Arc<Content>,
    /// Whom a block may summon.
    roster: Vec<Member>,
    is_roster_asked: bool,
    text: String,
    assumed: Assumptions,
    blocks: Vec<Imported>,
    /// What each was read as, before any mending.
    readings: Vec<Member>,
    problems: Vec<String>,
    shown: usize,
    /// 0 is the creature, and the rest are its entries.
    selected: usize,
}

pub enum Command {
    Move(Step),
    Turn(Step),
    Save,
    Edit,
    Edited(Option<EntryId>),
    Mend,
    Mended(Box<Member>),
    AskToAssume,
    Assume(Assumptions),
}

impl Pasted {
    /// With no text, it waits for a paste.
    pub(super) fn new(content: Arc<Content>, text: &str) -> Self {
        let (roster, assumed, blocks, readings, problems) = Default::default();
        let mut pasted = Self {
            content,
            roster,
            is_roster_asked: false,
            text: text.into(),
            assumed,
            blocks,
            readings,
            problems,
            shown: 0,
            selected: 0,
        };
        pasted.read();
        pasted
    }

    fn read(&mut self) {
        (self.blocks, self.problems, self.shown, self.selected) = Default::default();
        if self.text.len() > PASTE_LIMIT {
            self.problems
                .push("This is over 2 MiB: put it in a file, for skirmish import --save.".into());
        } else if !self.text.is_empty() {
            let is_asked = AtomicBool::new(false);
            import::read(
                &self.text,
                &self.assumed,
                &|| {
                    is_asked.store(true, Ordering::Relaxed);
                    self.roster.clone()
                },
                |_| true,
                |read| match read {
                    Ok(block) => self.blocks.push(block),
                    Err(problem) => self.problems.push(problem.to_string()),
                },
            );
            self.is_roster_asked |= is_asked.into_inner();
        }
        self.readings = self.blocks.iter().map(|block| block.member.clone()).collect();
    }

    /// Under other assumptions, keeping what was finished by hand.
    fn read_again(&mut self, cx: &mut Context<'_, Self>) {
        let (old, readings) =
            (std::mem::take(&mut self.blocks), std::mem::take(&mut self.readings));
        let shown = self.shown;
        self.read();
        let mut left = old.iter().zip(&readings).peekable();
        // Those that are saved already are passed over.
        for (mut block, new) in
            std::mem::take(&mut self.blocks).into_iter().zip(std::mem::take(&mut self.readings))
        {
            let Some((old, reading)) = left.next_if(|it| it.1.name() == new.name()) else {
                continue;
            };
            if old.member != *reading && !block.keep_mends(old, reading) {
                cx.warn(format!(
                    "What you finished of {} no longer fits, and is undone.",
                    new.name()
                ));
            }
            self.blocks.push(block);
            self.readings.push(new);
        }
        self.shown = shown.min(self.blocks.len().saturating_sub(1));
    }

    fn lines(&self) -> &[Line] {
        self.blocks.get(self.shown).map_or(&[], |block| &block.account.lines)
    }

    /// With the creature selected, it goes to the first entry that is left out.
    fn mend(&mut self, cx: &mut Context<'_, Self>) {
        let first = self.lines().iter().position(|line| line.verdict == Verdict::LeftOut);
        let Some(place) = self.selected.checked_sub(1).or(first) else {
            return cx.inform("Nothing is left out. Pick an entry to change it all the same.");
        };
        self.selected = place + 1;
        let (quote, done) =
            (entry::quote(&self.lines()[place]), |it| Command::Mended(Box::new(it)));
        match self.blocks[self.shown].unfinished(place) {
            Some((member, Unfinished::Move(spec))) => {
                mend_move(cx, &self.content, member, *spec, quote, done)
            }
            Some((member, Unfinished::Rule(rule))) => {
                mend_rule(cx, &self.content, member, *rule, quote, done)
            }
            None => cx.inform("This is no move or rule. Press e to change the creature."),
        }
    }

    fn ask_to_assume(&self, cx: &mut Context<'_, Self>) {
        let old = self.assumed.clone();
        let keys = Vec::from_iter(old.describe().into_iter().map(|(key, _)| key));
        let message =
            format!("Type those to change, such as cone=3. They are: {}.", keys.join(", "));
        let parse = move |typed: &str| {
            let mut assumed = old.clone();
            let mut settings = typed.split([',', ' ']).filter(|setting| !setting.is_empty());
            settings.try_for_each(|setting| assumed.set(setting)).map(|()| assumed)
        };
        cx.ask(Prompt::new("Assumptions", message, "", parse), Command::Assume);
    }

    fn row(&self, block: &Imported, place: usize) -> Vec<Text> {
        if let Some(line) = place.checked_sub(1).map(|place| &block.account.lines[place]) {
            return vec![
                Text::plain(format!("  {}", printable(&line.name))),
                entry::verdict(line.verdict),
            ];
        }
        let summary = match block.account.names(Verdict::LeftOut).count() {
            0 => Text::badge(Tone::Good, Icon::Star, "complete"),
            count => Text::new(Tone::Warning, format!("{count} left out")),
        };
        vec![Text::new(Tone::Strong, block.member.name()), summary]
    }

    fn card(&self, block: &Imported) -> Card {
        if let Some(place) = self.selected.checked_sub(1) {
            return entry::card(&block.account.lines[place]);
        }
        let mut card = member_card(&block.member, &self.content);
        let notes =
            block.account.notes.iter().map(|note| Text::new(Tone::Warning, printable(note)));
        card.lines.splice(0..0, notes);
        card
    }
}

impl Screen for Pasted {
    type Command = Command;
    /// The entry to select in the roster.
    type Output = Option<EntryId>;

    fn bindings(&self) -> Vec<Binding<Command>> {
        if self.blocks.is_empty() {
            return Vec::new();
        }
        let mut bindings = vec![
            bind(Key::Enter, "save", "Put all that was pasted in the roster", Command::Save),
            letter('m', "mend", "Finish this entry's move or rule by hand", Command::Mend),
            letter(
                'a',
                "assumptions",
                "Change what is assumed of the battle",
                Command::AskToAssume,
            ),
            letter('e', "edit", "Change this one, and save it", Command::Edit),
            Step::binding("move", Command::Move),
        ];
        let turns =
            [(Key::Left, Command::Turn(Step::Previous)), (Key::Right, Command::Turn(Step::Next))];
        bindings.extend(
            (self.blocks.len() > 1).then(|| bind_all(turns, "block", "Review another block")),
        );
        bindings
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        match command {
            Command::Move(step) => self.selected = step.from(self.selected, self.lines().len() + 1),
            Command::Turn(step) => {
                (self.shown, self.selected) = (step.around(self.shown, self.blocks.len()), 0)
            }
            Command::Save => {
                let members = self.blocks.iter().map(|block| block.member.clone());
                cx.store(FileTask::AddMembers(members.zip(self.readings.clone()).collect()));
            }
            Command::Edit => {
                let kept = Kept::unsaved(self.blocks[self.shown].member.clone());
                edit_member(cx, &self.content, kept, |kept| Command::Edited(kept.id));
            }
            Command::Edited(id) => {
                self.blocks.remove(self.shown);
                self.readings.remove(self.shown);
                (self.shown, self.selected) = (0, 0);
                if self.blocks.is_empty() {
                    cx.finish(id);
                }
            }
            Command::Mend => self.mend(cx),
            Command::Mended(member) => match member.check() {
                Ok(()) => self.blocks[self.shown].mend(self.selected - 1, *member),
                Err(fault) => cx.warn(fault.to_string()),
            },
            Command::AskToAssume => self.ask_to_assume(cx),
            Command::Assume(assumed) => {
                self.assumed = assumed;
                self.read_again(cx);
            }
        }
    }

    fn open(&mut self, cx: &mut Context<'_, Self>) {
        cx.store(FileTask::ListRoster);
    }

    fn pasted(&mut self, text: &str, _: &mut Context<'_, Self>) {
        self.text = text.into();
        self.read();
    }

    /// Some of a paste may have been saved, which the roster must then list.
    fn back(&mut self, cx: &mut Context<'_, Self>) {
        cx.finish(None);
    }

    fn receive(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::Roster(listing) => {
                self.roster = listing.items.into_iter().map(|entry| entry.member).collect();
                if self.is_roster_asked {
                    self.read_again(cx);
                }
            }
            Reply::MembersAdded(added) if added.taken.is_empty() => {
                cx.inform(format!(
                    "Saved {} in the roster.",
                    counted(
                        self.blocks.len() as u64,
                        import::noun(self.blocks.iter().map(|it| &it.member))
                    )
                ));
                cx.finish(added.last);
            }
            Reply::MembersAdded(added) => {
                let all = self.blocks.drain(..).zip(self.readings.drain(..));
                let is_taken =
                    |block: &Imported| added.taken.iter().any(|name| name == block.member.name());
                (self.blocks, self.readings) = all.filter(|it| is_taken(&it.0)).unzip();
                (self.shown, self.selected) = (0, 0);
                cx.warn(format!(
                    "The roster has {} already. Press e to rename this one.",
                    added.taken[0]
                ));
            }
            Reply::Failed(error) => cx.warn(error),
            _ => {}
        }
    }

    fn show(&self) -> Layer {
        let block = self.blocks.get(self.shown);
        let rows = block.map_or(0, |block| block.account.lines.len() + 1);
        let list = List::new(rows, self.selected, |place| {
            block.map(|it| self.row(it, place)).unwrap_or_default()
        })
        .titled("What was read")
        .headed(&["Name", "In a battle"], &[Align::Left, Align::Left])
        .or_else_say("Paste a stat block here: text, Markdown, JSON, YAML or XML.");
        let view = BrowserView {
            filter: None,
            list,
            detail: block.map(|block| self.card(block)).unwrap_or_default(),
            odds: None,
            problems: self.problems.iter().map(Text::plain).collect(),
        };
        let status = block
            .map(|_| Text::muted(format!("block {} of {}", self.shown + 1, self.blocks.len())));
        Layer::Page(page("Import", status.unwrap_or_default(), Body::Browser(view)))
    }
}
