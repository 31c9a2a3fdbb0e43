//! One cluster's pools and workloads, gathered to be judged.

use std::collections::BTreeSet;

use super::candidates::Standing;
use super::capacity::NodeSettings;
use super::elsewhere::Elsewhere;
use super::offers::Offers;
use super::result::Grounds;
use super::typo::{Suspects, Typo};
use super::what_if::{self, AddedTaint};
use super::{
    CheckOptions, Checked, Judged, Placement, View, companions, coverage, intent, near_miss, needs,
    notes, offers, room, scale_up, stranded,
};
use crate::base::exit::{Exit, Told};
use crate::base::findings::wording::{list, quoted_list};
use crate::base::findings::{Concern, Finding, Rule, RuledOut, Unread};
use crate::base::model::syntax::matches_any;
use crate::base::model::{Cluster, Event, Mutation, Pool, Provider, Workload, Workloads};
use crate::base::source::limits::PAIRS;
use crate::base::source::{Cause, Unknown};
use crate::formats::terraform::endless_diff;
use crate::helm::{Release, nebari};
use crate::intake::intent::Intent;
use crate::intake::inventory::Inventory;
use crate::intake::member::Member;
use crate::jobs::placement::{self, Admission, Answer};
use crate::jobs::tolerate::Planner;

/// Workloads that are deployed together: the manifests, or one release.
#[derive(Clone)]
pub(super) struct Group {
    pub name: Option<String>,
    pub release: Option<Release>,
    pub workloads: Workloads,
    /// Some of its pods were listed under another entry than that of their cluster.
    pub is_shared_out: bool,
}

impl Group {
    pub fn new(name: Option<String>, release: Option<Release>, workloads: Workloads) -> Self {
        Self { name, release, workloads, is_shared_out: false }
    }

    pub fn judged<'a>(&'a self, case: &'a Case) -> Vec<Judged<'a>> {
        self.workloads.iter().map(|workload| Judged::new(case, workload)).collect()
    }
}

/// What the rules make of one group.
#[derive(Clone)]
pub(super) struct Ruling {
    findings: Vec<Finding>,
    placements: Vec<Placement>,
}

#[derive(Clone, Default)]
pub(crate) struct Case {
    pub(super) standing: Standing,
    pub(super) pools: Vec<Pool>,
    /// For each pool, what its nodes offer.
    pub(super) offers: Vec<Offers>,
    pub(super) node_settings: NodeSettings,
    pub(super) groups: Vec<Group>,
    pub(super) admission: Admission,
    pub(super) intent: Intent,
    pub(super) added: Vec<AddedTaint>,
    /// The cluster, unless its DNS pods are provided for.
    pub(super) needs_a_pool_for_dns: Option<Cluster>,
    pub(super) mutations: Vec<Mutation>,
    pub(super) elsewhere: Elsewhere,
    pub(super) events: Vec<Event>,
    /// The faults in the input.
    pub(super) findings: Vec<Finding>,
    /// Kept apart from those, since an edit of the pools rightly brings them about.
    stale_files: Vec<Finding>,
    pub(super) unread: Vec<Unread>,
    ruled_out: Vec<RuledOut>,
    skipped: usize,
    is_one_cluster: bool,
    pub(super) lacks_pool_files: bool,
    pub(super) gives_reasons: bool,
    /// It is only there for the pods of others to be settled. Its own are not looked at.
    pub(super) is_a_bystander: bool,
    pub(super) exit: Exit,
}

impl Case {
    pub fn new(member: &Member, inventory: &Inventory, options: &CheckOptions) -> Self {
        let stale_files = intent::stale_tfvars(member, inventory);
        let mut releases = inventory.with_its_own_releases(&options.all_releases());
        if options.render {
            releases.render(&inventory.files);
        }
        let inventory = &*inventory.with_pools_of(&releases);
        let node_settings = NodeSettings::of(inventory, releases.all.iter().map(|(_, each)| each));
        let is_chosen = |name: &Option<String>| {
            options.only_releases.is_empty()
                || name.as_ref().is_some_and(|name| matches_any(&options.only_releases, name))
        };
        let others: Vec<_> = releases.all.extract_if(.., |(name, _)| !is_chosen(name)).collect();
        let least = if options.only_releases.is_empty() { Concern::Pods } else { Concern::Pools };
        let ledger = inventory.ledger_with(&releases);
        let mut unread = ledger.unread(least);
        if least == Concern::Pools {
            unread.extend(releases.all.iter().flat_map(|(_, release)| release.unread()));
        }
        let unused_values =
            inventory.values_files.iter().filter(|file| !inventory.is_of(&releases, file));
        let mut pools = inventory.pools.clone();
        let mut several_clusters = several_clusters(inventory);
        if member.inputs.is_part_of_a_survey && several_clusters.take().is_some() {
            pools.iter_mut().for_each(doubt_its_cluster);
        }
        let mut case = Self {
            standing: Standing {
                names: member.names.clone(),
                candidates: member.candidates.clone(),
                is_surveyed: member.inputs.is_part_of_a_survey,
                has_a_new_taint: false,
            },
            pools,
            offers: Vec::new(),
            node_settings,
            groups: vec![Group::new(None, None, inventory.workloads.clone().into())],
            admission: Admission { extended_resources: options.extended_resource_toleration },
            intent: member.intent.clone(),
            added: options.what_if.iter().flat_map(|taints| taints.0.clone()).collect(),
            needs_a_pool_for_dns: inventory
                .clusters
                .first()
                .cloned()
                .filter(|_| inventory.clusters.iter().all(Cluster::needs_a_pool_for_dns)),
            mutations: inventory.companions.mutations.clone(),
            elsewhere: Elsewhere::new(member, inventory, &unread),
            events: inventory.events.clone(),
            findings: inventory.findings.clone(),
            stale_files,
            unread,
            ruled_out: ledger.ruled_out().to_vec(),
            skipped: inventory.skipped + unused_values.count(),
            is_one_cluster: several_clusters.is_none(),
            lacks_pool_files: inventory.lacks_pool_files,
            gives_reasons: options.reasons,
            is_a_bystander: false,
            exit: inventory.exit.clone(),
        };
        case.findings.extend(inventory.lack_of_pools().into_iter().chain(several_clusters));
        let asked_for = inventory.clusters.iter().filter_map(|cluster| cluster.version).min();
        let kube_version = inventory.kube_version.or(asked_for);
        for (name, mut release) in releases.all {
            case.findings.extend(release.old_schedulers(kube_version));
            case.findings.append(&mut release.findings);
            case.findings.extend(release.faults());
            case.skipped += release.skipped;
            let mut workloads = release.pods();
            coverage::drop_idle_windows_daemons(&mut workloads, &case.pools);
            case.groups.push(Group::new(name, Some(release), workloads));
        }
        for config in &inventory.platform_configs {
            let (workloads, faults) = nebari::pods(config, &inventory.pools);
            case.findings.extend(faults);
            case.groups.push(Group::new(None, None, workloads.into()));
        }
        let place = inventory.workloads.first().map(|pod| pod.span.clone()).unwrap_or_default();
        if let Err(refusal) = inventory.files.budget().count_pods(inventory.workloads.len(), &place)
        {
            case.findings = vec![Finding::from(&*refusal)];
            case.groups.clear();
        }
        for group in &mut case.groups {
            case.intent.give_stated_sizes(group);
            case.findings.extend(companions::join(&mut group.workloads, inventory));
        }
        case.refuse_too_many_pairs(&inventory.description);
        // The DaemonSets of the releases that are left out still take their room.
        for (name, release) in others {
            let mut workloads = release.pods();
            companions::join(&mut workloads, inventory);
            case.groups.push(Group::new(name, None, workloads));
        }
        case.offers = offers::of_pools(&case, inventory);
        if !options.only_releases.is_empty() {
            case.groups.retain(|group| is_chosen(&group.name));
            case.intent = case.intent.narrowed_to(&case);
        }
        case
    }

    fn refuse_too_many_pairs(&mut self, inputs: &str) {
        let workloads: usize = self.groups.iter().map(|group| group.workloads.len()).sum();
        let pools = self.pools.len();
        if workloads.saturating_mul(pools.max(self.events.len())) > PAIRS {
            let message = format!(
                "{workloads} workloads and the {pools} pools of {inputs} make more than the limit of {PAIRS} pairs"
            );
            self.findings.push(
                Finding::unplaced(Rule::Limit, message)
                    .with_help("check fewer workloads at a time"),
            );
            self.groups.clear();
            self.events.clear();
        }
    }

    /// Just the cluster, for the pods of other entries to be judged in.
    pub fn without_its_inputs(&self) -> Self {
        Self {
            standing: self.standing.clone(),
            pools: self.pools.clone(),
            offers: self.offers.clone(),
            node_settings: self.node_settings.clone(),
            admission: self.admission,
            intent: Intent { closed: self.intent.closed.clone(), ..Intent::default() },
            mutations: self.mutations.clone(),
            elsewhere: self.elsewhere.clone(),
            is_one_cluster: self.is_one_cluster,
            lacks_pool_files: self.lacks_pool_files,
            exit: self.exit.clone(),
            ..Self::default()
        }
    }

    pub fn name(&self) -> Option<&str> {
        self.exit.cluster.as_deref().map(String::as_str)
    }

    /// Each with the name of its release.
    pub(super) fn pods(&self) -> impl Iterator<Item = (Option<&str>, &Workload)> {
        self.groups
            .iter()
            .flat_map(|group| group.workloads.iter().map(|pod| (group.name.as_deref(), pod)))
    }

    pub(super) fn has_a_pool_for(&self, workload: &Workload) -> bool {
        self.pools.iter().zip(&self.offers).any(|(pool, offers)| {
            let fit = placement::fit_with_room(workload, pool, offers.to(workload), self.admission);
            fit.answer() != Answer::No
        })
    }

    /// Why the workload may run though none of the pools takes it.
    pub(super) fn other_places(&self, workload: &Workload) -> Option<&'static str> {
        let in_this_cluster = self.elsewhere.for_pod(workload, &self.pools, self.admission);
        in_this_cluster.or(workload.candidates.as_ref().and_then(|others| others.elsewhere))
    }

    pub(super) fn planner(&self) -> Planner<'_> {
        Planner { pools: &self.pools, admission: self.admission }
    }

    /// The faults in the input, and no verdicts.
    pub(super) fn unjudged(self) -> Checked {
        Checked {
            pools: self.pools,
            told: self.exit.pass(self.findings, Vec::new()),
            ..Checked::default()
        }
    }

    pub fn judge(self) -> Checked {
        self.judge_by(|case, position, suspects| case.rule_on(&case.groups[position], suspects))
    }

    pub(super) fn rule_on(&self, group: &Group, suspects: &mut Suspects) -> Ruling {
        let pods = group.judged(self);
        let view = View { case: self, group, pods: &pods };
        let verdicts = [stranded::find, room::too_large, coverage::find]
            .into_iter()
            .flat_map(|rule| rule(&view))
            .map(|finding| Finding { is_verdict: true, ..finding });
        let others = [near_miss::find, intent::find, scale_up::find, room::tight, notes::find]
            .into_iter()
            .flat_map(|rule| rule(&view));
        suspects.look_at(&view);
        Ruling {
            findings: verdicts.chain(others).collect(),
            placements: view.placements().collect(),
        }
    }

    /// `ruling_on` gives what [`Self::rule_on`] does for the group at a position.
    pub(super) fn judge_by(
        mut self,
        mut ruling_on: impl FnMut(&Self, usize, &mut Suspects) -> Ruling,
    ) -> Checked {
        let mut findings = std::mem::take(&mut self.findings);
        findings.extend(endless_diff::find(&self.pools));
        findings.append(&mut self.stale_files);
        let mut placements = Vec::new();
        if !self.pools.is_empty() && self.is_one_cluster {
            findings.extend(what_if::apply(&mut self));
            let mut suspects = Suspects::default();
            for position in 0..self.groups.len() {
                let ruling = ruling_on(&self, position, &mut suspects);
                findings.extend(ruling.findings);
                placements.extend(ruling.placements);
            }
            let typos = suspects.into_typos();
            typos.iter().for_each(|typo| typo.advise(&mut findings));
            findings.extend(typos.iter().map(Typo::finding));
            findings.extend(self.intent.unmatched(&self));
            findings.extend(self.contradictions());
        }
        let is_idle = !self.pools.is_empty()
            && placements.is_empty()
            && !findings.iter().any(|finding| finding.rule.stops_the_job());
        let is_unreadable =
            |finding: &Finding| matches!(finding.rule, Rule::Unreadable | Rule::Limit);
        let is_no_cluster = !self.standing.is_a_cluster();
        if self.pools.is_empty() && !is_no_cluster && !findings.iter().any(is_unreadable) {
            findings.extend(needs::find(&self));
        }
        if self.lacks_pool_files && self.pools.is_empty() {
            for group in &self.groups {
                let pods = group.judged(&self);
                placements.extend(View { case: &self, group, pods: &pods }.placements());
            }
        }
        Checked {
            cluster: self.exit.cluster.as_deref().cloned(),
            pools: self.pools,
            placements,
            told: Told { ruled_out: self.ruled_out, ..self.exit.pass(findings, self.unread) },
            skipped: self.skipped,
            is_idle,
            is_no_cluster,
            grounds: Grounds {
                elsewhere: self.elsewhere,
                admission: self.admission,
                exit: self.exit,
            },
        }
    }
}

/// A root that a survey found may add pools to several clusters, and not name them.
fn doubt_its_cluster(pool: &mut Pool) {
    let message = "the files do not tell which of several clusters it is for";
    let remedy = "list each cluster with its own `pools` in taintconv.yaml";
    pool.existence_doubt.get_or_insert(Unknown::gap(
        Cause::Unresolved,
        message,
        remedy,
        &pool.span,
    ));
}

/// An error if the pools plainly belong to more than one cluster.
fn several_clusters(inventory: &Inventory) -> Option<Finding> {
    let (pools, clusters) = (&inventory.pools, &inventory.clusters);
    let declared_names = clusters.iter().flat_map(|cluster| &cluster.name);
    let names: BTreeSet<&String> =
        pools.iter().flat_map(|pool| &pool.cluster).chain(declared_names).collect();
    let clouds: BTreeSet<Provider> =
        pools.iter().filter_map(|pool| pool.provider).filter(|own| own.is_a_cloud()).collect();
    let whole_clusters = clusters.iter().filter(|cluster| !cluster.may_be_partial).count();
    let evidence = if names.len() > 1 {
        quoted_list(names)
    } else if clouds.len() > 1 {
        format!("pools on {}", list(clouds))
    } else if whole_clusters > 1 && names.is_empty() {
        format!("{} are declared", clusters.len())
    } else {
        return None;
    };
    let message =
        format!("`check` judges one cluster at a time, and the input holds several: {evidence}");
    let help = "choose one with --cluster NAME, or list them all with `taintconv init`";
    Some(Finding::unplaced(Rule::SeveralClusters, message).with_help(help))
}
