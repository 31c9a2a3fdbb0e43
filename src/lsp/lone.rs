//! The check of an open document that no cluster reads.

use std::path::Path;

use crate::base::exit::Told;
use crate::base::findings::{Finding, Rule};
use crate::base::source::Span;
use crate::base::system::folder_of;
use crate::intake::file_kind::FileKind;
use crate::intake::inventory::{Inputs, walk};
use crate::jobs::check::{CheckOptions, Checked};
use crate::languages::read::{Files, names_a_tool};
use crate::languages::terraform;
use crate::workspace::{ValidateOptions, Workspace};

pub(super) struct LoneCheck {
    pub inputs: Inputs,
    /// What it has read.
    pub files: Files,
    pub cluster: Option<Checked>,
    pub told: Told,
}

impl LoneCheck {
    pub fn of(path: &Path, text: &str, workspace: &Workspace) -> Self {
        let mut workspace = workspace.clone();
        workspace.files = workspace.files.traced();
        let files = workspace.files.clone();
        // Terraform loads such a file with the root that it lies in.
        let is_the_roots = terraform::is_loaded_unasked(path)
            && files.files_in(folder_of(path)).iter().any(|path| terraform::is_module_file(path));
        let inputs = Inputs::new()
            .path(if is_the_roots { folder_of(path) } else { path })
            .skip_unrecognized();
        let kind = FileKind::of(path);
        if !kind.is_terraform() && !kind.is_read() && !names_a_tool(text) {
            return Self { inputs, files, cluster: None, told: Told::default() };
        }
        let mut report = workspace.check(inputs.clone(), &CheckOptions::default());
        // What has run into a limit would only do so again.
        let is_past_a_limit = report.findings().iter().any(|finding| finding.rule == Rule::Limit);
        if report.placements().next().is_none() && !is_past_a_limit {
            report.told = workspace.validate(inputs.clone(), &ValidateOptions::default()).told;
        }
        report.told.findings.retain(is_ours);
        report.told.unread.clear();
        Self { inputs, files, cluster: report.clusters.pop(), told: report.told }
    }
}

/// A file that has nothing to do with taints is left to other servers, even if it does not parse.
fn is_ours(finding: &Finding) -> bool {
    finding.rule != Rule::Unread
        && (!finding.rule.stops_the_job() || speaks_of_taints(&finding.span))
}

fn speaks_of_taints(span: &Span) -> bool {
    span.source().is_some_and(|source| {
        walk::speaks_of_taints(&source.text) || source.text.contains("taint ")
    })
}
