use super::{Journal, Presence, Standing, Surroundings, complete};
use crate::domain::model::member::Member;
use crate::domain::model::scenario::{Scenario, Side};

const FIGHT: &str = include_str!("../../tests/cases/table.toml");

struct Table {
    journal: Journal,
    guests: Vec<Member>,
    seed: u64,
}

impl Table {
    fn of(text: &str) -> Self {
        let scenario = Scenario::from_toml(text).unwrap();
        let known = ["prone", "poisoned", "stunned", "unconscious", "petrified"];
        let known = known.map(|name| crate::Condition::named(name).unwrap());
        let guests = scenario.members(Side::Foes).to_vec();
        Self { journal: Journal::new(&scenario, &known, 1).unwrap(), guests, seed: 0 }
    }

    /// Mira, Brom, Ogre 1, Ogre 2, Troll, Husk, Wyrm, with Mira to act.
    fn begun() -> Self {
        let mut table = Self::of(FIGHT);
        table
            .say("20; 19; ogre 1 init 9; ogre 2 init 8; troll init 7; husk init 6; wyrm init 5")
            .say("");
        table
    }

    fn attempt(&mut self, line: &str) -> Result<(), String> {
        self.seed += 1;
        self.journal.enter(line, Surroundings { guests: &self.guests, selected: None }, self.seed)
    }

    #[track_caller]
    fn say(&mut self, line: &str) -> &mut Self {
        assert_eq!(self.attempt(line), Ok(()), "{line}");
        self
    }

    fn seat(&self, name: &str) -> usize {
        self.journal.seats().iter().position(|seat| seat.name() == name).unwrap()
    }

    fn how(&self, name: &str) -> &Standing {
        &self.journal.now().standings[self.seat(name)]
    }

    fn hp(&self, name: &str) -> u32 {
        self.how(name).hit_points
    }

    fn bears(&self, name: &str) -> Vec<&str> {
        self.how(name).conditions.iter().map(|it| it.name.as_str()).collect()
    }

    fn turn(&self) -> &str {
        self.journal.seats()[self.journal.now().clock.turn.unwrap()].name()
    }

    fn on_to(&mut self, name: &str) -> &mut Self {
        while self.say("").turn() != name {}
        self
    }

    fn dues(&self) -> Vec<String> {
        let ask = |due: &super::Due| {
            format!("{}: {}", self.journal.seats()[due.who].name(), self.journal.question(due).0)
        };
        self.journal.now().dues.iter().map(ask).collect()
    }
}

#[test]
fn the_players_are_asked_for_initiative_and_the_order_follows_it() {
    let mut table = Table::of(FIGHT);
    assert_eq!(table.dues(), ["Mira: initiative (+2)", "Brom: initiative (+0)"]);
    table.say("brom 40").say("41").say("");
    assert_eq!((table.turn(), table.journal.now().clock.round), ("Mira", 1));
    assert_eq!(table.say("").turn(), "Brom");
    assert_eq!(table.on_to("Mira").journal.now().clock.round, 2);
}

#[test]
fn damage_reads_the_same_however_it_is_typed() {
    let all = [
        "ogre 2 -14 fire",
        "Ogre2 -14 FIRE",
        "o2-14 fi",
        "ogre 2-14fire",
        "ogre 2 − 14 fire damage",
    ];
    for line in all.into_iter().chain(["ogre 2 -28 fire half", "o2 -10 fire -4 cold"]) {
        let mut table = Table::begun();
        assert_eq!((table.say(line).hp("Ogre 2"), table.hp("Ogre 1")), (45, 59), "{line}");
    }
}

#[test]
fn an_element_meets_what_its_victim_resists_and_a_bare_number_does_not() {
    for (line, left) in [
        ("wyrm -20 fire", 150),
        ("wyrm -20 cold", 110),
        ("wyrm -21 slashing", 140),
        ("wyrm -21 slashing magical", 129),
        ("wyrm -21", 129),
    ] {
        assert_eq!(Table::begun().say(line).hp("Wyrm"), left, "{line}");
    }
    // By a rule of a condition.
    let mut table = Table::begun();
    assert_eq!(table.say("brom rage; brom -10 slashing; brom -10 fire").hp("Brom"), 25);
}

#[test]
fn all_who_are_named_share_one_roll() {
    let mut table = Table::begun();
    table.say("all ogre, troll -8d6");
    let lost = [59 - table.hp("Ogre 1"), 59 - table.hp("Ogre 2"), 84 - table.hp("Troll")];
    assert!(lost[0] >= 8 && lost == [lost[0]; 3], "{lost:?}");
}

#[test]
fn an_entry_that_is_not_understood_changes_nothing_and_says_why() {
    let mut table = Table::begun();
    let before = table.journal.clone();
    for (line, why) in [
        ("orge 2 -14", "\"orge\" is not anyone at the table. Did you mean \"Ogre\"?"),
        ("ogre -14", "Which: Ogre 1 or Ogre 2?"),
        ("ogre 3 -14", "There is no Ogre 3."),
        ("ogre 2 -14 frie", "Did you mean \"fire\"?"),
        ("ogre 2 -14; nobody +3", "\"nobody\" is not anyone"),
        ("ogre 2 14", "Ogre 2 has no roll due"),
        ("ogre 2 -1.5", "In \"-1.5\""),
        ("ogre 2 -99999999999999999999", "In \"-9"),
        ("-14", "Say who"),
        ("troll", "Say what happens to Troll"),
        ("mira =31", "Mira has at most 30"),
        ("mira ac 99", "ac takes a number from 1 to 41"),
        ("mira no prone", "not a condition that Mira has"),
        ("mira slot 3; mira slot 3", "Mira lacks slot 3 (0 of 1)"),
        ("flame burst at 2", "level 3 or more"),
        ("add griffon", "\"griffon\" is not in the roster"),
        ("add Guard hp 11", "Say what it has and does"),
        ("wave", "Foes still stand"),
        (";", "That says nothing"),
        ("note \u{1b}[2J", "one line"),
    ] {
        let error = table.attempt(line).unwrap_err();
        assert!(error.contains(why), "{line}: {error}");
        assert_eq!(table.journal, before, "{line}");
    }
}

#[test]
fn undo_and_redo_go_through_every_kind_of_entry() {
    let mut table = Table::begun();
    let mut states = vec![(table.journal.now().clone(), table.journal.seats().len())];
    for line in ["brom -50", "add 2 troll", "", "", "troll 3 remove", "end"] {
        table.say(line);
        states.push((table.journal.now().clone(), table.journal.seats().len()));
    }
    for state in states.iter().rev().skip(1) {
        table.journal.undo().unwrap();
        assert_eq!(&(table.journal.now().clone(), table.journal.seats().len()), state);
    }
    while table.journal.redo().is_some() {}
    assert_eq!(Some(&(table.journal.now().clone(), table.journal.seats().len())), states.last());
}

#[test]
fn conditions_end_by_time_by_a_save_and_with_their_source() {
    let mut table = Table::begun();
    table.say("ogre 1 prone 2; ogre 2 stunned until next; troll poisoned save con 14");
    assert_eq!(table.on_to("Husk").dues(), ["Troll: con save (+5) of 14 to end poisoned"]);
    assert_eq!(table.say("13").bears("Troll"), ["poisoned"]);
    assert_eq!((table.bears("Ogre 1"), table.bears("Ogre 2")), (vec!["prone"], vec!["stunned"]));
    assert!(table.on_to("Mira").bears("Ogre 2").is_empty());
    table.on_to("Husk").say("14");
    assert!(table.bears("Ogre 1").is_empty() && table.bears("Troll").is_empty());
}

#[test]
fn a_spell_takes_its_slot_asks_its_save_and_ends_with_concentration() {
    let mut table = Table::begun();
    table.say("bind on ogre 1");
    assert_eq!(table.how("Mira").spent_of("slot 2"), 1);
    assert_eq!(table.dues(), ["Ogre 1: wis save (-2) of 14 against Bind, or paralyzed"]);
    assert_eq!(table.say("n").bears("Ogre 1"), ["paralyzed"]);
    assert_eq!(table.say("mira -24").dues(), ["Mira: con save (+1) of 12 to keep up Bind"]);
    assert!(table.say("11").bears("Ogre 1").is_empty());
    assert_eq!(table.how("Mira").concentration, None);
}

#[test]
fn an_area_waits_for_each_save_and_a_legendary_resistance_is_counted() {
    let mut table = Table::begun();
    table.say("flame burst on o1, o2 -29").say("15").say("13");
    assert_eq!((table.hp("Ogre 1"), table.hp("Ogre 2")), (45, 30));
    table.say("bind on wyrm").say("resist");
    assert_eq!(
        (table.how("Wyrm").spent_of("Legendary Resistance"), table.bears("Wyrm").len()),
        (1, 0)
    );
}

#[test]
fn the_down_make_death_saves_and_suffer_for_damage() {
    let mut table = Table::begun();
    assert_eq!(table.say("brom -45").on_to("Brom").dues(), ["Brom: death save"]);
    assert!(table.attempt("21").is_err());
    assert_eq!(table.say("1").how("Brom").failed_saves, 2);
    assert_eq!(table.say("brom +3").how("Brom").presence, Presence::Stands);
    assert_eq!(table.say("brom -3; brom -1 crit; brom -1").how("Brom").presence, Presence::Dead);
    assert_eq!(table.say("mira -60").how("Mira").presence, Presence::Dead);
    assert_eq!(table.say("mira =0; mira =5").how("Mira").presence, Presence::Stands);
}

#[test]
fn rules_that_keep_a_foe_up_or_heal_it_are_asked_for() {
    let mut table = Table::begun();
    assert_eq!(table.say("husk -22").dues(), ["Husk: con save (+3) of 27 to stay up by Fortitude"]);
    assert_eq!(table.say("27").hp("Husk"), 1);
    assert!(table.say("husk -3 radiant").dues().is_empty());
    assert_eq!(table.how("Husk").presence, Presence::Dead);
    assert_eq!(table.say("troll -30").on_to("Troll").dues(), ["Troll: Regeneration gives back 10"]);
    assert_eq!(table.say("y").hp("Troll"), 64);
    assert!(table.say("troll -4 fire").on_to("Troll").dues().is_empty());
    assert_eq!(table.on_to("Troll").dues().len(), 1);
}

#[test]
fn a_breath_recharges_and_legendary_actions_come_back() {
    let mut table = Table::begun();
    let legendary = |table: &Table| table.journal.reminders().pop().map(|it| it.1);
    assert_eq!(legendary(&table).unwrap(), "has Tail after this turn (legendary: 2 left).");
    assert_eq!(legendary(table.say("wyrm tail; wyrm tail; wyrm breath")), None);
    assert_eq!(table.on_to("Wyrm").dues(), ["Wyrm: Fire Breath recharges on 5 or more"]);
    assert!(table.say("4").attempt("breath").unwrap_err().contains("lacks Fire Breath"));
    assert!(legendary(table.say("")).unwrap().contains("2 left"));
    table.on_to("Wyrm").say("5").say("breath");
}

#[test]
fn a_rolled_breath_leaves_the_saves_to_the_players() {
    let mut table = Table::begun();
    table.on_to("Wyrm");
    assert_eq!(table.journal.suggestions(table.seat("Wyrm"))[0].name, "Fire Breath");
    assert_eq!((table.say("roll").hp("Mira"), table.hp("Brom"), table.dues().len()), (30, 40, 2));
    table.say("mira y; brom n");
    let (half, whole) = (30 - table.hp("Mira"), 40 - table.hp("Brom"));
    assert!((4..=24).contains(&whole) && half == whole / 2, "{half}, {whole}");
    assert_eq!(table.how("Wyrm").spent_of("Fire Breath"), 1);
}

#[test]
fn a_rolled_attack_hits_as_often_as_its_numbers_say() {
    let (start, mut hits, mut damage) = (Table::begun(), 0, 0);
    for seed in 0..200 {
        let mut table = Table { journal: start.journal.clone(), guests: Vec::new(), seed };
        let lost = 40 - table.say("ogre 1 roll club on brom").hp("Brom");
        (hits, damage) = (hits + u32::from(lost > 0), damage + lost);
        assert_eq!(table.hp("Mira"), 30);
    }
    // +6 against 16 is 55%, for 2d8+4 with one hit in 11 critical.
    assert!((90..=130).contains(&hits) && (12..=15).contains(&(damage / hits)), "{hits}, {damage}");
}

#[test]
fn a_typed_move_gives_its_ward_and_asks_for_what_is_rolled() {
    let gifts = "{ name = 'Boon', aim = 'ally', targets = 2, ward = 5 },\n\
                 { name = 'Salve', aim = 'ally', heal = '1d8' },\n  { name = \"Spark\"";
    let mut table = Table::of(&FIGHT.replace("{ name = \"Spark\"", gifts));
    table.say("mira boon on mira, brom");
    assert_eq!((table.how("Mira").ward, table.how("Brom").ward), (5, 5));
    assert!(table.attempt("mira boon").unwrap_err().contains("Say on whom"));
    assert!(table.attempt("mira salve on brom").unwrap_err().contains("Salve gives 1d8"));
    assert_eq!(table.say("brom -15; mira salve on brom +4").hp("Brom"), 34);
}

#[test]
fn anyone_can_be_added_or_removed() {
    let mut table = Table::begun();
    table.say("add ogre; add Town Guard hp 11 ac 16 deals 1d6+1 ally; troll remove; o1 flees");
    let fight = table.journal.fight().unwrap();
    let names = |side| Vec::from_iter(fight.members(side).iter().map(Member::name));
    assert_eq!(names(Side::Party), ["Mira", "Brom", "Town Guard"]);
    assert_eq!(names(Side::Foes), ["Ogre 2", "Husk", "Wyrm", "Ogre 3"]);
}

#[test]
fn the_fight_is_a_scenario_that_lays_the_same_table() {
    let mut table = Table::begun();
    table
        .say("bind on o1")
        .say("n")
        .say("o2 -14 prone 2; brom -44; wyrm breath; mira temp 5")
        .on_to("Ogre 2");
    let fight = table.journal.fight().unwrap();
    assert_eq!((fight.start().turn.as_deref(), fight.start().round), (Some("Ogre 2"), Some(1)));
    let again = Journal::new(&fight, &[], 2).unwrap();
    assert_eq!(again.fight().unwrap(), fight);
    // One who has acted is not played again.
    assert_eq!(
        table.say("mira -1").journal.fight().unwrap().start().turn.as_deref(),
        Some("Troll")
    );
}

#[test]
fn the_next_wave_comes_after_its_rest() {
    let mut table = Table::begun();
    table.say("brom rage; brom -40; mira slot 2; foes dead").say("wave");
    assert_eq!((table.hp("Brom"), table.how("Mira").spent_of("slot 2")), (21, 1));
    assert_eq!((table.how("Brom").spent_of("Rage"), table.dues().len()), (0, 2));
    assert_eq!(table.say("").journal.fight().unwrap().members(Side::Foes)[0].name(), "Rat");
}

#[test]
fn lines_are_completed_by_what_can_stand_there() {
    let table = Table::begun();
    for (line, first) in [
        ("og", "Ogre 1"),
        ("o2", "Ogre 2"),
        ("ogre 2 -14 f", "ogre 2 -14 fire"),
        ("wyrm fire b", "wyrm Fire Breath"),
        ("mira +1; flame burst on tr", "mira +1; flame burst on Troll"),
        ("troll pr", "troll prone"),
    ] {
        assert_eq!(complete(&table.journal, line, Surroundings::default())[0], first);
    }
}

#[test]
fn no_line_of_known_words_breaks_the_table_or_its_odds() {
    use crate::domain::chance::{Chance, Roller};
    let words = "mira brom o1 o2 troll husk wyrm party foes all , ; -7 -60 +9 =0 =1 3 15 y n fire crit \
                 prone stunned petrified conc until next by on save con bind burst breath tail rage roll \
                 dead down stable up flees remove turn after init temp max add ally slot no is wave é - =";
    let (words, mut dice) = (Vec::from_iter(words.split_whitespace()), Roller::new(5));
    let mut taken = 0;
    for _ in 0..6 {
        let mut table = Table::begun();
        for _ in 0..250 {
            let mut line = vec![words[dice.below(10) as usize]; dice.below(2) as usize];
            line.extend(Vec::from_iter(
                (0..dice.below(3)).map(|_| words[dice.below(words.len() as u32) as usize]),
            ));
            let line = line.join(" ");
            complete(&table.journal, &line, Surroundings::default());
            if table.attempt(&line).is_ok() {
                taken += 1;
                let why = table.journal.fight().err().unwrap_or_default();
                assert!(!why.contains("no odds"), "after \"{line}\": {why}");
            }
        }
    }
    assert!(taken > 200, "{taken}");
}
