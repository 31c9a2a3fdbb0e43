//! The versions of its provider that a community module asks for, by the module's own version.
//! From `versions.tf` at each of its tags. A row starts where a bound passes a version at which
//! taints are applied differently, so it may allow more than the module does.

use crate::base::model::Version;
use crate::base::model::applier::Versions;

/// Each row holds from its version of the module up to the next row's.
type Demands = [(Version, Versions)];

const fn major(number: u32) -> Version {
    Version(number, 0, 0)
}

/// terraform-google-modules/kubernetes-engine
pub(super) const GKE: &Demands = &[
    (major(0), Versions::ALL),
    (major(6), Versions::below(major(4))),
    (major(19), Versions::between(major(4), major(5))),
    (major(25), Versions::between(Version(4, 51, 0), major(5))),
    (major(29), Versions::between(major(5), major(6))),
    (major(30), Versions::between(Version(5, 9, 0), major(6))),
    (major(33), Versions::between(Version(5, 40, 0), major(7))),
    (major(35), Versions::between(Version(6, 11, 0), major(7))),
    // Its submodule gke-node-pool allows 7 from here on.
    (major(37), Versions::from(Version(6, 33, 0))),
];

/// Azure/aks
pub(super) const AKS: &Demands = &[
    (major(0), Versions::ALL),
    (major(5), Versions::between(Version(3, 3, 0), major(4))),
    (Version(6, 1, 0), Versions::from(Version(3, 21, 0))),
    (Version(6, 7, 0), Versions::between(Version(3, 40, 0), major(4))),
    (Version(7, 4, 0), Versions::between(Version(3, 69, 0), major(4))),
    (Version(9, 1, 0), Versions::between(Version(3, 106, 1), major(4))),
    (major(11), Versions::from(Version(4, 16, 0))),
];

/// All that any of these versions of the module allows.
pub(super) fn of(demands: &Demands, module: Versions) -> Versions {
    let ends = demands.iter().skip(1).map(|(next, _)| *next).chain([Versions::ALL.below]);
    let rows = demands.iter().zip(ends);
    rows.filter(|((start, _), end)| module.shared_with(Versions::between(*start, *end)).is_some())
        .map(|((_, demanded), _)| *demanded)
        .reduce(|a, b| Versions::between(a.from.min(b.from), a.below.max(b.below)))
        .unwrap_or(Versions::ALL)
}
