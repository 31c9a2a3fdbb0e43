//! Finds the codec for each document by its content.

use super::decode::Siblings;
use super::terraform::{Block, inferred};
use super::{Codec, Decoder, Format, bare, commands};
use crate::findings::wording::{list, quote};
use crate::findings::{Finding, Rule};
use crate::model::{Effect, Pool, Provider, Spelling};
use crate::source::Value;

/// What the user said about the format of the input.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reading {
    pub from: Option<Format>,
    /// A bare list holds tolerations, though it could be taints.
    pub tolerations: bool,
    /// The file was not asked for by name, so a shape that is no format's own is passed over.
    pub in_bulk: bool,
    /// The `X` of `X-to-Y`.
    pub provider: Option<Provider>,
}

/// Decodes the documents of one file. Returns whether any was in a known format.
pub(crate) fn decode_documents(decoder: &mut Decoder, documents: &[Value], reading: Reading) -> bool {
    let mut objects = Vec::new();
    let mut recognized = false;
    for document in documents {
        match !reading.tolerations && bare::decode(decoder, document, reading) {
            true if decoder.refuse_if_exhausted(&document.span) => return true,
            true => recognized = true,
            false => unwrap_lists(document, &mut objects),
        }
    }
    decoder.siblings = Siblings::new(objects.clone());
    let mut unclaimed = Vec::new();
    for object in &objects {
        let claims = |format: &Format| reading.from.is_none_or(|from| from == *format) && (format.0.detect)(object);
        let mut candidates: Vec<Format> = Format::all().filter(claims).collect();
        if candidates.len() > 1 && reading.provider.is_some() {
            candidates.retain(|format| format.0.provider == reading.provider);
        }
        match candidates[..] {
            [] => match Block::of(object) {
                Some(block) => recognized |= block.kind() != "resource" && inferred::decode(decoder, block),
                // The other commands of a script are not input that was passed over.
                None if !commands::words(object).is_empty() => {}
                None => unclaimed.push(object),
            },
            // A module's inputs may hold the pools of several clouds.
            _ if Block::of(object).is_some() => {
                candidates.iter().for_each(|format| decode(decoder, format.0, object, reading))
            }
            [format] => decode(decoder, format.0, object, reading),
            _ => decoder.report(ambiguous(object, &candidates)),
        }
        if decoder.refuse_if_exhausted(&object.span) {
            return true;
        }
        recognized |= !candidates.is_empty();
    }
    for object in unclaimed.iter().filter(|object| object.is_map()) {
        let is_loose_pool = object.has("name") && object.has("taints") && !object.has("kind");
        let named = reading.provider.filter(|_| is_loose_pool).and_then(|provider| provider.name().parse().ok());
        match reading.from.or(named) {
            Some(format) if is_loose_pool || !recognized => decode(decoder, format.0, object, reading),
            _ if is_loose_pool && !reading.in_bulk => {
                decoder.report(ambiguous(object, &formats_with_the_spelling_of(object)))
            }
            _ => decoder.decoded.other_documents += 1,
        }
        if decoder.refuse_if_exhausted(&object.span) {
            return true;
        }
    }
    recognized || decoder.decoded.other_documents < unclaimed.iter().filter(|object| object.is_map()).count()
}

fn decode(decoder: &mut Decoder, codec: &Codec, object: &Value, reading: Reading) {
    match (reading.provider, codec.provider) {
        (Some(wanted), Some(actual)) if wanted != actual => decoder.decoded.other_providers.push(actual),
        _ => {
            decoder.terraform = false;
            let before = decoder.decoded.pools.len();
            (codec.decode)(decoder, object);
            // A format that serves several platforms tells which only now.
            let is_foreign = |pool: &mut Pool| {
                reading.provider.zip(pool.provider).is_some_and(|(wanted, actual)| {
                    wanted != actual && wanted != Provider::K8s && actual != Provider::K8s
                })
            };
            let first = before.min(decoder.decoded.pools.len());
            let foreign: Vec<Pool> = decoder.decoded.pools.extract_if(first.., is_foreign).collect();
            decoder.decoded.other_providers.extend(foreign.iter().filter_map(Pool::provider));
        }
    }
}

/// Flattens plain lists and Kubernetes lists. The items of a `NodeList` from the API do not repeat their kind.
fn unwrap_lists(document: &Value, objects: &mut Vec<Value>) {
    if document.is_list() {
        return document.items().iter().for_each(|item| unwrap_lists(item, objects));
    }
    let Some(kind) =
        document.str_at("kind").and_then(|kind| kind.strip_suffix("List")).filter(|_| document.has("items"))
    else {
        return objects.push(document.clone());
    };
    for item in document.items_at("items") {
        let mut entries = item.entries().cloned().filter(|entries| !kind.is_empty() && !entries.contains_key("kind"));
        if let Some(entries) = &mut entries {
            entries.insert("kind".into(), Value::text(kind, &item.span).into());
        }
        unwrap_lists(&entries.map_or_else(|| item.clone(), |entries| Value::map(entries, &item.span)), objects);
    }
}

fn formats_with_the_spelling_of(pool: &Value) -> Vec<Format> {
    let effect = pool.items_at("taints").iter().find_map(|taint| Effect::parse(taint.str_at("effect")?));
    let spelling = effect.map_or(Spelling::Kube, |(_, spelling)| spelling);
    let core = Provider::CORE.into_iter().filter_map(|provider| provider.name().parse::<Format>().ok());
    core.filter(|format| format.0.syntax.spelling == spelling).collect()
}

fn ambiguous(object: &Value, candidates: &[Format]) -> Finding {
    let names = list(candidates.iter().map(quote));
    Finding::new(Rule::Unreadable, &object.span, format!("the format is ambiguous: the candidates are {names}"))
        .with_help("name one with --from FORMAT")
}
