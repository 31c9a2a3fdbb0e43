//! `--machine OLD=NEW` and `--match-machines`

use super::ConvertOptions;

use std::collections::BTreeSet;

use crate::base::model::{Pool, Provider, Quantity, Trait};
use indexmap::IndexSet;

use crate::base::findings::wording::{count, quote, quoted_list};
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::model::quantity::MEMORY;
use crate::base::model::syntax::matches_glob;
use crate::formats::platform;
use crate::formats::platform::Machine;
use crate::languages::write::shell_word;

/// A pool that names no machine type has the empty one, which `*` matches.
fn types_of(pool: &Pool) -> Vec<&str> {
    let types: Vec<&str> = pool.machines.types.iter().map(String::as_str).collect();
    if types.is_empty() { vec![""] } else { types }
}

/// The pool's machine types, if the options change them.
pub(super) fn chosen(
    pool: &Pool,
    target: Option<Provider>,
    options: &ConvertOptions,
) -> Option<Vec<String>> {
    let matched = || {
        let found = matches(pool, target, options)
            .into_iter()
            .filter_map(|(_, found)| Some(found?.name.into_owned()));
        Some(Vec::from_iter(found.collect::<IndexSet<_>>())).filter(|types| !types.is_empty())
    };
    replaced(pool, &options.machines).or_else(matched)
}

/// Each machine type that `--match-machines` must replace, with the one that it finds.
fn matches<'a>(
    pool: &'a Pool,
    target: Option<Provider>,
    options: &ConvertOptions,
) -> Vec<(&'a str, Option<Machine>)> {
    let needs_a_match = |target: &Provider| {
        options.match_machines
            && platform::machines_for(pool, *target).is_empty()
            && replaced(pool, &options.machines).is_none()
    };
    let Some(target) = target.filter(needs_a_match) else { return Vec::new() };
    pool.machines.types.iter().map(|name| (name.as_str(), nearest(name, pool, target))).collect()
}

fn nearest(name: &str, pool: &Pool, target: Provider) -> Option<Machine> {
    let (source, current) =
        (Machine::named(name)?, platform::facts(target).machines.as_ref()?.current.as_ref()?);
    let attached = pool.machines.gpu.count.unwrap_or(1)
        * u32::from(pool.is(Trait::Gpu) && source.cloud == Provider::Gke);
    let gpus = if source.gpus > 0 { source.gpus } else { attached };
    let serves = |machine: &Machine| {
        let has_its_gpus = machine.gpus >= gpus
            && (machine.gpus > 0) == (gpus > 0)
            && machine.gpu_resource() == source.gpu_resource();
        machine.arch == source.arch
            && machine.cpus >= source.cpus
            && machine.memory >= source.memory
            && has_its_gpus
            && current.matches(&machine.name)
    };
    Machine::all_of(target)
        .filter(serves)
        .min_by_key(|machine| (machine.gpus, machine.cpus, machine.memory))
}

/// A note for each choice of `--match-machines`, and a warning where it has none.
pub(super) fn choices(
    pool: &Pool,
    target: Option<Provider>,
    options: &ConvertOptions,
) -> Vec<Finding> {
    let tell = |(old, found): (&str, Option<Machine>)| match found {
        Some(new) => {
            let gpus = if new.gpus > 0 {
                format!(", {}", count(new.gpus as usize, "GPU"))
            } else {
                String::new()
            };
            let memory = Quantity::mebibytes(new.memory.into()).roughly(MEMORY);
            Finding::unplaced(
                Rule::Assumed,
                format!(
                    "{}: {} becomes {} ({}, {memory}{gpus})",
                    pool.title(),
                    quote(old),
                    quote(&new.name),
                    count(new.cpus as usize, "CPU")
                ),
            )
        }
        None => {
            let why = if Machine::named(old).is_some() {
                "the target has no current machine as large as"
            } else {
                "the catalogue does not have"
            };
            let finding = Finding::new(
                Rule::LeftOut,
                &pool.span,
                format!("{}: {why} {}", pool.title(), quote(old)),
            );
            finding
                .with_help(format!(
                    "name one with --machine {}",
                    shell_word(&format!("{old}=TYPE"))
                ))
                .with_severity(Severity::Warning)
        }
    };
    let mut findings = Vec::new();
    for (old, found) in matches(pool, target, options) {
        let on_gpus = found.as_ref().and_then(|new| other_gpus(pool, old, new));
        findings.push(tell((old, found)));
        findings.extend(on_gpus);
    }
    findings
}

/// A match goes by the number of GPUs, whatever their model.
fn other_gpus(pool: &Pool, old: &str, new: &Machine) -> Option<Finding> {
    let was = Machine::named(old)?.gpu_model().or(pool.machines.gpu.model.as_deref())?;
    let is = new.gpu_model().filter(|is| *is != was)?;
    let message = format!("{}: its GPUs change from {} to {}", pool.title(), quote(was), quote(is));
    let help = format!(
        "name a machine with --machine {}; `taintconv migrate` keeps the model where the target has it",
        shell_word(&format!("{old}=TYPE"))
    );
    Some(Finding::unplaced(Rule::Assumed, message).with_help(help))
}

/// The types after the last replacement that matches each, if any matches.
fn replaced(pool: &Pool, replacements: &[(String, String)]) -> Option<Vec<String>> {
    let new = |machine: &str| replacements.iter().rfind(|(old, _)| matches_glob(old, machine));
    let types = types_of(pool);
    types.iter().find_map(|machine| new(machine))?;
    let all: IndexSet<&str> =
        types.iter().map(|machine| new(machine).map_or(*machine, |(_, new)| new)).collect();
    Some(all.into_iter().map(str::to_owned).collect())
}

/// An error for each replacement that would do nothing, or give the target a foreign type.
pub(crate) fn faults(
    pools: &[Pool],
    replacements: &[(String, String)],
    target: Option<Provider>,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (old, new) in replacements {
        let types: BTreeSet<&str> = pools.iter().flat_map(types_of).collect();
        if !types.iter().any(|machine| matches_glob(old, machine)) {
            let message =
                format!("--machine names {}, and no pool has such a machine type", quote(old));
            let help = match quoted_list(types.iter().filter(|machine| !machine.is_empty())) {
                named if named.is_empty() => {
                    "no pool names a type; `*` matches such pools".to_owned()
                }
                named => format!("the types are {named}"),
            };
            findings.push(Finding::unplaced(Rule::NothingFound, message).with_help(help));
        }
        if let Some(facts) = target.map(platform::facts)
            && facts.machines.as_ref().is_some_and(|machines| !machines.pattern.matches(new))
        {
            let message = format!("{} has no machine type {}", facts.title, quote(new));
            findings.push(
                Finding::unplaced(Rule::LossyConversion, message)
                    .with_help("give --machine one of the target's types"),
            );
        }
    }
    findings
}
