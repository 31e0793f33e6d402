//! The six ability scores with their modifiers and saves, however they are laid out.

use crate::import::block::{ABILITIES, Block, ability};
use crate::import::lexer::{Kind, Lexeme};

#[derive(Clone, Copy)]
struct Figure {
    value: i64,
    is_signed: bool,
    is_bracketed: bool,
}

/// Names that stand together, and the figures after them.
type Group = (Vec<usize>, Vec<Figure>);

/// `names_saves` is whether the word "save" stands anywhere near them.
pub fn read(words: &[&Lexeme], names_saves: bool, block: &mut Block) {
    let groups = groups(words);
    let mut cells: [Vec<Figure>; 6] = Default::default();
    for (names, figures) in &groups {
        // A page's number may follow.
        let spare = usize::from(names.len() > 1 && figures.last().is_some_and(|it| !it.is_signed));
        if figures.len() % names.len() > spare {
            continue;
        }
        let depth = figures.len() / names.len();
        let is_like_first = |it: &Figure| !it.is_bracketed && it.is_signed == figures[0].is_signed;
        let is_by_rows = figures.iter().take(names.len()).all(is_like_first);
        for (column, name) in names.iter().enumerate() {
            let place =
                |row| if is_by_rows { row * names.len() + column } else { column * depth + row };
            cells[*name].extend((0..depth).map(|row| figures[place(row)]));
        }
    }
    let all_have_saves = cells.iter().all(|cell| cell.len() >= 3);
    let mut is_right = true;
    for (place, cell) in cells.iter_mut().enumerate() {
        if !all_have_saves && cell.len() == 3 && !cell[2].is_signed {
            cell.pop();
        }
        let (score, modifier, save) = match cell[..] {
            [modifier, score] if modifier.is_signed && !score.is_signed && score.value > 0 => {
                (score.value, Some(modifier), None)
            }
            [modifier, ref rest @ ..] if modifier.is_signed => {
                (10 + 2 * modifier.value, None, rest.first().copied())
            }
            [score, save] if names_saves && save.value > score.value / 2 - 5 => {
                (score.value, None, Some(save))
            }
            [score, ref rest @ ..] => (score.value, rest.first().copied(), rest.get(1).copied()),
            [] => {
                is_right = false;
                continue;
            }
        };
        block.scores[place] = Some(score);
        block.saves[place] = block.saves[place].or(save.map(|it| it.value));
        is_right &= modifier.is_none_or(|it| it.value == block.modifier(place));
    }
    if !is_right && !groups.is_empty() {
        let shown = groups.iter().flat_map(|it| &it.1).map(|it| match it.is_signed {
            true => format!("{:+}", it.value),
            false => it.value.to_string(),
        });
        block.unread.push(("Ability scores", Vec::from_iter(shown).join(" ")));
    }
}

fn groups(words: &[&Lexeme]) -> Vec<Group> {
    // A PDF may part the first letter of a name in small capitals from the rest.
    let name =
        |word: &Lexeme| ability(word.text).or(ABILITIES.iter().position(|it| word.is(&it[1..3])));
    let figure = |place: usize| {
        Some(Figure {
            value: words[place].value()?,
            is_signed: matches!(words[place].kind, Kind::Signed(_)),
            is_bracketed: place > 0 && words[place - 1].is("("),
        })
    };
    let Some(strength) = words.iter().position(|word| name(word) == Some(0)) else {
        // Without names, only a score that is followed by its modifier can be known for one.
        let pair = |place| {
            Some([figure(place)?, figure(place + 2).filter(|it| it.is_signed && it.is_bracketed)?])
        };
        let figures = Vec::from_iter((0..words.len().saturating_sub(2)).filter_map(pair).flatten());
        return Vec::from_iter((figures.len() == 12).then(|| ((0..6).collect(), figures)));
    };
    let before = words[..strength].iter().rev().take_while(|it| ability(it.text).is_some());
    let mut groups = Vec::<Group>::new();
    for (place, word) in words.iter().enumerate().skip(strength - before.count()) {
        match (name(word), groups.last_mut()) {
            (Some(name), Some((names, figures))) if figures.is_empty() => {
                names.extend((!names.contains(&name)).then_some(name))
            }
            (Some(name), _) => groups.push((vec![name], Vec::new())),
            (None, Some((_, figures))) => figures.extend(figure(place)),
            (None, None) => {}
        }
    }
    groups
}
