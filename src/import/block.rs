//! A stat block, whatever it was read from. Its traits and actions are still prose.

/// In the order of every stat block.
pub const ABILITIES: [&str; 6] =
    ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];
pub const DEXTERITY: usize = 1;
const USUAL_LEGENDARY_USES: u32 = 3;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Block {
    pub name: String,
    pub size: String,
    /// Its type, such as `undead` or `swarm of Tiny beasts`.
    pub kind: String,
    pub challenge: Option<String>,
    pub ac: Option<i64>,
    pub has_shield: bool,
    pub hit_points: Option<i64>,
    pub hit_dice: Option<String>,
    pub scores: [Option<i64>; 6],
    /// The bonuses to saves that it states. The others follow from its scores.
    pub saves: [Option<i64>; 6],
    pub initiative: Option<i64>,
    /// As they are written, with `;` between groups.
    pub resistances: String,
    pub vulnerabilities: String,
    pub immunities: String,
    pub legendary_uses: Option<u32>,
    pub entries: Vec<Entry>,
}

/// A trait, an action or the like.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    pub section: Section,
    /// As it is written, with what follows it in brackets.
    pub name: String,
    pub text: String,
    /// A limit that is stated apart from the name, in the words that a name would use: `3/day`.
    pub usage: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Trait,
    Action,
    BonusAction,
    Reaction,
    Legendary,
    /// Lair actions and the like.
    Other,
}

impl Block {
    pub fn modifier(&self, ability: usize) -> i64 {
        self.scores[ability].map_or(0, |score| score.clamp(0, 60) / 2 - 5)
    }

    pub fn legendary_uses(&self) -> u32 {
        self.legendary_uses.unwrap_or(USUAL_LEGENDARY_USES)
    }
}

impl Entry {
    /// Its name without brackets: `Fire Breath`.
    pub fn title(&self) -> &str {
        let title = self.name.split('(').next().unwrap_or_default();
        let title = title.trim_matches([' ', '.', ':']);
        if title.is_empty() { &self.name } else { title }
    }
}

/// The place of an ability, by its name or the first three letters of that.
pub fn ability(name: &str) -> Option<usize> {
    let start = name.get(..3)?;
    ABILITIES.iter().position(|ability| ability[..3].eq_ignore_ascii_case(start))
}
