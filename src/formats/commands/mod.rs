//! The command lines of the providers' tools, read and written.

pub(super) mod aws;
pub(super) mod az;
mod command;
pub(super) mod gcloud;
pub(super) mod kubectl;
pub(super) mod kubelet;
mod writing;

pub(super) use command::words;
use command::{Arity, Command};
use writing::{cluster, command, flag, fragments, label_pairs};

use super::Decoder;
use super::decode::{TaintSyntax, ValueRule};
use crate::model::{Naming, Pool, Taint};
use crate::platform::{Breach, Subject};
use crate::source::{Located, Value};

/// The pieces of a comma-separated word.
pub(super) fn split(word: &Value) -> Vec<Value> {
    word.partial_text().split(',').filter(|piece| !piece.is_empty()).map(|piece| word.piece(piece)).collect()
}

/// An `update` replaces the taints or labels that it gives, in the pool that an earlier command made.
pub(super) fn add_or_update(decoder: &mut Decoder, pool: Pool, gives_taints: bool, gives_labels: bool) {
    let is_same =
        |known: &Pool| known.name == pool.name && known.cluster == pool.cluster && known.provider == pool.provider;
    let Some(known) = decoder.earlier(is_same).map(|position| &mut decoder.decoded.pools[position]) else {
        return decoder.add(Pool { labels_unknown: !gives_labels, ..pool });
    };
    if gives_taints {
        (known.taints, known.unsettled_taints) = (pool.taints, pool.unsettled_taints);
    }
    if gives_labels {
        (known.labels, known.unknown_labels) = (pool.labels, pool.unknown_labels);
    }
    known.unresolved |= pool.unresolved;
}

/// A fragment's taints: a bare list, or a pool if a comment above gives a name.
pub(super) fn name_fragment(pool: &mut Pool, document: &Value) {
    (pool.name, pool.naming) = match document.str_at("comment").filter(|name| !name.is_empty() && !name.contains(' ')) {
        Some(name) => (name.to_owned(), Naming::StandIn),
        None => ("taints".to_owned(), Naming::Bare),
    };
}

fn breach(taint: &Located<Taint>, message: String, help: &str) -> Breach {
    Breach::new(Subject::Taint(taint.value.clone()), &taint.span, message, help)
}

/// The taints that share their key with a later one.
pub(super) fn shadowed(pool: &Pool) -> impl Iterator<Item = &Located<Taint>> {
    let is_shadowed = |(index, taint): &(usize, &Located<Taint>)| {
        pool.taints[index + 1..].iter().any(|later| later.value.key() == taint.value.key())
    };
    pool.taints.iter().enumerate().filter(is_shadowed).map(|(_, taint)| taint)
}

const WITH_EQUALS: TaintSyntax = TaintSyntax { value: ValueRule::Required, ..TaintSyntax::STRINGS };
