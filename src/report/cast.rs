//! Who fights, with their portraits.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::Audience;
use crate::art;
use crate::domain::model::member::{Member, Who};
use crate::domain::model::moves::MoveKind;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::model::wave::Rest;
use crate::domain::text::counted;
use crate::narration::explain::{MoveText, trait_facts};
use crate::narration::{defence, trait_notes};
use crate::view::{Rgb, Size, Sprite};

/// An SVG path for each colour.
fn paths(sprite: &Sprite) -> Value {
    let mut paths = BTreeMap::<String, String>::new();
    for y in 0..sprite.height() {
        let (row, mut x) = (Vec::from_iter((0..sprite.width()).map(|x| sprite.get(x, y))), 0);
        for run in row.chunk_by(PartialEq::eq) {
            if let Some(Rgb(red, green, blue)) = run[0] {
                let path = paths.entry(format!("#{red:02x}{green:02x}{blue:02x}")).or_default();
                *path += &format!("M{x} {y}h{0}v1h-{0}z", run.len());
            }
            x += run.len();
        }
    }
    paths.into_iter().map(|(fill, path)| json!({"fill": fill, "path": path})).collect()
}

fn figures(member: &Member) -> Vec<String> {
    let traits = member.traits();
    let mut all = Vec::from_iter((member.kind() != "Other").then(|| member.kind().to_owned()));
    all.extend(traits.challenge.map(|challenge| format!("challenge {challenge}")));
    match &member.who {
        Who::Hero(hero) => {
            let (armor, potions) = (hero.armor().durability(), hero.potions());
            all.push(counted(hero.hit_points(), "hit point"));
            all.extend((armor > 0).then(|| format!("armor {armor}")));
            all.extend((potions > 0).then(|| counted(potions, "potion")));
        }
        Who::Creature(spec) => {
            let health = spec.health.as_ref().map_or("rolled".into(), ToString::to_string);
            all.push(format!("{health} hit points"));
        }
    }
    all
}

fn member(member: &Member, side: Side, audience: Audience) -> Value {
    let portrait = match &member.who {
        Who::Hero(hero) => art::hero(hero),
        Who::Creature(spec) => art::spec(spec),
    };
    let sprite = portrait.sprite(Size::Large);
    let sprite = if side == Side::Foes { sprite.mirrored() } else { sprite.clone() };
    let traits = member.traits();
    let ac = traits.ac().filter(|_| traits.dodge > 0 && traits.moves.is_some());
    let dodge = Vec::from_iter(defence(traits, false).filter(|_| ac.is_none()));
    let notes = [dodge, trait_notes(traits), trait_facts(traits)].concat();
    let own = member.moves();
    let moves = own.iter().map(|spec| {
        let is_basic = matches!(spec.kind, MoveKind::Basic(_));
        let summary = if is_basic { String::new() } else { MoveText::new(spec, &own).summary() };
        json!({"name": spec.name(), "summary": summary})
    });
    let (name, count, side_length) = (member.name(), member.count(), sprite.width());
    if (side, audience) == (Side::Foes, Audience::Players) {
        let (figures, portrait) = (Vec::from_iter(&traits.kind), paths(&sprite));
        return json!({"name": name, "count": count, "figures": figures, "notes": "", "moves": [], "side": side_length, "portrait": portrait});
    }
    json!({
        "name": name,
        "count": count,
        "figures": Vec::from_iter(figures(member).into_iter().chain(ac.map(|ac| format!("AC {ac}")))),
        "notes": notes.join(", "),
        "moves": Value::from_iter(moves.filter(|_| traits.moves.is_some())),
        "side": side_length,
        "portrait": paths(&sprite),
    })
}

/// The party, and the foes of each wave.
pub fn sides(scenario: &Scenario, audience: Audience) -> Value {
    let group = |title: String, side: Side, members: &[Member]| {
        let members = Value::from_iter(members.iter().map(|one| member(one, side, audience)));
        json!({"title": title, "key": side.key(), "members": members})
    };
    let titles = ["The party", if scenario.waves().is_empty() { "The foes" } else { "Wave 1" }];
    let first =
        Side::BOTH.map(|side| group(titles[side as usize].into(), side, scenario.members(side)));
    let later = scenario.waves().iter().zip(2..).map(|(wave, number)| {
        let title = match wave.rest {
            Rest::None => format!("Wave {number}, with no rest"),
            rest => format!("Wave {number}, after a {} rest", rest.key()),
        };
        group(title, Side::Foes, &wave.foes)
    });
    first.into_iter().chain(later).collect()
}
