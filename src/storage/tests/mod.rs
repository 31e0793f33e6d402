mod editing;
mod editing_moves;
mod formats;
mod formats_v2;
mod formats_v3;
mod meant;
mod move_refusals;
mod move_sets;
mod moves;
mod portraits;
mod properties;
mod reading;
mod refusals;
mod replays;
mod rules;
mod safety;
mod slips;
mod spells;
mod spells_in_play;
mod store;

use super::{FileError, ScenarioFile, Source, bundled, read, replay};
use crate::domain::battle::Battle;

const FOE: &str = "\n[[foes]]\ncreature = 'Zombie'\n";

fn read_bytes(bytes: impl AsRef<[u8]>) -> Result<ScenarioFile, FileError> {
    read::scenario(&Source::read("x.toml", bytes.as_ref())?, bundled::content())
}

fn read_replay(bytes: impl AsRef<[u8]>) -> Result<Battle, FileError> {
    replay::read("x.jsonl", bytes.as_ref())
}

fn finished(name: &str, seed: u64) -> Battle {
    let mut battle = Battle::new(&bundled::find(name).unwrap().load().unwrap().scenario, seed);
    battle.play_to_end();
    battle
}

/// The text as Windows and its editors save it.
fn as_editors_save(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let little = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    vec![little(&marked), big(&marked), marked.into(), windows.into()]
}
