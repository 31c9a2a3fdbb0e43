//! `validate`

use super::input::ScopeArgs;
use super::print::{Frame, OutputArgs, Status};
use crate::workspace::{ValidateOptions, Workspace};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Also validate against a JSON Schema: a bundled one, or a file of your own
    #[arg(long, value_name = "NAME|FILE")]
    schema: Option<String>,
    /// Report only on the named files, and read each as its taintconv.yaml says; for a commit hook
    #[arg(long, requires = "inputs", conflicts_with_all = ["schema", "repo"])]
    changed: bool,
    #[command(flatten)]
    input: ScopeArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(args: Args, workspace: &Workspace) -> Result<Status, clap::Error> {
    let report = if args.changed {
        workspace.validate_changed(&args.input.into_named(workspace))
    } else {
        let scope = match args.schema {
            Some(_) => args.input.into_files(workspace)?,
            None => args.input.into_scope(workspace)?,
        };
        workspace.validate(scope, &ValidateOptions { schema: args.schema })
    };
    let frame = Frame {
        foot: report.validation_summary(),
        hides_notes: report.clusters.len() > 1 && !args.changed,
        ..Frame::default()
    };
    let status = args.output.report(&report, &frame);
    super::leave_to_the_exit((report, workspace.clone()));
    Ok(status)
}
