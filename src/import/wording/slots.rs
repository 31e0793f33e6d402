//! What the slots of a pattern take, and the meanings that they fill.

use super::meaning::{Meaning, Subject};
use super::names::{Names, Title};
use super::pattern::Slot;
use super::tokens::{
    COINED, DICE, ENTRY, Key, NUMBER, SIGNED, SOMEONE, STOP, Token, Weight, key, sieve,
};
use super::{Sense, wording};
use crate::import::spells::{is_idle_spell, spell_starting};

/// The most words in a creature's name.
const LONGEST: usize = 12;

#[derive(Debug, Clone, Copy)]
pub enum Taken {
    /// The token at this place, as a number or else as it is written.
    Token(usize),
    Word(&'static str),
    Number(i64),
    Place(usize),
    Title(usize),
    Who(Subject),
}

pub struct Filling<'a> {
    names: &'a Names<'a>,
    part: usize,
    text: &'a str,
    tokens: &'a [Token],
    /// The keys of `it`, `target`, `and` and `or`.
    keys: [Key; 4],
    /// For each token, how many words of the creature's name start there, and which action's name.
    own_names: Vec<usize>,
    own_actions: Vec<Option<(usize, usize)>>,
    pub subject: Subject,
    pub follows_test: bool,
    pub has_spell: bool,
}

impl<'a> Filling<'a> {
    pub fn new(names: &'a Names, part: usize, text: &'a str, tokens: &'a [Token]) -> Self {
        let (keys, subject) = (["it", "target", "and", "or"].map(key), Subject::Itself);
        let (own_names, own_actions, follows_test, has_spell) = Default::default();
        let mut own = Self {
            names,
            part,
            text,
            tokens,
            keys,
            own_names,
            own_actions,
            subject,
            follows_test,
            has_spell,
        };
        own.own_names = (0..tokens.len()).map(|at| own.own_name(at)).collect();
        own.own_actions = (0..tokens.len()).map(|at| own.own_action(at)).collect();
        own
    }

    /// The token's key, and what else it may be.
    pub fn kinds(&self, at: usize) -> impl Iterator<Item = Key> + use<> {
        let token = &self.tokens[at];
        let is_someone =
            self.own_names[at] > 0 || token.follows_the || self.keys[..2].contains(&token.key);
        let is_entry = self.own_actions[at].is_some() || self.names.firsts & sieve(token.key) != 0;
        let kinds = [
            (true, token.key),
            (is_someone, SOMEONE),
            (is_entry, ENTRY),
            (token.is_coined, COINED),
        ];
        kinds.into_iter().filter(|it| it.0).map(|it| it.1)
    }

    pub fn is_loose(&self, at: usize) -> bool {
        self.tokens[at].key != STOP && self.tokens[at].weight <= Weight::Plain
    }

    pub fn is_own_name(&self, at: usize) -> bool {
        self.own_names[at] > 0
    }

    pub fn is_pronoun(&self, at: usize) -> bool {
        self.tokens[at].key == self.keys[0]
    }

    /// Whether a save at this token is the creature's own, which no move can ask of it.
    pub fn is_own_save(&self, at: usize) -> bool {
        let is_named = at > 0 && (self.is_pronoun(at - 1) || self.own_names[at - 1] > 0);
        let before = &self.text[..self.tokens[at].span.start];
        is_named
            && before.ends_with(" must ")
            && self.tokens[..at]
                .iter()
                .all(|it| it.key != self.keys[1] && it.key != key("humanoid"))
    }

    /// "Frenzied" echoes "frenzy".
    fn is_echo(&self, at: usize) -> bool {
        const STEM: usize = 4;
        let token = &self.tokens[at];
        let Some(stem) = self.text[token.span.clone()].get(..STEM) else { return false };
        let start =
            self.tokens[..at].iter().rfind(|it| it.key == STOP).map_or(0, |it| it.span.start);
        let mut words =
            self.names.parts[self.part].text.split(' ').chain(self.text[..start].split([' ', '-']));
        token.weight == Weight::Plain
            && token.key != self.keys[1]
            && self.own_names[at] == 0
            && words.any(|it| it.get(..STEM).is_some_and(|it| it.eq_ignore_ascii_case(stem)))
    }

    /// A colon or a bracket, which `follows_comma` also counts, starts none.
    pub fn starts_clause(&self, at: usize) -> bool {
        self.text[..self.tokens[at].span.start].ends_with(", ")
    }

    pub fn is_joint(&self, at: usize) -> bool {
        self.keys[2..].contains(&self.tokens[at].key)
    }

    /// How many tokens the slot takes here, and what it then holds.
    pub fn fill(&self, slot: Slot, at: usize) -> Option<(usize, Taken)> {
        let token = &self.tokens[at];
        let one = |fits: bool| fits.then_some((1, Taken::Token(at)));
        let none = |fits: bool| fits.then_some((0, Taken::Token(at)));
        let [it, target, ..] = self.keys;
        match slot {
            Slot::Value(key) => one(token.key == key),
            Slot::Amount => one([DICE, NUMBER, SIGNED].contains(&token.key) && token.value >= 0),
            // "The dragon" is no kind of target.
            Slot::Class(_) if token.follows_the && self.own_names[at] > 0 => None,
            Slot::Class(class) => Some((1, Taken::Word(wording().classes[class].get(&token.key)?))),
            Slot::Over => (token.key == NUMBER).then_some((1, Taken::Number(token.value + 1))),
            Slot::Many => one(token.key == target && token.is_plural),
            Slot::Word => one(self.is_loose(at) && token.key != NUMBER),
            Slot::Echo => one(self.is_echo(at)),
            Slot::Coined => one(token.is_coined),
            Slot::AfterTest => none(self.follows_test && !token.follows_comma),
            Slot::AfterSpell => none(self.has_spell && at > 0 && !self.is_pronoun(at - 1)),
            Slot::Start => none(at == 0 || self.tokens[at - 1].key == STOP),
            Slot::End => none(token.key == STOP),
            Slot::Break => none(token.key == STOP || token.follows_comma),
            Slot::Who if token.key == it => Some((1, Taken::Who(self.subject))),
            Slot::Who if token.key == target => Some((1, Taken::Who(Subject::Target))),
            Slot::Who | Slot::Noun | Slot::Name => {
                let is_noun = slot != Slot::Name
                    && token.follows_the
                    && self.is_loose(at)
                    && token.key != target;
                let length = self.own_names[at].max(is_noun.into());
                (length > 0).then_some((length, Taken::Who(Subject::Itself)))
            }
            Slot::Own => self.own_actions[at].map(|(length, part)| (length, Taken::Place(part))),
            Slot::Title => self.own_actions[at].map(|(length, part)| (length, Taken::Title(part))),
            Slot::Entry => {
                self.whole_title(at, |_| true).map(|(length, part)| (length, Taken::Place(part)))
            }
            Slot::Spell | Slot::IdleSpell if token.key <= STOP => None,
            Slot::Spell | Slot::IdleSpell => {
                let (name, end) = spell_starting(&self.text[token.span.start..])
                    .filter(|it| slot == Slot::Spell || is_idle_spell(it.0))?;
                let length = self.tokens[at..]
                    .iter()
                    .take_while(|it| it.key != STOP && it.span.start < token.span.start + end);
                Some((length.count(), Taken::Word(name)))
            }
        }
    }

    /// The fire elemental is not meant by "fire" alone. The first two classes are the elements, and the
    /// nouns that may follow a name.
    fn own_name(&self, at: usize) -> usize {
        if !self.names.itself.contains(&self.tokens[at].key) {
            return 0;
        }
        let is_own = |(place, it): &(usize, &Token)| match place {
            0 => self.names.itself.contains(&it.key),
            _ => {
                !it.follows_comma
                    && (self.names.itself.contains(&it.key)
                        || wording().classes[1].contains_key(&it.key))
            }
        };
        let run = self.tokens[at..].iter().take(LONGEST).enumerate().take_while(is_own).count();
        let is_word = |at: usize| {
            self.tokens[at].key > STOP
                && self.tokens[at].weight != Weight::Filler
                && !self.is_joint(at)
        };
        let is_plain = |at: usize| {
            let is_element = wording().classes[0].contains_key(&self.tokens[at].key);
            self.is_loose(at) && !is_element && is_word(at) && self.tokens[at].key != self.keys[1]
        };
        (1..=run).rev().find(|length| is_word(at) && is_plain(at + length - 1)).unwrap_or(0)
    }

    fn others(&self) -> impl Iterator<Item = (usize, &Title<'_>)> {
        self.names
            .parts
            .iter()
            .enumerate()
            .filter(|(part, it)| *part != self.part && !it.keys.is_empty())
    }

    /// Gives its length, and its part.
    fn whole_title(&self, at: usize, fits: fn(&Title) -> bool) -> Option<(usize, usize)> {
        let is_here =
            |keys: &[Key]| self.tokens[at..].iter().map(|it| &it.key).take(keys.len()).eq(keys);
        let found = self
            .others()
            .filter(|(_, it)| it.keys[0] == self.tokens[at].key && fits(it) && is_here(&it.keys));
        found.map(|(part, it)| (it.keys.len(), part)).min_by_key(|it| usize::MAX - it.0)
    }

    /// By its whole name, or else by that name's last or first word.
    fn own_action(&self, at: usize) -> Option<(usize, usize)> {
        let token = &self.tokens[at];
        if (self.names.firsts | self.names.lasts) & sieve(token.key) == 0 {
            return None;
        }
        let by_word = |word: fn(&[Key]) -> Option<&Key>| {
            self.others().find(|(_, it)| it.is_action && word(&it.keys) == Some(&token.key))
        };
        let is_free = token.weight == Weight::Plain
            && token.key > STOP
            && self.own_names[at] == 0
            && !self.is_joint(at);
        self.whole_title(at, |it| it.is_action).or_else(|| {
            let found =
                is_free.then(|| by_word(<[Key]>::last).or_else(|| by_word(<[Key]>::first)))?;
            found.map(|(part, _)| (1, part))
        })
    }

    /// Those of a match, with what its slots took in their holes.
    pub fn meanings(&self, senses: &[Sense], taken: &[(Key, Taken)], meanings: &mut Vec<Meaning>) {
        for sense in senses {
            match sense {
                Sense::Fixed(meaning) => meanings.push(meaning.clone()),
                Sense::Holed(text) => meanings.extend(
                    self.filled(text, taken)
                        .iter()
                        .map(|text| Meaning::parse(text).unwrap_or(Meaning::Unread)),
                ),
            }
        }
        // A pattern may have a way through that fills none of its holes.
        if meanings.is_empty() {
            meanings.push(Meaning::Unread);
        }
        let dice = taken.iter().filter_map(|(_, taken)| match taken {
            Taken::Token(at) => self.tokens[*at].dice.as_deref(),
            _ => None,
        });
        if meanings.iter().any(Meaning::has_amount) {
            meanings.extend(dice.filter(|it| it.disagrees()).cloned().map(Meaning::WrongMean));
        }
    }

    /// Once for each item of a list, or for a test, once with `or` between them. A hole with
    /// nothing for it voids the meaning, unless it has a `?`.
    fn filled(&self, text: &str, taken: &[(Key, Taken)]) -> Vec<String> {
        let mut pieces = text.split('$');
        let mut all = vec![pieces.next().unwrap_or_default().to_owned()];
        for piece in pieces {
            let (name, rest) = piece
                .split_at(piece.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(piece.len()));
            let name = key(name);
            let mut items =
                Vec::from_iter(taken.iter().filter(|it| it.0 == name).map(|it| self.shown(it.1)));
            items.extend((items.is_empty() && rest.starts_with('?')).then(String::new));
            let rest = rest.trim_start_matches('?');
            all = all
                .iter()
                .flat_map(|start| items.iter().map(move |item| [start, item, rest].concat()))
                .collect();
        }
        match all.len() > 1
            && text.starts_with("if ")
            && !text.contains("not ")
            && !text.contains("lacks")
        {
            true => vec![all.join(" or ").replace(" or if ", " or ")],
            false => all,
        }
    }

    fn shown(&self, taken: Taken) -> String {
        match taken {
            Taken::Token(at) => match &self.tokens[at] {
                Token { dice: Some(amount), .. } => amount.dice.clone(),
                token if token.key > STOP => self.text[token.span.clone()].to_lowercase(),
                token if token.key == SIGNED => format!("{:+}", token.value),
                token => token.value.to_string(),
            },
            Taken::Word(word) => word.into(),
            Taken::Number(value) => value.to_string(),
            Taken::Place(part) => part.to_string(),
            Taken::Title(part) => self.names.parts[part].text.replace(',', ""),
            Taken::Who(Subject::Itself) => "self".into(),
            Taken::Who(_) => "target".into(),
        }
    }
}
