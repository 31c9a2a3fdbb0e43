//! Places that may define or place pools or pods, and were not understood.

use std::sync::Arc;

use indexmap::IndexMap;

use super::wording::list;
use super::{Finding, Rule, Severity};
use crate::base::source::Span;

/// A finding draws this many places. The JSON report lists them all.
const MOST_RELATED: usize = 3;

/// A place that may define or place pools or pods, and was not understood.
#[derive(Clone, Debug)]
pub struct Unread {
    pub(crate) concern: Concern,
    /// What sort of thing it is, with its article. Places of one kind share a finding.
    pub(crate) kind: String,
    name: Option<String>,
    pub(crate) span: Span,
    /// How to get it read.
    pub(crate) remedy: String,
    pub(crate) cluster: Option<Arc<String>>,
    pub(crate) is_ignored: bool,
    pub(crate) severity: Severity,
}

/// What an unread place may hold, weightiest first. It decides which jobs tell of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Concern {
    /// Pools, or their taints and labels. It may hold pods too.
    Pools,
    /// Tolerations, selectors or affinities.
    Placement,
    /// Pods, with no sign of how they are placed.
    Pods,
}

impl Unread {
    /// The kind of a file that does not parse, or does not evaluate.
    pub(crate) const BROKEN: &str = "a file with an error";

    pub(crate) fn is_broken(&self) -> bool {
        self.kind == Self::BROKEN
    }

    pub(crate) fn new(
        concern: Concern,
        kind: impl Into<String>,
        span: &Span,
        remedy: impl Into<String>,
    ) -> Self {
        Self {
            concern,
            kind: kind.into(),
            name: None,
            span: span.clone(),
            remedy: remedy.into(),
            cluster: None,
            is_ignored: false,
            severity: Rule::Unread.severity(),
        }
    }

    pub(crate) fn may_taint_with(&self, key: &str) -> bool {
        let text = self.span.source().map(|file| &file.text).filter(|text| !text.is_empty());
        self.concern == Concern::Pools && text.is_none_or(|text| text.contains(key))
    }

    pub(crate) fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The file.
    pub fn file(&self) -> Option<&str> {
        self.span.file()
    }

    /// The line, counted from 1, unless it is the whole file.
    pub fn line(&self) -> Option<usize> {
        self.span.line()
    }

    /// What stands there.
    pub fn what(&self) -> String {
        match &self.name {
            Some(name) => format!("{}: {name}", self.kind),
            None => self.kind.clone(),
        }
    }

    /// Whether a comment or taintconv.yaml says to live with it.
    pub fn is_ignored(&self) -> bool {
        self.is_ignored
    }

    pub(super) fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.name.iter_mut()
    }

    /// The finding about this place alone.
    pub(crate) fn to_finding(&self) -> Finding {
        let place = if self.line().is_some() {
            String::new()
        } else {
            self.file().map(|file| format!(" ({file})")).unwrap_or_default()
        };
        let finding =
            Finding::new(Rule::Unread, &self.span, format!("not read: {}{place}", self.what()));
        finding.with_help(&self.remedy).with_severity(self.severity)
    }

    /// One finding for each kind, so that a big repository gets a few.
    pub(crate) fn findings<'a>(all: impl IntoIterator<Item = &'a Self>) -> Vec<Finding> {
        let mut by_kind: IndexMap<&str, IndexMap<_, &Self>> = IndexMap::new();
        for unread in all {
            // Clusters may share a file.
            by_kind
                .entry(&unread.kind)
                .or_default()
                .entry((unread.span.sort_key(), &unread.name))
                .or_insert(unread);
        }
        by_kind
            .values()
            .filter_map(|places| Self::group(&places.values().copied().collect::<Vec<_>>()))
            .collect()
    }

    fn group(places: &[&Self]) -> Option<Finding> {
        let (first, others) = places.split_first()?;
        if others.is_empty() {
            return Some(first.to_finding());
        }
        let mut files: Vec<&str> = places.iter().filter_map(|place| place.file()).collect();
        files.dedup();
        let message =
            format!("not read: {}, at {} places in {}", first.kind, places.len(), list(files));
        let mut finding = Finding::new(Rule::Unread, &first.span, message)
            .with_help(&first.remedy)
            .with_severity(first.severity);
        for other in others.iter().filter(|other| other.line().is_some()).take(MOST_RELATED) {
            finding = finding.with_related(&other.span, other.name.as_deref().unwrap_or("another"));
        }
        Some(finding.with_help(if others.len() > MOST_RELATED {
            "--format json lists every place under `unread`"
        } else {
            ""
        }))
    }
}
