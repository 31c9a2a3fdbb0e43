//! `check`

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::base;
use super::input::{ReleaseArgs, ScopeArgs};
use super::print::{Frame, OutputArgs, Status};
use crate::base::exit::Told;
use crate::base::findings::{Finding, Rule};
use crate::jobs::check::{CheckOptions, WhatIf};
use crate::report::changes;
use crate::report::{self, Length, Report, everything, placement};
use crate::workspace::{FixOptions, Scope, Workspace};

/// A run that is over sooner needs no progress line.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub(super) struct Args {
    /// Judge the cluster as if it had this taint, or a node condition such as not-ready
    /// (repeatable)
    #[arg(long = "add-taint", value_name = "TAINT[@POOL]")]
    added: Vec<WhatIf>,
    /// Whether admission gives a pod that asks for a GPU the toleration for it [default: as the
    /// platform does]
    #[arg(long, value_name = "true|false", hide_possible_values = true)]
    extended_resource_toleration: Option<bool>,
    /// Report only what differs from a git revision, or from a copy in another folder
    #[arg(long, value_name = "REV|DIR", conflicts_with = "fix")]
    base: Option<String>,
    /// Judge only this release (repeatable; * matches any characters)
    #[arg(long = "release", value_name = "NAME")]
    only_releases: Vec<String>,
    /// Run your own helm on the charts that are on disk, for their exact pods
    #[arg(long)]
    render: bool,
    /// List every pod, unread place and note, and the pods whose room was not judged
    #[arg(long)]
    all: bool,
    /// Add the missing tolerations to the values files and manifests
    #[arg(long)]
    fix: bool,
    /// The pool that --fix should open (repeatable; * matches any characters)
    #[arg(long, value_name = "POOL", requires = "fix")]
    onto: Vec<String>,
    /// Show what --fix would change, and change nothing
    #[arg(long, requires = "fix")]
    dry_run: bool,
    #[command(flatten)]
    input: ScopeArgs,
    #[command(flatten)]
    release: ReleaseArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// Also add the report to this file as Markdown, such as to $GITHUB_STEP_SUMMARY
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    summary: Option<PathBuf>,
}

pub(super) fn run(args: Args, workspace: &Workspace) -> Result<Status, clap::Error> {
    let (scope, release) = args.input.with_release(args.release, workspace)?;
    let is_an_overview = matches!(&scope, Scope::Fleet(fleet) if !fleet.chooses_clusters())
        && args.base.is_none()
        && args.added.is_empty()
        && args.only_releases.is_empty()
        && !args.fix;
    let length = match (args.all, is_an_overview) {
        (true, _) => Length::All,
        (false, true) => Length::Brief,
        (false, false) => Length::Usual,
    };
    let options = CheckOptions {
        releases: vec![release],
        what_if: args.added,
        render: args.render,
        only_releases: args.only_releases,
        reasons: args.output.shows_reasons(),
        extended_resource_toleration: args.extended_resource_toleration,
        ..CheckOptions::default()
    };
    let started = Instant::now();
    let workspace =
        workspace.clone().on_progress(move |done, all| show_progress(started, done, all));
    let summarize = |report: &Report| match &args.summary {
        Some(file) => args.output.summarize(report, length, file),
        None => Status::Passed,
    };
    let report = if let Some(base) = &args.base {
        match base::workspaces(base, &scope) {
            Ok((today, base)) => today.check_against(&base, scope, &options),
            Err(fault) => {
                let findings =
                    vec![Finding::unplaced(Rule::Unreadable, format!("--base: {fault}"))];
                let report = Report::new(Vec::new(), Told { findings, ..Told::default() });
                return Ok(args.output.failure(&report).max(summarize(&report)));
            }
        }
    } else if args.fix {
        workspace.fix(scope, &options, &FixOptions { onto: args.onto, dry_run: args.dry_run })
    } else {
        workspace.check(scope, &options)
    };
    let status = args.output.report(&report, &frame(&report, args.output.width(), length));
    let status = status.max(summarize(&report));
    super::leave_to_the_exit((report, workspace));
    Ok(status)
}

fn show_progress(started: Instant, done: usize, all: usize) {
    if all > 1 && started.elapsed() > PATIENCE && std::io::stderr().is_terminal() {
        let text =
            if done < all { format!("checked {done} of {all} clusters") } else { String::new() };
        // Progress that cannot be shown is no loss.
        let _ = write!(std::io::stderr(), "\r{text:40}\r");
    }
}

fn frame(report: &Report, width: usize, length: Length) -> Frame {
    let diff = report::printable_lines(report.diff());
    let shows_all = length == Length::All;
    let (head, clusters) = match report.clusters() {
        _ if report.comparison.is_some() => (changes::render(report), String::new()),
        [only] => (diff + &placement::table(only, width), String::new()),
        clusters if shows_all => {
            (diff + &everything::tables(report, width), placement::cluster_table(clusters, width))
        }
        clusters => (diff, placement::cluster_table(clusters, width)),
    };
    let lists = if shows_all {
        everything::unread(report) + &everything::room(report)
    } else {
        String::new()
    };
    Frame {
        head,
        foot: lists + &clusters + &placement::summary(report),
        hides_notes: report.clusters().len() != 1 && !shows_all,
        length,
    }
}
