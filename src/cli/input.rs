//! The flags that say what to read.

use std::ffi::OsString;
use std::path::PathBuf;

use super::usage_error;
use crate::base::model::{Provider, Version};
use crate::base::system::has_standard_input;
use crate::formats::{Format, Reading};
use crate::helm::HelmRelease;
use crate::intake::FILE_NAME;
use crate::intake::fleet::{self, Fleet};
use crate::intake::inventory::{Input, Inputs, Inventory};
use crate::languages::read::JsonnetOptions;
use crate::languages::terraform::{Given, Variables};
use crate::workspace::{Scope, Workspace};

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub(super) struct InputArgs {
    /// A file, a folder, - for standard input, or a taint such as gpu=true:NoSchedule
    #[arg(value_name = "INPUT", help_heading = "Arguments")]
    inputs: Vec<PathBuf>,
    /// A whole repository: its taintconv.yaml, or else a survey of it [default: the working
    /// directory, if there is no other input]
    #[arg(long, value_name = "DIR")]
    repo: Option<PathBuf>,
    /// The format of the input, instead of detecting it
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
    /// The value of terraform.workspace
    #[arg(long, value_name = "NAME")]
    workspace: Option<String>,
    /// An external variable for Jsonnet (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = pair)]
    ext_str: Vec<(String, String)>,
    /// A folder to look for Jsonnet imports in (repeatable)
    #[arg(long, value_name = "DIR")]
    jpath: Vec<PathBuf>,
    /// Of a repository or a Terraform root, take only this cluster (repeatable; * matches any characters)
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
    /// The clusters of a repository, or one that the arguments make up.
    pub fn into_scope(self, workspace: &Workspace) -> Result<Scope, clap::Error> {
        // These commands have always taken the taintconv.yaml at hand, whatever standard input is.
        let is_at_hand =
            self.input.inputs.is_empty() && workspace.files.is_file(FILE_NAME.as_ref());
        self.input.scope(self.settings(), is_at_hand, workspace)
    }

    /// For the commands that judge pods.
    pub fn with_release(
        self,
        release: ReleaseArgs,
        workspace: &Workspace,
    ) -> Result<(Scope, HelmRelease), clap::Error> {
        let (scope, release) = (self.into_scope(workspace)?, release.into_release());
        if matches!(scope, Scope::Fleet(_)) && !release.is_empty() {
            return Err(usage_error(
                "a repository's releases are found by its survey or its taintconv.yaml; to use -f, --set or --chart, name the pools' files too",
            ));
        }
        Ok((scope, release))
    }

    /// With a schema, a named taintconv.yaml is a file to check like any other.
    pub fn into_files(self, workspace: &Workspace) -> Result<Scope, clap::Error> {
        match self.input.inputs[..] {
            [_, ..] if self.input.repo.is_none() => Ok(self.into_named(workspace).into()),
            _ => self.input.scope(self.settings(), false, workspace),
        }
    }

    pub fn into_named(self, workspace: &Workspace) -> Inputs {
        self.input.named(self.settings(), workspace)
    }

    fn settings(&self) -> Inputs {
        Inputs { is_recursive: self.recursive, ..self.input.flags() }
    }
}

impl InputArgs {
    /// For the commands that are about one cluster. Only the pools of `provider` are read, if there
    /// is one.
    pub fn read_cluster(
        self,
        provider: Option<Provider>,
        workspace: &Workspace,
    ) -> Result<(Inventory, Vec<HelmRelease>), clap::Error> {
        let mut settings = self.flags();
        settings.reading.provider = provider;
        Ok(match self.scope(settings, false, workspace)? {
            Scope::Fleet(fleet) => workspace.cluster_with_releases(&fleet),
            Scope::Inputs(inputs) => {
                let inventory = workspace.read(&inputs);
                let releases = inventory.releases.clone();
                (inventory, releases)
            }
        })
    }

    /// For `why`, whose events come beside a repository.
    pub fn into_events(mut self, workspace: &Workspace) -> (Option<Fleet>, Inputs) {
        let is_bare = self.inputs.is_empty() && !has_standard_input();
        let plan = self
            .inputs
            .iter()
            .position(|path| fleet::is_a_plan(path))
            .map(|position| self.inputs.remove(position));
        let fleet = match (&self.repo, plan) {
            (Some(folder), _) => Some(Fleet::of_repository(folder)),
            (None, Some(path)) => Some(Fleet::new(path)),
            (None, None) if is_bare || self.names_a_cluster_of_the_plan(workspace) => {
                Some(Fleet::of_repository("."))
            }
            (None, None) => None,
        };
        let fleet = fleet.map(|fleet| self.choose_in(fleet, self.flags()));
        if fleet.is_some() && self.inputs.is_empty() && !has_standard_input() {
            return (fleet, Inputs::new());
        }
        (fleet, self.named(self.flags(), workspace))
    }

    /// `--cluster` chooses among the pools of the inputs. If they have none, it means a cluster of
    /// the taintconv.yaml at hand.
    fn names_a_cluster_of_the_plan(&self, workspace: &Workspace) -> bool {
        if self.clusters.is_empty() || !workspace.files.is_file(FILE_NAME.as_ref()) {
            return false;
        }
        let inputs = Inputs { only_clusters: Vec::new(), ..self.named(self.flags(), workspace) };
        workspace.read(&inputs).pools().is_empty()
    }

    /// `takes_the_plan` says that the taintconv.yaml at hand goes before standard input.
    fn scope(
        &self,
        settings: Inputs,
        takes_the_plan: bool,
        workspace: &Workspace,
    ) -> Result<Scope, clap::Error> {
        let fleet = match (&self.repo, &self.inputs[..]) {
            (Some(folder), []) => Fleet::of_repository(folder),
            (Some(_), _) => {
                return Err(usage_error("--repo finds the inputs itself; name either it or them"));
            }
            (None, [only]) if fleet::is_a_plan(only) => Fleet::new(only),
            (None, []) if takes_the_plan || !has_standard_input() => Fleet::of_repository("."),
            (None, _) => return Ok(self.named(settings, workspace).into()),
        };
        Ok(self.choose_in(fleet, settings).into())
    }

    fn choose_in(&self, fleet: Fleet, settings: Inputs) -> Fleet {
        self.clusters.iter().fold(fleet.settings(settings), Fleet::cluster)
    }

    /// The arguments, or else standard input.
    fn named(&self, settings: Inputs, workspace: &Workspace) -> Inputs {
        let of_argument =
            |argument: &PathBuf| Input::from_argument(argument.clone(), &workspace.files);
        let mut items: Vec<Input> = self.inputs.iter().map(of_argument).collect();
        if items.is_empty() {
            items.push(Input::Path("-".into()));
        }
        Inputs { items, only_clusters: self.clusters.clone(), ..settings }
    }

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
                is_a_charts_own: false,
            },
            ..Inputs::default()
        }
    }
}

impl ReleaseArgs {
    pub fn into_release(self) -> HelmRelease {
        let release = self.chart.into_iter().fold(HelmRelease::new(), HelmRelease::chart);
        let release = self.set.into_iter().fold(release, HelmRelease::set);
        let release = self.set_string.into_iter().fold(release, HelmRelease::set_string);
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
