//! `init`

use std::path::PathBuf;

use super::print::{OutputArgs, Status};
use super::usage_error;
use crate::base::findings::{Finding, Rule};
use crate::base::system::{folder_of, tidy};
use crate::intake::FILE_NAME;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The repository to search [default: the folder of the output file]
    #[arg(long, value_name = "DIR")]
    repo: Option<PathBuf>,
    /// Write the draft to this file; - means standard output [default: taintconv.yaml]
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    file: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: Args, workspace: &Workspace) -> Result<Status, clap::Error> {
    let file = args.file.unwrap_or_else(|| args.repo.clone().unwrap_or_default().join(FILE_NAME));
    let is_printed = file.as_os_str() == "-";
    let folder = args.repo.as_deref().unwrap_or(folder_of(&file));
    let files = &workspace.files;
    if !is_printed && files.identity(&tidy(folder)) != files.identity(&tidy(folder_of(&file))) {
        return Err(usage_error(
            "a plan's paths start at its own folder; write it into the repository, or pass -o -",
        ));
    }
    if files.is_file(&file) && !args.force {
        return Err(usage_error(&format!(
            "{} exists; pass --force to replace it, or -o - to see a new draft",
            file.display()
        )));
    }
    let draft = workspace.init(folder);
    let output = OutputArgs::to_file(file.clone());
    let status = output.generated(&draft);
    if status == Status::Passed && !is_printed {
        output.findings(&[Finding::unplaced(
            Rule::Advice,
            format!("wrote {}; read it through, then run `taintconv check`", file.display()),
        )]);
    }
    Ok(status)
}
