//! Takes a printed pod apart into the pieces that place and size it, and tells where each came from.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use super::knobs::Knob;
use super::markers::{self, Purpose, REQUIRED, is_empty};
use crate::helm::facts::{Aspect, PodFacts, Setting};
use crate::languages::write::compact;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Field {
    Tolerations,
    Selector,
    Affinity,
    RuntimeClass,
    /// The `resources` of one container.
    Resources(Stage),
    /// A list of whole containers.
    Containers(Stage),
}

/// When a container runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Main,
    Init,
}

/// A part of a pod, with the name of its container if it is a container's.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Piece {
    pub origin: Origin,
    pub container: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    /// A knob's marker, whole and unchanged.
    Given(Field, usize),
    /// The template's own, as JSON.
    Fixed(Field, String),
    /// Something that a template has made out of a marker.
    Opaque(Aspect),
}

#[derive(Default)]
pub(super) struct Pieces {
    pub all: BTreeSet<Piece>,
    /// The knob whose selector wins over the others.
    pub strongest_selector: Option<usize>,
}

impl Origin {
    pub fn aspect(&self) -> Aspect {
        match self {
            Self::Given(field, _) | Self::Fixed(field, _) => field.aspect(),
            Self::Opaque(aspect) => *aspect,
        }
    }
}

impl Field {
    fn aspect(self) -> Aspect {
        match self {
            Self::Tolerations | Self::RuntimeClass => Aspect::Tolerations,
            Self::Selector | Self::Affinity => Aspect::Selector,
            Self::Resources(_) | Self::Containers(_) => Aspect::Requests,
        }
    }

    pub fn settings_of(self, pod: &mut PodFacts) -> &mut Vec<Setting> {
        match self {
            Self::Tolerations => &mut pod.tolerations,
            Self::Selector => &mut pod.selectors,
            Self::Affinity => &mut pod.affinity,
            Self::RuntimeClass => &mut pod.runtime_class,
            Self::Resources(Stage::Main) => &mut pod.resources,
            Self::Resources(Stage::Init) => &mut pod.init_resources,
            Self::Containers(Stage::Main) => &mut pod.containers,
            Self::Containers(Stage::Init) => &mut pod.init_containers,
        }
    }

    /// What stands in this field if a knob for that purpose reaches it.
    fn marker(self, purpose: Purpose, knob: usize) -> Option<Json> {
        Some(match (self, purpose) {
            (Self::Tolerations, Purpose::Tolerations) => purpose.marker(knob),
            (Self::Selector, Purpose::Selector) => json!({markers::text(knob): "here"}),
            (Self::Affinity, Purpose::Affinity | Purpose::NodeAffinity) => {
                Purpose::Affinity.marker(knob)
            }
            (Self::RuntimeClass, Purpose::RuntimeClass) => purpose.marker(knob),
            (Self::Resources(_), Purpose::Resources) => purpose.marker(knob),
            (Self::Containers(_), Purpose::Containers) => markers::resources(knob),
            _ => return None,
        })
    }
}

impl Pieces {
    pub fn of(spec: Option<&Json>, knobs: &[Knob]) -> Self {
        let mut pieces = Self::default();
        let Some(spec) = spec else {
            pieces.insert(Origin::Opaque(Aspect::Everything));
            return pieces;
        };
        for toleration in spec["tolerations"].as_array().into_iter().flatten() {
            pieces.add(Field::Tolerations, json!([toleration]), knobs);
        }
        for (key, value) in spec["nodeSelector"].as_object().into_iter().flatten() {
            if key == markers::WORD {
                pieces.strongest_selector =
                    (0..knobs.len()).find(|&knob| *value == markers::text(knob));
            } else {
                pieces.add(Field::Selector, json!({key: value}), knobs);
            }
        }
        let required = &spec["affinity"]["nodeAffinity"][REQUIRED];
        if !required.is_null() {
            pieces.add(Field::Affinity, json!({"nodeAffinity": {REQUIRED: required}}), knobs);
        }
        if !is_empty(&spec["runtimeClassName"]) {
            pieces.add(Field::RuntimeClass, spec["runtimeClassName"].clone(), knobs);
        }
        pieces.add_containers(spec, knobs);
        pieces.add_oddities(spec, knobs);
        pieces
    }

    pub fn origins(&self) -> impl Iterator<Item = &Origin> {
        self.all.iter().map(|piece| &piece.origin)
    }

    fn add(&mut self, field: Field, value: Json, knobs: &[Knob]) {
        self.insert(origin(field, &value, knobs));
    }

    fn insert(&mut self, origin: Origin) {
        self.all.insert(Piece { origin, container: None });
    }

    fn add_containers(&mut self, spec: &Json, knobs: &[Knob]) {
        for list in ["containers", "initContainers"] {
            for container in spec[list].as_array().into_iter().flatten() {
                let resources = compact(container["resources"].clone());
                // An init container that is restarted runs beside the others.
                let runs_on = list == "containers" || container["restartPolicy"] == "Always";
                let stage = if runs_on { Stage::Main } else { Stage::Init };
                let found = [Field::Resources(stage), Field::Containers(stage)]
                    .map(|field| origin(field, &resources, knobs));
                match found {
                    _ if is_empty(&resources) => {}
                    [Origin::Opaque(_), whole] => self.insert(whole),
                    [origin, _] => {
                        let container = Some(container["name"].to_string());
                        self.all.insert(Piece { origin, container });
                    }
                }
            }
        }
    }

    /// Fields that a description has no words for, and fields of the wrong type.
    fn add_oddities(&mut self, spec: &Json, knobs: &[Knob]) {
        let has_the_wrong_type = |name: &str, is_right: fn(&Json) -> bool| {
            !is_empty(&spec[name]) && !is_right(&spec[name])
        };
        let mut keys = spec.as_object().into_iter().flatten().map(|(key, _)| key);
        let takes_any_field =
            keys.any(|key| key.contains(markers::WORD) && !has_knobs_for_its_fields(key, knobs));
        let is_odd_affinity = has_the_wrong_type("affinity", Json::is_object)
            || spec["affinity"]
                .as_object()
                .is_some_and(|own| own.keys().any(|key| !key.ends_with("Affinity")));
        let oddities = [
            (Aspect::Tolerations, has_the_wrong_type("tolerations", Json::is_array)),
            (
                Aspect::Selector,
                has_the_wrong_type("nodeSelector", Json::is_object) || is_odd_affinity,
            ),
            (Aspect::Selector, !is_empty(&spec["nodeName"])),
            (Aspect::Requests, !is_empty(&spec["resources"]) || !is_empty(&spec["overhead"])),
            (Aspect::Everything, takes_any_field),
        ];
        for (aspect, _) in oddities.into_iter().filter(|(_, is_there)| *is_there) {
            self.insert(Origin::Opaque(aspect));
        }
    }
}

/// `key` is the marker of a map that is pasted into the pod.
fn has_knobs_for_its_fields(key: &str, knobs: &[Knob]) -> bool {
    let number = key
        .trim_end_matches(['a', 'b'])
        .rsplit('k')
        .next()
        .and_then(|number| number.parse::<usize>().ok());
    let Some(map) = number.and_then(|number| knobs.get(number)) else { return false };
    knobs.iter().any(|knob| knob.dotted == format!("{}.nodeName", map.dotted))
}

fn origin(field: Field, value: &Json, knobs: &[Knob]) -> Origin {
    if !markers::shows_in(value) {
        return Origin::Fixed(field, value.to_string());
    }
    let is_its_marker = |(number, knob): &(usize, &Knob)| {
        knob.purpose()
            .and_then(|purpose| field.marker(purpose, *number))
            .is_some_and(|marker| marker == *value)
    };
    let source = knobs.iter().enumerate().find(is_its_marker);
    source.map_or(Origin::Opaque(field.aspect()), |(number, _)| Origin::Given(field, number))
}
