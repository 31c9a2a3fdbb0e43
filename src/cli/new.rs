//! `new`

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::print::{OutputArgs, Status};
use crate::base::findings::{Finding, Rule};
use crate::base::model::Provider;
use crate::base::system::shown;
use crate::languages::write::shell_word;
use crate::report::printable_lines;
use crate::workspace::StarterOptions;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder to write into. It is created if needed, and no file is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The cloud that the cluster is on
    #[arg(long, value_parser = PossibleValuesParser::new(["gke", "eks", "aks"]).try_map(|name| name.parse::<Provider>()))]
    provider: Provider,
    /// List the files, and write none
    #[arg(long)]
    dry_run: bool,
}

pub(super) fn run(args: Args, workspace: &Workspace) -> Result<Status, clap::Error> {
    let options = StarterOptions { dry_run: args.dry_run };
    let written = workspace.write_starter(&args.folder, args.provider, &options);
    let output = OutputArgs::default();
    let Some(names) = written.text() else { return Ok(output.findings(written.findings())) };
    let status = output.result(&printable_lines(names));
    if !args.dry_run {
        let check = format!("taintconv check --repo {}", shell_word(&shown(&args.folder)));
        let message =
            "name your cluster in terraform/cluster.auto.tfvars, and read pools.yaml through";
        output.findings(&[Finding::unplaced(Rule::Advice, message)
            .with_help(format!("after each change, run `{check}`"))]);
    }
    Ok(status)
}
