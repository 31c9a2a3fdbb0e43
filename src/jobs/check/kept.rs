//! One member, for a front end that checks it again after each edit. Its inputs, each of its releases
//! and the ruling on each release are kept for as long as what they rest on stays the same.

use std::path::Path;
use std::sync::Arc;

use super::case::Ruling;
use super::elsewhere::Elsewhere;
use super::offers::Offers;
use super::typo::Suspects;
use super::{Case, CheckOptions, Checked, Group};
use crate::base::model::{Destination, Setting, Workloads};
use crate::intake::cluster_names::ClusterNames;
use crate::intake::inventory::{Inventory, KeptReleases};
use crate::intake::member::Member;
use crate::languages::read::Files;

pub(crate) struct KeptMember {
    member: Member,
    inputs: Option<ReadInputs>,
    releases: Arc<KeptReleases>,
    gathered: Option<Gathered>,
}

struct ReadInputs {
    inventory: Inventory,
    names: ClusterNames,
    files: Files,
    /// They rest on the pools, so they go with the inputs.
    rulings: Rulings,
}

struct Gathered {
    /// As it is before it is settled.
    case: Case,
    /// Those of the inputs and of the releases.
    files: Files,
    may_send: bool,
}

/// By the position of their groups.
#[derive(Default)]
struct Rulings {
    all: Vec<Option<KeptRuling>>,
    surroundings: Surroundings,
}

struct KeptRuling {
    /// Any change to a pod or to its release makes a new list.
    pods: Workloads,
    ruling: Ruling,
    suspects: Suspects,
}

/// All that the rules take from a case and that other releases can change, but for its pools.
#[derive(Default, PartialEq)]
struct Surroundings {
    offers: Vec<Offers>,
    settings: Vec<Setting>,
    elsewhere: Elsewhere,
}

impl KeptMember {
    pub fn new(member: Member) -> Self {
        Self { member, inputs: None, releases: Arc::default(), gathered: None }
    }

    pub fn member(&self) -> &Member {
        &self.member
    }

    /// Drops what rests on the file with this identity.
    pub fn forget(&mut self, file: &Path) {
        if self.inputs.take_if(|inputs| inputs.files.look_at(file).is_some()).is_some() {
            let listed = self.member.releases.iter().filter(|release| !release.is_empty());
            self.releases.forget_declared(listed.count());
        }
        self.gathered.take_if(|gathered| gathered.files.look_at(file).is_some());
        if self.gathered.is_none() {
            self.releases.forget(file);
        }
    }

    /// What it has read. Nothing, until it is gathered again.
    pub fn files(&self) -> Option<&Files> {
        self.gathered.as_ref().map(|gathered| &gathered.files)
    }

    /// Reads what is not known. If the budget then refuses, none of it may be used.
    pub fn gather(&mut self, files: &Files) {
        let inputs = self.inputs.get_or_insert_with(|| {
            let (mut inventory, names) = self.member.read_with_its_names(&files.traced());
            inventory.kept_releases = Some(self.releases.clone());
            let files = inventory.files.clone();
            ReadInputs { inventory, names, files, rulings: Rulings::default() }
        });
        let files = files.traced_after(&inputs.files);
        inputs.inventory.files = files.clone();
        let mut case = self.member.case(&inputs.inventory, &CheckOptions::default());
        case.standing.names = inputs.names.clone();
        self.gathered = Some(Gathered { may_send: may_send(&case), case, files });
    }

    /// Whether [`settle`](super::settle) may move some of its pools or pods to another cluster.
    pub fn may_send(&self) -> bool {
        self.gathered.as_ref().is_some_and(|gathered| gathered.may_send)
    }

    /// To be settled.
    pub fn case(&self) -> Case {
        self.gathered.as_ref().map(|gathered| gathered.case.clone()).unwrap_or_default()
    }

    /// A cheaper one, for a member that sends nothing and will not be judged.
    pub fn case_of_a_bystander(&self) -> Case {
        let Some(Gathered { case, .. }) = &self.gathered else { return Case::default() };
        let mut bystander = case.without_its_inputs();
        let only_pods = |group: &Group| Group::new(None, None, group.workloads.clone());
        bystander.groups = case.groups.iter().map(only_pods).collect();
        bystander.is_a_bystander = true;
        bystander
    }

    /// Whether its case may have got pods, pools or policies from others when it was settled.
    pub fn has_guests(&self, settled: &Case) -> bool {
        let Some(Gathered { case: own, .. }) = &self.gathered else { return false };
        let own_pools = own.pools.iter().map(|pool| pool.span.sort_key());
        settled.groups.iter().any(|group| group.is_shared_out)
            || own_pools.ne(settled.pools.iter().map(|pool| pool.span.sort_key()))
            || settled.mutations.len() > own.mutations.len()
    }

    /// Gives what [`Case::judge`] would.
    pub fn judge(&mut self, settled: Case) -> Checked {
        let (Some(inputs), Some(gathered)) = (&mut self.inputs, &self.gathered) else {
            return settled.judge();
        };
        let own = &inputs.inventory.pools;
        let mut releases = gathered.case.groups.iter().flat_map(|group| &group.release);
        let has_only_its_inputs_pools = settled.pools.len() == own.len()
            && own.iter().all(|pool| !is_another_cluster(pool.destination.as_ref()))
            && releases.all(|release| release.own_pools.pools.is_empty());
        if has_only_its_inputs_pools { inputs.rulings.judge(settled) } else { settled.judge() }
    }
}

impl Rulings {
    fn judge(&mut self, case: Case) -> Checked {
        let surroundings = Surroundings {
            offers: case.offers.clone(),
            settings: case.node_settings.all().cloned().collect(),
            elsewhere: case.elsewhere.clone(),
        };
        if surroundings != self.surroundings {
            *self = Self { all: Vec::new(), surroundings };
        }
        self.all.resize_with(case.groups.len(), || None);
        case.judge_by(|case, position, all_suspects| {
            let group = &case.groups[position];
            self.all[position].take_if(|kept| !std::ptr::eq(&*kept.pods, &*group.workloads));
            let kept = self.all[position].get_or_insert_with(|| {
                let mut suspects = Suspects::default();
                let ruling = case.rule_on(group, &mut suspects);
                KeptRuling { pods: group.workloads.clone(), ruling, suspects }
            });
            all_suspects.add(&kept.suspects);
            kept.ruling.clone()
        })
    }
}

fn may_send(case: &Case) -> bool {
    let of_pods = case.pods().map(|(_, pod)| pod.destination.as_ref());
    let mut destinations = of_pods.chain(case.pools.iter().map(|pool| pool.destination.as_ref()));
    !case.standing.is_a_cluster() || destinations.any(is_another_cluster)
}

fn is_another_cluster(destination: Option<&Destination>) -> bool {
    destination.is_some_and(|own| *own != Destination::Local)
}
