//! What may keep a unit from running as its files say: hooks, exclusions and files left uncopied.

use std::path::Path;

use super::config::Config;
use super::fields::PLAN;
use super::folder::WorkingFolder;
use crate::base::model::syntax::matches_glob;
use crate::base::source::{Cause, GAP, Gap, Span, Unknown, Value};
use crate::base::system::file_name;
use crate::languages::terraform::module::{is_module_file, is_variables_file};

/// The commands that come before `apply`, and whose hooks so do too.
const EARLY_COMMANDS: [&str; 4] =
    ["init", "init-from-module", "terragrunt-read-config", "read-config"];
/// Programs that only look, wait or tell.
const HARMLESS_PROGRAMS: [&str; 12] = [
    "echo",
    "printf",
    "true",
    "sleep",
    "ls",
    "cat",
    "mkdir",
    "tflint",
    "tfsec",
    "checkov",
    "trivy",
    "terraform-docs",
];

#[derive(Default)]
pub(in crate::languages::terraform) struct Doubts {
    /// The files say that the unit's pools may be other than they are read.
    pub strong: Option<Gap>,
    /// Nothing says so, and nothing rules it out. Verdicts stand, but there is no all-clear.
    pub weak: Vec<Gap>,
}

impl Doubts {
    pub(super) fn of(config: &Config, folder: &WorkingFolder) -> Self {
        let mut doubts = Self::default();
        for hook in config.before_hooks.values() {
            doubts.add_hook(hook, &["plan", "apply"]);
        }
        for hook in config.after_hooks.values() {
            doubts.add_hook(hook, &[]);
        }
        if let Some(exclude) = &config.exclude
            && may_list(exclude.get("actions"), &["apply", "all", "all_except_output"])
        {
            doubts.add_exclusion(exclude.get("if"));
        }
        doubts.add_exclusion(config.skip.as_ref());
        for pattern in
            config.terraform.get("exclude_from_copy").into_iter().flat_map(Value::members)
        {
            if folder.paths.iter().any(|path| is_left_out(path, pattern)) {
                doubts.strong = Some(gap(
                    "`exclude_from_copy` may leave out a file of the module",
                    &pattern.span,
                ));
            }
        }
        doubts
    }

    /// `commands` are those beyond the early ones for which it runs in time to matter.
    fn add_hook(&mut self, hook: &Value, commands: &[&str]) {
        let is_off = hook.get("if").is_some_and(|on| on.partial_text() == "false");
        if is_off || !may_list(hook.get("commands"), &[commands, &EARLY_COMMANDS].concat()) {
            return;
        }
        let words: Vec<String> = hook
            .get("execute")
            .into_iter()
            .flat_map(Value::members)
            .map(Value::partial_text)
            .collect();
        if is_harmless(&words) {
            return;
        }
        let mut pieces = words.iter().flat_map(|word| word.split([' ', '"', '\'', '>', ';', '\n']));
        if pieces.any(|piece| is_read_by_terraform(Path::new(piece))) {
            self.strong = Some(gap("a hook may change the files that Terraform reads", &hook.span));
        } else {
            self.weak.push(gap(
                "a hook runs a program before Terraform reads the unit's files",
                &hook.span,
            ));
        }
    }

    fn add_exclusion(&mut self, condition: Option<&Value>) {
        let Some(condition) = condition else { return };
        if condition.as_unknown().is_some() {
            self.weak.push(gap("Terragrunt may leave this unit out", &condition.span));
        } else if condition.partial_text() == "true" {
            self.strong =
                Some(gap("Terragrunt leaves this unit out when it applies", &condition.span));
        }
    }
}

fn is_harmless(words: &[String]) -> bool {
    let program = words.first().map(|path| file_name(Path::new(path))).unwrap_or_default();
    let verb = words.get(1).map_or("", String::as_str);
    match &*program {
        "terraform" | "tofu" => matches!(verb, "fmt" | "validate" | "version"),
        other => HARMLESS_PROGRAMS.contains(&other),
    }
}

fn may_list(list: Option<&Value>, names: &[&str]) -> bool {
    let mut members = list.into_iter().flat_map(Value::members);
    members.any(|member| member.as_str().is_none_or(|name| names.contains(&name)))
}

fn is_read_by_terraform(path: &Path) -> bool {
    is_module_file(path) || is_variables_file(path)
}

fn is_left_out(path: &Path, pattern: &Value) -> bool {
    let pattern = pattern.partial_text().replace(GAP, "*");
    is_read_by_terraform(path)
        && matches_glob(
            pattern.trim_start_matches("**/").trim_start_matches("./"),
            &file_name(path),
        )
}

fn gap(message: &str, place: &Span) -> Gap {
    Unknown::gap(Cause::Unresolved, message, PLAN, place)
}
