//! `convert`, and its `X-to-Y` shorthands.

use super::input::{InputArgs, pair};
use super::print::{OutputArgs, Status};
use super::usage_error;
use crate::base::model::Provider;
use crate::formats::Format;
use crate::jobs::convert::ConvertOptions;
use crate::workspace::Workspace;

pub(super) const HEADLINE: &str = "gke-to-k8s";

#[derive(clap::Args)]
pub(super) struct Args {
    /// The format to write; `taintconv formats` lists them
    #[arg(long, value_name = "FORMAT", value_parser = writable)]
    to: Format,
    /// Write only the taints, listed under each pool's name
    #[arg(long)]
    taints_only: bool,
    #[command(flatten)]
    rest: ShorthandArgs,
}

#[derive(clap::Args)]
pub(super) struct ShorthandArgs {
    #[command(flatten)]
    carry: CarryArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::Args)]
pub(super) struct CarryArgs {
    /// Give a pool another name (repeatable)
    #[arg(long = "rename", value_name = "OLD=NEW", value_parser = pair)]
    renames: Vec<(String, String)>,
    /// Replace machine type OLD with NEW; OLD may hold * (repeatable)
    #[arg(long = "machine", value_name = "OLD=NEW", value_parser = pair)]
    machines: Vec<(String, String)>,
    /// Give each pool the target cloud's smallest machine type that is at least as large
    #[arg(long)]
    match_machines: bool,
    /// Leave out what the target cannot take, with a warning, instead of failing
    #[arg(long)]
    allow_lossy: bool,
    /// Include the taints that the platform adds by itself
    #[arg(long)]
    with_implied: bool,
}

impl CarryArgs {
    pub fn into_options(self, taints_only: bool, json: bool) -> ConvertOptions {
        ConvertOptions {
            taints_only,
            renames: self.renames,
            machines: self.machines,
            match_machines: self.match_machines,
            allow_lossy: self.allow_lossy,
            with_implied: self.with_implied,
            json,
            ..ConvertOptions::default()
        }
    }
}

pub(super) fn writable(name: &str) -> Result<Format, String> {
    let format = name.parse::<Format>().map_err(|error| error.to_string())?;
    if format.is_writable() {
        Ok(format)
    } else {
        Err(format!("`{format}` is read, but not written"))
    }
}

pub(super) fn other_shorthands() -> impl Iterator<Item = String> {
    let all = Provider::CORE
        .into_iter()
        .flat_map(|from| Provider::CORE.map(|to| format!("{from}-to-{to}")));
    all.filter(|name| name != HEADLINE)
}

pub(super) fn run(args: Args, workspace: &Workspace) -> Result<Status, clap::Error> {
    convert(args.rest, None, args.to, args.taints_only, workspace)
}

pub(super) fn run_shorthand(
    args: ShorthandArgs,
    name: &str,
    workspace: &Workspace,
) -> Result<Status, clap::Error> {
    let ends =
        name.split_once("-to-").and_then(|(from, to)| Some((from.parse().ok()?, to.parse().ok()?)));
    let (from, to) = ends.ok_or_else(|| usage_error("the command must come first"))?;
    convert(args, Some(from), to, true, workspace)
}

fn convert(
    args: ShorthandArgs,
    from: Option<Provider>,
    to: Format,
    taints_only: bool,
    workspace: &Workspace,
) -> Result<Status, clap::Error> {
    let (inventory, _) = args.input.read_cluster(from, workspace)?;
    let output =
        inventory.convert(to, &args.carry.into_options(taints_only, args.output.wants_json()));
    Ok(args.output.generated(&output))
}
