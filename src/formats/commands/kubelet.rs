//! The kubelet's flags in a script or in user data, and its config file.

use super::flag;
use crate::formats::decode::TaintSyntax;
use crate::formats::kubelet::{self, LABELS_FLAG, TAINTS_FIELD, TAINTS_FLAG};
use crate::formats::{Codec, Decoder, Detail, Writer};
use crate::model::{Naming, Pool};
use crate::source::Value;

pub(in crate::formats) static CODEC: Codec = Codec {
    name: "kubelet",
    about: "--register-with-taints in a script or user data; KubeletConfiguration",
    // Any platform's nodes run a kubelet.
    provider: None,
    syntax: TaintSyntax::STRINGS,
    detect: |document| {
        let is_user_data = matches!(document.str_at("kind"), Some("KubeletConfiguration" | "NodeConfig"))
            || document.has("runcmd")
            || document.has("write_files");
        line(document).is_some()
            || (is_user_data && document.search(&|part| kubelet::sets_taints(part) || part.has(TAINTS_FIELD)).is_some())
    },
    decode,
    writer: Some(Writer {
        pools: |pools| {
            super::fragments(pools, |pool| {
                let flags = [taints_flag(pool), flag(&format!("{LABELS_FLAG}="), ",", super::label_pairs(pool))];
                Some(flags.into_iter().flatten().collect::<Vec<_>>().join(" ")).filter(|line| !line.is_empty())
            })
        },
        taints: |pools| super::fragments(pools, taints_flag),
        breaches: kubelet::label_breaches,
        omits: &[Detail::Size, Detail::Spot, Detail::Windows, Detail::Machines],
    }),
};

/// The command as one text, if it has the kubelet's flags. gcloud has a `--node-labels` of its own.
fn line(document: &Value) -> Option<Value> {
    let words = super::words(document);
    let text = words.iter().map(Value::partial_text).collect::<Vec<_>>().join(" ");
    let is_for_kubelet = text.starts_with(LABELS_FLAG) || text.to_ascii_lowercase().contains("kubelet");
    let holder =
        words.iter().find(|word| [TAINTS_FLAG, LABELS_FLAG].iter().any(|flag| word.partial_text().contains(flag)))?;
    let place = Value::text(text.as_str(), &holder.known_part().unwrap_or(holder).span);
    let gap = [holder].into_iter().chain(words).find(|word| word.as_unknown().is_some());
    (text.contains(TAINTS_FLAG) || is_for_kubelet)
        .then(|| gap.map_or_else(|| place.clone(), |gap| gap.with_known_part(Some(place.clone()))))
}

/// All that a file gives its kubelet is one pool, however often a variable repeats it.
fn decode(decoder: &mut Decoder, document: &Value) {
    let line = line(document);
    let mut pool =
        Pool { naming: Naming::StandIn, ..Pool::new("kubelet", None, &line.as_ref().unwrap_or(document).span) };
    kubelet::read_embedded(decoder, &mut pool, line.as_ref().unwrap_or(document));
    if let Some(list) = document.search(&|part| part.has(TAINTS_FIELD)).and_then(|config| config.get(TAINTS_FIELD)) {
        decoder.taints(&mut pool, list, TaintSyntax::KUBE);
    }
    kubelet::check_labels(decoder, &pool);
    if line.is_some_and(|line| line.partial_text().starts_with("--"))
        && document.str_at("comment").is_some_and(|name| !name.is_empty())
    {
        super::name_fragment(&mut pool, document);
    }
    match decoder.earlier(|known| known.name == pool.name && known.provider.is_none()) {
        Some(earlier) => decoder.change(earlier, |decoder, known| decoder.absorb(known, pool)),
        None => decoder.add(pool),
    }
}

fn taints_flag(pool: &Pool) -> Option<String> {
    flag(&format!("{TAINTS_FLAG}="), ",", pool.taints())
}
