//! A chart whose pods are described: one that is bundled, or a team's own.

use std::fmt;
use std::str::FromStr;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::bundled::{DETECTED, LEARNED};
use super::facts::Facts;
use super::repositories;
use crate::base::findings::{Finding, Rule, UnknownName};
use crate::base::model::Version;
use crate::base::source::{Origin, Source, Span, Value};
use crate::languages::read::yaml;

const BETWEEN_DOCUMENTS: &str = "\n---";

pub(super) struct Description {
    name: &'static str,
    text: &'static str,
    author: Author,
    is_supporting: OnceLock<bool>,
    signature: OnceLock<Vec<String>>,
    /// Newest first.
    editions: OnceLock<Vec<Edition>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Author {
    /// Its file starts with a signature.
    Maintainers,
    Learn,
    /// It is in the user's own repository.
    User,
}

/// The description of a range of versions, parsed on first use.
struct Edition {
    text: &'static str,
    loaded: OnceLock<(Facts, Value)>,
}

impl Description {
    pub const fn new(name: &'static str, text: &'static str, author: Author) -> Self {
        Self {
            name,
            text,
            author,
            is_supporting: OnceLock::new(),
            signature: OnceLock::new(),
            editions: OnceLock::new(),
        }
    }
}

/// A Helm chart whose pods taintconv knows. It parses from its name.
#[derive(Clone, Copy)]
pub struct Chart {
    description: &'static Description,
    edition: usize,
}

impl Chart {
    fn newest(description: &'static Description) -> Self {
        Self { description, edition: 0 }
    }

    pub(crate) fn jupyterhub() -> Self {
        Self::newest(&DETECTED[0])
    }

    /// Every known chart.
    pub fn all() -> impl Iterator<Item = Self> {
        DETECTED.iter().chain(&LEARNED).map(Self::newest)
    }

    /// Those that their values give away. The others must be named.
    pub(crate) fn detectable() -> impl Iterator<Item = Self> {
        DETECTED.iter().map(Self::newest)
    }

    /// The name that `--chart` and `--for` take.
    pub fn name(self) -> &'static str {
        self.description.name
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|chart| chart.name() == name)
    }

    /// The same for a chart from a repository. Others publish other charts under the same name.
    pub(crate) fn published_as(name: &str, repository: Option<&str>) -> Option<Self> {
        Self::named(name).filter(|chart| {
            repository.is_none_or(|repository| match chart.description.author {
                Author::Learn => {
                    repositories::is_among(repository, name, &chart.facts().repositories)
                }
                _ => !repositories::repackages(repository),
            })
        })
    }

    /// A team's own description, newest versions first. Like the others it lasts as long as the
    /// process, so each is kept only once.
    pub(super) fn described(name: &str, documents: &[Value]) -> Result<Self, Finding> {
        static DESCRIBED: Mutex<Vec<Chart>> = Mutex::new(Vec::new());
        let text: String = documents.iter().map(|own| own.to_json().to_string()).collect();
        let mut described = DESCRIBED.lock().unwrap_or_else(PoisonError::into_inner);
        let is_the_same = |chart: &&Chart| chart.name() == name && chart.description.text == text;
        if let Some(known) = described.iter().find(is_the_same) {
            return Ok(*known);
        }
        let editions: Vec<Edition> =
            documents.iter().map(Edition::of_a_user).collect::<Result<_, _>>()?;
        let description = Description {
            editions: editions.into(),
            ..Description::new(name.to_owned().leak(), text.leak(), Author::User)
        };
        let chart = Self::newest(Box::leak(Box::new(description)));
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

    /// The same chart, once for each range of versions that has a description. Newest first.
    pub(super) fn editions(self) -> impl Iterator<Item = Self> {
        (0..self.all_editions().len()).map(move |edition| Self { edition, ..self })
    }

    /// Whether it serves that version. A team's own description serves any.
    pub(super) fn reaches_back_to(self, version: Version) -> bool {
        self.is_the_users() || self.editions().any(|edition| edition.facts().oldest <= version)
    }

    pub(super) fn is_the_users(self) -> bool {
        self.description.author == Author::User
    }

    pub(crate) fn is_detectable(self) -> bool {
        self.description.author == Author::Maintainers
    }

    /// It supports the cluster, and is no hub's own. Many teams have charts of like names and keys, so
    /// it takes more to recognize one. Detection asks this of every chart, so it parses nothing.
    pub(crate) fn is_supporting(self) -> bool {
        let says_so = || self.description.text.contains("---\nsupporting: true");
        !self.is_detectable() || *self.description.is_supporting.get_or_init(says_so)
    }

    /// All its pods go with the core pods, or on every node.
    pub(crate) fn has_no_roles(self) -> bool {
        self.is_supporting() && self.facts().pods.iter().all(|pod| pod.role.is_none())
    }

    /// Paths that few other charts have. Any one of them is proof enough.
    ///
    /// It is a document of its own at the top of the file, so that detection need not parse the rest.
    pub(crate) fn signature(self) -> &'static [String] {
        self.description.signature.get_or_init(|| {
            let first = self.description.text.split(BETWEEN_DOCUMENTS).next();
            let document = first.filter(|_| self.is_detectable()).map(|text| self.parse(text));
            let paths = document.iter().flat_map(|document| document.items_at("signature"));
            paths.filter_map(Value::scalar_text).collect()
        })
    }

    fn all_editions(self) -> &'static [Edition] {
        self.description.editions.get_or_init(|| {
            let texts = self.description.text.split(BETWEEN_DOCUMENTS);
            let editions = texts.skip(usize::from(self.is_detectable()));
            editions.map(|text| Edition { text, loaded: OnceLock::new() }).collect()
        })
    }

    fn parse(self, text: &str) -> Value {
        let source = Source::new(format!("the defaults of {self}"), Origin::Builtin, text);
        yaml::parse(&source).expect("a chart's file is YAML").documents.remove(0)
    }

    fn loaded(self) -> &'static (Facts, Value) {
        let edition = &self.all_editions()[self.edition];
        edition.loaded.get_or_init(|| {
            let document = self.parse(edition.text);
            let facts = serde_json::from_value(document.to_json())
                .expect("a chart's file has the fields of `Facts`");
            let defaults = document.get("defaults").cloned();
            (facts, defaults.unwrap_or_else(|| Value::object::<&str>([], &document.span)))
        })
    }
}

impl Edition {
    fn of_a_user(description: &Value) -> Result<Self, Finding> {
        let refusal = |fault: String| {
            let place = description.search(&|part| {
                part.fields().any(|(key, _)| fault.contains(&format!("unknown field `{key}`")))
            });
            Finding::new(
                Rule::Unreadable,
                &place.unwrap_or(description).span,
                format!("this describes no chart: {fault}"),
            )
            .with_help("docs/reference/descriptions.md lists the fields")
        };
        let facts: Facts = serde_json::from_value(description.to_json())
            .map_err(|fault| refusal(fault.to_string()))?;
        if facts.pods.is_empty() && !facts.is_learned() {
            return Err(refusal("it has no `pods`".to_owned()));
        }
        let defaults = Value::from_json(&facts.defaults.clone().into(), &Span::default());
        Ok(Self { text: "", loaded: (Facts { subcharts: Vec::new(), ..facts }, defaults).into() })
    }
}

impl PartialEq for Chart {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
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

        for chart in Chart::all().flat_map(Chart::editions) {
            let facts = chart.facts();
            assert_eq!(chart.is_supporting(), facts._supporting || facts.is_learned(), "{chart}");
            assert!(
                chart.is_detectable() || chart.edition > 0 || !facts.repositories.is_empty(),
                "{chart}"
            );
            let older = chart.editions().nth(chart.edition + 1);
            assert!(older.is_none_or(|older| older.facts().latest < facts.oldest), "{chart}");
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
