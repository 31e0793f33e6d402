use super::*;
use crate::analysis::{
    Axis, Balance, Cancel, Difficulty, Knob, OddsError, Span, SpanError, Sweep, TuningError,
    balance, roll_opponent, sensitivity, sweep,
};
use crate::builtin::content;
use crate::domain::chance::{Chance, Roller};
use crate::domain::model::scenario::Side;

fn knob(scenario: &Scenario, path: &str) -> Knob {
    Knob::find(scenario, path).unwrap()
}

fn axis(scenario: &Scenario, path: &str, span: &str) -> Axis {
    Axis { knob: knob(scenario, path), span: span.parse().unwrap() }
}

fn swept(scenario: &Scenario, axes: &[Axis], options: OddsOptions) -> Result<Sweep, TuningError> {
    sweep(scenario, axes, &options, &Cancel::default(), |_| ())
}

fn balanced(scenario: &Scenario, knob: Knob, span: Option<Span>, target: f64) -> Balance {
    let options = OddsOptions::per_point();
    balance(scenario, knob, span, target, &options, &Cancel::default(), drop).unwrap()
}

#[test]
fn every_knob_is_found_by_its_path_and_takes_its_default_range() {
    let scales = [(Size::Large, 0..12), (Size::SmallUnderWay, 0..25), (Size::LargeWithMoves, 0..2)];
    for (scale, seed) in
        scales.into_iter().flat_map(|(scale, seeds)| seeds.map(move |it| (scale, it)))
    {
        let scenario = generate::scenario(seed, scale);
        for knob in Knob::all(&scenario) {
            assert_eq!(Knob::find(&scenario, &knob.path(&scenario).to_uppercase()), Ok(knob));
            let span = Axis::around(knob, &scenario, 21).span;
            assert!(span.count() <= 23, "{knob:?} {span}");
            assert_eq!(span.to_string().parse(), Ok(span));
            for end in span.ends() {
                let varied = knob.apply(&scenario, end).unwrap();
                let is_removed = varied.entries().count() < scenario.entries().count();
                assert_eq!(is_removed, end == 0 && knob.path(&scenario).ends_with(".count"));
                assert!(is_removed || knob.value(&varied) == Some(end), "{seed} {knob:?}");
            }
        }
    }
}

#[test]
fn a_slip_or_an_ambiguity_lists_what_it_could_mean() {
    let scenario =
        read("party = [{}, { name = 'Ash' }, { name = 'ash' }]\n[[foes]]\ncreature = 'Witch'");
    assert_eq!(knob(&scenario, " fred . Durability"), knob(&scenario, "party.1.armor.durability"));
    assert_eq!(knob(&scenario, "health"), knob(&scenario, "foes.Witch.health"));
    for (typed, listed) in [
        ("Wicth.helth", "could mean:\n  Witch.health"),
        ("Ash.potions", "field:\n  party.2.potions\n  party.3.potions"),
        ("Gandalf.size", "could mean:\n  Witch.size"),
        ("Witch.hit_points", "\n  Witch.actions\n  Witch.count"),
        (
            "?",
            "\n  party.3.hit_points\n  Witch.health\n  party.*.hit_points\n  Warrior.damage\n  Warrior.damage_vs_vulnerable\n  round_limit",
        ),
    ] {
        let message = Knob::find(&scenario, typed).unwrap_err().to_string();
        assert!(message.ends_with(listed), "{message}");
    }
}

#[test]
fn a_knob_does_what_the_same_edit_by_hand_does() {
    let wounded =
        |most, left| format!("party = {{ hit_points = {most}, hit_points_left = {left} }}");
    let bards = |keys| {
        let bard = "{ name = 'Sally', class = 'Bard', spell_prepared = true }";
        format!("class = {{ name = 'Bard', {keys} }}\nparty = [{bard}, {{ class = 'Bard' }}]")
    };
    let plain = || bards("damage = 2, spell = 'd6'");
    for (before, path, value, after) in [
        (wounded(100, 40), "Fred.hit_points", 60, wounded(60, 40)),
        (wounded(100, 40), "Fred.hit_points", 30, wounded(30, 30)),
        (wounded(100, 100), "Fred.hit_points_left", 7, wounded(100, 7)),
        (plain(), "bard.damage", 3, bards("damage = 3, spell = 'd6'")),
        (plain(), "Sally.class.damage", 3, bards("damage = 3, spell = 'd6'")),
        (plain(), "Sally.spell", -1, bards("damage = 2, spell = 'd6-1'")),
        (
            plain(),
            "Bard.damage_vs_vulnerable",
            9,
            bards("damage = 2, spell = 'd6', damage_vs_vulnerable = 9"),
        ),
    ] {
        let [before, after] =
            [before, after].map(|text| read(&format!("{text}\nfoes.creature = 'Witch'")));
        assert_eq!(knob(&before, path).apply(&before, value), Ok(after), "{path}");
    }
}

#[test]
fn only_knobs_that_are_in_use_and_can_move_are_offered() {
    let scenario = read(
        "party = [{ name = 'Wizard', class = 'Mage', hit_points_left = 9 }, { damage = 1 }]\n\
         foes = { name = 'Boss', creature = 'Witch', boss = true }",
    );
    let offered = Vec::from_iter(Knob::all(&scenario).into_iter().map(|it| it.path(&scenario)));
    for (path, is_offered) in [
        ("Wizard.hit_points_left", true),
        ("party.1.class.spell", true),
        ("Fred.hit_points_left", false),
        ("Warrior.damage", false),
        ("Boss.attack_strength", false),
    ] {
        assert_eq!(offered.contains(&path.into()), is_offered, "{path}");
    }
    assert!(matches!(knob(&scenario, "Wizard.damage"), Knob::Member { .. }));
    assert!(matches!(knob(&scenario, "Wizard.spell"), Knob::Class { .. }));
}

#[test]
fn unstated_damage_ranges_over_what_it_replaces() {
    let duel = case("dragon-duel");
    assert_eq!(Axis::around(knob(&duel, "Dragon.damage"), &duel, 11).span.to_string(), "5..40:5");
}

#[test]
fn a_range_includes_both_ends_and_a_useless_one_is_refused() {
    let values = |text: &str| text.parse::<Span>().map(|span| span.values());
    assert_eq!(values("40..65:10"), Ok(vec![40, 50, 60, 65]));
    assert_eq!(values("-1..=1"), Ok(vec![-1, 0, 1]));
    assert_eq!(values("7..7"), Ok(vec![7]));
    assert_eq!(values("9..8"), Err(SpanError::Empty(9, 8)));
    assert_eq!(values("1..9:0"), Err(SpanError::Step(0)));
    assert_eq!(values("0..10000"), Err(SpanError::TooManyPoints(10_001)));
    assert_eq!(values("1.5..3"), Err(SpanError::Malformed("1.5..3".into())));
    let widest = format!("{}..{}", i64::MIN, i64::MAX);
    assert_eq!(values(&widest), Err(SpanError::TooManyPoints(u64::MAX)));
}

#[test]
fn each_point_of_a_sweep_has_the_odds_of_its_own_scenario() {
    let duel = case("dragon-duel");
    let axes = [axis(&duel, "Fred.dodge", "0..20:10"), axis(&duel, "Dragon.health", "40..90:5")];
    for options in [OddsOptions::per_point(), by_sampling().battles(500)] {
        let whole = swept(&duel, &axes, options.threads(3)).unwrap();
        assert_eq!(swept(&duel, &axes, options.threads(1)).as_ref(), Ok(&whole));
        assert_eq!((whole.points.len(), &whole.points[1].values[..]), (33, &[0, 45][..]));
        for point in whole.points {
            let varied = axes[0].knob.apply(&duel, point.values[0]).unwrap();
            let alone = axes[1].knob.apply(&varied, point.values[1]).unwrap().odds_with(&options);
            let chance = alone.unwrap().party_wins.chance();
            assert_near(point.party_wins.chance(), chance, 1e-12, &point.values);
        }
    }
}

#[test]
fn shared_dice_make_a_sampled_curve_smooth() {
    // With dice of their own, these points would scatter by more than they differ.
    let duel = case("dragon-duel");
    let axes = [axis(&duel, "Fred.dodge", "0..30")];
    let points = swept(&duel, &axes, by_sampling().battles(1_000)).unwrap().points;
    let dips = points
        .windows(2)
        .filter(|two| two[1].party_wins.chance() < two[0].party_wins.chance() - 0.01);
    assert_eq!(dips.count(), 0);
}

#[test]
fn a_sweep_is_refused_before_any_work_or_cancelled_in_it() {
    let raid = case("night-raid");
    let refusal = |axes: &[Axis]| swept(&raid, axes, exactly()).unwrap_err().to_string();
    let (health, count) =
        (axis(&raid, "Witch.health", "1..200"), axis(&raid, "Ash.count", "1..99"));
    assert_eq!(refusal(&[health, count]), "that is 19,800 points, and the most is 10,000");
    assert!(refusal(&[count]).starts_with("Ash.count cannot be 99: the side of the party has 101"));
    assert!(refusal(&[axis(&raid, "Witch.size", "1..6")]).ends_with("from 1 to 5"));
    assert_eq!(refusal(&[health, health]), TuningError::Axes.to_string());

    let cancel = Cancel::default();
    let result = sweep(&raid, &[health], &by_sampling().battles(99), &cancel, |_| cancel.cancel());
    assert_eq!(result, Err(OddsError::Cancelled.into()));
}

#[test]
fn a_balance_with_a_range_agrees_with_a_sweep_of_it() {
    for (seed, scenario) in small_scenarios(60) {
        let (knobs, mut roller) = (Knob::all(&scenario), Roller::new(seed));
        let axis = Axis::around(knobs[roller.below(knobs.len() as u32) as usize], &scenario, 6);
        let target = f64::from(roller.below(101)) / 100.0;
        let found = balanced(&scenario, axis.knob, Some(axis.span), target);
        let points = swept(&scenario, &[axis], OddsOptions::per_point()).unwrap().points;
        assert!(points.contains(&found.odds) && !found.nearer_may_exist);

        let excesses = || points.iter().map(|point| point.party_wins.chance() - target);
        let miss = (found.odds.party_wins.chance() - target).abs();
        let distance = |value: i64| value.abs_diff(axis.knob.anchor(&scenario));
        for (point, excess) in points.iter().zip(excesses()) {
            assert!(excess.abs() > miss - 1e-10, "seed {seed}");
            assert!(excess.abs() > miss || distance(point.values[0]) >= distance(found.value));
        }
        let straddles = excesses().any(|it| it >= -1e-11) && excesses().any(|it| it <= 1e-11);
        assert_eq!(found.reached, straddles, "seed {seed}");
    }
}

#[test]
fn a_search_finds_what_trying_every_value_does_on_a_falling_curve() {
    let duel = case("dragon-duel");
    let health = knob(&duel, "Dragon.health");
    for target in [0.02, 0.2, 0.4, 0.55, 0.6, 0.75, 0.99] {
        let searched = balanced(&duel, health, None, target);
        let every = balanced(&duel, health, "1..150".parse().ok(), target);
        assert_eq!(searched.value, every.value, "{target}");
        assert!(searched.reached && searched.nearer_may_exist && searched.values_tried < 30);
        let offsets = searched.neighbours.iter().map(|point| point.values[0] - searched.value);
        assert!(offsets.eq([-2, -1, 1, 2]));
    }
    // 61 to 66 all take eleven blows.
    assert_eq!(balanced(&duel, health, None, 0.6).value, 66);
}

#[test]
fn a_target_out_of_reach_gives_the_nearest_value_and_says_so() {
    let duel = case("dragon-duel");
    let size = balanced(&duel, knob(&duel, "Dragon.size"), None, 0.99);
    assert_eq!((size.value, size.reached, size.nearer_may_exist), (5, false, false));
    let idle = balanced(&duel, knob(&duel, "Dragon.accuracy"), "7..7".parse().ok(), 0.1);
    assert_eq!((idle.value, idle.reached, idle.values_tried), (7, false, 1));
}

#[test]
fn sampled_effects_have_error_bars_that_hold_the_exact_ones() {
    let scenario = case("hunter-and-witch");
    let measure = |options| sensitivity(&scenario, &options, &Cancel::default(), drop).unwrap();
    let (exact, sampled) =
        (measure(OddsOptions::per_point()), measure(by_sampling().battles(10_000)));
    assert!(exact.effects.is_sorted_by(|a, b| a.change.abs() >= b.change.abs()));
    assert_eq!((exact.effects.len(), sampled.effects.len()), (18, 18));
    for effect in &exact.effects {
        let stepped = solve(&effect.knob.apply(&scenario, effect.to).unwrap()).party_wins;
        assert_near(exact.party_wins.chance() + effect.change, stepped.chance(), 1e-9, effect);
        let twin = sampled.effects.iter().find(|twin| twin.knob == effect.knob).unwrap();
        assert_eq!(effect.margin, None);
        assert_near(twin.change, effect.change, 2.0 * twin.margin.unwrap(), effect);
        assert!(twin.margin < Some(sampled.party_wins.margin() * 1.2), "{twin:?}");
    }
}

#[test]
fn a_rolled_opponent_is_as_hard_as_was_asked() {
    let roll = |draft: &_, difficulty, seed| {
        roll_opponent(draft, &content().families, difficulty, seed, &Cancel::default()).unwrap()
    };
    for (seed, name) in (0..).zip(["plain-duel", "night-raid", "goblin-ambush"]) {
        for difficulty in Difficulty::ALL {
            let mut draft = case(name).to_builder();
            draft.sides[Side::Foes as usize] = roll(&draft, difficulty, seed).unwrap().foes;
            let odds = draft.build().unwrap().odds_with(&by_sampling().battles(10_000)).unwrap();
            assert_near(odds.party_wins.chance(), difficulty.target(), 0.055, (name, difficulty));
        }
    }
    assert_eq!(roll(&Scenario::builder(), Difficulty::Fair, 0), None);
}

#[test]
fn a_rolled_opponent_is_fair_to_a_large_party() {
    for (size, seed) in [(20, 0), (20, 1), (100, 0)] {
        let party = crate::Member::from(crate::Player::new("Guard", "Warrior", 40)).times(size);
        let mut draft = Scenario::builder().add(Side::Party, party);
        let rolled =
            roll_opponent(&draft, &content().families, Difficulty::Fair, seed, &Cancel::default());
        let opponent = rolled.unwrap().unwrap();
        assert!(opponent.is_on_target(), "{size} {seed}: {:?}", opponent.party_wins);
        draft.sides[Side::Foes as usize] = opponent.foes;
        let odds = draft.build().unwrap().odds_with(&by_sampling().battles(3_000).seed(9)).unwrap();
        assert_near(odds.party_wins.chance(), 0.5, 0.055, (size, seed));
    }
}

#[test]
fn an_opponent_that_cannot_be_fair_says_how_far_off_it_is() {
    let text = "[[party]]\ndamage = 0\n[[foes]]";
    let draft = Scenario::from_toml(text).unwrap().to_builder();
    let rolled =
        roll_opponent(&draft, &content().families, Difficulty::Fair, 0, &Cancel::default());
    let miss = rolled.unwrap().unwrap().miss().unwrap();
    assert!(miss.contains("the party <") && miss.ends_with("fair is 50%."), "{miss}");
}
