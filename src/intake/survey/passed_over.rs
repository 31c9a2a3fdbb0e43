//! The manifests and overlays that seem not to be deployed, since their neighbours are and they are not.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::paths::{is_named_as_a_base, parent};
use super::places::{Place, PlaceKind, Places};
use crate::languages::kustomize;

pub(super) fn passed_over(places: &Places) -> HashSet<&Path> {
    let deployed: HashSet<&PathBuf> = places
        .of_kind(PlaceKind::Input)
        .flat_map(|place| &places.contents(place).deployed)
        .collect();
    // A folder of bases has some that an overlay includes.
    let is_in_use = |overlay: &&Place| {
        deployed.contains(&places.identity(&overlay.path))
            || (overlay.kind == PlaceKind::PartOfAnOverlay
                && is_named_as_a_base(family_of(overlay)))
    };
    let overlays = places.all.iter().filter(|place| kustomize::has_its_name(&place.path));
    let (in_use, others): (Vec<&Place>, Vec<&Place>) = overlays.partition(is_in_use);
    let families: HashSet<&Path> = in_use.into_iter().map(family_of).collect();
    let is_left_behind = |overlay: &&Place| {
        families.contains(family_of(overlay)) && places.contents(overlay).deployed.is_empty()
    };
    let left_behind = others.into_iter().filter(is_left_behind);
    left_behind
        .chain(places.of_kind(PlaceKind::BesideAnOverlay))
        .map(|place| &*place.path)
        .collect()
}

/// The folder that holds an overlay's folder.
fn family_of(overlay: &Place) -> &Path {
    parent(parent(&overlay.path))
}
