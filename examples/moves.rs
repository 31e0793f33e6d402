//! Builds a day of two battles with moves, conditions and rules, and prints its file and its odds.
//!
//!     cargo run --release --example moves

use std::error::Error;

use skirmish::{
    Aim, Condition, CreatureSpec, Member, MoveSpec, Player, Rest, Rule, Scenario, Side,
};

fn main() -> Result<(), Box<dyn Error>> {
    let burning = Condition::builder("burning").harm("1d4 fire").build()?;
    let torch = MoveSpec::builder("Torch")
        .when("target lacks burning")
        .to_hit(5)
        .damage("1d4+3 fire")
        .inflicts(burning)
        .turns(3)
        .build()?;
    let mend = MoveSpec::builder("Mend")
        .quick()
        .aim(Aim::Ally)
        .when("ally below 40%")
        .spends("prayers", 1)
        .heal("1d8+3")
        .build()?;
    let mace = MoveSpec::builder("Mace")
        .key("range", "melee")
        .to_hit(5)
        .damage("1d8+3 bludgeoning")
        .build()?;
    let mut mira = Player::fighting_by("Mira", "Warden", 38, [mend, torch, mace]);
    let traits = mira.traits_mut();
    traits.set_ac(18);
    traits.set_save("con", 2);
    traits.set_pool("prayers", 3);
    traits.regains.push("prayers".into());
    let smite = Rule::builder("Smite", "hits").key("if", "critical").key("spends", "prayers");
    traits.add_rule(smite.key("do", "add 2d8 radiant").build()?);

    let bite = MoveSpec::builder("Bite").to_hit(4).damage("1d4+1 piercing").build()?;
    let mut rat = CreatureSpec::fighting_by("Giant Rat", "2d6".parse()?, [bite]);
    rat.traits_mut().set_ac(12);
    rat.traits_mut().pack_tactics = true;

    let poisoned = Condition::named("poisoned").ok_or("poisoned is built in")?;
    let lash = MoveSpec::builder("Lash")
        .to_hit(4)
        .damage("1d6+2 slashing")
        .rider(|rider| rider.save("con 11").inflicts(poisoned).until_save())
        .build()?;
    let thrash = MoveSpec::builder("Thrash").steps([&lash, &lash]).recharge(5).build()?;
    let mut vine = CreatureSpec::fighting_by("Strangling Vine", "40".parse()?, [thrash, lash]);
    vine.traits_mut().set_ac(12);
    vine.traits_mut().regeneration = 3;
    vine.traits_mut().regeneration_stopped_by.push("fire".into());

    let day = Scenario::builder()
        .name("Down the well")
        .by_initiative()
        .add(Side::Party, mira)
        .add(Side::Foes, Member::from(rat).times(3))
        .wave(Rest::Short, [vine])
        .wave_key("surprised", "party")?
        .build()?;
    println!("{}", day.to_toml());
    println!("# Mira wins both battles {} of the time.", day.odds().party_wins);
    Ok(())
}
