//! What the enemies are shown to be about to do.

use super::{FOE, HERO, battle, creature};
use crate::domain::engine::{Action, Certainty, Id};

const BITE: &str = "moves = [{ name = 'Bite', to_hit = 9, crit_on = 21, damage = '1d4+14' }]";

#[test]
fn an_intent_follows_the_previewed_choice() {
    let stun = "{ name = 'Stun', sure = true, inflicts = 'stunned', turns = 1 }";
    let battle = battle(&format!("{{ ac = 15, moves = ['Guard', {stun}] }}"), &creature(BITE));
    let intent = |preview| battle.state().intents(battle.cast().lineup(), preview).remove(0);
    for (preview, damage) in [(None, 15..=18), (Some(Action::Guard), 8..=9)] {
        let (intent, forecast) = (intent(preview), intent(preview).moves.remove(0).1.remove(0));
        assert_eq!(
            (intent.certainty, forecast.target, forecast.hit_percent, forecast.damage),
            (Certainty::Certain, HERO, 75, damage)
        );
    }
    assert_eq!(intent(Some(Action::Own { index: 1, target: FOE })).moves, []);
}

#[test]
fn an_intent_says_what_is_left_to_chance() {
    let hero = "{ moves = [{ name = 'Daze', save = 'wis 11', inflicts = 'stunned' }] }";
    let certainty = |target: &str, preview| {
        let battle =
            battle(&format!("{hero}, {{}}"), &creature(&format!("target = '{target}', {BITE}")));
        battle.state().intents(battle.cast().lineup(), preview)[0].certainty
    };
    assert_eq!(certainty("last", None), Certainty::Certain);
    assert_eq!(certainty("random", None), Certainty::TargetByChance);
    assert_eq!(
        certainty("last", Some(Action::Own { index: 0, target: Id(2) })),
        Certainty::MoveByChance
    );
}
