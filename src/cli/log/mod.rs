//! A battle's log on standard output, the same for a live battle and a replay.

mod json;
mod turn_json;

use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};

pub use self::json::CreatureJson;
use super::output::Output;
use crate::domain::battle::Battle;
use crate::domain::model::scenario::Side;
use crate::narration::{Line, Role, transcript};

pub fn print(battle: &Battle, as_json: bool, out: &mut Output) -> io::Result<()> {
    if as_json {
        return json::print(battle, out);
    }
    let has_color = out.has_color();
    transcript(battle).try_for_each(|line| {
        let line = if has_color { colored(line) } else { line };
        writeln!(out, "{line}")
    })
}

fn colored(mut line: Line) -> Line {
    for (role, text) in &mut line.spans {
        let style = match role {
            Role::Name(Side::Party) => AnsiColor::Cyan.on_default(),
            Role::Name(Side::Foes) => AnsiColor::Magenta.on_default(),
            Role::Damage | Role::Move => Style::new().bold(),
            Role::Healing => AnsiColor::Green.on_default(),
            Role::Reason => Style::new().dimmed(),
            Role::Death => AnsiColor::Red.on_default().bold(),
            Role::Plain => continue,
        };
        *text = format!("{style}{text}{style:#}");
    }
    line
}
