use super::*;
use crate::domain::chance::{Chance, Roller};
use crate::domain::model::moves::{MoveSpec, Targets};
use crate::domain::model::player::Player;
use crate::domain::model::scenario::Side;
use crate::storage::hunt::bundled_rules;

pub const CLASSES: [&str; 4] = ["Warrior", "Wizard", "Hunter", "Cleric"];

pub fn outset(class: &str, seed: u64) -> Outset {
    Outset { class: class.into(), moon: 1, seed, ..Outset::default() }
}

/// With every pack at one size, which takes no battles to find.
pub fn begun(outset: &Outset, change: impl FnOnce(&mut Player)) -> Hunt {
    let rules = bundled_rules();
    let (trail, mut hero) =
        (Trail::roll(&rules, outset.seed, outset.moon, |_| 90), outset.hero(&rules).unwrap());
    change(&mut hero);
    Hunt::new(rules, trail, hero)
}

pub fn hunt(class: &str, seed: u64) -> Hunt {
    begun(&outset(class, seed), |_| {})
}

/// One whose hero is sure to win.
pub fn hardy_hunt(class: &str, seed: u64) -> Hunt {
    begun(&outset(class, seed), |hero| {
        hero.set_hit_points(5_000);
        hero.traits_mut().critical = 100;
    })
}

/// Takes any one step, unless the hunt is over.
pub fn step(hunt: &mut Hunt, roller: &mut Roller) -> bool {
    let mut among = |count: usize| roller.below(count as u32) as usize;
    match hunt.stage() {
        Stage::ChoosingStop => assert!(hunt.go(hunt.ways()[among(hunt.ways().len())])),
        Stage::Fighting => assert!(hunt.play(None).is_some() || hunt.conclude()),
        Stage::ChoosingOffer => {
            let mut offers = hunt.offers();
            offers.push(Offer::default());
            let offer = offers.swap_remove(among(offers.len()));
            let first = known_moves(hunt.hero()).next().map(|spec| spec.name().to_owned());
            assert!(hunt.take(offer.clone()) || hunt.take(offer.forgetting(&first.unwrap())));
        }
        Stage::Over(_) => return false,
    }
    true
}

pub fn finished(mut hunt: Hunt) -> Hunt {
    let mut roller = Roller::new(hunt.trail().seed);
    while step(&mut hunt, &mut roller) {}
    hunt
}

fn with(party: &Party, rewards: &[(Named, &str)]) -> Party {
    let rewards = rewards.iter().map(|(named, name)| Reward::Named(*named, (*name).into()));
    party
        .with(&Offer { label: String::new(), rewards: rewards.collect() }, &bundled_rules())
        .unwrap()
}

fn names(hero: &Player) -> Vec<&str> {
    hero.traits().moves.iter().flatten().map(MoveSpec::name).collect()
}

fn own_move(hero: &Player, name: &str) -> MoveSpec {
    hero.traits().moves.iter().flatten().find(|spec| spec.name() == name).unwrap().clone()
}

#[test]
fn there_is_as_much_content_as_the_manual_says() {
    let rules = bundled_rules();
    assert_eq!(rules.relics.iter().filter(|relic| !relic.is_curse).count(), 28);
    assert_eq!(rules.places.iter().filter(|place| place.kind == PlaceKind::Event).count(), 14);
    assert_eq!((rules.moons.len(), rules.companions.len()), (6, 8));
    for kit in &rules.kits {
        assert!(kit.moves.len() >= 12);
        assert!(kit.moves.iter().all(|name| rules.upgrade_of(name).is_some()), "{kit:?}");
    }
}

#[test]
fn every_move_upgrade_and_relic_can_enter_a_battle_with_every_class() {
    for class in CLASSES {
        let hunt = hunt(class, 1);
        let (rules, boss) = (hunt.rules(), hunt.trail().boss().unwrap());
        let moves = || rules.kit(class).unwrap().moves.iter().cloned();
        let learned = moves().map(|name| Reward::Named(Named::Learn, name));
        let upgraded = moves().map(|name| Reward::Named(Named::Upgrade, name));
        let start = with(hunt.party(), &[(Named::Recruit, "Anselm"), (Named::Recruit, "Ysolde")]);
        let taught = learned
            .chain(upgraded)
            .fold(start, |party, reward| party.with(&reward.into(), rules).unwrap_or(party));
        assert!(known_moves(taught.hero()).all(|spec| spec.name().ends_with('+')));
        for relic in &rules.relics {
            let party = with(&taught, &[(Named::Relic, &relic.name)]);
            assert!(rules.scenario(&party, boss).is_some(), "{class} with {}", relic.name);
        }
    }
}

#[test]
fn every_event_asks_a_price_for_each_offer_and_names_only_what_exists() {
    let rules = bundled_rules();
    let is_price = |reward: &Reward| match reward {
        Reward::Toll(..) => true,
        Reward::Named(Named::Relic, name) => rules.relic(name).unwrap().is_curse,
        Reward::Draw(Pile::Of(named)) => named.is_price(),
        _ => false,
    };
    for event in rules.places.iter().filter(|place| place.kind == PlaceKind::Event) {
        for Offer { rewards, .. } in &event.offers {
            assert!(rewards.iter().any(is_price) && !rewards.iter().all(is_price), "{event:?}");
        }
    }
}

#[test]
fn a_trail_branches_without_dead_ends_and_is_the_same_for_every_class() {
    for seed in 0..20 {
        let trail = hunt("Warrior", seed).trail().clone();
        assert_eq!(&trail, hunt("Cleric", seed).trail());
        let reach = trail.reach(0, vec![0, 1, 2]);
        assert!(trail.legs.iter().zip(reach).all(|(stops, lanes)| stops.len() == lanes.len()));
        assert_eq!(trail.legs[0].iter().map(|stop| stop.next.len()).sum::<usize>(), 5);
        assert_eq!(trail.legs.iter().flatten().filter(|it| trail.holds_bane(it)).count(), 2);
        for lane in [0, 2] {
            let exits = Vec::from_iter(trail.legs[..11].iter().map(|leg| leg[lane].next.len()));
            assert!(!exits.windows(2).any(|run| run == [1, 1]), "{exits:?}");
        }
        assert_eq!((trail.last_night(), trail.boss().unwrap().rank), (7, Rank::Boss));
    }
}

#[test]
fn a_step_that_does_not_fit_changes_nothing() {
    let (mut hunt, mut roller) = (hardy_hunt("Wizard", 3), Roller::new(3));
    while step(&mut hunt, &mut roller) {
        let (mut tried, stage) = (hunt.clone(), hunt.stage());
        let astray =
            (0..4).filter(|lane| stage != Stage::ChoosingStop || !hunt.ways().contains(lane));
        assert!(!astray.into_iter().any(|lane| tried.go(lane)));
        assert!(stage == Stage::ChoosingOffer || !tried.take(Offer::default()));
        assert!(stage == Stage::Fighting || tried.play(None).is_none() && !tried.conclude());
        assert_eq!(tried, hunt);
    }
    assert_eq!(hunt.stage(), Stage::Over(Ending::Won));
}

#[test]
fn offers_are_distinct_and_as_they_were_shown_before_the_stop() {
    for (seed, class) in (0..12).zip(CLASSES.into_iter().cycle()) {
        let (mut hunt, mut roller) = (hardy_hunt(class, seed), Roller::new(seed));
        let mut before = hunt.clone();
        while step(&mut hunt, &mut roller) {
            let (offers, (_, visit)) = (hunt.offers(), hunt.visits().last().unwrap());
            if hunt.stage() == Stage::ChoosingStop {
                before = hunt.clone();
            } else if hunt.stage() == Stage::ChoosingOffer && visit.lost.is_empty() {
                assert_eq!(offers, before.offers_at(hunt.leg(), visit.lane));
                assert!(
                    offers.iter().all(|it| offers.iter().filter(|other| *other == it).count() == 1)
                );
            }
            assert!(!hunt.party().is_overfull(hunt.rules()) && hunt.party().members().len() <= 3);
        }
    }
}

#[test]
fn a_move_that_nobody_can_set_up_is_not_offered() {
    let offers_fester = |build: &str| {
        (0..12).any(|seed| {
            let outset = Outset { build: Some(build.into()), ..outset("Hunter", seed) };
            let hunt = begun(&outset, |hero| {
                hero.traits_mut().moves.as_mut().unwrap().retain(|spec| spec.name() != "Fester");
            });
            let fester = Offer::from(Reward::Named(Named::Learn, "Fester".into()));
            (0..3).any(|lane| hunt.offers_at(0, lane).contains(&fester))
        })
    };
    assert!(offers_fester("Poisoner") && !offers_fester("Trapper"));
}

#[test]
fn a_trap_comes_is_upgraded_and_goes_with_what_it_sets_off() {
    let party = with(hunt("Hunter", 1).party(), &[(Named::Learn, "Set Snare")]);
    assert_eq!(names(party.hero())[..3], ["Drink", "Set Snare", "Mark"]);
    assert!(names(party.hero()).contains(&"Snare"));
    let party = with(&party, &[(Named::Upgrade, "Set Snare")]);
    let snares = |party: &Party| names(party.hero()).join(",").matches("Snare").count();
    assert!(names(party.hero()).contains(&"Snare+") && snares(&party) == 2);
    assert_eq!(snares(&with(&party, &[(Named::Forget, "Set Snare+")])), 0);
}

#[test]
fn relics_combine_and_bend_only_those_they_work_for() {
    let relics =
        ["Storm Jar", "Frost Lens", "Echo Shell", "Hourglass"].map(|it| (Named::Relic, it));
    let party = with(&with(hunt("Warrior", 1).party(), &[(Named::Recruit, "Bram")]), &relics);
    let [hero, bram] = &party.fielded()[..] else { panic!("two members") };
    let shape = |hero, name| {
        let act = own_move(hero, name).act().unwrap().clone();
        (act.damage.len(), act.targets)
    };
    assert_eq!(shape(hero, "Uncork"), (2, Targets::All));
    assert_eq!(shape(hero, "Hew"), (2, Targets::UpTo(2)));
    assert_eq!(shape(bram, "Hew"), (1, Targets::UpTo(1)));
    assert_eq!(own_move(bram, "Challenge").limits.cooldown, 1);
    assert!(!names(party.hero()).contains(&"Uncork"));
}

#[test]
fn a_companion_who_dies_stays_dead_and_the_others_mend() {
    let mut deaths = 0;
    for seed in 0..40 {
        let (mut hunt, mut roller) = (hardy_hunt("Warrior", seed), Roller::new(seed));
        while step(&mut hunt, &mut roller) {
            let members = hunt.party().members();
            assert!(members.iter().all(Player::is_alive));
            let mut lost = hunt.visits().flat_map(|(_, visit)| &visit.lost);
            assert!(lost.all(|name| members.iter().all(|member| member.name() != name)));
        }
        deaths += hunt.visits().map(|(_, visit)| visit.lost.len()).sum::<usize>();
    }
    assert!(deaths > 0);

    let mut hunt = begun(&outset("Warrior", 1), |hero| {
        hero.set_hit_points(1_000);
        hero.set_hit_points_left(500);
    });
    hunt.go(0);
    while hunt.play(None).is_some() {}
    let after = hunt.battle().unwrap().hero(0).unwrap();
    assert!(hunt.conclude() && after.armor() != hunt.outset().armor());
    assert_eq!(hunt.hero().hit_points(), after.hit_points() + 10 * hunt.rules().terms.mend);
    assert_eq!(hunt.hero().armor(), hunt.outset().armor());
}

#[test]
fn each_moon_changes_the_hunt_and_a_win_unlocks_the_next() {
    let under = |moon| {
        let hunt = begun(&Outset { moon, ..outset("Hunter", 2) }, |_| {});
        let boss = hunt.scenario(hunt.trail().boss().unwrap()).unwrap();
        (boss.members(Side::Foes).to_vec(), hunt.party().mend(hunt.rules()))
    };
    assert!((1..6).all(|moon| under(moon) != under(moon + 1)));

    let won = finished(hardy_hunt("Hunter", 2)).record().unwrap();
    let lost = Record { ending: Ending::Died, moon: 4, ..won.clone() };
    assert_eq!(highest_moon(std::slice::from_ref(&lost), 6), 1);
    assert_eq!(highest_moon(&[lost, won.clone()], 6), 2);
    assert_eq!(highest_moon(&[Record { moon: 6, ..won }], 6), 6);
}

#[test]
fn the_seed_of_a_day_is_its_date() {
    let day = jiff::civil::date(2028, 2, 29);
    let at = |seconds| seed_of_day(std::time::Duration::from_secs(seconds));
    assert_eq!([1_835_481_599, 1_835_481_600].map(at), [20_280_229, 20_280_301]);
    assert_eq!(day_of(20_280_229), Some(day));
    assert_eq!([20_270_229, 70_101, u64::MAX].map(day_of), [None; 3]);
}
