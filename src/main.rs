//! The `warlog` command.

fn main() -> std::process::ExitCode {
    warlog::main()
}
