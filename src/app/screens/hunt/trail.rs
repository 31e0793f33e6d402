//! The map, and what is known of the stop that the cursor is on.

use super::HuntScreen;
use super::offers::{about_place, offer_card, reward_title};
use super::party::party_line;
use crate::app::describe::chance_meter;
use crate::art;
use crate::domain::classic::class::Blow;
use crate::domain::hunt::{Offer, PlaceKind, Quarry, Rank, Site, Stop};
use crate::domain::model::creature::Creature;
use crate::domain::model::scenario::Side;
use crate::domain::text::same_name;
use crate::narration::{creature_title, trait_notes};
use crate::view::{Body, Card, Icon, MapStop, Standing, Text, Tone, TrailView};

fn rank_tone(rank: Rank) -> Tone {
    match rank {
        Rank::Lesser => Tone::Good,
        Rank::Fierce => Tone::Warning,
        Rank::Deadly | Rank::Boss => Tone::Bad,
    }
}

/// A mark of at most three cells, and a word.
fn marks(stop: &Stop, holds_bane: bool) -> [Text; 2] {
    let icons =
        |tone, icons: &[Icon]| icons.iter().fold(Text::default(), |it, icon| it.icon(tone, *icon));
    match &stop.site {
        Site::Quarry(Quarry { rank, .. }) => {
            let (tone, word) = (rank_tone(*rank), Text::new(rank_tone(*rank), rank.key()));
            match rank {
                Rank::Boss => [icons(tone, &[Icon::Star; 3]), word],
                _ if holds_bane => {
                    let mark = icons(tone, &[Icon::Death; 2]).icon(Tone::Accent, Icon::Star);
                    [mark, word.icon(Tone::Accent, Icon::Star)]
                }
                _ => [icons(tone, &[Icon::Death; 3][..=*rank as usize]), word],
            }
        }
        Site::Place(place) => {
            let (tone, mark) = match place.kind {
                PlaceKind::Camp => (Tone::Good, icons(Tone::Good, &[Icon::Raised])),
                PlaceKind::Smith => (Tone::Armor, icons(Tone::Armor, &[Icon::Guard])),
                PlaceKind::Inn => (Tone::Party, Text::new(Tone::Party, "inn")),
                PlaceKind::Event => (Tone::Magic, Text::new(Tone::Magic, "?")),
            };
            [mark, Text::new(tone, place.kind.key())]
        }
    }
}

fn legend() -> Text {
    let entries = [
        (Tone::Warning, Icon::Death, "quarry"),
        (Tone::Accent, Icon::Star, "charm against the boss"),
        (Tone::Good, Icon::Raised, "camp"),
        (Tone::Armor, Icon::Guard, "smith"),
    ];
    let entry = |(tone, icon, word)| {
        Text::default().icon(tone, icon).then(Tone::Muted, format!(" {word}  "))
    };
    let icons = entries.into_iter().map(entry).fold(Text::default(), Text::append);
    icons.then(Tone::Magic, "?").then(Tone::Muted, " event")
}

/// Its weakest and its hardest blow.
fn damage(creature: &Creature) -> String {
    let blows: Vec<u32> = match (&creature.traits().moves, creature.stats()) {
        (Some(moves), _) => {
            let parts = moves.iter().filter_map(|spec| spec.act()).flat_map(|act| &act.damage);
            parts.map(|part| part.dice.highest()).collect()
        }
        (_, stats) => stats
            .iter()
            .flat_map(|it| [Blow::Plain, Blow::Strong].map(|blow| it.damage(blow)))
            .collect(),
    };
    match [blows.iter().min(), blows.iter().max()].map(|blow| blow.copied().unwrap_or(0)) {
        [least, most] if least < most => format!("{least} to {most}"),
        [_, most] => most.to_string(),
    }
}

impl HuntScreen {
    pub(super) fn trail_body(&self) -> Body {
        let (hunt, trail) = (&self.hunt, self.hunt.trail());
        let walked = Vec::from_iter(hunt.visits().map(|(_, visit)| visit.lane));
        let open = trail.reach(hunt.leg(), hunt.ways());
        let stop = |leg: usize, lane: usize, stop: &Stop| MapStop {
            marks: marks(stop, trail.holds_bane(stop)),
            next: stop.next.clone(),
            standing: match leg.checked_sub(hunt.leg()) {
                None if walked[leg] == lane => Standing::Walked,
                Some(0) if open[0].contains(&lane) => Standing::Next,
                Some(ahead) if open[ahead].contains(&lane) => Standing::Open,
                _ => Standing::Closed,
            },
        };
        let legs = trail.legs.iter().enumerate().map(|(leg, stops)| {
            stops.iter().enumerate().map(|(lane, one)| stop(leg, lane, one)).collect()
        });
        let (leg, lane) = self.cursor();
        let (heading, cards) = trail.stop(leg, lane).map(|it| self.preview(it)).unwrap_or_default();
        Body::Trail(Box::new(TrailView {
            party: party_line(hunt),
            legs: legs.collect(),
            cursor: (leg, lane),
            legend: legend(),
            heading,
            cards,
        }))
    }

    /// What the stop under the cursor offers: exactly, if it is next, and else only in kind.
    fn promised(&self, stop: &Stop) -> Vec<Offer> {
        let (leg, lane) = self.cursor();
        let mut listed = match &stop.site {
            _ if self.ahead == 0 => self.hunt.offers_at(leg, lane),
            Site::Place(place) => place.offers.clone(),
            Site::Quarry(quarry) => quarry.hoard.iter().cloned().map(Offer::from).collect(),
        };
        listed.truncate(3);
        listed
    }

    fn preview(&self, stop: &Stop) -> (Vec<Text>, Vec<Card>) {
        let (hunt, promised) = (&self.hunt, self.promised(stop));
        let title = Text::new(Tone::Accent, stop.title());
        let quarry = match &stop.site {
            Site::Place(place) => {
                let heading =
                    vec![title.and(Text::muted(place.kind.key())), about_place(hunt, place)];
                return (heading, promised.iter().map(|offer| offer_card(hunt, offer)).collect());
            }
            Site::Quarry(quarry) => quarry,
        };
        let chance =
            Text::muted("your chance on auto").append(chance_meter(self.chance(self.selected), 0));
        let is_grim = self.chance(self.selected).is_some_and(|it| it.chance() < 0.5);
        let chance = chance.then(Tone::Muted, if is_grim { ", more with skill" } else { "" });
        let rank = Text::new(rank_tone(quarry.rank), quarry.rank.key());
        let spoils = promised.iter().flat_map(|it| &it.rewards).map(|it| reward_title(hunt, it));
        let spoils = spoils.fold(Text::labelled("bounty", quarry.bounty), Text::and);
        let scenario = hunt.scenario(quarry);
        let foes = scenario.iter().flat_map(|it| it.members(Side::Foes));
        let healths = foes.filter_map(|foe| foe.creature()?.fixed_health());
        let cards = quarry
            .creatures
            .iter()
            .zip(healths)
            .map(|(one, health)| self.creature_card(one, health));
        (vec![title.and(rank).and(chance), spoils], cards.collect())
    }

    fn creature_card(&self, creature: &Creature, health: u32) -> Card {
        let hunt = &self.hunt;
        let weak = creature.weakness().map(|weakness| match self.strikes(weakness) {
            true => Text::badge(Tone::Magic, Icon::Spell, format!("weak to your {weakness}")),
            false => Text::labelled("weak to", weakness),
        });
        let numbers =
            [Text::labelled("hit points", health), Text::labelled("damage", damage(creature))];
        let mut lines = Vec::from_iter(numbers.into_iter().chain(weak));
        match hunt.rules().content.signature(creature) {
            Some(set) => {
                lines.extend([Text::plain(&set.about), Text::new(Tone::Good, &set.counter)])
            }
            None => lines.extend(trait_notes(creature.traits()).into_iter().map(Text::plain)),
        }
        let title = creature.own_name().map_or_else(|| creature_title(creature), str::to_owned);
        let title = Text::new(Tone::Foes, title);
        Card { title, portrait: Some(art::creature(creature)), lines, ..Card::default() }
    }

    /// Whether the party has a charm or a move that strikes this weakness.
    fn strikes(&self, weakness: &str) -> bool {
        self.hunt.party().fielded().iter().any(|member| {
            let acts = member.traits().moves.iter().flatten().filter_map(|spec| spec.act());
            let mut elements = acts.flat_map(|act| &act.damage).flat_map(|part| &part.element);
            member.armor().has_property(weakness) || elements.any(|it| same_name(it, weakness))
        })
    }
}
