//! The jobs that are about one cluster, given a repository that may have several.

use super::job::Job;
use super::{Scope, Workspace};
use crate::base::exit::Told;
use crate::base::findings::wording::{quote, quoted_list};
use crate::base::findings::{Concern, Finding, Rule};
use crate::base::model::syntax::matches_glob;
use crate::helm::HelmRelease;
use crate::intake::fleet::Fleet;
use crate::intake::inventory::{Inputs, Inventory};
use crate::intake::member::Member;
use crate::jobs::check::CheckOptions;
use crate::report::{Report, RepositoryPaths};

impl Workspace {
    /// Reads the one cluster that `fleet` has or chooses, as `convert --repo` does. If there are
    /// several, the inventory has an error that names them.
    pub fn read_cluster(&self, fleet: &Fleet) -> Inventory {
        self.cluster_with_releases(fleet).0
    }

    /// Also gives the cluster's releases, listed or declared.
    pub(crate) fn cluster_with_releases(&self, fleet: &Fleet) -> (Inventory, Vec<HelmRelease>) {
        let mut job = self.start(Scope::Fleet(fleet.clone()));
        let member = job.the_only_member();
        let mut inventory = member.read_under_its_own_names(&job.files);
        job.add_to(&mut inventory);
        let releases = [&member.releases[..], &inventory.releases].concat();
        (inventory, releases)
    }

    /// As [`Self::why`], with the pools, pods and releases of the one cluster that `fleet` has or
    /// chooses. `events` holds what `kubectl` printed.
    pub fn why_in(&self, fleet: &Fleet, events: &Inputs, options: &CheckOptions) -> Report {
        let mut job = self.start(Scope::Fleet(fleet.clone()));
        let mut member = job.the_only_member();
        member.inputs.items.extend(events.items.iter().cloned());
        let mut inventory = member.read(&job.files);
        job.add_to(&mut inventory);
        explain(&member, &inventory, options)
    }
}

pub(super) fn explain(member: &Member, inventory: &Inventory, options: &CheckOptions) -> Report {
    let (checked, causes) = member.case(inventory, options).explain();
    let paths = RepositoryPaths::new(&inventory.files, ".".as_ref());
    Report { causes, paths, ..Report::new(vec![checked], Told::default()) }
}

impl Job {
    /// An empty one if there is none, or if there are several. The job then has an error.
    pub(super) fn the_only_member(&mut self) -> Member {
        // Pods with no pools of their own are no second choice.
        if self.members.iter().any(|member| !member.lacks_pool_files) {
            self.members.retain(|member| !member.lacks_pool_files);
        }
        if self.members.len() > 1 {
            let names = quoted_list(self.members.iter().flat_map(|member| &member.name));
            let message = format!(
                "this command is about one cluster, and the repository has several: {names}"
            );
            self.told.findings.push(
                Finding::unplaced(Rule::SeveralClusters, message)
                    .with_help("choose one with --cluster NAME"),
            );
            self.members.clear();
            self.sweep = None;
        }
        self.members.pop().unwrap_or_default()
    }

    /// Gives the inventory the plan's faults, and the places that may hold more pools.
    fn add_to(self, inventory: &mut Inventory) {
        let report =
            self.finish(Vec::new(), std::slice::from_ref(&inventory.files), Concern::Pools);
        let faults = report.findings().iter().filter(|finding| finding.is_error());
        inventory.findings.extend(faults.cloned());
        let unread = report.told.open_unread().filter(|place| place.concern == Concern::Pools);
        inventory.ledger.add_gaps(unread.cloned());
    }
}

/// The one of a cluster's releases that `pattern` names.
pub(crate) fn the_release(releases: &[HelmRelease], pattern: &str) -> Result<HelmRelease, Finding> {
    let is_named = |release: &&HelmRelease| {
        release.name.as_ref().is_some_and(|name| matches_glob(pattern, name))
    };
    let named: Vec<&HelmRelease> = releases.iter().filter(is_named).collect();
    if let [only] = named[..] {
        return Ok(only.clone());
    }
    let number = if named.is_empty() { "no" } else { "more than one" };
    let names = quoted_list(releases.iter().flat_map(|release| &release.name));
    let finding = Finding::unplaced(
        Rule::NothingFound,
        format!("the cluster has {number} release {}", quote(pattern)),
    );
    Err(finding.with_help(if releases.is_empty() {
        "give the values with -f".to_owned()
    } else {
        format!("it has {names}")
    }))
}
