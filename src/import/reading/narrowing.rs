//! What a phrase comes to in its block, and words within it that narrow it, though its pattern
//! passes over them.

use std::ops::Range;

use crate::domain::model::moves::{Clause, DamagePart};
use crate::domain::model::rules::{Deed, Moment, On, Whose};
use crate::import::lexer::{Kind, has_word, scan};
use crate::import::wording::{Call, Meaning, Phrase, Subject};
use crate::import::worth::Middle;

const AFTER_DICE: [&str; 11] =
    ["and", "or", "plus", "on", "if", "at", "to", "with", "each", "dc", "half"];
const NOT_INFLICTING: [&str; 11] =
    [" a ", " an ", "A ", "An ", " as ", " to ", " from ", " from being ", " of ", " if ", " see "];

/// Adds the range that a trigger names, and marks as unread what no rule can narrow so. `ac` is the
/// block's armor class.
pub fn narrow(text: &str, phrases: &mut Vec<Phrase>, ac: i64) {
    join_amounts(text, phrases);
    let has_save = phrases.iter().any(|it| matches!(it.meaning, Meaning::Save { .. }));
    for place in (0..phrases.len()).rev() {
        let Phrase { meaning, span, subject, .. } = &mut phrases[place];
        let says = |any: &[&str]| any.iter().any(|it| text[span.clone()].contains(it));
        match meaning {
            Meaning::On(on)
                if ![Moment::StartsTurn, Moment::Hits].contains(&on.moment)
                    && says(&["first time"])
                    && !says(&["turn"]) =>
            {
                *meaning = Meaning::Unread
            }
            // It is about the entry's own save, and not those that come later.
            Meaning::Do(on, deed)
                if has_save
                    && on.moment == Moment::Saves
                    && says(&["this sav", "the sav", "that sav"]) =>
            {
                *meaning = Meaning::parse(&format!("meanwhile enemy saves: {deed}"))
                    .unwrap_or(Meaning::Unread);
            }
            Meaning::Do(_, deed)
                if let (Deed::AcAtLeast(new), Subject::Itself) = (deed.clone(), subject) =>
            {
                *deed = Deed::Ac((i64::from(new) - ac).clamp(-20, 20) as i32);
            }
            // "Treats it as invisible" inflicts nothing.
            Meaning::Condition(_)
                if NOT_INFLICTING
                    .iter()
                    .any(|it| text[..span.start].trim_end_matches("the ").ends_with(it))
                    || is_in_head(text, span.start) =>
            {
                *meaning = Meaning::Unread
            }
            Meaning::Damage(part) if is_doubtful(text, span, part) => *meaning = Meaning::Unread,
            Meaning::Save { is_late, .. } if text[..span.start].ends_with('(') => *is_late = true,
            // Evasion may hold for every save.
            Meaning::Test(Clause::Save(_)) if says(&["half"]) && !says(&["Dex", "DEX", "dex"]) => {
                *meaning = Meaning::Given
            }
            Meaning::On(on) if is_attack_on_it(*on) => {
                let trigger = &text[span.clone()];
                let is_armed = has_word(trigger, &["weapon"])
                    && !has_word(trigger, &["spell", "touch", "touches"]);
                let range = range_in(trigger);
                if let Some(meaning) = Meaning::parse("if not spell").filter(|_| is_armed) {
                    phrases.insert(place + 1, Phrase { meaning, ..phrases[place].clone() });
                }
                if let Some(meaning) = range.filter(|test| {
                    phrases[place + 1..].iter().take(2).all(|it| it.meaning != *test)
                }) {
                    phrases.insert(place + 1, Phrase { meaning, ..phrases[place].clone() });
                }
            }
            _ => {}
        }
    }
}

/// Whether dice may be no damage, or only a part of it: "2d4 zombies", "1d8 + its level".
fn is_doubtful(text: &str, span: &Range<usize>, part: &DamagePart) -> bool {
    let is_bare = part.element.is_none() && !text[span.clone()].ends_with(char::is_alphabetic);
    let rest = text[span.end..].trim_start_matches([')', ' ']);
    let goes_on = rest.starts_with('+') && rest[1..].trim_start().starts_with(char::is_alphabetic)
        || scan(rest).next().is_some_and(|it| {
            it.span.start == 0 && it.kind == Kind::Word && !it.is_any(&AFTER_DICE)
        });
    is_bare && (goes_on || text[..span.start].ends_with(" by "))
}

/// Makes one of "12 piercing damage (2d8 + 3)", and marks any other two amounts with nothing between.
fn join_amounts(text: &str, phrases: &mut Vec<Phrase>) {
    phrases.dedup_by(|next, last| {
        let (Meaning::Damage(dice), Meaning::Damage(first)) = (&next.meaning, &mut last.meaning)
        else {
            return false;
        };
        let between = text.get(last.span.end..next.span.start).unwrap_or(",");
        if !between.trim_matches([' ', '(', ')']).is_empty()
            || between.contains("  ")
            || !text[next.span.start..].starts_with(|c: char| c == '(' || c.is_ascii_digit())
        {
            return false;
        }
        let is_its_dice = dice.element.is_none()
            && first
                .dice
                .fixed()
                .is_some_and(|it| (f64::from(it) - dice.dice.middle()).abs() <= 1.0);
        if is_its_dice {
            first.dice = dice.dice.clone();
        } else if first.element.is_none() || dice.element.is_none() {
            next.meaning = Meaning::Unread;
        }
        is_its_dice
    });
}

/// Whether this place comes before the label of the first outcome, where a condition says whom the
/// roll is for.
fn is_in_head(text: &str, place: usize) -> bool {
    let outcome = ["Failure", "Hit:"].iter().filter_map(|it| text.find(it)).min();
    outcome.is_some_and(|it| place < it)
}

fn is_attack_on_it(on: On) -> bool {
    use Moment::*;
    on.whose != Whose::Enemy && matches!(on.moment, IsAttacked | IsHit | IsMissed | IsHurt | Kills)
}

fn range_in(trigger: &str) -> Option<Meaning> {
    let is_close = has_word(trigger, &["adjacent", "reach"])
        || ["within 5 ", "within 5'", "within 10 ", "within 10'"]
            .iter()
            .any(|it| trigger.contains(it));
    match (has_word(trigger, &["melee"]), has_word(trigger, &["ranged"])) {
        (false, true) => Meaning::parse("if ranged"),
        (true, false) => Meaning::parse("if melee"),
        _ => Meaning::parse("if melee").filter(|_| is_close),
    }
}

/// A source may give each form a block of its own, all with the same multiattack. This takes out the
/// ways of the other forms, whose actions the block lacks.
pub fn keep_own_form(text: &str, phrases: &mut Vec<Phrase>) {
    let is_joint = |it: &Phrase| matches!(it.meaning, Meaning::Stop | Meaning::Call(Call::Or));
    let is_foreign = |way: &[Phrase]| {
        way.iter().any(|it| matches!(it.meaning, Meaning::Loose | Meaning::Unread))
            && way.iter().any(|it| has_word(&text[it.span.clone()], &["form"]))
    };
    let kept = |way: &[Phrase]| match is_foreign(way) {
        true => way.iter().filter(|it| it.meaning == Meaning::Stop).cloned().collect(),
        false => way.to_vec(),
    };
    *phrases = phrases.split_inclusive(is_joint).flat_map(kept).collect();
}
