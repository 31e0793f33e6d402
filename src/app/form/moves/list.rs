//! A combatant's moves, in the order that automatic play tries them.

use std::slice::{from_mut, from_ref};

use super::move_sheet::MoveSheet;
use super::picker::{MovePicker, Picked};
use super::repertoire::{self, conditions, free_name, listed, share_conditions};
use super::sets::{set_menu, sets_for};
use crate::app::binding::{Binding, letter};
use crate::app::context::Context;
use crate::app::describe::{attack_dice, full_move_card, move_list, move_names};
use crate::app::dialog::Prompt;
use crate::app::form::field_walk::whole;
use crate::app::form::known::Known;
use crate::app::form::list_editor::Command::Own;
use crate::app::form::list_editor::{Items, ListEditor, Start};
use crate::app::form::screen::Form;
use crate::domain::model::content::Content;
use crate::domain::model::fault::MemberFault;
use crate::domain::model::member::Member;
use crate::domain::model::moves::{BasicMove, MoveKind, MoveSpec, PoolPoints, limits};
use crate::domain::model::traits::Traits;
use crate::domain::schema::keys::TRAITS;
use crate::domain::schema::shape::Naming;
use crate::narration::explain::MoveText;
use crate::view::{BrowserView, Card, Icon, List, Text, Tone};

/// Hands back the member with its moves and pools as they then are.
pub type MoveList = ListEditor<Moves>;

pub struct Moves {
    content: Content,
}

pub enum Command {
    Pick,
    Picked(Picked),
    Add(Box<MoveSpec>),
    Replace(Box<MoveSpec>),
    OfferSets,
    TakeSet(Box<Member>),
    AskForPools,
    SetPools(Vec<PoolPoints>),
    AddPool(PoolPoints),
}

impl MoveList {
    pub fn new(content: &Content, member: Member) -> Self {
        Self::of(Moves { content: content.clone() }, member)
    }

    fn change_moves(&mut self, edit: impl FnOnce(&mut Member, &mut usize)) {
        self.change(|member, selected| {
            let before = member.clone();
            edit(member, selected);
            // Basic moves that are as they were stay unlisted.
            if member.moves() == before.moves() {
                member.traits_mut().moves.clone_from(&before.traits().moves);
            }
        });
    }

    fn form(&self, start: MoveSpec, place: Option<usize>) -> Form<MoveSheet> {
        Form::new(MoveSheet { start, known: Known::new(&self.items.content, &self.holder, place) })
    }

    /// Opens the form of a further move that starts as `start`, under a name that is free.
    fn make(&self, mut start: MoveSpec, cx: &mut Context<'_, Self>) {
        start.name = free_name(&self.holder.moves(), &start.name);
        cx.ask(self.form(start, None), |spec| Own(Command::Add(spec.into())));
    }

    fn ask_for_a_missing_pool(&self, cx: &mut Context<'_, Self>) {
        let Some((pool, least)) = repertoire::missing_pool(&self.holder) else { return };
        let question = format!("The points that {} has of {pool}:", self.holder.name());
        cx.offer(Prompt::new("A pool", question, least.max(3), move |text| {
            let points = whole(text, &limits::POINTS).map_err(|rule| format!("It {rule}."))?;
            Ok(Own(Command::AddPool(PoolPoints { pool: pool.clone(), points })))
        }));
    }

    /// The list, and the card of the selected move, each with what is wrong or doubtful.
    fn list_and_card(&self) -> (List, Card) {
        let (moves, attack) = (self.holder.moves(), attack_dice(&self.holder));
        let text = |place: usize| MoveText::new(&moves[place], &moves).attacking_with(attack);
        let mut list = move_list(moves.len(), self.selected, text);
        let mut card = moves
            .get(self.selected)
            .map(|_| full_move_card(text(self.selected)))
            .unwrap_or_default();
        let slips = self.holder.likely_slips().into_iter();
        let slips = slips.filter_map(|doubt| Some((doubt.place?, Tone::Warning, doubt.message)));
        // Potions are a matter for its form.
        let slips = slips.filter(|(at, ..)| moves[*at].kind != MoveKind::Basic(BasicMove::Drink));
        // What is wrong with its other fields is said in its form.
        let fault = match self.holder.check() {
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

impl Items for Moves {
    type Holder = Member;
    type Command = Command;
    const PLURAL: &str = "moves";
    const MOST: usize = limits::MOVES;

    fn holder_name<'a>(&'a self, member: &'a Member) -> &'a str {
        member.name()
    }

    fn count(member: &Member) -> usize {
        member.moves().len()
    }

    fn swap(member: &mut Member, one: usize, other: usize) {
        listed(member).swap(one, other);
    }

    fn remove(member: &mut Member, place: usize) -> Result<String, String> {
        let moves = member.moves().into_owned();
        if let Some(other) = repertoire::needing(&moves, place) {
            return Err(format!("{} is a step of {}.", moves[place].name, other.name));
        }
        repertoire::remove(member, place);
        Ok(moves[place].name.clone())
    }

    fn open_form(list: &MoveList, start: Start, cx: &mut Context<'_, MoveList>) {
        match (start, list.holder.moves().get(list.selected).cloned()) {
            (Start::Blank, _) | (_, None) => list.make(blank(""), cx),
            (Start::CopyOfSelected, Some(spec)) if matches!(spec.kind, MoveKind::Basic(_)) => {
                cx.warn("A basic move is listed only once.");
            }
            (Start::CopyOfSelected, Some(spec)) => list.make(spec, cx),
            (Start::Selected, Some(spec)) => {
                cx.ask(list.form(spec, Some(list.selected)), |it| Own(Command::Replace(it.into())));
            }
        }
    }

    fn bindings() -> [Vec<Binding<Command>>; 2] {
        let last = vec![
            letter('s', "set", "Take a ready set of moves in place of these", Command::OfferSets),
            letter('p', "pools", "Set the pools of points that moves spend", Command::AskForPools),
        ];
        [vec![letter('a', "add", "Add one of the known moves", Command::Pick)], last]
    }

    fn run(list: &mut MoveList, command: Command, cx: &mut Context<'_, MoveList>) {
        let (content, member) = (&list.items.content, &list.holder);
        match command {
            Command::Pick if !list.has_room(cx) => {}
            Command::Pick => {
                cx.ask(MovePicker::new(content, member.clone()), |it| Own(Command::Picked(it)));
            }
            Command::Picked(Picked::ToMake(name)) => list.make(blank(&name), cx),
            Command::Picked(Picked::Known(mut spec)) => {
                share_conditions(from_mut(&mut spec), &member.moves());
                Self::run(list, Command::Add(spec), cx);
            }
            Command::Add(spec) => {
                list.change_moves(|member, selected| {
                    share_conditions(listed(member), from_ref(&spec));
                    *selected = repertoire::add(member, *spec);
                });
                list.ask_for_a_missing_pool(cx);
            }
            Command::Replace(new) => {
                list.change_moves(|member, &mut place| {
                    if conditions(from_ref(&new)) != conditions(&member.moves()[place..=place]) {
                        share_conditions(listed(member), from_ref(&new));
                    }
                    repertoire::replace(member, place, *new);
                });
                list.ask_for_a_missing_pool(cx);
            }
            Command::OfferSets if sets_for(content, member).is_empty() => {
                cx.inform("No set of moves suits it.");
            }
            Command::OfferSets => cx.ask(set_menu(content, member), |it| Own(Command::TakeSet(it))),
            Command::TakeSet(other) => list.change_moves(|member, _| *member = *other),
            Command::AskForPools => {
                let (help, old) = ("Names and sizes, such as slots 3, ki 2:", member.traits());
                cx.offer(Prompt::new("Pools", help, TRAITS.text(old, "pools"), |text| {
                    let mut read = Traits::default();
                    let set = TRAITS.set_text(&mut read, "pools", text, &Known::default());
                    set.map_err(|flaw| format!("Not yet: {}.", flaw.cause))?;
                    Ok(Own(Command::SetPools(read.pools)))
                }));
            }
            Command::SetPools(pools) => list.change(|member, _| member.traits_mut().pools = pools),
            // It belongs to the change that asked for it, and is undone with that.
            Command::AddPool(pool) => {
                list.holder.traits_mut().pools.push(pool);
                list.ask_for_a_missing_pool(cx);
            }
        }
    }

    fn view(editor: &MoveList) -> (Text, BrowserView) {
        let (list, detail) = editor.list_and_card();
        let list = list
            .titled("In the order that automatic play tries")
            .or_else_say("None yet. Press a to add a known move, or n to make one.");
        let status = match TRAITS.text(editor.holder.traits(), "pools") {
            pools if pools.is_empty() => Text::default(),
            pools => Text::labelled("pools", pools),
        };
        (status, BrowserView { list, detail, ..BrowserView::default() })
    }

    fn names(member: &Member) -> Vec<(String, String)> {
        move_names(member)
    }
}
