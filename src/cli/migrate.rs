//! `migrate`

use super::print::Status;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args, _: &Workspace) -> Result<Status, clap::Error> {
    Err(super::usage_error("this command is not built yet"))
}
