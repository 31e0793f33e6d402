//! The picture for a block whose name suggests none.

use super::block::Block;
use crate::art;

pub fn of(block: &Block, kind: &str) -> Option<&'static str> {
    const KINDS: [&str; 15] = [
        "aberration",
        "beast",
        "celestial",
        "construct",
        "dragon",
        "elemental",
        "fey",
        "fiend",
        "giant",
        "humanoid",
        "monstrosity",
        "ooze",
        "plant",
        "swarm",
        "undead",
    ];
    // A swarm of spiders is no spider.
    let goes_by_name = kind != "swarm" && art::suggests_figure(&block.name);
    KINDS.into_iter().find(|known| *known == kind && !goes_by_name)
}
