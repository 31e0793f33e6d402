//! The offers of a stop, as cards.

use super::HuntScreen;
use super::party::party_card;
use crate::art::{self, Item};
use crate::domain::hunt::{
    Boon, Gamble, Hunt, Named, Offer, Pile, Place, PlaceKind, Reward, Site, plain_name,
};
use crate::domain::sorting::Order as _;
use crate::narration::hunt::{consequences, effect, title};
use crate::view::{Body, Card, CrossroadsView, Icon, Portrait, Text, Tone};

fn picture(hunt: &Hunt, reward: &Reward) -> Option<Portrait> {
    Some(art::item(match reward {
        Reward::Named(Named::Recruit, name) => {
            return hunt.rules().companion(name).map(|joins| art::hero(&joins.hero));
        }
        Reward::Named(Named::Relic, name) => return Some(art::relic(name)),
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
        Reward::Named(Named::Tend, _) | Reward::Draw(Pile::Of(Named::Tend)) => Item::Heart,
        Reward::Named(Named::Lift, _) | Reward::Draw(Pile::Of(Named::Lift)) => Item::Candle,
        _ => return None,
    }))
}

pub fn reward_title(hunt: &Hunt, reward: &Reward) -> Text {
    let is_curse = |name| hunt.rules().relic(name).is_some_and(|relic| relic.is_curse);
    let (tone, icon) = match reward {
        _ if hunt.trail().is_bane(reward) => (Tone::Accent, Icon::Star),
        Reward::Named(Named::Relic, name) if is_curse(name) => (Tone::Bad, Icon::Death),
        Reward::Toll(..) | Reward::Pay(_) => (Tone::Bad, Icon::Hit),
        Reward::Named(named, _) | Reward::Draw(Pile::Of(named)) => match named {
            Named::Learn => (Tone::Party, Icon::Prepare),
            Named::Upgrade => (Tone::Warning, Icon::Raised),
            Named::Relic => (Tone::Magic, Icon::Spell),
            Named::Recruit => (Tone::Party, Icon::Bullet),
            Named::Tend | Named::Lift => (Tone::Good, Icon::Potion),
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

/// `60%: A relic` and `40%: A wound of 20`.
fn fates(hunt: &Hunt, Gamble { percent, won, lost }: &Gamble) -> [Text; 2] {
    [(*percent, won), (100 - percent, lost)].map(|(percent, rewards)| {
        let counted = |alike: &[Reward]| match alike.len() {
            1 => reward_title(hunt, &alike[0]),
            count => reward_title(hunt, &alike[0]).then(Tone::Strong, format!(" x{count}")),
        };
        let all = rewards.chunk_by(|one, other| one == other).map(counted);
        let all = all.reduce(|one, other| Text::joined([one, other], " and "));
        Text::new(Tone::Strong, format!("{percent}%: "))
            .append(all.unwrap_or(Text::muted("nothing more")))
    })
}

pub fn offer_line(hunt: &Hunt, offer: &Offer) -> Text {
    let rewards = offer.rewards.iter().map(|reward| reward_title(hunt, reward));
    let fates = offer.gamble.iter().map(|gamble| Text::joined(fates(hunt, gamble), ", or "));
    let label = Text::new(Tone::Strong, format!("{}: ", offer.label));
    label.append(rewards.chain(fates).fold(Text::default(), Text::and))
}

pub fn offer_card(hunt: &Hunt, offer: &Offer) -> Card {
    let explained = offer.rewards.iter().filter(|it| !matches!(it, Reward::Pay(_))).count();
    let is_alone = explained == 1 && offer.gamble.is_none();
    let told = |reward: &Reward| {
        let room = match reward {
            // What new armor replaces, and what a companion costs, is never left unsaid.
            Reward::Named(Named::Wear, _) => usize::MAX,
            _ if is_alone => usize::MAX,
            Reward::Named(Named::Recruit, _) => 2,
            Reward::Named(Named::Learn, _) if explained == 2 => 3,
            _ => 1,
        };
        let lines = effect(hunt, offer, reward).into_iter().take(room);
        let is_main = is_alone || matches!(reward, Reward::Named(Named::Learn, _));
        let tone = move |place| if place == 0 && is_main { Tone::Plain } else { Tone::Muted };
        let lines = lines.enumerate().map(move |(place, line)| Text::new(tone(place), line));
        [reward_title(hunt, reward)].into_iter().chain(lines)
    };
    let mut all = Vec::from_iter(offer.rewards.iter().flat_map(told));
    // Two rewards that change one figure tell it once, after the last of them.
    let is_repeated =
        |at: usize, all: &[Text]| all[at].0[0].0 == Tone::Muted && all[at + 1..].contains(&all[at]);
    all = (0..all.len()).filter(|at| !is_repeated(*at, &all)).map(|at| all[at].clone()).collect();
    let mut lines = all.into_iter();
    let won = offer.gamble.iter().flat_map(|gamble| &gamble.won);
    let mut shown = offer.rewards.iter().chain(won).filter_map(|reward| picture(hunt, reward));
    let lost = offer.gamble.iter().flat_map(|gamble| &gamble.lost);
    let curses = lost.filter(|it| matches!(it, Reward::Named(Named::Relic, _)));
    let curses = curses.flat_map(|curse| effect(hunt, offer, curse)).map(Text::muted);
    Card {
        title: match offer.label.as_str() {
            "" => lines.next().unwrap_or_default(),
            label => Text::new(Tone::Strong, label),
        },
        portrait: shown.next_back(),
        lines: lines
            .chain(offer.gamble.iter().flat_map(|it| fates(hunt, it)))
            .chain(curses)
            .collect(),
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

pub fn place_picture(kind: PlaceKind) -> Portrait {
    art::item(match kind {
        PlaceKind::Camp => Item::Campfire,
        PlaceKind::Smith => Item::Anvil,
        PlaceKind::Inn => Item::Inn,
        PlaceKind::Market => Item::Gem,
        PlaceKind::Event => Item::Signpost,
    })
}

fn place_card(place: &Place) -> Card {
    Card {
        title: Text::new(Tone::Accent, &place.title),
        portrait: Some(place_picture(place.kind)),
        lines: vec![Text::plain(&place.about)],
        ..Card::default()
    }
}

impl HuntScreen {
    /// The move that goes if a slot is needed. Unless another is chosen, it is the least used that has no upgrade.
    fn move_to_forget(&self, offer: &Offer) -> Option<&str> {
        let (used, mut moves) = (self.hunt.moves_used(), self.hunt.party().forgettable());
        moves.order_by_key(|name| {
            let gets_one = offer.rewards.contains(&Reward::Named(Named::Upgrade, (*name).into()));
            (
                plain_name(name) != *name || gets_one,
                used.get(plain_name(name)).copied().unwrap_or(u32::MAX),
            )
        });
        moves.get(self.to_forget).copied()
    }

    /// What can be chosen, each with the move that it would cost. Walking on has a card where there
    /// is room for one.
    pub(super) fn choices(&self) -> Vec<Offer> {
        let (party, rules) = (self.hunt.party(), self.hunt.rules());
        let with_room = |offer: Offer| {
            let is_overfull = party.with(&offer, rules).is_some_and(|it| it.is_overfull(rules));
            match is_overfull.then(|| self.move_to_forget(&offer)).flatten() {
                Some(name) => offer.forgetting(name),
                None => offer,
            }
        };
        let mut offers = Vec::from_iter(self.hunt.offers().into_iter().map(with_room));
        offers.extend((offers.len() < 3).then(Offer::default));
        offers
    }

    pub(super) fn offers_body(&self) -> Body {
        let card = |(place, offer): (usize, &Offer)| {
            let mut card =
                if offer.is_empty() { walking_on() } else { offer_card(&self.hunt, offer) };
            card.lines.splice(0..0, self.chance_of_offer(place, offer));
            Card { focused: place == self.selected, ..card }
        };
        let lane = self.hunt.visits().last().map_or(0, |(_, visit)| visit.lane);
        let for_sale = self.hunt.offers().iter().filter(|it| it.costs_silver()).count();
        let question = match self.hunt.most_purchases(self.hunt.leg(), lane).min(for_sale) {
            _ if self.hunt.is_shopping() => "Buy another, or walk on.".into(),
            0 | 1 => "Take one.".into(),
            most if for_sale < self.hunt.offers().len() => {
                format!("Buy up to {most}, or take what is free instead.")
            }
            most => format!("Buy up to {most}."),
        };
        let question = Text::new(Tone::Strong, question);
        Body::Crossroads(Box::new(CrossroadsView {
            hero: party_card(&self.hunt),
            omen: self.stop_card(),
            question: question.and(self.chance_without_offer().unwrap_or_default()),
            options: self.choices().iter().enumerate().map(card).collect(),
        }))
    }

    fn stop_card(&self) -> Card {
        let Some((stop, visit)) = self.hunt.visits().last() else { return Card::default() };
        let quarry = match &stop.site {
            Site::Place(place) => return place_card(place),
            Site::Quarry(quarry) => quarry,
        };
        let told = consequences(visit);
        let bad_news = told.len() - visit.consequences.lessons.len();
        let tone = |place| if place < bad_news { Tone::Bad } else { Tone::Good };
        let mut lines = Vec::from_iter((0..).zip(told).map(|(at, it)| Text::new(tone(at), it)));
        let party = self.hunt.party();
        let scars = party.members().iter().flat_map(|member| party.scars(member));
        let news = consequences(visit);
        let learned = visit.consequences.lessons.last().map(|it| &it.1);
        // What it means stands under the line that names it.
        let explained = scars
            .rev()
            .chain(learned)
            .find_map(|quirk| Some((news.iter().rposition(|it| it.contains(&quirk.name))?, quirk)));
        if let Some((place, quirk)) = explained {
            lines.insert(place + 1, Text::muted(&quirk.about));
        }
        let mend = self.hunt.party().mend(self.hunt.rules());
        lines.push(Text::labelled("bounty", visit.consequences.bounty));
        let mended =
            (mend > 0 && lines.len() < 3).then(|| match self.hunt.rules().terms.mends_wounds {
                true => format!("By morning {mend}% of each wound mends."),
                false => format!("By morning all mend {mend}%."),
            });
        lines.extend(mended.map(Text::muted));
        Card {
            title: Text::new(Tone::Good, format!("Won: {}", quarry.title)),
            portrait: quarry.creatures.first().map(art::creature),
            lines,
            ..Card::default()
        }
    }
}
