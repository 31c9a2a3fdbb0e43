//! `taint add`, `taint rename` and `taint remove`

use super::input::{ReleaseArgs, ScopeArgs};
use super::print::{Frame, OutputArgs, Status};
use crate::base::findings::{Rule, has_error};
use crate::base::model::Taint;
use crate::jobs::check::CheckOptions;
use crate::jobs::taint::{TaintChange, TaintPattern};
use crate::report::{self, Report, changes, placement};
use crate::workspace::{TaintOptions, Workspace};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Add a taint to a pool's definition, and tolerations to the pods that need the pool
    #[command(mut_arg("onto", |onto| onto.required(true)))]
    Add {
        /// KEY[=VALUE]:EFFECT
        taint: Taint,
        #[command(flatten)]
        args: Args,
    },
    /// Change a key or a value in taints, tolerations and autoscaler tags together
    Rename {
        /// KEY or KEY=VALUE
        old: TaintPattern,
        /// The new KEY, or KEY=VALUE to change the value too
        new: TaintPattern,
        #[command(flatten)]
        args: Args,
    },
    /// Remove a taint, and the tolerations that no longer match any taint
    Remove {
        /// KEY, or KEY=VALUE, or a whole taint
        #[arg(value_name = "KEY")]
        old: TaintPattern,
        #[command(flatten)]
        args: Args,
    },
}

#[derive(clap::Args)]
#[command(mut_arg("strict", |strict| strict.help("Fail on warnings too, and then change nothing")))]
pub(super) struct Args {
    /// The pool to change (repeatable; * matches any characters)
    #[arg(long, value_name = "POOL")]
    onto: Vec<String>,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    input: ScopeArgs,
    #[command(flatten)]
    release: ReleaseArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(command: Command, workspace: &Workspace) -> Result<Status, clap::Error> {
    let (change, args) = match command {
        Command::Add { taint, args } => (TaintChange::Add(taint), args),
        Command::Rename { old, new, args } => (TaintChange::Rename(old, new), args),
        Command::Remove { old, args } => (TaintChange::Remove(old), args),
    };
    let (scope, release) = args.input.with_release(args.release, workspace)?;
    let options = CheckOptions {
        releases: vec![release],
        reasons: args.output.shows_reasons(),
        ..CheckOptions::default()
    };
    let editing =
        TaintOptions { onto: args.onto, strict: args.output.strict, dry_run: args.dry_run };
    let report = workspace.taint(scope, &change, &options, &editing);
    Ok(args.output.report(&report, &frame(&report)))
}

fn frame(report: &Report) -> Frame {
    if has_error(report.findings()) {
        let is_by_hand = report.findings().iter().any(|finding| finding.rule == Rule::UnsafeEdit);
        let next =
            if is_by_hand { " After an edit by hand, the same command does the rest." } else { "" };
        return Frame { foot: format!("No file was changed.{next}\n"), ..Frame::default() };
    }
    if !report.findings().iter().any(|finding| finding.rule == Rule::Edited) {
        return Frame { foot: "There is nothing to change.\n".to_owned(), ..Frame::default() };
    }
    let head = report::printable_lines(report.diff()) + &changes::render(report);
    let has_pods = report.placements().next().is_some();
    let foot = if has_pods {
        placement::totals(report)
    } else {
        "No pod was among the inputs, so none got a toleration.\n".to_owned()
    };
    Frame { head, foot, ..Frame::default() }
}
