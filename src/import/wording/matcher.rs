//! Cuts an entry into phrases. At each token the longest phrase wins, and of equals the first in
//! the file. No phrase is longer than its pattern allows, so the time is linear.

use std::ops::Range;

use super::meaning::{Call, Meaning, Subject};
use super::names::Names;
use super::pattern::Step;
use super::slots::{Filling, Taken};
use super::tokens::{Key, NUMBER, STOP, Sieve, Token, Weight, sieve};
use super::{Wording, wording};

/// The most words in a gap.
const GAP: usize = 12;
/// The most that the rest of a sentence is taken to have.
const REST: usize = 90;

#[derive(Debug, Clone)]
pub struct Phrase {
    pub meaning: Meaning,
    pub span: Range<usize>,
    /// Whom the sentence is about, so far.
    pub subject: Subject,
    pub follows_comma: bool,
    /// It follows a comma or a pronoun, or is a verb after `can`.
    pub starts_clause: bool,
    pub follows_the: bool,
}

struct Matcher<'a> {
    wording: &'static Wording,
    filling: Filling<'a>,
    tokens: &'a [Token],
    /// For each token, what it may be, and all from there to the end of its sentence.
    here: Vec<Sieve>,
    ahead: Vec<Sieve>,
    has_picked: bool,
    taken: Vec<(Key, Taken)>,
    /// The end of the longest match so far, its row, and what its slots took.
    best: (usize, usize, Vec<(Key, Taken)>),
}

impl Names<'_> {
    /// `part` is the place of the text's own entry, which it cannot mean.
    pub fn phrases(&self, part: usize, text: &str) -> Vec<Phrase> {
        let wording = wording();
        let tokens = &wording.spellings.tokens(text);
        let (filling, (taken, best)) = (Filling::new(self, part, text, tokens), Default::default());
        let here = Vec::from_iter(
            (0..tokens.len()).map(|at| filling.kinds(at).fold(0, |all, it| all | sieve(it))),
        );
        let mut ahead = vec![0; tokens.len()];
        for place in (0..tokens.len()).rev().filter(|it| tokens[*it].key != STOP) {
            ahead[place] = ahead[place + 1] | here[place];
        }
        Matcher { wording, filling, tokens, here, ahead, has_picked: false, taken, best }.all()
    }
}

impl Matcher<'_> {
    fn all(&mut self) -> Vec<Phrase> {
        let (mut phrases, mut start) = (Vec::with_capacity(self.tokens.len()), 0);
        let (mut follows_comma, mut follows_pronoun, mut meanings) = (false, false, Vec::new());
        while let Some(token) = self.tokens.get(start) {
            self.best.0 = start;
            if token.key != STOP {
                self.try_rows(start);
            }
            match token.weight {
                _ if self.best.0 > start => {
                    let senses = &self.wording.groups[self.wording.rows[self.best.1].group];
                    self.filling.meanings(senses, &self.best.2, &mut meanings);
                }
                _ if token.key == STOP => meanings.push(Meaning::Stop),
                Weight::Filler => {}
                Weight::Plain => meanings.push(Meaning::Loose),
                Weight::Opener => meanings.push(Meaning::Opener),
                Weight::Proviso => meanings.push(Meaning::Proviso),
                Weight::Mention => meanings.push(Meaning::Mention),
                Weight::Term => meanings.push(Meaning::Unread),
            }
            let end = self.best.0.max(start + 1);
            let span = token.span.start..self.tokens[end - 1].span.end;
            follows_comma |= token.follows_comma;
            let is_silent = meanings.is_empty();
            // "The boar's AC is reduced" is about the boar.
            if matches!(meanings.first(), Some(Meaning::Do(..))) && self.filling.is_own_name(start)
            {
                self.filling.subject = Subject::Itself;
            }
            for mut meaning in meanings.drain(..) {
                if matches!(meaning, Meaning::Save { is_late: false, .. })
                    && self.filling.is_own_save(start)
                {
                    meaning = Meaning::Unread;
                }
                self.follow(&meaning, token);
                phrases.push(Phrase {
                    meaning,
                    span: span.clone(),
                    subject: self.filling.subject,
                    follows_comma,
                    starts_clause: follows_comma || follows_pronoun || token.is_verb,
                    follows_the: token.follows_the,
                });
            }
            follows_comma &= is_silent;
            follows_pronoun = is_silent && (follows_pronoun || self.filling.is_pronoun(start));
            start = end;
        }
        phrases
    }

    fn try_rows(&mut self, at: usize) {
        let (wording, next, missing) = (self.wording, self.here[at + 1], !self.ahead[at]);
        let known = self.filling.kinds(at).filter_map(|key| wording.by_first.get(&key));
        for rows in known.chain([&wording.open]) {
            for (outlook, row) in rows {
                if outlook.needed & missing == 0 && outlook.next & next != 0 {
                    self.run(*row, 0, at);
                }
            }
        }
    }

    fn follow(&mut self, meaning: &Meaning, first: &Token) {
        let own = &mut self.filling;
        match meaning {
            Meaning::Subject(subject) => own.subject = *subject,
            Meaning::Attack(_)
            | Meaning::Bonus(_)
            | Meaning::Save { .. }
            | Meaning::Fail
            | Meaning::Damage(_) => (own.subject, self.has_picked) = (Subject::Target, true),
            Meaning::Call(Call::Cast(_)) => own.has_spell = true,
            Meaning::Count(_)
            | Meaning::Each
            | Meaning::Condition(_)
            | Meaning::While(_)
            | Meaning::Near(_)
            | Meaning::On(_)
            | Meaning::Test(_) => self.has_picked = true,
            Meaning::Stop => {
                own.has_spell = false;
                // In "It roars at its foes. It has advantage", nobody else has been picked.
                if !self.has_picked && own.subject == Subject::Target {
                    own.subject = Subject::Itself;
                }
            }
            _ => {}
        }
        own.follows_test = match meaning {
            Meaning::Test(_)
            | Meaning::On(_)
            | Meaning::Gate(_)
            | Meaning::While(_)
            | Meaning::During => true,
            Meaning::Given => own.follows_test || first.weight == Weight::Opener,
            Meaning::Subject(_) => own.follows_test,
            _ => false,
        };
    }

    fn run(&mut self, row: usize, mut place: usize, mut at: usize) {
        let super::Row { steps, outlooks, .. } = &self.wording.rows[row];
        let depth = self.taken.len();
        loop {
            // The last token is a stop, which nothing takes.
            let token = &self.tokens[at];
            match steps[place] {
                Step::Word(key) if token.key == key => at += 1,
                Step::Number(value) if token.key == NUMBER && token.value == value => at += 1,
                Step::Fork(ahead) => {
                    let can_go = |place: usize| {
                        outlooks[place].next & self.here[at] != 0
                            && outlooks[place].needed & !self.ahead[at] == 0
                    };
                    match (can_go(place + 1), can_go(place + ahead)) {
                        (false, false) => break,
                        (true, false) => {}
                        (can_go_here, true) => {
                            if can_go_here {
                                self.run(row, place + 1, at);
                            }
                            place += ahead - 1;
                        }
                    }
                }
                Step::Jump(ahead) => place += ahead - 1,
                Step::Gap { is_wide, most } => {
                    let own = &self.filling;
                    let length = (at..)
                        .take(GAP)
                        .take_while(|at| {
                            self.tokens[*at].key != STOP
                                && self.tokens[*at].weight <= most
                                && self.tokens[*at].weight != Weight::Opener
                                && (is_wide || !own.is_joint(*at) && !own.starts_clause(*at))
                        })
                        .count();
                    (at..at + length).for_each(|at| self.run(row, place + 1, at));
                    at += length;
                }
                Step::Anything { is_rest } => {
                    let length = self.tokens[at..]
                        .iter()
                        .take(if is_rest { REST } else { 2 * GAP })
                        .take_while(|it| it.key != STOP)
                        .count();
                    (at..at + length)
                        .filter(|_| !is_rest)
                        .for_each(|at| self.run(row, place + 1, at));
                    at += length;
                }
                Step::Slot(slot, name) => match self.filling.fill(slot, at) {
                    Some((length, taken)) => {
                        self.taken.push((name, taken));
                        at += length;
                    }
                    None => break,
                },
                Step::Done if at > self.best.0 || at == self.best.0 && row < self.best.1 => {
                    (self.best.0, self.best.1) = (at, row);
                    self.best.2.clone_from(&self.taken);
                    break;
                }
                _ => break,
            }
            place += 1;
        }
        self.taken.truncate(depth);
    }
}
