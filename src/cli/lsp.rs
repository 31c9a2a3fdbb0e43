//! `lsp`

use std::io::{BufReader, stdin, stdout};

use super::print::Status;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Accepted because some editors pass it. The server always uses standard input and output
    #[arg(long, hide = true)]
    stdio: bool,
}

pub(super) fn run() -> Status {
    #[cfg(feature = "jsonnet")]
    {
        use crate::languages::read::jsonnet_worker as worker;
        if worker::is_this_process_one() {
            worker::serve(stdin().lock(), stdout());
            return Status::Passed;
        }
        worker::use_copies_of_this_program("lsp");
    }
    if crate::lsp::serve(BufReader::new(stdin()), &mut stdout().lock()) {
        Status::Passed
    } else {
        Status::Failed
    }
}
