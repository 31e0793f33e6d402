//! Makes a class, a family and a property of armor, and prints how they fare together.
//!
//!     cargo run --release --example content

use std::error::Error;

use skirmish::{Armor, Class, CreatureSpec, Family, Player, Property, Scenario, Side};

fn main() -> Result<(), Box<dyn Error>> {
    let exorcist = Class::new("Exorcist", "1d6+2".parse()?)?
        .with_damage_vs_vulnerable("2d6+2".parse()?)
        .exposing();
    let ghost = Family::new("Ghost", &["Shade", "Spectre", "Wraith"], &["Salt", "Iron"], "Chain")?;
    for properties in [vec![], vec![Property::new("Incense", 20)?], vec![Property::new("Iron", 0)?]]
    {
        let worn = properties.first().map_or("nothing", Property::name).to_owned();
        let hero = Player::fighting_as("Ilse", "Exorcist", exorcist.clone(), 30)
            .with_armor(Armor::new("cassock", 10, 20, properties));
        let scenario = Scenario::builder()
            .add(Side::Party, hero)
            .add(Side::Foes, CreatureSpec::new(ghost.clone()).with_health(60))
            .build()?;
        println!("With {worn} in her cassock, Ilse wins {}.", scenario.odds().party_wins);
    }
    Ok(())
}
