//! Which of a group's settings for the kubelet really reach it.

use super::launch_template;
use crate::base::fields::Field;
use crate::base::findings::Rule;
use crate::base::findings::wording::{list, quoted_list};
use crate::base::model::{Giver, Pool, Trait};
use crate::base::source::{Entry, Value};
use crate::formats::decode::TaintSyntax;
use crate::formats::{Decoder, kubelet};

const BOOTSTRAP_ARGUMENTS: &str = "bootstrap_extra_args";
const NODEADM_PARTS: [&str; 2] = ["cloudinit_pre_nodeadm", "cloudinit_post_nodeadm"];

/// A group of terraform-aws-modules/eks, whose `major` version may be known.
pub(super) fn read_module_inputs(
    decoder: &mut Decoder,
    pool: &mut Pool,
    group: &Value,
    major: Option<u32>,
) {
    let mut embedded = Pool::new(pool.name.as_str(), None, &pool.span);
    for (name, entry) in group.entries().into_iter().flatten() {
        let (name, value) = (&**name, &entry.value);
        if let Some(help) = why_ignored(name, group, pool, major) {
            if value
                .search(&|part| kubelet::sets_taints(part) || kubelet::sets_labels(part))
                .is_some()
            {
                let message = format!("the module does not pass `{name}` on to this group's nodes");
                decoder.reader.refuse(Rule::MisplacedKey, &entry.key_span, &message, help);
            }
        } else if name == BOOTSTRAP_ARGUMENTS || name == "kubelet_extra_args" {
            kubelet::read_arguments(decoder, &mut embedded, value);
        } else if NODEADM_PARTS.contains(&name) {
            for content in value.members().iter().filter_map(|part| part.get("content")) {
                kubelet::read_user_data(decoder, &mut embedded, content);
            }
        } else {
            kubelet::read_embedded(decoder, &mut embedded, value);
        }
    }
    decoder.absorb(pool, embedded);
    if matches!(decoder.reader.flag_at(group, "create_launch_template"), Field::Known(false)) {
        launch_template::follow(decoder, pool, group.get("launch_template_id").as_slice());
    }
}

/// The remedy, if the template for the group's AMI surely has no place for the input.
fn why_ignored(
    input: &str,
    group: &Value,
    pool: &Pool,
    major: Option<u32>,
) -> Option<&'static str> {
    if group.get("user_data_template_path").is_some_and(|path| !path.is_empty()) {
        return None;
    }
    let system = match (group.get("ami_type").or(group.get("platform")), major) {
        (Some(stated), _) => stated.as_str()?.to_ascii_lowercase(),
        (None, Some(21..)) => "al2023".to_owned(),
        (None, Some(18..)) => "al2".to_owned(),
        (None, _) => return None,
    };
    let has_nodeadm = system.starts_with("al2023");
    let has_script =
        !has_nodeadm && ["al2", "linux", "windows"].iter().any(|start| system.starts_with(start));
    let is_off = group
        .get("enable_bootstrap_user_data")
        .is_none_or(|switch| switch.scalar_text().as_deref() == Some("false"));
    match input {
        BOOTSTRAP_ARGUMENTS if has_nodeadm => {
            Some("on AL2023, put the kubelet's flags in a NodeConfig under `cloudinit_pre_nodeadm`")
        }
        BOOTSTRAP_ARGUMENTS if has_script && is_off && !pool.is(Trait::SelfManaged) => {
            Some("use the group's `taints` and `labels`")
        }
        _ if NODEADM_PARTS.contains(&input)
            && group.has("ami_type")
            && (has_script || system.starts_with("bottlerocket")) =>
        {
            Some("only AL2023 has nodeadm; use `bootstrap_extra_args`")
        }
        _ => None,
    }
}

/// eksctl's `overrideBootstrapCommand` and `kubeletExtraConfig`.
pub(super) fn read_eksctl_settings(decoder: &mut Decoder, pool: &mut Pool, group: &Value) {
    let mut embedded = Pool::new(pool.name.as_str(), None, &pool.span);
    if let Some(entry) = group.entry("overrideBootstrapCommand") {
        if pool.is(Trait::SelfManaged) {
            drop_what_is_not_passed(decoder, pool, entry);
        }
        let script = entry
            .value
            .rewrite(&mut |part| Some(Value::text(without_helpers(part.as_str()?), &part.span)));
        kubelet::read_user_data(decoder, &mut embedded, &script);
    }
    if let Some(list) = decoder.reader.value_at(group, "kubeletExtraConfig.registerWithTaints") {
        if pool.taints().next().is_none() {
            decoder.taints(&mut embedded, &list, TaintSyntax::KUBE);
        } else if !list.is_empty() {
            let message =
                "the group's `taints` become a flag of the kubelet, which replaces this list";
            decoder.reader.refuse(
                Rule::MisplacedKey,
                &list.span,
                message,
                "move these to `taints`",
            );
        }
    }
    decoder.absorb(pool, embedded);
}

/// The helper's variables hold the group's own taints and labels, which have been read.
fn without_helpers(script: &str) -> String {
    let spellings = ["${NODE_TAINTS}", "$NODE_TAINTS", "${NODE_LABELS}", "$NODE_LABELS"];
    spellings.iter().fold(script.to_owned(), |script, variable| script.replace(variable, ""))
}

/// An unmanaged group's own command must hand the kubelet what eksctl's would have.
fn drop_what_is_not_passed(decoder: &mut Decoder, pool: &mut Pool, command: &Entry) {
    let script = command.value.as_str().unwrap_or_default();
    if !script.contains("/etc/eks/bootstrap.sh") || script.contains("KUBELET_EXTRA_ARGS") {
        return;
    }
    let mut report = |lost: String, flag: &str, variable: &str| {
        let message =
            format!("`overrideBootstrapCommand` does not pass on {lost}, so the nodes lack that");
        let help = format!("add {flag}=${{{variable}}} to its --kubelet-extra-args");
        decoder.reader.refuse(Rule::MisplacedKey, &command.key_span, &message, &help);
    };
    if !script.contains("NODE_TAINTS") {
        let lost = pool.taints.remove(Giver::Config, |taint| {
            !script.contains(&format!("{}=", taint.key())) && !script.contains(&taint.to_string())
        });
        if !lost.is_empty() {
            report(
                list(lost.iter().map(|taint| &taint.value)),
                kubelet::TAINTS_FLAG,
                "NODE_TAINTS",
            );
        }
    }
    let keys = pool.labels().map(|(key, _)| key.to_owned());
    let lost: Vec<String> = keys
        .filter(|key| !script.contains("NODE_LABELS") && !script.contains(&format!("{key}=")))
        .collect();
    if !lost.is_empty() {
        report(format!("the label {}", quoted_list(&lost)), kubelet::LABELS_FLAG, "NODE_LABELS");
        lost.iter().for_each(|key| pool.labels.remove(key));
    }
}
