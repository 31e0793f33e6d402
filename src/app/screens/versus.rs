//! Two who are about to fight, and what to do with them.

use std::sync::Arc;

use super::battle::BattleScreen;
use super::setup::Setup;
use super::trial::TrialScreen;
use crate::app::binding::{Binding, Step, bind};
use crate::app::context::{Context, Speaker};
use crate::app::describe::{LiveOdds, member_card, move_names, page, side_tone};
use crate::app::errand::{Job, Lane, Reply};
use crate::app::form::{Kept, sheet_card};
use crate::app::key::Key;
use crate::app::screen::{Layer, Screen};
use crate::domain::battle::Battle;
use crate::domain::chance::Chance;
use crate::domain::model::content::Content;
use crate::domain::model::creature::Creature;
use crate::domain::model::member::Member;
use crate::domain::model::party::name_list;
use crate::domain::model::scenario::{ScenarioBuilder, Side};
use crate::domain::sorting::Order as _;
use crate::domain::text::check_name;
use crate::view::{Body, Card, List, Text, Tone, VersusView};

/// Most rolled creatures are no match for a hero, so several are rolled and one is picked.
const CANDIDATES: usize = 30;
const MONSTER_CANDIDATES: usize = 6;
const GOOD_FIGHT: f64 = 0.6;

pub struct Versus {
    pair: [Kept; 2],
    content: Arc<Content>,
    odds: LiveOdds,
    /// Rolled creatures, each with how far it is from a good fight once that is known.
    candidates: Vec<(Kept, f64)>,
    selected: usize,
}

#[derive(Debug, Clone, Copy)]
pub enum Command {
    Move(Step),
    Watch,
    Play,
    Trial,
    Reroll,
    Setup,
}

fn rolled_creature<S: Speaker>(cx: &mut Context<'_, S>) -> Kept {
    let families = &cx.content().families;
    let family = families[cx.roller().below(families.len() as u32) as usize].clone();
    Kept::unsaved(Creature::new(family, cx.roller()))
}

/// Groups of the bundled monsters that may suit one hero of this level, from the weakest.
fn monsters_for<S: Speaker>(level: u32, cx: &mut Context<'_, S>) -> Vec<Kept> {
    // A lone wizard is a match for about half its level in challenge, and a fighter for all of it.
    let (least, most) = (f64::from(level) * 0.25, f64::from(level) * 1.1);
    let weight = |(one, count): &(&Member, u32)| {
        one.traits().challenge.map_or(0.0, |it| it.number()) * f64::from(*count)
    };
    let groups = Content::monsters().iter().flat_map(|one| (1..=2).map(move |count| (one, count)));
    let mut all = Vec::from_iter(groups.filter(|group| (least..=most).contains(&weight(group))));
    all.order_by(|a, b| weight(a).total_cmp(&weight(b)));
    let bands = all.chunks(all.len().div_ceil(MONSTER_CANDIDATES).max(1));
    let any = |band: &[(&Member, u32)]| {
        let (one, count) = band[cx.roller().below(band.len() as u32) as usize];
        Kept::unsaved(one.clone().times(count))
    };
    bands.map(any).collect()
}

fn candidates<S: Speaker>(hero: &Member, cx: &mut Context<'_, S>) -> Vec<Kept> {
    match hero.level() {
        Some(level) => monsters_for(level, cx),
        None => (0..CANDIDATES).map(|_| rolled_creature(cx)).collect(),
    }
}

fn pairing(party: &Member, foe: &Member) -> ScenarioBuilder {
    let name = format!("{} against {}", party.name(), foe.name());
    let name = if check_name(&name).is_ok() { name } else { "A duel".into() };
    ScenarioBuilder::default()
        .name(name)
        .add(Side::Party, party.clone())
        .add(Side::Foes, foe.clone())
}

impl Versus {
    pub fn between(players: &[Kept]) -> Self {
        let pair = [players[0].clone(), players[1].clone()];
        Self {
            pair,
            content: Arc::default(),
            odds: LiveOdds::default(),
            candidates: Vec::new(),
            selected: 0,
        }
    }

    pub fn against_a_creature<S: Speaker>(challenger: Kept, cx: &mut Context<'_, S>) -> Self {
        let monster = challenger
            .member
            .level()
            .and_then(|level| monsters_for(level, cx).into_iter().nth(MONSTER_CANDIDATES / 2));
        Self::between(&[challenger, monster.unwrap_or_else(|| rolled_creature(cx))])
    }

    fn scenario(&self) -> ScenarioBuilder {
        pairing(&self.pair[0].member, &self.pair[1].member)
    }

    fn roll_candidates(&mut self, cx: &mut Context<'_, Self>) {
        self.candidates =
            candidates(&self.pair[0].member, cx).into_iter().map(|foe| (foe, f64::MAX)).collect();
        let against =
            |(foe, _): &(Kept, f64)| pairing(&self.pair[0].member, &foe.member).build().ok();
        cx.compute(Job::Chances(self.candidates.iter().filter_map(against).collect()));
    }

    fn entries(&self) -> Vec<(char, &'static str, &'static str, Command)> {
        let is_duel = self.pair[1].member.hero().is_some();
        let advice = match self.pair[0].member.level() {
            Some(_) => "you choose each move",
            None => "guard when its weapon is raised",
        };
        let mut entries = if is_duel {
            vec![
                ('w', "Watch the duel", "both play automatically", Command::Watch),
                ('t', "Armor trial", "each takes blows of 1 to 100 until dead", Command::Trial),
                ('p', "Play the duel", "two people at one keyboard", Command::Play),
            ]
        } else {
            vec![
                ('w', "Watch the fight", "you can take over at any turn", Command::Watch),
                ('p', "Play it by hand", advice, Command::Play),
                (
                    'r',
                    "Another creature",
                    "the best match of a few that are rolled",
                    Command::Reroll,
                ),
            ]
        };
        entries.push((
            's',
            "Open in Setup",
            "add to the sides, save, or visit the Lab",
            Command::Setup,
        ));
        entries
    }

    fn card(&self, side: Side) -> Card {
        let member = &self.pair[side as usize].member;
        let card = sheet_card(member, None).unwrap_or_else(|| member_card(member, &self.content));
        Card { title: Text::new(side_tone(side), name_list(std::slice::from_ref(member))), ..card }
    }
}

impl Screen for Versus {
    type Command = Command;
    type Output = ();

    fn bindings(&self) -> Vec<Binding<Command>> {
        let entries = self.entries();
        let choose = bind(
            Key::Enter,
            "choose",
            "Choose; each entry has a letter too",
            entries[self.selected].3,
        );
        let choose =
            entries.iter().fold(choose, |all, entry| all.also(Key::Char(entry.0), entry.3));
        vec![choose, Step::binding("move", Command::Move)]
    }

    fn open(&mut self, cx: &mut Context<'_, Self>) {
        self.content = cx.content();
        match self.pair[1].member.hero() {
            Some(_) => self.odds = LiveOdds::of_draft(&self.scenario(), cx),
            None => self.roll_candidates(cx),
        }
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        // Whoever is on screen when a fight is chosen stays the opponent.
        if !matches!(command, Command::Move(_) | Command::Reroll)
            && !std::mem::take(&mut self.candidates).is_empty()
        {
            self.odds = LiveOdds::of_draft(&self.scenario(), cx);
        }
        match (command, self.scenario().build()) {
            (Command::Move(step), _) => {
                self.selected = step.around(self.selected, self.entries().len())
            }
            (Command::Reroll, _) => self.roll_candidates(cx),
            (Command::Setup, _) => {
                cx.open(Setup::of(self.scenario(), cx.content()).knowing(&self.pair));
            }
            (_, Err(error)) => cx.warn(error),
            (Command::Trial, Ok(_)) => {
                let players = self.pair.iter().filter_map(|kept| kept.member.hero().cloned());
                let trial = TrialScreen::new(players.collect(), cx.fresh_seed(), cx.motion());
                cx.open(trial);
            }
            (Command::Watch | Command::Play, Ok(scenario)) => {
                let screen =
                    BattleScreen::watching(Battle::new(&scenario, cx.fresh_seed()), cx.motion());
                let by_hand = if matches!(command, Command::Play) { &Side::BOTH[..] } else { &[] };
                cx.open(screen.by_hand(by_hand));
            }
        }
    }

    fn receive(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::Odds(odds) => self.odds = LiveOdds::Known(odds),
            Reply::Chance(place, odds) if place < self.candidates.len() => {
                self.candidates[place].1 = (odds.party_wins.chance() - GOOD_FIGHT).abs();
            }
            Reply::Finished(Lane::Chances) => {
                if let Some((foe, _)) = self.candidates.drain(..).min_by(|a, b| a.1.total_cmp(&b.1))
                {
                    self.pair[1] = foe;
                }
                self.odds = LiveOdds::of_draft(&self.scenario(), cx);
            }
            _ => {}
        }
    }

    fn names(&self) -> Vec<(String, String)> {
        self.pair.iter().flat_map(|kept| move_names(&kept.member)).collect()
    }

    fn show(&self) -> Layer {
        let entries = self.entries();
        let menu = List::new(entries.len(), self.selected, |place| {
            let (key, label, note, _) = entries[place];
            vec![Text::plain(label), Text::new(Tone::Accent, key), Text::muted(note)]
        });
        let view = VersusView {
            cards: Side::BOTH.map(|side| self.card(side)),
            odds: self.odds.panel(),
            menu,
        };
        Layer::Page(page(self.scenario().name, Text::default(), Body::Versus(view)))
    }
}
