//! The last word of each speaker about one pod.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::words::{self, CauseKind, Reason, Speaker};
use crate::base::model::{Event, Workload};

pub(crate) struct Story<'a> {
    pub pod: Option<&'a str>,
    namespace: Option<&'a str>,
    /// The event that says that the pod has its node by now.
    pub scheduled: Option<&'a Event>,
    /// The likeliest cause first: the nodes that passed the most filters tell it.
    pub reasons: Vec<Reason<'a>>,
}

impl<'a> Story<'a> {
    pub fn all(events: &'a [Event]) -> Vec<Self> {
        let mut by_pod: IndexMap<Option<&str>, IndexMap<Option<&str>, Vec<&Event>>> =
            IndexMap::new();
        let names: HashSet<&str> = events.iter().filter_map(|event| event.pod.as_deref()).collect();
        let only_name = names.iter().next().copied().filter(|_| names.len() == 1);
        for event in events {
            let namespaces = by_pod.entry(event.pod.as_deref().or(only_name)).or_default();
            // Plain text does not tell the namespace.
            let namespace = event.namespace.as_deref().or_else(|| *namespaces.first()?.0);
            namespaces.entry(namespace).or_default().push(event);
        }
        let pods = by_pod.into_iter().flat_map(|(pod, namespaces)| {
            namespaces.into_iter().map(move |(namespace, events)| (pod, namespace, events))
        });
        pods.map(|(pod, namespace, events)| Self::new(pod, namespace, events)).collect()
    }

    fn new(pod: Option<&'a str>, namespace: Option<&'a str>, mut events: Vec<&'a Event>) -> Self {
        events.sort_by_key(|event| &event.time);
        // A pod of the same name may have been scheduled before this one was made. Only the scheduler
        // tells of a new one: an autoscaler's late word is still about the old.
        let last_success =
            events.iter().rposition(|event| event.text.starts_with(Event::SCHEDULED));
        let since = &events[last_success.map_or(0, |at| at + 1)..];
        let is_pending_again =
            since.iter().any(|event| words::speaker(&event.text) == Speaker::Scheduler);
        let since = if last_success.is_none() || is_pending_again { since } else { &[] };
        let last_of =
            |speaker| since.iter().rfind(|event| words::speaker(&event.text) == speaker).copied();
        let last = [Speaker::Autoscaler, Speaker::Scheduler].map(last_of);
        let mut reasons: Vec<Reason> =
            last.into_iter().flatten().flat_map(words::reasons).collect();
        if reasons.is_empty() {
            reasons.extend(since.last().map(|event| Reason {
                kind: CauseKind::Other,
                speaker: Speaker::Scheduler,
                words: &event.text,
                event,
            }));
        }
        // With no node at all, the scheduler has nothing to tell that an autoscaler does not.
        let is_telling = |reason: &Reason| !reason.words.contains("no nodes available");
        reasons.sort_by_key(|reason| std::cmp::Reverse((is_telling(reason), reason.kind)));
        Self {
            pod,
            namespace,
            scheduled: last_success.filter(|_| since.is_empty()).map(|at| events[at]),
            reasons,
        }
    }

    /// Those of the workloads that the events may be about.
    pub fn subjects<'w>(&self, workloads: &[&'w Workload]) -> Vec<&'w Workload> {
        let is_near = |workload: &&&Workload| {
            self.namespace.zip(workload.namespace.as_deref()).is_none_or(|(a, b)| a == b)
        };
        let passing = |test: &dyn Fn(&str) -> bool| -> Vec<&Workload> {
            workloads
                .iter()
                .filter(is_near)
                .filter(|workload| test(workload.id.base()))
                .copied()
                .collect()
        };
        let Some(pod) = self.pod else {
            return if workloads.len() == 1 {
                workloads.to_vec()
            } else {
                passing(&|name| name == "singleuser")
            };
        };
        // A controller's pods have its name, and then their own.
        let makers = passing(&|name| {
            pod.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
        });
        match makers.iter().map(|maker| maker.id.base()).max_by_key(|name| name.len()) {
            Some(longest) => passing(&|name| name == longest),
            None => passing(&|name| name == "singleuser" && pod.starts_with("jupyter-")),
        }
    }

    /// Whether a wrong selector and a missing toleration would both give these reasons. The
    /// scheduler tests taints first, and so never says whether the tainted nodes match.
    pub fn is_ambiguous(&self) -> bool {
        let is_of_a_pool = |reason: &Reason| {
            reason.kind == CauseKind::Taint && !reason.words.contains("node-role.kubernetes.io/")
        };
        self.reasons.first().is_some_and(|first| first.kind == CauseKind::Selector)
            && self.reasons.iter().any(is_of_a_pool)
    }
}
