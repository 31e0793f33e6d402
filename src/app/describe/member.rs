//! Heroes and creatures before they fight.

use super::effects::property_effect;
use super::moves::{move_lines, moves_in_a_line, rule_lines};
use super::{scenario_title, side_title, wave_title};
use crate::art;
use crate::domain::classic::class::Blow;
use crate::domain::model::content::Content;
use crate::domain::model::creature::{CreatureSpec, ROLLED_HEALTH, Stated};
use crate::domain::model::member::{Member, Who};
use crate::domain::model::moves::{BasicMove, MoveKind};
use crate::domain::model::player::Player;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::model::traits::{Tactic, Traits};
use crate::domain::text::{counted, same_name};
use crate::narration::explain::trait_facts;
use crate::narration::{defence, trait_notes};
use crate::view::{Card, Gauge, Icon, Text, Tone};

/// The most moves of which a small card says more than the names.
const MOVES_IN_FULL: usize = 4;

pub fn member_card(member: &Member, content: &Content) -> Card {
    let moves = Some(move_lines(member)).filter(|lines| lines.len() <= MOVES_IN_FULL);
    card_with(member, content, moves.unwrap_or_else(|| vec![moves_in_a_line(member)]))
}

/// For a tall panel, which has a line for every move.
pub fn full_member_card(member: &Member, content: &Content) -> Card {
    card_with(member, content, [move_lines(member), rule_lines(member)].concat())
}

fn card_with(member: &Member, content: &Content, moves: Vec<Text>) -> Card {
    let mut card = match &member.who {
        Who::Hero(hero) => hero_card(hero, content),
        Who::Creature(spec) => creature_card(spec),
    };
    card.title = Text::new(Tone::Strong, member.name());
    let traits = member.traits();
    let mut notes = Vec::from_iter(defence(traits, false).map(|it| it.replace("ac ", "AC ")));
    notes.extend(trait_notes(&Traits { damage: None, ..traits.clone() }));
    notes.extend(trait_facts(traits));
    notes.extend(member.traits().target.map(|target| format!("targets {}", target.key())));
    notes.extend(match traits.tactic {
        Tactic::Standard => None,
        Tactic::Attack => Some("always attacks".into()),
        weighing => Some(weighing.key().into()),
    });
    let notes = (!notes.is_empty()).then(|| Text::muted(notes.join(", ")));
    // Under its kind, and its hit points where no gauge shows them.
    let place = 1 + usize::from(card.gauge.is_none());
    let place = if moves.is_empty() { card.lines.len() } else { place };
    card.lines.splice(place..place, notes.into_iter().chain(moves));
    let left_out = format!("left out: {}", traits.left_out.join(", "));
    card.lines.extend((!traits.left_out.is_empty()).then(|| Text::muted(left_out)));
    card
}

fn hero_card(hero: &Player, content: &Content) -> Card {
    let (class, armor) = (hero.fighter().class(), hero.armor());
    let row = if same_name(hero.class_name(), class.name()) { "" } else { class.name() };
    let (plain, strong) = (hero.dice(Blow::Plain), hero.dice(Blow::Strong));
    let lists = |basic: BasicMove| {
        let moves = hero.traits().moves.as_ref();
        moves.is_none_or(|moves| moves.iter().any(|own| own.kind == MoveKind::Basic(basic)))
    };
    let mut lines = vec![Text::new(Tone::Strong, hero.class_name()).and(Text::muted(row))];
    if lists(BasicMove::Attack) {
        lines.push(Text::labelled("damage", plain));
        lines.extend((plain != strong).then(|| Text::labelled("if vulnerable", strong)));
        lines.extend(class.spell().map(|spell| Text::muted("spell ").then(Tone::Magic, spell)));
    }
    let exposes = class.exposes() && lists(BasicMove::Expose);
    lines.extend(exposes.then(|| Text::muted("can expose creatures")));
    if armor.durability() > 0 || !armor.kind().is_empty() {
        let kind = if armor.kind().is_empty() { "armor" } else { armor.kind() };
        lines.push(
            Text::new(Tone::Armor, kind)
                .and(Text::labelled("avoid", format!("{}%", armor.cover()))),
        );
    }
    let potions = counted(hero.potions(), "potion");
    lines.extend((hero.potions() > 0).then(|| Text::badge(Tone::Good, Icon::Potion, potions)));
    lines.extend(armor.properties().iter().map(|property| {
        Text::plain(property.name())
            .then(Tone::Muted, format!(": {}", property_effect(property, content)))
    }));
    let gauge = Gauge {
        hit_points: hero.hit_points(),
        max_hit_points: hero.max_hit_points(),
        armor: armor.durability(),
        max_armor: armor.durability(),
        draining: 0.0,
    };
    Card { portrait: Some(art::hero(hero)), lines, gauge: Some(gauge), ..Card::default() }
}

fn stated_or_rolled(label: &str, value: Option<impl ToString>) -> Text {
    match value {
        Some(value) => Text::labelled(label, value),
        None => Text::muted(format!("{label} rolled")),
    }
}

fn creature_kind(spec: &CreatureSpec) -> String {
    let title = spec.family().map(|family| family.title(spec.stated.kind));
    title.or(spec.traits.kind.clone()).unwrap_or(spec.family_name().into())
}

fn creature_card(spec: &CreatureSpec) -> Card {
    let Stated { kind, weakness, attack_strength, weapon_strength, boss, size } = spec.stated;
    let mut title = Text::new(Tone::Strong, creature_kind(spec));
    if boss == Some(true) {
        title = title.and(Text::badge(Tone::Warning, Icon::Star, "boss"));
    }
    let mut lines = vec![title];
    let is_rolled = spec.fixed_health().is_none();
    lines.extend(is_rolled.then(|| stated_or_rolled("hit points", spec.health.as_ref())));
    lines.extend(spec.traits.damage.as_ref().map(|dice| Text::labelled("damage", dice)));
    if let Some(family) = spec.family() {
        lines.extend([
            stated_or_rolled("weak to", weakness.map(|place| &family.weaknesses[place])),
            stated_or_rolled("strength", attack_strength.or(spec.stated.boss_strength())),
            stated_or_rolled(
                "type",
                kind.map(|kind| ["plain damage", "doubles damage", "triples damage"][kind.min(2)]),
            ),
            stated_or_rolled(family.weapon(), weapon_strength),
            stated_or_rolled("size", size),
        ]);
    }
    let gauge = spec.fixed_health().map(Gauge::full);
    Card { portrait: Some(art::spec(spec)), lines, gauge, ..Card::default() }
}

/// A member's name, kind and toughness, as cells of a list.
pub fn member_row(member: &Member) -> Vec<Text> {
    let count = if member.count() > 1 { format!(" x{}", member.count()) } else { String::new() };
    let (kind, toughness) = match &member.who {
        Who::Hero(hero) => {
            let durability = hero.armor().durability();
            let armor = if durability > 0 { format!("+{durability}") } else { String::new() };
            (hero.class_name().into(), Text::plain(hero.hit_points()).then(Tone::Armor, armor))
        }
        Who::Creature(spec) => {
            let rolled = Text::muted(format!("{}-{}", ROLLED_HEALTH.start(), ROLLED_HEALTH.end()));
            (
                Some(creature_kind(spec))
                    .filter(|kind| kind != spec.name())
                    .unwrap_or(spec.family_name().into()),
                spec.health.as_ref().map_or(rolled, Text::plain),
            )
        }
    };
    vec![Text::plain(member.name()).then(Tone::Accent, count), Text::muted(kind), toughness]
}

/// Who stands on each side, under a few lines about the scenario.
pub fn scenario_card(scenario: &Scenario, mut lines: Vec<Text>) -> Card {
    let sides = Side::BOTH.map(|side| (side_title(side), scenario.members(side)));
    let waves = scenario.waves().iter().zip(2..);
    let waves = waves.map(|(wave, number)| {
        let [number, rest] = wave_title(number, wave.rest);
        (number.and(rest), &wave.foes[..])
    });
    for (title, members) in sides.into_iter().chain(waves) {
        lines.extend((!lines.is_empty() && scenario.waves().is_empty()).then(Text::default));
        lines.push(title);
        lines.extend(members.iter().map(|member| {
            let cells = member_row(member).into_iter().chain([moves_in_a_line(member)]);
            cells.fold(Text::default(), Text::and)
        }));
    }
    let title = Text::new(Tone::Strong, scenario_title(scenario.name()));
    Card { title, lines, ..Card::default() }
}
