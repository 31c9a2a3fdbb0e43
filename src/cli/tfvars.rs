//! `tfvars`

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::convert::CarryArgs;
use super::input::InputArgs;
use super::print::{OutputArgs, Status};
use super::usage_error;

use crate::base::model::Provider;

use crate::jobs::tfvars::{TfvarsModule, TfvarsOptions};
use crate::languages::write::hcl::is_identifier;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The cloud to write variables for
    #[arg(long, value_parser = PossibleValuesParser::new(["gke", "eks", "aks"]).try_map(|name| name.parse::<Provider>()))]
    provider: Provider,
    /// The module that will take the variables
    #[arg(long, value_enum, default_value = "taintconv")]
    module: Module,
    /// Write only a map from pool names to taints, as this variable
    #[arg(long, value_name = "NAME", conflicts_with = "module", value_parser = identifier)]
    variable: Option<String>,
    /// Write nothing, and fail if the file that -o names is out of date
    #[arg(long, requires = "file")]
    check: bool,
    #[command(flatten)]
    carry: CarryArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Module {
    /// The module under providers/ in taintconv's source
    Taintconv,
    /// terraform-google-modules/kubernetes-engine or terraform-aws-modules/eks
    Community,
    /// The infrastructure stage of Nebari
    Nebari,
}

fn identifier(name: &str) -> Result<String, &'static str> {
    if is_identifier(name) {
        Ok(name.to_owned())
    } else {
        Err("a variable's name has letters, digits, `_` and `-`")
    }
}

pub(super) fn run(args: Args, workspace: &Workspace) -> Result<Status, clap::Error> {
    let module = match (args.variable, args.module) {
        (Some(name), _) => TfvarsModule::Variable(name),
        (None, Module::Taintconv) => TfvarsModule::Taintconv,
        (None, Module::Community) => TfvarsModule::Community,
        (None, Module::Nebari) => TfvarsModule::Nebari,
    };
    if module.format(args.provider).is_none() {
        return Err(usage_error("--module community is for gke and eks"));
    }
    let options = TfvarsOptions {
        module,
        convert: args.carry.into_options(false, args.output.wants_json()),
        stored: if args.check { args.output.file.clone() } else { None },
    };
    let (inventory, _) = args.input.read_cluster(None, workspace)?;
    let output = inventory.tfvars(args.provider, &options);
    Ok(if args.check {
        args.output.findings(output.findings())
    } else {
        args.output.generated(&output)
    })
}
