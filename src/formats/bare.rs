//! Taints with no pool around them: typed ones, a bare list, and lists under pool names as `X-to-Y`
//! writes them.

use super::decode::{Shape, TaintSyntax};
use super::{Decoder, Format, Reading};
use crate::base::fields::Dialect;
use crate::base::findings::{Finding, Rule};
use crate::base::model::{Effect, Naming, Pool, Provider, Spelling};
use crate::base::source::{Document, Value};
use crate::languages::read::looks_like_taint;

/// Returns whether the document was one of these.
pub(super) fn decode(decoder: &mut Decoder, document: &Document, reading: Reading) -> bool {
    if reading.tolerations {
        return false;
    }
    decoder.reader.dialect = Dialect::Data;
    let format = reading.from.or_else(|| reading.provider?.name().parse().ok());
    let provider =
        format.and_then(|format| format.0.provider).filter(|&provider| provider != Provider::K8s);
    if let Document::Typed(list) = document {
        let mut pool = Pool { naming: Naming::Typed, ..Pool::bare(provider, &list.span) };
        decoder.taints(&mut pool, list, TaintSyntax::TYPED);
        decoder.add(pool);
        return true;
    }
    let Some(lists) = document.as_data().and_then(|data| taint_lists(data, format.is_some()))
    else {
        return false;
    };
    for (name, list) in lists {
        let mut pool = match name {
            Some(name) => Pool { naming: Naming::StandIn, ..Pool::new(name, provider, &list.span) },
            None => Pool::bare(provider, &list.span),
        };
        let syntax = syntax_of(decoder, list, format);
        decoder.taints(&mut pool, list, syntax);
        decoder.add(pool);
    }
    true
}

fn taint_lists(document: &Value, format_is_given: bool) -> Option<Vec<(Option<&str>, &Value)>> {
    if is_taint_list(document) || (format_is_given && document.is_list() && document.is_empty()) {
        return Some(vec![(None, document)]);
    }
    match document.fields().collect::<Vec<_>>()[..] {
        [("taints" | "nodeTaints", list)] if list.is_list() => Some(vec![(None, list)]),
        // A patch of a Node, or an update of a GKE pool.
        [("spec" | "taints", inner)] if inner.has("taints") => taint_lists(inner, format_is_given),
        ref fields => {
            let is_named_list = |(name, list): &(&str, &Value)| {
                !name.to_ascii_lowercase().ends_with("tolerations")
                    && list.is_list()
                    && (list.is_empty() || is_taint_list(list))
            };
            let is_evident = format_is_given || fields.iter().any(|(_, list)| !list.is_empty());
            let all_lists = !fields.is_empty() && fields.iter().all(is_named_list) && is_evident;
            all_lists.then(|| fields.iter().map(|&(name, list)| (Some(name), list)).collect())
        }
    }
}

fn is_taint_list(list: &Value) -> bool {
    let has_effect = |item: &Value| item.mark_at("effect").and_then(Effect::suggest).is_some();
    let is_taint = |item: &Value| {
        has_effect(item)
            || (item.has("key") && item.has("effect"))
            || item.as_str().is_some_and(looks_like_taint)
    };
    let is_toleration = |item: &Value| item.has("operator") || item.has("tolerationSeconds");
    list.items().iter().any(is_taint) && !list.items().iter().any(is_toleration)
}

/// With no format given, a list whose effects are all in capitals comes from GKE or EKS.
fn syntax_of(decoder: &mut Decoder, list: &Value, format: Option<Format>) -> TaintSyntax {
    let strings = list.items().iter().all(|item| !item.is_map());
    let shape = if strings { Shape::Strings } else { Shape::Objects };
    if let Some(format) = format {
        let own = format.0.syntax;
        return if format.0.provider == Some(Provider::K8s) {
            TaintSyntax { shape, ..own }
        } else {
            own
        };
    }
    let is_upper = |item: &Value| {
        matches!(item.mark_at("effect").and_then(Effect::parse), Some((_, Spelling::Upper)))
    };
    if strings || !list.items().iter().all(is_upper) {
        return TaintSyntax { shape, ..TaintSyntax::KUBE };
    }
    let message = "this list was read as `gke` or `eks`, which spell taints alike; Kubernetes itself would refuse it";
    let help = "say which with --from gke, --from eks or --from k8s, to have that format's own rules checked";
    decoder.reader.report(Finding::new(Rule::Assumed, &list.span, message).with_help(help));
    TaintSyntax::UPPER
}
