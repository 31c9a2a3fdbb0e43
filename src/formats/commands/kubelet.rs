//! The kubelet's flags in a script or in user data, and its config file.

use super::flag;
use crate::base::model::{Naming, Pool, TaintHome};
use crate::base::source::{ShellCommand, Value};
use crate::formats::decode::TaintSyntax;
use crate::formats::kubelet::{self, LABELS_FLAG, TAINTS_FIELD, TAINTS_FLAG};
use crate::formats::{Codec, Decoder, Decoding, Makes, Reads, Writer, encode};

pub(in crate::formats) static CODEC: Codec = Codec {
    name: "kubelet",
    about: "--register-with-taints in a script or user data; KubeletConfiguration",
    // Any platform's nodes run a kubelet.
    provider: None,
    syntax: TaintSyntax::STRINGS,
    reads: Reads::DataOrCommands(
        Decoding { detect: is_user_data, decode: decode_user_data },
        Decoding { detect: |command| line(command).is_some(), decode: decode_command },
    ),
    writer: Some(Writer {
        pools: |pools| {
            super::fragments(pools, |pool| {
                let flags = [
                    taints_flag(pool),
                    flag(&format!("{LABELS_FLAG}="), ",", super::label_pairs(pool)),
                ];
                Some(flags.into_iter().flatten().collect::<Vec<_>>().join(" "))
                    .filter(|line| !line.is_empty())
            })
        },
        taints: |pools| super::fragments(pools, taints_flag),
        breaches: kubelet::label_breaches,
        holds: encode::holds_nothing,
        makes: Makes::Settings,
        default_machine: None,
        own_labels: &[],
    }),
};

fn is_user_data(document: &Value) -> bool {
    let has_its_shape = matches!(document.kind(), Some("KubeletConfiguration" | "NodeConfig"))
        || document.has("runcmd")
        || document.has("write_files");
    has_its_shape
        && document.search(&|part| kubelet::sets_taints(part) || part.has(TAINTS_FIELD)).is_some()
}

/// The command as one text, if it has the kubelet's flags. gcloud has a `--node-labels` of its own.
fn line(command: &ShellCommand) -> Option<Value> {
    let words = &command.words;
    let text = words.iter().map(Value::partial_text).collect::<Vec<_>>().join(" ");
    let is_for_kubelet =
        text.starts_with(LABELS_FLAG) || text.to_ascii_lowercase().contains("kubelet");
    let holder = words.iter().find(|word| {
        [TAINTS_FLAG, LABELS_FLAG].iter().any(|flag| word.partial_text().contains(flag))
    })?;
    let place = Value::text(text.as_str(), &holder.known_part().unwrap_or(holder).span);
    let gap = [holder].into_iter().chain(words).find(|word| word.as_unknown().is_some());
    (text.contains(TAINTS_FLAG) || is_for_kubelet)
        .then(|| gap.map_or_else(|| place.clone(), |gap| gap.with_known_part(Some(place.clone()))))
}

fn decode_user_data(decoder: &mut Decoder, document: &Value) {
    let mut pool = read(decoder, document);
    if let Some(list) =
        document.search(&|part| part.has(TAINTS_FIELD)).and_then(|config| config.get(TAINTS_FIELD))
    {
        decoder.taints(&mut pool, list, TaintSyntax::KUBE);
    }
    pool.definition.settings = document.search(&|part| part.has(TAINTS_FIELD)).cloned();
    pool.definition.home = TaintHome::List(TAINTS_FIELD, TaintSyntax::KUBE);
    add(decoder, pool);
}

fn decode_command(decoder: &mut Decoder, command: &ShellCommand) {
    let Some(line) = line(command) else { return };
    let mut pool = read(decoder, &line);
    if line.partial_text().starts_with("--") && !command.comment.is_empty() {
        super::name_fragment(&mut pool, command);
    }
    add(decoder, pool);
}

fn read(decoder: &mut Decoder, settings: &Value) -> Pool {
    let mut pool = Pool { naming: Naming::StandIn, ..Pool::new("kubelet", None, &settings.span) };
    kubelet::read_embedded(decoder, &mut pool, settings);
    kubelet::check_labels(decoder, &pool);
    pool
}

/// All that a file gives its kubelet is one pool, however often a variable repeats it.
fn add(decoder: &mut Decoder, pool: Pool) {
    match decoder.earlier(|known| known.name == pool.name && known.provider.is_none()) {
        Some(earlier) => decoder.change(earlier, |decoder, known| decoder.absorb(known, pool)),
        None => decoder.add(pool),
    }
}

fn taints_flag(pool: &Pool) -> Option<String> {
    flag(&format!("{TAINTS_FLAG}="), ",", pool.taints())
}
