//! `kubectl taint` and `kubectl label`, and the same through `oc`.

use super::command::{as_written, runs_a_command};
use super::{Arity, Command, flag};
use crate::base::model::{
    Giver, LabelValue, Naming, OtherLabels, Pool, Provider, Taint, TaintHome, TaintParts,
};
use crate::base::source::limits::SETTINGS;
use crate::base::source::{GAP, ShellCommand, Value};
use crate::formats::decode::TaintSyntax;
use crate::formats::platform;
use crate::formats::{Codec, Decoder, Decoding, Makes, Reads, Writer, encode};
use crate::languages::write::{Generated, shell_word};

const ARITY: Arity = Arity::One(|name| {
    matches!(name, "--overwrite" | "--all" | "--dry-run" | "--validate" | "--list" | "--local")
});
const KINDS: [&str; 3] = ["node", "nodes", "no"];

pub(in crate::formats) static CODEC: Codec = Codec {
    name: "kubectl",
    about: "kubectl taint and kubectl label on nodes; oc adm taint",
    // Any platform's nodes can be tainted by hand.
    provider: None,
    syntax: TaintSyntax::STRINGS,
    reads: Reads::Commands(Decoding { detect: |document| recognize(document).is_some(), decode }),
    writer: Some(Writer {
        pools: |pools| Generated::Lines(pools.iter().flat_map(|pool| encode(pool, true)).collect()),
        taints: |pools| {
            Generated::Lines(pools.iter().flat_map(|pool| encode(pool, false)).collect())
        },
        breaches: encode::no_breaches,
        holds: encode::holds_nothing,
        makes: Makes::Settings,
        default_machine: None,
        own_labels: &[],
    }),
};

/// The command, whether it taints, and its words from the first node on.
fn recognize(document: &ShellCommand) -> Option<(Command, bool, Vec<Value>)> {
    let command = Command::of(document, &["kubectl", "oc"], ARITY)?;
    let taints = command.after(&["taint"]).is_some();
    let (first, rest) = command.after(&[if taints { "taint" } else { "label" }])?.split_first()?;
    let first_text = first.partial_text();
    let (kind, name) = first_text
        .split_once('/')
        .map_or((first_text.as_str(), None), |(kind, name)| (kind, Some(first.piece(name))));
    let words = name.into_iter().chain(rest.iter().cloned()).collect();
    KINDS.contains(&kind).then_some((command, taints, words))
}

fn decode(decoder: &mut Decoder, document: &ShellCommand) {
    let Some((command, taints, words)) = recognize(document) else { return };
    let is_change = |word: &Value| {
        word.partial_text().contains(['=', ':']) || word.partial_text().ends_with('-')
    };
    // With no change in sight, the last word is one that is not known.
    let (nodes, changes) =
        words.split_at(words.iter().position(is_change).unwrap_or(words.len().saturating_sub(1)));
    let (removals, additions): (Vec<&Value>, Vec<&Value>) =
        changes.iter().partition(|word| word.partial_text().ends_with('-'));
    let known: Vec<Pool> = decoder
        .decoded
        .pools
        .iter()
        .filter(|_| command.has("--all"))
        .map(|pool| Pool::new(pool.name.as_str(), pool.provider, &pool.span))
        .collect();
    for target in if known.is_empty() { targets(&command, nodes) } else { known } {
        if !decoder.spend(removals.len().max(1)) {
            return;
        }
        let earlier = decoder.earlier(|known| is_the_same(known, &target));
        if earlier.is_none() && additions.is_empty() {
            decoder.decoded.fragments += 1;
            continue;
        }
        let position = earlier.unwrap_or(decoder.decoded.pools.len());
        decoder.decoded.pools.extend(earlier.is_none().then_some(target));
        decoder.change(position, |decoder, pool| {
            pool.definition.home = home(document, changes);
            for removal in &removals {
                if taints {
                    remove_taint(decoder, pool, removal);
                } else {
                    remove_label(pool, removal);
                }
            }
            let mut given = Pool::new(pool.name.as_str(), None, &pool.span);
            for word in &additions {
                if taints {
                    decoder.taint(&mut given, word, TaintSyntax::STRINGS);
                } else {
                    decoder.label_pair(&mut given, word);
                }
            }
            // Under a name that is not known, each command may be for another node.
            if command.has("--overwrite") || pool.naming == Naming::StandIn {
                let replaced = pool
                    .taints
                    .remove(Giver::Config, |old| given.taints().any(|new| new.collides_with(old)));
                decoder.rule_out_taints(&replaced, super::UNDONE);
            }
            decoder.absorb(pool, given);
        });
    }
}

/// A command that taints the same nodes opens as this one does.
fn home(document: &ShellCommand, changes: &[Value]) -> TaintHome {
    let opening = || {
        let (whole, first) = (document.whole.range()?, changes.first()?.span.range()?);
        let before = document.whole.text()?.get(..first.start.checked_sub(whole.start)?)?;
        Some(before.trim_end_matches(['"', '\'']).replacen(" label ", " taint ", 1))
    };
    match opening() {
        Some(opening) => TaintHome::Kubectl { opening, command: document.whole.clone() },
        None => TaintHome::Unknown,
    }
}

/// A variable may be set anew, and then stands for another node.
fn is_the_same(one: &Pool, other: &Pool) -> bool {
    let is_computed = |pool: &Pool| pool.span.text().is_some_and(runs_a_command);
    one.name == other.name
        && one.provider == other.provider
        && (!is_computed(one) && !is_computed(other) || one.span.text() == other.span.text())
}

/// `removal` is `key-` or `key:Effect-`.
fn remove_taint(decoder: &mut Decoder, pool: &mut Pool, removal: &Value) {
    let text = removal.partial_text();
    let parts = TaintParts::split(text.strip_suffix('-').unwrap_or(&text));
    let named = pool.taints.remove(Giver::Config, |taint: &Taint| {
        removal.piece(parts.key).may_be(taint.key())
            && parts
                .effect
                .is_none_or(|effect| removal.piece(effect).may_be(&taint.effect().to_string()))
    });
    match removal.as_unknown() {
        Some(gap) => decoder.doubt_taints(pool, &named, gap),
        None => decoder.rule_out_taints(&named, super::UNDONE),
    }
}

/// A script never shows all of a node's labels, so one that may be gone is as good as unseen.
fn remove_label(pool: &mut Pool, removal: &Value) {
    let text = removal.partial_text();
    let key = removal.piece(text.strip_suffix('-').unwrap_or(&text));
    let keys = pool.labels().map(|(own, _)| own).filter(|own| key.may_be(own));
    for own in keys.map(str::to_owned).chain(key.as_str().map(str::to_owned)).collect::<Vec<_>>() {
        pool.labels.remove(&own);
    }
}

/// A pool for each node, or one for a selector. A script never shows all of a node's labels.
fn targets(command: &Command, nodes: &[Value]) -> Vec<Pool> {
    let pool = |name: &str, word: &Value| {
        let mut pool =
            Pool::new(name, Some(Provider::K8s), &word.known_part().unwrap_or(word).span);
        pool.labels.others = OtherLabels::Unseen;
        pool
    };
    if let Some(selector) = command.value(&["-l", "--selector"]) {
        let text = selector.partial_text();
        let pair = text.split_once('=').filter(|_| !text.contains([',', '!', ' ', GAP]));
        let owner = |key: &str| {
            Provider::ALL.into_iter().find(|&provider| {
                platform::facts(provider).pool_labels.iter().any(|label| label == key)
            })
        };
        return vec![match pair.map(|(key, value)| (key, value, owner(key))) {
            Some((_, name, Some(provider))) => {
                Pool { provider: Some(provider), ..pool(name, selector) }
            }
            Some((key, value, None)) => {
                let mut selected = Pool { naming: Naming::StandIn, ..pool(&text, selector) };
                selected.labels.write(key, LabelValue::One(value.to_owned()), &selector.span);
                selected
            }
            None => Pool { naming: Naming::StandIn, ..pool(&as_written(selector), selector) },
        }];
    }
    // One past the limit is enough to be refused.
    let named = nodes.iter().take(SETTINGS + 1).map(|node| match node.as_str() {
        Some(name) => pool(name.rsplit('/').next().unwrap_or(name), node),
        None => Pool { naming: Naming::StandIn, ..pool(&as_written(node), node) },
    });
    named.chain(command.has("--all").then(|| pool("all", &command.start))).collect()
}

/// A platform's pool is selected by its pool label. Anything else is taken for a node.
fn encode(pool: &Pool, with_labels: bool) -> Vec<String> {
    let label = pool
        .provider
        .filter(|&provider| provider != Provider::K8s)
        .and_then(|provider| platform::facts(provider).pool_labels.first());
    let target = match label {
        _ if pool.is_bare() => "\"$NODE\"".to_owned(),
        Some(label) => format!("-l {}", shell_word(&format!("{label}={}", pool.name))),
        None if pool.name.starts_with('-') => format!("-- {}", shell_word(&pool.name)),
        None => shell_word(&pool.name),
    };
    let taints = flag(&format!("kubectl taint nodes --overwrite {target} "), " ", pool.taints());
    let labels = flag(
        &format!("kubectl label nodes --overwrite {target} "),
        " ",
        super::label_pairs(pool).filter(|_| with_labels),
    );
    taints.into_iter().chain(labels).collect()
}
