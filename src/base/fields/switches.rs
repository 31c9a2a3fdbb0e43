//! Whether the settings beside a pod's, in values or a custom resource, let it run.

use super::{Field, Reader};
use crate::base::findings::wording::squash;
use crate::base::model::Reach;
use crate::base::source::{Data, Value};

const COUNTS: [&str; 2] = ["replicas", "replicaCount"];
/// Settings with which a scaler keeps some pods, in lowercase and without separators.
const FLOORS: [&str; 3] = ["minreplicas", "minreplicacount", "minscale"];
const CEILINGS: [&str; 3] = ["maxreplicas", "maxreplicacount", "maxscale"];
/// Parts of the names of the settings that add a scaler.
const SCALERS: [&str; 4] = ["autoscal", "keda", "scaledobject", "scaletozero"];

impl Reader {
    /// Whether something in `holder` raises the zero replicas that it has.
    pub fn is_scaled_up(&mut self, holder: &Value) -> Field<bool> {
        match scaler_in(holder) {
            Reach::Yes => Field::Known(true),
            Reach::Maybe(gap) => Field::Unknown(gap),
            Reach::No => Field::Known(false),
        }
    }
}

/// What `enabled` says, if the map has it.
pub(super) fn enabled(map: &Value) -> Option<Reach> {
    map.entry("enabled").and_then(|entry| is_on(&entry.value))
}

/// A switch, or a count that is one by being zero or more.
pub(super) fn is_on(setting: &Value) -> Option<Reach> {
    if let Some(gap) = setting.as_unknown() {
        return Some(Reach::Maybe(gap.clone()));
    }
    let text = setting.scalar_text().filter(|text| !text.is_empty())?;
    Some((text != "false" && text != "0").into())
}

/// Whether the map has more than zero replicas, if it gives their number.
pub(super) fn has_replicas(map: &Value) -> Option<Reach> {
    COUNTS.iter().filter_map(|name| is_on(&map.entry(name)?.value)).reduce(Reach::and)
}

/// Whether the map sets up a scaler.
pub(super) fn scaler_in(map: &Value) -> Reach {
    let scalers = map.fields().filter(|(name, _)| names_a_scaler(name));
    let stated = scalers.filter_map(|(_, scaler)| is_set_up(scaler)).reduce(Reach::or);
    stated.or_else(|| bound(map, &CEILINGS)).unwrap_or(Reach::No).or(floor_of(map))
}

/// Whether the map keeps at least one replica.
pub(super) fn floor_of(map: &Value) -> Reach {
    bound(map, &FLOORS).unwrap_or(Reach::No)
}

/// Whether the map allows at least one replica, if it says.
pub(super) fn ceiling_of(map: &Value) -> Option<Reach> {
    bound(map, &CEILINGS)
}

fn bound(map: &Value, names: &[&str]) -> Option<Reach> {
    let bounds = map.fields().filter(|(name, _)| names.contains(&squash(name).as_str()));
    bounds.filter_map(|(_, count)| is_on(count)).reduce(Reach::or)
}

fn names_a_scaler(name: &str) -> bool {
    let name = squash(name);
    let is_horizontal = !name.contains("vertical") && name != "vpa";
    is_horizontal && (name == "hpa" || SCALERS.iter().any(|part| name.contains(part)))
}

/// Nothing, if the setting is empty.
fn is_set_up(scaler: &Value) -> Option<Reach> {
    if scaler.is_empty() {
        return None;
    }
    if matches!(scaler.data, Data::Bool(_) | Data::Unknown(_)) {
        return is_on(scaler);
    }
    // As in `autoscaling.hpa.enabled`.
    let inner = scaler.fields().filter(|(name, _)| names_a_scaler(name));
    let switch = enabled(scaler)
        .into_iter()
        .chain(inner.filter_map(|(_, inner)| enabled(inner)))
        .reduce(Reach::or);
    Some(match (switch, ceiling_of(scaler)) {
        (Some(switch), ceiling) => switch.and(ceiling.unwrap_or(Reach::Yes)),
        (None, Some(ceiling)) => ceiling,
        (None, None) => Reach::maybe(
            "it has zero replicas, and these settings may scale it up",
            "check the rendered objects",
            &scaler.span,
        ),
    })
}
