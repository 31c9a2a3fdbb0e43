//! `explain` and `formats`: the tables of rules and formats, for people.

use super::print::{OutputArgs, Status};
use crate::base::findings::Rule;
use crate::base::model::Effect;
use crate::formats::Format;
use crate::report::table;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A rule's name, as a finding shows it
    rule: Option<Rule>,
    /// Explain every rule
    #[arg(long, conflicts_with = "rule")]
    all: bool,
}

pub(super) fn rule(args: &Args) -> Status {
    let explain = |rule: &Rule| {
        format!("{rule} ({}): {}\n\n{}\n", rule.severity(), rule.summary(), rule.explanation())
    };
    let row = |rule: &Rule| {
        vec![rule.to_string(), rule.severity().to_string(), rule.summary().to_owned()]
    };
    OutputArgs::default().result(&match &args.rule {
        Some(rule) => explain(rule),
        None if args.all => Rule::ALL.iter().map(explain).collect::<Vec<_>>().join("\n\n"),
        None => table::render(&Rule::ALL.iter().map(row).collect::<Vec<_>>()),
    })
}

pub(super) fn formats() -> Status {
    let row = |format: Format| {
        let access = if format.is_writable() { "read, write" } else { "read" };
        [
            format.name(),
            access,
            Effect::NoSchedule.spelled(format.0.syntax.spelling),
            format.0.about,
        ]
    };
    let rows =
        [["FORMAT", "ACCESS", "EFFECT", "WHAT IT IS"]].into_iter().chain(Format::all().map(row));
    OutputArgs::default().result(&table::render(
        &rows.map(|row| row.map(str::to_owned).to_vec()).collect::<Vec<_>>(),
    ))
}
