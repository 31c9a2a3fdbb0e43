//! The list of known charts. Commands, schemas and messages all follow from it.

use std::fmt;
use std::str::FromStr;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::facts::Facts;
use crate::base::findings::{Finding, Rule, UnknownName};
use crate::base::source::{Origin, Source, Span, Value};
use crate::languages::read::yaml;

struct Description {
    name: &'static str,
    text: &'static str,
    is_supporting: OnceLock<bool>,
    signature: OnceLock<Vec<String>>,
    loaded: OnceLock<(Facts, Value)>,
}

impl Description {
    const fn new(name: &'static str, text: &'static str) -> Self {
        Self {
            name,
            text,
            is_supporting: OnceLock::new(),
            signature: OnceLock::new(),
            loaded: OnceLock::new(),
        }
    }
}

macro_rules! charts {
    ($($name:literal),* $(,)?) => {
        static CHARTS: [Description; [$($name),*].len()] =
            [$(Description::new($name, include_str!(concat!("../../charts/", $name, ".yaml")))),*];
    };
}

// Where values bear the signatures of two, the earlier is taken.
charts![
    "jupyterhub",
    "dask-gateway",
    "daskhub",
    "binderhub-service",
    "binderhub",
    "dask",
    "karpenter",
    "kube-prometheus-stack",
    "nvidia-device-plugin",
    "ingress-nginx",
    "cert-manager",
    "cluster-autoscaler",
    "eks-coredns",
    "eks-aws-ebs-csi-driver",
];

/// A Helm chart whose pods taintconv knows. It parses from its name.
#[derive(Clone, Copy)]
pub struct Chart(&'static Description);

impl Chart {
    pub(crate) fn jupyterhub() -> Self {
        Self(&CHARTS[0])
    }

    /// Every known chart.
    pub fn all() -> impl Iterator<Item = Self> {
        CHARTS.iter().map(Self)
    }

    /// The name that `--chart` and `--for` take.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|chart| chart.name() == name)
    }

    /// The same for a chart from a repository. A mirror has the project's own chart, and a
    /// repackager has another of the same name, with other keys.
    pub(crate) fn published_as(name: &str, repository: Option<&str>) -> Option<Self> {
        const REPACKAGERS: [&str; 2] = ["bitnami", "truecharts"];
        let repository = repository.unwrap_or_default().to_ascii_lowercase();
        Self::named(name).filter(|_| !REPACKAGERS.iter().any(|other| repository.contains(other)))
    }

    /// A team's own chart. Like the others it lasts as long as the process, so each description is
    /// kept only once.
    pub(super) fn described(name: &str, description: &Value) -> Result<Self, Finding> {
        static DESCRIBED: Mutex<Vec<Chart>> = Mutex::new(Vec::new());
        let json = description.to_json();
        let text = json.to_string();
        let mut described = DESCRIBED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) =
            described.iter().find(|chart| chart.name() == name && chart.0.text == text)
        {
            return Ok(*known);
        }
        let refusal = |fault: String| {
            let place = description.search(&|part| {
                part.fields().any(|(key, _)| fault.contains(&format!("unknown field `{key}`")))
            });
            Finding::new(
                Rule::Unreadable,
                &place.unwrap_or(description).span,
                format!("this describes no chart: {fault}"),
            )
            .with_help("docs/charts.md lists the fields")
        };
        let facts: Facts =
            serde_json::from_value(json.clone()).map_err(|fault| refusal(fault.to_string()))?;
        if facts.pods.is_empty() {
            return Err(refusal("it has no `pods`".to_owned()));
        }
        let defaults = Value::from_json(&facts.defaults.clone().into(), &Span::default());
        let loaded = (Facts { subcharts: Vec::new(), ..facts }, defaults).into();
        let entry = Description {
            is_supporting: true.into(),
            signature: Vec::new().into(),
            loaded,
            ..Description::new(name.to_owned().leak(), text.leak())
        };
        let chart = Self(Box::leak(Box::new(entry)));
        described.push(chart);
        Ok(chart)
    }

    pub(crate) fn facts(self) -> &'static Facts {
        &self.loaded().0
    }

    pub(crate) fn defaults(self) -> &'static Value {
        &self.loaded().1
    }

    pub(crate) fn subcharts(self) -> impl Iterator<Item = Self> {
        self.facts().subcharts.iter().filter_map(|name| Self::named(name))
    }

    /// It supports the cluster, and is no hub's own. Many teams have charts of like names and keys, so
    /// it takes more to recognize one. Detection asks this of every chart, so it parses nothing.
    pub(crate) fn is_supporting(self) -> bool {
        *self.0.is_supporting.get_or_init(|| self.0.text.contains("---\nsupporting: true"))
    }

    /// All its pods go with the core pods, or on every node.
    pub(crate) fn has_no_roles(self) -> bool {
        self.is_supporting() && self.facts().pods.iter().all(|pod| pod.role.is_none())
    }

    /// Paths that few other charts have. Any one of them is proof enough.
    ///
    /// It is a document of its own at the top of the file, so that detection need not parse the rest.
    pub(crate) fn signature(self) -> &'static [String] {
        self.0.signature.get_or_init(|| {
            self.document(0).items_at("signature").iter().filter_map(Value::scalar_text).collect()
        })
    }

    fn document(self, index: usize) -> Value {
        let text = self.0.text.split("\n---").nth(index).expect("a chart's file has two documents");
        let source = Source::new(format!("the defaults of {self}"), Origin::Builtin, text);
        yaml::parse(&source).expect("a chart's file is YAML").documents.remove(0)
    }

    fn loaded(self) -> &'static (Facts, Value) {
        self.0.loaded.get_or_init(|| {
            let document = self.document(1);
            let facts = serde_json::from_value(document.to_json())
                .expect("a chart's file has the fields of `Facts`");
            let defaults = document.get("defaults").cloned();
            (facts, defaults.unwrap_or_else(|| Value::object::<&str>([], &document.span)))
        })
    }
}

impl PartialEq for Chart {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Chart {}

/// The two tolerations that the charts give user pods.
pub(crate) fn user_defaults() -> &'static [Value] {
    Chart::jupyterhub().defaults().items_at("scheduling.userPods.tolerations")
}

impl FromStr for Chart {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::find("chart", name, Self::all().map(|chart| (chart.name(), chart)))
    }
}

impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_is_listed_and_refers_only_to_what_exists() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/charts")).unwrap();
        let mut files: Vec<_> =
            folder.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        let mut listed: Vec<_> = Chart::all().map(|chart| format!("{chart}.yaml")).collect();
        files.sort();
        listed.sort();
        assert_eq!(files, listed);
        assert_eq!(Chart::jupyterhub().name(), "jupyterhub");

        for chart in Chart::all() {
            let facts = chart.facts();
            assert_eq!(chart.is_supporting(), facts._supporting, "{chart}");
            assert_eq!(chart.subcharts().count(), facts.subcharts.len(), "{chart}");
            let served = facts.pods.iter().flat_map(|pod| &pod.serves);
            for name in served.chain(facts.python.settings.iter().map(|setting| &setting.pod)) {
                assert!(
                    facts.pods.iter().any(|pod| pod.name == *name),
                    "{chart} has no pod {name}"
                );
            }
        }
    }
}
