//! Small charts, as lines of text.

use crossterm::style::Stylize;

use crate::analysis::{Estimate, Point, Question};

const LINE_ROWS: usize = 11;
const LINE_COLUMNS: usize = 60;
/// A heat map of up to this many columns has room for figures.
const FIGURE_COLUMNS: usize = 12;
const HEAT_COLUMNS: usize = 34;
const HEAT_ROWS: usize = 41;
const SHADES: [char; 5] = ['·', '░', '▒', '▓', '█'];

/// A bar that fills `share` of `width` cells.
pub fn bar(share: f64, width: usize) -> String {
    let eighths = (share.clamp(0.0, 1.0) * 8.0 * width as f64).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// A bar to either side of an axis, for `share` from -1 to 1, with a whisker `margin` beyond it.
pub fn signed_bar(share: f64, margin: f64, half_width: usize) -> String {
    let cells = |share: f64| ((share * half_width as f64).round() as usize).min(half_width);
    let (solid, reach) = (cells(share.abs()), cells(share.abs() + margin));
    let (bar, whisker) = ("█".repeat(solid), "─".repeat(reach - solid));
    let overhang = "─".repeat(cells(margin - share.abs()));
    let (left, right) =
        if share < 0.0 { (whisker + &bar, overhang) } else { (overhang, bar + &whisker) };
    format!("{left:>half_width$}│{right}")
}

/// The places of at most `most` out of `count` things, evenly spread, with both ends.
pub fn thinned(count: usize, most: usize) -> Vec<usize> {
    (0..count - 1).step_by((count - 1).div_ceil(most - 1).max(1)).chain([count - 1]).collect()
}

/// The chance along one axis: a dot for each point, and a dotted line between them.
pub fn line_chart(points: &[Point]) -> Vec<String> {
    let (Some(first), Some(last)) = (points.first(), points.last()) else { return Vec::new() };
    let (low, high) = (first.values[0], last.values[0]);
    let placed = |point: &Point| {
        let along = (point.values[0] - low) as f64 / (high - low).max(1) as f64;
        ((along * (LINE_COLUMNS - 1) as f64).round() as usize, point.asked().chance())
    };
    let mut cells = [[' '; LINE_COLUMNS]; LINE_ROWS];
    let mut plot = |column: usize, chance: f64, glyph| {
        cells[((1.0 - chance) * (LINE_ROWS - 1) as f64).round() as usize][column] = glyph;
    };
    for pair in points.windows(2) {
        let ((from, start), (to, end)) = (placed(&pair[0]), placed(&pair[1]));
        for column in from + 1..to {
            plot(column, start + (end - start) * (column - from) as f64 / (to - from) as f64, '·');
        }
    }
    points.iter().map(placed).for_each(|(column, chance)| plot(column, chance, '●'));

    let rows = cells.iter().enumerate().map(|(row, cells)| {
        let percent = 100 - 100 * row / (LINE_ROWS - 1);
        let axis =
            if percent.is_multiple_of(50) { format!("{percent}% ┤") } else { "│".into() };
        format!("{axis:>6}{}", String::from_iter(cells))
    });
    rows.chain(scale(low, high)).collect()
}

/// Several curves from 0 up, each drawn with its letter. `*` is where they meet.
pub fn curves(all: &[Vec<(u32, f64)>]) -> Vec<String> {
    let xs = || all.iter().flatten().map(|(x, _)| *x);
    let (Some(low), Some(high)) = (xs().min(), xs().max()) else { return Vec::new() };
    let highest = all.iter().flatten().map(|(_, y)| *y).fold(1.0, f64::max);
    let top = (highest / 10.0 - 1e-9).ceil() * 10.0;
    let mut cells = [[' '; LINE_COLUMNS]; LINE_ROWS];
    for (letter, points) in ('A'..).zip(all) {
        for (x, y) in points {
            let along = f64::from(x - low) / f64::from((high - low).max(1));
            let row = ((1.0 - y / top) * (LINE_ROWS - 1) as f64).round() as usize;
            let cell = &mut cells[row][(along * (LINE_COLUMNS - 1) as f64).round() as usize];
            *cell = if [' ', letter].contains(cell) { letter } else { '*' };
        }
    }
    let rows = cells.iter().enumerate().map(|(row, cells)| {
        let value = top * (LINE_ROWS - 1 - row) as f64 / (LINE_ROWS - 1) as f64;
        let axis = if row.is_multiple_of(5) { format!("{value:.0} ┤") } else { "│".into() };
        format!("{axis:>6}{}", String::from_iter(cells))
    });
    rows.chain(scale(low.into(), high.into())).collect()
}

fn scale(low: i64, high: i64) -> [String; 2] {
    [
        format!("     └{}", "─".repeat(LINE_COLUMNS)),
        format!("      {}", ends(low, high, LINE_COLUMNS)),
    ]
}

/// Two numbers at the two ends of `width` cells.
fn ends(low: i64, high: i64, width: usize) -> String {
    let rest = width.saturating_sub(low.to_string().len() + 1);
    if low == high { low.to_string() } else { format!("{low} {high:>rest$}") }
}

fn shade(chance: Estimate) -> char {
    SHADES[((chance.chance() * SHADES.len() as f64) as usize).min(SHADES.len() - 1)]
}

/// A whole percentage, which is 0 or 100 only where that is proved.
fn rough(chance: Estimate) -> String {
    match (chance.chance() * 100.0).round() {
        percent if percent < 1.0 && !chance.is_proved() => "<1".into(),
        percent if percent > 99.0 && !chance.is_proved() => ">99".into(),
        percent => percent.to_string(),
    }
}

/// A shade, after its figure where there is a `width` for one.
pub fn heat_cell(
    chance: Estimate,
    question: Question,
    width: Option<usize>,
    has_color: bool,
) -> String {
    let shade = shade(chance);
    let text = match width {
        Some(width) => format!(" {:>width$}{shade}", rough(chance)),
        None => format!("{shade}{shade}"),
    };
    match question.for_the_party(chance.chance()) {
        _ if !has_color => text,
        ..0.4 => text.dark_red().to_string(),
        0.6.. => text.dark_green().to_string(),
        _ => text.dark_yellow().to_string(),
    }
}

pub fn heat_key() -> String {
    let key =
        (0..).zip(SHADES).map(|(step, shade)| format!("{shade} {}-{}", 20 * step, 20 * step + 20));
    format!("In percent: {}", key.collect::<Vec<_>>().join("   "))
}

/// The chance over two axes: the first across, as in a line chart, and the second down in
/// `down` values.
pub fn heat_map(points: &[Point], down: usize, has_color: bool) -> Vec<String> {
    let row = |place| Vec::from_iter(points.iter().skip(place).step_by(down));
    let (rows, across) = (Vec::from_iter((0..down).map(row)), points.len() / down);
    let columns = thinned(across, HEAT_COLUMNS);
    let has_figures = across <= FIGURE_COLUMNS;
    let digits = |axis: usize| points.iter().map(|it| it.values[axis].to_string().len()).max();
    let (margin, width) = (digits(1).unwrap_or(0), digits(0).unwrap_or(0).max(3));
    let width_of_figures = has_figures.then_some(width);
    let cell =
        |point: &Point| heat_cell(point.asked(), point.question, width_of_figures, has_color);
    let heading = if has_figures {
        rows[0].iter().map(|point| format!(" {:>width$} ", point.values[0])).collect()
    } else {
        ends(rows[0][0].values[0], rows[0][across - 1].values[0], 2 * columns.len())
    };
    let mut lines = vec![format!("{:margin$}  {heading}", "")];
    for row in thinned(rows.len(), HEAT_ROWS).into_iter().map(|row| &rows[row]) {
        let cells: String = columns.iter().map(|column| cell(row[*column])).collect();
        lines.push(format!("{:>margin$} │{cells}", row[0].values[1]));
    }
    lines.extend([String::new(), heat_key()]);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_both_ends_and_the_limit() {
        assert_eq!(thinned(1, 5), [0]);
        assert_eq!(thinned(5, 5), [0, 1, 2, 3, 4]);
        assert_eq!(thinned(10, 5), [0, 3, 6, 9]);
        assert!((1..500).all(|count| thinned(count, 34).len() <= 34));
    }

    #[test]
    fn a_whisker_crosses_the_axis_where_the_sign_is_in_doubt() {
        assert_eq!(signed_bar(0.5, 0.25, 4), "    │██─");
        assert_eq!(signed_bar(-0.25, 0.5, 4), " ──█│─");
    }
}
