//! The map, and what is known of the stop that the cursor is on.

use super::HuntScreen;
use super::offers::{offer_card, offer_line, place_picture, reward_title};
use super::party::{CardsScreen, party_line};
use crate::art::{self, Item};
use crate::domain::classic::class::Blow;
use crate::domain::hunt::{Grade, Offer, PlaceKind, Quarry, Site, Stop};
use crate::domain::model::creature::Creature;
use crate::domain::model::moves::MoveSpec;
use crate::domain::model::scenario::Side;
use crate::domain::text::same_name;
use crate::narration::explain::MoveText;
use crate::narration::hunt::{elite_power, foe_name, foe_notes, weak_to, weakness_of};
use crate::narration::trait_notes;
use crate::view::{Body, Card, Icon, MapLeg, MapStop, Portrait, Standing, Text, Tone, TrailView};

fn grade_tone(grade: Grade) -> Tone {
    match grade {
        Grade::Lesser => Tone::Good,
        Grade::Fierce => Tone::Warning,
        Grade::Deadly | Grade::Boss => Tone::Bad,
    }
}

fn quarry_marks(grade: Grade) -> [Text; 2] {
    let (icon, count) = match grade {
        Grade::Boss => (Icon::Star, 3),
        _ => (Icon::Death, grade as usize + 1),
    };
    let mark = (0..count).fold(Text::default(), |mark, _| mark.icon(grade_tone(grade), icon));
    [mark, Text::new(grade_tone(grade), grade.key())]
}

fn place_marks(kind: PlaceKind) -> [Text; 2] {
    let icon = |tone, icon| (tone, Text::default().icon(tone, icon));
    let (tone, mark) = match kind {
        PlaceKind::Camp => icon(Tone::Good, Icon::Raised),
        PlaceKind::Smith => icon(Tone::Armor, Icon::Guard),
        PlaceKind::Inn => (Tone::Party, Text::new(Tone::Party, "inn")),
        PlaceKind::Market => (Tone::Warning, Text::new(Tone::Warning, "$")),
        PlaceKind::Event => (Tone::Magic, Text::new(Tone::Magic, "?")),
    };
    [mark, Text::new(tone, kind.key())]
}

/// A mark of at most four cells, and a word.
fn marks(stop: &Stop, holds_bane: bool) -> [Text; 2] {
    match &stop.site {
        Site::Quarry(Quarry { grade, .. }) if holds_bane => {
            quarry_marks(*grade).map(|it| it.icon(Tone::Accent, Icon::Star))
        }
        Site::Quarry(quarry) => quarry_marks(quarry.grade),
        Site::Place(place) => place_marks(place.kind),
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
    let grades = [Grade::Lesser, Grade::Fierce, Grade::Deadly].map(quarry_marks);
    let bane = [Text::default().icon(Tone::Accent, Icon::Star), Text::plain("bane")];
    let places = [PlaceKind::Camp, PlaceKind::Smith, PlaceKind::Market, PlaceKind::Event];
    let entries = grades.into_iter().chain([bane]).chain(places.map(place_marks));
    Text::joined(
        entries.map(|[mark, word]| Text::joined([mark, word.in_tone(Tone::Muted)], " ")),
        "  ",
    )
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
            night: trail.is_night(leg).then(|| trail.night_of(leg)),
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
                    lines.is_empty().then(|| {
                        Text::muted("There is nothing here that you need and can pay for.")
                    }),
                );
                return (heading, cards, lines);
            }
            Site::Quarry(quarry) => quarry,
        };
        let grade = Text::new(grade_tone(quarry.grade), quarry.grade.key());
        let title = title.and(grade).and(Text::labelled("bounty", quarry.bounty));
        let spoils = Vec::from_iter(promised.iter().flat_map(|it| &it.rewards));
        let spoils = spoils.chunk_by(|one, other| one == other).map(|alike| match alike.len() {
            1 => reward_title(hunt, alike[0]),
            count => reward_title(hunt, alike[0])
                .then(Tone::Muted, format!(", from a choice of {count}")),
        });
        let spoils = spoils.reduce(Text::and).map(|all| Text::muted("Take one: ").append(all));
        let power = elite_power(hunt.rules(), quarry);
        let power = power.zip(quarry.creatures.first()).map(|(power, leader)| {
            let name = format!("{} {}: ", power.name, foe_name(leader));
            Text::new(Tone::Bad, name).then(Tone::Plain, &power.about)
        });
        let heading = [Some(title.and(self.chance_of_stop().unwrap_or_default())), spoils, power];
        let scenario = hunt.scenario(quarry);
        let foes = scenario.iter().flat_map(|it| it.members(Side::Foes));
        let healths = foes.filter_map(|foe| foe.creature()?.fixed_health());
        let foe = |(place, (one, health))| {
            let is_told = quarry.creatures[..place].iter().any(|it| foe_name(it) == foe_name(one));
            self.foe(one, health, is_told)
        };
        let (cards, lines) = quarry.creatures.iter().zip(healths).enumerate().map(foe).unzip();
        (heading.into_iter().flatten().collect(), cards, lines)
    }

    /// As a card, and in a line. That is short if its like `is_told` already.
    fn foe(&self, creature: &Creature, health: u32, is_told: bool) -> (Card, Text) {
        let (rules, traits, name) = (self.hunt.rules(), creature.traits(), foe_name(creature));
        let striker = weakness_of(creature).and_then(|weakness| self.striker(weakness));
        let struck =
            striker.map(|it| Text::new(Tone::Magic, format!("takes double from your {it}")));
        let weak = struck.clone().or(weakness_of(creature).map(|it| Text::muted(weak_to(it))));
        let stands = Text::new(
            Tone::Armor,
            match traits {
                _ if traits.arrives > 1 => format!("in round {}", traits.arrives),
                _ if traits.flies => "aloft".into(),
                _ => traits.rank.key().into(),
            },
        );
        let said = match foe_notes(rules, creature) {
            Some((about, counter)) => vec![Text::plain(about), Text::new(Tone::Good, counter)],
            None => trait_notes(traits).into_iter().map(Text::plain).collect(),
        };
        let title = Text::new(Tone::Foes, name);
        let line = title.clone().then(Tone::Strong, format!(" {health} ")).append(stands.clone());
        let habits = struck.map(|it| Text::muted(", ").append(it)).unwrap_or_default();
        let habits =
            habits.then(Tone::Muted, ". ").append(said.first().cloned().unwrap_or_default());
        let line = if is_told { line } else { line.append(habits) };
        let numbers = [
            stands.and(Text::labelled("hit points", health)),
            Text::labelled("damage", damage(creature)),
        ];
        let lines = numbers.into_iter().chain(weak).chain(said).collect();
        (Card { title, portrait: Some(art::creature(creature)), lines, ..Card::default() }, line)
    }

    /// The party's move or charm that strikes this weakness.
    fn striker(&self, weakness: &str) -> Option<String> {
        let strikes = |spec: &&MoveSpec| {
            let parts = spec.act().into_iter().flat_map(|act| &act.damage);
            parts.flat_map(|part| &part.element).any(|it| same_name(it, weakness))
        };
        let (party, rules) = (self.hunt.party().fielded(), self.hunt.rules());
        let all = party.iter().flat_map(|member| member.traits().moves.iter().flatten());
        let blows = all.filter(|spec| spec.trigger.is_none()).filter_map(|spec| {
            let blow = [spec].into_iter().chain(rules.spring_of(spec)).find(strikes)?;
            Some((MoveText::new(blow, &[]).mean_damage()?, spec.name()))
        });
        let hardest =
            blows.max_by(|one, other| one.0.total_cmp(&other.0)).map(|it| it.1.to_owned());
        let has_charm = party.iter().any(|member| member.armor().has_property(weakness));
        has_charm.then(|| format!("{weakness} charm")).or(hardest)
    }
}
