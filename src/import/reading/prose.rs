//! The text of one entry, as it is used up. A reader takes out the words that it has understood,
//! and if what remains could matter in a battle, the entry counts as left out.

use std::ops::Range;

use crate::domain::dice::Dice;
use crate::domain::model::moves::DamagePart;
use crate::import::pattern::{Found, Pattern, pattern, plain};
use crate::import::worth::Middle;

#[derive(Debug, Clone, Default)]
pub struct Prose {
    /// In ASCII and lower case. What has been taken is blank.
    text: String,
    /// As it was before anything was taken.
    whole: String,
    /// Sentences that depend on something that no reader knows.
    set_aside: Vec<Range<usize>>,
    /// Where the rules come close to it, and no closer.
    pub notes: Vec<String>,
    /// Why some of what was taken cannot matter.
    pub no_effect: Option<&'static str>,
}

impl Prose {
    pub fn new(raw: &str) -> Self {
        // Words in other letters must stay, to count as unread.
        let mut text = plain(raw).replace(|c: char| c.is_alphabetic() && !c.is_ascii(), "?");
        text.retain(|c| c.is_ascii() && !c.is_ascii_control() && !matches!(c, '*' | '_'));
        let text = rewrite(&text, pattern!(r"\bft\b\.*(?: [A-Z]|$)?"), |found| {
            match found.trim_start_matches(['f', 't', '.']) {
                "" => "feet".into(),
                next => format!("feet.{next}"),
            }
        });
        // "7 (2d6 + 1)" is the average, and then the dice.
        let dice =
            pattern!(r"\d+ ?\( ?\d+ ?d ?\d+(?: ?[+-] ?\d+(?:d\d+)?)* ?\)|\d+d\d+(?: ?[+-] ?\d+)+");
        let mut notes = Vec::new();
        let text = rewrite(&text.to_ascii_lowercase(), dice, |found| {
            let (average, dice) = found.split_once('(').unwrap_or(("", found));
            let dice = dice.replace([' ', ')'], "");
            notes.extend(disagreement(average.trim(), &dice));
            dice
        });
        Self { whole: text.clone(), text, notes, ..Self::default() }
    }

    /// What has not been taken.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn whole(&self) -> &str {
        &self.whole
    }

    pub fn all(&self) -> Range<usize> {
        0..self.text.len()
    }

    pub fn take(&mut self, pattern: &Pattern) -> Option<Found> {
        self.take_in(self.all(), pattern)
    }

    pub fn take_in(&mut self, part: Range<usize>, pattern: &Pattern) -> Option<Found> {
        let mut found = pattern.find(&self.text[part.clone()])?;
        found.span = part.start + found.span.start..part.start + found.span.end;
        self.blank(found.span.clone());
        Some(found)
    }

    /// Takes every match, and says whether there was one.
    pub fn skip(&mut self, pattern: &Pattern) -> bool {
        self.skip_in(self.all(), pattern)
    }

    pub fn skip_in(&mut self, part: Range<usize>, pattern: &Pattern) -> bool {
        let spans = Vec::from_iter(pattern.spans(&self.text[part.clone()]));
        spans.iter().for_each(|span| self.blank(part.start + span.start..part.start + span.end));
        !spans.is_empty()
    }

    /// Keeps full stops, so that sentences stay apart.
    pub fn blank(&mut self, span: Range<usize>) {
        let blank = |c| if c == '.' { c } else { ' ' };
        let blanks = String::from_iter(self.text[span.clone()].chars().map(blank));
        self.text.replace_range(span, &blanks);
    }

    /// The sentences that `span` touches.
    pub fn sentences_at(&self, span: Range<usize>) -> Range<usize> {
        let start = self.text[..span.start].rfind('.').map_or(0, |stop| stop + 1);
        let last = span.end.saturating_sub(1).max(start);
        start..self.text[last..].find('.').map_or(self.text.len(), |stop| last + stop)
    }

    /// Hides the rest of each sentence that has a proviso, so that it is not read as always true.
    pub fn set_aside_provisos(&mut self) {
        while let Some(span) = { proviso().spans(&self.text).next() } {
            let sentence = self.sentences_at(span.clone());
            // What comes before ", and if" holds in any case.
            let follows_and = self.text[..span.start].trim_end().ends_with(" and");
            let part = if follows_and { span.start..sentence.end } else { sentence };
            self.blank(part.clone());
            self.set_aside.push(part);
        }
    }

    /// Counts the sentence at `span` as not understood.
    pub fn give_up(&mut self, span: Range<usize>) {
        self.set_aside.push(self.sentences_at(span));
    }

    /// The same for the first sentence of which nothing was taken, whatever its words.
    pub fn give_up_untouched(&mut self) {
        let mut sentences = pattern!(r"[a-z?][^.]*").spans(&self.whole);
        if let Some(span) =
            sentences.find(|span| self.text[span.clone()] == self.whole[span.clone()])
        {
            self.set_aside.push(span);
        }
    }

    pub fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Whether any word remains.
    pub fn is_used_up(&self) -> bool {
        !self.text.bytes().any(|byte| byte.is_ascii_alphanumeric())
    }

    /// The first sentence that was not understood, and could matter.
    pub fn unread(&self) -> Option<&str> {
        let remains = || matters().spans(&self.text).next().map(|span| self.sentences_at(span));
        self.set_aside.first().cloned().or_else(remains).map(|span| self.whole[span].trim())
    }

    /// The same, for prose that was made into a rule: a proviso would then be dropped.
    pub fn unread_of_rule(&self) -> Option<&str> {
        let proviso = || proviso().spans(&self.text).next().map(|span| self.sentences_at(span));
        self.unread().or_else(|| proviso().map(|span| self.whole[span].trim()))
    }

    /// Takes `2d6+1 fire damage plus 1d4 cold damage`.
    pub fn take_damage(&mut self, part: Range<usize>) -> Vec<DamagePart> {
        let run = pattern!(
            r"\b{dice} (?:{element} )?damage(?:,? (?:plus|and) {dice} (?:{element} )?damage)*"
        );
        let Some(span) = run.spans(&self.text[part.clone()]).next() else { return Vec::new() };
        let span = part.start + span.start..part.start + span.end;
        let one = pattern!(r"({dice}) (?:({element}) )?damage");
        let parts = one.find_all(&self.text[span.clone()]).map(|one| damage_part(&one[1], &one[2]));
        let parts: Option<Vec<_>> = parts.collect();
        parts.inspect(|_| self.blank(span)).unwrap_or_default()
    }
}

pub fn damage_part(dice: &str, element: &str) -> Option<DamagePart> {
    let element = Some(element.to_owned()).filter(|element| !element.is_empty());
    Some(DamagePart { dice: dice.parse::<Dice>().ok()?, element, magical: false })
}

fn proviso() -> &'static Pattern {
    pattern!(r"\b(?:if|unless|when|whenever|while|each time|provided|as long as)\b")
}

/// The words by which a sentence shows that it could change a battle.
fn matters() -> &'static Pattern {
    pattern!(
        r"\b(?:damage[sd]?|hit points?|saving throws?|saves?|dc|(?:dis)?advantage|attack(?:s|ed)?|"
        r"\d*d\d+|{condition}|invisible|exhaustion|cursed?|diseased?|dies?|kill(?:s|ed)?|slain|"
        r"destroyed|bonus|penalty|ac|armor class|reactions?|actions?|immun\w+|resistan\w+|"
        r"vulnerab\w+|can't|cannot|unable|regains?|heals?|spells?|casts?|summons?|calls?|conjures?|"
        r"control\w*|possess(?:es|ed)|obscured|cover|critical|swallow\w*|engulf\w*|attach\w*|"
        r"suffocat\w+|score|initiative|surprised?|falls? asleep|to sleep|banish\w*|splits?|rolls?|rerolls?|"
        r"extra (?:attack|turn)|twice|double[sd]?|half|halved|flees?|allies|ally|must|uses|turns)\b"
    )
}

/// One of the two is then a slip of the pen.
fn disagreement(average: &str, dice: &str) -> Option<String> {
    let (stated, mean) = (average.parse::<f64>().ok()?, dice.parse::<Dice>().ok()?.middle());
    ((stated - mean).abs() > 1.0)
        .then(|| format!("{dice} is used, though the {average} before it is not its average"))
}

fn rewrite(text: &str, pattern: &Pattern, mut with: impl FnMut(&str) -> String) -> String {
    let mut rewritten = String::with_capacity(text.len());
    let mut from = 0;
    for span in pattern.spans(text) {
        rewritten.push_str(&text[from..span.start]);
        rewritten.push_str(&with(&text[span.clone()]));
        from = span.end;
    }
    rewritten + &text[from..]
}
