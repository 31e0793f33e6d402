//! A d20 hero's sheet as a card.

use crate::art;
use crate::domain::battle::{self, turn_damage};
use crate::domain::d20::words;
use crate::domain::d20::{Ability, Status};
use crate::domain::model::member::Member;
use crate::view::{Card, Gauge, Text, Tone};

/// An armor class that is usual among its foes.
pub fn usual_ac(member: &Member) -> u32 {
    battle::usual_ac(member.level().unwrap_or(1))
}

/// The mean damage of its first turn.
pub fn damage_against(member: &Member, ac: u32) -> Option<f64> {
    Some(turn_damage(member, ac)?.mean())
}

/// `damage` is an armor class, and the damage against that.
pub fn sheet_card(member: &Member, damage: Option<(u32, f64)>) -> Option<Card> {
    let hero = member.hero()?;
    let (sheet, own) = (&hero.d20()?.sheet, hero.traits());
    let figure =
        |label: &str, value: String| Text::muted(format!("{label} ")).then(Tone::Strong, value);
    let mut lines = vec![
        Text::new(Tone::Strong, words::title(sheet)),
        figure("AC", words::armor_class(hero).to_string())
            .and(figure("initiative", format!("{:+}", own.initiative))),
    ];
    lines.extend(damage.map(|(ac, mean)| {
        Text::new(Tone::Accent, format!("{mean:.1}"))
            .then(Tone::Muted, format!(" a round on AC {ac}"))
    }));
    for three in Ability::ALL.chunks(3) {
        let save = |text: Text, it: &Ability| {
            text.then(Tone::Muted, format!("{} ", it.key()))
                .then(Tone::Plain, format!("{:<+4}", words::save(hero, *it)))
        };
        lines.push(three.iter().fold(Text::default(), save));
    }
    lines.extend(sheet.casting.map(|(difficulty, _)| {
        Text::muted("slots ")
            .then(Tone::Magic, words::slots(&own.slots))
            .and(Text::labelled("DC", difficulty))
    }));
    let attack = |line: &crate::domain::d20::AttackLine| {
        Text::plain(&line.name).then(Tone::Muted, format!(" {}", words::attack(line)))
    };
    lines.extend(sheet.attacks.iter().take(2).map(attack));
    let mut list = |tone, label: &str, names: Vec<&str>| {
        lines.extend((!names.is_empty()).then(|| Text::muted(label).then(tone, names.join(", "))));
    };
    list(Tone::Magic, "", sheet.spells.iter().map(|it| it.name.as_str()).collect());
    let used = sheet.features.iter().filter(|it| it.is_used && it.status == Status::Modelled);
    list(Tone::Muted, "", used.map(|it| it.name.as_str()).collect());
    list(Tone::Warning, "left out: ", own.left_out.iter().map(String::as_str).collect());
    Some(Card {
        title: Text::new(Tone::Strong, hero.name()),
        portrait: Some(art::hero(hero)),
        lines,
        gauge: Some(Gauge { hit_points: hero.hit_points(), ..Gauge::full(hero.max_hit_points()) }),
        ..Card::default()
    })
}
