use std::io::Write;

use clap::Args;
use clap_complete::Shell;
use color_eyre::Result;

use super::Cli;
use super::output::Output;

/// Print completions for a shell
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  skirmish completions bash >> ~/.bashrc")]
pub struct Completions {
    /// The shell to print them for
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, out: &mut Output) -> Result<()> {
        // The generator panics if it cannot write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::definition(), "skirmish", &mut script);
        Ok(out.write_all(&script)?)
    }
}
