use super::*;
use crate::domain::model::moves::{
    Act, Aim, BasicMove, Check, Condition, Edge, EndsOn, Infliction, MoveKind, MoveSpec, OnSave,
    PoolPoints, Rider, Save, Step, Targets, Trigger,
};
use crate::domain::model::rules::{Moment, Once, Rule};
use crate::domain::model::traits::Traits;

fn named(name: &str, act: Act) -> MoveSpec {
    MoveSpec::of(name, MoveKind::Act(Box::new(act)))
}

fn claws() -> MoveSpec {
    let inflicts =
        Infliction { turns: Some(10), until_save: true, ..Condition::new("paralyzed").into() };
    let rider = Rider { save: "con 10".parse().ok(), inflicts: Some(inflicts), ..Rider::default() };
    let act = Act {
        check: Check::ToHit { bonus: 4, crit_on: 20 },
        damage: vec!["2d4+2 slashing".parse().unwrap()],
        rider: Some(rider),
        ..Act::default()
    };
    named("Claws", act)
}

#[test]
fn an_attack_with_a_rider() {
    let claws = claws();
    let text = MoveText::new(&claws, &[]);
    assert_eq!(
        text.paragraph(),
        "Attacks one enemy at +4 to hit; a hit deals 2d4+2 slashing. Then comes a save of con 10; \
         a failure inflicts paralyzed for 10 turns or until it saves. Automatic play makes it \
         whenever it can. Mean damage 7."
    );
    assert_eq!(text.summary(), "2d4+2 slashing, +4 to hit, con 10 or paralyzed");
}

#[test]
fn a_breath_that_recharges() {
    let save = Save { on_save: OnSave::Half, .."dex 12".parse().unwrap() };
    let damage = vec!["3d6 fire".parse().unwrap()];
    let act = Act { targets: Targets::All, check: Check::Save(save), damage, ..Act::default() };
    let mut breath = named("Breath", act);
    (breath.limits.recharge, breath.when) = (Some(5), Some(vec!["2+ enemies".parse().unwrap()]));
    assert_eq!(
        MoveText::new(&breath, &[]).paragraph(),
        "Calls for a save of dex 12 from every enemy; a failure deals 3d6 fire, and a success \
         halves the damage. It recharges on a d6 of 5 or more. Automatic play makes it when 2 or \
         more enemies stand. Mean damage 10.5 a target."
    );
}

#[test]
fn a_quick_heal_from_a_pool_has_no_damage() {
    let mut word =
        named("Word", Act { aim: Aim::Ally, heal: "d4+3".parse().ok(), ..Act::default() });
    word.quick = true;
    word.limits.spends = Some(PoolPoints { pool: "slots".into(), points: 1 });
    let text = MoveText::new(&word, &[]);
    assert_eq!(text.summary(), "heals 1d4+3, one ally, quick, 1 slot");
    assert_eq!((text.mean_damage(), text.means().unwrap()), (None, "Mean healing 5.5.".into()));
}

#[test]
fn steps_add_up_once_every_one_is_known() {
    let (own, attack) = ([claws()], Step::Row(Box::new(BasicMove::Attack.into())));
    let steps = vec![Step::Own("Claws".into()), Step::Own("claws".into()), attack];
    let flurry = MoveSpec::of("Flurry", MoveKind::Steps(steps));
    let (text, dice) = (MoveText::new(&flurry, &own), "1d6".parse().unwrap());
    assert_eq!(text.effect(), "Makes Claws twice, then Attack.");
    assert_eq!(text.mean_damage(), None);
    assert_eq!(text.attacking_with(Some(&dice)).mean_damage(), Some(17.5));
}

#[test]
fn a_move_with_a_trigger_is_not_chosen() {
    let riposte = MoveSpec { trigger: Some(Trigger::Missed), ..claws() };
    let habit = MoveText::new(&riposte, &[]).habit();
    assert_eq!(habit, "Its maker does not choose it: when it is missed, it makes this move.");
}

#[test]
fn a_condition_says_what_it_does_and_how_it_ends() {
    let condition = Condition {
        harm: "3 fire".parse().ok(),
        attacks: Some(Edge::Disadvantage),
        stacks: 3,
        ends_on: Some(EndsOn::Damaged),
        ..Condition::new("burning")
    };
    assert_eq!(
        condition_sentence(&condition),
        "Its bearer takes 3 fire each turn and attacks with disadvantage. It stacks 3 times. \
         It ends once its bearer is damaged."
    );
    assert_eq!(condition_summary(&Condition::new("marked")), "a mark");
}

#[test]
fn only_traits_that_differ_are_noted() {
    assert_eq!(trait_facts(&Traits::default()), [""; 0]);
    let troll = Traits {
        regeneration: 10,
        regeneration_stopped_by: vec!["fire".into(), "acid".into()],
        saves: vec![("con".into(), 5), ("wis".into(), -1)],
        ..Traits::default()
    };
    let expected = ["Regeneration 10", "Regeneration Stopped", "saves con +5 wis -1"];
    assert_eq!(trait_facts(&troll), expected);
    let stopped = "When it takes damage, if the damage is fire or the damage is acid, it misses its next Regeneration.";
    assert_eq!(rule_sentences(&troll)[1].1, stopped);
}

#[test]
fn a_shorthand_is_explained_by_its_row() {
    let zombie = Traits { fortitude: true, ..Traits::default() };
    assert_eq!(
        rule_sentences(&zombie)[0].1,
        "When it would drop to 0 hit points, if the hit is not critical, it stays at 1 hit point, \
         if it makes a con save of 5 plus the damage."
    );
}

#[test]
fn a_rule_says_its_tests_its_limit_and_its_price() {
    let tests = ["with finesse", "advantage or ally in front"].map(|it| it.parse().unwrap());
    let rule = Rule::on("Low Blow", Moment::Hits).testing(tests);
    let rule = Rule {
        deeds: vec!["add 3d6".parse().unwrap()],
        once: Some(Once::Turn),
        spends: ["reaction", "slot 3+"].map(|it| it.parse().unwrap()).into(),
        ..rule
    };
    assert_eq!(
        RuleText::new(&rule, &[]).paragraph(),
        "When it hits, if the move is a finesse move and either the roll has advantage or an ally \
         fights in front, 3d6 is added to the damage. Once a turn, costs its reaction and a slot \
         of level 3 or higher."
    );
}

#[test]
fn costs_and_needs_read_as_a_player_says_them() {
    let costs = [(1, "level 3 slots"), (2, "slot 1"), (1, "focus"), (1, "sorcery points")];
    assert_eq!(
        costs.map(|(count, pool)| pool_points(count, pool)),
        ["a level 3 slot", "2 level 1 slots", "1 focus", "1 sorcery point"]
    );
    let needs = ["self has in a rage", "self has bear shape", "target lacks prone"];
    assert_eq!(
        needs.map(|it| need(&it.parse().unwrap())),
        ["only while in a rage", "only with bear shape", "only if the target is not prone"]
    );
}
