//! The rows in `assets/hunt` are whole, and each does something.

use super::*;
use crate::domain::battle::Battle;
use crate::domain::engine::{Effect, Id};
use crate::domain::model::scenario::Scenario;

#[test]
fn there_is_as_much_content_as_the_manual_says() {
    let rules = bundled_rules();
    assert_eq!(rules.relics.iter().filter(|relic| !relic.is_curse).count(), 30);
    assert_eq!((rules.moons.len(), rules.companions.len()), (6, 8));
    assert_eq!((rules.scars.len(), rules.elites.len()), (6, 8));
    for region in &rules.regions {
        let events = rules.places.iter().filter(|it| it.region.as_ref() == Some(&region.name));
        assert_eq!((events.count(), region.packs.len()), (6, 42));
    }
    for kit in &rules.kits {
        assert!(kit.moves.len() >= 14 && rules.builds(kit).len() == 4);
        assert!(kit.moves.iter().all(|it| rules.upgrade_of(&it.name).is_some()), "{kit:?}");
        assert!(kit.companions.iter().all(|name| rules.companion(name).is_some()));
    }
    for Unlock { name, .. } in &rules.unlocks {
        assert!(rules.relic(name).is_some() || rules.content.move_set(name).is_some(), "{name}");
    }
}

#[test]
fn every_boss_has_a_rule_of_its_own() {
    let rules = bundled_rules();
    let bosses = rules.foes.iter().filter(|foe| foe.spec.stated.boss == Some(true));
    let mut own = Vec::from_iter(bosses.map(|boss| boss.spec.traits.rules[0].name.clone()));
    own.sort();
    own.dedup();
    assert_eq!(own.len(), 6);
}

#[test]
fn every_pool_can_be_filled_and_spent() {
    let rules = bundled_rules();
    let builds = rules.content.move_sets.iter().map(|set| &set.traits);
    for traits in builds.chain(rules.companions.iter().map(|one| one.hero.traits())) {
        let moves = || traits.moves.iter().flatten();
        for pool in &traits.pools {
            let mut costs = moves().filter_map(|spec| spec.limits.spends.as_ref());
            assert!(costs.clone().count() > 0 && costs.all(|cost| cost.points <= pool.points));
            assert!(moves().filter_map(MoveSpec::act).any(|act| act.gains.is_some()), "{traits:?}");
            // Even where no blow of its own can reach.
            assert!(traits.rules.iter().any(|rule| rule.on.moment == Moment::StartsTurn));
        }
    }
}

#[test]
fn every_move_upgrade_and_relic_can_enter_a_battle_with_every_class() {
    for class in CLASSES {
        let hunt = hunt(class, 1);
        let (rules, boss) = (hunt.rules(), hunt.trail().boss().unwrap());
        let moves = || rules.kit(class).unwrap().moves.iter().map(|it| it.name.clone());
        let learned = moves().map(|name| Reward::Named(Named::Learn, name));
        let upgraded = moves().map(|name| Reward::Named(Named::Upgrade, name));
        let relics =
            rules.relics.iter().map(|it| Reward::Named(Named::Relic, it.quirk.name.clone()));
        let taught = learned.chain(upgraded).fold(hunt.party().clone(), |party, reward| {
            party.with(&reward.into(), rules).unwrap_or(party)
        });
        assert!(names(taught.hero()).iter().all(|name| name.ends_with('+')));
        for relic in relics {
            let party = taught.with(&relic.clone().into(), rules).unwrap();
            assert!(rules.scenario(&party, boss).is_some(), "{class} with {relic:?}");
        }
    }
}

/// The hit points of everyone after each turn.
fn course(scenario: &Scenario, seed: u64) -> Vec<Vec<u32>> {
    let mut battle = Battle::new(scenario, seed);
    let hit_points = |battle: &Battle| {
        Vec::from_iter(battle.state().statuses().iter().map(|it| it.hit_points + it.durability))
    };
    let mut course =
        Vec::from_iter(std::iter::from_fn(|| battle.play_turn().map(|_| hit_points(&battle))));
    course.dedup();
    course
}

/// Whether some battle of some class goes otherwise after `change`.
fn changes_a_battle(change: impl Fn(&mut Party, &mut Quarry)) -> bool {
    (0..24).zip(CLASSES.into_iter().cycle()).any(|(seed, class)| {
        let outset = Outset { seed: seed / 4, ..outset(class, seed) };
        let hunt = begun(&outset.with_build_of_its_seed(&bundled_rules()), |_| {});
        let rules = hunt.rules();
        let (party, quarry) =
            (hunt.party(), hunt.trail().quarries_from(4).nth(seed as usize % 6).unwrap());
        let (mut other_party, mut other_quarry) = (party.clone(), quarry.clone());
        change(&mut other_party, &mut other_quarry);
        let course = |party, quarry| rules.scenario(party, quarry).map(|it| course(&it, seed));
        course(&other_party, &other_quarry).is_some_and(|it| Some(it) != course(party, quarry))
    })
}

#[test]
fn every_relic_scar_and_power_changes_how_some_battle_goes() {
    let (rules, mut idle) = (bundled_rules(), Vec::new());
    for relic in rules.relics.iter().filter(|relic| relic.quirk.name != "Bad Dreams") {
        let does = changes_a_battle(|party, _| party.relics.push(relic.clone()));
        idle.extend((!does).then_some(&relic.quirk.name));
    }
    for scar in &rules.scars {
        let does = changes_a_battle(|party, _| party.histories[0].scars.push(scar.clone()));
        idle.extend((!does).then_some(&scar.name));
    }
    let talents = rules.companions.iter().flat_map(|one| &one.lessons).map(|it| &it.quirk);
    for talent in talents.filter(|talent| talent.changes.moves.is_empty()) {
        let does = changes_a_battle(|party, _| party.histories[0].lessons.push(talent.clone()));
        idle.extend((!does).then_some(&talent.name));
    }
    for power in &rules.elites {
        let does = changes_a_battle(|_, quarry| {
            let mut leader =
                crate::domain::model::creature::CreatureSpec::from(quarry.creatures[0].clone());
            power.changes.lend(&mut leader.traits);
            quarry.creatures[0] = leader.roll(&mut Roller::new(0));
        });
        idle.extend((!does).then_some(&power.name));
    }
    assert!(idle.is_empty(), "{idle:?}");
}

#[test]
fn nobody_loses_two_turns_running_to_stuns() {
    let rules = bundled_rules();
    let stunning = rules.content.moves.iter().filter_map(|spec| Some((spec, spec.act()?)));
    for (spec, act) in
        stunning.filter(|(_, act)| act.inflictions().any(|it| it.condition.loses_turn))
    {
        assert!(act.inflictions().any(|it| it.condition.name() == "wary"), "{}", spec.name());
    }
    let mut command = rules.move_named("Command").unwrap().clone();
    command.limits = Default::default();
    let hunt = begun(&outset("Cleric", 1), |hero| {
        hero.set_hit_points(5_000);
        let traits = hero.traits_mut();
        (traits.moves, traits.target) = (Some(vec![command]), Some(crate::Targeting::First));
    });
    let boss = Id(hunt.party().members().len() as u16);
    let mut battle = Battle::new(&hunt.scenario(hunt.trail().boss().unwrap()).unwrap(), 1);
    battle.play_to_end();
    let effects = battle.events().iter().flat_map(|event| battle.effects_of(event));
    let turns = effects.fold(Vec::new(), |mut turns, effect| {
        match *effect {
            Effect::TurnBegan { who, .. } if who == boss => turns.push(false),
            Effect::TurnLost { who, .. } if who == boss => {
                turns.iter_mut().rev().take(1).for_each(|it| *it = true)
            }
            _ => {}
        }
        turns
    });
    assert_eq!(turns[..4], [true, false, false, true]);
}

#[test]
fn every_event_asks_a_price_or_a_risk_for_each_offer() {
    let rules = bundled_rules();
    let is_price = |reward: &Reward| match reward {
        Reward::Toll(..) | Reward::Pay(_) => true,
        Reward::Named(Named::Relic, name) => rules.relic(name).unwrap().is_curse,
        Reward::Draw(Pile::Of(named)) => named.is_price(),
        _ => false,
    };
    for event in rules.places.iter().filter(|place| place.kind == PlaceKind::Event) {
        for Offer { rewards, gamble, .. } in &event.offers {
            let fates = gamble.iter().flat_map(|it| it.won.iter().chain(&it.lost));
            let all = Vec::from_iter(rewards.iter().chain(fates).map(is_price));
            assert!(all.contains(&true) && all.contains(&false), "{event:?}");
        }
    }
}
