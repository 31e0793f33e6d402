use super::quarry::REWARDS_OFFERED;
use super::*;
use crate::builtin::hunt_rules;
use crate::domain::chance::{Chance, Roller};
use crate::domain::class::Blow;
use crate::domain::engine::Action;
use crate::domain::player::Player;
use crate::domain::scenario::Side;

pub const CLASSES: [&str; 3] = ["Warrior", "Wizard", "Hunter"];

pub fn hunt(class: &str, seed: u64) -> Hunt {
    Hunt::new(hunt_rules(), None, class, seed).unwrap()
}

/// A hunt whose hero is so hardy that it sees every night.
pub fn hardy_hunt(class: &str, seed: u64) -> Hunt {
    let usual = hunt(class, seed);
    let hero = Reward::Boon(Boon::HitPoints, 2_000).given_to(usual.hero());
    Hunt::on_trail(usual.trail().clone(), Reward::Boon(Boon::Damage, 8).given_to(&hero))
}

/// Takes one step at random, unless the hunt is over. One turn in four is played by hand.
pub fn step(hunt: &mut Hunt, roller: &mut Roller) -> bool {
    let mut among = |count: usize| roller.below(count as u32) as usize;
    match (hunt.stage(), hunt.battle()) {
        (Stage::ChoosingQuarry, _) => assert!(hunt.choose(among(hunt.quarries().len()))),
        (Stage::ChoosingReward, _) => assert!(hunt.take(among(REWARDS_OFFERED))),
        (_, Some(battle)) if battle.outcome().is_some() => assert!(hunt.conclude()),
        (_, Some(battle)) => {
            let actions = Vec::from_iter(battle.state().legal_actions(battle.cast().lineup()));
            let choice = (among(4) == 0).then(|| actions[among(actions.len())]);
            hunt.play(choice).unwrap();
        }
        (_, None) => return false,
    }
    true
}

pub fn finished(mut hunt: Hunt) -> Hunt {
    let mut roller = Roller::new(hunt.trail().seed);
    while step(&mut hunt, &mut roller) {}
    hunt
}

fn fight(hunt: &mut Hunt, choice: usize, action: Option<Action>) {
    assert!(hunt.choose(choice));
    while hunt.play(action).or_else(|| hunt.play(None)).is_some() {}
    assert!(hunt.conclude());
}

#[test]
fn every_trail_keeps_its_promises() {
    for seed in 0..200 {
        let trail = Trail::roll(hunt_rules(), seed);
        assert_eq!(trail.nights.len(), 7);
        for offer in &trail.nights[..6] {
            assert!((2..=3).contains(&offer.len()));
            assert!(offer.is_sorted_by(|a, b| a.rank < b.rank && a.bounty < b.bounty));
        }
        assert!(matches!(&trail.nights[6][..], [boss] if boss.creatures[0].is_boss()));
        assert_eq!(trail.bane_nights().len(), 2);
        let mut titles = Vec::from_iter(trail.after(0).map(|quarry| &quarry.title));
        titles.sort();
        assert!(titles.is_sorted_by(|a, b| a < b), "seed {seed} repeats a title");
    }
}

#[test]
fn the_boss_fights_under_its_title() {
    let hunt = finished(hardy_hunt("Hunter", 5));
    let last = &hunt.nights()[6];
    assert_eq!(last.battle.cast().combatants()[1].name, last.quarry.title);
}

#[test]
fn each_family_has_a_trait_of_its_own_and_no_kit_s_blows_are_idle_either_way() {
    let rules = hunt_rules();
    for (place, family_rules) in rules.family_rules.iter().enumerate() {
        assert!(
            rules.family_rules[..place].iter().all(|other| other.traits != family_rules.traits)
        );
        // The lightest blow of any hero is 3.
        assert!(family_rules.traits.soak < 3);
    }
    let most_soak = rules.kits.iter().map(|kit| kit.hero.traits().soak).max().unwrap();
    for seed in 0..100 {
        for creature in Trail::roll(rules, seed).after(0).flat_map(|quarry| &quarry.creatures) {
            let family_rules = rules
                .family_rules
                .iter()
                .find(|family_rules| Some(&family_rules.family) == creature.family());
            assert_eq!(creature.traits(), &family_rules.unwrap().traits);
            assert!(creature.stats().unwrap().damage(Blow::Plain) > most_soak);
        }
    }
}

#[test]
fn every_lesser_quarry_offers_rest_and_more_of_it_each_night() {
    for (seed, class) in (0..100).zip(CLASSES.into_iter().cycle()) {
        let hunt = hunt(class, seed);
        let rest = |quarry: &Quarry| {
            quarry.rewards(hunt.hero()).into_iter().find_map(|reward| match reward {
                Reward::Boon(Boon::Rest, amount) => Some(*amount),
                _ => None,
            })
        };
        let lesser = hunt.trail().after(0).filter(|quarry| quarry.rank == Rank::Lesser);
        let rests = Vec::from_iter(lesser.map(|quarry| rest(quarry).unwrap()));
        assert!(rests.len() == 5 && rests.is_sorted_by(|a, b| a < b), "{rests:?}");
    }
}

#[test]
fn a_seed_gives_everyone_the_same_trail_and_another_seed_another() {
    assert_eq!(hunt("Warrior", 7).trail(), finished(hardy_hunt("Wizard", 7)).trail());
    assert_ne!(hunt("Warrior", 7).trail().nights, hunt("Warrior", 8).trail().nights);
}

#[test]
fn a_win_offers_the_three_rewards_that_were_promised_and_each_changes_the_hero() {
    for (seed, class) in (0..60).zip(CLASSES.into_iter().cycle()) {
        let mut hunt = hardy_hunt(class, seed);
        while hunt.night() < 7 {
            let hardest = hunt.quarries().len() - 1;
            let promised = hunt.quarries()[hardest].rewards(hunt.hero());
            let promised = Vec::from_iter(promised.into_iter().cloned());
            fight(&mut hunt, hardest, None);
            assert_eq!(promised.len(), REWARDS_OFFERED);
            assert!(hunt.rewards().into_iter().eq(&promised));
            assert!(promised.iter().all(|reward| reward.given_to(hunt.hero()) != *hunt.hero()));
            assert!(hunt.take(0));
        }
        let weakness = hunt.quarries()[0].weakness().unwrap();
        assert!(hunt.hero().armor().has_property(weakness), "the charm can always be planned for");
    }
}

#[test]
fn wounds_wear_and_potions_carry_over() {
    let numbers = |hero: &Player| (hero.hit_points(), hero.armor().durability(), hero.potions());
    let mut worst = numbers(hunt("Wizard", 0).hero());
    for seed in 0..30 {
        for pair in finished(hunt("Wizard", seed)).nights().windows(2) {
            let left = pair[0].battle.hero(0).unwrap();
            let rewarded = pair[0].reward.as_ref().map_or(left.clone(), |it| it.given_to(&left));
            assert_eq!(pair[1].battle.cast().combatants()[0].hero(), Some(&rewarded));
            let (hit_points, durability, potions) = numbers(&rewarded);
            worst = (worst.0.min(hit_points), worst.1.min(durability), worst.2.min(potions));
        }
    }
    assert!(matches!(worst, (..20, 0, 0)), "{worst:?}");
}

#[test]
fn a_quarry_that_lasts_until_dawn_pays_nothing_and_the_hunt_goes_on() {
    let mut hunt = hardy_hunt("Warrior", 3);
    for night in 1..=7 {
        assert_eq!((hunt.night(), hunt.stage()), (night, Stage::ChoosingQuarry));
        fight(&mut hunt, 0, Some(Action::Guard));
    }
    assert_eq!(hunt.stage(), Stage::Over(Ending::BossEscaped));
    assert_eq!(hunt.score(), Score { bounties: 0, nights: 7 * 25, hit_points: 0 });
}

#[test]
fn a_win_scores_bounties_nights_and_hit_points() {
    let hunt = finished(hardy_hunt("Hunter", 5));
    let won = hunt.nights().iter().filter(|night| night.winner() == Some(Side::Party));
    let bounties: u32 = won.map(|night| night.quarry.bounty).sum();
    let record = hunt.record().unwrap();
    assert_eq!((record.ending, record.nights_survived), (Ending::Won, 7));
    assert_eq!(record.score, bounties + 7 * 25 + 2 * hunt.hero().hit_points());
}

#[test]
fn a_step_out_of_its_stage_changes_nothing() {
    let (mut hunt, mut roller) = (hunt("Hunter", 2), Roller::new(2));
    loop {
        let (mut tried, stage) = (hunt.clone(), hunt.stage());
        assert!(!tried.choose(if stage == Stage::ChoosingQuarry { 3 } else { 0 }));
        assert!(!tried.take(if stage == Stage::ChoosingReward { 3 } else { 0 }));
        match hunt.battle().map(|battle| battle.outcome()) {
            Some(None) => assert!(!tried.conclude()),
            Some(Some(_)) => assert!(tried.play(None).is_none()),
            None => assert!(!tried.conclude() && tried.play(None).is_none()),
        }
        assert_eq!(tried, hunt);
        if !step(&mut hunt, &mut roller) {
            break;
        }
    }
}

#[test]
fn the_coach_marks_the_score_but_the_review_afterwards_does_not() {
    let mut coached = hunt("Warrior", 1);
    coached.note_coach();
    assert!(finished(coached).record().unwrap().coached);
    let mut reviewed = finished(hunt("Warrior", 1));
    reviewed.note_coach();
    assert!(!reviewed.record().unwrap().coached);
}

#[test]
fn rest_beyond_the_wounds_adds_to_the_maximum() {
    let mut hero = Player::default();
    hero.set_hit_points_left(90);
    let rested = Reward::Boon(Boon::Rest, 40).given_to(&hero);
    assert_eq!((rested.hit_points(), rested.max_hit_points()), (115, 115));
}

#[test]
fn more_damage_reaches_a_spell_and_leaves_it_prepared() {
    let hero = Reward::Boon(Boon::Damage, 2).given_to(hunt("Wizard", 0).hero());
    assert_eq!(hero.fighter().damage_points(hero.fighter()).fixed(), Some(14));
}

#[test]
fn an_alias_has_its_class_s_kit_and_a_stranger_is_told_the_choices() {
    let mage = Hunt::new(hunt_rules(), Some(" Wren "), "mage", 1).unwrap();
    assert_eq!((mage.hero().name(), mage.hero().class_name()), ("Wren", "Mage"));
    assert!(mage.hero().fighter().has_spell_prepared());
    assert_eq!(
        Hunt::new(hunt_rules(), None, "Bard", 1).unwrap_err().to_string(),
        "the Hunt has no starting kit for \"Bard\"; choose from Warrior, Wizard, Hunter"
    );
    assert!(matches!(
        Hunt::new(hunt_rules(), Some(""), "Mage", 1),
        Err(super::progress::HuntError::Name(_))
    ));
}
