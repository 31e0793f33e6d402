//! A hunt as it goes: choose a quarry, fight it, take a reward, and again.

use std::sync::Arc;

use super::quarry::Quarry;
use super::reward::Reward;
use super::rules::{Kit, Rules};
use super::trail::Trail;
use crate::domain::battle::{Battle, Turn};
use crate::domain::engine::Action;
use crate::domain::player::Player;
use crate::domain::scenario::{Scenario, Side};
use crate::domain::text::{NameError, check_name, printable, same_name};

/// What a hunt is waiting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// For [`Hunt::choose`].
    ChoosingQuarry,
    /// For [`Hunt::play`] until the battle is over, and then for [`Hunt::conclude`].
    Fighting,
    /// For [`Hunt::take`].
    ChoosingReward,
    Over(Ending),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    /// The boss is slain.
    Won,
    Died,
    /// The hero lives, but so did the boss until dawn.
    BossEscaped,
}

impl Ending {
    pub const ALL: [Self; 3] = [Self::Won, Self::Died, Self::BossEscaped];

    pub fn key(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Died => "died",
            Self::BossEscaped => "boss escaped",
        }
    }
}

/// Why a hunt cannot begin.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum HuntError {
    #[error("the hero's name {0}")]
    Name(NameError),
    #[error("the Hunt has no starting kit for \"{class}\"; choose from {}", .known.join(", "))]
    NoKit { class: String, known: Vec<String> },
}

/// A night on which a quarry has been chosen.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Night {
    /// The quarry's place in that night's offer.
    pub choice: usize,
    pub quarry: Quarry,
    pub battle: Battle,
    pub reward: Option<Reward>,
}

impl Night {
    /// The side that won. `None` while the battle lasts, and if the quarry escaped at dawn.
    pub fn winner(&self) -> Option<Side> {
        self.battle.outcome()?.winner
    }
}

/// A method that does not fit the stage changes nothing, and gives `false` or `None`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hunt {
    trail: Arc<Trail>,
    outset: Player,
    hero: Player,
    nights: Vec<Night>,
    stage: Stage,
    coached: bool,
}

impl Hunt {
    /// `class` is a name or an alias. Without a `name`, the hero has its kit's.
    pub fn new(
        rules: &Rules,
        name: Option<&str>,
        class: &str,
        seed: u64,
    ) -> Result<Self, HuntError> {
        let kit = rules.kit(class).ok_or_else(|| HuntError::NoKit {
            class: printable(class),
            known: rules.kits.iter().map(Kit::class_name).map(str::to_owned).collect(),
        })?;
        let mut hero = kit.hero.clone();
        if let Some(name) = name {
            check_name(name).map_err(HuntError::Name)?;
            hero.set_name(name.trim());
        }
        let row = kit.hero.fighter().class();
        let called = row.names().find(|name| same_name(name, class)).unwrap_or(row.name());
        hero.set_class_fighting_as(called, row.clone());
        if kit.hero.fighter().has_spell_prepared() {
            hero.prepare_spell();
        }
        Ok(Self::on_trail(Trail::roll(rules, seed), hero))
    }

    /// The eve of the first night of a trail that is already rolled.
    pub fn on_trail(trail: Trail, hero: Player) -> Self {
        let (trail, outset, stage) = (Arc::new(trail), hero.clone(), Stage::ChoosingQuarry);
        Self { trail, outset, hero, nights: Vec::new(), stage, coached: false }
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// The seed, the boss, and every night's offer.
    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    /// The hero as it set out.
    pub fn outset(&self) -> &Player {
        &self.outset
    }

    /// The hero between battles. During one, as it entered.
    pub fn hero(&self) -> &Player {
        &self.hero
    }

    /// Tonight, counted from 1. Once the hunt is over, its last night.
    pub fn night(&self) -> usize {
        self.nights.len() + usize::from(self.stage == Stage::ChoosingQuarry)
    }

    /// Every night on which a quarry was chosen, with tonight's last.
    pub fn nights(&self) -> &[Night] {
        &self.nights
    }

    /// The nights whose battles have been concluded.
    pub fn concluded(&self) -> &[Night] {
        &self.nights[..self.nights.len() - usize::from(self.stage == Stage::Fighting)]
    }

    /// Tonight's quarries, from the easiest up.
    pub fn quarries(&self) -> &[Quarry] {
        self.trail.nights.get(self.night() - 1).map_or(&[], Vec::as_slice)
    }

    /// The hero as it stands against `quarry`, unless the hero is dead.
    pub fn scenario(&self, quarry: &Quarry) -> Option<Scenario> {
        let mut builder = Scenario::builder()
            .name(&quarry.title)
            .round_limit(self.trail.terms.dawn)
            .add(Side::Party, self.hero.clone());
        for creature in &quarry.creatures {
            builder = builder.add(Side::Foes, creature.clone());
        }
        builder.build().ok()
    }

    /// Goes after the quarry at this place in tonight's offer.
    pub fn choose(&mut self, choice: usize) -> bool {
        let quarry = self.quarries().get(choice);
        let battle = quarry.and_then(|it| Some(Battle::new(&self.scenario(it)?, it.seed)));
        battle.is_some_and(|battle| self.resume(choice, battle))
    }

    /// [`Hunt::choose`] with a battle as it was recorded, which must be against that quarry.
    pub fn resume(&mut self, choice: usize, battle: Battle) -> bool {
        let Some(quarry) = self.quarries().get(choice).cloned() else { return false };
        let (cast, hero) = (battle.cast(), battle.cast().combatants()[0].hero());
        let foes = cast.combatants()[1..].iter().map(|foe| foe.creature());
        let fits = self.stage == Stage::ChoosingQuarry
            && cast.lineup().side(Side::Party).count() == 1
            && foes.eq(quarry.creatures.iter().map(Some));
        let Some(hero) = hero.filter(|_| fits) else { return false };
        self.hero = hero.clone();
        self.nights.push(Night { choice, quarry, battle, reward: None });
        self.stage = Stage::Fighting;
        true
    }

    /// Tonight's battle, until it is concluded.
    pub fn battle(&self) -> Option<&Battle> {
        self.nights.get(self.concluded().len()).map(|night| &night.battle)
    }

    /// Plays the next turn of tonight's battle: `choice`, or else automatically.
    pub fn play(&mut self, choice: Option<Action>) -> Option<Turn> {
        self.nights.last_mut()?.battle.play(choice)
    }

    /// Marks the score for good, unless the hunt is already over.
    pub fn note_coach(&mut self) {
        self.coached |= !matches!(self.stage, Stage::Over(_));
    }

    pub fn was_coached(&self) -> bool {
        self.coached
    }

    /// Leaves a battle that is over. A quarry that lasts until dawn escapes with its rewards.
    pub fn conclude(&mut self) -> bool {
        let ended = self.battle().and_then(|battle| battle.outcome().zip(battle.hero(0)));
        let Some((outcome, hero)) = ended else { return false };
        self.hero = hero;
        let is_last = self.nights.len() == self.trail.nights.len();
        self.stage = match (outcome.winner, is_last) {
            (Some(Side::Foes), _) => Stage::Over(Ending::Died),
            (Some(Side::Party), true) => Stage::Over(Ending::Won),
            (None, true) => Stage::Over(Ending::BossEscaped),
            (Some(Side::Party), false) if !self.spoils().is_empty() => Stage::ChoosingReward,
            (_, false) => Stage::ChoosingQuarry,
        };
        true
    }

    fn spoils(&self) -> Vec<&Reward> {
        self.nights.last().map(|night| night.quarry.rewards(&self.hero)).unwrap_or_default()
    }

    /// The rewards to choose from now.
    pub fn rewards(&self) -> Vec<&Reward> {
        if self.stage == Stage::ChoosingReward { self.spoils() } else { Vec::new() }
    }

    /// Takes the reward at this place among [`Hunt::rewards`], and the next night begins.
    pub fn take(&mut self, choice: usize) -> bool {
        let reward = self.rewards().get(choice).copied().cloned();
        reward.is_some_and(|reward| self.receive(reward))
    }

    /// [`Hunt::take`] with a reward as it was recorded, which must be of tonight's hoard.
    pub fn receive(&mut self, reward: Reward) -> bool {
        let fits = self.stage == Stage::ChoosingReward && reward.is_of_use(&self.hero);
        match self.nights.last_mut() {
            Some(night) if fits && night.quarry.hoard.contains(&reward) => {
                self.hero = reward.given_to(&self.hero);
                night.reward = Some(reward);
                self.stage = Stage::ChoosingQuarry;
                true
            }
            _ => false,
        }
    }
}
