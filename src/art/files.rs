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

/// Heads, capes and weapons, which go over and behind one of [`ARMORS`].
pub static HEROES: Sheets = sheets!("portraits": "warrior" "wizard" "hunter");

pub static ARMORS: Sheets = LazyLock::new(Vec::new);

/// The types of the built-in families, each named as one of them is called.
pub static TYPES: Sheets = sheets!("portraits": "zombie" "vampire" "monster" "witch");

/// For every other creature. The first is for one whose name suggests nothing.
pub static GENERIC: Sheets = sheets!("portraits": "other");

/// What a boss wears.
pub static REGALIA: Sheets = LazyLock::new(Vec::new);

pub static BACKDROPS: Sheets = sheets!("backdrops": "field");

/// In the order of [`Item`], and then the weapons, which are found by their words.
pub static ITEMS: Sheets = sheets!("items":
    "potion" "campfire" "anvil" "breastplate" "charm" "heart" "boot" "sword" "spell"
    "bow" "bat" "quarterstaff" "flail" "wand"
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
