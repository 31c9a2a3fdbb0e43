//! Every block and attribute of a Terragrunt file.

use crate::base::fields::FieldTable;
use crate::base::source::{Data, Entries, Entry, Gap, Span, Value};
use crate::languages::read::hcl::Body;

pub(super) const PLAN: &str = "pipe in the plan: terragrunt show -json PLAN | taintconv validate -";
const EMPTY: FieldTable = FieldTable::EMPTY;

static FILE: FieldTable = FieldTable {
    applied: &["inputs", "locals", "skip"],
    harmless: &[
        "download_dir",
        "prevent_destroy",
        "iam_role",
        "iam_assume_role_duration",
        "iam_assume_role_session_name",
        "iam_web_identity_token",
        "terraform_binary",
        "terraform_version_constraint",
        "terragrunt_version_constraint",
        "retryable_errors",
        "retry_max_attempts",
        "retry_sleep_interval_sec",
    ],
    gaps: &[],
    nested: &[
        ("terraform", &TERRAFORM),
        ("include", &FieldTable { applied: &["path", "expose", "merge_strategy"], ..EMPTY }),
        ("generate", &GENERATE),
        ("exclude", &EXCLUDE),
        ("dependency", &DEPENDENCY),
        ("dependencies", &FieldTable { harmless: &["paths"], ..EMPTY }),
        // A reference to a feature is unknown, since a flag may set it.
        ("feature", &FieldTable { harmless: &["default"], ..EMPTY }),
        ("remote_state", &REMOTE_STATE),
        ("engine", &FieldTable { harmless: &["source", "version", "type", "meta"], ..EMPTY }),
        ("catalog", &CATALOG),
        ("errors", &FieldTable { nested: &[("retry", &RETRY), ("ignore", &IGNORE)], ..EMPTY }),
    ],
};
static TERRAFORM: FieldTable = FieldTable {
    applied: &["source", "version", "exclude_from_copy"],
    harmless: &["include_in_copy", "copy_terraform_lock_file", "update_source_with_cas", "mutable"],
    gaps: &[],
    nested: &[
        ("extra_arguments", &EXTRA_ARGUMENTS),
        ("before_hook", &HOOK),
        ("after_hook", &HOOK),
        ("error_hook", &ERROR_HOOK),
    ],
};
static EXTRA_ARGUMENTS: FieldTable = FieldTable {
    applied: &["commands", "arguments", "env_vars", "required_var_files", "optional_var_files"],
    ..EMPTY
};
static HOOK: FieldTable = FieldTable {
    applied: &["commands", "execute", "if"],
    harmless: &["working_dir", "run_on_error", "suppress_stdout"],
    ..EMPTY
};
/// It runs only when the run has failed.
static ERROR_HOOK: FieldTable = FieldTable {
    harmless: &["commands", "execute", "on_errors", "working_dir", "suppress_stdout"],
    ..EMPTY
};
static GENERATE: FieldTable = FieldTable {
    applied: &["path", "contents", "if_exists", "disable", "if_disabled"],
    harmless: &["comment_prefix", "disable_signature", "hcl_fmt", "mutable"],
    ..EMPTY
};
static EXCLUDE: FieldTable = FieldTable {
    applied: &["if", "actions"],
    harmless: &["no_run", "exclude_dependencies"],
    ..EMPTY
};
/// A reference to its outputs is unknown, whatever mocks it has.
static DEPENDENCY: FieldTable = FieldTable {
    harmless: &[
        "config_path",
        "enabled",
        "skip_outputs",
        "mock_outputs",
        "mock_outputs_allowed_terraform_commands",
        "mock_outputs_merge_with_state",
        "mock_outputs_merge_strategy_with_state",
    ],
    nested: &[("expansion", &FieldTable { harmless: &["for_each", "count"], ..EMPTY })],
    ..EMPTY
};
static REMOTE_STATE: FieldTable = FieldTable {
    harmless: &[
        "backend",
        "config",
        "generate",
        "encryption",
        "disable_init",
        "disable_dependency_optimization",
    ],
    ..EMPTY
};
static CATALOG: FieldTable =
    FieldTable { harmless: &["urls", "default_template", "no_shell", "no_hooks"], ..EMPTY };
static RETRY: FieldTable =
    FieldTable { harmless: &["retryable_errors", "max_attempts", "sleep_interval_sec"], ..EMPTY };
static IGNORE: FieldTable =
    FieldTable { harmless: &["ignorable_errors", "message", "signals"], ..EMPTY };

pub(super) fn gaps_in(file: &Body) -> Vec<Gap> {
    FILE.gaps_in(&outline(file, &Span::default()), PLAN)
}

/// For one that is a value of the attribute `generate`, and no block.
pub(super) fn gaps_in_generate(arguments: &Value) -> Vec<Gap> {
    GENERATE.gaps_in(arguments, PLAN)
}

/// The names in a body, with nothing evaluated.
fn outline(body: &Body, span: &Span) -> Value {
    let mut entries = Entries::default();
    for (name, attribute) in &body.attributes {
        entries.insert(name.clone(), Value::new(Data::Bool(true), &attribute.name_span).into());
    }
    let mut blocks: indexmap::IndexMap<&str, Vec<Value>> = indexmap::IndexMap::new();
    for block in &body.blocks {
        blocks.entry(&block.kind).or_default().push(outline(&block.body, &block.span));
    }
    for (kind, all) in blocks {
        let first = all[0].span.clone();
        entries.insert(kind.into(), Entry::from(Value::list(all, &first)));
    }
    Value::map(entries, span)
}
