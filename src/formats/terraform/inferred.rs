//! Taints among the inputs of a module whose source is not at hand. What the module does with them is a guess.

use super::Block;
use crate::findings::wording::{quote, squash};
use crate::findings::{Finding, Rule};
use crate::formats::decode::{Layout, Shape, TaintSyntax};
use crate::formats::{Decoder, commands, kubelet};
use crate::model::{Effect, Naming, Pool, TaintParts};
use crate::source::Value;

/// The module may take either shape and either spelling.
const SYNTAX: TaintSyntax = TaintSyntax { shape: Shape::Either, ..TaintSyntax::TYPED };
const CLUSTER_WORDS: [&str; 8] = ["eks", "gke", "aks", "kubernetes", "k8s", "cluster", "node", "pool"];

/// Returns whether any taints were found.
pub(in crate::formats) fn decode(decoder: &mut Decoder, block: Block) -> bool {
    let before = decoder.decoded.pools.len();
    search(decoder, block, block.values, block.address());
    let found = decoder.decoded.pools.len() > before;
    let source = block.source().to_ascii_lowercase();
    let may_make_pools = source
        .split(|c: char| !c.is_ascii_alphanumeric())
        .any(|word| CLUSTER_WORDS.contains(&word.trim_end_matches('s')) || CLUSTER_WORDS.contains(&word));
    let (rule, message, help) = match block.kind() {
        "module" if found => {
            (Rule::Assumed, "its pools are inferred from its inputs", "run `tofu get` to have it evaluated")
        }
        "module" if may_make_pools => {
            (Rule::Skipped, "any pools that it makes are not seen", "run `tofu get` to have it evaluated")
        }
        _ if found => {
            let help = "a module often adds taints of its own; read it too: taintconv pools FOLDER --var-file FILE";
            let message = format!("the pools of {} are inferred from its variables alone", block.address());
            decoder.report(Finding::new(Rule::Assumed, block.span(), message).with_help(help));
            return true;
        }
        _ => return false,
    };
    let message = format!("the source of {} is not at hand, so {message}", quote(block.address()));
    decoder.report(Finding::new(rule, block.span(), message).with_help(help));
    found
}

fn search(decoder: &mut Decoder, block: Block, object: &Value, stand_in: &str) {
    for (index, item) in object.items().iter().enumerate() {
        search(decoder, block, item, &format!("{stand_in}[{index}]"));
    }
    let mut own = Vec::new();
    for (name, value) in object.fields() {
        let squashed = squash(name);
        if !names_taints(&squashed) {
            // Under a map of pools the key is the name; under the module itself, it is only an input's name.
            let is_input = std::ptr::eq(object, block.values);
            if !squashed.contains("toleration") {
                search(decoder, block, value, &if is_input { format!("{stand_in}.{name}") } else { name.to_owned() });
            }
        } else if value.is_map() && !value.is_empty() && value.children().all(Value::is_list) {
            for (pool_name, list) in value.fields() {
                add(decoder, block, list, pool_name, |decoder, pool| read(decoder, pool, list));
            }
        } else if holds_taints(value) {
            own.push(value);
        }
    }
    let flags: Vec<&Value> =
        object.fields().map(|(_, value)| value).filter(|value| kubelet::sets_taints(value)).collect();
    if !own.is_empty() || !flags.is_empty() {
        add(decoder, block, object, stand_in, |decoder, pool| {
            own.iter().for_each(|list| read(decoder, pool, list));
            flags.iter().for_each(|text| kubelet::read_embedded(decoder, pool, text));
        });
    }
}

/// `taints`, `node_taints` or `gpu_pool_taint`, but not `taint_tolerations`.
fn names_taints(squashed: &str) -> bool {
    squashed.contains("taint") && !squashed.contains("toleration")
}

fn holds_taints(value: &Value) -> bool {
    let has_effect = |text: &str| text.contains(':') || Effect::suggest(text).is_some();
    value.is_list() || value.is_map() || value.as_unknown().is_some() || value.as_str().is_some_and(has_effect)
}

fn add(
    decoder: &mut Decoder,
    block: Block,
    object: &Value,
    stand_in: &str,
    fill: impl FnOnce(&mut Decoder, &mut Pool),
) {
    let field = |names: &[&'static str]| names.iter().copied().find(|name| object.has(name)).unwrap_or_default();
    let layout = Layout {
        name: field(&["node_group_name", "node_pool_name", "pool_name", "name"]),
        labels: field(&["node_labels", "k8s_labels", "kubernetes_labels", "labels"]),
        ..Layout::NONE
    };
    let mut pool = block.pool(decoder, object, &layout, stand_in);
    (pool.inferred, pool.labels_unknown) = (true, true);
    // Loose `taint` blocks or a lone `node_taints`, as `--taints-only` writes them.
    let is_fragment =
        block.kind() == "variables" && std::ptr::eq(object, block.values) && object.children().count() == 1;
    pool.naming = if is_fragment { Naming::Bare } else { Naming::StandIn };
    fill(decoder, &mut pool);
    decoder.add(pool);
}

fn read(decoder: &mut Decoder, pool: &mut Pool, value: &Value) {
    if value.as_str().is_some() {
        return commands::split(value).iter().for_each(|taint| decoder.taint(pool, taint, SYNTAX));
    }
    if value.has("key") {
        return decoder.taint(pool, value, SYNTAX);
    }
    if !value.is_map() {
        return decoder.taints(pool, value, SYNTAX);
    }
    for (key, entry) in value.fields() {
        match entry.as_str() {
            Some(text) if TaintParts::split(text).value.is_none() => decoder.keyed_taint(pool, key, entry, SYNTAX),
            _ if entry.is_map() && !entry.has("key") => {
                let keyed = crate::source::ValuePath::default().key("key").set(entry, Value::text(key, &entry.span));
                decoder.taint(pool, &keyed, SYNTAX);
            }
            _ => decoder.taint(pool, entry, SYNTAX),
        }
    }
}
