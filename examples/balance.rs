//! Sweeps a number of a move, and then finds the health that makes a fight a fair one.
//!
//!     cargo run --release --example balance

use std::error::Error;

use skirmish::{OddsOptions, Scenario};

const FIGHT: &str = r#"
first = "initiative"

[[party]]
name = "Bram"
hit_points = 20
ac = 16
moves = [{ name = "Longsword", to_hit = 5, damage = "1d8+3 slashing" }]

[[foes]]
name = "Ogre"
creature = "Other"
health = 30
ac = 11
moves = [{ name = "Club", to_hit = 6, damage = "2d6+2 bludgeoning" }]
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let (fight, options) = (Scenario::from_toml(FIGHT)?, OddsOptions::default());
    println!("These can be varied: {}\n", fight.paths().join(", "));

    for point in fight.sweep("Ogre.Club.to_hit", 0..=10, 2, &options)? {
        println!("At {:+3} to hit, Bram wins {}.", point.value, point.party_wins);
    }

    let found = fight.balance("Ogre.health", 0.75, &options)?;
    println!("\nFor 75%, give the ogre {} health: Bram wins {}.", found.value, found.party_wins);
    println!("\n{}", fight.varied("Ogre.health", found.value)?.to_toml());
    Ok(())
}
