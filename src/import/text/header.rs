//! The top of a block, from its name to its challenge. Its lines may be broken anywhere.

use super::entries::{heading, is_entry_head};
use super::{Line, is_type_line, join};
use crate::import::block::{Block, ability};
use crate::import::pattern::pattern;

/// Fills in `block`, and gives the lines below its top.
pub fn read<'a>(lines: &'a [Line], block: &mut Block) -> &'a [Line] {
    let is_name = |line: &&Line| {
        !is_type_line(&line.text) && !pattern!(r"^(?i:armou?r class|AC)\b").is_in(&line.text)
    };
    let name = lines.first().filter(is_name);
    block.name = name.map(|line| line.text.clone()).unwrap_or_default();
    let lines = &lines[usize::from(name.is_some())..];
    let (top, body) = lines.split_at(length(lines));
    let mut text = String::new();
    top.iter().for_each(|line| join(&mut text, &line.text));
    read_fields(&text, block);
    read_abilities(&text.to_ascii_lowercase(), block);
    body
}

/// How many lines the top has: it ends with the challenge, or else where the prose starts.
fn length(lines: &[Line]) -> usize {
    let is_challenge =
        |line: &Line| pattern!(r"(?:^|\d |-- )(?i:challenge|CR)\b").is_in(&line.text);
    let is_heading = |line: &Line| heading(&line.text).is_some();
    let end = lines.iter().position(is_heading).unwrap_or(lines.len());
    let from = lines[..end].iter().position(is_challenge).unwrap_or(0);
    let is_prose = |line: &Line| is_entry_head(&line.text) && !is_challenge(line);
    lines[from..end].iter().position(is_prose).map_or(end, |place| from + place)
}

fn read_fields(text: &str, block: &mut Block) {
    let kind = pattern!(r"(?i)^(tiny|small|{size})(?: or \w+)? (swarm of \w+ \w+|\w+)");
    if let Some(found) = kind.find(text) {
        (block.size, block.kind) = (found[1].into(), found[2].into());
    }
    let label = pattern!(
        r"(?i)\b(armou?r class|ac|initiative|hit points|hp|speed|saving throws|saves|skills|gear|"
        r"senses|languages|damage threshold|challenge(?: rating)?|cr|proficiency bonus|(?:damage |condition )?"
        r"(?:resistances?|vulnerabilit(?:y|ies)|immunit(?:y|ies)))\b:?"
    );
    let labels = Vec::from_iter(label.spans(text));
    for (place, span) in labels.iter().enumerate() {
        let end = labels.get(place + 1).map_or(text.len(), |next| next.start);
        let label = text[span.clone()].trim_end_matches(':').to_ascii_lowercase();
        read_field(&label, text[span.end..end].trim(), block);
    }
}

fn read_field(label: &str, value: &str, block: &mut Block) {
    let number = || pattern!(r"^[+-]?\d[\d,]*").find(value)?[0].replace(',', "").parse().ok();
    block.has_shield |= pattern!(r"(?i)\bshield\b").is_in(value);
    match label {
        "armor class" | "armour class" | "ac" => {
            // A shapechanger fights in its hybrid form.
            let hybrid = pattern!(r"(\d+)\D*hybrid").find(value).and_then(|found| found.get(1));
            block.ac = block.ac.or(hybrid).or_else(number);
        }
        "initiative" => block.initiative = number(),
        "hit points" | "hp" if block.hit_points.is_none() => {
            block.hit_points = number();
            block.hit_dice = pattern!(r"\(([^)]*)\)").find(value).map(|found| found[1].into());
        }
        "saving throws" | "saves" => {
            for found in pattern!(r"([A-Za-z]{3,}) ?([+-]) ?(\d+)").find_all(value) {
                if let Some(place) = ability(&found[1]) {
                    block.saves[place] = [&found[2], &found[3]].concat().parse().ok();
                }
            }
        }
        "challenge" | "challenge rating" | "cr" => {
            block.challenge = pattern!(r"^[\d/.]+").find(value).map(|found| found[0].into());
        }
        "damage threshold" => block.resistances += &format!("a damage threshold of {value};"),
        _ if label.contains("resist") => block.resistances += &format!("{value};"),
        _ if label.contains("vulnerab") => block.vulnerabilities += &format!("{value};"),
        _ if label.contains("immun") => block.immunities += &format!("{value};"),
        _ => {}
    }
}

/// `Str 18 +4 +7` in the 2024 layout. In the other, `18 (+4)` six times, or six scores in a row.
fn read_abilities(text: &str, block: &mut Block) {
    let with_saves =
        pattern!(r"\b(s ?tr|d ?ex|c ?on|i ?nt|w ?is|c ?ha) (\d+) [+-]?\d+ ([+-]?\d+)\b");
    let rows = Vec::from_iter(with_saves.find_all(text));
    if rows.len() == block.scores.len() {
        for row in rows {
            if let Some(place) = ability(&row[1].replace(' ', "")) {
                (block.scores[place], block.saves[place]) = (row.get(2), row.get(3));
            }
        }
        return;
    }
    let six_after = |label: &crate::import::pattern::Pattern| -> Vec<Option<i64>> {
        let row = label.find(text);
        row.iter().flat_map(|row| row[1].split_whitespace()).map(|n| n.parse().ok()).collect()
    };
    let with_modifiers = pattern!(r"(\d+) ?\( ?[+-]? ?\d+ ?\)");
    let from = pattern!(r"\bstr(?:ength)?\b").spans(text).next().map_or(0, |span| span.end);
    let mut scores = Vec::from_iter(with_modifiers.find_all(&text[from..]).map(|one| one.get(1)));
    if scores.len() < block.scores.len() {
        scores = six_after(pattern!(r"\bcha(?:risma)?(?: score)?((?: \d+){6})"));
    }
    block.scores.iter_mut().zip(scores).for_each(|(score, read)| *score = read);
    let saves = six_after(pattern!(r"\bsave((?: [+-]\d+){6})"));
    block.saves.iter_mut().zip(saves).for_each(|(save, read)| *save = read);
}
