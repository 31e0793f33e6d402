//! Importing thousands of stat blocks. `STAT_BLOCKS=FILE` repeats another list than the tests' own.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::limits::watch;
use crate::measure::{Result, duration, medians, project_file, row, timed, timed_process};

const BLOCKS: usize = 3_000;
const MIB: f64 = (1 << 20) as f64;

/// So many stat blocks as JSON, each with a name of its own.
pub fn stat_blocks(count: usize) -> Result<Vec<u8>> {
    let book = std::env::var("STAT_BLOCKS").unwrap_or(project_file("tests/stat-blocks/book.json"));
    let book: Vec<Value> = serde_json::from_slice(&std::fs::read(book)?)?;
    let renamed = |(number, mut block): (usize, Value)| {
        block["name"] = format!("{} {number}", block["name"].as_str().unwrap_or_default()).into();
        block
    };
    Ok(serde_json::to_vec(&Vec::from_iter(
        book.into_iter().cycle().take(count).enumerate().map(renamed),
    ))?)
}

pub fn import() -> Result<()> {
    let text = stat_blocks(BLOCKS)?;
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, &text)?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_skirmish"));
    command.arg("import").arg(file.path()).stdout(Stdio::null()).stderr(Stdio::null());
    let [parsing, importing] =
        medians([&mut || timed(|| serde_json::from_slice::<Value>(&text)), &mut || {
            timed_process(&mut command)
        }])?;
    let ratio = importing / parsing;
    let measured = format!("{} against {}, {ratio:.1}x", duration(importing), duration(parsing));
    row("Importing 3,000 stat blocks, against parsing their JSON", &measured, "20x", ratio <= 20.0);
    let (size, (_, peak, _)) = (text.len() as f64 / MIB, watch(&mut command)?);
    let measured = format!("{peak:.0} MiB against {size:.1} MiB, {:.1}x", peak / size);
    row(
        "Peak memory of that import, against its file",
        &measured,
        "10x",
        peak > 0.0 && peak <= 10.0 * size,
    );
    Ok(())
}
