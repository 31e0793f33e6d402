//! What each foe means to do, in as many whole words as there is room for.

use std::ops::Range;

use super::groups::Group;
use super::scene::Scene;
use crate::ui::theme::{NEXT, PREVIOUS};
use crate::ui::typeset::text_width;
use crate::view::{Intent, Size, Text, Tone};

/// The narrowest place beside a head that is worth writing in.
const LEAST_BESIDE: i32 = 12;
const WIDEST_BESIDE: i32 = 24;

/// Lines of text, the row of the first, and the columns that they keep within.
pub struct Notice {
    pub lines: Vec<Text>,
    pub top: i32,
    pub columns: Range<i32>,
}

fn joined(first: &Text, second: &Text) -> Text {
    Text::joined([first.clone(), second.clone()], " ")
}

/// Two lines if any wording allows, and else three. A name that would be cut is left out.
fn worded(intent: &Intent, width: usize) -> Vec<Text> {
    let fits = |line: &Text| text_width(line) <= width;
    let (change, amount) = (intent.change(), &intent.amount);
    let (name, target) = (intent.name.within(width), intent.target.within(width));
    let aim = Some(joined(&target, &intent.chance)).filter(fits).unwrap_or_else(|| target.clone());
    let beside = |figure: &Text| width.saturating_sub(text_width(figure) + 1);
    let layouts = [
        vec![joined(&name, &change), aim.clone()],
        vec![name.clone(), joined(&change, &intent.target.within(beside(&change)))],
        vec![joined(&intent.name.within(beside(&change)), &change), aim.clone()],
        vec![name.clone(), change, aim.clone()],
    ];
    let lines = layouts.into_iter().find(|lines| lines.iter().all(fits));
    let name = Some(name).filter(fits).unwrap_or_default();
    let mut lines = lines.unwrap_or_else(|| vec![name, amount.clone(), aim]);
    lines.retain(|line| !line.is_empty());
    lines
}

/// Its own columns, and the empty ones up to its neighbours.
fn columns(scene: &Scene<'_>, place: usize) -> Range<i32> {
    let group = &scene.groups[place];
    let edge = |other: &Group<'_>, own: i32, way: i32| match other.head.intent {
        None if other.is_gone() => other.centre + way * (i32::from(other.width) / 2 - 1),
        None => other.centre - way * 4,
        Some(_) => own,
    };
    let (left, right) = (i32::from(group.left), i32::from(group.left + group.width) - 1);
    let before = place.checked_sub(1).map(|place| &scene.groups[place]);
    // One with no intent lends its sky to one neighbour only.
    let after = scene
        .groups
        .get(place + 1)
        .map(|it| if it.side == group.side { right } else { edge(it, right, 1) });
    before.map_or(0, |it| edge(it, left, -1).min(left))..after.unwrap_or(scene.width.into())
}

/// Over the head, and over as many `labels` as the sky has rows for. For one who fills the sky it
/// goes beside the head and points at it, or else at the feet.
pub fn notice(scene: &Scene<'_>, place: usize, labels: usize) -> Option<Notice> {
    let group = &scene.groups[place];
    let intent = group.head.intent.as_ref()?;
    let (all, crown) = (columns(scene, place), scene.crown(group).y as i32 / 2);
    let half = i32::from(group.height) * 2 / 5;
    // Heroes have no intents, so one who towers beside them writes in their sky.
    let is_first = scene.groups[..place].iter().all(|it| it.head.intent.is_none());
    let start =
        if is_first { all.start.min(group.centre - half - WIDEST_BESIDE) } else { all.start };
    let sides = [start.max(0)..group.centre - half, group.centre + half..all.end];
    let beside = sides.into_iter().filter(|it| it.end - it.start >= LEAST_BESIDE && crown < 2);
    let beside = beside.max_by_key(|it| it.end - it.start);
    let columns = beside.clone().unwrap_or(all);
    let mut lines = worded(intent, columns.len() - 2 * usize::from(beside.is_some()));
    if let Some((first, beside)) = lines.first_mut().zip(beside.as_ref()) {
        *first = match beside.start > group.centre {
            true => joined(&Text::new(Tone::Foes, PREVIOUS), first),
            false => joined(first, &Text::new(Tone::Foes, NEXT)),
        };
    }
    // Small figures keep two rows for their labels, so that no notice moves as those change.
    let labels = if group.size == Size::Tiny { 2 } else { labels as i32 };
    let has_row = !scene.is_small() && (beside.is_some() || crown - labels > lines.len() as i32);
    if has_row && !intent.inflicts.is_empty() && text_width(&intent.inflicts) <= columns.len() {
        lines.push(intent.inflicts.clone());
    }
    let bottom = if crown < 2 && beside.is_none() { scene.floor / 2 } else { crown - labels };
    Some(Notice { top: (bottom - lines.len() as i32).max(0), lines, columns })
}
