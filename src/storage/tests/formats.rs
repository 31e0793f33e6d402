//! Files that the first release wrote. They never change, and every later release must open them.

use crate::domain::battle::Turn;
use crate::domain::engine::{self, Action, Attack, Damage, Effect, Id, Outcome};
use crate::domain::model::player::Player;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::model::traits::{Tactic, Targeting};
use crate::storage::{Source, Store, bundled, read};

fn version_1() -> Store {
    Store::at(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/v1"))
}

fn assert_is_ilse(hero: &Player) {
    let (class, armor, traits) = (hero.fighter().class(), hero.armor(), hero.traits());
    assert_eq!((hero.name(), hero.class_name(), class.name()), ("Ilse", "Bard", "Exorcist"));
    let dice = [class.damage(), class.damage_vs_vulnerable(), class.spell().unwrap()];
    assert_eq!(dice.map(ToString::to_string), ["4", "1d6+4", "2d8"]);
    assert!(class.exposes() && hero.fighter().has_spell_prepared());
    assert_eq!((hero.hit_points(), hero.max_hit_points(), hero.potions()), (45, 60, 2));
    assert_eq!((armor.kind(), armor.armor_class(), armor.durability()), ("cassock", 5, 12));
    let properties = armor.properties().iter().map(|one| (one.name(), one.cover()));
    assert!(properties.eq([("Halo", 20), ("Iron", 0)]));
    assert_eq!((traits.dodge, traits.accuracy, traits.critical, traits.soak), (1, 2, 30, 1));
    assert_eq!((traits.actions, traits.target), (2, Some(Targeting::First)));
    assert_eq!(hero.tactic(), Tactic::Attack);
}

fn assert_is_the_vigil(scenario: &Scenario) {
    assert_eq!((scenario.name(), scenario.first()), ("The vigil", Some(Side::Foes)));
    assert_eq!(scenario.round_limit(), 30);
    assert_is_ilse(scenario.members(Side::Party)[0].hero().unwrap());
    let [ghost, rats] = scenario.members(Side::Foes) else { panic!("two foes") };
    let spec = ghost.creature().unwrap();
    let (family, stated) = (spec.family().unwrap(), spec.stated);
    assert_eq!((ghost.name(), family.name(), family.weapon()), ("Wraith", "Ghost", "Chain"));
    assert!(family.types().eq(["Shade", "Wraiths"]) && family.weaknesses().eq(["Salt", "Iron"]));
    assert_eq!((stated.kind, stated.weakness, stated.boss), (Some(1), Some(1), Some(true)));
    assert_eq!(
        (stated.weapon_strength, stated.size, spec.fixed_health()),
        (Some(2), None, Some(90))
    );
    assert_eq!(
        (rats.name(), rats.count(), rats.creature().unwrap().fixed_health()),
        ("Rat", 2, Some(4))
    );
    assert_eq!(rats.traits().damage, "1d4".parse().ok());
}

#[test]
fn a_roster_entry_opens() {
    assert_is_ilse(version_1().roster().items[0].member.hero().unwrap());
}

#[test]
fn a_scenario_opens() {
    assert_is_the_vigil(&version_1().scenarios().items[0].file.scenario);
}

#[test]
fn a_content_file_opens() {
    let source = Source::open(&version_1().folder().join("content.toml")).unwrap();
    let content = read::content(&source, bundled::content()).unwrap().content;
    let own = version_1().scenarios().items.remove(0).file.content;
    assert_eq!((&content.classes, &content.families), (&own.classes, &own.families));
    assert_eq!(content.class("priest").unwrap().name(), "Exorcist");
    let armor = content.armor("cassock").unwrap();
    assert_eq!((armor.durability(), armor.cover()), (12, 25));
}

#[test]
fn a_replay_opens() {
    let summary = version_1().replays().items.remove(0);
    let battle = version_1().load_replay(&summary.id).unwrap();
    assert_is_the_vigil(battle.cast().scenario());
    let outcome = Some(Outcome { winner: Some(Side::Party), rounds: 7 });
    assert_eq!((summary.seed, summary.turns, summary.outcome), (5, 24, outcome));
    assert_eq!((battle.seed(), battle.seed_after(1), battle.outcome()), (5, 105, outcome));
    let wraith = battle.cast()[Id(1)].creature().unwrap();
    assert_eq!((wraith.size(), wraith.attack_strength()), (Some(5), Some(3)));
    let damages =
        [11, 0, 0, 0, 1, 2, 0, 11, 2, 11, 0, 0, 1, 5, 14, 0, 11, 14, 22, 5, 28, 18, 5, 24];
    assert!(battle.turns().map(|turn| turn.damage()).eq(damages));
    let actions = [1, 2, 6, 15].map(|place| battle.events()[place].action.unwrap());
    assert_eq!(actions, [Action::Expose(Id(1)), Action::Guard, Action::Drink, Action::Prepare]);
    let turns_where = |holds: fn(Attack, Damage) -> bool| -> Vec<usize> {
        let is_such = |turn: &Turn| {
            let effects = battle.effects_of(&battle.events()[turn.number() - 1]);
            let damage = effects
                .iter()
                .find_map(|it| if let Effect::Damage(blow) = it { Some(*blow) } else { None });
            matches!(effects[2], Effect::Attack(attack) if holds(attack, damage.unwrap_or_default()))
        };
        battle.turns().filter(is_such).map(|turn| turn.number()).collect()
    };
    assert_eq!(turns_where(|attack, _| attack.avoided), [4]);
    assert_eq!(turns_where(|_, damage| damage.critical), [15, 21, 24]);
    assert_eq!(turns_where(|_, damage| damage.weakness), [18, 19, 21, 22, 24]);
    assert_eq!(turns_where(|_, damage| damage.guarded), [5, 6, 13, 14]);
    assert_eq!(turns_where(|attack, _| attack.spell_kept), [18, 19]);
    assert_eq!(turns_where(|attack, _| attack.source == engine::Source::Opening), [15]);
    assert_eq!(turns_where(|_, damage| (damage.base, damage.soaked) == (12, 1)), [1, 10, 14, 17]);
    let ilse = battle.hero(0).unwrap();
    assert_eq!((ilse.hit_points(), ilse.armor().durability(), ilse.potions()), (20, 0, 1));
}
