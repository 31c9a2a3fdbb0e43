//! The objects beside the pods that bear on where those go.

use super::{PodSpec, Term};

#[derive(Clone, Debug, Default)]
pub(crate) struct Companions {
    pub runtime_classes: Vec<RuntimeClass>,
    pub volumes: Vec<Volume>,
    pub claims: Vec<VolumeClaim>,
}

impl Companions {
    pub fn append(&mut self, other: &mut Self) {
        self.runtime_classes.append(&mut other.runtime_classes);
        self.volumes.append(&mut other.volumes);
        self.claims.append(&mut other.claims);
    }

    /// Whether any of them can change a verdict.
    pub fn bear_on_pods(&self) -> bool {
        !self.runtime_classes.is_empty() || !self.volumes.is_empty()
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
    pub name: String,
    pub terms: Vec<Term>,
}

/// A PersistentVolumeClaim that is bound.
#[derive(Clone, Debug)]
pub(crate) struct VolumeClaim {
    pub namespace: Option<String>,
    pub name: String,
    pub volume: String,
}
