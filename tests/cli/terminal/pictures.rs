//! The README's pictures, taken from the real program.

use std::fmt::Write;
use std::time::Duration;

use tempfile::TempDir;
use vt100::{Cell, Color, Screen};

use super::pty::{Pty, skirmish};
use crate::support::project_file;

const WIDTH: f64 = 9.0;
const HEIGHT: f64 = 18.0;
const BACKGROUND: &str = "#18181c";
const PALETTE: [&str; 16] = [
    "#000000", "#cd3131", "#0dbc79", "#d4b216", "#2472c8", "#c850c8", "#11a8cd", "#cccccc",
    "#666666", "#f14c4c", "#23d18b", "#f5f543", "#3b8eea", "#d670d6", "#29b8db", "#ffffff",
];

/// A cell's ink and paper.
fn colours(cell: &Cell) -> (&'static str, &'static str) {
    let pick = |colour, default| match colour {
        Color::Idx(index) => PALETTE[usize::from(index)],
        _ => default,
    };
    let (ink, paper) = (pick(cell.fgcolor(), "#d7d7d7"), pick(cell.bgcolor(), BACKGROUND));
    if cell.inverse() { (paper, ink) } else { (ink, paper) }
}

/// Blocks and lines are drawn as rectangles, because fonts leave seams between them.
/// Each is left, top, width and height, in fractions of a cell.
fn rectangles(glyph: char) -> Vec<[f64; 4]> {
    let (left, right) = ([0.0, 0.47, 0.56, 0.06], [0.44, 0.47, 0.56, 0.06]);
    let (up, down) = ([0.44, 0.0, 0.12, 0.5], [0.44, 0.5, 0.12, 0.5]);
    match glyph {
        '▀' => vec![[0.0, 0.0, 1.0, 0.5]],
        '▁'..='█' => {
            let height = f64::from(glyph as u32 - '▀' as u32) / 8.0;
            vec![[0.0, 1.0 - height, 1.0, height]]
        }
        '░' | '▒' | '▓' => vec![[0.0, 0.0, 1.0, 1.0]],
        '─' => vec![[0.0, 0.47, 1.0, 0.06]],
        '│' => vec![[0.44, 0.0, 0.12, 1.0]],
        '╭' => vec![right, down],
        '╮' => vec![left, down],
        '╰' | '└' => vec![right, up],
        '╯' => vec![left, up],
        _ => Vec::new(),
    }
}

fn svg(screen: &Screen) -> String {
    let (rows, columns) = screen.size();
    let (mut shapes, mut words) = (std::collections::BTreeMap::<_, String>::new(), String::new());
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let cell = screen.cell(row, column).unwrap();
        let ((ink, paper), glyph) = (colours(cell), cell.contents().chars().next().unwrap_or(' '));
        let (x, y) = (f64::from(column) * WIDTH, f64::from(row) * HEIGHT);
        let opacity = match glyph {
            '░' => 25,
            '▒' => 50,
            '▓' => 75,
            _ if cell.dim() => 58,
            _ => 100,
        };
        let mut fill = |layer, colour, opacity, [left, top, width, height]: [f64; 4]| {
            let (x, y, width, height) =
                (x + left * WIDTH, y + top * HEIGHT, width * WIDTH, height * HEIGHT);
            let path = shapes.entry((layer, colour, opacity)).or_default();
            write!(path, "M{x:.0} {y:.0}h{width:.0}v{height:.0}h-{width:.0}z").unwrap();
        };
        if paper != BACKGROUND {
            fill(0, paper, 100, [0.0, 0.0, 1.0, 1.0]);
        }
        let rectangles = rectangles(glyph);
        if rectangles.is_empty() && glyph != ' ' {
            let weight = if cell.bold() { " font-weight='bold'" } else { "" };
            let (y, code) = (y + 14.0, glyph as u32);
            write!(
                words,
                "<text x='{x}' y='{y}' fill='{ink}' opacity='{opacity}%'{weight}>&#{code};</text>"
            )
            .unwrap();
        }
        rectangles.into_iter().for_each(|rectangle| fill(1, ink, opacity, rectangle));
    }
    let (width, height) = (f64::from(columns) * WIDTH + 16.0, f64::from(rows) * HEIGHT + 16.0);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-8 -8 {width} {height}' width='{width}' \
         font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='15'>\n\
         <rect x='-8' y='-8' width='{width}' height='{height}' rx='8' fill='{BACKGROUND}'/>\n"
    );
    for ((_, colour, opacity), path) in shapes {
        writeln!(
            svg,
            "<path fill='{colour}' opacity='{opacity}%' shape-rendering='crispEdges' d='{path}'/>"
        )
        .unwrap();
    }
    svg + &words + "\n</svg>\n"
}

fn take(name: &str, args: &[&str], (columns, rows): (u16, u16), keys: &str, sign: &str) {
    let home = TempDir::new().unwrap();
    let mut pty = Pty::spawn(skirmish(home.path(), args), columns, rows);
    pty.wait_for("help").send(keys).wait_for(sign);
    // The odds are in once nothing has been drawn for a while.
    let mut drawn = 0;
    while std::mem::replace(&mut drawn, pty.look(|seen| seen.bytes.len())) != drawn {
        std::thread::sleep(Duration::from_secs(2));
    }
    let picture = pty.look(|seen| svg(seen.parser.screen()));
    std::fs::write(project_file(&format!("docs/pictures/{name}.svg")), picture).unwrap();
}

#[test]
#[ignore = "it rewrites docs/pictures"]
fn take_the_pictures() {
    take("battle", &["play", "night-raid", "--seed", "9"], (104, 37), &"l".repeat(27), "paused");
    let sally = "2Sally\rMagic User\r60\r\r\renhanced robe\r\r\rInvisibility\r";
    take("form", &[], (104, 24), sally, "Property 2");
    take("lab", &[], (104, 28), "6odragon-duel\rL3t75\r", "Make it");
}
