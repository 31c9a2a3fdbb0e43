//! Which of the settings beside the pools hold for a pool. Where the files leave a choice, each
//! answer lists all that may.

use crate::base::model::{
    GpuSharing, Kubelet, NodeConfig, NodeSetting, Pool, Provider, Setting, Trait,
};
use crate::helm::Release;
use crate::intake::inventory::Inventory;

/// The label by which a node picks a config of NVIDIA's device plugin.
const GPU_CONFIG: &str = "nvidia.com/device-plugin.config";

/// Each choice costs a pass over a pool's machines. Past so many, none counts as sure.
const MOST_CHOICES: usize = 16;

/// Those that may hold for one pool.
pub(super) struct PoolSettings {
    pub kubelets: Vec<Kubelet>,
    /// `None` is whole GPUs.
    pub sharings: Vec<Option<GpuSharing>>,
    /// `None` is Karpenter's default.
    pub memory_overheads: Vec<Option<f64>>,
    /// Whether the VPC CNI's prefix delegation is on, if the files tell.
    pub has_prefixes: Option<bool>,
}

#[derive(Clone, Default)]
pub(in crate::jobs::check) struct NodeSettings(Vec<NodeSetting>);

impl NodeSettings {
    pub fn of<'a>(inventory: &Inventory, releases: impl Iterator<Item = &'a Release>) -> Self {
        let of_releases =
            releases.flat_map(|release| release.node_settings(inventory.files.budget()));
        Self(inventory.companions.node_settings.iter().cloned().chain(of_releases).collect())
    }

    pub fn all(&self) -> impl Iterator<Item = &Setting> {
        self.0.iter().map(|each| &each.setting)
    }

    pub(super) fn for_pool(&self, pool: &Pool) -> PoolSettings {
        let own = &pool.machines;
        let configs = if pool.is(Trait::Karpenter) {
            self.classes_of(pool)
        } else {
            vec![NodeConfig { kubelet: own.kubelet.clone(), gpu_sharing: own.gpu_sharing }]
        };
        let mut sharings = Vec::from_iter(configs.iter().map(|config| config.gpu_sharing));
        if sharings.contains(&None) {
            sharings.retain(Option::is_some);
            sharings.extend(self.sharings_by_the_plugin(pool));
        }
        let prefixes = self.choices(None, |setting| match setting {
            Setting::PrefixDelegation(is_on) => Some(*is_on),
            _ => None,
        });
        PoolSettings {
            kubelets: configs.into_iter().map(|config| config.kubelet).collect(),
            sharings,
            memory_overheads: self.choices(None, |setting| match setting {
                Setting::MemoryOverhead(share) => Some(Some(*share)),
                _ => None,
            }),
            has_prefixes: if let [only] = prefixes[..] { only } else { None },
        }
    }

    /// What `pick` gives for each setting. `otherwise` is among them unless one of those is sure.
    fn choices<'a, T: PartialEq>(
        &'a self,
        otherwise: T,
        pick: impl Fn(&'a Setting) -> Option<T>,
    ) -> Vec<T> {
        let (mut choices, mut is_sure) = (Vec::new(), false);
        for (each, choice) in self.0.iter().filter_map(|each| Some((each, pick(&each.setting)?))) {
            is_sure |= each.is_sure();
            if choices.len() < MOST_CHOICES && !choices.contains(&choice) {
                choices.push(choice);
            }
        }
        if (!is_sure || choices.len() == MOST_CHOICES) && !choices.contains(&otherwise) {
            choices.push(otherwise);
        }
        choices
    }

    fn classes_of(&self, pool: &Pool) -> Vec<NodeConfig> {
        let mut out_of_sight = NodeConfig::default();
        out_of_sight.kubelet.is_customized = true;
        let wanted = pool.machines.class.as_ref();
        let mut configs = self.choices(out_of_sight.clone(), |setting| match (setting, wanted) {
            (Setting::NodeClass { kind, name: Some(name), nodes }, Some(wanted)) => {
                (*kind == wanted.kind && *name == wanted.name).then(|| nodes.clone())
            }
            // Where either name is unknown, the class may be the pool's.
            (Setting::NodeClass { nodes, .. }, _) => Some(nodes.clone()),
            _ => None,
        });
        if wanted.is_none() && !configs.contains(&out_of_sight) {
            configs.push(out_of_sight);
        }
        let own = &pool.machines.kubelet;
        for NodeConfig { kubelet, .. } in &mut configs {
            let is_customized = kubelet.is_customized || own.is_customized;
            let stated = if own.has_settings() { own } else { &*kubelet };
            *kubelet = Kubelet { is_customized, ..stated.clone() };
        }
        configs
    }

    fn sharings_by_the_plugin(&self, pool: &Pool) -> Vec<Option<GpuSharing>> {
        let mut sharings = Vec::new();
        for chosen in self.gpu_configs_of(pool) {
            // A config in a file of its own gets its name when it is installed.
            let is_it = |name: &str| name.is_empty() || chosen.is_none_or(|chosen| chosen == name);
            sharings.extend(self.choices(None, |setting| match setting {
                Setting::GpuConfig { name, sharing } if is_it(name) => Some(Some(*sharing)),
                _ => None,
            }));
            // GKE runs a plugin of its own, unless it is told not to.
            if chosen.is_none() || pool.provider == Some(Provider::Gke) {
                sharings.push(None);
            }
        }
        sharings
    }

    /// The names of the configs that the pool's nodes may use. `None` is any, or none at all.
    fn gpu_configs_of<'a>(&'a self, pool: &'a Pool) -> Vec<Option<&'a str>> {
        match pool.labels.get(GPU_CONFIG) {
            Some(label) => vec![label.single()],
            None if !pool.is_resolved() => vec![None],
            None => self.choices(None, |setting| match setting {
                Setting::DefaultGpuConfig(name) => Some(Some(name.as_str())),
                _ => None,
            }),
        }
    }

    /// Whether something beside the pools may give one of them an autoscaler tag for the resource.
    pub fn may_tag(&self, resource: &str) -> bool {
        self.0.iter().any(|each| {
            matches!(&each.setting, Setting::ResourceTag(name) if name.as_deref().is_none_or(|name| name == resource))
        })
    }
}
