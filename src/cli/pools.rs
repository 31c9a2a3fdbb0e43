//! `pools`

use super::input::InputArgs;
use super::print::{OutputArgs, Report, ReportFormat, Status};
use crate::report;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(args: Args) -> Result<Status, clap::Error> {
    let inventory = args.input.into_inputs()?.read();
    let (pools, findings) = (&inventory.pools, &inventory.findings_for_reading());
    Ok(match args.output.report_format() {
        ReportFormat::Text if pools.is_empty() => args.output.findings(findings),
        ReportFormat::Text => args.output.findings(findings).max(args.output.result(&report::pools::render(pools))),
        _ => args.output.report(Report { pools, findings, ..Report::default() }),
    })
}
