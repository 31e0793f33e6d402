//! Files that the second release wrote. They never change, and every later release must open them.

use serde_json::Value;

use crate::domain::battle::Battle;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::model::wave::TurnOrder;
use crate::storage::{Preferences, Source, Store, bundled, read, replay};

const REPLAYS: [&str; 9] = [
    "every-key",
    "every-key-again",
    "healer",
    "long-day",
    "moonfire",
    "odd-words",
    "petrified",
    "short-lines",
    "unfinished",
];

/// The kinds of effect that the second release printed. Later ones print more.
const KINDS: &str = "move avoid_roll attack_roll save part damage heal ward condition_began \
                     condition_ended death_save down died wave_began";

fn store() -> Store {
    Store::at(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/v2"))
}

fn source(path: &str) -> Source {
    Source::open(&store().folder().join(path)).unwrap()
}

fn battle(name: &str) -> Battle {
    replay::open(&store().folder().join(format!("replays/{name}.jsonl"))).unwrap()
}

fn moves_of(member: &Member) -> Vec<&str> {
    member.traits().moves.iter().flatten().map(|spec| spec.name.as_str()).collect()
}

fn assert_is_ilse(member: &Member) {
    let (hero, traits) = (member.hero().unwrap(), member.traits());
    assert_eq!((hero.name(), hero.class_name(), hero.hit_points()), ("Ilse", "Warden", 30));
    assert_eq!((traits.dodge, traits.initiative), (70, 2));
    assert!(traits.death_saves && traits.magic_weapons);
    assert_eq!(moves_of(member), ["Mend", "Bind", "Maul"]);
}

fn assert_is_the_adder(member: &Member) {
    let traits = member.traits();
    assert_eq!((member.name(), traits.dodge), ("Glass Adder", 65));
    assert_eq!(member.creature().unwrap().fixed_health(), Some(45));
    assert_eq!(traits.yields_to_magic, ["bludgeoning", "piercing", "slashing"]);
    assert!(member.inflicted().map(|it| it.name()).eq(["restrained", "petrified"]));
    assert_eq!(member.inflicted().last(), bundled::content().condition("petrified"));
    assert!(member.inflicted().last().unwrap().takes_out);
}

#[test]
fn the_roster_opens() {
    let roster = store().roster().items;
    let [heron, adder, wren] = &roster[..] else { panic!("{roster:?}") };
    assert!(heron.member.traits().pack_tactics && moves_of(&heron.member).contains(&"Wing Guard"));
    assert_is_the_adder(&adder.member);
    assert_eq!(wren.member.hero().unwrap().class_name(), "Warrior");
    assert_eq!(moves_of(&wren.member)[..4], ["Drink", "Challenge", "Shield Bash", "Riposte"]);
}

#[test]
fn a_party_opens() {
    let party = store().parties().items.remove(0).party;
    assert_eq!((party.members.len(), party.members[0].count()), (1, 2));
    assert_is_ilse(&party.members[0]);
}

#[test]
fn a_scenario_opens() {
    let scenario = store().scenarios().items.remove(1).file.scenario;
    assert_is_ilse(&scenario.members(Side::Party)[0]);
    assert_is_the_adder(&scenario.members(Side::Foes)[0]);
    assert_eq!(scenario.waves()[0].foes[0].name(), "Nestling");
}

#[test]
fn imported_content_opens() {
    let content = read::content(&source("content.toml"), bundled::content()).unwrap().content;
    assert_is_the_adder(content.combatants.iter().next().unwrap());
}

#[test]
fn preferences_open() {
    let Preferences { compact, hints_seen, .. } = store().preferences().unwrap();
    assert_eq!((compact, hints_seen), (true, 0));
}

/// `effects` has a line for each turn, as `replay --json` of the second release printed it.
fn assert_has_its_effects(battle: &Battle, name: &str) {
    let path = store().folder().join(format!("effects/{name}.jsonl"));
    let printed = std::fs::read_to_string(path).unwrap();
    assert_eq!(battle.turn_count(), printed.lines().count(), "{name}");
    for (turn, line) in battle.turns().zip(printed.lines()) {
        let then: Vec<Value> = serde_json::from_str(line).unwrap();
        let now = battle.effects(&turn).into_iter().map(|it| serde_json::to_value(it).unwrap());
        let mut now = Vec::from_iter(now.filter(|it| KINDS.split(' ').any(|k| it["effect"] == k)));
        for (now, then) in now.iter_mut().zip(&then) {
            now.as_object_mut().unwrap().retain(|key, _| then.get(key).is_some());
        }
        assert_eq!(now, then, "{name}, turn {}", turn.number());
    }
}

#[test]
fn every_replay_has_the_effects_that_it_had_and_keeps_them_when_saved_again() {
    for name in REPLAYS {
        let battle = battle(name);
        assert_has_its_effects(&battle, name);
        let again = replay::read(name, replay::to_text(&battle).unwrap().as_bytes()).unwrap();
        assert!(again == battle, "{name}");
    }
}

#[test]
fn every_replay_ends_as_its_first_line_says() {
    let summaries = store().replays().items;
    assert_eq!(summaries.len(), REPLAYS.len());
    for summary in summaries {
        assert_eq!(store().load_replay(&summary.id).unwrap().outcome(), summary.outcome);
    }
}

#[test]
fn a_replay_that_tossed_a_coin_among_creatures_with_initiative_plays_on_so() {
    let mut battle = battle("unfinished");
    assert_eq!(battle.cast().lineup().order(), TurnOrder::Coin);
    assert_eq!((battle.turn_count(), battle.outcome()), (7, None));
    assert!(battle.play_to_end().winner.is_some());
}

#[test]
fn the_importers_petrified_stays_as_it_was_in_a_replay_and_in_a_new_file() {
    let takes_out = |member: &Member| member.inflicted().last().unwrap().takes_out;
    assert!(!takes_out(&battle("petrified").cast().scenario().members(Side::Foes)[0]));
    let text = source("roster/glass-adder.toml").text.replace("version = 2", "version = 3");
    assert!(!takes_out(&read::member(&Source::new("", text), bundled::content()).unwrap().member));
}

#[test]
fn a_stored_element_that_would_now_be_refused_is_kept() {
    let elements = |scenario: &Scenario| {
        let moves = scenario.members(Side::Party)[0].moves().into_owned();
        Vec::from_iter(moves[0].act().unwrap().damage.iter().flat_map(|it| it.element.clone()))
    };
    assert_eq!(elements(&store().scenarios().items[0].file.scenario), ["per level", "slashing"]);
    assert_eq!(elements(battle("odd-words").cast().scenario()), ["per level", "magical slashing"]);
}

#[test]
fn what_the_old_keys_had_used_up_is_still_used_up() {
    let battle = battle("every-key");
    let spent_by_the_end_of = |wave: u8, name: &str| {
        let is_its = |turns: &usize| battle.state_at(*turns).wave() == wave;
        let mut turns = (0..battle.turn_count()).rev().filter(is_its);
        let moment = turns.find_map(|turns| battle.moment(turns).ok()).unwrap();
        let member = moment.entries().find(|member| member.name() == name).unwrap().clone();
        Vec::from_iter(member.traits().so_far.spent.iter().map(|it| (it.pool.clone(), it.points)))
    };
    assert!(spent_by_the_end_of(1, "Moss Warden").contains(&("Legendary Resistance".into(), 2)));
}
