//! One source of a pod's field: a path in the values, or the template's own text.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;

use super::Condition;
use crate::base::model::Version;

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Versions {
    pub since: Version,
    /// The first version without it.
    pub until: Option<Version>,
}

/// Written as a path, or as a map with `path` or `value`.
#[derive(Clone, Debug, Default, Deserialize)]
// With `remote`, the derived code is a plain function. It reads the map, for the impl below.
#[serde(remote = "Self", default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Setting {
    /// Empty if the template has the value in its own text.
    pub path: String,
    pub value: Option<Json>,
    pub since: Version,
    pub until: Option<Version>,
    /// It reaches the pod only while all of these hold.
    pub when: Vec<Condition>,
    /// `tolerations` and `--fix` leave it alone.
    pub read_only: bool,
    /// The template also takes it as a text of YAML.
    pub takes_text: bool,
    /// For an affinity: the path holds only its `nodeAffinity`.
    pub is_node_affinity: bool,
}

impl Versions {
    pub fn include(self, version: Version) -> bool {
        version >= self.since && !self.ended_by(version)
    }

    pub fn ended_by(self, version: Version) -> bool {
        self.until.is_some_and(|until| version >= until)
    }
}

impl Setting {
    pub fn versions(&self) -> Versions {
        Versions { since: self.since, until: self.until }
    }
}

impl<'de> Deserialize<'de> for Setting {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let setting = match Json::deserialize(deserializer)? {
            Json::String(path) => return Ok(Self { path, ..Self::default() }),
            map => Self::deserialize(map).map_err(D::Error::custom)?,
        };
        if setting.path.is_empty() == setting.value.is_none() {
            return Err(D::Error::custom("a setting has either a `path` or a `value`"));
        }
        Ok(setting)
    }
}

pub(super) fn one_or_several<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Setting>, D::Error> {
    let written = match Json::deserialize(deserializer)? {
        Json::Array(several) => several,
        Json::Null => Vec::new(),
        one => vec![one],
    };
    serde_json::from_value(Json::Array(written)).map_err(D::Error::custom)
}
