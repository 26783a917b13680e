//! The `organizer` command.

fn main() -> std::process::ExitCode {
    organizer::cli::main()
}
