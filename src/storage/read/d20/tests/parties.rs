//! A saved party follows the members that it names.

use super::hero;
use crate::domain::model::party::Party;
use crate::storage::Store;

#[test]
fn a_change_to_a_member_reaches_its_party_and_nothing_breaks_it() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::at(home.path());
    let monk =
        |name: &str, level| hero(&format!("name = '{name}'; class = 'Monk'; level = {level}"));
    let id = store.save_member(None, &monk("Lin", 3)).unwrap();
    let party =
        Party { name: "Tuesday".into(), members: vec![monk("Lin", 3).times(2), monk("Guest", 1)] };
    let _ = store.save_party(&party, false).unwrap();
    let first = || {
        let members = store.parties().items.remove(0).party.members;
        assert_eq!((members[0].count(), members[1].name()), (2, "Guest"));
        (members[0].name().to_owned(), members[0].level().unwrap())
    };

    let id = store.save_member(Some(&id), &monk("Lin", 4)).unwrap();
    assert_eq!(first(), ("Lin".into(), 4));
    let id = store.save_member(Some(&id), &monk("Lin Yao", 4)).unwrap();
    let id = store.save_member(Some(&id), &monk("Lin Yao", 5)).unwrap();
    assert_eq!(first(), ("Lin Yao".into(), 5));
    store.delete_member(&id).unwrap();
    assert_eq!(first(), ("Lin Yao".into(), 5));
}

#[test]
fn a_namesake_does_not_take_a_members_place() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::at(home.path());
    let lin = hero("name = 'Lin'; class = 'Monk'; level = 3");
    store.save_member(None, &lin).unwrap();
    let party = Party { name: "Tuesday".into(), members: vec![lin] };
    let _ = store.save_party(&party, false).unwrap();
    store.save_member(None, &hero("name = 'Lin'; class = 'Bard'; level = 9")).unwrap();
    assert!(store.parties().items[0].party == party);
}
