//! A night's quarries, and a win's rewards.

use super::HuntScreen;
use crate::app::describe::{chance_meter, page};
use crate::art::{self, Item};
use crate::domain::class::Blow;
use crate::domain::hunt::{Boon, Quarry, Rank, Reward, Stage};
use crate::domain::text::counted;
use crate::narration::hunt::{effect, menace, omen};
use crate::narration::{creature_title, trait_notes};
use crate::view::{Body, Card, CrossroadsView, Gauge, Icon, Page, Text, Tone};

pub const GLOSSARY: [(&str, &str); 13] = [
    ("win", "Your chance if left to automatic play; you can do better"),
    ("hurts", "The mean damage that you take, up to your death"),
    ("hits 6/18", "Without its weapon or with it, before your soak"),
    ("next night", "Your chance against its easiest quarry"),
    ("bounty", "What slaying it adds to the score"),
    ("charm", "Doubles your damage to whatever is weak to it"),
    ("Rest", "Heals; half of what is to spare raises the maximum"),
    ("Vigor", "Adds to hit points and to their maximum"),
    ("Repair", "Adds durability; new armor also has more cover"),
    ("cover, dodge", "Percent of attacks avoided; cover needs durability"),
    ("critical", "Percent of blows that are doubled"),
    ("actions", "Attacks in a row; one guard covers them all"),
    ("soak", "Comes off each blow, after a guard has halved it"),
];

fn reward_item(reward: &Reward) -> Item {
    match reward {
        Reward::Boon(Boon::Rest, _) => Item::Campfire,
        Reward::Boon(Boon::Repair, _) => Item::Anvil,
        Reward::Boon(Boon::Potions, _) => Item::Potion,
        Reward::Boon(Boon::HitPoints, _) => Item::Heart,
        Reward::Boon(Boon::Damage, _) => Item::Sword,
        Reward::Boon(Boon::Critical, _) => Item::Spell,
        Reward::Boon(Boon::Accuracy, _) => Item::Bow,
        Reward::Boon(Boon::Dodge, _) => Item::Boot,
        Reward::Boon(Boon::Soak, _) | Reward::Armor(_) => Item::Breastplate,
        Reward::Charm(_) => Item::Charm,
    }
}

impl HuntScreen {
    pub(super) fn night_page(&self) -> Page {
        let hunt = &self.hunt;
        let (question, mut options): (_, Vec<Card>) = match hunt.stage() {
            Stage::ChoosingReward => (
                "Take one reward.",
                hunt.rewards()
                    .into_iter()
                    .enumerate()
                    .map(|(place, reward)| self.reward_card(place, reward))
                    .collect(),
            ),
            _ => {
                let cards = hunt
                    .quarries()
                    .iter()
                    .enumerate()
                    .map(|(place, quarry)| self.quarry_card(place, quarry));
                let is_last = hunt.night() == hunt.trail().nights.len();
                (if is_last { "The last night." } else { "Choose your quarry." }, cards.collect())
            }
        };
        options.get_mut(self.selected).into_iter().for_each(|card| card.focused = true);
        let view = CrossroadsView {
            hero: self.hero_card(),
            omen: self.omen_card(),
            question: Text::new(Tone::Strong, question)
                .then(Tone::Muted, " Chances are for automatic play; exact, or sampled with ±."),
            options,
        };
        let mut page = page("The Hunt", self.status(), Body::Crossroads(Box::new(view)));
        page.title = page.title.and(self.moons());
        page
    }

    pub(super) fn status(&self) -> Text {
        let coached = if self.hunt.was_coached() { "coached" } else { "" };
        let score = Text::labelled("score", self.hunt.score().total());
        score.and(Text::muted(coached)).and(Text::muted(format!("seed {}", self.hunt.trail().seed)))
    }

    /// The nights gone by and those to come.
    fn moons(&self) -> Text {
        let (tonight, last) = (self.hunt.night(), self.hunt.trail().nights.len());
        (1..=last).fold(Text::new(Tone::Strong, format!("Night {tonight} ")), |text, night| {
            let (tone, icon) = match night {
                _ if night == last => (Tone::Bad, Icon::Star),
                _ if night <= tonight => (Tone::Accent, Icon::Bullet),
                _ => (Tone::Muted, Icon::Ring),
            };
            text.then(Tone::Plain, " ").icon(tone, icon)
        })
    }

    fn hero_card(&self) -> Card {
        let hero = self.hunt.hero();
        let (armor, class) = (hero.armor(), hero.fighter().class());
        let blows = match class.spell() {
            Some(spell) => Text::labelled("spell", spell),
            None => Text::labelled(
                "hits",
                format!("{} or {}", hero.dice(Blow::Plain), hero.dice(Blow::Strong)),
            ),
        };
        let potions = Text::badge(Tone::Good, Icon::Potion, counted(hero.potions(), "potion"));
        let charms: Vec<&str> = armor.properties().iter().map(|property| property.name()).collect();
        let lines = vec![
            blows.and(potions),
            match armor.durability() {
                0 => Text::muted(format!("broken {}", armor.kind())),
                _ => {
                    Text::new(Tone::Armor, armor.kind()).and(Text::labelled("cover", armor.cover()))
                }
            },
            trait_notes(hero.traits())
                .into_iter()
                .map(Text::muted)
                .fold(Text::new(Tone::Magic, charms.join(", ")), Text::and),
        ];
        let gauge = Gauge {
            hit_points: hero.hit_points(),
            armor: armor.durability(),
            max_armor: armor.durability().max(self.hunt.outset().armor().durability()),
            ..Gauge::full(hero.max_hit_points())
        };
        let health =
            Text::muted(format!("{}/{} hit points", hero.hit_points(), hero.max_hit_points()));
        let title = Text::new(Tone::Party, hero.name()).and(health);
        Card {
            title,
            portrait: Some(art::hero(hero)),
            lines,
            gauge: Some(gauge),
            ..Card::default()
        }
    }

    fn omen_card(&self) -> Card {
        let lines = omen(&self.hunt).into_iter().zip([Tone::Plain, Tone::Muted]);
        Card {
            title: Text::badge(Tone::Bad, Icon::Star, "The omen"),
            portrait: self
                .hunt
                .trail()
                .boss()
                .and_then(|boss| boss.creatures.first())
                .map(art::creature),
            lines: lines.map(|(words, tone)| Text::new(tone, words)).collect(),
            ..Card::default()
        }
    }

    fn quarry_card(&self, place: usize, quarry: &Quarry) -> Card {
        let hero = self.hunt.hero();
        let tone = match quarry.rank {
            Rank::Lesser => Tone::Good,
            Rank::Fierce => Tone::Warning,
            Rank::Deadly | Rank::Boss => Tone::Bad,
        };
        let odds = self.chances.get(place).and_then(Option::as_ref);
        let chance = odds.map(|odds| &odds.party_wins);
        let toll =
            odds.map(|odds| odds.combatants[1..].iter().map(|foe| foe.damage_dealt).sum::<f64>());

        let mut lines = vec![
            Text::new(tone, quarry.rank.key())
                .then(Tone::Muted, ", win")
                .append(chance_meter(chance, 0)),
            Text::labelled("hurts you for", toll.map_or("…".into(), |toll| format!("~{toll:.0}"))),
        ];
        let title = match &quarry.creatures[..] {
            [loner] => creature_title(loner),
            pack => {
                format!("{} x{}", quarry.family().map_or("", |family| family.name()), pack.len())
            }
        };
        lines.push(Text::new(Tone::Foes, title));
        lines.extend(quarry.creatures.iter().map(|creature| Text::muted(menace(creature))));
        let traits = quarry.creatures.first().map(|creature| trait_notes(creature.traits()));
        lines.extend(traits.into_iter().flatten().map(|note| Text::new(Tone::Warning, note)));
        lines.extend(quarry.weakness().map(|weakness| match hero.armor().has_property(weakness) {
            true => Text::badge(Tone::Magic, Icon::Spell, format!("weak to your {weakness}")),
            false => Text::labelled("weak to", weakness),
        }));
        let rewards = quarry.rewards(hero);
        let bounty = Text::labelled("bounty", quarry.bounty);
        lines.push(if rewards.is_empty() { bounty } else { bounty.then(Tone::Muted, ", one of") });
        lines.extend(rewards.into_iter().map(|reward| self.reward_title(reward)));
        let portrait = quarry.creatures.first().map(art::creature);
        Card { title: Text::new(Tone::Strong, &quarry.title), portrait, lines, ..Card::default() }
    }

    fn reward_title(&self, reward: &Reward) -> Text {
        match reward {
            _ if self.hunt.trail().is_bane(reward) => {
                Text::badge(Tone::Accent, Icon::Star, reward.title())
            }
            Reward::Charm(_) => Text::badge(Tone::Magic, Icon::Spell, reward.title()),
            Reward::Armor(_) => Text::badge(Tone::Armor, Icon::Guard, reward.title()),
            _ if reward.is_recovery() => Text::badge(Tone::Good, Icon::Potion, reward.title()),
            _ => Text::badge(Tone::Warning, Icon::Raised, reward.title()),
        }
    }

    fn reward_card(&self, place: usize, reward: &Reward) -> Card {
        let trial = |label: &str, which: usize| {
            let odds = self.chances.get(2 * place + which).and_then(Option::as_ref);
            Text::muted(label).append(chance_meter(odds.map(|odds| &odds.party_wins), 0))
        };
        let mut lines = vec![Text::plain(effect(&self.hunt, reward))];
        let is_eve_of_the_boss = self.hunt.night() + 1 == self.hunt.trail().nights.len();
        lines.extend((!is_eve_of_the_boss).then(|| trial("next night", 0)));
        lines.push(trial("the boss  ", 1));
        let portrait = Some(art::item(reward_item(reward)));
        Card { title: self.reward_title(reward), portrait, lines, ..Card::default() }
    }
}
