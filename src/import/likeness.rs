//! An entry that is stated by another block's: "As the young dragon, except the save DC is 18."

use super::lexer::{Kind, Lexeme, scan};

/// Longer text is a rule of its own.
const LONGEST: usize = 200;
/// All else that such a sentence may say.
const JOINTS: &str = "except but with it its is a an the and affects creatures of save dc feet foot \
                      ft within cone line long str dex con int wis cha";

/// The figures that may differ.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Figure {
    Difficulty,
    Distance,
    Length,
}

pub struct Likeness {
    pub name: String,
    changes: Vec<(Figure, i64)>,
}

/// Each number of a text, with what it is if that is known.
fn figures<'a>(words: &'a [Lexeme]) -> impl Iterator<Item = (Option<Figure>, &'a Lexeme<'a>)> {
    words.iter().enumerate().filter(|it| matches!(it.1.kind, Kind::Number(_))).map(|(place, it)| {
        let before = &words[place.saturating_sub(2)..place];
        let figure = match () {
            _ if before.iter().any(|it| it.is("dc")) => Some(Figure::Difficulty),
            _ if before.last().is_some_and(|it| it.is("within")) => Some(Figure::Distance),
            _ if words[place..].iter().take(4).any(|it| it.is_any(&["cone", "line"])) => {
                Some(Figure::Length)
            }
            _ => None,
        };
        (figure, it)
    })
}

impl Likeness {
    pub fn of(text: &str) -> Option<Self> {
        let rest =
            text.strip_prefix("As ").filter(|it| it.len() < LONGEST && !it.starts_with("a "))?;
        let words = Vec::from_iter(scan(rest));
        let is_name =
            |it: &&Lexeme| it.kind == Kind::Word && !it.is_any(&["except", "but", "with"]);
        let (name, rest) = words.split_at(words.iter().take_while(is_name).count());
        let kind = name.last()?.text;
        let is_joint = |it: &Lexeme| match it.kind {
            Kind::Word => it.is(kind) || JOINTS.split(' ').any(|word| it.is(word)),
            kind => matches!(kind, Kind::Mark(_) | Kind::Number(_)),
        };
        let changes =
            figures(rest).map(|(figure, it)| figure.zip(it.value())).collect::<Option<_>>()?;
        let name = Vec::from_iter(name.iter().map(|it| it.text)).join(" ");
        rest.iter().all(is_joint).then_some(Self { name, changes })
    }

    /// Each change has to find its figure.
    pub fn applied_to(&self, model: &str) -> Option<String> {
        let (words, mut text, mut done) = (Vec::from_iter(scan(model)), String::new(), 0);
        for (figure, word) in figures(&words) {
            if let Some((_, value)) = self.changes.iter().find(|it| Some(it.0) == figure) {
                text += &format!("{}{value}", &model[done..word.span.start]);
                done = word.span.end;
            }
        }
        let is_found = |(own, _): &(Figure, i64)| figures(&words).any(|it| it.0 == Some(*own));
        self.changes.iter().all(is_found).then(|| text + &model[done..])
    }
}
