//! The `taintconv` command.

fn main() -> std::process::ExitCode {
    taintconv::cli_main()
}
