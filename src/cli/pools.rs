//! `pools`

use super::input::{InputArgs, Selection};
use super::print::{OutputArgs, Report, ReportFormat, Status};
use crate::read::Files;
use crate::{fleet, report};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(args: Args) -> Result<Status, clap::Error> {
    let files = Files::default();
    let Selection { members, mut findings } = args.input.select(&files)?;
    let inventories = fleet::for_each(&members, &|_| {}, |member| {
        let mut inventory = member.read(&files);
        inventory.findings = inventory.findings_for_reading();
        member.settle(&mut inventory.findings);
        inventory
    });
    findings.extend(inventories.iter().flat_map(|inventory| inventory.findings.clone()));
    let pools: Vec<_> = inventories.iter().flat_map(|inventory| &inventory.pools).collect();
    let status = match args.output.report_format() {
        ReportFormat::Json | ReportFormat::Sarif => {
            args.output.report(Report { pools, findings: &findings, ..Report::default() })
        }
        _ if pools.is_empty() => args.output.findings(&findings),
        _ => args.output.findings(&findings).max(args.output.result(&report::pools::render(&pools))),
    };
    // The process ends here. Freeing a large node list piece by piece would take a tenth of the run.
    std::mem::forget((inventories, files));
    Ok(status)
}
