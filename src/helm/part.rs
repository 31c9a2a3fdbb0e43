//! A chart within a release, which may be a wrapper around several.

use super::Chart;
use crate::base::model::Version;
use crate::base::source::{Data, Gap, Value, ValuePath};

#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub chart: Chart,
    pub version: Version,
    pub prefix: ValuePath,
    pub switches: Switches,
}

/// For a subchart and each chart above it, the paths of Helm's `condition`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Switches(pub Vec<Vec<ValuePath>>);

/// Whether a chart or a pod is made.
#[derive(Clone, Debug)]
pub(crate) enum Presence {
    Yes,
    No,
    Depends(Gap),
}

impl Part {
    /// The chart's known subcharts, and the chart itself if it has pods of its own.
    pub fn all_of(chart: Chart, prefix: &ValuePath) -> Vec<Self> {
        let mut parts: Vec<Self> =
            chart.subcharts().flat_map(|sub| Self::all_of(sub, &prefix.key(sub.name()))).collect();
        if !chart.facts().pods.is_empty() {
            parts.push(Self {
                chart,
                version: chart.facts().latest,
                prefix: prefix.clone(),
                switches: Switches::default(),
            });
        }
        parts
    }
}

impl Switches {
    /// The first path of a condition that holds a boolean decides.
    pub fn presence(&self, values: &Value) -> Presence {
        let of_path = |path: &ValuePath| match &path.find_through_gaps(values)?.data {
            Data::Bool(is_on) => Some(Presence::from(*is_on)),
            Data::Unknown(gap) => Some(Presence::Depends(gap.clone())),
            _ => None,
        };
        self.0
            .iter()
            .filter_map(|paths| paths.iter().find_map(of_path))
            .fold(Presence::Yes, Presence::and)
    }
}

impl Presence {
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::No, _) | (_, Self::No) => Self::No,
            (Self::Yes, either) | (either, _) => either,
        }
    }
}

impl From<bool> for Presence {
    fn from(is_made: bool) -> Self {
        if is_made { Self::Yes } else { Self::No }
    }
}
