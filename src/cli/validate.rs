//! `validate`

use super::input::InputArgs;
use super::print::{OutputArgs, Report, Status};
use crate::findings::wording::count;
use crate::inventory::Inventory;
use crate::report;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(args: Args) -> Result<Status, clap::Error> {
    let inputs = args.input.into_inputs()?;
    let mut inventory = inputs.read();
    let others = inventory.workloads.len() + inventory.fragments + inventory.values_files.len();
    // A commit that touches only unrelated files must pass the pre-commit hook.
    if others == 0 && !inputs.skip_unrecognized {
        inventory.findings.extend(inventory.lack_of_pools());
    }
    let foot = summary(&inventory);
    Ok(args.output.report(Report { pools: &inventory.pools, findings: &inventory.findings, foot, ..Report::default() }))
}

fn summary(inventory: &Inventory) -> String {
    let taints = inventory.pools.iter().map(|pool| pool.taints.len() + pool.unsettled_taints.len()).sum();
    let counts = [
        (inventory.pools.iter().filter(|pool| !pool.is_bare()).count(), "pool"),
        (taints, "taint"),
        (inventory.workloads.len(), "workload"),
        (inventory.values_files.len(), "values file"),
        (inventory.fragments, "other object"),
    ];
    let checked: Vec<String> =
        counts.into_iter().filter(|(number, _)| *number > 0).map(|(n, noun)| count(n, noun)).collect();
    let checked = if checked.is_empty() { "nothing".to_owned() } else { checked.join(", ") };
    let skipped = if inventory.skipped > 0 { format!(", {} skipped", inventory.skipped) } else { String::new() };
    format!("Checked {checked}: {}{skipped}\n", report::tally(&inventory.findings))
}
