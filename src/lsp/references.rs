//! From a toleration to its taint, and from either to all that speaks of the taint.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use gen_lsp_types::{Location, ReferenceParams, TextDocumentPositionParams};

use super::cursor::{Cursor, meant_by, taints_of, tolerations_of};
use super::diagnostics::location;
use super::project::Project;
use crate::base::model::{Taint, Toleration};
use crate::base::source::{Source, Span};
use crate::base::system::folder_of;
use crate::jobs::check::Checked;
use crate::jobs::taint::{TaintChange, TaintPattern, lone_tags};
use crate::languages::read::Files;
use crate::languages::terraform::is_module_file;

pub(super) fn definition(
    project: &Project,
    request: &TextDocumentPositionParams,
) -> Option<Vec<Location>> {
    let cursor = Cursor::of(project, request)?;
    let mut places = Vec::new();
    for checked in cursor.clusters() {
        for toleration in cursor.tolerations(checked) {
            places.extend(meant_by(toleration, checked).iter().map(|taint| taint.span.clone()));
        }
    }
    each_once(&places, project)
}

/// The taint's definitions, then its tolerations, then its autoscaler tags.
pub(super) fn references(project: &Project, request: &ReferenceParams) -> Option<Vec<Location>> {
    let cursor = Cursor::of(project, &request.text_document_position_params)?;
    let (mut definitions, mut tolerations, mut tags) = (Vec::new(), Vec::new(), Vec::new());
    for checked in cursor.clusters() {
        let taints = cursor.taints(checked);
        if request.context.include_declaration {
            let own = taints_of(checked).filter(|(_, taint)| taints.contains(&taint.value));
            definitions.extend(own.map(|(_, taint)| taint.span.clone()));
        }
        // One with no key tolerates every taint, and refers to none.
        let is_for_one = |toleration: &Toleration| {
            taints.iter().any(|taint| toleration.key == taint.key() && toleration.tolerates(taint))
        };
        let own = tolerations_of(checked).filter(|toleration| is_for_one(&toleration.value));
        tolerations.extend(own.map(|toleration| toleration.span.clone()));
        tags.extend(tags_for(&taints, checked, project));
    }
    each_once(&[definitions, tolerations, tags].concat(), project)
}

fn tags_for(taints: &BTreeSet<&Taint>, checked: &Checked, project: &Project) -> Vec<Span> {
    let of_pools = checked.pools.iter().flat_map(|pool| &pool.definition.tags);
    let mut places: Vec<Span> = of_pools
        .filter(|tag| taints.contains(&tag.taint))
        .map(|tag| tag.places.name.clone())
        .collect();
    // A tag that is a resource of its own is no pool's. It is where a removal would edit.
    let files = code_around(checked, project.files());
    let patterns = taints.iter().filter_map(|taint| taint.to_string().parse::<TaintPattern>().ok());
    for removal in patterns.map(TaintChange::Remove) {
        for file in &files {
            let edits = lone_tags(&removal, file, &[]);
            places.extend(edits.iter().filter_map(|edit| edit.start.place().cloned()));
        }
    }
    places
}

/// The Terraform files in the folders that the cluster's pools and taints are written in.
fn code_around(checked: &Checked, files: &Files) -> Vec<Arc<Source>> {
    let of_taints = taints_of(checked).map(|(_, taint)| &taint.span);
    let places = checked.pools.iter().map(|pool| &pool.span).chain(of_taints);
    let folders: BTreeSet<&Path> =
        places.filter_map(|span| span.source()?.path()).map(folder_of).collect();
    let paths = folders.into_iter().flat_map(|folder| files.files_in(folder));
    paths.filter(|path| is_module_file(path)).filter_map(|path| files.glance(&path).ok()).collect()
}

/// Many pods share one toleration. What is in no file, such as a chart's default, is left out.
fn each_once(places: &[Span], project: &Project) -> Option<Vec<Location>> {
    let mut seen = BTreeSet::new();
    let firsts = places.iter().filter(|span| {
        let spot = if span.line().is_some() { span.sort_key().1 } else { None };
        seen.insert((project.identity_of(span), spot))
    });
    let locations: Vec<Location> = firsts.filter_map(|span| location(span, project)).collect();
    (!locations.is_empty()).then_some(locations)
}
