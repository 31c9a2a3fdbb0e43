//! Holds each pod, as the edited files give it, to the counterparts of its old pools.

use indexmap::IndexMap;

use super::edits::Stuck;
use super::growth::shortage;
use super::homes::{AllHomes, Homes, keyed, passes};
use super::ladders::{Origin, machine_flag};
use super::plan::{Plan, tells_of_hardware};
use super::result::{PodMove, PodOutcome};
use crate::base::findings::wording::{quote, quoted_list};
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::model::{Pool, Requirement, Test, Trait, Workload};
use crate::base::source::Span;
use crate::formats::platform::Meaning;
use crate::jobs::check::{Case, Deployed, Verdict};
use crate::jobs::placement::{Answer, Doubt, Fit, Room};
use crate::languages::write::shell_word;

const ONE_KIND_OF_NODE: &str = "a pool of Karpenter starts many kinds of node, and its counterpart has one; split the old pool first";
const RESTORE: &str = "if an earlier run wrote that with other options, restore the files that it edited, and run this again";
const BY_HAND: &str =
    "it could not be edited; write the new pools' label there by hand, and run this again";

pub(super) struct Proof<'a> {
    pub plan: &'a Plan,
    pub old: &'a Case,
    /// With the pools of the new text, and the pods of the edited files.
    pub new: &'a Case,
    pub stuck: &'a [Stuck],
    /// A run with the same options has been through, and wrote whatever names the new platform.
    pub is_repeated: bool,
}

/// What there is to say of one pod. Pods with the same remark share a finding.
struct Remark {
    rule: Rule,
    /// It follows the pods' names.
    what: String,
    help: String,
    place: Span,
    is_shared_by_place: bool,
}

impl Remark {
    fn new(rule: Rule, place: &Span, what: String, help: impl Into<String>) -> Self {
        Self { rule, what, help: help.into(), place: place.clone(), is_shared_by_place: false }
    }

    /// Pods then share a finding only if their remarks are about the same place.
    fn about_its_place(self) -> Self {
        Self { is_shared_by_place: true, ..self }
    }
}

impl Proof<'_> {
    pub fn run(&self, homes: &AllHomes) -> (Vec<PodMove>, Vec<Finding>) {
        let edited: IndexMap<_, _> = keyed(self.new).into_iter().collect();
        let (mut moves, mut remarks) = (Vec::new(), IndexMap::new());
        for (key, pod) in keyed(self.old) {
            let after = edited.get(&key).map(|after| after.workload);
            let (row, own) = self.judge(&pod, after, &homes[&key]);
            for remark in own {
                let (file, range) = remark.place.sort_key();
                let place = remark.is_shared_by_place.then(|| (file.to_owned(), range));
                let entry = remarks.entry((remark.rule.name(), remark.what.clone(), place));
                entry.or_insert((remark, Vec::new())).1.push(name_of(&pod));
            }
            moves.push(row);
        }
        (moves, remarks.into_values().map(|(remark, pods)| finding(remark, pods)).collect())
    }

    fn judge(
        &self,
        pod: &Deployed,
        after: Option<&Workload>,
        homes: &Homes,
    ) -> (PodMove, Vec<Remark>) {
        let mut row = PodMove {
            name: pod.workload.id.to_string(),
            release: pod.release_name.map(str::to_owned),
            namespace: pod.workload.namespace.clone(),
            old_pools: names(&self.plan.old, homes.possible()),
            new_pools: Vec::new(),
            outcome: match homes.verdict {
                Verdict::Lands => PodOutcome::Carried,
                Verdict::Stranded => PodOutcome::StrandedBefore,
                Verdict::Unknown => PodOutcome::UnknownBefore,
            },
            room: Room::NotJudged,
        };
        let place = &pod.workload.span;
        let Some(after) = after else {
            let what = "the edited files no longer give it to this cluster".to_owned();
            let help = "if its cluster is a guess, state it in taintconv.yaml";
            row.outcome = PodOutcome::NotCarried;
            return (row, vec![Remark::new(Rule::NotCarried, place, what, help)]);
        };
        let mut after = after.as_written().into_owned();
        let has_a_disk = !std::mem::take(&mut after.spec.volume_terms).is_empty();
        let fits: Vec<Fit> =
            (0..homes.answers.len()).map(|pool| self.new.fit_on(&after, pool)).collect();
        let answer =
            |pool: usize| if after.spec.refused { Answer::No } else { self.answer(&fits[pool]) };
        let open = (0..fits.len()).filter(|pool| answer(*pool) != Answer::No);
        row.new_pools = names(self.new.pools(), open);
        let rooms = homes.possible().filter(|pool| fits[*pool].is_selected());
        row.room = rooms.map(|pool| fits[pool].measure.room).max().unwrap_or_default();

        let mut remarks = Vec::new();
        let lost = homes.sure().find(|pool| answer(*pool) != Answer::Yes);
        let failure = self
            .stale_choice(pod.workload, homes)
            .or_else(|| self.lost_device(&after, homes))
            .or_else(|| self.old_zone(&after, homes))
            .or_else(|| Some(self.why_not(&after, &fits[lost?], lost?)));
        if let Some(failure) = failure {
            row.outcome = PodOutcome::NotCarried;
            return (row, vec![failure]);
        }
        remarks.extend(self.on_its_past(&after, homes, &fits));
        remarks.extend(self.on_its_hardware(pod.workload, homes));
        if has_a_disk {
            let what = "its volume is bound to the old nodes, and does not move with it".to_owned();
            remarks.push(Remark::new(
                Rule::LeftByHand,
                place,
                what,
                "copy the data to a new volume",
            ));
        }
        for pool in homes.possible().filter(|pool| fits[*pool].measure.room == Room::Tight) {
            if let Some(resource) = shortage(self.old, self.new, &after, homes, pool) {
                let what = format!("the {resource} of {} may be too little", self.title(pool));
                remarks.push(Remark::new(Rule::TightFit, place, what, self.machine_help(pool)));
            }
        }
        // A pool that was only too small was never closed to it.
        let is_gained = |pool: &usize| {
            homes.answers[*pool] == Answer::No
                && homes.rooms[*pool] != Room::TooLarge
                && answer(*pool) == Answer::Yes
        };
        let gained = names(self.new.pools(), (0..fits.len()).filter(is_gained));
        if !gained.is_empty() {
            let what = format!("it can now land on {} too", quoted_list(gained));
            let help = "the old pools differed in a way that the new ones do not; tell them apart with a label or a taint";
            remarks.push(Remark::new(Rule::WeakenedPool, place, what, help));
        }
        (row, remarks)
    }

    /// No writer holds zones, and a warning of its own asks for them.
    fn answer(&self, fit: &Fit) -> Answer {
        match (fit.answer(), fit.doubt) {
            (Answer::Maybe, Some(Doubt::Label(_, key)))
                if matches!(self.plan.meaning(key), Meaning::Zone) =>
            {
                Answer::Yes
            }
            (answer, _) => answer,
        }
    }

    fn stale_choice(&self, before: &Workload, homes: &Homes) -> Option<Remark> {
        let (each, value) = self.plan.stale_choice(before, homes).filter(|_| !self.is_repeated)?;
        let what = format!(
            "it selects {} of {}, which none of the new pools has",
            quote(format!("{}={value}", each.key)),
            self.plan.route.title()
        );
        Some(Remark::new(Rule::NotCarried, &each.span, what, RESTORE).about_its_place())
    }

    fn lost_device(&self, pod: &Workload, homes: &Homes) -> Option<Remark> {
        let pools = Vec::from_iter(homes.possible());
        let mut asked = pod.spec.needs.amounts.iter().filter(|(_, amount)| amount.value.0 > 0);
        let (resource, amount) = asked.find(|(resource, _)| self.plan.loses(resource, &pools))?;
        let what = format!("it asks for {}, which the new pools cannot offer", quote(resource));
        let help = "take the request out, or ask for a GPU and give the pool one with --machine";
        Some(Remark::new(Rule::NotCarried, &amount.span, what, help))
    }

    /// Few files give a pool's zones, so such a pod is mostly unknown. It is sure to be stranded.
    fn old_zone(&self, pod: &Workload, homes: &Homes) -> Option<Remark> {
        homes.possible().next()?;
        let mut on_zones = pod.spec.requirements();
        let (each, zone) =
            on_zones.find_map(|each| match (&each.test, self.plan.meaning(&each.key)) {
                (Test::In(zones), Meaning::Zone) => {
                    let is_old = |zone: &&String| self.plan.new_zone(zone) != Some(zone.as_str());
                    Some((each, zones.iter().find(is_old)?))
                }
                _ => None,
            })?;
        let what = format!("it selects {}, which is not where the new nodes are", quote(each));
        let help = match self.plan.new_zone(zone) {
            Some(new) => format!("it could not be edited; write {} there by hand", quote(new)),
            None => {
                format!("pass --zone {}, or take the zone out", shell_word(&format!("{zone}=NEW")))
            }
        };
        Some(Remark::new(Rule::NotCarried, &each.span, what, help).about_its_place())
    }

    fn why_not(&self, pod: &Workload, fit: &Fit, pool: usize) -> Remark {
        let (rule, title) = (Rule::NotCarried, self.title(pool));
        if let Some(unmet) = fit.unmet.first() {
            let what = format!("it selects {}, which the new pools do not have", quote(unmet));
            let remedy =
                self.stuck.iter().find(|each| each.place.sort_key() == unmet.span.sort_key());
            let help = match remedy {
                Some(stuck) => stuck.remedy.as_str(),
                None if self.plan.old[pool].is(Trait::Karpenter)
                    && !self.plan.route.is_old(&unmet.key) =>
                {
                    ONE_KIND_OF_NODE
                }
                None => BY_HAND,
            };
            let place = if unmet.span.file().is_some() { &unmet.span } else { &pod.span };
            Remark::new(rule, place, what, help).about_its_place()
        } else if let Some(taint) = fit.untolerated.first() {
            let what = format!("it has no toleration for the taint {} of {title}", taint.value);
            let help = pod.no_slot.unwrap_or("add the toleration by hand, and run this again");
            Remark::new(rule, &pod.span, what, help)
        } else if let Some(squeeze) = fit.measure.squeeze.filter(|_| fit.lacks_room()) {
            let what = format!("{title} has too little {} for it", squeeze.resource);
            let place =
                pod.spec.needs.amounts.get(squeeze.resource).map_or(&pod.span, |own| &own.span);
            Remark::new(rule, place, what, self.machine_help(pool))
        } else {
            let what = format!("it cannot be shown to land on {title}");
            let help =
                "have it select a label of your own that the old pool has, and run this again";
            Remark::new(rule, &pod.span, what, help)
        }
    }

    /// For what the move is not to blame for.
    fn on_its_past(&self, pod: &Workload, homes: &Homes, fits: &[Fit]) -> Option<Remark> {
        let is_shut_out = homes.possible().all(|pool| fits[pool].answer() == Answer::No);
        let (what, help) = match (homes.verdict, homes.possible().next()) {
            (Verdict::Lands, _) => return None,
            (Verdict::Stranded, _) => {
                ("it had no pool before the move", "`taintconv check` on the old pools says why")
            }
            (Verdict::Unknown, Some(pool)) if is_shut_out => {
                let remark = self.why_not(pod, &fits[pool], pool);
                let what =
                    format!("its pools were unknown before the move, and now {}", remark.what);
                return Some(Remark { rule: Rule::LeftByHand, what, ..remark });
            }
            (Verdict::Unknown, _) => (
                "its pools were unknown before the move, so only the settings in sight are carried",
                "`taintconv check` on the old pools says what is unknown",
            ),
        };
        Some(Remark::new(Rule::LeftByHand, &pod.span, what.to_owned(), help))
    }

    fn title(&self, pool: usize) -> String {
        let pool = &self.new.pools()[pool];
        format!("{} ({})", pool.title(), pool.machines.types.join(", "))
    }

    fn machine_help(&self, pool: usize) -> String {
        format!("name another machine with {}, or ask for less", machine_flag(&self.plan.old[pool]))
    }

    /// Karpenter started the machine that the pod asked for, and the counterpart has just one.
    fn on_its_hardware(&self, before: &Workload, homes: &Homes) -> Option<Remark> {
        let is_open = |pool: &usize| self.plan.ladder(*pool).origin == Origin::Assumed;
        let pool = homes.sure().find(is_open)?;
        let assumed = &self.plan.ladder(pool).old.as_ref()?.machine;
        let is_other_hardware = |each: &&Requirement| {
            tells_of_hardware(&each.key)
                && !matches!(each.test, Test::NotIn(_))
                && assumed
                    .label(&each.key)
                    .is_some_and(|value| !each.test.accepts(value.as_deref()))
                && !self
                    .plan
                    .possible_values(&each.key, pool)
                    .is_some_and(|new| passes(&each.test, &new))
        };
        let asked = before.spec.requirements().find(is_other_hardware)?;
        let what = format!("it asked for {}, and now gets {}", quote(asked), self.title(pool));
        Some(Remark::new(Rule::WeakenedPool, &asked.span, what, ONE_KIND_OF_NODE))
    }
}

fn names(pools: &[Pool], positions: impl Iterator<Item = usize>) -> Vec<String> {
    positions.map(|pool| pools[pool].name.clone()).collect()
}

fn name_of(pod: &Deployed) -> String {
    match pod.release_name {
        Some(release) => format!("{release}/{}", pod.workload.id),
        None => pod.workload.id.to_string(),
    }
}

fn finding(remark: Remark, pods: Vec<String>) -> Finding {
    let who = match pods.len() {
        1 => quote(&pods[0]),
        2..=3 => format!("each of {}", quoted_list(&pods)),
        all => format!("each of {} and {} more pods", quote(&pods[0]), all - 1),
    };
    let is_an_error = remark.rule == Rule::NotCarried;
    let finding = Finding::new(remark.rule, &remark.place, format!("{who}: {}", remark.what))
        .with_help(remark.help)
        .with_severity(if is_an_error { Severity::Error } else { Severity::Warning });
    Finding { is_binding: is_an_error, is_verdict: remark.rule != Rule::WeakenedPool, ..finding }
}
