//! The output of `terraform show -json`, for a plan or a state, and a raw state file.

use super::Interest;

use crate::base::source::{Block, BlockKind, Entry, Value};

/// Arguments that the provider never computes, and that `dynamic` blocks set without showing in the
/// configuration.
const NEVER_COMPUTED: [&str; 2] = ["taint", "node_taints"];

/// The blocks that the evaluator would give, or nothing if this is neither a plan nor a state.
pub(crate) fn blocks(root: &Value, interest: Interest) -> Option<Vec<Block>> {
    let parts = ["resource_changes", "planned_values", "values", "resources"];
    if !(root.has("terraform_version") || root.has("format_version"))
        || !parts.iter().any(|part| root.has(part))
    {
        return None;
    }
    let mut found = Vec::new();
    let mut add = |resource: &Value, address: &str, values: Value, hidden: Option<&Value>| {
        if let Some(kind) = resource.mark_at("type")
            && (interest.resource)(kind)
            && resource.mark_at("mode") != Some("data")
            && values.is_map()
        {
            let span = &resource.get("address").unwrap_or(resource).span;
            found.push(Block::new(
                BlockKind::Resource(kind.to_owned()),
                address,
                hide(&values, hidden),
                span,
            ));
        }
    };
    for change in root.members_at("resource_changes") {
        let (address, Some(after)) =
            (change.name_at("address").unwrap_or_default(), change.at("change.after"))
        else {
            continue;
        };
        let values = with_unknowns(
            after,
            change.at("change.after_unknown"),
            configured(root, change),
            address,
        );
        add(change, address, values, change.at("change.after_sensitive"));
    }
    let state = root
        .at("values.root_module")
        .or(root.at("planned_values.root_module"))
        .filter(|_| !root.has("resource_changes"));
    let mut modules: Vec<&Value> = state.into_iter().collect();
    while let Some(module) = modules.pop() {
        for resource in module.members_at("resources") {
            let values =
                resource.get("values").cloned().unwrap_or_else(|| Value::null(&resource.span));
            add(
                resource,
                resource.name_at("address").unwrap_or_default(),
                values,
                resource.get("sensitive_values"),
            );
        }
        modules.extend(module.members_at("child_modules").iter().rev());
    }
    for resource in root.members_at("resources") {
        let address = ["module", "type", "name"]
            .iter()
            .filter_map(|part| resource.name_at(part))
            .collect::<Vec<_>>()
            .join(".");
        for attributes in resource
            .members_at("instances")
            .iter()
            .filter_map(|instance| instance.get("attributes"))
        {
            add(resource, &address, attributes.clone(), None);
        }
    }
    Some(found)
}

/// The expressions that the configuration gives the resource.
fn configured<'a>(plan: &'a Value, change: &Value) -> Option<&'a Value> {
    let mut module = plan.at("configuration.root_module")?;
    for call in change.name_at("module_address").unwrap_or_default().split("module.").skip(1) {
        module = module.get("module_calls")?.get(call.split(['[', '.']).next()?)?.get("module")?;
    }
    let is_same = |resource: &&Value| {
        ["type", "name"].iter().all(|part| resource.name_at(part) == change.name_at(part))
    };
    module.members_at("resources").iter().find(is_same)?.get("expressions")
}

/// Puts in the values that are known only after apply. One that the configuration leaves to the
/// provider is absent.
fn with_unknowns(
    value: &Value,
    unknown: Option<&Value>,
    expressions: Option<&Value>,
    path: &str,
) -> Value {
    let Some(unknown) = unknown else { return value.clone() };
    if unknown.is_true() {
        return Value::unresolved(
            format!("`{path}` is known only after apply"),
            "read the state after apply",
            &unknown.span,
        );
    }
    if value.is_list() {
        let items = value.items().iter().enumerate().map(|(index, item)| {
            with_unknowns(
                item,
                unknown.items().get(index),
                expressions.and_then(|blocks| blocks.items().get(index)),
                path,
            )
        });
        return Value::list(items.collect(), &value.span);
    }
    let Some(mut entries) = value.entries().cloned() else { return value.clone() };
    for (name, inner) in unknown.fields() {
        let is_block = expressions
            .is_some_and(|block| !block.has("references") && !block.has("constant_value"));
        let expression = expressions.and_then(|block| block.get(name));
        if !(inner.is_true() && is_block && expression.is_none() && !NEVER_COMPUTED.contains(&name))
        {
            let entry =
                entries.entry(name.into()).or_insert_with(|| Value::null(&inner.span).into());
            entry.value =
                with_unknowns(&entry.value, Some(inner), expression, &format!("{path}.{name}"));
        }
    }
    Value::map(entries, &value.span)
}

fn hide(value: &Value, marks: Option<&Value>) -> Value {
    match (marks, value.entries()) {
        (Some(marks), _) if marks.is_true() => value.to_sensitive(),
        (Some(marks), Some(entries)) => {
            let hidden = |name: &str, entry: &Entry| Entry {
                value: hide(&entry.value, marks.get(name)),
                ..entry.clone()
            };
            Value::map(
                entries.iter().map(|(name, entry)| (name.clone(), hidden(name, entry))).collect(),
                &value.span,
            )
        }
        (Some(marks), None) if value.is_list() => Value::list(
            value
                .items()
                .iter()
                .enumerate()
                .map(|(at, item)| hide(item, marks.items().get(at)))
                .collect(),
            &value.span,
        ),
        _ => value.clone(),
    }
}
