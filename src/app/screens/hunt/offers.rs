//! The offers of a stop, as cards.

use std::cmp::Ordering::Equal;

use super::HuntScreen;
use super::party::party_card;
use crate::analysis::Estimate;
use crate::app::describe::chance_meter;
use crate::art::{self, Item};
use crate::domain::hunt::{Boon, Hunt, Named, Offer, Pile, Place, PlaceKind, Reward, Site};
use crate::narration::hunt::{effect, title};
use crate::view::{Body, Card, CrossroadsView, Icon, Portrait, Text, Tone};

/// A change in the chance to win that is worth choosing by.
const TELLING_CHANGE: f64 = 0.05;

const RELICS: [Item; 5] = [Item::Ring, Item::Gem, Item::Candle, Item::Skull, Item::Charm];

pub fn relic_picture(name: &str) -> Portrait {
    let is_named = |item: &&Item| name.contains(&format!("{item:?}"));
    art::item(*RELICS.iter().find(is_named).unwrap_or(&RELICS[name.len() % RELICS.len()]))
}

fn picture(hunt: &Hunt, reward: &Reward) -> Option<Portrait> {
    Some(art::item(match reward {
        Reward::Named(Named::Recruit, name) => {
            return hunt.rules().companion(name).map(|joins| art::hero(&joins.hero));
        }
        Reward::Named(Named::Relic, name) => return Some(relic_picture(name)),
        Reward::Draw(Pile::Of(Named::Recruit)) => Item::Inn,
        Reward::Draw(Pile::Of(Named::Relic)) => Item::Ring,
        Reward::Draw(Pile::Of(Named::Upgrade)) => Item::Sword,
        Reward::Draw(Pile::Of(Named::Wear)) => Item::Breastplate,
        Reward::Named(Named::Learn, _) | Reward::Draw(Pile::Of(Named::Learn)) => Item::Book,
        Reward::Named(Named::Upgrade, _) | Reward::Boon(Boon::Damage, _) => Item::Sword,
        Reward::Heal(_) | Reward::Boon(Boon::Rest, _) => Item::Campfire,
        Reward::Boon(Boon::Repair, _) => Item::Anvil,
        Reward::Boon(Boon::Potions, _) => Item::Potion,
        Reward::Boon(Boon::HitPoints, _) => Item::Heart,
        Reward::Boon(Boon::Critical, _) => Item::Spell,
        Reward::Boon(Boon::Accuracy, _) => Item::Bow,
        Reward::Boon(Boon::Dodge, _) => Item::Boot,
        Reward::Boon(Boon::Soak, _) | Reward::Plating(_) | Reward::Named(Named::Wear, _) => {
            Item::Breastplate
        }
        Reward::Charm(_) | Reward::Draw(Pile::Bane | Pile::Charm) => Item::Charm,
        Reward::Treasure(_) => Item::Gem,
        _ => return None,
    }))
}

pub fn reward_title(hunt: &Hunt, reward: &Reward) -> Text {
    let is_curse = |name| hunt.rules().relic(name).is_some_and(|relic| relic.is_curse);
    let (tone, icon) = match reward {
        _ if hunt.trail().is_bane(reward) => (Tone::Accent, Icon::Star),
        Reward::Named(Named::Relic, name) if is_curse(name) => (Tone::Bad, Icon::Death),
        Reward::Toll(..) => (Tone::Bad, Icon::Hit),
        Reward::Named(named, _) | Reward::Draw(Pile::Of(named)) => match named {
            Named::Learn => (Tone::Party, Icon::Prepare),
            Named::Upgrade => (Tone::Warning, Icon::Raised),
            Named::Relic => (Tone::Magic, Icon::Spell),
            Named::Recruit => (Tone::Party, Icon::Bullet),
            Named::Wear => (Tone::Armor, Icon::Guard),
            Named::Forget | Named::GiveRelic | Named::Dismiss => (Tone::Bad, Icon::Hit),
        },
        Reward::Charm(_) | Reward::Draw(_) => (Tone::Magic, Icon::Spell),
        Reward::Plating(_) | Reward::Boon(Boon::Repair, _) => (Tone::Armor, Icon::Guard),
        Reward::Heal(_) | Reward::Boon(Boon::Rest | Boon::Potions | Boon::HitPoints, _) => {
            (Tone::Good, Icon::Potion)
        }
        Reward::Boon(..) | Reward::Treasure(_) => (Tone::Warning, Icon::Raised),
    };
    Text::badge(tone, icon, title(reward))
}

pub fn offer_card(hunt: &Hunt, offer: &Offer) -> Card {
    let is_alone = offer.rewards.len() == 1;
    let told = |reward: &Reward| {
        // What new armor replaces is never left unsaid, since charms go with it.
        let is_whole = is_alone || matches!(reward, Reward::Named(Named::Wear, _));
        let lines =
            effect(hunt, offer, reward).into_iter().take(if is_whole { usize::MAX } else { 1 });
        let tone = |place| if place == 0 && is_alone { Tone::Plain } else { Tone::Muted };
        let lines = lines.enumerate().map(move |(place, line)| Text::new(tone(place), line));
        [reward_title(hunt, reward)].into_iter().chain(lines)
    };
    let mut lines = offer.rewards.iter().flat_map(told);
    Card {
        title: match offer.label.as_str() {
            "" => lines.next().unwrap_or_default(),
            label => Text::new(Tone::Strong, label),
        },
        portrait: offer.rewards.iter().rev().find_map(|reward| picture(hunt, reward)),
        lines: lines.collect(),
        ..Card::default()
    }
}

fn walking_on() -> Card {
    Card {
        title: Text::new(Tone::Strong, "Walk on"),
        portrait: Some(art::item(Item::Signpost)),
        lines: vec![Text::muted("Pay nothing, and take nothing.")],
        ..Card::default()
    }
}

/// What a place is, and at an inn the catch.
pub fn about_place(hunt: &Hunt, place: &Place) -> Text {
    match place.kind {
        PlaceKind::Inn => {
            let catch = hunt.rules().terms.health_per_companion;
            Text::plain(format!("{} ", place.about))
                .then(Tone::Muted, format!("Foes gain {catch}% hit points for each companion."))
        }
        _ => Text::plain(&place.about),
    }
}

fn place_card(hunt: &Hunt, place: &Place) -> Card {
    let item = match place.kind {
        PlaceKind::Camp => Item::Campfire,
        PlaceKind::Smith => Item::Anvil,
        PlaceKind::Inn => Item::Inn,
        PlaceKind::Event => Item::Signpost,
    };
    Card {
        title: Text::new(Tone::Accent, &place.title),
        portrait: Some(art::item(item)),
        lines: vec![about_place(hunt, place)],
        ..Card::default()
    }
}

/// The hardest quarry against which an offer makes a difference, or else the hardest of all.
/// `chances` has a row of `quarries` with no offer, and then a row for each offer.
fn telling_quarry(chances: &[Option<f64>], quarries: usize) -> usize {
    let rank = |&place: &usize| {
        let mut column = chances.iter().skip(place).step_by(quarries);
        let without = column.next().copied().flatten().unwrap_or(1.0);
        (!column.flatten().any(|with| (with - without).abs() >= TELLING_CHANGE), without)
    };
    (0..quarries).min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(Equal)).unwrap_or(0)
}

impl HuntScreen {
    /// What can be chosen. Walking on has a card where there is room for one.
    pub(super) fn choices(&self) -> Vec<Offer> {
        let mut offers = self.hunt.offers();
        offers.extend((offers.len() < 3).then(Offer::default));
        offers
    }

    pub(super) fn offers_body(&self) -> Body {
        let card = |(place, offer): (usize, &Offer)| {
            let mut card =
                if offer.rewards.is_empty() { walking_on() } else { offer_card(&self.hunt, offer) };
            card.lines.splice(0..0, self.with_offer(place + 1));
            Card { focused: place == self.selected, ..card }
        };
        let against = self.next_quarries().get(self.telling_quarry()).map(|quarry| {
            Text::muted(format!(" Your chance on auto against {}:", quarry.title))
                .append(chance_meter(self.chance_with(0), 0))
        });
        Body::Crossroads(Box::new(CrossroadsView {
            hero: party_card(&self.hunt),
            omen: self.stop_card(),
            question: Text::new(Tone::Strong, "Take one.").append(against.unwrap_or_default()),
            options: self.choices().iter().enumerate().map(card).collect(),
        }))
    }

    fn with_offer(&self, place: usize) -> Option<Text> {
        self.next_quarries().first()?;
        Some(Text::muted("with this").append(chance_meter(self.chance_with(place), 0)))
    }

    /// Its place among the next quarries.
    fn telling_quarry(&self) -> usize {
        let chances =
            Vec::from_iter(self.chances.iter().map(|it| it.as_ref().map(Estimate::chance)));
        telling_quarry(&chances, self.next_quarries().len())
    }

    /// Against that quarry: with no offer at 0, and then with each.
    fn chance_with(&self, offer: usize) -> Option<&Estimate> {
        self.chance(offer * self.next_quarries().len() + self.telling_quarry())
    }

    fn stop_card(&self) -> Card {
        let Some((stop, visit)) = self.hunt.visits().last() else { return Card::default() };
        let quarry = match &stop.site {
            Site::Place(place) => return place_card(&self.hunt, place),
            Site::Quarry(quarry) => quarry,
        };
        let mend = self.hunt.party().mend(self.hunt.rules());
        let lost = visit
            .lost
            .iter()
            .map(|name| Text::badge(Tone::Bad, Icon::Death, format!("{name} is dead")));
        let mut lines = Vec::from_iter(lost);
        let night = Text::labelled("night survived", self.hunt.rules().terms.points_per_night);
        lines.push(Text::labelled("bounty", quarry.bounty).and(night));
        lines.extend((mend > 0).then(|| Text::muted(format!("By morning all mend {mend}%."))));
        Card {
            title: Text::new(Tone::Good, format!("Slain: {}", quarry.title)),
            portrait: quarry.creatures.first().map(art::creature),
            lines,
            ..Card::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::telling_quarry;

    #[test]
    fn offers_are_weighed_against_the_hardest_quarry_that_they_matter_to() {
        let among = |rows: [[f64; 3]; 2]| {
            telling_quarry(&Vec::from_iter(rows.concat().into_iter().map(Some)), 3)
        };
        assert_eq!(among([[0.9, 0.0, 0.6], [1.0, 0.5, 0.8]]), 1);
        assert_eq!(among([[0.9, 0.0, 0.6], [1.0, 0.01, 0.8]]), 2);
        assert_eq!(among([[1.0, 0.0, 1.0], [1.0, 0.0, 1.0]]), 1);
        assert_eq!(telling_quarry(&[Some(0.7), Some(0.2), None, None], 2), 1);
        assert_eq!(telling_quarry(&[], 0), 0);
    }
}
