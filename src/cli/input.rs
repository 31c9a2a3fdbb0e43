//! The flags that say what to read.

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::PathBuf;

use super::usage_error;
use crate::charts::ReleaseSpec;
use crate::formats::{Format, Reading};
use crate::inventory::{Input, Inputs};
use crate::model::Version;
use crate::terraform::{Given, Variables};

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub(super) struct InputArgs {
    /// A file, a folder, - for standard input, or a taint such as gpu=true:NoSchedule
    #[arg(value_name = "INPUT", help_heading = "Arguments")]
    pub inputs: Vec<PathBuf>,
    /// The format of the input, in place of detection
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,
    /// Read only this pool (repeatable; * matches any characters)
    #[arg(long = "pool", value_name = "NAME")]
    pools: Vec<String>,
    /// A tfvars file for the Terraform root (repeatable; later values win)
    #[arg(long, value_name = "FILE")]
    var_file: Vec<PathBuf>,
    /// A value for a variable of the Terraform root (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = pair)]
    var: Vec<(String, String)>,
    /// Pass over files in no known format
    #[arg(long)]
    skip_unrecognized: bool,
    /// The cluster's Kubernetes version; 1.35 and later allow Gt and Lt in tolerations
    #[arg(long, value_name = "VERSION", value_parser = version)]
    kube_version: Option<Version>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Helm release")]
pub(super) struct ReleaseArgs {
    /// A values file (repeatable; later files win, as in Helm)
    #[arg(short = 'f', long = "values", value_name = "VALUES")]
    values: Vec<PathBuf>,
    /// The chart, if the values do not show it: a name, or the folder of a wrapper chart
    #[arg(long, value_name = "NAME[@VERSION]|DIR")]
    chart: Option<String>,
    /// Set values, as in Helm (repeatable)
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    /// Set values as strings, as in Helm (repeatable)
    #[arg(long, value_name = "PATH=VALUE")]
    set_string: Vec<String>,
}

impl InputArgs {
    pub fn into_inputs(self) -> Result<Inputs, clap::Error> {
        let mut items: Vec<Input> = self.inputs.into_iter().map(Input::from_argument).collect();
        if items.is_empty() {
            if std::io::stdin().is_terminal() {
                return Err(usage_error("there is no input: name a file, a folder or a taint, or pipe one in"));
            }
            items.push(Input::Path("-".into()));
        }
        Ok(Inputs {
            items,
            reading: Reading { from: self.from, provider: None },
            skip_unrecognized: self.skip_unrecognized,
            kube_version: self.kube_version,
            only_pools: self.pools,
            variables: variables(self.var_file, self.var),
        })
    }
}

impl From<ReleaseArgs> for ReleaseSpec {
    fn from(args: ReleaseArgs) -> Self {
        Self { chart: args.chart, values: args.values, set: args.set, set_string: args.set_string, ..Self::default() }
    }
}

/// Terraform applies `--var-file` and `--var` in the order typed, and clap keeps each flag's values apart.
fn variables(files: Vec<PathBuf>, values: Vec<(String, String)>) -> Variables {
    let (mut files, mut values) = (files.into_iter(), values.into_iter());
    let given = std::env::args_os().filter_map(|argument| match argument.to_string_lossy().split('=').next()? {
        "--var-file" => files.next().map(Given::File),
        "--var" => values.next().map(|(name, value)| Given::Value(name, value)),
        _ => None,
    });
    Variables { environment: environment(), given: given.collect() }
}

pub(super) fn environment() -> Vec<(String, String)> {
    let variable = |(name, value): (OsString, OsString)| {
        Some((name.to_str()?.strip_prefix("TF_VAR_")?.to_owned(), value.into_string().ok()?))
    };
    std::env::vars_os().filter_map(variable).collect()
}

fn version(text: &str) -> Result<Version, &'static str> {
    Version::parse(text).ok_or("write a version such as 1.35")
}

pub(super) fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (left, right) = text.split_once('=').filter(|(left, _)| !left.is_empty()).ok_or("it needs a name, then `=`")?;
    Ok((left.to_owned(), right.to_owned()))
}
