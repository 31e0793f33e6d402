//! What a phrase comes to in its block, and words within it that narrow it, though its pattern
//! passes over them.

use std::ops::Range;

use super::{colour, victims};
use crate::domain::model::moves::{Clause, DamagePart, Fact, Posture, Whom};
use crate::domain::model::rules::{Deed, Moment, On, Verb, Whose};
use crate::import::lexer::{Kind, has_word, scan};
use crate::import::wording::{Call, Feature, Meaning, Phrase, Safety, Subject};
use crate::import::worth::Middle;

const AFTER_DICE: [&str; 11] =
    ["and", "or", "plus", "on", "if", "at", "to", "with", "each", "dc", "half"];
const NOT_INFLICTING: [&str; 12] = [
    " that is ",
    " a ",
    " an ",
    "A ",
    "An ",
    " as ",
    " to ",
    " from ",
    " from being ",
    " of ",
    " if ",
    " see ",
];

/// Adds the range that a trigger names, and marks as unread what no rule can narrow so. `ac` is the
/// block's armor class.
pub fn narrow(text: &str, phrases: &mut Vec<Phrase>, ac: i64) {
    join_amounts(text, phrases);
    join_alternatives(phrases);
    mark_narrowed_saves(text, phrases);
    victims::mark(text, phrases);
    colour::mark(text, phrases);
    let has_attack = phrases.iter().any(|it| matches!(it.meaning, Meaning::Bonus(_)));
    let can_be_stopped = phrases.iter().any(|it| {
        matches!(it.meaning, Meaning::Feature(Feature::Regeneration(_) | Feature::Fortitude))
    });
    let has_save = phrases.iter().any(|it| matches!(it.meaning, Meaning::Save { .. }));
    for place in (0..phrases.len()).rev() {
        let follows_save = place > 0 && matches!(phrases[place - 1].meaning, Meaning::Save { .. });
        let is_once =
            phrases[place..].iter().take(5).any(|it| matches!(it.meaning, Meaning::Once(_)));
        let Phrase { meaning, span, subject, .. } = &mut phrases[place];
        let says = |any: &[&str]| any.iter().any(|it| text[span.clone()].contains(it));
        match meaning {
            Meaning::On(on)
                if ![Moment::StartsTurn, Moment::Hits].contains(&on.moment)
                    && says(&["first time"])
                    && !says(&["turn", "round"])
                    && !is_once =>
            {
                *meaning = Meaning::Unread
            }
            Meaning::On(On { moment: Moment::Hits, .. })
                if says(&["first time", "1st time"]) && !says(&["turn"]) =>
            {
                let meaning = Meaning::SafeAfter(Safety::AnySave);
                imply(phrases, place, meaning);
            }
            // "Either" keeps a choice apart from the attacks before it.
            Meaning::Call(joint @ Call::And)
                if scan(&text[span.end..])
                    .find(|it| !it.is_any(&["it", "makes", "uses"]))
                    .is_some_and(|it| it.is("either"))
                    && has_word(&text[..span.start], &["attack", "attacks"]) =>
            {
                *joint = Call::Then
            }
            Meaning::SafeAfter(safety) if says(&[" end", "or fail"]) => *safety = Safety::AnySave,
            Meaning::On(On { moment: Moment::IsHurt, .. })
            | Meaning::Do(On { moment: Moment::TakesDamage, .. }, _)
                if says(&[" attack"])
                    && !says(&["spell", "effect", "source", "weapon", "all "]) =>
            {
                let meaning = Meaning::Test(Clause::Fact(Fact::Attack));
                imply_once(phrases, place, meaning, 2);
            }
            Meaning::Test(Clause::Has(Whom::Target, _)) if is_of_each(text, span) => {
                let meaning = Meaning::Note(
                    "of several whom it could catch so, it may catch only one".into(),
                );
                imply(phrases, place, meaning);
            }
            Meaning::Count(count)
                if says(&["other"]) && has_word(text, &["leaps", "arcs", "jumps", "chains"]) =>
            {
                *count += 1
            }
            // "A creature that it hit" is no promise that it hits.
            Meaning::Always(rule) | Meaning::Meanwhile(rule)
                if rule.deeds == [Verb::Succeed.into()]
                    && rule.on.moment == Moment::WouldMiss
                    && !text.contains("automatically") =>
            {
                *meaning = Meaning::Unread
            }
            // It is about the entry's own save, and not those that come later.
            Meaning::Do(on, deed)
                if has_save
                    && on.moment == Moment::Saves
                    && says(&["this sav", "the sav", "that sav"])
                    || follows_save && text[span.start..].starts_with("with ") =>
            {
                *meaning = Meaning::parse(&format!("meanwhile enemy saves: {deed}"))
                    .unwrap_or(Meaning::Unread);
            }
            Meaning::Do(on, deed)
                if has_attack
                    && on.moment == Moment::Attacks
                    && (says(&["this attack"]) || text[..span.start].ends_with("This ")) =>
            {
                *meaning = Meaning::parse(&format!("meanwhile attacks: {deed}"))
                    .unwrap_or(Meaning::Unread);
            }
            Meaning::Given
                if *subject == Subject::Itself
                    && text[span.clone()].ends_with(" it isn't incapacitated") =>
            {
                *meaning = Meaning::Test(Clause::Is(Whom::Itself, Posture::Able))
            }
            Meaning::Feature(Feature::StoppedBy(_)) if !can_be_stopped => {
                *meaning = Meaning::Unread
            }
            Meaning::Do(_, deed)
                if let (Deed::AcAtLeast(new), Subject::Itself) = (deed.clone(), *subject) =>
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
            Meaning::Do(_, Deed::Verb(Verb::Evade)) if says(&["ncapacitated"]) => {
                let meaning = Meaning::Test(Clause::Is(Whom::Itself, Posture::Able));
                imply(phrases, place, meaning);
            }
            // Evasion may hold for every save.
            Meaning::Test(Clause::Save(_)) if says(&["half"]) && !says(&["Dex", "DEX", "dex"]) => {
                *meaning = Meaning::Given
            }
            Meaning::On(On { whose: Whose::Own, moment: Moment::Hits | Moment::Misses }) => {
                if let Some(meaning) = range_in(&text[span.clone()], false) {
                    imply_once(phrases, place, meaning, 3);
                }
            }
            Meaning::On(on) if is_attack_on_it(*on) => {
                let trigger = &text[span.clone()];
                let is_armed = has_word(trigger, &["weapon"])
                    && !has_word(trigger, &["spell", "touch", "touches"]);
                let range = range_in(trigger, on.whose == Whose::Own);
                if let Some(meaning) = Meaning::parse("if not spell").filter(|_| is_armed) {
                    imply(phrases, place, meaning);
                }
                if let Some(meaning) = range {
                    imply_once(phrases, place, meaning, 2);
                }
            }
            _ => {}
        }
    }
}

/// Gives the words at `place` one more meaning.
fn imply(phrases: &mut Vec<Phrase>, place: usize, meaning: Meaning) {
    phrases.insert(place + 1, Phrase { meaning, ..phrases[place].clone() });
}

/// The same, unless one of the `next` phrases already says so.
fn imply_once(phrases: &mut Vec<Phrase>, place: usize, meaning: Meaning, next: usize) {
    if phrases[place + 1..].iter().take(next).all(|it| it.meaning != meaning) {
        imply(phrases, place, meaning);
    }
}

/// "Against curses" is colour after a DC, but not after an edge on saves.
fn mark_narrowed_saves(text: &str, phrases: &mut [Phrase]) {
    let is_edge =
        |it: &Phrase| matches!(it.meaning, Meaning::Do(on, _) if on.moment == Moment::Saves);
    for place in 1..phrases.len() {
        let (before, own) = (&phrases[..place], &phrases[place]);
        let mut last = before.iter().rev().take_while(|it| it.span == before[place - 1].span);
        if own.meaning == Meaning::Given
            && text[own.span.clone()].starts_with("against")
            && !has_word(&text[own.span.clone()], &["see"])
            && last.any(is_edge)
        {
            phrases[place].meaning = Meaning::Unread;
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
    // What follows may go on from turn to turn, where this does not.
    is_bare
        && (goes_on
            || [" by ", "oll a ", "olls a "].iter().any(|it| text[..span.start].ends_with(it)))
        || rest.starts_with("immediately plus")
        || rest.starts_with("each.")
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

/// Makes one test of "that is charmed by it, incapacitated, or restrained", which inflicts nothing.
fn join_alternatives(phrases: &mut Vec<Phrase>) {
    let is_on_target = |it: &Clause| matches!(it, Clause::Has(Whom::Target, _));
    for place in (0..phrases.len()).rev() {
        let Meaning::Test(test) = &phrases[place].meaning else { continue };
        let rest = &phrases[place + 1..];
        let is_listed = |it: &&Phrase| {
            matches!(it.meaning, Meaning::Condition(_) | Meaning::Call(Call::Or) | Meaning::Given)
        };
        let list = &rest[..rest.iter().take_while(is_listed).count()];
        let or = list.iter().position(|it| it.meaning == Meaning::Call(Call::Or));
        let is_condition = |it: &Phrase| matches!(it.meaning, Meaning::Condition(_));
        let last = or.filter(|or| list.get(or + 1).is_some_and(is_condition));
        let Some(last) = last.filter(|_| test.leaves().into_iter().all(is_on_target)) else {
            continue;
        };
        let others = list[..last + 2].iter().filter_map(|it| match &it.meaning {
            Meaning::Condition(name) => Some(Clause::Has(Whom::Target, name.clone())),
            _ => None,
        });
        let all = Clause::any_of(test.leaves().into_iter().cloned().chain(others));
        phrases[place].meaning = Meaning::Test(all);
        phrases.drain(place + 1..place + last + 3);
    }
}

fn is_of_each(text: &str, span: &Range<usize>) -> bool {
    let first = scan(&text[span.start..]).next();
    first.is_some_and(|it| it.is_any(&["each", "all", "every"]))
        || text[span.clone()].contains("any creature")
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

/// A distance says something of the attack only if that `is_on_it`.
fn range_in(trigger: &str, is_on_it: bool) -> Option<Meaning> {
    let is_close = has_word(trigger, &["adjacent", "reach"])
        || ["within 5 ", "within 5'", "within 10 ", "within 10'"]
            .iter()
            .any(|it| trigger.contains(it));
    match (has_word(trigger, &["melee"]), has_word(trigger, &["ranged"])) {
        (false, true) => Meaning::parse("if ranged"),
        (true, false) => Meaning::parse("if melee"),
        _ => Meaning::parse("if melee").filter(|_| is_close && is_on_it),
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
