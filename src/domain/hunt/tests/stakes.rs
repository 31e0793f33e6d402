//! What a battle leaves behind.

use super::*;
use crate::domain::engine::Life;

fn fought(mut hunt: Hunt) -> Hunt {
    hunt.go(0);
    while hunt.play(None).is_some() {}
    hunt
}

#[test]
fn wounds_last_but_for_a_share_and_armor_is_whole_again() {
    let mut hunt = fought(begun(&outset("Warrior", 1), |hero| {
        hero.set_hit_points(1_000);
        hero.set_hit_points_left(500);
        hero.armor_mut().set_durability(200);
        hero.traits_mut().moves = Some(vec![MoveSpec::named("Attack").unwrap()]);
    }));
    let after = hunt.battle().unwrap().hero(0).unwrap();
    assert!(hunt.conclude() && after.armor() != hunt.outset().armor());
    let mended = ((1_000 - after.hit_points()) * hunt.rules().terms.mend + 50) / 100;
    assert_eq!(hunt.hero().hit_points(), after.hit_points() + mended);
    assert_eq!(hunt.hero().armor(), hunt.outset().armor());
}

#[test]
fn whoever_falls_is_scarred_or_stays_dead_and_companions_grow() {
    let (mut deaths, mut scars, mut lessons, mut thefts) = (0, 0, 0, 0);
    for (seed, class) in (0..16).zip(CLASSES.into_iter().cycle()) {
        let mut hunt = begun(&outset(class, seed), |hero| hero.set_hit_points(2_000));
        let mut roller = Roller::new(seed);
        while hunt.night() < 6 && hunt.record().is_none() {
            let ended = hunt.battle().filter(|battle| battle.outcome().is_some()).cloned();
            step(&mut hunt, &mut roller);
            let Some(((quarry, visit), battle)) = hunt.fights().last().zip(ended) else { continue };
            let (it, party) = (&visit.consequences, hunt.party());
            for (place, member) in visit.party.members().iter().enumerate() {
                let now = party.members().iter().find(|now| now.name() == member.name());
                assert_eq!(now.is_none(), place > 0 && battle.is_alive(place) == Some(false));
                let Some(now) = now else { continue };
                let is_scarred = party.scars(now).len() > visit.party.scars(member).len();
                assert!(is_scarred || !now.is_alive() || battle.hit_points(place) > Some(0));
                let has_grown = now.max_hit_points() > member.max_hit_points();
                assert_eq!(has_grown, place > 0 && visit.winner() == Some(Side::Party));
            }
            let is_paid = visit.winner() == Some(Side::Party) && it.thief.is_none();
            assert_eq!(party.silver() - visit.party.silver(), u32::from(is_paid) * quarry.bounty);
            (deaths, scars) = (deaths + it.lost.len(), scars + it.scars.len());
            (lessons, thefts) = (lessons + it.lessons.len(), thefts + it.thief.iter().count());
        }
    }
    assert!([deaths, scars, lessons, thefts].iter().all(|count| *count > 0));
}

#[test]
fn tending_takes_away_a_scar_and_its_rule() {
    let mut party = hunt("Warrior", 1).party().clone();
    party.histories[0].scars.push(bundled_rules().scars[0].clone());
    let limps =
        |party: &Party| party.fielded()[0].traits().rules.iter().any(|it| it.name == "Limp");
    assert!(limps(&party) && !limps(&with(&party, &[(Named::Tend, "Fred")])));
}

#[test]
fn running_costs_blood_silver_and_the_spoils_and_the_boss_allows_none() {
    let mut hunt = begun(&outset("Warrior", 1), |hero| hero.set_hit_points(200));
    assert!(!hunt.run() && hunt.go(0) && hunt.run());
    let terms = hunt.rules().terms;
    assert_eq!((hunt.phase(), hunt.leg(), hunt.score().bounties), (Phase::ChoosingStop, 1, 0));
    assert_eq!(hunt.hero().hit_points(), 200 - 2 * terms.flight_wound * (100 - terms.mend) / 100);
    assert!(hunt.hero().hit_points() < 200 && hunt.party().silver() == terms.silver / 2);

    let (mut hunt, mut roller) = (hardy_hunt("Warrior", 1), Roller::new(1));
    while hunt.night() < 7 || hunt.phase() != Phase::Fighting {
        step(&mut hunt, &mut roller);
    }
    assert!(!hunt.run());
}

#[test]
fn a_boss_s_pack_runs_as_it_falls_and_any_other_when_one_is_left() {
    let (mut of_bosses, mut of_others) = (0, 0);
    for (seed, class) in (0..12).zip(CLASSES.into_iter().cycle()) {
        for (quarry, visit) in finished(hardy_hunt(class, seed)).fights() {
            let (state, party) = (visit.battle.as_ref().unwrap().state(), visit.party.members());
            let foes = &state.statuses()[party.len()..];
            let ran = foes.iter().zip(&quarry.creatures).filter(|it| it.0.life == Life::Gone);
            let (thieves, routed): (Vec<_>, Vec<_>) = ran.partition(|(it, foe)| {
                100 * it.hit_points < foe.traits().flees_below * it.max_hit_points
            });
            assert_eq!(visit.consequences.thief.is_some(), !thieves.is_empty());
            assert!(routed.is_empty() || !foes[0].stands());
            match quarry.grade {
                Grade::Boss => of_bosses = of_bosses.max(routed.len()),
                _ => of_others = of_others.max(routed.len()),
            }
        }
    }
    assert!(of_bosses > 0 && of_others == 1, "{of_bosses} and {of_others}");
}

#[test]
fn running_leaves_the_down_behind() {
    let left_behind = (0..20).find_map(|seed| {
        let mut hunt = begun(&outset("Wizard", seed), |hero| {
            hero.set_hit_points(2_000);
            hero.traits_mut().moves = Some(vec![MoveSpec::named("Guard").unwrap()]);
        });
        hunt.go(0);
        while !(hunt.can_run() && hunt.battle()?.state().statuses()[1].is_down()) {
            hunt.play(None)?;
        }
        hunt.run().then_some(hunt)
    });
    let hunt = left_behind.unwrap();
    let lost = &hunt.visits().last().unwrap().1.consequences.lost;
    assert!(hunt.party().companions().is_empty() && lost[0] == hunt.first_companion().unwrap());
}
