//! A terminal's screen as an SVG picture, still or moving.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::Duration;

use vt100::{Cell, Color, Screen};

/// A cell is 8 by 16 units, so that blocks and braille dots fall on whole numbers.
const WIDTH: u16 = 8;
const HEIGHT: u16 = 16;

fn colour(colour: Color) -> String {
    match colour {
        Color::Rgb(red, green, blue) => format!("#{red:02x}{green:02x}{blue:02x}"),
        _ => "#15131e".into(),
    }
}

/// A cell's ink and paper.
fn colours(cell: &Cell) -> (String, String) {
    let (ink, paper) = (colour(cell.fgcolor()), colour(cell.bgcolor()));
    if cell.inverse() { (paper, ink) } else { (ink, paper) }
}

/// Blocks, lines and braille are drawn as rectangles, because fonts leave seams between them.
/// Each is left, top, width and height.
fn rectangles(glyph: char) -> Vec<[u16; 4]> {
    let (left, right, up, down) = ([0, 8, 5, 1], [4, 8, 4, 1], [4, 0, 1, 8], [4, 8, 1, 8]);
    match glyph {
        '▀' => vec![[0, 0, 8, 8]],
        '▁'..='█' => {
            let height = (glyph as u16 - '▀' as u16) * 2;
            vec![[0, 16 - height, 8, height]]
        }
        '⠀'..='⣿' => {
            let dots = [(1, 1), (1, 5), (1, 9), (5, 1), (5, 5), (5, 9), (1, 13), (5, 13)];
            let lit = (0..).zip(dots).filter(|(bit, _)| glyph as u32 >> bit & 1 == 1);
            lit.map(|(_, (x, y))| [x, y, 2, 2]).collect()
        }
        '─' => vec![[0, 8, 8, 1]],
        '│' => vec![[4, 0, 1, 16]],
        '╭' => vec![right, down],
        '╮' => vec![left, down],
        '╰' | '└' => vec![right, up],
        '╯' => vec![left, up],
        _ => Vec::new(),
    }
}

/// The cells of `screen` that differ from those of `earlier`.
fn changes(screen: &Screen, earlier: Option<&Screen>) -> String {
    let (rows, columns) = screen.size();
    let mut shapes = BTreeMap::<(u8, String), Vec<[u16; 4]>>::new();
    let mut words = BTreeMap::<(u16, String, bool), (Vec<String>, String)>::new();
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let cell = screen.cell(row, column).unwrap();
        if earlier.is_some_and(|earlier| earlier.cell(row, column) == Some(cell)) {
            continue;
        }
        let ((ink, paper), glyph) = (colours(cell), cell.contents().chars().next().unwrap_or(' '));
        let (x, y) = (column * WIDTH, row * HEIGHT);
        let mut fill = |layer, colour: &String, [left, top, width, height]: [u16; 4]| {
            let own = shapes.entry((layer, colour.clone())).or_default();
            match own.last_mut() {
                Some(last)
                    if [last[0] + last[2], last[1], last[3]] == [x + left, y + top, height] =>
                {
                    last[2] += width;
                }
                _ => own.push([x + left, y + top, width, height]),
            }
        };
        fill(0, &paper, [0, 0, WIDTH, HEIGHT]);
        let rectangles = rectangles(glyph);
        rectangles.iter().for_each(|rectangle| fill(1, &ink, *rectangle));
        if rectangles.is_empty() && glyph != ' ' {
            let (places, text) = words.entry((y + 12, ink, cell.bold())).or_default();
            places.push(x.to_string());
            match glyph {
                '<' | '&' => write!(text, "&#{};", glyph as u32).unwrap(),
                _ => text.push(glyph),
            }
        }
    }
    let mut svg = String::new();
    for ((_, colour), rectangles) in shapes {
        let path = rectangles.iter().map(|[x, y, w, h]| format!("M{x} {y}h{w}v{h}h-{w}"));
        write!(svg, "<path fill='{colour}' d='{}'/>", String::from_iter(path)).unwrap();
    }
    for ((y, ink, is_bold), (places, text)) in words {
        let (x, weight) = (places.join(" "), if is_bold { " font-weight='bold'" } else { "" });
        write!(svg, "<text x='{x}' y='{y}' fill='{ink}'{weight}>{text}</text>").unwrap();
    }
    svg
}

/// Each frame stays for its time, and then they begin again. A viewer that does not animate shows
/// the first.
pub fn svg(frames: &[(Screen, Duration)]) -> String {
    let (rows, columns) = frames[0].0.size();
    let (width, height) = (columns * WIDTH + 16, rows * HEIGHT + 16);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-8 -8 {width} {height}' width='{width}' \
         font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='13'>\n\
         <rect x='-8' y='-8' width='{width}' height='{height}' rx='8' fill='{}'/>\n\
         <g shape-rendering='crispEdges'>{}\n",
        colour(Color::Default),
        changes(&frames[0].0, None),
    );
    let (length, mut start) =
        (frames.iter().map(|frame| frame.1).sum::<Duration>(), Duration::ZERO);
    for pair in frames.windows(2) {
        start += pair[0].1;
        let changes = changes(&pair[1].0, Some(&pair[0].0));
        if !changes.is_empty() {
            writeln!(
                svg,
                "<g display='none'><animate attributeName='display' values='none;inline' \
                 keyTimes='0;{:.4}' calcMode='discrete' dur='{}ms' repeatCount='indefinite'/>{changes}</g>",
                start.div_duration_f64(length),
                length.as_millis(),
            )
            .unwrap();
        }
    }
    svg + "</g></svg>\n"
}
