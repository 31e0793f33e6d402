//! What an entry leaves unsaid, and the notes that say what was taken for it.

use super::draft::{Draft, State};
use crate::domain::model::moves::EndsOn;
use crate::domain::model::rules::{Moment, On, Whose};
use crate::import::lexer::has_word;
use crate::import::wording::{Feature, Meaning, Phrase};

/// What the 2024 rules have one take who starts burning.
const BURNING: &str = "1d4 fire";

pub fn fill_in(draft: &mut Draft, text: &str, phrases: &[Phrase], notes: &mut Vec<String>) {
    let fires = draft.blows.iter_mut().flat_map(|it| &mut it.states);
    for state in fires.filter(|it| it.has("burning") && it.harm.is_empty() && it.toll.is_empty()) {
        state.harm.extend(BURNING.parse().ok().filter(|_| text.contains("starts burning")));
    }
    for blow in &mut draft.blows {
        let held = blow.states.iter_mut().filter(|it| it.has("grappled") && !it.is_timed);
        for (state, save) in held.zip(&blow.save).filter(|it| it.0.escape.is_none()) {
            state.escape = format!("str or dex {}", save.difficulty).parse().ok();
            notes.push("it gives no escape DC, so that of its save is taken".into());
        }
    }
    let inside = draft.blows.iter_mut().flat_map(|it| &mut it.states).find(|it| {
        it.has("engulfed") && it.escape.is_none() && text.contains("no longer grappled")
    });
    if let Some(state) = inside.filter(|_| !has_word(text, &["escape", "free"])) {
        (state.escape, state.is_timed) = ("con 40".parse().ok(), true);
        notes.push("the engulfed can still be attacked, and get out only when it falls".into());
    }
    let is_woken = |it: &State| {
        it.has("unconscious") && it.has("poisoned") && it.ends_on == Some(EndsOn::Damaged)
    };
    if draft.states().any(is_woken) {
        notes.push("one who is woken is no longer poisoned either".into());
    }
    // Where it may go depends on the ground.
    if phrases.iter().any(|it| matches!(&it.meaning, Meaning::Void(why) if why.contains("ground")))
    {
        draft.features.retain(|it| *it != Feature::Slips);
    }
    let on_each_turn = On { whose: Whose::Enemy, moment: Moment::StartsTurn };
    if draft.on == Some(on_each_turn) && !has_word(text, &["until", "for", "while", "long"]) {
        let states = draft.blows.iter_mut().flat_map(|it| &mut it.states);
        for state in states.filter(|it| it.is_endless()) {
            (state.turns, state.is_timed) = (Some(1), true);
            notes.push("it gives no duration, so that is taken as one turn".into());
        }
    }
    let withering = phrases.iter().find(|it| it.meaning == Meaning::Wither);
    let withering = withering.map_or("", |it| &text[it.span.clone()]);
    for blow in draft.blows.iter_mut().filter(|it| it.damage.len() > 1) {
        let mut elements = blow.damage.iter().filter_map(|it| it.element.clone());
        let Some(named) = elements.find(|it| withering.to_lowercase().contains(it.as_str())) else {
            continue;
        };
        notes.push(format!("all its damage lowers the maximum, and not only the {named}"));
        if let Some((_, element @ None)) = &mut blow.drain {
            *element = Some(named);
        }
    }
}
