//! `tolerations`

use super::input::{InputArgs, ReleaseArgs};
use super::print::{OutputArgs, Status};
use super::usage_error;
use crate::base::findings::{Finding, UnknownName};
use crate::base::model::Role;
use crate::helm::Chart;
use crate::jobs::tolerate::{Target, TolerationOptions};
use crate::report::printable_lines;
use crate::workspace::{Workspace, the_release};

const PROFILES: &str = "profiles";

#[derive(clap::Args)]
pub(super) struct Args {
    /// What to write them for: pod, profiles, kubespawner, daskcluster, terraform, or a chart such as
    /// jupyterhub, dask-gateway or daskhub [default: the chart of -f or --chart, or else pod]
    #[arg(long = "for", value_name = "TARGET")]
    target: Option<String>,
    /// Tolerate this pool's taints (repeatable; * matches any characters) [default: for a chart,
    /// the fewest pools that its pods need]
    #[arg(long, value_name = "POOL")]
    onto: Vec<String>,
    /// Give a pool a role: core, user, dask-scheduler or dask-worker (repeatable)
    #[arg(long = "role", value_name = "[POOL=]ROLE", value_parser = role)]
    roles: Vec<(Option<String>, Role)>,
    /// Also write the selector or affinity that keeps the pods on their pools
    #[arg(long)]
    pin: bool,
    /// Take the chart and values from this release of the repository, instead of -f
    #[arg(long = "release", value_name = "NAME", conflicts_with_all = ["values", "chart", "set", "set_string"])]
    release_name: Option<String>,
    /// Add the tolerations to the values files or DaskClusters, instead of printing them
    #[arg(long, conflicts_with = "file")]
    write: bool,
    /// Show what --write would change, and change nothing
    #[arg(long, requires = "write")]
    dry_run: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    release: ReleaseArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn role(text: &str) -> Result<(Option<String>, Role), UnknownName> {
    let (pool, name) =
        text.rsplit_once('=').map_or((None, text), |(pool, name)| (Some(pool.to_owned()), name));
    Ok((pool, name.parse()?))
}

/// Nothing for a target that is no chart.
fn chart_named(target: &str, workspace: &Workspace) -> Result<Option<Chart>, Finding> {
    let others = ["pod", PROFILES, "kubespawner", "daskcluster", "dask-cluster", "terraform"];
    if others.contains(&target) { Ok(None) } else { workspace.chart(target).map(Some) }
}

pub(super) fn run(args: Args, workspace: &Workspace) -> Result<Status, clap::Error> {
    let chart = match args.target.as_deref().map(|name| chart_named(name, workspace)).transpose() {
        Ok(chart) => chart.flatten(),
        Err(refusal) => return Ok(args.output.findings(&[refusal])),
    };
    let (inventory, releases) = args.input.read_cluster(None, workspace)?;
    let release = match &args.release_name {
        // Without the cluster, its own error is the one to show.
        Some(name) if !inventory.is_incomplete() => match the_release(&releases, name) {
            Ok(release) => release,
            Err(refusal) => return Ok(args.output.findings(&[refusal])),
        },
        _ => args.release.into_release(),
    };
    let wants_profiles = args.target.as_deref() == Some(PROFILES);
    let target = match args.target {
        Some(name) => name.parse().unwrap_or(Target::Values),
        None if release.is_empty() => Target::Pod,
        None => Target::Values,
    };
    if target == Target::DaskCluster && !release.is_empty() {
        return Err(usage_error("a DaskCluster has no values; give its manifest beside the pools"));
    }
    let has_values = args.release_name.is_some() || release.values_files().next().is_some();
    if args.write && target != Target::DaskCluster && !has_values {
        return Err(usage_error(
            "--write needs a file to edit; give it with --values or --release",
        ));
    }
    if args.write && target == Target::KubeSpawner {
        return Err(usage_error(
            "--write cannot tell which profile is meant; give the profile a node_selector and run `check --fix`",
        ));
    }
    if matches!(target, Target::Pod | Target::Terraform) && !release.is_empty() {
        return Err(usage_error("-f, --set and --chart go with a chart or with --for kubespawner"));
    }
    if args.write
        && target == Target::DaskCluster
        && !inventory.has_dask_clusters()
        && !inventory.is_incomplete()
    {
        return Err(usage_error("--write needs a DaskCluster; give its manifest beside the pools"));
    }
    let options = TolerationOptions {
        onto: args.onto,
        roles: args.roles,
        pin: args.pin,
        json: args.output.wants_json(),
        release,
        chart,
    };
    let output = if wants_profiles {
        inventory.profiles(&options)
    } else {
        inventory.tolerations(target, &options)
    };
    if let Some(file) = &args.output.file
        && let Some(refusal) = inventory.refuse_as_output(file, &options.release)
    {
        return Ok(args.output.findings(&[refusal]));
    }
    if !args.write || args.output.status(output.findings()) != Status::Passed {
        return Ok(args.output.generated(&output));
    }
    let written = workspace.write_tolerations(&output, args.dry_run);
    let status = args.output.findings(&[output.findings(), written.findings()].concat());
    Ok(status.max(args.output.result(&printable_lines(written.text().unwrap_or_default()))))
}
