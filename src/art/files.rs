//! The list of picture files. `docs/portraits.md` explains their format.

use std::sync::LazyLock;

use super::sheet::Sheet;

type Sheets = LazyLock<Vec<Sheet>>;

macro_rules! sheets {
    ($folder:literal: $($name:literal)*) => {
        LazyLock::new(|| vec![$(
            Sheet::new($name, include_str!(concat!("../../assets/", $folder, "/", $name, ".txt")))
        ),*])
    };
}

/// Heads and capes, which go over and behind one of [`ARMORS`].
pub static HEROES: Sheets = sheets!("portraits":
    "warrior" "wizard" "hunter" "cleric" "rogue"
    "barbarian" "bard" "druid" "monk" "paladin" "sorcerer" "warlock"
);

/// What one of [`HEROES`] has in either hand.
pub static HELD: Sheets = sheets!("held":
    "sword" "greatsword" "rapier" "dagger" "axe" "greataxe" "mace" "hammer" "club" "spear"
    "quarterstaff" "staff" "bow" "crossbow" "fist" "shield" "knife" "flame" "orb"
);

pub static ARMORS: Sheets = sheets!("armors": "plate" "leather" "chain" "robe" "clothes" "furs");

/// The types of the built-in families, each named as one of them is called.
pub static TYPES: Sheets = sheets!("portraits":
    "chemical-zombie" "radiation-zombie" "parasite-zombie"
    "sanguinarian-vampire" "psychic-vampire" "hybrid-vampire"
    "werewolf" "lamia" "dragon"
    "cosmic-witch" "magical-witch" "shamanic-witch"
);

/// For every other creature. The first is for one whose name suggests nothing.
pub static GENERIC: Sheets = sheets!("portraits":
    "stranger" "aberration" "bear" "beast" "bird" "cat" "celestial" "construct" "elemental" "fey"
    "fiend" "ghost" "giant" "goblin" "humanoid" "monstrosity" "ooze" "orc" "plant" "serpent"
    "spider" "swarm" "undead" "wolf"
);

pub static CROWN: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::new("crown", include_str!("../../assets/regalia/crown.txt")));

/// The first is for foes that have no home.
pub static BACKDROPS: Sheets = sheets!("backdrops":
    "field" "castle" "cave" "crypt" "forest" "graveyard" "inferno" "moor" "peaks"
);

/// In the order of [`Item`], and then the weapons that are found only by name.
pub static ITEMS: Sheets = sheets!("items":
    "potion" "campfire" "anvil" "breastplate" "charm" "heart" "boot" "sword" "spell" "bow"
    "ring" "skull" "gem" "book" "candle" "inn" "signpost"
    "bat" "quarterstaff" "flail" "wand" "mace" "dagger"
);

/// The picture of a reward.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Item {
    Potion,
    Campfire,
    Anvil,
    Breastplate,
    Charm,
    Heart,
    Boot,
    Sword,
    Spell,
    Bow,
    Ring,
    Skull,
    Gem,
    Book,
    Candle,
    Inn,
    Signpost,
}

impl Item {
    pub(super) fn sheet(self) -> &'static Sheet {
        &ITEMS[self as usize]
    }
}

/// Every figure that the key `portrait` may name.
pub fn figures() -> impl Iterator<Item = &'static Sheet> {
    GENERIC.iter().chain(&*TYPES).chain(&*HEROES)
}
