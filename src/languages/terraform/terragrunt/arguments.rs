//! What the `extra_arguments` of a unit give to Terraform when it applies.

use super::fields::PLAN;
use super::folder::WorkingFolder;
use crate::base::source::{GAP, Value};
use crate::languages::terraform::Outcome;
use crate::languages::terraform::assignment::{Assigned, Assignment};

/// The flags of `plan` and `apply` that change neither a variable nor what is made.
const HARMLESS_FLAGS: [&str; 20] = [
    "auto-approve",
    "backup",
    "compact-warnings",
    "concise",
    "consolidate-errors",
    "consolidate-warnings",
    "deprecation",
    "detailed-exitcode",
    "input",
    "json",
    "lock",
    "lock-timeout",
    "no-color",
    "out",
    "parallelism",
    "refresh",
    "replace",
    "show-sensitive",
    "state",
    "state-out",
];

#[derive(Default)]
pub(super) struct Arguments {
    /// From `TF_VAR_` variables.
    pub environment: Vec<Assignment>,
    /// From `TF_CLI_ARGS`. Terraform takes them before the flags.
    pub early_flags: Vec<Assignment>,
    pub flags: Vec<Assignment>,
    pub workspace: Option<Value>,
    /// A flag such as `-target`, with which not all blocks are applied.
    pub doubt: Option<Value>,
}

impl Arguments {
    /// Adds those of one block.
    pub fn add(&mut self, block: &Value, folder: &WorkingFolder) -> Outcome<()> {
        let commands = block.get("commands").map_or(&[][..], |list| list.members());
        let has = |command| commands.iter().any(|each| each.as_str() == Some(command));
        let unsure = if has("apply") {
            None
        } else if has("plan") {
            let message = "these arguments are for `plan` and not for `apply`, so they count only in a saved plan";
            Some(Value::unresolved(message, "add \"apply\" to `commands`", &block.span))
        } else if let Some(unknown) = commands.iter().find(|each| each.as_unknown().is_some()) {
            Some(unknown.with_known_part(None))
        } else {
            return Ok(());
        };
        let own = Self::of(block, folder)?;
        let weigh = |assignment| match &unsure {
            Some(gap) => Assignment::Unsure(Box::new(assignment), gap.clone()),
            None => assignment,
        };
        self.environment.extend(own.environment.into_iter().map(weigh));
        self.early_flags.extend(own.early_flags.into_iter().map(weigh));
        self.flags.extend(own.flags.into_iter().map(weigh));
        if let Some(workspace) = own.workspace {
            self.workspace = Some(unsure.unwrap_or(workspace));
        }
        self.doubt = self.doubt.take().or(own.doubt);
        Ok(())
    }

    fn of(block: &Value, folder: &WorkingFolder) -> Outcome<Self> {
        let listed = |field| block.get(field).map_or(&[][..], |list| list.members());
        let mut own = Self::default();
        if let Some(variables) = block.get("env_vars") {
            own.take_environment(variables, folder)?;
        }
        own.flags = own.read_flags(listed("arguments"), folder)?;
        for path in listed("required_var_files") {
            own.flags.push(required_file(path, folder)?);
        }
        own.flags.extend(
            listed("optional_var_files").iter().filter_map(|path| folder.variables_at(path)),
        );
        Ok(own)
    }

    fn take_environment(&mut self, variables: &Value, folder: &WorkingFolder) -> Outcome<()> {
        if variables.as_unknown().is_some() {
            self.environment.push(Assignment::Any(variables.with_known_part(None)));
        }
        for (name, value) in variables.known_part().unwrap_or(variables).fields() {
            if let Some(variable) = name.strip_prefix("TF_VAR_") {
                self.environment
                    .push(Assignment::One(variable.to_owned(), Assigned::Typed(value.clone())));
            } else if name == "TF_WORKSPACE" {
                self.workspace = Some(value.clone());
            } else if matches!(name, "TF_CLI_ARGS" | "TF_CLI_ARGS_apply") {
                let flags = self.read_flags(&words_of(value), folder)?;
                self.early_flags.extend(flags);
            } else if name == "TF_CLI_ARGS_plan" {
                let gap = Value::unresolved(
                    "these arguments count only in a saved plan",
                    PLAN,
                    &value.span,
                );
                let flags = self.read_flags(&words_of(value), folder)?;
                self.early_flags.extend(
                    flags.into_iter().map(|it| Assignment::Unsure(Box::new(it), gap.clone())),
                );
            }
        }
        Ok(())
    }

    fn read_flags(&mut self, words: &[Value], folder: &WorkingFolder) -> Outcome<Vec<Assignment>> {
        let (mut assignments, mut words) = (Vec::new(), words.iter());
        while let Some(word) = words.next() {
            let text = word.partial_text();
            let (flag, attached) = match text.split_once('=') {
                Some((flag, rest)) => (flag, Some(word.piece(rest))),
                None => (text.as_str(), None),
            };
            let name = flag.trim_start_matches('-');
            if flag.contains(GAP) {
                assignments.push(Assignment::Any(word.with_known_part(None)));
            } else if matches!(name, "var" | "var-file") {
                let Some(value) = attached.or_else(|| words.next().cloned()) else { continue };
                assignments.push(if name == "var" {
                    variable(&value)
                } else {
                    required_file(&value, folder)?
                });
            } else if flag.starts_with('-') && !HARMLESS_FLAGS.contains(&name) {
                let message =
                    "a flag among the unit's `extra_arguments` may change what is applied";
                self.doubt = Some(Value::unresolved(message, PLAN, &word.span));
            }
        }
        Ok(assignments)
    }
}

/// Text with quotes or escapes is not taken apart.
fn words_of(line: &Value) -> Vec<Value> {
    let text = line.partial_text();
    if text.contains(['"', '\'', '\\']) {
        return vec![Value::unresolved(
            "the quotes in `TF_CLI_ARGS` are not read",
            PLAN,
            &line.span,
        )];
    }
    text.split_whitespace().map(|word| line.piece(word)).collect()
}

/// `NAME=VALUE`
fn variable(setting: &Value) -> Assignment {
    match setting.partial_text().split_once('=') {
        Some((name, value)) if !name.contains(GAP) => {
            Assignment::One(name.to_owned(), Assigned::Typed(setting.piece(value)))
        }
        _ if setting.as_unknown().is_some() => Assignment::Any(setting.with_known_part(None)),
        _ => Assignment::Any(Value::unresolved("`-var` takes NAME=VALUE", "", &setting.span)),
    }
}

fn required_file(path: &Value, folder: &WorkingFolder) -> Outcome<Assignment> {
    folder.variables_at(path).ok_or_else(|| {
        Value::unresolved("a tfvars file that it requires is not at hand", "", &path.span)
    })
}
