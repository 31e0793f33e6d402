//! The `skirmish` program.

fn main() -> std::process::ExitCode {
    skirmish::main()
}
