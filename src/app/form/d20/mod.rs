//! The form of a hero with a level: its choices, each from a list, beside its sheet.

mod card;
mod changes;
mod fields;
mod keys;
mod level_up;
mod options;
mod player;
mod show;

pub use card::{damage_against, sheet_card, usual_ac};
pub use level_up::{can_rise, raise};
pub use player::PlayerSheet;

use self::fields::Field;
use self::options::Entry;
use super::Kept;
use crate::app::binding::{Binding, Step};
use crate::app::context::Context;
use crate::app::dialog::{Menu, Prompt};
use crate::app::editor::{Editor, Typed};
use crate::app::errand::{FileTask, Reply};
use crate::app::screen::{Draft, Layer, Origin, Screen};
use crate::domain::d20::{ChoiceKey, D20Hero, HeroChoices, split_bonus};
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::player::Player;
use crate::domain::text::check_name;

pub struct Builder {
    /// With the hero's own rows, which may be from a file long gone.
    content: Content,
    start: Kept,
    /// False while it is a step of the player form, which saves the hero.
    saves: bool,
    member: Member,
    focus: Field,
    /// The digits that have just been typed into the focused field.
    digits: u32,
    /// The armor class that it is measured against, and its damage on that.
    ac: u32,
    damage: Option<f64>,
    picking: Option<Picking>,
}

/// The open list of the focused field.
struct Picking {
    entries: Vec<Entry>,
    selected: usize,
    filter: Editor,
    /// The hero and its damage once the selected option is taken, or why it cannot be.
    would_be: Option<Result<(Member, Option<f64>), String>>,
}

#[derive(Debug, Clone)]
pub enum Command {
    Move(Step),
    Turn(Step),
    Digit(u32),
    Reset,
    Open,
    Take,
    Enchant,
    Rename(String),
    MoveAc(Step),
    Raise,
    Finish,
    FinishUnsaved,
}

impl Builder {
    pub fn new(content: &Content, start: Kept) -> Self {
        let (member, ac) = (start.member.clone(), usual_ac(&start.member));
        let (content, damage) = (content.with_rows_of(&member), damage_against(&member, ac));
        let (focus, digits, picking) = (Field::Level(0), 0, None);
        Self { content, start, saves: true, member, focus, digits, ac, damage, picking }
    }

    /// One that hands the hero back without saving it.
    pub fn within_a_form(content: &Content, member: Member) -> Self {
        let focus = Field::Listed(ChoiceKey::Subclass);
        Self { saves: false, focus, ..Self::new(content, Kept::unsaved(member)) }
    }

    fn hero(&self) -> Option<(&Player, &D20Hero)> {
        self.member.hero().and_then(|hero| Some((hero, hero.d20()?)))
    }

    fn choices(&self) -> HeroChoices {
        self.member.hero().and_then(Player::choices).unwrap_or_default()
    }

    fn fields(&self) -> Vec<Field> {
        self.hero().map_or(vec![Field::Done], |(_, d20)| fields::fields(d20))
    }

    fn takes_several(&self) -> bool {
        matches!(self.focus, Field::Listed(key) if ![ChoiceKey::Species, ChoiceKey::Armor].contains(&key))
    }

    fn take(&mut self, member: Member) {
        (self.damage, self.member) = (damage_against(&member, self.ac), member);
        if !self.fields().contains(&self.focus) {
            self.focus = Field::Level(0);
        }
    }

    /// The hero with these choices. A new class, level or edition drops those that it rules out.
    fn built(&self, choices: HeroChoices) -> Result<(Member, Vec<String>), String> {
        let built = match self.focus {
            Field::Class(_)
            | Field::Level(_)
            | Field::Edition
            | Field::Listed(ChoiceKey::Subclass | ChoiceKey::Species) => {
                changes::settle(choices, &self.member, &self.content)
            }
            _ => choices.rebuild(&self.member, &self.content).map(|it| (it, Vec::new())),
        };
        built.map_err(|fault| fault.message)
    }

    fn change(&mut self, choices: HeroChoices, cx: &mut Context<'_, Self>) {
        match self.built(choices) {
            Ok((member, dropped)) => {
                self.take(member);
                if !dropped.is_empty() {
                    cx.inform(format!("It can no longer have: {}.", dropped.join(", ")));
                }
            }
            Err(why) => cx.warn(why),
        }
    }

    /// The first of the selected option's choices that can be built, or else the first of all.
    fn selected_choices(&self) -> Option<HeroChoices> {
        let picking = self.picking.as_ref()?;
        let all = &picking.entries.get(picking.selected)?.leads_to;
        let works = |it: &&HeroChoices| all.len() > 1 && it.is_possible(&self.content);
        all.iter().find(works).or(all.first()).cloned()
    }

    /// Lists the options anew, and selects the one that `selected` finds.
    fn list_options(&mut self, filter: Editor, selected: impl FnOnce(&[Entry]) -> usize) {
        let (Some((_, d20)), stated) = (self.hero(), self.choices()) else { return };
        let book = self.content.rulebook(stated.edition);
        let entries = options::entries(self.focus, d20, &stated, &book, filter.text());
        let selected = selected(&entries).min(entries.len().saturating_sub(1));
        self.picking = Some(Picking { entries, selected, filter, would_be: None });
        self.look_ahead();
    }

    fn look_ahead(&mut self) {
        let would_be = self.selected_choices().map(|choices| {
            let (member, _) = self.built(choices)?;
            let damage = damage_against(&member, self.ac);
            Ok((member, damage))
        });
        self.picking.iter_mut().for_each(|picking| picking.would_be.clone_from(&would_be));
    }

    fn open_field(&mut self, cx: &mut Context<'_, Self>) {
        match self.focus {
            Field::Done => self.run(Command::Finish, cx),
            Field::Name => cx.offer(Prompt::new("Name", "Its name:", self.member.name(), |name| {
                let checked = check_name(name.trim()).map_err(|error| format!("A name {error}."));
                checked.map(|()| Command::Rename(name.trim().into()))
            })),
            Field::Class(_) | Field::Listed(_) => {
                let first_chosen =
                    |all: &[Entry]| all.iter().position(|it| it.is_chosen).unwrap_or(0);
                self.list_options(Editor::default(), first_chosen);
            }
            _ => self.run(Command::Move(Step::Next), cx),
        }
    }

    fn take_option(&mut self, cx: &mut Context<'_, Self>) {
        let Some(choices) = self.selected_choices() else { return };
        let (before, takes_several) = (self.member.clone(), self.takes_several());
        self.change(choices, cx);
        let Some(Picking { mut entries, selected, .. }) = self.picking.take() else { return };
        let taken = entries.swap_remove(selected);
        if takes_several || before == self.member && !taken.is_chosen {
            let same =
                |all: &[Entry]| all.iter().position(|it| it.name == taken.name).unwrap_or(selected);
            self.list_options(Editor::default(), same);
        }
    }

    /// Makes the first weapon, or the armor, one step more magical, and from +3 plain again.
    fn enchant(&mut self, cx: &mut Context<'_, Self>) {
        let (Field::Listed(key), Some((_, d20))) = (self.focus, self.hero()) else { return };
        let mut names = fields::names(&d20.sheet.chosen, key).unwrap_or_default();
        let Some(first) = names.first_mut() else { return };
        *first = match split_bonus(first) {
            (3, name) => name.into(),
            (bonus, name) => format!("+{} {name}", bonus + 1),
        };
        let mut choices = self.choices();
        fields::set_names(&mut choices, key, Some(names));
        self.change(choices, cx);
    }
}

impl Screen for Builder {
    type Command = Command;
    type Output = Kept;

    fn bindings(&self) -> Vec<Binding<Command>> {
        self.keys()
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        let (mut choices, earlier) = (self.choices(), std::mem::take(&mut self.digits));
        match command {
            Command::Move(step) => {
                if let Some(picking) = &mut self.picking {
                    picking.selected = step.around(picking.selected, picking.entries.len());
                    return self.look_ahead();
                }
                let fields = self.fields();
                let place = fields.iter().position(|field| *field == self.focus).unwrap_or(0);
                self.focus = fields[step.around(place, fields.len())];
            }
            Command::Turn(step) => {
                changes::turn(self.focus, step, &mut choices, &mut self.member);
                self.change(choices, cx);
            }
            Command::Digit(digit) => {
                let mut numbers = [earlier * 10 + digit, digit].into_iter();
                self.digits = numbers
                    .find(|it| changes::set_number(self.focus, &mut choices, *it))
                    .unwrap_or(0);
                // A first digit is on its way to a number, so it must cost no other choice.
                match choices.rebuild(&self.member, &self.content) {
                    Ok(member) => self.take(member),
                    Err(_) if earlier == 0 && digit <= 2 => {}
                    Err(_) => self.change(choices, cx),
                }
            }
            Command::Reset => {
                changes::reset(self.focus, &mut choices);
                self.change(choices, cx);
            }
            Command::Open => self.open_field(cx),
            Command::Take => self.take_option(cx),
            Command::Enchant => self.enchant(cx),
            Command::Rename(name) => self.change(HeroChoices { name, ..choices }, cx),
            Command::MoveAc(step) => {
                self.ac = (step.from(self.ac as usize, 31) as u32).max(5);
                self.take(self.member.clone());
                self.look_ahead();
            }
            Command::Raise => match raise(std::slice::from_ref(&self.member), &self.content) {
                Ok((risen, news)) => {
                    risen.into_iter().for_each(|member| self.take(member));
                    cx.open(news);
                }
                Err(why) => cx.warn(why),
            },
            Command::Finish if self.saves => {
                cx.store(FileTask::SaveMember(self.start.id.clone(), self.member.clone().into()));
            }
            Command::Finish | Command::FinishUnsaved => {
                cx.finish(Kept::unsaved(self.member.clone()))
            }
        }
    }

    fn back(&mut self, cx: &mut Context<'_, Self>) {
        match self.picking.take() {
            Some(_) => {}
            None if self.saves => cx.leave(),
            None => self.run(Command::Finish, cx),
        }
    }

    fn receive(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::MemberSaved(id) => {
                cx.inform("Saved in the roster.");
                cx.finish(Kept { member: self.member.clone(), id: Some(id) });
            }
            Reply::Failed(error) => {
                cx.offer(Menu::not_saved(error, Command::Finish, Command::FinishUnsaved))
            }
            _ => {}
        }
    }

    fn is_typing(&self) -> bool {
        self.picking.is_some()
    }

    fn typed(&mut self, typed: Typed<'_>, _: &mut Context<'_, Self>) {
        let Some(picking) = &mut self.picking else { return };
        if picking.filter.take(typed) {
            let filter = picking.filter.clone();
            self.list_options(filter, |_| 0);
        }
    }

    fn names(&self) -> Vec<(String, String)> {
        let features = self.hero().into_iter().flat_map(|(_, d20)| &d20.sheet.features);
        features.map(|line| (line.name.clone(), line.about.clone())).collect()
    }

    fn show(&self) -> Layer {
        Layer::Page(self.page())
    }

    fn draft(&self) -> Option<Draft> {
        let origin = match self.saves {
            true => Origin::Member(self.start.member.clone().into(), self.start.id.clone()),
            false => Origin::NeverShelved,
        };
        let name = String::from_iter(self.member.name().chars().take(24));
        Some(Draft {
            origin,
            unsaved: (self.member != self.start.member).then(|| format!("hero \"{name}\"")),
        })
    }
}
