use super::*;
use crate::domain::model::moves::Targets;

#[test]
fn offers_are_distinct_do_something_and_by_day_are_as_they_were_shown() {
    for (seed, class) in (0..12).zip(CLASSES.into_iter().cycle()) {
        let (mut hunt, mut roller) = (hardy_hunt(class, seed), Roller::new(seed));
        let mut before = hunt.clone();
        while step(&mut hunt, &mut roller) {
            let (offers, (_, visit)) = (hunt.offers(), hunt.visits().last().unwrap());
            if hunt.phase() == Phase::ChoosingStop {
                before = hunt.clone();
            } else if hunt.is_shopping() {
                let stock = before.offers_at(hunt.leg(), visit.lane);
                assert!(offers.iter().all(|it| it.costs_silver() && stock.contains(it)));
            } else if visit.battle.is_none() {
                assert_eq!(offers, before.offers_at(hunt.leg(), visit.lane));
            }
            for offer in &offers {
                assert_eq!(offers.iter().filter(|other| *other == offer).count(), 1);
                let party = hunt.party().with(offer, hunt.rules()).unwrap();
                assert!(offer.gamble.is_some() || party != *hunt.party(), "{offer:?}");
            }
            assert!(!hunt.party().is_overfull(hunt.rules()) && hunt.party().members().len() <= 3);
        }
    }
}

#[test]
fn a_shop_sells_two_of_its_wares_and_an_event_only_one() {
    let mut hunt = rich_at(PlaceKind::Smith);
    let wares = hunt.offers();
    assert_eq!(wares.len(), 3);
    for (place, ware) in wares.iter().enumerate().take(2) {
        assert_eq!(hunt.offers(), wares[place..]);
        assert!(hunt.take(ware.clone()));
    }
    assert_eq!(hunt.phase(), Phase::ChoosingStop);

    let mut hunt = rich_at(PlaceKind::Smith);
    assert!(hunt.take(Reward::Pay(hunt.party().silver() - 1).into()));
    assert_eq!(hunt.phase(), Phase::ChoosingStop);
    let mut hunt = rich_at(PlaceKind::Event);
    assert!(hunt.take(Reward::Pay(1).into()) && hunt.phase() == Phase::ChoosingStop);
}

#[test]
fn charms_pass_to_new_armor_and_what_the_old_was_made_with_does_not() {
    let party = with(hunt("Warrior", 1).party(), &[(Named::Wear, "ember mail")]);
    let party = party.with(&Reward::Charm("Salt".into()).into(), &bundled_rules()).unwrap();
    let party = with(&party, &[(Named::Wear, "black plate")]);
    assert!(
        party.hero().armor().has_property("Salt") && !party.hero().armor().has_property("Fire")
    );
}

#[test]
fn what_would_do_nothing_is_not_offered() {
    let (warrior, wizard) = (hunt("Warrior", 1), hunt("Wizard", 1));
    let gains = |hunt: &Hunt, reward| hunt.party().gains_by(&reward, hunt.rules());
    let horn = || Reward::Named(Named::Relic, "Ram's Horn".into());
    assert!(gains(&warrior, horn()) && !gains(&wizard, horn()));
    assert!(!gains(&warrior, Reward::Heal(50)));

    let offers_fester = |build: &str| {
        (0..30).any(|seed| {
            let outset = Outset { build: Some(build.into()), ..outset("Hunter", seed) };
            let hunt = begun(&outset, |hero| bundled_rules().unteach(hero, "Fester"));
            let fester = Offer::from(Reward::Named(Named::Learn, "Fester".into()));
            (0..3).any(|lane| hunt.offers_at(0, lane).contains(&fester))
        })
    };
    assert!(offers_fester("Poisoner") && !offers_fester("Trapper"));
}

#[test]
fn a_locked_relic_is_never_drawn_until_enough_nights_are_survived() {
    let rules = bundled_rules();
    let locked = Vec::from_iter(rules.locked(&[]).iter().map(|(it, _)| it.name.clone()));
    let draws_locked = |locked_now: &[String]| {
        (0..12).any(|seed| {
            let outset = Outset { locked: locked_now.to_vec(), ..outset("Warrior", seed) };
            let hunt = begun(&outset, |_| {});
            let mut drawn =
                (0..3).flat_map(|lane| hunt.offers_at(2, lane)).flat_map(|it| it.rewards);
            drawn
                .any(|it| matches!(it, Reward::Named(Named::Relic, name) if locked.contains(&name)))
        })
    };
    assert!(draws_locked(&[]) && !draws_locked(&locked));

    let won = finished(hardy_hunt("Knight", 2)).record().unwrap();
    let left = Vec::from_iter(rules.locked(&[won]).iter().map(|(it, nights)| (&*it.name, *nights)));
    assert!(left.contains(&("Fowler", 7)) && left.contains(&("War Drum", 1)));
    assert!(left.iter().all(|(name, _)| !["Harrier", "Ram's Horn"].contains(name)));
}

#[test]
fn every_move_keeps_its_key_as_others_come_go_and_are_upgraded() {
    let start = hunt("Warrior", 1).party().clone();
    assert_eq!(names(start.hero()), ["Challenge", "Hook", "Shield Bash", "Riposte", "Hew"]);
    let party = with(&start, &[(Named::Learn, "Rend"), (Named::Upgrade, "Riposte")]);
    assert_eq!(
        names(party.hero()),
        ["Challenge", "Hook", "Shield Bash", "Riposte+", "Hew", "Rend"]
    );
    let counters = |party: &Party| {
        let all = party.hero().traits().moves.iter().flatten().map(MoveSpec::name);
        Vec::from_iter(all.filter(|name| name.starts_with("Counterblow")).map(str::to_owned))
    };
    assert_eq!(counters(&party), ["Counterblow+"]);
    let party = with(&party, &[(Named::Learn, "Shove"), (Named::Forget, "Riposte+")]);
    assert_eq!(names(party.hero()), ["Challenge", "Hook", "Shield Bash", "Shove", "Hew", "Rend"]);
    assert!(counters(&party).is_empty());

    let party = with(&party, &["Challenge", "Hook", "Shove"].map(|it| (Named::Forget, it)));
    assert!(!party.forgettable().contains(&"Shield Bash"));
}

#[test]
fn relics_combine_and_change_only_those_they_work_for() {
    let relics = ["Echo Shell", "Hourglass", "Thorn Collar"].map(|it| (Named::Relic, it));
    let party = with(&with(hunt("Warrior", 1).party(), &[(Named::Recruit, "Bram")]), &relics);
    let [hero, _, bram] = &party.fielded()[..] else { panic!("three members") };
    let own = |one: &Player, name| known_moves(one).find(|it| it.name() == name).unwrap().clone();
    let targets = [hero, bram].map(|one| own(one, "Hew").act().unwrap().targets);
    assert_eq!(targets, [Targets::UpTo(2), Targets::UpTo(1)]);
    assert_eq!(own(bram, "Challenge").limits.cooldown, 1);
    let rules = |one: &Player| Vec::from_iter(one.traits().rules.iter().map(|it| it.name.clone()));
    assert_eq!(rules(hero), ["Seethe", "Echo Shell", "Thorn Collar"]);
    assert_eq!(rules(bram), ["Seethe", "Thorn Collar"]);
}

#[test]
fn a_gamble_is_won_about_as_often_as_it_says_and_the_same_on_every_try() {
    let (won, lost) = (vec![Reward::Treasure(7)], vec![Reward::Toll(Toll::Wound, 3)]);
    let offer = Offer { gamble: Some(Gamble { percent: 30, won, lost }), ..Offer::default() };
    let is_won = |seed: &u64| {
        let hunt = hunt("Warrior", *seed);
        let settled = hunt.counter(0, 0).settled(offer.clone());
        assert_eq!(settled, hunt.counter(0, 0).settled(offer.clone()));
        let is_won = settled.was_lucky.unwrap();
        assert_eq!(settled.rewards == [Reward::Treasure(7)], is_won);
        is_won
    };
    assert!((20..=40).contains(&(0..100).filter(is_won).count()));
}
