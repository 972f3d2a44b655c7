//! The `deepwick` command.

fn main() -> std::process::ExitCode {
    deepwick::cli::main()
}
