//! The words of a multiattack, as so many uses of one action or another.

use crate::import::pattern::{count, pattern};
use crate::import::sheet::{Reach, Sheet, stem};

/// Words that say nothing which the others do not.
const FILLER: &str = ": or once twice a additional against also alternatively an and any as at attack available be both \
    can cast combination each either form he her his hybrid humanoid if in is it its make melee of only \
    other ranged same she spellcasting take target that the then those to use using weapon when which with";

/// Some uses of one of some actions.
#[derive(Debug, Clone, Default)]
pub struct Slot {
    pub count: u32,
    /// Places among the actions. With none, any attack of that reach.
    pub choices: Vec<usize>,
    pub reach: Option<Reach>,
    /// It names something that is none of the actions.
    pub is_unknown: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Token<'a> {
    Count(u32),
    Name(usize),
    Word(&'a str),
}

pub fn is_filler(word: &str) -> bool {
    FILLER.split(' ').any(|known| stem(known) == word)
}

impl Token<'_> {
    pub fn place(self) -> Option<usize> {
        if let Self::Name(place) = self { Some(place) } else { None }
    }
}

pub fn tokens<'a>(sheet: &Sheet, text: &'a str) -> Vec<Token<'a>> {
    let split = pattern!(r":|--|[a-z\d']+");
    let words = Vec::from_iter(split.spans(text).map(|span| &text[span]));
    let names = Vec::from_iter(sheet.actions.iter().map(|action| action.spec.name.to_lowercase()));
    let names = Vec::from_iter(
        names.iter().map(|name| Vec::from_iter(split.spans(name).map(|span| stem(&name[span])))),
    );
    let (mut tokens, mut rest) = (Vec::new(), &words[..]);
    while let Some(word) = rest.first() {
        let starts = |name: &[&str]| {
            !name.is_empty()
                && rest.iter().take(name.len()).map(|word| stem(word)).eq(name.iter().copied())
        };
        let whole = (0..names.len())
            .rev()
            .filter(|place| starts(&names[*place]))
            .max_by_key(|place| names[*place].len());
        // "It can use the breath", of a Fire Breath.
        let is_common = matches!(stem(word), "attack" | "weapon" | "form");
        let by_last_word =
            || names.iter().position(|name| !is_common && name.last() == Some(&stem(word)));
        let dice = word.parse::<crate::domain::dice::Dice>().ok().filter(|_| word.contains('d'));
        let number = count(word).or(dice.map(|dice| (dice.lowest() + dice.highest()).div_ceil(2)));
        tokens.push(match (whole.or_else(by_last_word), number) {
            (Some(place), _) => Token::Name(place),
            (_, Some(count)) => Token::Count(count),
            _ => Token::Word(if *word == "--" { ":" } else { stem(word) }),
        });
        rest = &rest[whole.map_or(1, |place| names[place].len())..];
    }
    count_the_times(&mut tokens);
    tokens
}

/// Reads "attacks twice with its claws" as "makes two with its claws".
fn count_the_times(tokens: &mut Vec<Token<'_>>) {
    let is_times = |pair: &[Token<'_>]| {
        matches!(pair, [Token::Word("attack"), Token::Word("once" | "twice") | Token::Count(_)])
    };
    let has_verb = tokens.iter().any(|token| matches!(token, Token::Word("make" | "use" | "cast")));
    let Some(verb) = tokens.windows(2).position(is_times).filter(|_| !has_verb) else { return };
    tokens[verb] = Token::Word("make");
    tokens.retain(|token| *token != Token::Word("time"));
    for token in tokens {
        match token {
            Token::Word("once") => *token = Token::Count(1),
            Token::Word("twice") => *token = Token::Count(2),
            _ => {}
        }
    }
}

/// The alternatives that a sentence offers.
pub fn slots(tokens: &[Token<'_>]) -> Vec<Vec<Slot>> {
    let (mut all, mut way) = (Vec::new(), Vec::<Slot>::new());
    let (mut follows_or, mut has_verb, mut is_mixed) = (false, false, false);
    for (place, token) in tokens.iter().enumerate() {
        let is_twice = tokens.get(place + 1) == Some(&Token::Word("twice"));
        match *token {
            Token::Word("make" | "use" | "cast") => has_verb = true,
            _ if !has_verb => {}
            Token::Word("or") => follows_or = true,
            Token::Word("using") => is_mixed = true,
            // What follows says what the attacks are.
            Token::Word(":") => drop(way.pop_if(|total| total.choices.is_empty())),
            Token::Word("melee") => {
                way.last_mut().into_iter().for_each(|it| it.reach = Some(Reach::Melee))
            }
            Token::Word("ranged") => {
                way.last_mut().into_iter().for_each(|it| it.reach = Some(Reach::Ranged))
            }
            Token::Word(word) if is_filler(word) => {}
            Token::Word(_) => way.last_mut().into_iter().for_each(|it| it.is_unknown = true),
            Token::Count(count) => {
                if std::mem::take(&mut follows_or) {
                    all.push(std::mem::take(&mut way));
                }
                way.push(Slot { count, ..Slot::default() });
            }
            Token::Name(name) => {
                let is_other = std::mem::take(&mut follows_or);
                if is_other && is_twice {
                    all.push(std::mem::take(&mut way));
                }
                match way.last_mut() {
                    Some(slot) if slot.choices.is_empty() || is_other || is_mixed => {
                        slot.choices.push(name)
                    }
                    _ => way.push(Slot {
                        count: 1 + u32::from(is_twice),
                        choices: vec![name],
                        ..Slot::default()
                    }),
                }
            }
        }
    }
    all.push(way);
    all
}
