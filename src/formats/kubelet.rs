//! The kubelet's own settings for taints and labels, wherever they are embedded: flags, its config
//! file, or Bottlerocket's.

use super::decode::TaintSyntax;
use super::{Decoder, assignments};
use crate::base::findings::wording::quote;
use crate::base::model::syntax::is_under;
use crate::base::model::{Effect, GpuSharing, Machines, Pool, Taint, WrittenLabel};
use crate::base::source::{GAP, Origin, Source, Value};
use crate::formats::platform::Breach;
use crate::languages::read::yaml;

pub(super) const TAINTS_FLAG: &str = "--register-with-taints";
pub(super) const LABELS_FLAG: &str = "--node-labels";
pub(super) const TAINTS_FIELD: &str = "registerWithTaints";
const EXTRA_ARGUMENTS: &str = "--kubelet-extra-args";
const BOTTLEROCKET: &str = "[settings.kubernetes]";
const BOTTLEROCKET_TAINTS: &str = "[settings.kubernetes.node-taints]";
const BOTTLEROCKET_LABELS: &str = "[settings.kubernetes.node-labels]";

fn text_of(value: &Value) -> Option<&str> {
    value.known_part().unwrap_or(value).as_str()
}

pub(super) fn sets_taints(value: &Value) -> bool {
    text_of(value).is_some_and(|text| {
        [TAINTS_FLAG, TAINTS_FIELD, BOTTLEROCKET_TAINTS].iter().any(|mark| text.contains(mark))
    })
}

pub(super) fn sets_labels(value: &Value) -> bool {
    text_of(value)
        .is_some_and(|text| text.contains(LABELS_FLAG) || text.contains(BOTTLEROCKET_LABELS))
}

/// Reads the kubelet's arguments. An unknown word among them could be one more flag.
pub(super) fn read_arguments(decoder: &mut Decoder, pool: &mut Pool, arguments: &Value) {
    read_embedded(decoder, pool, arguments);
    let text = arguments.partial_text();
    if arguments.as_unknown().is_some()
        && text.split([' ', '\'', '"']).any(|word| word.starts_with(GAP))
    {
        hide_settings(decoder, pool, arguments);
    }
}

/// Reads user data that is there to set up the kubelet. If none of it is known, it may set
/// anything.
pub(super) fn read_user_data(decoder: &mut Decoder, pool: &mut Pool, user_data: &Value) {
    read_embedded(decoder, pool, user_data);
    let hides_arguments = |text: &str| {
        text.split(EXTRA_ARGUMENTS)
            .skip(1)
            .any(|rest| rest.trim_start_matches([' ', '=', '\'', '"']).starts_with(GAP))
    };
    if user_data.as_unknown().is_some() && text_of(user_data).is_none_or(hides_arguments) {
        hide_settings(decoder, pool, user_data);
    }
}

pub(in crate::formats) fn hide_settings(decoder: &mut Decoder, pool: &mut Pool, unknown: &Value) {
    let hidden = unknown.with_known_part(None);
    pool.machines.kubelet.is_customized = true;
    decoder.taints(pool, &hidden, TaintSyntax::STRINGS);
    decoder.labels(pool, &hidden);
}

/// Reads every text in `value`, at any depth: bootstrap arguments, user data and the like.
pub(super) fn read_embedded(decoder: &mut Decoder, pool: &mut Pool, value: &Value) {
    value.children().for_each(|child| read_embedded(decoder, pool, child));
    let Some(text) = text_of(value) else { return };
    let span = &value.known_part().unwrap_or(value).span;
    read_room(&mut pool.machines, text);
    let piece = |text: &str| value.piece(text);
    let live = || text.lines().filter(|line| !line.trim_start().starts_with('#'));
    for taint in live().flat_map(|line| flag_values(line, TAINTS_FLAG)) {
        // The kubelet parses `key-` as a removal, and drops it.
        let is_removal = |rest: &str| !rest.contains(':') || rest.parse::<Taint>().is_ok();
        if !taint.strip_suffix('-').is_some_and(is_removal) {
            decoder.taint(pool, &filled_in_later(value, taint), TaintSyntax::STRINGS);
        }
    }
    for label in live().flat_map(|line| flag_values(line, LABELS_FLAG)) {
        let pair = filled_in_later(value, label);
        decoder.label_pair(pool, &pair);
        // The list goes on past the spaces within a command.
        if label.contains("$(") || label.contains('`') {
            decoder.labels(pool, &pair.with_known_part(None));
        }
    }
    for (key, setting) in toml_table(text, BOTTLEROCKET_TAINTS) {
        let settings = setting
            .split(',')
            .map(|each| each.trim_matches([' ', '"', '\'', '[', ']']))
            .filter(|each| !each.is_empty());
        for setting in settings.map(piece) {
            decoder.keyed_taint(pool, (key, &setting.span), &setting, TaintSyntax::STRINGS);
        }
    }
    for (key, label) in toml_table(text, BOTTLEROCKET_LABELS) {
        decoder.label(pool, key, span, &piece(label.trim_matches(['"', '\''])));
    }
    if live().any(|line| line.contains("node-taints") && line.contains('=') && !line.contains("--"))
    {
        let message = "Bottlerocket's taints are read only under their own heading";
        let unread =
            Value::unresolved(message, format!("write them under {BOTTLEROCKET_TAINTS}"), span);
        decoder.taints(pool, &unread, TaintSyntax::STRINGS);
    }
    for part in mime_parts(text).filter(|part| part.contains(TAINTS_FIELD)) {
        let parsed =
            yaml::parse(&Source::new("user data", Origin::Builtin, part)).unwrap_or_default();
        let list = parsed.documents.iter().find_map(|document| {
            document.search(&|part| part.has(TAINTS_FIELD))?.get(TAINTS_FIELD)
        });
        let placed = list.map(|list| {
            Value::from_json(&list.to_json(), span).rewrite(&mut |part| part.as_str().map(piece))
        });
        let unread = || {
            Value::unresolved(
                format!("`{TAINTS_FIELD}` stands in text that is not plain YAML"),
                "",
                span,
            )
        };
        decoder.taints(pool, &placed.unwrap_or_else(unread), TaintSyntax::KUBE);
    }
}

/// Reads what user data says of a node's room.
pub(super) fn read_room(machines: &mut Machines, text: &str) {
    let words = ["-reserved", "Reserved", "eviction", "max-pods", "maxPods"];
    machines.kubelet.is_customized |= words.iter().any(|word| text.contains(word));
    // The kubelet's flag, its config file, and Bottlerocket's setting.
    let mut numbers = assignments::values_of(text, "--max-pods")
        .chain(assignments::values_of(text, "maxPods"))
        .chain(
            toml_table(text, BOTTLEROCKET).filter_map(|(key, n)| (key == "max-pods").then_some(n)),
        );
    if let Some(first) = numbers.next()
        && numbers.all(|other| other == first)
    {
        machines.kubelet.max_pods = first.parse().ok().filter(|&pods| pods > 0);
    }
    if text.contains("device-sharing-strategy") {
        machines.gpu_sharing = Some(GpuSharing::default());
    }
}

/// The parts of a MIME message, as nodeadm takes its config. Any other text is one part.
fn mime_parts(text: &str) -> impl Iterator<Item = &str> {
    let boundary = text.split_once("boundary=").and_then(|(_, rest)| rest.lines().next());
    let mark = boundary.map(|boundary| format!("--{}", boundary.trim().trim_matches('"')));
    mark.map_or_else(|| vec![text], |mark| text.split(&mark).collect()).into_iter()
}

/// A piece of a script. A variable, a command or a printf format in it is known only on the node.
fn filled_in_later(script: &Value, text: &str) -> Value {
    let piece = script.piece(text);
    let Some(at) = text.find(['$', '%', '`', '{']) else { return piece };
    let effect = text.rsplit_once(':').filter(|(_, effect)| Effect::parse(effect).is_some());
    let effect = effect.map(|(_, effect)| format!(":{effect}")).unwrap_or_default();
    let place = &piece.known_part().unwrap_or(&piece).span;
    let unknown = Value::unresolved(
        format!("{} is filled in when the node starts", quote(text)),
        "check against `kubectl get nodes -o json`",
        place,
    );
    unknown.with_known_part(Some(Value::text(format!("{}{GAP}{effect}", &text[..at]), place)))
}

/// The comma-separated values of each `--flag=a,b` or `--flag a,b` in the line.
fn flag_values<'a>(line: &'a str, flag: &'a str) -> impl Iterator<Item = &'a str> {
    let values = line.split(flag).skip(1).filter_map(|rest| {
        let value = rest.strip_prefix(['=', ' '])?;
        let value =
            value.strip_prefix("\\\"").or_else(|| value.strip_prefix(['"', '\''])).unwrap_or(value);
        value.split([' ', '\t', '"', '\'', '\\']).next()
    });
    values.flat_map(|list| list.split(',')).filter(|value| !value.is_empty())
}

/// The `key = value` lines under a TOML table's heading.
fn toml_table<'a>(text: &'a str, heading: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let lines = text.lines().map(str::trim).skip_while(move |line| *line != heading).skip(1);
    let pairs = lines
        .take_while(|line| !line.starts_with('['))
        .filter_map(|line| line.split('#').next()?.split_once('='));
    pairs.map(|(key, value)| (key.trim().trim_matches(['"', '\'']), value.trim()))
}

/// The labels that the kubelet refuses to give its own node, and then does not start.
pub(super) fn label_breaches(pool: &Pool) -> Vec<Breach> {
    let allowed = ["hostname", "os", "arch", "instance-type", "zone", "region"];
    let is_refused = |key: &str| {
        let is_reserved = is_under(key, "kubernetes.io") || is_under(key, "k8s.io");
        let is_well_known = !key.starts_with("node-role.")
            && key.split_once('/').is_some_and(|(_, name)| allowed.contains(&name));
        is_reserved
            && !is_well_known
            && !is_under(key, "kubelet.kubernetes.io")
            && !is_under(key, "node.kubernetes.io")
    };
    let breach = |label: WrittenLabel| {
        let message =
            format!("the kubelet refuses to set the label {} on its own node", quote(label.key));
        Breach::of_label(label, message, "use a prefix of your own, or node.kubernetes.io/")
    };
    pool.labels.written().filter(|label| is_refused(label.key)).map(breach).collect()
}

pub(super) fn check_labels(decoder: &mut Decoder, pool: &Pool) {
    decoder.breaches(label_breaches(pool));
}
