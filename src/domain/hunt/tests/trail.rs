use super::*;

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
        assert_eq!((trail.last_night(), trail.boss().unwrap().grade), (7, Grade::Boss));
    }
}

#[test]
fn each_stop_belongs_to_its_region_and_each_deadly_quarry_has_an_elite() {
    let hunt = hunt("Warrior", 3);
    let (rules, trail) = (hunt.rules(), hunt.trail());
    let mut crossed =
        Vec::from_iter((0..trail.legs.len()).map(|leg| trail.region_of(leg).unwrap()));
    for (stops, region) in trail.legs.iter().zip(&crossed) {
        let packs = &rules.region(region).unwrap().packs;
        assert!(stops.iter().all(|stop| match &stop.site {
            Site::Quarry(quarry) => {
                packs.iter().any(|pack| pack.title == quarry.title)
                    && quarry.elite.is_some() == (quarry.grade == Grade::Deadly)
            }
            Site::Place(place) => place.region.as_deref().is_none_or(|own| own == *region),
        }));
    }
    crossed.dedup();
    assert_eq!(crossed.len(), 3);
}

#[test]
fn two_hunts_share_at_most_a_tenth_of_their_quarries() {
    let rules = bundled_rules();
    let met = |seed| {
        let firsts = Trail::roll(&rules, seed, 1).legs.into_iter().map(|mut stops| stops.remove(0));
        Vec::from_iter(firsts.filter_map(|stop| Some(stop.quarry()?.title.clone())))
    };
    let all = Vec::from_iter((0..60).map(met));
    let pairs = all
        .iter()
        .enumerate()
        .flat_map(|(place, one)| all[..place].iter().map(move |it| (one, it)));
    let shared =
        Vec::from_iter(pairs.flat_map(|(one, other)| one.iter().map(|it| other.contains(it))));
    assert!(10 * shared.iter().filter(|is_shared| **is_shared).count() <= shared.len());
}

#[test]
fn each_moon_changes_the_hunt_but_for_its_first_night_and_a_win_unlocks_the_next() {
    let under = |moon| {
        let hunt = begun(&Outset { moon, ..outset("Hunter", 2) }, |_| {});
        let first = hunt.trail().quarries_from(0).next().unwrap();
        let [first, boss] = [first, hunt.trail().boss().unwrap()].map(|it| it.creatures.clone());
        (first, boss, hunt.party().mend(hunt.rules()))
    };
    assert!((1..6).all(|moon| under(moon) != under(moon + 1) && under(moon).0 == under(6).0));

    let won = finished(hardy_hunt("Hunter", 2)).record().unwrap();
    let lost = Record { ending: Ending::Died, moon: 4, ..won.clone() };
    assert_eq!(highest_moon(std::slice::from_ref(&lost), 6), 1);
    assert_eq!(highest_moon(&[lost, won.clone()], 6), 2);
    assert_eq!(highest_moon(&[Record { moon: 6, ..won }], 6), 6);
}

#[test]
fn a_step_that_does_not_fit_changes_nothing() {
    let (mut hunt, mut roller) = (hardy_hunt("Wizard", 3), Roller::new(3));
    while step(&mut hunt, &mut roller) {
        let (mut tried, phase) = (hunt.clone(), hunt.phase());
        let astray =
            (0..4).filter(|lane| phase != Phase::ChoosingStop || !hunt.ways().contains(lane));
        assert!(!astray.into_iter().any(|lane| tried.go(lane)));
        assert!(phase == Phase::ChoosingOffer || !tried.take(Offer::default()));
        assert!(phase == Phase::Fighting || tried.play(None).is_none() && !tried.conclude());
        assert_eq!(tried, hunt);
    }
    assert_eq!(hunt.phase(), Phase::Over(Ending::Won));
}

#[test]
fn the_seed_of_a_day_is_its_date() {
    let day = jiff::civil::date(2028, 2, 29);
    let at = |seconds| seed_of_day(std::time::Duration::from_secs(seconds));
    assert_eq!([1_835_481_599, 1_835_481_600].map(at), [20_280_229, 20_280_301]);
    assert_eq!(day_of(20_280_229), Some(day));
    assert_eq!([20_270_229, 70_101, u64::MAX].map(day_of), [None; 3]);
}
