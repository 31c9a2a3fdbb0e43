//! The pieces that the schemas share.

use schemars::{Schema, json_schema};
use serde_json::{Value as Json, json};

use crate::base::model::syntax::{NAME_LENGTH, PREFIX_LENGTH};
use crate::base::model::{Effect, Spelling, Taint};
use crate::formats::decode::{Shape, TaintSyntax, ValueRule};
use crate::formats::encode;
use crate::formats::platform::Facts;

/// In Python a bare `$` also matches before a final line end.
pub(super) const END: &str = r"$(?!\n)";
const KEY_RULE: &str = "A key is `name` or `prefix/name`. The name has at most 63 letters, digits, `-`, `_` and `.`, and starts and ends with a letter or digit. The prefix is a lowercase DNS name.";
const VALUE_RULE: &str = "A value has at most 63 letters, digits, `-`, `_` and `.`, and starts and ends with a letter or digit.";
const EFFECTS: &str = "New pods are kept off, are discouraged, or are kept off and evicted.";

fn name_pattern() -> String {
    format!("[A-Za-z0-9](?:[-A-Za-z0-9_.]{{0,{}}}[A-Za-z0-9])?", NAME_LENGTH - 2)
}

fn key_pattern() -> String {
    let part = "[a-z0-9](?:[-a-z0-9]*[a-z0-9])?";
    format!(r"(?:(?=[^/]{{1,{PREFIX_LENGTH}}}/){part}(?:\.{part})*/)?{}", name_pattern())
}

pub(super) fn described(mut schema: Schema, description: &str, example: Json) -> Schema {
    schema.insert("description".into(), description.into());
    schema.insert("examples".into(), json!([example]));
    schema
}

pub(super) fn text(description: &str, example: &str) -> Schema {
    described(json_schema!({"type": "string"}), description, example.into())
}

pub(super) fn flag(description: &str) -> Schema {
    described(json_schema!({"type": "boolean"}), description, true.into())
}

pub(super) fn list(items: Schema, description: &str) -> Schema {
    let example = items.get("examples").cloned().unwrap_or_else(|| json!([]));
    described(json_schema!({"type": ["array", "null"], "items": items}), description, example)
}

/// An object whose example is made of its fields' examples. It leaves other fields alone.
pub(super) fn object<'a>(
    description: &str,
    fields: impl IntoIterator<Item = (&'a str, Schema)>,
) -> Schema {
    let mut schema = described(json_schema!({"type": ["object", "null"]}), description, json!({}));
    fields
        .into_iter()
        .for_each(|(path, field)| nest(&mut schema, &path.split('.').collect::<Vec<_>>(), field));
    schema
}

/// Puts `field` at the path, making the objects on the way.
pub(super) fn nest(schema: &mut Schema, path: &[&str], field: Schema) {
    let Some((name, rest)) = path.split_first().filter(|(name, _)| !name.is_empty()) else {
        return;
    };
    let object = schema.ensure_object();
    let child = match rest {
        [] => field,
        _ => {
            let known = object
                .get("properties")
                .and_then(|all| Schema::try_from(all.get(name)?.clone()).ok());
            let mut child = known.unwrap_or_else(|| {
                self::object(
                    &format!("The `{name}` section. Only its placement settings are checked."),
                    [],
                )
            });
            nest(&mut child, rest, field);
            child
        }
    };
    // An example stays short: one field of a section is enough.
    if let Some(Json::Object(example)) = object
        .get_mut("examples")
        .and_then(|examples| examples.get_mut(0))
        .filter(|example| **example == json!({}))
    {
        example.extend(
            child
                .get("examples")
                .and_then(|examples| examples.get(0))
                .map(|value| ((*name).to_owned(), value.clone())),
        );
    }
    object.entry("properties").or_insert_with(|| json!({}))[name] = child.into();
}

/// An object of our own, with no other fields.
pub(super) fn closed<'a>(
    description: &str,
    required: &[&str],
    fields: impl IntoIterator<Item = (&'a str, Schema)>,
) -> Schema {
    let mut schema = object(description, fields);
    let example: Json = required
        .iter()
        .filter_map(|name| {
            Some((*name, schema.get("properties")?.get(name)?.get("examples")?.get(0)?.clone()))
        })
        .collect();
    schema.insert("type".into(), "object".into());
    schema.insert("additionalProperties".into(), false.into());
    if !required.is_empty() {
        schema.insert("required".into(), json!(required));
        schema.insert("examples".into(), json!([example]));
    }
    schema
}

fn key(longest: Option<usize>) -> Schema {
    let pattern = format!("^{}{END}", key_pattern());
    let schema = json_schema!({"type": "string", "pattern": pattern, "patternErrorMessage": KEY_RULE, "maxLength": longest.unwrap_or(PREFIX_LENGTH + 1 + NAME_LENGTH)});
    described(schema, &format!("The key. {KEY_RULE}"), "hub.jupyter.org/dedicated".into())
}

fn value(may_be_empty: bool) -> Schema {
    let pattern = format!("^(?:{}){}{END}", name_pattern(), if may_be_empty { "?" } else { "" });
    let schema = json_schema!({"type": ["string", "null"], "pattern": pattern, "patternErrorMessage": VALUE_RULE});
    described(
        schema,
        &format!("The value. {VALUE_RULE} Quote one that looks like a boolean or a number."),
        "user".into(),
    )
}

fn effects(spelling: Spelling) -> [&'static str; 3] {
    Effect::ALL.map(|effect| effect.spelled(spelling))
}

/// `key=value:Effect`, or with no key the `value:Effect` of a map.
pub(super) fn taint_string(with_key: bool) -> Schema {
    let (name, effects) = (name_pattern(), effects(Spelling::Kube).join("|"));
    let (head, form) = if with_key {
        (format!("{}(?:=(?:{name})?)?:", key_pattern()), "key=value:Effect")
    } else {
        (format!("(?:(?:{name})?:)?"), "value:Effect")
    };
    let rule =
        format!("A taint is `{form}`, with the effect NoSchedule, PreferNoSchedule or NoExecute.");
    let schema = json_schema!({"type": "string", "pattern": format!("^{head}(?:{effects}){END}"), "patternErrorMessage": rule});
    described(
        schema,
        &rule,
        if with_key { "hub.jupyter.org/dedicated=user:NoSchedule" } else { "user:NoSchedule" }
            .into(),
    )
}

pub(super) fn taints(syntax: TaintSyntax, facts: &Facts) -> Schema {
    let [key_field, value_field, effect_field] = syntax.fields;
    let effect = described(
        json_schema!({"enum": effects(syntax.spelling)}),
        &format!("The effect on pods that do not tolerate the taint. {EFFECTS}"),
        effects(syntax.spelling)[0].into(),
    );
    let required = [key_field, effect_field]
        .into_iter()
        .chain((syntax.value == ValueRule::Required).then_some(value_field));
    let fields = [
        (key_field, key(facts.max_key_length)),
        (value_field, value(syntax.value != ValueRule::NotEmpty)),
        (effect_field, effect),
    ];
    let mut item = object("A taint. Pods that do not tolerate it are kept off the nodes.", fields);
    item.insert("type".into(), "object".into());
    item.insert("required".into(), required.collect());
    let example = Taint::new("hub.jupyter.org/dedicated", "user", Effect::NoSchedule)
        .ok()
        .map(|taint| encode::taint(&taint, syntax));
    match syntax.shape {
        Shape::Objects => {}
        Shape::Strings => item = taint_string(true),
        // Each keyword applies to only one of the two types, and this way an editor's message stays
        // plain.
        Shape::Either => {
            item.ensure_object().extend(taint_string(true).ensure_object().clone());
            item.insert("type".into(), json!(["string", "object"]));
        }
    }
    item.insert("examples".into(), json!([example]));
    let mut schema =
        list(item, "The taints of the pool's nodes. No two may have the same key and effect.");
    schema.insert("uniqueItems".into(), true.into());
    schema
        .ensure_object()
        .extend(facts.max_taints.map(|most| ("maxItems".to_owned(), most.into())));
    schema
}

pub(super) fn labels(description: &str, facts: &Facts) -> Schema {
    let schema = json_schema!({"type": ["object", "null"], "propertyNames": key(facts.max_key_length), "additionalProperties": value(!facts.label_needs_value)});
    described(schema, description, json!({"hub.jupyter.org/node-purpose": "user"}))
}

pub(super) fn toleration() -> Schema {
    let mut key = key(None);
    key.insert("pattern".into(), format!("^(?:{})?{END}", key_pattern()).into());
    key.insert("type".into(), json!(["string", "null"]));
    let optional = |choices: &[&str]| json_schema!({"enum": choices.iter().map(|choice| json!(choice)).chain([json!(""), Json::Null]).collect::<Json>()});
    let fields = [
        ("key", key),
        (
            "operator",
            described(
                optional(&["Equal", "Exists"]),
                "`Equal`, the default, compares the value. `Exists` matches any value.",
                "Equal".into(),
            ),
        ),
        ("value", value(true)),
        (
            "effect",
            described(
                optional(&effects(Spelling::Kube)),
                "The effect to tolerate. Without one, all are tolerated.",
                "NoSchedule".into(),
            ),
        ),
        (
            "tolerationSeconds",
            described(
                json_schema!({"type": ["integer", "null"]}),
                "How long the pod stays on a node that gets the taint.",
                300.into(),
            ),
        ),
    ];
    let mut schema =
        closed("A toleration. It permits a tainted pool, and does not demand it.", &[], fields);
    let has = |name: &str, field: Json| json!({"required": [name], "properties": {name: field}});
    let needs = |name: &str, value: &str, why: &str| {
        has(name, json!({"enum": [value], "errorMessage": why}))
    };
    let no_value = json!({"properties": {"value": {"enum": ["", null], "errorMessage": "`Exists` takes no value."}}});
    schema.insert("allOf".into(), json!([
        {"if": has("operator", json!({"const": "Exists"})), "then": no_value},
        {"if": {"properties": {"key": {"enum": ["", null]}}}, "then": needs("operator", "Exists", "A toleration without a key needs `Exists`.")},
        {"if": has("tolerationSeconds", json!({"type": "integer"})), "then": needs("effect", "NoExecute", "`tolerationSeconds` needs the effect NoExecute.")},
    ]));
    schema
}

pub(super) fn tolerations() -> Schema {
    list(toleration(), "Tolerations: the taints that the pod may ignore.")
}
