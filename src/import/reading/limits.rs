//! What the brackets after a name say: `(Recharge 5-6)`, `(3/Day)`, `(Costs 2 Actions)`.

use crate::domain::model::moves::{Clause, Limits, Whom};
use crate::import::block::Entry;
use crate::import::lexer::{Kind, Lexeme, plain, scan};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Limit {
    pub uses: Option<u32>,
    /// "3/Day, or 4/Day in Lair"
    pub uses_in_lair: Option<u32>,
    pub recharge: Option<u32>,
    pub returns_after_short_rest: bool,
    pub is_once_a_turn: bool,
    /// "Claw x2", "2 Claws": how often the attack is made in one action.
    pub times: Option<u32>,
    /// In legendary actions.
    pub cost: Option<u32>,
    pub spell_level: Option<u32>,
    pub needs_concentration: bool,
    /// What its hit points have to be.
    pub tests: Vec<Clause>,
    /// The forms that have it, unless all do.
    pub forms: Vec<String>,
    /// It has a proviso with no rule.
    pub is_unknown: bool,
}

/// The last words of what may stand before a list of forms.
const BEFORE_FORMS: [&str; 10] =
    ["day", "rest", "turn", "in", "its", "only", "while", "actions", "bloodied", "each"];

fn count(word: &Lexeme) -> Option<u32> {
    let words = [["once", "one"], ["twice", "two"], ["thrice", "three"]];
    let spelt = words.iter().position(|it| word.is_any(it)).map(|place| place as u32 + 1);
    word.value().map(|it| it.unsigned_abs().min(99) as u32).or(spelt)
}

/// "It can cast blur once per long rest", in a sentence and not in a list of spells.
fn uses_in_prose(text: &str) -> Option<u32> {
    let mut verbs = [" cast ", " do so ", " do this ", " use this "].into_iter();
    let (_, rest) = verbs.find_map(|it| text.split_once(it)).filter(|_| !text.contains(':'))?;
    let sentence = rest.split('.').next().filter(|it| !it.contains("at will"))?;
    let words = Vec::from_iter(scan(sentence).filter(|it| !it.is_any(&["each", "times"])));
    let is_rate = |it: &&[Lexeme]| {
        it[1].is_any(&["per", "a"]) && it[2].is_any(&["day", "long", "short", "rest"])
    };
    words.windows(3).filter(is_rate).find_map(|it| count(&it[0]))
}

fn times(name: &str) -> Option<u32> {
    let name = name.to_lowercase().replace('×', "x");
    let words = Vec::from_iter(name.split([' ', '(', ')', '.', ':']).filter(|it| !it.is_empty()));
    let count = |(place, word): (usize, &&str)| {
        let next = words.get(place + 1).copied().unwrap_or_default();
        let is_count = place == 0 && next.ends_with('s') || next == "attacks" || next == "x";
        let follows_x = place > 0 && words[place - 1] == "x";
        let figure = word.strip_prefix('x').or(word.strip_suffix('x'));
        figure.or((is_count || follows_x).then_some(word))?.parse().ok()
    };
    words.iter().enumerate().find_map(count).filter(|it| (2..=12).contains(it))
}

impl Limit {
    pub fn of(entry: &Entry) -> Self {
        Self { times: times(&entry.name), ..Self::of_uses(entry) }
    }

    fn of_uses(entry: &Entry) -> Self {
        let brackets = entry.name.find('(').map_or("", |start| &entry.name[start..]);
        if brackets.is_empty() && entry.usage.is_empty() {
            return Self { uses: uses_in_prose(&entry.text), ..Self::default() };
        }
        let mut limit = Self::read(&plain(&format!("{brackets} {}", entry.usage)));
        // Some books give a legendary action's cost as a bare number.
        limit.cost = limit.cost.or(brackets
            .trim_matches(['(', ')', '.', ' '])
            .parse()
            .ok()
            .filter(|it| *it < 10));
        limit
    }

    pub fn read(text: &str) -> Self {
        let words = Vec::from_iter(scan(text).filter(|it| !matches!(it.kind, Kind::Mark(_))));
        let has = |any: &[&str]| words.iter().any(|it| it.is_any(any));
        let mut limit = Self::default();
        for pair in words.windows(2) {
            let [first, second] = [&pair[0], &pair[1]].map(count);
            match (first, second) {
                (Some(times), _)
                    if pair[1].is_any(&[
                        "day",
                        "rest",
                        "short",
                        "long",
                        "per",
                        "a",
                        "times",
                        "week",
                        "hour",
                        "year",
                        "encounter",
                        "battle",
                    ]) =>
                {
                    limit.uses_in_lair = limit.uses.filter(|_| has(&["lair"])).map(|_| times);
                    limit.uses = limit.uses.or(Some(times))
                }
                (Some(_), _) if pair[1].is_any(&["turn", "round"]) => limit.is_once_a_turn = true,
                (Some(_), _) if pair[1].is_any(&["hp", "hit"]) => {
                    let under = |more| {
                        Clause::Under(
                            Whom::Itself,
                            pair[0].value().unwrap_or(0).clamp(1, 99_999) as u32 + more,
                        )
                    };
                    limit.tests.push(if has(&["fewer", "less", "lower"]) {
                        under(1)
                    } else {
                        under(0).negated()
                    });
                }
                (Some(level), _) if pair[1].is("level") => limit.spell_level = Some(level.min(9)),
                (Some(cost), _) if pair[1].is_any(&["actions", "action"]) => {
                    limit.cost = Some(cost)
                }
                (_, Some(cost)) if pair[0].is_any(&["costs", "cost"]) => limit.cost = Some(cost),
                (_, Some(least)) if pair[0].is_any(&["recharge", "recharges", "on", "a"]) => {
                    limit.recharge = Some(least.clamp(1, 6))
                }
                _ => {}
            }
        }
        if has(&["turn", "round"]) && has(&["per", "a"]) && limit.uses == Some(1) {
            (limit.uses, limit.is_once_a_turn) = (None, true);
        }
        if has(&["recharge", "recharges"]) && limit.recharge.is_none() {
            limit.uses = limit.uses.or(Some(1));
        }
        limit.spell_level = limit.spell_level.or(has(&["cantrip"]).then_some(0));
        limit.returns_after_short_rest = limit.uses.is_some()
            && has(&["rest", "hour", "encounter", "battle"])
            && (has(&["short"]) || !has(&["long"]));
        limit.needs_concentration = has(&["concentration"]);
        let is_for_the_bloodied = has(&["bloodied"]) && !has(&["recharges"]);
        limit.tests.extend(is_for_the_bloodied.then_some(Clause::Below(Whom::Itself, 51)));
        let before_form = words
            .iter()
            .rposition(|it| it.is_any(&["form", "forms"]))
            .map_or(&[][..], |end| &words[..end]);
        let forms = before_form
            .iter()
            .rev()
            .take_while(|it| it.kind == Kind::Word && !it.is_any(&BEFORE_FORMS));
        limit.forms = forms
            .filter(|it| !it.is_any(&["or", "and", "form"]))
            .take(8)
            .map(|it| it.text.to_lowercase())
            .collect();
        let has_proviso = has(&["only", "while", "when", "requires", "if"]);
        limit.is_unknown =
            has_proviso && !is_for_the_bloodied && !has(&["form", "forms", "shapeshifted", "lair"]);
        limit
    }

    pub fn is_spent_by_use(&self) -> bool {
        self.uses.is_some() || self.recharge.is_some()
    }

    pub fn apply(&self, limits: &mut Limits) {
        limits.uses = self.uses.or(limits.uses);
        limits.recharge = self.recharge.or(limits.recharge);
    }
}
