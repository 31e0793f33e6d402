//! A combatant's moves, in the order that automatic play tries them.

use std::slice::{from_mut, from_ref};

use super::move_sheet::MoveSheet;
use super::picker::{MovePicker, Picked};
use super::repertoire::{self, conditions, free_name, listed, share_conditions};
use super::sets::{set_menu, sets_for};
use crate::app::binding::{Binding, Step, bind, bind_all, letter};
use crate::app::context::Context;
use crate::app::describe::{attack_dice, full_move_card, move_list, move_names, page};
use crate::app::dialog::Prompt;
use crate::app::form::field_walk::whole;
use crate::app::form::known::Known;
use crate::app::form::screen::Form;
use crate::app::key::Key;
use crate::app::screen::{Draft, Layer, Origin, Screen};
use crate::domain::model::content::Content;
use crate::domain::model::fault::MemberFault;
use crate::domain::model::member::Member;
use crate::domain::model::moves::{BasicMove, MoveKind, MoveSpec, PoolPoints, limits};
use crate::domain::model::traits::Traits;
use crate::domain::schema::keys::TRAITS;
use crate::domain::schema::shape::Naming;
use crate::narration::explain::MoveText;
use crate::view::{Body, BrowserView, Card, Icon, List, Text, Tone};

/// Hands back the member with its moves and pools as they then are. Leaving it keeps the changes.
pub struct MoveList {
    content: Content,
    member: Member,
    undo: Vec<Member>,
    selected: usize,
}

pub enum Command {
    Move(Step),
    Pick,
    Picked(Picked),
    Make,
    Copy,
    Edit,
    Add(Box<MoveSpec>),
    Replace(Box<MoveSpec>),
    Remove,
    Shift(Step),
    OfferSets,
    TakeSet(Box<Member>),
    AskForPools,
    SetPools(Vec<PoolPoints>),
    AddPool(PoolPoints),
    Undo,
    Done,
}

impl MoveList {
    pub fn new(content: &Content, member: Member) -> Self {
        Self { content: content.clone(), member, undo: Vec::new(), selected: 0 }
    }

    fn change(&mut self, edit: impl FnOnce(&mut Member, &mut usize)) {
        let before = self.member.clone();
        edit(&mut self.member, &mut self.selected);
        // Basic moves that are as they were stay unlisted.
        if self.member.moves() == before.moves() {
            self.member.traits_mut().moves.clone_from(&before.traits().moves);
        }
        self.undo.extend((self.member != before).then_some(before));
        self.keep_selection();
    }

    fn keep_selection(&mut self) {
        self.selected = self.selected.min(self.member.moves().len().saturating_sub(1));
    }

    fn form(&self, start: MoveSpec, place: Option<usize>) -> Form<MoveSheet> {
        Form::new(MoveSheet { start, known: Known::new(&self.content, &self.member, place) })
    }

    /// Opens the form of a further move that starts as `start`, under a name that is free.
    fn make(&self, mut start: MoveSpec, cx: &mut Context<'_, Self>) {
        start.name = free_name(&self.member.moves(), &start.name);
        cx.ask(self.form(start, None), |spec| Command::Add(Box::new(spec)));
    }

    fn ask_for_a_missing_pool(&self, cx: &mut Context<'_, Self>) {
        let Some((pool, least)) = repertoire::missing_pool(&self.member) else { return };
        let question = format!("The points that {} has of {pool}:", self.member.name());
        cx.offer(Prompt::new("A pool", question, least.max(3), move |text| {
            let points = whole(text, &limits::POINTS).map_err(|rule| format!("It {rule}."))?;
            Ok(Command::AddPool(PoolPoints { pool: pool.clone(), points }))
        }));
    }

    fn run_on_a_move(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        let (moves, place) = (self.member.moves().into_owned(), self.selected);
        let Some(spec) = moves.get(place).cloned() else { return };
        match command {
            Command::Edit => {
                cx.ask(self.form(spec, Some(place)), |it| Command::Replace(Box::new(it)))
            }
            Command::Copy if matches!(spec.kind, MoveKind::Basic(_)) => {
                cx.warn("A basic move is listed only once.");
            }
            Command::Copy => self.make(spec, cx),
            Command::Replace(new) => {
                self.change(|member, _| {
                    if conditions(from_ref(&new)) != conditions(from_ref(&spec)) {
                        share_conditions(listed(member), from_ref(&new));
                    }
                    repertoire::replace(member, place, *new);
                });
                self.ask_for_a_missing_pool(cx);
            }
            Command::Remove => match repertoire::needing(&moves, place) {
                Some(other) => cx.warn(format!("{} is a step of {}.", spec.name, other.name)),
                None => {
                    self.change(|member, _| repertoire::remove(member, place));
                    cx.inform(format!("Removed {}. u brings it back.", spec.name));
                }
            },
            Command::Shift(step) => self.change(|member, selected| {
                *selected = step.from(place, moves.len());
                listed(member).swap(place, *selected);
            }),
            _ => {}
        }
    }

    /// The list, and the card of the selected move, each with what is wrong or doubtful.
    fn list_and_card(&self) -> (List, Card) {
        let (moves, attack) = (self.member.moves(), attack_dice(&self.member));
        let text = |place: usize| MoveText::new(&moves[place], &moves).attacking_with(attack);
        let mut list = move_list(moves.len(), self.selected, text);
        let mut card = moves
            .get(self.selected)
            .map(|_| full_move_card(text(self.selected)))
            .unwrap_or_default();
        let slips = self.member.likely_slips().into_iter();
        let slips = slips.filter_map(|doubt| Some((doubt.place?, Tone::Warning, doubt.message)));
        // Potions are a matter for its form.
        let slips = slips.filter(|(at, ..)| moves[*at].kind != MoveKind::Basic(BasicMove::Drink));
        // What is wrong with its other fields is said in its form.
        let fault = match self.member.check() {
            Err(MemberFault::Move { place, flaw, .. }) => {
                Some((place, Tone::Bad, flaw.to_string()))
            }
            _ => None,
        };
        for (place, tone, words) in slips.chain(fault) {
            list.rows[place][0] = Text::badge(tone, Icon::Warning, moves[place].name());
            if place == self.selected {
                card.lines.insert(0, Text::badge(tone, Icon::Warning, words));
            }
        }
        (list, card)
    }
}

fn blank(named: &str) -> MoveSpec {
    MoveSpec::of(Naming::Own.read(named).unwrap_or("Strike".into()), MoveKind::Act(Box::default()))
}

impl Screen for MoveList {
    type Command = Command;
    type Output = Member;

    fn bindings(&self) -> Vec<Binding<Command>> {
        let shifts = [(Key::Char('K'), Step::Previous), (Key::Char('J'), Step::Next)];
        let shifts = shifts.map(|(key, step)| (key, Command::Shift(step)));
        vec![
            letter('a', "add", "Add one of the known moves", Command::Pick),
            letter('n', "new", "Make a move of your own", Command::Make),
            letter('e', "edit", "Edit this move; also Enter", Command::Edit)
                .also(Key::Enter, Command::Edit),
            bind_all(shifts, "reorder", "Move it up or down the list"),
            letter('d', "remove", "Remove this move", Command::Remove)
                .also(Key::Delete, Command::Remove),
            letter('c', "copy", "Make a new move from this one", Command::Copy),
            letter('s', "set", "Take a ready set of moves in place of these", Command::OfferSets),
            letter('p', "pools", "Set the pools of points that moves spend", Command::AskForPools),
            letter('u', "undo", "Undo the last change", Command::Undo),
            bind(
                Key::Ctrl('s'),
                "done",
                "Take these moves back to the form; also Esc",
                Command::Done,
            ),
            Step::binding("move", Command::Move),
        ]
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        let count = self.member.moves().len();
        match command {
            Command::Move(step) => self.selected = step.from(self.selected, count),
            Command::Pick | Command::Make | Command::Copy if count >= limits::MOVES => {
                cx.warn(format!("A combatant may have at most {} moves.", limits::MOVES));
            }
            Command::Pick => {
                cx.ask(MovePicker::new(&self.content, self.member.clone()), Command::Picked)
            }
            Command::Make => self.make(blank(""), cx),
            Command::Picked(Picked::ToMake(name)) => self.make(blank(&name), cx),
            Command::Picked(Picked::Known(mut spec)) => {
                share_conditions(from_mut(&mut spec), &self.member.moves());
                self.run(Command::Add(spec), cx);
            }
            Command::Add(spec) => {
                self.change(|member, selected| {
                    share_conditions(listed(member), from_ref(&spec));
                    *selected = repertoire::add(member, *spec);
                });
                self.ask_for_a_missing_pool(cx);
            }
            Command::OfferSets if sets_for(&self.content, &self.member).is_empty() => {
                cx.inform("No set of moves suits it.");
            }
            Command::OfferSets => cx.ask(set_menu(&self.content, &self.member), Command::TakeSet),
            Command::TakeSet(other) => self.change(|member, _| *member = *other),
            Command::AskForPools => {
                let (help, old) = ("Names and sizes, such as slots 3, ki 2:", self.member.traits());
                cx.offer(Prompt::new("Pools", help, TRAITS.text(old, "pools"), |text| {
                    let mut read = Traits::default();
                    let set = TRAITS.set_text(&mut read, "pools", text, &Known::default());
                    set.map_err(|flaw| format!("Not yet: {}.", flaw.cause))?;
                    Ok(Command::SetPools(read.pools))
                }));
            }
            Command::SetPools(pools) => self.change(|member, _| member.traits_mut().pools = pools),
            // It belongs to the change that asked for it, and is undone with that.
            Command::AddPool(pool) => {
                self.member.traits_mut().pools.push(pool);
                self.ask_for_a_missing_pool(cx);
            }
            Command::Undo => {
                self.undo.pop().into_iter().for_each(|earlier| self.member = earlier);
                self.keep_selection();
            }
            Command::Done => cx.finish(self.member.clone()),
            on_a_move => self.run_on_a_move(on_a_move, cx),
        }
    }

    fn back(&mut self, cx: &mut Context<'_, Self>) {
        self.run(Command::Done, cx);
    }

    fn names(&self) -> Vec<(String, String)> {
        move_names(&self.member)
    }

    fn show(&self) -> Layer {
        let (list, detail) = self.list_and_card();
        let list = list
            .titled("In the order that automatic play tries")
            .or_else_say("None yet. Press a to add a known move, or n to make one.");
        let status = match TRAITS.text(self.member.traits(), "pools") {
            pools if pools.is_empty() => Text::default(),
            pools => Text::labelled("pools", pools),
        };
        let view = BrowserView { filter: None, list, detail, odds: None, problems: Vec::new() };
        Layer::Page(page(
            format!("The moves of {}", self.member.name()),
            status,
            Body::Browser(view),
        ))
    }

    fn draft(&self) -> Option<Draft> {
        let work = format!("the moves of \"{}\"", self.member.name());
        Some(Draft {
            origin: Origin::NeverShelved,
            unsaved: (!self.undo.is_empty()).then_some(work),
        })
    }
}
