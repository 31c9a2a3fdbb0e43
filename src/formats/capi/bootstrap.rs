//! The configs from which a machine's kubelet gets its taints and labels.

use crate::base::model::{Pool, Trait};
use crate::base::source::Value;
use crate::formats::decode::TaintSyntax;
use crate::formats::{Decoder, kubelet};

/// Each also has a `Template`.
const KINDS: [&str; 5] =
    ["KubeadmConfig", "EKSConfig", "NodeadmConfig", "RKE2Config", "KThreesConfig"];

pub(super) fn is_known(kind: &str) -> bool {
    KINDS.contains(&kind.trim_end_matches("Template"))
}

/// Reads kubeadm's `nodeRegistration`. Where it leaves `taints` unset, a control plane gets
/// kubeadm's own taint.
pub(super) fn register(
    decoder: &mut Decoder,
    pool: &mut Pool,
    config: &Value,
    is_control_plane: bool,
) {
    let holder = |name: &'static str| {
        config.search(&|part| part.has(name))?.get(name)?.get("nodeRegistration")
    };
    let registration = config
        .get("nodeRegistration")
        .or_else(|| holder("joinConfiguration"))
        .or_else(|| holder("initConfiguration"));
    let taints = registration.and_then(|registration| registration.get("taints"));
    pool.set(Trait::ControlPlane, is_control_plane && taints.is_none());
    if is_control_plane {
        pool.labels.imply_value("node-role.kubernetes.io/control-plane", "");
    }
    let mut given = Pool::new(pool.name.as_str(), None, &pool.span);
    taints.into_iter().for_each(|list| decoder.taints(&mut given, list, TaintSyntax::KUBE));
    let own = config.at("spec.template.spec").or(config.get("spec"));
    let setting = |path: &str| own?.at(path);
    // RKE2 and k3s.
    if let Some(list) = setting("agentConfig.nodeTaints") {
        decoder.taints(&mut given, list, TaintSyntax::STRINGS);
    }
    setting("agentConfig.nodeLabels")
        .into_iter()
        .flat_map(Value::members)
        .for_each(|label| decoder.label_pair(&mut given, label));
    // nodeadm.
    setting("kubelet.flags")
        .into_iter()
        .flat_map(Value::members)
        .for_each(|flag| kubelet::read_arguments(decoder, &mut given, flag));
    if let Some(list) = setting("kubelet.config.registerWithTaints") {
        decoder.taints(&mut given, list, TaintSyntax::KUBE);
    }
    // A map before v1beta4, and a list of names and values since.
    let arguments = registration.or(own).and_then(|holder| holder.get("kubeletExtraArgs"));
    let mut named: Vec<(&str, &Value)> = arguments.into_iter().flat_map(Value::fields).collect();
    for argument in arguments.into_iter().flat_map(Value::members) {
        let (Some(name), Some(value)) = (argument.get("name"), argument.get("value")) else {
            continue;
        };
        match name.as_str() {
            Some(name) => named.push((name, value)),
            None if name.as_unknown().is_some() => {
                kubelet::hide_settings(decoder, &mut given, name)
            }
            None => {}
        }
    }
    for (name, value) in named {
        match name {
            "register-with-taints" => value
                .split_at_commas()
                .iter()
                .for_each(|taint| decoder.taint(&mut given, taint, TaintSyntax::STRINGS)),
            "node-labels" => value
                .split_at_commas()
                .iter()
                .for_each(|label| decoder.label_pair(&mut given, label)),
            _ => {}
        }
    }
    kubelet::check_labels(decoder, &given);
    decoder.absorb(pool, given);
}
