//! The command lines of the providers' tools, read and written.

pub(super) mod aws;
pub(super) mod az;
mod command;
pub(super) mod gcloud;
pub(super) mod kubectl;
pub(super) mod kubelet;
mod writing;

use command::{Arity, Command};
use writing::{cluster, command, flag, fragments, label_pairs};

use super::Decoder;
use super::decode::{TaintSyntax, ValueRule};
use crate::base::model::{Naming, OtherLabels, Pool, Taint};
use crate::base::source::{Located, ShellCommand};
use crate::formats::platform::{Breach, Subject};

/// Why a taint of an earlier command does not count.
const UNDONE: &str = "a later command removes or replaces it";

/// An `update` replaces the taints or labels that it gives, in the pool that an earlier command
/// made.
pub(super) fn add_or_update(
    decoder: &mut Decoder,
    mut pool: Pool,
    [gives_taints, gives_labels]: [bool; 2],
) {
    let is_same = |known: &Pool| {
        known.name == pool.name && known.cluster == pool.cluster && known.provider == pool.provider
    };
    let Some(known) = decoder.earlier(is_same).map(|position| &mut decoder.decoded.pools[position])
    else {
        if !gives_labels {
            pool.labels.others = OtherLabels::Unseen;
        }
        return decoder.add(pool);
    };
    if gives_taints {
        known.taints = pool.taints;
    }
    if gives_labels {
        known.labels = pool.labels;
    }
}

/// The same for each pool of the cluster that an earlier command made.
pub(super) fn update_cluster(decoder: &mut Decoder, change: Pool, gives: [bool; 2]) {
    let own = decoder
        .decoded
        .pools
        .iter()
        .filter(|known| known.provider == change.provider && known.cluster == change.cluster);
    let mut names: Vec<String> = own.map(|known| known.name.clone()).collect();
    names.extend(names.is_empty().then(|| "all".to_owned()));
    for name in names {
        if decoder.spend(1 + change.taints.len()) {
            add_or_update(decoder, Pool { name, ..change.clone() }, gives);
        }
    }
}

/// A fragment's taints: a bare list, or a pool if a comment above gives a name.
pub(super) fn name_fragment(pool: &mut Pool, document: &ShellCommand) {
    (pool.name, pool.naming) =
        match Some(&document.comment).filter(|name| !name.is_empty() && !name.contains(' ')) {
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
        pool.taints().skip(index + 1).any(|later| later.key() == taint.value.key())
    };
    pool.taints.written().enumerate().filter(is_shadowed).map(|(_, taint)| taint)
}

const WITH_EQUALS: TaintSyntax = TaintSyntax { value: ValueRule::Required, ..TaintSyntax::STRINGS };
