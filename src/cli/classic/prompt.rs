//! Questions that are asked until they are answered rightly.

use std::io::{BufRead, Read, Write};

use color_eyre::Result;
use color_eyre::eyre::{WrapErr, bail};

use crate::cli::output::Output;
use crate::domain::classic::armor::PROPERTY_LIMIT;
use crate::domain::schema::field::Field;
use crate::domain::text::{check_new_name, fold};

/// Far longer than any right answer, and what keeps an endless line out of memory.
const LINE_LIMIT: u64 = 1 << 16;
/// Nobody at a keyboard errs this often in a row, but a pipe from `yes` never stops.
const TRY_LIMIT: usize = 100;

pub struct Prompt<'a, R> {
    input: R,
    out: &'a mut Output,
}

impl<'a, R: BufRead> Prompt<'a, R> {
    pub fn new(input: R, out: &'a mut Output) -> Self {
        Self { input, out }
    }

    /// `subject` begins the sentence that explains a wrong answer: "A name".
    pub fn name(&mut self, question: &str, subject: &str) -> Result<String> {
        self.ask(question, |answer| match check_new_name(answer) {
            Ok(()) => Ok(answer.to_owned()),
            Err(error) => Err(format!("{subject} {error}")),
        })
    }

    pub fn number(&mut self, question: &str, field: Field) -> Result<u32> {
        self.ask(question, |answer| match field.parse(answer) {
            Ok(number) => Ok(number as u32),
            Err(error) => Err(format!("The {} {error}", field.label())),
        })
    }

    /// Asks about one more property, for which there may be no room.
    pub fn yes_or_no(&mut self, question: &str, has_room: bool) -> Result<bool> {
        self.ask(question, |answer| match fold(answer).as_str() {
            "y" | "yes" if has_room => Ok(true),
            "y" | "yes" => Err(format!("Armor may have at most {PROPERTY_LIMIT} properties")),
            "n" | "no" => Ok(false),
            _ => Err("The answer must be Y or N".into()),
        })
    }

    fn ask<T>(&mut self, question: &str, read: impl Fn(&str) -> Result<T, String>) -> Result<T> {
        for _ in 0..TRY_LIMIT {
            writeln!(self.out, "{question}")?;
            self.out.flush()?;
            let line = self.line(question)?;
            let answer = str::from_utf8(&line).map_err(|_| "That is not UTF-8 text".to_owned());
            match answer.and_then(|answer| read(answer.trim_start_matches('\u{feff}').trim())) {
                Ok(value) => return Ok(value),
                Err(reason) => writeln!(self.out, "{reason}.")?,
            }
        }
        bail!("{TRY_LIMIT} answers in a row were wrong for: {question}")
    }

    fn line(&mut self, question: &str) -> Result<Vec<u8>> {
        let mut line = Vec::new();
        let read = self.input.by_ref().take(LINE_LIMIT).read_until(b'\n', &mut line);
        match read.wrap_err("cannot read standard input")? as u64 {
            0 => bail!("the input ended with no answer to: {question}"),
            LINE_LIMIT => bail!("the answer is far too long for: {question}"),
            _ => Ok(line),
        }
    }
}
