//! The party in a line, on a card, and in full.

use crate::app::binding::{Binding, Step};
use crate::app::context::Context;
use crate::app::describe::{full_move_card, member_card, page};
use crate::app::screen::{Layer, Screen};
use crate::art::{self, Item};
use crate::domain::classic::class::Blow;
use crate::domain::hunt::{Hunt, Party, known_moves, plain_name};
use crate::domain::model::battlefield::Rank;
use crate::domain::model::moves::MoveSpec;
use crate::domain::model::player::Player;
use crate::domain::text::counted;
use crate::narration::explain::MoveText;
use crate::narration::hunt::armor_line;
use crate::view::{Body, BrowserView, Card, Icon, List, Text, Tone};

/// Its name, its hit points, and a mark for each scar.
fn health(party: &Party, member: &Player) -> Text {
    let (left, most) = (member.hit_points(), member.max_hit_points());
    let tone = match 100 * left / most {
        ..35 => Tone::Bad,
        35..65 => Tone::Warning,
        _ => Tone::Good,
    };
    let figures = Text::new(Tone::Party, member.name())
        .then(tone, format!(" {left}"))
        .then(Tone::Muted, format!("/{most}"));
    party.scars(member).iter().fold(figures, |text, _| text.icon(Tone::Bad, Icon::Hit))
}

fn goods(hunt: &Hunt) -> Text {
    let (hero, all) = (hunt.hero(), hunt.party().relics());
    let [relics, curses] = [(false, Tone::Magic, "relic"), (true, Tone::Bad, "curse")].map(
        |(is_curse, tone, noun)| {
            let count = all.iter().filter(|it| it.is_curse == is_curse).count() as u32;
            (count > 0).then(|| Text::new(tone, counted(count, noun)))
        },
    );
    let silver =
        (hunt.rules().terms.silver > 0).then(|| format!("{} silver", hunt.party().silver()));
    Text::new(Tone::Warning, silver.unwrap_or_default())
        .and(Text::new(Tone::Good, counted(hero.potions(), "potion")))
        .and(relics.unwrap_or_default())
        .and(curses.unwrap_or_default())
}

pub fn party_line(hunt: &Hunt) -> Text {
    hunt.party()
        .members()
        .iter()
        .map(|one| health(hunt.party(), one))
        .chain([goods(hunt)])
        .fold(Text::default(), Text::and)
}

pub fn party_card(hunt: &Hunt) -> Card {
    let party = hunt.party();
    let moves = Vec::from_iter(known_moves(party.hero()).map(|spec| spec.name()));
    let slots = Text::muted(format!("moves {}/{}: ", moves.len(), party.slots(hunt.rules())));
    let moves = (!moves.is_empty()).then(|| slots.then(Tone::Plain, moves.join(", ")));
    let company = party.companions().iter().map(|one| health(party, one)).reduce(Text::and);
    Card {
        title: health(party, party.hero()),
        portrait: Some(art::hero(party.hero())),
        lines: [company, Some(goods(hunt)), moves].into_iter().flatten().collect(),
        ..Card::default()
    }
}

/// What a member is, in the terms of a hunt. Its moves have cards of their own.
fn companion_card(hunt: &Hunt, member: &Player) -> Card {
    let (traits, armor) = (member.traits(), member.armor());
    let stands = if traits.rank == Rank::Back { "stands at the back" } else { "stands in front" };
    let figure = |label: &str, amount: u32, words: &str| {
        let figure = Text::muted(label).then(Tone::Strong, amount);
        (amount > 0).then(|| figure.then(Tone::Muted, words))
    };
    let pools = traits
        .pools
        .iter()
        .filter_map(|it| figure("Starts each battle with ", it.points, &format!(" {}.", it.pool)));
    let figures = [
        figure("Its armor takes the first ", armor.durability(), " damage each night."),
        figure("Avoids ", armor.cover(), "% of blows while that holds."),
        figure("Dodges ", traits.dodge, "% of blows."),
        figure("Takes ", traits.soak, " less from every blow."),
        figure("Foes have ", traits.accuracy, "% less chance to dodge it."),
        figure("Strikes double ", traits.critical, "% of the time."),
    ];
    let potions = Text::badge(Tone::Good, Icon::Potion, counted(member.potions(), "potion"));
    let mut lines = vec![Text::new(Tone::Strong, member.class_name()).and(Text::muted(stands))];
    lines.extend(pools.chain(figures.into_iter().flatten()));
    lines.push(
        Text::muted("Attack deals ")
            .then(Tone::Strong, member.dice(Blow::Plain))
            .then(Tone::Muted, "."),
    );
    lines.extend((member.potions() > 0).then_some(potions));
    let card = member_card(&member.clone().into(), &hunt.rules().content);
    Card { title: health(hunt.party(), member), lines, ..card }
}

fn move_card(hunt: &Hunt, spec: &MoveSpec, own: &[MoveSpec]) -> Card {
    let (text, row) = (MoveText::new(spec, own), hunt.rules().kit_move(plain_name(spec.name())));
    let mut card = full_move_card(text);
    let terms = if spec.trigger.is_some() { Some(text.habit()) } else { text.limits() };
    card.lines[1] = Text::muted(terms.unwrap_or_default());
    if let Some(row) = row {
        card.lines.splice(0..0, [Text::new(Tone::Strong, &row.about), Text::default()]);
        let lead = if row.name == spec.name() { "If upgraded: " } else { "Upgraded: " };
        let upgrade =
            Text::badge(Tone::Warning, Icon::Raised, lead).then(Tone::Plain, &row.upgrade);
        card.lines.extend(
            (!row.upgrade.is_empty()).then_some([Text::default(), upgrade]).into_iter().flatten(),
        );
    }
    card
}

/// Some cards, one at a time: the party's, or those of a stop.
pub struct CardsScreen {
    title: String,
    rows: Vec<(Text, Card)>,
    selected: usize,
}

impl CardsScreen {
    /// Unless there are no `cards`.
    pub fn of_stop(title: &str, cards: Vec<Card>) -> Option<Self> {
        let rows = Vec::from_iter(cards.into_iter().map(|card| (card.title.clone(), card)));
        (!rows.is_empty()).then(|| Self { title: title.to_owned(), rows, selected: 0 })
    }

    /// Each member, move and relic, and what each member has been through.
    pub fn of_party(hunt: &Hunt) -> Self {
        let thing = |name: Text, portrait, about: String| {
            let (portrait, lines) = (Some(portrait), vec![Text::plain(about)]);
            (name.clone(), Card { title: name, portrait, lines, ..Card::default() })
        };
        let mut rows = Vec::new();
        for member in hunt.party().fielded() {
            let mut card = companion_card(hunt, &member);
            let (party, row) = (hunt.party(), hunt.rules().companion(member.name()));
            let mut lessons = row.iter().flat_map(|row| &row.lessons);
            let next = lessons.find(|lesson| lesson.wins > party.wins(&member)).map(|lesson| {
                let wins = counted(lesson.wins - party.wins(&member), "more win");
                Text::new(Tone::Good, format!("Learns {} after {wins}.", lesson.quirk.name))
            });
            card.lines.extend(next.into_iter().chain(row.map(|it| Text::muted(&it.about))));
            rows.push((health(party, &member), card));
            let talents = party.lessons(&member).iter().filter(|it| it.changes.moves.is_empty());
            let talents = talents.map(|it| (it, Tone::Good, Icon::Star, Item::Book));
            let scars =
                party.scars(&member).iter().map(|it| (it, Tone::Bad, Icon::Hit, Item::Skull));
            rows.extend(scars.chain(talents).map(|(quirk, tone, icon, item)| {
                let name = Text::plain("  ").append(Text::badge(tone, icon, &quirk.name));
                thing(name, art::item(item), quirk.about.clone())
            }));
            let own = member.traits().moves.as_deref().unwrap_or_default();
            rows.extend(own.iter().filter(|spec| spec.act().is_some()).map(|spec| {
                let tone = if spec.trigger.is_some() { Tone::Muted } else { Tone::Plain };
                let name = Text::new(tone, format!("  {}", spec.name()));
                (name, move_card(hunt, spec, own))
            }));
        }
        let armor = hunt.hero().armor();
        let name = Text::badge(Tone::Armor, Icon::Guard, armor.kind());
        rows.push(thing(name, art::item(Item::Breastplate), armor_line(armor)));
        rows.extend(hunt.party().relics().iter().map(|relic| {
            let tone = if relic.is_curse { Tone::Bad } else { Tone::Magic };
            let name = Text::badge(tone, Icon::Spell, &relic.quirk.name);
            thing(name, art::relic(&relic.quirk.name), relic.quirk.about.clone())
        }));
        rows.extend(hunt.rules().moons_up_to(hunt.trail().moon).skip(1).map(|moon| {
            let name = Text::badge(Tone::Bad, Icon::Ring, &moon.name);
            thing(name, art::item(Item::Skull), moon.about.clone())
        }));
        Self { title: "The party".into(), rows, selected: 0 }
    }
}

impl Screen for CardsScreen {
    type Command = Step;
    type Output = ();

    fn bindings(&self) -> Vec<Binding<Step>> {
        vec![Step::binding("move", |step| step)]
    }

    fn run(&mut self, step: Step, _: &mut Context<'_, Self>) {
        self.selected = step.around(self.selected, self.rows.len());
    }

    fn show(&self) -> Layer {
        let list = List::new(self.rows.len(), self.selected, |row| vec![self.rows[row].0.clone()]);
        let view = BrowserView {
            list: list.titled(&self.title),
            detail: self.rows[self.selected].1.clone(),
            ..BrowserView::default()
        };
        Layer::Page(page("The Hunt", Text::default(), Body::Browser(view)))
    }
}
