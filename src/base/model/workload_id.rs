//! What a workload is called, and what kind it is.

use std::fmt;

use serde::Deserialize;

/// `hub`, or for one variant of a pod, `singleuser[gpu,size=large]`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct WorkloadId {
    shown: String,
    base_length: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum WorkloadKind {
    #[default]
    Pod,
    PodTemplate,
    CronJob,
    Deployment,
    StatefulSet,
    DaemonSet,
    ReplicaSet,
    ReplicationController,
    Job,
}

impl WorkloadId {
    pub fn new(name: &str) -> Self {
        Self { shown: name.to_owned(), base_length: name.len() }
    }

    /// Adds the profile or the choice that sets this variant apart.
    pub fn narrow(&mut self, label: &str) {
        if self.is_variant() {
            self.shown.pop();
            self.shown.push(',');
        } else {
            self.shown.push('[');
        }
        self.shown.extend([label, "]"]);
    }

    pub fn narrowed(mut self, label: &str) -> Self {
        self.narrow(label);
        self
    }

    /// The name that all variants of the pod share.
    pub fn base(&self) -> &str {
        &self.shown[..self.base_length]
    }

    pub fn is_variant(&self) -> bool {
        self.shown.len() > self.base_length
    }

    pub fn as_str(&self) -> &str {
        &self.shown
    }
}

impl WorkloadKind {
    const ALL: [(&str, Self); 9] = [
        ("Pod", Self::Pod),
        ("PodTemplate", Self::PodTemplate),
        ("CronJob", Self::CronJob),
        ("Deployment", Self::Deployment),
        ("StatefulSet", Self::StatefulSet),
        ("DaemonSet", Self::DaemonSet),
        ("ReplicaSet", Self::ReplicaSet),
        ("ReplicationController", Self::ReplicationController),
        ("Job", Self::Job),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|(known, _)| *known == name).map(|(_, kind)| kind)
    }

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    /// Where an object of this kind has its pod spec.
    pub fn spec_path(self) -> &'static str {
        match self {
            Self::Pod => "spec",
            Self::PodTemplate => "template.spec",
            Self::CronJob => "spec.jobTemplate.spec.template.spec",
            _ => "spec.template.spec",
        }
    }
}

impl fmt::Display for WorkloadId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.shown)
    }
}
