//! The field: setting it up, seeing it and playing on it.

use super::driver::Driver;
use crate::domain::model::battlefield::Rank;
use crate::domain::model::scenario::Side;
use crate::domain::model::traits::Tactic;

#[test]
fn setup_moves_one_to_the_back_and_its_form_sets_the_field() {
    let mut driver = Driver::new();
    driver.set_up("dragon-duel").keys("b").shows("rank back").keys("<Right>f");
    driver.keys("<Right><Tab><Tab>100").shows("0 to 99").keys("<^u>2<Tab><Right><Tab>50<Tab><Tab>");
    driver.keys("<Left><Left><Tab><Tab><Tab>3<^s>").shows("party surprised").shows("round 3");
    driver.keys("SAmbush<Enter>").shows("Saved in Scenarios");
    let saved = driver.store().scenarios().items.remove(0).file.scenario.to_builder();
    let (own, [fred, dragon]) =
        (saved.circumstances, saved.sides.map(|side| side[0].traits().clone()));
    assert_eq!((own.surprised, own.distance), (Some(Side::Party), 2));
    assert_eq!((own.indoors, own.morale), (Some(true), Some(50)));
    assert_eq!((fred.rank, fred.tactic), (Rank::Back, Tactic::Standard));
    assert_eq!((dragon.arrives, dragon.tactic), (3, Tactic::Ruthless));
}
