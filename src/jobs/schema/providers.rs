//! Schemas for other tools' formats. They leave alone the keys that they do not know.

use schemars::{Schema, json_schema};
use serde_json::json;

use super::parts::{self, END, described, list, nest, object};
use crate::base::model::Provider;
use crate::formats::decode::{Layout, TaintSyntax};
use crate::formats::platform::{Facts, facts};
use crate::formats::{aks, eks, gke, kops, nebari};

/// A name that the provider is only reported to refuse is a warning, which a schema cannot give.
fn name(facts: &Facts) -> Schema {
    let Some(rule) = facts.name.as_ref().filter(|rule| !rule.reported) else {
        return parts::text("The pool's name.", "user");
    };
    let message = format!("A name has at most {} {}.", rule.length, rule.rule);
    let pattern = format!("{}{END}", rule.pattern.text.trim_end_matches('$'));
    let schema = json_schema!({"type": "string", "pattern": pattern, "maxLength": rule.length, "patternErrorMessage": message});
    described(schema, &format!("The pool's name. {message}"), "user".into())
}

fn pool_with(layout: &Layout, facts: &Facts) -> Schema {
    let fields = [
        (layout.name, name(facts)),
        (layout.taints, parts::taints(layout.syntax, facts)),
        (layout.labels, parts::labels("The labels of the pool's nodes.", facts)),
    ];
    object("A node pool.", fields)
}

fn pool(layout: &Layout) -> Schema {
    pool_with(layout, facts(layout.provider.unwrap_or(Provider::K8s)))
}

/// The object itself, or a list of them.
fn one_or_many(mut schema: Schema) -> Schema {
    schema.insert("type".into(), json!(["object", "array"]));
    schema.insert("items".into(), json!({"$ref": "#"}));
    schema
}

pub(super) fn bare_taints() -> Schema {
    parts::taints(TaintSyntax::KUBE, &Facts::default())
}

pub(super) fn gke() -> Schema {
    let mut schema = pool(&gke::api::LAYOUT);
    nest(&mut schema, &["nodePool"], pool(&gke::api::LAYOUT));
    nest(&mut schema, &["nodePools"], list(pool(&gke::api::LAYOUT), "The cluster's node pools."));
    one_or_many(schema)
}

pub(super) fn eks() -> Schema {
    let mut schema = pool(&eks::api::LAYOUT);
    nest(&mut schema, &["nodegroup"], pool(&eks::api::LAYOUT));
    one_or_many(schema)
}

pub(super) fn aks() -> Schema {
    let profiles = || list(pool(&aks::api::LAYOUT), "The cluster's agent pools.");
    let fields = || {
        let mut fields = pool(&Layout { name: "", ..aks::api::LAYOUT });
        nest(&mut fields, &["agentPoolProfiles"], profiles());
        fields
    };
    let mut schema = fields();
    nest(&mut schema, &["properties"], fields());
    // A cluster has a name too, under other rules.
    let is_pool = json!({"anyOf": [{"required": ["vmSize"]}, {"required": ["nodeTaints"]}]});
    schema.insert("if".into(), is_pool);
    schema.insert("then".into(), json!({"properties": {"name": name(facts(Provider::Aks))}}));
    one_or_many(schema)
}

pub(super) fn kops() -> Schema {
    one_or_many(pool(&kops::LAYOUT))
}

pub(super) fn eksctl() -> Schema {
    let (layout, unlimited) = (&eks::eksctl::LAYOUT, Facts::default());
    let mut unmanaged = pool_with(layout, &unlimited);
    let mut either_form = parts::taints(layout.syntax, &unlimited);
    either_form.insert("type".into(), json!(["array", "object", "null"]));
    either_form.insert("additionalProperties".into(), parts::taint_string(false).into());
    nest(&mut unmanaged, &["taints"], either_form);
    let managed = pool_with(
        layout,
        &Facts {
            max_taints: facts(Provider::Eks).max_taints,
            label_needs_value: true,
            ..unlimited
        },
    );
    let fields = [
        (
            "managedNodeGroups",
            list(
                managed,
                "Managed groups. Their taints are a list, with effects spelled as in Kubernetes.",
            ),
        ),
        (
            "nodeGroups",
            list(
                unmanaged,
                "Unmanaged groups. Their taints are a list, or a map from keys to `value:Effect`.",
            ),
        ),
    ];
    object("An eksctl ClusterConfig.", fields)
}

fn by_name(pool: Schema, facts: &Facts) -> Schema {
    let example = json!({"user": pool.get("examples").and_then(|examples| examples.get(0))});
    described(
        json_schema!({"type": "object", "propertyNames": name(facts), "additionalProperties": pool}),
        "Node pools by name.",
        example,
    )
}

pub(super) fn nebari() -> Schema {
    let mut schema = object(
        "A Nebari config. A group with no `taints` gets dedicated=nebari:NoSchedule, unless it is named `general`.",
        [],
    );
    for cloud in &nebari::CLOUDS {
        let facts = facts(cloud.provider);
        nest(
            &mut schema,
            &[cloud.section, "node_groups"],
            by_name(pool_with(&nebari::LAYOUT, facts), facts),
        );
    }
    schema
}

fn variables(variable: &str, layout: &Layout) -> Schema {
    object(
        "Terraform variables, as `taintconv tfvars --json` writes them.",
        [(variable, by_name(pool(layout), facts(layout.provider.unwrap_or(Provider::K8s))))],
    )
}

pub(super) fn gke_variables() -> Schema {
    variables(gke::resources::OWN_VARIABLE, &gke::resources::OWN_LAYOUT)
}

pub(super) fn eks_variables() -> Schema {
    variables(eks::resources::OWN_VARIABLE, &eks::resources::OWN_LAYOUT)
}

pub(super) fn aks_variables() -> Schema {
    variables(aks::resources::OWN_VARIABLE, &aks::resources::OWN_LAYOUT)
}
