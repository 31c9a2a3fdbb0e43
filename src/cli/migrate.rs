//! `migrate`

use super::convert::writable;
use super::input::{ReleaseArgs, ScopeArgs, pair};
use super::print::{Frame, OutputArgs, Status};
use super::usage_error;
use crate::formats::Format;
use crate::jobs::check::CheckOptions;
use crate::jobs::migrate::MigrateOptions;
use crate::report::{self, migration};
use crate::workspace::Workspace;

#[derive(clap::Args)]
#[command(mut_arg("file", |file| file.required(true).help("Write the new pools to this file")))]
#[command(mut_arg("json", |json| json.help("Print the report as JSON")))]
#[command(mut_arg("strict", |strict| strict.help("Fail on warnings too, and then change nothing")))]
pub(super) struct Args {
    /// The format of the new pools, such as gke-tf, eks-tf, eksctl or aks-tf
    #[arg(long, value_name = "FORMAT", value_parser = writable)]
    to: Format,
    /// Rename pool OLD to NEW; OLD may hold * (repeatable)
    #[arg(long = "rename", value_name = "OLD=NEW", value_parser = pair)]
    renames: Vec<(String, String)>,
    /// Use machine type NEW for OLD, which is a pool's name or a type that may hold * (repeatable)
    #[arg(long = "machine", value_name = "OLD=NEW", value_parser = pair)]
    machines: Vec<(String, String)>,
    /// Replace a zone or region in the pods' selectors (repeatable)
    #[arg(long = "zone", value_name = "OLD=NEW", value_parser = pair)]
    zones: Vec<(String, String)>,
    /// Leave out, with a warning, pool settings that are unknown or that the target cannot take
    #[arg(long)]
    allow_lossy: bool,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    input: ScopeArgs,
    #[command(flatten)]
    release: ReleaseArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(mut args: Args, workspace: &Workspace) -> Result<Status, clap::Error> {
    let file = args.output.file.take().filter(|file| file.as_os_str() != "-");
    let file = file.ok_or_else(|| usage_error("-o must name a file for the new pools"))?;
    let (scope, release) = args.input.with_release(args.release, workspace)?;
    let moving = MigrateOptions {
        renames: args.renames,
        machines: args.machines,
        zones: args.zones,
        allow_lossy: args.allow_lossy,
        strict: args.output.strict,
        dry_run: args.dry_run,
        ..MigrateOptions::new(args.to, file)
    };
    let options = CheckOptions {
        releases: vec![release],
        reasons: args.output.shows_reasons(),
        ..CheckOptions::default()
    };
    let report = workspace.migrate(scope, &options, &moving);
    let tables = report.migration().map(|moved| migration::tables(moved, args.output.width()));
    let frame = Frame {
        head: report::printable_lines(report.diff()) + &tables.unwrap_or_default(),
        foot: migration::summary(&report),
        ..Frame::default()
    };
    Ok(args.output.report(&report, &frame))
}
