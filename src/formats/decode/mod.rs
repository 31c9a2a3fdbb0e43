//! What all codecs share: typed access to the value tree that reports every fault and goes on.

mod budget;
mod faults;
mod labels;
mod layout;
mod misplaced;
mod pod_spec;
mod selectors;
mod siblings;
mod taints;
mod tolerations;

use std::sync::Arc;

pub(crate) use layout::Layout;
pub(crate) use misplaced::walk_settings;
pub(crate) use siblings::Siblings;
pub(crate) use taints::{Shape, TaintSyntax, ValueRule};
pub(crate) use tolerations::TOLERATION_FIELDS;

use crate::findings::wording::quote;
use crate::findings::{Finding, Rule};
use crate::model::{Cluster, Pool, Provider, Trait, Version, Workload};
use crate::source::{Data, Span, Value};

/// Everything that was read from one file or one Terraform root.
#[derive(Debug, Default)]
pub(crate) struct Decoded {
    pub pools: Vec<Pool>,
    pub workloads: Vec<Workload>,
    pub clusters: Vec<Cluster>,
    pub platform_configs: Vec<Value>,
    pub findings: Vec<Finding>,
    /// Things that were checked but cannot be placed, such as a bare list of tolerations.
    pub fragments: usize,
    pub other_documents: usize,
    /// The providers of documents that `X-to-Y` passed over.
    pub other_providers: Vec<Provider>,
}

#[derive(Default)]
pub(crate) struct Decoder {
    pub decoded: Decoded,
    pub kube_version: Option<Version>,
    /// Terraform converts between strings, numbers and booleans, and a nested block is a list of one.
    pub terraform: bool,
    pub siblings: Siblings,
    /// How much of [`SETTINGS`](crate::source::limits::SETTINGS) is used up.
    spent: usize,
    first_finding_of_pool: Option<usize>,
    /// Nodes wait here until all are known, to be grouped into pools.
    pub(super) nodes: Vec<super::kubernetes::LoneNode>,
    pub(super) sound_labels: foldhash::HashSet<(Arc<str>, Arc<str>)>,
}

impl Decoder {
    pub fn new(kube_version: Option<Version>) -> Self {
        Self { kube_version, ..Self::default() }
    }

    pub fn finish(mut self) -> Decoded {
        self.refuse_if_exhausted(&Span::default());
        let nodes = std::mem::take(&mut self.nodes);
        self.decoded.pools.extend(super::kubernetes::group_nodes(nodes));
        self.decoded
    }

    pub fn report(&mut self, finding: Finding) {
        self.decoded.findings.push(finding);
    }

    pub fn add(&mut self, pool: Pool) {
        if self.is_exhausted() {
            return;
        }
        let start = self.first_finding_of_pool.take().unwrap_or(self.decoded.findings.len());
        for mut finding in self.decoded.findings.split_off(start) {
            finding.pool = Some(pool.name.clone().into());
            if self.terraform {
                finding = finding.with_related(&pool.span, format!("in {}", pool.title()));
            }
            self.report(finding);
        }
        self.decoded.pools.push(pool);
    }

    /// Adds what a second source says of the same pool. A taint that both give is one taint.
    pub fn absorb(&mut self, pool: &mut Pool, other: Pool) {
        for taint in other.taints {
            if !pool.taints().any(|known| *known == taint.value) {
                self.add_taint(pool, taint);
            }
        }
        pool.unsettled_taints.extend(other.unsettled_taints);
        pool.labels.extend(other.labels);
        pool.unknown_labels.extend(other.unknown_labels);
        pool.labels_unknown |= other.labels_unknown;
        pool.unresolved |= other.unresolved;
    }

    /// Runs `read`, and tells whether it found an error.
    pub fn fails(&mut self, read: impl FnOnce(&mut Self)) -> bool {
        let before = self.decoded.findings.len();
        read(self);
        crate::findings::has_error(&self.decoded.findings[before..])
    }

    /// Reports a value that the pool needs if it is unknown, and tells whether it is.
    pub fn lacks(&mut self, pool: &mut Pool, value: &Value) -> bool {
        let Some(unknown) = value.as_unknown() else { return false };
        pool.unresolved = true;
        self.report(Finding::from(&**unknown).with_related(&value.span, "needed here"));
        true
    }

    /// Follows a dotted path. An empty path finds nothing: it stands for a field that the format lacks.
    pub fn find<'a>(&mut self, root: &'a Value, path: &str) -> Option<&'a Value> {
        if path.is_empty() {
            return None;
        }
        let (mut value, mut name) = (root, "this");
        for key in path.split('.') {
            if self.terraform && value.is_list() {
                value = value.items().first()?;
            }
            if !value.is_map() && value.as_unknown().is_none() {
                self.wrong_type(value, &quote(name), "a map", &format!("it should hold fields such as `{key}`"));
                return None;
            }
            (value, name) = (value.get(key)?, key);
        }
        Some(value)
    }

    /// A string. A boolean or number is reported where the reader refuses it, and then read as it was written.
    pub fn text(&mut self, value: &Value, what: &str) -> Option<String> {
        match &value.data {
            Data::Text(text) => Some(text.to_string()),
            Data::Bool(_) | Data::Number(_) if self.terraform => value.scalar_text(),
            Data::Bool(_) | Data::Number(_) => {
                let written = value.span.text().filter(|text| text.len() < 64).map(str::to_owned);
                let written = written.or_else(|| value.scalar_text())?;
                self.wrong_type(value, what, "a string", &format!("put it in quotes: \"{written}\""));
                Some(written)
            }
            Data::List(_) | Data::Map(_) => {
                self.wrong_type(value, what, "a string", "write plain text here");
                None
            }
            Data::Null | Data::Unknown(_) => None,
        }
    }

    pub fn text_at(&mut self, root: &Value, path: &str) -> Option<String> {
        let value = self.find(root, path)?;
        self.text(value, &quote(path))
    }

    /// The elements of a list. Anything else that is known is reported.
    pub fn list<'a>(&mut self, value: &'a Value, what: &str) -> &'a [Value] {
        if !value.is_list() && value.as_unknown().is_none() {
            self.wrong_type(value, what, "a list", "start each entry with `- `, or put the entries in [ ]");
        }
        value.items()
    }

    pub fn list_at<'a>(&mut self, root: &'a Value, path: &str) -> &'a [Value] {
        self.find(root, path).map_or(&[], |value| self.list(value, &quote(path)))
    }

    /// A count of nodes or GPUs. Some APIs write numbers as strings.
    pub fn count_at(&mut self, root: &Value, path: &str) -> Option<u32> {
        let value = self.find(root, path).filter(|value| value.as_unknown().is_none())?;
        let count = value.scalar_text().and_then(|text| text.parse().ok());
        if count.is_none() {
            let message = format!("{} must be a whole number, zero or more", quote(path));
            self.report(Finding::new(Rule::WrongType, &value.span, message));
        }
        count
    }

    /// Gives the pool a trait if the value at `path` passes `test`, or a doubt about it if the value is unknown.
    pub fn trait_at(
        &mut self,
        pool: &mut Pool,
        property: Trait,
        root: &Value,
        path: &str,
        test: impl Fn(&str) -> bool,
    ) {
        let Some(value) = self.find(root, path) else { return };
        match value.as_unknown() {
            Some(unknown) => pool.doubts.push((property, unknown.clone())),
            None => pool.set(property, value.scalar_text().is_some_and(|text| test(&text))),
        }
    }

    pub fn flag_at(&mut self, pool: &mut Pool, property: Trait, root: &Value, path: &str) {
        self.trait_at(pool, property, root, path, |text| text == "true");
    }
}
