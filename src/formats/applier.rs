//! Notes on each pool which tool makes it from its config.

use super::{Codec, terraform};
use crate::base::model::applier::{Applier, Route};
use crate::base::model::{Pool, Record};
use crate::base::source::Document;

/// `codec` has just read `document`, which gave the pools from `first` on.
pub(super) fn note(codec: &Codec, document: &Document, pools: &mut [Pool], first: usize) {
    let (earlier, new) = pools.split_at_mut(first);
    let route = match (codec.name, document) {
        (_, Document::Terraform(block)) => {
            terraform::applier::note(block, new);
            None
        }
        ("gcloud" | "aws-cli" | "az", Document::Command(command)) => {
            let has_verb = |verbs: &[&str]| {
                let mut words = command.words.iter().filter_map(|word| word.as_str());
                words.any(|word| verbs.contains(&word))
            };
            if has_verb(&["update", "update-nodegroup-config"]) {
                return forget_create_commands(earlier);
            }
            has_verb(&["create", "add", "create-nodegroup"]).then_some(Route::CreateCommand)
        }
        ("kubelet", _) => Some(Route::Kubelet),
        ("eksctl", _) => Some(Route::Eksctl),
        ("karpenter", _) => Some(Route::Karpenter),
        ("kops", _) => Some(Route::Kops),
        _ => None,
    };
    for pool in new {
        if pool.record != Record::Config || pool.is_bare() {
            pool.applier = Applier::default();
        } else if route.is_some() {
            pool.applier.route = route;
        }
    }
}

/// A script that also updates pools may well bring the change to the nodes.
fn forget_create_commands(pools: &mut [Pool]) {
    for pool in pools {
        pool.applier.route.take_if(|route| *route == Route::CreateCommand);
    }
}
