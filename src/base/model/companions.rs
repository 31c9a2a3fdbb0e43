//! The objects beside the pods that bear on where those go.

use super::{LimitRange, Mutation, NodeSetting, PodSpec, Scaler, Scope, Term, Workload, scaler};
use crate::base::findings::RuledOut;
use crate::base::source::{Gap, Value};

#[derive(Clone, Debug, Default)]
pub(crate) struct Companions {
    pub runtime_classes: Vec<RuntimeClass>,
    pub volumes: Vec<Volume>,
    pub claims: Vec<VolumeClaim>,
    pub limit_ranges: Vec<LimitRange>,
    pub scalers: Vec<Scaler>,
    pub mutations: Vec<Mutation>,
    pub node_settings: Vec<NodeSetting>,
    /// Some workloads were left out that a scaler among further inputs would wake.
    has_dormant_pods: bool,
}

/// How many [`Companions`] there were at some time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CompanionCount {
    limit_ranges: usize,
    scalers: usize,
    mutations: usize,
    node_settings: usize,
}

impl Companions {
    pub fn append(&mut self, other: &mut Self) {
        self.runtime_classes.append(&mut other.runtime_classes);
        self.volumes.append(&mut other.volumes);
        self.claims.append(&mut other.claims);
        self.limit_ranges.append(&mut other.limit_ranges);
        self.scalers.append(&mut other.scalers);
        self.mutations.append(&mut other.mutations);
        self.node_settings.append(&mut other.node_settings);
        self.has_dormant_pods |= other.has_dormant_pods;
    }

    /// Whether any of them can change a verdict.
    pub fn bear_on_pods(&self) -> bool {
        !self.runtime_classes.is_empty()
            || !self.volumes.is_empty()
            || !self.limit_ranges.is_empty()
            || self.scalers.iter().any(Scaler::may_wake)
            || !self.mutations.is_empty()
            || self.node_settings.iter().any(NodeSetting::is_an_object_of_its_own)
            || self.has_dormant_pods
    }

    /// Takes the workloads of zero replicas that nothing scales out of `workloads`, and says why.
    pub fn rule_out_dormant(&mut self, workloads: &mut Vec<Workload>) -> Vec<RuledOut> {
        let before = workloads.len();
        let ruled_out = scaler::settle(&self.scalers, workloads);
        self.has_dormant_pods |= workloads.len() < before;
        ruled_out
    }

    pub fn count(&self) -> CompanionCount {
        CompanionCount {
            limit_ranges: self.limit_ranges.len(),
            scalers: self.scalers.len(),
            mutations: self.mutations.len(),
            node_settings: self.node_settings.len(),
        }
    }

    /// For whatever deploys the objects that were added since, to say where they go.
    pub fn scopes_since(&mut self, count: CompanionCount) -> impl Iterator<Item = &mut Scope> {
        let ranges = self.limit_ranges.iter_mut().skip(count.limit_ranges);
        let scalers = self.scalers.iter_mut().skip(count.scalers);
        let mutations = self.mutations.iter_mut().skip(count.mutations);
        let scopes =
            ranges.map(|range| &mut range.scope).chain(scalers.map(|scaler| &mut scaler.scope));
        let settings = self.node_settings.iter_mut().skip(count.node_settings);
        let scopes = scopes.chain(mutations.map(|mutation| &mut mutation.scope));
        scopes.chain(settings.map(|setting| &mut setting.scope))
    }

    pub fn scopes(&mut self) -> impl Iterator<Item = &mut Scope> {
        self.scopes_since(Self::default().count())
    }

    /// Drops those that belong to other clusters.
    pub fn keep_clusters(&mut self, is_kept: impl Fn(&Option<String>) -> bool) {
        self.limit_ranges.retain(|range| is_kept(&range.scope.cluster));
        self.scalers.retain(|scaler| is_kept(&scaler.scope.cluster));
        self.mutations.retain(|mutation| is_kept(&mutation.scope.cluster));
        self.node_settings.retain(|setting| is_kept(&setting.scope.cluster));
    }
}

/// What admission merges into each pod that names the class.
#[derive(Clone, Debug)]
pub(crate) struct RuntimeClass {
    pub name: String,
    pub adds: PodSpec,
}

/// A PersistentVolume that only some nodes can reach.
#[derive(Clone, Debug)]
pub(crate) struct Volume {
    pub name: Value,
    pub terms: Result<Vec<Term>, Gap>,
}

/// A PersistentVolumeClaim that is bound. Each name may be unknown.
#[derive(Clone, Debug)]
pub(crate) struct VolumeClaim {
    pub namespace: Option<Value>,
    pub name: Value,
    pub volume: Value,
}
