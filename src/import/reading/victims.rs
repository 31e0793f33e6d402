//! Words that say which creatures are meant. Where no phrase took them, the effect is not for
//! everyone, and so they are provisos.

use super::account::is_effect;
use crate::import::lexer::{Lexeme, has_word, scan};
use crate::import::wording::{Meaning, Phrase, Subject};

const NOUNS: [&str; 8] =
    ["creature", "creatures", "target", "targets", "humanoid", "humanoids", "enemy", "enemies"];
const ARTICLES: [&str; 10] = ["a", "an", "each", "one", "any", "all", "every", "or", "-", "."];
/// They hold for any enemy, or only point back to one.
const OF_ANYONE: [&str; 22] = [
    "affected",
    "bitten",
    "breathing",
    "chosen",
    "corporeal",
    "different",
    "enemy",
    "good",
    "hostile",
    "humanoid",
    "individual",
    "living",
    "nearby",
    "opposing",
    "sighted",
    "single",
    "smaller",
    "specific",
    "targeted",
    "thrown",
    "unwilling",
    "visible",
];
const RELATIVES: [&str; 4] = [" that is", " that are", " who is", " who are"];

pub fn mark(text: &str, phrases: &mut Vec<Phrase>) {
    let words = Vec::from_iter(scan(text));
    let matters =
        |it: &Phrase| is_effect(&it.meaning) || matches!(it.meaning, Meaning::Save { .. });
    let does_something = phrases.iter().any(|it| is_effect(&it.meaning));
    let first_blow = phrases.iter().position(|it| matches!(it.meaning, Meaning::Bonus(_)));
    let first_blow = first_blow.and_then(|at| Some(at + phrases[at..].iter().position(matters)?));
    for place in (0..phrases.len()).rev() {
        let own = &phrases[place];
        let at = words.partition_point(|it| it.span.start < own.span.start);
        let mut rest = phrases[place..].iter().take_while(|it| it.meaning != Meaning::Stop);
        let narrows = match own.meaning {
            Meaning::Loose
                if does_something
                    && own.subject == Subject::Target
                    && is_in_relative_clause(text, own.span.start) =>
            {
                true
            }
            Meaning::Loose => {
                (is_adjective(&words, at) || follows_victim(&words, at, &phrases[..place]))
                    && rest.any(matters)
            }
            // Elsewhere it stands for whoever has cast the spell in hand.
            Meaning::Subject(Subject::Target) | Meaning::Given
                if text[own.span.clone()].contains("spellcaster") =>
            {
                !has_word(text, &["cast", "casts", "concentration", "spell", "spells"])
            }
            // A hit is on one creature.
            Meaning::Subject(Subject::Target) if first_blow.is_some_and(|it| it < place) => {
                is_someone_else(&words, at)
                    && rest.any(|it| matches!(it.meaning, Meaning::Suffers | Meaning::Save { .. }))
            }
            Meaning::Subject(Subject::Ally) if is_of_all_allies(text, own, &phrases[place..]) => {
                phrases.insert(place + 1, Phrase { meaning: Meaning::Each, ..own.clone() });
                continue;
            }
            _ => false,
        };
        if narrows {
            phrases[place].meaning = Meaning::Proviso;
        }
    }
}

/// "Each sleeping creature".
fn is_adjective(words: &[Lexeme], at: usize) -> bool {
    let is_first = at == 0 || words[at - 1].is_any(&ARTICLES);
    let is_denied = at > 1 && words[at - 2].is_any(&["non", "good", "air"]);
    is_first
        && !is_denied
        && words.get(at + 1).is_some_and(|it| it.is_any(&NOUNS))
        && !words[at].is_any(&OF_ANYONE)
        && !words[at].text.ends_with('s')
}

/// "Each creature within 30 feet holding a torch".
fn follows_victim(words: &[Lexeme], at: usize, before: &[Phrase]) -> bool {
    let picks =
        |it: &Phrase| matches!(it.meaning, Meaning::Each | Meaning::Count(_) | Meaning::Near(_));
    let Some((word, last)) = words.get(at).zip(before.last().filter(|it| picks(it))) else {
        return false;
    };
    let is_next_to = |at: usize| at > 0 && words[at - 1].span.end == last.span.end;
    is_next_to(at) && (word.text.ends_with("ing") || word.is("whose"))
        || at > 0
            && is_next_to(at - 1)
            && words[at - 1].is_any(&["that", "who"])
            && word.text.ends_with("ed")
}

fn is_someone_else(words: &[Lexeme], at: usize) -> bool {
    let is_near = |it: &Lexeme| it.is_any(&["adjacent", "within"]);
    at > 0 && words[at - 1].is_any(&["another", "second"])
        || words[at].is("one") && words.get(at + 2).is_some_and(is_near)
}

/// "Its allies gain", with no count.
fn is_of_all_allies(text: &str, own: &Phrase, rest: &[Phrase]) -> bool {
    let words = &text[own.span.clone()];
    let mut rest = rest[1..].iter().take_while(|it| it.meaning != Meaning::Stop);
    words.ends_with("llies")
        && !has_word(words, &["of"])
        && rest.clone().all(|it| it.span != own.span)
        && rest.any(|it| matches!(it.meaning, Meaning::Heal(_) | Meaning::Ward(_)))
}

/// Whether a word at this place says which creatures are meant, as in "that is on fire".
fn is_in_relative_clause(text: &str, place: usize) -> bool {
    let before = text[..place].trim_end();
    let before = ["on", "in", "a", "an", "not"].iter().fold(before, |text, word| {
        text.strip_suffix(word).and_then(|it| it.strip_suffix(' ')).unwrap_or(text)
    });
    RELATIVES.iter().any(|it| before.ends_with(it))
}
