//! Workloads of zero replicas, and the objects that scale them up.

use super::{Dormant, Reach, Scope, Workload};
use crate::base::findings::RuledOut;
use crate::base::source::Value;

/// An object that sets the replicas of another.
#[derive(Clone, Debug)]
pub(crate) struct Scaler {
    pub scope: Scope,
    /// The kind of its target, if the files tell.
    pub kind: Option<String>,
    /// The name of its target.
    pub target: Value,
    /// Whether it raises a target that has zero replicas.
    pub wakes: Reach,
    /// Kustomize renames the target here when it renames the object, with no configuration.
    pub follows_renames: bool,
}

impl Scaler {
    pub fn may_wake(&self) -> bool {
        !matches!(self.wakes, Reach::No)
    }

    fn targets(&self, pod: &Workload, object: &Dormant) -> Reach {
        if self.kind.as_ref().is_some_and(|kind| !kind.eq_ignore_ascii_case(&object.kind)) {
            return Reach::No;
        }
        self.names(&object.name).and(self.scope.reaches(pod))
    }

    fn names(&self, name: &Value) -> Reach {
        let (Some(target), Some(now)) = (self.target.as_str(), name.as_str()) else {
            return Reach::of_equal_names(&self.target, name);
        };
        if now == target {
            return Reach::Yes;
        }
        // Kustomize puts prefixes and suffixes around a name, and leaves it where it was written.
        let written = name.span.text().unwrap_or(now).trim_matches(['"', '\'']);
        if !now.contains(target) || !target.contains(written) {
            Reach::No
        } else if self.follows_renames {
            Reach::Yes
        } else {
            Reach::maybe(
                "it has zero replicas, and its scaler knows it by the name that it had before Kustomize renamed it",
                "give the scaler the new name",
                &self.scope.span,
            )
        }
    }
}

/// Takes the dormant workloads that nothing wakes out of `workloads`, and says why. The others
/// count from here on.
pub(super) fn settle(scalers: &[Scaler], workloads: &mut Vec<Workload>) -> Vec<RuledOut> {
    let mut ruled_out = Vec::new();
    workloads.retain_mut(|pod| {
        let Some(object) = pod.dormant.take() else { return true };
        let mut wakes = Reach::No;
        let mut reason = "it has zero replicas, and nothing scales it";
        for scaler in scalers {
            let targets = scaler.targets(pod, &object);
            if matches!(targets, Reach::Yes) {
                reason = "it has zero replicas, and its scaler does not raise it from zero";
            }
            wakes = wakes.or(targets.and(scaler.wakes.clone()));
        }
        match wakes {
            Reach::Yes => {}
            Reach::Maybe(gap) => pod.existence_doubt = pod.existence_doubt.take().or(Some(gap)),
            Reach::No => {
                let places = object.settings.places();
                ruled_out.extend(places.iter().map(|place| RuledOut::new(place, reason)));
                return false;
            }
        }
        true
    });
    ruled_out
}
