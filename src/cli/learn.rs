//! `learn`

use std::path::{Path, PathBuf};

use super::print::{OutputArgs, Status};
use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, Rule};
use crate::base::system::{folder_of, shown};
use crate::helm::{LEARNED_HEADER, LearnOptions};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The chart, as a folder or a .tgz; or several versions of it
    #[arg(value_name = "CHART", required = true)]
    versions: Vec<PathBuf>,
    /// Record a repository URL where the chart is published (repeatable)
    #[arg(long = "repository", value_name = "URL")]
    repositories: Vec<String>,
    /// Write the chart's description here, usually .taintconv/charts/NAME.yaml
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    file: Option<PathBuf>,
}

pub(super) fn run(args: Args, workspace: &Workspace) -> Status {
    if let Some(refusal) = args.file.as_deref().and_then(|file| refusal(file, workspace)) {
        return OutputArgs::default().findings(&[refusal]);
    }
    let learned =
        workspace.learn(&args.versions, &LearnOptions { repositories: args.repositories });
    if let Some(file) = args.file.as_ref().filter(|_| learned.text().is_some()) {
        // If this fails, so does the writing, which tells of it.
        let _ = std::fs::create_dir_all(folder_of(file));
    }
    args.file.map(OutputArgs::to_file).unwrap_or_default().generated(&learned)
}

/// Only an earlier result may be replaced.
fn refusal(file: &Path, workspace: &Workspace) -> Option<Finding> {
    let files = &workspace.files;
    let is_replaceable = |text: &str| text.trim().is_empty() || text.starts_with(LEARNED_HEADER);
    if !files.is_file(file) || files.referenced(file).is_ok_and(|old| is_replaceable(&old.text)) {
        return None;
    }
    let message = format!("-o names {}, which `learn` did not write", quote(shown(file)));
    Some(
        Finding::unplaced(Rule::Unreadable, message)
            .with_help("name another file, or remove that one first"),
    )
}
