//! Does every pod have a pool? The verdicts, and the findings that explain them.

mod case;
mod companions;
mod coverage;
mod fix;
mod intent;
mod judged;
mod limit_ranges;
mod near_miss;
mod needs;
mod notes;
mod offers;
mod reasons;
mod remedy;
mod result;
mod room;
mod scale_up;
mod snapshot;
mod stranded;
mod typo;
mod view;
mod what_if;
mod why;

use std::path::PathBuf;

pub(crate) use case::Case;
use case::Group;
pub(crate) use fix::FixPlan;
pub(crate) use intent::{Expectation, Intent};
use judged::Judged;
pub(crate) use needs::EXPORT;
pub use result::{Checked, Placement, Verdict};
pub(crate) use snapshot::{Harm, Snapshot};
use view::View;
pub use what_if::WhatIf;
pub use why::Cause;

use crate::helm::HelmRelease;
use crate::intake::inventory::Inventory;

/// The options of [`Inventory::check`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The values files of a Helm release, weakest first.
    pub values: Vec<PathBuf>,
    /// Its chart: `NAME`, `NAME@VERSION` or a folder. Without one, the values tell.
    pub chart: Option<String>,
    /// Further releases. In a fleet, every cluster gets them.
    pub releases: Vec<HelmRelease>,
    /// Run the `helm` on `PATH` for each chart whose folder is on disk, to get its exact pods.
    pub render: bool,
    /// Judge only the releases that match one of these. `*` matches any characters.
    pub only_releases: Vec<String>,
    /// Also say why each pool takes each pod or does not, as the HTML report shows.
    pub reasons: bool,
    /// Taints to judge the cluster with, as if it had them.
    pub what_if: Vec<WhatIf>,
    /// Whether admission gives a pod that asks for a GPU the toleration for it. Without a value,
    /// it is as the platform does.
    pub extended_resource_toleration: Option<bool>,
}

impl CheckOptions {
    fn all_releases(&self) -> Vec<HelmRelease> {
        let first = HelmRelease { chart: self.chart.clone(), ..HelmRelease::new() };
        let first = self.values.iter().fold(first, HelmRelease::values_file);
        let all = [first].into_iter().chain(self.releases.iter().cloned());
        all.filter(|release| !release.is_empty()).collect()
    }
}

impl Inventory {
    /// Judges each workload against the pools, as `taintconv check` does.
    pub fn check(&self, options: &CheckOptions) -> Checked {
        let mut checked = Case::new(self, options, Intent::default()).judge();
        Checked::tell_of_idle(std::slice::from_mut(&mut checked));
        Checked { told: checked.told.with_unread_findings(), ..checked }
    }
}
