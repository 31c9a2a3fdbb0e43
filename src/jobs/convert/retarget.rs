//! Makes of a pool the one that the written text will create.

use super::ConvertOptions;
use super::machines;
use crate::base::model::{Giver, Gpu, Node, Pool, Provider, Record, Trait};
use crate::formats::platform;
use crate::formats::platform::ARCH;
use crate::formats::{Makes, Part, Writer};

/// The pool on the target platform, with only the parts that the writer holds, and with what the
/// platform adds to those.
pub(super) fn retarget(
    source: &Pool,
    target: Option<Provider>,
    writer: &Writer,
    options: &ConvertOptions,
) -> Pool {
    let holds = |part| (writer.holds)(part, target);
    let mut pool = source.clone();
    pool.provider = target.or(source.provider);
    pool.record = Record::Config;
    pool.nodes.clear();
    pool.taints.remove(Giver::Platform, |_| true);
    pool.labels.remove_implied();

    let replaced = machines::chosen(source, target, options);
    let is_same_hardware = replaced.is_none() && pool.provider == source.provider;
    pool.machines.types = machine_types(source, replaced, target);
    pool.machines.types.truncate(if holds(Part::MixedMachines) {
        usize::MAX
    } else {
        usize::from(holds(Part::Machine))
    });
    pool.machines.types_gap = None;
    pool.machines.allocatable.extend(Node::most_allocatable(&source.nodes));
    pool.machines.allocatable.retain(|_, amount| is_same_hardware && amount.0 > 0);
    if !holds(Part::Accelerator) {
        pool.machines.gpu = Gpu::default();
    }
    if !holds(Part::StartupTaints) {
        pool.taints.remove(Giver::Startup, |_| true);
    }
    if !holds(Part::Requirements) {
        (pool.machines.requirements, pool.machines.class) = (Vec::new(), None);
    }

    pool.traits.retain(|property| Part::of_trait(property).is_some_and(holds));
    // Each of the two kinds of cheap capacity stands in for the other.
    let lost_its_kind = source.is_spot() && !pool.is_spot();
    pool.set(Trait::Spot, lost_its_kind && holds(Part::Spot));
    pool.set(Trait::Preemptible, lost_its_kind && !holds(Part::Spot) && holds(Part::Preemptible));
    if !pool.machines.types.is_empty() {
        // The machine types tell it.
        pool.traits.retain(|property| property != Trait::Arm);
    }
    let chooses_gpus = pool.is(Trait::Karpenter) && is_same_hardware;
    let states_gpus = pool.machines.gpu.model.is_some() || chooses_gpus || target.is_none();
    pool.set(Trait::Gpu, source.is(Trait::Gpu) && states_gpus);
    // On EKS the AMI type tells the hardware, where a launch template names the machine.
    if is_same_hardware && target == Some(Provider::Eks) && source.machines.types_gap.is_some() {
        [Trait::Arm, Trait::Gpu].into_iter().for_each(|kind| pool.set(kind, source.is(kind)));
    }
    if holds(Part::Architecture)
        && pool.machines.types.is_empty()
        && let Some(arch) = source.label(ARCH)
    {
        pool.labels.imply_value(ARCH, arch);
    }
    let joins_by_itself = writer.makes == Makes::Nodes
        || (writer.makes == Makes::Settings && source.is(Trait::SelfManaged));
    pool.set(Trait::SelfManaged, joins_by_itself);
    if writer.makes != Makes::Settings {
        platform::add_implied(&mut pool);
    }
    pool
}

/// Those that the target has. One that the user has named for it always counts.
fn machine_types(
    source: &Pool,
    replaced: Option<Vec<String>>,
    target: Option<Provider>,
) -> Vec<String> {
    let own = match target {
        Some(target) => platform::machines_for(source, target),
        None => source.machines.types.iter().map(String::as_str).collect(),
    };
    let mut types = replaced.unwrap_or_else(|| source.machines.types.clone());
    types.retain(|machine| {
        own.contains(&machine.as_str()) || !source.machines.types.contains(machine)
    });
    types
}
