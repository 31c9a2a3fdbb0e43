//! The flags that say what to read.

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::PathBuf;

use super::usage_error;
use crate::base::model::Version;
use crate::formats::{Format, Reading};
use crate::helm::HelmRelease;
use crate::intake::fleet::{self, Fleet};
use crate::intake::inventory::{Input, Inputs};
use crate::languages::read::JsonnetOptions;
use crate::languages::terraform::{Given, Variables};
use crate::workspace::{Scope, Workspace};

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub(super) struct InputArgs {
    /// A file, a folder, - for standard input, or a taint such as gpu=true:NoSchedule
    #[arg(value_name = "INPUT", help_heading = "Arguments")]
    inputs: Vec<PathBuf>,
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
    /// What terraform.workspace is
    #[arg(long, value_name = "NAME")]
    workspace: Option<String>,
    /// An external variable for Jsonnet (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = pair)]
    ext_str: Vec<(String, String)>,
    /// A folder to look for Jsonnet imports in (repeatable)
    #[arg(long, value_name = "DIR")]
    jpath: Vec<PathBuf>,
    /// Of taintconv.yaml or a Terraform root, take only this cluster (repeatable; * matches any characters)
    #[arg(long = "cluster", value_name = "NAME")]
    clusters: Vec<String>,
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

// The input of the commands that also take a whole repository.
// This is no doc comment, since clap would show one as each command's description.
#[derive(clap::Args)]
pub(super) struct ScopeArgs {
    #[command(flatten)]
    input: InputArgs,
    /// Search below and beside a Terraform root too
    #[arg(long, help_heading = "Input")]
    recursive: bool,
}

impl ScopeArgs {
    /// The clusters of taintconv.yaml, or one that the arguments make up.
    pub fn into_scope(self, workspace: &Workspace) -> Result<Scope, clap::Error> {
        let Some(path) = fleet::find(&self.input.inputs, &workspace.files) else {
            return self.into_inputs(workspace).map(Scope::Inputs);
        };
        let fleet = Fleet::new(path)
            .settings(Inputs { is_recursive: self.recursive, ..self.input.flags() });
        Ok(self.input.clusters.into_iter().fold(fleet, Fleet::cluster).into())
    }

    pub fn into_inputs(self, workspace: &Workspace) -> Result<Inputs, clap::Error> {
        Ok(Inputs { is_recursive: self.recursive, ..self.input.into_inputs(workspace)? })
    }
}

impl InputArgs {
    fn flags(&self) -> Inputs {
        Inputs {
            reading: Reading { from: self.from, ..Reading::default() },
            skip_unrecognized: self.skip_unrecognized,
            kube_version: self.kube_version,
            only_pools: self.pools.clone(),
            variables: Variables {
                workspace: self.workspace.clone(),
                ..variables(self.var_file.clone(), self.var.clone())
            },
            jsonnet: JsonnetOptions {
                variables: self.ext_str.clone(),
                search_path: self.jpath.clone(),
            },
            ..Inputs::default()
        }
    }

    pub fn into_inputs(self, workspace: &Workspace) -> Result<Inputs, clap::Error> {
        let mut items: Vec<Input> = self
            .inputs
            .iter()
            .map(|argument| Input::from_argument(argument.clone(), &workspace.files))
            .collect();
        if items.is_empty() {
            if std::io::stdin().is_terminal() {
                return Err(usage_error(
                    "there is no input: name a file, a folder or a taint, or pipe one in",
                ));
            }
            items.push(Input::Path("-".into()));
        }
        Ok(Inputs { items, only_clusters: self.clusters.clone(), ..self.flags() })
    }
}

impl ReleaseArgs {
    pub fn into_release(self) -> HelmRelease {
        let release = HelmRelease {
            chart: self.chart,
            set: self.set,
            set_string: self.set_string,
            ..HelmRelease::new()
        };
        self.values.into_iter().fold(release, HelmRelease::values_file)
    }
}

/// Terraform applies `--var-file` and `--var` in the order typed, and clap keeps each flag's values
/// apart.
fn variables(files: Vec<PathBuf>, values: Vec<(String, String)>) -> Variables {
    let (mut files, mut values) = (files.into_iter(), values.into_iter());
    let given = std::env::args_os().filter_map(|argument| {
        match argument.to_string_lossy().split('=').next()? {
            "--var-file" => files.next().map(Given::File),
            "--var" => values.next().map(|(name, value)| Given::Value(name, value)),
            _ => None,
        }
    });
    Variables { environment: environment(), given: given.collect(), ..Variables::default() }
}

fn environment() -> Vec<(String, String)> {
    let variable = |(name, value): (OsString, OsString)| {
        Some((name.to_str()?.strip_prefix("TF_VAR_")?.to_owned(), value.into_string().ok()?))
    };
    std::env::vars_os().filter_map(variable).collect()
}

fn version(text: &str) -> Result<Version, &'static str> {
    Version::parse(text).ok_or("write a version such as 1.35")
}

pub(super) fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (left, right) = text
        .split_once('=')
        .filter(|(left, _)| !left.is_empty())
        .ok_or("it needs a name, then `=`")?;
    Ok((left.to_owned(), right.to_owned()))
}
