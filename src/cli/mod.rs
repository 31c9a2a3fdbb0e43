//! The command line. Only this module prints, and only it decides the exit status.

mod base;
mod check;
mod convert;
mod explain;
mod help;
mod init;
mod input;
mod learn;
mod lsp;
mod migrate;
mod new;
mod pools;
mod print;
mod schema;
mod shell;
mod taint;
mod tfvars;
mod tolerations;
mod validate;
mod why;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use print::Status;

use crate::workspace::Workspace;

const EXAMPLES: &str = "\
Examples:
  gcloud container node-pools describe gpu --cluster hub | taintconv gke-to-k8s
  taintconv check    # in a repository; it needs no set-up";

/// Convert Kubernetes node-pool taints, and check that every pod has a pool
#[derive(Parser)]
#[command(name = "taintconv", version, after_help = EXAMPLES, disable_help_subcommand = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// `defer` builds the flags of only the command that is run, which shortens start-up.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Convert taints. Any pair of gke, eks, aks, kops and k8s works
    #[command(name = convert::HEADLINE, override_usage = "taintconv X-to-Y [OPTIONS] [INPUT]...")]
    Shorthand(convert::ShorthandArgs),
    /// Convert whole node pools to another format
    Convert(convert::Args),
    /// Find invalid taints, labels and tolerations in each file
    Validate(validate::Args),
    /// List the pools, with their taints and labels
    Pools(pools::Args),
    /// Write the tolerations for the pools, such as Helm values
    Tolerations(tolerations::Args),
    /// Write Terraform variables that create the pools
    Tfvars(tfvars::Args),
    /// Check that every pod has a pool; --fix adds missing tolerations
    Check(check::Args),
    /// Say why a pod is Pending, from its events
    Why(why::Args),
    /// Add, rename or remove a taint, with its tolerations
    #[command(subcommand)]
    Taint(taint::Command),
    /// Rewrite a cluster's pools and pods for another cloud
    Migrate(migrate::Args),
    /// Write the pools, Terraform and Helm values for a new JupyterHub
    New(new::Args),
    /// Draft a taintconv.yaml that lists a repository's clusters
    Init(init::Args),
    /// Teach taintconv another chart, by running your Helm on it
    Learn(learn::Args),
    /// Run the language server for an editor
    Lsp(lsp::Args),
    /// Print or install the JSON Schemas for editors
    Schema(schema::Args),
    /// Explain a rule that a finding names, or list the rules
    Explain(explain::Args),
    /// List the formats that can be read and written
    Formats,
    /// Print completions for a shell
    Completions(shell::CompletionArgs),
    /// Print the man page
    Man,
}

fn command() -> clap::Command {
    Cli::command().mut_subcommand(convert::HEADLINE, |shorthand| {
        shorthand.aliases(convert::other_shorthands())
    })
}

/// Start-up does not pay for the grouped help: a call for help is parsed a second time, with it.
fn parse() -> Result<Cli, clap::Error> {
    let matches = command().try_get_matches().or_else(|error| match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            help::grouped(command()).try_get_matches()
        }
        _ => Err(error),
    })?;
    Cli::from_arg_matches(&matches)
}

/// Runs `taintconv` with the arguments of this process.
pub fn main() -> ExitCode {
    std::panic::catch_unwind(run).unwrap_or(Status::NotDone).into()
}

fn run() -> Status {
    let cli = parse();
    let workspace = &Workspace::new();
    let outcome = cli.and_then(|cli| match cli.command {
        Command::Shorthand(args) => convert::run_shorthand(args, &typed_command(), workspace),
        Command::Convert(args) => convert::run(args, workspace),
        Command::Validate(args) => validate::run(args, workspace),
        Command::Pools(args) => pools::run(args, workspace),
        Command::Tolerations(args) => tolerations::run(args, workspace),
        Command::Tfvars(args) => tfvars::run(args, workspace),
        Command::Check(args) => check::run(args, workspace),
        Command::Why(args) => why::run(args, workspace),
        Command::Taint(command) => taint::run(command, workspace),
        Command::Migrate(args) => migrate::run(args, workspace),
        Command::New(args) => new::run(args, workspace),
        Command::Init(args) => init::run(args, workspace),
        Command::Learn(args) => Ok(learn::run(args, workspace)),
        Command::Schema(args) => Ok(schema::run(args)),
        Command::Completions(args) => Ok(shell::completions(&args)),
        Command::Lsp(_) => Ok(lsp::run()),
        Command::Man => Ok(shell::man()),
        Command::Explain(args) => Ok(explain::rule(&args)),
        Command::Formats => Ok(explain::formats()),
    });
    outcome.unwrap_or_else(|error| {
        // Nothing is left to do if even this cannot be printed.
        let _ = error.print();
        if error.use_stderr() { Status::NotDone } else { Status::Passed }
    })
}

/// The command as it was typed, since clap does not tell which alias it matched.
fn typed_command() -> String {
    std::env::args_os().nth(1).unwrap_or_default().to_string_lossy().into_owned()
}

/// A fault in the use of the command that was typed, shown with that command's usage.
fn usage_error(message: &str) -> clap::Error {
    let mut root = command();
    root.build();
    let mut typed = root.find_subcommand(typed_command()).cloned().unwrap_or(root);
    typed.error(ErrorKind::ValueValidation, crate::report::printable(message))
}

/// The process is about to end, and freeing a large input piece by piece would take a tenth of the run.
fn leave_to_the_exit<T>(large: T) {
    std::mem::forget(large);
}
