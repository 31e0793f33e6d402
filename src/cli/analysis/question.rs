//! `--for`, which several commands take.

use clap::Args;

use crate::analysis::Question;
use crate::cli::sides::one_of;

#[derive(Debug, Args)]
pub struct QuestionArg {
    /// The chance to look at
    #[arg(long = "for", value_name = "CHANCE", ignore_case = true, default_value = "party_wins")]
    #[arg(value_parser = one_of(Question::ALL, Question::key))]
    pub question: Question,
}
