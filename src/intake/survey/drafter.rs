//! Puts each place of a repository in its cluster.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::contents::Holds;
use super::draft::{Draft, DraftCluster, DraftPath, Stated};
use super::owners::Owners;
use super::passed_over::{passed_over, stages_under_overlays};
use super::paths::{best, name_of};
use super::places::{Place, PlaceKind, Places};
use super::{clusters, releases};
use crate::base::system::shared_depth;
use crate::helm::sources::ObjectName;
use crate::intake::guess::Guess;

/// The entry for what no cluster could be found for.
pub(super) const UNASSIGNED: &str = "unassigned";

pub(super) struct Drafter<'a> {
    pub draft: Draft,
    pub places: &'a Places,
    /// What taintconv.yaml has placed itself.
    pub placed: Vec<PathBuf>,
    pub homeless: Vec<PathBuf>,
}

impl Drafter<'_> {
    /// Gives the identities of the files that the draft leads to.
    pub fn fill(&mut self, stated: &Stated) -> HashSet<PathBuf> {
        let places = self.places;
        let mut found = clusters::find(places);
        self.draft.clusters = found.all;
        self.take_stated_clusters(stated);
        let mut passed_over = passed_over(places);
        for stage in stages_under_overlays(places) {
            passed_over.insert(&stage.path);
            found.joiners.push((stage, Holds::Workloads));
        }
        found.joiners.retain(|(place, _)| !self.is_placed(&place.path));
        if self.draft.clusters.is_empty() {
            let added = found.joiners.extract_if(.., |(_, holds)| *holds == Holds::AddedPools);
            let pools: Vec<DraftPath> = added
                .map(|(place, _)| DraftPath::new(&place.path, [Guess::NoOtherPools]))
                .collect();
            let cluster =
                DraftCluster { name: name_of(Path::new("")), pools, ..DraftCluster::default() };
            self.draft.clusters.extend((!cluster.pools.is_empty()).then_some(cluster));
        }
        let owners = Owners::new(&self.draft.clusters, found.may_be_more, places);
        let mut opened = found.opened;
        let mut releases = releases::find(places, &opened);
        for (place, holds) in found.joiners {
            if !self.join(place, holds, passed_over.contains(&*place.path), &owners) {
                opened.retain(|file| !places.contents(place).opened.contains(file));
            }
        }
        for release in &releases {
            let charts =
                release.chart_folder().into_iter().flat_map(|folder| places.files_of_chart(folder));
            let values =
                release.values.iter().chain(&release.unread).map(|path| places.identity(path));
            opened.extend(charts.chain(values));
        }
        releases.retain(|release| !self.is_placed(&release.place));
        for mut release in releases {
            let (cluster, guess) = self.cluster_of(&release.place, &owners);
            release.guesses.splice(0..0, guess);
            cluster.releases.push(release);
        }
        self.add_missing_objects(&mut opened);
        opened
    }

    pub fn is_placed(&self, path: &Path) -> bool {
        self.placed.iter().any(|own| path.starts_with(own))
    }

    /// A stated cluster takes the place of the one with its name, and of those that have no other
    /// sources.
    fn take_stated_clusters(&mut self, stated: &Stated) {
        for own in stated.clusters.iter().filter(|own| !own.pools.is_empty()) {
            let entries = |paths: &[PathBuf]| -> Vec<DraftPath> {
                paths.iter().map(|path| DraftPath::new(&self.places.relative(path), [])).collect()
            };
            let (pools, var_files) = (entries(&own.pools), entries(&own.var_files));
            let is_covered = |entry: &DraftPath| {
                pools.iter().chain(&var_files).any(|own| entry.path.starts_with(&own.path))
            };
            let is_replaced = |cluster: &mut DraftCluster| {
                let has_no_other_source = cluster.pools.iter().all(is_covered)
                    && cluster
                        .var_files
                        .iter()
                        .all(|file| var_files.iter().any(|own| own.path == file.path));
                cluster.stated_pools == 0
                    && (cluster.name == own.name
                        || (has_no_other_source && !cluster.is_one_of_several))
            };
            let replaced: Vec<DraftCluster> =
                self.draft.clusters.extract_if(.., is_replaced).collect();
            self.draft.clusters.push(DraftCluster {
                name: own.name.clone(),
                own_name: replaced.into_iter().find_map(|cluster| cluster.own_name),
                stated_pools: pools.len(),
                pools,
                var_files,
                ..DraftCluster::default()
            });
        }
    }

    /// Returns whether the draft now leads to it. Pools that are in no cluster stay unread.
    fn join(&mut self, place: &Place, holds: Holds, is_passed_over: bool, owners: &Owners) -> bool {
        let has_pools = holds != Holds::Workloads;
        if has_pools
            && owners.of(&place.path).is_none_or(|(_, guess)| guess == Some(Guess::OnlyCluster))
        {
            return false;
        }
        let (cluster, guess) = self.cluster_of(&place.path, owners);
        let entry = DraftPath::new(
            &place.path,
            guess.into_iter().chain(is_passed_over.then_some(Guess::Deployed)),
        );
        if has_pools { &mut cluster.pools } else { &mut cluster.manifests }.push(entry);
        true
    }

    fn cluster_of(&mut self, path: &Path, owners: &Owners) -> (&mut DraftCluster, Option<Guess>) {
        let clusters = &mut self.draft.clusters;
        if let Some((index, guess)) = owners.of(path) {
            return (&mut clusters[index], guess);
        }
        if self.homeless.is_empty() {
            let name =
                if clusters.is_empty() { name_of(Path::new("")) } else { UNASSIGNED.to_owned() };
            clusters.push(DraftCluster { name, ..DraftCluster::default() });
        }
        self.homeless.push(path.to_owned());
        let last = clusters.len() - 1;
        (&mut clusters[last], None)
    }

    /// A release may draw on a ConfigMap or a repository that lies in a file with no pods. The
    /// nearest such file joins its cluster.
    fn add_missing_objects(&mut self, opened: &mut HashSet<PathBuf>) {
        let places = self.places;
        let inputs: HashMap<&Path, &Place> =
            places.of_kind(PlaceKind::Input).map(|place| (&*place.path, place)).collect();
        let mut offers: HashMap<&ObjectName, Vec<&Place>> = HashMap::new();
        for place in places
            .of_kind(PlaceKind::Input)
            .filter(|place| !places.contents(place).holds.is_an_input())
        {
            places
                .contents(place)
                .spare_objects
                .iter()
                .for_each(|name| offers.entry(name).or_default().push(place));
        }
        for cluster in &mut self.draft.clusters {
            let own: Vec<&Place> =
                cluster.inputs().filter_map(|entry| inputs.get(&*entry.path).copied()).collect();
            let mut at_hand: HashSet<&ObjectName> =
                own.iter().flat_map(|place| &places.contents(place).spare_objects).collect();
            for place in own {
                for name in &places.contents(place).missing_objects {
                    let candidates = offers.get(name).into_iter().flatten();
                    if !at_hand.contains(name)
                        && let [offer] =
                            best(candidates, |offer| shared_depth(&offer.path, &place.path))[..]
                    {
                        at_hand.extend(&places.contents(offer).spare_objects);
                        opened.extend(places.contents(offer).opened.iter().cloned());
                        cluster.manifests.push(DraftPath::new(&offer.path, []));
                    }
                }
            }
        }
    }
}
