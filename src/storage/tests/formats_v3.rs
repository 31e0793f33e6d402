//! Files of version 3. They never change, and every later release must open them.

use crate::domain::engine::Outcome;
use crate::domain::model::scenario::Side;
use crate::storage::Store;

fn store() -> Store {
    Store::at(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/v3"))
}

#[test]
fn a_replay_opens() {
    let battle = store().load_replay(&store().replays().items[0].id).unwrap();
    assert_eq!(battle.outcome(), Some(Outcome { winner: Some(Side::Foes), rounds: 2 }));
    assert_eq!(battle.turn_count(), 11);
}

#[test]
fn a_table_opens() {
    let mut id = store().tables().items.remove(0).id;
    let journal = store().load_table(&mut id).unwrap();
    let log = journal.log();
    for line in ["Mira: up, 22 of 30", "Ogre 1: up, 59 of 59, paralyzed", "Guard: up, 11 of 11"] {
        assert!(log.contains(line), "{log}");
    }
    let (asked, _) = journal.question(&journal.now().dues[0]);
    assert_eq!(asked, "con save (+1) of 10 to keep up Bind");
    assert_eq!(journal.fight().unwrap().members(Side::Party).len(), 3);
}
