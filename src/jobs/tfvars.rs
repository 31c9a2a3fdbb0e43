//! Variables files for Terraform modules that make node pools.

use std::path::{Path, PathBuf};

use crate::base::findings::{Finding, Rule};
use crate::base::model::{Pool, Provider};
use crate::base::output::Output;
use crate::base::source::{LoadFault, Span};
use crate::formats::terraform::writing;
use crate::formats::{Format, Holds, Writer, aks, eks, gke, nebari, taints_by_name};
use crate::intake::inventory::Inventory;
use crate::jobs::convert::{ConvertOptions, carry};
use crate::languages::read::Files;
use crate::languages::write::Generated;
use crate::languages::write::hcl::is_identifier;

/// Whose variables to write.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TfvarsModule {
    /// Those of providers/gke, providers/eks and providers/aks in taintconv's source.
    #[default]
    Taintconv,
    /// Those of terraform-google-modules/kubernetes-engine and terraform-aws-modules/eks.
    Community,
    /// Those of Nebari's infrastructure stage.
    Nebari,
    /// One variable of this name, a map from pool names to taints.
    Variable(String),
}

/// The options of [`Inventory::tfvars`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TfvarsOptions {
    /// The module that will take the variables.
    pub module: TfvarsModule,
    /// How the pools are carried over. The module decides `taints_only`.
    pub convert: ConvertOptions,
    /// A file that must hold the result already. If it does not, that is a finding.
    pub stored: Option<PathBuf>,
}

impl TfvarsModule {
    /// The format whose limits and syntax apply. None, if there is no such module for the provider.
    pub(crate) fn format(&self, provider: Provider) -> Option<(Format, &'static Writer)> {
        let kind = if *self == Self::Community { "module" } else { "tf" };
        let format: Format = format!("{provider}-{kind}").parse().ok()?;
        Some((format, format.0.writer.as_ref()?))
    }
}

impl Inventory {
    /// Writes Terraform variables that create the pools, as `taintconv tfvars` does.
    pub fn tfvars(&self, provider: Provider, options: &TfvarsOptions) -> Output {
        let module = &options.module;
        let refusal = |message| Output::failure(Finding::unplaced(Rule::Unreadable, message));
        let Some((format, writer)) = module.format(provider) else {
            return refusal(format!("there is no such module for {provider}"));
        };
        let writer = match module {
            TfvarsModule::Variable(name) if !is_identifier(name) => {
                return refusal("a variable's name has letters, digits, `_` and `-`".to_owned());
            }
            TfvarsModule::Nebari => Writer {
                pools: nebari::stages::variables,
                breaches: nebari::stages::breaches,
                holds: nebari::holds,
                default_machine: None,
                ..*writer
            },
            TfvarsModule::Taintconv => own_module(provider, writer),
            _ => Writer { ..*writer },
        };
        let taints_only = matches!(module, TfvarsModule::Variable(_));
        let carrying = ConvertOptions { taints_only, ..options.convert.clone() };
        self.generate(Vec::new(), Vec::new(), |findings| {
            let pools = carry(&self.pools, Some(provider), &writer, &carrying, findings);
            if !taints_only && self.pools.iter().any(Pool::is_bare) {
                let message =
                    "these taints belong to no pool, so they become a pool named `taints`";
                let help = "name it with --rename taints=NAME, or pass --variable NAME";
                findings.push(Finding::unplaced(Rule::Assumed, message).with_help(help));
            }
            let text = variables(&pools, provider, module, format, &writer).render(carrying.json);
            if let Some(path) = &options.stored
                && !self.exit.lets_an_error_through(findings)
            {
                let stale = staleness(path, &text, &self.files);
                findings.extend(stale.map(Finding::binding));
            }
            || text
        })
    }
}

/// The writer of the provider's resource, as far as the module under providers/ passes it on.
fn own_module(provider: Provider, writer: &Writer) -> Writer {
    let (holds, machine): (Holds, _) = match provider {
        Provider::Gke => (gke::resources::own_module_holds, "e2-standard-4"),
        Provider::Eks => (writer.holds, "m6i.xlarge"),
        _ => (writer.holds, "Standard_D4s_v5"),
    };
    Writer { holds, default_machine: Some(machine), ..*writer }
}

fn variables(
    pools: &[Pool],
    provider: Provider,
    module: &TfvarsModule,
    format: Format,
    writer: &Writer,
) -> Generated {
    match (module, provider) {
        (TfvarsModule::Variable(name), _) => {
            let syntax = if provider == Provider::Aks { aks::WRITTEN } else { format.0.syntax };
            writing::variables([(name.as_str(), taints_by_name(pools, syntax))])
        }
        (TfvarsModule::Community | TfvarsModule::Nebari, _) => (writer.pools)(pools),
        (TfvarsModule::Taintconv, Provider::Gke) => gke::resources::own_variables(pools),
        (TfvarsModule::Taintconv, Provider::Eks) => eks::resources::own_variables(pools),
        (TfvarsModule::Taintconv, _) => aks::resources::own_variables(pools),
    }
}

/// Line ends do not count, since Git may change them on checkout.
fn staleness(path: &Path, fresh: &str, files: &Files) -> Option<Finding> {
    let stale = |place: Span, message: String| {
        let help = "run the same command without --check, and commit the result";
        Some(Finding::new(Rule::StaleFile, &place, message).with_help(help))
    };
    let source = match files.open_regular(path, usize::MAX) {
        Ok(source) => source,
        Err(error) if error.fault == LoadFault::Missing => {
            return stale(Span::file_named(&error.name), format!("{} does not exist", error.name));
        }
        Err(error) => return Some(error.into()),
    };
    if source.text.lines().eq(fresh.lines()) {
        return None;
    }
    let pairs = source.text.split_inclusive('\n').zip(fresh.lines());
    let same = pairs.take_while(|(old, new)| old.trim_end_matches(['\r', '\n']) == *new);
    let start: usize = same.map(|(old, _)| old.len()).sum();
    let line = Span::new(&source, start..start + source.line_at(start).2.len());
    stale(
        line,
        format!("{} is not what the input gives; it differs from this line on", source.name),
    )
}
