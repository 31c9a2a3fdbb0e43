//! The top-level `--help`. clap lists all commands under one heading, so the groups are laid out here.

use std::fmt::Write;

/// The headings, each with its commands in the order that they are shown.
const GROUPS: [(&str, &[&str]); 4] = [
    ("Convert", &[super::convert::HEADLINE, "convert", "tolerations", "tfvars", "formats"]),
    ("Check", &["check", "why", "validate", "pools", "explain"]),
    ("Change a cluster's files", &["taint", "migrate", "new"]),
    ("Set up", &["init", "learn", "lsp", "schema", "completions", "man"]),
];

/// `root`, with a help text that lists its commands in groups.
pub(super) fn grouped(root: clap::Command) -> clap::Command {
    let (header, literal) = (root.get_styles().get_header(), root.get_styles().get_literal());
    let width = root.get_subcommands().map(|each| each.get_name().len()).max().unwrap_or_default();
    let mut template =
        "{about}\n{usage-heading} {usage} [--help], or {name} --version\n".to_owned();
    // Writing to a `String` cannot fail.
    for (heading, names) in GROUPS {
        let _ = write!(template, "\n{header}{heading}:{header:#}");
        for command in names.iter().filter_map(|name| root.find_subcommand(name)) {
            let name = command.get_name();
            let summary = command.get_about().cloned().unwrap_or_default();
            let _ = write!(template, "\n  {literal}{name:width$}{literal:#}  {summary}");
        }
    }
    root.help_template(template + "{after-help}")
}
