//! The map, and what is known of the stop that the cursor is on.

use super::HuntScreen;
use super::offers::{offer_card, offer_line, place_picture, reward_title};
use super::party::{CardsScreen, party_line};
use crate::art::{self, Item};
use crate::domain::classic::class::Blow;
use crate::domain::hunt::{Grade, Offer, PlaceKind, Quarry, Site, Stop};
use crate::domain::model::creature::Creature;
use crate::domain::model::scenario::Side;
use crate::domain::text::same_name;
use crate::narration::hunt::foe_name;
use crate::narration::trait_notes;
use crate::view::{Body, Card, Icon, MapLeg, MapStop, Portrait, Standing, Text, Tone, TrailView};

fn grade_tone(grade: Grade) -> Tone {
    match grade {
        Grade::Lesser => Tone::Good,
        Grade::Fierce => Tone::Warning,
        Grade::Deadly | Grade::Boss => Tone::Bad,
    }
}

/// A mark of at most three cells, and a word.
fn marks(stop: &Stop, holds_bane: bool) -> [Text; 2] {
    let icons =
        |tone, icons: &[Icon]| icons.iter().fold(Text::default(), |it, icon| it.icon(tone, *icon));
    match &stop.site {
        Site::Quarry(Quarry { grade, .. }) => {
            let (tone, word) = (grade_tone(*grade), Text::new(grade_tone(*grade), grade.key()));
            match grade {
                Grade::Boss => [icons(tone, &[Icon::Star; 3]), word],
                _ if holds_bane => {
                    let mark = icons(tone, &[Icon::Death; 2]).icon(Tone::Accent, Icon::Star);
                    [mark, word.icon(Tone::Accent, Icon::Star)]
                }
                _ => [icons(tone, &[Icon::Death; 3][..=*grade as usize]), word],
            }
        }
        Site::Place(place) => {
            let (tone, mark) = match place.kind {
                PlaceKind::Camp => (Tone::Good, icons(Tone::Good, &[Icon::Raised])),
                PlaceKind::Smith => (Tone::Armor, icons(Tone::Armor, &[Icon::Guard])),
                PlaceKind::Inn => (Tone::Party, Text::new(Tone::Party, "inn")),
                PlaceKind::Market => (Tone::Warning, Text::new(Tone::Warning, "$")),
                PlaceKind::Event => (Tone::Magic, Text::new(Tone::Magic, "?")),
            };
            [mark, Text::new(tone, place.kind.key())]
        }
    }
}

fn picture(stop: &Stop) -> Portrait {
    match &stop.site {
        Site::Quarry(quarry) => {
            quarry.creatures.first().map_or_else(|| art::item(Item::Skull), art::creature)
        }
        Site::Place(place) => place_picture(place.kind),
    }
}

fn legend() -> Text {
    let entries = [
        (Tone::Warning, Icon::Death, "quarry"),
        (Tone::Accent, Icon::Star, "bane"),
        (Tone::Good, Icon::Raised, "camp"),
        (Tone::Armor, Icon::Guard, "smith"),
    ];
    let entry = |(tone, icon, word)| {
        Text::default().icon(tone, icon).then(Tone::Muted, format!(" {word}  "))
    };
    let icons = entries.into_iter().map(entry).fold(Text::default(), Text::append);
    icons
        .then(Tone::Magic, "?")
        .then(Tone::Muted, " event  ")
        .then(Tone::Warning, "$")
        .then(Tone::Muted, " market")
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
            picture: picture(stop),
            marks: marks(stop, trail.holds_bane(stop)),
            next: stop.next.clone(),
            standing: match leg.checked_sub(hunt.leg()) {
                None if walked[leg] == lane => Standing::Walked,
                Some(0) if open[0].contains(&lane) => Standing::Next,
                Some(ahead) if open[ahead].contains(&lane) => Standing::Open,
                _ => Standing::Closed,
            },
        };
        let legs = trail.legs.iter().enumerate().map(|(leg, stops)| MapLeg {
            terrain: art::terrain(hunt.backdrop(leg, None)),
            stops: stops.iter().enumerate().map(|(lane, one)| stop(leg, lane, one)).collect(),
        });
        let (leg, lane) = self.cursor();
        let (heading, cards, lines) =
            trail.stop(leg, lane).map(|it| self.preview(it)).unwrap_or_default();
        Body::Trail(Box::new(TrailView {
            party: party_line(hunt),
            walker: art::hero(hunt.hero()),
            legs: legs.collect(),
            cursor: (leg, lane),
            legend: legend(),
            heading,
            cards,
            lines,
        }))
    }

    /// A card for each foe at the stop under the cursor, and for each thing that it offers.
    pub(super) fn closer_look(&self) -> Option<CardsScreen> {
        let (leg, lane) = self.cursor();
        let stop = self.hunt.trail().stop(leg, lane)?;
        let (_, mut cards, _) = self.preview(stop);
        if stop.quarry().is_some() {
            cards.extend(self.promised(stop).iter().map(|offer| offer_card(&self.hunt, offer)));
        }
        CardsScreen::of_stop(stop.title(), cards)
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

    /// The heading, the cards, and the lines that stand for those.
    fn preview(&self, stop: &Stop) -> (Vec<Text>, Vec<Card>, Vec<Text>) {
        let (hunt, promised) = (&self.hunt, self.promised(stop));
        let title = Text::new(Tone::Accent, stop.title());
        let quarry = match &stop.site {
            Site::Place(place) => {
                let heading =
                    vec![title.and(Text::muted(place.kind.key())), Text::plain(&place.about)];
                let cards = Vec::from_iter(promised.iter().map(|offer| offer_card(hunt, offer)));
                let mut lines = Vec::from_iter(promised.iter().map(|it| offer_line(hunt, it)));
                lines.extend(
                    lines.is_empty().then(|| Text::muted("Nothing here is of use to you.")),
                );
                return (heading, cards, lines);
            }
            Site::Quarry(quarry) => quarry,
        };
        let grade = Text::new(grade_tone(quarry.grade), quarry.grade.key());
        let title = title.and(grade).and(Text::labelled("bounty", quarry.bounty));
        let spoils = promised.iter().flat_map(|it| &it.rewards).map(|it| reward_title(hunt, it));
        let spoils = spoils.reduce(Text::and).map(|all| Text::muted("one of ").append(all));
        let power = hunt.rules().elites.iter().find(|it| Some(&it.name) == quarry.elite.as_ref());
        let power = power.zip(quarry.creatures.first()).map(|(power, leader)| {
            let name = format!("{} {}: ", power.name, foe_name(leader));
            Text::new(Tone::Bad, name).then(Tone::Plain, &power.about)
        });
        let heading = [Some(title.and(self.chance_of_stop().unwrap_or_default())), spoils, power];
        let scenario = hunt.scenario(quarry);
        let foes = scenario.iter().flat_map(|it| it.members(Side::Foes));
        let healths = foes.filter_map(|foe| foe.creature()?.fixed_health());
        let (cards, lines) =
            quarry.creatures.iter().zip(healths).map(|(one, health)| self.foe(one, health)).unzip();
        (heading.into_iter().flatten().collect(), cards, lines)
    }

    /// As a card, and in a line.
    fn foe(&self, creature: &Creature, health: u32) -> (Card, Text) {
        let (rules, traits, name) = (self.hunt.rules(), creature.traits(), foe_name(creature));
        let weakness = creature.weakness().or(traits.vulnerable_to.first().map(String::as_str));
        let weak = weakness.map(|weakness| match self.strikes(weakness) {
            true => Text::new(Tone::Magic, format!("weak to your {}", weakness.to_lowercase())),
            false => Text::muted(format!("weak to {}", weakness.to_lowercase())),
        });
        let stands = Text::new(
            Tone::Armor,
            match traits {
                _ if traits.arrives > 1 => format!("in round {}", traits.arrives),
                _ if traits.flies => "aloft".into(),
                _ => traits.rank.key().into(),
            },
        );
        let row = rules.foe(&name).map(|foe| (&foe.about, &foe.counter));
        let said =
            match row.or(rules.content.signature(creature).map(|it| (&it.about, &it.counter))) {
                Some((about, counter)) => vec![Text::plain(about), Text::new(Tone::Good, counter)],
                None => trait_notes(traits).into_iter().map(Text::plain).collect(),
            };
        let title = Text::new(Tone::Foes, name);
        let line = title.clone().then(Tone::Strong, format!(" {health} ")).append(stands.clone());
        let line = line
            .append(weak.clone().map(|it| Text::muted(", ").append(it)).unwrap_or_default())
            .then(Tone::Muted, ". ")
            .append(said.first().cloned().unwrap_or_default());
        let numbers = [
            stands.and(Text::labelled("hit points", health)),
            Text::labelled("damage", damage(creature)),
        ];
        let lines = numbers.into_iter().chain(weak).chain(said).collect();
        (Card { title, portrait: Some(art::creature(creature)), lines, ..Card::default() }, line)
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
