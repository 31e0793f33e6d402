//! Rows of a table, and attacks in shorthand, as the lines that a book would print.

use super::{Line, header, names};
use crate::import::block::{ABILITIES, ability};
use crate::import::lexer::{Amount, Kind, has_word, number_in, scan};

/// No row is longer.
const LONGEST: usize = 600;

pub fn written_out(lines: Vec<Line>) -> Vec<Line> {
    let mut out = Vec::<Line>::with_capacity(lines.len());
    // The column of the bonus to hit, if a head names it.
    let mut bonus_column = None;
    let mut lines = lines.into_iter().peekable();
    while let Some(line) = lines.next() {
        let own = cells(&line.text);
        let with = |text| Line { text, bold: 0, is_item: false, ..line };
        let are_labels = own.len() > 1 && own.iter().all(|cell| header::is_label(cell));
        let may_start = out.last().is_some_and(Line::is_finished);
        if let Some(values) = lines.next_if(|it| are_labels && cells(&it.text).len() == own.len()) {
            let fields = own.iter().zip(cells(&values.text));
            out.extend(fields.map(|(label, value)| with(format!("{label} {value}"))));
        } else if is_head_of_attacks(&own) {
            bonus_column = own.iter().position(|cell| has_word(cell, &["hit", "bonus", "atk"]));
        } else if let Some(text) = saves(&own)
            .or_else(|| attack(&own, bonus_column))
            .or_else(|| shorthand(&line.text).filter(|_| may_start))
        {
            out.push(with(text));
        } else {
            bonus_column = bonus_column.filter(|_| own.len() > 1);
            out.push(line);
        }
    }
    out
}

fn cells(text: &str) -> Vec<&str> {
    if text.len() > LONGEST || !text.contains(['|', '\t']) {
        return Vec::new();
    }
    let text = text.strip_prefix('|').unwrap_or(text);
    text.strip_suffix('|').unwrap_or(text).split(['|', '\t']).map(str::trim).collect()
}

fn is_head_of_attacks(cells: &[&str]) -> bool {
    let is_title = |cell: &&str| cell.len() < 20 && number_in(cell).is_none();
    cells.len() > 2
        && cells.iter().all(is_title)
        && cells.iter().any(|it| has_word(it, &["damage", "dmg"]))
}

/// `| Saves | | | +4 | | +1 | |`, where only the column tells the ability.
fn saves(cells: &[&str]) -> Option<String> {
    let [label, bonuses @ ..] = cells else { return None };
    let is_it = bonuses.len() == ABILITIES.len()
        && has_word(label, &["save", "saves", "saving"])
        && bonuses.iter().all(|it| !it.contains(char::is_alphabetic));
    let named = |(name, cell): (_, &&str)| Some(format!(" {name} {:+}", number_in(cell)?));
    is_it.then(|| {
        format!("Saves{}", String::from_iter(ABILITIES.iter().zip(bonuses).filter_map(named)))
    })
}

fn is_name(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
        && ability(name).is_none()
        && !header::starts_with_label(name)
}

fn is_distance(cell: &str) -> bool {
    let is_word_of_range =
        |word: &str| has_word(word, &["ft", "feet", "reach", "range", "ranged", "melee"]);
    cell.len() < 24
        && (is_word_of_range(cell) || cell.contains('/') && number_in(cell).is_some())
        && Amount::within(cell).is_none()
}

fn written(name: &str, bonus: i64, distances: &str, hit: &str) -> String {
    let is_far = distances.contains('/') || has_word(distances, &["ranged", "range"]);
    let range = match (is_far, has_word(distances, &["melee", "reach"])) {
        (true, true) => "Melee or Ranged",
        (true, false) => "Ranged",
        (false, _) => "Melee",
    };
    format!("{name}. {range} Attack: {bonus:+} to hit. Hit: {}.", hit.trim_end_matches('.'))
}

/// `| Claw | +4 | 5 ft. | 1d8+2 slashing |`
fn attack(cells: &[&str], bonus_column: Option<usize>) -> Option<String> {
    let name = cells.first().filter(|it| is_name(it))?.trim_end_matches(['.', ':']);
    let first = |place: usize| scan(cells[place]).next().map(|it| it.kind);
    let bonus = (1..cells.len()).find(|it| matches!(first(*it), Some(Kind::Signed(_))));
    let bonus = bonus.or(bonus_column.filter(|it| *it < cells.len()))?;
    let others = || (1..cells.len()).filter(|it| *it != bonus && !is_distance(cells[*it]));
    let is_flat = |place: &usize| {
        matches!(first(*place), Some(Kind::Number(_)))
            && cells[*place].contains(char::is_alphabetic)
    };
    let damage = others().find(|it| Amount::within(cells[*it]).is_some() || is_flat(it))?;
    let mut hit = cells[damage].to_owned();
    for cell in others().filter(|it| *it != damage).map(|it| cells[it]) {
        if cell.contains(char::is_alphanumeric) {
            hit += &format!("{}{cell}", if cell.contains(' ') { ". " } else { " " });
        }
    }
    let distances = Vec::from_iter(cells[1..].iter().copied().filter(|it| is_distance(it)));
    Some(written(name, number_in(cells[bonus])?, &distances.join(" "), &hit))
}

/// `Claw +4 (1d8+2 slashing)`, or a row whose cells are set apart only by spaces.
fn shorthand(text: &str) -> Option<String> {
    let words = Vec::from_iter(scan(text).take(24));
    let bonus = words.iter().take(5).position(|it| matches!(it.kind, Kind::Signed(_)))?;
    let name = text[..words[bonus].span.start].trim_end_matches([' ', ':', '.', ',']);
    let dice = words.iter().position(|it| matches!(it.kind, Kind::Dice { .. }))?;
    let between = text.get(words[bonus].span.end..words[dice].span.start)?;
    let is_bare = scan(between).all(|it| it.kind != Kind::Word || it.is_any(&["ft", "feet"]));
    let hit = text[words[dice].span.start..].trim_end_matches([')', '.']);
    let is_it = is_bare && words.len() < 24 && is_name(name) && !names::starts_roll(text);
    is_it.then(|| written(name, words[bonus].value().unwrap_or(0), between, hit))
}
