//! Taints among the inputs of a module whose source is not at hand. What the module does with them
//! is a guess.

use crate::base::fields::Dialect;
use crate::base::findings::wording::{quote, squash};
use crate::base::findings::{Finding, Rule};
use crate::base::model::{Effect, Naming, OtherLabels, Pool, Record, TaintParts};
use crate::base::source::{Block, Entry, Value};
use crate::formats::decode::{Layout, Shape, TaintSyntax};
use crate::formats::{Decoder, kubelet};

/// The module may take either shape and either spelling.
const SYNTAX: TaintSyntax = TaintSyntax { shape: Shape::Either, ..TaintSyntax::TYPED };

/// Returns whether any taints were found.
pub(in crate::formats) fn decode(decoder: &mut Decoder, block: &Block) -> bool {
    decoder.reader.dialect = Dialect::Terraform;
    let before = decoder.decoded.pools.len();
    search(decoder, block, &block.values, &block.address);
    if decoder.decoded.pools.len() == before {
        return false;
    }
    let (message, help) = if let Some(kind) = block.resource_type() {
        (
            format!(
                "{} is not modelled, so its pools are inferred from its arguments",
                quote(kind)
            ),
            "",
        )
    } else if block.is_module() {
        let message = format!(
            "the source of {} is not at hand, so its pools are inferred from its inputs",
            quote(&block.address)
        );
        (message, "run `tofu get` to have it evaluated")
    } else {
        let message =
            format!("the pools of {} are inferred from its variables alone", block.address);
        (
            message,
            "a module often adds taints of its own; read it too: taintconv pools FOLDER --var-file FILE",
        )
    };
    decoder.reader.report(Finding::new(Rule::Assumed, &block.span, message).with_help(help));
    true
}

fn search(decoder: &mut Decoder, block: &Block, object: &Value, stand_in: &str) {
    for (index, item) in object.items().iter().enumerate() {
        search(decoder, block, item, &format!("{stand_in}[{index}]"));
    }
    let mut own = Vec::new();
    for (name, value) in object.fields() {
        let squashed = squash(name);
        if !names_taints(&squashed) {
            // Under a map of pools the key is the name; under the module itself, it is only an
            // input's name.
            let is_input = std::ptr::eq(object, &block.values);
            if !squashed.contains("toleration") {
                search(
                    decoder,
                    block,
                    value,
                    &if is_input { format!("{stand_in}.{name}") } else { name.to_owned() },
                );
            }
        } else if value.is_map() && !value.is_empty() && value.children().all(Value::is_list) {
            for (pool_name, list) in value.fields() {
                add(decoder, block, list, pool_name, |decoder, pool| read(decoder, pool, list));
            }
        } else if holds_taints(value) {
            own.push(value);
        }
    }
    let flags: Vec<&Value> = object
        .fields()
        .map(|(_, value)| value)
        .filter(|value| kubelet::sets_taints(value))
        .collect();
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
    value.is_list()
        || value.is_map()
        || value.as_unknown().is_some()
        || value.as_str().is_some_and(has_effect)
}

fn add(
    decoder: &mut Decoder,
    block: &Block,
    object: &Value,
    stand_in: &str,
    fill: impl FnOnce(&mut Decoder, &mut Pool),
) {
    let field = |names: &[&'static str]| {
        names.iter().copied().find(|name| object.has(name)).unwrap_or_default()
    };
    let layout = Layout {
        name: field(&["node_group_name", "node_pool_name", "pool_name", "name"]),
        labels: field(&["node_labels", "k8s_labels", "kubernetes_labels", "labels"]),
        ..Layout::NONE
    };
    let mut pool = decoder.block_pool(block, object, &layout, stand_in);
    pool.record = Record::Inferred;
    if matches!(pool.labels.others, OtherLabels::None) {
        pool.labels.others = OtherLabels::Unseen;
    }
    // Loose `taint` blocks or a lone `node_taints`, as `--taints-only` writes them.
    let is_fragment = block.is_variables()
        && std::ptr::eq(object, &block.values)
        && object.children().count() == 1;
    pool.naming = if is_fragment { Naming::Bare } else { Naming::StandIn };
    fill(decoder, &mut pool);
    decoder.add(pool);
}

fn read(decoder: &mut Decoder, pool: &mut Pool, value: &Value) {
    if value.as_str().is_some() {
        return value.split_at_commas().iter().for_each(|taint| decoder.taint(pool, taint, SYNTAX));
    }
    if value.has("key") {
        return decoder.taint(pool, value, SYNTAX);
    }
    if !value.is_map() {
        return decoder.taints(pool, value, SYNTAX);
    }
    for (key, Entry { key_span, value: entry }) in value.entries().into_iter().flatten() {
        let key = &**key;
        match entry.as_str() {
            Some(text) if TaintParts::split(text).value.is_none() => {
                decoder.keyed_taint(pool, (key, key_span), entry, SYNTAX)
            }
            _ if entry.is_map() && !entry.has("key") => {
                let keyed = crate::base::source::ValuePath::default()
                    .key("key")
                    .set(entry, Value::text(key, &entry.span));
                decoder.taint(pool, &keyed, SYNTAX);
            }
            _ => decoder.taint(pool, entry, SYNTAX),
        }
    }
}
