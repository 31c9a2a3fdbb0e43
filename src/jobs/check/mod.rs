//! Does every pod have a pool? The verdicts, and the findings that explain them.

mod candidates;
mod capacity;
mod case;
mod companions;
mod coverage;
mod elsewhere;
mod fix;
mod grants;
mod inside;
mod intent;
mod judged;
mod kept;
mod limit_ranges;
pub(crate) mod lost;
mod mutations;
mod near_miss;
mod needs;
mod notes;
mod offers;
mod outdated;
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

pub(crate) use candidates::settle;
pub(crate) use case::Case;
use case::Group;
pub(crate) use elsewhere::UNREAD_POOLS;
pub(crate) use fix::FixPlan;
pub(crate) use inside::Deployed;
use judged::Judged;
pub(crate) use kept::KeptMember;
pub(crate) use outdated::{Kept, Outdated};
pub use result::{Checked, Placement, Verdict};
pub(crate) use snapshot::{Harm, Shift, Snapshot};
use view::View;
pub use what_if::WhatIf;
pub use why::Cause;

use crate::helm::HelmRelease;
use crate::intake::inventory::Inventory;
use crate::intake::member::Member;
use crate::languages::read::Files;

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
        let first = self.chart.iter().fold(HelmRelease::new(), HelmRelease::chart);
        let first = self.values.iter().fold(first, HelmRelease::values_file);
        let all = [first].into_iter().chain(self.releases.iter().cloned());
        all.filter(|release| !release.is_empty()).collect()
    }
}

impl Member {
    /// Reads one entry, for every front end. Also gives the files that it opened. The cases of a
    /// fleet go through [`settle`] before they are judged.
    pub fn gather(&self, files: &Files, options: &CheckOptions) -> (Case, Files) {
        if files.budget().check().is_err() {
            // The job ends with its refusal.
            return (Case::default(), files.for_new_job());
        }
        let (inventory, names) = self.read_with_its_names(files);
        let mut case = self.case(&inventory, options);
        case.standing.names = names;
        (case, inventory.files)
    }

    /// `options` go over what the entry says.
    pub fn case(&self, inventory: &Inventory, options: &CheckOptions) -> Case {
        let options = CheckOptions {
            releases: [&self.releases[..], &options.releases].concat(),
            extended_resource_toleration: options
                .extended_resource_toleration
                .or(self.extended_resource_toleration),
            ..options.clone()
        };
        Case::new(self, inventory, &options)
    }
}

impl Inventory {
    /// Judges each workload against the pools, as `taintconv check` does.
    pub fn check(&self, options: &CheckOptions) -> Checked {
        self.files.budget().renew();
        let mut case = Member::default().case(self, options);
        settle(std::slice::from_mut(&mut case));
        let mut checked = case.judge();
        Checked::tell_of_idle(std::slice::from_mut(&mut checked));
        Checked { told: checked.told.with_unread_findings(), ..checked }
    }
}
