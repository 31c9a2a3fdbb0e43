//! `init`

use std::path::PathBuf;

use super::print::{OutputArgs, Status};
use super::usage_error;
use crate::base::findings::{Finding, Rule};
use crate::base::system::folder_of;
use crate::intake::FILE_NAME;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Write the draft here, or to standard output for -
    #[arg(short = 'o', long = "output", value_name = "FILE", default_value = FILE_NAME)]
    file: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: Args, workspace: &Workspace) -> Result<Status, clap::Error> {
    if workspace.files.is_file(&args.file) && !args.force {
        return Err(usage_error(&format!(
            "{} exists; pass --force to replace it, or -o - to see a new draft",
            args.file.display()
        )));
    }
    let draft = workspace.init(folder_of(&args.file));
    let output = OutputArgs::to_file(args.file.clone());
    let status = output.generated(&draft);
    if status == Status::Passed && args.file.as_os_str() != "-" {
        output.findings(&[Finding::unplaced(
            Rule::Advice,
            format!("wrote {}; read it through, then run `taintconv check`", args.file.display()),
        )]);
    }
    Ok(status)
}
