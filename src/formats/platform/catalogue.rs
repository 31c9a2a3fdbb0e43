//! The machine types in providers/NAME/machines.tsv. They are searched as text, so that a run
//! pays only for those that it looks up.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::{ARCH, INSTANCE_TYPE, facts};
use crate::base::model::Provider;

/// Each is sorted by name, without regard to case.
const TABLES: [(Provider, &str); 3] = [
    (Provider::Gke, include_str!("../../../providers/gke/machines.tsv")),
    (Provider::Eks, include_str!("../../../providers/eks/machines.tsv")),
    (Provider::Aks, include_str!("../../../providers/aks/machines.tsv")),
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Machine {
    pub name: Cow<'static, str>,
    pub cloud: Provider,
    pub cpus: u32,
    /// In MiB.
    pub memory: u32,
    pub arch: &'static str,
    pub gpus: u32,
    /// `nvidia` or `amd`, if it has any.
    pub gpu_maker: &'static str,
    /// On EC2, as many as its network interfaces have addresses for.
    pub pods: Option<u32>,
}

impl Machine {
    pub fn named(name: &str) -> Option<Self> {
        let listed =
            TABLES.iter().find_map(|(cloud, table)| Self::from_row(*cloud, find_row(table, name)?));
        listed.or_else(|| Self::custom(name))
    }

    pub fn all_of(cloud: Provider) -> impl Iterator<Item = Self> {
        let rows = TABLES
            .iter()
            .filter(move |(own, _)| *own == cloud)
            .flat_map(|(_, table)| table.lines());
        rows.filter_map(move |row| Self::from_row(cloud, row))
    }

    fn from_row(cloud: Provider, row: &'static str) -> Option<Self> {
        let mut cells = row.trim_end().split('\t');
        let [name, cpus, memory, arch, gpus, gpu_maker, pods] =
            std::array::from_fn(|_| cells.next().unwrap_or_default());
        Some(Self {
            name: name.into(),
            cloud,
            cpus: cpus.parse().ok()?,
            memory: memory.parse().ok()?,
            arch,
            gpus: gpus.parse().ok()?,
            gpu_maker,
            pods: pods.parse().ok(),
        })
    }

    /// Compute Engine's `[FAMILY-]custom-CPUS-MIB[-ext]`. Arm and GPUs are as in the family.
    fn custom(name: &str) -> Option<Self> {
        let (family, shape) = name.trim_end_matches("-ext").split_once("custom-")?;
        let (cpus, memory) = shape.split_once('-')?;
        let like = Self::named(&format!(
            "{}standard-{}",
            if family.is_empty() { "n1-" } else { family },
            if family == "g2-" { cpus } else { "4" }
        ))?;
        Some(Self {
            name: name.to_owned().into(),
            cpus: cpus.parse().ok()?,
            memory: memory.parse().ok()?,
            ..like
        })
    }

    /// The resource that its GPUs are offered as.
    pub fn gpu_resource(&self) -> &'static str {
        if self.gpu_maker == "amd" { "amd.com/gpu" } else { "nvidia.com/gpu" }
    }

    /// The model of the GPUs that come with it, under GKE's name.
    pub fn gpu_model(&self) -> Option<&'static str> {
        let mut families = facts(self.cloud).machines.as_ref()?.gpus.iter();
        let family = families.find(|family| self.gpus > 0 && family.pattern.matches(&self.name))?;
        Some(&family.model)
    }

    /// The value of a label that tells of the hardware, if the catalogue knows that label. The
    /// inner `None` is a node without it.
    pub fn label(&self, key: &str) -> Option<Option<Cow<'_, str>>> {
        let number = |number: u32| Some(number.to_string().into());
        let with_gpus = |value| Some(value).filter(|_| self.gpus > 0).flatten();
        let (family, size) = self.name.split_once('.').unwrap_or_default();
        let digit = |c: char| c.is_ascii_digit();
        let own = key
            .strip_prefix("karpenter.k8s.aws/")
            .or(key.strip_prefix("eks.amazonaws.com/"))
            .or(key.strip_prefix("karpenter.azure.com/"));
        Some(match own.unwrap_or(key) {
            INSTANCE_TYPE | "beta.kubernetes.io/instance-type" | "sku-name" => {
                Some(self.name.as_ref().into())
            }
            ARCH | "beta.kubernetes.io/arch" => Some(self.arch.into()),
            _ if own.is_none() => return None,
            "instance-cpu" | "sku-cpu" => number(self.cpus),
            "instance-memory" | "sku-memory" => number(self.memory),
            "instance-gpu-count" => with_gpus(number(self.gpus)),
            "sku-gpu-count" => number(self.gpus),
            "instance-gpu-manufacturer" | "sku-gpu-manufacturer" => {
                with_gpus(Some(self.gpu_maker.into()))
            }
            "instance-family" => Some(family.into()),
            "instance-size" => Some(size.into()),
            "instance-category" => {
                family.split(|c: char| !c.is_ascii_lowercase()).next().map(Into::into)
            }
            "instance-generation" => {
                family.split(|c| !digit(c)).find(|digits| !digits.is_empty()).map(Into::into)
            }
            "sku-family" => self.name.get("Standard_".len()..="Standard_".len()).map(Into::into),
            _ => return None,
        })
    }
}

/// A binary search over the lines.
fn find_row(mut table: &'static str, name: &str) -> Option<&'static str> {
    let lowercase =
        |text: &str| text.bytes().map(|byte| byte.to_ascii_lowercase()).collect::<Vec<_>>();
    let wanted = lowercase(name);
    while !table.is_empty() {
        let start = table[..table.len() / 2].rfind('\n').map_or(0, |end| end + 1);
        let row = table[start..].split_inclusive('\n').next()?;
        table = match wanted.cmp(&lowercase(row.split('\t').next()?)) {
            Ordering::Equal => return Some(row),
            Ordering::Less => &table[..start],
            Ordering::Greater => &table[start + row.len()..],
        };
    }
    None
}

#[cfg(test)]
mod tests {
    use super::{Machine, TABLES};

    #[test]
    fn every_row_is_sound_and_is_found_by_its_name() {
        for (cloud, table) in TABLES {
            assert_eq!(Machine::all_of(cloud).count(), table.lines().count());
            for machine in Machine::all_of(cloud) {
                assert_eq!(
                    Machine::named(&machine.name.to_uppercase()).map(|found| found.name),
                    Some(machine.name)
                );
                assert!(["amd64", "arm64"].contains(&machine.arch) && machine.cpus > 0);
            }
        }
    }

    #[test]
    fn a_custom_type_has_its_size_in_its_name() {
        let shape =
            |name| Machine::named(name).map(|machine| (machine.cpus, machine.memory, machine.gpus));
        assert_eq!(shape("custom-6-23040"), Some((6, 23040, 0)));
        assert_eq!(shape("n2-custom-2-32768-ext"), Some((2, 32768, 0)));
        assert_eq!(shape("g2-custom-24-110592"), Some((24, 110592, 2)));
        assert_eq!(shape("zz-custom-2-4096"), None);
    }
}
