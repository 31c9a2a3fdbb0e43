//! `completions` and `man`: what a shell needs.

use super::print::{OutputArgs, Status};
use crate::base::findings::{Finding, Rule};

#[derive(clap::Args)]
pub(super) struct CompletionArgs {
    shell: clap_complete::Shell,
}

pub(super) fn completions(args: &CompletionArgs) -> Status {
    // `--help` shows one shorthand, and a shell should offer them all.
    let mut command = super::command().mut_subcommand(super::convert::HEADLINE, |shorthand| {
        shorthand.alias(None).visible_aliases(super::convert::other_shorthands())
    });
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "taintconv", &mut script);
    OutputArgs::default().result(&String::from_utf8_lossy(&script))
}

/// One page, with a section for each command.
pub(super) fn man() -> Status {
    let mut command = super::command();
    command.build();
    let mut page = Vec::new();
    let top = clap_mangen::Man::new(command.clone());
    let mut written = top
        .render_title(&mut page)
        .and(top.render_name_section(&mut page))
        .and(top.render_synopsis_section(&mut page));
    for subcommand in command.get_subcommands() {
        let mut options = Vec::new();
        written = written
            .and(clap_mangen::Man::new(subcommand.clone()).render_options_section(&mut options));
        let about = subcommand.get_about().map(ToString::to_string).unwrap_or_default();
        let options = String::from_utf8_lossy(&options).replace(".SH ", ".SS ");
        page.extend(
            format!(
                ".SH \"TAINTCONV {}\"\n{about}.\n{options}",
                subcommand.get_name().to_uppercase()
            )
            .bytes(),
        );
    }
    match written.and(top.render_extra_section(&mut page)) {
        Ok(()) => OutputArgs::default().result(&String::from_utf8_lossy(&page)),
        Err(error) => OutputArgs::default().findings(&[Finding::unplaced(
            Rule::Unreadable,
            format!("cannot write the man page: {error}"),
        )]),
    }
}
