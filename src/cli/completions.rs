use std::io::Write;

use clap::Args;
use clap_complete::Shell;
use color_eyre::Result;

use super::Cli;
use super::output::Output;
use crate::storage::bundled::SCENARIOS;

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
        let names = Vec::from_iter(SCENARIOS.iter().map(|bundled| bundled.name));
        let mut program = Cli::definition().mut_subcommand("scenarios", |command| {
            command.mut_arg("name", |name| name.value_parser(names.clone()))
        });
        // The generator panics if it cannot write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "skirmish", &mut script);
        // In the other shells, a list of values would take the place of the files.
        if self.shell == Shell::Fish {
            let commands = program.get_subcommands();
            let readers =
                commands.filter(|it| it.get_positionals().any(|it| it.get_id() == "scenario"));
            let readers = Vec::from_iter(readers.map(clap::Command::get_name)).join(" ");
            let (when, names) = (format!("__fish_seen_subcommand_from {readers}"), names.join(" "));
            writeln!(script, "complete -c skirmish -n '{when}' -a '{names}'")?;
        }
        Ok(out.write_all(&script)?)
    }
}
