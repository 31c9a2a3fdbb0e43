//! Python in the values is never run. A pod is in doubt only if the code names a setting that
//! places it.

use super::facts::{Changes, PythonSetting};
use super::pods::Builder;
use crate::base::model::Workload;
use crate::base::source::{Cause, GAP, Gap, Unknown, Value};

const REMEDY: &str =
    "taintconv does not run Python; move the setting into plain values to have it checked";
const REMEDY_FOR_A_SIZE: &str =
    "taintconv does not run Python; state the largest request under `largest` in taintconv.yaml";
/// The fields of a pod spec that place it, or that admission adds tolerations for. In lowercase,
/// without `_`.
const PLACING_FIELDS: [&str; 7] = [
    "tolerations",
    "nodeselector",
    "affinity",
    "nodename",
    "containers",
    "runtimeclassname",
    "schedulername",
];

pub(super) fn cast_doubt(builder: &mut Builder, workloads: &mut [Workload]) {
    let facts = builder.part.chart.facts();
    let snippets = snippets(builder);
    for setting in &facts.python.settings {
        let may_assign =
            !setting.replaces.iter().filter_map(|path| builder.values.at(path)).any(places_pods);
        let Some(gap) =
            snippets.iter().rev().find_map(|snippet| doubt(snippet, setting, may_assign))
        else {
            continue;
        };
        for pod in workloads.iter_mut().filter(|pod| pod.id.base() == setting.pod) {
            match setting.changes {
                Changes::Tolerations => pod.spec.tolerations_doubt = Some(gap.clone()),
                Changes::Selector => pod.spec.selector_doubt = Some(gap.clone()),
                Changes::Size => {
                    let remedy = REMEDY_FOR_A_SIZE.to_owned();
                    pod.spec.needs.doubt = Some(Unknown { remedy, ..Unknown::clone(&gap) }.into());
                }
                Changes::Spec => pod.spec.doubt_all(&gap),
            }
        }
    }
    if let Some(user_pod) = facts.pods.iter().find(|pod| pod.kubespawner)
        && let Some(gap) = other_spawner(&snippets)
    {
        for pod in workloads.iter_mut().filter(|pod| pod.id.base() == user_pod.name) {
            pod.spec.doubt_all(&gap);
        }
    }
}

fn snippets(builder: &mut Builder) -> Vec<Value> {
    let python = &builder.part.chart.facts().python;
    let mut snippets = Vec::new();
    if let Some(config) = builder.value(&python.at) {
        if config.is_map() {
            snippets.extend(config.children().cloned());
        } else {
            snippets.push(config);
        }
    }
    for file in builder.value(&python.files).iter().flat_map(Value::children) {
        let may_be_loaded =
            |path: &Value| path.as_str().is_none_or(|path| path.contains("jupyterhub_config.d/"));
        if file.get("mountPath").is_some_and(may_be_loaded) {
            snippets.extend(file.get("stringData").cloned());
        }
    }
    for snippet in snippets.iter_mut().filter(|snippet| !snippet.is_empty()) {
        if let Some(code) = snippet.known_part().filter(|code| has_gaps_only_in_strings(code)) {
            *snippet = code.clone();
        } else if let Err(gap) = builder.reader.scalar(snippet, "Python code").or_gap() {
            *snippet = gap.into();
        }
    }
    snippets
}

/// A template fills in a name or an address there, and no code.
fn has_gaps_only_in_strings(code: &Value) -> bool {
    let is_quoted = |line: &str| {
        let mut open = None;
        line.chars().all(|c| {
            if matches!(c, '"' | '\'') && open.is_none_or(|quote| quote == c) {
                open = open.xor(Some(c));
            }
            c != GAP || open.is_some()
        })
    };
    code.as_str().is_some_and(|code| code.lines().all(is_quoted))
}

fn doubt(snippet: &Value, setting: &PythonSetting, may_assign: bool) -> Option<Gap> {
    if let Some(gap) = snippet.as_unknown() {
        return Some(gap.clone());
    }
    let (code, name) = (snippet.as_str()?, &setting.name);
    let is_harmless = |at: &usize| {
        setting.changes == Changes::Spec
            && sets_only_unrelated_keys(&code[at + name.len()..], may_assign)
    };
    let at = mentions(code, name).find(|at| !is_harmless(at))?;
    Some(gap_at(snippet, at, name, format!("Python in the values names `{name}`")))
}

/// A class that is built on KubeSpawner keeps its settings.
fn other_spawner(snippets: &[Value]) -> Option<Gap> {
    const SETTING: &str = "spawner_class";
    let names_the_class =
        |code: &str| mentions(code, "KubeSpawner").any(|at| !code[..at].ends_with("c."));
    if snippets.iter().filter_map(Value::as_str).any(names_the_class) {
        return None;
    }
    snippets.iter().find_map(|snippet| {
        let code = snippet.as_str()?;
        let at = mentions(code, SETTING)
            .find(|at| code[at + SETTING.len()..].trim_start().starts_with("= "))?;
        Some(gap_at(
            snippet,
            at,
            SETTING,
            "Python in the values chooses another spawner".to_owned(),
        ))
    })
}

fn gap_at(snippet: &Value, at: usize, name: &str, message: String) -> Gap {
    // YAML indents the code, so only one line at a time stands in the file letter for letter.
    let code = snippet.as_str().unwrap_or_default();
    let start = code[..at].rfind('\n').map_or(0, |end| end + 1);
    let line = code[start..].lines().next().unwrap_or_default();
    let column = at - start - (line.len() - line.trim_start().len());
    Unknown::gap(
        Cause::Unresolved,
        message,
        REMEDY,
        &snippet.span.within(line.trim(), column..column + name.len()),
    )
}

/// Where the code has `name` as a whole word, and not in a comment.
fn mentions<'a>(code: &'a str, name: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    memchr::memmem::find_iter(code.as_bytes(), name).filter(move |&at| {
        let before = code[..at].rsplit('\n').next().unwrap_or_default();
        let starts_comment = |(hash, _): (usize, &str)| {
            before[..hash].matches(['"', '\'']).count().is_multiple_of(2)
        };
        !before.ends_with(is_word)
            && !code[at + name.len()..].starts_with(is_word)
            && !before.match_indices('#').any(starts_comment)
    })
}

/// `rest` follows the name of a map of pod fields: `["key"] = …`, `.update({…})` or `= {…}`.
fn sets_only_unrelated_keys(rest: &str, may_assign: bool) -> bool {
    let rest = rest.trim_start_matches(' ');
    let keys = if let Some(index) = rest.strip_prefix('[') {
        string_literal(index).filter(|(_, after)| after.starts_with(']')).map(|(key, _)| vec![key])
    } else if let Some(argument) = rest.strip_prefix(".update(") {
        literal_keys(argument, &[")"])
    } else if may_assign && let Some(value) = rest.strip_prefix('=') {
        literal_keys(value, &["\n", "\r", "#"])
    } else {
        None
    };
    keys.is_some_and(|keys| !keys.into_iter().any(is_placing))
}

/// The keys of the dict that `code` starts with, if all are plain strings and one of `ends` follows
/// it.
fn literal_keys<'a>(code: &'a str, ends: &[&str]) -> Option<Vec<&'a str>> {
    let mut rest = code.trim_start().strip_prefix('{')?;
    let mut keys = Vec::new();
    loop {
        rest = skip_filler(rest);
        if let Some(after) = rest.strip_prefix('}') {
            let after = after.trim_start_matches(' ');
            let is_whole = after.trim().is_empty()
                || ends.iter().any(|end| {
                    after.starts_with(end) || (*end == ")" && after.trim_start().starts_with(end))
                });
            return is_whole.then_some(keys);
        }
        let (key, after) = string_literal(rest)?;
        keys.push(key);
        rest = skip_value(after.trim_start().strip_prefix(':')?)?;
        rest = rest.strip_prefix(',').unwrap_or(rest);
    }
}

fn skip_filler(mut code: &str) -> &str {
    loop {
        code = code.trim_start();
        if !code.starts_with('#') {
            return code;
        }
        code = code.split_once('\n').map_or("", |(_, rest)| rest);
    }
}

/// The code from the `,` or `}` that ends a dict's value.
fn skip_value(mut code: &str) -> Option<&str> {
    let mut depth = 0usize;
    loop {
        code = skip_filler(code);
        let next = code.chars().next()?;
        match next {
            ',' | '}' if depth == 0 => return Some(code),
            '"' | '\'' => {
                code = string_literal(code)?.1;
                continue;
            }
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.checked_sub(1)?,
            _ => {}
        }
        code = &code[next.len_utf8()..];
    }
}

/// The text of the string that `code` starts with, and what follows it. One with escapes is not
/// plain.
fn string_literal(code: &str) -> Option<(&str, &str)> {
    let mark = code.chars().next().filter(|mark| matches!(mark, '"' | '\''))?;
    code[1..].split_once(mark).filter(|(text, _)| !text.contains(['\\', '\n']))
}

fn is_placing(field: &str) -> bool {
    PLACING_FIELDS.contains(&field.replace('_', "").to_ascii_lowercase().as_str())
}

fn places_pods(fields: &Value) -> bool {
    fields.fields().any(|(name, _)| is_placing(name))
}
