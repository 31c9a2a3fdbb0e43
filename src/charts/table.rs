//! For each chart, its pods and the values paths that place them. Reading a release and emitting for one both use it.

use std::sync::{LazyLock, OnceLock};

use crate::model::{Role, Version};
use crate::read::yaml;
use crate::source::{Origin, Source, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Chart {
    JupyterHub,
    DaskGateway,
    BinderHub,
    BinderHubService,
}

/// Paths are dotted and relative to the chart. An empty one stands for a setting that the pod lacks.
#[derive(Clone, Copy)]
pub(crate) struct PodRow {
    pub name: &'static str,
    pub kind: &'static str,
    pub role: Role,
    pub exists: fn(&Value) -> bool,
    /// Concatenated in this order, which runs from the most widely shared to the pod's own.
    pub lists: &'static [Setting],
    /// It has the two `hub.jupyter.org` user tolerations whatever the values say.
    pub fixed_user_tolerations: bool,
    /// The first that is not empty counts.
    pub selectors: &'static [Setting],
    pub affinity: Affinity,
    /// A map that is pasted at the end of the pod spec, and so replaces fields.
    pub extra_spec: Setting,
    pub serves: Option<&'static str>,
}

/// A path, and the chart version that brought it.
#[derive(Clone, Copy)]
pub(crate) struct Setting(pub &'static str, pub Version);

#[derive(Clone, Copy)]
pub(crate) enum Affinity {
    None,
    /// By `scheduling.corePods.nodeAffinity.matchNodePurpose`.
    CorePurpose,
    /// By the same under `userPods`, and `singleuser.extraNodeAffinity.required`.
    UserPurpose,
    At(&'static str),
}

pub(crate) const USER_POD: &str = "singleuser";
pub(crate) const BUILD_POD: &str = "build";
pub(super) const CORE_LIST: Setting = Setting("scheduling.corePods.tolerations", V1_0);
pub(super) const USER_LIST: Setting = Setting("scheduling.userPods.tolerations", V1_0);
pub(super) const CORE_PURPOSE: &str = "scheduling.corePods.nodeAffinity.matchNodePurpose";
pub(super) const USER_PURPOSE: &str = "scheduling.userPods.nodeAffinity.matchNodePurpose";
pub(super) const USER_TERMS: &str = "singleuser.extraNodeAffinity.required";

const ANY: Version = Version(0, 0, 0);
const V0_10: Version = Version(0, 10, 0);
const V1_0: Version = Version(1, 0, 0);
const V1_1: Version = Version(1, 1, 0);
/// Both proxy pods shared it until 0.10.0. No other setting has been removed.
const OLD_PROXY_SELECTOR: Setting = Setting("proxy.nodeSelector", ANY);
const EXTRA_LIST: Setting = Setting("singleuser.extraTolerations", ANY);

const fn always(path: &'static str) -> Setting {
    Setting(path, ANY)
}

fn is_on(values: &Value, path: &str) -> bool {
    values.at(path).is_some_and(|flag| flag.is_true() || flag.as_str().is_some_and(|text| !text.is_empty()))
}

fn has_replicas(values: &Value, path: &str) -> bool {
    values.at(path).and_then(Value::scalar_text).as_deref() != Some("0")
}

const SERVICE: PodRow = PodRow {
    name: "",
    kind: "Deployment",
    role: Role::Core,
    exists: |_| true,
    lists: &[],
    fixed_user_tolerations: false,
    selectors: &[],
    affinity: Affinity::None,
    extra_spec: always(""),
    serves: None,
};

/// A core Deployment of the jupyterhub chart, whose settings all stand under one path.
macro_rules! hub_service {
    ($name:literal, $at:literal, $selectors:expr, $exists:expr) => {
        PodRow {
            name: $name,
            exists: $exists,
            lists: &[CORE_LIST, Setting(concat!($at, ".tolerations"), V0_10)],
            selectors: $selectors,
            affinity: Affinity::CorePurpose,
            extra_spec: Setting(concat!($at, ".extraPodSpec"), V1_1),
            ..SERVICE
        }
    };
}

/// A pod with the three plain fields under one path, which ends in a dot unless it is empty.
macro_rules! plain_pod {
    ($name:literal, $at:literal) => {
        PodRow {
            name: $name,
            lists: &[always(concat!($at, "tolerations"))],
            selectors: &[always(concat!($at, "nodeSelector"))],
            affinity: Affinity::At(concat!($at, "affinity")),
            ..SERVICE
        }
    };
}

const USER: PodRow = PodRow {
    name: USER_POD,
    kind: "Pod",
    role: Role::User,
    lists: &[USER_LIST, EXTRA_LIST],
    selectors: &[always("singleuser.nodeSelector")],
    affinity: Affinity::UserPurpose,
    ..SERVICE
};

const PULLER: PodRow = PodRow {
    kind: "DaemonSet",
    lists: &[USER_LIST, EXTRA_LIST, Setting("prePuller.extraTolerations", Version(0, 10, 3))],
    serves: Some(USER_POD),
    ..USER
};

const JUPYTERHUB: &[PodRow] = &[
    hub_service!("hub", "hub", &[always("hub.nodeSelector")], |_| true),
    hub_service!("proxy", "proxy.chp", &[Setting("proxy.chp.nodeSelector", V0_10), OLD_PROXY_SELECTOR], |_| true),
    hub_service!(
        "autohttps",
        "proxy.traefik",
        &[Setting("proxy.traefik.nodeSelector", V0_10), OLD_PROXY_SELECTOR],
        |values| {
            is_on(values, "proxy.https.enabled")
                && values.at("proxy.https.hosts").is_some_and(|hosts| !hosts.is_empty())
                && values.str_at("proxy.https.type") == Some("letsencrypt")
        }
    ),
    hub_service!(
        "user-scheduler",
        "scheduling.userScheduler",
        &[always("scheduling.userScheduler.nodeSelector")],
        |values| {
            is_on(values, "scheduling.userScheduler.enabled")
                && has_replicas(values, "scheduling.userScheduler.replicas")
        }
    ),
    PodRow {
        name: "hook-image-awaiter",
        kind: "Job",
        exists: |values| is_on(values, "prePuller.hook.enabled"),
        lists: &[CORE_LIST, Setting("prePuller.hook.tolerations", V0_10)],
        selectors: &[Setting("prePuller.hook.nodeSelector", V0_10)],
        ..SERVICE
    },
    USER,
    PodRow {
        name: "user-placeholder",
        kind: "StatefulSet",
        exists: |values| {
            is_on(values, "scheduling.userPlaceholder.enabled")
                && has_replicas(values, "scheduling.userPlaceholder.replicas")
        },
        extra_spec: Setting("scheduling.userPlaceholder.extraPodSpec", Version(4, 1, 0)),
        serves: Some(USER_POD),
        ..USER
    },
    PodRow { name: "hook-image-puller", exists: |values| is_on(values, "prePuller.hook.enabled"), ..PULLER },
    PodRow {
        name: "continuous-image-puller",
        exists: |values| is_on(values, "prePuller.continuous.enabled"),
        ..PULLER
    },
];

const DASK_GATEWAY: &[PodRow] = &[
    PodRow { exists: |values| has_replicas(values, "gateway.replicas"), ..plain_pod!("dask-api", "gateway.") },
    PodRow { exists: |values| is_on(values, "controller.enabled"), ..plain_pod!("dask-controller", "controller.") },
    PodRow { exists: |values| has_replicas(values, "traefik.replicas"), ..plain_pod!("dask-traefik", "traefik.") },
    PodRow {
        kind: "Pod",
        role: Role::DaskScheduler,
        ..plain_pod!("dask-scheduler", "gateway.backend.scheduler.extraPodConfig.")
    },
    PodRow {
        kind: "Pod",
        role: Role::DaskWorker,
        ..plain_pod!("dask-worker", "gateway.backend.worker.extraPodConfig.")
    },
];

const BUILDER: PodRow = PodRow {
    kind: "DaemonSet",
    role: Role::User,
    lists: &[always("tolerations")],
    fixed_user_tolerations: true,
    selectors: &[always("config.BinderHub.build_node_selector")],
    serves: Some(BUILD_POD),
    ..SERVICE
};

const BUILD: PodRow = PodRow {
    name: BUILD_POD,
    kind: "Pod",
    lists: &[],
    selectors: &[
        always("config.BinderHub.build_node_selector"),
        always("config.KubernetesBuildExecutor.node_selector"),
    ],
    serves: None,
    ..BUILDER
};

const BINDERHUB: &[PodRow] = &[
    PodRow {
        exists: |values| has_replicas(values, "replicas"),
        affinity: Affinity::None,
        extra_spec: always("extraPodSpec"),
        ..plain_pod!("binder", "")
    },
    BUILD,
    PodRow { name: "dind", exists: |values| values.str_at("imageBuilderType") == Some("dind"), ..BUILDER },
    PodRow { name: "pink", exists: |values| values.str_at("imageBuilderType") == Some("pink"), ..BUILDER },
    PodRow { name: "image-cleaner", exists: |values| is_on(values, "imageCleaner.enabled"), ..BUILDER },
];

const BINDERHUB_SERVICE: &[PodRow] = &[
    PodRow { exists: |values| has_replicas(values, "replicas"), ..plain_pod!("binder", "") },
    BUILD,
    PodRow { kind: "DaemonSet", role: Role::User, serves: Some(BUILD_POD), ..plain_pod!("docker-api", "dockerApi.") },
];

impl Chart {
    pub const ALL: [Self; 4] = [Self::JupyterHub, Self::DaskGateway, Self::BinderHubService, Self::BinderHub];

    pub fn name(self) -> &'static str {
        match self {
            Self::JupyterHub => "jupyterhub",
            Self::DaskGateway => "dask-gateway",
            Self::BinderHub => "binderhub",
            Self::BinderHubService => "binderhub-service",
        }
    }

    pub fn pods(self) -> &'static [PodRow] {
        match self {
            Self::JupyterHub => JUPYTERHUB,
            Self::DaskGateway => DASK_GATEWAY,
            Self::BinderHub => BINDERHUB,
            Self::BinderHubService => BINDERHUB_SERVICE,
        }
    }

    /// The oldest version that the table describes.
    pub fn oldest(self) -> Version {
        match self {
            Self::JupyterHub | Self::DaskGateway => Version(0, 9, 0),
            Self::BinderHub | Self::BinderHubService => ANY,
        }
    }

    /// The newest version that the table was checked against.
    pub fn latest(self) -> Version {
        match self {
            Self::JupyterHub => Version(4, 4, 0),
            Self::DaskGateway => Version(2026, 3, 0),
            Self::BinderHub => V1_0,
            Self::BinderHubService => Version(0, 1, 0),
        }
    }

    pub fn defaults(self) -> &'static Value {
        static LOADED: [OnceLock<Value>; Chart::ALL.len()] = [const { OnceLock::new() }; Chart::ALL.len()];
        LOADED[self as usize].get_or_init(|| {
            let text = match self {
                Self::JupyterHub => include_str!("defaults/jupyterhub.yaml"),
                Self::DaskGateway => include_str!("defaults/dask-gateway.yaml"),
                Self::BinderHub => include_str!("defaults/binderhub.yaml"),
                Self::BinderHubService => "replicas: 1",
            };
            let source = Source::new(format!("the defaults of {}", self.name()), Origin::Builtin, text);
            yaml::parse(&source).expect("a chart's defaults are YAML").documents.remove(0)
        })
    }
}

/// The two tolerations that the charts give user pods.
pub(crate) fn user_defaults() -> &'static [Value] {
    static LIST: LazyLock<&[Value]> = LazyLock::new(|| Chart::JupyterHub.defaults().items_at(USER_LIST.0));
    &LIST
}

impl Setting {
    pub fn is_in(self, version: Version) -> bool {
        !self.0.is_empty() && version >= self.1 && !self.is_gone_in(version)
    }

    pub fn is_gone_in(self, version: Version) -> bool {
        self.0 == OLD_PROXY_SELECTOR.0 && version >= V0_10
    }
}
