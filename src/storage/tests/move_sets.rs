use crate::domain::battle::Battle;
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::moves::{MoveKind, MoveSpec};
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::model::traits::Targeting;
use crate::storage::bundled::content;
use crate::storage::{Source, read, write};

fn duel(hero: &str, foe: &str) -> Result<Scenario, String> {
    let text = format!("party = [{{ {hero} }}]\nfoes = [{{ {foe} }}]");
    Scenario::from_toml(&text).map_err(|error| error.to_string())
}

fn names(member: &Member) -> Vec<String> {
    member.moves().iter().map(|spec| spec.name().to_owned()).collect()
}

#[test]
fn every_class_has_three_builds_that_a_hero_can_take() {
    for class in &content().classes {
        let builds = content().move_sets_for(class.name());
        assert_eq!(builds.len(), 3, "{}", class.name());
        for build in builds {
            let hero = format!("class = '{}', move_set = '{}'", class.name(), build.name);
            let scenario = duel(&hero, "creature = 'Zombie'").unwrap();
            assert_eq!(scenario.members(Side::Party)[0].traits().moves, build.traits.moves);
            assert_eq!(Scenario::from_toml(&scenario.to_toml()).unwrap(), scenario);
        }
    }
}

#[test]
fn every_type_and_boss_has_a_signature_with_a_counter_that_leaves_nothing_to_chance() {
    for family in &content().families {
        let boss = format!("{} boss", family.name());
        for whom in family.types().chain([boss.as_str()]) {
            let [set] = content().move_sets_for(whom)[..] else { panic!("{whom}") };
            duel("", &format!("creature = '{}', move_set = '{}'", family.name(), set.name))
                .unwrap();
            assert!(!set.counter.is_empty());
            assert!(set.traits.target.is_some_and(|rule| rule != Targeting::Random));
            let moves = set.traits.moves.as_deref().unwrap();
            assert!(moves.iter().all(|spec| matches!(spec.kind, MoveKind::Act(_))));
            let mut parts = moves.iter().filter_map(MoveSpec::act).flat_map(|act| &act.damage);
            assert!(parts.all(|part| part.dice.fixed().is_some()));
        }
    }
}

#[test]
fn what_an_entry_states_wins_over_its_set() {
    let foe = "creature = 'Monster', move_set = 'howl', target = 'last', regeneration = 0";
    let hero = "move_set = 'Breaker', moves = ['Cover'], pools = { Fury = 9 }";
    let scenario = duel(hero, foe).unwrap();
    let [hero, foe] = Side::BOTH.map(|side| &scenario.members(side)[0]);
    assert_eq!(names(hero)[..2], ["Cover", "Drink"]);
    assert!(matches!(&hero.traits().pools[..], [only] if only.points == 9));
    assert_eq!((foe.traits().target, foe.traits().regeneration), (Some(Targeting::Last), 0));
    let error = duel("move_set = 'Braker'", "creature = 'Witch'").unwrap_err();
    assert!(error.ends_with("did you mean \"Breaker\"?"), "{error}");
}

#[test]
fn the_sets_of_a_file_outlive_a_rewrite() {
    let text = "party = [{ move_set = 'Mine' }]\nfoes = [{ creature = 'Witch' }]\n\
                [[move_set]]\nname = 'Mine'\nsuits = 'Warrior'\nabout = 'Hews.'\n\
                pools = { fury = 1 }\nmoves = ['Hew', { name = 'Kick', damage = 2 }]";
    let open = |text: String| read::scenario(&Source::new("", text), content()).unwrap();
    let file = open(text.to_owned());
    let again = open(write::scenario_keeping(&file.scenario, content(), &file.content));
    assert_ne!(file.content, Content::default());
    assert_eq!(open("party = [{ move_set = 'Breaker' }]\n[[foes]]".into()).warnings, []);
    assert_eq!((again.scenario, again.content), (file.scenario, file.content));
}

#[test]
fn a_charge_is_spent_by_a_spell_and_a_snare_is_kept_for_an_attack() {
    let hero = "pools = { mana = 1 }, moves = ['Overcharge', 'Set Snare', 'Snare', \
                { name = 'Zap', sure = true, damage = 8 }]";
    let foe = "creature = 'Other', health = 500, moves = [\
               { name = 'Hex', sure = true, damage = 1, uses = 3 }, { name = 'Bite', damage = 2 }]";
    let scenario = duel(hero, foe).unwrap().to_builder().first(Side::Party).round_limit(4);
    let mut battle = Battle::new(&scenario.build().unwrap(), 1);
    battle.play_to_end();
    let snare =
        content().find_move("Snare").and_then(MoveSpec::act).unwrap().damage[0].dice.highest();
    assert_eq!(battle.hit_points(1), Some(500 - 14 - 3 * 8 - snare));
    assert_eq!(battle.hit_points(0), Some(100 - 3 - 1));
}
