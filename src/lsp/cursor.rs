//! What stands at the cursor.

use std::collections::BTreeSet;
use std::path::PathBuf;

use gen_lsp_types::{Range, TextDocumentPositionParams};

use super::project::Project;
use super::protocol::{path_of, range_of, share_a_line};
use crate::base::model::{Pool, Taint, Toleration, Workload};
use crate::base::source::{Located, Span};
use crate::jobs::check::Checked;

pub(super) struct Cursor<'a> {
    project: &'a Project,
    pub path: PathBuf,
    identity: PathBuf,
    line: Range,
}

impl<'a> Cursor<'a> {
    pub fn of(project: &'a Project, request: &TextDocumentPositionParams) -> Option<Self> {
        let path = path_of(&request.text_document.uri.0)?;
        let line = Range { start: request.position, end: request.position };
        Some(Self { project, identity: project.files().identity(&path), path, line })
    }

    pub fn clusters(&self) -> Vec<&'a Checked> {
        self.project.clusters_of(&self.path)
    }

    pub fn is_on(&self, span: &Span) -> bool {
        let is_here = span.line().is_some()
            && !span.is_sensitive()
            && self.project.identity_of(span).as_ref() == Some(&self.identity);
        is_here && as_written(span).is_some_and(|span| share_a_line(range_of(&span), self.line))
    }

    pub fn is_on_a_setting_of(&self, pod: &Workload) -> bool {
        let selectors = pod.spec.requirements().map(|requirement| &requirement.span);
        let tolerations = pod.spec.tolerations.iter().map(|toleration| &toleration.span);
        selectors.chain(tolerations).chain([&pod.span]).any(|span| self.is_on(span))
    }

    pub fn tolerations(&self, checked: &'a Checked) -> BTreeSet<&'a Toleration> {
        tolerations_of(checked).filter(|own| self.is_on(&own.span)).map(|own| &own.value).collect()
    }

    /// The cluster's taints that are written here, in whole or in part, or that a tag or a toleration
    /// here is for.
    pub fn taints(&self, checked: &'a Checked) -> BTreeSet<&'a Taint> {
        let mut taints = BTreeSet::new();
        for pool in &checked.pools {
            for taint in pool.taints.written() {
                let parts = pool.taints.parts_of(taint);
                if parts.iter().flatten().chain([&taint.span]).any(|span| self.is_on(span)) {
                    taints.insert(&taint.value);
                }
            }
            for tag in &pool.definition.tags {
                if self.is_on(&tag.places.name) || self.is_on(&tag.places.value) {
                    taints.insert(&tag.taint);
                }
            }
        }
        for toleration in self.tolerations(checked).into_iter().filter(|own| !own.key.is_empty()) {
            taints.extend(meant_by(toleration, checked).into_iter().map(|taint| &taint.value));
        }
        taints
    }
}

/// The place of a Terraform block is only its header, and that of a YAML map takes in the white
/// space after it.
fn as_written(span: &Span) -> Option<Span> {
    let (source, start) = (span.source()?, span.range()?.start);
    let end = start + span.text()?.trim_end().len();
    let rest = &source.text[end..];
    let mut depth = 0;
    let closes = |character: char| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        character == '}' && depth == 0
    };
    let body = if rest.trim_start_matches(' ').starts_with('{') { rest.find(closes) } else { None };
    Some(Span::new(source, start..end + body.unwrap_or_default()))
}

pub(super) fn taints_of(checked: &Checked) -> impl Iterator<Item = (&Pool, &Located<Taint>)> {
    checked.pools.iter().flat_map(|pool| pool.taints.lasting().map(move |taint| (pool, taint)))
}

pub(super) fn tolerations_of(checked: &Checked) -> impl Iterator<Item = &Located<Toleration>> {
    checked.placements.iter().flat_map(|pod| &pod.workload.spec.tolerations)
}

/// The taints that it tolerates, or else those with its key.
pub(super) fn meant_by<'a>(
    toleration: &Toleration,
    checked: &'a Checked,
) -> Vec<&'a Located<Taint>> {
    let all = || taints_of(checked).map(|(_, taint)| taint);
    let tolerated: Vec<_> = all().filter(|taint| toleration.tolerates(&taint.value)).collect();
    if tolerated.is_empty() {
        all().filter(|taint| taint.value.key() == toleration.key).collect()
    } else {
        tolerated
    }
}
