//! Heroes and creatures before they fight.

use super::effects::property_effect;
use super::{scenario_title, side_title};
use crate::art;
use crate::domain::class::Blow;
use crate::domain::content::Content;
use crate::domain::creature::{CreatureSpec, ROLLED_HEALTH, Stated};
use crate::domain::member::{Member, Who};
use crate::domain::player::Player;
use crate::domain::scenario::{Scenario, Side};
use crate::domain::text::{counted, same_name};
use crate::domain::traits::{Tactic, Traits};
use crate::narration::trait_notes;
use crate::view::{Card, Gauge, Icon, Text, Tone};

pub fn member_card(member: &Member, content: &Content) -> Card {
    let mut card = match &member.who {
        Who::Hero(hero) => hero_card(hero, content),
        Who::Creature(spec) => creature_card(spec),
    };
    card.title = Text::new(Tone::Strong, member.name());
    let mut notes = trait_notes(&Traits { damage: None, ..member.traits().clone() });
    notes.extend(member.traits().target.map(|target| format!("targets {}", target.key())));
    let always_attacks = member.hero().is_some_and(|hero| hero.tactic() == Tactic::Attack);
    notes.extend(always_attacks.then(|| "always attacks".into()));
    card.lines.extend((!notes.is_empty()).then(|| Text::muted(notes.join(", "))));
    card
}

fn hero_card(hero: &Player, content: &Content) -> Card {
    let (class, armor) = (hero.fighter().class(), hero.armor());
    let row = if same_name(hero.class_name(), class.name()) { "" } else { class.name() };
    let (plain, strong) = (hero.dice(Blow::Plain), hero.dice(Blow::Strong));
    let mut lines = vec![
        Text::new(Tone::Strong, hero.class_name()).and(Text::muted(row)),
        Text::labelled("hits", plain),
    ];
    lines.extend((plain != strong).then(|| Text::labelled("if vulnerable", strong)));
    lines.extend(class.spell().map(|spell| Text::muted("spell ").then(Tone::Magic, spell)));
    lines.extend(class.exposes().then(|| Text::muted("can expose creatures")));
    if armor.durability() > 0 || !armor.kind().is_empty() {
        let kind = if armor.kind().is_empty() { "armor" } else { armor.kind() };
        lines.push(Text::new(Tone::Armor, kind).and(Text::labelled("cover", armor.cover())));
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
    spec.family().map_or_else(|| spec.family_name().into(), |family| family.title(spec.stated.kind))
}

fn creature_card(spec: &CreatureSpec) -> Card {
    let Stated { kind, weakness, attack_strength, weapon_strength, boss, size } = spec.stated;
    let mut title = Text::new(Tone::Strong, creature_kind(spec));
    if boss == Some(true) {
        title = title.and(Text::badge(Tone::Warning, Icon::Star, "boss"));
    }
    let mut lines = vec![title];
    lines.extend(spec.health.is_none().then(|| stated_or_rolled("health", spec.fixed_health())));
    lines.extend(spec.traits.damage.as_ref().map(|dice| Text::labelled("hits", dice)));
    if let Some(family) = spec.family() {
        lines.extend([
            stated_or_rolled("weak to", weakness.map(|place| &family.weaknesses[place])),
            stated_or_rolled("strength", attack_strength.or(spec.stated.boss_strength())),
            stated_or_rolled("tier", kind.map(|kind| kind + 1)),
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
    for side in Side::BOTH {
        lines.extend((!lines.is_empty()).then(Text::default));
        lines.push(side_title(side));
        let rows = scenario.members(side).iter().map(member_row);
        lines.extend(rows.map(|cells| cells.into_iter().fold(Text::default(), Text::and)));
    }
    let title = Text::new(Tone::Strong, scenario_title(scenario.name()));
    Card { title, lines, ..Card::default() }
}
