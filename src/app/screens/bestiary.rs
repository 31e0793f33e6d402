//! The families of creatures, with one of each rolled.

use std::sync::Arc;

use super::monsters::Monsters;
use super::purpose::Purpose;
use crate::app::binding::{Binding, Step, bind, letter};
use crate::app::context::Context;
use crate::app::describe::page;
use crate::app::errand::{FileTask, Reply};
use crate::app::form::{Kept, edit_member};
use crate::app::key::Key;
use crate::app::log::{Scroll, log_line};
use crate::app::screen::{Layer, Screen};
use crate::art;
use crate::domain::classic::class::Blow;
use crate::domain::model::content::Content;
use crate::domain::model::creature::{Creature, CreatureSpec, Family};
use crate::narration::strength_in_words;
use crate::narration::{creature_title, defence, trait_notes};
use crate::view::{BestiaryView, Body, Card, Gauge, Icon, List, LogLine, Text, Tone};

pub struct Bestiary {
    purpose: Purpose,
    content: Arc<Content>,
    /// One for each family.
    creatures: Vec<Creature>,
    selected: usize,
    log: Vec<LogLine>,
}

pub enum Command {
    Move(Step),
    Reroll,
    RollAll,
    Attack,
    Edit,
    Edited(Box<Kept>),
    Keep,
    Pick,
    PickFamily,
    Monsters,
}

impl Bestiary {
    pub(super) fn new(purpose: Purpose, content: Arc<Content>) -> Self {
        Self { purpose, content, creatures: Vec::new(), selected: 0, log: Vec::new() }
    }

    fn family(&self) -> &Family {
        &self.content.families[self.selected]
    }

    fn creature(&self) -> &Creature {
        &self.creatures[self.selected]
    }

    fn note(&mut self, tone: Tone, icon: Icon, words: Text) {
        let name = Text::new(Tone::Foes, creature_title(self.creature()));
        self.log.push(log_line("", Some((tone, icon)), name.append(words)));
    }

    fn attack(&mut self, cx: &mut Context<'_, Self>) {
        let attack = self.creature().attack(cx.roller());
        let (icon, how) = match self.creature().weapon().filter(|_| attack.weapon_used) {
            Some(weapon) => (Icon::Raised, format!(" swings its {} for ", weapon.name())),
            None => (Icon::Hit, " strikes unarmed for ".into()),
        };
        self.note(
            Tone::Bad,
            icon,
            Text::plain(how).then(Tone::Accent, attack.damage).then(Tone::Plain, "."),
        );
    }

    /// An edited creature is shown under its family, if it still has one of these.
    fn adopt(&mut self, kept: &Kept, cx: &mut Context<'_, Self>) {
        let Some(spec) = kept.member.creature() else { return };
        if let Some(place) = self.content.families.iter().position(|own| Some(own) == spec.family())
        {
            (self.selected, self.creatures[place]) = (place, spec.roll(cx.roller()));
        }
        cx.inform(format!("{} is in the roster.", spec.name()));
    }

    fn family_rules(&self) -> Card {
        let family = self.family();
        let mut lines = vec![Text::muted("Types, and damage")];
        lines.extend(
            (1..).zip(family.types()).map(|(tier, kind)| Text::labelled(&format!("x{tier}"), kind)),
        );
        lines.extend([Text::default(), Text::muted("Weaknesses")]);
        lines.extend(family.weaknesses().map(|weakness| Text::plain(format!("  {weakness}"))));
        lines.extend([
            Text::default(),
            Text::muted("Weapon"),
            Text::plain(format!("  {}", family.weapon())),
        ]);
        Card { title: Text::new(Tone::Strong, family.name()), lines, ..Card::default() }
    }

    fn creature_card(&self) -> Card {
        let creature = self.creature();
        let mut title = Text::new(Tone::Foes, creature_title(creature));
        if creature.is_boss() {
            title = title.and(Text::badge(Tone::Warning, Icon::Star, "boss"));
        }
        let mut lines = vec![title];
        if let Some((stats, weakness)) = creature.stats().zip(creature.weakness()) {
            lines.extend([
                Text::labelled("attack strength", stats.attack_strength),
                Text::labelled("type", format!("x{}", stats.tier())),
                Text::labelled("size", stats.size)
                    .and(Text::muted(format!("avoid {}%", stats.cover()))),
                Text::labelled("weak to", weakness),
            ]);
        }
        let notes =
            defence(creature.traits(), false).into_iter().chain(trait_notes(creature.traits()));
        lines.push(Text::muted(Vec::from_iter(notes).join(", ")));
        Card {
            title: Text::new(Tone::Strong, "Creature"),
            portrait: Some(art::creature(creature)),
            lines,
            gauge: Some(Gauge::full(creature.health())),
            ..Card::default()
        }
    }

    fn weapon_card(&self) -> Card {
        let mut lines = Vec::new();
        if let Some((weapon, stats)) = self.creature().weapon().zip(self.creature().stats()) {
            let blow = |label: &str, blow| {
                let sum = strength_in_words(&stats, blow == Blow::Strong);
                Text::muted(label)
                    .then(Tone::Accent, format!("{:>2}", stats.damage(blow)))
                    .then(Tone::Muted, format!("  ({sum})"))
            };
            lines = vec![
                Text::new(Tone::Strong, weapon.name())
                    .and(Text::labelled("strength", weapon.strength())),
                blow("with it    ", Blow::Strong),
                blow("without it ", Blow::Plain),
            ];
        }
        Card {
            title: Text::new(Tone::Strong, "Weapon"),
            portrait: art::creature_weapon(self.creature()),
            lines,
            ..Card::default()
        }
    }
}

impl Screen for Bestiary {
    type Command = Command;
    type Output = Kept;

    fn bindings(&self) -> Vec<Binding<Command>> {
        let mut bindings = match self.purpose {
            Purpose::Browse(_) => {
                vec![bind(Key::Enter, "keep", "Keep this one in the roster", Command::Keep)]
            }
            Purpose::Pick => vec![
                bind(Key::Enter, "add", "Add this very creature", Command::Pick),
                letter(
                    'f',
                    "add any",
                    "Add one of this family, rolled for each battle",
                    Command::PickFamily,
                ),
            ],
        };
        bindings.extend([
            letter('m', "d20 monsters", "The monsters for a d20 game", Command::Monsters),
            Step::binding("family", Command::Move),
            letter('r', "reroll", "Roll another of this family", Command::Reroll),
            letter('a', "attack", "Try an attack", Command::Attack)
                .also(Key::Char(' '), Command::Attack),
            letter('e', "edit", "Edit this one, and keep it in the roster", Command::Edit),
            letter('R', "roll all", "Roll one of each family anew", Command::RollAll),
        ]);
        bindings
    }

    fn open(&mut self, cx: &mut Context<'_, Self>) {
        let families = self.content.families.iter().cloned();
        self.creatures = families.map(|family| Creature::new(family, cx.roller())).collect();
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        let this_one = Kept::unsaved(self.creature().clone());
        match command {
            Command::Move(step) => self.selected = step.around(self.selected, self.creatures.len()),
            Command::Reroll => {
                self.creatures[self.selected] = Creature::new(self.family().clone(), cx.roller());
            }
            Command::RollAll => self.open(cx),
            Command::Attack => self.attack(cx),
            Command::Edit => {
                edit_member(cx, &self.content, this_one, |kept| Command::Edited(Box::new(kept)))
            }
            Command::Edited(kept) if matches!(self.purpose, Purpose::Pick) => cx.finish(*kept),
            Command::Edited(kept) => self.adopt(&kept, cx),
            Command::Keep => cx.store(FileTask::SaveMember(None, Box::new(this_one.member))),
            Command::Monsters => {
                let monsters = Monsters::new(self.purpose, Arc::clone(&self.content));
                cx.ask(monsters, |kept| Command::Edited(Box::new(kept)));
            }
            Command::Pick => cx.finish(this_one),
            Command::PickFamily => {
                cx.finish(Kept::unsaved(CreatureSpec::new(self.family().clone())))
            }
        }
    }

    fn receive(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::MemberSaved(_) => {
                self.note(Tone::Good, Icon::Star, Text::plain(" is in the roster."))
            }
            Reply::Failed(error) => cx.warn(error),
            _ => {}
        }
    }

    fn show(&self) -> Layer {
        let families = &self.content.families;
        let list = List::new(families.len(), self.selected, |place| {
            vec![Text::plain(families[place].name())]
        });
        let invitation = [log_line("", None, Text::muted("Press a to have it attack."))];
        let lines = if self.log.is_empty() { &invitation[..] } else { &self.log };
        let view = BestiaryView {
            families: list.titled("Families"),
            family_rules: self.family_rules(),
            creature: self.creature_card(),
            weapon: self.weapon_card(),
            log: Scroll::default().view(lines.len(), |places| lines[places].to_vec()),
        };
        Layer::Page(page("Bestiary", Text::default(), Body::Bestiary(view)))
    }
}
