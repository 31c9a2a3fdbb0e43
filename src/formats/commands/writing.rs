//! The pieces of a command line, quoted for a shell.

use crate::base::model::Pool;
use crate::languages::write::{Generated, shell_word};

/// A command with one flag to a line. Its parts are quoted already.
pub(super) fn command(head: String, flags: impl IntoIterator<Item = Option<String>>) -> String {
    [head].into_iter().chain(flags.into_iter().flatten()).collect::<Vec<_>>().join(" \\\n  ")
}

/// `--name=a,b` or `--name a b`, quoted for a shell. Nothing, if there are no values.
pub(super) fn flag(
    name: &str,
    separator: &str,
    values: impl IntoIterator<Item = impl ToString>,
) -> Option<String> {
    let values: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
    let text = if separator == " " {
        values.iter().map(|value| shell_word(value)).collect::<Vec<_>>().join(" ")
    } else {
        shell_word(&values.join(separator))
    };
    (!values.is_empty()).then(|| format!("{name}{text}"))
}

pub(super) fn label_pairs(pool: &Pool) -> impl Iterator<Item = String> {
    pool.labels().map(|(key, value)| format!("{key}={value}"))
}

/// The pool's cluster, or a variable for the user to set.
pub(super) fn cluster(pool: &Pool) -> String {
    pool.cluster.as_deref().map_or("\"$CLUSTER\"".to_owned(), shell_word)
}

/// Each pool's flags, under a comment with its name.
pub(super) fn fragments(pools: &[Pool], flags: impl Fn(&Pool) -> Option<String>) -> Generated {
    let heading = |pool: &Pool| {
        (!pool.is_bare()).then(|| format!("# {}", pool.name.replace(char::is_control, " ")))
    };
    Generated::Lines(
        pools.iter().flat_map(|pool| heading(pool).into_iter().chain(flags(pool))).collect(),
    )
}
