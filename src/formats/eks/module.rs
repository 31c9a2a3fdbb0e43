//! The inputs of terraform-aws-modules/eks, versions 17 to 21 (and the worker groups of earlier ones).

use serde_json::{Value as Json, json};

use super::resources::{OWN_LAYOUT, group_fields};
use crate::findings::Rule;
use crate::formats::decode::{Layout, TaintSyntax, ValueRule};
use crate::formats::terraform::{Block, CommunityModule, writing};
use crate::formats::{Codec, Decoder, Writer, autoscaler, encode, kubelet};
use crate::model::{Naming, Pool, Trait, Version};
use crate::source::Value;

const MANAGED: &str = "eks_managed_node_groups";
/// A map with every `value` written suits versions 18 to 21.
const WRITTEN: TaintSyntax = TaintSyntax { value: ValueRule::Required, ..TaintSyntax::UPPER };
const KUBELET_ARGUMENTS: [&str; 2] = ["kubelet_extra_args", "bootstrap_extra_args"];

pub(in crate::formats) const MODULE: CommunityModule = CommunityModule {
    sources: &["terraform-aws-modules/eks/aws", "terraform-aws-modules/terraform-aws-eks"],
    declares: &["fargate_profiles", "cluster_enabled_log_types|enabled_log_types", "enable_irsa", "aws_eks_cluster"],
};

/// One of the module's inputs that holds groups.
struct Family {
    variable: &'static str,
    defaults: &'static str,
    submodule: &'static str,
    managed: bool,
    layout: Layout,
}

const CURRENT: Layout = Layout { name: "name", taints: "", ..OWN_LAYOUT };
const WORKERS: Layout = Layout {
    labels: "",
    machine: "instance_type",
    min: "asg_min_size",
    max: "asg_max_size",
    desired: "asg_desired_capacity",
    ..CURRENT
};

const FAMILIES: [Family; 5] = [
    Family {
        variable: MANAGED,
        defaults: "eks_managed_node_group_defaults",
        submodule: "eks-managed-node-group",
        managed: true,
        layout: CURRENT,
    },
    Family {
        variable: "self_managed_node_groups",
        defaults: "self_managed_node_group_defaults",
        submodule: "self-managed-node-group",
        managed: false,
        layout: Layout { labels: "", machine: "instance_type", ..CURRENT },
    },
    Family {
        variable: "node_groups",
        defaults: "node_groups_defaults",
        submodule: "",
        managed: true,
        layout: Layout {
            labels: "k8s_labels",
            min: "min_capacity",
            max: "max_capacity",
            desired: "desired_capacity",
            ..CURRENT
        },
    },
    Family {
        variable: "worker_groups",
        defaults: "workers_group_defaults",
        submodule: "",
        managed: false,
        layout: WORKERS,
    },
    Family {
        variable: "worker_groups_launch_template",
        defaults: "workers_group_defaults",
        submodule: "",
        managed: false,
        layout: WORKERS,
    },
];

pub(in crate::formats) static CODEC: Codec = Codec {
    name: "eks-module",
    about: "the inputs of terraform-aws-modules/eks, versions 17 to 21, and of its node-group submodules",
    provider: CURRENT.provider,
    syntax: TaintSyntax::UPPER,
    detect: |document| Block::inputs(document).is_some_and(is_call),
    decode,
    writer: Some(Writer {
        pools: |pools| {
            let object = |pool: &Pool| {
                let mut fields = group_fields(pool, taint_map(pool));
                // The module would add a suffix, and the nodegroup label would no longer be the pool's name.
                fields["use_name_prefix"] = false.into();
                fields
            };
            writing::variables([(MANAGED, writing::by_name(pools, object))])
        },
        taints: |pools| match pools {
            [only] if only.is_bare() => writing::variables([("taints", taint_map(only))]),
            _ => writing::variables([(MANAGED, writing::by_name(pools, |pool| json!({"taints": taint_map(pool)})))]),
        },
        breaches: encode::no_breaches,
        omits: &[],
    }),
};

fn is_call(block: Block) -> bool {
    // Many modules have an input named `node_groups`.
    let has_old_groups = block
        .values
        .get("node_groups")
        .into_iter()
        .flat_map(Value::children)
        .any(|group| ["min_capacity", "max_capacity", "desired_capacity"].iter().any(|field| group.has(field)));
    let distinctive = FAMILIES.iter().map(|family| family.variable).filter(|name| *name != "node_groups");
    block.calls(&MODULE)
        || has_old_groups
        || distinctive.chain(["node_groups_defaults"]).any(|name| block.values.has(name))
        || FAMILIES.iter().any(|family| block.submodule() == Some(family.submodule))
}

fn decode(decoder: &mut Decoder, document: &Value) {
    let Some(block) = Block::inputs(document) else { return };
    if ["create", "create_eks"]
        .iter()
        .any(|flag| block.values.get(flag).and_then(Value::scalar_text).as_deref() == Some("false"))
    {
        return;
    }
    // `>= 19` allows any later version too, so only its lower bound is sure.
    let version = block.version().filter(|_| block.calls(&MODULE));
    let major = version
        .and_then(Version::parse)
        .map(|version| version.0)
        .filter(|&major| major >= 21 || !version.is_some_and(|v| v.starts_with('>')));
    let cluster = block.values.str_at("cluster_name");
    if let Some(family) = FAMILIES.iter().find(|family| block.submodule() == Some(family.submodule)) {
        let pool = read_group(decoder, block, family, block.values, block.address(), major);
        return decoder.add(Pool { cluster: cluster.map(str::to_owned), ..pool });
    }
    if block.submodule().is_some() && block.calls(&MODULE) {
        return;
    }
    let cluster = cluster.or(block.values.str_at("name"));
    for family in &FAMILIES {
        let mut defaults = block.values.entry(family.defaults).filter(|entry| !entry.value.is_null());
        if let Some(gone) = defaults.take_if(|_| major >= Some(21)) {
            let message = format!("version 21 of the module has no `{}`", family.defaults);
            decoder.refuse(Rule::MisplacedKey, &gone.key_span, &message, "repeat the settings in each group");
        }
        for (key, group) in block.members(decoder, family.variable) {
            let group = with_defaults(group, defaults.map(|entry| &entry.value));
            if group.get("create").and_then(Value::scalar_text).as_deref() != Some("false") {
                let pool = read_group(decoder, block, family, &group, &key, major);
                decoder.add(Pool { cluster: cluster.map(str::to_owned), ..pool });
            }
        }
    }
    block.add_cluster(
        decoder,
        cluster,
        block.is_set("compute_config.enabled") || block.is_set("cluster_compute_config.enabled"),
    );
}

/// A group's own setting replaces the default whole.
fn with_defaults(group: &Value, defaults: Option<&Value>) -> Value {
    let (Some(own), Some(defaults)) = (group.entries(), defaults) else { return group.clone() };
    let hidden = ["taints", "labels", "k8s_labels"].map(|name| (name.into(), defaults.with_known_part(None).into()));
    let mut entries = defaults.entries().cloned().unwrap_or_else(|| hidden.into_iter().collect());
    entries.extend(own.clone());
    Value::map(entries, &group.span)
}

fn read_group(
    decoder: &mut Decoder,
    block: Block,
    family: &Family,
    group: &Value,
    key: &str,
    major: Option<u32>,
) -> Pool {
    let mut pool = block.pool(decoder, group, &family.layout, key);
    let is_prefix = group.get("use_name_prefix").and_then(Value::scalar_text).as_deref() != Some("false");
    pool.naming = match family.variable {
        MANAGED if !is_prefix && group.get("name").is_none_or(|name| name.as_unknown().is_none()) => Naming::Exact,
        "node_groups" => pool.naming,
        _ => Naming::StandIn,
    };
    pool.set(Trait::SelfManaged, !family.managed);
    super::read_capacity_and_ami(decoder, &mut pool, group, "capacity_type", "ami_type");
    match group.get("taints") {
        Some(taints) if family.managed || group.as_unknown().is_some() => {
            read_taints(decoder, &mut pool, taints, family, major)
        }
        Some(taints) if !taints.is_empty() => {
            let help = format!("pass {} to the kubelet in the group's bootstrap arguments", kubelet::TAINTS_FLAG);
            let place = group.entry("taints").map_or(&taints.span, |entry| &entry.key_span);
            decoder.refuse(Rule::MisplacedKey, place, "the module ignores `taints` in a self-managed group", &help);
        }
        _ => {}
    }
    decoder.misplaced_taints(group, &Layout { taints: "taints", ..Layout::NONE });
    let mut embedded = Pool::new(pool.name.as_str(), None, &pool.span);
    for (name, value) in group.fields() {
        kubelet::read_embedded(decoder, &mut embedded, value);
        // An unknown piece of the kubelet's arguments could be one more flag.
        let may_hide_flags = value
            .known_part()
            .and_then(Value::as_str)
            .is_none_or(|text| text.split([' ', '\'', '"']).any(|word| word.starts_with(crate::source::GAP)));
        if KUBELET_ARGUMENTS.contains(&name) && value.as_unknown().is_some() && may_hide_flags {
            decoder.taints(&mut embedded, &value.with_known_part(None), TaintSyntax::STRINGS);
            embedded.labels_unknown = true;
        }
    }
    decoder.absorb(&mut pool, embedded);
    let tags: Vec<&Value> =
        ["tags", "autoscaling_group_tags", "additional_tags"].iter().filter_map(|name| group.get(name)).collect();
    autoscaler::check(decoder, &pool, &tags);
    for condition in [group.get("create"), block.values.get("create"), Some(group)].into_iter().flatten() {
        pool.may_not_exist |= decoder.lacks(&mut pool, condition);
    }
    pool
}

fn read_taints(decoder: &mut Decoder, pool: &mut Pool, taints: &Value, family: &Family, major: Option<u32>) {
    let is_old = family.variable == "node_groups";
    if taints.is_list() && !taints.is_empty() && major >= Some(21) {
        decoder.wrong_type(
            taints,
            "`taints`",
            "a map from version 21 on",
            "write taints = { any_name = { key = ..., effect = ... } }",
        );
    }
    let syntax = if is_old || major == Some(18) { WRITTEN } else { TaintSyntax::UPPER };
    // The keys of a map are only names for its entries.
    let known = taints.known_part().unwrap_or(taints);
    let list = Value::list(known.children().cloned().collect(), &known.span);
    if known.has("key") && known.has("effect") {
        decoder.wrong_type(known, "`taints`", "a map of taints", "wrap the taint: taints = { any_name = { ... } }");
        return decoder.taint(pool, known, syntax);
    }
    match taints.as_unknown() {
        Some(_) => decoder.taints(pool, &taints.with_known_part(Some(list)), syntax),
        None => decoder.taints(pool, if known.is_map() { &list } else { known }, syntax),
    }
}

fn taint_map(pool: &Pool) -> Json {
    let name = |taint: &crate::model::Taint| match pool.taints().filter(|other| other.key() == taint.key()).count() {
        1 => taint.key().to_owned(),
        _ => format!("{}:{}", taint.key(), taint.effect()),
    };
    pool.taints().map(|taint| (name(taint), encode::taint(taint, WRITTEN))).collect()
}
