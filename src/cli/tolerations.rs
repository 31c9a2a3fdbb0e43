//! `tolerations`

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::input::{InputArgs, ReleaseArgs};
use super::print::{OutputArgs, Status};
use super::usage_error;
use crate::charts::ReleaseSpec;
use crate::formats::UnknownName;
use crate::model::Role;
use crate::read::Files;
use crate::tolerate::{Target, TolerationOptions};

#[derive(clap::Args)]
pub(super) struct Args {
    /// What to write them for [default: the chart of -f or --chart, or else pod]
    #[arg(long = "for", value_name = "TARGET")]
    #[arg(value_parser = PossibleValuesParser::new(Target::ALL.map(|(name, _)| name)).try_map(|name| name.parse::<Target>()))]
    target: Option<Target>,
    /// Open this pool, in place of the least that works (repeatable; * matches any characters)
    #[arg(long, value_name = "POOL")]
    onto: Vec<String>,
    /// Give a pool a role: core, user, dask-scheduler or dask-worker (repeatable)
    #[arg(long = "role", value_name = "[POOL=]ROLE", value_parser = role)]
    roles: Vec<(Option<String>, Role)>,
    /// Also write the selector or affinity that keeps the pods on their pools
    #[arg(long)]
    pin: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    release: ReleaseArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn role(text: &str) -> Result<(Option<String>, Role), UnknownName> {
    let (pool, name) = text.rsplit_once('=').map_or((None, text), |(pool, name)| (Some(pool.to_owned()), name));
    Ok((pool, UnknownName::find("role", name, Role::ALL.map(|role| (role.name(), role)))?))
}

pub(super) fn run(args: Args) -> Result<Status, clap::Error> {
    let (files, spec) = (Files::default(), ReleaseSpec::from(args.release));
    let inventory = args.input.into_inputs()?.read_with(&files);
    let release = inventory.release_for(args.target.or(spec.is_empty().then_some(Target::Pod)), &spec, &files);
    if release.is_none() && !spec.is_empty() {
        return Err(usage_error("-f, --set and --chart go with a chart or with --for kubespawner"));
    }
    let options =
        TolerationOptions { onto: args.onto, roles: args.roles, pin: args.pin, json: args.output.wants_json() };
    let tolerated = inventory.tolerate(args.target.unwrap_or_default(), &options, release.as_ref());
    Ok(args.output.generated(&tolerated.output))
}
