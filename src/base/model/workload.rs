//! Workloads: pods, as far as placement is concerned.

use std::borrow::Cow;
use std::sync::Arc;

use super::{
    Candidates, Destination, Pool, Requirement, Role, Taint, Term, Test, Tie, Toleration,
    WorkloadId, WorkloadKind,
};
use crate::base::model::Request;
use crate::base::source::{Gap, Located, Span, Value, ValuePath};

#[derive(Clone, Debug, Default)]
pub(crate) struct Workload {
    pub id: WorkloadId,
    pub kind: WorkloadKind,
    /// What decides whether it is made, if the files do not.
    pub existence_doubt: Option<Gap>,
    pub namespace: Option<String>,
    /// What hides a namespace that is written.
    pub namespace_gap: Option<Gap>,
    /// The maps of labels of its object and of its pods. Empty if they are not at hand.
    pub labels: Vec<Value>,
    /// Set on one of zero replicas until all scalers have been read.
    pub dormant: Option<Box<Dormant>>,
    /// For one that Terraform makes, its cluster.
    pub cluster: Option<String>,
    pub written: Option<Box<Written>>,
    pub destination: Option<Destination>,
    pub tie: Tie,
    pub candidates: Option<Arc<Candidates>>,
    /// It is a map with a pod's fields, in values or an object of a kind that is not modelled.
    pub is_inferred: bool,
    pub span: Span,
    pub spec: PodSpec,
    /// For a chart's pods, the pools that they are meant for.
    pub role: Option<Role>,
    /// The lists that give it tolerations, from the most widely shared to its own.
    pub slots: Vec<Slot>,
    /// Why it has no slot.
    pub no_slot: Option<&'static str>,
    pub selector_path: Option<ValuePath>,
    /// Where the terms of a required node affinity go.
    pub terms_path: Option<ValuePath>,
    /// Tolerations that it would have, had a later list not replaced theirs.
    pub lost: Vec<LostToleration>,
    /// For a chart's DaemonSet, the base name of the pods that need it beside them.
    pub serves: Option<&'static str>,
    /// What those pods cannot work without, and get from it.
    pub provides: Option<&'static str>,
    /// A DaemonSet that is needed only on pools with GPUs.
    pub is_for_gpu_pools: bool,
    /// It is gone again before the other pods start.
    pub is_passing: bool,
    /// For a rendered one, whose served pods no manifest shows: their role.
    pub serves_role: Option<Role>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PodSpec {
    pub tolerations: Vec<Located<Toleration>>,
    pub selector: Vec<Requirement>,
    /// Selector entries that may or may not reach the pod.
    pub unsure_selector: Vec<Requirement>,
    /// Alternatives. `None` is no required node affinity.
    pub affinity: Option<Vec<Term>>,
    pub node_name: Option<Located<String>>,
    pub host_network: bool,
    pub needs: Request,
    /// The names of its PersistentVolumeClaims. An unknown stands for any.
    pub claims: Vec<Value>,
    /// For each bound volume, the alternatives of its node affinity.
    pub volume_terms: Vec<Vec<Term>>,
    pub runtime_class: Option<Located<String>>,
    /// Such as `nvidia.com/gpu`.
    pub extended_resources: Vec<String>,
    /// The pod is never created, because of a fault that has its own finding.
    pub refused: bool,
    /// Something that may change the tolerations.
    pub tolerations_doubt: Option<Gap>,
    /// That doubt is only that none are written, and the chart's defaults are not at hand.
    pub has_default_tolerations: bool,
    /// Something that may change the selector or the affinity.
    pub selector_doubt: Option<Gap>,
}

/// Where a workload's tolerations go, if it is no plain manifest.
#[derive(Clone, Debug)]
pub(crate) enum Written {
    /// Into this object that Terraform makes, whose parts may be written in several places.
    Manifest(Value),
    /// The same, as the kubernetes provider makes it of a resource's blocks.
    Blocks(Value),
    /// Beside this one, which a Kustomize patch gives it.
    Patch(Span),
}

/// The object of a workload of zero replicas, which counts only if a scaler wakes it.
#[derive(Clone, Debug)]
pub(crate) struct Dormant {
    pub kind: String,
    pub name: Value,
    /// What does not count if nothing wakes it.
    pub settings: Value,
}

impl Dormant {
    pub fn of(object: &Value, settings: Value) -> Self {
        let name = object.at("metadata.name").cloned().unwrap_or_else(|| Value::null(&object.span));
        Self { kind: object.kind().unwrap_or_default().to_owned(), name, settings }
    }
}

/// A list of tolerations in a manifest or in a release's values.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub path: ValuePath,
    /// What a list written at `path` must hold so that the pod loses nothing.
    pub entries: Vec<Value>,
}

#[derive(Clone, Debug)]
pub(crate) struct LostToleration {
    pub toleration: Located<Toleration>,
    pub replaced_by: Span,
}

impl Workload {
    /// Where files give it a toleration, a requirement or a request.
    pub fn settings_in_files(&self) -> impl Iterator<Item = &Span> {
        let spec = &self.spec;
        spec.tolerations
            .iter()
            .map(|toleration| &toleration.span)
            .chain(spec.requirements().map(|requirement| &requirement.span))
            .chain(spec.needs.amounts.values().map(|amount| &amount.span))
            .filter(|place| place.file().is_some())
    }

    /// A pod that asks for nothing else, to try the requirement on pools.
    pub fn selecting(requirement: Requirement) -> Self {
        let spec = PodSpec { selector: vec![requirement], ..PodSpec::default() };
        Self { spec, ..Self::default() }
    }

    pub fn lose(&mut self, tolerations: Vec<Located<Toleration>>, replaced_by: &Span) {
        let lost = |toleration| LostToleration { toleration, replaced_by: replaced_by.clone() };
        self.lost.extend(tolerations.into_iter().map(lost));
    }

    pub fn is_daemon_set(&self) -> bool {
        self.kind == WorkloadKind::DaemonSet
    }

    /// Whether its settings stand in an object of its own, and come from no chart's description.
    pub fn is_a_manifest(&self) -> bool {
        self.role.is_none() || self.is_inferred
    }

    pub fn has_the_role_of(&self, pool: &Pool) -> bool {
        self.role.is_some_and(|role| pool.roles().contains_key(&role))
    }

    /// With just the selector and the tolerations that are in sight, whatever may change them.
    pub fn as_written(&self) -> Cow<'_, Self> {
        let mut pod = Cow::Borrowed(self);
        if self.spec.tolerations_doubt.is_some() || self.spec.selector_doubt.is_some() {
            let spec = &mut pod.to_mut().spec;
            (spec.tolerations_doubt, spec.selector_doubt) = (None, None);
        }
        pod
    }

    /// Whether the pool has a hard taint of its own that the pod tolerates by its key.
    pub fn has_the_key_to(&self, pool: &Pool) -> bool {
        let by_key = || self.spec.tolerations.iter().filter(|each| !each.value.key.is_empty());
        let mut hard = pool.taints().filter(|taint| taint.effect().is_hard());
        hard.any(|taint| by_key().any(|each| each.value.tolerates(taint)))
    }

    pub fn is_served_by(&self, other: &Self) -> bool {
        other.serves == Some(self.id.base())
    }
}

impl PodSpec {
    /// For something that may set any of its fields.
    pub fn doubt_all(&mut self, gap: &Gap) {
        self.tolerations_doubt = Some(gap.clone());
        self.has_default_tolerations = false;
        self.selector_doubt = Some(gap.clone());
        self.needs.doubt = Some(gap.clone());
    }

    /// By its own tolerations, before admission adds any.
    pub fn tolerates(&self, taint: &Taint) -> bool {
        self.tolerations.iter().any(|each| each.value.tolerates(taint))
    }

    /// Those of the selector, and of every alternative of the affinity.
    pub fn requirements(&self) -> impl Iterator<Item = &Requirement> {
        self.selector.iter().chain(self.affinity.iter().flatten().flat_map(|term| &term.labels))
    }

    /// How many tolerations, requirements and listed values it holds.
    pub fn settings(&self) -> usize {
        let terms =
            self.affinity.iter().flatten().flat_map(|term| term.labels.iter().chain(&term.names));
        let values = |requirement: &Requirement| match &requirement.test {
            Test::In(values) | Test::NotIn(values) => values.len(),
            _ => 1,
        };
        self.tolerations.len() + self.selector.iter().chain(terms).map(values).sum::<usize>()
    }

    /// Notes the extended resources in a map of amounts. Admission may add a toleration for each.
    pub fn request(&mut self, resources: &Value) {
        if let Some(gap) = resources.as_unknown() {
            self.tolerations_doubt = Some(gap.clone());
        }
        for (name, _) in resources.fields().filter(|(_, amount)| !amount.is_null()) {
            if name.contains('/')
                && !name.contains("kubernetes.io/")
                && !name.starts_with("requests.")
            {
                self.extended_resources.push(name.to_owned());
            }
        }
    }
}
