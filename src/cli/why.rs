//! `why`

use super::input::{InputArgs, ReleaseArgs};
use super::print::{Frame, OutputArgs, Status};
use crate::jobs::check::CheckOptions;
use crate::report::causes;
use crate::workspace::Workspace;

const EXAMPLES: &str = "\
Examples:
  kubectl describe pod NAME | taintconv why
  taintconv why autoscaler.log pools.yaml -f values.yaml";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    release: ReleaseArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(args: Args, workspace: &Workspace) -> Result<Status, clap::Error> {
    let options =
        CheckOptions { releases: vec![args.release.into_release()], ..CheckOptions::default() };
    let report = match args.input.into_events(workspace) {
        (Some(fleet), events) => workspace.why_in(&fleet, &events, &options),
        (None, inputs) => workspace.why(&inputs, &options),
    };
    Ok(args
        .output
        .report(&report, &Frame { foot: causes::render(report.causes()), ..Frame::default() }))
}
