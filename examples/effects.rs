//! Plays a battle, tells each turn, and counts its d20 attacks from its effects.
//!
//! `cargo run --example effects`

use std::error::Error;

use skirmish::{Battle, Scenario, TurnEffect};

fn main() -> Result<(), Box<dyn Error>> {
    let scenario = Scenario::bundled("toll-bridge").ok_or("no such scenario")?;
    let mut battle = Battle::new(&scenario, 7);
    let (mut attacks, mut hits) = (0, 0);
    while let Some(turn) = battle.play_turn() {
        println!("Round {}: {}", turn.round(), battle.narrate(&turn).join(" "));
        for effect in battle.effects(&turn) {
            if let TurnEffect::AttackRoll { hit, .. } = effect {
                (attacks, hits) = (attacks + 1, hits + u32::from(hit));
            }
        }
    }
    println!("{hits} of {attacks} attacks hit.");
    Ok(())
}
