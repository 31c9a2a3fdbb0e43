//! Writes out what taintconv.yaml abbreviates: `defaults`, `each`, `{cluster}` and `{release}`.

use super::glob::Glob;
use crate::base::fields::Reader;
use crate::base::findings::Rule;
use crate::base::findings::wording::quote;
use crate::base::model::syntax::matches_glob;
use crate::base::source::{Budget, Entry, Value, ValuePath};

pub(crate) const CLUSTER: &str = "{cluster}";
pub(crate) const RELEASE: &str = "{release}";

/// What a repeated entry costs the job, and each of its values.
const STEPS_PER_ENTRY: usize = 200;
const STEPS_PER_VALUE: usize = 10;

pub(super) struct Shorthand<'a> {
    pub reader: &'a mut Reader,
    pub glob: &'a Glob<'a>,
    pub budget: &'a Budget,
}

impl Shorthand<'_> {
    /// The entries that one entry of `clusters` or `releases` stands for. `blank` is what their
    /// name fills in.
    pub fn expand(&mut self, entry: &Value, defaults: Option<&Value>, blank: &str) -> Vec<Value> {
        let whole = defaults.map_or_else(|| entry.clone(), |defaults| over(defaults, entry));
        let Some(pattern) = entry.get("each") else {
            return vec![
                entry
                    .name_at("name")
                    .map_or_else(|| whole.clone(), |name| fill(&whole, blank, name)),
            ];
        };
        // No entry needs a copy of all the others' names.
        let own = whole.fields().filter(|(field, value)| !(*field == "each" && value.is_list()));
        let whole = Value::object(own.map(|(field, value)| (field, value.clone())), &whole.span);
        let named = |name: String| {
            let filled = fill(&whole, blank, &name);
            if entry.has("name") {
                filled
            } else {
                ValuePath::default().key("name").set(&filled, Value::text(name, &pattern.span))
            }
        };
        let names = self.names(entry, pattern, blank);
        let steps = STEPS_PER_ENTRY.saturating_add(whole.weight().saturating_mul(STEPS_PER_VALUE));
        if self.budget.spend(steps.saturating_mul(names.len()), &pattern.span).is_err() {
            // The job ends with that refusal.
            return Vec::new();
        }
        names.into_iter().map(named).collect()
    }

    fn names(&mut self, entry: &Value, each: &Value, blank: &str) -> Vec<String> {
        let mut names: Vec<String> = match each.as_str() {
            None => each.items().iter().filter_map(Value::scalar_text).collect(),
            Some(pattern) => {
                let Some(position) = pattern
                    .split('/')
                    .position(|part| part.contains(blank))
                    .filter(|_| !pattern.contains("**"))
                else {
                    let help = format!(
                        "write a path such as config/{blank}/values.yaml, with no `**`, or a list of names"
                    );
                    self.reader.refuse(
                        Rule::InvalidValue,
                        &each.span,
                        &format!("`each` needs {blank}"),
                        &help,
                    );
                    return Vec::new();
                };
                let (before, after) = pattern
                    .split('/')
                    .nth(position)
                    .and_then(|part| part.split_once(blank))
                    .unwrap_or_default();
                let name_in = |path: String| {
                    let name =
                        path.split('/').nth(position)?.strip_prefix(before)?.strip_suffix(after)?;
                    (!self.glob.matches(&pattern.replace(blank, name)).is_empty())
                        .then(|| name.to_owned())
                };
                self.glob
                    .matches(&pattern.replace(blank, "*"))
                    .into_iter()
                    .filter_map(name_in)
                    .collect()
            }
        };
        names.dedup();
        let exceptions = self.reader.list_at(entry, "except").ignoring_gap().unwrap_or_default();
        names.retain(|name| {
            !exceptions
                .iter()
                .filter_map(Value::scalar_text)
                .any(|pattern| matches_glob(&pattern, name))
        });
        if names.is_empty() {
            let message =
                format!("{} stands for nothing", each.as_str().map_or("this".to_owned(), quote));
            self.reader.refuse(
                Rule::NothingFound,
                &each.span,
                &message,
                "paths are relative to this file",
            );
        }
        names
    }
}

/// Maps merge, lists are joined with the defaults' entries first, and otherwise the entry wins.
pub(super) fn over(defaults: &Value, entry: &Value) -> Value {
    if defaults.is_list() && entry.is_list() {
        return Value::list([defaults.items(), entry.items()].concat(), &entry.span);
    }
    let (Some(mut entries), Some(own)) = (defaults.entries().cloned(), entry.entries()) else {
        return entry.clone();
    };
    for (name, field) in own {
        let value = entries
            .get(name)
            .map_or_else(|| field.value.clone(), |default| over(&default.value, &field.value));
        entries.insert(name.clone(), Entry { value, ..field.clone() });
    }
    Value::map(entries, &entry.span)
}

/// `set` is left alone, since braces there are Helm's way to write a list.
fn fill(value: &Value, blank: &str, name: &str) -> Value {
    value.rewrite(&mut |part| match part.as_str() {
        Some(text) => {
            text.contains(blank).then(|| Value::text(text.replace(blank, name), &part.span))
        }
        None => {
            let (path, set) = (
                ValuePath::default().key("set"),
                part.entry("set").filter(|set| !set.value.is_null())?,
            );
            Some(path.set(
                &fill(&path.set(part, Value::null(&set.value.span)), blank, name),
                set.value.clone(),
            ))
        }
    })
}
