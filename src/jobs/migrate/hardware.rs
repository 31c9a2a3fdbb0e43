//! What a pool's nodes run on, and which machines of another cloud come nearest to that.

use crate::base::findings::wording::count;
use crate::base::model::quantity::MEMORY;
use crate::base::model::{Pool, Provider, Quantity, Trait};
use crate::formats::platform::{self, ARCH, GpuModel, Machine};

/// A CPU costs about as much as this many MiB of memory.
const MIB_PER_CPU: u64 = 8192;
/// For a pool that names no machine type: 4 CPUs and 16 GiB.
const STAND_IN: &str = "m5.xlarge";

#[derive(Clone, Debug)]
pub(super) struct Hardware {
    pub machine: Machine,
    pub gpus: Option<Gpus>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Gpus {
    /// Under GKE's name for it, if the files or the catalogue tell.
    pub model: Option<String>,
    pub count: u32,
}

impl Gpus {
    fn facts(&self) -> Option<&'static GpuModel> {
        let model = self.model.as_deref()?;
        platform::facts(Provider::K8s).gpu_models.get(model.trim_end_matches("-vws"))
    }

    /// Such as `T4`.
    pub fn chip(&self) -> Option<&str> {
        self.facts().map(|model| model.chip.as_str()).or(self.model.as_deref())
    }

    pub fn memory(&self) -> u32 {
        self.facts().map_or(0, |model| model.memory)
    }
}

impl Hardware {
    /// The machine as a node of the pool, which may attach GPUs to it.
    pub fn of(machine: Machine, pool: &Pool) -> Self {
        let stated = &pool.machines.gpu;
        let gpus = if machine.gpus > 0 {
            let model = machine.gpu_model().map(str::to_owned).or(stated.model.clone());
            Some(Gpus { model, count: machine.gpus })
        } else {
            let attached = Gpus { model: stated.model.clone(), count: stated.count.unwrap_or(1) };
            (machine.cloud == Provider::Gke && pool.is(Trait::Gpu)).then_some(attached)
        };
        Self { machine, gpus }
    }

    /// For a pool that names no machine type. `allowed` are those that Karpenter may start for it.
    pub fn assumed(pool: &Pool, allowed: &[Machine]) -> Option<Self> {
        let usual = Machine::named(STAND_IN)?;
        let rank = |machine: &&Machine| {
            let is_small = machine.cpus < usual.cpus || machine.memory < usual.memory;
            let has_the_wrong_gpus = (machine.gpus > 0) != pool.is_for_gpus();
            (has_the_wrong_gpus, machine.arch != usual.arch, is_small, machine.gpus, cost(machine))
        };
        if let Some(machine) = allowed.iter().min_by_key(rank) {
            return Some(Self::of(machine.clone(), pool));
        }
        let is_arm = pool.is(Trait::Arm) || pool.label(ARCH) == Some("arm64");
        let arch = if is_arm { "arm64" } else { usual.arch };
        Some(Self::of(Machine { cloud: Provider::Gke, arch, ..usual }, pool))
    }

    pub fn gpu_count(&self) -> u32 {
        self.gpus.as_ref().map_or(0, |gpus| gpus.count)
    }

    pub fn chip(&self) -> Option<&str> {
        self.gpus.as_ref()?.chip()
    }

    /// Orders machines by their likely price.
    pub fn size(&self) -> (u32, u64) {
        (self.gpu_count(), cost(&self.machine))
    }

    pub fn covers(&self, other: &Self) -> bool {
        self.machine.cpus >= other.machine.cpus && self.machine.memory >= other.machine.memory
    }

    /// `8 CPUs, 32Gi, 1 T4`
    pub fn describe(&self) -> String {
        let memory = Quantity::mebibytes(self.machine.memory.into()).roughly(MEMORY);
        let mut text = format!("{}, {memory}", count(self.machine.cpus as usize, "CPU"));
        if let Some(gpus) = &self.gpus {
            text += &format!(", {} {}", gpus.count, gpus.chip().unwrap_or("GPU"));
        }
        text
    }

    /// The cloud's machines of the same kind, the smallest first, and of one size the preferred one.
    pub fn kin_on(&self, cloud: Provider) -> Vec<Self> {
        let mut all = if self.gpus.is_some() { with_gpus(cloud) } else { without_gpus(cloud) };
        all.retain(|other| other.machine.arch == self.machine.arch);
        if let Some(own) = &self.gpus {
            let is_amd = self.machine.gpu_maker == "amd";
            narrow(&mut all, |other| (other.machine.gpu_maker == "amd") == is_amd);
            narrow(&mut all, |other| other.chip() == own.chip());
            let memory = |other: &Self| other.gpus.as_ref().map_or(0, Gpus::memory);
            narrow(&mut all, |other| memory(other) >= own.memory());
            narrow(&mut all, |other| other.gpu_count() >= own.count);
            // Of other chips, the least that has as much memory.
            let least = all.iter().min_by_key(|other| (memory(other), other.size()));
            let chip = least.and_then(Self::chip).map(str::to_owned);
            all.retain(|other| other.chip() == chip.as_deref());
        }
        all.sort_by_key(Self::size);
        all
    }
}

/// Keeps those that pass the test, unless none does.
fn narrow(all: &mut Vec<Hardware>, test: impl Fn(&Hardware) -> bool) {
    if all.iter().any(&test) {
        all.retain(test);
    }
}

fn cost(machine: &Machine) -> u64 {
    u64::from(machine.cpus) * MIB_PER_CPU + u64::from(machine.memory)
}

fn families_of(cloud: Provider) -> &'static [platform::GpuFamily] {
    platform::facts(cloud).machines.as_ref().map_or(&[], |machines| &machines.gpus)
}

fn without_gpus(cloud: Provider) -> Vec<Hardware> {
    let mut all = Vec::new();
    for family in platform::facts(cloud).machines.iter().flat_map(|own| &own.families) {
        let members = Machine::all_of(cloud).filter(|machine| family.matches(&machine.name));
        all.extend(members.map(|machine| Hardware { machine, gpus: None }));
    }
    all.retain(|each| each.machine.cpus > 1);
    all
}

fn with_gpus(cloud: Provider) -> Vec<Hardware> {
    let mut all = Vec::new();
    for family in families_of(cloud).iter().filter(|family| !family.is_niche) {
        let is_of_it = |machine: &Machine| {
            family.pattern.matches(&machine.name) && !machine.name.ends_with("metal")
        };
        for machine in Machine::all_of(cloud).filter(is_of_it) {
            let attachable = family.attached.iter().filter(|(_, cpus)| machine.cpus <= *cpus);
            let counts = attachable.map(|(count, _)| *count).chain([machine.gpus]);
            all.extend(counts.filter(|count| *count > 0).map(|count| Hardware {
                machine: machine.clone(),
                gpus: Some(Gpus { model: Some(family.model.clone()), count }),
            }));
        }
    }
    all
}

/// A machine that the user has named. On GKE it gets the old GPUs, if they can be attached to it.
pub(super) fn as_named(machine: Machine, pool: &Pool, old: Option<&Hardware>) -> Hardware {
    let own = Hardware::of(machine, &Pool::default());
    let wanted = match old {
        Some(old) => old.gpus.clone(),
        // The catalogue lacks the old machine, whose name still tells that it has some.
        None => pool.is(Trait::Gpu).then(|| Gpus {
            model: pool.machines.gpu.model.clone(),
            count: pool.machines.gpu.count.unwrap_or(1),
        }),
    };
    let Some(wanted) = wanted.filter(|_| own.gpus.is_none()) else { return own };
    let can_be_attached = |family: &&platform::GpuFamily| {
        !family.attached.is_empty() && family.pattern.matches(&own.machine.name)
    };
    let attachable = families_of(own.machine.cloud).iter().filter(can_be_attached);
    let family = attachable.min_by_key(|family| Some(&family.model) != wanted.model.as_ref());
    let gpus = family.and_then(|family| {
        let mut counts = family.attached.iter();
        let (count, _) =
            counts.find(|(count, cpus)| *count >= wanted.count && own.machine.cpus <= *cpus)?;
        Some(Gpus { model: Some(family.model.clone()), count: *count })
    });
    Hardware { gpus, ..own }
}
