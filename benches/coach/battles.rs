//! Seeded random battles with moves, of a size that can often be solved.

use skirmish::{Dice, Roller, Scenario};

use crate::Result;

/// `D` stands for dice of damage, `H` for those of a heavy blow, and `N` for a bonus or a number.
const HERO_MOVES: [&str; 14] = [
    "name = 'Smash', to_hit = N, damage = 'H', cooldown = 2",
    "name = 'Bolt', sure = true, damage = 'H', uses = 1",
    "name = 'Wild Swing', to_hit = 0, damage = 'H'",
    "name = 'Sweep', targets = 'all', save = 'dex 1N', on_save = 'half', damage = 'D', uses = 1",
    "name = 'Stun', save = 'con 1N', inflicts = 'stunned', turns = 1, uses = 2",
    "name = 'Trip', to_hit = N, damage = '2', inflicts = 'prone', turns = 2",
    "name = 'Sap', sure = true, inflicts = 'weakened', turns = 2, cooldown = 2",
    "name = 'Venom', to_hit = N, inflicts = 'burning', turns = 3, when = 'target lacks burning'",
    "name = 'Mend', aim = 'ally', heal = 'H', uses = 1, when = 'ally below 50%'",
    "name = 'Second Wind', aim = 'self', quick = true, heal = 'D', uses = 1",
    "name = 'Shield', aim = 'self', ward = '6', uses = 1, when = 'self below 50%'",
    "name = 'Mark', quick = true, sure = true, inflicts = 'staggered', turns = 1, uses = 1",
    "name = 'Vanish', aim = 'self', inflicts = 'invisible', turns = 2, uses = 1",
    "name = 'Leech', to_hit = N, damage = 'D', drain = 50, cooldown = 1",
];
const FOE_MOVES: [&str; 7] = [
    "name = 'Breath', targets = 'all', save = 'dex 1N', on_save = 'half', damage = 'H', recharge = 5",
    "name = 'Crush', sure = true, damage = 'H', cooldown = 2, ready_in = 1",
    "name = 'Spit', to_hit = N, damage = 'D', inflicts = 'poisoned', turns = 1, cooldown = 1",
    "name = 'Glare', save = 'wis 1N', inflicts = 'stunned', turns = 1, uses = 1",
    "name = 'Feed', to_hit = N, damage = 'D', drain = 50",
    "name = 'Frenzy', to_hit = N, damage = 'H', when = 'self below 50%'",
    "name = 'Lick Wounds', aim = 'self', heal = '5', uses = 1, when = 'self below 40%'",
];
const PLAIN_BLOW: &str = "name = 'Strike', to_hit = N, damage = 'D'";

struct Draw(Roller);

impl Draw {
    fn between(&mut self, low: u32, high: u32) -> Result<u32> {
        let die: Dice = format!("1d{}", 2 * (high - low + 1)).parse()?;
        Ok(low + (self.0.roll(&die) - 1) / 2)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> Result<T> {
        Ok(choices[self.between(1, choices.len() as u32)? as usize - 1])
    }

    /// `count` different moves, and then the plain blow.
    fn moves(&mut self, all: &[&str], count: u32) -> Result<String> {
        let (mut left, mut list) = (all.to_vec(), String::new());
        for place in 0..=count {
            let drawn = self.between(1, left.len() as u32)? as usize - 1;
            let text = if place == count { PLAIN_BLOW } else { left.remove(drawn) };
            let text = text
                .replace("'D'", self.pick(&["'1d2+3'", "'1d3+2'", "'4'", "'3'"])?)
                .replace("'H'", self.pick(&["'1d3+6'", "'9'", "'7'"])?)
                .replace('N', &self.between(2, 6)?.to_string());
            list += &format!("{{ {text} }}, ");
        }
        Ok(list)
    }
}

/// A duel, or two against one.
pub fn battle(seed: u64) -> Result<Scenario> {
    let mut draw = Draw(Roller::new(seed));
    let (heroes, foes) = draw.pick(&[(1, 1), (1, 1), (1, 2), (1, 2), (2, 1)])?;
    // The more who fight, the frailer they have to be.
    let health = 24 / (heroes + foes - 1);
    let mut text = "[[condition]]\nname = 'burning'\nharm = '3'\n".to_owned();
    for _ in 0..heroes {
        let count = draw.between(3 - heroes, 4 - heroes)?;
        text += &format!(
            "[[party]]\nhit_points = {}\nac = {}\npotions = {}\nmoves = ['Drink', {}'Guard']\n",
            draw.between(health / 2, health)? * (1 + foes) / 2,
            draw.between(10, 15)?,
            draw.pick(&[0, 0, 0, 1])?,
            draw.moves(&HERO_MOVES, count)?,
        );
    }
    for _ in 0..foes {
        let count = draw.between(0, 3 - foes)?;
        text += &format!(
            "[[foes]]\ncreature = 'Other'\nhealth = {}\nac = {}\nmoves = [{}]\n",
            draw.between(health * 2 / 3, health)? * (1 + 2 * heroes) / 3,
            draw.between(9, 14)?,
            draw.moves(&FOE_MOVES, count)?,
        );
    }
    Ok(Scenario::from_toml(&text)?)
}
